//! The counters of a run: steps and cost, which bound it, and ticks, which pace its other checks.

use super::{Eval, Halt, Machine};
use crate::base::diagnostic::Limit;
use crate::base::source::Span;
use crate::language::eval::{Settings, cost};
use crate::language::library::RunResult;

/// Loop passes and calls between two polls of the world.
const POLL_TICKS: u64 = 4096;
/// Copied characters or cleared elements that count as one step.
const WORK_PER_STEP: usize = 64;

/// Both bounds count down, and a step looks at only one of them.
pub struct Counters {
    steps_left: u64,
    cost_left: u64,
    /// Once the cost is past its bound, the steps are kept here, so that the next one fails.
    withheld_steps: Option<u64>,
    overspent: u64,
    /// Loop passes and calls so far.
    pub ticks: u64,
    pub next_poll: u64,
}

impl Counters {
    pub fn new(settings: Settings) -> Self {
        Self {
            steps_left: settings.max_steps.unwrap_or(u64::MAX),
            cost_left: settings.max_cost,
            withheld_steps: None,
            overspent: 0,
            ticks: 0,
            next_poll: POLL_TICKS,
        }
    }

    #[inline(always)]
    pub fn charge(&mut self, cost: u64) {
        match self.cost_left.checked_sub(cost) {
            Some(left) => self.cost_left = left,
            None => {
                std::hint::cold_path();
                self.overspent = self
                    .overspent
                    .saturating_add(cost - std::mem::take(&mut self.cost_left));
                self.withheld_steps
                    .get_or_insert(std::mem::take(&mut self.steps_left));
            }
        }
    }
}

impl Machine<'_> {
    pub fn cost(&self) -> u64 {
        (self.settings.max_cost - self.counters.cost_left).saturating_add(self.counters.overspent)
    }

    /// `steps` is 1, or 0 where the command counts for itself.
    #[inline(always)]
    pub fn count(&mut self, steps: u64, span: &Span) -> Eval<()> {
        let (left, is_over) = self.counters.steps_left.overflowing_sub(steps);
        self.counters.steps_left = left;
        if is_over {
            Err(self.run_out(span))
        } else {
            Ok(())
        }
    }

    /// For a node that is the same in every mode, and has a step of its own in a counted run.
    #[inline(always)]
    pub fn count_if(&mut self, counts: bool, span: &Span) -> Eval<()> {
        if counts { self.count(1, span) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn run_out(&mut self, span: &Span) -> Halt {
        let limit = match self.counters.withheld_steps {
            Some(1..) => Limit::Cost,
            _ => Limit::Steps(self.settings.max_steps.unwrap_or(u64::MAX)),
        };
        self.fail(limit, *span)
    }

    /// As [`Self::at`], after work on whole strings or tables, which counts towards the limits.
    #[inline(always)]
    pub fn after_work<T>(&mut self, span: Span, outcome: RunResult<T>) -> Eval<T> {
        if self.host.work >= WORK_PER_STEP {
            self.count_work();
        }
        self.at(span, outcome)
    }

    #[inline(never)]
    fn count_work(&mut self) {
        let work = std::mem::take(&mut self.host.work) as u64;
        let steps = work / WORK_PER_STEP as u64;
        let counters = &mut self.counters;
        counters.charge(work.saturating_mul(cost::ELEMENT));
        let left = counters
            .withheld_steps
            .as_mut()
            .unwrap_or(&mut counters.steps_left);
        *left = left.saturating_sub(steps);
        counters.ticks = counters.ticks.wrapping_add(steps);
    }

    #[inline(always)]
    pub fn tick(&mut self, span: &Span) -> Eval<()> {
        self.tick_by(1, span)
    }

    #[inline(always)]
    pub fn tick_by(&mut self, ticks: u64, span: &Span) -> Eval<()> {
        self.counters.ticks += ticks;
        if self.counters.ticks >= self.counters.next_poll {
            self.poll(span)
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self, span: &Span) -> Eval<()> {
        self.counters.next_poll = self.counters.ticks + POLL_TICKS;
        let outcome = self.reserve(0).and_then(|()| self.host.world.poll());
        self.at(*span, outcome)
    }
}
