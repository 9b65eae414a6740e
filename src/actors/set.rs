//! The actors of one run, for those who show or copy them without knowing which they are.

use std::any::Any;

use super::scene::Scene;
use super::{ActorKind, Button, Setting};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::language::eval::{Executable, RunConfig, RunFailure, Settings, View};
use crate::language::library::world::World;
use crate::language::library::{Actor, BuiltinModule, Word};

/// What an actor offers beside its commands.
pub trait ActorState: Actor + CopyActor + std::fmt::Debug + Send + Sync {
    fn kind(&self) -> &'static ActorKind;

    /// The text of a file that would start it as it is now.
    fn file_text(&self) -> Option<String> {
        None
    }

    /// What stands for `N` in the name of this command of its own.
    fn number_in(&self, _command: &str) -> Option<i32> {
        None
    }

    /// Its remote.
    fn buttons(&self) -> Vec<Button> {
        Vec::new()
    }

    /// Why the remote may not bring it to this state, although a program may.
    fn remote_objection(&self) -> Option<&'static str> {
        None
    }

    /// Answers a question of the remote, and may note it for its scene.
    fn answer(&mut self, question: &str) -> Option<Word> {
        self.would_answer(question)
    }

    fn settings(&self) -> Vec<Setting> {
        Vec::new()
    }

    /// Gives the setting of this index the numbers that it has read.
    fn adjust(&mut self, _setting: usize, _numbers: &[i32]) {}

    /// Absent for an actor with nothing to show.
    fn scene(&self) -> Option<Scene<'_>>;

    /// The same, with its latest moves and with whatever explains a failure.
    fn detailed_scene(&self, _failure: Option<&RunFailure>, _source: &Source) -> Option<Scene<'_>> {
        self.scene()
    }

    /// A line about its last commands, for a failure's message.
    fn recent_commands(&self) -> Option<String> {
        None
    }

    /// What a pupil should hear about a run that has ended well.
    fn remark(&self) -> Option<String> {
        None
    }

    /// Roughly what a copy of it takes.
    fn bytes(&self) -> usize;
}

impl dyn ActorState {
    /// The extension and the text of its file.
    pub fn file(&self) -> Option<(&'static str, String)> {
        Some((self.kind().extensions().first()?, self.file_text()?))
    }
}

/// What needs the type of an actor that is behind a pointer.
pub trait CopyActor {
    fn copy(&self) -> Box<dyn ActorState>;

    /// The actor of its type in that run.
    fn in_run<'v>(&self, view: View<'v, '_>) -> Option<&'v dyn ActorState>;
}

impl<A: ActorState + Clone> CopyActor for A {
    fn copy(&self) -> Box<dyn ActorState> {
        Box::new(self.clone())
    }

    fn in_run<'v>(&self, view: View<'v, '_>) -> Option<&'v dyn ActorState> {
        Some(view.actor::<A>()?)
    }
}

#[derive(Debug, Default)]
pub struct ActorSet(Vec<Box<dyn ActorState>>);

impl Clone for ActorSet {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|actor| actor.copy()).collect())
    }
}

/// For two moments of one run.
impl PartialEq for ActorSet {
    fn eq(&self, other: &Self) -> bool {
        let theirs = other.0.iter().map(|actor| actor.snapshot());
        self.0.iter().map(|actor| actor.snapshot()).eq(theirs)
    }
}

impl FromIterator<Box<dyn ActorState>> for ActorSet {
    fn from_iter<I: IntoIterator<Item = Box<dyn ActorState>>>(actors: I) -> Self {
        Self(actors.into_iter().collect())
    }
}

impl ActorSet {
    pub fn of(actor: impl ActorState) -> Self {
        Self(vec![Box::new(actor)])
    }

    /// In place of an actor of its kind, if there is one.
    pub fn put(&mut self, actor: Box<dyn ActorState>) {
        self.0.retain(|other| other.kind() != actor.kind());
        self.0.push(actor);
    }

    pub fn find(&self, module: &BuiltinModule) -> Option<&dyn ActorState> {
        self.iter().find(|actor| actor.kind().is(module))
    }

    /// Those of the set that are among these, in their order.
    pub fn among<'s>(&'s self, used: &[&BuiltinModule]) -> Vec<&'s dyn ActorState> {
        used.iter().filter_map(|module| self.find(module)).collect()
    }

    pub fn scenes(&self, used: &[&BuiltinModule]) -> Vec<Scene<'_>> {
        self.among(used)
            .into_iter()
            .filter_map(ActorState::scene)
            .collect()
    }

    pub fn get<A: ActorState>(&self) -> Option<&A> {
        self.0
            .iter()
            .find_map(|actor| (&**actor as &dyn Any).downcast_ref())
    }

    pub fn take<A: ActorState>(&mut self) -> Option<A> {
        let index = self
            .0
            .iter()
            .position(|actor| (&**actor as &dyn Any).is::<A>())?;
        (self.0.remove(index) as Box<dyn Any>)
            .downcast()
            .ok()
            .map(|actor| *actor)
    }

    /// A run with these actors.
    pub fn run_config<'a>(
        &'a mut self,
        settings: Settings,
        world: &'a mut dyn World,
    ) -> RunConfig<'a> {
        let mut config = RunConfig::new(settings, world);
        for actor in &mut self.0 {
            config = config.with_actor(&mut **actor);
        }
        config
    }

    /// Copies of these actors as they are now in a run.
    pub fn as_in(&self, view: View) -> Self {
        let present = self.iter().map(|actor| actor.in_run(view).unwrap_or(actor));
        present.map(|actor| actor.copy()).collect()
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|actor| actor.bytes()).sum()
    }

    pub fn answer(&mut self, question: &str) -> Option<Word> {
        self.0.iter_mut().find_map(|actor| actor.answer(question))
    }

    pub fn iter(&self) -> impl Iterator<Item = &dyn ActorState> {
        self.0.iter().map(|actor| &**actor)
    }

    /// Those that the program has any use for.
    pub fn used_by(&self, program: &Executable) -> impl Iterator<Item = &dyn ActorState> {
        self.among(&program.tree.actors).into_iter()
    }

    /// A failure's message, with each actor's picture and last commands.
    pub fn explain(&self, failure: &RunFailure, program: &Executable) -> Diagnostic {
        let mut diagnostic = failure.explain(&program.source);
        for actor in self.used_by(program) {
            let Some(scene) = actor.detailed_scene(Some(failure), &program.source) else {
                continue;
            };
            let picture = diagnostic.picture.get_or_insert_default();
            *picture += &scene.text(super::scene::Size::Small);
            *picture += &actor.recent_commands().unwrap_or_default();
        }
        diagnostic
    }

    /// The same for a medium that draws the scenes itself.
    pub fn explain_in_words(&self, failure: &RunFailure, program: &Executable) -> Diagnostic {
        let mut diagnostic = failure.explain(&program.source);
        diagnostic.notes.extend(
            self.used_by(program)
                .filter_map(ActorState::recent_commands),
        );
        diagnostic
    }
}
