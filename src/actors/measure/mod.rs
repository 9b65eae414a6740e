//! What the state exam asks about a drawing: integer points, areas and perimeters.
//!
//! Coordinates carry rounding errors, so points within a tolerance of each other, or of a line,
//! count as the same or as lying on it.

mod lattice;
mod outline;
mod overlay;
pub mod plane;
mod region;
#[cfg(test)]
mod tests;
mod vertices;

use geo_types::{Coord, Line};
use lattice::Lattice;
use outline::Flaw;
use region::Region;
use serde::Serialize;

use super::pen::{Drawing, Segment};
use super::scene::number;
use crate::base::limits;
use crate::base::russian::grouped;

/// Points that are drawn. More would be a solid blot.
const MOST_DOTS: u64 = 20_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Measure {
    /// Integer points, without those on the border.
    pub inside: u64,
    pub on_border: u64,
    pub area: f64,
    pub perimeter: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum DotKind {
    Inside,
    Border,
    /// In the intersection of two figures, or on its border.
    Shared,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Dot {
    pub x: i64,
    pub y: i64,
    pub kind: DotKind,
}

impl Dot {
    pub fn at(self) -> Coord {
        Coord {
            x: self.x as f64,
            y: self.y as f64,
        }
    }
}

#[derive(Default)]
pub struct Measures {
    /// One for each line that was drawn without lifting the pen.
    pub figures: Vec<Result<Measure, Flaw>>,
    /// Only of exactly two figures. Those that merely touch have no intersection.
    pub union: Option<Measure>,
    pub intersection: Option<Measure>,
    pub dots: Vec<Dot>,
    has_more_figures: bool,
}

/// Splits where the pen was lifted, unless an unfinished line goes on from the same point.
fn runs(drawing: &Drawing, tolerance: f64) -> Vec<Vec<Segment>> {
    let is_near = |a: Coord, b: Coord| plane::distance(a, b) <= tolerance;
    let mut runs: Vec<Vec<Segment>> = Vec::new();
    let mut has_closed = false;
    for &segment in drawing.segments.iter() {
        let goes_on = runs.last().and_then(|run| run.last()).is_some_and(|last| {
            !segment.starts_run || (!has_closed && is_near(last.to, segment.from))
        });
        if !goes_on {
            if runs.len() > limits::MEASURED_FIGURES {
                break;
            }
            runs.push(Vec::new());
            has_closed = false;
        }
        if let Some(run) = runs.last_mut() {
            run.push(segment);
            has_closed |= is_near(run[0].from, segment.to);
        }
    }
    runs
}

impl Measures {
    pub fn of(drawing: &Drawing) -> Self {
        let tolerance = 1e-10 * drawing.bounds.longer_side().clamp(1e-3, 1e6);
        let mut runs = runs(drawing, tolerance);
        let mut measures = Self {
            has_more_figures: runs.len() > limits::MEASURED_FIGURES,
            ..Self::default()
        };
        runs.truncate(limits::MEASURED_FIGURES);

        let mut outlines = Vec::new();
        let mut lattices = Vec::new();
        for run in runs {
            measures
                .figures
                .push(outline::of(&run, tolerance).map(|edges| {
                    let mut region = Region::new(tolerance);
                    edges.iter().for_each(|&edge| region.add(edge));
                    let (measure, lattice) = region.measure();
                    outlines.push(edges);
                    lattices.push(lattice);
                    measure
                }));
        }
        let points: u64 = measures
            .figures
            .iter()
            .flatten()
            .map(|figure| figure.inside + figure.on_border)
            .sum();
        if points <= MOST_DOTS {
            measures.dots = lattices.iter().flat_map(Lattice::dots).collect();
            // Where a point is inside one figure and on the other's line, the line shows.
            measures.dots.sort_by_key(|dot| dot.kind == DotKind::Border);
        }
        if let [first, second] = &outlines[..] {
            measures.combine(first, second, tolerance);
        }
        measures
    }

    fn combine(&mut self, first: &[Line], second: &[Line], tolerance: f64) {
        let overlay = overlay::of(first, second, tolerance);
        self.union = Some(overlay.union.measure().0);
        if overlay.intersection.is_empty() && overlay.borders_meet {
            return;
        }
        let (intersection, lattice) = overlay.intersection.measure();
        self.intersection = Some(intersection);
        if !self.dots.is_empty() {
            self.dots.extend(lattice.dots().map(|dot| Dot {
                kind: DotKind::Shared,
                ..dot
            }));
        }
    }

    /// Each row has a name, and then four numbers or one statement.
    pub fn rows(&self) -> Vec<(String, Result<[String; 4], String>)> {
        let numbers = |measure: Measure| {
            [
                measure.inside.to_string(),
                measure.on_border.to_string(),
                number(measure.area),
                number(measure.perimeter),
            ]
        };
        let mut rows = Vec::new();
        for (index, figure) in (1..).zip(&self.figures) {
            rows.push((
                format!("фигура {index}"),
                figure.map(numbers).map_err(Flaw::describe),
            ));
        }
        if let Some(union) = self.union {
            let touch = || "фигуры только касаются друг друга".to_owned();
            rows.push(("объединение".into(), Ok(numbers(union))));
            rows.push((
                "пересечение".into(),
                self.intersection.map(numbers).ok_or_else(touch),
            ));
        }
        if self.has_more_figures {
            let most = grouped(limits::MEASURED_FIGURES);
            rows.push((
                "остальные".into(),
                Err(format!("измеряются только первые {most} фигур")),
            ));
        }
        if rows.is_empty() {
            rows.push(("рисунок".into(), Err("измерять нечего: линий нет".into())));
        }
        rows
    }

    pub fn text(&self) -> String {
        let line = |(name, row): (String, Result<[String; 4], String>)| match row {
            Ok([inside, border, area, perimeter]) => format!(
                "{name}: целых точек внутри {inside}, на границе {border}; площадь {area}, периметр \
                 {perimeter}\n"
            ),
            Err(statement) => format!("{name}: {statement}\n"),
        };
        self.rows().into_iter().map(line).collect()
    }
}
