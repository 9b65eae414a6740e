//! What stands in one cell of the register: an answer with its score, or a question for the teacher.

use super::{MAY_BE_HANDED, Version};
use crate::base::diagnostic::{Diagnostic, Rejection, SourceResult};
use crate::base::source::Source;
use crate::language::analyze::Analysis;
use crate::teaching::marking::identify::Effort;
use crate::teaching::task::{Basis, Correction, Family, Rung, Score, Trial, Verdict};

const FOR_TEACHER: &str = "посмотрите сами: ";

#[derive(Default)]
pub struct Marked {
    pub file: String,
    /// Absent where there was no program to judge.
    pub score: Option<Score>,
    pub reason: String,
    pub source: Option<Source>,
    /// Errors, repairs and failures, which point into `source`.
    pub messages: Vec<Diagnostic>,
    pub counterexamples: Vec<Trial>,
    /// The kind of its mistake, in words that fit every answer that has it.
    pub cause: Option<String>,
    pub correction: Option<Correction>,
    /// Another task of the homework, which it solves.
    pub solves_instead: Option<usize>,
    /// Its turn to be judged has not come yet.
    pub is_waiting: bool,
    /// All that the pupil has sent for the task. What counts comes first.
    pub versions: Vec<Version>,
    pub effort: Option<Effort>,
}

impl Marked {
    /// Fails only by the task's own fault.
    pub fn of(analysis: Analysis, family: &Family, corrects: bool) -> SourceResult<Self> {
        let mut correction = None;
        let verdict = match (analysis.executable(), Verdict::forfeited(&analysis)) {
            (_, Some(verdict)) => verdict,
            (Err(rejection), _) => return Ok(Self::refused(*rejection)),
            (Ok(program), _) => {
                let verdict = Verdict::of(&program, family)?;
                if corrects {
                    correction = Correction::find_single(&program, &verdict, family);
                }
                verdict
            }
        };
        let source = &analysis.source;
        let failures = verdict
            .counterexamples()
            .filter_map(|trial| trial.diagnostic(source));
        let appeal = if verdict.doubt.is_some() {
            FOR_TEACHER
        } else {
            ""
        };
        Ok(Self {
            score: Some(verdict.score()),
            reason: format!("{appeal}{}", verdict.reason(source)),
            cause: verdict.kind_of_fault(source),
            messages: [
                failures.collect(),
                analysis.errors.clone(),
                analysis.warnings(),
            ]
            .concat(),
            counterexamples: verdict.counterexamples().cloned().collect(),
            correction,
            source: Some(analysis.source),
            ..Self::default()
        })
    }

    pub fn of_typed(verdict: &Verdict, answer: &Source) -> Self {
        let reason = verdict.reason(answer);
        let marked = match verdict.mark() {
            None => Self::for_teacher(&reason),
            Some(_) => Self {
                cause: (!verdict.is_full()).then(|| reason.clone()),
                reason,
                ..Self::default()
            },
        };
        Self {
            score: Some(verdict.score()),
            source: Some(answer.clone()),
            ..marked
        }
    }

    pub fn refused(rejection: Rejection) -> Self {
        let first = rejection.diagnostics.first();
        let place = rejection
            .diagnostics
            .iter()
            .find_map(|diagnostic| diagnostic.span);
        let line = place.map(|span| format!(" (строка {})", rejection.source.line_name(span)));
        let reason = format!(
            "{FOR_TEACHER}{}{}",
            first.map_or("", |first| &first.message),
            line.unwrap_or_default()
        );
        Self {
            reason,
            cause: first.map(|first| format!("ошибка в тексте: {}", first.message)),
            source: Some(rejection.source),
            messages: rejection.diagnostics,
            ..Self::default()
        }
    }

    /// One without a mark.
    pub fn for_teacher(reason: &str) -> Self {
        Self {
            reason: format!("{FOR_TEACHER}{reason}"),
            ..Self::default()
        }
    }

    pub fn waiting() -> Self {
        Self {
            reason: "ещё не проверено".into(),
            is_waiting: true,
            ..Self::default()
        }
    }

    /// There is an answer, and the teacher should look at it.
    pub fn needs_a_look(&self) -> bool {
        let is_unsure = self.points().is_none() || self.is_cut_short();
        is_unsure && !self.is_waiting && self.bare_reason() != MAY_BE_HANDED
    }

    /// Without its appeal to the teacher.
    pub fn bare_reason(&self) -> &str {
        self.reason.trim_start_matches(FOR_TEACHER)
    }

    /// Absent where the teacher must look.
    pub fn points(&self) -> Option<u8> {
        self.score?.points
    }

    pub fn is_full(&self) -> bool {
        self.score.is_some_and(Score::is_full)
    }

    /// It has points, but not all.
    pub fn is_wrong(&self) -> bool {
        self.points().is_some() && !self.is_full()
    }

    pub fn is_proved(&self) -> bool {
        self.score.is_some_and(|score| score.basis == Basis::Proved)
    }

    pub fn is_cut_short(&self) -> bool {
        self.score
            .is_some_and(|score| score.basis == Basis::CutShort)
    }

    /// Those that the pupil has taken, in words. Absent where there were none, or it is not known.
    pub fn hints(&self) -> Option<String> {
        Rung::listed(&self.effort.as_ref()?.hints)
    }

    pub fn in_brief(&self) -> String {
        match self.score.zip(self.points()) {
            Some((score, points)) => format!("{points} из {}", score.out_of),
            None => "?".into(),
        }
    }

    /// Turns its points into a question, and keeps what the check has found.
    pub fn withhold(&mut self, doubt: &str) {
        self.reason = format!(
            "{FOR_TEACHER}{doubt}; проверка даёт {}: {}",
            self.in_brief(),
            self.reason
        );
        self.cause = None;
        if let Some(score) = &mut self.score {
            score.points = None;
        }
    }
}
