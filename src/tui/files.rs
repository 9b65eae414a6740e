//! Saving, opening, and leaving without losing work.

use std::path::{Path, PathBuf};

use super::app::App;
use super::dialog::{Choice, Dialog, Document, Question};
use super::lesson::Entry;
use crate::debug::Stage;
use crate::source::Saved;
use crate::{save, storage};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Departure {
    Quit,
    Open,
}

impl App {
    pub fn is_field_changed(&self) -> bool {
        matches!((&self.lesson.stage, &self.saved_stage), (Stage::Field(now), Stage::Field(saved)) if now != saved)
    }

    fn path_of(&self, document: Document) -> Option<&PathBuf> {
        if document == Document::Program { &self.lesson.path } else { &self.lesson.field_path }
            .as_ref()
    }

    /// A field's name is always asked for, since it picks the format.
    pub fn save(&mut self, document: Document) {
        let program = Path::new(self.editor.analysis().source.name());
        let name = match (document, self.path_of(document).cloned()) {
            (Document::Program, Some(path)) => return self.write(document, path),
            (Document::Program, None) => program.to_owned(),
            (Document::Field, path) => path.unwrap_or_else(|| program.with_extension("field")),
        };
        self.dialog =
            Some(Dialog::prompt(Question::FileName(document), name.display().to_string()));
    }

    pub fn save_as(&mut self, document: Document, name: &str) {
        let mut path = PathBuf::from(name);
        if path.extension().is_none() {
            path.set_extension(if document == Document::Program { "alg" } else { "field" });
        }
        if path.exists() && self.path_of(document) != Some(&path) {
            let title = format!("Файл {} уже есть", path.display());
            self.dialog = Some(Dialog::menu(
                title,
                [
                    ("Оставить его", Choice::Cancel),
                    ("Заменить его", Choice::Overwrite(document, path)),
                ],
            ));
        } else {
            self.write(document, path);
        }
    }

    pub fn write(&mut self, document: Document, path: PathBuf) {
        let written = match (document, &self.lesson.stage) {
            (Document::Field, Stage::Field(field)) => save::field(&path, field),
            _ => {
                // KuMir misreads plain UTF-8, which is also what a new program starts as.
                let form = self.lesson.source.saved();
                let form = if form == Saved::default() && storage::extension(&path) == "kum" {
                    form.for_kumir()
                } else {
                    form
                };
                save::bytes(&path, &form.encode(&self.editor.text()))
            }
        };
        if let Err(rejection) = written {
            // The next try asks for another name, so that a read-only folder traps nobody's work.
            self.lesson.path.take_if(|_| document == Document::Program);
            self.departure = None;
            return self.refuse(&rejection);
        }
        self.notice = Some(format!("Сохранено: {}", path.display()));
        if document == Document::Program {
            self.editor.saved_as(path.display().to_string());
            self.lesson.path = Some(path);
        } else {
            (self.lesson.field_path, self.saved_stage) = (Some(path), self.lesson.stage.clone());
        }
        if self.departure.is_some() {
            self.save_and_leave();
        }
    }

    pub fn ask_to_leave(&mut self, departure: Departure) {
        self.departure = Some(departure);
        let title = match (self.editor.is_changed(), self.is_field_changed()) {
            (false, false) => return self.leave(),
            (true, false) => "Программа не сохранена",
            (false, true) => "Поле не сохранено",
            (true, true) => "Программа и поле не сохранены",
        };
        self.dialog = Some(Dialog::menu(
            title,
            [
                ("Сохранить", Choice::SaveAndLeave),
                ("Не сохранять", Choice::Leave),
                ("Вернуться", Choice::Cancel),
            ],
        ));
    }

    pub fn save_and_leave(&mut self) {
        match (self.editor.is_changed(), self.is_field_changed()) {
            (true, _) => self.save(Document::Program),
            (_, true) => self.save(Document::Field),
            _ => self.leave(),
        }
    }

    pub fn leave(&mut self) {
        if self.departure.take() == Some(Departure::Quit) {
            self.is_over = true;
        } else {
            let entries =
                Entry::all().into_iter().map(|(label, entry)| (label, Choice::Open(entry)));
            self.dialog =
                Some(Dialog::menu("Что открыть? Для поиска наберите часть названия", entries));
        }
    }
}
