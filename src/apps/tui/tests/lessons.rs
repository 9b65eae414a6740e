use super::*;
use crate::teaching::lessons::{LESSONS, Material, Place};

const SOLUTION: &str = "нц пока снизу стена\nзакрасить\nвправо\nкц";

fn step(material: Material) -> App {
    open(Entry::Step(material).open().unwrap())
}

fn on_the_list(store: Store) -> App {
    App::new(None, Vec::new(), ROOM, store)
}

#[test]
fn the_list_leads_to_the_first_step_and_to_every_lesson() {
    let mut app = on_the_list(scratch_store());
    let shown = app.keys("начать учиться<Enter>").shown();
    assert!(
        shown.contains(&LESSONS[0].steps[0].title) && shown.contains("шаг 1 из"),
        "{shown}"
    );
    assert!(app.keys("<C-n>").shown().contains("шаг 2 из"));

    let shown = app
        .keys("<Esc><C-o>все уроки<Enter><Down><Enter><Down><Enter>")
        .shown();
    assert!(
        shown.contains("Урок 2.") && shown.contains("шаг 2 из"),
        "{shown}"
    );
    assert_eq!(app.keys("<Esc><F3>").shown(), shown);
    assert!(
        on_the_list(scratch_store())
            .shown()
            .contains("Продолжить: урок 2")
    );
}

#[test]
fn a_solved_task_gives_its_star_its_model_and_the_next_step() {
    let task = Material::Task("a21".into());
    let mut app = step(task.clone());
    assert!(app.keys("<C-d>").shown().contains("прошло проверку"));
    app.bench.insert_lines(SOLUTION);
    let shown = app.keys("<F5>").shown();
    assert!(shown.contains("Звезда за короткое решение!"), "{shown}");
    assert!(app.files.store.study().progress.has_star(&task));

    let shown = app.keys("<C-d>").shown();
    let is_heading =
        |row: &str| row.contains("Ваша программа: 3 команды") && row.contains("Образец");
    assert!(shown.lines().any(is_heading), "{shown}");

    assert!(app.keys("<C-n>").shown().contains("Программа не сохранена"));
    app.keys("<Down><Enter>");
    let next = Place::all()
        .skip_while(|place| place.step.opens != task)
        .nth(1);
    assert_eq!(
        app.files.origin.material().unwrap(),
        next.unwrap().step.opens
    );
    assert!(app.keys("<C-d>").shown().contains("прошло проверку"));
}

#[test]
fn an_example_is_done_once_it_has_run_to_its_end() {
    let example = Material::Example("textbook/a21.alg".into());
    let mut app = step(example.clone());
    assert!(
        !app.keys("<F8>")
            .files
            .store
            .study()
            .progress
            .is_done(&example)
    );
    assert!(
        app.keys("<F9>")
            .files
            .store
            .study()
            .progress
            .is_done(&example)
    );
}

#[test]
fn stored_progress_is_read_and_a_newer_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (store, path) = (
        Store::at(folder.path().into()),
        folder.path().join("progress.json"),
    );
    let sample = include_str!("../../../../tests/formats/terminal-progress-1.json");
    std::fs::write(&path, sample).unwrap();
    let mut app = on_the_list(store.clone());
    assert!(app.shown().contains("«Ваш коридор»") && app.shown().contains("звёзд 1"));
    assert!(app.keys("ex10-3:").shown().contains("Задача* ex10-3"));

    let newer = sample.replace(":1,", ":2,");
    std::fs::write(&path, &newer).unwrap();
    assert!(store.change_study(|study| study.last = None).is_err());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), newer);
}
