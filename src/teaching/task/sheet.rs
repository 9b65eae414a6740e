//! A task's statement with its pictures, for a terminal or for print.

use maud::html;

use crate::actors::scene::grid::svg;
use crate::actors::scene::{Scene, Size, grid};
use crate::base::html;
use crate::base::russian::{clip, safe};

const LEGEND: &str = "Ромб — Робот, кружок — начало пути, точки — клетки, которые надо закрасить, \
                      Б — где надо остановиться.";

pub struct Sheet<'a> {
    pub title: &'a str,
    pub statement: &'a str,
    /// Each with its caption.
    pub scenes: &'a [(String, Scene<'a>)],
    /// The program to start from, or nothing.
    pub template: &'a str,
}

impl Sheet<'_> {
    pub fn text(&self) -> String {
        let paragraph = |text: &str| {
            text.lines()
                .map(|line| safe(line) + "\n")
                .collect::<String>()
        };
        let mut text = format!("{}\n{}", paragraph(self.title), paragraph(self.statement));
        for (caption, scene) in self.scenes {
            text += &format!("\n{}:\n", clip(caption, 80));
            text += &match scene {
                Scene::Grid(field) => grid::text::picture(field, field.crop(24, 24)),
                other => other.text(Size::Large),
            };
        }
        format!("{text}\n{}", safe(self.template))
    }

    pub fn page(&self) -> String {
        let picture = |scene: &Scene| match scene {
            Scene::Grid(field) => svg::field(field, field.crop(40, 40)),
            other => other.svg().markup,
        };
        let body = html! {
            p.statement { (html::text(self.statement)) }
            div.columns {
                @for (caption, scene) in self.scenes { (html::figure(picture(scene), caption)) }
            }
            @if self.scenes.iter().any(|(_, scene)| scene.grid().is_some()) { p { (LEGEND) } }
            @if !self.template.is_empty() { (html::listing(self.template, &[])) }
        };
        html::page(self.title, body)
    }
}
