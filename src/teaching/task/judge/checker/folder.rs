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
        let path = self.follow(written)?;
        (self.files.is_file(&path) == Ok(true)).then(|| without_dots(&path))
    }

    /// The files of the folder that is written so.
    pub fn files_in(&self, written: &str) -> Vec<PathBuf> {
        let folder = self.follow(written);
        let mut paths = folder.map_or_else(Vec::new, |folder| self.files.list(&folder));
        paths.retain(|path| self.files.is_file(path) == Ok(true));
        paths.iter().map(|path| without_dots(path)).collect()
    }

    /// The way to a located file from the course's folder, with `/` between its parts.
    pub fn relative(&self, path: &Path) -> String {
        let folder = without_dots(&self.course.with_file_name("."));
        let common = folder.iter().zip(path).take_while(|(a, b)| a == b).count();
        let up = folder.iter().skip(common).map(|_| "..".into());
        let down = path.iter().skip(common).map(|part| part.to_string_lossy());
        up.chain(down).collect::<Vec<_>>().join("/")
    }

    fn follow(&self, written: &str) -> Option<PathBuf> {
        let mut path = self.course.with_file_name(".");
        for name in written.split(['/', '\\']).filter(|name| !name.is_empty()) {
            path = self.entry(&path, name)?;
        }
        Some(path)
    }

    /// The folder's entry of this name, or else of one that looks the same.
    fn entry(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let exact = folder.join(name);
        if [".", ".."].contains(&name) || self.files.is_file(&exact).is_ok() {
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
