//! Times the real binary from start to exit. `docs/performance.md` has the figures.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ALG: &str = env!("CARGO_BIN_EXE_alg");
const PROGRAMS: [&str; 7] = [
    "calls", "reals", "robot", "sieve", "sort", "strings", "wave",
];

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

/// `options` may bound the steps, so that they are counted as a judged program's are.
fn evaluator(title: &str, options: &[&str]) {
    println!("{title}");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bench/programs");
    let mut ratios = Vec::new();
    for name in PROGRAMS {
        let path = folder.join(name);
        let mut times = Vec::new();
        let mut rounds = Vec::new();
        for _ in 0..5 {
            let mut alg = Command::new(ALG);
            alg.args(["run", "--quiet"])
                .args(options)
                .arg(path.with_extension("alg"));
            let (ours, printed) = once(&mut alg, "100\n").unwrap();
            times.push(ours);
            if let Ok((lua, expected)) = once(
                Command::new("lua5.4").arg(path.with_extension("lua")),
                "100\n",
            ) {
                assert_eq!(printed, expected, "{name}");
                rounds.push(ours / lua);
            }
        }
        let ratio = (!rounds.is_empty()).then(|| median(rounds));
        let against_lua = ratio.map_or("no lua5.4".into(), |ratio| format!("{ratio:.2} × Lua"));
        println!("{name:44}{:8.1} ms  {against_lua}", median(times));
        // Lua has no Robot of its own, so that comparison flatters us.
        ratios.extend(ratio.filter(|_| name != "robot"));
    }
    if !ratios.is_empty() {
        let mean = ratios
            .iter()
            .product::<f64>()
            .powf(1.0 / ratios.len() as f64);
        println!("{:57}{mean:.2} × Lua", "geometric mean, without robot");
    }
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

/// Right answers, and ones that are off by a cell, paint under a gap, crash, walk away, loop and do
/// not compile.
fn class(folder: &Path, size: usize, right: &str) {
    let faults = [
        ("", ""),
        ("кон", "закрасить\nкон"),
        ("если сверху стена", "если да"),
        ("", ""),
        ("нач", "нач\nвверх"),
        ("нач", "нач\nнц пока слева свободно\nвлево\nкц"),
        ("вправо", "закрасить"),
        ("", ""),
        ("нач", "нач\nцел н = 0\nнц\nн := н + 1\nкц"),
        ("все", ""),
    ];
    fs::create_dir(folder).unwrap();
    for (number, (old, new)) in faults.into_iter().cycle().take(size).enumerate() {
        fs::write(
            folder.join(format!("{number}.alg")),
            right.replace(old, new),
        )
        .unwrap();
    }
}

/// Tasks, each with a slip in its solution.
const HOMEWORK: [(&str, &str, &str); 5] = [
    ("oge-08", "закрасить", ""),
    ("a21", "закрасить", "закрасить; вверх"),
    ("oge-16a", "= 4 то", "= 6 то"),
    ("tab-03", "т[j] < т[i]", "т[j] > т[i]"),
    ("turtle-02", "вправо", "влево"),
];

fn commands() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| {
        once(
            Command::new(ALG)
                .args(arguments.split(' '))
                .current_dir(&scratch),
            input,
        )
        .unwrap()
    };
    let time = |title: &str, rounds: usize, arguments: &str, input: &str| {
        println!(
            "{title:44}{:8.1} ms",
            median((0..rounds).map(|_| run(arguments, input).0).collect())
        );
    };
    let put = |name: &str, text: &str| fs::write(scratch.path().join(name), text).unwrap();
    run("examples ex", "");
    time("run А21", 101, "run ex/textbook/a21.alg", "");
    for lines in [10_000, 100_000] {
        put("long.alg", &long_program(lines));
        time(&format!("check {lines} lines"), 5, "check long.alg", "");
    }
    let right = run("task show oge-08 --solution", "").1;
    put("right.alg", &right);
    put("wrong.alg", &right.replacen("вправо", "влево", 1));
    time(
        "verify a wrong one, with the search",
        11,
        "verify wrong.alg --task oge-08",
        "",
    );
    time(
        "verify a right solution of oge-08",
        11,
        "verify right.alg --task oge-08",
        "",
    );
    for size in [30, 300] {
        class(&scratch.path().join(size.to_string()), size, &right);
        time(
            &format!("grade {size} mixed answers"),
            3,
            &format!("grade {size} --task oge-08 --html report.html"),
            "",
        );
    }
    put(
        "five.homework",
        &format!(
            "домашняя работа 1\nвариантов: 2\n[задачи]\n{}",
            HOMEWORK.map(|(task, ..)| task).join("\n")
        ),
    );
    for size in [30, 300] {
        for (number, (task, old, new)) in (1..).zip(HOMEWORK) {
            let solutions = ["plain", "mirror"].map(|variant| match number {
                1 | 2 => {
                    run(
                        &format!("task show {task} --solution --variant {variant}"),
                        "",
                    )
                    .1
                }
                _ => run(&format!("task show {task} --solution"), "").1,
            });
            for pupil in 0..size {
                // Every third answer is wrong, and no two are the same text.
                let solution = &solutions[pupil % 2];
                let text = if (pupil + number) % 3 == 0 {
                    solution.replacen(old, new, 1)
                } else {
                    solution.clone()
                };
                let folder = format!("week{size}/вариант {}/ученик {pupil}", pupil % 2 + 1);
                fs::create_dir_all(scratch.path().join(&folder)).unwrap();
                put(
                    &format!("{folder}/{number}.kum"),
                    &format!("| {pupil}\n{text}"),
                );
            }
        }
        let call =
            format!("grade week{size} --homework five.homework --html r.html --feedback f{size}");
        time(
            &format!("grade {size} pupils with 5 tasks each"),
            3,
            &call,
            "",
        );
    }
    // With K = 1 the detective analyses the whole maze, makes one move and ends.
    let map = fs::read_to_string(scratch.path().join("ex/hunt/maps/detective-28.txt")).unwrap();
    time(
        "the detective's first move, 10×10",
        11,
        "run ex/hunt/detective.alg",
        &map.replacen("1000", "1", 1),
    );
}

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
fn growth() {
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

fn main() {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if std::env::args().any(|argument| argument == "--bench") {
        evaluator("Without a bound", &[]);
        evaluator("Counting steps", &["--max-steps", "100000000000"]);
        commands();
        growth();
    }
}
