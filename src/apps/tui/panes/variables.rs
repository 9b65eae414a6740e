//! The calls in progress with their variables. Tables are shown whole, with their indices.

use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::safe;
use crate::base::russian::{clip, count, grouped};
use crate::language::eval::{FrameView, TableView, ValueView};
use crate::teaching::debug::Moment;

const WIDEST_ELEMENT: usize = 16;

pub fn lines(moment: &Moment, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (index, frame) in moment.frames.iter().enumerate() {
        if frame.algorithm.is_none() && moment.hidden_calls > 0 {
            let calls = count(moment.hidden_calls, ["вызов", "вызова", "вызовов"]);
            lines.push(Line::from(format!("← и ещё {calls}")).dim());
        }
        let title = match &frame.algorithm {
            None if frame.variables.is_empty() => continue,
            None => "общие".to_owned(),
            Some(name) if index == 0 => format!("алг {name}"),
            Some(name) => format!("← алг {name}"),
        };
        lines.push(Line::from(safe(&title)).bold());
        lines.extend(simple_values(frame, width));
        for (name, value) in &frame.variables {
            if let ValueView::Table(table) = value {
                lines.extend(table_lines(name, table, width));
            }
        }
    }
    lines
}

/// Several to a line, since the pane may be low.
fn simple_values(frame: &FrameView, width: usize) -> Vec<Line<'static>> {
    let mut rows: Vec<String> = Vec::new();
    for (name, value) in &frame.variables {
        let ValueView::Simple(value) = value else {
            continue;
        };
        let pair = safe(&format!(" {name} = {value} "));
        match rows.last_mut() {
            Some(row) if row.width() + pair.width() <= width => *row += &pair,
            _ => rows.push(pair),
        }
    }
    rows.into_iter().map(Line::from).collect()
}

/// A grid for the last two dimensions; a third one gives a grid for each of its indices.
fn table_lines(name: &str, table: &TableView, width: usize) -> Vec<Line<'static>> {
    let ranges: Vec<_> = table
        .bounds
        .iter()
        .map(|(low, high)| format!("{low}:{high}"))
        .collect();
    let mut lines = vec![Line::from(safe(&format!(" {name}[{}]", ranges.join(", "))))];
    match *table.bounds.as_slice() {
        _ if table.elements.is_empty() => {}
        [columns] => lines.extend(grid(&table.elements, None, columns, width)),
        [(first_row, _), columns] => {
            lines.extend(grid(&table.elements, Some(first_row), columns, width))
        }
        [(first_layer, _), rows, columns] => {
            let layers = table.elements.chunks(length(rows) * length(columns));
            for (layer, elements) in (first_layer..).zip(layers) {
                lines.push(Line::from(safe(&format!(" {name}[{layer}, …]"))).dim());
                lines.extend(grid(elements, Some(rows.0), columns, width));
            }
        }
        _ => {}
    }
    if table.left_out() > 0 {
        lines.push(Line::from(format!(" … и ещё {}", grouped(table.left_out()))).dim());
    }
    lines
}

fn length((low, high): (i64, i64)) -> usize {
    (high - low + 1) as usize
}

/// Rows under the indices of their columns. Columns that do not fit go on in a further band.
fn grid(
    elements: &[String],
    first_row: Option<i64>,
    columns: (i64, i64),
    width: usize,
) -> Vec<Line<'static>> {
    let rows: Vec<_> = elements.chunks(length(columns)).collect();
    let row_label =
        |row: usize| first_row.map_or(String::new(), |first| (first + row as i64).to_string());
    let label_width = 1 + row_label(0).len().max(row_label(rows.len() - 1).len());

    let index_width = columns.0.to_string().len().max(columns.1.to_string().len());
    let widest = elements
        .iter()
        .map(|element| element.chars().count())
        .max()
        .unwrap_or(0);
    let cell_width = 1 + widest.min(WIDEST_ELEMENT).max(index_width);
    let cell = |text: &str| format!("{:>cell_width$}", clip(text, WIDEST_ELEMENT));
    let band = (width.saturating_sub(label_width) / cell_width).max(1);

    let mut lines = Vec::new();
    for start in (0..rows[0].len()).step_by(band) {
        let end = rows[0].len().min(start + band);
        let indices = (start..end).map(|column| cell(&(columns.0 + column as i64).to_string()));
        lines.push(Line::from(" ".repeat(label_width) + &indices.collect::<String>()).dim());
        for (number, row) in rows.iter().enumerate() {
            let values: String = row
                .iter()
                .take(end)
                .skip(start)
                .map(|value| cell(value))
                .collect();
            let label = format!("{:>label_width$}", row_label(number));
            lines.push(Line::from_iter([label.dim(), values.into()]));
        }
    }
    lines
}
