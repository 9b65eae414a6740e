//! The key of a task from a KuMir course: the checker in its template gives each run its points.

mod data;
mod doubt;
mod folder;
mod protected;
mod run;
mod verdict;

use data::DataFiles;
pub use data::reads_files;
pub use folder::CourseFolder;

use crate::actors;
use crate::base::diagnostic::{Code, Diagnostic, Rejection, SourceResult, ToDiagnostic};
use crate::base::russian::quote;
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::analyze::Analysis;
use crate::language::answer::analyze_answer;
use crate::language::checker::Checker;
use crate::language::eval::Executable;
use crate::language::fixes::with_fixes;
use crate::teaching::files::Imports;

#[derive(Clone)]
pub struct CheckerKey {
    folder: CourseFolder,
    /// The task's id in its course.
    id: String,
    template: Source,
    data: DataFiles,
}

/// With the id of the task.
pub enum CheckerError<'a> {
    Missing(&'a str),
    Broken(&'a str),
}

impl CheckerError<'_> {
    pub fn in_course(self, folder: &CourseFolder) -> Box<Rejection> {
        Rejection::of_file(&folder.course, self)
    }
}

impl ToDiagnostic for CheckerError<'_> {
    fn describe(&self) -> Diagnostic {
        match *self {
            Self::Missing(id) => Diagnostic::new(
                Code::F08,
                format!("у задания {} нет заготовки с проверкой", quote(id)),
            ),
            Self::Broken(id) => Diagnostic::new(
                Code::F08,
                format!(
                    "ошибка в курсе: проверка задания {} написана с ошибками",
                    quote(id)
                ),
            )
            .hint("исправьте заготовку; работа ученика здесь ни при чём"),
        }
    }
}

/// Fails where the teacher's part has errors even beside the template's own visible part.
pub fn check_template(folder: &CourseFolder, id: &str, template: &Source) -> SourceResult<()> {
    let imports = Imports(&*folder.files);
    let analysis = analyze_answer(template, template, actors::dialect(), &imports);
    let source = analysis.source;
    let mut diagnostics = analysis.errors;
    diagnostics.retain(|error| !error.is_in_main_file(&source));
    if diagnostics.is_empty() {
        return Ok(());
    }
    diagnostics.insert(0, CheckerError::Broken(id).describe());
    Err(Box::new(Rejection {
        source,
        diagnostics,
    }))
}

impl CheckerKey {
    pub fn new(folder: CourseFolder, id: &str, template: Source, statement: &str) -> Self {
        Self {
            data: DataFiles::of(folder.clone(), &template, statement),
            folder,
            id: id.into(),
            template,
        }
    }

    /// An answer together with the teacher's part of the template. Fails by the course's fault.
    pub fn analyze(&self, answer: &Source, dialect: Dialect) -> SourceResult<Analysis> {
        let analyze = |answer: Source| self.analyze_plainly(&answer, dialect);
        let mut analysis = with_fixes(analyze(answer.clone()), &analyze);
        if let Some(program) = &analysis.program {
            self.checker(program)?;
        }
        let is_pupils = |error: &Diagnostic| error.is_in_main_file(&analysis.source);
        if !analysis.errors.iter().all(is_pupils) {
            check_template(&self.folder, &self.id, &self.template)?;
        }
        // The pupil's own errors cause those in the checker.
        if analysis.errors.iter().any(is_pupils) {
            analysis.errors.retain(is_pupils);
        }
        Ok(analysis)
    }

    /// The same with no search for fixes, and no word on whose fault an error is.
    pub fn analyze_plainly(&self, answer: &Source, dialect: Dialect) -> Analysis {
        analyze_answer(
            answer,
            &self.template,
            dialect,
            &Imports(&*self.folder.files),
        )
    }

    fn checker<'p>(&self, program: &'p Executable) -> SourceResult<Checker<'p>> {
        Checker::find(program).map_err(|_| CheckerError::Missing(&self.id).in_course(&self.folder))
    }
}
