//! Runs `tests/language/*.alg`. A program states what it expects in comments:
//! `|< text` is a line of input, `|> text` a line of output, and `|! CODE` a message on that line.

use std::fs;

use crate::harness::{Desk, in_project};

pub fn programs() -> Vec<(String, String)> {
    let files =
        fs::read_dir(in_project("tests/language")).unwrap().map(|entry| entry.unwrap().path());
    files.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

pub fn noted(program: &str, mark: &str) -> String {
    let notes = program.lines().filter_map(|line| line.split_once(mark));
    notes.map(|(_, note)| format!("{}\n", note.strip_prefix(' ').unwrap_or(note))).collect()
}

#[test]
fn programs_do_what_their_comments_say() {
    let mut wrong = Vec::new();
    for (name, program) in programs() {
        let expected = (1..)
            .zip(program.lines())
            .filter_map(|(number, line)| Some(format!("{number} {}", line.split_once("|! ")?.1)));
        let expected = (noted(&program, "|>"), expected.collect::<Vec<_>>());
        // A limit on steps selects the watched build of the same program.
        for options in ["", "--max-steps 100000000"] {
            let output = Desk::new().put("p.alg", &program).feed(
                &format!("run p.alg --message-format json {options}"),
                noted(&program, "|<"),
            );
            let messages = output
                .stderr
                .lines()
                .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
            let found = (
                output.stdout,
                messages
                    .map(|message| {
                        format!("{} {}", message["line"], message["code"].as_str().unwrap())
                    })
                    .collect(),
            );
            if found != expected {
                wrong.push(format!(
                    "{name} {options}\n  expected {expected:?}\n  found    {found:?}"
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
