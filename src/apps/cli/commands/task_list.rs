//! `alg task list`, for the built-in tasks.

use serde_json::json;

use crate::base::json;
use crate::teaching::catalog::CATALOG;
use crate::teaching::lessons::{Material, Place};
use crate::teaching::task::Heading;

pub fn text() -> String {
    let width = CATALOG.task_ids().map(str::len).max().unwrap_or(0);
    let mut topics = Vec::new();
    for topic in &CATALOG.tasks {
        let mut text = format!("{}\n", topic.title);
        for id in &topic.items {
            let Heading { title, level } = Heading::of(id).unwrap_or_default();
            let level = level.map_or(String::new(), |level| format!("уровень {level}"));
            text += &format!("  {id:width$}  {level:9}  {title}\n");
        }
        topics.push(text);
    }
    topics.join("\n")
}

pub fn json() -> String {
    let mut tasks = Vec::new();
    for topic in &CATALOG.tasks {
        for id in &topic.items {
            let Heading { title, level } = Heading::of(id).unwrap_or_default();
            let lesson = Place::of(&Material::Task(id.clone())).map(|place| &place.lesson.id);
            tasks.push(json!({"id": id, "title": title, "topic": topic.title, "level": level, "lesson": lesson}));
        }
    }
    json::text(&json!({ "tasks": tasks })) + "\n"
}
