//! One slip gives one message. `slips.txt` has each program with its message on the next line.
//!
//! A program is the commands of one algorithm, with `¶` for a line end; `!` starts a whole program.

use libtest_mimic::Trial;

use crate::harness::{TestDir, algorithm, project_text};

pub fn tests() -> Vec<Trial> {
    let text = project_text("tests/cases/slips.txt");
    let lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let test = |pair: &[String]| {
        let written = pair[0].clone();
        let message = pair[1].trim().to_owned();
        crate::test(format!("slips::{written}"), move || {
            check(&written, &message)
        })
    };
    lines.chunks(2).map(test).collect()
}

fn check(written: &str, message: &str) {
    let program = match written.strip_prefix('!') {
        Some(whole) => whole.to_owned(),
        None => algorithm(written),
    };
    let dir = TestDir::new();
    dir.put("п.alg", program.replace('¶', "\n"));
    let output = dir.alg("run п.alg --message-format short --quiet");
    assert_eq!(output.stderr.trim_end(), message);
    assert_ne!(output.status, 0);
}
