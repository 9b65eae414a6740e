use super::*;
use crate::teaching::homework::{Homework, Plan, handout};
use crate::teaching::task::{Family, JudgeOptions, titles};

fn task(question: &str, commands: &str, sections: &str) -> SourceResult<Task> {
    let text =
        format!("задача 3\nвопрос: {question}\n[программа]\nалг\nнач\n{commands}\nкон\n{sections}");
    Task::read(Source::new("з.task", &text))
}

fn built_in() -> Vec<(String, Task)> {
    let ids = titles().into_iter().map(|(id, _)| id);
    let read = |id: String| (id.clone(), Task::built_in(&id).unwrap().unwrap());
    ids.filter(|id| id.starts_with("read-")).map(read).collect()
}

fn verdict(task: &Task, answer: &str) -> Verdict {
    task.mark_typed(&Source::new("", answer)).unwrap().unwrap()
}

/// `answers` are those that earn 2, those that get a question and those that earn 0, each kind
/// parted by `¦`.
#[track_caller]
fn assert_marks(task: &Task, answers: [&str; 3]) {
    for (answers, mark) in answers.into_iter().zip([Some(2), None, Some(0)]) {
        for answer in answers.split('¦') {
            assert_eq!(verdict(task, answer).mark(), mark, "{answer:?}");
        }
    }
}

fn printing(items: &str) -> Task {
    task("вывод", &format!("вывод {items}"), "").unwrap()
}

fn parting_step(task: &Task, answer: &str) -> u64 {
    verdict(task, answer).typed.unwrap().parting.unwrap().step
}

const ROOM: &str =
    "[поле]\n+---+---+---+\n| @         |\n+   +   +   +\n|           |\n+---+---+---+\n";

#[test]
fn printed_numbers_are_read_as_children_type_them() {
    assert_marks(
        &printing("3, \" \", 14, нс, -5"),
        [
            "3 14 -5¦3,14,-5¦ответ:3; 14; −5.¦3\n14\n-5\n¦| Задача 1. Т\nОтвет: 3, 14\n  -5¦«3 14 -5»",
            "314-5¦s = 3 14 -5¦не знаю¦Ответ: 3\nОтвет: 3 14 -5¦алг\nнач\nкон",
            "¦Ответ:¦3 14¦3 14 5¦3 14 -5 0¦14 3 -5",
        ],
    );
    assert_marks(
        &printing("5 / 2, \" \", 4.0"),
        ["2,5 4¦2.50, 4,0¦2,5; 4¦2,5,4", "2 5 4", "2,6 4¦2 4"],
    );
    assert_marks(&printing("1 / 8"), ["0,125", "0,13¦0.1", "0,2¦0"]);
    assert_marks(&printing("7"), ["7¦Семь¦7.0", "дюжина", "8¦7 7¦07¦-7"]);
}

#[test]
fn printed_words_are_read_in_any_case_and_alphabet() {
    assert_marks(
        &printing("\"Ёлка\""),
        ["елка¦ЁЛKA¦\"ёлка\"", "ё л к а", "елки"],
    );
    assert_marks(
        &printing("\"YES\""),
        ["да¦Yes!¦+¦д", "lf¦да нет", "нет¦NO¦Н"],
    );
    assert_marks(
        &printing("\"сумма = \", 12"),
        ["Сумма=12", "12", "сумма = 13"],
    );
    assert_marks(&printing("\"ку ку\""), ["ку, ку", "куку", "ку¦ку ку ку"]);
}

#[test]
fn a_cell_is_read_with_its_words_and_a_bare_swapped_pair_is_a_question() {
    let walk = task("остановка", "вправо\nвниз\nвправо", ROOM).unwrap();
    assert_marks(
        &walk,
        [
            "Столбец: 3\nСтрока: 2¦(3;2)¦3,2¦строка 2, столбец 3¦2 строка 3 столбец",
            "2 3¦3¦справа внизу",
            "Столбец: 2\nСтрока: 3¦1 1",
        ],
    );
    assert_eq!(parting_step(&walk, "Столбец: 2\nСтрока: 1"), 2);
    assert_eq!(parting_step(&walk, "Столбец: 1\nСтрока: 2"), 3);
}

