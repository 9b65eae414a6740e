use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::identify::{Reader, Sorted};
use super::register::{Register, Whose};
use super::*;
use crate::actors;
use crate::base::source::{Encoding, Source};
use crate::teaching::homework::{Homework, Plan, handout};
use crate::teaching::task::{JudgeOptions, Task};

const TASKS: &str = "[задачи]\na25\nex10-3: 4\nnum-02\n";
const CLASS: &str = "[класс]\nИванов Иван\nИванов Пётр\nСеменова Анна\nКим Юлия\n";
const DUTY: &str = "если справа свободно то вправо иначе влево все";
const TO_THE_RIGHT: &str = "закрасить\nнц пока справа свободно\nвправо; закрасить\nкц";

fn homework(text: &str) -> Homework {
    let plan = Plan::read(&Source::new("", &format!("домашняя работа 1\n{text}"))).unwrap();
    Homework::new(plan, |id| Task::built_in(id).unwrap()).unwrap()
}

fn inbox(files: &[(&str, &str)]) -> Inbox {
    let mut inbox = Inbox::default();
    for (name, text) in files {
        inbox.add(name, Ok(text.as_bytes().to_vec())).unwrap();
    }
    inbox
}

fn register<'h>(homework: &'h Homework, inbox: Inbox) -> Register<'h> {
    let marking = Marking::new(
        homework,
        inbox,
        actors::dialect(),
        None,
        JudgeOptions::default(),
    );
    let results = marking
        .jobs
        .iter()
        .map(|job| marking.mark(job).unwrap())
        .collect();
    marking.finish(results)
}

/// Each row up to its five-point mark.
fn lines(register: &Register) -> Vec<String> {
    let columns = register.homework.items.len() + 3;
    register.grid()[1..]
        .iter()
        .map(|row| row[..columns].join(" "))
        .collect()
}

fn sorted(homework: &Homework, names: &[&str]) -> Sorted {
    let files: Vec<_> = names.iter().map(|name| (*name, "вправо")).collect();
    let reader = Reader::new(homework, String::new(), None);
    Sorted::new(
        homework,
        inbox(&files)
            .files
            .into_iter()
            .map(|file| reader.read(file)),
    )
}

/// The pupil and the number of the task, and after `?` each whom a doubt concerns.
fn place_in(sorted: &Sorted, file: &str) -> String {
    let name = |&row: &usize| sorted.pupils[row].name.clone();
    let works = sorted.works.iter().filter(|work| work.file == file);
    let works = works.map(|work| format!("{} {}", name(&work.pupil), work.answer.task + 1));
    let doubts = sorted.doubts.iter().filter(|doubt| doubt.file == file);
    let doubts = doubts.map(|doubt| match &doubt.whose {
        Whose::Own(row) => format!("{} ?", name(row)),
        Whose::OneOf(rows) => format!("? {}", Vec::from_iter(rows.iter().map(name)).join(", ")),
        Whose::Anyone => "? все".into(),
    });
    Vec::from_iter(works.chain(doubts)).join(" ")
}

