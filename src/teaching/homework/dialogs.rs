//! Sheets on which a pupil writes the dialogue between the computer and the Robot, and their key.

use maud::{Markup, html};
use serde::Deserialize;

use crate::actors;
use crate::actors::field::Field;
use crate::actors::scene::grid::GridScene;
use crate::actors::{Setup, dialogue};
use crate::base::diagnostic::{Rejection, SourceResult, ToDiagnostic};
use crate::base::source::Source;
use crate::base::{html, limits};
use crate::language::analyze::compile;
use crate::language::eval::{Event, Executable, Interest, Observer, Settings, View};
use crate::language::library::RunResult;
use crate::language::library::world::Sandbox;
use crate::teaching::shipped;

/// Of a dialogue that ends, and of one that does not.
const MOST_LINES: usize = 60;
const ENDLESS_LINES: usize = 6;
/// Blank tables come in steps of so many lines, so that their length gives nothing away.
const BLANK_LINES: usize = 8;
const INSTRUCTION: &str = "Запишите по порядку вопросы и команды компьютера и ответы исполнителя. \
    Если диалог никогда не закончится или оборвётся отказом, так и напишите. Ромб на поле — Робот.";

pub struct Exercise {
    title: String,
    program: String,
    field: Option<Field>,
    /// What the computer says, and the answer if there is one.
    lines: Vec<(String, String)>,
    ending: String,
}

#[derive(Default)]
struct Listener(Vec<(String, String)>);

impl Observer for Listener {
    fn interest(&self) -> Interest {
        Interest::Actions
    }

    fn see(&mut self, event: Event, _: View) -> RunResult<()> {
        if let Event::Acted {
            builtin,
            arguments,
            answer,
        } = event
            && self.0.len() <= MOST_LINES
            && let Some(line) =
                dialogue::line(builtin, &dialogue::arguments(builtin, arguments), answer)
        {
            self.0.push(match line.rsplit_once("? ") {
                Some((question, answer)) => (format!("{question}?"), answer.into()),
                None => (line, String::new()),
            });
        }
        Ok(())
    }
}

impl Exercise {
    pub fn new(title: String, program: &Executable, field: Field) -> Self {
        let mut actors = Setup::on(field.clone()).start(&program.tree.actors);
        let mut listener = Listener::default();
        let mut world = Sandbox::default();
        let run = actors.run_config(Settings::judged(0, limits::TRIAL_STEPS), &mut world);
        let failure = program
            .run(run.observed_by(Some(&mut listener)))
            .ending
            .failure();

        let mut lines = listener.0;
        let ending = match failure.map(|failure| failure.error.describe()) {
            Some(message) if message.code.is_limit() => {
                lines.truncate(ENDLESS_LINES);
                format!("И так далее: {}.", message.message)
            }
            _ if lines.len() > MOST_LINES => {
                "И так далее: весь диалог на листке не помещается.".into()
            }
            Some(message) => format!("Отказ: {}.", message.message),
            None => "Конец диалога.".into(),
        };
        Self {
            title,
            program: program.source.text().into(),
            field: program.tree.uses(&actors::robot::ROBOT).then_some(field),
            lines,
            ending,
        }
    }

    fn markup(&self, number: usize, is_key: bool) -> Markup {
        let blank_lines = (self.lines.len() + 1).next_multiple_of(BLANK_LINES);
        html! {
            section.whole {
                h2 { (number) ". " (html::text(&self.title)) }
                div.exercise {
                    div {
                        (html::listing(&self.program, &[]))
                        @if let Some(field) = &self.field {
                            @let scene = GridScene::new(field);
                            figure { (scene.svg(scene.crop(20, 12))) }
                        }
                    }
                    table.dialog {
                        tr { th { "Компьютер" } th { "Исполнитель" } }
                        @if is_key {
                            @for (said, answer) in &self.lines {
                                tr { td { (html::text(said)) } td { (html::text(answer)) } }
                            }
                            tr { td colspan="2" { (html::text(&self.ending)) } }
                        } @else {
                            @for _ in 0..blank_lines { tr { td {} td {} } }
                        }
                    }
                }
            }
        }
    }
}

#[derive(Default, Deserialize)]
struct Shipped {
    exercises: Vec<ShippedExercise>,
}

#[derive(Deserialize)]
struct ShippedExercise {
    title: String,
    program: String,
    field: String,
}

/// The textbook's exercises.
pub fn built_in() -> SourceResult<Vec<Exercise>> {
    let file: Shipped =
        toml::from_str(shipped::text("dialogs.toml").unwrap_or_default()).unwrap_or_default();
    let read = |exercise: ShippedExercise| {
        let program = compile(Source::new("", &exercise.program), actors::dialect())?;
        let drawing = Source::new("", &exercise.field);
        let field = Field::read(&drawing).map_err(|error| Rejection::new(&drawing, *error))?;
        Ok(Exercise::new(exercise.title, &program, field))
    };
    file.exercises.into_iter().map(read).collect()
}

pub fn sheet(exercises: &[Exercise]) -> String {
    let body = html! {
        p { "Фамилия, имя: " ("_".repeat(40)) }
        p { (INSTRUCTION) }
        @for (number, exercise) in (1..).zip(exercises) { (exercise.markup(number, false)) }
    };
    html::page("Составьте диалог", body)
}

pub fn key(exercises: &[Exercise]) -> String {
    let body = html! { @for (number, exercise) in (1..).zip(exercises) { (exercise.markup(number, true)) } };
    html::page("Составьте диалог: ответы", body)
}
