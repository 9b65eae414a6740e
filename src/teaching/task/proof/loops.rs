//! Why each loop ends, in a program that is proved to end.

use std::collections::HashSet;

use super::Obstacle;
use super::code::{Action, Code, LoopKind, Question};
use super::graph::{Edge, Graph};
use super::progress::{Net, gain};
use super::work::Work;
use crate::actors::field::Direction::{self, Down, Left, Right, Up};
use crate::base::source::Span;

const CORNERS: [[Direction; 2]; 4] = [[Right, Down], [Right, Up], [Left, Down], [Left, Up]];

/// Each is true of every run on every field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Counted,
    NoPass,
    OnePass,
    /// Each pass that comes to its end makes this progress.
    Gains {
        progress: Progress,
        /// Some pass is cut short.
        has_exit: bool,
        /// The loop goes on while this question has this answer.
        condition: Option<(Question, bool)>,
    },
    /// Nothing simpler is known than the proof itself.
    AllCases,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Moves(Direction),
    /// In one of these, at least.
    MovesEither([Direction; 2]),
    Paints,
}

impl Progress {
    /// The plainer ones first.
    fn all() -> impl Iterator<Item = Self> {
        let moves = Direction::ALL.into_iter().map(Self::Moves);
        moves
            .chain([Self::Paints])
            .chain(CORNERS.map(Self::MovesEither))
    }

    fn of(self, edge: &Edge) -> i32 {
        match self {
            Self::Moves(direction) => gain(edge, direction),
            Self::MovesEither([first, second]) => gain(edge, first) + gain(edge, second),
            Self::Paints => edge.paints.into(),
        }
    }
}

fn reasons(
    code: &Code,
    mut of_watched: impl FnMut(u32, Option<(Question, bool)>) -> Reason,
) -> Vec<(Span, Reason)> {
    let mut reasons = Vec::new();
    for (number, &(span, kind)) in (0..).zip(&code.loops) {
        let reason = match kind {
            LoopKind::Counted => Reason::Counted,
            LoopKind::Watched(condition) => of_watched(number, condition),
            LoopKind::Unwatched => Reason::AllCases,
        };
        reasons.push((span, reason));
    }
    reasons.sort_by_key(|&(span, _)| span);
    reasons
}

pub fn by_text(code: &Code) -> Vec<(Span, Reason)> {
    reasons(code, |_, _| Reason::AllCases)
}

pub fn by_graph(code: &Code, graph: &Graph, work: &mut Work) -> Vec<(Span, Reason)> {
    reasons(code, |number, condition| {
        reason(graph, number, condition, work).unwrap_or(Reason::AllCases)
    })
}

/// The edges of all passes of a loop, each from its beginning to its end.
fn passes(graph: &Graph, number: u32) -> Vec<Edge> {
    let beginnings = graph.edges.iter();
    let mut edges: Vec<_> = beginnings
        .filter(|edge| edge.action == Action::Begin(number))
        .copied()
        .collect();
    let ends = [Action::End(number), Action::Leave(number)];
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(&Edge { to, .. }) = edges.get(next) {
        if !ends.contains(&graph.action(to)) && seen.insert(to) {
            edges.extend(graph.edges_from(to));
        }
        next += 1;
    }
    edges
}

fn reason(
    graph: &Graph,
    number: u32,
    condition: Option<(Question, bool)>,
    work: &mut Work,
) -> Result<Reason, Obstacle> {
    work.spend(graph.edges.len())?;
    let net = Net::new(passes(graph, number), work)?;
    let actions: Vec<_> = net.states.iter().map(|&own| graph.action(own)).collect();
    if actions.is_empty() {
        return Ok(Reason::NoPass);
    }
    if !actions.contains(&Action::End(number)) {
        return Ok(Reason::OnePass);
    }
    let has_exit = actions.contains(&Action::Leave(number)) || actions.contains(&Action::Finish);
    let is_beginning = |state| graph.action(state) == Action::Begin(number);
    for progress in Progress::all() {
        let Some(least) = net.least_gains(is_beginning, |edge| progress.of(edge), work)? else {
            continue;
        };
        let mut gains = actions.iter().zip(least);
        if gains.all(|(&action, least)| action != Action::End(number) || least > 0) {
            return Ok(Reason::Gains {
                progress,
                has_exit,
                condition: condition.filter(|_| !has_exit),
            });
        }
    }
    Ok(Reason::AllCases)
}
