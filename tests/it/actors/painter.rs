//! Рисователь on the command line.

use serde_json::{Value, json};

use super::with;
use crate::harness::TestDir;

const WRONG: &str =
    "цел n¶ввод n¶новый лист(200, 200, белый)¶кисть(красный)¶окружность(100, 100, 10)";

fn saved_sheet(dir: &TestDir, program: &str) -> Value {
    dir.alg(&format!("run {program} --save-state с.json"))
        .exits(0);
    let state: Value = serde_json::from_str(&dir.read("с.json")).unwrap();
    state["sheet"].clone()
}

/// Tasks that pupils hold rely on these pixels.
#[test]
fn the_examples_have_the_same_pixels_everywhere() {
    let dir = TestDir::with_examples();
    for (name, checksum) in [
        ("snowman", "8290e5af1f641174"),
        ("sunset", "fde8c9d738614125"),
        ("glass", "f3437620bb4a3b2b"),
    ] {
        let sheet = saved_sheet(&dir, &format!("ex/painter/{name}.alg"));
        assert_eq!(sheet["checksum"], checksum, "{name}");
    }
}

#[test]
fn a_picture_is_saved_and_may_be_loaded() {
    let dir = with(
        "Рисователь",
        "новый лист(30, 20, синий)¶надпись(2, 15, \"Ёж\")",
    );
    for _ in 0..2 {
        dir.alg("run п.alg --picture л.png")
            .exits(0)
            .says("лист 30 × 20");
    }
    dir.alg("run п.alg --picture л.svg").exits(0);
    assert!(dir.read("л.svg").contains("href=\"data:image/png;base64,"));

    let loader = with("Рисователь", "загрузить лист(\"л.png\")");
    loader.alg("run п.alg").says("л.png");
    loader.put("л.png", dir.bytes("л.png"));
    let sheet = saved_sheet(&loader, "п.alg");
    assert_eq!(sheet, saved_sheet(&dir, "п.alg"));
    assert_eq!(sheet["width"], json!(30));

    with("Черепаха", "вперед(1)")
        .alg("run п.alg --picture л.png")
        .exits(2)
        .says("только лист Рисователя");
}

#[test]
fn the_dialogue_shows_colours_and_tables() {
    let commands = "цел таб т[1:2] = {4, 5}¶кисть(RGB(1, 2, 3))¶многоугольник(2, т, т)¶вывод значение в точке(4, 4)";
    with("Рисователь", commands)
        .alg("run п.alg --dialog")
        .says("кисть(#010203)")
        .says("многоугольник(2, {4, 5}, {4, 5})")
        .says("значение в точке(4, 4)? чёрный");
}

#[test]
fn a_replay_has_a_patch_for_each_change_and_stays_small() {
    let patches = |commands| {
        let dir = with("Рисователь", commands);
        dir.alg("run п.alg --replay з.html").exits(0);
        dir.read("з.html").matches("<image").count()
    };
    assert_eq!(
        patches("линия(0, 0, 9, 9)¶кисть(синий)¶окружность(50, 50, 9)"),
        3
    );
    let long =
        "цел i¶новый лист(50, 16, белый)¶нц для i от 1 до 4000¶пиксель(0, 0, HSV(i, 255, 255))¶кц";
    assert!((400..2000).contains(&patches(long)));
}

#[test]
fn a_wrong_picture_is_shown_beside_the_right_one() {
    let dir = with("Рисователь", WRONG);
    dir.alg("verify п.alg --task painter-02")
        .exits(1)
        .shows("нарисовано не всё: в точке")
        .shows("Нужный лист")
        .shows("Ошибки — красным");

    dir.put("класс/Иванов.alg", dir.bytes("п.alg"));
    dir.alg("grade класс --task painter-02 --html о.html");
    assert_eq!(dir.read("о.html").matches("<image").count(), 3);
}

#[test]
fn a_model_must_draw_on_a_sheet_that_can_be_compared() {
    for (commands, words) in [
        ("новый лист(9, 9, синий)", "ничего не рисует"),
        (
            "новый лист(1001, 9, синий)¶линия(0, 0, 5, 5)",
            "1000 × 1000",
        ),
    ] {
        let dir = with("Рисователь", commands);
        let solution = dir.read("п.alg");
        dir.put(
            "з.task",
            format!("задача 2\nпроверять: рисунок\n[решение]\n{solution}"),
        );
        dir.alg("verify п.alg --task з.task").exits(2).says(words);
    }
}
