//! Both games and their shipped players.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use super::textbook::end_of;
use crate::harness::{TestDir, archive, marks, project_text};

#[test]
fn the_problems_example_is_played_over_real_pipes() {
    let dir = TestDir::with_examples();
    let mut child = dir.start("run ex/hunt/detective.alg");
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    input
        .write_all(project_text("programs/hunt/maps/detective-example.txt").as_bytes())
        .unwrap();
    for (detective, bandit) in ["R", "R", "R", "D"].into_iter().zip(["L", "L", "L", "S"]) {
        assert_eq!(output.next().unwrap().unwrap(), detective);
        writeln!(input, "{bandit}").unwrap();
    }
    assert_eq!(output.map(Result::unwrap).collect::<Vec<_>>(), ["D"]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn results_stand_beside_the_best_possible() {
    let dir = TestDir::with_examples();
    let games = [
        (
            "detective",
            "detective",
            "detective-28.txt",
            json!([true, 28, 28]),
        ),
        (
            "detective",
            "detective",
            "detective-ring.txt",
            json!([false, 20, null]),
        ),
        (
            "detective",
            "detective",
            "detective-ring.txt --bandit still",
            json!([true, 2, null]),
        ),
        (
            "detective",
            "detective-template",
            "detective-example.txt",
            json!([false, 10, 5]),
        ),
        (
            "bonus",
            "bonus-wave",
            "bonus-walls.txt",
            json!([true, 16, 16]),
        ),
    ];
    for (game, player, map, expected) in games {
        let output = dir.alg(&format!(
            "hunt {game} ex/hunt/{player}.alg --json --map ex/hunt/maps/{map}"
        ));
        let result = output.exits(i32::from(expected[0] == false)).json();
        assert_eq!(
            json!([result["caught"], result["moves"], result["best_possible"]]),
            expected,
            "{player} on {map}"
        );
    }
}

#[test]
fn a_series_saves_the_first_lost_maze() {
    let dir = TestDir::with_examples();
    assert_eq!(
        dir.alg("hunt bonus ex/hunt/bonus-chase.alg --flee best --mazes 10 --seed 1 --json")
            .exits(0)
            .json()["won"],
        10
    );
    dir.alg("hunt bonus ex/hunt/bonus-open.alg --mazes 10 --seed 1")
        .exits(1)
        .shows("lost-1.txt");
    dir.alg("hunt bonus ex/hunt/bonus-open.alg --map lost-1.txt")
        .exits(1)
        .says("ведёт в стену");
}

#[test]
fn broken_rules_end_the_game() {
    let dir = TestDir::with_examples();
    let told = |game, map, program: String| {
        let call = format!(
            "hunt {game} п.alg --map ex/hunt/maps/{map}.txt --seed 1 --max-steps 9999 -q \
             --message-format short"
        );
        dir.put("п.alg", program).alg(&call).exits(1).stderr
    };
    let detectives = [
        "вывод 'U', нс",
        "вывод 'вправо', нс",
        "вывод 'R'",
        "лит с; нц; ввод с; кц",
        "нц 99999 раз кц",
        "вывод 1 / 0",
    ];
    let heroes = [
        "xnew := x",
        "xnew := x + 1; ynew := y + 1",
        "xnew := x - 1; ynew := y",
        "xnew := map(-1, 0)",
        "стоп",
    ];
    let hero = |body| format!("алг ход героя(цел x, y, рез цел xnew, ynew)\nнач\n{body}\nкон");
    let messages = detectives
        .map(|body| told("detective", "detective-example", body.into()))
        .concat();
    insta::assert_snapshot!(
        messages
            + &heroes
                .map(|body| told("bonus", "bonus-ring", hero(body)))
                .concat()
    );
    dir.put("п.alg", hero("xbonus := x"))
        .alg("hunt bonus п.alg --mazes 1")
        .exits(3)
        .says("E31");
    dir.alg("hunt bonus ex/hunt/detective.alg --mazes 1")
        .exits(3)
        .says("E38");
    dir.alg("hunt bonus ex/hunt/bonus-open.alg --mazes 1 --watch")
        .exits(2)
        .says("терминал");
}

#[test]
fn a_bad_map_gets_its_line_and_cause() {
    let dir = TestDir::with_examples();
    let map = project_text("programs/hunt/maps/detective-example.txt");
    let spoilt = [
        ("10\n", ""),
        ("5 7", "6 7"),
        ("0 3", "3 3"),
        ("3", "0"),
        ("2", "7"),
        ("2 0 1", "2 0 0"),
        ("2 0 1", "2 1"),
        (
            "0 3 0 0 0 1\n1 1 1 1 1 0 1\n1 0",
            "0 0 0 0 0 1\n1 1 1 1 1 0 1\n1 3",
        ),
    ];
    let told = |(right, wrong)| {
        dir.put("к", map.replace(right, wrong))
            .alg("hunt detective ex/hunt/detective.alg --map к --message-format short")
            .exits(2)
            .stderr
    };
    insta::assert_snapshot!(spoilt.map(told).concat());
}

#[test]
fn a_maze_too_big_to_solve_is_named() {
    let dir = TestDir::with_examples();
    dir.put(
        "к",
        format!("60 60\n{}", format!("{}\n", "0 ".repeat(60)).repeat(60)),
    );
    dir.alg("hunt bonus ex/hunt/bonus-chase.alg --map к --flee best")
        .exits(4)
        .says("2500");
    dir.alg("hunt bonus ex/hunt/bonus-chase.alg --map к --flee random --seed 1")
        .exits(0)
        .shows("неизвестен");
}

#[test]
fn a_folder_and_its_zip_give_one_table_whose_games_can_be_seen() {
    let dir = TestDir::new();
    let wave = project_text("programs/hunt/bonus-wave.alg");
    let open = project_text("programs/hunt/bonus-open.alg");
    let files = [
        ("к/Ким.alg", open.as_str()),
        ("к/Ли.alg", "алг нач"),
        ("к/Цой.alg", &wave),
    ];
    for (name, text) in files {
        dir.put(name, text);
    }
    dir.put("к.zip", archive(&files));
    let table = dir.alg("hunt bonus к --mazes 3 --json").exits(0).json();
    assert_eq!(table, dir.alg("hunt bonus к.zip --mazes 3 --json").json());
    let players = table["players"].as_array().unwrap();
    let rows = Vec::from_iter(players.iter().map(|own| json!([own["name"], own["won"]])));
    assert_eq!(json!(rows), json!([["Цой", 3], ["Ким", 0], ["Ли", 0]]));

    let game = dir.alg("hunt bonus к --mazes 3 --player Цой --game 2 --json");
    assert_eq!(game.exits(0).json()["moves"], players[0]["games"][1]);
    dir.alg("hunt bonus к --mazes 3 --player Ким --game 1")
        .exits(1)
        .says("ведёт в стену");
    dir.alg("hunt bonus к --mazes 3 --csv т.csv")
        .exits(0)
        .shows("Побед из 3");
    assert!(dir.read("т.csv").contains("1;\"Цой\";3;"));
    dir.alg("hunt bonus к/Цой.alg").exits(2).says("--mazes");
    for wrong in [
        "--mazes 201",
        "--mazes 3 --walls 0",
        "--mazes 3 --player Цой --game 4",
        "--mazes 3 --player Пак --game 1",
    ] {
        dir.alg(&format!("hunt bonus к {wrong}")).exits(2);
    }
}

#[test]
fn a_game_is_marked_as_any_task() {
    let dir = TestDir::new();
    dir.put("к/Ким.alg", project_text("programs/hunt/bonus-open.alg"))
        .put("к/Цой.alg", project_text("programs/hunt/bonus-wave.alg"));
    dir.alg("verify к/Ким.alg --task maze-01")
        .exits(1)
        .says("ведёт в стену")
        .shows("--task maze-01 --case 1");
    let register = dir.alg("grade к --task maze-01 --json").exits(0).json();
    assert_eq!(marks(&register), json!([["Ким", 0], ["Цой", 2]]));
}

#[test]
fn the_robot_finds_the_radiation() {
    let dir = TestDir::with_examples();
    assert_eq!(end_of(&dir, "robot/right-hand", "").0, (5, 3));
    assert_eq!(end_of(&dir, "robot/explorer", "").0, (2, 2));
    assert_eq!(
        end_of(&dir, "robot/explorer", "--field ex/robot/right-hand.field").0,
        (5, 3)
    );
    dir.alg("run ex/robot/right-hand.alg --field ex/robot/explorer.field")
        .exits(4)
        .says("никогда не закончится");
}
