//! How many solutions with two slips `verify` mends, and how soon.

use std::process::Command;

use alg::{Program, Task};
use serde_json::Value;

use crate::slips::with_two_slips;
use crate::{ALG, median, once};

fn printed(arguments: &[&str]) -> String {
    once(Command::new(ALG).args(arguments), "").unwrap().1
}

/// Each with its task's id. Maze games get no correction.
fn models() -> Vec<(String, String)> {
    let list: Value = serde_json::from_str(&printed(&["task", "list", "--json"])).unwrap();
    let ids = list["tasks"].as_array().unwrap().iter();
    let model = |task: &Value| {
        let id = task["id"].as_str()?;
        let mut command = Command::new(ALG);
        let output = command.args(["task", "show", id, "--solution"]).output();
        let text = String::from_utf8(output.ok()?.stdout).ok()?;
        (!id.starts_with("maze")).then(|| (id.to_owned(), text))
    };
    ids.filter_map(model).collect()
}

fn other_solutions() -> Vec<(String, String)> {
    let all: Value = toml::from_str(include_str!("../answers/right.toml")).unwrap();
    let part = |answer: &Value, key: &str| answer[key].as_str().unwrap().to_owned();
    let answers = all["answer"].as_array().unwrap().iter();
    answers
        .map(|answer| (part(answer, "task"), part(answer, "text")))
        .collect()
}

fn spoilt(id: &str, text: &str, seed: u64) -> Option<String> {
    let task = Task::built_in(id)?;
    let is_wrong = |text: &str| {
        let verdict = Program::compile("", text).and_then(|program| program.verify(&task));
        verdict.is_ok_and(|verdict| verdict.mark < 2 && !verdict.is_question)
    };
    with_two_slips(text, seed, is_wrong)
}

fn report(title: &str, solutions: &[(String, String)]) {
    let folder = tempfile::tempdir().unwrap();
    let mut times = Vec::new();
    let mut missed = Vec::new();
    let mut within_a_second = 0;
    for ((id, text), seed) in solutions.iter().zip(0..) {
        let Some(text) = spoilt(id, text, seed) else {
            continue;
        };
        std::fs::write(folder.path().join("wrong.alg"), text).unwrap();
        let mut command = Command::new(ALG);
        command.args(["verify", "wrong.alg", "--json", "--task", id]);
        let (time, output) = once(command.current_dir(&folder), "").unwrap();
        let verdict: Value = serde_json::from_str(&output).unwrap();
        if verdict["repair"].is_null() {
            missed.push(id.as_str());
        } else if time <= 1000.0 {
            within_a_second += 1;
        }
        times.push(time);
    }
    let all = times.len();
    let mended = all - missed.len();
    let longest = times.iter().copied().fold(0.0, f64::max);
    println!("{title}: {mended} of {all} mended, {within_a_second} of them within 1 s");
    println!(
        "  the median {:.0} ms, the longest {longest:.0} ms",
        median(times)
    );
    println!("  missed: {}", missed.join(" "));
}

pub fn measure() {
    report("two slips in a model", &models());
    report("two slips in another solution", &other_solutions());
}
