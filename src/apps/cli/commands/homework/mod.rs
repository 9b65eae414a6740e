//! `alg homework`.

mod dialogs;
mod issue;
mod new;

use std::path::{Path, PathBuf};

use clap::Subcommand;
use dialogs::DialogsArgs;
use issue::{HandoutArgs, LinkArgs};
use new::NewArgs;

use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::find_task::find_homework;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::save;
use crate::base::diagnostic::SourceResult;
use crate::base::russian::{POINTS, clip, count};
use crate::teaching::homework::{Homework, handout};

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

pub fn execute(command: &HomeworkCommand, messages: Messages) -> SourceResult<Status> {
    match command {
        HomeworkCommand::New(args) => new::create(args, messages),
        HomeworkCommand::Check { homework } => check(&find_homework(homework)?),
        HomeworkCommand::Handout(args) => issue::hand_out(args, messages),
        HomeworkCommand::Link(args) => issue::make_link(args, messages),
        HomeworkCommand::Keys { homework, output } => write_keys(homework, output, messages),
        HomeworkCommand::Dialogs(args) => dialogs::write(args, messages),
    }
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

fn write_keys(homework: &Path, output: &Path, messages: Messages) -> SourceResult<Status> {
    save::check_target(Some(output), FileKind::Page)?;
    let page = handout::keys(&find_homework(homework)?)?;
    save::file(output, FileKind::Page, page.as_bytes())?;
    messages.note(&format!("Ответы — в файле {}.", output.display()));
    Ok(Status::Done)
}
