use serde_json::{Value, json};

use super::Page;
use crate::apps::web::protocol::Base64;
use crate::teaching::task::titles;

/// A task that is being made.
struct Editor {
    page: Page,
    /// The last reply.
    shown: Value,
}

impl Editor {
    fn with(ask: impl FnOnce(&mut Page) -> Value) -> Self {
        let mut page = Page::new();
        page.ask("journalLoad", json!([]));
        let text = ask(&mut page);
        let shown = page.ask("taskEdit", json!({"text": text, "edit": null}));
        Self { page, shown }
    }

    fn new(kind: &str) -> Self {
        Self::with(|page| page.ask("taskNew", kind))
    }

    fn text(&self) -> String {
        self.shown["text"].as_str().unwrap().into()
    }

    fn stage(&self) -> &Value {
        &self.shown["view"]["stage"]
    }

    /// Gives why it was refused.
    fn attempt(&mut self, edit: Value) -> Value {
        let asked = json!({"text": self.text(), "edit": edit});
        self.shown = self.page.ask("taskEdit", asked);
        self.shown["slip"].clone()
    }

    fn edit(&mut self, edit: Value) {
        assert_eq!(self.attempt(edit), Value::Null);
    }

    fn write(&mut self, place: &str, text: &str) {
        self.edit(json!({"kind": "type", "place": place, "text": text}));
    }

    fn review(&mut self) -> Value {
        self.page.ask("taskReview", self.text())
    }

    fn save(&mut self, task: Value) -> Value {
        let edit = json!({"kind": "saveTask", "task": task, "text": self.text()});
        self.page
            .ask("journalEdit", json!({"edit": edit, "now": 1}))
    }
}

#[test]
fn a_wall_drawn_with_the_mouse_becomes_a_task_in_the_journal() {
    let mut editor = Editor::new("robot");
    assert_eq!(editor.review()["state"], "unfinished");
    let along = |change: Value| (2..6).map(move |x| json!([{"x": x, "y": 3}, change]));
    let changes = Vec::from_iter(along(json!({"wall": "up"})).chain(along(json!("mark"))));
    editor.edit(json!({"kind": "sketch", "edit": {"kind": "draw", "changes": changes}}));
    assert_eq!(editor.stage()["lengths"][0]["drawn"], 4);
    assert_eq!(editor.shown["view"]["gallery"][0]["grid"]["width"], 3);

    editor.write(
        "solution",
        "алг\nнач\n  нц 4 раз; закрасить; вправо; кц\nкон",
    );
    let review = editor.review();
    assert_eq!(review["state"], "wrong");
    assert!(review["counterexample"][0]["picture"].is_object());
    editor.write(
        "solution",
        "алг\nнач\n  нц пока сверху стена; закрасить; вправо; кц\nкон",
    );
    assert_eq!(editor.review()["state"], "proved");

    assert_eq!(editor.save(Value::Null)["slips"][0]["place"], "title");
    editor.write("title", "Под стеной!");
    editor.write("statement", "Закрасьте клетки под стеной.");
    editor.write("level", "1");
    editor.write("idea", "Длина стены неизвестна.");
    editor.edit(json!({"kind": "demand", "construct": "нц пока", "demand": "required"}));
    insta::assert_snapshot!(editor.text());
    assert_eq!(editor.save(Value::Null)["id"], "под-стеной");
    assert_eq!(editor.save(Value::Null)["id"], "под-стеной");
    editor.write("level", "2");
    assert_eq!(editor.save(Value::Null)["id"], "под-стеной-2");
    assert_eq!(editor.save(json!("под-стеной"))["id"], "под-стеной");
    let kept = editor
        .page
        .ask("taskText", json!({"kind": "own", "id": "под-стеной"}));
    assert_eq!(kept, editor.text());

    editor.edit(json!({"kind": "sketch", "edit": {"kind": "fix", "length": 0}}));
    assert_eq!(editor.review()["messages"][0]["code"], "W37");
}

#[test]
fn a_form_makes_a_generator_and_comes_back_from_it() {
    let mut editor = Editor::new("input");
    let item = |kind: &str, key: &str, value: Value| {
        let mut item = editor.stage()["usual"].clone();
        item["kind"] = kind.into();
        item[key] = value;
        item
    };
    let backwards = item("number", "values", json!([5, 1]));
    let mut items = vec![
        item("number", "values", json!([-5, 5])),
        item("counted", "lengths", json!([1, 3])),
        item("untilZero", "values", json!([-1, 1])),
        item("line", "letters", json!("a 1|")),
    ];
    items[2]["lengths"] = json!([0, 3]);
    items[3]["lengths"] = json!([1, 3]);
    assert!(
        editor
            .attempt(json!({"kind": "input", "items": [backwards]}))
            .is_string()
    );
    editor.edit(json!({"kind": "input", "items": items}));
    assert_eq!(editor.stage()["items"], json!(items));
    editor.edit(json!({"kind": "examples", "inputs": ["7\n1\n2\n0\na", " "]}));
    editor.write(
        "solution",
        "алг\nнач\n  цел n\n  ввод n\n  вывод 2 * n\nкон",
    );
    let review = editor.review();
    assert_eq!(review["state"], "right", "{review}");
    assert_eq!(review["examples"][0][1]["text"], "14");
    insta::assert_snapshot!(editor.text());

    let by_hand = editor
        .text()
        .replace("вывод выбрать(-5, 5)", "вывод 2 * выбрать(-5, 5)");
    assert_eq!(
        Editor::with(|_| by_hand.into()).stage()["items"],
        Value::Null
    );
}

