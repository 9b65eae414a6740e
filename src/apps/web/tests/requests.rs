//! What each kind of request gives.

use serde_json::{Value, json};

use super::Page;
use crate::apps::web::protocol::Base64;
use crate::apps::web::requests;

fn read(page: &mut Page, name: &str, text: &str) -> Value {
    let content = Base64::of(text.as_bytes());
    page.ask("read", json!({"name": name, "content": content}))
}

#[test]
fn a_request_that_cannot_be_read_is_refused() {
    let mut page = Page::new();
    let names = requests::all().map(|request| request.name);
    for name in names.chain(["unknown"]) {
        assert_eq!(page.ask(name, -0.5)["type"], "refusal", "{name}");
    }
    let damaged = json!({"name": "а.alg", "content": "?"});
    assert_eq!(page.ask("read", damaged)["type"], "refusal");
}

#[test]
fn a_program_with_an_error_does_not_run() {
    let mut page = Page::with_commands("");
    let markup = page.write("вывод х");
    assert_eq!(markup["messages"][0]["range"]["line"], 3);
    page.play();
    assert_eq!(page.events("hasErrors").len(), 1);
    assert_eq!(page.view()["phase"], "editing");
}

#[test]
fn a_run_waits_for_its_input() {
    let mut page = Page::with_commands("цел а; ввод а; вывод 2 * а");
    page.play();
    assert_eq!(page.view()["phase"], "asksLine");
    page.ask("run", json!({"input": "21"}));
    assert_eq!(page.view()["phase"], "done");
    assert_eq!(page.ask("output", ()), "21\n42");
}

#[test]
fn a_program_s_files_go_to_the_page_and_come_back() {
    let mut page =
        Page::with_commands("файл ф; ф := открыть на запись(\"а.txt\"); вывод ф, 47; закрыть(ф)");
    page.play();
    let written = page.last("written")["files"].take();
    assert_eq!(written, json!({"а.txt": Base64::of(b"47")}));

    let mut page = Page::new();
    let work = page.ask("start", ());
    page.ask(
        "open",
        json!({"work": work, "files": {}, "written": written}),
    );
    page.write("файл ф; цел а; ф := открыть на чтение(\"а.txt\"); ввод ф, а; закрыть(ф); вывод а");
    page.play();
    assert_eq!(page.ask("output", ()), "47");
}

#[test]
fn a_saved_program_opens_again() {
    let mut page = Page::with_commands("вправо");
    let content = page.ask("export", "kum");
    let opened = page.ask("read", json!({"name": "а.kum", "content": content}));
    assert_eq!(opened["kind"], "program");
    assert!(
        opened["content"]
            .as_str()
            .unwrap()
            .contains("использовать Робот")
    );
}

#[test]
fn a_teachers_files_are_known_under_any_name() {
    let mut page = Page::new();
    let journal = include_str!("../../../../tests/formats/journal-1.algjournal");
    assert_eq!(read(&mut page, "копия", journal)["kind"], "journal");
    let plan = "домашняя работа 1\n[задачи]\na25\n[класс]\nКим Юлия";
    let homework = read(&mut page, "дз", plan);
    assert_eq!(homework["content"]["class"][0]["name"], "Ким Юлия");
    let task = include_str!("../../../../programs/tasks/a25.task");
    assert_eq!(read(&mut page, "з.txt", task)["hasSolution"], true);
    let copy = include_str!("../../../../tests/formats/copy-2.task");
    assert_eq!(read(&mut page, "з.txt", copy)["hasSolution"], false);
}
