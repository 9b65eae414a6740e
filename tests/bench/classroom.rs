//! The terminal classroom, from a key to the screen that answers it.

use std::fs;
use std::time::{Duration, Instant};

use crate::pty::Terminal;
use crate::{long_program, median};

const F6: &str = "\x1b[17~";
const F9: &str = "\x1b[20~";
const BETWEEN_KEYS: Duration = Duration::from_millis(120);

/// Ten million steps that compute and move the Robot.
const LONG_RUN: &str = "использовать Робот\nалг\nнач\nцел i, сумма = 0\n\
                        нц для i от 1 до 2500000\nсумма := mod(сумма + i, 1000)\nвправо\nвлево\nкц\nкон\n";

/// Milliseconds from the keys until the screen has the words.
fn answer(terminal: &mut Terminal, keys: &str, words: &str) -> f64 {
    let start = Instant::now();
    terminal.press(keys).shows(words);
    start.elapsed().as_secs_f64() * 1000.0
}

fn open(program: &str, measure: impl FnOnce(&mut Terminal) -> f64) -> f64 {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("program.alg"), program).unwrap();
    let mut terminal = Terminal::start(&scratch, "tui program.alg");
    let time = measure(terminal.shows("F9 пуск"));
    terminal.child.kill().unwrap();
    terminal.child.wait().unwrap();
    time
}

fn key(terminal: &mut Terminal) -> f64 {
    let mut typed = String::new();
    let mut times = Vec::new();
    for letter in "|набранное_учеником".chars() {
        std::thread::sleep(BETWEEN_KEYS);
        typed.push(letter);
        times.push(answer(terminal, &letter.to_string(), &typed));
    }
    median(times)
}

fn first_step_back(terminal: &mut Terminal) -> f64 {
    let to_full_speed = "+".repeat(10);
    terminal.press(F9).press(&to_full_speed).shows("Выполнено");
    answer(terminal, F6, "Пауза")
}

pub fn measure() {
    let time = open(&long_program(5000), key);
    println!("{:44}{time:8.1} ms", "a key in 5,000 lines");
    let time = open(LONG_RUN, first_step_back);
    println!("{:44}{time:8.1} ms", "a step back after ten million");
}
