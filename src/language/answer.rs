//! Analyses an answer to a course's task, together with the teacher's part of its template.

use std::cell::RefCell;

use super::analyze::{Analysis, lower};
use super::sema::Template;
use super::syntax::{Files, ImportError, Vocabulary, markers};
use super::{Dialect, syntax, template_text};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Source;

/// The answer is the source's main file, and the template is attached to it.
pub fn analyze_answer(
    answer: &Source,
    template: &Source,
    dialect: Dialect,
    files: &dyn Files,
) -> Analysis {
    // KuMir saves the hidden lines with the pupil's own, and the pupil never saw them.
    let visible = markers::visible_answer(answer.text(), template.text());
    // An editor's text keeps its blank lines at the end, where the cursor may be.
    let is_same = visible.trim_end() == answer.text().trim_end();
    let mut source = answer.rewritten(if is_same { answer.text() } else { &visible });
    let answer_file = source.whole();
    let copies = template_text::copies(source.text(), template.text());
    let template_file = source.attach_hidden(template, &copies);
    limits::with_deep_stack(|| {
        let recording = Recording {
            files,
            names: RefCell::default(),
        };
        let whole = syntax::parse(
            &mut source,
            template_file,
            &recording,
            Vocabulary::of(dialect),
        );
        let mut vocabulary = Vocabulary::of(dialect);
        vocabulary.reserved.extend(whole.algorithm_names());
        let template = Template::new(whole, &source, template_file);

        let templates_files = AlreadyRead(recording.names.into_inner());
        let mut parsed = syntax::parse(&mut source, answer_file, &templates_files, vocabulary);
        if let Some(&span) = template.stranded.first() {
            let message = "скрытая команда стоит внутри алгоритма, который пишет ученик";
            let slip = Diagnostic::new(Code::F08, message)
                .hint("перенесите её в алгоритм «@тестирование»");
            parsed.errors.push(slip.at(span));
        }
        let mut analysis = lower(source, parsed, Some(&template), dialect.untrusted());
        let is_hidden = |span| analysis.source.is_hidden(span);
        analysis
            .symbols
            .retain(|symbol| !symbol.declared.is_some_and(is_hidden));
        analysis
    })
}

/// Notes which files a template brings in.
struct Recording<'a> {
    files: &'a dyn Files,
    names: RefCell<Vec<String>>,
}

impl Files for Recording<'_> {
    fn read(&self, from: &str, name: &str) -> Result<Option<Source>, ImportError> {
        self.names.borrow_mut().push(name.to_owned());
        self.files.read(from, name)
    }
}

/// An answer may repeat its template's lines that name files, and gets no other file.
struct AlreadyRead(Vec<String>);

impl Files for AlreadyRead {
    fn read(&self, _from: &str, name: &str) -> Result<Option<Source>, ImportError> {
        if self.0.iter().any(|read| read == name) {
            Ok(None)
        } else {
            Err(ImportError::Forbidden)
        }
    }
}
