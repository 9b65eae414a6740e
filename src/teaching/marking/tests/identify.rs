//! Whose file it is, and for which task.

use super::*;
use crate::teaching::marking::identify::{Reader, Sorted};
use crate::teaching::marking::register::Whose;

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
