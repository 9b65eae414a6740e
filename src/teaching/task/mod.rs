//! Tasks: a statement, a family of fields with a goal on each, and the marking of a solution.

mod correction;
mod coverage;
mod drawn;
mod error;
mod family;
mod file;
mod generator;
mod mistake;
mod sample;
mod sheet;
mod shrink;
mod trial;
mod verdict;
mod wording;

#[cfg(test)]
mod mutation_tests;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub use correction::Correction;
pub use error::TaskError;
pub use family::Family;
pub use sample::{Case, FINISH, Sample};
pub use sheet::Sheet;
pub use trial::{JudgeOptions, Trial};
pub use verdict::{Judge, Verdict};

use crate::actors::builder::{Dice, Strategy};
use crate::base::diagnostic::{Accepted, Rejection, ToDiagnostic};
use crate::base::source::Source;
use crate::base::spelling;
use crate::language::eval::Executable;
use crate::teaching::shipped;

pub const EXTENSION: &str = "task";

pub struct Task {
    pub title: String,
    pub statement: String,
    pub solution: Arc<Executable>,
    source: Source,
    fields: Fields,
    /// The project's tests try a built-in task's solution, so its users need not wait for that.
    built_in: bool,
}

enum Fields {
    Drawn(Vec<drawn::Pattern>),
    Generated(Box<generator::Generator>),
}

/// The built-in tasks' ids and files, in the order of the textbook.
fn built_in() -> Vec<(String, &'static str)> {
    let task = |(path, file): (String, &'static include_dir::File)| {
        Some((
            path.strip_prefix("tasks/")?
                .strip_suffix(".task")?
                .to_owned(),
            file.contents_utf8()?,
        ))
    };
    let mut tasks: Vec<_> = shipped::files().into_iter().filter_map(task).collect();
    tasks.sort_by_key(|(id, _)| {
        let (group, item) = id.split_once('-').unwrap_or((id, ""));
        (
            group.to_owned(),
            item.trim_end_matches(char::is_alphabetic)
                .parse::<u32>()
                .ok(),
            item.to_owned(),
        )
    });
    tasks
}

/// The built-in tasks' ids and titles.
pub fn titles() -> Vec<(String, String)> {
    let titled = |(id, text)| Some((id, Task::read(Source::new("", text)).ok()?.title));
    built_in().into_iter().filter_map(titled).collect()
}

/// A built-in task's id, from one in which Russian letters may stand for Latin ones.
pub fn latin_id(name: &str) -> String {
    let latin = |letter| match letter {
        'а' => 'a',
        'б' => 'b',
        'в' => 'c',
        'г' => 'd',
        'д' => 'e',
        other => other,
    };
    name.to_lowercase()
        .replace("огэ", "oge")
        .chars()
        .map(latin)
        .collect()
}

/// The built-in id that this one is probably a misspelling of.
pub fn nearest_id(id: &str) -> Option<String> {
    let tasks = built_in();
    spelling::nearest(id, tasks.iter().map(|(id, _)| id.as_str())).map(str::to_owned)
}

impl Task {
    pub fn built_in(id: &str) -> Option<Accepted<Self>> {
        let text = shipped::text(&format!("tasks/{id}.{EXTENSION}"))?;
        Some(
            Self::read(Source::new(format!("{id}.{EXTENSION}"), text)).map(|task| Self {
                built_in: true,
                ..task
            }),
        )
    }

    /// The statement with a line for each paragraph, for a medium that wraps text itself.
    pub fn flowing_statement(&self) -> String {
        let paragraphs = self
            .statement
            .split("\n\n")
            .map(|paragraph| paragraph.replace('\n', " "));
        paragraphs.collect::<Vec<_>>().join("\n")
    }

    /// Absent for a built-in task.
    pub fn file(&self) -> Option<&Path> {
        (!self.built_in).then(|| Path::new(self.source.name()))
    }

    fn error(&self, error: TaskError) -> Box<Rejection> {
        Rejection::new(&self.source, error.describe())
    }

    /// Absent where the family has no field for these numbers, or the field would be too big.
    fn sample(&self, dice: &mut Dice) -> Accepted<Option<Sample>> {
        match &self.fields {
            Fields::Drawn(patterns) => Ok(drawn::sample(patterns, dice)),
            Fields::Generated(generator) => generator.sample(dice),
        }
    }

    pub fn case(&self, case: &Case) -> Accepted<Option<Sample>> {
        self.sample(&mut Dice::new(Strategy::Given(case.0.clone()), 0))
    }

    /// The field that illustrates the statement.
    pub fn example(&self) -> Accepted<Sample> {
        let strategies = std::iter::repeat_n(Strategy::Typical, 50)
            .chain(std::iter::repeat_n(Strategy::Random, 500));
        let found = strategies
            .zip(1..)
            .find_map(|(strategy, seed)| self.sample(&mut Dice::new(strategy, seed)).transpose());
        found.unwrap_or_else(|| Err(self.error(TaskError::EmptyFamily)))
    }

    /// Up to `count` fields of different sizes that fit so many cells, the smallest first.
    pub fn showcase(&self, count: usize, columns: i32, rows: i32) -> Accepted<Vec<Sample>> {
        let mut by_size = BTreeMap::new();
        for step in 0..count as i32 {
            let share = |side: i32| side * step / (count as i32 - 1).max(1);
            let sample = self.example_within(share(columns), share(rows))?;
            by_size
                .entry(sample.field.occupied().size())
                .or_insert(sample);
        }
        let mut samples: Vec<_> = by_size.into_values().collect();
        // A family of one size still differs in its turns and starts.
        for seed in 1..200 {
            if samples.len() < count
                && let Some(sample) = self.sample(&mut Dice::new(Strategy::Random, seed))?
                && sample.field.occupied().width() <= columns
                && sample.field.occupied().height() <= rows
                && samples.iter().all(|known| known.field != sample.field)
            {
                samples.push(sample);
            }
        }
        samples.sort_by_key(|sample| sample.field.occupied().size());
        Ok(samples)
    }

    /// The example, made smaller until it fits so many cells, or as small as the family allows.
    pub fn example_within(&self, columns: i32, rows: i32) -> Accepted<Sample> {
        const MOST_CUTS: usize = 200;
        let excess = |sample: &Sample| {
            let area = sample.field.occupied();
            (area.width() - columns).max(0) + (area.height() - rows).max(0)
        };
        let mut best = self.example()?;
        for _ in 0..MOST_CUTS {
            if excess(&best) == 0 {
                break;
            }
            // Cutting the longest lengths first keeps the picture's proportions.
            let mut lengths: Vec<_> = best
                .draws
                .iter()
                .enumerate()
                .filter(|(_, draw)| draw.most.is_none() && draw.offset > 0)
                .collect();
            lengths.sort_by_key(|(_, draw)| std::cmp::Reverse(draw.offset));
            let mut smaller = Vec::new();
            for (index, _) in lengths.into_iter().take(MOST_CUTS) {
                let mut case = best.case();
                case.0[index] -= 1;
                smaller.extend(self.case(&case)?);
            }
            match smaller.into_iter().min_by_key(excess) {
                Some(sample) => best = sample,
                None => break,
            }
        }
        Ok(best)
    }
}
