//! Which homework a file is, after it has been edited, copied or moved.

use crate::harness::TestDir;

const FILE: &str = "; к пятнице\nдомашняя работа 1\nназвание: Циклы ; повторение\nвариантов: 2\n\n\
    ; лёгкие\n[задачи]\na21\na25\n[класс]\nИванов Иван ; болел\nКим Юлия\n";

/// Hands the file out, and gives the id that it then has.
fn hand_out(dir: &TestDir, file: &str, options: &str) -> String {
    let call = format!("homework link {file} --site https://example.org/alg.html {options}");
    dir.alg(call.trim())
        .exits(0)
        .shows("https://example.org/alg.html#homework=");
    id_in(&dir.read(file))
}

fn id_in(text: &str) -> String {
    let id = text.lines().find_map(|line| line.strip_prefix("код: "));
    id.unwrap().to_owned()
}

fn handed_out() -> (TestDir, String) {
    let dir = TestDir::new();
    dir.put("8а/дз.homework", FILE);
    let id = hand_out(&dir, "8а/дз.homework", "");
    (dir, id)
}

#[test]
fn a_handout_writes_down_the_id_and_the_variants_and_keeps_all_else() {
    let dir = TestDir::new();
    dir.put(
        "8а/дз.homework",
        format!("\u{feff}{FILE}").replace('\n', "\r\n"),
    )
    .put(
        "alg.html",
        r#"<!doctype html><script id="homework" type="application/json"></script>"#,
    );
    dir.alg("homework handout 8а/дз --page alg.html").exits(0);
    let written = dir.read("8а/дз.homework");
    let id = id_in(&written);
    assert_eq!(
        written,
        format!(
            "\u{feff}; к пятнице\nдомашняя работа 2\nназвание: Циклы ; повторение\nвариантов: 2\n\
             код: {id}\nвыдана из файла: 8а/дз.homework\nвыдана с задачами: a21, a25\n\n\
             ; лёгкие\n[задачи]\na21\na25\n[класс]\nИванов Иван: 1 ; болел\nКим Юлия: 2\n"
        )
        .replace('\n', "\r\n")
    );
    assert!(dir.read("раздача/домашняя работа.html").contains(&id));
    let start = dir.read("раздача/вариант 2/задача 1.kum");
    assert!(start.lines().next().unwrap().contains(&id));

    dir.alg("homework handout 8а/дз --page alg.html").exits(0);
    assert_eq!(dir.read("8а/дз.homework"), written);
}

#[test]
fn the_id_stays_when_the_title_and_the_list_are_edited() {
    let (dir, id) = handed_out();
    let edited = dir.read("8а/дз.homework").replace("Циклы", "Цикл пока");
    dir.put(
        "8а/дз.homework",
        edited.replace("Иванов", "Абрамов Егор\nИванов"),
    );
    assert_eq!(hand_out(&dir, "8а/дз.homework", ""), id);
    assert!(dir.read("8а/дз.homework").contains("Иванов Иван: 1"));
    assert_ne!(hand_out(&dir, "8а/дз.homework", "--new"), id);
}

#[test]
fn a_copy_is_another_homework() {
    let (dir, id) = handed_out();
    let text = dir.read("8а/дз.homework");
    let other_tasks = text.replace("\na21\na25\n", "\nex10-3\n");
    for (copy, text) in [
        ("8а/дз2.homework", &text),
        ("8б/дз.homework", &text),
        ("весна/8а/дз.homework", &other_tasks),
    ] {
        dir.put(copy, text);
        assert_ne!(hand_out(&dir, copy, ""), id, "{copy}");
    }
    assert_eq!(hand_out(&dir, "8а/дз.homework", ""), id);
}

#[test]
fn where_it_may_be_either_the_teacher_is_asked() {
    let (dir, id) = handed_out();
    let text = dir.read("8а/дз.homework");
    for (file, text) in [
        ("флешка/школа/дз.homework", text.clone()),
        ("8а/дз.homework", text.replace("\na25\n", "\nex10-3\n")),
    ] {
        dir.put(file, &text);
        dir.alg(&format!("homework handout {file}")).says("--same");
        assert_eq!(dir.read(file), text);
        assert!(!dir.path("раздача").exists());
        assert_eq!(hand_out(&dir, file, "--same"), id);
        assert_eq!(hand_out(&dir, file, ""), id);
    }
}

#[test]
fn a_test_is_set_by_options_and_its_limits_are_told() {
    let dir = TestDir::new();
    dir.alg("homework new к --task a21 --check examples --no-hints --no-sections --minutes 40")
        .exits(0);
    dir.alg("homework check к")
        .shows("проверка: примеры; подсказки: нет; другие разделы: нет; минут: 40");
    dir.alg("homework handout к").exits(0).says("и только");
    dir.alg("homework new л --minutes 0").says("от 1 до 600");
    dir.alg("homework link к --site alg.html").says("https://");
}

#[test]
fn a_link_carries_an_own_task_up_to_its_limit() {
    let dir = TestDir::new();
    dir.alg("task new своя --io").exits(0);
    dir.alg("homework new дз --task своя.task").exits(0);
    hand_out(&dir, "дз.homework", "");

    let mut random = fastrand::Rng::with_seed(1);
    let noise: String = (0..40_000).map(|_| random.alphanumeric()).collect();
    let long = dir
        .read("своя.task")
        .replace("[условие]", &format!("[условие]\n{noise}"));
    dir.put("своя.task", long);
    dir.alg("homework link дз --site https://example.org/alg.html")
        .exits(4)
        .says("не помещается в ссылку");
}
