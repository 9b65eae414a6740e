//! Vessels in characters, with a line for each litre where there is room.

use super::{Vessel, VesselsScene};
use crate::actors::scene::grid::text::plain;
use crate::actors::scene::grid::{Ink, Sign};

/// Characters for one vessel, with the gap after it.
const WIDTH: usize = 9;

pub fn signs(scene: &VesselsScene, rows: usize) -> Vec<Vec<Sign>> {
    let tallest = i64::from(scene.tallest());
    let height = tallest.min(rows.saturating_sub(3).max(1) as i64);
    // A little water is not shown as none.
    let in_rows = |litres: i32| (i64::from(litres) * height + tallest - 1) / tallest;
    let part = |vessel: &Vessel, row: i64| match row {
        -2 => format!("{}/{}", vessel.level, vessel.size),
        -1 => vessel.name.to_string(),
        0 => "└─────┘".into(),
        _ if row > in_rows(vessel.size) => String::new(),
        _ if row <= in_rows(vessel.level) => "│▒▒▒▒▒│".into(),
        _ => "│     │".into(),
    };

    let mut lines = Vec::new();
    for row in (-2..=height).rev() {
        let mut line = Vec::new();
        for vessel in scene.present() {
            let ink = |glyph| match glyph {
                '▒' if vessel.level == scene.goal => Ink::Paint,
                '▒' => Ink::Trail,
                _ => Ink::Plain,
            };
            let text = format!("{:^width$} ", part(vessel, row), width = WIDTH - 1);
            line.extend(text.chars().map(|glyph| plain(glyph, ink(glyph))));
        }
        lines.push(line);
    }
    lines
}
