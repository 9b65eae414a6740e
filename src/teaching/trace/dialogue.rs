//! What the computer says to the actors in one run, and what they answer.

use maud::{Markup, html};

use super::Fill;
use crate::actors::{Setup, dialogue};
use crate::base::diagnostic::ToDiagnostic;
use crate::base::html;
use crate::language::eval::{Event, Executable, Observer, Settings, View};
use crate::language::library::RunResult;
use crate::language::library::world::Sandbox;

/// Of a dialogue that ends, and of one that does not.
const MOST_LINES: usize = 60;
const ENDLESS_LINES: usize = 6;
/// Blank tables come in steps of so many lines, so that their length gives nothing away.
const BLANK_LINES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub step: u64,
    pub said: String,
    /// Empty after a command.
    pub answer: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialogue {
    pub lines: Vec<Line>,
    ending: String,
    steps: u64,
}

impl Observer for Dialogue {
    fn see(&mut self, event: Event, _: View) -> RunResult<()> {
        self.steps += u64::from(matches!(event, Event::Step(_)));
        if let Event::Acted {
            builtin,
            arguments,
            answer,
        } = event
            && self.is_whole()
            && let Some(line) =
                dialogue::line(builtin, &dialogue::arguments(builtin, arguments), answer)
        {
            let (said, answer) = match line.rsplit_once("? ") {
                Some((question, answer)) => (format!("{question}?"), answer.into()),
                None => (line, String::new()),
            };
            let step = self.steps;
            self.lines.push(Line { step, said, answer });
        }
        Ok(())
    }
}

impl Dialogue {
    pub fn record(program: &Executable, setup: &Setup, settings: Settings) -> Self {
        let mut actors = setup.start(&program.tree.actors);
        let mut world = Sandbox::default();
        world.give_input(setup.input.as_deref().unwrap_or_default());
        let mut dialogue = Self::default();
        let run = actors.run_config(settings, &mut world);
        let report = program.run(run.observed_by(Some(&mut dialogue)));

        let failure = report.ending.failure();
        dialogue.ending = match failure.map(|failure| failure.error.describe()) {
            Some(message) if message.code.is_limit() => {
                dialogue.lines.truncate(ENDLESS_LINES);
                format!("И так далее: {}.", message.message)
            }
            _ if !dialogue.is_whole() => "И так далее: весь диалог на листке не помещается.".into(),
            Some(message) => format!("Отказ: {}.", message.message),
            None => "Конец диалога.".into(),
        };
        dialogue
    }

    /// Whether no line was left out for lack of room.
    pub fn is_whole(&self) -> bool {
        self.lines.len() <= MOST_LINES
    }

    pub fn markup(&self, fill: Fill) -> Markup {
        let blank_lines = (self.lines.len() + 1).next_multiple_of(BLANK_LINES);
        html! {
            table.dialog {
                tr { th { "Компьютер" } th { "Исполнитель" } }
                @if fill == Fill::Key {
                    @for line in &self.lines {
                        tr { td { (html::text(&line.said)) } td { (html::text(&line.answer)) } }
                    }
                    tr { td colspan="2" { (html::text(&self.ending)) } }
                } @else {
                    @for _ in 0..blank_lines { tr { td {} td {} } }
                }
            }
        }
    }
}
