//! Trace tables and tasks with a typed answer, on the command line.

use crate::harness::{TestDir, algorithm};

#[test]
fn a_trace_takes_its_field_and_input_as_a_run_does() {
    let dir = TestDir::new();
    dir.put("п.alg", algorithm("цел n\nввод n\nнц n раз\nвправо\nкц"));
    dir.put("п.field", "+---+---+---+\n|     @     |\n+---+---+---+\n");
    dir.feed("trace п.alg", "1").exits(0).shows("(3; 1)");
    dir.feed("trace п.alg", "2").exits(1).shows("Отказ");
    dir.feed("trace п.alg --infinite --steps 4", "9")
        .exits(0)
        .shows("Здесь 4 шага. Программа ещё не закончилась.");
    dir.alg("trace п.alg --steps 1001").exits(2);

    dir.feed("trace п.alg -o л.html", "1").exits(0);
    let sheet = dir.read("л.html");
    let (blanks, key) = sheet.split_once("Ответы для учителя").unwrap();
    assert!(blanks.contains("<svg") && !blanks.contains("(3; 1)") && key.contains("(3; 1)"));
}

#[test]
fn typed_answers_go_from_a_handout_to_the_register() {
    let dir = TestDir::new();
    dir.alg("task new своя --reading").exits(0);
    dir.alg("task check своя").exits(0).shows("в порядке");
    dir.put("класс.txt", "Иванов Иван\nКим Юлия\nОрлов Олег\nЯн Ева\n");
    dir.alg("homework new дз --task своя.task --task read-01 --variants 2 --class класс.txt")
        .exits(0);
    dir.alg("homework handout дз").exits(0);
    dir.alg("homework keys дз").exits(0);
    assert!(dir.read("ответы.html").contains("Вариант 2. Задача 2"));

    let key = |set| {
        let shown = dir.alg(&format!("task show своя --solution --variant {set}"));
        let text = shown.exits(0).stdout;
        text.split_once("Ответ:").unwrap().1.to_owned()
    };
    let blank = dir.read("раздача/вариант 1/задача 1.txt");
    dir.put("8а/Иванов 1.txt", blank.trim_end().to_owned() + &key(1));
    let (in_cp1251, ..) = encoding_rs::WINDOWS_1251.encode("ответ: не знаю\r\n");
    dir.put("8а/Ким 1.txt", in_cp1251);
    dir.put("8а/Орлов 1.txt", key(2));
    dir.put("8а/Ян 1.txt", key(2));
    let register = dir.alg("grade 8а --homework дз").exits(0).stdout;
    for (name, points) in [("Иванов", "2"), ("Ким", "?"), ("Орлов", "0"), ("Ян", "2")]
    {
        let row = register
            .lines()
            .find(|line| line.starts_with(name))
            .unwrap();
        assert_eq!(row.split_whitespace().nth(2), Some(points), "{register}");
    }

    // The answer names its own numbers.
    dir.put("один/Иванов.txt", dir.read("8а/Иванов 1.txt"));
    dir.alg("verify один/Иванов.txt --task своя").exits(0);
    dir.alg("grade один --task своя")
        .exits(0)
        .shows("ответ верный");
}
