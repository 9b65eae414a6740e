//! A course's template, divided into what is the teacher's and what is the pupil's to write.
//!
//! The teacher's part is lowered beside the pupil's program with names of its own. It reaches a
//! name of the pupil's only as this module allows, so no answer can stand in for a sensor, a
//! library function or a helper of the checker.

use std::collections::HashSet;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::russian::clip;
use crate::base::source::{Source, Span};
use crate::language::syntax::Parsed;
use crate::language::syntax::ast::{
    Algorithm, Header, Item, Module, Statement, StatementKind, all_algorithms,
};
use crate::language::syntax::markers::{Marker, marked_lines};
use crate::language::types::Mode;

#[derive(Default)]
pub struct Template {
    /// The teacher's items, with their errors.
    pub parsed: Parsed,
    /// The algorithms and variables that the template gives the pupil to write.
    pub(super) assigned: HashSet<String>,
    /// The teacher's algorithms that the pupil sees, and so has a copy of.
    protected: HashSet<String>,
    /// The teacher's variables that the pupil may use: those above the first algorithm.
    pub(super) shared_variables: HashSet<String>,
    signatures: Vec<Signature>,
    /// Hidden commands inside the pupil's algorithms, which no answer can be checked with.
    pub stranded: Vec<Span>,
}

/// A header that an answer must keep.
struct Signature {
    header: Header,
    text: String,
    is_protected: bool,
}

impl Signature {
    fn allows(&self, other: &Header) -> bool {
        let own = &self.header;
        let mut pairs = own.parameters.iter().zip(&other.parameters);
        if !self.is_protected {
            // The pupil may rewrite it, but not so as to change what the checker hands in.
            let is_same_length = own.parameters.len() == other.parameters.len();
            return !is_same_length || pairs.all(|(a, b)| a.mode != Mode::In || b.mode == Mode::In);
        }
        own.result == other.result
            && own.parameters.len() == other.parameters.len()
            && pairs.all(|(a, b)| {
                a.mode == b.mode && a.kind == b.kind && a.bounds.len() == b.bounds.len()
            })
    }
}

/// Says whose each place in the template is.
struct TemplateLines<'a> {
    source: &'a Source,
    file: Span,
    markers: Vec<Marker>,
}

impl TemplateLines<'_> {
    /// The files that a template brings in are the teacher's.
    fn marker(&self, span: Span) -> Marker {
        if !self.file.contains(span.before()) {
            return Marker::Hidden;
        }
        self.markers
            .get(self.source.line(span) - 1)
            .copied()
            .unwrap_or(Marker::Free)
    }

    fn is_hidden(&self, span: Span) -> bool {
        self.marker(span) == Marker::Hidden
    }

    /// Whether the template has written the whole algorithm, and left the pupil no line in it.
    fn is_complete(&self, algorithm: &Algorithm) -> bool {
        let is_command =
            |statement: &Statement| !matches!(statement.kind, StatementKind::Declare(_));
        let lines = self.source.line(algorithm.span) - 1..self.source.line(algorithm.end);
        let markers = self.markers.get(lines).unwrap_or_default();
        !markers.contains(&Marker::Free) && algorithm.body.iter().any(is_command)
    }
}

impl Template {
    /// `parsed` is of the whole template, which is `file` in the source.
    pub fn new(parsed: Parsed, source: &Source, file: Span) -> Self {
        let markers = marked_lines(source.slice(file))
            .map(|(_, marker)| marker)
            .collect();
        let lines = TemplateLines {
            source,
            file,
            markers,
        };
        let mut visible = all_algorithms(&parsed.items);
        visible.retain(|algorithm| !lines.is_hidden(algorithm.span));

        let mut template = Self::default();
        // A template with nothing to write is a demonstration, and the pupil's copy is what runs.
        let has_work = visible
            .iter()
            .any(|algorithm| !lines.is_complete(algorithm));
        let mut protected_spans = Vec::new();
        for algorithm in visible {
            let whole = algorithm.span.to(algorithm.end);
            match algorithm.name() {
                Some(name)
                    if name.starts_with('@') || (has_work && lines.is_complete(algorithm)) =>
                {
                    template.protected.insert(name.to_owned());
                    protected_spans.push(whole);
                }
                _ => {
                    template.assign(algorithm, &lines);
                    let clauses = parsed.outline.iter().map(|&(_, span)| span);
                    let inside = clauses.filter(|&span| whole.contains(span));
                    template
                        .stranded
                        .extend(inside.filter(|&span| lines.is_hidden(span)));
                }
            }
        }

        let is_teachers = |error: &Diagnostic| {
            let span = error.span.unwrap_or_default();
            lines.is_hidden(span) || protected_spans.iter().any(|whole| whole.contains(span))
        };
        let mut errors = parsed.errors;
        errors.retain(|error| parsed.lacks_file || is_teachers(error));
        template.parsed = Parsed {
            items: template.teachers_items(parsed.items, &lines),
            comments: parsed.comments,
            // An excused name is dropped in silence, which is sound only beside an error.
            reported: if errors.is_empty() {
                HashSet::new()
            } else {
                parsed.reported
            },
            lacks_file: parsed.lacks_file,
            errors,
            ..Parsed::default()
        };
        template
    }

