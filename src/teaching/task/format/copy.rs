//! A pupil's copy of a task, which has no model solution.
//!
//! Where only the model knows the answer, the copy lists a fixed set of cases with their results.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::outline::Part;
use crate::actors::painter::{Bitmap, Raster};
use crate::actors::pen::{Drawing, Segment};
use crate::base::diagnostic::{Rejection, SourceResult, ToDiagnostic};
use crate::base::limits;
use crate::base::source::Source;
use crate::language::library::Colour;
use crate::teaching::task::family::Group;
use crate::teaching::task::judge::output::{Vocabulary, seal};
use crate::teaching::task::judge::{drawing, sheet};
use crate::teaching::task::{Case, Expected, Family, Sample, TaskError};

/// How many cases of each group a copy carries, beside the statement's examples.
const SHARES: [(Group, usize); 5] = [
    (Group::Small, 40),
    (Group::Boundary, usize::MAX),
    (Group::Random, 70),
    (Group::Long, 6),
    (Group::VeryLong, 4),
];
/// No further case is added once the answers take this much, but for those at a boundary.
const MOST_BYTES: usize = 200_000;

pub const LAST_WORD: &str = "Баллы даёт проверка учителя: в ней бывает больше тестов, чем здесь.";

/// A line of the section `[ответы]`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Answer {
    case: String,
    cost: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    /// With it, the output has a hash for each word.
    #[serde(skip_serializing_if = "Option::is_none")]
    salt: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vocabulary: Option<Vocabulary>,
    /// Two ends and a colour's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    segments: Option<Vec<([f64; 4], String)>>,
    /// A PNG file in Base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    png: Option<String>,
    /// What that holds, once it has been read.
    #[serde(skip)]
    sheet: Option<Raster>,
}

impl Answer {
    fn of(sample: &Sample) -> Self {
        let line = |Segment {
                        from, to, colour, ..
                    }| {
            let ends = [from.x, from.y, to.x, to.y].map(|value| (value * 1e6).round() / 1e6);
            (ends, colour.name().map_or(colour.code(), str::to_owned))
        };
        let expected = &sample.expected;
        Self {
            case: sample.case().to_string(),
            cost: expected.cost,
            output: expected.output.clone(),
            salt: None,
            vocabulary: Some(Vocabulary::clone(&expected.vocabulary))
                .filter(|own| own.words().next().is_some()),
            segments: expected
                .drawing
                .as_ref()
                .map(|drawn| drawing::strokes(drawn).map(line).collect()),
            png: (expected.sheet.as_ref())
                .map(|sheet| BASE64_STANDARD.encode(sheet.bitmap().png())),
            sheet: None,
        }
    }

    /// With its output as hashes, where that can be.
    fn sealed(sample: &Sample, salt: u64) -> Self {
        let mut answer = Self::of(sample);
        // The fixed words of a task's only answer would give it away.
        if sample.is_alone() {
            answer.vocabulary = None;
        }
        let vocabulary = answer.vocabulary();
        let close = |output: &String| seal::close(output, &vocabulary, salt);
        if let Some(hashes) = answer.output.as_ref().and_then(close) {
            answer.output = Some(hashes);
            answer.salt = Some(salt);
        }
        answer
    }

    fn vocabulary(&self) -> Vocabulary {
        self.vocabulary
            .clone()
            .unwrap_or_else(Vocabulary::of_yes_and_no)
    }

    fn is_within_limits(&self) -> bool {
        let segments = self.segments.as_deref().unwrap_or_default();
        let mut numbers = segments.iter().flat_map(|(ends, _)| ends);
        self.cost <= limits::CHECKER_STEPS * limits::COST_PER_STEP
            && segments.len() <= limits::MODEL_SEGMENTS
            && numbers.all(|number| number.abs() <= limits::PEN_RANGE as f64)
    }

