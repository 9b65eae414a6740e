use serde_json::json;

use super::*;
use crate::actors;
use crate::teaching::hunt::{Contest, Flight};
use crate::teaching::marking::Inbox;
use crate::teaching::shipped;

const MAZES: u32 = 4;

fn shipped_text(name: &str) -> String {
    shipped::text(&format!("hunt/{name}")).unwrap().to_owned()
}

fn hero(body: &str) -> String {
    format!("алг ход героя(арг цел x, y, рез цел xnew, ynew)\nнач\n{body}\nкон")
}

fn answers(pupil: &str, answers: &[(&str, &str)]) -> String {
    let answer = |(task, text): &(&str, &str)| json!({"task": task, "text": text});
    let answers = Vec::from_iter(answers.iter().map(answer));
    json!({"format": "alg-answers", "version": 1, "pupil": pupil, "variant": 1, "answers": answers})
        .to_string()
}

fn table(rules: Rules, files: &[(&str, String)]) -> Table {
    let series = Contest::nearest(rules, Flight::Still).series;
    let mut inbox = Inbox::default();
    for (name, text) in files {
        inbox.add(name, Ok(text.clone().into_bytes())).unwrap();
    }
    let entries = Entries::of(inbox, series, None);
    let mut tournament = Tournament::new(series, actors::dialect(), Some(200_000));
    (0..MAZES).for_each(|_| tournament.add_maze());
    let standing = |entry: &Entry| {
        let mut player = tournament.enter(entry);
        while player.play_next().unwrap() {}
        player.standing
    };
    let standings = entries.players.iter().map(standing).collect();
    Table::new(MAZES, standings, &entries.skipped)
}

#[test]
fn equals_share_a_place_and_no_player_stops_the_rest() {
    let wave = shipped_text("bonus-wave.alg");
    let dawdler = wave.replace("  цел к\n", "  цел к\n  ждёт := не ждёт\n");
    let dawdler = dawdler.replace("если 0 <=", "если ждёт и 0 <=");
    let table = table(
        Rules::Bonus,
        &[
            ("7А/Яшин.alg", wave.clone()),
            ("7А/=1+1.alg", wave.clone()),
            ("7А/Медлит.alg", format!("лог ждёт = да\n{dawdler}")),
            ("7А/Стоит.alg", shipped_text("bonus-template.alg")),
            ("7А/Напрямик.alg", shipped_text("bonus-open.alg")),
            ("7А/Висит.alg", hero("нц 9999999 раз xnew := x кц")),
            ("7А/Опечатка.alg", hero("xnew :=")),
            ("7А/Детектив.alg", shipped_text("detective.alg")),
            ("7А/Файл.alg", format!("использовать \"Яшин.alg\"\n{wave}")),
            ("7А/карта.txt", shipped_text("maps/bonus-ring.txt")),
        ],
    );
    insta::assert_snapshot!(table.text() + &table.skipped.concat());
    assert_eq!(table.players[2].moves, 2 * table.players[0].moves);
    let csv = String::from_utf8(table.csv()).unwrap();
    assert!(csv.contains("\r\n1;\"'=1+1\";4;"), "{csv}");
}

#[test]
fn a_hero_is_no_detective() {
    let files = [
        ("герой.alg", hero("xnew := x; ynew := y")),
        ("сыщик.alg", shipped_text("detective.alg")),
    ];
    let players = table(Rules::Detective, &files).players;
    assert_eq!((players[0].name.as_str(), players[0].won), ("сыщик", MAZES));
    assert_eq!(players[1].place, None);
    assert!(players[1].remark.as_ref().unwrap().contains("другой игры"));
}

#[test]
fn a_file_of_answers_plays_under_its_pupils_name() {
    let wave = &shipped_text("bonus-wave.alg");
    let idle = &shipped_text("bonus-template.alg");
    let files = [
        (
            "1.alganswers",
            answers("Ким", &[("maze-02", idle), ("maze-01", wave)]),
        ),
        ("2.alganswers", answers("Ким", &[("maze-01", idle)])),
        (
            "3.alganswers",
            answers("Ли", &[("a21", idle), ("своя", wave)]),
        ),
        ("4.alganswers", answers("Цой", &[("a21", wave)])),
        ("5.alganswers", "{".into()),
    ];
    let players = table(Rules::Bonus, &files).players;
    let rows = Vec::from_iter(players.iter().map(|own| (own.name.as_str(), own.place)));
    let expected = [
        ("Ким (1.alganswers)", Some(1)),
        ("Ли", Some(1)),
        ("Ким (2.alganswers)", Some(3)),
        ("5", None),
        ("Цой", None),
    ];
    assert_eq!(rows, expected);
}
