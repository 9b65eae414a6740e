//! `alg homework new`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::apps::cli::messages::{Messages, Status};
use crate::apps::find_task::{course_tasks, find_task_in};
use crate::apps::os::disk::Disk;
use crate::apps::os::{save, shell};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::teaching::files::FileSystem;
use crate::teaching::homework::{Checking, EXTENSION, HomeworkError, Plan, Settings};
use crate::teaching::{course, files, trainer};

/// What a new homework has until the teacher names its tasks.
const SAMPLE_TASKS: [&str; 3] = ["a21", "oge-05", "num-02"];

#[derive(Args)]
pub struct NewArgs {
    #[arg(value_name = "ИМЯ", help = "Имя файла; .homework допишется само")]
    name: PathBuf,
    #[arg(long, value_name = "ЗАДАЧА")]
    #[arg(
        help = "Имя готовой задачи или файл .task; ключ можно повторять. exam15-level2 даёт каждому свою задачу уровня 2"
    )]
    task: Vec<String>,
    #[arg(long, value_name = "ФАЙЛ")]
    #[arg(
        help = "Курс КуМира: тогда --task принимает и номера его заданий, а без --task берутся все"
    )]
    course: Option<PathBuf>,
    #[arg(long, value_name = "ЧИСЛО", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    #[arg(help = "Сколько вариантов сделать из задач с Роботом")]
    variants: u8,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Список класса: текст или таблица CSV"
    )]
    class: Option<PathBuf>,
    #[arg(long, value_name = "КАКАЯ", default_value = "full")]
    #[arg(help = "Что пробует «Проверить» у ученика: всё, только примеры или ничего")]
    check: CheckingArg,
    #[arg(long, help = "Не подсказывать ученику, где ошибка и как её исправить")]
    no_hints: bool,
    #[arg(long, help = "Скрыть от ученика его прежние работы и другие разделы")]
    no_sections: bool,
    #[arg(long, value_name = "ЧИСЛО", help = "Показать таймер на столько минут")]
    minutes: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum CheckingArg {
    Full,
    Examples,
    Off,
}

impl NewArgs {
    fn task_names(&self) -> SourceResult<Vec<String>> {
        let Some(path) = &self.course else {
            return Ok(self.task.clone());
        };
        let all = Vec::from_iter(course_tasks(path)?.into_iter().map(|(name, _)| name));
        let name = |given: &String| {
            let in_course = course::joined_name(path, given);
            let is_in_course = all.contains(&in_course) || given.parse::<u32>().is_ok();
            if is_in_course {
                in_course
            } else {
                given.clone()
            }
        };
        let named = Vec::from_iter(self.task.iter().map(name));
        Ok(if named.is_empty() { all } else { named })
    }

    fn settings(&self) -> Settings {
        Settings {
            check: match self.check {
                CheckingArg::Full => Checking::Full,
                CheckingArg::Examples => Checking::Examples,
                CheckingArg::Off => Checking::Off,
            },
            hints: !self.no_hints,
            sections: !self.no_sections,
            minutes: self.minutes,
        }
    }
}

/// A task's name as a homework in that folder must have it.
fn seen_from(folder: &Path, name: &str) -> SourceResult<String> {
    if let Some(id) = trainer::usual_id(name) {
        return Ok(id);
    }
    let task = find_task_in(Path::new(""), name)?;
    let Some(file) = task.file() else {
        return Ok(name.into());
    };
    let absolute =
        |path: &Path| std::path::absolute(Path::new(".").join(path)).unwrap_or(path.into());
    let file = absolute(file);
    Ok(file
        .strip_prefix(absolute(folder))
        .unwrap_or(&file)
        .display()
        .to_string())
}

pub fn create(args: &NewArgs, messages: Messages) -> SourceResult<Status> {
    let path = if files::extension(&args.name) == EXTENSION {
        args.name.clone()
    } else {
        args.name.with_added_extension(EXTENSION)
    };
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut tasks: Vec<_> = args
        .task_names()?
        .iter()
        .map(|name| seen_from(folder, name))
        .collect::<SourceResult<_>>()?;
    if tasks.is_empty() {
        tasks.extend(SAMPLE_TASKS.map(str::to_owned));
    }
    let mut plan = Plan::new(
        &path.file_stem().unwrap_or_default().to_string_lossy(),
        &tasks,
    );
    plan.variants = args.variants.into();
    plan.settings = args.settings();
    if let Some(class) = &args.class {
        let list = files::program(class, &Disk.bytes(class)?, None);
        plan.read_class(
            &list.map_err(|_| Rejection::of_file(class, HomeworkError::ListIsNotText))?,
        )?;
    }
    let text = plan.write();
    Plan::read(&Source::new(path.display().to_string(), &text))?;
    save::new_file(&path, text.as_bytes())?;
    messages.note(&format!(
        "Создан файл {}. Поправьте его в любом редакторе и сделайте раздачу: alg homework handout {}",
        path.display(),
        shell::path(&path)
    ));
    Ok(Status::Done)
}