    /// Takes the sheet's cost from the budget, since a short line may hold a large one.
    fn read_sheet(&mut self, budget: &mut u64) -> Option<()> {
        if let Some(text) = self.png.take() {
            let bitmap = Bitmap::read_png("", &BASE64_STANDARD.decode(text).ok()?).ok()?;
            if bitmap.width.max(bitmap.height) > limits::MODEL_SHEET_SIDE {
                return None;
            }
            *budget = budget.checked_sub(sheet::cost(self.sheet.insert(Raster::of(&bitmap))))?;
        }
        Some(())
    }

    pub fn fill(&self, expected: &mut Expected) {
        expected.cost = self.cost;
        expected.output.clone_from(&self.output);
        expected.salt = self.salt;
        expected.sheet.clone_from(&self.sheet);
        expected.vocabulary = self.vocabulary().into();
        expected.drawing = self.segments.as_ref().map(|segments| {
            let mut drawing = Drawing::default();
            for &([x1, y1, x2, y2], ref colour) in segments {
                drawing.add_segment(Segment {
                    from: (x1, y1).into(),
                    to: (x2, y2).into(),
                    colour: Colour::named(colour).unwrap_or_default(),
                    starts_run: true,
                });
            }
            drawing
        });
    }
}

pub fn read_answers(source: &Source) -> SourceResult<HashMap<Case, Answer>> {
    let mut budget = limits::FAMILY_COST;
    let mut read = |line: &str| {
        let mut answer = serde_json::from_str(line)
            .ok()
            .filter(Answer::is_within_limits)?;
        answer.read_sheet(&mut budget)?;
        Some((answer.case.parse().ok()?, answer))
    };
    let refuse = |line| Rejection::new(source, TaskError::BrokenAnswer.at(source.span_of(line)));
    let lines = source.text().lines().filter(|line| !line.trim().is_empty());
    lines
        .map(|line| read(line).ok_or_else(|| refuse(line)))
        .collect()
}

impl Family<'_> {
    /// The text of a `.task` file.
    pub fn pupils_copy(&self) -> SourceResult<String> {
        self.copy_without(&[])
    }

    /// The same for a test that allows no hints.
    pub fn copy_without_hints(&self) -> SourceResult<String> {
        self.copy_without(&[Part::Plan, Part::Idea])
    }

    fn copy_without(&self, hidden: &[Part]) -> SourceResult<String> {
        let task = self.task;
        if let Some(text) = task.packed() {
            return Ok(text.into());
        }
        let refuse = |error| task.error(error);
        let mut copy = task.outline.clone();
        copy.retain(|section| !matches!(section.part, Part::Solution | Part::Answers));
        copy.retain(|section| !hidden.contains(&section.part));
        copy.remove_comments();
        if copy.find(Part::Starter).is_none() {
            copy.put(Part::Starter, 0, &task.starter).map_err(refuse)?;
        }
        copy.put(Part::Answers, 0, &self.answers())
            .map_err(refuse)?;
        Ok(copy.to_string())
    }

    fn answers(&self) -> String {
        if !self.task.checks.needs_model() {
            return String::new();
        }
        let samples = || self.samples.iter();
        let mut chosen: Vec<_> = samples().filter(|(_, sample)| sample.is_example).collect();
        for (group, share) in SHARES {
            let own = samples().filter(|(own, sample)| *own == group && !sample.is_example);
            chosen.extend(own.take(share));
        }
        let mut lines = String::new();
        // A list of all the cases with their answers would be a solution in itself.
        let recipe = &self.task.recipe;
        let is_listed = recipe.generator.is_none() && recipe.patterns.is_empty();
        let salt = seal::hash(0, self.task.source.text());
        for (group, sample) in chosen {
            if lines.len() < MOST_BYTES || *group == Group::Boundary {
                let answer = if sample.is_alone() || (is_listed && !sample.is_example) {
                    Answer::sealed(sample, salt)
                } else {
                    Answer::of(sample)
                };
                lines += &serde_json::to_string(&answer).unwrap_or_default();
                lines += "\n";
            }
        }
        lines
    }
}
