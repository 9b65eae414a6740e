//! A new controller that gets the work and the memo stands where the lost one stood.

use serde_json::{Value, json};

use super::Page;

const DICE: &str = "цел н; ввод н\nнц\nн := mod(н, 1000) + irand(1, 100)\nкц";

/// The last view event of a run that was under way, and would have gone on for ever.
fn lost_in_a_run(commands: &str) -> Value {
    let mut page = Page::with_commands(commands);
    page.play();
    page.post_late("run", "pause");
    page.ask("run", json!({"input": "47"}));
    let is_under_way = |event: &Value| event["view"]["phase"] == "busy";
    let mut views = page.events("view").into_iter();
    views.rfind(is_under_way).unwrap()
}

#[test]
fn a_run_is_made_again_with_its_chance_and_its_input() {
    let lost = lost_in_a_run(DICE);
    assert!(lost["view"]["run"]["step"].as_u64() > Some(1000));

    let mut page = Page::with_commands(DICE);
    // Its own next seed is now another.
    page.ask("run", "restart");
    page.post("restore", lost["memo"].clone());
    page.ask("run", "pause");
    assert_eq!(page.view()["phase"], "paused");
    for part in ["step", "frames", "output"] {
        assert_eq!(page.view()["run"][part], lost["view"]["run"][part]);
    }
}

#[test]
fn a_run_that_has_read_the_clock_or_a_file_is_not_made_again() {
    for outside in ["вывод время", "вывод существует(\"а.txt\")"] {
        let lost = lost_in_a_run(&format!("{outside}\n{DICE}"));
        assert_eq!(lost["memo"]["run"], Value::Null, "{outside}");
    }
}

#[test]
fn the_sample_the_speed_and_the_breakpoints_are_restored() {
    let mut lost = Page::new();
    lost.open(json!({"task": "a21"}));
    let first_sample = lost.view();
    lost.ask("sample", 0);
    assert_ne!(lost.view(), first_sample);
    lost.ask("run", json!({"setSpeed": 0}));
    lost.ask("breakpoints", [3]);

    let mut page = Page::new();
    page.open(json!({"task": "a21"}));
    page.ask("restore", lost.last("view")["memo"].take());
    assert_eq!(page.last("view"), lost.last("view"));
}
