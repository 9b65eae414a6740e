//! An entry's example. It runs in a sandbox of its own, so it touches nothing that is open.

use serde::Deserialize;

use crate::actors::ActorSet;
use crate::actors::field::Field;
use crate::actors::scene::Scene;
use crate::base::diagnostic::{Diagnostic, Rejection, SourceResult};
use crate::base::limits;
use crate::base::source::Source;
use crate::language::analyze::{Analysis, analyze};
use crate::language::eval::{Executable, Settings};
use crate::language::library::world::Sandbox;
use crate::language::syntax::NoFiles;
use crate::teaching::classroom::Document;
use crate::teaching::debug::{Hunt, Opponent};
use crate::teaching::hunt::{Bout, Flight, Game, Rules};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Example {
    #[serde(skip)]
    pub caption: &'static str,
    pub program: String,
    pub input: Option<String>,
    /// The text of a `.field` file.
    pub field: Option<String>,
    /// A map of the bonus game.
    pub maze: Option<String>,
    /// What it prints, unless that is left to chance.
    pub output: Option<String>,
    /// Where a message's example is no program, or needs more than a run to show.
    #[serde(skip)]
    pub file: Option<String>,
    #[serde(skip)]
    pub command: Option<String>,
}

/// An example before or after its run.
pub struct Demonstration {
    pub analysis: Analysis,
    pub printed: String,
    /// The errors; or else the warnings and the failure.
    pub messages: Vec<Diagnostic>,
    actors: ActorSet,
    game: Option<Game>,
}

impl Example {
    pub fn is_runnable(&self) -> bool {
        self.file.is_none() && self.command.is_none()
    }

    /// The program on its field or in its maze.
    pub fn document(&self) -> SourceResult<Document> {
        let mut document = Document::new(Source::new("пример", &self.program));
        if let Some(text) = &self.field {
            let source = Source::new("поле", text);
            let field = Field::read(&source).map_err(|error| Rejection::new(&source, *error))?;
            document.setup.set_field(field);
        }
        if let Some(text) = &self.maze {
            let map = Source::new("карта", text);
            let game = Game::read(Rules::Bonus, &map, 0);
            document.hunt = Some(Hunt {
                game: game.map_err(|error| Rejection::new(&map, *error))?,
                opponent: Opponent::Judge(Flight::Still),
            });
        }
        Ok(document)
    }

    pub fn start(&self) -> SourceResult<Demonstration> {
        let document = self.document()?;
        let analysis = analyze(document.source.clone(), document.dialect(), &NoFiles);
        Ok(Demonstration {
            printed: String::new(),
            messages: analysis.diagnostics(),
            actors: document.setup.start(&analysis.actors),
            game: document.hunt.map(|hunt| hunt.game),
            analysis,
        })
    }

    /// A pupil may try it on an input of their own.
    pub fn run(&self, input: &str, seed: u64) -> SourceResult<Demonstration> {
        let mut shown = self.start()?;
        if let Some(program) = shown.analysis.program.clone() {
            let settings = Settings::judged(seed, limits::EXAMPLE_STEPS);
            match shown.game.take() {
                Some(game) => shown.play(&program, game, settings)?,
                None => shown.run(&program, input, settings),
            }
        }
        Ok(shown)
    }
}

impl Demonstration {
    fn run(&mut self, program: &Executable, input: &str, settings: Settings) {
        let mut world = Sandbox::new(input, limits::EXAMPLE_OUTPUT_BYTES);
        let report = program.run(self.actors.run_config(settings, &mut world));
        self.printed = world.output().into();
        if let Some(failure) = report.ending.failure() {
            let message = self.actors.explain_in_words(&failure, program);
            self.messages.push(message);
        }
    }

    fn play(&mut self, program: &Executable, start: Game, settings: Settings) -> SourceResult<()> {
        let flight = Flight::Still;
        let round = Bout { start, flight }.play(program, settings, None)?;
        self.messages.extend(round.failure(program));
        self.printed = round.output;
        self.game = Some(round.played.end);
        Ok(())
    }

    pub fn scenes(&self) -> Vec<Scene<'_>> {
        match &self.game {
            Some(game) => vec![Scene::Grid(game.scene())],
            None => self.actors.scenes(&self.analysis.actors),
        }
    }

    /// Those that a reader must see to follow the program. A blank sheet tells nothing.
    pub fn given_scenes(&self) -> Vec<Scene<'_>> {
        let mut scenes = self.scenes();
        scenes.retain(|scene| matches!(scene, Scene::Grid(_) | Scene::Own(_)));
        scenes
    }
}
