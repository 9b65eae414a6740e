//! What Кузнечик looks like: a stretch of the number line, with its flags, paint and last jumps.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::{GRASSHOPPER, Grasshopper};
use crate::actors::scene::grid::text::plain;
use crate::actors::scene::grid::{Ink, Sign};
use crate::actors::scene::picture::{Figure, Picture, Rectangle, Role, Shape, Style, Width};
use crate::actors::scene::{OwnScene, path};
use crate::base::russian::clip;

/// Of the cells in a picture. A unit is a cell, and the line is y = 0.
const FEWEST_CELLS: i32 = 17;
const MOST_CELLS: i32 = 101;
const BODY: &str = "M-.45 -.35Q0 -.85 .5 -.55Q.1 -.2 -.45 -.35z";
const LIMBS: &str = "M0 -.45L-.3 -.9L-.45 -.05M.2 -.4L.3 -.05M.45 -.6Q.55 -.95 .8 -1";

/// In a terminal, a cell takes so many characters, and one in so many has its number.
const COLUMNS: usize = 2;
const NUMBERED: i32 = 5;

impl Grasshopper {
    /// All that there is to see, or else so many cells around it.
    fn window(&self, most: i32) -> RangeInclusive<i32> {
        let ends = [&self.flags, &self.painted].map(|cells| [cells.first(), cells.last()]);
        let marked = ends.into_iter().flatten().flatten();
        let borders = self.borders.iter().flatten();
        let cells = marked
            .chain(borders)
            .chain(&self.trail)
            .chain([&self.start]);
        let left = cells.clone().copied().fold(self.position, i32::min);
        let right = cells.copied().fold(self.position, i32::max);
        let width = (right - left + 5).max(FEWEST_CELLS).min(most.max(1));
        let first = if right - left < width {
            left - (width - 1 - (right - left)) / 2
        } else {
            (self.position - width / 2).clamp(left, right - width + 1)
        };
        first..=first + width - 1
    }

    fn flag_shapes(&self, flag: i32) -> [Shape; 2] {
        let role = if self.reached.contains(&flag) {
            Role::Good
        } else {
            Role::Bad
        };
        let pole = format!("M{flag} 0v-1.7");
        let cloth = format!("M{flag} -1.7l.7 .25l-.7 .25z");
        [
            Shape::line(Role::Wall, Width::units(0.05), pole),
            Shape::fill(role, cloth),
        ]
    }

    /// Arcs that fade with age: those of jumps back are the lower.
    fn trail_shapes(&self, window: &RangeInclusive<i32>) -> Vec<Shape> {
        let ends = self.trail.iter().skip(1).chain([&self.position]);
        let mut shapes = Vec::new();
        for (index, (from, to)) in self.trail.iter().zip(ends).enumerate() {
            if window.contains(from) && window.contains(to) {
                let length = to - from;
                let rise = if length > 0 { 4.4 } else { 2.6 };
                let arc = format!("M{from} 0q{} -{rise} {length} 0", f64::from(length) / 2.0);
                let opacity = (index + 1) as f64 / self.trail.len() as f64;
                let style = Style::line(Role::Trail, Width::units(0.06));
                shapes.push(style.faded(opacity).on(arc));
            }
        }
        shapes
    }

    fn is_border(&self, cell: i32, side: usize) -> bool {
        self.borders.is_some_and(|borders| borders[side] == cell)
    }

    fn listed_flags(&self) -> String {
        Vec::from_iter(self.flags.iter().map(i32::to_string)).join(", ")
    }
}

impl OwnScene for Grasshopper {
    fn caption(&self) -> String {
        let [forward, back] = self.jumps();
        format!(
            "Кузнечик в клетке {}; его прыжки: {forward}, {back}",
            self.position
        )
    }

