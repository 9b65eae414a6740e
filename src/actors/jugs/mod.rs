//! Водолей: three jugs, one of which must come to hold the goal.

pub mod vod;

use super::scene::Scene;
use super::scene::vessels::{Vessel, VesselsScene};
use super::{ActorKind, ActorState, RemoteLayout, SetupFile};
use crate::language::library::{
    Actor, Aspect, Builtin, BuiltinModule, Effect, Host, RunResult, Word,
};
use crate::language::types::Type;

pub const KIND: ActorKind = ActorKind {
    module: &JUGS,
    start: Some(|| Box::new(Jugs::default())),
    file: Some(SetupFile {
        extension: "vod",
        read: |source| Ok(Box::new(vod::read(source)?)),
    }),
    remote: RemoteLayout {
        arrows: None,
        buttons: &[
            "наполни A",
            "наполни B",
            "наполни C",
            "вылей A",
            "вылей B",
            "вылей C",
            "перелей из A в B",
            "перелей из A в C",
            "перелей из B в A",
            "перелей из B в C",
            "перелей из C в A",
            "перелей из C в B",
        ],
    },
};

/// The letters in the names are Latin.
const NAMES: [char; 3] = ['A', 'B', 'C'];
const A: usize = 0;
const B: usize = 1;
const C: usize = 2;

pub static JUGS: BuiltinModule = BuiltinModule {
    name: "Водолей",
    descriptions: include_str!("descriptions.txt"),
    builtins: &[
        command("наполни A", fill::<A>),
        command("наполни B", fill::<B>),
        command("наполни C", fill::<C>),
        command("вылей A", empty::<A>),
        command("вылей B", empty::<B>),
        command("вылей C", empty::<C>),
        command("перелей из A в B", pour::<A, B>),
        command("перелей из A в C", pour::<A, C>),
        command("перелей из B в A", pour::<B, A>),
        command("перелей из B в C", pour::<B, C>),
        command("перелей из C в A", pour::<C, A>),
        command("перелей из C в B", pour::<C, B>),
        question("в сосуде A", Type::Int, level::<A>),
        question("в сосуде B", Type::Int, level::<B>),
        question("в сосуде C", Type::Int, level::<C>),
        question("размер A", Type::Int, size::<A>),
        question("размер B", Type::Int, size::<B>),
        question("размер C", Type::Int, size::<C>),
        question("@решено", Type::Bool, |host| {
            Ok(jugs(host)?.is_solved().into())
        })
        .public(),
    ],
    aliases: &[
        ("наполнить A", "наполни A"),
        ("наполнить B", "наполни B"),
        ("наполнить C", "наполни C"),
        ("вылить A", "вылей A"),
        ("вылить B", "вылей B"),
        ("вылить C", "вылей C"),
    ],
    ..BuiltinModule::EMPTY
};

type Action = fn(&mut Host) -> RunResult<Word>;

const fn command(name: &'static str, body: Action) -> Builtin {
    Builtin::action(name, None, Effect::Changes(Aspect::Position), body)
}

const fn question(name: &'static str, result: Type, body: Action) -> Builtin {
    Builtin::action(name, Some(result), Effect::Reads(&[Aspect::Position]), body)
}

fn jugs<'h>(host: &'h mut Host) -> RunResult<&'h mut Jugs> {
    host.actor(&JUGS)
}

fn fill<const JUG: usize>(host: &mut Host) -> RunResult<Word> {
    let jugs = jugs(host)?;
    jugs.levels[JUG] = jugs.sizes[JUG];
    Ok(().into())
}

fn empty<const JUG: usize>(host: &mut Host) -> RunResult<Word> {
    jugs(host)?.levels[JUG] = 0;
    Ok(().into())
}

fn pour<const FROM: usize, const TO: usize>(host: &mut Host) -> RunResult<Word> {
    let Jugs { sizes, levels, .. } = jugs(host)?;
    // A file may start a jug with more than it holds.
    let room = (sizes[TO] - levels[TO]).max(0);
    let poured = levels[FROM].min(room);
    levels[FROM] -= poured;
    levels[TO] += poured;
    Ok(().into())
}

fn level<const JUG: usize>(host: &mut Host) -> RunResult<Word> {
    Ok(jugs(host)?.levels[JUG].into())
}

fn size<const JUG: usize>(host: &mut Host) -> RunResult<Word> {
    Ok(jugs(host)?.sizes[JUG].into())
}

#[derive(Clone, Debug, PartialEq)]
pub struct Jugs {
    /// 0 for an absent jug.
    sizes: [i32; 3],
    levels: [i32; 3],
    goal: i32,
}

impl Default for Jugs {
    fn default() -> Self {
        Self {
            sizes: [3, 5, 7],
            levels: [0; 3],
            goal: 1,
        }
    }
}

impl Jugs {
    pub fn is_solved(&self) -> bool {
        self.levels.contains(&self.goal)
    }
}

impl Actor for Jugs {
    fn snapshot(&self) -> Vec<u64> {
        self.levels
            .map(|level| level.cast_unsigned().into())
            .to_vec()
    }

    fn would_answer(&self, question: &str) -> Option<Word> {
        if question == "@решено" {
            return Some(self.is_solved().into());
        }
        let letter = question.strip_prefix("в сосуде ")?;
        let jug = NAMES.iter().position(|&name| letter.starts_with(name))?;
        Some(self.levels[jug].into())
    }
}

impl ActorState for Jugs {
    fn module(&self) -> &'static BuiltinModule {
        &JUGS
    }

    fn scene(&self) -> Option<Scene<'_>> {
        let vessel = |jug: usize| Vessel {
            name: NAMES[jug],
            size: self.sizes[jug],
            level: self.levels[jug],
        };
        Some(Scene::Vessels(VesselsScene {
            actor: JUGS.name,
            vessels: [A, B, C].map(vessel).to_vec(),
            goal: self.goal,
        }))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}
