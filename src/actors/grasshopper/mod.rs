//! Кузнечик: it has one jump forwards and one back along the whole numbers, and repaints them.

mod error;
mod goals;
mod kz;
mod scene;

use std::collections::{BTreeSet, VecDeque};

use self::error::GrasshopperError;
use super::field::Direction;
use super::scene::Scene;
use super::{ActorFile, ActorKind, ActorState, Button, Setting, TaskSection};
use crate::base::limits;
use crate::language::library::{
    Actor, Aspect, Builtin, BuiltinModule, Effect, Host, RunResult, RuntimeError, Value, Word,
};

pub const KIND: ActorKind = ActorKind {
    module: &GRASSHOPPER,
    start: Some(|| Box::new(Grasshopper::default())),
    file: Some(ActorFile {
        extensions: &["kz"],
        title: "обстановка Кузнечика",
        read: |source| Ok(Box::new(kz::read(source)?)),
    }),
    section: Some(TaskSection {
        heading: "кузнечик",
        goals: &[goals::REACH, goals::PAINT],
    }),
};

const FORWARD: &str = "вперед N";
const BACK: &str = "назад N";
const REPAINT: &str = "перекрасить";

static GRASSHOPPER: BuiltinModule = BuiltinModule {
    name: "Кузнечик",
    builtins: &[
        Builtin::numbered(FORWARD, MOVES, |host, a| {
            grasshopper(host)?.jump_forward(a[0].int())
        }),
        Builtin::numbered(BACK, MOVES, |host, a| {
            grasshopper(host)?.jump_back(a[0].int())
        }),
        Builtin::action(REPAINT, None, Effect::Changes(Aspect::Paint), |host| {
            grasshopper(host)?.repaint()
        }),
    ],
    aliases: &[("перекрась", REPAINT)],
    ..BuiltinModule::EMPTY
};

const MOVES: Effect = Effect::Changes(Aspect::Position);

/// What KuMir allows in a setup.
const LONGEST_JUMP: i32 = 999;
const LINE_END: i32 = 1024;

/// The jumps that a picture shows.
const TRAIL: usize = 12;

fn grasshopper<'h>(host: &'h mut Host) -> RunResult<&'h mut Grasshopper> {
    host.actor(&GRASSHOPPER)
}

#[derive(Clone, Debug, PartialEq)]
struct Grasshopper {
    forward: i32,
    back: i32,
    start: i32,
    /// They bind only the remote, as in KuMir.
    borders: Option<[i32; 2]>,
    flags: BTreeSet<i32>,
    position: i32,
    /// The flags on which a jump has landed.
    reached: BTreeSet<i32>,
    painted: BTreeSet<i32>,
    /// Where the last jumps began, the oldest first.
    trail: VecDeque<i32>,
}

impl Default for Grasshopper {
    fn default() -> Self {
        Self {
            forward: 3,
            back: 2,
            start: 0,
            borders: None,
            flags: BTreeSet::new(),
            position: 0,
            reached: BTreeSet::new(),
            painted: BTreeSet::new(),
            trail: VecDeque::new(),
        }
    }
}

impl Grasshopper {
    fn jump_forward(&mut self, length: i32) -> RunResult<Value> {
        if length != self.forward {
            return Err(self.no_such_jump(format!("вперед {length}")));
        }
        self.land(self.position + length)
    }

    fn jump_back(&mut self, length: i32) -> RunResult<Value> {
        if length != self.back {
            return Err(self.no_such_jump(format!("назад {length}")));
        }
        self.land(self.position - length)
    }

    /// An answer to a task is read before its setup is known, so a wrong jump may get this far.
    fn no_such_jump(&self, written: String) -> Box<RuntimeError> {
        RuntimeError::custom(GrasshopperError::NoSuchJump(written, self.jumps())).into()
    }

    fn jumps(&self) -> [String; 2] {
        [
            format!("вперед {}", self.forward),
            format!("назад {}", self.back),
        ]
    }

    fn land(&mut self, cell: i32) -> RunResult<Value> {
        if cell.abs() > limits::GRASSHOPPER_RANGE {
            return Err(RuntimeError::custom(GrasshopperError::TooFar).into());
        }
        if self.trail.len() == TRAIL {
            self.trail.pop_front();
        }
        self.trail.push_back(self.position);
        self.position = cell;
        if self.flags.contains(&cell) {
            self.reached.insert(cell);
        }
        Ok(().into())
    }

    fn repaint(&mut self) -> RunResult<Word> {
        if !self.painted.remove(&self.position) {
            if self.painted.len() >= limits::PAINTED_OUTSIDE {
                return Err(RuntimeError::custom(GrasshopperError::TooMuchPaint).into());
            }
            self.painted.insert(self.position);
        }
        Ok(().into())
    }
}

impl Actor for Grasshopper {
    /// A flag stays reached, so their number tells whether any was added.
    fn snapshot(&self) -> Vec<u64> {
        let cells = [&self.position].into_iter().chain(&self.painted);
        let cells = cells.map(|cell| cell.cast_unsigned().into());
        cells.chain([self.reached.len() as u64]).collect()
    }
}

impl ActorState for Grasshopper {
    fn kind(&self) -> &'static ActorKind {
        &KIND
    }

    fn file_text(&self) -> Option<String> {
        Some(kz::write(self))
    }

    fn number_in(&self, command: &str) -> Option<i32> {
        match command {
            FORWARD => Some(self.forward),
            BACK => Some(self.back),
            _ => None,
        }
    }

    fn buttons(&self) -> Vec<Button> {
        let [forward, back] = self.jumps();
        vec![
            Button::arrow(Direction::Left, back),
            Button::arrow(Direction::Right, forward),
            Button::new(REPAINT),
        ]
    }

    fn remote_objection(&self) -> Option<&'static str> {
        let [left, right] = self.borders?;
        let has_left = !self.trail.is_empty() && !(left..=right).contains(&self.position);
        has_left.then_some("за границу с пульта прыгать нельзя")
    }

    fn settings(&self) -> Vec<Setting> {
        let flags = self.flags.iter().copied().collect();
        let borders = self.borders.into_iter().flatten().collect();
        vec![
            Setting::number("Прыжок вперёд", self.forward, 0, LONGEST_JUMP),
            Setting::number("Прыжок назад", self.back, 0, LONGEST_JUMP),
            Setting::number("Начало", self.start, -LINE_END, LINE_END),
            Setting::list("Флажки", flags, -LINE_END, LINE_END),
            Setting::list("Две границы", borders, -kz::LAST_BORDER, kz::LAST_BORDER),
        ]
    }

    fn adjust(&mut self, setting: usize, numbers: &[i32]) {
        match (setting, numbers) {
            (0, &[length]) => self.forward = length,
            (1, &[length]) => self.back = length,
            (2, &[cell]) => (self.start, self.position) = (cell, cell),
            (3, cells) => self.flags = cells.iter().copied().collect(),
            (4, &[one, other]) => self.borders = Some([one.min(other), one.max(other)]),
            (4, []) => self.borders = None,
            _ => {}
        }
    }

    fn scene(&self) -> Option<Scene<'_>> {
        Some(Scene::Own(self))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + 16 * (self.painted.len() + self.flags.len() + TRAIL)
    }
}
