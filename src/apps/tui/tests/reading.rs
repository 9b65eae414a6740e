//! The trace table, and a typed answer.

use super::*;

#[test]
fn the_table_follows_the_steps_and_a_click_goes_to_its_row() {
    let mut app = with_text("алг\nнач\nцел а = 1\nа := а + 5\nа := а * 7\nкон");
    app.keys("<F9><C-l><F6>");
    insta::assert_snapshot!(app.shown());
    let panel = app.places().panel;
    app.mouse(CLICK, panel.x + 3, panel.y + 2);
    assert_eq!(app.view().moment().unwrap().step, 2);
}

#[test]
fn a_wrong_answer_opens_its_step_and_other_numbers_lock_the_run_again() {
    let mut app = open(Opened::default().with_task("read-01", None).unwrap());
    assert!(app.keys("<F9>").view().moment().is_none());
    let mut screens = vec![app.keys("1<Down>1").shown()];
    screens.push(app.keys("<F5>").shown());
    screens.push(app.keys("<Esc>").shown());
    insta::assert_snapshot!(screens.join("\n"));

    app.keys("<F4><F9>");
    assert!(app.view().moment().is_none());
    assert_eq!(app.view().document().problem().unwrap().set, 9);
    assert_eq!(
        app.keys("<C-z>").view().document().problem().unwrap().set,
        0
    );
}
