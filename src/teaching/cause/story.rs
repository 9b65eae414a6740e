//! The observer of the second run. It keeps only the latest of each thing, so it does not grow
//! with the number of steps.

use std::collections::{BTreeMap, HashMap};

use super::site::Site;
use crate::actors::robot::Robot;
use crate::base::source::Span;
use crate::language::eval::{Event, Observer, View};
use crate::language::library::{Aspect, Effect, RunResult};
use crate::language::sema::ir::VariableId;
use crate::language::types::Mode;

/// When something happened.
#[derive(Clone, Copy, Default)]
pub struct Time {
    pub step: u64,
    /// How many moves the Robot had made.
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
    pub on_entry: Vec<(VariableId, String)>,
    pub writes: HashMap<VariableId, (Span, Time)>,
    pub loops: BTreeMap<Span, LoopRecord>,
    pub answers: BTreeMap<Span, (bool, Time)>,
    /// How often the failed command has been started.
    pub tries: u64,
}

/// A question to the Robot, followed whether or not the program asks it.
pub struct QuestionRecord {
    pub span: Span,
    pub name: &'static str,
    pub answer: bool,
    /// The command after which the answer last changed.
    pub changed_by: Option<Span>,
}

pub struct Story<'s> {
    site: &'s Site<'s>,
    pub now: Time,
    last_step: Span,
    /// By depth.
    calls: Vec<CallRecord>,
    /// The depth at which the algorithm last made a step.
    depth: usize,
    pub questions: Vec<QuestionRecord>,
}

impl<'s> Story<'s> {
    pub fn new(site: &'s Site<'s>, robot: Option<&Robot>) -> Self {
        let record = |&(span, name): &(Span, &'static str)| {
            let answer = robot?.would_answer(name)?;
            Some(QuestionRecord {
                span,
                name,
                answer,
                changed_by: None,
            })
        };
        Self {
            site,
            now: Time::default(),
            last_step: Span::default(),
            calls: vec![CallRecord::default()],
            depth: 0,
            questions: site.questions.iter().filter_map(record).collect(),
        }
    }

    /// The call that failed.
    pub fn call(&self) -> &CallRecord {
        &self.calls[self.depth]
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
        self.now.step += 1;
        self.last_step = span;
        let site = self.site;
        let now = self.now;
        let Some(call) = self.record_at(span, view) else {
            return;
        };
        if site.path.last().is_some_and(|failed| failed.span == span) {
            call.tries += 1;
        }
        let first = site.writers.partition_point(|&(writer, _)| writer < span);
        for (_, variable) in site.writers[first..]
            .iter()
            .take_while(|(writer, _)| *writer == span)
        {
            call.writes.insert(*variable, (span, now));
        }
    }

    fn enter(&mut self, header: Span, view: View) {
        let site = self.site;
        let Some(algorithm) = site.algorithm.filter(|algorithm| algorithm.span == header) else {
            return;
        };
        let Some(call) = self.record_at(header, view) else {
            return;
        };
        *call = CallRecord::default();
        for parameter in &algorithm.parameters {
            if site.variables.contains(&parameter.variable) && parameter.mode != Mode::Out {
                call.on_entry
                    .push((parameter.variable, view.value(parameter.variable)));
            }
        }
    }

    fn follow_robot(&mut self, aspect: Aspect, view: View) {
        self.now.moves += u64::from(aspect == Aspect::Position);
        let Some(robot) = view.actor::<Robot>() else {
            return;
        };
        for question in &mut self.questions {
            if robot.would_answer(question.name) != Some(question.answer) {
                question.answer = !question.answer;
                question.changed_by = Some(self.last_step);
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
            Event::Pass(span) if let Some(call) = self.record_at(span, view) => {
                call.loops
                    .entry(span)
                    .and_modify(|record| record.passes += 1);
            }
            Event::Acted {
                builtin,
                answer: Some(_),
                ..
            } if let Effect::Changes(aspect) = builtin.effect => {
                self.follow_robot(aspect, view);
            }
            _ => {}
        }
        Ok(())
    }
}
