//! Sums up a region from the edges of its border, which may come in any order.

use geo_types::{Coord, Line};

use super::Measure;
use super::lattice::{Lattice, Rows};
use super::plane::distance;

/// Kahan's sum. A plain one of millions of pieces is wrong in the digits that are shown.
#[derive(Default)]
struct Sum {
    total: f64,
    lost: f64,
}

impl Sum {
    fn add(&mut self, value: f64) {
        let term = value + self.lost;
        let total = self.total + term;
        self.lost = term - (total - self.total);
        self.total = total;
    }
}

/// Without the rounding errors of a sum.
pub fn rounded(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}

pub struct Region {
    rows: Rows,
    /// Far from the origin, the products of the shoelace formula would lose their last digits.
    corner: Option<Coord>,
    twice_area: Sum,
    perimeter: Sum,
}

impl Region {
    pub fn new(tolerance: f64) -> Self {
        Self {
            rows: Rows::new(tolerance),
            corner: None,
            twice_area: Sum::default(),
            perimeter: Sum::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.corner.is_none()
    }

    /// The region lies to the left of the edge.
    pub fn add(&mut self, edge: Line) {
        let corner = *self.corner.get_or_insert(edge.start);
        let from_corner = Line::new(edge.start - corner, edge.end - corner);
        self.twice_area.add(from_corner.determinant());
        self.perimeter.add(distance(edge.start, edge.end));
        self.rows.add(edge);
    }

    pub fn measure(self) -> (Measure, Lattice) {
        let lattice = self.rows.into_lattice();
        let measure = Measure {
            inside: lattice.count_inside(),
            on_border: lattice.count_on_border(),
            area: rounded(self.twice_area.total / 2.0),
            perimeter: rounded(self.perimeter.total),
        };
        (measure, lattice)
    }
}
