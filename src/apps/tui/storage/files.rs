//! Saving, opening, and leaving without losing work.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::catalog::Entry;
use super::opened::Origin;
use super::store::{Store, absolute};
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::save;
use crate::apps::tui::app::App;
use crate::apps::tui::dialog::{Choice, Dialog, Document, Question};
use crate::base::limits;
use crate::base::source::Saved;
use crate::teaching::files;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Departure {
    Quit,
    Open,
}

/// Tells one content of a file from another. `None` where there is nothing to lose.
pub fn fingerprint(path: &Path) -> Option<u64> {
    let file = std::fs::File::open(path).ok()?;
    let bytes = files::read_at_most(file, limits::FIELD_FILE_BYTES).ok()?;
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    Some(hasher.finish())
}

/// What is known of the lesson's files.
pub struct OpenFiles {
    pub origin: Origin,
    pub store: Store,
    /// Of the program's and the field's files, as they were last read or written here.
    pub program_fingerprint: Option<u64>,
    field_fingerprint: Option<u64>,
    /// What waits for the answer about unsaved work.
    pub departure: Option<Departure>,
    /// The file of a backup that has just been taken over.
    pub restored: Option<PathBuf>,
    /// The classroom was started with nothing to open.
    pub is_undecided: bool,
}

impl OpenFiles {
    pub fn new(origin: Origin, store: Store) -> Self {
        Self {
            program_fingerprint: origin.path.as_deref().and_then(fingerprint),
            field_fingerprint: origin.field_path.as_deref().and_then(fingerprint),
            origin,
            store,
            departure: None,
            restored: None,
            is_undecided: false,
        }
    }

    pub fn absence_notice(&self) -> Option<String> {
        let paths = [&self.origin.field_path, &self.origin.path];
        let absent = paths.into_iter().flatten().find(|path| !path.exists())?;
        Some(format!(
            "Файла {} пока нет: он появится при сохранении",
            absent.display()
        ))
    }
}

impl App {
    fn path_of(&self, document: Document) -> Option<&PathBuf> {
        match document {
            Document::Program => self.files.origin.path.as_ref(),
            Document::Field => self.files.origin.field_path.as_ref(),
        }
    }

    /// A field's name is always asked for, since it picks the format.
    pub fn save(&mut self, document: Document) {
        match (document, self.path_of(document).cloned()) {
            (Document::Program, Some(_))
                if self.classroom.lesson().source.saved().has_unread_bytes =>
            {
                self.notice =
                    Some("В файле есть и не текст: он останется как есть, нужно другое имя".into());
                self.ask_for_name(document);
            }
            (Document::Program, Some(path)) => self.write_unless_changed(document, path),
            _ => self.ask_for_name(document),
        }
    }

    pub fn ask_for_name(&mut self, document: Document) {
        let program = Path::new(self.classroom.lesson().source.name());
        let name = match (document, self.path_of(document)) {
            (Document::Program, None) => program.to_owned(),
            (Document::Program, Some(_)) => {
                let stem = program.file_stem().unwrap_or_default().display();
                program.with_file_name(format!("{stem}-2.alg"))
            }
            (Document::Field, Some(path)) => path.clone(),
            (Document::Field, None) => program.with_extension("field"),
        };
        self.dialog = Some(Dialog::prompt(
            Question::FileName(document),
            name.display().to_string(),
        ));
    }

    /// Writes over the open file, or asks first if another program has changed it.
    fn write_unless_changed(&mut self, document: Document, path: PathBuf) {
        let known = match document {
            Document::Program => self.files.program_fingerprint,
            Document::Field => self.files.field_fingerprint,
        };
        let present = fingerprint(&path);
        if present.is_none() || present == known {
            return self.write(document, path);
        }
        let title = format!("Файл {} изменён другой программой", path.display());
        let choices = [
            ("Сохранить под другим именем", Choice::SaveAs(document)),
            (
                "Заменить его: те изменения пропадут",
                Choice::Overwrite(document, path),
            ),
            ("Вернуться", Choice::Cancel),
        ];
        self.dialog = Some(Dialog::menu(title, choices));
    }

    pub fn save_as(&mut self, document: Document, name: &str) {
        let mut path = PathBuf::from(name);
        if path.extension().is_none() {
            path.set_extension(if document == Document::Program {
                "alg"
            } else {
                "field"
            });
        }
        let is_open = self
            .path_of(document)
            .is_some_and(|open| absolute(open) == absolute(&path));
        if is_open && document == Document::Program {
            return self.save(document);
        }
        if is_open {
            return self.write_unless_changed(document, path);
        }
        let kind = if document == Document::Program {
            FileKind::Program
        } else {
            FileKind::Field
        };
        if let Err(rejection) = save::check_replaceable(&path, kind) {
            self.files.departure = None;
            return self.refuse(&rejection);
        }
        if path.exists() {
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
        let written = match (document, self.classroom.lesson().field()) {
            (Document::Field, Some(field)) => save::field(&path, field),
            _ => {
                // KuMir misreads plain UTF-8, which is also what a new program starts as.
                let form = Saved {
                    has_unread_bytes: false,
                    ..self.classroom.lesson().source.saved()
                };
                let form = if form == Saved::default() && files::extension(&path) == "kum" {
                    form.for_kumir()
                } else {
                    form
                };
                save::bytes(&path, &form.encode(&self.editor.text()))
            }
        };
        if let Err(rejection) = written {
            // The next try asks for another name, so that a read-only folder traps nobody's work.
            if document == Document::Program {
                self.files.origin.path = None;
            }
            self.files.departure = None;
            return self.refuse(&rejection);
        }
        self.notice = Some(format!("Сохранено: {}", path.display()));
        if document == Document::Program {
            self.editor.mark_saved();
            self.classroom.program_saved(path.display().to_string());
            self.files.program_fingerprint = fingerprint(&path);
            // The program is saved either way; only its task would have to be chosen again.
            let _ = self
                .files
                .store
                .remember_task(&path, self.files.origin.task_name.as_deref());
            self.files.origin.path = Some(path);
        } else {
            self.files.field_fingerprint = fingerprint(&path);
            self.files.origin.field_path = Some(path);
            self.classroom.field_saved();
        }
        if self.files.departure.is_some() {
            self.save_and_leave();
        }
    }

    pub fn ask_to_leave(&mut self, departure: Departure) {
        self.files.departure = Some(departure);
        let title = match (self.editor.is_changed(), self.classroom.is_field_changed()) {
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
        match (self.editor.is_changed(), self.classroom.is_field_changed()) {
            (true, _) => self.save(Document::Program),
            (_, true) => self.save(Document::Field),
            _ => self.leave(),
        }
    }

    pub fn leave(&mut self) {
        if self.files.departure.take() == Some(Departure::Quit) {
            self.is_over = true;
        } else {
            let mut entries: Vec<_> = Entry::all()
                .into_iter()
                .map(|(label, entry)| (label, Choice::Open(entry)))
                .collect();
            entries.splice(1..1, self.backup_entries());
            self.dialog = Some(Dialog::menu(
                "Что открыть? Для поиска наберите часть названия",
                entries,
            ));
        }
    }
}
