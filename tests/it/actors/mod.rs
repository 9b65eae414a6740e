//! The actors on the command line.

mod fields;
mod grasshopper;
mod hunts;
mod painter;
mod pictures;
mod textbook;

use serde_json::json;

use crate::harness::{TestDir, algorithm};

fn with(actor: &str, commands: &str) -> TestDir {
    let dir = TestDir::new();
    let text = format!(
        "использовать {actor}\n{}",
        algorithm(&commands.replace('¶', "\n"))
    );
    dir.put("п.alg", text);
    dir
}

fn state(dir: &TestDir, options: &str) -> serde_json::Value {
    dir.alg(&format!("run п.alg --save-state с.json {options}"));
    serde_json::from_str(&dir.read("с.json")).unwrap()
}

#[test]
fn the_shipped_examples_are_drawn_in_the_terminal() {
    let dir = TestDir::with_examples();
    let calls = [
        "drawer/house.alg",
        "turtle/exam.alg --measure",
        "jugs/four.alg --dialog",
    ];
    let pictures = calls.map(|call| dir.alg(&format!("run ex/{call}")).exits(0).stderr);
    insta::assert_snapshot!(pictures.join("\n"));
}

#[test]
fn the_state_is_saved_after_a_failure_too() {
    let dir = with("Черепаха", "опустить хвост¶вправо(90)¶вперед(2)¶утв нет");
    let expected = json!({"version": 1, "position": [2.0, 0.0], "heading": 90.0, "segments": [[0.0, 0.0, 2.0, 0.0]]});
    assert_eq!(state(&dir, ""), expected);
}

#[test]
fn several_actors_share_one_run_and_one_picture() {
    let dir = with(
        "Чертежник\nиспользовать Водолей",
        "наполни B¶сместиться в точку(в сосуде B, 1)¶вправо",
    );
    let state = state(&dir, "--picture р.svg");
    assert_eq!(
        [&state["position"], &state["jugs"], &state["robot"]],
        [&json!([5.0, 1.0]), &json!([0, 5, 0]), &json!([1, 0])]
    );
    let picture = dir.read("р.svg");
    assert_eq!(picture.matches("<svg").count(), 4);
    assert!(picture.contains("B: 5 из 5"));
}

#[test]
fn a_vod_file_is_found_by_name_or_by_the_option() {
    let dir = with("Водолей", "наполни A¶перелей из A в C");
    dir.put(
        "п.vod",
        "\u{feff};размеры\r\n9 0 4\r\n\r\n0 0 1\r\n6 6 6\r\n",
    )
    .put("другая.vod", "2 2 2\n0 0 0\n1 1 1");
    assert_eq!(state(&dir, "")["jugs"], json!([6, 0, 4]));
    assert_eq!(state(&dir, "--field другая.vod")["jugs"], json!([0, 0, 2]));
}

#[test]
fn what_a_pupil_plainly_means_runs_with_a_warning_and_is_formatted() {
    let cases = [
        (
            "Черепаха",
            "Вперёд(5)¶направо(90)",
            "вперед(5)\n  вправо(90)",
        ),
        (
            "Чертёжник",
            "сместиться на(1, 2)¶установить цвет(синий)",
            "вектор(1, 2)\n  выбрать чернила(синий)",
        ),
        (
            "Водолей",
            "наполни А¶перелей из А в В",
            "наполни A\n  перелей из A в B",
        ),
    ];
    for (actor, commands, formatted) in cases {
        let dir = with(actor, commands);
        dir.alg("run п.alg").exits(0).says("W35");
        dir.alg("check п.alg --strict").exits(3);
        dir.alg("fmt п.alg").exits(0);
        assert!(
            dir.read("п.alg").contains(formatted),
            "{}",
            dir.read("п.alg")
        );
        dir.alg("check п.alg --strict").exits(0);
    }
}

