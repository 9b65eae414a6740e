//! Рисователь's sheet in the page's views.

use serde_json::{Value, json};

use super::Page;
use crate::actors::painter::Bitmap;
use crate::apps::web::protocol::Base64;

/// The first rows of the bands that the last view has brought.
fn sent_rows(page: &Page) -> Vec<Value> {
    let view = page.view();
    let bands = view["scenes"][0]["shapes"][0]["bands"].as_array().unwrap();
    bands.iter().map(|band| band["top"].clone()).collect()
}

fn saved_sheet(page: &mut Page) -> Bitmap {
    let file: Base64 = serde_json::from_value(page.ask("sheet", Value::Null)).unwrap();
    Bitmap::read_png("", &file.bytes().unwrap()).unwrap()
}

#[test]
fn a_view_brings_only_the_bands_that_have_changed() {
    let mut page = Page::new();
    page.open(Value::Null);
    let text = "использовать Рисователь\nалг\nнач\nлиния(0, 20, 9, 40)\nкон";
    let edit = json!({"text": text, "lines": {"new": [], "typed": []}});
    page.ask("edit", edit);
    assert_eq!(sent_rows(&page).len(), 30);

    page.play();
    let views = page.events("view");
    let bands = |view: &Value| view["view"]["scenes"][0]["shapes"][0]["bands"].clone();
    let sent = views
        .iter()
        .filter_map(|view| Some(bands(view).as_array()?.len()));
    assert_eq!(sent.sum::<usize>(), 32);
    assert_eq!(saved_sheet(&mut page).at(0, 20).printed(), "чёрный");

    page.ask("run", json!({"jumpTo": 1}));
    assert_eq!(sent_rows(&page), [16, 32]);
    assert_eq!(saved_sheet(&mut page).at(0, 20).printed(), "белый");
}
