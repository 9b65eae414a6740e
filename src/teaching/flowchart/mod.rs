//! Flowcharts in the school convention.
//!
//! Each construct is laid out around the finished layouts of its parts, so nothing can overlap.
//! `выход` would need a line across others, and is drawn with a pair of connectors instead.

mod chart;
mod column;
mod figure;
mod tally;

#[cfg(test)]
mod tests;

use column::{Column, STEP};
use figure::{FONT, Figure, Wire};
pub use tally::Tally;

use crate::actors::scene::grid::svg;
use crate::base::limits;
use crate::language::eval::Executable;

/// Charts stand side by side up to this width.
const PAGE_WIDTH: i32 = 1500;
const MARGIN: i32 = 24;

/// With a tally, each arrow says how often the run took it.
pub fn draw(program: &Executable, tally: Option<&Tally>) -> String {
    let page = limits::with_deep_stack(|| lay_out(program, tally));
    let parts = page.wires.iter().map(Wire::svg).chain(page.figures.iter().map(Figure::svg));
    let content = format!("<g {FONT} text-anchor=\"middle\">\n{}</g>\n", parts.collect::<String>());
    svg::document(
        [
            -MARGIN,
            STEP - MARGIN,
            page.right + 2 * MARGIN,
            page.bottom.max(STEP) - STEP + 2 * MARGIN,
        ],
        &content,
    )
}

fn lay_out(program: &Executable, tally: Option<&Tally>) -> Column {
    let (mut page, mut x, mut y) = (Column::default(), 0, 0);
    for chart in chart::all(program, tally) {
        let (axis, width) = (-chart.left, chart.right - chart.left);
        if x > 0 && x + width > PAGE_WIDTH {
            (x, y) = (0, page.bottom + MARGIN);
        }
        page.absorb(chart, x + axis, y);
        x += width + 2 * MARGIN;
    }
    page
}
