//! Кузнечик, whose commands take their names from its setup.

use serde_json::json;

use super::{state, with};
use crate::harness::TestDir;

#[test]
fn it_jumps_and_repaints() {
    let dir = with(
        "Кузнечик",
        "перекрасить¶вперед 3¶перекрасить¶назад 2¶назад 2¶перекрасить",
    );
    let expected = json!({"version": 1, "position": -1, "painted": [-1, 0, 3]});
    assert_eq!(state(&dir, "--picture р.svg"), expected);
    assert!(dir.read("р.svg").contains("Кузнечик в клетке -1"));

    let dir = with("Кузнечик", "перекрасить¶перекрасить");
    assert_eq!(state(&dir, "")["painted"], json!([]));
}

#[test]
fn the_shipped_examples_are_drawn_in_the_terminal() {
    let dir = TestDir::with_examples();
    let calls = ["flags.alg --dialog", "stripe.alg"];
    let pictures = calls.map(|call| {
        dir.alg(&format!("run ex/grasshopper/{call}"))
            .exits(0)
            .stderr
    });
    insta::assert_snapshot!(pictures.join("\n"));
}

#[test]
fn a_wrong_jump_names_the_two_that_there_are() {
    for command in [
        "вперед 4",
        "назад 3",
        "вперед",
        "вперед(3)",
        "вперед х",
        "вперед 99999999999",
    ] {
        let dir = with("Кузнечик", &format!("цел х = 3¶вывод х¶{command}"));
        let message = format!("нет команды «{command}», есть «вперед 3» и «назад 2»");
        dir.alg("run п.alg").prints("").says(&message);
        dir.alg("check п.alg").says(&message);
    }
}

#[test]
fn the_setup_names_the_commands() {
    let dir = with("Кузнечик", "Вперёд 7¶назад  5");
    dir.alg("fmt п.alg").exits(0);
    assert!(dir.read("п.alg").contains("  вперед 7\n  назад 5\n"));

    dir.put("другая.kz", "7 5\n10\n-1024 1024\n");
    assert_eq!(state(&dir, "--field другая.kz")["position"], 12);
    dir.put("п.kz", "7 4\n0\n-1024 1024\n");
    dir.alg("check п.alg").says("есть «вперед 7» и «назад 4»");
    dir.put("п.kz", "7 5\n0\n-1024 1024\n");
    dir.alg("check п.alg --strict").exits(0);
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let text =
        "; jumps\r\n3 2\r\n; start\r\n−1\r\n\r\n;borders\r\n-2 1\r\n; flags\r\n2, 5 \r\n; end";
    let wide = text.encode_utf16().flat_map(u16::to_le_bytes);
    let marked = format!("\u{feff}{text}").into_bytes();
    for bytes in [marked, [0xFF, 0xFE].into_iter().chain(wide).collect()] {
        // Borders do not stop a program.
        let dir = with("Кузнечик", "вперед 3");
        dir.put("п.kz", bytes)
            .alg("run п.alg")
            .exits(0)
            .says("в клетке 2")
            .says("2, 5");
    }
}

#[test]
fn a_broken_file_is_blamed_and_the_program_is_not() {
    let dir = with("Кузнечик", "вперед 7");
    for (text, words) in [
        ("7\n0\n0 0", "длины двух прыжков"),
        ("7 1000\n0\n0 0", "длины двух прыжков"),
        ("7 5", "начальная клетка"),
        ("7 5\n0\n3 1", "границы"),
        ("7 5\n0\n0 9\n1 два", "клетки с флажками"),
    ] {
        dir.put("п.kz", text)
            .alg("run п.alg")
            .says("F10")
            .says(words);
    }
}

#[test]
fn an_endless_run_is_stopped() {
    with("Кузнечик", "нц¶вперед 3¶кц")
        .alg("run п.alg")
        .says("ускакал");
    with("Кузнечик", "нц¶перекрасить¶кц")
        .alg("run п.alg")
        .says("никогда");
}

#[test]
fn a_task_asks_to_reach_the_flags_or_to_paint_them() {
    let model = "вперед 4¶перекрасить¶назад 1¶перекрасить";
    for (check, commands, words) in [
        ("", "вперед 4¶назад 1", "2 балла"),
        ("", "вперед 4", "не побывал на флажке 3"),
        (
            "",
            "вперед 3",
            "нет команды «вперед 3», есть «вперед 4» и «назад 1»",
        ),
        ("проверять: закраска", model, "2 балла"),
        (
            "проверять: закраска",
            "перекрасить",
            "не закрашены клетки 3, 4; зря закрашена клетка 0",
        ),
    ] {
        let solution = with("Кузнечик", model).read("п.alg");
        let task =
            format!("задача 2\n{check}\n[кузнечик]\n4 1\n0\n-9 9\n3 4\n[решение]\n{solution}");
        let dir = with("Кузнечик", commands);
        dir.put("з.task", task)
            .alg("verify п.alg --task з.task")
            .shows(words);
    }
}

#[test]
fn its_file_is_not_taken_for_a_field() {
    let dir = with("Кузнечик", "вперед 7");
    dir.put("другая.kz.txt", "7 5\n10\n-1024 1024\n");
    assert_eq!(state(&dir, "--field другая.kz.txt")["position"], 17);
    dir.alg("field show другая.kz.txt")
        .says("это не поле Робота, а обстановка Кузнечика");
    dir.alg("run п.alg --field другая.kz.txt --save-field итог.kz")
        .says("--save-state");
}