    fn assign(&mut self, algorithm: &Algorithm, lines: &TemplateLines) {
        let (Some(name), Some(header)) = (algorithm.name(), &algorithm.header) else {
            return;
        };
        self.assigned.insert(name.to_owned());
        self.signatures.push(Signature {
            header: header.clone(),
            text: clip(lines.source.slice(algorithm.span), 120),
            is_protected: lines.marker(algorithm.span) == Marker::Protected,
        });
    }

    /// The teacher's items, in the order of a plain program: algorithms come last.
    fn teachers_items(&mut self, items: Vec<Item>, lines: &TemplateLines) -> Vec<Item> {
        let mut introduction = Vec::new();
        let mut algorithms = Vec::new();
        let mut is_above_algorithms = true;
        for item in items {
            match item {
                Item::Use(_) => introduction.push(item),
                Item::Module(module) => {
                    let items = self.teachers_items(module.items, lines);
                    introduction.push(Item::Module(Module { items, ..module }));
                }
                Item::Algorithm(ref algorithm) => {
                    is_above_algorithms = false;
                    let is_protected = algorithm
                        .name()
                        .is_some_and(|name| self.protected.contains(name));
                    if is_protected || lines.is_hidden(algorithm.span) {
                        algorithms.push(item);
                    }
                }
                Item::Statement(ref statement) => {
                    let mut names = declared_names(statement);
                    if !lines.is_hidden(statement.span) {
                        self.assigned.extend(names);
                        continue;
                    }
                    if is_above_algorithms {
                        names.retain(|name| !name.starts_with('@'));
                        self.shared_variables.extend(names);
                    }
                    introduction.push(item);
                }
            }
        }
        introduction.extend(algorithms);
        introduction
    }

    /// Whether the teacher's version of this algorithm stands in place of the pupil's.
    pub(super) fn replaces(&self, algorithm: &Algorithm) -> bool {
        algorithm
            .name()
            .is_some_and(|name| name.starts_with('@') || self.protected.contains(name))
    }

    /// An error for each header of the template that the answer has changed or lost.
    pub(super) fn changed_headers(&self, answer: &[Item]) -> Vec<Diagnostic> {
        let algorithms = all_algorithms(answer);
        let mut errors = Vec::new();
        for signature in &self.signatures {
            let name = signature
                .header
                .name
                .as_ref()
                .map(|name| name.text.as_str());
            let message = format!(
                "заголовок из заготовки изменён или удалён: {}",
                signature.text
            );
            let changed = Diagnostic::new(Code::E40, message)
                .hint("верните его таким, каким он был: проверка рассчитывает на него");
            match algorithms.iter().find(|algorithm| algorithm.name() == name) {
                Some(Algorithm {
                    header: Some(header),
                    span,
                    ..
                }) if !signature.allows(header) => {
                    errors.push(changed.at(*span));
                }
                None if signature.is_protected => errors.push(changed),
                _ => {}
            }
        }
        errors
    }
}

fn declared_names(statement: &Statement) -> Vec<String> {
    let declarators = match &statement.kind {
        StatementKind::Declare(declarators) => declarators.as_slice(),
        _ => &[],
    };
    declarators
        .iter()
        .map(|declarator| declarator.name.text.clone())
        .collect()
}
