//! A trace table as text, and for print.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::{Cell, Row, Table};
use crate::actors::field::Field;
use crate::actors::robot::ROBOT;
use crate::actors::scene::grid::GridScene;
use crate::base::html;
use crate::language::eval::Executable;

const GIVEN_HEADINGS: [&str; 3] = ["Шаг", "Строка", "Команда"];
const INSTRUCTION: &str = "Выполните программу по шагам, как компьютер, и заполните белые клетки: \
    значения условий («да» или «нет») и всё, что получается после каждого шага.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    /// For the pupil to fill in.
    Blank,
    Key,
}

/// A program with what it starts from.
pub fn setting(program: &Executable, field: Option<&Field>, input: &str) -> Markup {
    html! {
        div {
            (html::listing(program.source.text(), &[]))
            @if let Some(field) = field.filter(|_| program.tree.uses(&ROBOT)) {
                @let scene = GridScene::new(field);
                (html::figure(scene.svg(scene.crop(20, 12)), "Ромб — Робот"))
            }
            @if !input.trim().is_empty() { p { "Ввод:" } pre { (html::text(input)) } }
        }
    }
}

impl Cell {
    /// With a gap in place of what a pupil writes.
    pub fn blank(&self) -> String {
        match self {
            Self::Value(_) => String::new(),
            Self::Element(index, _) => format!("{index} = "),
            Self::Summary(_) => self.shown(),
        }
    }
}

impl Row {
    fn given(&self) -> [String; 3] {
        [
            self.step.to_string(),
            self.line.to_string(),
            self.indented(),
        ]
    }
}

impl Table {
    /// Its headings and then its rows, in columns of even width.
    pub fn lines(&self, fill: Fill) -> Vec<String> {
        let mut grid = vec![[GIVEN_HEADINGS.map(String::from).to_vec(), self.headings()].concat()];
        for row in &self.rows {
            let text = |column| match (row.cell(column), fill) {
                (None, _) => String::new(),
                (Some(cell @ Cell::Summary(_)), _) | (Some(cell), Fill::Key) => cell.shown(),
                (Some(cell), Fill::Blank) => cell.blank() + "___",
            };
            let texts = self.columns.iter().map(text);
            grid.push(row.given().into_iter().chain(texts).collect());
        }
        let width = |index: usize| grid.iter().map(|row| row[index].width()).max();
        let widths: Vec<_> = (0..grid[0].len()).filter_map(width).collect();
        let padded = |(index, text): (usize, &String)| {
            let gap = " ".repeat(widths[index] - text.width());
            // The step and the line are numbers.
            if index < 2 {
                gap + text
            } else {
                text.clone() + &gap
            }
        };
        let line = |row: &Vec<String>| {
            let cells: Vec<_> = row.iter().enumerate().map(padded).collect();
            cells.join(" │ ").trim_end().to_owned()
        };
        grid.iter().map(line).collect()
    }

    pub fn text(&self, fill: Fill) -> String {
        let lines = self.lines(fill).into_iter();
        let all = lines.chain(self.ending_in_words()).chain(self.legend());
        all.map(|line| line + "\n").collect()
    }

    pub fn markup(&self, fill: Fill) -> Markup {
        let text = |cell: &Cell| match fill {
            Fill::Blank => cell.blank(),
            Fill::Key => cell.shown(),
        };
        html! {
            div {
                table.trace {
                    thead { tr {
                        @for heading in GIVEN_HEADINGS { th { (heading) } }
                        @for heading in self.headings() { th { (html::text(&heading)) } }
                    } }
                    @for row in &self.rows { tr {
                        @for given in row.given() { td { (html::text(&given)) } }
                        @for column in &self.columns {
                            @match row.cell(column) {
                                Some(cell) => td.asked { (html::text(&text(cell))) }
                                None => td {}
                            }
                        }
                    } }
                }
                @for note in self.ending_in_words().into_iter().chain(self.legend()) {
                    p.aside { (html::text(&note)) }
                }
            }
        }
    }

    /// A page with blanks, and its key on a further sheet of paper.
    pub fn sheet(&self, program: &Executable, field: Option<&Field>) -> String {
        let body = html! {
            p { "Фамилия, имя: " ("_".repeat(40)) }
            p { (INSTRUCTION) }
            div.columns { (setting(program, field, &self.input.join("\n"))) (self.markup(Fill::Blank)) }
            section.key { h2 { "Ответы для учителя" } (self.markup(Fill::Key)) }
        };
        html::page("Таблица трассировки", body)
    }
}
