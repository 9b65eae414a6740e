//! The course's files that a checker and an answer may read.

use std::io::ErrorKind;
use std::path::Path;

use super::CourseFolder;
use crate::base::source::Source;
use crate::language::eval::RunFailure;
use crate::language::library::world::Sandbox;
use crate::language::library::{RuntimeError, StreamError};
use crate::language::syntax;
use crate::language::syntax::token::TokenKind;

/// Each one costs another run.
const MOST_ASKED: usize = 100;

#[derive(Clone)]
pub struct DataFiles {
    folder: CourseFolder,
    statement: String,
    /// The template writes these. The course's folder may hold what its author's run left there.
    results: Vec<String>,
    pub given: Vec<(String, Vec<u8>)>,
    asked: usize,
}

pub fn reads_files(program: &Source) -> bool {
    let text = program.text().to_lowercase();
    text.contains("на чтение") || text.contains("назначить ввод")
}

/// The name of the file on which a run failed in this way.
pub fn failed_file(failure: &RunFailure, wanted: ErrorKind) -> Option<&str> {
    match &failure.error {
        RuntimeError::File(StreamError::System { path, kind }) if *kind == wanted => Some(path),
        _ => None,
    }
}

impl DataFiles {
    /// Those that the template names.
    pub fn of(folder: CourseFolder, template: &Source, statement: &str) -> Self {
        let mut files = Self {
            folder,
            statement: statement.into(),
            results: Vec::new(),
            given: Vec::new(),
            asked: 0,
        };
        let mut names = Vec::new();
        for tokens in syntax::tokens(template).windows(3) {
            if tokens[2].kind == TokenKind::Text {
                let name = template.slice(tokens[2].span).trim_matches(['"', '\'']);
                match template.slice(tokens[0].span) {
                    "запись" | "ВЫВОД" => files.results.push(name.into()),
                    _ => names.push(name),
                }
            }
        }
        for name in names {
            files.give(name);
        }
        files
    }

    /// False where the course has nothing new to give under this name.
    fn give(&mut self, name: &str) -> bool {
        let is_known = self.results.iter().any(|own| own == name)
            || self.given.iter().any(|(own, _)| own == name);
        if !is_known
            && !name.contains("..")
            && let Some(path) = self.folder.locate(name)
            && let Ok(bytes) = self.folder.files.bytes(&path)
        {
            self.given.push((name.into(), bytes));
            return true;
        }
        false
    }

    /// Adds the file that a run has missed, if the checker asked for it or the statement names it.
    pub fn supply(&mut self, failure: &RunFailure, source: &Source) -> bool {
        let Some(name) = failed_file(failure, ErrorKind::NotFound) else {
            return false;
        };
        let is_allowed = !source.is_in_main_file(failure.span) || self.statement.contains(name);
        self.asked += 1;
        is_allowed && self.asked <= MOST_ASKED && self.give(name)
    }

    pub fn world(&self, input: &str, output_limit: usize) -> Sandbox {
        let mut world = Sandbox::new(input, output_limit);
        for (name, bytes) in &self.given {
            world.give_file(Path::new(name), bytes.clone());
        }
        world
    }
}
