//! The page is heard during a run and a check.

use serde_json::{Value, json};

use super::Page;

const ENDLESS: &str = "цел н = 0\nнц\nн := mod(н, 1000) + irand(1, 2)\nкц";
const WALK: &str = "нц пока снизу стена\nзакрасить; вправо\nкц";

/// The run is under way once the page sends `advance`.
fn endless_run_that_hears(name: &str, argument: impl Into<Value>) -> Page {
    let mut page = Page::with_commands(ENDLESS);
    page.ask("run", "play");
    page.post_late(name, argument);
    page.ask("run", "advance");
    page
}

#[test]
fn a_long_run_is_paused_or_stopped() {
    let paused = endless_run_that_hears("run", "pause").view();
    assert_eq!(paused["phase"], "paused");
    assert!(paused["run"]["step"].as_u64() > Some(1000));

    let stopped = endless_run_that_hears("run", "stop").view();
    assert_eq!(stopped["phase"], "editing");
    assert_eq!(stopped["run"], Value::Null);
}

#[test]
fn a_long_run_takes_a_new_breakpoint_or_speed() {
    let held = endless_run_that_hears("breakpoints", [5]).view();
    assert_eq!(held["phase"], "paused");
    assert_eq!(held["run"]["range"]["line"], 5);

    let slowed = endless_run_that_hears("run", json!({"setSpeed": 0})).view();
    assert_eq!(slowed["phase"], "playing");
    assert_eq!(slowed["speed"], 1);
}

#[test]
fn an_edit_ends_a_long_run() {
    let edited = json!({"text": "вывод 2 + 2", "lines": {"new": [], "typed": []}});
    let mut page = endless_run_that_hears("edit", edited);
    assert_eq!(page.view()["phase"], "editing");
    page.play();
    assert_eq!(page.view()["run"]["output"], "4");
}

#[test]
fn a_check_is_cancelled_between_two_slices() {
    let mut page = Page::new();
    page.open(json!({"task": "a21"}));
    page.write(WALK);
    page.post("verify", ());
    assert!(page.app.serve());
    assert_eq!(page.view()["phase"], "verifying");

    page.ask("cancelVerification", ());
    assert_eq!(page.view()["phase"], "editing");
    assert!(page.events("verdict").is_empty());

    page.ask("verify", ());
    assert_eq!(
        page.last("verdict")["verdict"]["counterexample"],
        Value::Null
    );
    assert_eq!(page.events("verdict").len(), 1);
}
