//! The changes of a drawing or of vessels, as a picture whose parts show from frame to frame.

use maud::{Markup, html};

use crate::actors::scene::canvas::PenMark;
use crate::actors::scene::vessels::VesselsScene;
use crate::actors::scene::{Scene, canvas, vessels};

/// All that an actor's command can change in its scene.
#[derive(Clone, PartialEq)]
enum Pose {
    Pen {
        mark: PenMark,
        segments: usize,
        captions: usize,
    },
    Vessels(VesselsScene),
}

/// Each pose, with the first frame that shows it.
#[derive(Default)]
pub struct Reel(Vec<(usize, Pose)>);

/// `player.js` shows it from this frame on, and with `until` only before that one.
fn timed(from: usize, until: Option<usize>, content: Markup) -> Markup {
    html! { g data-from=(from) data-until=[until] { (content) } }
}

impl Reel {
    pub fn add(&mut self, frame: usize, scene: &Scene) {
        let pose = match scene {
            Scene::Grid(_) => return,
            Scene::Canvas(canvas) => Pose::Pen {
                mark: canvas.mark,
                segments: canvas.drawing.segments.len(),
                captions: canvas.drawing.captions.len(),
            },
            Scene::Vessels(vessels) => Pose::Vessels(vessels.clone()),
        };
        if self.0.last().is_none_or(|(_, last)| *last != pose) {
            self.0.push((frame, pose));
        }
    }

    /// Each pose with its first frame, and the first frame of the next one.
    fn poses(&self) -> impl Iterator<Item = (usize, Option<usize>, &Pose)> {
        let next = self.0.iter().skip(1).map(|(frame, _)| Some(*frame));
        self.0
            .iter()
            .zip(next.chain([None]))
            .map(|((from, pose), until)| (*from, until, pose))
    }

    /// `end` is the scene of the last pose.
    pub fn svg(&self, end: &Scene) -> Option<Markup> {
        match end {
            Scene::Grid(_) => None,
            Scene::Canvas(canvas) => Some(self.drawing(canvas)),
            Scene::Vessels(last) => {
                let content = html! {
                    @for (from, until, pose) in self.poses() {
                        @if let Pose::Vessels(scene) = pose { (timed(from, until, vessels::svg::content(scene))) }
                    }
                };
                Some(vessels::svg::around(last, content).markup)
            }
        }
    }

    fn drawing(&self, end: &canvas::CanvasScene) -> Markup {
        let mut frame = end.frame();
        for (_, pose) in &self.0 {
            if let Pose::Pen { mark, .. } = pose {
                frame = frame.including(mark.at);
            }
        }
        let sheet = canvas::svg::Sheet::new(frame);
        let mut all_segments = end.drawing.segments.iter();
        let mut all_captions = end.drawing.captions.iter();
        let mut drawn = (0, 0);
        let mut parts = Vec::new();
        for (from, until, pose) in self.poses() {
            let &Pose::Pen {
                mark,
                segments,
                captions,
            } = pose
            else {
                continue;
            };
            let added = html! {
                (sheet.segments(all_segments.by_ref().take(segments - drawn.0)))
                @for caption in all_captions.by_ref().take(captions - drawn.1) { (sheet.caption(caption)) }
            };
            if drawn != (segments, captions) {
                parts.push(timed(from, None, added));
            }
            parts.push(timed(from, until, sheet.mark(mark)));
            drawn = (segments, captions);
        }
        let step = end
            .grid_step()
            .max(canvas::round_step(frame.longer_side() / 60.0));
        sheet
            .around(step, html! { @for part in parts { (part) } })
            .markup
    }
}
