//! Opening, saving and recovering work.

use super::*;

#[test]
fn an_answer_to_a_task_has_its_files_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let [register, program] = ["журнал.txt", "п.alg"].map(|name| folder.path().join(name));
    let text = format!(
        "использовать Файлы\nалг\nнач\nфайл ф\nф := открыть на запись(\"{0}\")\nвывод ф, 2\n\
         закрыть(ф)\nутв удалить_файл(\"{0}\")\nкон",
        register.display()
    );
    std::fs::write(&register, "5").unwrap();
    std::fs::write(&program, text).unwrap();
    let opened = || Opened::of_file(&program, None).unwrap();

    open(opened().with_task("num-02", None).unwrap()).keys("<Esc><F9>");
    assert_eq!(std::fs::read_to_string(&register).unwrap(), "5");
    open(opened()).keys("<F9>");
    assert!(!register.exists());
}

#[test]
fn saving_keeps_the_encoding_while_it_can() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("п.alg");
    let in_1251 = |text| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    std::fs::write(&path, in_1251("алг\r\nнач\r\nкон\r\n")).unwrap();
    let mut app = open(Opened::of_file(&path, None).unwrap());
    assert!(!app.keys("<End> я<F10><Esc>").files.is_over);
    app.keys("<F2>");
    assert_eq!(
        std::fs::read(&path).unwrap(),
        in_1251("алг я\r\nнач\r\nкон\r\n")
    );
    assert!(app.keys("|π<F2><C-й>").files.is_over);
    assert_eq!(
        std::fs::read_to_string(&path).unwrap(),
        "\u{feff}алг я|π\r\nнач\r\nкон\r\n"
    );
}

#[test]
fn every_entry_of_the_list_opens_without_errors() {
    for (label, entry) in Entry::all(&[], &Default::default()) {
        let app = open(entry.open().unwrap());
        // A task may start from a program to mend.
        let is_task = app.view().document().task.is_some();
        assert!(
            is_task || app.view().analysis().program.is_some(),
            "{label}"
        );
    }
}

fn file_with(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("п.alg");
    std::fs::write(&path, bytes).unwrap();
    (folder, path)
}

#[test]
fn an_outside_change_is_not_saved_over_unasked() {
    let (folder, path) = file_with("алг\nнач\nкон\n");
    let mut app = open(Opened::of_file(&path, None).unwrap());
    std::fs::write(&path, "чужое").unwrap();
    assert!(
        app.keys("<End> я<F2>")
            .shown()
            .contains("Сохранить под другим именем")
    );
    app.keys("<Enter><Enter>");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "чужое");
    assert_eq!(
        std::fs::read_to_string(folder.path().join("п-2.alg")).unwrap(),
        "алг я\nнач\nкон\n"
    );
    assert!(app.keys("я<F2>").overlay.dialog.is_none());
}

#[test]
fn bytes_that_were_not_read_are_not_saved_over() {
    let bytes = "алг\nнач\nкон\n\u{1a}заметка";
    let (folder, path) = file_with(bytes);
    let mut app = open(Opened::of_file(&path, None).unwrap());
    assert!(app.keys("<End> я<F2>").shown().contains("нужно другое имя"));
    app.keys("<Enter>");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), bytes);
    assert!(folder.path().join("п-2.alg").exists());
}

#[test]
fn a_saved_solution_remembers_its_task() {
    let (_folder, path) = file_with("");
    let document = || Opened::of_file(&path, None).unwrap();
    open(document().with_task("a26", None).unwrap()).keys("вправо<F2>");
    assert_eq!(
        document()
            .with_remembered_task(&scratch_store())
            .origin
            .task_name
            .unwrap(),
        "a26"
    );
}

#[test]
fn a_backup_of_the_first_version_is_offered_and_restored() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("unsaved")).unwrap();
    let sample = include_str!("../../../../tests/formats/unsaved-1.json");
    std::fs::write(folder.path().join("unsaved/1.json"), sample).unwrap();
    let mut app = App::new(None, Vec::new(), ROOM, Store::at(folder.path().to_owned()));
    app.keys("Не сохранено<Enter>");
    assert_eq!(app.bench.editor.text(), "алг\nнач\n  вправо\nкон\n");
    assert_eq!(app.files.origin.task_name.as_deref(), Some("a21"));
    assert_eq!(app.field().area().width(), 2);
}

#[cfg(unix)]
#[test]
fn the_first_version_of_the_list_of_tasks_opens() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_str!("../../../../tests/formats/tasks-1.json");
    std::fs::write(folder.path().join("tasks.json"), sample).unwrap();
    let task = Store::at(folder.path().to_owned()).task_of("/школа/коридор.alg".as_ref());
    assert_eq!(task.as_deref(), Some("a21"));
}
