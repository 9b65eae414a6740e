//! Keeps unsaved work safe, and offers it back after the classroom has ended without saving it.

use std::path::{Path, PathBuf};

use super::catalog::Entry;
use super::files::OpenFiles;
use super::opened::Opened;
use super::store;
use super::store::{Backup, Store};
use crate::actors::field::{Field, FieldFormat};
use crate::apps::tui::dialog::{Choice, Dialog};
use crate::apps::tui::overlay::Overlay;
use crate::apps::tui::workbench::Workbench;
use crate::base::diagnostic::SourceResult;
use crate::base::source::Source;
use crate::teaching::classroom::ToolCommand;

fn working_folder() -> String {
    store::absolute(Path::new("."))
}

impl OpenFiles {
    /// `None` while all is saved.
    pub fn backup(&self, bench: &Workbench) -> Option<Backup> {
        if self.is_over || !(bench.editor.is_changed() || bench.classroom.is_field_changed()) {
            return None;
        }
        let field = match bench.classroom.document().field() {
            Some(field) if bench.classroom.is_field_changed() => {
                field.write(FieldFormat::Drawing).ok()
            }
            _ => None,
        };
        Some(Backup {
            version: store::VERSION,
            folder: working_folder(),
            name: bench.classroom.document().source.name().to_owned(),
            path: self.origin.path.as_deref().map(store::absolute),
            fingerprint: self.program_fingerprint,
            text: bench.editor.text(),
            task: self.origin.task_name.clone(),
            field,
        })
    }

    /// Offers the work on this very file, or else the newest from this folder.
    pub fn offer_backup(&self, overlay: &mut Overlay) {
        let own_path = self.origin.path.as_deref().map(store::absolute);
        let backups = self.store.abandoned();
        let of_this_file = backups
            .iter()
            .find(|(_, backup)| own_path.is_some() && backup.path == own_path);
        let of_this_folder = || {
            backups
                .iter()
                .find(|(_, backup)| backup.folder == working_folder())
        };
        let Some((file, backup)) = of_this_file.or_else(of_this_folder) else {
            return;
        };
        let choices = [
            (
                "Восстановить",
                Choice::Restore(file.clone(), Box::new(backup.clone())),
            ),
            ("Не сейчас: она останется в списке Ctrl+O", Choice::Postpone),
            ("Удалить", Choice::Discard(file.clone())),
        ];
        overlay.dialog = Some(Dialog::menu(
            format!("Осталась несохранённая работа: {}", backup.name),
            choices,
        ));
    }

    /// For the list of what can be opened.
    pub fn backup_entries(&self) -> Vec<(String, Choice)> {
        let entry = |(file, backup): (PathBuf, Backup)| {
            let label = format!(
                "Не сохранено  {}",
                backup.path.as_ref().unwrap_or(&backup.name)
            );
            (label, Choice::Restore(file, Box::new(backup)))
        };
        self.store.abandoned().into_iter().map(entry).collect()
    }

    /// Goes on from the offer to what the start would have shown without it.
    pub fn pass_offer(&mut self, overlay: &mut Overlay) {
        if self.is_undecided {
            self.leave(overlay);
        }
    }

    pub fn discard_backup(&mut self, file: &Path, overlay: &mut Overlay) {
        Store::discard(file);
        self.pass_offer(overlay);
    }

    pub fn restore(
        &mut self,
        file: PathBuf,
        backup: &Backup,
        bench: &mut Workbench,
        overlay: &mut Overlay,
    ) {
        let is_open = backup.path.is_some()
            && backup.path == self.origin.path.as_deref().map(store::absolute);
        if !is_open {
            // The text matters more than its file, which may be gone or unreadable by now.
            let document = document_of(backup).unwrap_or_default();
            self.open(document, bench, overlay);
        }
        let present = Opened {
            document: bench.classroom.document().clone(),
            origin: self.origin.clone(),
        };
        if present.document.task.is_none()
            && let Some(task) = &backup.task
            && let Ok(document) = present.with_task(task, None)
        {
            self.open(document, bench, overlay);
        }

        bench.edit(|editor| editor.rewrite(&backup.text));
        self.program_fingerprint = backup.fingerprint;
        let field = backup
            .field
            .as_ref()
            .map(|text| Field::read(&Source::new("", text)));
        if let Some(Ok(field)) = field {
            bench.use_tool(ToolCommand::ReplaceField(field));
        }
        self.restored = Some(file);
        overlay.notice = Some("Работа восстановлена. F2 сохранит её в файл".into());
    }
}

fn document_of(backup: &Backup) -> SourceResult<Opened> {
    match &backup.path {
        Some(path) => Entry::File(path.into()).open(),
        None => Ok(Opened::named(backup.name.clone())),
    }
}
