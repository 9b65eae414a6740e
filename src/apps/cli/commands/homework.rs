//! `alg homework`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum};

use crate::actors::robot;
use crate::apps::cli::ReadingArgs;
use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::find_task::{
    course_tasks, find_homework, find_task_in, homework_at, homework_path,
};
use crate::apps::homework_file::HomeworkFile;
use crate::apps::os::disk::Disk;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{save, shell};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::{POINTS, clip, count};
use crate::base::source::Source;
use crate::teaching::course;
use crate::teaching::files;
use crate::teaching::files::FileSystem;
use crate::teaching::homework::dialogs::Exercise;
use crate::teaching::homework::stamp::Kinship;
use crate::teaching::homework::{
    Checking, EXTENSION, HONESTY, Homework, HomeworkError, HomeworkId, Plan, Settings, dialogs,
    handout,
};
use crate::teaching::trainer;

/// What a new homework has until the teacher names its tasks.
const SAMPLE_TASKS: [&str; 3] = ["a21", "oge-05", "num-02"];

#[derive(Subcommand)]
pub enum HomeworkCommand {
    #[command(about = "Создать файл домашней работы, который остаётся поправить")]
    New(NewArgs),
    #[command(about = "Проверить файл домашней работы и все её задачи")]
    Check {
        #[arg(value_name = "РАБОТА", help = "Файл .homework")]
        homework: PathBuf,
    },
    #[command(about = "Сделать раздачу без решений: листки, заготовки и страницу")]
    Handout(HandoutArgs),
    #[command(about = "Сделать ссылку на работу, если страница alg.html лежит на сайте")]
    Link(LinkArgs),
    #[command(about = "Записать для печати ответы к задачам на чтение программ")]
    Keys {
        #[arg(value_name = "РАБОТА", help = "Файл .homework")]
        homework: PathBuf,
        #[arg(long, short, value_name = "ФАЙЛ", default_value = "ответы.html")]
        #[arg(help = "Ответы для учителя")]
        output: PathBuf,
    },
    #[command(about = "Сделать листок «Составьте диалог» и ответы к нему")]
    Dialogs(DialogsArgs),
}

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

#[derive(Args)]
struct IssueArgs {
    #[arg(value_name = "РАБОТА", help = "Файл .homework")]
    homework: PathBuf,
    #[arg(long, help = "Выдать как новую работу, с новым кодом")]
    new: bool,
    #[arg(long, conflicts_with = "new")]
    #[arg(help = "Выдать как прежнюю работу, хотя файл перенесён или задачи изменены")]
    same: bool,
}

#[derive(Args)]
pub struct LinkArgs {
    #[command(flatten)]
    issue: IssueArgs,
    #[arg(long, value_name = "АДРЕС", help = "Адрес страницы alg.html на сайте")]
    site: String,
}

#[derive(Args)]
pub struct HandoutArgs {
    #[command(flatten)]
    issue: IssueArgs,
    #[arg(
        long,
        short,
        value_name = "ПАПКА",
        default_value = "раздача",
        help = "Куда записать раздачу"
    )]
    output: PathBuf,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Страница alg.html, если её нет рядом с программой alg"
    )]
    page: Option<PathBuf>,
}

