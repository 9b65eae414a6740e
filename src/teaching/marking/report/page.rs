//! The register as a page for the teacher, and a page of feedback for each pupil.

use std::collections::HashSet;

use maud::{Markup, html};

use super::answer::details;
use super::{LEGEND, points};
use crate::base::html;
use crate::base::html::text;
use crate::base::russian::{clip, sentence};
use crate::teaching::files::File;
use crate::teaching::marking::register::{Register, Row};

/// A name that any system takes, and that no other pupil's file has.
fn file_name(pupil: &str, taken: &mut HashSet<String>) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || " -".contains(c);
    let stem = format!(
        "отзыв {}",
        clip(pupil, 60).replace(|c| !is_safe(c), "_").trim()
    );
    let mut name = format!("{stem}.html");
    for number in 2.. {
        if taken.insert(name.to_lowercase()) {
            break;
        }
        name = format!("{stem} ({number}).html");
    }
    name
}

fn comment(comment: Option<&String>) -> Markup {
    html! {
        @if let Some(comment) = comment { p.lines { b { "Учитель: " } (text(comment)) } }
    }
}

fn has_feedback(row: &Row) -> bool {
    row.has_handed_in() || row.review.comment.is_some() || !row.review.comments.is_empty()
}

impl Register<'_> {
    fn task_heading(&self, row: &Row, task: usize) -> String {
        let item = &self.homework.items[task];
        let title = &item.task_for(row.pupil.variant.unwrap_or(1)).title;
        let result = match (self.points_for(row, task), &row.cells[task]) {
            (Some(earned), _) if row.review.points.contains_key(&task) => {
                format!("{} из {} (поставил учитель)", points(earned), item.points)
            }
            (Some(earned), _) => format!("{} из {}", points(earned), item.points),
            (None, Some(_)) => "? (посмотрит учитель)".into(),
            (None, None) => "не сдана".into(),
        };
        format!("Задача {}. {title} — {result}", task + 1)
    }

    /// `has_links` where the answers stand on the same page.
    pub fn table_markup(&self, has_links: bool) -> Markup {
        let grid = self.grid();
        html! {
            table.register.with-reasons[self.has_reasons()] {
                thead { tr { @for heading in &grid[0] { th { (heading) } } } }
                tbody {
                    @for (index, (cells, row)) in grid[1..].iter().zip(&self.rows).enumerate() {
                        tr {
                            td { (text(&cells[0])) }
                            @for (task, cell) in cells[1..].iter().enumerate() {
                                @let has_answer = row.cells.get(task).is_some_and(Option::is_some);
                                td class=[(cell == "?").then_some("flagged")] {
                                    @if has_links && has_answer {
                                        a href={ "#work" (index) "-" (task) } { (text(cell)) }
                                    } @else {
                                        (text(cell))
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    pub fn page(&self) -> String {
        let body = html! {
            (self.table_markup(true))
            p.aside {
                (LEGEND)
                @if !self.homework.is_course { " Оценка " (self.homework.scale.describe()) "." }
            }
            ul { @for line in self.homework.task_lines() { li { (text(&line)) } } }
            @if let ([only], false) = (&self.homework.items[..], self.homework.is_personal()) {
                p.lines { (text(&only.versions[0].statement)) }
            }
            @for remarks in self.remarks() {
                h2 { (remarks.heading) }
                ul { @for line in &remarks.lines { li { (text(line)) } } }
            }
            @for (index, row) in self.rows.iter().enumerate() {
                @for (task, marked) in row.cells.iter().enumerate() {
                    @if let Some(marked) = marked {
                        section id={ "work" (index) "-" (task) } {
                            h2 { (text(&row.pupil.name)) ". " (text(&self.task_heading(row, task))) }
                            (comment(row.review.comments.get(&task)))
                            p { (text(&sentence(&marked.reason))) }
                            (details(marked))
                        }
                    }
                }
            }
        };
        html::page(&format!("Ведомость: {}", self.homework.title), body)
    }

    /// Whether the teacher has given all the points, so that the check's complaints no longer hold.
    fn is_accepted(&self, row: &Row, task: usize) -> bool {
        let most = f64::from(self.homework.items[task].points);
        row.review.points.get(&task) == Some(&most)
    }

    /// It is made from this row alone, so it says nothing of the others.
    fn feedback_page(&self, row: &Row) -> String {
        let body = html! {
            p {
                "Баллы: " (points(self.points(row))) " из " (self.homework.points()) ". "
                @match self.grade(row) {
                    Some(grade) => {
                        "Оценка: " b { (grade) }
                        @if row.review.grade.is_some() { " (поставил учитель)" }
                        "."
                    }
                    None if !row.has_handed_in() => "Работа не сдана.",
                    None => "Оценка: ?. Её поставит учитель: часть работы он посмотрит сам.",
                }
            }
            (comment(row.review.comment.as_ref()))
            @for line in &row.unmarked { p { (text(line)) } }
            @for (task, marked) in row.cells.iter().enumerate() {
                section {
                    h2 { (text(&self.task_heading(row, task))) }
                    (comment(row.review.comments.get(&task)))
                    @if let Some(marked) = marked.as_ref().filter(|_| !self.is_accepted(row, task)) {
                        p { (text(&sentence(marked.bare_reason()))) }
                        (details(marked))
                    }
                }
            }
        };
        html::page(
            &format!("{}: {}", self.homework.title, row.pupil.name),
            body,
        )
    }

    /// A page for each pupil who has handed in anything, or whom the teacher has written to.
    pub fn feedback(&self) -> Vec<File> {
        let mut taken = HashSet::new();
        let file = |row: &Row| File {
            name: file_name(&row.pupil.name, &mut taken),
            bytes: self.feedback_page(row).into_bytes(),
        };
        self.rows
            .iter()
            .filter(|row| has_feedback(row))
            .map(file)
            .collect()
    }
}
