//! Draws the numbers of a reading task: each `{2..9}` and `{влево|вправо}`, its field and its input.
//!
//! Pupils hold sheets that were drawn so, and the numbers of a set must never change.

use std::ops::RangeInclusive;

use super::{Problem, Question};
use crate::actors;
use crate::actors::builder::{Dice, Strategy};
use crate::base::diagnostic::{Rejection, SourceResult, ToDiagnostic};
use crate::base::source::Source;
use crate::base::{limits, random};
use crate::language::analyze::compile;
use crate::teaching::task::family::recipe::Recipe;
use crate::teaching::task::format::outline::{Part, TaskFile};
use crate::teaching::task::{Sample, TaskError};

/// Set 0 is the one that a task opens with, and the variants of a homework take the next ones.
/// The sets of one such series differ in their answers, as far as the task allows.
const SERIES: u32 = limits::VARIANTS as u32 + 1;
pub const PRACTICE_SETS: RangeInclusive<u32> = SERIES..=limits::NUMBER_SETS;
/// Draws for one set, since some numbers make the program fail or repeat an earlier set's answer.
const DRAWS: u64 = 16;

/// What stands for the text between a pair of braces. Absent where that is no choice.
fn chosen(choice: &str, random: &mut fastrand::Rng) -> Option<String> {
    if let Some((low, high)) = choice.split_once("..")
        && let (Ok(low), Ok(high)) = (low.trim().parse::<i32>(), high.trim().parse::<i32>())
    {
        return (low <= high).then(|| random.i32(low..=high).to_string());
    }
    let words: Vec<_> = choice.split('|').map(str::trim).collect();
    let is_choice = words.len() > 1 && !choice.contains('\n');
    is_choice.then(|| words[random::index(random, words.len())].to_owned())
}

/// Any other braces stay, such as those of a table's values.
fn drawn(template: &str, random: &mut fastrand::Rng) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let parts = piece.split_once('}');
        match parts.and_then(|(choice, rest)| Some((chosen(choice, random)?, rest))) {
            Some((value, rest)) => text += &(value + rest),
            None => text += &format!("{{{piece}"),
        }
    }
    text
}

struct Template<'t> {
    file: &'t Source,
    question: Question,
    /// On the lines that it has in the file.
    program: Source,
    recipe: &'t Recipe,
}

impl Template<'_> {
    fn refusal(&self, error: TaskError) -> Box<Rejection> {
        Rejection::new(self.file, error.describe())
    }

    fn samples(&self, seed: u64, random: &mut fastrand::Rng) -> SourceResult<Vec<Sample>> {
        let setup = self.recipe.setup(&mut Dice::new(Strategy::Short, seed))?;
        let setup = setup.ok_or_else(|| self.refusal(TaskError::EmptyFamily))?;
        let inputs = match self.question {
            Question::Count => self.recipe.inputs.clone(),
            _ => vec![setup.input.clone().unwrap_or_default()],
        };
        let sample = |input: &String| {
            let mut setup = setup.clone();
            setup.input = Some(drawn(input, random));
            Sample::for_checker(setup, String::new())
        };
        Ok(inputs.iter().map(sample).collect())
    }

    fn draw(&self, set: u32, attempt: u64) -> SourceResult<Problem> {
        let seed = u64::from(set) * DRAWS + attempt;
        // The field's dice must not repeat these numbers.
        let mut random = fastrand::Rng::with_seed(!seed);
        let text = drawn(self.program.text(), &mut random);
        let samples = self.samples(seed, &mut random)?;
        let setup = samples.first().map(|sample| sample.setup.clone());
        let dialect = setup.unwrap_or_default().dialect(actors::dialect());
        // A pupil sees its lines from 1, and its author's errors are told by the file's.
        let compiled = |text: &str| compile(self.file.rewritten(text), dialect.untrusted());
        let program = compiled(text.trim_start_matches('\n')).map_err(|own| {
            let mut rejection = compiled(&text).err().unwrap_or(own);
            let error = TaskError::BrokenProgram(Part::Program.heading());
            rejection.diagnostics.insert(0, error.describe());
            rejection
        })?;
        Problem::new(self.question, set, program, samples)
            .map_err(|reason| self.refusal(TaskError::Unaskable(reason)))
    }

    /// The first draw with a new answer, or else with new numbers, or else any that can be asked.
    fn next_after(&self, earlier: &[Problem], set: u32) -> SourceResult<Problem> {
        let likeness = |own: &Problem| {
            let has_numbers = earlier.iter().any(|old| old.given() == own.given());
            let answers = earlier
                .iter()
                .filter(|old| old.bare_key() == own.bare_key());
            (has_numbers, answers.count())
        };
        let mut best = self.draw(set, 0);
        for attempt in 1..DRAWS {
            let known = best.as_ref().ok().map(likeness);
            if known == Some((false, 0)) {
                break;
            }
            if let Ok(problem) = self.draw(set, attempt)
                && known.is_none_or(|known| likeness(&problem) < known)
            {
                best = Ok(problem);
            }
        }
        best
    }
}

impl Problem {
    pub(in crate::teaching::task) fn draw(
        file: &Source,
        outline: &TaskFile,
        recipe: &Recipe,
        question: Question,
        set: u32,
    ) -> SourceResult<Self> {
        let refuse = |error: TaskError| Rejection::new(file, error.describe());
        let section = outline.find(Part::Program);
        let section = section.ok_or_else(|| refuse(TaskError::NoProgram))?;
        let inputs: usize = recipe.inputs.iter().map(String::len).sum();
        if section.text().len() + inputs > limits::READING_BYTES {
            return Err(refuse(TaskError::LongReading));
        }
        let template = Template {
            file,
            question,
            program: section.source(file),
            recipe,
        };
        let mut earlier = Vec::new();
        for own in set - set % SERIES..set {
            earlier.push(template.next_after(&earlier, own)?);
        }
        template.next_after(&earlier, set)
    }

    /// All that the pupil is given.
    pub(super) fn given(&self) -> String {
        let mut text = self.program.source.text().to_owned();
        for run in &self.runs {
            let field = run.sample.field();
            let drawing = field.and_then(|own| own.write(actors::field::FieldFormat::Drawing).ok());
            text += &format!("{}\n{}\n", drawing.unwrap_or_default(), run.sample.input());
            let files = run.sample.setup.beside_field();
            text.extend(files.filter_map(|actor| actor.file_text()));
        }
        text
    }
}
