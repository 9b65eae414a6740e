//! Times the real binary. `docs/performance.md` has the figures.

mod classroom;
mod commands;
mod corrections;
mod evaluator;
mod growth;
mod journal;
mod marking;
mod painter;
mod proofs;
#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../it/pty.rs"]
mod pty;
#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../answers/slips.rs"]
mod slips;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

const ALG: &str = env!("CARGO_BIN_EXE_alg");

/// Milliseconds, and what was printed.
fn once(command: &mut Command, input: &str) -> std::io::Result<(f64, String)> {
    let start = Instant::now();
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    child.stdin.take().unwrap().write_all(input.as_bytes())?;
    let output = child.wait_with_output()?;
    let is_refuted = command.get_args().any(|argument| argument == "wrong.alg");
    assert_eq!(output.status.code(), Some(is_refuted.into()), "{command:?}");
    Ok((
        start.elapsed().as_secs_f64() * 1000.0,
        String::from_utf8_lossy(&output.stdout).replace('\r', ""),
    ))
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Ten lines for each algorithm.
fn long_program(lines: usize) -> String {
    let algorithm = |n| {
        format!(
            "алг ход{n}(цел н)\nнач\n  цел i, сумма = 0\n  нц для i от 1 до н\n    если справа \
             свободно и i > {n}\n      то сумма := сумма + i * 2; вправо\n    все\n  кц\n  \
             ход{}(сумма)\nкон\n",
            n + 1
        )
    };
    format!(
        "использовать Робот\n{}алг ход{}(цел н)\nнач\nкон\n",
        (0..lines / 10).map(algorithm).collect::<String>(),
        lines / 10
    )
}

const PARTS: [(&str, fn()); 10] = [
    // First, since it reads the peak memory of this very process.
    ("proofs", proofs::measure),
    ("plain", || evaluator::measure("Without a bound", &[])),
    ("bounded", || {
        evaluator::measure("Counting steps", &["--max-steps", "100000000000"])
    }),
    ("commands", commands::measure),
    ("marking", marking::measure),
    ("corrections", corrections::measure),
    ("growth", growth::measure),
    ("journal", journal::measure),
    ("painter", painter::measure),
    ("classroom", classroom::measure),
];

fn main() {
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|argument| argument.starts_with("--"));
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    for (name, measure) in PARTS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            measure();
        }
    }
}
