//! Every state that the program can reach on the task's fields, and the steps between them.

use std::collections::HashMap;

use super::Obstacle;
use super::code::Action;
use super::fields::Fields;
use super::machine::Machine;
use super::work::Work;

/// Of keeping an edge, with the state that it may add.
const EDGE_WORK: usize = 200;

struct State {
    machine: usize,
    table: usize,
    /// The state before it on a shortest path from a start.
    parent: Option<usize>,
    action: Action,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub action: Action,
    /// A clean cell is painted.
    pub paints: bool,
}

#[derive(Default)]
pub struct Graph {
    states: Vec<State>,
    /// Ordered by the state that they leave.
    pub edges: Vec<Edge>,
}

/// Where a proof has stopped.
pub struct Snag {
    pub obstacle: Obstacle,
    /// The tables on the way there, each with what the program did on it.
    pub path: Vec<(usize, Action)>,
}

impl From<Obstacle> for Snag {
    fn from(obstacle: Obstacle) -> Self {
        Self {
            obstacle,
            path: Vec::new(),
        }
    }
}

impl Graph {
    /// Goes by breadth, so a snag comes with a shortest path.
    pub fn explore(
        machine: &mut Machine,
        fields: &mut Fields,
        work: &mut Work,
    ) -> Result<Self, Snag> {
        let mut graph = Self::default();
        let mut numbers = HashMap::new();
        let mut number = |graph: &mut Self, state: State| {
            *numbers
                .entry((state.machine, state.table))
                .or_insert_with(|| {
                    graph.states.push(state);
                    graph.states.len() - 1
                })
        };
        let state = |machine: &Machine, own, table, parent| State {
            machine: own,
            table,
            parent,
            action: machine.action(own).0,
        };
        let first = machine.start(work)?;
        for table in fields.starts(work)? {
            number(&mut graph, state(machine, first, table, None));
        }

        let mut from = 0;
        while let Some(&State {
            machine: own,
            table,
            ..
        }) = graph.states.get(from)
        {
            let (action, span) = machine.action(own);
            for outcome in fields.outcomes(table, action, work)?.iter() {
                work.spend(EDGE_WORK)?;
                let next = match action {
                    Action::Finish if outcome.fails => Err(Obstacle::MayMissGoal),
                    Action::Finish => continue,
                    _ if outcome.fails => Err(Obstacle::MayFail(span)),
                    _ => machine.next(own, outcome.answer, work),
                };
                let next = next.map_err(|error| graph.snag(error, from, Some(outcome.table)))?;
                let to = number(&mut graph, state(machine, next, outcome.table, Some(from)));
                graph.edges.push(Edge {
                    from,
                    to,
                    action,
                    paints: outcome.paints,
                });
            }
            from += 1;
        }
        Ok(graph)
    }

    pub fn action(&self, state: usize) -> Action {
        self.states[state].action
    }

    pub fn edges_from(&self, state: usize) -> impl Iterator<Item = &Edge> {
        let first = self.edges.partition_point(|edge| edge.from < state);
        let edges = self.edges[first..].iter();
        edges.take_while(move |edge| edge.from == state)
    }

    /// `after` is the table that the state's own action has left.
    pub fn snag(&self, obstacle: Obstacle, state: usize, after: Option<usize>) -> Snag {
        let states = std::iter::successors(Some(state), |&state| self.states[state].parent);
        let mut path: Vec<_> = states
            .map(|state| (self.states[state].table, self.action(state)))
            .collect();
        path.reverse();
        path.extend(after.map(|table| (table, Action::Finish)));
        Snag { obstacle, path }
    }
}
