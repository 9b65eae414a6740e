//! Saving, opening, and leaving without losing work.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::catalog::Entry;
use super::opened::{Opened, Origin};
use super::store::{Store, absolute};
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::save;
use crate::apps::tui::dialog::{Choice, Dialog, Part, Question};
use crate::apps::tui::overlay::Overlay;
use crate::apps::tui::workbench::Workbench;
use crate::apps::tui::{lessons, statement};
use crate::base::limits;
use crate::base::source::Saved;
use crate::teaching::files;
use crate::teaching::lessons::Success;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Departure {
    Quit,
    Open,
    NextStep,
}

/// Tells one content of a file from another. `None` where there is nothing to lose.
pub fn fingerprint(path: &Path) -> Option<u64> {
    let file = std::fs::File::open(path).ok()?;
    let bytes = files::read_at_most(file, limits::FIELD_FILE_BYTES).ok()?;
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    Some(hasher.finish())
}

/// What is known of the document's files.
pub struct OpenFiles {
    pub origin: Origin,
    pub store: Store,
    /// The tasks of the course that the classroom was started with: their names and titles.
    pub course: Vec<(String, String)>,
    /// Of the program's and the field's files, as they were last read or written here.
    pub program_fingerprint: Option<u64>,
    field_fingerprint: Option<u64>,
    /// What waits for the answer about unsaved work.
    departure: Option<Departure>,
    /// Of the last check, with the text that has passed it.
    pub success: Option<(Success, String)>,
    /// The progress has been told so.
    pub is_example_done: bool,
    /// The file of a backup that has just been taken over.
    pub restored: Option<PathBuf>,
    /// The classroom was started with nothing to open.
    pub is_undecided: bool,
    /// The person has quit, and no work waits to be saved.
    pub is_over: bool,
}

impl OpenFiles {
    pub fn new(origin: Origin, store: Store) -> Self {
        Self {
            program_fingerprint: origin.path.as_deref().and_then(fingerprint),
            field_fingerprint: origin.field_path.as_deref().and_then(fingerprint),
            origin,
            store,
            course: Vec::new(),
            departure: None,
            success: None,
            is_example_done: false,
            restored: None,
            is_undecided: false,
            is_over: false,
        }
    }

    pub fn open(
        &mut self,
        Opened { document, origin }: Opened,
        bench: &mut Workbench,
        overlay: &mut Overlay,
    ) {
        *self = Self {
            course: std::mem::take(&mut self.course),
            ..Self::new(origin, self.store.clone())
        };
        overlay.notice = self.absence_notice();
        bench.open(document);
        if let Some(place) = self.origin.step {
            overlay.dialog = statement::page(bench.view().document(), Some(place));
            // Without it, «Продолжить» only starts further back.
            let _ = (self.store).change_study(|study| study.last = Some(place.step.opens.clone()));
        }
    }