#[derive(Args)]
pub struct DialogsArgs {
    #[arg(value_name = "ПРОГРАММА")]
    #[arg(help = "Свои программы, каждая со своим полем рядом; без них — упражнения учебника")]
    programs: Vec<PathBuf>,
    #[arg(
        long,
        short,
        value_name = "ФАЙЛ",
        default_value = "диалоги.html",
        help = "Листок для учеников"
    )]
    output: PathBuf,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        default_value = "диалоги-ответы.html",
        help = "Ответы для учителя"
    )]
    key: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn execute(command: &HomeworkCommand, messages: Messages) -> SourceResult<Status> {
    match command {
        HomeworkCommand::New(args) => create(args, messages),
        HomeworkCommand::Check { homework } => check(&find_homework(homework)?),
        HomeworkCommand::Handout(args) => hand_out(args, messages),
        HomeworkCommand::Link(args) => make_link(args, messages),
        HomeworkCommand::Keys { homework, output } => write_keys(homework, output, messages),
        HomeworkCommand::Dialogs(args) => write_dialogs(args, messages),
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

fn create(args: &NewArgs, messages: Messages) -> SourceResult<Status> {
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

fn check(homework: &Homework) -> SourceResult<Status> {
    handout::check(homework)?;
    let mut text = format!("{}\n", clip(&homework.title, 200));
    for (line, item) in homework.task_lines().iter().zip(&homework.items) {
        text += &format!("  {}", clip(line, 200));
        if homework.variants > 1 {
            text += &format!("; разных вариантов: {}", item.different_versions());
        }
        text += "\n";
    }
    for note in homework.unturned_notes() {
        text += &format!("{note}\n");
    }
    for line in homework.drawn_lines() {
        text += &format!("  {}\n", clip(&line, 200));
    }
    if let Some(note) = homework.sharing_note() {
        text += &format!("{note}\n");
    }
    if homework.settings.is_test() {
        text += &format!("Контрольная — {}.\n", homework.settings.lines().join("; "));
    }
    print(&format!(
        "{text}Всё в порядке. Всего {}; оценка {}; вариантов: {}; учеников в списке: {}.",
        count(homework.points() as usize, POINTS),
        homework.scale.describe(),
        homework.variants,
        homework.class.len()
    ))
}

/// Beside the program, or where a Linux package puts it.
fn installed_page() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let places = ["alg.html", "../share/alg/alg.html"].map(|place| program.with_file_name(place));
    places.into_iter().find(|page| page.is_file())
}

/// A homework that is being handed out, with its id.
struct Issue {
    homework: Homework,
    id: HomeworkId,
    secret: Option<HomeworkId>,
    file: HomeworkFile,
}

impl Issue {
    fn of(args: &IssueArgs) -> SourceResult<Self> {
        let path = homework_path(&args.homework);
        let file = HomeworkFile::read(&path)?;
        let id = match (&file.plan.id, file.kinship()) {
            (None, _) => None,
            _ if args.new => None,
            (Some(id), kinship) if args.same || kinship == Kinship::Same => Some(id.clone()),
            (_, Kinship::Another) => None,
            _ => {
                return Err(Rejection::wrong_call(
                    "эту работу уже выдавали, но из другого файла или с другими задачами",
                    "если это новая работа, добавьте --new; если прежняя, и ответы к ней нужны, — --same",
                ));
            }
        };
        let random = || HomeworkId::random(&mut fastrand::Rng::new());
        // A new homework gives its pupils new tasks.
        let kept = file.plan.secret.clone().filter(|_| id.is_some());
        let secret = kept.or_else(|| file.plan.is_personal().then(random));
        let id = id.unwrap_or_else(random);
        let plan = Plan {
            id: Some(id.clone()),
            secret: secret.clone(),
            ..file.plan.clone()
        };
        Ok(Self {
            homework: homework_at(&path, plan)?,
            id,
            secret,
            file,
        })
    }

    /// It comes before anything reaches a pupil.
    fn write_down(&self, messages: Messages) -> SourceResult<()> {
        if !self.file.fix(&self.id, self.secret.as_ref())? {
            return Ok(());
        }
        if let Some(old) = self.file.plan.id.as_ref().filter(|&old| *old != self.id) {
            messages.note(&format!(
                "Это новая работа: ответы к прежней, с кодом {old}, в неё не попадут."
            ));
        }
        messages.note(&format!(
            "Код работы, {}, и вариант каждого ученика записаны в её файл: теперь название и список класса можно менять.",
            self.id
        ));
        Ok(())
    }

    fn warn(&self, messages: Messages) {
        for note in self.homework.unturned_notes() {
            messages.note(&note);
        }
        if let Some(note) = self.homework.sharing_note() {
            messages.note(note);
        }
        if self.homework.is_personal() {
            messages.note(handout::HIDDEN_NUMBERS);
            messages
                .note("Сам файл работы ученикам не давайте: по нему можно узнать номера их задач.");
        }
        if self.homework.has_public_solutions() {
            messages.note(handout::PUBLIC_SOLUTIONS);
        }
        if self.homework.settings.is_test() {
            messages.note(HONESTY);
        }
    }
}

fn make_link(args: &LinkArgs, messages: Messages) -> SourceResult<Status> {
    let site = args.site.trim().split('#').next().unwrap_or_default();
    if !site.starts_with("https://") && !site.starts_with("http://") {
        return Err(Rejection::wrong_call(
            "адрес страницы должен начинаться с https:// или http://",
            "откройте alg.html на сайте и скопируйте адрес из браузера",
        ));
    }
    let issue = Issue::of(&args.issue)?;
    let fragment = handout::link(&issue.homework)?;
    issue.write_down(messages)?;
    issue.warn(messages);
    print(&format!("{}{fragment}", site.replace(' ', "%20")))
}

fn hand_out(args: &HandoutArgs, messages: Messages) -> SourceResult<Status> {
    let issue = Issue::of(&args.issue)?;
    let page = args.page.clone().or_else(installed_page);
    let page = page.map(|path| Disk.text(&path)).transpose()?;
    let files = handout::files(&issue.homework, page.as_ref())?;
    save::check_folder(&args.output, &files)?;
    issue.write_down(messages)?;
    save::folder(&args.output, &files)?;

    let names: String = files
        .iter()
        .map(|file| format!("  {}\n", file.name))
        .collect();
    print(&format!(
        "Раздача записана в папку {}:\n{names}",
        args.output.display()
    ))?;
    if page.is_none() {
        messages.note("Страницы для браузера в раздаче нет: файл alg.html не найден. Укажите его ключом --page.");
    }
    issue.warn(messages);
    Ok(Status::Done)
}

fn write_keys(homework: &Path, output: &Path, messages: Messages) -> SourceResult<Status> {
    save::check_target(Some(output), FileKind::Page)?;
    let page = handout::keys(&find_homework(homework)?)?;
    save::file(output, FileKind::Page, page.as_bytes())?;
    messages.note(&format!("Ответы — в файле {}.", output.display()));
    Ok(Status::Done)
}

fn write_dialogs(args: &DialogsArgs, messages: Messages) -> SourceResult<Status> {
    save::check_target(Some(&args.output), FileKind::Page)?;
    save::check_target(Some(&args.key), FileKind::Page)?;
    if args.output == args.key {
        return Err(Rejection::wrong_call(
            "у листка и ответов одно и то же имя",
            "укажите другое имя в --key",
        ));
    }
    let mut exercises = Vec::new();
    for path in &args.programs {
        let program = args
            .reading
            .compile(path, args.reading.dialect(), messages)?;
        let field = Disk
            .file_of(&robot::KIND, path, None)
            .map(|field| Disk.field(&field))
            .transpose()?;
        let title = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        exercises.push(Exercise::new(title, program, field.unwrap_or_default()));
    }
    if exercises.is_empty() {
        exercises = dialogs::built_in()?;
    }
    save::file(
        &args.output,
        FileKind::Page,
        dialogs::sheet(&exercises).as_bytes(),
    )?;
    save::file(
        &args.key,
        FileKind::Page,
        dialogs::key(&exercises).as_bytes(),
    )?;
    messages.note(&format!(
        "Листок — в файле {}, ответы — в файле {}.",
        args.output.display(),
        args.key.display()
    ));
    Ok(Status::Done)
}
