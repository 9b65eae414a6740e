use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::sorting::Sorter;
use super::*;
use crate::actors;
use crate::base::source::{Encoding, Source};
use crate::teaching::homework::{Plan, handout};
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

fn lines(register: &Register) -> Vec<String> {
    register.grid()[1..]
        .iter()
        .map(|row| row.join(" "))
        .collect()
}

/// The pupil and the number of the task, or `?`. Another pupil's file lies beside it.
fn place(homework: &Homework, name: &str) -> String {
    let files = inbox(&[(name, "вправо"), ("Зуев/1.kum", "вправо")]).files;
    let sorter = Sorter::sort(homework, files, None);
    let pupil = |index: usize| sorter.pupils[index].name.clone();
    match sorter.unclear.first() {
        Some(unclear) => format!("{} ?", unclear.pupil.map_or("?".into(), pupil)),
        None => format!(
            "{} {}",
            pupil(sorter.works[0].pupil),
            sorter.works[0].task + 1
        ),
    }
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
    for (name, expected) in [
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
        ("задача 1.kum", "? ?"),
    ] {
        assert_eq!(place(&homework, name), expected, "{name}");
    }
}

#[test]
fn a_name_is_found_in_the_class_list_only_where_it_is_sure() {
    let homework = homework(&format!("{TASKS}{CLASS}"));
    for (name, expected) in [
        ("семёнова_1.kum", "Семенова Анна 1"),
        ("Анна Семенова 8б/2.kum", "Семенова Анна 2"),
        ("ИВАНОВ П. 3.kum", "Иванов Пётр 3"),
        ("Ким коридор 2.kum", "Ким Юлия 2"),
        ("почта/Ким/1.kum", "Ким Юлия 1"),
        ("Иванов 1.kum", "Иванов 1"),
        ("Ким Олег 1.kum", "Ким Олег 1"),
        ("Орлова Анна 1.kum", "Орлова Анна 1"),
    ] {
        assert_eq!(place(&homework, name), expected, "{name}");
    }
}

#[test]
fn the_first_line_of_a_starting_file_names_the_task_unless_the_name_disagrees() {
    let homework = homework(TASKS);
    let text = format!("{}\n{DUTY}", handout::heading(&homework, 0, 1));
    let register = register(
        &homework,
        inbox(&[("Орлов.kum", &text), ("Зуев 2.kum", &text)]),
    );
    assert_eq!(lines(&register), ["Зуев ? ? ? 0 ?", "Орлов 2 — — 2 2"]);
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
    assert_eq!(lines(&register(&homework, inbox(&files))), expected);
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
