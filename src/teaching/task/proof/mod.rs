//! Proves a Robot program for every field of a drawn family. `docs/proofs.md` tells how.
//!
//! `code` and `machine` make a finite machine of the program, and `board`, `table` and `fields`
//! make one of the family. `graph` explores the two together, `progress` shows that no run is
//! endless, and `loops` says why. Nothing here is a run: `witness` only proposes real fields.

mod board;
mod code;
mod fields;
mod graph;
mod loops;
mod machine;
mod progress;
mod table;
mod witness;
mod wording;
mod work;

#[cfg(test)]
mod tests;

use super::{Case, Task};
use crate::base::source::Span;
use crate::language::eval::Executable;
use crate::teaching::task::format::header::Checks;
use code::Code;
use fields::Fields;
use graph::{Graph, Snag};
use loops::Reason;
use machine::Machine;
pub use work::Work;

/// How far the copies of a stretch are counted before "or more". Each is tried if the one before it
/// fails.
const PRECISIONS: [u8; 6] = [1, 2, 4, 8, 16, 32];

/// The solution ends, never fails, and is right on every case of its task.
#[derive(Clone, Debug)]
pub struct Proof {
    /// The cases are so few that each was tried.
    pub is_by_trials: bool,
    /// In the order of the text.
    loops: Vec<(Span, Reason)>,
}

/// Why there is no proof. None of these says that the solution is wrong.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// The fields are not drawings.
    Generator,
    /// The task judges more than the field.
    OtherChecks,
    /// The teacher has bounded the steps.
    StepBound,
    Unknown(Feature, Span),
    Recursion(Span),
    /// This variable takes too many values.
    Counter(String),
    TooMuchWork,
    /// The command may fail, or paint an extra cell.
    MayFail(Span),
    MayMissGoal,
    MayNotEnd,
}

/// What a proof cannot follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    Reals,
    Texts,
    Tables,
    Input,
    Builtin(&'static str),
    Other,
}

impl Proof {
    pub fn by_trials(program: &Executable) -> Self {
        Self {
            is_by_trials: true,
            loops: loops::by_text(&Code::of(&program.tree)),
        }
    }

    /// Where the program may be wrong, `refutes` gets the cases that should show that. It says
    /// whether a real run has.
    pub fn search(
        program: &Executable,
        task: &Task,
        work: &mut Work,
        mut refutes: impl FnMut(Vec<Case>, &mut Work) -> bool,
    ) -> Result<Self, Obstacle> {
        let patterns = task.patterns().ok_or(Obstacle::Generator)?;
        let only_field = Checks {
            field: true,
            ..Checks::default()
        };
        if task.checks != only_field {
            return Err(Obstacle::OtherChecks);
        }

        let code = Code::of(&program.tree);
        let mut machine = Machine::new(&code, &program.tree);
        let mut last = None;
        for precision in PRECISIONS {
            let mut fields = Fields::new(patterns, task.symmetry, precision)?;
            let Snag { obstacle, path } = match safe_graph(&mut machine, &mut fields, work) {
                Ok(graph) => {
                    return Ok(Self {
                        is_by_trials: false,
                        loops: loops::by_graph(&code, &graph, work),
                    });
                }
                Err(snag) => snag,
            };
            // What stops a proof may be a fault too, such as an endless loop that only computes.
            if refutes(witness::cases(task, &fields, &path), work) {
                return Err(obstacle);
            }
            match obstacle {
                Obstacle::MayFail(_) | Obstacle::MayMissGoal | Obstacle::MayNotEnd => {}
                Obstacle::TooMuchWork => {
                    let counter = machine.counter().map(Obstacle::Counter);
                    return Err(counter.or(last).unwrap_or(obstacle));
                }
                _ => return Err(obstacle),
            }
            last = Some(obstacle);
        }
        // A count of steps outgrows every precision.
        let counter = machine.counter().map(Obstacle::Counter);
        Err(counter.or(last).unwrap_or(Obstacle::TooMuchWork))
    }
}

/// All that the program can do on the fields, if nothing of it is wrong or endless.
fn safe_graph(machine: &mut Machine, fields: &mut Fields, work: &mut Work) -> Result<Graph, Snag> {
    let graph = Graph::explore(machine, fields, work)?;
    match progress::endless_state(&graph, work)? {
        Some(state) => Err(graph.snag(Obstacle::MayNotEnd, state, None)),
        None => Ok(graph),
    }
}
