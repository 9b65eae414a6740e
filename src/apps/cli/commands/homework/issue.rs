//! `alg homework handout` and `alg homework link`, which give a homework to the pupils.

use std::path::PathBuf;

use clap::Args;

use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::find_task::{homework_at, homework_path};
use crate::apps::homework_file::HomeworkFile;
use crate::apps::os::disk::Disk;
use crate::apps::os::save;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::teaching::files::FileSystem;
use crate::teaching::homework::stamp::Kinship;
use crate::teaching::homework::{HONESTY, Homework, HomeworkId, Plan, handout};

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

pub fn make_link(args: &LinkArgs, messages: Messages) -> SourceResult<Status> {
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

pub fn hand_out(args: &HandoutArgs, messages: Messages) -> SourceResult<Status> {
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
