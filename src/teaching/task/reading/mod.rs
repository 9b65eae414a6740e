//! Tasks with a typed answer: the pupil reads a given program, and says what it does.
//!
//! `numbers` draws a program for each set of numbers, and `blanks` runs it to find what to ask and
//! the key. The answer is the document's text, which `form` reads and writes and `marking` judges.

mod blanks;
mod compare;
mod form;
mod marking;
mod numbers;
mod sheet;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use blanks::Blank;
pub use marking::TypedVerdict;
use numbers::PRACTICE_SETS;

use super::format::outline::{Part, TaskFile};
use super::{Key, Sample, Task, TaskError, Verdict};
use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::base::source::Source;
use crate::base::spelling::folded;
use crate::language::eval::Executable;
use crate::teaching::trace::{Dialogue, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Question {
    Output,
    /// Where the Robot stops.
    Stop,
    /// For how many of the inputs the program prints YES.
    Count,
    Table,
    Dialogue,
}

impl Question {
    /// Each with its word in a task's header.
    pub const ALL: [(Self, &str); 5] = [
        (Self::Output, "вывод"),
        (Self::Stop, "остановка"),
        (Self::Count, "сколько"),
        (Self::Table, "таблица"),
        (Self::Dialogue, "диалог"),
    ];

    pub fn named(word: &str) -> Option<Self> {
        let mut all = Self::ALL.into_iter();
        let own = all.find(|(_, own)| folded(own) == folded(word));
        own.map(|(question, _)| question)
    }

    /// The last paragraph of a statement.
    pub fn text(self) -> &'static str {
        match self {
            Self::Output => "Что напечатает эта программа?",
            Self::Stop => {
                "В какой клетке остановится Робот? Столбцы считайте слева направо, а строки — \
                 сверху вниз, начиная с 1."
            }
            Self::Count => {
                "Программу запускали несколько раз, с разным вводом. Сколько было запусков, при \
                 которых она напечатала «YES» или «да»?"
            }
            Self::Table => {
                "Заполните таблицу. Для условия пишите «да» или «нет», а для остального — то, что \
                 получилось после шага."
            }
            Self::Dialogue => {
                "Запишите по порядку вопросы и команды компьютера. После каждого вопроса напишите \
                 ответ исполнителя."
            }
        }
    }
}

/// One run of the program.
pub struct Run {
    pub sample: Sample,
    pub table: Table,
}

/// A reading task with one set of its numbers.
pub struct Problem {
    pub question: Question,
    pub set: u32,
    pub program: Arc<Executable>,
    /// Only a count has more than one.
    pub runs: Vec<Run>,
    pub blanks: Vec<Blank>,
    /// Present where it is what is asked.
    dialogue: Option<Dialogue>,
}

impl Task {
    /// Present in a task with a typed answer.
    pub fn problem(&self) -> Option<&Problem> {
        match &self.key {
            Key::Typed(problem) => Some(problem),
            _ => None,
        }
    }

    /// The same task, fixed to this set of numbers.
    pub fn numbered(&self, set: u32) -> SourceResult<Self> {
        if self.problem().is_none() {
            return Err(self.error(TaskError::NoNumbers));
        }
        let mut outline = self.outline.clone();
        let fixed = outline.set("вариант", Some(&set.to_string()));
        fixed.map_err(|error| self.error(error))?;
        self.with_set(outline, set)
    }

    fn with_set(&self, outline: TaskFile, set: u32) -> SourceResult<Self> {
        Ok(Self {
            built_in: self.built_in,
            ..Self::assemble_set(self.source.clone(), outline, set)?
        })
    }

    /// What the variants of a homework get. None of them has the numbers that one practises on.
    pub fn numbered_versions(&self, variants: usize) -> SourceResult<Vec<Self>> {
        let first = self.outline.header.set.unwrap_or(1);
        let sets = (first..).take(variants);
        let versions = sets.map(|set| self.numbered(set));
        let mut versions = versions.collect::<SourceResult<Vec<_>>>()?;
        let given = |task: &Self| task.problem().map(Problem::given);
        if versions.iter().all(|own| given(own) == given(self)) {
            versions.truncate(1);
        }
        Ok(versions)
    }

    /// Whether an answer may choose its set of numbers.
    pub fn is_practice(&self) -> bool {
        self.problem().is_some() && self.outline.header.set.is_none() && !self.is_pupils_copy()
    }

    /// The task with the numbers that this answer names. Absent where those are its own, or it may
    /// have no others.
    pub fn following(&self, answer: &str) -> Option<Self> {
        let set = form::set_in(answer).unwrap_or(0);
        let is_other = self.is_practice() && self.problem()?.set != set;
        is_other.then(|| self.with_set(self.outline.clone(), set).ok())?
    }

    /// An empty answer for the next set of numbers to practise on.
    pub fn other_numbers(&self) -> Option<String> {
        let present = self.problem().filter(|_| self.is_practice())?;
        let next = Some(present.set + 1).filter(|set| PRACTICE_SETS.contains(set));
        let set = next.unwrap_or(*PRACTICE_SETS.start());
        let other = self.with_set(self.outline.clone(), set).ok()?;
        (other.problem()?.given() != present.given()).then_some(other.starter)
    }

    /// Absent where the answer is a program. A pupil's copy refuses, or guessing would give the key.
    pub fn mark_typed(&self, answer: &Source) -> Option<SourceResult<Verdict>> {
        let own = self.problem()?;
        if self.is_pupils_copy() {
            return Some(Err(self.error(TaskError::KeptKey)));
        }
        let named = self.following(answer.text());
        let problem = named.as_ref().and_then(Self::problem).unwrap_or(own);
        Some(Ok(problem.mark(answer.text())))
    }

    /// Draws every set of numbers that a homework may take, and gives how many different answers
    /// they have.
    pub fn check_problems(&self) -> SourceResult<usize> {
        let versions = self.numbered_versions(limits::VARIANTS)?;
        let problems = versions.iter().filter_map(Self::problem);
        let mut keys: Vec<_> = problems.map(Problem::bare_key).collect();
        keys.sort();
        keys.dedup();
        Ok(keys.len())
    }

    /// The text of a `.task` file. Its empty `[ответы]` marks it as a copy.
    pub fn typed_copy(&self) -> SourceResult<String> {
        let mut copy = self.outline.clone();
        copy.remove_comments();
        let marked = copy.put(Part::Answers, 0, "");
        marked.map_err(|error| self.error(error))?;
        Ok(copy.to_string())
    }
}
