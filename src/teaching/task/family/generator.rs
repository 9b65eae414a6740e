//! A family made by a program in the school language.

use std::sync::Arc;

use super::sample::FINISH;
use crate::actors::builder::{Canvas, Dice, Stroke};
use crate::actors::field::{Area, Details, Field};
use crate::base::diagnostic::{Rejection, SourceResult, ToDiagnostic};
use crate::base::limits;
use crate::language::eval::{Ending, Executable, RunConfig, Settings};
use crate::language::library::world::Sandbox;
use crate::language::sema::uses;
use crate::language::sema::uses::{CallGraph, Usage};
use crate::teaching::task::{Case, FieldGoal, TaskError};

/// Seeds to choose from, for a generator that draws random numbers itself.
const SEEDS: u32 = 999_999;

pub struct Generator {
    program: Arc<Executable>,
    uses_chance: bool,
}

impl Generator {
    pub fn new(program: Arc<Executable>) -> Self {
        let mut all = CallGraph::new(&program.tree)
            .uses
            .into_iter()
            .flatten()
            .chain(uses::of_block(&program.tree.introduction));
        let uses_chance = all.any(|used| match used {
            Usage::Builtin(builtin) => ["rand", "rnd", "irand", "irnd"].contains(&builtin.name),
            _ => false,
        });
        Self {
            program,
            uses_chance,
        }
    }

    /// The field that it builds, if it places the Robot, and what it prints.
    pub fn run(&self, dice: &mut Dice) -> SourceResult<Option<(Option<FieldGoal>, String)>> {
        let seed = if self.uses_chance {
            dice.choose(0, SEEDS)
        } else {
            0
        };
        let source = &self.program.source;
        let mut canvas = Canvas::new(dice.clone());
        let mut world = Sandbox::default();
        let settings = Settings::judged(seed.into(), limits::CHECKER_STEPS);
        let ending = self
            .program
            .run(RunConfig::new(settings, &mut world).with_actor(&mut canvas))
            .ending;
        dice.clone_from(&canvas.dice);
        match ending {
            Ending::Done(()) => {}
            Ending::Stopped(_) => return Ok(None),
            Ending::Failed(failure) => {
                let error = TaskError::GeneratorFailed {
                    case: Case::of(&canvas.dice.draws).to_string(),
                };
                return Err(Box::new(Rejection {
                    source: source.clone(),
                    diagnostics: vec![error.describe(), failure.explain(source)],
                }));
            }
        }
        let input = world.output().to_owned();
        let strokes = canvas.strokes();
        if strokes.is_empty() {
            return Ok(Some((None, input)));
        }
        let Some((_, start)) = strokes.iter().find(|(stroke, _)| *stroke == Stroke::Start) else {
            return Err(Rejection::new(source, TaskError::NoStart.describe()));
        };
        Ok(goal(&strokes, *start).map(|goal| (Some(goal), input)))
    }
}

/// Absent where the field would be too big.
fn goal(strokes: &[(Stroke, Area)], start: Area) -> Option<FieldGoal> {
    let corners = strokes.iter().flat_map(|(_, area)| [area.first, area.last]);
    let whole = corners.fold(start, Area::including).grown(1);
    let mut goal = FieldGoal::new(Field::new(whole.width(), whole.height()).ok()?);
    for &(stroke, area) in strokes {
        let area = Area {
            first: area.first - whole.first,
            last: area.last - whole.first,
        };
        apply(stroke, area, &mut goal);
    }
    Some(goal)
}

fn apply(stroke: Stroke, area: Area, goal: &mut FieldGoal) {
    let FieldGoal {
        field, forbidden, ..
    } = goal;
    match stroke {
        Stroke::Room => {
            for (cell, side) in area.outline() {
                field.set_wall(cell, side, true);
            }
        }
        Stroke::Wall(side) => {
            for cell in area.cells() {
                field.set_wall(cell, side, true);
            }
        }
        Stroke::Paint => {
            for cell in area.cells() {
                field.set_painted(cell, true);
            }
        }
        Stroke::Mark => {
            for cell in area.cells() {
                field.set_marked(cell, true);
            }
        }
        Stroke::Finish => {
            for cell in area.cells() {
                field.set_details(
                    cell,
                    Details {
                        upper: Some(FINISH),
                        ..field.details(cell)
                    },
                );
            }
        }
        Stroke::Forbidden => forbidden.extend(area.cells()),
        Stroke::Start => field.robot = area.first,
        Stroke::Radiation(radiation) => field.set_details(
            area.first,
            Details {
                radiation,
                ..field.details(area.first)
            },
        ),
    }
}
