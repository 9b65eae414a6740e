//! The options that say what the actors start with.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::actors::{ActorKind, Setup};
use crate::apps::os::disk::Disk;
use crate::base::diagnostic::SourceResult;
use crate::language::Dialect;
use crate::teaching::files;
use crate::teaching::files::FileSystem;

#[derive(Args)]
pub struct SetupArgs {
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Поле Робота или обстановка другого исполнителя; без этого ключа берётся файл с именем программы"
    )]
    pub field: Option<PathBuf>,
    #[arg(
        long,
        help = "Убрать внешнюю границу поля, как в учебнике и на экзамене"
    )]
    pub infinite: bool,
}

impl SetupArgs {
    /// The file that was named, if it is this actor's, or else the one beside the program.
    pub fn path(&self, program: &Path, kind: &ActorKind) -> Option<PathBuf> {
        Disk.file_of(kind, program, self.field.as_deref())
    }

    pub fn dialect(&self, program: &Path, dialect: Dialect) -> Dialect {
        Disk.dialect_of(program, self.field.as_deref(), dialect)
    }

    /// Reads the named file, and those of the actors that are needed.
    pub fn load(
        &self,
        program: &Path,
        is_needed: impl Fn(&ActorKind) -> bool,
    ) -> SourceResult<Setup> {
        let named = self.field.as_deref().map(files::actor_of);
        let mut setup = Setup::default();
        for kind in ActorKind::all().filter(|&kind| named == Some(kind) || is_needed(kind)) {
            if let Some(path) = self.path(program, kind) {
                Disk.load(&path, &mut setup)?;
            }
        }
        self.open_border(&mut setup);
        Ok(setup)
    }

    pub fn open_border(&self, setup: &mut Setup) {
        if self.infinite {
            let field = setup.field().cloned().unwrap_or_default();
            setup.set_field(field.without_border());
        }
    }
}
