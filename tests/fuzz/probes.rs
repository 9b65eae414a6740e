//! What must hold for any bytes given to each reader. The property tests and the fuzzer share these.

use std::path::Path;

use crate::actors::field::{Field, FieldFormat};
use crate::actors::robot::Robot;
use crate::actors::scene::grid;
use crate::apps::os::load;
use crate::base::diagnostic::{Accepted, Diagnostic, Rejection};
use crate::base::limits;
use crate::base::source::Source;
use crate::language::compile::{Dialect, compile, compile_answer};
use crate::language::eval::{RunConfig, Settings};
use crate::language::format;
use crate::language::library::world::Sandbox;
use crate::language::syntax::NoFiles;
use crate::teaching::grade::course::Course;
use crate::teaching::grade::workbook;
use crate::teaching::hunt::{Game, Rules};
use crate::teaching::task::{Case, JudgeOptions, Task, Trial};
use crate::teaching::{document, flowchart};

fn source(bytes: &[u8]) -> Source {
    Source::from_bytes("файл", bytes, None)
}

fn show(message: &Diagnostic, source: &Source) {
    let forms = [message.human(source), message.short(source), message.json(source).to_string()];
    assert!(forms.iter().all(|form| form.contains(message.code.name())));
}

/// The value, or else messages that can be shown.
fn accepted<T>(result: Accepted<T>) -> Option<T> {
    let check = |refused: Box<Rejection>| {
        assert!(!refused.diagnostics.is_empty());
        refused.diagnostics.iter().for_each(|message| show(message, &refused.source));
    };
    result.map_err(check).ok()
}

pub fn program(bytes: &[u8]) {
    // The same text as an answer and as a template.
    accepted(compile_answer(&source(bytes), &source(bytes), Dialect::default(), &NoFiles));
    let Some(compiled) = accepted(compile(source(bytes), Dialect::default())) else { return };
    let (program, source) = (&compiled.executable, compiled.source());
    compiled.all_warnings().iter().for_each(|warning| show(warning, source));
    assert!(flowchart::draw(program, None).ends_with("</svg>\n"));
    let formatted = format::format(source, &NoFiles).expect("a program stays one when formatted");
    assert_eq!(formatted.executable.tree.algorithms.len(), program.tree.algorithms.len());
    let (mut robot, settings) = (
        Robot::new(Field::default()),
        Settings {
            max_steps: Some(2000),
            memory: limits::MEGABYTE,
            call_depth: 100,
            seed: 7,
            ..Settings::default()
        },
    );
    let run = RunConfig {
        settings,
        world: &mut Sandbox::new("1 2 3\n", 10_000),
        actor: Some(&mut robot),
        observer: None,
    };
    if let Some(failure) = program.execute(run, |machine| machine.run_main()).ending.failure() {
        show(&grid::explain(&failure, source, Some(&robot)), source);
    }
}

pub fn field(bytes: &[u8]) {
    let Some(field) = accepted(load::field_from(Path::new("файл"), bytes)) else { return };
    assert!(field.area().contains(field.robot));
    let formats =
        [FieldFormat::Drawing].into_iter().chain(field.has_border().then_some(FieldFormat::Fil));
    for format in formats.filter(|_| field.area().size() < 2500) {
        let written = field.write(format).expect("a field that was read fits a file");
        assert_eq!(Field::read(&Source::new("", &written)).as_ref(), Ok(&field), "{written}");
    }
}

pub fn map(bytes: &[u8]) {
    let source = source(bytes);
    for rules in [Rules::Detective, Rules::Bonus] {
        let read = Game::read(rules, &source, 0).map_err(|error| Rejection::new(&source, *error));
        if let Some(game) = accepted(read) {
            assert_eq!(Game::read(rules, &Source::new("", &game.write()), 1).ok(), Some(game));
        }
    }
}

pub fn task(bytes: &[u8]) {
    let Some(task) = accepted(Task::read(source(bytes))) else { return };
    if let Some(sample) = accepted(task.case(&Case(vec![1, 2]))).flatten() {
        assert!(sample.field.area().contains(sample.field.robot));
        assert!(
            !Trial::run(&task.solution, &sample, JudgeOptions::default(), None)
                .picture()
                .is_empty()
        );
    }
}

/// A course, a workbook, or the markup inside a document.
pub fn course(bytes: &[u8]) {
    let source = source(bytes);
    accepted(Course::read(&source, Path::new("файл")));
    for program in accepted(workbook::programs(&source)).unwrap_or_default().values() {
        accepted(compile_answer(program, program, Dialect::default(), &NoFiles));
    }
    accepted(document::read("файл", bytes));
    for format in [document::DocumentFormat::Word, document::DocumentFormat::OpenDocument] {
        accepted(format.text(&source, Some(&source)));
    }
}
