//! `alg examples`.

use std::io::ErrorKind;
use std::path::PathBuf;

use clap::Args;

use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::os::{save, shell, storage};
use crate::base::diagnostic::{FileError, Rejection, SourceResult};
use crate::teaching::catalog::CATALOG;
use crate::teaching::shipped;

#[derive(Args)]
pub struct ExamplesArgs {
    #[arg(
        value_name = "ПАПКА",
        help = "Куда скопировать программы и поля; без неё — только список"
    )]
    folder: Option<PathBuf>,
}

pub fn execute(args: &ExamplesArgs, messages: Messages) -> SourceResult<Status> {
    let Some(folder) = &args.folder else {
        let list: String = CATALOG
            .example_titles()
            .map(|(path, title)| format!("{path:32} {title}\n"))
            .collect();
        return print(&format!(
            "{list}\nСкопировать их вместе с полями: alg examples ПАПКА"
        ));
    };
    for (name, file) in shipped::files() {
        let path = name
            .split('/')
            .fold(folder.clone(), |path, part| path.join(part));
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent)
            .map_err(|error| Rejection::of_file(parent, FileError::Unwritable(error.kind())))?;
        match storage::read(&path) {
            Ok(old) if old == file.contents() => {}
            Err(error) if error.kind() == ErrorKind::NotFound => {
                save::bytes(&path, file.contents())?
            }
            _ => messages.note(&format!(
                "примечание: файл {} изменён и оставлен как есть",
                path.display()
            )),
        }
    }
    let first = folder.join("textbook").join("a21.alg");
    messages.note(&format!(
        "Программы скопированы в папку {}. Начните с: alg run {}",
        folder.display(),
        shell::path(&first)
    ));
    Ok(Status::Done)
}
