//! Compares two drawings as pictures: the order, the direction and the cutting of strokes do not
//! matter. Captions are not compared.

use geo_types::Coord;

use crate::actors::pen::{Bounds, Drawing, Ink, Ruler, Segment};
use crate::actors::scene::number;
use crate::base::limits;
use crate::language::library::Colour;

/// Lets 1.41 stand for the root of 2.
const USUAL_TOLERANCE: f64 = 0.02;

#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    Nothing,
    Invisible,
    TooMany,
    Colours,
    Shifted(Coord),
    Mirrored,
    /// Each with a point of such a line.
    Missing(Coord),
    Extra(Coord),
}

impl Difference {
    /// In words that fit any program that has it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nothing => "ничего не нарисовано",
            Self::Invisible => "рисунка не видно: чернила белые или прозрачные",
            Self::TooMany => "нарисовано слишком много разных отрезков",
            Self::Colours => "линии верные, но цвет не тот",
            Self::Shifted(_) => "рисунок верный, но стоит не на месте",
            Self::Mirrored => "рисунок получился зеркальным",
            Self::Missing(_) => "нарисовано не всё",
            Self::Extra(_) => "нарисовано лишнее",
        }
    }

    pub fn describe(&self) -> String {
        let rounded = |value: f64| number((value * 100.0).round() / 100.0);
        let pair = |point: &Coord| format!("({}, {})", rounded(point.x), rounded(point.y));
        let kind = self.kind();
        match self {
            Self::Shifted(by) => format!("{kind}: он сдвинут на вектор {}", pair(by)),
            Self::Missing(at) => format!("{kind}: нет линии через точку {}", pair(at)),
            Self::Extra(at) => format!("{kind}: линия через точку {}", pair(at)),
            _ => kind.into(),
        }
    }
}

/// The segments that can be seen. Of a drawing with too many to tell, more than are ever compared.
pub fn strokes(drawing: &Drawing) -> impl Iterator<Item = Segment> {
    Ink::of(drawing, limits::COMPARED_SEGMENTS).visible()
}

pub fn is_blank(drawing: &Drawing) -> bool {
    strokes(drawing).next().is_none()
}

struct Comparer {
    tolerance: f64,
    has_colours: bool,
    cost: u64,
}

impl Comparer {
    /// A point of `segment` that none of the others goes through.
    fn uncovered(&mut self, segment: &Segment, others: &[Segment]) -> Option<Coord> {
        self.cost += others.len() as u64;
        let ruler = Ruler::along(segment);
        let length = ruler.length;
        let mut covered = Vec::new();
        for other in others {
            if !self.has_colours || other.colour == segment.colour {
                covered.extend(self.near_part(ruler.place(other.from), ruler.place(other.to)));
            }
        }
        covered.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut reached = 0.0;
        let mut next = length;
        for (start, end) in covered {
            if start > reached {
                next = start.min(length);
                break;
            }
            reached = end.max(reached);
        }
        (reached < length).then(|| ruler.point((reached + next) / 2.0))
    }

    /// The stretch of a line that lies within the tolerance of a segment with these ends.
    fn near_part(&self, from: (f64, f64), to: (f64, f64)) -> Option<(f64, f64)> {
        let tolerance = self.tolerance;
        if from.1.min(to.1) > tolerance || from.1.max(to.1) < -tolerance {
            return None;
        }
        let along = |(own, aside): (f64, f64)| {
            if aside.abs() <= tolerance {
                return own;
            }
            let share = (tolerance.copysign(aside) - from.1) / (to.1 - from.1);
            from.0 + (to.0 - from.0) * share
        };
        let [first, second] = [along(from), along(to)];
        Some((first.min(second) - tolerance, first.max(second) + tolerance))
    }

    fn first_uncovered(&mut self, all: &[Segment], others: &[Segment]) -> Option<Coord> {
        all.iter()
            .find_map(|segment| self.uncovered(segment, others))
    }

    fn difference(&mut self, wanted: &[Segment], drawn: &[Segment]) -> Option<Difference> {
        let missing = self.first_uncovered(wanted, drawn).map(Difference::Missing);
        missing.or_else(|| self.first_uncovered(drawn, wanted).map(Difference::Extra))
    }

    fn matches_moved(
        &mut self,
        wanted: &[Segment],
        drawn: &[Segment],
        change: impl Fn(Coord) -> Coord,
    ) -> bool {
        let moved = |segment: &Segment| Segment {
            from: change(segment.from),
            to: change(segment.to),
            ..*segment
        };
        let drawn: Vec<_> = drawn.iter().map(moved).collect();
        self.difference(wanted, &drawn).is_none()
    }

    /// The one slip that explains the whole difference, if there is such.
    fn slip(&mut self, wanted: &[Segment], drawn: &[Segment]) -> Option<Difference> {
        self.has_colours = false;
        if self.difference(wanted, drawn).is_none() {
            return Some(Difference::Colours);
        }
        let mirror = |point: Coord| Coord {
            x: -point.x,
            y: point.y,
        };
        if self.matches_moved(wanted, drawn, mirror) {
            return Some(Difference::Mirrored);
        }
        let shift = corner(drawn)? - corner(wanted)?;
        self.matches_moved(wanted, drawn, |point| point - shift)
            .then_some(Difference::Shifted(shift))
    }
}

