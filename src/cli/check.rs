//! `alg check`.

use std::path::PathBuf;

use clap::Args;

use super::messages::{MessageFormat, Messages, Status};
use super::{Reading, for_each};
use crate::compile::compile_with_files;
use crate::load;

#[derive(Args)]
pub struct Options {
    #[arg(value_name = "ПРОГРАММА", required = true, help = "Файлы с программами")]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn execute(options: &Options, messages: Messages) -> Status {
    for_each(&options.programs, messages, |path| {
        let source = load::program(path, options.reading.decoding.encoding)?;
        let compiled = compile_with_files(source, options.reading.dialect(), &load::Disk)?;
        let status = messages.report(compiled.source(), &compiled.all_warnings());
        if messages.format == MessageFormat::Human {
            messages.note(&format!("{}: ошибок нет", path.display()));
        }
        Ok(status)
    })
}
