//! Looks for a few edits that make a wrong solution right. It never bears on the mark.
//!
//! `edits` lists the single steps, some of them borrowed from the model through an `alignment`.
//! `search` combines them, and a `tryout` tells how close each text comes.

pub(super) mod alignment;
mod closeness;
mod edits;
pub(super) mod likeness;
pub(super) mod listing;
mod search;
mod tryout;

#[cfg(test)]
mod rate_tests;
#[cfg(test)]
#[path = "../../../../../tests/answers/slips.rs"]
pub mod slips;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use search::Reach;

use crate::actors;
use crate::base::diagnostic::Edit;
use crate::base::limits;
use crate::base::russian::{count, quote};
use crate::base::sliced::at_once;
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::language::eval::Executable;
use crate::teaching::task::{Family, Task, Verdict};

/// What a step does. The plainer ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Removal,
    /// Of a sign, a name, a command or a question.
    Word,
    /// Between «если» and a loop.
    Construct,
    Number,
    Move,
    Insertion,
    /// Of several words in a clause.
    Phrase,
    /// A loop or a branch is added.
    Block,
}

/// Undoes one slip. Its edits and its line are of the pupil's text as it stands.
#[derive(Clone, Debug)]
struct Step {
    change: Change,
    line: usize,
    edits: Vec<Edit>,
    /// What to do there.
    advice: String,
    /// How many of the pupil's words it takes away, or how many new ones it brings.
    size: usize,
    origin: Origin,
}

/// Why a step is worth trying. The likelier ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Model,
    CommonSlip,
    RareSlip,
}

/// Steps after which the program earns full points, in the order of the text.
#[derive(Clone, Debug)]
pub struct Correction {
    steps: Vec<Step>,
}

impl Correction {
    /// For a pupil who has asked.
    pub async fn find(
        program: &Executable,
        verdict: &Verdict,
        family: &Family<'_>,
    ) -> Option<Self> {
        let reach = Reach {
            steps: limits::CORRECTION_EDITS,
            cost: limits::CORRECTION_COST,
        };
        search::run(program, verdict, family, reach).await
    }

    /// Of one step. It is quick enough for every answer of a class.
    pub fn find_single(program: &Executable, verdict: &Verdict, family: &Family) -> Option<Self> {
        let reach = Reach {
            steps: 1,
            cost: limits::SINGLE_CORRECTION_COST,
        };
        at_once(search::run(program, verdict, family, reach))
    }

    fn of<'s>(steps: impl IntoIterator<Item = &'s Step>) -> Self {
        let mut steps: Vec<_> = steps.into_iter().cloned().collect();
        steps.sort_by_key(|step| step.line);
        Self { steps }
    }

    /// The lines to look at; never none.
    pub fn lines(&self) -> Vec<usize> {
        let mut lines: Vec<_> = self.steps.iter().map(|step| step.line).collect();
        lines.dedup();
        lines
    }

    /// They do not overlap.
    pub fn edits(&self) -> Vec<Edit> {
        let edits = self.steps.iter().flat_map(|step| &step.edits);
        edits.cloned().collect()
    }

    /// A pupil who is told only the lines may still find the edits alone.
    pub fn pointer(&self) -> String {
        let [only] = &self.steps[..] else {
            let edits = count(self.steps.len(), ["правка", "правки", "правок"]);
            return format!(
                "Посмотрите на {}: там нужны {edits}.",
                on_lines(&self.lines())
            );
        };
        let hint = match only.change {
            Change::Removal => "в ней есть лишняя команда",
            Change::Word | Change::Number | Change::Phrase => {
                "если её исправить, решение станет верным"
            }
            Change::Construct => "там нужна другая команда",
            Change::Move => "команда в ней стоит не на своём месте",
            Change::Insertion => "рядом с ней не хватает одной команды",
            Change::Block => "рядом с ней не хватает цикла или условия",
        };
        format!("Посмотрите на строку {}: {hint}.", only.line)
    }

    /// A phrase for each place.
    pub fn advice(&self) -> Vec<String> {
        let is_same_insertion = |first: &Step, next: &Step| {
            [first.change, next.change] == [Change::Insertion; 2]
                && first.edits[0].span == next.edits[0].span
        };
        let phrase = |steps: &[Step]| {
            let mut phrase = format!("строка {}: {}", steps[0].line, steps[0].advice);
            for next in &steps[1..] {
                let command = next.edits[0].text.trim_matches([' ', '\t', '\n', ';']);
                phrase += &format!(", потом {}", quote(command));
            }
            phrase
        };
        self.steps.chunk_by(is_same_insertion).map(phrase).collect()
    }

    /// The start of a sentence.
    pub fn promise(&self) -> &'static str {
        match self.steps.len() {
            1 => "Решение станет верным после одной правки",
            _ => "Решение станет верным после нескольких правок",
        }
    }

    pub fn describe(&self) -> String {
        format!("{}, {}.", self.promise(), self.advice().join("; "))
    }
}

/// As in «посмотрите на строки 3, 5 и 8».
pub(super) fn on_lines(lines: &[usize]) -> String {
    let numbers: Vec<_> = lines.iter().map(usize::to_string).collect();
    match numbers.split_last() {
        Some((last, before @ [_, ..])) => format!("строки {} и {last}", before.join(", ")),
        _ => format!("строку {}", numbers.concat()),
    }
}

/// An answer's new text. That of a course is joined to its template again, and must keep the
/// protected lines.
pub(super) fn compiled(answer: &Source, text: &str, task: &Task) -> Option<Arc<Executable>> {
    let source = answer.rewritten(text);
    let dialect = actors::dialect().untrusted();
    match task.checker() {
        None => compile(source, dialect).ok(),
        Some(_) if !task.protected(answer.text()).are_in(text) => None,
        Some(key) => key.analyze_plainly(&source, dialect).program,
    }
}
