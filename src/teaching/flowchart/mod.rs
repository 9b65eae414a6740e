//! Flowcharts in the school convention.
//!
//! Each construct is laid out around the finished layouts of its parts, so nothing can overlap.
//! `выход` would need a line across others, and is drawn with a pair of connectors instead.

mod chart;
mod column;
mod figure;
pub mod live;
mod tally;

#[cfg(test)]
mod tests;

use column::{Column, STEP};
use figure::FONT;
pub use tally::Tally;

use crate::base::{html, limits};
use crate::language::eval::Executable;

/// Charts stand side by side up to this width.
const PAGE_WIDTH: i32 = 1500;
const MARGIN: i32 = 24;

/// With a tally, each arrow says how often the run took it.
pub fn draw(program: &Executable, tally: Option<&Tally>) -> String {
    let page = limits::with_deep_stack(|| lay_out(program, tally));
    let parts = maud::html! {
        "\n"
        @for wire in &page.wires { (wire.svg()) "\n" }
        @for figure in &page.figures { (figure.svg()) "\n" }
    };
    framed(&page, parts)
}

fn framed(page: &Column, parts: maud::Markup) -> String {
    let content = maud::html! {
        g font-family=(FONT) font-size="13" text-anchor="middle" { (parts) }
    };
    let width = page.right + 2 * MARGIN;
    let height = page.bottom.max(STEP) - STEP + 2 * MARGIN;
    html::svg([-MARGIN, STEP - MARGIN, width, height], content).into_string()
}

fn lay_out(program: &Executable, tally: Option<&Tally>) -> Column {
    let mut page = Column::default();
    let mut x = 0;
    let mut y = 0;
    for chart in chart::all(program, tally) {
        let axis = -chart.left;
        let width = chart.right - chart.left;
        if x > 0 && x + width > PAGE_WIDTH {
            (x, y) = (0, page.bottom + MARGIN);
        }
        page.absorb(chart, x + axis, y);
        x += width + 2 * MARGIN;
    }
    page
}
