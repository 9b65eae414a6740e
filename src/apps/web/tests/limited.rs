//! The classroom under the settings of a test.

use serde_json::{Value, json};

use super::Page;

const FORGETS_FIRST: &str = "нц пока справа свободно\nвправо; закрасить\nкц";

fn in_test(task: &str, check: &str, hints: bool) -> Page {
    let mut page = Page::new();
    let work = page.ask("start", json!({"task": task}));
    let settings = json!({"check": check, "hints": hints, "sections": true, "minutes": null});
    let opening = json!({"work": work, "files": {}, "written": {}, "settings": settings});
    page.ask("open", opening);
    page
}

fn verdict(page: &mut Page, commands: &str) -> Value {
    page.write(commands);
    page.ask("verify", ());
    page.last("verdict")["verdict"].take()
}

#[test]
fn a_check_of_the_examples_sees_nothing_else_and_gives_no_mark() {
    let mut page = in_test("ex10-3", "examples", true);
    let wrong = verdict(&mut page, FORGETS_FIRST);
    assert_eq!(wrong["headline"], "Пример не пройден");
    assert!(wrong["counterexample"].is_object() && wrong["mark"].is_null());

    let short = "закрасить\nнц 30 раз\nесли справа свободно то вправо; закрасить все\nкц";
    let passed = verdict(&mut page, short);
    assert_eq!(passed["headline"], "Примеры пройдены");
    assert!(passed["mark"].is_null());
    let full = verdict(&mut in_test("ex10-3", "full", true), short);
    assert!(full["counterexample"].is_object());
}

#[test]
fn with_no_check_neither_a_key_nor_a_run_tells_the_result() {
    let mut page = in_test("ex10-3", "off", true);
    assert_eq!(verdict(&mut page, FORGETS_FIRST), Value::Null);
    page.play();
    assert_eq!(page.view()["status"], "Выполнено");
    assert_eq!(page.view()["isRight"], Value::Null);
}

#[test]
fn with_no_hints_nothing_is_suggested() {
    for hints in [true, false] {
        let mut page = in_test("ex10-3", "full", hints);
        let slip = format!("закрасить\n{FORGETS_FIRST}\nвправо");
        page.write(&slip);
        page.ask("hint", ());
        assert_eq!(page.last("hints").is_object(), hints);

        let message = page.write("закрасит")["messages"][0].take();
        assert_eq!(message["hint"].is_string(), hints);
        assert_eq!(message["hasFix"], hints);
        page.ask("fix", 3);
        assert_eq!(page.last("replaceText").is_object(), hints);
    }
}

#[test]
fn a_work_s_link_opens_again_and_so_does_that_of_the_release() {
    let mut page = Page::new();
    let mut work = page.ask("start", json!({"example": "textbook/a21.alg"}));
    work["fields"] = json!([work["field"]]);
    let link = page.ask("workLink", work.clone());
    assert_eq!(page.ask("readWorkLink", link), work);

    let released = include_str!("../../../../tests/formats/link-1.txt");
    assert_eq!(page.ask("readWorkLink", released)["name"], "шаг");
    assert_eq!(page.ask("readWorkLink", &released[..99]), Value::Null);
}
