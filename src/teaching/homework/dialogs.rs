//! Sheets on which a pupil writes the dialogue between the computer and the Robot, and their key.

use std::sync::Arc;

use maud::{Markup, html};
use serde::Deserialize;

use crate::actors;
use crate::actors::Setup;
use crate::actors::field::Field;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::base::{html, limits};
use crate::language::analyze::compile;
use crate::language::eval::{Executable, Settings};
use crate::teaching::shipped;
use crate::teaching::trace::{Dialogue, Fill, setting};

const INSTRUCTION: &str = "Запишите по порядку вопросы и команды компьютера и ответы исполнителя. \
    Если диалог никогда не закончится или оборвётся отказом, так и напишите.";

/// Unlike a task's, its dialogue may be endless.
pub struct Exercise {
    title: String,
    program: Arc<Executable>,
    field: Field,
    dialogue: Dialogue,
}

impl Exercise {
    pub fn new(title: String, program: Arc<Executable>, field: Field) -> Self {
        let settings = Settings::judged(0, limits::TRIAL_STEPS);
        Self {
            dialogue: Dialogue::record(&program, &Setup::on(field.clone()), settings),
            title,
            program,
            field,
        }
    }

    fn markup(&self, number: usize, fill: Fill) -> Markup {
        html! {
            section.whole {
                h2 { (number) ". " (html::text(&self.title)) }
                div.exercise { (setting(&self.program, Some(&self.field), "")) (self.dialogue.markup(fill)) }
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
        Ok(Exercise::new(exercise.title, program, field))
    };
    file.exercises.into_iter().map(read).collect()
}

pub fn sheet(exercises: &[Exercise]) -> String {
    let body = html! {
        p { "Фамилия, имя: " ("_".repeat(40)) }
        p { (INSTRUCTION) }
        @for (number, exercise) in (1..).zip(exercises) { (exercise.markup(number, Fill::Blank)) }
    };
    html::page("Составьте диалог", body)
}

pub fn key(exercises: &[Exercise]) -> String {
    let body = html! { @for (number, exercise) in (1..).zip(exercises) { (exercise.markup(number, Fill::Key)) } };
    html::page("Составьте диалог: ответы", body)
}
