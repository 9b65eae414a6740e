//! What is known of the text. While a long one is typed, this may trail behind it.

use super::Classroom;
use crate::base::diagnostic::{Diagnostic, Rejection};
use crate::language::analyze::Analysis;
use crate::language::fixes::analyze_with_fixes;
use crate::teaching::files::Imports;

/// A shorter text is analysed between two keys without a wait that anyone would notice.
const LONG_TEXT_BYTES: usize = 4000;

pub struct Analysed {
    pub(super) analysis: Analysis,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// Why its task cannot check it. The text has then been analysed alone.
    pub(super) fault: Option<Box<Rejection>>,
}

impl Classroom {
    pub(super) fn checked(&self) -> &Analysed {
        self.checked
            .get_or_init(|| self.note_actors(self.analyser()()))
    }

    /// The analysis of the present text, for an app to run where it holds up no key.
    pub fn analyser(&self) -> impl FnOnce() -> Analysed + Send + use<> {
        let given = self.document.problem().map(|own| &own.program.source);
        let source = given.unwrap_or(&self.document.source).clone();
        let dialect = self.document.dialect();
        let files = self.files.clone();
        let settings = self.document.settings;
        let task = self.document.task.clone();
        move || {
            let (mut analysis, fault) = match task.map(|task| task.analyze(&source, dialect)) {
                Some(Ok(analysis)) => (analysis, None),
                other => {
                    let imports = Imports(&*files);
                    let analysis = analyze_with_fixes(source, dialect, imports.open_to(dialect));
                    (analysis, other.and_then(Result::err))
                }
            };
            let for_pupil = |error: &Diagnostic| error.clone().for_pupil(&analysis.source);
            analysis.errors = analysis.errors.iter().map(for_pupil).collect();
            let diagnostics = analysis.diagnostics().into_iter();
            Analysed {
                diagnostics: diagnostics.map(|found| settings.screen(found)).collect(),
                analysis,
                fault: fault.map(|fault| fault.for_pupil()),
            }
        }
    }

    fn note_actors(&self, text: Analysed) -> Analysed {
        if text.analysis.program.is_some() || !text.analysis.actors.is_empty() {
            self.used_actors.replace(text.analysis.actors.clone());
        }
        text
    }

    /// Takes a text that is being typed. A long one keeps its old analysis until [`Self::catch_up`],
    /// or until any other command.
    pub(super) fn type_text(&mut self, text: &str) {
        self.document.source = self.document.source.rewritten(text);
        self.is_trailing = text.len() > LONG_TEXT_BYTES && self.checked.get().is_some();
        if !self.is_trailing {
            self.checked.take();
        }
    }

    /// Gives back the analysis that is no longer needed, since even dropping it takes time.
    pub fn catch_up(&mut self, analysed: Analysed) -> Option<Analysed> {
        if !self.is_trailing || analysed.analysis.source.text() != self.document.source.text() {
            return Some(analysed);
        }
        self.is_trailing = false;
        let fresh = self.note_actors(analysed).into();
        std::mem::replace(&mut self.checked, fresh).into_inner()
    }
}
