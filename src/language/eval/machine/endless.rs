//! Proves that a loop will never end.
//!
//! If all variables and actors are exactly as they were after an earlier pass of the same run of a
//! loop, and nothing came from outside meanwhile, the same passes will follow for ever. Samples are
//! compared by hash (Brent's method); a full copy is made only on suspicion, and it alone proves.
//! Samples are spaced by the size of the state, so watching costs a fixed small share of the run.

use std::hash::{BuildHasher, Hash, Hasher};

use super::{Eval, Machine};
use crate::base::diagnostic::Limit;
use crate::base::source::Span;
use crate::language::library::{Text, Word};

/// A small program's first passes are all sampled, so that its dialogue stays short.
const EAGER_TICKS: u64 = 64;
const SMALL_STATE: u64 = 64;
const LEAST_GAP: u64 = 1024;
const TICKS_PER_WORD: u64 = 32;

pub struct RepeatDetector {
    due: u64,
    samples: Option<Box<Samples>>,
}

#[derive(Default)]
struct Samples {
    outside_events: u64,
    hash: Option<u64>,
    since_hash: u64,
    horizon: u64,
    suspect: Option<Snapshot>,
}

#[derive(PartialEq)]
struct Snapshot {
    words: Vec<Word>,
    texts: Vec<Option<Text>>,
    actors: Vec<Vec<u64>>,
}

impl Machine<'_> {
    fn actor_snapshots(&self) -> Vec<Vec<u64>> {
        self.host
            .actors
            .iter()
            .map(|actor| actor.snapshot())
            .collect()
    }

    fn state_hash(&self) -> u64 {
        let mut hasher = foldhash::fast::FixedState::default().build_hasher();
        (&self.words[..self.top], self.actor_snapshots()).hash(&mut hasher);
        self.registers_in_use()
            .for_each(|word| word.hash(&mut hasher));
        // Many strings may share one long buffer, so only their starts are hashed.
        for text in self.texts.iter().flatten() {
            (text.len(), &text[..text.len().min(16)]).hash(&mut hasher);
        }
        hasher.finish()
    }

    fn state(&self) -> Snapshot {
        Snapshot {
            words: self.words[..self.top]
                .iter()
                .copied()
                .chain(self.registers_in_use())
                .collect(),
            texts: self.texts.clone(),
            actors: self.actor_snapshots(),
        }
    }
}

impl RepeatDetector {
    #[inline(always)]
    pub fn new(machine: &Machine) -> Self {
        Self {
            due: machine.counters.ticks
                + if machine.counters.ticks < EAGER_TICKS {
                    0
                } else {
                    LEAST_GAP
                },
            samples: None,
        }
    }

    /// Most loops end before their first sample, and this spares them the call of a destructor.
    #[inline(always)]
    pub fn finish(self) {
        if let Some(samples) = self.samples {
            drop(samples);
        }
    }

    #[inline(always)]
    pub fn after_pass(&mut self, machine: &mut Machine, span: &Span) -> Eval<()> {
        if machine.counters.ticks < self.due {
            return Ok(());
        }
        (self.due, self.samples) = sample(self.samples.take(), machine)
            .ok_or_else(|| machine.fail(Limit::EndlessLoop, *span))?;
        Ok(())
    }
}

/// When to look again, or `None` if the state has provably repeated.
#[cold]
#[inline(never)]
fn sample(samples: Option<Box<Samples>>, machine: &Machine) -> Option<(u64, Option<Box<Samples>>)> {
    let size =
        (machine.top + machine.texts.len() + machine.host.text_bytes() / size_of::<Word>()) as u64;
    let is_eager = machine.counters.ticks < EAGER_TICKS && size < SMALL_STATE;
    let due = machine.counters.ticks
        + if is_eager {
            1
        } else {
            LEAST_GAP + size * TICKS_PER_WORD
        };
    let outside_events = machine.host.outside_events;
    let Some(mut samples) = samples.filter(|samples| samples.outside_events == outside_events)
    else {
        return Some((
            due,
            Some(Box::new(Samples {
                outside_events,
                ..Samples::default()
            })),
        ));
    };
    let hash = Some(machine.state_hash());
    let state = (hash == samples.hash).then(|| machine.state());
    if state.is_some() && state == samples.suspect {
        return None;
    }
    if samples.since_hash >= samples.horizon {
        *samples = Samples {
            hash,
            since_hash: 0,
            horizon: 2 * samples.horizon + 2,
            suspect: None,
            outside_events,
        };
    }
    samples.since_hash += 1;
    samples.suspect = samples.suspect.take().or(state);
    Some((due, Some(samples)))
}
