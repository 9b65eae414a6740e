//! Outlines in SVG's notation. Several of them in one string are one path.

use super::picture::Place;

/// With no more digits than a canvas keeps.
pub fn place([x, y]: Place) -> String {
    format!("{} {}", x as f32, y as f32)
}

pub fn line(places: &[Place]) -> String {
    let places: Vec<_> = places.iter().copied().map(place).collect();
    format!("M{}", places.join("L"))
}

pub fn circle([x, y]: Place, radius: f64) -> String {
    let half = |across: f64| format!("a{radius} {radius} 0 0 0 {across} 0");
    let start = place([x - radius, y]);
    format!("M{start}{}{}z", half(2.0 * radius), half(-2.0 * radius))
}
