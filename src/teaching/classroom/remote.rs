//! The textbook's direct control. Each command is a line of a program, which is run again from its start.

use crate::actors;
use crate::actors::scene::Scene;
use crate::actors::{ActorSet, ActorState, Button, RemoteKey, Setup, dialogue};
use crate::base::diagnostic::ToDiagnostic;
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::language::eval::Settings;
use crate::language::library::BuiltinModule;
use crate::language::library::world::Sandbox;

/// A typed line may be a loop, and it runs between two keys.
const MOST_STEPS: u64 = 100_000;

pub struct Remote {
    modules: Vec<&'static BuiltinModule>,
    setup: Setup,
    /// Those that were carried out.
    commands: Vec<String>,
    /// As those have left them.
    actors: ActorSet,
    /// The same with the sign of the last question or refusal.
    shown: ActorSet,
    pub dialogue: Vec<String>,
}

/// Why a command was not carried out.
struct Refusal {
    reason: String,
    /// As the failed run has left them.
    actors: Option<ActorSet>,
}

impl Remote {
    pub fn new(modules: Vec<&'static BuiltinModule>, setup: Setup) -> Self {
        Self {
            commands: Vec::new(),
            actors: setup.start(&modules),
            shown: setup.start(&modules),
            dialogue: Vec::new(),
            modules,
            setup,
        }
    }

    /// Gives the same commands to the actors of another. False, and no change, if one fails.
    pub fn move_to(&mut self, mut other: Self) -> bool {
        let is_whole = other.run(self.commands.clone()).is_ok();
        if is_whole {
            other.dialogue.clone_from(&self.commands);
            *self = other;
        }
        is_whole
    }

    pub fn scenes(&self) -> Vec<Scene<'_>> {
        let actors = self.shown.among(&self.modules).into_iter();
        actors
            .filter_map(|actor| actor.detailed_scene(None, &Source::new("", "")))
            .collect()
    }

    /// Who obeys it.
    pub fn addressee(&self) -> &'static str {
        match self.modules[..] {
            [only] => only.name,
            _ => "исполнитель",
        }
    }

    /// The keys go to the last of its actors.
    pub fn buttons(&self) -> Vec<Button> {
        let mut buttons: Vec<Button> = Vec::new();
        for actor in self.actors.among(&self.modules) {
            for earlier in &mut buttons {
                earlier.key = None;
            }
            buttons.extend(actor.buttons());
        }
        buttons
    }

    /// Whether it takes the space bar too, and so has no list of commands and no typing.
    pub fn is_all_keys(&self) -> bool {
        self.line_on(RemoteKey::Space).is_some()
    }

    pub fn line_on(&self, key: RemoteKey) -> Option<String> {
        let mut buttons = self.buttons().into_iter();
        Some(buttons.find(|button| button.key == Some(key))?.line)
    }

    /// A command, or a question with its `?`. Fails with the reason, and then moves no actor.
    pub fn say(&mut self, line: &str) -> Result<(), String> {
        let line = line.trim();
        self.shown = self.actors.clone();
        if let Some(exchange) = self.ask(line) {
            self.dialogue.push(exchange);
            return Ok(());
        }
        let commands = [&self.commands[..], &[line.to_owned()]].concat();
        let Err(Refusal { reason, actors }) = self.run(commands) else {
            self.dialogue.push(line.to_owned());
            return Ok(());
        };
        self.dialogue.push(format!("{line} — отказ"));
        if let Some(failed) = actors.filter(|failed| *failed == self.actors) {
            self.shown = failed;
        }
        Err(reason)
    }

    fn ask(&mut self, line: &str) -> Option<String> {
        let name = line.strip_suffix('?')?;
        let question = self.modules.iter().find_map(|module| module.find(name))?;
        dialogue::line(question, "", Some(self.shown.answer(name)?))
    }

    pub fn undo(&mut self) {
        let mut commands = self.commands.clone();
        if let Some(last) = commands.pop()
            && self.run(commands).is_ok()
        {
            let said = self.dialogue.iter().rposition(|line| *line == last);
            self.dialogue.truncate(said.unwrap_or(0));
        }
    }

    /// The commands that were carried out, a line each.
    pub fn program(&self) -> String {
        self.commands.join("\n")
    }

    /// Takes these commands as its own, if they can all be carried out.
    fn run(&mut self, commands: Vec<String>) -> Result<(), Refusal> {
        let uses = self.modules.iter();
        let uses = String::from_iter(uses.map(|module| format!("использовать {}\n", module.name)));
        let text = format!("{uses}алг\nнач\n{}\nкон", commands.join("\n"));
        let dialect = self.setup.dialect(actors::dialect().untrusted());
        let program = compile(Source::new("", &text), dialect).map_err(|refused| {
            let error = &refused.diagnostics[0];
            let reason = match &error.hint {
                Some(hint) => format!("{}; {hint}", error.message),
                None => error.message.clone(),
            };
            Refusal {
                reason,
                actors: None,
            }
        })?;
        let mut actors = self.setup.start(&self.modules);
        let mut world = Sandbox::default();
        let run = actors.run_config(Settings::judged(0, MOST_STEPS), &mut world);
        if let Some(failure) = program.run(run).ending.failure() {
            return Err(Refusal {
                reason: failure.error.describe().message,
                actors: Some(actors),
            });
        }
        if let Some(objection) = actors.iter().find_map(ActorState::remote_objection) {
            let reason = objection.to_owned();
            return Err(Refusal {
                reason,
                actors: None,
            });
        }
        self.commands = commands;
        self.shown = actors.clone();
        self.actors = actors;
        Ok(())
    }
}
