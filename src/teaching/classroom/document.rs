//! What is open: a program, where it runs, and perhaps a task.

use std::sync::Arc;

use crate::actors;
use crate::actors::field::Field;
use crate::actors::{ActorKind, Setup};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::language::Dialect;
use crate::teaching::catalog::CATALOG;
use crate::teaching::debug::{Hunt, Opponent};
use crate::teaching::homework::Settings;
use crate::teaching::hunt::{Contest, Flight, Game};
use crate::teaching::shipped;
use crate::teaching::task::{JudgeOptions, Sample, Task};

const BLANK: &str = "использовать Робот\nалг\nнач\n  \nкон\n";

#[derive(Clone)]
pub struct Document {
    /// With the name, the encoding and the line ends of its file.
    pub source: Source,
    /// It always has a field, for the tools that edit one.
    pub setup: Setup,
    /// In a hunt, the game takes the place of the setup.
    pub hunt: Option<Hunt>,
    pub task: Option<Arc<Task>>,
    /// The task's present sample. Absent while the person types their own input.
    pub goal: Option<Sample>,
    pub strict: bool,
    /// The same random numbers on every run.
    pub seed: Option<u64>,
    /// How much help a test leaves.
    pub settings: Settings,
}

impl Default for Document {
    fn default() -> Self {
        Self::new(Source::new("новая.alg", ""))
    }
}

impl Document {
    /// An empty text starts as a blank program.
    pub fn new(source: Source) -> Self {
        let source = if source.text().trim().is_empty() {
            source.rewritten(BLANK)
        } else {
            source
        };
        Self {
            source,
            setup: Setup::on(Field::default()),
            hunt: None,
            task: None,
            goal: None,
            strict: false,
            seed: None,
            settings: Settings::default(),
        }
    }

    pub fn set_task(&mut self, task: Task, sample: Sample) {
        if self.source.text() == BLANK {
            self.source = self.source.rewritten(&task.starter);
        }
        if !task.is_lone() {
            self.set_goal(sample);
        }
        self.task = Some(Arc::new(task));
        self.follow_answer();
        self.seed.get_or_insert(0);
    }

    pub fn set_goal(&mut self, sample: Sample) {
        self.hunt = sample.bout.clone().map(|bout| Hunt {
            game: bout.start,
            opponent: Opponent::Judge(bout.flight),
        });
        // A program that draws random numbers must do here what it did for the judge.
        self.seed.get_or_insert(0);
        self.setup = sample.setup.clone();
        // A person may walk further from the walls than a judge allows.
        self.setup
            .set_field(sample.field().cloned().unwrap_or_default());
        self.goal = Some(sample);
    }

    /// Whether the sample on which a check has failed takes the place of what is open.
    pub fn takes_counterexample(&self) -> bool {
        self.hunt.is_some() || !self.has_own_setup()
    }

    /// What the program is checked on: its task, or else the series of its game.
    pub fn task_to_check(&self) -> Option<Arc<Task>> {
        self.task.clone().or_else(|| {
            let hunt = self.hunt.as_ref()?;
            let flight = match hunt.opponent {
                Opponent::Judge(flight) => flight,
                Opponent::Person => Flight::Best,
            };
            let id = Contest::nearest(hunt.game.rules, flight).task;
            Task::built_in(id)?.ok().map(Arc::new)
        })
    }

    /// Absent in a hunt.
    pub fn field(&self) -> Option<&Field> {
        self.setup.field().filter(|_| self.hunt.is_none())
    }

    pub fn judge_options(&self) -> JudgeOptions {
        JudgeOptions {
            seed: self.seed.unwrap_or(0),
            max_steps: None,
        }
    }

    pub fn dialect(&self) -> Dialect {
        let dialect = Dialect {
            strict: self.strict,
            ..self.setup.dialect(actors::dialect())
        };
        match &self.hunt {
            Some(hunt) => hunt.game.rules.dialect(dialect),
            None if self.task.is_some() => dialect.untrusted(),
            None => dialect,
        }
    }

    /// One of the shipped programs, on its own field or map. The seed places a hunt's players.
    pub fn shipped(path: &str, seed: u64) -> SourceResult<Self> {
        let mut document = shipped_source(path).map(Self::new).unwrap_or_default();
        if let Some((rules, player)) = CATALOG.player(path)
            && let Some(map) = shipped_source(&player.map)
        {
            let game =
                Game::read(rules, &map, seed).map_err(|error| Rejection::new(&map, *error))?;
            let opponent = Opponent::Judge(player.flight);
            document.hunt = Some(Hunt { game, opponent });
        }
        let stem = path.trim_end_matches(".alg");
        for file in ActorKind::all().filter_map(|kind| kind.file.as_ref()) {
            if let Some(text) = shipped_source(&format!("{stem}.{}", file.extensions[0])) {
                document.setup.read(file, &text)?;
            }
        }
        Ok(document)
    }
}

fn shipped_source(path: &str) -> Option<Source> {
    let name = path.rsplit('/').next().unwrap_or(path);
    Some(Source::new(name, shipped::text(path)?))
}