    pub fn open_entry(&mut self, entry: &Entry, bench: &mut Workbench, overlay: &mut Overlay) {
        match entry.open() {
            Ok(opened) => self.open(opened.with_remembered_task(&self.store), bench, overlay),
            Err(rejection) => overlay.refuse(&rejection),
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

    fn path_of(&self, part: Part) -> Option<&PathBuf> {
        match part {
            Part::Program => self.origin.path.as_ref(),
            Part::Field => self.origin.field_path.as_ref(),
        }
    }

    /// A field's name is always asked for, since it picks the format.
    pub fn save(&mut self, part: Part, bench: &mut Workbench, overlay: &mut Overlay) {
        match (part, self.path_of(part).cloned()) {
            (Part::Program, Some(_))
                if bench.classroom.document().source.saved().has_unread_bytes =>
            {
                overlay.notice =
                    Some("В файле есть и не текст: он останется как есть, нужно другое имя".into());
                self.ask_for_name(part, bench, overlay);
            }
            (Part::Program, Some(path)) => self.write_unless_changed(part, path, bench, overlay),
            _ => self.ask_for_name(part, bench, overlay),
        }
    }

    pub fn ask_for_name(&self, part: Part, bench: &Workbench, overlay: &mut Overlay) {
        let program = Path::new(bench.classroom.document().source.name());
        let name = match (part, self.path_of(part)) {
            (Part::Program, None) => program.to_owned(),
            (Part::Program, Some(_)) => {
                let stem = program.file_stem().unwrap_or_default().display();
                program.with_file_name(format!("{stem}-2.alg"))
            }
            (Part::Field, Some(path)) => path.clone(),
            (Part::Field, None) => program.with_extension("field"),
        };
        overlay.dialog = Some(Dialog::prompt(
            Question::FileName(part),
            name.display().to_string(),
        ));
    }

    /// Writes over the open file, or asks first if another program has changed it.
    fn write_unless_changed(
        &mut self,
        part: Part,
        path: PathBuf,
        bench: &mut Workbench,
        overlay: &mut Overlay,
    ) {
        let known = match part {
            Part::Program => self.program_fingerprint,
            Part::Field => self.field_fingerprint,
        };
        let present = fingerprint(&path);
        if present.is_none() || present == known {
            return self.write(part, path, bench, overlay);
        }
        let title = format!("Файл {} изменён другой программой", path.display());
        let choices = [
            ("Сохранить под другим именем", Choice::SaveAs(part)),
            (
                "Заменить его: те изменения пропадут",
                Choice::Overwrite(part, path),
            ),
            ("Вернуться", Choice::Cancel),
        ];
        overlay.dialog = Some(Dialog::menu(title, choices));
    }

    pub fn save_as(
        &mut self,
        part: Part,
        name: &str,
        bench: &mut Workbench,
        overlay: &mut Overlay,
    ) {
        let mut path = PathBuf::from(name);
        if path.extension().is_none() {
            path.set_extension(if part == Part::Program {
                "alg"
            } else {
                "field"
            });
        }
        let is_open = self
            .path_of(part)
            .is_some_and(|open| absolute(open) == absolute(&path));
        if is_open && part == Part::Program {
            return self.save(part, bench, overlay);
        }
        if is_open {
            return self.write_unless_changed(part, path, bench, overlay);
        }
        let kind = if part == Part::Program {
            FileKind::Program
        } else {
            FileKind::Field
        };
        if let Err(rejection) = save::check_replaceable(&path, kind) {
            self.departure = None;
            return overlay.refuse(&rejection);
        }
        if path.exists() {
            let title = format!("Файл {} уже есть", path.display());
            overlay.dialog = Some(Dialog::menu(
                title,
                [
                    ("Оставить его", Choice::Cancel),
                    ("Заменить его", Choice::Overwrite(part, path)),
                ],
            ));
        } else {
            self.write(part, path, bench, overlay);
        }
    }

    pub fn write(
        &mut self,
        part: Part,
        path: PathBuf,
        bench: &mut Workbench,
        overlay: &mut Overlay,
    ) {
        let written = match (part, bench.classroom.document().field()) {
            (Part::Field, Some(field)) => save::field(&path, field),
            _ => {
                // KuMir misreads plain UTF-8, which is also what a new program starts as.
                let form = Saved {
                    has_unread_bytes: false,
                    ..bench.classroom.document().source.saved()
                };
                let form = if form == Saved::default() && files::extension(&path) == "kum" {
                    form.for_kumir()
                } else {
                    form
                };
                let text = bench.classroom.document().saved_text(&bench.editor.text());
                save::bytes(&path, &form.encode(&text))
            }
        };
        if let Err(rejection) = written {
            // The next try asks for another name, so that a read-only folder traps nobody's work.
            if part == Part::Program {
                self.origin.path = None;
            }
            self.departure = None;
            return overlay.refuse(&rejection);
        }
        overlay.notice = Some(format!("Сохранено: {}", path.display()));
        if part == Part::Program {
            bench.editor.mark_saved();
            bench.classroom.program_saved(path.display().to_string());
            self.program_fingerprint = fingerprint(&path);
            // The program is saved either way; only its task would have to be chosen again.
            let _ = self
                .store
                .remember_task(&path, self.origin.task_name.as_deref());
            self.origin.path = Some(path);
        } else {
            self.field_fingerprint = fingerprint(&path);
            self.origin.field_path = Some(path);
            bench.classroom.field_saved();
        }
        if self.departure.is_some() {
            self.save_and_leave(bench, overlay);
        }
    }

    pub fn ask_to_leave(
        &mut self,
        departure: Departure,
        bench: &mut Workbench,
        overlay: &mut Overlay,
    ) {
        self.departure = Some(departure);
        let title = match (
            bench.editor.is_changed(),
            bench.classroom.is_field_changed(),
        ) {
            (false, false) => return self.depart(bench, overlay),
            (true, false) => "Программа не сохранена",
            (false, true) => "Поле не сохранено",
            (true, true) => "Программа и поле не сохранены",
        };
        overlay.dialog = Some(Dialog::menu(
            title,
            [
                ("Сохранить", Choice::SaveAndLeave),
                ("Не сохранять", Choice::Leave),
                ("Вернуться", Choice::Cancel),
            ],
        ));
    }

    pub fn save_and_leave(&mut self, bench: &mut Workbench, overlay: &mut Overlay) {
        match (
            bench.editor.is_changed(),
            bench.classroom.is_field_changed(),
        ) {
            (true, _) => self.save(Part::Program, bench, overlay),
            (_, true) => self.save(Part::Field, bench, overlay),
            _ => self.depart(bench, overlay),
        }
    }

    pub fn stay(&mut self) {
        self.departure = None;
    }

    /// Does what waited for the answer about unsaved work.
    pub fn depart(&mut self, bench: &mut Workbench, overlay: &mut Overlay) {
        match self.departure.take() {
            Some(Departure::Quit) => self.is_over = true,
            Some(Departure::NextStep) => {
                let next = self
                    .store
                    .study()
                    .progress
                    .next(self.origin.material().as_ref());
                self.open_entry(&Entry::Step(next), bench, overlay);
            }
            Some(Departure::Open) | None => self.leave(overlay),
        }
    }

    /// Shows the list of what can be opened.
    pub fn leave(&mut self, overlay: &mut Overlay) {
        let study = self.store.study();
        let mut entries: Vec<_> = Entry::all(&self.course, &study.progress)
            .into_iter()
            .map(|(label, entry)| (label, Choice::Open(entry)))
            .collect();
        let after_course = 1 + self.course.len();
        entries.splice(after_course..after_course, lessons::entries(&study));
        entries.splice(1..1, self.backup_entries());
        overlay.dialog = Some(Dialog::menu(
            "Что открыть? Для поиска наберите часть названия",
            entries,
        ));
    }
}
