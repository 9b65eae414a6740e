//! Answers as pupils write them, each with the points that a careful teacher could give.

use std::path::Path;

use serde::Deserialize;

use crate::harness::TestDir;

#[derive(Deserialize)]
struct Answers {
    answer: Vec<Answer>,
}

#[derive(Deserialize)]
struct Answer {
    task: String,
    note: String,
    marks: Vec<u64>,
    text: String,
}

#[test]
fn no_answer_gets_a_wrong_mark_and_few_are_questions() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/answers");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let answers = ["right.toml", "wrong.toml"].map(|name| toml::from_str::<Answers>(&read(name)));
    let answers: Vec<_> = answers
        .into_iter()
        .flat_map(|all| all.unwrap().answer)
        .collect();

    let mut wrong_marks = Vec::new();
    let mut questions = Vec::new();
    for Answer {
        task,
        note,
        marks,
        text,
    } in &answers
    {
        let dir = TestDir::new();
        dir.put("п.alg", text);
        if task.ends_with(".task") {
            dir.put(task, read(&format!("tasks/{task}")));
        }
        let result = dir
            .alg(&format!("verify п.alg --task {task} --json --hints 0"))
            .json();
        let told = format!("{task}, {note}: {} {}", result["mark"], result["reason"]);
        match result["mark"].as_u64() {
            None => questions.push(told),
            Some(mark) if !marks.contains(&mark) => wrong_marks.push(told),
            Some(_) => {}
        }
    }
    assert!(wrong_marks.is_empty(), "{}", wrong_marks.join("\n"));
    assert!(
        20 * questions.len() <= answers.len(),
        "{}",
        questions.join("\n")
    );
}