/// The lower left one of the rectangle around them.
fn corner(segments: &[Segment]) -> Option<Coord> {
    let first = segments.first()?.from;
    let ends = segments
        .iter()
        .flat_map(|segment| [segment.from, segment.to]);
    Some(
        ends.fold(
            Bounds {
                min: first,
                max: first,
            },
            Bounds::including,
        )
        .min,
    )
}

/// Also gives what the comparison has cost. Colours count only if the wanted picture has any.
pub fn compare(
    wanted: &Drawing,
    drawn: &Drawing,
    tolerance: Option<f64>,
) -> (Option<Difference>, u64) {
    let wanted: Vec<_> = strokes(wanted).collect();
    let has_drawn = !drawn.segments.is_empty();
    let ink = Ink::of(drawn, limits::COMPARED_SEGMENTS);
    let cost = ink.cost();
    let drawn: Vec<_> = ink.visible().take(limits::COMPARED_SEGMENTS + 1).collect();
    if drawn.len() > limits::COMPARED_SEGMENTS {
        return (Some(Difference::TooMany), cost);
    }
    if drawn.is_empty() && !wanted.is_empty() {
        let blank = if has_drawn {
            Difference::Invisible
        } else {
            Difference::Nothing
        };
        return (Some(blank), cost);
    }
    let mut comparer = Comparer {
        tolerance: tolerance.unwrap_or(USUAL_TOLERANCE),
        has_colours: wanted
            .iter()
            .any(|segment| segment.colour != Colour::default()),
        cost,
    };
    let difference = comparer.difference(&wanted, &drawn);
    let difference = difference.map(|plain| comparer.slip(&wanted, &drawn).unwrap_or(plain));
    (difference, comparer.cost)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::actors::pen::Pen;

    const SQUARE: &[(f64, f64)] = &[(0.0, 0.0), (0.0, 2.0), (2.0, 2.0), (2.0, 0.0), (0.0, 0.0)];

    type Path<'a> = &'a [(f64, f64)];

    fn drawn(lines: &[Path]) -> Drawing {
        inked(&Vec::from_iter(lines.iter().map(|&line| ("чёрный", line))))
    }

    fn inked(lines: &[(&str, Path)]) -> Drawing {
        let mut pen = Pen::default();
        for &(colour, line) in lines {
            pen.ink = Colour::named(colour).unwrap();
            pen.set_down(false);
            for &point in line {
                pen.move_to(point.into()).unwrap();
                pen.set_down(true);
            }
        }
        pen.drawing
    }

    fn against_square(lines: &[&[(f64, f64)]]) -> String {
        let (difference, _) = compare(&drawn(&[SQUARE]), &drawn(lines), None);
        difference.map_or("верно".into(), |found| found.describe())
    }

    #[test]
    fn order_direction_cuts_and_retracing_do_not_matter() {
        let top = [(2.0, 2.0), (0.5, 2.0), (1.5, 2.0), (0.0, 2.01)];
        let rest = [(2.0, 2.0), (2.0, 1.0), (2.0, 0.0), (0.0, 0.0), (0.0, 2.0)];
        assert_eq!(against_square(&[&top, &rest]), "верно");
    }

    #[test]
    fn ink_that_cannot_be_seen_draws_nothing_and_white_rubs_out() {
        let square = ("чёрный", SQUARE);
        let told = |lines: &[(&str, Path)]| {
            let (difference, _) = compare(&inked(&[square]), &inked(lines), None);
            difference.map(|found| found.describe())
        };
        let diagonal: Path = &[(-1.0, -1.0), (2.0, 2.0), (-5.0, 1.9)];
        for colour in ["белый", "прозрачный"] {
            assert_eq!(
                told(&[(colour, SQUARE)]),
                Some(Difference::Invisible.describe())
            );
            assert_eq!(told(&[square, (colour, diagonal)]), None);
            assert_eq!(told(&[square, (colour, SQUARE), square]), None);
        }
        assert_eq!(told(&[square, ("прозрачный", SQUARE)]), None);
        assert_eq!(
            told(&[square, ("красный", diagonal), ("белый", diagonal)]),
            None
        );
        assert_eq!(
            told(&[square, ("белый", &[(1.5, 0.0), (0.5, 0.0)])]).unwrap(),
            "нарисовано не всё: нет линии через точку (1, 0)"
        );
    }

    #[test]
    fn white_in_a_model_asks_for_no_line_and_no_colour() {
        let model = inked(&[("чёрный", SQUARE), ("белый", &SQUARE[3..])]);
        assert_eq!(
            compare(&model, &inked(&[("синий", &SQUARE[..4])]), None).0,
            None
        );
    }

    #[test]
    fn each_kind_of_difference_is_named() {
        let moved = |change: fn(f64, f64) -> (f64, f64)| -> Vec<_> {
            SQUARE.iter().map(|&(x, y)| change(x, y)).collect()
        };
        assert_eq!(against_square(&[]), "ничего не нарисовано");
        assert_eq!(
            against_square(&[&SQUARE[..4]]),
            "нарисовано не всё: нет линии через точку (1, 0)"
        );
        assert_eq!(
            against_square(&[SQUARE, &[(0.0, 0.0), (2.0, 2.0)]]),
            "нарисовано лишнее: линия через точку (1, 1)"
        );
        assert_eq!(
            against_square(&[&moved(|x, y| (-x, y))]),
            "рисунок получился зеркальным"
        );
        assert_eq!(
            against_square(&[&moved(|x, y| (x + 1.0, y - 3.0))]),
            "рисунок верный, но стоит не на месте: он сдвинут на вектор (1, -3)"
        );
    }
}
