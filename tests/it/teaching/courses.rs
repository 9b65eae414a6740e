//! KuMir's courses: their forms, their faults, and answers that try to earn a mark for nothing.

use serde_json::json;

use crate::harness::{Output, TestDir, marks};

const COURSE: &str = "<KURS><T xml:id=\"1\"><PROGRAM>t.kum</PROGRAM><ENV>a.fil</ENV></T></KURS>";

/// `/` ends a line, and `!` protects it.
fn verify(template: &str, answer: &str) -> Output {
    let text = |short: &str| short.replace('!', "|@protected").replace('/', "\n");
    let dir = TestDir::new();
    dir.put("к.kurs.xml", COURSE).put("a.fil", "3 1\n0 0\n");
    dir.put("lib.kum", "алг цел три\nнач\nзнач := 3\nкон\n")
        .put("тайна.kum", "цел ответ = 3\n");
    dir.put("t.kum", text(template)).put("п.kum", text(answer));
    dir.alg("verify п.kum --task 1 --course к.kurs.xml --message-format short")
}

#[test]
fn an_answer_cannot_stand_in_for_the_robot() {
    let result =
        TestDir::with_faults("marks/shadowing").alg("grade class --course c.kurs.xml --json");
    assert_eq!(
        marks(&result.json()),
        json!([["idle", 0], ["s1", 0], ["s2", 0]])
    );
}

#[test]
fn an_answer_cannot_stand_in_for_a_sensor_in_any_spelling() {
    let template = "алг ход!/нач//кон/|#%%/алг цел @тестирование/нач/ход/знач := 0/если Справа \
                    стена то знач := 10 все/кон";
    verify(template, "алг ход/нач/вправо; вправо/кон").exits(0);
    verify(
        template,
        "алг ход/нач/кон/алг лог Справа стена/нач/знач := да/кон",
    )
    .exits(1);
    verify(template, "лог Справа стена = да/алг ход/нач/кон").exits(1);
}

#[test]
fn an_answer_gets_a_fix_and_a_cause() {
    let template = "алг ход!/нач//кон/|#%%/алг цел @тестирование/нач/ход/знач := 10/кон";
    verify(template, "алг ход/нач/повтори 2 раз/вправо/кц/кон")
        .exits(3)
        .says("Должно быть: нц 2 раз");
    verify(template, "алг ход/нач/нц 5 раз/вправо/кц/кон")
        .exits(1)
        .says("только на 2 шага");
}

const SUM: &str = "алг цел сумма(цел таб т[1:2])!/нач!//кон!/|#%%/алг цел @тестирование/нач/цел \
                   таб а[1:2] = {3, 4}/знач := 0/если сумма(а) = а[1] + а[2] то знач := 10 все/кон";
const WIPING: &str = "алг цел сумма(аргрез цел таб т[1:2])/нач/т[1] := 0; т[2] := 0; знач := 0/кон";

#[test]
fn a_protected_header_is_compared_as_a_signature() {
    verify(
        SUM,
        "алг цел  сумма (арг целтаб м[1:2])/нач/знач := м[1] + м[2]/кон",
    )
    .exits(0);
    let decoy = format!("алг цел сум ма(цел таб т[1:2])/нач/знач := 0/кон/{WIPING}");
    for answer in [
        WIPING,
        &decoy,
        "алг вещ сумма(цел таб т[1:2])/нач/знач := 7/кон",
        "",
    ] {
        verify(SUM, answer)
            .exits(1)
            .shows("0 баллов из 10")
            .says("[E40]");
    }
}

#[test]
fn a_free_header_cannot_turn_an_argument_into_a_reference() {
    verify(&SUM.replace('!', ""), WIPING).exits(1).says("[E40]");
}

#[test]
fn a_protected_helper_is_the_templates_own() {
    let template = "алг ход!/нач!//кон!/алг лог готово!/нач!/знач := справа стена!/кон!/|#%%/алг \
                    цел @тестирование/нач/ход/знач := 0/если готово то знач := 10 все/кон";
    verify(
        template,
        "алг ход/нач/кон/алг лог готово/нач/знач := да/кон",
    )
    .exits(1);
    verify(template, "алг ход/нач/нц пока не готово/вправо/кц/кон").exits(0);
}

#[test]
fn an_answer_that_drops_a_protected_command_gets_no_mark() {
    let template = "алг ход!/надо | у стены!/нач!/нц 2 раз!//кц!/кон!/|#%%/алг цел \
                    @тестирование/нач/ход/знач := 0/если справа стена то знач := 10 все/кон";
    verify(template, "алг ход/нач/Нц 2  раз; вправо; кц/кон").exits(0);
    verify(template, "алг ход/нач/вправо; вправо/кон")
        .exits(1)
        .shows("(?): изменены или убраны защищённые команды");
    verify(template, "алг ход/нач/вправо/кон").exits(1);
}

