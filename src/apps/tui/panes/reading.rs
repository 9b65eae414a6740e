//! The trace table, and the two panes of a task with a typed answer: its program and the answer.

use ratatui::prelude::*;
use ratatui::widgets::{Borders, Paragraph};

use super::{Places, frame_of, safe};
use crate::apps::tui::overlay::Overlay;
use crate::apps::tui::workbench::Workbench;
use crate::teaching::task::Problem;
use crate::teaching::trace::{Ending, Fill, Table};

/// The pane's title, and the table's headings.
const HEAD: u16 = 2;

pub fn shown_table(bench: &Workbench) -> Option<&Table> {
    bench.view().table().filter(|_| bench.console.shows_table)
}

/// The step that has just been made.
fn last_step(bench: &Workbench) -> u64 {
    let moment = bench.view().moment();
    moment.map_or(0, |moment| moment.step.saturating_sub(1))
}

/// The first row in sight. The last step stays in the middle, as far as there are rows after it.
fn first_row(bench: &Workbench, table: &Table, area: Rect) -> usize {
    let height = usize::from(area.height.saturating_sub(HEAD));
    let last = last_step(bench);
    let made = table.rows.partition_point(|row| row.step <= last);
    (made + height / 2)
        .min(table.rows.len())
        .saturating_sub(height)
}

/// The step in the row under the pointer.
pub fn step_at(bench: &Workbench, area: Rect, at: Position) -> Option<u64> {
    let table = shown_table(bench).filter(|_| area.contains(at))?;
    let offset = usize::from((at.y - area.y).checked_sub(HEAD)?);
    Some(table.rows.get(first_row(bench, table, area) + offset)?.step)
}

pub fn table(bench: &Workbench, table: &Table, area: Rect, frame: &mut Frame) {
    let title = match table.ending {
        Ending::Full => table.ending_in_words().unwrap_or_default(),
        _ => "Трассировка. Ctrl+L — убрать".into(),
    };
    let last = last_step(bench);
    let mut texts = table.lines(Fill::Key).into_iter();
    let headings = texts.next().map(|text| Line::from(text).bold());
    let rows = texts.zip(&table.rows).skip(first_row(bench, table, area));
    let rows = rows
        .take(area.height.into())
        .map(|(text, row)| match row.step {
            step if step == last => Line::from(text).reversed(),
            step if step > last => Line::from(text).dim(),
            _ => Line::from(text),
        });
    let lines = Text::from_iter(headings.into_iter().chain(rows));
    frame.render_widget(
        Paragraph::new(lines).block(frame_of(&title, Borders::TOP)),
        area,
    );
}

pub fn program(bench: &Workbench, problem: &Problem, area: Rect, frame: &mut Frame) {
    let listing = problem.listing();
    let height = usize::from(area.height.saturating_sub(1));
    let title = if listing.len() > height {
        "Программа, часть. F3 — целиком"
    } else {
        "Программа"
    };
    let present = bench.view().moment().map_or(0, |moment| moment.line);
    let first = (present + height / 2)
        .min(listing.len())
        .saturating_sub(height);
    let lines = (1..)
        .zip(listing)
        .skip(first)
        .map(|(line, text)| match line == present {
            true => Line::from(text).reversed(),
            false => Line::from(text),
        });
    let block = frame_of(title, Borders::TOP);
    frame.render_widget(Paragraph::new(Text::from_iter(lines)).block(block), area);
}

pub fn answer(bench: &Workbench, overlay: &Overlay, places: &Places, frame: &mut Frame) {
    let editor = &bench.editor;
    let title = format!("Ваш ответ{}", if editor.is_changed() { " *" } else { "" });
    let block = frame_of(&title, Borders::TOP | Borders::LEFT);
    frame.render_widget(block, places.answer_frame);
    let (top, left) = editor.scroll;
    let selection = editor.selection().map(|(from, to)| from..to);
    let line = |(row, text): (usize, &String)| {
        let letters: Vec<_> = safe(text).chars().enumerate().skip(left).collect();
        let styled = |(column, letter): (usize, char)| match &selection {
            Some(range) if range.contains(&(row, column)) => letter.to_string().reversed(),
            _ => letter.to_string().into(),
        };
        Line::from_iter(letters.into_iter().map(styled))
    };
    let lines = editor.lines().iter().enumerate().skip(top);
    let lines = lines.take(places.text.height.into()).map(line);
    frame.render_widget(Text::from_iter(lines), places.text);
    if overlay.dialog.is_none() {
        let (row, column) = editor.cursor();
        let x = places.text.x + column.saturating_sub(left) as u16;
        frame.set_cursor_position((x, places.text.y + row.saturating_sub(top) as u16));
    }
}
