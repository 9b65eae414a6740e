//! All that a run can touch beside its variables.

use std::any::Any;
use std::ops::Range;

use super::streams::Streams;
use super::world::World;
use super::{BuiltinModule, RunResult, RuntimeError, Text, Word};
use crate::base::diagnostic::Limit;

/// The state behind an actor's module.
pub trait Actor: Any {
    /// Equal at two moments of one run only if the actor is in exactly the same state.
    fn snapshot(&self) -> Vec<u64>;

    /// What a question without arguments would give now, without asking it.
    fn would_answer(&self, _question: &str) -> Option<Word> {
        None
    }
}

pub struct Host<'a> {
    pub world: &'a mut dyn World,
    pub actors: Vec<&'a mut dyn Actor>,
    pub streams: Streams,
    /// Grows whenever the run meets input, chance, the clock or a file.
    pub outside_events: u64,
    /// Characters copied since the evaluator last counted them as steps.
    pub work: usize,
    /// What `@поставить оценку` gave.
    pub mark: Option<i32>,
    pub drew_random: bool,
    /// The text of the value that is being read or printed. One string serves them all.
    pub scratch: String,
    random: fastrand::Rng,
    memory_limit: usize,
    /// Bytes of variables and tables, which the evaluator keeps.
    pub stack_bytes: usize,
    /// Strings that were on this thread before the run.
    foreign_bytes: usize,
}

impl<'a> Host<'a> {
    pub fn new(
        world: &'a mut dyn World,
        actors: Vec<&'a mut dyn Actor>,
        seed: u64,
        memory_limit: usize,
    ) -> Self {
        Self {
            world,
            actors,
            streams: Streams::default(),
            outside_events: 0,
            work: 0,
            mark: None,
            drew_random: false,
            scratch: String::new(),
            random: fastrand::Rng::with_seed(seed),
            memory_limit,
            stack_bytes: 0,
            foreign_bytes: Text::live_bytes(),
        }
    }

    /// The state of the actor whose module this is.
    #[inline(always)]
    pub fn actor<A: Actor>(&mut self, module: &BuiltinModule) -> RunResult<&mut A> {
        for actor in &mut self.actors {
            if let Some(found) = (&mut **actor as &mut dyn Any).downcast_mut() {
                return Ok(found);
            }
        }
        Err(absent(module))
    }

    pub fn peek_actor<A: Actor>(&self) -> Option<&A> {
        self.actors
            .iter()
            .find_map(|actor| (&**actor as &dyn Any).downcast_ref())
    }

    pub fn outside(&mut self) -> &mut dyn World {
        self.outside_events += 1;
        self.world
    }

    pub fn random(&mut self) -> &mut fastrand::Rng {
        self.outside_events += 1;
        self.drew_random = true;
        &mut self.random
    }

    pub fn text_bytes(&self) -> usize {
        Text::live_bytes().saturating_sub(self.foreign_bytes)
    }

    /// Checks that `bytes` more would stay within the limit on memory.
    pub fn reserve(&self, bytes: usize) -> RunResult<()> {
        if bytes.saturating_add(self.stack_bytes + self.text_bytes()) > self.memory_limit {
            return Err(Limit::Memory(self.memory_limit).into());
        }
        Ok(())
    }

    pub fn reserve_text(&mut self, length: usize) -> RunResult<()> {
        self.work = self.work.saturating_add(length);
        self.reserve(length.saturating_mul(size_of::<char>()))
    }

    /// Replaces a range of the text. A growing text gets room to grow further.
    #[inline]
    pub fn splice(&mut self, text: &mut Text, range: Range<usize>, new: &[char]) -> RunResult<()> {
        if text.try_splice(range.clone(), new) {
            self.work += new.len();
            return Ok(());
        }
        let length = text.len() - range.len() + new.len();
        let capacity = if length > text.len() {
            length + length / 2 + 4
        } else {
            length
        };
        self.reserve_text(capacity)?;
        *text = Text::joined(&[&text[..range.start], new, &text[range.end..]], capacity);
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn absent(module: &BuiltinModule) -> Box<RuntimeError> {
    RuntimeError::ActorAbsent(module.name).into()
}
