//! A flowchart whose parts light up as the program steps.

use std::collections::{HashMap, HashSet, VecDeque};

use super::column::Column;
use super::figure::Figure;
use super::{framed, lay_out};
use crate::base::limits;
use crate::base::source::Span;
use crate::language::eval::Executable;

pub struct LiveChart {
    page: Column,
    /// The wires that start at each point.
    starting_at: HashMap<(i32, i32), Vec<usize>>,
}

/// By their order among the picture's figures and wires.
#[derive(Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lit {
    pub figure: Option<usize>,
    pub wires: Vec<usize>,
}

impl LiveChart {
    pub fn new(program: &Executable) -> Self {
        let page = limits::with_deep_stack(|| lay_out(program, None));
        let mut starting_at: HashMap<_, Vec<_>> = HashMap::new();
        for (index, wire) in page.wires.iter().enumerate() {
            starting_at.entry(wire.points[0]).or_default().push(index);
        }
        Self { page, starting_at }
    }

    pub fn svg(&self) -> String {
        let parts = maud::html! {
            @for wire in &self.page.wires { g.wire { (wire.svg()) } }
            @for figure in &self.page.figures { g.figure { (figure.svg()) } }
        };
        framed(&self.page, parts)
    }

    /// A failure lies inside its command. A bare `нц` has no figure, and lights the next one.
    fn figure_of(&self, step: Span) -> Option<usize> {
        let figures = self.page.figures.iter().enumerate();
        let steps = figures.filter_map(|(index, figure)| Some((index, figure.step?)));
        let not_before = steps.filter(|(_, own)| own.contains(step) || own.start() > step.start());
        let nearest = not_before.min_by_key(|&(_, own)| (own != step, own.start()));
        nearest.map(|(index, _)| index)
    }

    /// The figure of a step, and the way to it from the step before.
    pub fn lit(&self, came_from: Span, step: Span) -> Lit {
        let figures = &self.page.figures;
        let Some(to) = self.figure_of(step) else {
            return Lit::default();
        };
        let from = figures.iter().find(|figure| figure.step == Some(came_from));
        let way = from.and_then(|from| self.way(from, &figures[to]));
        Lit {
            figure: Some(to),
            wires: way.unwrap_or_else(|| self.wires_into(&figures[to]).collect()),
        }
    }

    fn end_of(&self, wire: usize) -> (i32, i32) {
        self.page.wires[wire]
            .points
            .last()
            .copied()
            .unwrap_or_default()
    }

    fn wires_into(&self, figure: &Figure) -> impl Iterator<Item = usize> {
        (0..self.page.wires.len()).filter(|&wire| figure.bounds.touches(self.end_of(wire)))
    }

    fn wires_out_of(&self, figure: &Figure) -> Vec<usize> {
        let starts_here = |&wire: &usize| figure.bounds.touches(self.page.wires[wire].points[0]);
        (0..self.page.wires.len()).filter(starts_here).collect()
    }

    /// The wires that go on from this one, also through a figure that takes no step to leave:
    /// a remark, or the head of a counted loop at its end.
    fn after(&self, wire: usize, passes_figures: bool) -> Vec<usize> {
        let end = self.end_of(wire);
        match self.starting_at.get(&end) {
            Some(next) => next.clone(),
            None if passes_figures => {
                let figure = self
                    .page
                    .figures
                    .iter()
                    .find(|figure| figure.is_passable() && figure.bounds.touches(end));
                figure.map_or_else(Vec::new, |figure| self.wires_out_of(figure))
            }
            None => Vec::new(),
        }
    }

    fn way(&self, from: &Figure, to: &Figure) -> Option<Vec<usize>> {
        [false, true]
            .into_iter()
            .find_map(|passes_figures| self.shortest_way(from, to, passes_figures))
    }

    fn shortest_way(&self, from: &Figure, to: &Figure, passes_figures: bool) -> Option<Vec<usize>> {
        let mut ways: VecDeque<_> = self
            .wires_out_of(from)
            .into_iter()
            .map(|wire| vec![wire])
            .collect();
        let mut seen = HashSet::new();
        while let Some(way) = ways.pop_front() {
            let last = way[way.len() - 1];
            if to.bounds.touches(self.end_of(last)) {
                return Some(way);
            }
            for next in self.after(last, passes_figures) {
                if seen.insert(next) {
                    ways.push_back([&way[..], &[next]].concat());
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::actors;
    use crate::base::source::Source;
    use crate::language::analyze::compile;

    #[test]
    fn a_bare_loop_lights_its_first_command_and_a_failure_its_own() {
        let text = "нц\nнц\nвывод 1 / 0\nкц\nкц";
        let program = compile(Source::new("", text), actors::dialect()).unwrap();
        let chart = LiveChart::new(&program);
        let division = text.find('/').unwrap();
        for step in [
            program.tree.introduction[0].span,
            Span::new(division, division + 1),
        ] {
            let figure = chart.lit(Span::default(), step).figure.unwrap();
            let command = chart.page.figures[figure].step.unwrap();
            assert_eq!(program.source.slice(command), "вывод 1 / 0");
        }
    }

    #[test]
    fn the_way_between_two_steps_carries_the_answer_that_was_taken() {
        let text = "алг\nнач\nнц пока снизу стена\nесли сверху свободно\nто закрасить\nвсе\n\
                    вправо\nкц\nнц 2 раз\nвниз\nкц\nкон";
        let program = compile(Source::new("", text), actors::dialect()).unwrap();
        let chart = LiveChart::new(&program);
        let step_on = |line| {
            let mut steps = chart.page.figures.iter().filter_map(|figure| figure.step);
            steps
                .find(|&step| program.source.line(step) == line)
                .unwrap()
        };
        let labels = |from, to| {
            let lit = chart.lit(step_on(from), step_on(to));
            let labels = lit
                .wires
                .iter()
                .map(|&wire| chart.page.wires[wire].label.as_str());
            labels.collect::<String>()
        };
        let found =
            [(3, 4), (4, 5), (4, 7), (5, 7), (3, 9), (10, 12)].map(|(from, to)| labels(from, to));
        assert_eq!(found, ["да", "да", "нет", "", "нет", "конец"]);
        assert!(chart.lit(step_on(7), step_on(3)).wires.len() > 1);
    }
}
