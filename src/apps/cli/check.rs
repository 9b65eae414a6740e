//! `alg check`.

use std::path::PathBuf;

use clap::Args;

use super::messages::{MessageFormat, Messages, Status};
use super::{ReadingArgs, for_each};
use crate::apps::os::load;
use crate::language::compile::compile_with_files;

#[derive(Args)]
pub struct CheckArgs {
    #[arg(value_name = "ПРОГРАММА", required = true, help = "Файлы с программами")]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn execute(args: &CheckArgs, messages: Messages) -> Status {
    for_each(&args.programs, messages, |path| {
        let source = load::program(path, args.reading.decoding.encoding)?;
        let compiled = compile_with_files(source, args.reading.dialect(), &load::Disk)?;
        let status = messages.report(compiled.source(), &compiled.all_warnings());
        if messages.format == MessageFormat::Human {
            messages.note(&format!("{}: ошибок нет", path.display()));
        }
        Ok(status)
    })
}
