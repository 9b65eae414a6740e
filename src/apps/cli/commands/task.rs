//! `alg task`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Subcommand;

use super::task_list;
use crate::actors::ActorState;
use crate::actors::scene::Scene;
use crate::actors::scene::grid::GridScene;
use crate::apps::cli::VariantArgs;
use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::find_task::{find_task, find_variant};
use crate::apps::os::disk::Disk;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{save, shell};
use crate::base::diagnostic::{Rejection, Severity, SourceResult};
use crate::base::html;
use crate::base::russian::{clip, safe};
use crate::teaching::course::{Course, Exercise};
use crate::teaching::task::{Family, Illustration, JudgeOptions, Sheet, Task, TaskError, Variant};
use crate::teaching::trace::Fill;
use crate::teaching::{files, shipped, task};

#[derive(Subcommand)]
pub enum TaskCommand {
    #[command(about = "Перечислить готовые задачи по темам или задания курса")]
    List {
        #[arg(
            long,
            value_name = "ФАЙЛ",
            help = "Курс КуМира (.kurs.xml, .zip или папка)"
        )]
        course: Option<PathBuf>,
        #[arg(long, conflicts_with = "course", help = "Напечатать список в JSON")]
        json: bool,
    },
    #[command(about = "Показать условие и поле до и после")]
    Show {
        #[arg(
            value_name = "ЗАДАЧА",
            help = "Имя готовой задачи, файл .task или номер задания в курсе"
        )]
        task: String,
        #[arg(
            long,
            value_name = "ФАЙЛ",
            help = "Курс КуМира (.kurs.xml, .zip или папка), из которого взято задание"
        )]
        course: Option<PathBuf>,
        #[arg(
            long,
            short,
            value_name = "ФАЙЛ",
            help = "Записать листок для печати (.html)"
        )]
        output: Option<PathBuf>,
        #[arg(long, conflicts_with = "course")]
        #[arg(help = "Напечатать образцовое решение или верный ответ вместо условия")]
        solution: bool,
        #[command(flatten)]
        variant: VariantArgs,
    },
    #[command(about = "Создать работающую задачу, которую остаётся поправить")]
    New {
        #[arg(value_name = "ИМЯ", help = "Имя файла; .task допишется само")]
        name: PathBuf,
        #[arg(long, help = "Задавать поля программой, а не рисунком")]
        generator: bool,
        #[arg(
            long,
            conflicts_with = "generator",
            help = "Задача на ввод и вывод, без Робота"
        )]
        io: bool,
        #[arg(long, conflicts_with_all = ["generator", "io"])]
        #[arg(help = "Задача на чтение программы: ученик пишет ответ")]
        reading: bool,
    },
    #[command(about = "Проверить задачу: выполнить её образцовое решение на всех полях")]
    Check {
        #[arg(value_name = "ЗАДАЧА", help = "Файл .task")]
        task: String,
    },
}

pub fn execute(command: &TaskCommand, messages: Messages) -> SourceResult<Status> {
    match command {
        TaskCommand::List {
            course: Some(course),
            ..
        } => list_course(&Course::load(course, Arc::new(Disk))?, messages),
        TaskCommand::List { json: true, .. } => print(&task_list::json()),
        TaskCommand::List { .. } => print(&task_list::text()),
        TaskCommand::Show {
            task,
            course: Some(course),
            output,
            ..
        } => show_exercise(course, task, output.as_deref(), messages),
        TaskCommand::Show {
            task,
            solution: true,
            variant,
            output,
            ..
        } => show_solution(&find_variant(task, variant.variant)?, output.as_deref()),
        TaskCommand::Show {
            task,
            output,
            variant,
            ..
        } => {
            let task = find_variant(task, variant.variant)?;
            if let Some(Variant::Turn(turn)) = variant.variant
                && !task.is_worded_for(turn)
            {
                let file = task.file().unwrap_or(Path::new(""));
                return Err(Rejection::of_file(file, TaskError::NotWordedForVariant));
            }
            show(&Illustration::of(&task)?.sheet(), output.as_deref())
        }
        TaskCommand::New {
            name,
            generator,
            io,
            reading,
        } => {
            let template = match (generator, io) {
                _ if *reading => "reading",
                (true, _) => "generator",
                (_, true) => "output",
                _ => "drawn",
            };
            create(name, template, messages)
        }
        TaskCommand::Check { task } => check(task, messages),
    }
}

