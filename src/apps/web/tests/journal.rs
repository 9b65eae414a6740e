//! The journal, as the page stores it and asks for it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Page;
use crate::apps::web::protocol::Base64;

const DUTY: &str = "если справа свободно то вправо иначе влево все";

fn heap(homework: &Value, files: &[(&str, &str)]) -> Value {
    let file = |&(name, text): &(&str, &str)| json!({"name": name, "content": Base64::of(text.as_bytes())});
    json!({
        "files": Vec::from_iter(files.iter().map(file)),
        "homework": homework,
        "isWatched": false,
        "restores": false,
        "now": 3,
        "today": "2025-09-02",
    })
}

/// Gives the homework's id.
fn with_two_answers(page: &mut Page) -> Value {
    page.ask("journalLoad", json!([]));
    let class = json!({"kind": "addClass", "name": "8А", "list": "Иванов Иван\nКим Юлия"});
    let class = page.ask("journalEdit", json!({"edit": class, "now": 1}))["id"].take();
    let mut form = page.ask(
        "journalForm",
        json!({"class": class, "from": null, "today": "2025-09-01"}),
    );
    form["tasks"] = json!([{"task": {"kind": "builtIn", "id": "a25"}, "title": "", "points": "2"}]);
    let set = json!({"kind": "setHomework", "homework": null, "form": form});
    let id = page.ask("journalEdit", json!({"edit": set, "now": 2}))["id"].take();
    page.ask(
        "journalTake",
        heap(&id, &[("Иванов.kum", DUTY), ("Ким.kum", "вниз")]),
    );
    id
}

fn rows(page: &mut Page, homework: &Value) -> Value {
    page.ask("journalRegister", json!({"homework": homework, "now": 9}))["rows"].take()
}

fn stored(page: &Page) -> Vec<Value> {
    let mut records = BTreeMap::new();
    for event in page.events("journalChanged") {
        for record in event["put"].as_array().unwrap() {
            records.insert(record["key"].to_string(), record.clone());
        }
        for key in event["drop"].as_array().unwrap() {
            records.remove(&key.to_string());
        }
    }
    records.into_values().collect()
}

#[test]
fn a_new_worker_refuses_until_it_has_the_records_and_then_judges_nothing() {
    let mut page = Page::new();
    let id = with_two_answers(&mut page);
    assert_eq!(page.ask("journalMark", ()), true);
    assert_eq!(page.last("progress")["all"], 2);

    let mut next = Page::new();
    assert_eq!(next.ask("journalOverview", ())["type"], "refusal");
    assert_eq!(next.ask("journalLoad", stored(&page)), Value::Null);
    assert_eq!(next.ask("journalOverview", ())["isStale"], false);
    assert_eq!(rows(&mut next, &id), rows(&mut page, &id));
    assert_eq!(rows(&mut next, &id)[0]["grade"], "5");
    assert!(next.events("journalChanged").is_empty());
}

#[test]
fn a_marking_lets_requests_in_and_keeps_what_it_has_done_when_stopped() {
    let mut page = Page::new();
    let id = with_two_answers(&mut page);
    let marking = page.post("journalMark", ());
    page.app.serve();
    page.app.serve();
    page.ask("cancelMarking", ());
    assert_eq!(page.reply_to(marking), Some(Value::Null));

    let mut next = Page::new();
    next.ask("journalLoad", stored(&page));
    let rows = rows(&mut next, &id);
    assert_eq!([&rows[0]["grade"], &rows[1]["grade"]], ["5", "…"]);
    next.ask("journalMark", ());
    assert_eq!(next.last("progress")["all"], 1);
}

#[test]
fn a_cell_opens_in_the_classroom_and_fails_there_too() {
    let mut page = Page::new();
    let id = with_two_answers(&mut page);
    let row = rows(&mut page, &id)[1]["id"].take();
    let work = page.ask(
        "journalWork",
        json!({"homework": id, "row": row, "task": 0, "file": null}),
    );
    assert_eq!(work["text"], "вниз");
    page.ask("open", json!({"work": work, "files": {}, "written": {}}));
    page.ask("verify", ());
    assert!(page.last("verdict")["verdict"]["counterexample"].is_object());
}

#[test]
fn a_task_whose_solution_fails_is_refused_with_its_field() {
    let mut page = Page::new();
    page.ask("journalLoad", json!([]));
    let task = "задача 1\nназвание: Шаг\n[условие]\nШагните.\n[поле]\n+---+---+\n| @   Б |\n+---+---+\n[решение]\nвлево";
    let taken = page.ask("journalTake", heap(&Value::Null, &[("шаг.task", task)]));
    let file = &taken["files"][0];
    assert_eq!(file["fate"], "refused");
    assert!(
        file["exhibits"][0]["text"]
            .as_str()
            .unwrap()
            .contains("X @   Б")
    );
    assert_eq!(page.ask("journalOverview", ())["isEmpty"], true);
}

#[test]
fn a_large_change_comes_in_parts_and_is_whole() {
    let mut page = Page::new();
    page.ask("journalLoad", json!([]));
    for year in 1..=20 {
        let list = Vec::from_iter((1..=30).map(|number| format!("Ученик {number}")));
        let class =
            json!({"kind": "addClass", "name": format!("{year}А"), "list": list.join("\n")});
        page.ask("journalEdit", json!({"edit": class, "now": year}));
    }
    let mut file = heap(&Value::Null, &[]);
    file["files"] = json!([page.ask("journalFile", ())]);

    let mut next = Page::new();
    next.ask("journalLoad", json!([]));
    next.ask("journalTake", file);
    let parts = [
        next.events("journalChanging"),
        next.events("journalChanged"),
    ];
    assert_eq!(parts.each_ref().map(Vec::len), [1, 1]);
    let records = parts
        .iter()
        .flatten()
        .flat_map(|part| part["put"].as_array().unwrap());
    assert_eq!(records.count(), stored(&page).len());
}
