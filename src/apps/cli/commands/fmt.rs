//! `alg fmt`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::actors;
use crate::apps::cli::messages::{Messages, Status, print_bytes};
use crate::apps::cli::{DecodingArgs, for_each};
use crate::apps::os::disk::Disk;
use crate::apps::os::save;
use crate::apps::os::save::SaveError;
use crate::base::diagnostic::{Diagnostic, Rejection, SourceResult};
use crate::language::format::format;
use crate::teaching::files;
use crate::teaching::files::{FileSystem, Imports};

#[derive(Args)]
pub struct FmtArgs {
    #[arg(
        value_name = "ПРОГРАММА",
        required = true,
        help = "Файлы с программами; «-» читает ввод и пишет в вывод"
    )]
    programs: Vec<PathBuf>,
    #[arg(long, help = "Ничего не менять, только сообщить, что изменилось бы")]
    check: bool,
    #[arg(
        long,
        help = "Записать так, как читает КуМир 2: в UTF-8 с меткой кодировки"
    )]
    kum: bool,
    #[command(flatten)]
    decoding: DecodingArgs,
}

pub fn execute(args: &FmtArgs, messages: Messages) -> Status {
    for_each(&args.programs, messages, |path| {
        format_one(path, args, messages)
    })
}

fn format_one(path: &Path, args: &FmtArgs, messages: Messages) -> SourceResult<Status> {
    let old = Disk.bytes(path)?;
    let original = files::program(path, &old, args.decoding.encoding)?;
    if original.saved().has_unread_bytes {
        return Err(Rejection::of_file(path, SaveError::PartlyRead));
    }
    let formatted = format(&original, actors::dialect(), &Imports(&Disk))?;
    let source = &formatted.source;
    let form = if args.kum {
        source.saved().for_kumir()
    } else {
        source.saved()
    };
    let new = form.encode(source.text());
    if args.check {
        if new != old {
            messages.note(&format!(
                "{}: запись не стандартная, alg fmt её изменит",
                path.display()
            ));
        }
        return Ok(Status::done_if(new == old));
    }
    if path == Path::new("-") {
        print_bytes(&new)?;
    } else if new != old {
        save::bytes(path, &new)?;
    }
    // What is left has no safe fix, and KuMir will refuse it.
    let left: Vec<_> = formatted
        .repairs
        .iter()
        .map(|repair| Diagnostic {
            remedy: None,
            ..repair.clone()
        })
        .collect();
    Ok(messages.report(source, &left))
}
