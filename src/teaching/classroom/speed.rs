//! How fast a program plays, and what the speed counts.

use serde::{Deserialize, Serialize};

use super::Classroom;
use crate::base::limits;
use crate::language::eval::Executable;
use crate::language::library::Effect;
use crate::language::sema::uses::{self, Usage};
use crate::teaching::debug::Goal;

/// Commands in a second.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];

/// An index into `SPEEDS`; past them is instant.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Speed(usize);

impl Speed {
    const USUAL: Self = Self(3);
    const INSTANT: Self = Self(SPEEDS.len());

    pub fn per_second(self) -> Option<u32> {
        SPEEDS.get(self.0).copied()
    }

    pub(super) fn faster(self) -> Self {
        Self(self.0 + 1)
    }

    pub(super) fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

pub(super) fn commands_an_actor(program: &Executable) -> bool {
    let is_command = |used: Usage| match used {
        Usage::Builtin(builtin) => matches!(builtin.effect, Effect::Changes(_)),
        _ => false,
    };
    let mut used = program
        .tree
        .blocks()
        .flat_map(|block| uses::of_block(block));
    limits::with_deep_stack(|| used.any(is_command))
}

impl Classroom {
    /// Whether there is an actor or a chase to watch.
    fn has_actions(&self) -> bool {
        match (&self.document.hunt, &self.session) {
            (Some(_), _) => true,
            (_, Some(_)) => self.run_commands_an_actor,
            (_, None) => self.view().has_actors(),
        }
    }

    /// Until the person chooses, a program that only computes does not keep them waiting.
    pub(super) fn speed(&self) -> Speed {
        match self.chosen_speed {
            Some(chosen) => chosen,
            None if self.has_actions() => Speed::USUAL,
            None => Speed::INSTANT,
        }
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.chosen_speed = Some(Speed(speed.0.min(Speed::INSTANT.0)));
        self.keep_pace();
    }

    /// How far a playing program goes at a time.
    pub(super) fn pace(&self) -> Goal {
        match self.speed().per_second() {
            None => Goal::End,
            Some(_) if self.has_actions() => Goal::Action,
            Some(_) => Goal::NEXT_STEP,
        }
    }

    /// Tells the pace to a run that is already on its way.
    fn keep_pace(&mut self) {
        let pace = self.pace();
        if let Some(session) = self.session.as_mut().filter(|_| self.is_playing) {
            session.redirect(pace);
        }
    }
}
