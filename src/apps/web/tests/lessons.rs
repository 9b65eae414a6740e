//! The way through the course.

use serde_json::{Value, json};

use super::Page;

const SHORT: &str = "нц пока снизу стена; закрасить; вправо; кц";

/// What the page is told of this solution, beside the verdict.
fn solved(task: Value, settings: Value, commands: &str) -> Value {
    let mut page = Page::new();
    let work = page.ask("startTask", task);
    page.ask(
        "open",
        json!({"work": work, "files": {}, "written": {}, "settings": settings}),
    );
    page.write(commands);
    page.ask("verify", ());
    assert_eq!(page.events("verdict").len(), 1);
    page.last("solved")["solved"].take()
}

#[test]
fn the_first_step_is_the_next_one_for_a_new_pupil() {
    let mut page = Page::new();
    let first = page.ask("firstStep", ());
    assert_eq!(
        first,
        page.ask("catalog", ())["lessons"][0]["steps"][0]["opens"]
    );
    let progress = json!({"tasks": [], "examples": [], "stars": []});
    assert_eq!(
        page.ask("nextStep", json!({"progress": progress, "after": null})),
        first
    );
}

#[test]
fn a_short_solution_earns_the_star_and_any_right_one_sees_the_model() {
    let solved = |commands: &str| solved(json!({"id": "a21"}), Value::Null, commands);
    assert_eq!(solved(SHORT)["hasStar"], true);
    let long = solved(&SHORT.replace("закрасить", "закрасить; закрасить"));
    assert_eq!(long["hasStar"], false);
    assert_eq!(
        long["aboutStar"],
        "Сможете короче? В программе 4 команды, а для звезды нужно не больше 3."
    );
    let model = &long["comparison"][1];
    assert_eq!(model["title"], "Образец: 3 команды");
    let pieces = model["pieces"].as_array().unwrap().iter();
    let text = String::from_iter(pieces.filter_map(|piece| piece[0].as_str()));
    assert!(
        text.starts_with("использовать Робот") && text.ends_with("кон"),
        "{text}"
    );

    assert!(solved("закрасить").is_null());
}

#[test]
fn a_check_of_the_examples_shows_no_model() {
    let settings = json!({"check": "examples", "hints": true, "sections": true, "minutes": null});
    assert!(solved(json!({"id": "a21"}), settings, SHORT).is_null());
}
