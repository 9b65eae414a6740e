//! The stored samples of each format, and what users do to such files.

use super::answers::AnswersFile;
use super::progress::ProgressFile;
use super::{Checking, Handout, Homework, HomeworkId, Plan, Settings, handout};
use crate::base::source::Source;
use crate::base::{json, link};
use crate::teaching::marking::Heading;
use crate::teaching::task::Task;

const HOMEWORK: &str = include_str!("../../../tests/formats/homework-2.homework");
const ANSWERS: &str = include_str!("../../../tests/formats/answers-2.alganswers");
const RELEASED_ANSWERS: &str = include_str!("../../../tests/formats/answers-1.alganswers");
const PROGRESS: &str = include_str!("../../../tests/formats/progress-1.algprogress");
const LINK: &str = include_str!("../../../tests/formats/homework-link-2.txt");

fn plan() -> Plan {
    Plan::read(&Source::new("", HOMEWORK)).unwrap()
}

fn homework(plan: Plan) -> Homework {
    Homework::new(plan, |id| Task::built_in(id).unwrap()).unwrap()
}

fn answers(text: &str) -> AnswersFile {
    AnswersFile::read(text.as_bytes()).unwrap()
}

#[test]
fn a_homework_keeps_its_id_and_its_settings() {
    let test = Settings {
        check: Checking::Examples,
        hints: false,
        sections: false,
        minutes: Some(40),
    };
    assert_eq!(plan().settings, test);
    assert_eq!(plan().id, HomeworkId::read("k7m2xq9b"));
    let typed = HOMEWORK.replace("проверка: примеры", "Проверка:ПРИМЕРЫ ; пока так");
    for text in [plan().write(), typed] {
        assert_eq!(Plan::read(&Source::new("", &text)).unwrap(), plan());
    }
}

#[test]
fn a_wrong_setting_is_named() {
    for (right, wrong, words) in [
        ("минут: 40", "минут: 0", "от 1 до 600"),
        ("минут: 40", "минут: 1,5", "от 1 до 600"),
        ("подсказки: нет", "подсказки: мало", "«да» или «нет»"),
        ("проверка: примеры", "проверка: да", "«полная»"),
        ("k7m2xq9b", "k7m2", "код работы испорчен"),
        ("работа 2", "работа 3", "неизвестна"),
    ] {
        let refusal = Plan::read(&Source::new("", &HOMEWORK.replace(right, wrong))).unwrap_err();
        assert!(refusal.diagnostics[0].message.contains(words), "{wrong}");
    }
}

#[test]
fn an_edited_list_moves_nobody() {
    let mut plan = plan();
    let list = Source::new("", "Абрамов Егор: 1\nБелова Анна\nИванов Иван\nКим Юлия");
    plan.read_class(&list).unwrap();
    let variants = Vec::from_iter(plan.class.iter().map(|pupil| pupil.variant));
    assert_eq!(variants, [1, 2, 1, 2]);
}

#[test]
fn a_starting_file_names_its_homework() {
    let homework = homework(plan());
    let heading = Heading::find(&handout::starting_text(&homework, 0, 2)).unwrap();
    assert_eq!((heading.homework, heading.variant), (plan().id, Some(2)));
    assert_eq!(handout::title_and_id("Стена [2]"), ("Стена [2]", None));
}

#[test]
fn stored_files_are_written_as_they_were_read() {
    assert_eq!(answers(ANSWERS).write(), ANSWERS.trim());
    let progress = ProgressFile::read(PROGRESS.as_bytes()).unwrap();
    assert_eq!(progress.write(), PROGRESS.trim());

    assert!(AnswersFile::read(format!("\u{feff}{ANSWERS}\r\n").as_bytes()).is_some());
    let newer = ANSWERS.replace("\"version\":2", "\"version\":3");
    for other in [PROGRESS, &newer, &ANSWERS[..40]] {
        assert_eq!(AnswersFile::read(other.as_bytes()), None);
    }
}

#[test]
fn answers_are_known_by_the_id_and_those_of_the_release_by_the_title() {
    let (own, other) = (plan().id, HomeworkId::read("bcdfghjk"));
    assert!(answers(ANSWERS).is_for(own.as_ref(), "Переименована"));
    assert!(!answers(ANSWERS).is_for(other.as_ref(), &plan().title));
    assert!(answers(RELEASED_ANSWERS).is_for(own.as_ref(), "циклы  и ветвления"));
    assert!(!answers(RELEASED_ANSWERS).is_for(own.as_ref(), "Циклы"));
}

#[test]
fn a_change_after_the_timer_is_late() {
    let file = answers(ANSWERS);
    let late = |index: usize, settings| file.minutes_late(&file.answers[index], settings);
    assert_eq!(late(0, plan().settings), None);
    assert_eq!(late(1, plan().settings), Some(2));
    assert_eq!(late(1, Settings::default()), None);
}

#[test]
fn a_file_is_superseded_only_by_one_that_loses_nothing() {
    let file = answers(ANSWERS);
    let later = answers(&ANSWERS.replace("1790000600000", "1790000700000"));
    assert!(file.supersedes(&file) && later.supersedes(&file));
    assert!(!file.supersedes(&later));
    assert!(!answers(&ANSWERS.replace("Ким", "Цой")).supersedes(&file));
    assert!(!answers(&ANSWERS.replace("seq-01", "seq-02")).supersedes(&file));
}

#[test]
fn a_link_is_short_and_opens_as_the_handout() {
    let homework = homework(plan());
    let handout = Handout::of(&homework).ok();
    let link = handout::link(&homework).unwrap();
    assert!(link.len() < 500, "{link}");
    let wrapped = format!("{}%20{}).", &link[..70], &link[70..]);
    for link in [LINK, &link, &wrapped] {
        assert_eq!(Handout::from_link(link), handout);
    }
}

#[test]
fn a_cut_or_damaged_link_is_refused() {
    let whole = LINK.trim();
    for end in 0..whole.len() {
        assert_eq!(Handout::from_link(&whole[..end]), None, "{end}");
    }
    let sound: serde_json::Value = link::unpack(&whole["#homework=".len()..]).unwrap();
    for (right, wrong) in [
        ("\"variants\":2", "\"variants\":0"),
        ("\"variant\":2", "\"variant\":3"),
        ("\"version\":2", "\"version\":3"),
        ("ex10-3", "unknown"),
        ("k7m2xq9b", "../../xy"),
    ] {
        let text = json::text(&sound).replace(right, wrong);
        let content: serde_json::Value = serde_json::from_str(&text).unwrap();
        let link = format!("#homework={}", link::pack(&content));
        assert_eq!(Handout::from_link(&link), None, "{wrong}");
    }
}

#[test]
fn a_test_carries_the_answers_of_its_examples_alone() {
    let recorded = |check| {
        let mut plan = plan();
        plan.settings.check = check;
        let text = json::text(&Handout::of(&homework(plan)).unwrap());
        text.matches("case").count()
    };
    assert!(recorded(Checking::Full) > 50);
    assert!((1..=3).contains(&recorded(Checking::Examples)));
    assert_eq!(recorded(Checking::Off), recorded(Checking::Examples));
}
