use proptest::prelude::*;

use super::figure::{Bounds, Wire};
use super::*;
use crate::actors;
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::properties::{generated, seeded, shipped_with};
use crate::teaching::hunt::Rules;

fn overlap(a: Bounds, b: Bounds) -> bool {
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

/// No two figures or labels overlap, no line runs through either, and no two lines cross.
fn check(program: &Executable) {
    for tally in [None, Some(&Tally::default())] {
        let page = lay_out(program, tally);
        let solids: Vec<_> = page
            .figures
            .iter()
            .map(|figure| figure.bounds)
            .chain(page.wires.iter().filter_map(Wire::label_bounds))
            .collect();
        let segment = |ends: &[(i32, i32)]| {
            let (x1, y1) = ends[0];
            let (x2, y2) = ends[1];
            Bounds {
                left: x1.min(x2),
                top: y1.min(y2),
                right: x1.max(x2),
                bottom: y1.max(y2),
            }
        };
        let all: Vec<_> = solids
            .into_iter()
            .chain(
                page.wires
                    .iter()
                    .flat_map(|wire| wire.points.windows(2).map(segment)),
            )
            .collect();
        for (index, &one) in all.iter().enumerate() {
            let other = all[..index].iter().find(|&&other| overlap(one, other));
            assert_eq!(other, None, "{one:?} in\n{}", program.source.text());
        }
    }
}

#[test]
fn nothing_overlaps_in_the_shipped_programs() {
    for text in shipped_with(".alg") {
        let in_dialect = |dialect| compile(Source::new("", text), dialect);
        check(
            &in_dialect(actors::dialect())
                .or_else(|_| in_dialect(Rules::Bonus.dialect(actors::dialect())))
                .unwrap(),
        );
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn nothing_overlaps_in_any_program(seed: u64) {
        check(&generated(seed));
    }
}
