//! Finds the files that a course names. Courses were made on Windows, so case, slashes and
//! look-alike letters may differ from the files'.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::spelling;
use crate::language::library::world::without_dots;
use crate::teaching::files::FileSystem;

#[derive(Clone)]
pub struct CourseFolder {
    /// The course's own file.
    pub course: PathBuf,
    pub files: Arc<dyn FileSystem>,
}

impl CourseFolder {
    pub fn locate(&self, written: &str) -> Option<PathBuf> {
        let mut path = self.course.with_file_name(".");
        for name in written.split(['/', '\\']).filter(|name| !name.is_empty()) {
            path = self.entry(&path, name)?;
        }
        (self.files.is_file(&path) == Ok(true)).then(|| without_dots(&path))
    }

    /// The folder's entry of this name, or else of one that looks the same.
    fn entry(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let exact = folder.join(name);
        if self.files.is_file(&exact).is_ok() {
            return Some(exact);
        }
        let plain =
            |name: &str| spelling::without_twins(&spelling::without_twins(name).to_uppercase());
        let is_alike = |path: &PathBuf| {
            plain(&path.file_name().unwrap_or_default().to_string_lossy()) == plain(name)
        };
        self.files.list(folder).into_iter().filter(is_alike).min()
    }
}
