//! The observer of the second run. It keeps only the latest of each thing, so it does not grow
//! with the number of steps.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::site::Site;
use crate::actors::field::Point;
use crate::actors::robot::Robot;
use crate::base::source::Span;
use crate::language::eval::{Event, Observer, View};
use crate::language::library::{Aspect, Builtin, Effect, RunResult, Word};
use crate::language::sema::ir::{Home, VariableId};
use crate::language::types::{Mode, Type};

/// When something happened.
#[derive(Clone, Copy, Default)]
pub struct Time {
    pub step: u64,
    /// How many moves the actors had made.
    pub moves: u64,
}

/// The latest entry into a loop.
#[derive(Clone, Copy)]
pub struct LoopRecord {
    pub entered: Time,
    pub passes: u64,
    /// How often the failed command had been started before.
    pub tries: u64,
}

/// One call of the algorithm that failed.
#[derive(Default)]
pub struct CallRecord {
    pub entered: Time,
    pub on_entry: Vec<(VariableId, String)>,
    writes: HashMap<VariableId, (Span, Time)>,
    pub loops: BTreeMap<Span, LoopRecord>,
    pub answers: BTreeMap<Span, (bool, Time)>,
    /// How often the failed command has been started.
    pub tries: u64,
}

/// A question to an actor, followed whether or not the program asks it.
pub struct QuestionRecord {
    pub span: Span,
    pub name: &'static str,
    pub kind: Type,
    pub answer: Word,
    /// The command after which the answer last changed.
    pub changed_by: Option<Deed>,
}

/// A command to an actor, with the cell on which the Robot stood.
#[derive(Clone, Copy)]
pub struct Deed {
    pub span: Span,
    pub step: u64,
    pub cell: Point,
}

pub struct Story<'s> {
    site: &'s Site<'s>,
    pub now: Time,
    last_step: Span,
    cell: Point,
    global_writes: HashMap<VariableId, (Span, Time)>,
    /// Those of the site's writers that have run, in any call.
    pub writers_run: BTreeSet<Span>,
    /// By depth.
    calls: Vec<CallRecord>,
    /// The depth at which the algorithm last made a step.
    depth: usize,
    pub questions: Vec<QuestionRecord>,
}

fn robots_cell(view: View) -> Point {
    view.actor::<Robot>()
        .map(|robot| robot.field.robot)
        .unwrap_or_default()
}

impl<'s> Story<'s> {
    pub fn new(site: &'s Site<'s>) -> Self {
        Self {
            site,
            now: Time::default(),
            last_step: Span::default(),
            cell: Point::default(),
            global_writes: HashMap::new(),
            writers_run: BTreeSet::new(),
            calls: vec![CallRecord::default()],
            depth: 0,
            questions: Vec::new(),
        }
    }

    fn meet_actors(&mut self, view: View) {
        self.cell = robots_cell(view);
        for &(span, builtin) in &self.site.questions {
            if let (Some(kind), Some(answer)) = (builtin.result, view.would_answer(builtin.name)) {
                self.questions.push(QuestionRecord {
                    span,
                    name: builtin.name,
                    kind,
                    answer,
                    changed_by: None,
                });
            }
        }
    }

    /// The call that failed.
    pub fn call(&self) -> &CallRecord {
        &self.calls[self.depth]
    }

    /// The command that last gave a value to a global, or to a variable of the call that failed.
    pub fn last_write(&self, variable: VariableId) -> Option<(Span, Time)> {
        self.global_writes
            .get(&variable)
            .or(self.call().writes.get(&variable))
            .copied()
    }

    /// Absent outside the algorithm that failed.
    fn record_at(&mut self, span: Span, view: View) -> Option<&mut CallRecord> {
        let is_inside = match self.site.algorithm {
            Some(algorithm) => algorithm.span.to(algorithm.end).contains(span),
            None => view.depth() == 0,
        };
        if !is_inside {
            return None;
        }
        self.depth = view.depth();
        if self.calls.len() <= self.depth {
            self.calls.resize_with(self.depth + 1, CallRecord::default);
        }
        Some(&mut self.calls[self.depth])
    }

    fn step(&mut self, span: Span, view: View) {
        if self.now.step == 0 {
            self.meet_actors(view);
        }
        self.now.step += 1;
        self.last_step = span;
        let site = self.site;
        let now = self.now;
        let is_failed = site.path.last().is_some_and(|failed| failed.span == span);
        if let Some(call) = self.record_at(span, view) {
            call.tries += u64::from(is_failed);
        }

        let first = site.writers.partition_point(|&(writer, _)| writer < span);
        let own = site.writers[first..]
            .iter()
            .take_while(|(writer, _)| *writer == span);
        for &(_, variable) in own {
            self.writers_run.insert(span);
            if site.tree.variable(variable).home == Home::Global {
                self.global_writes.insert(variable, (span, now));
            } else if let Some(call) = self.record_at(span, view) {
                call.writes.insert(variable, (span, now));
            }
        }
    }

    fn enter(&mut self, header: Span, view: View) {
        let site = self.site;
        let Some(algorithm) = site.algorithm.filter(|algorithm| algorithm.span == header) else {
            return;
        };
        let entered = self.now;
        let Some(call) = self.record_at(header, view) else {
            return;
        };
        *call = CallRecord {
            entered,
            ..CallRecord::default()
        };
        for parameter in &algorithm.parameters {
            if site.variables.contains(&parameter.variable) && parameter.mode != Mode::Out {
                call.on_entry
                    .push((parameter.variable, view.value(parameter.variable)));
            }
        }
    }

    fn follow_actors(&mut self, builtin: &Builtin, view: View) {
        let cell = robots_cell(view);
        let deed = Deed {
            span: self.last_step,
            step: self.now.step,
            cell: self.cell,
        };
        self.cell = cell;
        self.now.moves += u64::from(builtin.effect == Effect::Changes(Aspect::Position));
        for question in &mut self.questions {
            if let Some(answer) = view
                .would_answer(question.name)
                .filter(|&answer| answer != question.answer)
            {
                question.answer = answer;
                question.changed_by = Some(deed);
            }
        }
    }
}

impl Observer for Story<'_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        let now = self.now;
        match event {
            Event::Step(span) => self.step(span, view),
            Event::Called(header) => self.enter(header, view),
            Event::Answer(span, answer) if let Some(call) = self.record_at(span, view) => {
                call.answers.insert(span, (answer, now));
            }
            Event::LoopEntered(span) if let Some(call) = self.record_at(span, view) => {
                call.loops.insert(
                    span,
                    LoopRecord {
                        entered: now,
                        passes: 0,
                        tries: call.tries,
                    },
                );
            }
            Event::Pass(span, _) if let Some(call) = self.record_at(span, view) => {
                call.loops
                    .entry(span)
                    .and_modify(|record| record.passes += 1);
            }
            Event::Acted {
                builtin,
                answer: Some(_),
                ..
            } if matches!(builtin.effect, Effect::Changes(_)) => {
                self.follow_actors(builtin, view);
            }
            _ => {}
        }
        Ok(())
    }
}
