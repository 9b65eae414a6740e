//! A reading task on paper and in a terminal, with blanks or with its key.

use maud::{Markup, html};

use super::{Blank, Problem, Question};
use crate::actors::ActorState;
use crate::actors::scene::Size;
use crate::actors::scene::grid::{self, GridScene};
use crate::base::html;
use crate::base::russian::safe;
use crate::teaching::trace::{Fill, setting};

impl Problem {
    /// A count names its inputs beside their blanks.
    pub fn input(&self) -> &str {
        match self.question {
            Question::Count => "",
            _ => self.runs[0].sample.input(),
        }
    }

    /// The program with the numbers of its lines.
    pub fn listing(&self) -> Vec<String> {
        let lines = (1..).zip(self.program.source.text().lines());
        let numbered = |(number, line): (usize, &str)| format!("{number:>2}  {}", safe(line));
        lines.map(numbered).collect()
    }

    /// All but the statement.
    pub fn text(&self) -> String {
        let mut text = self.listing().join("\n") + "\n\n";
        let run = &self.runs[0];
        if let Some(field) = run.sample.field() {
            let scene = GridScene::new(field);
            text += &(grid::text::picture(&scene, scene.crop(24, 24)) + "\n");
        }
        let others = run
            .sample
            .setup
            .beside_field()
            .filter_map(ActorState::scene);
        text.extend(others.map(|scene| scene.text(Size::Small) + "\n"));
        if !self.input().is_empty() {
            text += &format!("Ввод:\n{}\n\n", safe(self.input()));
        }
        if self.question == Question::Table {
            text += &(run.table.text(Fill::Blank) + "\n");
        }
        text + &safe(&self.write(&[]))
    }

    /// All but the statement.
    pub fn markup(&self, fill: Fill) -> Markup {
        let run = &self.runs[0];
        let others = run
            .sample
            .setup
            .beside_field()
            .filter_map(ActorState::scene);
        let value = |blank: &Blank| match fill {
            Fill::Blank => String::new(),
            Fill::Key => html::text(&blank.key_text()),
        };
        html! {
            div.exercise {
                div {
                    (setting(&self.program, run.sample.field(), self.input()))
                    @for scene in others { (html::figure(scene.printed().svg(), "В начале")) }
                }
                @if let Some(dialogue) = &self.dialogue {
                    (dialogue.markup(fill))
                } @else if self.question == Question::Table {
                    (run.table.markup(fill))
                } @else {
                    table.blanks {
                        @for blank in &self.blanks {
                            tr { th { (html::text(&blank.label)) } td.lines { (value(blank)) } }
                        }
                    }
                }
            }
            @if self.set > 0 { p.aside { "Набор чисел: " (self.set) } }
        }
    }
}
