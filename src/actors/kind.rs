//! What an actor brings beside its commands: its start, its file and its part in a task.

use super::{ActorSet, ActorState, REGISTRY, robot};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::language::library::BuiltinModule;

/// All that the product needs to know of an actor before there is one.
#[derive(Debug)]
pub struct ActorKind {
    pub module: &'static BuiltinModule,
    /// Its usual starting state. Absent for one that only a game can set up.
    pub start: Option<fn() -> Box<dyn ActorState>>,
    pub file: Option<ActorFile>,
    pub section: Option<TaskSection>,
}

/// The file that gives an actor another starting state. [`ActorState::file_text`] writes it.
#[derive(Debug)]
pub struct ActorFile {
    /// The first is the one that we write.
    pub extensions: &'static [&'static str],
    /// What a message calls it.
    pub title: &'static str,
    pub read: fn(&Source) -> ReadResult,
}

pub type ReadResult = Result<Box<dyn ActorState>, Box<Diagnostic>>;

/// The section of a task's file that holds the text of the actor's own file.
#[derive(Debug)]
pub struct TaskSection {
    pub heading: &'static str,
    /// The first holds in a task that has the section and names no goal.
    pub goals: &'static [ActorGoal],
}

/// What a task may ask of an actor at the end of a run.
#[derive(Debug)]
pub struct ActorGoal {
    /// Its name after `проверять:`.
    pub word: &'static str,
    /// The miss, in words that fit any run.
    pub fault: &'static str,
    /// How these actors miss it, if they do.
    pub miss: fn(&ActorSet) -> Option<String>,
}

impl PartialEq for ActorKind {
    fn eq(&self, other: &Self) -> bool {
        self.is(other.module)
    }
}

impl Eq for ActorKind {}

impl PartialEq for ActorGoal {
    fn eq(&self, other: &Self) -> bool {
        self.word == other.word
    }
}

impl ActorKind {
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|kind| kind.module.name == name)
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        REGISTRY.iter().copied()
    }

    /// The one whose file has this extension.
    pub fn of_extension(extension: &str) -> Option<&'static Self> {
        Self::all().find(|kind| kind.extensions().contains(&extension))
    }

    pub fn is(&self, module: &BuiltinModule) -> bool {
        self.module.name == module.name
    }

    /// Fields have an editor and formats of their own, so apps keep them apart from other files.
    pub fn is_on_field(&self) -> bool {
        *self == robot::KIND
    }

    /// Its file, unless that is a field.
    pub fn other_file(&self) -> Option<&ActorFile> {
        self.file.as_ref().filter(|_| !self.is_on_field())
    }

    pub fn extensions(&self) -> &'static [&'static str] {
        self.file.as_ref().map_or(&[], |file| file.extensions)
    }

    pub fn heading(&self) -> Option<&'static str> {
        self.section.as_ref().map(|section| section.heading)
    }

    pub fn goals(&self) -> &'static [ActorGoal] {
        self.section.as_ref().map_or(&[], |section| section.goals)
    }
}

impl ActorGoal {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        ActorKind::all().flat_map(ActorKind::goals)
    }

    pub fn named(word: &str) -> Option<&'static Self> {
        Self::all().find(|goal| goal.word == word)
    }
}
