//! The remote of any actors: each press is a line of a program, which is run again from its start.

use crate::actors;
use crate::actors::field::Direction;
use crate::actors::scene::Scene;
use crate::actors::{ActorKind, ActorSet};
use crate::base::diagnostic::ToDiagnostic;
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::language::eval::Settings;
use crate::language::library::BuiltinModule;
use crate::language::library::world::Sandbox;

/// A typed line may be a loop, and it runs between two keys.
const MOST_STEPS: u64 = 100_000;

pub struct Commander {
    modules: Vec<&'static BuiltinModule>,
    start: ActorSet,
    actors: ActorSet,
    /// The commands that were carried out.
    pub lines: Vec<String>,
}

impl Commander {
    pub fn new(modules: Vec<&'static BuiltinModule>, start: ActorSet) -> Self {
        Self {
            modules,
            actors: start.clone(),
            start,
            lines: Vec::new(),
        }
    }

    /// Gives the same commands to other actors. False, and no change, if one fails.
    pub fn move_to(&mut self, mut other: Self) -> bool {
        other.lines = self.lines.clone();
        let is_whole = other.run().is_ok();
        if is_whole {
            *self = other;
        }
        is_whole
    }

    pub fn scenes(&self) -> Vec<Scene<'_>> {
        self.actors.scenes(&self.modules)
    }

    fn kinds(&self) -> impl Iterator<Item = &'static ActorKind> {
        self.modules
            .iter()
            .filter_map(|module| ActorKind::named(module.name))
    }

    pub fn arrow(&self, way: Direction) -> Option<&'static str> {
        self.kinds()
            .find_map(|kind| Some(kind.remote.arrows?[way as usize]))
    }

    pub fn buttons(&self) -> Vec<&'static str> {
        self.kinds()
            .flat_map(|kind| kind.remote.buttons)
            .copied()
            .collect()
    }

    /// Fails with the reason, and then changes nothing.
    pub fn obey(&mut self, line: &str) -> Result<(), String> {
        self.lines.push(line.trim().to_owned());
        self.run().inspect_err(|_| drop(self.lines.pop()))
    }

    pub fn undo(&mut self) {
        self.lines.pop();
        // These lines have run before.
        let _ = self.run();
    }

    fn run(&mut self) -> Result<(), String> {
        let uses: String = self
            .modules
            .iter()
            .map(|module| format!("использовать {}\n", module.name))
            .collect();
        let text = format!("{uses}алг\nнач\n{}\nкон", self.lines.join("\n"));
        let program =
            compile(Source::new("", &text), actors::dialect().untrusted()).map_err(|refused| {
                let error = &refused.diagnostics[0];
                [Some(error.message.clone()), error.hint.clone()]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join("; ")
            })?;
        let mut actors = self.start.clone();
        let mut world = Sandbox::default();
        let run = actors.run_config(Settings::judged(0, MOST_STEPS), &mut world);
        if let Some(failure) = program.run(run).ending.failure() {
            return Err(failure.error.describe().message);
        }
        self.actors = actors;
        Ok(())
    }
}
