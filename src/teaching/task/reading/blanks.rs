//! Runs a reading task's program, and finds what there is to fill in and the key to it.

use std::collections::HashSet;
use std::sync::Arc;

use super::compare::{has_content, is_yes};
use super::{Problem, Question, Run};
use crate::base::diagnostic::ToDiagnostic;
use crate::base::limits;
use crate::base::russian::clip;
use crate::language::eval::{Executable, Settings};
use crate::language::library::world::Sandbox;
use crate::teaching::task::Sample;
use crate::teaching::trace::{Cell, Column, Dialogue, Ending, Table};

/// The label of an answer that has one part.
pub const ANSWER: &str = "Ответ";
/// Of a field whose cells a pupil counts.
const COLUMNS: i32 = 20;
const ROWS: i32 = 12;

pub struct Blank {
    /// No other blank of its problem has the same, and it has no colon.
    pub label: String,
    /// In a trace table: its row and its column.
    pub cell: Option<(usize, usize)>,
    /// The right answer, in the pieces that the steps gave, each with its step.
    pub(super) key: Vec<(u64, String)>,
}

impl Blank {
    fn new(label: impl Into<String>, step: u64, key: impl ToString) -> Self {
        Self {
            label: label.into(),
            cell: None,
            key: vec![(step, key.to_string())],
        }
    }

    pub(super) fn key_text(&self) -> String {
        self.key.iter().map(|(_, text)| text.as_str()).collect()
    }
}

fn settings() -> Settings {
    Settings {
        max_cost: limits::READING_COST,
        ..Settings::judged(0, limits::TRIAL_STEPS)
    }
}

impl Run {
    fn new(program: &Executable, sample: Sample) -> Result<Self, String> {
        let mut actors = sample.setup.start(&program.tree.actors);
        let mut world = Sandbox::default();
        world.give_input(sample.input());
        let mut drew_random = false;
        let table = Table::record(program, &mut world, u64::MAX, |world, observer| {
            let run = actors.run_config(settings(), world);
            let report = program.run(run.observed_by(Some(observer)));
            drew_random = report.drew_random;
            report.ending.failure()
        });
        match &table.ending {
            _ if drew_random => Err("она берёт случайные числа, а их ученик знать не может".into()),
            Ending::Done => Ok(Self { sample, table }),
            Ending::Failed(failure) => Err(format!(
                "в ней происходит отказ: {}",
                failure.error.describe().message
            )),
            Ending::Full | Ending::Unfinished => Err(format!(
                "она не заканчивается за {} шагов",
                table.last_step()
            )),
        }
    }

    /// What each step has printed.
    fn printed(&self) -> Result<Vec<(u64, String)>, String> {
        let mut pieces = Vec::new();
        for row in &self.table.rows {
            match row.cell(&Column::Output) {
                Some(Cell::Value(text)) => pieces.push((row.step, text.clone())),
                Some(_) => return Err("она печатает слишком много".into()),
                None => {}
            }
        }
        Ok(pieces)
    }

    fn output(&self) -> Result<Vec<Blank>, String> {
        let blank = Blank {
            label: ANSWER.into(),
            cell: None,
            key: self.printed()?,
        };
        match blank.key_text() {
            text if !has_content(&text) => Err("она ничего не печатает".into()),
            text if text.chars().count() > limits::READING_OUTPUT => Err(format!(
                "она печатает больше {} знаков",
                limits::READING_OUTPUT
            )),
            _ => Ok(vec![blank]),
        }
    }

    fn stop(&self) -> Result<Vec<Blank>, String> {
        let (Some(field), Some((_, end))) = (self.sample.field(), self.table.route) else {
            return Err("в задаче нет поля или в программе нет Робота".into());
        };
        let area = field.area();
        if !field.has_border() || area.width() > COLUMNS || area.height() > ROWS {
            return Err(format!(
                "чтобы считать клетки, нужно поле с границей, не больше {COLUMNS} × {ROWS}"
            ));
        }
        let mut rows = self.table.rows.iter();
        let last_move = rows.rfind(|row| row.cell(&Column::Robot).is_some());
        let step = last_move.map_or(self.table.last_step(), |row| row.step);
        Ok(vec![
            Blank::new("Столбец", step, end.x + 1),
            Blank::new("Строка", step, end.y + 1),
        ])
    }

