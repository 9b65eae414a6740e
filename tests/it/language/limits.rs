//! No program overflows the stack, aborts or floods the terminal.

use crate::harness::{Output, TestDir, algorithm};

const HUGE: usize = 200_000;

#[track_caller]
fn run(commands: &str, options: &str) -> Output {
    let output = TestDir::new()
        .put("п.alg", algorithm(commands))
        .alg(&format!("run п.alg {options}"));
    assert!(
        output.stderr.len() < 40_000,
        "{} bytes of messages",
        output.stderr.len()
    );
    output
}

#[track_caller]
fn ends(commands: &str, options: &str, status: i32, words: &str) {
    run(commands, options).exits(status).says(words);
}

#[test]
fn deep_text_meets_a_limit() {
    ends(
        &format!("вывод {}1{}", "(".repeat(HUGE), ")".repeat(HUGE)),
        "",
        4,
        "L06",
    );
    ends(&format!("вывод {}1", "1 + ".repeat(HUGE)), "", 4, "L06");
    ends(&format!("вывод {}да", "не ".repeat(HUGE)), "", 4, "L06");
    ends(
        &format!("{}{}", "если да то\n".repeat(HUGE), "все\n".repeat(HUGE)),
        "",
        4,
        "L06",
    );
}

#[test]
fn text_at_the_limits_runs_in_deep_recursion() {
    let deep = format!(
        "{}знач := {}ф(н - 1){}\n{}",
        "если н > 0 то\n".repeat(499),
        "1 * (".repeat(495),
        ")".repeat(495),
        "все\n".repeat(499)
    );
    let commands = format!("вывод ф(200)\nкон\nалг цел ф(цел н)\nнач\nзнач := 7\n{deep}");
    run(&commands, "--max-steps 1000000").exits(0).prints("7");
}

#[test]
fn long_text_is_just_long() {
    let name = "имя ".repeat(HUGE);
    run(&format!("цел {name}\n{name} := 5\nвывод {name}"), "")
        .exits(0)
        .prints("5");
    ends(&name, "", 3, "E20");
    ends(
        &"впрво\nвывод (\n".repeat(25_000),
        "",
        3,
        "показаны первые 20",
    );
    let counting = format!("цел х = 0\n{}вывод х", "х := х + 1\n".repeat(100_000));
    run(&counting, "").exits(0).prints("100000");
    ends(&"a;".repeat(7_900_000), "", 4, "предел размера программы");
}

#[test]
fn memory_is_bounded() {
    ends("целтаб т[1:2000000000, 1:2000000000]", "", 4, "L04");
    ends("литтаб т[-2000000000:2000000000]", "", 4, "L04");
    ends("лит с = \"аб\"\nнц\nс := с + с\nкц", "", 4, "L04");
    ends("ф\nкон\nалг ф\nнач\nцелтаб т[1:100000]\nф", "", 4, "L04");
    TestDir::new()
        .put("п.fil", "2000000000 2000000000\n0 0")
        .alg("field show п.fil")
        .exits(4)
        .says("1000×1000");
}

#[test]
fn endless_runs_are_stopped() {
    ends(
        "нц\nзакрасить; вправо; вниз\nкц",
        "--infinite",
        4,
        "закрашенных клеток",
    );
    ends("нц\nкц", "--max-steps 1000000", 4, "L01");
    ends("нц МАКСЦЕЛ раз\nкц", "--max-steps 1000", 4, "L02");
    ends("нц\nждать(1000000)\nкц", "--timeout 0.1", 4, "L03");
    ends(
        "нц МАКСЦЕЛ раз\nнц МАКСЦЕЛ раз\nкц\nкц",
        "--timeout 0.1",
        4,
        "L03",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named() {
    ends(
        "файл ф\nф := открыть на запись(\"/dev/full\")\nвывод ф, 1\nзакрыть(ф)",
        "",
        1,
        "на диске нет места",
    );
}

#[test]
fn a_file_past_its_limit_exits_4() {
    let dir = TestDir::new();
    let pupils: String = (0..2001)
        .map(|number| char::from_u32(0x4e00 + number).unwrap())
        .map(|letter| format!("Ли{letter} Юн\n"))
        .collect();
    let tasks: String = (0..51).map(|number| format!("з{number}\n")).collect();
    dir.put("класс.txt", pupils)
        .put(
            "а.homework",
            format!("домашняя работа 1\n[задачи]\n{tasks}"),
        )
        .put(
            "б.homework",
            "домашняя работа 1\nвариантов: 9\n[задачи]\na21",
        )
        .put("в.alg", "использовать Водолей\nалг\nнач\nкон")
        .put("а.vod", "1000001 5 0\n0 0 0\n4 4 4")
        .put("б.vod", "3 5 0\n0 0 0\n99999999999 4 4")
        .put("много.kum", vec![b' '; (16 << 20) + 1])
        .put("г.alg", "использовать \"много.kum\"\nалг\nнач\nкон")
        .put(
            "д.alg",
            algorithm("закрыть(открыть на чтение(\"много.kum\"))"),
        );
    for call in [
        "homework check а.homework",
        "homework check б.homework",
        "homework new н --variants 9",
        "homework new н --class класс.txt",
        "run в.alg --field а.vod",
        "run в.alg --field б.vod",
        "run много.kum",
        "run г.alg",
        "run д.alg",
    ] {
        dir.alg(call).exits(4).says("[L07]");
    }
}
