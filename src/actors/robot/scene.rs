//! What the Robot looks like after a run, and at a failure.

use super::{KIND, Robot, RobotCommand, side_asked, side_name};
use crate::actors::field::{Direction, FieldFormat, Point};
use crate::actors::scene::Scene;
use crate::actors::scene::grid::{GridScene, Sign};
use crate::actors::{ActorKind, ActorState, Button, RemoteKey};
use crate::base::source::Source;
use crate::language::eval::RunFailure;
use crate::language::library::{Actor, Word};

impl Robot {
    /// Where its run began and ended.
    pub fn grid(&self) -> GridScene<'_> {
        let mut scene = GridScene::new(&self.field);
        scene.signs.entry(self.start).or_insert(Sign::START);
        if let Some(side) = self.crash {
            scene.sides.push((self.field.robot, side, Sign::CRASH));
        }
        if let Some(side) = self.asked {
            scene.sides.push((self.field.robot, side, Sign::ASKED));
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
    fn kind(&self) -> &'static ActorKind {
        &KIND
    }

    fn file_text(&self) -> Option<String> {
        self.field.write(FieldFormat::Drawing).ok()
    }

    fn buttons(&self) -> Vec<Button> {
        let step = |way| Button::arrow(way, RobotCommand::Go(way).name());
        let look = |side| {
            Button::on(
                RemoteKey::Side(side),
                format!("{} свободно?", side_name(side)),
            )
        };
        let ways = [
            Direction::Up,
            Direction::Left,
            Direction::Right,
            Direction::Down,
        ];
        let mut buttons = Vec::from(ways.map(step));
        buttons.push(Button::on(RemoteKey::Space, RobotCommand::Paint.name()));
        buttons.extend(ways.map(look));
        buttons.push(Button::on(RemoteKey::Here, "клетка закрашена?"));
        buttons
    }

    fn answer(&mut self, question: &str) -> Option<Word> {
        self.asked = side_asked(question);
        self.would_answer(question)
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
