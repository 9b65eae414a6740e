//! Players are ranked and watched beside the open work, and checked in it.

use serde_json::{Value, json};

use super::Page;
use crate::apps::web::protocol::Base64;
use crate::teaching::shipped;

fn series() -> Value {
    json!({"rules": "bonus", "flight": "still", "seed": 7})
}

fn players() -> Value {
    let content = |path| Base64::of(shipped::text(path).unwrap().as_bytes());
    let files = json!({
        "7А/Волна.alg": content("hunt/bonus-wave.alg"),
        "7А/Напрямик.alg": content("hunt/bonus-open.alg"),
        "7А/Закрыт.alg": null,
    });
    json!({"series": series(), "mazes": 2, "files": files})
}

#[test]
fn a_game_of_the_table_is_watched_as_it_was_played() {
    let mut page = Page::new();
    let ranked = page.ask("rankPlayers", players());
    assert_eq!(page.last("progress")["done"], 3);
    let mut watch = |name: &str| {
        let program = &ranked["programs"][name];
        let game = json!({"series": series(), "number": 2, "program": program});
        page.ask("watchGame", game)
    };
    let won = watch("Волна");
    let end = won["positions"].as_array().unwrap().last().unwrap();
    assert_eq!(end["moves"], ranked["table"]["players"][0]["games"][1]);
    assert_eq!(watch("Напрямик")["failure"]["code"], "R15");
    assert!(page.events("view").is_empty());
}

#[test]
fn a_tournament_is_stopped() {
    let mut page = Page::new();
    let id = page.post("rankPlayers", players());
    assert!(page.app.serve());
    page.ask("cancelMarking", ());
    assert_eq!(page.reply_to(id), Some(Value::Null));
}

#[test]
fn a_lost_game_opens_in_a_task_and_in_a_free_game() {
    for material in [
        json!({"task": "maze-01"}),
        json!({"example": "hunt/bonus-template.alg"}),
    ] {
        let mut page = Page::new();
        page.open(material);
        page.ask("verify", ());
        assert_eq!(page.last("verdict")["verdict"]["mark"], 0);
        assert_eq!(page.view()["sceneTitle"], "Лабиринт, ход 0 из 100");
        assert!(page.events("field").is_empty());
    }
}
