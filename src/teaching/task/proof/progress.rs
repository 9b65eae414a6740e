//! Shows that no run is endless: every cycle of states paints a cell, or gains ground.
//!
//! A field has finitely many cells to paint, and the Robot stays within its margins. So a run can
//! take only finitely many steps that paint, or that gain where no cycle loses. Those are dropped,
//! again and again, until no cycle is left.

use std::collections::{HashMap, VecDeque};

use super::Obstacle;
use super::code::Action;
use super::graph::{Edge, Graph};
use super::work::Work;
use crate::actors::field::Direction;

/// A path that loses more ground than this is taken to lose it without end.
const MOST_LOSS: i32 = 20;
/// Of putting an edge in a net.
const LINK_WORK: usize = 120;

/// Some edges of the graph, with their states numbered from 0.
pub struct Net {
    /// The graph's number of each.
    pub states: Vec<usize>,
    /// For each state, its edges and where they lead.
    links: Vec<Vec<(Edge, usize)>>,
}

/// How far the edge takes the Robot in this direction.
pub fn gain(edge: &Edge, direction: Direction) -> i32 {
    let goes = |way| i32::from(edge.action == Action::Go(way));
    goes(direction) - goes(direction.opposite())
}

impl Net {
    pub fn new(edges: Vec<Edge>, work: &mut Work) -> Result<Self, Obstacle> {
        work.spend(LINK_WORK * edges.len())?;
        let mut net = Self {
            states: Vec::new(),
            links: Vec::new(),
        };
        let mut numbers = HashMap::new();
        for edge in edges {
            let [from, to] = [edge.from, edge.to].map(|state| {
                *numbers.entry(state).or_insert_with(|| {
                    net.states.push(state);
                    net.links.push(Vec::with_capacity(1));
                    net.states.len() - 1
                })
            });
            net.links[from].push((edge, to));
        }
        Ok(net)
    }

    fn all_links(&self) -> impl Iterator<Item = (usize, Edge, usize)> {
        let links = self.links.iter().enumerate();
        links.flat_map(|(from, links)| links.iter().map(move |&(edge, to)| (from, edge, to)))
    }

    /// For each state, the least gain of any path to it from a start. Absent if that has no bound.
    pub fn least_gains(
        &self,
        is_start: impl Fn(usize) -> bool,
        gain: impl Fn(&Edge) -> i32,
        work: &mut Work,
    ) -> Result<Option<Vec<i32>>, Obstacle> {
        let mut is_queued: Vec<_> = self.states.iter().map(|&state| is_start(state)).collect();
        let at_first = |&is_start: &bool| if is_start { 0 } else { i32::MAX };
        let mut least: Vec<_> = is_queued.iter().map(at_first).collect();
        let mut queue: VecDeque<_> = (0..least.len()).filter(|&own| is_queued[own]).collect();
        while let Some(from) = queue.pop_front() {
            is_queued[from] = false;
            work.spend(1 + self.links[from].len())?;
            for (edge, to) in &self.links[from] {
                let reached = least[from] + gain(edge);
                if reached < -MOST_LOSS {
                    return Ok(None);
                }
                if reached < least[*to] {
                    least[*to] = reached;
                    if !std::mem::replace(&mut is_queued[*to], true) {
                        queue.push_back(*to);
                    }
                }
            }
        }
        Ok(Some(least))
    }

    /// Each state comes after all that a search by depth reaches from it.
    fn finishing_order(&self) -> Vec<usize> {
        let mut order = Vec::new();
        let mut is_seen = vec![false; self.states.len()];
        for root in 0..self.states.len() {
            if std::mem::replace(&mut is_seen[root], true) {
                continue;
            }
            let mut stack = vec![(root, self.links[root].iter())];
            while let Some((state, links)) = stack.last_mut() {
                match links.find(|&&(_, to)| !is_seen[to]) {
                    Some(&(_, to)) => {
                        is_seen[to] = true;
                        stack.push((to, self.links[to].iter()));
                    }
                    None => {
                        order.push(*state);
                        stack.pop();
                    }
                }
            }
        }
        order
    }

    /// The edges inside each strongly connected component that has any, by Kosaraju's method.
    fn cycles(&self) -> Vec<Vec<Edge>> {
        let mut sources = vec![Vec::new(); self.states.len()];
        for (from, _, to) in self.all_links() {
            sources[to].push(from);
        }
        let mut roots = vec![None; self.states.len()];
        for root in self.finishing_order().into_iter().rev() {
            let mut pending = vec![root];
            while let Some(state) = pending.pop() {
                if roots[state].is_none() {
                    roots[state] = Some(root);
                    pending.extend(&sources[state]);
                }
            }
        }
        let mut cycles = vec![Vec::new(); self.states.len()];
        for (from, edge, to) in self.all_links() {
            if let Some(root) = roots[from].filter(|_| roots[from] == roots[to]) {
                cycles[root].push(edge);
            }
        }
        cycles.retain(|edges| !edges.is_empty());
        cycles
    }

    /// The edges that a run may still take forever, if some direction rules out any.
    fn without_gains(&self, work: &mut Work) -> Result<Option<Vec<Edge>>, Obstacle> {
        for direction in Direction::ALL {
            let gain = |edge: &Edge| gain(edge, direction);
            let Some(least) = self.least_gains(|_| true, gain, work)? else {
                continue;
            };
            // A run's gain is the sum of these, give or take a constant, and none is below 0.
            let excess =
                |&(from, edge, to): &(usize, Edge, usize)| least[from] + gain(&edge) - least[to];
            if self.all_links().any(|link| excess(&link) > 0) {
                let kept = self.all_links().filter(|link| excess(link) == 0);
                return Ok(Some(kept.map(|(_, edge, _)| edge).collect()));
            }
        }
        Ok(None)
    }
}

/// A state on a cycle that may make no progress.
pub fn endless_state(graph: &Graph, work: &mut Work) -> Result<Option<usize>, Obstacle> {
    let idle = graph.edges.iter().filter(|edge| !edge.paints);
    let mut pending = Net::new(idle.copied().collect(), work)?.cycles();
    while let Some(edges) = pending.pop() {
        let component = Net::new(edges, work)?;
        match component.without_gains(work)? {
            Some(rest) => pending.extend(Net::new(rest, work)?.cycles()),
            None => return Ok(component.states.into_iter().min()),
        }
    }
    Ok(None)
}
