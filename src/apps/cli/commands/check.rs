//! `alg check`.

use std::path::PathBuf;

use clap::Args;

use crate::apps::cli::messages::{MessageFormat, Messages, Status};
use crate::apps::cli::{ReadingArgs, for_each};
use crate::apps::os::disk::Disk;
use crate::language::fixes::analyze_with_fixes;
use crate::teaching::files::{FileSystem, Imports};

#[derive(Args)]
pub struct CheckArgs {
    #[arg(
        value_name = "ПРОГРАММА",
        required = true,
        help = "Файлы с программами"
    )]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn execute(args: &CheckArgs, messages: Messages) -> Status {
    for_each(&args.programs, messages, |path| {
        let source = Disk.program(path, args.reading.decoding.encoding)?;
        let dialect = Disk.dialect_of(path, None, args.reading.dialect());
        let analysis = analyze_with_fixes(source, dialect, &Imports(&Disk));
        analysis.executable()?;
        let status = messages.report(&analysis.source, &analysis.diagnostics());
        if messages.format == MessageFormat::Human {
            messages.note(&format!("{}: ошибок нет", path.display()));
        }
        Ok(status)
    })
}
