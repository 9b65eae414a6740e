//! Other files: `ВКЛЮЧИТЬ "имя"` pastes one's tokens in, and `использовать "имя"` makes it a
//! module.

use std::collections::HashSet;

use super::ast::{Item, Module, Name};
use super::lexer::{margin, unquoted};
use super::token::{Token, TokenKind};
use super::{ImportError, Parsed, Reserved, Vocabulary, colour_type, lexer};
use crate::base::diagnostic::{Diagnostic, Limit, ToDiagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};

/// Where the files that a program names come from.
pub trait Files {
    /// The file `name`, as the file `from` means it. Equal files come with equal names.
    ///
    /// `None` where the program has what is in that file already.
    fn read(&self, from: &str, name: &str) -> Result<Option<Source>, ImportError>;
}

/// Refuses every file.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _from: &str, _name: &str) -> Result<Option<Source>, ImportError> {
        Err(ImportError::Forbidden)
    }
}

#[derive(Clone, Copy)]
enum Directive {
    Include,
    Use,
}

impl Directive {
    /// The directive that a clause is, and the token with its file's name.
    fn of(clause: &[Token], source: &Source) -> Option<(Self, Token)> {
        let [word, name, rest @ ..] = clause else {
            return None;
        };
        let is_alone = rest
            .iter()
            .all(|token| matches!(token.kind, TokenKind::Comment | TokenKind::Break));
        if name.kind != TokenKind::Text || !is_alone {
            return None;
        }
        match word.word(source).to_lowercase().as_str() {
            "включить" => Some((Self::Include, *name)),
            "использовать" => Some((Self::Use, *name)),
            _ => None,
        }
    }
}

/// Parses a file with all that it brings in, which it attaches to the source.
pub(super) struct Loader<'a> {
    source: &'a mut Source,
    files: &'a dyn Files,
    /// The built-in names, and those of the modules loaded so far.
    vocabulary: Vocabulary,
    has_colours: bool,
    /// The names of the files being read, outermost first.
    open: Vec<String>,
    used: HashSet<String>,
    files_read: usize,
    bytes_read: usize,
    tokens_read: usize,
    /// All that the files gave so far.
    parsed: Parsed,
}

impl<'a> Loader<'a> {
    pub fn new(source: &'a mut Source, files: &'a dyn Files, vocabulary: Vocabulary) -> Self {
        Self {
            source,
            files,
            vocabulary,
            has_colours: false,
            open: Vec::new(),
            used: HashSet::new(),
            files_read: 0,
            bytes_read: 0,
            tokens_read: 0,
            parsed: Parsed::default(),
        }
    }

    pub fn load(mut self, file: Span) -> Parsed {
        let items = self.parse(file);
        self.parsed.items.extend(items);
        self.parsed.comments.sort_unstable();
        self.parsed.outline.retain(|&(_, span)| file.contains(span));
        self.parsed
    }

    fn parse(&mut self, file: Span) -> Vec<Item> {
        let mut repairs = Vec::new();
        let mut tokens = self.tokens(file, &mut repairs);
        let actors = self.vocabulary.dialect.all_actors();
        let actors: Vec<_> = actors
            .filter(|actor| actor.has_colours)
            .map(|actor| actor.name)
            .collect();
        self.has_colours |= colour_type::is_brought_in(&tokens, &actors, self.source);
        if self.has_colours {
            colour_type::mark(&mut tokens, self.source);
        }
        let own = super::parse_tokens(tokens, repairs, self.source, &self.vocabulary);
        self.parsed.outline.extend(own.outline);
        self.parsed.comments.extend(own.comments);
        self.parsed.reported.extend(own.reported);
        self.parsed.errors.extend(own.errors);
        self.parsed.repairs.extend(own.repairs);
        own.items
    }

    /// A file's tokens, with those of the files that it includes.
    fn tokens(&mut self, file: Span, repairs: &mut Vec<Diagnostic>) -> Vec<Token> {
        // Spans count in 32 bits, and a caller of the library may hand in any string.
        if file.end() - file.start() > 4 * limits::FILE_BYTES {
            self.fail(Limit::FileSize.describe());
            return Vec::new();
        }
        let written = lexer::lex(self.source, file, repairs);
        self.tokens_read += written.len();
        if self.tokens_read > limits::TOKENS {
            repairs.clear();
            self.fail(Limit::ProgramSize.at(file.before()));
            return Vec::new();
        }
        let written = margin::strip(written, self.source, repairs);

        self.open.push(self.source.file_name(file).to_owned());
        let mut tokens = Vec::with_capacity(written.len());
        for clause in written.split_inclusive(|token| token.kind == TokenKind::Break) {
            match Directive::of(clause, self.source) {
                Some((Directive::Include, name)) => {
                    if let Some(included) = self.read(name) {
                        let file = self.source.attach(&included, name.span);
                        tokens.extend(self.tokens(file, repairs));
                    }
                    tokens.push(Token {
                        kind: TokenKind::Break,
                        span: name.span.after(),
                    });
                }
                Some((Directive::Use, name)) => {
                    self.use_file(name);
                    tokens.extend(clause);
                }
                None => tokens.extend(clause),
            }
        }
        self.open.pop();
        tokens
    }

    fn use_file(&mut self, name: Token) {
        let Some(library) = self.read(name) else {
            return;
        };
        if !self.used.insert(library.name().to_owned()) {
            return;
        }
        let file = self.source.attach(&library, name.span);
        let mut items = Vec::new();
        for item in self.parse(file) {
            match &item {
                Item::Module(_) => self.parsed.items.push(item),
                Item::Algorithm(algorithm) => {
                    // A nameless algorithm is the library's own main one, which nobody can call.
                    if let Some(name) = algorithm.name() {
                        self.vocabulary.reserved.push(Reserved {
                            name: name.to_owned(),
                            takes_arguments: false,
                        });
                        items.push(item);
                    }
                }
                Item::Use(_) | Item::Statement(_) => items.push(item),
            }
        }
        let name = Name {
            text: library.name().to_owned(),
            span: file.before(),
        };
        self.parsed.items.push(Item::Module(Module {
            name: Some(name),
            items,
            end_name: None,
        }));
    }

    fn read(&mut self, name: Token) -> Option<Source> {
        if self.files_read >= limits::IMPORTED_FILES || self.bytes_read > limits::FILE_BYTES {
            self.fail(Limit::ImportedFiles.at(name.span));
            return None;
        }
        self.files_read += 1;

        let written = unquoted(self.source.slice(name.span));
        let read = |file: &str| self.files.read(self.source.file_name(name.span), file);
        // KuMir lets the name go without its `.kum`.
        let found =
            read(written).or_else(|error| read(&format!("{written}.kum")).map_err(|_| error));
        let error = match found {
            Ok(None) => return None,
            Ok(Some(file)) if !self.open.iter().any(|open| open == file.name()) => {
                self.bytes_read += file.text().len();
                return Some(file);
            }
            Ok(Some(_)) => ImportError::Circle(written.to_owned()),
            Err(error) => error,
        };
        self.fail(error.at(name.span));
        None
    }

    /// What is missing after the first such error only causes more of them.
    fn fail(&mut self, error: Diagnostic) {
        if !self.parsed.lacks_file {
            self.parsed.errors.push(error);
        }
        self.parsed.lacks_file = true;
    }
}
