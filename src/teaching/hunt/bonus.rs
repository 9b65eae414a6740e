//! The bonus game: the judge calls the program's `ход героя` for each move.

use super::{Game, IllegalMove, LABYRINTH, Match, Played, Referee, cell_name};
use crate::actors::ActorSet;
use crate::actors::field::Point;
use crate::actors::maze::{HERO_MOVE, Labyrinth};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::language::checker::no_entry;
use crate::language::eval::{Ending, Executable, RunFailure};
use crate::language::library::{RuntimeError, Value};
use crate::language::sema::ir::AlgorithmId;
use crate::language::types::{Mode, Type};

/// For a table or a reason, which have no room for a hint.
pub const NO_HERO: &str = "нет алгоритма «ход героя(арг цел x, y, рез цел xnew, ynew)»";

/// By the header alone, so that a player with errors is known too.
pub fn has_hero_move(text: &str) -> bool {
    text.lines().any(|line| {
        let header = line.split('(').next().unwrap_or_default().to_lowercase();
        let expected = std::iter::once("алг").chain(HERO_MOVE.split(' '));
        header.split_whitespace().eq(expected)
    })
}

pub fn hero_move(program: &Executable) -> SourceResult<AlgorithmId> {
    let tree = &program.tree;
    let fits = |&id: &AlgorithmId| {
        let parameters = tree
            .algorithm(id)
            .parameters
            .iter()
            .map(|parameter| (parameter.mode, tree.variable(parameter.variable)));
        let shapes = parameters
            .map(|(mode, variable)| (mode == Mode::In, variable.kind, variable.dimensions));
        shapes.eq([true, true, false, false].map(|given| (given, Type::Int, 0)))
    };
    let found = tree.find(HERO_MOVE);
    found.filter(fits).ok_or_else(|| {
        let mut missing = no_entry("алг ход героя(арг цел x, y, рез цел xnew, ynew)");
        if let Some(id) = found {
            missing = missing.at(tree.algorithm(id).span);
        }
        Rejection::new(&program.source, missing)
    })
}

pub fn play(
    program: &Executable,
    start: &Game,
    Match {
        settings,
        prey,
        world,
        observer,
    }: Match,
) -> SourceResult<Played> {
    let entry = hero_move(program)?;
    let end = program.tree.algorithm(entry).end;
    let mut referee = Referee {
        game: start.clone(),
        prey,
    };
    let labyrinth = Labyrinth {
        maze: start.maze.clone(),
        hero: start.hunter,
        bonus: start.prey,
    };
    let mut actors = ActorSet::of(labyrinth);
    let run = actors.run_config(settings, world).observed_by(observer);
    let report = program.execute(run, |machine| {
        while !referee.game.is_over() {
            let Game { hunter, prey, .. } = referee.game;
            if let Ok(labyrinth) = machine.host.actor::<Labyrinth>(&LABYRINTH) {
                labyrinth.hero = hunter;
                labyrinth.bonus = prey;
            }
            let results = machine.invoke(
                entry,
                &[
                    (hunter.x + 1).into(),
                    (hunter.y + 1).into(),
                    Value::UNSET,
                    Value::UNSET,
                ],
            )?;
            if results[2..4].contains(&Value::UNSET) {
                return Err(machine.fail(RuntimeError::custom(IllegalMove::NoMove), end));
            }
            let to = Point::new(
                results[2].int().saturating_sub(1),
                results[3].int().saturating_sub(1),
            );
            referee
                .advance(to, format!("в клетку {}", cell_name(to)))
                .map_err(|error| machine.fail(error, end))?;
        }
        Ok(())
    });
    let failure = match report.ending {
        Ending::Done(()) => None,
        Ending::Stopped(span) => Some(Box::new(RunFailure::new(
            RuntimeError::custom(IllegalMove::NoMove),
            span,
        ))),
        Ending::Failed(failure) => Some(failure),
    };
    Ok(Played {
        end: referee.game,
        failure,
        overran: false,
        cost: report.cost,
    })
}
