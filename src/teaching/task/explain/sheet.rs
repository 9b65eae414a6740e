//! A task's statement with its pictures, for a terminal or for print.

use maud::{Markup, html};

use crate::actors::scene::grid::GridScene;
use crate::actors::scene::{Scene, Size, grid};
use crate::base::diagnostic::SourceResult;
use crate::base::html;
use crate::base::russian::{clip, safe};
use crate::teaching::task::statement::{Passage, passages};
use crate::teaching::task::{Exhibit, JudgeOptions, Problem, Sample, Task, Trial};
use crate::teaching::trace::Fill;

const LEGEND: &str = "Ромб — Робот, кружок — начало пути, точки — клетки, которые надо закрасить, \
                      Б — где надо остановиться.";

pub struct Sheet<'a> {
    pub title: &'a str,
    pub statement: &'a str,
    /// Each with its caption.
    pub scenes: Vec<(String, Scene<'a>)>,
    pub examples: Vec<Vec<Exhibit<'a>>>,
    /// The program to start from, or nothing.
    pub template: &'a str,
    /// The program to read, with its blanks.
    pub problem: Option<&'a Problem>,
}

/// What a task's sheet shows.
pub struct Illustration<'t> {
    task: &'t Task,
    pub samples: Vec<Sample>,
    /// The model solution's run on the first of them.
    solved: Option<Trial>,
}

impl<'t> Illustration<'t> {
    pub fn of(task: &'t Task) -> SourceResult<Self> {
        let example = task.example()?;
        let solved = task
            .solution()
            .map(|solution| Trial::run(solution, &example, JudgeOptions::default(), None));
        let samples = match example.field() {
            _ if task.problem().is_some() => Vec::new(),
            Some(_) => vec![example],
            None => task.showcase(3, 1, 1)?,
        };
        Ok(Self {
            task,
            samples,
            solved,
        })
    }

    pub fn sheet(&self) -> Sheet<'_> {
        let mut scenes = Vec::new();
        if let Some(field) = self.samples.first().and_then(Sample::field) {
            scenes.push(("До".to_owned(), Scene::Grid(GridScene::new(field))));
        }
        // The Robot's route in a task about something else would give the solution away.
        if let Some(after) = self
            .solved
            .as_ref()
            .and_then(Trial::grid)
            .filter(|_| self.task.checks.field)
        {
            scenes.push(("После".to_owned(), Scene::Grid(after)));
        }
        let examples = self.samples.iter().map(Sample::exhibits);
        Sheet {
            title: &self.task.title,
            statement: &self.task.statement,
            problem: self.task.problem(),
            scenes,
            examples: examples.filter(|exhibits| !exhibits.is_empty()).collect(),
            // A course often states its task only in the `дано` and `надо` of its template.
            template: self
                .task
                .course()
                .map_or("", |_| self.task.starter.as_str()),
        }
    }
}

impl Sheet<'_> {
    pub fn text(&self) -> String {
        let paragraph = |text: &str| {
            text.lines()
                .map(|line| safe(line) + "\n")
                .collect::<String>()
        };
        let mut text = format!("{}\n{}", paragraph(self.title), paragraph(self.statement));
        for (caption, scene) in &self.scenes {
            text += &format!("\n{}:\n", clip(caption, 80));
            text += &match scene {
                Scene::Grid(field) => grid::text::picture(field, field.crop(24, 24)),
                other => other.text(Size::Large),
            };
        }
        for example in &self.examples {
            text += "\n";
            text.extend(example.iter().map(Exhibit::text));
        }
        text.extend(self.problem.map(|problem| format!("\n{}", problem.text())));
        format!("{text}\n{}", safe(self.template))
    }

    /// All but the title.
    pub fn markup(&self) -> Markup {
        let picture = |scene: &Scene| match scene {
            Scene::Grid(field) => field.svg(field.crop(40, 40)),
            other => other.printed().svg(),
        };
        html! {
            div.statement {
                @for passage in passages(self.statement) {
                    @match passage {
                        Passage::Prose(text) => p { (html::text(&text)) }
                        Passage::Code(code) => pre { (html::text(&code)) }
                    }
                }
            }
            div.pictures {
                @for (caption, scene) in &self.scenes { (html::figure(picture(scene), caption)) }
                @for example in &self.examples {
                    div.example { @for exhibit in example { (exhibit.markup()) } }
                }
            }
            @if self.scenes.iter().any(|(_, scene)| scene.grid().is_some()) { p.aside { (LEGEND) } }
            @if let Some(problem) = self.problem { (problem.markup(Fill::Blank)) }
            @if !self.template.is_empty() { (html::listing(self.template, &[])) }
        }
    }

    pub fn page(&self) -> String {
        html::page(self.title, self.markup())
    }
}