#[test]
fn a_count_earns_by_its_number_and_its_notes_find_the_run() {
    let commands = "цел x\nввод x\nесли x > 2 то вывод \"YES\" иначе вывод \"NO\" все";
    let count = task("сколько", commands, "[ввод]\n3\n[ввод]\n2\n[ввод]\n9\n").unwrap();
    assert_marks(&count, ["2¦два¦Ответ: 2 раза", "1 и 3¦много", "3¦три"]);
    let notes = ["да", "да", "да", "3"].map(String::from);
    let answer = count.problem().unwrap().write(&notes);
    let parting = verdict(&count, &answer).typed.unwrap().parting.unwrap();
    assert_eq!((parting.run, parting.step), (1, 2));
    assert!(verdict(&count, "3").typed.unwrap().parting.is_none());
}

#[test]
fn a_table_earns_a_point_for_three_quarters() {
    let commands = "цел a\na := 2\na := a * a\nесли a > 3 то a := 0 все";
    let table = task("таблица", commands, "").unwrap();
    let answer = |values: [&str; 4]| table.problem().unwrap().write(&values.map(String::from));
    let mark = |values| verdict(&table, &answer(values)).mark();
    assert_eq!(mark(["2", "a = 4", "Yes", "0"]), Some(2));
    assert_eq!(mark(["2", "4", "да", ""]), Some(1));
    assert_eq!(mark(["2", "4", "ага", "0"]), None);
    assert_eq!(mark(["3", "9", "ага", "0"]), Some(0));
    assert_eq!(parting_step(&table, &answer(["2", "2", "нет", ""])), 2);
    assert_marks(&table, ["2\n4\nда\n0", "2 4", "1\n1\nнет\n1"]);
}

#[test]
fn a_dialogue_may_have_numbers_and_speakers() {
    let walk = task("диалог", "нц пока снизу свободно\nвниз\nкц", ROOM).unwrap();
    assert_marks(
        &walk,
        [
            "снизу свободно? да\nвниз\nснизу свободно? нет¦\
             1) К: Снизу свободно?\nР: Да.\n2) вниз\nРобот: выполнено\n3) снизу свободно - no\nКонец¦\
             снизу свободно, да, вниз, снизу свободно, нет",
            "снизу свабодно? да\nвниз\nснизу свободно? нет",
            "вниз¦снизу свободно? нет¦снизу свободно? да\nвниз",
        ],
    );
    assert_eq!(parting_step(&walk, "снизу свободно? да\nвправо"), 2);
}

#[test]
fn a_wrong_output_opens_the_step_that_printed_otherwise() {
    let task = task(
        "вывод",
        "цел i\nнц для i от 1 до 3\nвывод i * i, \" \"\nкц",
        "",
    )
    .unwrap();
    let steps = ["2", "1 2 3", "1 4", "1 4 9 16"].map(|answer| parting_step(&task, answer));
    assert_eq!(steps, [2, 4, 6, 6]);
}

#[test]
fn a_form_gives_back_what_was_typed_in_it() {
    let task = printing("1");
    let problem = task.problem().unwrap();
    for value in ["| а\nОтвет: 5\nНабор чисел: 3\n  б\n> в", "", "а:б"] {
        let answer = problem.write(&[value.into()]);
        assert_eq!(problem.values(&answer), [value]);
        assert!(task.following(&answer).is_none());
    }
}