#[test]
fn a_pen_that_was_never_lowered_is_named() {
    with("Черепаха", "вперед(5)")
        .alg("run п.alg")
        .exits(0)
        .says("её хвост поднят");
    with("Чертежник", "сместиться в точку(1, 1)")
        .alg("run п.alg")
        .exits(0)
        .says("его перо поднято");
}

#[test]
fn endless_drawing_is_stopped() {
    let triangle = "опустить хвост¶нц¶вперед(7)¶вправо(120)¶кц";
    with("Черепаха", triangle)
        .alg("run п.alg")
        .exits(4)
        .says("L01");
    let spiral = "опустить хвост¶вещ д = 1¶нц¶вперед(д)¶вправо(91)¶д := д + 0.001¶кц";
    with("Черепаха", spiral)
        .alg("run п.alg")
        .exits(4)
        .says("2 000 000 отрезков");
    with("Водолей", "нц пока не @решено¶наполни A¶кц")
        .alg("run п.alg")
        .exits(4)
        .says("L01");
}

#[test]
fn a_false_assertion_about_a_jug_names_the_command_that_changed_it() {
    with(
        "Водолей",
        "наполни B¶перелей из B в A¶наполни C¶утв в сосуде B = 1",
    )
    .alg("run п.alg")
    .says("ответ на «в сосуде B» стал «2» после команды «перелей из B в A» в строке 5")
    .says("2/5");
}

#[test]
fn a_replay_has_each_segment_from_its_own_step() {
    let dir = with("Черепаха", "опустить хвост¶вперед(1)¶вправо(90)¶вперед(1)");
    dir.alg("run п.alg --replay з.html").exits(0);
    let page = dir.read("з.html");
    for frame in [2, 4] {
        assert!(
            page.contains(&format!("<g data-from=\"{frame}\"><path")),
            "{frame}"
        );
    }
}

#[test]
fn a_course_gives_its_jugs_and_marks_by_its_checker() {
    let dir = TestDir::new();
    let course = "<KURS><T xml:id=\"1\"><PROGRAM>t.kum</PROGRAM><ISP xml:ispname=\"Водолей\">\
                  <ENV>a.vod</ENV></ISP></T></KURS>";
    let answer = |commands: &str| format!("использовать Водолей\nалг лей\nнач\n{commands}\nкон\n");
    let checker =
        "|#%%\nалг цел @тестирование\nнач\nлей\nзнач := 0\nесли @решено то знач := 10 все\nкон";
    dir.put("к.kurs.xml", course)
        .put("a.vod", "4 9 0\n0 0 0\n5 5 5\n")
        .put("t.kum", answer("") + checker);

    let verify = "verify п.kum --task 1 --course к.kurs.xml";
    dir.put("п.kum", answer("наполни B; перелей из B в A"))
        .alg(verify)
        .exits(0);
    dir.put("п.kum", answer("наполни B"))
        .alg(verify)
        .exits(1)
        .shows("9/9");
    dir.alg("task show 1 --course к.kurs.xml")
        .shows("нужно отмерить 5 л");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_the_measuring() {
    use std::io::{BufRead, BufReader};

    let comb = |tooth: &str, back: &str| {
        let moves = |list: &str| list.replace('(', "¶сместиться на вектор(");
        let [tooth, back] = [tooth, back].map(moves);
        format!("опустить перо¶нц 1200 раз{tooth}¶кц{back}¶поднять перо¶")
    };
    let upright = comb(
        "(0, 61)(0.025, 0)(0, -61)(0.025, 0)",
        "(0, -1)(-60, 0)(0, 1)",
    );
    let lying = comb(
        "(61, 0)(0, 0.025)(-61, 0)(0, 0.025)",
        "(-1, 0)(0, -60)(1, 0)",
    );
    let dir = with(
        "Чертежник",
        &format!("{upright}сместиться в точку(-0.5, 0.5)¶{lying}вывод нс"),
    );
    let mut child = dir.start("run п.alg --measure");
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    let signal = format!("kill -INT {}", child.id());
    std::process::Command::new("sh")
        .args(["-c", &signal])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
