//! Which of a course's files one task needs. The others may be solutions, or the teacher's own, and
//! must stay out of a handout.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::{Course, Exercise, statement};
use crate::actors;
use crate::base::limits;
use crate::base::source::Source;
use crate::language::answer::analyze_answer;
use crate::language::library::world::without_dots;
use crate::language::syntax;
use crate::language::syntax::token::TokenKind;
use crate::teaching::files::{self, FileSystem, Imports};
use crate::teaching::task::reads_files;

/// Notes the files that are read.
struct Noting {
    files: Arc<dyn FileSystem>,
    paths: Mutex<BTreeSet<PathBuf>>,
}

impl FileSystem for Noting {
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, ErrorKind> {
        if let Ok(mut paths) = self.paths.lock() {
            paths.insert(without_dots(path));
        }
        self.files.read(path, limit)
    }

    fn is_file(&self, path: &Path) -> Result<bool, ErrorKind> {
        self.files.is_file(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.list(folder)
    }
}

fn texts_in(template: &Source) -> BTreeSet<&str> {
    let tokens = syntax::tokens(template).into_iter();
    let texts = tokens.filter(|token| token.kind == TokenKind::Text);
    texts
        .map(|token| template.slice(token.span).trim_matches(['"', '\'']))
        .filter(|text| !text.is_empty() && !text.contains(".."))
        .take(limits::SOUGHT_NAMES)
        .collect()
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase()
}

impl Course {
    /// `statement` is plain text.
    pub(super) fn needed_files(&self, exercise: &Exercise, statement: &str) -> BTreeSet<PathBuf> {
        let locate = |written: &str| self.folder.locate(written);
        let references = exercise.references.all();
        let mut paths: BTreeSet<_> = references.filter_map(|written| locate(written)).collect();
        paths.extend(self.named_in(statement));
        let Ok(template) = self.template(exercise) else {
            return paths;
        };
        paths.extend(self.files_read_by(|course| {
            let imports = Imports(&*course.folder.files);
            analyze_answer(&template, &template, actors::dialect(), &imports);
        }));
        let texts = texts_in(&template);
        paths.extend(texts.iter().filter_map(|text| locate(text)));
        if reads_files(&template) {
            paths.extend(texts.iter().flat_map(|text| self.built_from(text)));
        }
        paths
    }

    /// With its own file, its statements and their pictures.
    pub(super) fn all_needed_files(&self) -> BTreeSet<PathBuf> {
        let mut paths = BTreeSet::from([without_dots(&self.folder.course)]);
        let shown = self.files_read_by(|course| {
            for exercise in &self.outline {
                let text = statement::plain_text(&course.statement(exercise));
                if !exercise.is_section {
                    paths.extend(self.needed_files(exercise, &text));
                }
            }
        });
        &paths | &shown
    }

    fn files_read_by(&self, work: impl FnOnce(&Self)) -> BTreeSet<PathBuf> {
        let noting = Arc::new(Noting {
            files: self.folder.files.clone(),
            paths: Mutex::default(),
        });
        work(&Self::around(self.folder.course.clone(), noting.clone()));
        let paths = noting.paths.lock().map(|paths| paths.clone());
        paths.unwrap_or_default()
    }

    /// The data that a statement tells the pupil to read. A name may have a space or a folder.
    fn named_in(&self, statement: &str) -> Vec<PathBuf> {
        let lower = statement.to_lowercase();
        let mut paths = self.folder.files_in("");
        paths.retain(|path| path.extension().is_some() && lower.contains(&name_of(path)));
        let words = statement.split_whitespace();
        let names = words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
        let in_folders = names.filter(|name| name.contains(['/', '\\']) && !name.contains(".."));
        paths.extend(
            in_folders
                .take(limits::SOUGHT_NAMES)
                .filter_map(|name| self.folder.locate(name)),
        );
        paths
    }

    /// The data whose names a checker may build from this text, as in `"тест" + н + ".txt"`.
    fn built_from(&self, text: &str) -> Vec<PathBuf> {
        let (folder, part) = text.rsplit_once(['/', '\\']).unwrap_or(("", text));
        let part = part.to_lowercase();
        let may_be_built = |path: &PathBuf| {
            let name = name_of(path);
            let stem = name.strip_suffix(&part).filter(|_| part.starts_with('.'));
            let is_numbered = stem.is_some_and(|stem| stem.parse::<u32>().is_ok());
            let is_program = ["kum", "alg"].contains(&files::extension(path).as_str());
            !is_program && (is_numbered || (name.starts_with(&part) && part != "."))
        };
        let mut paths = self.folder.files_in(folder);
        paths.retain(may_be_built);
        paths
    }
}
