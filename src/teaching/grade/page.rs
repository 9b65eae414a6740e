//! The marks of a class as one page, with each answer's code and counterexample.

use maud::{Markup, html};

use super::report::{points, rows, skipped_files, totals};
use super::{Marked, Skipped};
use crate::actors::scene::grid::GridScene;
use crate::base::html;
use crate::base::html::text;
use crate::base::source::Source;
use crate::teaching::task::Trial;

/// Characters of one answer that the page shows.
const LISTED: usize = 40_000;
const BEFORE: &str = "Поле, на котором решение неверно: ромб — Робот, точки — что закрасить";
const AFTER: &str = "Что получилось: ? — не закрашено, × — закрашено зря, пунктир — стена, о \
                     которую разбился Робот";

pub fn page(title: &str, statement: &str, class: &[Marked], skipped: &[Skipped]) -> String {
    let rows = rows(class);
    let body = html! {
        p.lines { (text(statement)) }
        p { (totals(class)) }
        table {
            tr { @for heading in &rows[0] { th { (heading) } } }
            @for (number, (row, marked)) in rows[1..].iter().zip(class).enumerate() {
                @let is_flagged = marked.mark.is_none() || marked.is_incomplete;
                tr class=[is_flagged.then_some("flagged")] {
                    td { a href={ "#work" (number) } { (text(&row[0])) } }
                    @for cell in &row[1..] { td { (text(cell)) } }
                }
            }
        }
        @if !skipped.is_empty() { p.lines { (text(&skipped_files(skipped))) } }
        @for (number, marked) in class.iter().enumerate() { (section(number, marked)) }
    };
    html::page(title, body)
}

fn section(number: usize, marked: &Marked) -> Markup {
    html! {
        section id={ "work" (number) } {
            h2 {
                (text(&marked.name))
                @if let Some(task) = &marked.task { ", задание " (text(task)) }
                @if let Some(mark) = marked.mark { " — " (points(mark)) } @else { " — ?" }
            }
            p { (text(&marked.reason)) }
            (details(marked))
        }
    }
}

/// An answer's code and messages, beside the samples on which it is wrong.
pub fn details(marked: &Marked) -> Markup {
    html! {
        @if let Some(correction) = &marked.correction {
            p { "Решение станет верным после одной правки, " (text(&correction.describe())) "." }
        }
        div.columns {
            div { @if let Some(source) = &marked.source { (code(marked, source)) } }
            div { @for trial in &marked.counterexamples { (counterexample(trial)) } }
        }
    }
}

fn code(marked: &Marked, source: &Source) -> Markup {
    let errors = marked
        .messages
        .iter()
        .filter(|message| !message.is_warning() && message.is_in_main_file(source));
    let faulty_lines: Vec<_> = errors
        .filter_map(|error| Some(source.line(error.span?)))
        .collect();
    let mut shown: String = source.text().chars().take(LISTED).collect();
    if shown.len() < source.text().len() {
        shown += "\n…";
    }
    html! {
        @if !shown.trim().is_empty() { (html::listing(&shown, &faulty_lines)) }
        @for message in &marked.messages { pre { (text(&message.plain(source))) } }
    }
}

fn counterexample(trial: &Trial) -> Markup {
    html! {
        @if let Some((walk, after)) = trial.walk.as_ref().zip(trial.grid()) {
            @let view = walk.view(&after, 24, 20);
            (html::figure(GridScene::new(&walk.goal.field).svg(view), BEFORE))
            (html::figure(after.svg(view), AFTER))
        }
        div.pictures { @for exhibit in trial.exhibits() { (exhibit.markup()) } }
    }
}