#[test]
fn the_example_follows_the_form_until_the_teacher_writes_one() {
    let mut editor = Editor::new("input");
    let mut item = editor.stage()["usual"].clone();
    for (kind, values, example) in [
        ("line", [1, 100], "абв"),
        ("untilZero", [1, 100], "5\n8\n2\n0"),
        ("untilZero", [-9, 0], "-9\n-9\n-9\n0"),
        ("counted", [1, 6], "3\n5\n6\n2"),
        ("number", [10, 99], "10"),
    ] {
        (item["kind"], item["values"]) = (kind.into(), json!(values));
        editor.edit(json!({"kind": "input", "items": [item]}));
        assert_eq!(editor.stage()["examples"], json!([example]));
    }
    editor.edit(json!({"kind": "examples", "inputs": ["42"]}));
    item["kind"] = "counted".into();
    editor.edit(json!({"kind": "input", "items": [item]}));
    assert_eq!(editor.stage()["examples"], json!(["42"]));
}

#[test]
fn a_cell_behind_walls_is_told_before_any_solution() {
    let mut editor = Editor::new("robot");
    let mut is_told_after = |change: Value| {
        let changes = json!([[{"x": 6, "y": 5}, change]]);
        editor.edit(json!({"kind": "sketch", "edit": {"kind": "draw", "changes": changes}}));
        editor.review()["reason"].to_string().contains("не попасть")
    };
    assert!(!is_told_after(json!("mark")));
    for side in ["up", "left", "down"] {
        assert!(!is_told_after(json!({"wall": side})));
    }
    assert!(is_told_after(json!({"wall": "right"})));
}

#[test]
fn other_actors_are_set_and_solved() {
    let mut jugs = Editor::new("jugs");
    for (setting, typed) in [(0, "5"), (6, "5")] {
        jugs.edit(json!({"kind": "adjust", "setup": 0, "setting": setting, "typed": typed}));
    }
    jugs.write("solution", "использовать Водолей\nалг\nнач\nнаполни A\nкон");
    assert_eq!(jugs.review()["state"], "right");

    let mut turtle = Editor::new("turtle");
    turtle.write(
        "solution",
        "использовать Черепаха\nалг\nнач\nопустить хвост; вперед(3)\nкон",
    );
    assert!(turtle.review()["examples"][0][0]["picture"].is_object());
    for (kind, stage) in [
        ("grasshopper", "actors"),
        ("painter", "drawing"),
        ("detective", "game"),
    ] {
        assert_eq!(Editor::new(kind).stage()["kind"], stage);
    }
}

#[test]
fn a_drawn_maze_is_played_first() {
    let mut editor = Editor::new("bonus");
    editor.edit(json!({"kind": "addMaze"}));
    let before = editor.text();
    let grid = editor.stage()["mazes"][0]["grid"].clone();
    let size = |key: &str| grid[key].as_i64().unwrap();
    let cells = (0..size("height")).flat_map(|y| (0..size("width")).map(move |x| (x, y)));
    let changes = Vec::from_iter(cells.map(|(x, y)| json!([{"x": x, "y": y}, "paint"])));
    // Every passage becomes a wall.
    editor.edit(json!({"kind": "drawMaze", "maze": 0, "changes": changes}));
    assert_ne!(editor.text(), before);
    let review = editor.review();
    assert_eq!(review["state"], "unfinished");
    assert!(
        review["reason"]
            .as_str()
            .unwrap()
            .contains("в партии 1 стены"),
        "{review}"
    );
}

#[test]
fn every_built_in_task_loses_nothing_by_a_new_title() {
    let mut editor = Editor::new("turtle");
    for (id, title) in titles() {
        let text = crate::teaching::task::built_in_text(&id)
            .unwrap()
            .into_owned();
        editor.shown["text"] = text.as_str().into();
        editor.write("title", "Другое");
        assert_eq!(
            editor.text(),
            text.replacen(&format!(": {title}"), ": Другое", 1)
        );
    }
}

#[test]
fn a_kumir_field_starts_a_sketch_without_its_border() {
    let fil = Base64::of(b"9 9\n3 3\n3 3 8 0 0 0 $ $ 1\n4 3 8 0 0 0 $ $ 1\n");
    let file = json!({"name": "стена.fil", "content": fil, "text": null});
    let mut editor = Editor::with(|page| page.ask("taskOpen", file)["text"].take());
    assert_eq!(editor.stage()["lengths"].as_array().unwrap().len(), 1);

    // Fields that were changed by hand are no longer the sketch's, until it is asked for again.
    let drawn = editor.text();
    editor.shown["text"] = drawn.replace("от 1", "от 2").into();
    editor.write("title", "");
    assert_eq!(editor.stage()["kind"], "fields");
    editor.edit(json!({"kind": "redraw"}));
    assert_eq!(editor.text(), drawn);
}
