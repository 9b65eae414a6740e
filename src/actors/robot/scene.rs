//! What the Robot looks like after a run, and at a failure.

use super::{ROBOT, Robot, RobotCommand, side_asked};
use crate::actors::ActorState;
use crate::actors::field::Point;
use crate::actors::scene::Scene;
use crate::actors::scene::grid::{GridScene, Sign};
use crate::base::source::Source;
use crate::language::eval::RunFailure;
use crate::language::library::BuiltinModule;

impl Robot {
    /// Where its run began and ended.
    pub fn grid(&self) -> GridScene<'_> {
        let mut scene = GridScene::new(&self.field);
        scene.signs.entry(self.start).or_insert(Sign::START);
        if let Some(side) = self.crash {
            scene.sides.push((self.field.robot, side, Sign::CRASH));
        }
        scene
    }

    pub fn last_commands_in_words(&self) -> String {
        const MOST: usize = 8;
        let mut last: Vec<_> = self
            .last_commands()
            .take(MOST)
            .map(RobotCommand::name)
            .collect();
        if last.is_empty() {
            return "Робот ещё не выполнил ни одной команды".to_owned();
        }
        if self.last_commands().count() > MOST {
            last.push("…");
        }
        last.reverse();
        format!("последние команды: {}", last.join(", "))
    }
}

impl ActorState for Robot {
    fn module(&self) -> &'static BuiltinModule {
        &ROBOT
    }

    fn scene(&self) -> Option<Scene<'_>> {
        Some(Scene::Grid(self.grid()))
    }

    /// It marks the sides that a false assertion was wrong about.
    fn detailed_scene(&self, failure: Option<&RunFailure>, source: &Source) -> Option<Scene<'_>> {
        let mut scene = self.grid().with_trail(self.trail());
        if let Some(assertion) = failure.and_then(|failure| failure.assertion.as_ref()) {
            for &(span, answer) in &assertion.parts {
                let question = source.slice(span).to_lowercase();
                if answer == Some(false)
                    && let Some(side) = side_asked(question.trim_start_matches("не "))
                {
                    scene.sides.push((self.field.robot, side, Sign::ASKED));
                }
            }
        }
        if let Some((x, y)) = failure.and_then(|failure| failure.cause.cell) {
            scene.flaws.insert(Point::new(x, y), Sign::DECIDED);
        }
        Some(Scene::Grid(scene))
    }

    fn recent_commands(&self) -> Option<String> {
        Some(self.last_commands_in_words())
    }

    fn bytes(&self) -> usize {
        let field = &self.field;
        field.area().size() + 32 * field.painted_afar() + 64 * field.detailed().count()
    }
}
