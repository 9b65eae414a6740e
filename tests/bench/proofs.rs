//! Proofs alone, without the trials that come before them.

use std::process::Command;
use std::time::Instant;

use alg::{Program, Task};

use crate::{ALG, median, once};

/// Each is put at the start of a model, and uses up all the work that a proof may do.
const OBSTACLES: [(&str, &str); 2] = [
    (
        "a counter",
        "цел н = 0\nнц пока справа свободно\nвправо\nн := н + 1\nкц\n\
         нц пока слева свободно\nвлево\nкц\n",
    ),
    ("a delay", "нц 1000000000 раз\nкц\n"),
];

fn printed(arguments: &str) -> String {
    let output = once(Command::new(ALG).args(arguments.split(' ')), "");
    output.unwrap().1
}

/// Milliseconds, and whether there is a proof.
fn time(text: &str, id: &str) -> (f64, bool) {
    let program = Program::compile("решение.alg", text).unwrap();
    let task = Task::built_in(id).unwrap();
    let mut is_proved = false;
    let round = |_| {
        let start = Instant::now();
        is_proved = program.has_proof(&task);
        start.elapsed().as_secs_f64() * 1000.0
    };
    (median((0..5).map(round).collect()), is_proved)
}

/// Of this process, where Linux tells it.
fn peak_megabytes() -> Option<u32> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(peak.parse::<u32>().ok()? / 1024)
}

fn report(title: &str, time: f64) {
    let peak = peak_megabytes().map(|peak| format!("{peak} MB"));
    println!("{title:44}{time:8.2} ms  {}", peak.unwrap_or_default());
}

pub fn measure() {
    let list = printed("task list");
    let first_words = list
        .lines()
        .filter_map(|line| line.split_whitespace().next());
    let model = |id: &str| printed(&format!("task show {id} --solution"));
    let mut times = Vec::new();
    for id in first_words.filter(|&word| Task::built_in(word).is_some()) {
        let text = model(id);
        if text.contains("использовать Робот")
            && let (time, true) = time(&text, id)
        {
            times.push((time, id));
        }
    }
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (longest, id) = times[times.len() - 1];
    let title = format!("a proof, the median of {} models", times.len());
    report(&title, times[times.len() / 2].0);
    report(&format!("the longest proof, of {id}"), longest);

    for (title, commands) in OBSTACLES {
        let text = model("ex10-4").replacen("нач\n", &format!("нач\n{commands}"), 1);
        let (time, is_proved) = time(&text, "ex10-4");
        assert!(!is_proved, "{title}");
        report(&format!("giving up on {title}"), time);
    }
}
