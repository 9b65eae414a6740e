//! What the jugs look like.

use serde_json::{Value, json};

use super::{JUGS, Jugs, NAMES};
use crate::actors::scene::grid::text::plain;
use crate::actors::scene::grid::{Ink, Sign};
use crate::actors::scene::picture::{Figure, Picture, Rectangle, Role, Shape, Style, Width};
use crate::actors::scene::{OwnScene, path};

/// In the picture's units. The jugs stand on y = 0, and the tallest is `HEIGHT` high.
const WIDTH: f64 = 2.0;
const PITCH: f64 = 3.0;
const HEIGHT: f64 = 5.0;
/// More marks of litres would run together.
const MOST_MARKS: i32 = 30;
/// Characters for one jug, without the gap after it.
const COLUMNS: usize = 8;

impl Jugs {
    /// The name, the size and the level of each jug that there is.
    fn present(&self) -> impl Iterator<Item = (char, i32, i32)> {
        let all = (0..NAMES.len()).map(|jug| (NAMES[jug], self.sizes[jug], self.levels[jug]));
        all.filter(|&(_, size, level)| size > 0 || level > 0)
    }

    /// The litres that the picture's height stands for.
    fn tallest(&self) -> i32 {
        self.sizes.into_iter().fold(1, i32::max)
    }
}

impl OwnScene for Jugs {
    fn caption(&self) -> String {
        let goal = self.goal;
        match self.levels.iter().position(|&level| level == goal) {
            Some(jug) => format!("цель достигнута: в сосуде {} ровно {goal} л", NAMES[jug]),
            None => format!("нужно отмерить {goal} л"),
        }
    }

    fn picture(&self) -> Picture {
        let height_of = |litres| f64::from(litres) * HEIGHT / f64::from(self.tallest());
        let mut shapes = Vec::new();
        let mut words = Vec::new();
        for (index, (name, size, level)) in self.present().enumerate() {
            let left = index as f64 * PITCH;
            let [middle, right] = [left + WIDTH / 2.0, left + WIDTH];
            let top = -height_of(size);
            let style = match level == self.goal {
                true => Style::fill(Role::Good).faded(0.4),
                false => Style::fill(Role::Water),
            };
            let layer = style.on(format!("M0 0h{WIDTH}v-1H0z"));
            let mut water = Figure::new(name, [left, 0.0], vec![layer]);
            water.pose.stretch = height_of(level.min(size));
            let marked = if self.tallest() <= MOST_MARKS {
                size
            } else {
                0
            };
            let mark = |litres| format!("M{}h.35", path::place([left, -height_of(litres)]));
            let marks: String = (1..marked).map(mark).collect();
            let walls = path::line(&[[left, top], [left, 0.0], [right, 0.0], [right, top]]);
            let amount = format!("{level} из {size}");
            words.push(format!("{name}: {amount}"));
            shapes.extend([
                Shape::Figure(water),
                Shape::line(Role::Muted, Width::pixels(1), marks),
                Shape::line(Role::Wall, Width::units(0.08), walls),
                Shape::text(Role::Text, [middle, 0.5], 0.55, name),
                Shape::squeezed(Role::Muted, [middle, 1.1], 0.4, Some(PITCH), amount),
            ]);
        }
        Picture {
            title: JUGS.name,
            words: words.join(", "),
            frame: Rectangle {
                left: -0.6,
                top: -HEIGHT - 0.5,
                width: words.len() as f64 * PITCH + 0.2,
                height: HEIGHT + 2.4,
            },
            scale: 42.0,
            shapes,
            ..Picture::default()
        }
    }

    /// With a line for each litre where there is room.
    fn signs(&self, _columns: usize, rows: usize) -> Vec<Vec<Sign>> {
        let tallest = i64::from(self.tallest());
        let height = tallest.min(rows.saturating_sub(3).max(1) as i64);
        // A little water is not shown as none.
        let in_rows = |litres: i32| (i64::from(litres) * height + tallest - 1) / tallest;
        let part = |(name, size, level): (char, i32, i32), row: i64| {
            let text = match row {
                -2 => format!("{level}/{size}"),
                -1 => name.to_string(),
                0 => "└─────┘".into(),
                _ if row > in_rows(size) => String::new(),
                _ if row <= in_rows(level) => "│▒▒▒▒▒│".into(),
                _ => "│     │".into(),
            };
            let sign = |glyph| match glyph {
                '▒' if level == self.goal => plain(glyph, Ink::Paint),
                '▒' => plain(glyph, Ink::Trail),
                _ => plain(glyph, Ink::Plain),
            };
            format!("{text:^COLUMNS$} ")
                .chars()
                .map(sign)
                .collect::<Vec<_>>()
        };
        let line = |row| self.present().flat_map(|jug| part(jug, row)).collect();
        (-2..=height).rev().map(line).collect()
    }

    fn saved_state(&self) -> Value {
        json!({ "jugs": self.levels })
    }
}