#[test]
fn a_faulty_task_says_what_is_wrong() {
    let refusals = [
        task("загадка", "", ""),
        task("вывод", "вывод х", ""),
        task("вывод", "цел а = 1", ""),
        task("вывод", "вывод irand(1, 5)", ""),
        task("вывод", "цел а = 0\nнц\nа := а + 1\nкц", ""),
        task("остановка", "вверх", ROOM),
        task("сколько", "вывод \"да\"", ""),
    ];
    let told = refusals.map(|task| task.err().unwrap().plain());
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn every_built_in_key_is_right_and_each_variant_has_its_own_numbers() {
    let tasks = built_in();
    let mut pinned = String::new();
    for (id, task) in &tasks {
        assert!(task.plan().len() >= 2 && task.idea().is_some(), "{id}");
        assert!(task.outline.header.level.is_some(), "{id}");
        let versions = task.numbered_versions(limits::VARIANTS).unwrap();
        let mut given = vec![task.problem().unwrap().given()];
        for version in &versions {
            let problem = version.problem().unwrap();
            assert!(verdict(version, &problem.key()).is_full(), "{id}");
            assert_eq!(verdict(version, &version.starter).mark(), Some(0), "{id}");
            given.push(problem.given());
        }
        let keys = versions
            .iter()
            .map(|own| own.problem().unwrap().bare_key().join(" "));
        let keys: Vec<_> = keys.map(|key| key.trim().replace('\n', "/")).collect();
        let print = crate::base::json::fingerprint(&given);
        pinned += &format!("{id} {print} {}\n", keys[..3].join(" | "));
        given.sort();
        given.dedup();
        assert!(given.len() >= limits::VARIANTS, "{id}: {}", given.len());
    }
    for (question, word) in Question::ALL {
        let asks = |(_, task): &(String, Task)| task.problem().unwrap().question == question;
        assert!(tasks.iter().any(asks), "{word}");
    }
    // Pupils hold these sheets. A line may be added here, and never changed.
    insta::assert_snapshot!(pinned);
}

#[test]
fn the_sample_file_has_the_numbers_that_it_was_released_with() {
    let text = include_str!("../../../../tests/formats/reading-3.task");
    let task = Task::read(Source::new("", text)).unwrap();
    let sets = [0, 1, 8, 9, limits::NUMBER_SETS].map(|set| task.numbered(set).unwrap());
    insta::assert_snapshot!(sets.map(|own| own.problem().unwrap().key()).concat());
    assert_eq!(task.text(), text);
}

#[test]
fn a_pupil_may_choose_other_numbers_only_for_practice() {
    let task = printing("{10..99}");
    let blank = task.other_numbers().unwrap();
    let other = task.following(&blank).unwrap();
    let key = other.problem().unwrap().key();
    assert!(key.starts_with("Набор чисел: 9\n") && verdict(&task, &key).is_full());
    assert!(
        other
            .other_numbers()
            .unwrap()
            .starts_with("Набор чисел: 10\n")
    );

    let fixed = task.numbered(1).unwrap();
    assert_eq!(verdict(&fixed, &key).mark(), None);
    assert!(fixed.other_numbers().is_none() && printing("5").other_numbers().is_none());
}

#[test]
fn a_handout_has_no_key_and_its_copy_judges_nothing() {
    let plan = Plan {
        variants: 2,
        ..Plan::new("Чтение", &["з".into()])
    };
    let mut homework =
        Homework::new(plan, |_| task("вывод", "вывод {100..999} * 1001", "")).unwrap();
    let random = &mut fastrand::Rng::with_seed(0);
    homework.id = Some(crate::teaching::homework::HomeworkId::random(random));
    let files = handout::files(&homework, None).unwrap();
    let all: String = files
        .iter()
        .map(|file| String::from_utf8_lossy(&file.bytes))
        .collect();
    for version in &homework.items[0].versions {
        let key = version.problem().unwrap().bare_key().concat();
        assert!(!all.contains(&key) && handout::keys(&homework).unwrap().contains(&key));

        let copy = Task::read(Source::new("", &version.typed_copy().unwrap())).unwrap();
        assert_eq!(
            copy.problem().unwrap().given(),
            version.problem().unwrap().given()
        );
        assert!(copy.mark_typed(&Source::new("", &key)).unwrap().is_err());
        assert!(Family::of(&copy, JudgeOptions::default()).is_err());
    }
}
