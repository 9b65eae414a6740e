//! The sections of actors other than the Robot, and a game's own mazes.

use std::sync::Arc;

use super::{Draft, Refusal};
use crate::actors::field::{Maze, Point};
use crate::actors::{ActorKind, ActorState};
use crate::base::source::Source;
use crate::teaching::classroom::FieldChange;
use crate::teaching::hunt::{Contest, Game};
use crate::teaching::task::format::outline::Part;

impl Draft {
    /// One for each section. Absent where one cannot be read.
    pub(super) fn actors(&self) -> Option<Vec<Box<dyn ActorState>>> {
        let mut actors = Vec::new();
        for kind in ActorKind::all() {
            for section in self.file.all(Part::Actor(kind)) {
                let read = kind.file.as_ref()?.read;
                actors.push(read(&Source::new("", section.text())).ok()?);
            }
        }
        Some(actors)
    }

    /// The actor's usual start, if it has a section.
    pub(super) fn add_setup(&mut self, name: &str) -> Result<(), Refusal> {
        if let Some(kind) = ActorKind::named(name).filter(|kind| kind.heading().is_some())
            && let Some(text) = kind.start.and_then(|start| start().file_text())
        {
            self.file.put(Part::Actor(kind), 0, &text)?;
        }
        Ok(())
    }

    pub(super) fn adjust(
        &mut self,
        setup: usize,
        index: usize,
        typed: &str,
    ) -> Result<(), Refusal> {
        let mut actors = self.actors().unwrap_or_default();
        let Some((actor, earlier)) = actors
            .get_mut(..=setup)
            .and_then(|own| own.split_last_mut())
        else {
            return Ok(());
        };
        if let Some(setting) = actor.settings().get(index) {
            actor.adjust(index, &setting.read(typed)?);
        }
        let kind = actor.kind();
        let number = earlier.iter().filter(|own| own.kind() == kind).count();
        let text = actor.file_text().unwrap_or_default();
        Ok(self.file.put(Part::Actor(kind), number, &text)?)
    }

    /// Absent where one cannot be read.
    pub(super) fn mazes(&self) -> Option<Vec<Game>> {
        let rules = self.header().contest?.series.rules;
        let read = |text: &String| Game::read(rules, &Source::new("", text), 0).ok();
        self.texts_of(Part::Maze).iter().map(read).collect()
    }

    /// The number of the first in which the hunter has no way to the prey.
    pub(super) fn split_maze(&self) -> Option<usize> {
        let is_split = |game: &Game| {
            let reached = game.maze.wave(game.hunter);
            reached.iter().all(|&(cell, _)| cell != game.prey)
        };
        Some(self.mazes()?.iter().position(is_split)? + 1)
    }

    /// It starts as the maze whose place in the series it takes.
    pub(super) fn add_maze(&mut self) -> Result<(), Refusal> {
        let count = self.file.all(Part::Maze).count();
        if count >= Part::Maze.most() {
            return Err(format!("в игре всего {} партий", Contest::GAMES).into());
        }
        if let Some(contest) = self.header().contest {
            let game = contest.series.bout(count as u32 + 1).start;
            self.file.put(Part::Maze, count, &game.write())?;
        }
        Ok(())
    }

    /// Paint is a wall, the Robot is the hunter, and the finish is the prey. A change that would
    /// spoil the game is passed over.
    pub(super) fn draw_maze(
        &mut self,
        maze: usize,
        changes: &[(Point, FieldChange)],
    ) -> Result<(), Refusal> {
        let Some(mut game) = self.mazes().and_then(|all| all.into_iter().nth(maze)) else {
            return Ok(());
        };
        let mut outcomes = Vec::new();
        for &(cell, change) in changes {
            outcomes.push(changed(&game, cell, change).map(|new| game = new));
        }
        if let Some(Err(reason)) = outcomes.iter().min() {
            return Err(reason.clone().into());
        }
        Ok(self.file.put(Part::Maze, maze, &game.write())?)
    }
}

fn changed(game: &Game, cell: Point, change: FieldChange) -> Result<Game, String> {
    let mut new = game.clone();
    let area = game.maze.field().area();
    let is_taken = [game.hunter, game.prey].contains(&cell);
    match change {
        _ if is_taken || !area.contains(cell) => {}
        FieldChange::Robot if game.maze.is_free(cell) => new.hunter = cell,
        FieldChange::Finish if game.maze.is_free(cell) => new.prey = cell,
        FieldChange::Paint => {
            let is_solid = |own| game.maze.is_free(own) == (own == cell);
            if let Ok(maze) = Maze::new(area.width(), area.height(), is_solid) {
                new.maze = Arc::new(maze);
            }
        }
        _ => {}
    }
    Game::read(game.rules, &Source::new("", &new.write()), 0).map_err(|error| error.message)
}
