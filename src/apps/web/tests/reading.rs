//! The live trace table, and a typed answer.

use serde_json::{Value, json};

use super::Page;
use crate::teaching::task::Task;

fn steps(table: &Value) -> Vec<u64> {
    let rows = table["rows"].as_array().unwrap().iter();
    rows.map(|row| row["step"].as_u64().unwrap()).collect()
}

impl Page {
    fn answer(&mut self, values: Value) {
        let text = self.ask("writeAnswer", values);
        let lines = json!({"new": [], "typed": []});
        self.ask("edit", json!({"text": text, "lines": lines}));
        self.ask("verify", Value::Null);
    }
}

#[test]
fn the_table_has_the_steps_that_were_shown_with_the_input_that_was_typed() {
    let mut page = Page::with_commands("цел а\nввод а\nа := а * 2\nвывод а");
    assert_eq!(page.ask("traceTable", Value::Null), Value::Null);
    page.play();
    assert!(steps(&page.ask("traceTable", Value::Null)).is_empty());
    page.ask("run", json!({"input": "21"}));
    page.ask("run", json!({"jumpTo": 2}));
    let table = page.ask("traceTable", Value::Null);
    assert_eq!(steps(&table), [1, 2, 3, 4]);
    assert_eq!(table["rows"][1]["cells"], json!(["42", ""]));
    let sheet = page.ask("traceSheet", Value::Null);
    assert!(sheet.as_str().unwrap().contains("<pre>21</pre>"));
}

#[test]
fn a_program_to_read_runs_only_after_an_answer_and_opens_at_the_slip() {
    let mut page = Page::new();
    let brief = page.open(json!({"task": "read-08"}));
    assert_eq!(brief["form"]["table"]["rows"][0]["cells"], json!(["", ""]));
    page.answer(json!([]));
    page.ask("run", "play");
    assert_eq!(page.view()["run"], Value::Null);

    let task = Task::built_in("read-08").unwrap().unwrap();
    let problem = task.problem().unwrap();
    let mut values = problem.values(&problem.key());
    values[2] = "1000".into();
    page.answer(json!(values));
    assert_eq!(page.last("verdict")["verdict"]["mark"], 1);
    let view = page.view();
    assert_eq!(
        (&view["run"]["step"], &view["wrongBlank"]),
        (&json!(4), &json!(2))
    );
    assert_eq!(steps(&page.ask("traceTable", Value::Null)), [1, 2, 3]);
}

#[test]
fn a_pupils_copy_neither_runs_nor_checks() {
    let task = Task::built_in("read-07").unwrap().unwrap();
    let copy = task.numbered(1).unwrap().typed_copy().unwrap();
    let mut page = Page::new();
    let work = page.ask("startTask", json!({"text": copy}));
    let brief = page.ask("open", json!({"work": work, "files": {}, "written": {}}));
    assert_eq!(brief["form"]["keepsKey"], true);
    page.answer(json!(["1 2"]));
    for command in ["play", "stepInto", "restart"] {
        page.ask("run", command);
    }
    assert!(page.events("verdict").is_empty());
    for request in ["traceTable", "traceSheet", "output", "otherNumbers"] {
        assert_eq!(page.ask(request, Value::Null), Value::Null, "{request}");
    }
}
