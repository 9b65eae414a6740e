//! Runs `tests/language/*.alg`, on the field of the same name if there is one.
//!
//! A file is one program, or many, each under a line `|=== name`. A program states what it expects
//! in comments: `|< text` is a line of input, `|> text` a line of output, and `|! CODE` a message
//! on that line.

use std::fs;

use libtest_mimic::Trial;

use crate::harness::{TestDir, in_project};

const SEPARATOR: &str = "|=== ";

struct Case {
    name: String,
    program: String,
    field: Option<String>,
}

pub fn tests() -> Vec<Trial> {
    let test = |case: Case| crate::test(format!("language::{}", case.name), move || case.check());
    cases().into_iter().map(test).collect()
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(in_project("tests/language")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() != "alg" {
            continue;
        }
        let file = path.file_stem().unwrap().display().to_string();
        let text = fs::read_to_string(&path).unwrap();
        let field = fs::read_to_string(path.with_extension("field")).ok();
        if !text.contains(SEPARATOR) {
            cases.push(Case {
                name: file,
                program: text,
                field,
            });
            continue;
        }
        for section in text.split(SEPARATOR).skip(1) {
            let (name, program) = section.split_once('\n').unwrap();
            cases.push(Case {
                name: format!("{file}::{name}"),
                program: program.to_owned(),
                field: field.clone(),
            });
        }
    }
    cases
}

impl Case {
    /// The text after each comment of this kind, a line each.
    fn noted(&self, mark: &str) -> String {
        let notes = self
            .program
            .lines()
            .filter_map(|line| line.split_once(mark));
        notes
            .map(|(_, note)| format!("{}\n", note.strip_prefix(' ').unwrap_or(note)))
            .collect()
    }

    /// Each as its line and its code.
    fn messages(&self) -> Vec<String> {
        let lines = (1..).zip(self.program.lines());
        lines
            .filter_map(|(number, line)| Some(format!("{number} {}", line.split_once("|! ")?.1)))
            .collect()
    }

    fn status(&self) -> i32 {
        let statuses = [("|! E", 3), ("|! L", 4), ("|! R", 1)];
        statuses
            .into_iter()
            .find(|(mark, _)| self.program.contains(mark))
            .map_or(0, |(_, status)| status)
    }

    fn dir(&self) -> TestDir {
        let dir = TestDir::new();
        dir.put("p.alg", &self.program);
        if let Some(field) = &self.field {
            dir.put("p.field", field);
        }
        dir
    }

    fn run(&self, dir: &TestDir, options: &str) -> String {
        let output = dir.feed(
            &format!("run p.alg --message-format json {options}"),
            self.noted("|<"),
        );
        output.exits(self.status()).prints(&self.noted("|>")).stderr
    }

    fn check(&self) {
        // A limit on steps selects the watched build of the same program.
        for options in ["", "--max-steps 100000000"] {
            let place_and_code = |line| {
                let message: serde_json::Value = serde_json::from_str(line).unwrap();
                format!("{} {}", message["line"], message["code"].as_str().unwrap())
            };
            let stderr = self.run(&self.dir(), options);
            assert_eq!(
                stderr.lines().map(place_and_code).collect::<Vec<_>>(),
                self.messages()
            );
        }
        if self.status() != 3 {
            let formatted = self.dir();
            formatted.alg("fmt p.alg").exits(0);
            self.run(&formatted, "");
        }
    }
}
