//! The measures against a plain count in whole numbers, point by point.

use proptest::prelude::*;

use super::*;
use crate::actors::pen::Pen;
use crate::properties::seeded;

/// Corners are in thirds of a unit, so that the drawing has rounding errors and the count has none.
const PARTS: i64 = 3;
const REACH: i64 = 9;

type Corner = (i64, i64);

fn drawn(figures: &[&[Corner]]) -> Measures {
    let point = |(x, y): Corner| Coord {
        x: x as f64 / PARTS as f64,
        y: y as f64 / PARTS as f64,
    };
    let mut pen = Pen::default();
    for corners in figures {
        pen.set_down(false);
        pen.move_to(point(corners[0])).unwrap();
        pen.set_down(true);
        // The loop overruns, as the exam's do.
        for &corner in corners.iter().cycle().take(corners.len() + 3) {
            pen.move_to(point(corner)).unwrap();
        }
    }
    Measures::of(&pen.drawing)
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Inside,
    Border,
    Outside,
}

/// `zoom` scales the figure, so that a point may lie between its own.
fn place((x, y): Corner, corners: &[Corner], zoom: i64) -> Place {
    let mut is_inside = false;
    for (index, &(ax, ay)) in corners.iter().enumerate() {
        let (bx, by) = corners[(index + 1) % corners.len()];
        let [ax, ay, bx, by] = [ax * zoom - x, ay * zoom - y, bx * zoom - x, by * zoom - y];
        let cross = ax * by - ay * bx;
        if cross == 0 && ax * bx + ay * by <= 0 {
            return Place::Border;
        }
        is_inside ^= (ay > 0) != (by > 0) && (cross > 0) == (by > ay);
    }
    if is_inside {
        Place::Inside
    } else {
        Place::Outside
    }
}

fn points() -> impl Iterator<Item = Corner> {
    (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| (x * PARTS, y * PARTS)))
}

fn counts(place_of: impl Fn(Corner) -> Place) -> (u64, u64) {
    let count = |wanted| points().filter(|&point| place_of(point) == wanted).count() as u64;
    (count(Place::Inside), count(Place::Border))
}

/// A point is inside a region if all around it is, and on the border if only some is.
fn place_in(point: Corner, holds: impl Fn(Corner, i64) -> bool) -> Place {
    const ZOOM: i64 = 1_000_000;
    let around = (0..1500).map(|turn| {
        let (sine, cosine) = (f64::from(turn) * std::f64::consts::TAU / 1500.0 + 1e-3).sin_cos();
        (
            point.0 * ZOOM + (sine * 4000.0) as i64,
            point.1 * ZOOM + (cosine * 4000.0) as i64,
        )
    });
    match around.filter(|&near| holds(near, ZOOM)).count() {
        0 => Place::Outside,
        1500 => Place::Inside,
        _ => Place::Border,
    }
}

fn corners(most: usize, step: i64) -> impl Strategy<Value = Vec<Corner>> {
    let reach = 4 * PARTS / step;
    let corner = (-reach..=reach, -reach..=reach).prop_map(move |(x, y)| (x * step, y * step));
    proptest::collection::vec(corner, 3..=most)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn one_figure_has_the_points_of_a_plain_count(corners in corners(6, 1)) {
        let measures = drawn(&[&corners]);
        if let ([measure], []) = (&measures.figures[..], &measures.lines[..]) {
            let expected = counts(|point| place(point, &corners, 1));
            prop_assert_eq!((measure.inside, measure.on_border), expected);
        }
    }

    #[test]
    fn two_figures_unite_and_intersect_as_a_plain_count_says(
        first in corners(4, PARTS),
        second in corners(4, PARTS),
    ) {
        let measures = drawn(&[&first, &second]);
        let is_plain = |corners: &[Corner]| drawn(&[corners]).lines.is_empty();
        let (Some(union), [a, b], true) = (measures.union, &measures.figures[..], is_plain(&first) && is_plain(&second)) else {
            return Ok(());
        };
        let intersection = measures.intersection.unwrap_or_default();
        prop_assert!((union.area + intersection.area - a.area - b.area).abs() < 1e-6);

        let combined = |combine: fn(bool, bool) -> bool| {
            counts(|point| {
                let holds = |near, zoom| {
                    let [a, b] = [&first, &second].map(|own| place(near, own, zoom) != Place::Outside);
                    combine(a, b)
                };
                let is_on_line = [&first, &second].iter().any(|own| place(point, own, 1) == Place::Border);
                match holds(point, 1) {
                    _ if is_on_line => place_in(point, holds),
                    true => Place::Inside,
                    false => Place::Outside,
                }
            })
        };
        prop_assert_eq!((union.inside, union.on_border), combined(|a, b| a || b));
        prop_assert_eq!((intersection.inside, intersection.on_border), combined(|a, b| a && b));
    }
}

