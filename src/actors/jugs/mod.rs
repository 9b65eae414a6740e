//! Водолей: three jugs, one of which must come to hold the goal.

mod scene;
mod vod;

use super::scene::Scene;
use super::{ActorFile, ActorGoal, ActorKind, ActorState, Button, Setting, TaskSection};
use crate::base::limits;
use crate::language::library::{
    Actor, Aspect, Builtin, BuiltinModule, Effect, Host, RunResult, Word,
};
use crate::language::types::Type;

pub const KIND: ActorKind = ActorKind {
    module: &JUGS,
    start: Some(|| Box::new(Jugs::default())),
    file: Some(ActorFile {
        extensions: &["vod"],
        title: "обстановка Водолея",
        read: |source| Ok(Box::new(vod::read(source)?)),
    }),
    section: Some(TaskSection {
        heading: "сосуды",
        goals: &[ActorGoal {
            word: "сосуды",
            fault: NOT_POURED,
            miss: |actors| {
                let is_solved = actors.get::<Jugs>().is_some_and(Jugs::is_solved);
                (!is_solved).then(|| NOT_POURED.into())
            },
        }],
    }),
};

const NOT_POURED: &str = "в конце ни в одном сосуде нет нужного количества воды";

/// The letters in the names are Latin.
const NAMES: [char; 3] = ['A', 'B', 'C'];
const A: usize = 0;
const B: usize = 1;
const C: usize = 2;

pub static JUGS: BuiltinModule = BuiltinModule {
    name: "Водолей",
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
    fn kind(&self) -> &'static ActorKind {
        &KIND
    }

    fn file_text(&self) -> Option<String> {
        Some(vod::write(self))
    }

    fn buttons(&self) -> Vec<Button> {
        let commands = JUGS
            .builtins
            .iter()
            .filter(|builtin| builtin.result.is_none());
        commands.map(|command| Button::new(command.name)).collect()
    }

    fn settings(&self) -> Vec<Setting> {
        let most = limits::JUG_SIZE as i32;
        let mut settings = Vec::new();
        for (jug, name) in NAMES.into_iter().enumerate() {
            let size = self.sizes[jug];
            settings.push(Setting::number(format!("Размер {name}"), size, 0, most));
            settings.push(Setting::number(
                format!("Воды в {name}"),
                self.levels[jug],
                0,
                size,
            ));
        }
        settings.push(Setting::number("Отмерить", self.goal, 0, most));
        settings
    }

    fn adjust(&mut self, setting: usize, numbers: &[i32]) {
        let jug = setting / 2;
        if jug == NAMES.len() {
            self.goal = numbers[0];
        } else if setting.is_multiple_of(2) {
            self.sizes[jug] = numbers[0];
            self.levels[jug] = self.levels[jug].min(numbers[0]);
        } else {
            self.levels[jug] = numbers[0];
        }
    }

    fn scene(&self) -> Option<Scene<'_>> {
        Some(Scene::Own(self))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}
