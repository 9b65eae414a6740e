mod archives;
mod identify;

use super::register::Register;
use super::*;
use crate::actors;
use crate::base::source::Source;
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
        .copies()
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
