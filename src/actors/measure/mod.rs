//! What the state exam asks about a drawing: integer points, areas and perimeters.
//!
//! Coordinates carry rounding errors, so points within a tolerance of each other, or of a line,
//! count as the same or as lying on it.

mod lattice;
mod outline;
mod overlay;
pub mod plane;
mod region;
mod strokes;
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

/// A stroke that is more than plain figures.
pub struct OpenLine {
    pub flaw: Flaw,
    /// Absent where it is too large.
    pub measure: Option<LineMeasure>,
}

impl OpenLine {
    fn describe(&self) -> String {
        let flaw = self.flaw.describe();
        match self.measure {
            Some(LineMeasure { points, length }) => {
                format!(
                    "целых точек на ней {points}, длина {}; {flaw}",
                    number(length)
                )
            }
            None => flaw,
        }
    }
}

/// A retraced part counts once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LineMeasure {
    /// Integer points on it.
    pub points: u64,
    pub length: f64,
}

#[derive(Default)]
pub struct Measures {
    pub figures: Vec<Measure>,
    pub lines: Vec<OpenLine>,
    /// Only of exactly two figures. Those that merely touch have no intersection.
    pub union: Option<Measure>,
    pub intersection: Option<Measure>,
    pub dots: Vec<Dot>,
    has_more_figures: bool,
}

impl Measures {
    pub fn of(drawing: &Drawing) -> Self {
        let tolerance = 1e-10 * drawing.bounds.longer_side().clamp(1e-3, 1e6);
        let mut measures = Self::default();
        let mut outlines = Vec::new();
        let mut lattices = Vec::new();
        for stroke in strokes::of(drawing, tolerance) {
            if outlines.len() + measures.lines.len() >= limits::MEASURED_FIGURES {
                measures.has_more_figures = true;
                break;
            }
            match outline::of(&stroke, tolerance) {
                Ok(outline) => outlines.push(outline),
                Err(flaw @ Flaw::TooLarge) => measures.lines.push(OpenLine {
                    flaw,
                    measure: None,
                }),
                Err(flaw) => {
                    let loops = strokes::loops(&stroke, tolerance);
                    outlines.extend(loops.outlines);
                    if !loops.are_all {
                        lattices.extend(measures.add_line(&stroke, flaw, tolerance));
                    }
                }
            }
        }
        measures.has_more_figures |= outlines.len() > limits::MEASURED_FIGURES;
        outlines.truncate(limits::MEASURED_FIGURES);

        for outline in &outlines {
            let mut region = Region::new(tolerance);
            outline.iter().for_each(|&edge| region.add(edge));
            let (measure, lattice) = region.measure();
            measures.figures.push(measure);
            lattices.push(lattice);
        }
        let points = |lattice: &Lattice| lattice.count_inside() + lattice.count_on_border();
        if lattices.iter().map(points).sum::<u64>() <= MOST_DOTS {
            measures.dots = lattices.iter().flat_map(Lattice::dots).collect();
            // Where a point is inside one figure and on the other's line, the line shows.
            measures.dots.sort_by_key(|dot| dot.kind == DotKind::Border);
        }
        if let [first, second] = &outlines[..] {
            measures.combine(first, second, tolerance);
        }
        measures
    }

    /// Gives the line's points.
    fn add_line(&mut self, stroke: &[Segment], flaw: Flaw, tolerance: f64) -> Option<Lattice> {
        let Ok(pieces) = outline::pieces(stroke, tolerance) else {
            let flaw = Flaw::TooLarge;
            self.lines.push(OpenLine {
                flaw,
                measure: None,
            });
            return None;
        };
        let lattice = Lattice::of_line(&pieces, tolerance);
        let measure = Some(LineMeasure {
            points: lattice.count_on_border(),
            length: region::rounded(plane::length(&pieces)),
        });
        self.lines.push(OpenLine { flaw, measure });
        Some(lattice)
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
            rows.push((format!("фигура {index}"), Ok(numbers(*figure))));
        }
        if let Some(union) = self.union {
            let touch = || "фигуры только касаются друг друга".to_owned();
            rows.push(("объединение".into(), Ok(numbers(union))));
            rows.push((
                "пересечение".into(),
                self.intersection.map(numbers).ok_or_else(touch),
            ));
        }
        for (index, line) in (1..).zip(&self.lines) {
            rows.push((format!("линия {index}"), Err(line.describe())));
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