fn assert_places(homework: &Homework, cases: &[(&str, &str)]) {
    let found = cases
        .iter()
        .map(|&(file, expected)| (file, expected, place_in(&sorted(homework, &[file]), file)));
    let wrong: Vec<_> = found
        .filter(|(_, expected, found)| found != expected)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer
            .start_file(*name, SimpleFileOptions::DEFAULT)
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_path_gives_its_pupil_and_task_or_is_set_aside() {
    let homework = homework(TASKS);
    assert_places(
        &homework,
        &[
            ("Орлов/2.kum", "Орлов 2"),
            ("Орлов Олег/дз/задача №3.txt", "Орлов Олег 3"),
            ("Орлов_2.kum", "Орлов 2"),
            ("Орлов2.kum", "Орлов 2"),
            ("2 Орлов.alg", "Орлов 2"),
            ("Орлов 8а 3.kum", "Орлов 8а 3"),
            ("Орлов 8в з1.kum", "Орлов 8в 1"),
            ("ученик 12/1.kum", "ученик 12 1"),
            ("ученик12_3.kum", "ученик12 3"),
            ("07/2.kum", "07 2"),
            ("Задача 3/Орлов.kum", "Орлов 3"),
            ("Орлов ex10-3.kum", "Орлов 2"),
            ("Орлов/А25.kum", "Орлов 1"),
            ("Орлов/дежурство.kum", "Орлов 1"),
            ("Орлов вариант 2 задача 1.kum", "Орлов 1"),
            ("Орлов дз 3 2.kum", "Орлов 2"),
            ("Орлов/1 (2).kum", "Орлов 1"),
            ("Орлов (2).kum", "Орлов ?"),
            ("Орлов.kum", "Орлов ?"),
            ("Орлов 7.kum", "Орлов ?"),
            ("Орлов 1 и 2.kum", "Орлов и ?"),
            ("Орлов 02.03.kum", "Орлов ?"),
            ("задача 1.kum", "? все"),
            ("Группа 1/Орлов 2.kum", "Орлов 2"),
            ("Орлов 8-Б 2.kum.txt", "Орлов 8 Б 2"),
            ("Орлов 2 от 25.12.2024.kum", "Орлов 2"),
            ("Орлов 1 вариант 2.kum", "Орлов 1"),
            ("Орлов версия 2.kum", "Орлов ?"),
            ("Задание 2/Орлов_1.txt", "Орлов 1"),
            ("Иванова 8а/Ким 1.kum", "Ким 1"),
            ("Иванова Мария Петровна/Ким 1.kum", "Ким 1"),
            ("Сидоров/Иванов Иван 1.kum", "? Иванов Иван, Сидоров"),
            ("Орлов/Орлов Олег 1.kum", "Орлов Олег 1"),
            ("Орлов Олег/Орлов 1.kum", "Орлов Олег 1"),
            ("Орлов/лесенка 1.kum", "Орлов 1"),
            ("Шмидт/Лесенка 1.kum", "? Лесенка, Шмидт"),
            (
                "Курс-7.zip/Джон Смит_45_assignsubmission_file/Лесенка 2.kum",
                "Джон Смит 2",
            ),
        ],
    );
}

#[test]
fn a_name_is_found_in_the_class_list_only_where_it_is_sure() {
    let homework = homework(&format!("{TASKS}{CLASS}"));
    assert_places(
        &homework,
        &[
            ("семёнова_1.kum", "Семенова Анна 1"),
            ("Анна Семенова 8б/2.kum", "Семенова Анна 2"),
            ("ИВАНОВ П. 3.kum", "Иванов Пётр 3"),
            ("Ким коридор 2.kum", "Ким Юлия 2"),
            ("почта/Ким/1.kum", "Ким Юлия 1"),
            ("Иванов 1.kum", "? Иванов Иван, Иванов Пётр"),
            ("Ким Олег 1.kum", "Ким Олег 1 ? Ким Юлия"),
            ("Орлова Анна 1.kum", "Орлова Анна 1"),
            ("Semyonova_2.kum", "Семенова Анна 2"),
            ("kim_julia_3.kum", "Ким Юлия 3"),
            ("ИвановПётр1.kum", "Иванов Пётр 1"),
            ("Иванов ИП 1.kum", "Иванов Иван 1"),
            ("Ким О.Ю. 1.kum", "Ким О Ю 1 ? Ким Юлия"),
            ("иванов ваня 1.kum", "Иванов Иван 1"),
            ("Иванов/Петя 1.kum", "Иванов Пётр 1"),
            ("Ким Юлия Олеговна/Лесенка 1.kum", "Ким Юлия 1"),
            ("Петрова М.И/Ким 1.kum", "Ким Юлия 1"),
            ("Юлия Ким_4511_assignsubmission_file_2.kum", "Ким Юлия 2"),
            (
                "Группа 1-Юлия Ким_4511_assignsubmission_file_/2.kum",
                "Ким Юлия 2",
            ),
            ("Семнова 1.kum", "Семнова 1 ? Семенова Анна"),
            ("от Семеновой 1.kum", "Семеновой 1 ? Семенова Анна"),
            ("Юля 1.kum", "Юля 1 ? Ким Юлия"),
            ("Ким Сергей/Ким 1.kum", "? Ким Юлия"),
            ("Ким/Семенова 1.kum", "? Семенова Анна, Ким Юлия"),
            ("Ким/Орлов 1.kum", "? Ким Юлия, Орлов"),
            ("Ким/Ким и Семенова 1.kum", "? Семенова Анна, Ким Юлия"),
            ("kotik 1.kum", "kotik 1 ? все"),
        ],
    );
}

#[test]
fn a_name_in_the_genitive_may_be_a_listed_pupils() {
    let homework = homework(&format!("{TASKS}[класс]\nЯковлев Ян\nОрлов Александр\n"));
    assert_places(
        &homework,
        &[
            ("Яковлева Яна 1.kum", "Яковлева Яна 1 ? Яковлев Ян"),
            (
                "Орлова Александра 1.kum",
                "Орлова Александра 1 ? Орлов Александр",
            ),
            ("Орлова Мария 1.kum", "Орлова Мария 1"),
        ],
    );
}

#[test]
fn the_first_line_of_a_starting_file_names_the_task_unless_the_name_disagrees() {
    let homework = homework(TASKS);
    let text = format!("{}\n{DUTY}", handout::heading(&homework, 0, 1));
    let register = register(
        &homework,
        inbox(&[("Орлов.kum", &text), ("Зуев 2.kum", &text)]),
    );
    assert_eq!(lines(&register), ["Зуев ? ? — 0 ?", "Орлов 2 — — 2 2"]);
}

#[test]
fn two_files_for_one_task_get_a_mark_only_where_they_agree() {
    let homework = homework(TASKS);
    let starter = handout::starting_text(&homework, 1, 1);
    let files = [
        ("Орлов/1.kum", DUTY),
        ("Орлов/1 (2).kum", "вправо"),
        ("Орлов/задача 2.kum", &starter),
        ("Орлов/2.kum", TO_THE_RIGHT),
        ("Зуев/1.kum", DUTY),
        ("Зуев/1.txt", DUTY),
    ];
    assert_eq!(
        lines(&register(&homework, inbox(&files))),
        ["Зуев 2 — — 2 2", "Орлов ? 4 — 4 ?"]
    );
}

#[test]
fn each_pupil_is_marked_by_their_own_variant() {
    let homework = homework(&format!("вариантов: 2\n[задачи]\nex10-3\n{CLASS}"));
    let to_the_left = TO_THE_RIGHT.replace("прав", "лев");
    let files = [
        ("Иванов Иван.kum", TO_THE_RIGHT),
        ("Иванов Пётр.kum", TO_THE_RIGHT),
        ("Семенова вариант 2.kum", &to_the_left),
        ("Орлов.kum", &to_the_left),
    ];
    let expected = [
        "Иванов Иван 2 2 5",
        "Иванов Пётр 0 0 2",
        "Семенова Анна ? 0 ?",
        "Ким Юлия — 0 не сдано",
        "Орлов ? 0 ?",
    ];
    let register = register(&homework, inbox(&files));
    assert_eq!(lines(&register), expected);
    let reason = &register.rows[1].cells[0].as_ref().unwrap().reason;
    assert!(
        reason.starts_with("это решение варианта 1, а задан был другой; "),
        "{reason}"
    );
}

#[test]
fn one_more_file_never_changes_how_the_others_are_read() {
    let folders = [
        "",
        "",
        "8а/",
        "Задание 2/",
        "Ким/",
        "Иванов Пётр/",
        "Петрова М.И/",
        "07/",
        "дз/",
    ];
    let names = [
        "",
        "Иванов ",
        "Ким_",
        "Семёнова Аня ",
        "Орлов ",
        "kotik",
        "задача ",
        "версия ",
    ];
    let mut random = fastrand::Rng::with_seed(22);
    let mut path = || {
        let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
        [
            pick(&folders),
            pick(&folders),
            pick(&names),
            pick(&["1", "2", "3", "7", "а"]),
            ".kum",
        ]
        .concat()
    };
    for class in ["", CLASS] {
        let homework = homework(&format!("{TASKS}{class}"));
        for _ in 0..150 {
            let paths = std::collections::BTreeSet::from_iter((0..4).map(|_| path()));
            let paths: Vec<_> = paths.iter().map(String::as_str).collect();
            let together = sorted(&homework, &paths);
            for file in &paths {
                // The others may add a doubt to it, and nothing else.
                let alone = place_in(&sorted(&homework, &[file]), file);
                let beside = place_in(&together, file);
                assert!(
                    beside == alone || beside.starts_with(&format!("{alone} ?")),
                    "{file} among {paths:?}: {alone}; {beside}"
                );
            }
        }
    }
}

fn lines_of(files: &[(&str, &str)]) -> Vec<String> {
    let homework = homework(&format!("{TASKS}{CLASS}"));
    let mut lines = lines(&register(&homework, inbox(files)));
    lines.retain(|line| !line.ends_with("не сдано"));
    lines
}

#[test]
fn a_doubt_shows_for_everyone_whom_it_may_concern() {
    assert_eq!(
        lines_of(&[("Иванов 1.kum", DUTY), ("Иванов Иван 1.kum", "вправо")]),
        ["Иванов Иван ? — — 0 2", "Иванов Пётр ? — — 0 ?"]
    );
    assert_eq!(
        lines_of(&[("8а/Ким 1.kum", DUTY), ("8б/Ким 2.kum", TO_THE_RIGHT)]),
        ["Ким Юлия ? ? — 0 ?"]
    );
    let nameless = lines_of(&[("2.kum", TO_THE_RIGHT), ("Ким 2.kum", "вправо")]);
    assert_eq!(
        nameless[2..],
        ["Семенова Анна — ? — 0 ?", "Ким Юлия — 0 — 0 2"]
    );

    let homework = homework(TASKS);
    let files = inbox(&[("Ким 1.kum", DUTY), ("Ким Юлия 2.kum", TO_THE_RIGHT)]);
    assert_eq!(
        lines(&register(&homework, files)),
        ["Ким 2 ? — 2 ?", "Ким Юлия ? 4 — 4 ?"]
    );
}

#[test]
fn whoever_has_sent_anything_is_not_told_that_they_have_not() {
    let files = [
        ("Ким/поле.fil", ""),
        ("Семенова/поле.fil", ""),
        ("Семенова/1.kum", DUTY),
        ("отзыв Иванов Иван.html", ""),
        (".git/Иванов Пётр 1.kum", DUTY),
        ("заметки.txt", "проверить в среду"),
    ];
    assert_eq!(
        lines_of(&files),
        ["Семенова Анна 2 — — 2 2", "Ким Юлия ? ? ? 0 ?"]
    );
}

#[test]
fn an_answer_to_something_else_gets_no_zero() {
    assert_eq!(
        lines_of(&[("Ким 1.kum", TO_THE_RIGHT)]),
        ["Ким Юлия ? ? — 0 ?"]
    );
    assert_eq!(
        lines_of(&[("Ким.kum", "| Задача 2. Змейка\nвправо")]),
        ["Ким Юлия — ? — 0 ?"]
    );
    let answers = |title: &str| {
        let answers = serde_json::json!([{"task": "a25", "text": DUTY}]);
        serde_json::json!({"format": "alg-answers", "version": 1, "homework": title, "pupil": "Ким Юлия", "variant": 1, "answers": answers}).to_string()
    };
    assert_eq!(
        lines_of(&[("а.json", &answers("Домашняя работа"))]),
        ["Ким Юлия 2 — — 2 2"]
    );
    assert_eq!(
        lines_of(&[("а.json", &answers("Прошлая неделя"))]),
        ["Ким Юлия ? ? ? 0 ?"]
    );
}

#[test]
fn moodles_online_text_is_a_program_or_a_letter() {
    let homework = homework(&format!("[задачи]\nex10-3\n{CLASS}"));
    let program = format!(
        "<html><body><p>{}</p></body></html>",
        TO_THE_RIGHT.replace('\n', "<br>&nbsp;")
    );
    let files = [
        (
            "Иван Иванов_1_assignsubmission_onlinetext/onlinetext.html",
            &*program,
        ),
        (
            "Пётр Иванов_2_assignsubmission_onlinetext_onlinetext.html",
            "<p>Вот</p>",
        ),
        ("Пётр Иванов_2_assignsubmission_file_моя.kum", TO_THE_RIGHT),
        (
            "Анна Семенова_3_assignsubmission_onlinetext.html",
            "<p>Не успела</p>",
        ),
    ];
    assert_eq!(
        lines(&register(&homework, inbox(&files)))[..3],
        [
            "Иванов Иван 2 2 5",
            "Иванов Пётр 2 2 5",
            "Семенова Анна ? 0 ?"
        ]
    );
}

#[test]
fn an_unusual_way_of_packing_is_named() {
    let mut archive = zipped(&[("Ким 1.kum", DUTY.as_bytes())]);
    let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02");
    // The number of Deflate64, in the file's header and in the directory.
    archive[8] = 9;
    archive[directory.unwrap() + 10] = 9;
    let mut inbox = Inbox::default();
    inbox.add("а.zip", Ok(archive)).unwrap();
    assert!(
        inbox.files[0]
            .bytes
            .clone()
            .unwrap_err()
            .contains("Deflate64")
    );
}

#[test]
fn archives_nest_and_their_names_may_be_in_the_windows_console_encoding() {
    let own = zipped(&[("1.kum", DUTY.as_bytes())]);
    let mut outer = zipped(&[("8a/XXXXX.zip", &own), ("8a/Zuev.zip", b"broken")]);
    // The writer knows only UTF-8, so the name is put in afterwards.
    while let Some(at) = outer.windows(5).position(|bytes| bytes == b"XXXXX") {
        outer[at..at + 5].copy_from_slice(&Encoding::Cp866.encode("Орлов").unwrap());
    }
    let mut inbox = Inbox::default();
    inbox.add("класс.zip", Ok(outer)).unwrap();
    let homework = homework(TASKS);
    assert_eq!(
        lines(&register(&homework, inbox)),
        ["Zuev ? ? ? 0 ?", "Орлов 2 — — 2 2"]
    );
}

#[test]
fn unpacking_stops_at_its_limits() {
    let mut nested = zipped(&[("1.kum", DUTY.as_bytes())]);
    for _ in 0..5 {
        nested = zipped(&[("a.zip", &nested)]);
    }
    let mut inbox = Inbox::default();
    inbox.add("a.zip", Ok(nested)).unwrap();
    assert_eq!(
        inbox.files[0].bytes,
        Err("слишком много архивов один в другом".into())
    );

    let huge = zipped(&[("1.kum", &vec![b' '; crate::base::limits::FILE_BYTES + 1])]);
    let refused = (0..20).find_map(|_| inbox.add("b.zip", Ok(huge.clone())).err());
    assert!(refused.unwrap().plain().contains("предел работ класса"));
}

#[test]
fn only_a_telling_likeness_is_pointed_at() {
    let homework = homework(TASKS);
    let commented = format!("| эту программу я писал весь вечер\n{DUTY}");
    let named = "алг\nнач\nцел первое число, второе число, третье\n\
                 ввод первое число, второе число, третье\nвывод третье\nкон";
    let files = [
        ("Аа 1.kum", DUTY),
        ("Бб 1.kum", DUTY),
        ("Вв 1.kum", &commented),
        ("Гг 1.kum", &commented),
        ("Аа 3.kum", named),
        ("Вв 3.kum", &named.replace('\n', "\n\n  ")),
    ];
    let register = register(&homework, inbox(&files));
    let copies: Vec<_> = register
        .copies
        .iter()
        .map(|copy| (copy.number, copy.pupils.join(" ")))
        .collect();
    assert_eq!(copies, [(1, "Вв Гг".into()), (3, "Аа Вв".into())]);
    assert_eq!(register.points_for(&register.rows[3], 0), Some(2.0));
    assert_eq!(register.mistakes[0].pupils, ["Аа", "Вв"]);
}

fn dated_answers(id: &str, saved: u64, text: &str) -> String {
    let answer = serde_json::json!({"task": "a25", "text": text, "started": 0, "changed": saved});
    serde_json::json!({
        "format": "alg-answers", "version": 2, "id": id, "homework": "Домашняя работа",
        "pupil": "Ким Юлия", "variant": 1, "started": 0, "saved": saved, "answers": [answer],
    })
    .to_string()
}

#[test]
fn the_later_of_two_dated_files_counts_if_it_has_the_homeworks_id() {
    let homework = homework("код: k7m2xq9b\nминут: 1\n[задачи]\na25\n");
    let files = [
        ("а", &*dated_answers("k7m2xq9b", 120_000, DUTY)),
        ("б", &dated_answers("k7m2xq9b", 1, "вниз")),
        ("в", &dated_answers("bbbbbbbb", 200_000, "вверх")),
    ];
    let register = register(&homework, inbox(&files));
    assert_eq!(lines(&register), ["Ким Юлия 2 2 5"]);
    let table = register.table();
    for remark in [
        "б — засчитана другая версия",
        "в: это ответы к другой домашней работе с таким же названием",
        "Ким Юлия, №1: на 1 мин",
    ] {
        assert!(table.contains(remark), "{table}");
    }
}