    fn picture(&self) -> Picture {
        let window = self.window(MOST_CELLS);
        let left = f64::from(*window.start()) - 0.5;
        let width = window.clone().count() as f64;
        let mut line = path::line(&[[left, 0.0], [left + width, 0.0]]);
        let mut shapes = Vec::new();
        for cell in window.clone() {
            let x = f64::from(cell);
            line += &format!("M{cell} -.12v.24");
            if self.painted.contains(&cell) {
                shapes.push(Shape::fill(
                    Role::Paint,
                    format!("M{} -.25h.9v.5h-.9z", x - 0.45),
                ));
            }
            for (side, wall) in [x - 0.5, x + 0.5].into_iter().enumerate() {
                if self.is_border(cell, side) {
                    shapes.push(Shape::line(
                        Role::Wall,
                        Width::units(0.12),
                        format!("M{wall} .3v-1.6"),
                    ));
                }
            }
            shapes.push(Shape::squeezed(
                Role::Muted,
                [x, 0.7],
                0.45,
                Some(0.9),
                cell.to_string(),
            ));
        }
        shapes.push(Shape::line(Role::Wall, Width::units(0.05), line));
        shapes.extend(self.trail_shapes(&window));
        shapes.extend(
            self.flags
                .range(window)
                .flat_map(|&flag| self.flag_shapes(flag)),
        );

        let at = [f64::from(self.position), 0.0];
        let parts = vec![
            Shape::fill(Role::Accent, BODY),
            Shape::line(Role::Accent, Width::units(0.07), LIMBS),
        ];
        shapes.push(Shape::Figure(Figure::new(GRASSHOPPER.name, at, parts)));
        let flags = match self.flags.len() {
            0 => "флажков нет".into(),
            all => format!(
                "флажки: {}; пройдено {} из {all}",
                self.listed_flags(),
                self.reached.len()
            ),
        };
        Picture {
            title: GRASSHOPPER.name,
            words: format!("{}; {flags}", self.caption()),
            frame: Rectangle {
                left,
                top: -2.6,
                width,
                height: 3.9,
            },
            scale: 30.0,
            close_up: Some(at),
            shapes,
            ..Picture::default()
        }
    }

    fn signs(&self, columns: usize, _rows: usize) -> Vec<Vec<Sign>> {
        let window = self.window((columns / COLUMNS) as i32);
        let text = |text: &str, ink| Vec::from_iter(text.chars().map(|glyph| plain(glyph, ink)));
        let row = |sign: &dyn Fn(i32) -> (&'static str, Ink)| {
            let cells = window.clone().map(sign);
            Vec::from_iter(cells.flat_map(|(glyphs, ink)| text(glyphs, ink)))
        };
        let body = row(&|cell| match cell {
            _ if cell == self.position => (" @", Ink::Robot),
            _ if cell == self.start => (" o", Ink::Trail),
            _ => ("  ", Ink::Plain),
        });
        let flags = row(&|cell| match cell {
            _ if self.reached.contains(&cell) => (" +", Ink::Paint),
            _ if self.flags.contains(&cell) => (" *", Ink::Alert),
            _ => ("  ", Ink::Plain),
        });
        let line = row(&|cell| match cell {
            _ if self.painted.contains(&cell) => ("─░", Ink::Paint),
            _ if self.is_border(cell, 0) => ("─[", Ink::Wall),
            _ if self.is_border(cell, 1) => ("─]", Ink::Wall),
            _ if cell % NUMBERED == 0 => ("─┼", Ink::Plain),
            _ => ("─┴", Ink::Plain),
        });
        let mut numbers = String::new();
        for (index, cell) in window.clone().enumerate() {
            let end = (index + 1) * COLUMNS;
            let number = cell.to_string();
            if cell % NUMBERED == 0 && number.len() <= end {
                numbers += &format!("{number:>0$}", end - numbers.len());
            }
        }
        let mut rows = vec![body, line, text(&numbers, Ink::Faint)];
        if !self.flags.is_empty() {
            let legend = format!("флажки (*, пройденные +): {}", self.listed_flags());
            rows.insert(1, flags);
            rows.push(text(&clip(&legend, columns), Ink::Faint));
        }
        rows
    }

    fn saved_state(&self) -> Value {
        json!({ "position": self.position, "painted": self.painted })
    }
}
