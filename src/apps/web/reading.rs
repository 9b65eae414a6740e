//! The trace table, and the form of a typed answer, as the page gets them.

use serde::Serialize;

use super::App;
use super::protocol::Request;
use crate::teaching::classroom::Document;
use crate::teaching::task::{Problem, Question};
use crate::teaching::trace::{self, Cell, Ending, Table};

pub fn requests() -> Vec<Request> {
    vec![
        Request::new("traceTable", |app, ()| Ok(live_table(app))),
        Request::new("traceSheet", |app, ()| Ok(app.classroom.trace_sheet())),
        // The text of the answer that has these values in its blanks.
        Request::new("writeAnswer", |app, values: Vec<String>| {
            let problem = app.classroom.document().problem();
            Ok(problem.map(|problem| problem.write(&values)))
        }),
        // The text of an empty answer, which names them.
        Request::new("otherNumbers", |app, ()| {
            let task = app.classroom.document().task.as_ref();
            Ok(task.and_then(|task| task.other_numbers()))
        }),
    ]
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TraceTable {
    headings: Vec<String>,
    rows: Vec<TraceRow>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TraceRow {
    step: u64,
    line: usize,
    command: String,
    cells: Vec<String>,
}

impl TraceTable {
    fn of(table: &Table) -> Self {
        let row = |row: &trace::Row| TraceRow {
            step: row.step,
            line: row.line,
            command: row.indented(),
            cells: table.texts(row),
        };
        // The workspace itself shows a pause or a failure.
        let ending = table.ending_in_words();
        let limit = ending.filter(|_| table.ending == Ending::Full);
        Self {
            headings: table.headings(),
            rows: table.rows.iter().map(row).collect(),
            notes: limit.into_iter().chain(table.legend()).collect(),
        }
    }

    /// Without what the pupil is to write.
    fn with_gaps(problem: &Problem) -> Self {
        let table = &problem.runs[0].table;
        let mut shown = Self::of(table);
        for (row, column) in problem.blanks.iter().filter_map(|blank| blank.cell) {
            let cell = table.rows[row].cell(&table.columns[column]);
            shown.rows[row].cells[column] = cell.map(Cell::blank).unwrap_or_default();
        }
        shown
    }
}

fn live_table(app: &mut App) -> Option<TraceTable> {
    app.classroom.update_table();
    app.classroom.view().table().map(TraceTable::of)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AnswerForm {
    question: Question,
    /// The editor shows it in place of the work's text.
    program: String,
    input: String,
    blanks: Vec<AnswerBlank>,
    table: Option<TraceTable>,
    /// For a dialogue.
    phrases: Vec<&'static str>,
    /// There is no check and no run.
    keeps_key: bool,
    is_practice: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AnswerBlank {
    label: String,
    /// As the work had it when it was opened.
    value: String,
    /// Its row and its column in the table.
    cell: Option<(usize, usize)>,
}

impl AnswerForm {
    pub fn of(document: &Document) -> Option<Self> {
        let task = document.task.as_ref()?;
        let problem = task.problem()?;
        let values = problem.values(document.source.text());
        let blanks = problem.blanks.iter().zip(values);
        let blanks = blanks.map(|(blank, value)| AnswerBlank {
            label: blank.label.clone(),
            value,
            cell: blank.cell,
        });
        Some(Self {
            question: problem.question,
            program: problem.program.source.text().trim_end().into(),
            input: problem.input().into(),
            blanks: blanks.collect(),
            table: (problem.question == Question::Table).then(|| TraceTable::with_gaps(problem)),
            phrases: problem.phrases(),
            keeps_key: document.keeps_key(),
            is_practice: task.is_practice(),
        })
    }
}
