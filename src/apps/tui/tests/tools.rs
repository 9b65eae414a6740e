//! The field editor and the remote.

use super::*;

#[test]
fn the_field_is_drawn_with_keys_and_mouse_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = open(Opened::default());
    app.keys("<F4>n<Backspace><Backspace><Backspace>3 2<Enter><Right>в m<C-z>");
    let place = app.places().field;
    app.mouse(CLICK, place.x + 2, place.y + 2);
    app.mouse(CLICK, place.x + 2, place.y + 1);
    app.mouse(
        MouseEventKind::Drag(MouseButton::Left),
        place.x + 10,
        place.y + 3,
    );
    let field = app.field();
    assert!(
        field.wall(Point::new(1, 0), Direction::Right)
            && field.wall(Point::new(0, 0), Direction::Down)
    );
    assert_eq!(
        (field.robot, field.painted().count(), field.marked().count()),
        (Point::new(2, 1), 1, 0)
    );
    let path = folder.path().join("п.fil");
    app.keys(&format!(
        "<F10><Enter>{}{}<Enter>",
        "<Backspace>".repeat(20),
        path.display()
    ));
    assert!(app.files.is_over);
    assert_eq!(Disk.field(&path).unwrap(), field);
}

#[test]
fn the_remote_writes_its_commands_into_the_program() {
    let mut app = open(Opened::default());
    insta::assert_snapshot!(app.keys("<F4><Tab><Right><Up> <Down><Backspace>ц").shown());
    assert!(
        app.keys("<Enter>")
            .bench
            .editor
            .text()
            .contains("нач\n  вправо\n  закрасить\nкон")
    );
}

#[test]
fn the_remote_writes_inside_the_algorithm_wherever_the_cursor_is() {
    for keys in ["<C-Home>", "<C-End>"] {
        let mut app = with_text("использовать Робот\nалг\nнач\n  вниз\nкон\n");
        app.bench.editor.toggle_breakpoint(5);
        app.keys(keys).keys("<F4><Tab><Right><Esc><F4><Tab><Enter>");
        assert!(
            app.bench
                .editor
                .text()
                .ends_with("нач\n  вниз\n  вправо\nкон\n")
        );
        assert_eq!(app.bench.editor.breakpoints, [6].into());
    }
}
