//! The counters of a run: steps and cost, which bound it, and ticks, which pace its other checks.

use super::{Eval, Machine};
use crate::base::diagnostic::Limit;
use crate::base::source::Span;
use crate::language::eval::watch::Step;
use crate::language::eval::{Settings, cost};
use crate::language::library::RunResult;

/// Loop passes and calls between two polls of the world.
const POLL_TICKS: u64 = 4096;
/// Copied characters or cleared elements that count as one step.
const WORK_PER_STEP: usize = 64;

/// Both bounds count down. A step looks only at the portion, so whatever needs its attention takes
/// the portion back.
pub struct Counters {
    /// The steps that may be made without a look at anything else.
    portion: u64,
    /// The rest of the bound on steps.
    spare: u64,
    /// The steps that were made, and the portion.
    given: u64,
    cost_left: u64,
    overspent: u64,
    /// Loop passes and calls so far.
    pub ticks: u64,
    pub next_poll: u64,
}

impl Counters {
    pub fn new(settings: Settings) -> Self {
        Self {
            portion: 0,
            spare: settings.max_steps.unwrap_or(u64::MAX),
            given: 0,
            cost_left: settings.max_cost,
            overspent: 0,
            ticks: 0,
            next_poll: POLL_TICKS,
        }
    }

    pub fn steps(&self) -> u64 {
        self.given - self.portion
    }

    /// If the portion lacks them, [`Machine::step_slowly`] must come next.
    #[inline(always)]
    pub fn take_steps(&mut self, steps: u64) -> bool {
        let (left, is_short) = self.portion.overflowing_sub(steps);
        self.portion = left;
        !is_short
    }

    pub fn give_portion(&mut self, most: u64) {
        self.portion = most.min(self.spare);
        self.spare -= self.portion;
        self.given += self.portion;
    }

    #[inline(always)]
    pub fn take_portion_back(&mut self) {
        self.spare += self.portion;
        self.given -= self.portion;
        self.portion = 0;
    }

    #[inline(always)]
    pub fn charge(&mut self, cost: u64) {
        match self.cost_left.checked_sub(cost) {
            Some(left) => self.cost_left = left,
            None => self.overspend(cost),
        }
    }

    #[cold]
    #[inline(never)]
    fn overspend(&mut self, cost: u64) {
        self.overspent = self.overspent.saturating_add(cost - self.cost_left);
        self.cost_left = 0;
        self.take_portion_back();
    }
}

impl Machine<'_> {
    pub fn cost(&self) -> u64 {
        (self.settings.max_cost - self.counters.cost_left).saturating_add(self.counters.overspent)
    }

    /// `steps` is 1, or 0 where the command counts for itself.
    #[inline(always)]
    pub fn count(&mut self, steps: u64, step: &Step) -> Eval<()> {
        if self.counters.take_steps(steps) {
            Ok(())
        } else {
            self.step_slowly(step).map(drop)
        }
    }

    /// For a node that is the same in every mode, and has a step of its own in a counted run.
    #[inline(always)]
    pub fn count_if(&mut self, counts: bool, step: &Step) -> Eval<()> {
        if counts { self.count(1, step) } else { Ok(()) }
    }

    /// Takes a step that the portion lacked, unless the run has come to one of its bounds.
    pub fn take_spare_step(&mut self, span: Span, is_seen: bool) -> Eval<()> {
        self.counters.portion = 0;
        if self.counters.spare == 0 {
            let bound = self.settings.max_steps.unwrap_or(u64::MAX);
            return Err(self.fail(Limit::Steps(bound), span));
        }
        if self.counters.overspent > 0 {
            return Err(self.fail(Limit::Cost, span));
        }
        self.counters.spare -= 1;
        self.counters.given += u64::from(is_seen);
        Ok(())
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
        if counters.spare < steps {
            counters.take_portion_back();
        }
        counters.spare = counters.spare.saturating_sub(steps);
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
        // An observer that rests gets a look at the run.
        self.counters.take_portion_back();
        let outcome = self.reserve(0).and_then(|()| self.host.world.poll());
        self.at(*span, outcome)
    }
}
