//! Time and memory at a usual size, and at ten times that.

use std::fs;
use std::process::Command;

use crate::{ALG, median, once};

/// Programs whose work grows with the number that they read, each with a usual size.
const GROWING: [(&str, u32, &str); 5] = [
    (
        "a table of",
        1_000_000,
        "целтаб т[1:н]\nнц для i от 1 до н\nт[i] := i\nкц",
    ),
    (
        "a string of",
        1_000_000,
        "лит с = ''\nнц н раз\nс := с + 'я'\nкц",
    ),
    (
        "lines printed:",
        100_000,
        "нц для i от 1 до н\nвывод i, нс\nкц",
    ),
    ("cells painted:", 20_000, "нц н раз\nзакрасить; вправо\nкц"),
    (
        "calls in progress:",
        9_000,
        "спуск(н)\nкон\nалг спуск(цел н)\nнач\nесли н > 0 то спуск(н - 1) все",
    ),
];

/// Peak memory comes from GNU time, where that is installed.
pub fn measure() {
    let scratch = tempfile::tempdir().unwrap();
    for (title, usual, commands) in GROWING {
        fs::write(
            scratch.path().join("grow.alg"),
            format!("алг\nнач\nцел н, i\nввод н\n{commands}\nкон\n"),
        )
        .unwrap();
        for size in [usual, 10 * usual] {
            let run = |command: &mut Command| {
                once(
                    command
                        .args(["run", "grow.alg", "--infinite"])
                        .current_dir(&scratch),
                    &format!("{size}\n"),
                )
            };
            let time = median(
                (0..5)
                    .map(|_| run(&mut Command::new(ALG)).unwrap().0)
                    .collect(),
            );
            let measured = cfg!(target_os = "linux")
                && run(Command::new("time").args(["-f", "%M", "-o", "peak", ALG])).is_ok();
            let peak = measured.then(|| {
                fs::read_to_string(scratch.path().join("peak"))
                    .unwrap()
                    .trim()
                    .parse::<u32>()
                    .unwrap()
                    / 1024
            });
            println!(
                "{:44}{time:8.1} ms  {}",
                format!("{title} {size}"),
                peak.map(|peak| format!("{peak} MB")).unwrap_or_default()
            );
        }
    }
}
