//! The commands that pupils and teachers wait for.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{ALG, long_program, median, once};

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

pub fn measure() {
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
    // Mostly the making of fields: from a drawing, and from the generator that it replaced.
    let solution = run("task show a26 --solution", "").1;
    let released = include_str!("../formats/generators-1.txt");
    let generator = released
        .split("=== ")
        .find_map(|own| own.strip_prefix("a26\n"));
    put(
        "generated.task",
        &format!(
            "задача 1\n[генератор]\n{}[решение]\n{solution}",
            generator.unwrap()
        ),
    );
    time("check a drawn task", 11, "task check a26", "");
    time(
        "check it with a generator",
        11,
        "task check generated.task",
        "",
    );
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
    // With K = 1 the detective analyses the whole maze, makes one move and ends.
    let map = fs::read_to_string(scratch.path().join("ex/hunt/maps/detective-28.txt")).unwrap();
    time(
        "the detective's first move, 10×10",
        11,
        "run ex/hunt/detective.alg",
        &map.replacen("1000", "1", 1),
    );
}
