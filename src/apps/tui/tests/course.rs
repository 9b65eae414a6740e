use super::*;

const WALL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/programs/course#3");

#[test]
fn a_courses_task_guards_its_lines_and_saves_its_hidden_ones() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ответ.kum");
    let opened = Opened::of_file(&path, None).unwrap();
    let mut app = open(opened.with_task(WALL, None).unwrap());
    let starter = app.bench.editor.text();
    assert!(app.shown().contains("2■") && !app.shown().contains("|@"));

    assert!(app.keys("<Up>х").shown().contains("менять её нельзя"));
    app.keys("<C-a><Delete><C-z>");
    assert_eq!(app.bench.editor.text(), starter);

    app.bench.editor.go_to((5, 2), false);
    assert!(
        app.keys("вправо<F9>")
            .shown()
            .contains("Робот не дошёл до стены")
    );
    app.keys("<Esc><F2>");
    let saved = Disk.text(&path).unwrap();
    assert!(
        saved
            .text()
            .contains("нач|@protected\n  вправо\nкон|@protected\n|#%%")
    );

    let alone = open(Opened::of_file(&path, None).unwrap());
    assert_eq!(alone.bench.editor.text(), app.bench.editor.text());
    assert!(alone.view().document().task.as_ref().unwrap().is_lone());
}
