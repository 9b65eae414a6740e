//! Keeps unsaved work safe, and offers it back after the classroom has ended without saving it.

use std::path::{Path, PathBuf};

use super::Lesson;
use super::app::App;
use super::dialog::{Choice, Dialog};
use super::store::{
    Backup, Store, {self},
};
use crate::actors::field::{Field, FieldFormat};
use crate::base::diagnostic::Accepted;
use crate::base::source::Source;
use crate::teaching::debug::Environment;

fn working_folder() -> String {
    store::absolute(Path::new("."))
}

impl App {
    /// `None` while all is saved.
    pub fn backup(&self) -> Option<Backup> {
        if self.is_over || !(self.editor.is_changed() || self.is_field_changed()) {
            return None;
        }
        let field = match &self.lesson.environment {
            Environment::Field(field) if self.is_field_changed() => {
                field.write(FieldFormat::Drawing).ok()
            }
            _ => None,
        };
        Some(Backup {
            version: store::VERSION,
            folder: working_folder(),
            name: self.editor.name().to_owned(),
            path: self.lesson.path.as_deref().map(store::absolute),
            fingerprint: self.program_fingerprint,
            text: self.editor.text(),
            task: self.lesson.task_name.clone(),
            field,
        })
    }

    /// Offers the work on this very file, or else the newest from this folder.
    pub fn offer_backup(&mut self) {
        let own_path = self.lesson.path.as_deref().map(store::absolute);
        let backups = self.store.abandoned();
        let of_this_file =
            backups.iter().find(|(_, backup)| own_path.is_some() && backup.path == own_path);
        let of_this_folder =
            || backups.iter().find(|(_, backup)| backup.folder == working_folder());
        let Some((file, backup)) = of_this_file.or_else(of_this_folder) else { return };
        let choices = [
            ("Восстановить", Choice::Restore(file.clone(), Box::new(backup.clone()))),
            ("Не сейчас: она останется в списке Ctrl+O", Choice::Postpone),
            ("Удалить", Choice::Discard(file.clone())),
        ];
        self.dialog =
            Some(Dialog::menu(format!("Осталась несохранённая работа: {}", backup.name), choices));
    }

    /// For the list of what can be opened.
    pub fn backup_entries(&self) -> Vec<(String, Choice)> {
        let entry = |(file, backup): (PathBuf, Backup)| {
            let label = format!("Не сохранено  {}", backup.path.as_ref().unwrap_or(&backup.name));
            (label, Choice::Restore(file, Box::new(backup)))
        };
        self.store.abandoned().into_iter().map(entry).collect()
    }

    /// Goes on from the offer to what the start would have shown without it.
    pub fn pass_offer(&mut self) {
        if self.is_undecided {
            self.leave();
        }
    }

    pub fn discard_backup(&mut self, file: &Path) {
        Store::discard(file);
        self.pass_offer();
    }

    pub fn restore(&mut self, file: PathBuf, backup: &Backup) {
        let is_open = backup.path.is_some()
            && backup.path == self.lesson.path.as_deref().map(store::absolute);
        if !is_open {
            // The text matters more than its file, which may be gone or unreadable by now.
            let lesson = lesson_of(backup).unwrap_or_default();
            self.open(lesson);
        }
        if self.lesson.task.is_none()
            && let Some(task) = &backup.task
            && let Ok(lesson) = self.lesson.clone().with_task(task, None)
        {
            self.open(lesson);
        }

        self.edit(|editor| editor.rewrite(&backup.text));
        self.program_fingerprint = backup.fingerprint;
        let field = backup.field.as_ref().map(|text| Field::read(&Source::new("", text)));
        if let Some(Ok(field)) = field {
            self.lesson.environment = Environment::Field(field);
        }
        self.restored = Some(file);
        self.notice = Some("Работа восстановлена. F2 сохранит её в файл".into());
    }
}

fn lesson_of(backup: &Backup) -> Accepted<Lesson> {
    let Some(path) = &backup.path else {
        let blank = Lesson::default();
        return Ok(Lesson { source: blank.source.renamed(backup.name.clone()), ..blank });
    };
    let path = Path::new(path);
    Lesson::of_file(path, None)?.with_field(crate::apps::os::load::field_beside(path))
}
