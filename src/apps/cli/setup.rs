//! The options that say what the actors start with.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::actors::ActorSet;
use crate::actors::field::Field;
use crate::apps::os::disk::Disk;
use crate::base::diagnostic::Accepted;
use crate::teaching::files;
use crate::teaching::files::FileSystem;

#[derive(Args)]
pub struct FieldChoice {
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Поле Робота или обстановка Водолея (.vod); без этого ключа берётся файл с именем программы"
    )]
    pub field: Option<PathBuf>,
    #[arg(
        long,
        help = "Убрать внешнюю границу поля, как в учебнике и на экзамене"
    )]
    pub infinite: bool,
}

impl FieldChoice {
    /// Of the Robot's field.
    pub fn path(&self, program: &Path) -> Option<PathBuf> {
        let given = self
            .field
            .clone()
            .filter(|path| files::setup_file(path).is_none());
        given.or_else(|| Disk.field_beside(program))
    }

    pub fn load(&self, program: &Path) -> Accepted<Field> {
        let field = self
            .path(program)
            .map_or_else(|| Ok(Field::default()), |path| Disk.field(&path))?;
        Ok(if self.infinite {
            field.without_border()
        } else {
            field
        })
    }

    /// The actors other than the Robot that have a file.
    pub fn setups(&self, program: &Path) -> Accepted<ActorSet> {
        let mut actors = ActorSet::default();
        match self
            .field
            .as_deref()
            .and_then(|path| Some((path, files::setup_file(path)?)))
        {
            Some((path, file)) => actors.put(files::setup(file, &Disk.text(path)?)?),
            None => actors = Disk.setups_beside(program)?,
        }
        Ok(actors)
    }
}