#[test]
fn a_line_that_bounds_no_plain_figure_has_points_and_a_length() {
    let bow = drawn(&[&[(0, 0), (6, 6), (6, 0), (0, 6)]]);
    assert_eq!(
        bow.text(),
        "линия 1: целых точек на ней 7, длина 9.656854; линия пересекает или задевает саму себя в точке (1, 1)\n"
    );
    let stick = drawn(&[&[(0, 0), (3, 3), (6, 6)]]);
    assert!(
        stick.text().contains("линия не замкнута"),
        "{}",
        stick.text()
    );
}

fn stroke(corners: &[Corner]) -> Measures {
    let mut pen = Pen::default();
    pen.set_down(true);
    for &(x, y) in corners {
        pen.move_to(Coord {
            x: x as f64,
            y: y as f64,
        })
        .unwrap();
    }
    Measures::of(&pen.drawing)
}

#[test]
fn one_stroke_holds_a_figure_for_each_return_and_a_retraced_one_counts_once() {
    let square = [(0, 4), (4, 4), (4, 0), (0, 0)];
    let triangle = [(0, 4), (-3, 4), (0, 8), (0, 4)];
    let measures = stroke(&[square, square, triangle].concat());
    let areas: Vec<_> = measures.figures.iter().map(|figure| figure.area).collect();
    assert_eq!((areas, measures.lines.len()), (vec![16.0, 6.0], 0));
    assert_eq!(measures.union.unwrap().area, 22.0);
}

#[test]
fn a_figure_with_a_tail_is_measured_and_so_is_the_whole_line() {
    let measures = stroke(&[(0, 3), (0, 1), (0, 3), (2, 3), (2, 5), (0, 5), (0, 3)]);
    let line = LineMeasure {
        points: 11,
        length: 11.0,
    };
    assert_eq!(measures.lines[0].measure, Some(line));
    assert_eq!(measures.figures[0].area, 4.0);
}

#[test]
fn figures_that_share_a_slanted_edge_unite_without_it() {
    let measures = drawn(&[&[(0, 0), (12, 0), (12, 12)], &[(0, 0), (12, 12), (0, 12)]]);
    let square = Measure {
        inside: 9,
        on_border: 16,
        area: 16.0,
        perimeter: 16.0,
    };
    assert_eq!(
        (measures.union, measures.intersection),
        (Some(square), None)
    );
}

#[test]
fn two_crossing_combs_meet_in_a_square_for_each_pair_of_teeth() {
    const TEETH: i64 = 100;
    let length = 2 * TEETH + 1;
    let tooth = |x| [(x, -1), (x, length), (x + 1, length), (x + 1, -1)];
    let teeth = (0..TEETH).flat_map(|index| tooth(2 * index + 1));
    let comb = teeth.chain([(2 * TEETH, -2), (1, -2)]);
    let upright: Vec<_> = comb.map(|(x, y)| (x * PARTS, y * PARTS)).collect();
    let lying: Vec<_> = upright.iter().map(|&(x, y)| (y, x)).collect();
    let squares = (TEETH * TEETH) as u64;
    let expected = Measure {
        inside: 0,
        on_border: 4 * squares,
        area: squares as f64,
        perimeter: 4.0 * squares as f64,
    };
    assert_eq!(drawn(&[&upright, &lying]).intersection, Some(expected));
}
