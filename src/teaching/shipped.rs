//! The contents of `programs/`, built into the binary.

use include_dir::{Dir, File, include_dir};

static PROGRAMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/programs");

/// Every file, by its path with `/` between the folders.
pub fn files() -> Vec<(String, &'static File<'static>)> {
    let mut files = Vec::new();
    let mut folders = vec![&PROGRAMS];
    while let Some(folder) = folders.pop() {
        files.extend(
            folder
                .files()
                .map(|file| (file.path().to_string_lossy().replace('\\', "/"), file)),
        );
        folders.extend(folder.dirs());
    }
    files.sort_by(|a, b| a.0.cmp(&b.0));
    files
}

pub fn text(path: &str) -> Option<&'static str> {
    PROGRAMS.get_file(path)?.contents_utf8()
}