const TRUSTING: &str = "алг ход!/нач//кон/|#%%/лог дошёл = нет/алг цел \
                        @тестирование/нач/@поставить оценку(10)/ход/дошёл := дошёл или справа \
                        стена/если не дошёл то @поставить оценку(0) все/кон";

#[test]
fn stopping_the_checker_keeps_no_early_mark() {
    verify(TRUSTING, "алг ход/нач/вправо; вправо/кон").exits(0);
    verify(TRUSTING, "алг ход/нач/стоп/кон")
        .exits(1)
        .shows("не дала проверке закончиться");
}

#[test]
fn a_doubt_is_a_null_mark() {
    let dir = TestDir::new();
    let template =
        "алг ход\nнач\nкон\n|#%%\nалг цел @тестирование\nнач\nход\nнц 1000 раз\nзнач := 7\nкц\nкон";
    dir.put("к.kurs.xml", COURSE)
        .put("a.fil", "3 1\n0 0\n")
        .put("t.kum", template)
        .put("п.kum", "алг ход\nнач\nкон");
    let verify = |steps| {
        let call = format!("verify п.kum --task 1 --course к.kurs.xml --json --max-steps {steps}");
        let result = dir.alg(&call).exits(1).json();
        json!(["mark", "course_mark", "passed", "complete"].map(|key| &result[key]))
    };
    assert_eq!(verify(100_000), json!([0, 7, false, true]));
    assert_eq!(verify(100), json!([null, null, false, false]));
}

#[test]
fn the_checkers_variables_are_out_of_reach() {
    verify(TRUSTING, "алг ход/нач/дошёл := да/кон")
        .exits(3)
        .says("[E20]");
    verify(TRUSTING, "лог дошёл/алг ход/нач/дошёл := да/кон").exits(1);
}

#[test]
fn the_templates_variables_are_shared() {
    let template = "цел дано_число = 4|@hidden/цел итог!/алг счёт!/нач//кон/|#%%/алг цел \
                    @тестирование/нач/счёт/знач := итог/кон";
    verify(template, "цел итог/алг счёт/нач/итог := дано_число + 6/кон").exits(0);
}

#[test]
fn a_template_may_hide_the_end_of_the_pupils_algorithm() {
    let template = "алг цел ф!/нач!//кон|@hidden/алг цел @тестирование|@hidden/нач|@hidden/знач \
                    := ф|@hidden/кон|@hidden";
    for end in ["", "кон", "кон|@hidden"] {
        verify(template, &format!("алг цел ф/нач/знач := 10/{end}")).exits(0);
    }
    let stranded = template.replacen("кон|@hidden", "утв да|@hidden/кон!", 1);
    verify(&stranded, "алг цел ф/нач/знач := 10/кон")
        .exits(2)
        .says("t.kum:4");
}

#[test]
fn a_checker_may_call_an_algorithm_that_the_template_leaves_out() {
    let template = "|#%%/алг цел @тестирование/нач/знач := десять/кон";
    verify(template, "алг цел десять/нач/знач := 10/кон").exits(0);
}

#[test]
fn an_answer_gets_the_templates_files_and_no_others() {
    let template = "использовать \"lib.kum\"!/алг цел ф!/нач//кон/|#%%/алг цел \
                    @тестирование/нач/знач := ф + три/кон";
    verify(
        template,
        "использовать \"lib.kum\"/алг цел ф/нач/знач := три + 4/кон",
    )
    .exits(0);
    verify(
        template,
        "ВКЛЮЧИТЬ \"тайна.kum\"/алг цел ф/нач/знач := 7/кон",
    )
    .exits(3)
    .says("[E39]");
}

#[test]
fn a_broken_checker_is_the_courses_fault() {
    let dir = TestDir::with_faults("marks/broken-checker");
    let verified = dir
        .alg("verify answer.kum --task 1 --course k.kurs.xml")
        .exits(2);
    assert!(
        !verified
            .says("ошибка в курсе")
            .says("t.kum:8")
            .stderr
            .contains("answer.kum")
    );
    dir.alg("task list --course k.kurs.xml").says("t.kum:8");
    let class = dir
        .alg("grade class --course k.kurs.xml --json")
        .shows("ошибка в курсе");
    assert_eq!(marks(&class.json()), json!([["a", null]]));
}

