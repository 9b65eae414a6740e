//! `alg homework dialogs`.

use std::path::PathBuf;

use clap::Args;

use crate::actors::robot;
use crate::apps::cli::ReadingArgs;
use crate::apps::cli::messages::{Messages, Status};
use crate::apps::os::disk::Disk;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::save;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::teaching::files::FileSystem;
use crate::teaching::homework::dialogs::{self, Exercise};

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

pub fn write(args: &DialogsArgs, messages: Messages) -> SourceResult<Status> {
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
