//! The marks of a class as a table, CSV, JSON and a page. Names and code stay text in each.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{Marked, Skipped};
use crate::actors::scene::grid::{Scene, svg};
use crate::base::html::{
    escape, {self},
};
use crate::base::russian::clip;

/// Characters of one answer that the page shows.
const LISTED: usize = 40_000;

fn rows(class: &[Marked], no_mark: &str) -> Vec<Vec<String>> {
    let has_tasks = class.iter().any(|marked| marked.task.is_some());
    let row = |name: &str, task: &str, mark: String, reason: &str| {
        [
            Some(name.to_owned()),
            has_tasks.then(|| task.to_owned()),
            Some(mark),
            Some(reason.to_owned()),
        ]
        .into_iter()
        .flatten()
        .collect()
    };
    let marks = class.iter().map(|marked| {
        row(
            &marked.name,
            marked.task.as_deref().unwrap_or_default(),
            marked.mark.map_or(no_mark.into(), |mark| mark.to_string()),
            &marked.reason,
        )
    });
    [row("Работа", "Задание", "Оценка".into(), "Причина")].into_iter().chain(marks).collect()
}

fn totals(class: &[Marked]) -> String {
    let mut marks: Vec<_> = class.iter().map(|marked| marked.mark).collect();
    marks.sort_unstable_by(|a, b| b.cmp(a));
    let groups = marks.chunk_by(|a, b| a == b).map(|group| match group[0] {
        Some(mark) => format!("оценка {mark}: {}", group.len()),
        None => format!("нужно посмотреть: {}", group.len()),
    });
    let mut groups: Vec<_> = groups.collect();
    let incomplete = class.iter().filter(|marked| marked.is_incomplete).count();
    if incomplete > 0 {
        groups.push(format!("проверено не на всех полях: {incomplete}"));
    }
    format!("Всего работ: {}; {}.", class.len(), groups.join("; "))
}

/// A line for each file that got no row, under a heading.
pub fn skipped_files(skipped: &[Skipped]) -> String {
    if skipped.is_empty() {
        return String::new();
    }
    let line = |file: &Skipped| format!("  {} — {}\n", clip(&file.name, 200), file.reason);
    format!(
        "Пропущено файлов: {}.\n{}",
        skipped.len(),
        skipped.iter().map(line).collect::<String>()
    )
}

pub fn table(class: &[Marked], skipped: &[Skipped]) -> String {
    let rows: Vec<Vec<_>> = rows(class, "?")
        .iter()
        .map(|row| row.iter().map(|cell| clip(cell, 200)).collect())
        .collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(40);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| {
            format!("{cell}{}  ", " ".repeat(width.saturating_sub(cell.width())))
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    let lines: String = rows.iter().map(line).collect();
    format!("{lines}\n{}\n{}", totals(class), skipped_files(skipped))
}

/// An apostrophe keeps a spreadsheet from reading a formula, a date, or a number that it would rewrite.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    let is_plain_number = cell.parse::<u32>().is_ok_and(|number| number.to_string() == cell);
    let is_numeric =
        cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic);
    format!(
        "{}{}",
        if is_formula || (is_numeric && !is_plain_number) { "'" } else { "" },
        clip(cell, 1000)
    )
}

/// Russian Excel wants semicolons and a byte order mark.
pub fn csv(class: &[Marked]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    let written = rows(class, "")
        .iter()
        .try_for_each(|row| writer.write_record(row.iter().map(|cell| as_text(cell))));
    written.ok().and(writer.into_inner().ok()).unwrap_or_default()
}

pub fn json(class: &[Marked], skipped: &[Skipped], of_course: bool) -> Value {
    let pupil = |marked: &Marked| {
        let mut pupil = json!({ "name": marked.name, "file": marked.file.display().to_string(), "mark": marked.mark, "reason": marked.reason, "complete": !marked.is_incomplete });
        if of_course {
            pupil["task"] = json!(marked.task);
        }
        pupil
    };
    let file = |file: &Skipped| json!({ "name": file.name, "file": file.path.display().to_string(), "reason": file.reason });
    let pupils: Vec<_> = class.iter().map(pupil).collect();
    let skipped: Vec<_> = skipped.iter().map(file).collect();
    json!({ "version": 1, "pupils": pupils, "skipped": skipped })
}

pub fn page(title: &str, statement: &str, class: &[Marked], skipped: &[Skipped]) -> String {
    let mut body = format!(
        "<p class=\"statement\">{}</p>\n<p>{}</p>\n<table>\n",
        escape(statement),
        totals(class)
    );
    let rows = rows(class, "?");
    body += &format!(
        "<tr>{}</tr>\n",
        rows[0].iter().map(|cell| format!("<th>{cell}</th>")).collect::<String>()
    );
    for (number, (row, marked)) in rows[1..].iter().zip(class).enumerate() {
        let rest: String =
            row[1..].iter().map(|cell| format!("<td>{}</td>", escape(cell))).collect();
        let flag =
            if marked.mark.is_none() || marked.is_incomplete { " class=\"flagged\"" } else { "" };
        body += &format!(
            "<tr{flag}><td><a href=\"#work{number}\">{}</a></td>{rest}</tr>\n",
            escape(&row[0])
        );
    }
    body += "</table>\n";
    if !skipped.is_empty() {
        body += &format!("<p class=\"statement\">{}</p>\n", escape(&skipped_files(skipped)));
    }
    body.extend(class.iter().enumerate().map(|(number, marked)| section(number, marked)));
    html::page(title, &body)
}

fn section(number: usize, marked: &Marked) -> String {
    let task = marked.task.as_ref().map(|task| format!(", задание {task}")).unwrap_or_default();
    let mark = marked.mark.map_or("без оценки".into(), |mark| format!("оценка {mark}"));
    let (mut code, mut evidence) = (String::new(), String::new());
    for trial in &marked.counterexamples {
        let view = trial.view(24, 20);
        evidence += &html::figure(
            &svg::field(&Scene::new(&trial.sample.field), view),
            "Поле, на котором решение неверно: ромб — Робот, точки — что закрасить",
        );
        evidence += &html::figure(
            &svg::field(&trial.scene(), view),
            "Что получилось: ? — не закрашено, × — закрашено зря, пунктир — стена, о которую разбился Робот",
        );
    }
    if let Some(source) = &marked.source {
        let faulty: Vec<_> = marked
            .messages
            .iter()
            .filter(|message| !message.is_warning() && message.is_in_main_file(source))
            .filter_map(|message| Some(source.line(message.span?)))
            .collect();
        let shown: String = source.text().chars().take(LISTED).collect();
        let cut = if shown.len() < source.text().len() { "\n…" } else { "" };
        code.extend(
            (!shown.trim().is_empty())
                .then(|| html::listing(&(shown + cut), |line| faulty.contains(&line))),
        );
        code.extend(
            marked
                .messages
                .iter()
                .map(|message| format!("<pre>{}</pre>", escape(&message.plain(source)))),
        );
    }
    format!(
        "<section id=\"work{number}\"><h2>{} — {mark}</h2><p>{}</p>\n<div class=\"columns\"><div>{code}</div><div>{evidence}</div></div></section>\n",
        escape(&format!("{}{task}", marked.name)),
        escape(&marked.reason)
    )
}
