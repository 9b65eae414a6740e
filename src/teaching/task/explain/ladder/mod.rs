//! The hints for one text of a solution, from the gentlest to the plainest.

mod place;
mod question;
mod rung;
mod start;
#[cfg(test)]
mod tests;

pub use rung::Rung;

use super::correction::listing::Listing;
use super::correction::{Correction, likeness};
use crate::base::diagnostic::{Diagnostic, apply_edits};
use crate::base::russian::{safe, sentence};
use crate::base::source::Source;
use crate::language::eval::Executable;
use crate::teaching::task::{Family, Task, Verdict};

/// For a task that has none of its own.
const USUAL_PLAN: [&str; 3] = [
    "Возьмите самый маленький пример и решите его сами, без программы.",
    "Запишите свои действия командами, по одной в строке.",
    "Найдите, что в них повторяется и что в другом примере было бы иначе.",
];
const READING_PLAN: [&str; 3] = [
    "Выпишите на бумаге, что есть в начале.",
    "Выполняйте команды по одной, как это делал бы компьютер.",
    "После каждой записывайте, что изменилось.",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub rung: Rung,
    /// A paragraph in each line.
    pub text: String,
    /// The program's lines that it points at.
    pub lines: Vec<usize>,
    /// The whole program after the edit that it offers.
    pub edited: Option<String>,
}

/// What is known of the text.
#[derive(Clone, Copy)]
pub enum Attempt<'a> {
    /// It has no command.
    Blank,
    /// With the first of its errors.
    Unreadable(&'a Diagnostic),
    /// It is a typed answer, or a test's settings allow no check that would show a fault.
    Unchecked,
    /// It has not earned full points.
    Wrong {
        program: &'a Executable,
        verdict: &'a Verdict,
        family: &'a Family<'a>,
    },
}

pub struct Ladder<'a> {
    pub task: &'a Task,
    pub source: &'a Source,
    pub attempt: Attempt<'a>,
}

impl Hint {
    fn new(rung: Rung, text: impl Into<String>) -> Self {
        Self {
            rung,
            text: text.into(),
            lines: Vec::new(),
            edited: None,
        }
    }

    fn at(self, lines: Vec<usize>) -> Self {
        Self { lines, ..self }
    }

    fn making(self, edited: String) -> Self {
        let edited = Some(edited);
        Self { edited, ..self }
    }

    /// With its title, for a terminal.
    pub fn plain(&self) -> String {
        let lines: Vec<_> = self.text.lines().map(safe).collect();
        format!("{}. {}", self.rung.title(), lines.join("\n"))
    }
}

impl Attempt<'_> {
    pub fn is_blank(source: &Source) -> bool {
        let clauses = Listing::of(source).clauses;
        !clauses.iter().any(|clause| clause.starts_statement())
    }
}

impl Ladder<'_> {
    /// The first rungs, which take no search.
    pub fn gentle(&self) -> Vec<Hint> {
        let plan = Hint::new(Rung::Plan, self.plan());
        let idea = self.task.idea().map(|idea| Hint::new(Rung::Idea, idea));
        let (question, idea) = match self.attempt {
            Attempt::Blank => return vec![plan, self.first_step()],
            Attempt::Unchecked => return idea.into_iter().chain([plan]).collect(),
            Attempt::Unreadable(error) => (
                question::of_error(error),
                Hint::new(Rung::Idea, question::idea_of_error(error)),
            ),
            Attempt::Wrong { verdict, .. } => (
                question::of_verdict(verdict, self.source),
                idea.unwrap_or_else(|| Hint::new(Rung::Idea, question::usual_idea(verdict))),
            ),
        };
        if self.is_starter() {
            let start = format!("Сначала разберитесь, что уже написано. {question}");
            return vec![plan, Hint::new(Rung::Start, start), idea];
        }
        vec![Hint::new(Rung::Question, question), idea]
    }

    /// The line and the edit. Without a correction they tell only what the run has shown.
    pub fn precise(&self, correction: Option<&Correction>) -> Vec<Hint> {
        match (self.attempt, correction) {
            (Attempt::Blank | Attempt::Unchecked, _) => Vec::new(),
            (Attempt::Unreadable(error), _) => {
                vec![place::of_error(error, self.source), self.fix_of(error)]
            }
            (_, Some(correction)) => self.of_correction(correction),
            (
                Attempt::Wrong {
                    program,
                    verdict,
                    family,
                },
                None,
            ) => {
                let next = verdict.smallest.as_ref().and_then(|_| self.next_step());
                let place = place::of_verdict(program, verdict, family);
                vec![place, next.unwrap_or_else(|| self.no_edit())]
            }
        }
    }

    fn is_starter(&self) -> bool {
        likeness::words(self.source.text()).eq(likeness::words(&self.task.starter))
    }

    fn plan(&self) -> String {
        let mut steps = self.task.plan();
        if steps.is_empty() {
            let usual = self.task.problem().map_or(USUAL_PLAN, |_| READING_PLAN);
            steps = usual.map(str::to_owned).into();
        }
        let numbered = (1..)
            .zip(steps)
            .map(|(number, step)| format!("\n{number}. {step}"));
        format!("Задачу можно решить так:{}", String::from_iter(numbered))
    }

    fn of_correction(&self, correction: &Correction) -> Vec<Hint> {
        let advice: Vec<_> = correction
            .advice()
            .iter()
            .map(|own| sentence(own))
            .collect();
        let text = format!("{}.\n{}", correction.promise(), advice.join("\n"));
        let edited = apply_edits(self.source.text(), &correction.edits());
        vec![
            Hint::new(Rung::Line, correction.pointer()).at(correction.lines()),
            Hint::new(Rung::Edit, text).making(edited),
        ]
    }

    /// It mends the writing, and promises nothing of the solution.
    fn fix_of(&self, error: &Diagnostic) -> Hint {
        let old = self.source.text();
        let edited = apply_edits(old, &error.fix);
        if edited == old || !self.task.protected(old).are_in(&edited) {
            let text = "Готовой правки нет. Найдите такую же команду в уроке или в примере \
                        и сравните её со своей, слово за словом.";
            return Hint::new(Rung::Edit, text);
        }
        let text = format!(
            "Эту ошибку в записи можно убрать так:\n{}\nПотом проверьте решение.",
            place::changed_lines(old, &edited)
        );
        Hint::new(Rung::Edit, text).making(edited)
    }

    fn no_edit(&self) -> Hint {
        let mut text = "Небольшой правки, после которой решение станет верным, не нашлось. \
                        Сверьте программу с планом."
            .to_owned();
        // A starter's ladder has begun with the plan.
        if !self.is_starter() {
            text += &format!(" {}", self.plan());
        }
        // The teacher is told what the pupil has seen, and that is no edit.
        Hint::new(Rung::Plan, text)
    }
}