fn show_solution(task: &Task, output: Option<&Path>) -> SourceResult<Status> {
    save::check_target(output, FileKind::Page)?;
    let (text, markup) = match (task.solution(), task.problem()) {
        (Some(solution), _) => {
            let text = solution.source.text().trim_start();
            (text.to_owned(), html::listing(text, &[]))
        }
        (_, Some(problem)) if !task.is_pupils_copy() => {
            (safe(&problem.key()), problem.markup(Fill::Key))
        }
        _ => {
            let file = task.file().unwrap_or(Path::new(""));
            return Err(Rejection::of_file(file, TaskError::PupilsCopy));
        }
    };
    let Some(path) = output else {
        return print(&text);
    };
    let page = html::page(&format!("{}: ответ", task.title), markup);
    save::file(path, FileKind::Page, page.as_bytes()).map(|()| Status::Done)
}

fn check(name: &str, messages: Messages) -> SourceResult<Status> {
    let task = find_task(name)?;
    if task.problem().is_some() && !task.is_pupils_copy() {
        let answers = task.check_problems()?;
        return print(&format!(
            "Задача в порядке. Разных ответов в восьми вариантах: {answers}."
        ));
    }
    if task.solution().is_none() {
        return Err(Rejection::of_file(Path::new(name), TaskError::PupilsCopy));
    }
    let family = Family::unchecked(&task, JudgeOptions::default())?;
    let samples = if family.has_fields() {
        "Полей"
    } else {
        "Тестов"
    };
    let tried = family.check()?;
    let outcome = match family.weaknesses() {
        Some(warnings) => {
            messages.report(&warnings.source, &warnings.diagnostics);
            "Задача решается, но проверяет мало"
        }
        None => "Задача в порядке",
    };
    print(&format!(
        "{outcome}. {samples}, на которых верно образцовое решение: {tried}."
    ))
}

fn show(sheet: &Sheet, output: Option<&Path>) -> SourceResult<Status> {
    save::check_target(output, FileKind::Page)?;
    match output {
        Some(path) => {
            save::file(path, FileKind::Page, sheet.page().as_bytes()).map(|()| Status::Done)
        }
        None => print(&sheet.text()),
    }
}

/// `path` is the course's file, for the hint.
pub fn find_exercise<'a>(course: &'a Course, id: &str, path: &Path) -> SourceResult<&'a Exercise> {
    course.exercise(id).map_err(|mut rejection| {
        rejection.diagnostics[0].hint = Some(format!(
            "все задания: alg task list --course {}",
            shell::path(path)
        ));
        rejection
    })
}

/// A broken reference does not keep the rest of a course from being shown.
fn warn(errors: Vec<Rejection>, messages: Messages) {
    for mut error in errors {
        for diagnostic in &mut error.diagnostics {
            diagnostic.severity = Severity::Warning;
        }
        messages.report(&error.source, &error.diagnostics);
    }
}

fn list_course(course: &Course, messages: Messages) -> SourceResult<Status> {
    let lines: String = course
        .exercises()
        .map(|exercise| {
            format!(
                "{:6} {}\n",
                clip(&exercise.id, 40),
                clip(&exercise.title, 200)
            )
        })
        .collect();
    let status = print(&lines)?;
    warn(
        course
            .exercises()
            .flat_map(|exercise| course.problems(exercise))
            .collect(),
        messages,
    );
    Ok(status)
}

fn show_exercise(
    path: &Path,
    id: &str,
    output: Option<&Path>,
    messages: Messages,
) -> SourceResult<Status> {
    let course = Course::load(path, Arc::new(Disk))?;
    let exercise = find_exercise(&course, id, path)?;
    warn(course.problems(exercise), messages);
    let fields: Vec<_> = course.fields(exercise).into_iter().flatten().collect();
    let setups: Vec<_> = course.setups(exercise).into_iter().flatten().collect();
    let mut scenes = Vec::new();
    for (name, field) in &fields {
        scenes.push((format!("Поле {name}"), Scene::Grid(GridScene::new(field))));
    }
    for (name, setup) in &setups {
        let own = setup.actors().iter().filter_map(ActorState::scene);
        scenes.extend(own.map(|scene| (format!("Обстановка {name}"), scene)));
    }
    let task = course.task(exercise);
    let sheet = Sheet {
        title: &exercise.title,
        statement: &task.statement,
        scenes,
        examples: Vec::new(),
        template: &task.starter,
        problem: None,
    };
    show(&sheet, output)
}

fn create(name: &Path, template: &str, messages: Messages) -> SourceResult<Status> {
    let path = if files::extension(name) == task::EXTENSION {
        name.to_owned()
    } else {
        name.with_added_extension(task::EXTENSION)
    };
    let template = shipped::text(&format!("task-templates/{template}.task"));
    save::new_file(&path, template.unwrap_or_default().as_bytes())?;
    messages.note(&format!(
        "Создан файл {}. Поправьте его в любом редакторе и проверьте: alg task check {}",
        path.display(),
        shell::path(&path)
    ));
    Ok(Status::Done)
}
