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

/// The programs to show a newcomer, the textbook's first, each with the comment that it opens with.
pub fn examples() -> Vec<(String, &'static str)> {
    let programs = files()
        .into_iter()
        .filter(|(path, _)| path.ends_with(".alg"));
    let title = |file: &'static File| {
        file.contents_utf8()
            .and_then(|text| text.lines().next())
            .unwrap_or_default()
            .trim_start_matches(['|', ' '])
    };
    let mut examples: Vec<_> = programs.map(|(path, file)| (path, title(file))).collect();
    examples.sort_by_key(|(path, _)| {
        (
            !path.starts_with("textbook/"),
            path.trim_end_matches(".alg").to_owned(),
        )
    });
    examples
}
