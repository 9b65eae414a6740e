//! A document together with the files that it came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::store::Store;
use crate::actors::ActorKind;
use crate::apps::find_task::find_variant;
use crate::apps::os::disk::Disk;
use crate::apps::tui::editor;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::{Encoding, Source};
use crate::language::template_text;
use crate::teaching::classroom::Document;
use crate::teaching::course;
use crate::teaching::files::FileSystem;
use crate::teaching::lessons::{Material, Place};
use crate::teaching::task::{Case, Sample, Task, Variant, latin_id};

/// The cells that the field's pane has room for on an 80×24 screen.
const FIELD_COLUMNS: i32 = 9;
const FIELD_ROWS: i32 = 7;

#[derive(Clone, Default)]
pub struct Origin {
    /// Absent until a new or a shipped program is saved.
    pub path: Option<PathBuf>,
    pub field_path: Option<PathBuf>,
    /// The id or the file by which the task can be found again.
    pub task_name: Option<String>,
    /// The lesson's step as which it was opened.
    pub step: Option<Place>,
}

impl Origin {
    /// What the progress knows it as. A teacher's file has no place there.
    pub fn material(&self) -> Option<Material> {
        let id = self.task_name.as_deref().map(latin_id);
        let task = id
            .filter(|id| Task::built_in(id).is_some())
            .map(Material::Task);
        task.or_else(|| Some(self.step?.step.opens.clone()))
    }
}

#[derive(Clone, Default)]
pub struct Opened {
    pub document: Document,
    pub origin: Origin,
}

impl From<Document> for Opened {
    fn from(document: Document) -> Self {
        Self {
            document,
            origin: Origin::default(),
        }
    }
}

impl Opened {
    /// A blank program that has no file yet.
    pub fn named(name: String) -> Self {
        Document::new(Source::new(name, "")).into()
    }

    /// A file that is not there, or is empty, starts as a blank program.
    pub fn of_file(path: &Path, encoding: Option<Encoding>) -> SourceResult<Self> {
        let mut opened = Self::named(path.display().to_string());
        if path.exists() {
            opened.document = Document::new(Disk.program(path, encoding)?);
        }
        if !editor::can_hold(opened.document.source.text()) {
            return Err(Rejection::of_file(path, editor::TooLarge));
        }
        opened.origin.path = Some(path.into());
        if let Some(packed) = course::pack_program(&opened.document.source, Arc::new(Disk)) {
            let task = Task::read(Source::new(path.display().to_string(), &packed))?;
            opened.set_task(task, Sample::default());
        }
        Ok(opened)
    }

    /// With the file in the working folder that keeps the answer to a course's task.
    pub fn with_answer_file(self, task: &str) -> SourceResult<Self> {
        let (course, id) = course::split_name(task).unwrap_or_default();
        let course = Path::new(course).file_prefix().unwrap_or_default();
        let path = format!("{}-{id}.kum", course.display());
        let mut opened = Self::of_file(Path::new(&path), None)?;
        opened.document.strict = self.document.strict;
        opened.document.seed = self.document.seed;
        Ok(opened)
    }

    /// The editor gets no hidden line that saving will put back, and loses no other.
    fn set_task(&mut self, task: Task, sample: Sample) {
        let document = &mut self.document;
        let mut text = document.saved_text(document.source.text());
        if task.packed().is_some() {
            text = template_text::without_markers(&text, document.dialect());
        }
        document.source = document.source.rewritten(&text);
        document.set_task(task, sample);
    }

    /// With each actor's file. The field's need not exist yet, since it can be saved from here.
    pub fn with_files(
        mut self,
        path_of: impl Fn(&ActorKind) -> Option<PathBuf>,
    ) -> SourceResult<Self> {
        for kind in ActorKind::all() {
            let Some(path) = path_of(kind) else { continue };
            if path.exists() || !kind.is_on_field() {
                Disk.load(&path, &mut self.document.setup)?;
            }
            if kind.is_on_field() {
                self.origin.field_path = Some(path);
            }
        }
        Ok(self)
    }

    pub fn with_task(self, name: &str, case: Option<&Case>) -> SourceResult<Self> {
        self.with_variant(name, None, case)
    }

    pub fn with_variant(
        mut self,
        name: &str,
        variant: Option<Variant>,
        case: Option<&Case>,
    ) -> SourceResult<Self> {
        let task = find_variant(name, variant)?;
        let missing = || {
            Rejection::wrong_call(
                "у задачи нет поля с таким номером",
                "номер поля печатает alg verify",
            )
        };
        let sample = match case {
            Some(case) => task.case(case)?.ok_or_else(missing)?,
            None => task.example_within(FIELD_COLUMNS, FIELD_ROWS)?,
        };
        let file = task.file().and_then(|path| std::path::absolute(path).ok());
        let name = file.map_or(name.to_owned(), |path| path.display().to_string());
        // The name alone would bring the task back unturned.
        self.origin.task_name = variant.is_none().then_some(name);
        self.origin.field_path = None;
        self.set_task(task, sample);
        Ok(self)
    }

    /// The same with the task that its file was last saved with, if that can still be found.
    pub fn with_remembered_task(self, store: &Store) -> Self {
        let file = self.origin.path.as_deref().filter(|path| path.exists());
        let Some(task) = file.and_then(|path| store.task_of(path)) else {
            return self;
        };
        self.clone().with_task(&task, None).unwrap_or(self)
    }
}
