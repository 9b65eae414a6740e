//! A task's statement with its present test.

use anstream::adapter::strip_str;

use super::dialog::Dialog;
use super::lessons;
use crate::teaching::classroom::Document;
use crate::teaching::lessons::Place;
use crate::teaching::task::{Exhibit, Task};

pub fn texts_of(exhibits: &[Exhibit]) -> String {
    strip_str(&exhibits.iter().map(Exhibit::text).collect::<String>()).to_string()
}

pub fn statement(task: &Task, document: &Document) -> String {
    let mut text = task.flowing_statement();
    if let Some(problem) = task.problem() {
        if !problem.input().is_empty() {
            text += &format!("\nВвод: {}", problem.input().replace('\n', " "));
        }
        text += &format!("\n\n{}", strip_str(&problem.text()));
        return text;
    }
    if task.is_lone() {
        return text;
    }
    let Some(goal) = &document.goal else {
        return text + "\nВвод набираете вы. F4 вернёт ввод из примера.";
    };
    let exhibits = goal.exhibits();
    // A maze is on the screen already.
    if !exhibits.is_empty() && goal.bout.is_none() {
        text += &format!("\n{}", texts_of(&exhibits));
    }
    if goal.field().is_none() && !goal.input().is_empty() {
        text += "Этот ввод программа получит сама. F4 — набирать его самому.";
    }
    text
}

/// The lesson's step and the task, where there is either.
pub fn page(document: &Document, step: Option<Place>) -> Option<Dialog> {
    let task = document.task.as_deref();
    let text = task.map(|task| statement(task, document));
    match step {
        Some(place) => Some(lessons::page(place, text)),
        None => Some(Dialog::page(&task?.title, text?)),
    }
}
