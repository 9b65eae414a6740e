//! The changes of one actor's scene, as an SVG picture whose parts a replay's player shows in turn.

use std::collections::{HashMap, HashSet};

use maud::{Markup, PreEscaped, html};

use super::canvas::picture::{LINE, sheet, strokes, writing};
use super::grid::GridScene;
use super::grid::picture::paint;
use super::picture::{Figure, Picture, Pose, Shape};
use super::sheet::patches::Patches;
use super::{Medium, Scene};
use crate::actors::field::{Area, Point};
use crate::actors::painter::Raster;
use crate::actors::pen::Bounds;
use crate::base::{json, limits};

/// So many cells around the Robot's route may come into view.
const SIGHT: i32 = 24;

#[derive(Default)]
pub struct Reel {
    /// What stays from its frame on: paint and ink.
    lasting: Vec<(usize, Vec<Shape>)>,
    /// Each way in which the part that moves has looked, and its number by its JSON.
    looks: Vec<Shape>,
    look_numbers: HashMap<String, usize>,
    /// From each frame on: the look, its x and y, and its turn.
    moves: Vec<(usize, usize, f32, f32, f32)>,
    painted: HashSet<Point>,
    /// The Robot's first cell, and all that it has visited.
    route: Option<(Point, Area)>,
    segments: usize,
    captions: usize,
    pen_bounds: Bounds,
    patches: Patches,
}

impl Reel {
    /// The scene as it is from this frame on. Its cost does not grow with the field or the drawing,
    /// so of a field's new paint it sees only that under the Robot, and the rest comes at the end.
    pub fn add(&mut self, frame: usize, scene: &Scene) {
        match scene {
            Scene::Grid(grid) => {
                let robot = grid.field.robot;
                if self.route.is_none() {
                    self.add_paint(frame, grid.field.painted().collect());
                } else if grid.field.is_painted(robot) {
                    self.add_paint(frame, vec![robot]);
                }
                let (_, visited) = self.route.get_or_insert((robot, Area::of(robot)));
                *visited = visited.including(robot);
                for figure in grid.figures(Medium::Paper) {
                    self.add_move(frame, figure);
                }
            }
            Scene::Canvas(canvas) => {
                let drawing = canvas.drawing;
                let segments: Vec<_> = drawing.segments.since(self.segments).copied().collect();
                let captions = drawing.captions.since(self.captions).map(writing);
                let shapes: Vec<_> = strokes(&segments, LINE).chain(captions).collect();
                if !shapes.is_empty() {
                    self.lasting.push((frame, shapes));
                }
                self.segments = drawing.segments.len();
                self.captions = drawing.captions.len();
                self.pen_bounds = self.pen_bounds.including(canvas.mark.at);
                self.add_move(frame, canvas.pen());
            }
            Scene::Sheet(sheet) if self.patches.is_due(frame) => {
                self.add_patch(frame, sheet.raster)
            }
            Scene::Sheet(_) => {}
            Scene::Own(_) => {
                self.add_move(frame, Figure::new("", [0.0, 0.0], scene.printed().shapes))
            }
        }
    }

    fn add_patch(&mut self, frame: usize, raster: &Raster) {
        let shapes = self.patches.next(frame, raster);
        if !shapes.is_empty() {
            self.lasting.push((frame, shapes));
        }
    }

    fn add_paint(&mut self, frame: usize, mut cells: Vec<Point>) {
        cells.retain(|&cell| self.painted.insert(cell));
        cells.sort_unstable();
        if !cells.is_empty() {
            self.lasting.push((frame, vec![paint(cells.into_iter())]));
        }
    }

    fn add_move(&mut self, frame: usize, mut figure: Figure) {
        let pose = std::mem::replace(&mut figure.pose, Pose::at([0.0, 0.0]));
        let look = *self
            .look_numbers
            .entry(json::text(&figure))
            .or_insert(self.looks.len());
        if look == self.looks.len() {
            self.looks.push(Shape::Figure(figure));
        }
        let [x, y, turn] = [pose.at[0], pose.at[1], pose.turn].map(|value| value as f32);
        let is_new = |&(before, ..): &(usize, _, _, _, _)| {
            self.moves.last() != Some(&(before, look, x, y, turn))
        };
        if self.moves.last().is_none_or(is_new) {
            self.moves.push((frame, look, x, y, turn));
        }
    }

    /// `end` is the scene of the last frame. The player shows a part from its `data-from` on, and
    /// of the children of `data-moves` one at a time. With `data-cell` its camera follows the moves.
    pub fn svg(mut self, last: usize, end: &Scene) -> Markup {
        self.add(last, end);
        let mut above = Vec::new();
        let mut ending = Vec::new();
        let picture = match end {
            Scene::Grid(grid) => {
                self.add_paint(last, grid.field.painted().collect());
                let area = self.sight(grid);
                above = grid.fixtures(area, Medium::Paper);
                ending = grid.noted_sides();
                without_shapes(grid.printed(area))
            }
            Scene::Canvas(canvas) => {
                let Bounds { min, max } = self.pen_bounds;
                sheet(canvas.frame().including(min).including(max))
            }
            Scene::Sheet(sheet) => {
                self.add_patch(last, sheet.raster);
                let mut picture = sheet.picture();
                // The patches stand for the pixels, and lie under the border.
                above = picture.shapes.drain(..2).skip(1).collect();
                picture
            }
            Scene::Own(_) => without_shapes(end.printed()),
        };
        let cell = end.grid().map(|_| picture.scale);
        picture.svg_of(html! {
            (picture.markup(&picture.shapes))
            @for (frame, shapes) in &self.lasting { g data-from=(frame) { (picture.markup(shapes)) } }
            (picture.markup(&above))
            @if !self.moves.is_empty() {
                g data-moves=(PreEscaped(json::text(&self.moves))) data-cell=[cell] { (picture.markup(&self.looks)) }
            }
            g data-from=(last) { (picture.markup(&ending)) }
        })
    }

    /// As far as the camera may go.
    fn sight(&self, end: &GridScene) -> Area {
        let (start, visited) = self.route.unwrap_or((end.focus, Area::of(end.focus)));
        let whole = end
            .field
            .area()
            .including(visited.first)
            .including(visited.last);
        let near = Area {
            first: whole.clamp(visited.grown(SIGHT).first),
            last: whole.clamp(visited.grown(SIGHT).last),
        };
        let side = limits::FIELD_SIDE as i32;
        near.window(start, side, side)
    }
}

fn without_shapes(picture: Picture) -> Picture {
    Picture {
        shapes: Vec::new(),
        ..picture
    }
}
