//! One answer on a page: its code and messages, and the cases on which it is wrong.

use maud::{Markup, html};

use crate::actors::scene::grid::GridScene;
use crate::base::html;
use crate::base::html::text;
use crate::base::source::Source;
use crate::language::template_text;
use crate::teaching::marking::register::Marked;
use crate::teaching::task::Trial;

/// Characters of one answer that the page shows.
const LISTED: usize = 40_000;
const BEFORE: &str = "Поле, на котором решение неверно: ромб — Робот, точки — что закрасить";
const AFTER: &str = "Что получилось: ? — не закрашено, × — закрашено зря, пунктир — стена, о \
                     которую разбился Робот";

/// An answer's code and messages, beside the samples on which it is wrong.
pub fn details(marked: &Marked) -> Markup {
    html! {
        @if let Some(correction) = &marked.correction {
            p { (text(&correction.describe())) }
        }
        @if let Some(hints) = marked.hints() { p.aside { "Взяты подсказки: " (hints) "." } }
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
    let whole = template_text::for_listing(source.text());
    let mut shown: String = whole.chars().take(LISTED).collect();
    if shown.len() < whole.len() {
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
