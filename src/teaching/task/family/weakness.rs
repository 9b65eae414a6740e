//! Whether a family asks less of a pupil than its model solution suggests.

use std::collections::BTreeMap;

use super::Family;
use crate::base::diagnostic::Code::W37;
use crate::base::diagnostic::{Diagnostic, Rejection, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::count;
use crate::base::source::Span;
use crate::language::eval::{Event, Executable, Observer, View};
use crate::language::library::RunResult;
use crate::language::sema::ir::{LoopHead, StatementKind};
use crate::language::sema::uses;
use crate::teaching::task::Trial;

enum Weakness {
    /// The model waits for a condition, but no length is unknown. With the number of fields.
    Bounded(usize),
    /// A loop with a condition always makes so many passes.
    CountedLoop(usize),
}

impl ToDiagnostic for Weakness {
    fn describe(&self) -> Diagnostic {
        let new = |message: String| Diagnostic::new(W37, format!("слабая задача: {message}"));
        match *self {
            Self::Bounded(fields) => {
                let fields = count(fields, ["поле", "поля", "полей"]);
                new(format!(
                    "в проверке {fields}, и нет длины, которая растёт без предела"
                ))
                .hint(
                    "задачу можно решить, отсчитывая шаги; напишите под рисунком, например, \
                         «столбец 2: от 1» без «до», а в генераторе возьмите длина(1)",
                )
            }
            Self::CountedLoop(0) => new("этот цикл не выполняется ни разу".into())
                .hint("решение без него тоже получит полный балл; добавьте случай, где он нужен"),
            Self::CountedLoop(passes) => {
                let times = count(passes, ["раз", "раза", "раз"]);
                new(format!("этот цикл всегда выполняется ровно {times}")).hint(format!(
                    "решение с «нц {passes} раз» тоже получит полный балл; если эта длина \
                     неизвестна, пусть она меняется"
                ))
            }
        }
    }
}

#[derive(Default)]
struct Passes {
    /// Of the first time that the loop ran.
    first: Option<usize>,
    /// Since it was last entered.
    current: Option<usize>,
}

impl Passes {
    /// Ends the present count, and tells whether it was the same as the first.
    fn settle(&mut self) -> bool {
        let current = self.current.take();
        current.is_none_or(|passes| *self.first.get_or_insert(passes) == passes)
    }
}

/// The loops with a condition that have so far made the same number of passes each time.
struct SteadyLoops(BTreeMap<Span, Passes>);

impl SteadyLoops {
    fn of(program: &Executable) -> Self {
        let mut loops = BTreeMap::new();
        for block in program.tree.blocks() {
            uses::walk(block, &mut |statement| {
                if let StatementKind::Loop(own) = &statement.kind
                    && (matches!(own.head, LoopHead::While(_)) || own.until.is_some())
                {
                    loops.insert(statement.span, Passes::default());
                }
            });
        }
        Self(loops)
    }
}

impl Observer for SteadyLoops {
    fn see(&mut self, event: Event, _: View) -> RunResult<()> {
        let (Event::LoopEntered(span) | Event::Pass(span, _)) = event else {
            return Ok(());
        };
        let Some(passes) = self.0.get_mut(&span) else {
            return Ok(());
        };
        if matches!(event, Event::Pass(..)) {
            *passes.current.get_or_insert(0) += 1;
        } else if passes.settle() {
            passes.current = Some(0);
        } else {
            self.0.remove(&span);
        }
        Ok(())
    }
}

impl Family<'_> {
    /// Warnings for the task's author, if there are any. Its model solution must be right.
    pub fn weaknesses(&self) -> Option<Rejection> {
        let model = self.task.solution()?;
        let loops = SteadyLoops::of(model);
        let first_loop = *loops.0.keys().next()?;
        let diagnostics = if self.has_fields() && !self.shape.has_lengths() {
            vec![Weakness::Bounded(self.samples.len()).at(first_loop)]
        } else {
            self.counted_loops(model, loops)?
        };
        Some(Rejection {
            source: model.source.clone(),
            diagnostics,
        })
    }

    /// Absent where there are none, or it would take too long to know.
    fn counted_loops(&self, model: &Executable, mut loops: SteadyLoops) -> Option<Vec<Diagnostic>> {
        let mut spent = 0;
        for (_, sample) in &self.samples {
            spent += Trial::run(model, sample, self.options, Some(&mut loops)).cost;
            loops.0.retain(|_, passes| passes.settle());
            if loops.0.is_empty() || spent > limits::FAMILY_COST / 10 {
                return None;
            }
        }
        let warning = |(span, passes): (Span, Passes)| {
            Weakness::CountedLoop(passes.first.unwrap_or(0)).at(span)
        };
        Some(loops.0.into_iter().map(warning).collect())
    }
}
