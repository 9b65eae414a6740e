//! Vessels as SVG.

use maud::{Markup, html};

use super::{Vessel, VesselsScene};
use crate::actors::scene::Svg;

const WIDTH: i32 = 80;
const PITCH: i32 = 120;
const HEIGHT: i32 = 240;
const BOTTOM: i32 = HEIGHT + 20;
/// More marks of litres would run together.
const MOST_MARKS: i32 = 40;

fn vessel(vessel: &Vessel, left: i32, scene: &VesselsScene) -> Markup {
    let height_of = |litres: i32| litres.min(vessel.size) * HEIGHT / scene.tallest();
    let water = if vessel.level == scene.goal {
        "#8fd6ae"
    } else {
        "#9cc3f5"
    };
    let marked = if scene.tallest() <= MOST_MARKS {
        vessel.size
    } else {
        0
    };
    let marks: String = (1..marked)
        .map(|litre| format!("M{left} {}h12", BOTTOM - height_of(litre)))
        .collect();
    let top = BOTTOM - height_of(vessel.size);
    let depth = height_of(vessel.level);
    html! {
        rect x=(left) y=(BOTTOM - depth) width=(WIDTH) height=(depth) fill=(water) {}
        path d=(marks) stroke="#555" fill="none" {}
        path d=(format!("M{left} {top}V{BOTTOM}h{WIDTH}V{top}")) stroke="#000" stroke-width="3" fill="none" {}
        text x=(left + WIDTH / 2) y=(BOTTOM + 22) { (vessel.name) ": " (vessel.level) " из " (vessel.size) }
    }
}

/// All that is on the picture.
pub fn content(scene: &VesselsScene) -> Markup {
    html! {
        g font-family="sans-serif" font-size="15" text-anchor="middle" {
            @for (index, own) in (0..).zip(scene.present()) { (vessel(own, 30 + index * PITCH, scene)) }
            text x=(width(scene) / 2) y=(BOTTOM + 50) { (scene.caption()) }
        }
    }
}

fn width(scene: &VesselsScene) -> i32 {
    scene.vessels.len() as i32 * PITCH + 20
}

pub fn around(scene: &VesselsScene, content: Markup) -> Svg {
    Svg::new(width(scene), BOTTOM + 64, content)
}

pub fn picture(scene: &VesselsScene) -> Svg {
    around(scene, content(scene))
}
