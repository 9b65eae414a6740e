//! What is known of the text. While a long one is typed, this may trail behind it.

use super::Classroom;
use crate::base::diagnostic::Diagnostic;
use crate::language::analyze::Analysis;
use crate::language::fixes::analyze_with_fixes;
use crate::teaching::files::Imports;

/// A shorter text is analysed between two keys without a wait that anyone would notice.
const LONG_TEXT_BYTES: usize = 4000;

pub struct Analysed {
    pub(super) analysis: Analysis,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Classroom {
    pub(super) fn checked(&self) -> &Analysed {
        self.checked
            .get_or_init(|| self.note_actors(self.analyser()()))
    }

    /// The analysis of the present text, for an app to run where it holds up no key.
    pub fn analyser(&self) -> impl FnOnce() -> Analysed + Send + use<> {
        let source = self.document.source.clone();
        let dialect = self.document.dialect();
        let files = self.files.clone();
        let settings = self.document.settings;
        move || {
            let analysis = analyze_with_fixes(source, dialect, Imports(&*files).open_to(dialect));
            let diagnostics = analysis.diagnostics().into_iter();
            Analysed {
                diagnostics: diagnostics.map(|found| settings.screen(found)).collect(),
                analysis,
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
