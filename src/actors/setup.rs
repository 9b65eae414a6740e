//! What a run starts from.

use std::sync::{Arc, LazyLock};

use super::{ActorFile, ActorKind, ActorSet, ActorState};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::library::BuiltinModule;

/// Every actor that has a usual starting state.
static USUAL: LazyLock<ActorSet> = LazyLock::new(|| {
    let starts = ActorKind::all().filter_map(|kind| kind.start);
    starts.map(|start| start()).collect()
});

/// Actors and an input. An actor that it lacks starts in its usual state.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Shared, since a setup is copied far more often than it is changed.
    actors: Arc<ActorSet>,
    /// Absent where a person types it during the run.
    pub input: Option<String>,
}

impl Setup {
    /// In place of an actor of its kind, if there is one.
    pub fn put(&mut self, actor: Box<dyn ActorState>) {
        Arc::make_mut(&mut self.actors).put(actor);
    }

    /// Puts in the actor that the text of such a file describes.
    pub fn read(&mut self, file: &ActorFile, source: &Source) -> SourceResult<()> {
        self.put((file.read)(source).map_err(|error| Rejection::new(source, *error))?);
        Ok(())
    }

    /// Puts in the actors of another.
    pub fn add(&mut self, other: &Self) {
        for actor in other.actors.iter() {
            self.put(actor.copy());
        }
    }

    /// Those that were put in.
    pub fn actors(&self) -> &ActorSet {
        &self.actors
    }

    /// As it starts.
    pub fn actor(&self, module: &BuiltinModule) -> Option<&dyn ActorState> {
        self.actors.find(module).or_else(|| USUAL.find(module))
    }

    /// The same, knowing what numbers this setup puts into the names of commands.
    pub fn dialect(&self, mut dialect: Dialect) -> Dialect {
        for actor in dialect
            .actors
            .iter()
            .filter_map(|module| self.actor(module))
        {
            for command in actor.kind().module.builtins {
                if let Some(number) = actor.number_in(command.name) {
                    dialect.numbered_names.set(command, number);
                }
            }
        }
        dialect
    }

    /// The actors for one run: its own, and the others that a program uses.
    pub fn start(&self, used: &[&BuiltinModule]) -> ActorSet {
        let lacking = used
            .iter()
            .filter(|module| self.actors.find(module).is_none());
        let usual = lacking.filter_map(|module| USUAL.find(module));
        let all = self.actors.iter().chain(usual);
        all.map(|actor| actor.copy()).collect()
    }
}