    /// Whether it has printed YES, as a blank for the pupil's own notes.
    fn outcome(&self, number: usize) -> Result<Blank, String> {
        let printed: String = self.printed()?.into_iter().map(|(_, text)| text).collect();
        let last_line = printed.trim().lines().last().unwrap_or_default();
        let word = match is_yes(last_line) {
            Some(true) => "да",
            Some(false) => "нет",
            None => {
                return Err("её вывод должен кончаться строкой YES или NO, «да» или «нет»".into());
            }
        };
        let mut rows = self.table.rows.iter();
        let decision = rows.rfind(|row| row.cell(&Column::Condition).is_some());
        let step = decision.map_or(self.table.last_step(), |row| row.step);
        let input: Vec<_> = self.sample.input().split_whitespace().collect();
        let input = clip(&input.join(" ").replace(':', " "), 60);
        Ok(Blank::new(
            format!("Запуск {number}, ввод {input}"),
            step,
            word,
        ))
    }

    fn cells(&self) -> Result<Vec<Blank>, String> {
        let table = &self.table;
        let mut blanks = Vec::new();
        let mut labels = HashSet::new();
        for (row_index, row) in table.rows.iter().enumerate() {
            for (column_index, column) in table.columns.iter().enumerate() {
                let (index, value) = match row.cell(column) {
                    Some(Cell::Value(value)) => ("", value),
                    Some(Cell::Element(index, value)) => (index.as_str(), value),
                    _ => continue,
                };
                let key = match column {
                    Column::Output => value,
                    _ => value.trim_matches(['"', '\'', '(', ')']),
                };
                if !has_content(key) {
                    continue;
                }
                let name = table.heading(column);
                let mut label = format!("Шаг {}, строка {}, {name}{index}", row.step, row.line);
                // Names may differ only in case, and labels are read in any.
                while !labels.insert(super::form::plain(&label)) {
                    label += " ещё";
                }
                blanks.push(Blank {
                    cell: Some((row_index, column_index)),
                    ..Blank::new(label, row.step, key)
                });
            }
        }
        match blanks.len() {
            0 => Err("в её таблице нечего заполнять".into()),
            1..=limits::READING_BLANKS => Ok(blanks),
            _ => Err(format!(
                "в её таблице больше {} клеток для заполнения",
                limits::READING_BLANKS
            )),
        }
    }
}

fn count(runs: &[Run]) -> Result<Vec<Blank>, String> {
    let outcomes = (1..).zip(runs).map(|(number, run)| run.outcome(number));
    let mut blanks = outcomes.collect::<Result<Vec<_>, _>>()?;
    let count = blanks.iter().filter(|own| own.key_text() == "да").count();
    blanks.push(Blank::new(ANSWER, 0, count));
    Ok(blanks)
}

fn lines_of(dialogue: &Dialogue) -> Result<Vec<Blank>, String> {
    if dialogue.lines.is_empty() || !dialogue.is_whole() {
        return Err("её диалог с исполнителем пуст или не помещается на листке".into());
    }
    let lines = dialogue.lines.iter().map(|line| {
        let text = format!("{} {}", line.said, line.answer);
        (line.step, format!("{}\n", text.trim_end()))
    });
    Ok(vec![Blank {
        label: ANSWER.into(),
        cell: None,
        key: lines.collect(),
    }])
}

impl Problem {
    /// Fails with the reason why this cannot be asked of the program.
    pub(super) fn new(
        question: Question,
        set: u32,
        program: Arc<Executable>,
        samples: Vec<Sample>,
    ) -> Result<Self, String> {
        if question == Question::Count && !(2..=limits::READING_INPUTS).contains(&samples.len()) {
            let most = limits::READING_INPUTS;
            return Err(format!("разделов [ввод] должно быть от 2 до {most}"));
        }
        let runs = samples.into_iter().map(|sample| Run::new(&program, sample));
        let runs = runs.collect::<Result<Vec<_>, _>>()?;
        let run = &runs[0];
        let mut dialogue = None;
        let blanks = match question {
            Question::Output => run.output(),
            Question::Stop => run.stop(),
            Question::Count => count(&runs),
            Question::Table => run.cells(),
            Question::Dialogue => {
                lines_of(dialogue.insert(Dialogue::record(&program, &run.sample.setup, settings())))
            }
        }?;
        Ok(Self {
            question,
            set,
            program,
            runs,
            blanks,
            dialogue,
        })
    }

    /// What earns the points, with no labels.
    pub(super) fn bare_key(&self) -> Vec<String> {
        let notes = match self.question {
            Question::Count => self.runs.len(),
            _ => 0,
        };
        self.blanks[notes..].iter().map(Blank::key_text).collect()
    }
}