#[test]
fn workbooks_are_known_by_their_content() {
    let dir = TestDir::with_faults("marks/workbook-names");
    let result = dir
        .alg("grade class --course k.kurs.xml --json")
        .exits(0)
        .json();
    assert_eq!(
        marks(&result),
        json!([["a", 10], ["d", 10], ["e.work (1)", 10]])
    );
    dir.alg("grade class --course k.kurs.xml")
        .shows("b.kum — не тетрадь")
        .shows("c.txt — не тетрадь");
}

#[test]
fn courses_are_read_in_all_their_forms() {
    let dir = TestDir::with_faults("marks/course-forms");
    for course in ["c.kurs.xml", "doctype.kurs.xml"] {
        let alg = |command| dir.alg(&format!("{command} --course {course}")).exits(0);
        let listed =
            alg("task list").prints("1      Ввод\n2      Родитель\n3      Родитель / Дитя\n");
        assert_eq!(listed.stderr, "");
        alg("task show 1").shows("\nСложите два числа\n");
        alg("task show 2").shows("a < b\u{a0}x\nраз\nдва\n");
        alg("verify s.kum --task 1").shows("10 баллов из 10");
    }
}

/// Marks an answer under a course with a statement and data files. `¶` ends a line.
fn with_data(checker: &str, commands: &str) -> Output {
    let text = |commands: &str| format!("алг цел ф¶нач¶{commands}¶кон¶");
    let template = format!("{}|#%%¶алг цел @тестирование¶нач¶{checker}¶кон", text(""));
    let statement = "<DESC>Число лежит в файле число.txt</DESC><PROGRAM>";
    let dir = TestDir::new();
    dir.put("к.kurs.xml", COURSE.replace("<PROGRAM>", statement))
        .put("a.fil", "3 1\n0 0\n")
        .put("t.kum", template.replace('¶', "\n"))
        .put("п.kum", text(commands).replace('¶', "\n"));
    for name in ["число.txt", "ответ1.txt", "итог.txt"] {
        dir.put(name, "10");
    }
    dir.alg("verify п.kum --task 1 --course к.kurs.xml --max-steps 10000")
}

#[test]
fn a_limit_gives_0_only_where_one_call_of_the_answer_is_to_blame() {
    let calling = |times| format!("нц {times} раз¶знач := ф¶кц");
    let idling = |times| format!("знач := 10¶нц {times} раз¶знач := 10¶кц");
    with_data(&calling(3), &idling(100)).exits(0);
    with_data(&calling(3), &idling(100_000))
        .exits(1)
        .shows("0 баллов из 10");
    with_data(&calling(3), "нц¶кц")
        .exits(1)
        .shows("0 баллов из 10");
    for checker in [
        calling(1000),
        idling(100_000),
        "целтаб т[1:100000000]".into(),
    ] {
        with_data(&checker, &idling(100))
            .exits(1)
            .shows("(?): проверка курса не закончена");
    }
}

#[test]
fn a_file_is_given_to_the_checker_that_asks_and_to_the_answer_that_was_told_of_it() {
    let reading = |name| format!("файл д¶д := открыть на чтение({name})¶ввод д, знач¶закрыть(д)");
    with_data(&reading("'ответ' + цел_в_лит(ф) + '.txt'"), "знач := 1").exits(0);
    with_data("знач := ф", &reading("'число.txt'")).exits(0);
    with_data("знач := ф", &reading("'ответ1.txt'")).exits(1);
}

#[test]
fn a_file_left_by_the_courses_author_is_not_taken_for_the_pupils() {
    let reading = "файл д¶знач := ф¶д := открыть на чтение('итог.txt')¶ввод д, знач¶закрыть(д)";
    let writing = "файл д¶д := открыть на запись('итог.txt')¶вывод д, 10¶закрыть(д)¶знач := 0";
    with_data(reading, writing)
        .exits(1)
        .shows("(?): проверка не закончена: программа меняет файл курса");
    let clearing = format!("закрыть(открыть на запись('итог.txt'))¶{reading}");
    with_data(&clearing, writing).exits(0);
    with_data(&clearing, "знач := 0").exits(1);
}

#[test]
fn a_course_is_found_in_a_folder() {
    let dir = TestDir::with_examples();
    for course in ["ex/course", "ex"] {
        dir.alg(&format!("task list --course {course}"))
            .shows("3      Исполнители / До стены");
    }
    dir.alg("task list --course ex/textbook")
        .exits(2)
        .says("здесь нет курса");
}

#[test]
fn a_wrong_answer_gets_its_edit() {
    let dir = TestDir::with_examples();
    dir.put("п.kum", "алг цел вдвое(цел х)\nнач\nзнач := 3 * х\nкон\n");
    dir.alg("verify п.kum --task ex/course#1 --show-fix")
        .exits(1)
        .shows("0 баллов из 10")
        .shows("строка 3");
}
