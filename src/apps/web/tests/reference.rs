use serde_json::json;

use super::Page;
use crate::teaching::reference;

#[test]
fn every_entry_is_shown() {
    let mut page = Page::new();
    for entry in reference::entries() {
        let article = page.ask("referenceEntry", &*entry.id);
        assert_eq!(article["title"], *entry.title);
    }
}

#[test]
fn an_example_runs_on_another_input_and_leaves_the_open_run_alone() {
    let mut page = Page::with_commands("цел х\nввод х\nвывод х");
    page.play();
    let before = page.events("view").len();

    let place = json!({"entry": "Условия: если", "index": 0});
    let run = page.ask("referenceRun", json!([place, "3"]));
    assert_eq!(run["printed"], "не больше пяти");
    let run = page.ask("referenceRun", json!([place, "кот"]));
    assert_eq!(run["messages"][0]["code"], "R08");

    assert_eq!(page.events("view").len(), before);
    page.ask("run", json!({"input": "5"}));
    assert_eq!(page.ask("output", ()), "5\n5");
}

#[test]
fn a_hover_names_the_arguments_and_leads_to_the_entry() {
    let mut page = Page::with_commands("вывод mod(7, 2)");
    let hover = page.ask("hover", json!({"line": 3, "column": 8}));
    assert_eq!(hover["declaration"], "mod(делимое, делитель)");
    assert_eq!(
        page.ask("referenceEntry", hover["entry"].clone())["title"],
        "mod"
    );
}
