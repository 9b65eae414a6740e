//! A folder of `src` imports only from the folders before it, and `language` names no actor.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const LAYERS: [&str; 5] = ["base", "language", "actors", "teaching", "apps"];

/// The first name of every path that starts at the crate's root.
fn roots_named_in(code: &str) -> Vec<&str> {
    let mut roots = Vec::new();
    for path in code.split("crate::").skip(1) {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        match path.strip_prefix('{') {
            Some(group) => {
                let group = group.split(';').next().unwrap();
                roots.extend(group.split(|c| !is_in_name(c)));
            }
            None => roots.extend(path.split(|c| !is_in_name(c)).next()),
        }
    }
    roots
}

#[test]
fn both_forms_of_an_import_are_seen() {
    let roots = roots_named_in("use crate::apps::os;\nuse crate::{actors, teaching};");
    assert!(
        ["apps", "actors", "teaching"]
            .iter()
            .all(|layer| roots.contains(layer))
    );
}

/// The files of a folder of `src`, without their tests, which may take samples from anywhere.
fn code_in(layer: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src")
        .join(layer);
    let mut files = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry.unwrap().into_path();
        let name = path.file_name().unwrap().to_string_lossy();
        if name.ends_with(".rs") && !name.contains("test") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            files.push((path, code.to_owned()));
        }
    }
    files
}

#[test]
fn a_folder_imports_only_from_those_before_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for (path, code) in code_in(layer) {
            for root in roots_named_in(&code) {
                let is_later = LAYERS[index + 1..].contains(&root);
                assert!(!is_later, "{} uses {root}", path.display());
            }
        }
    }
}

#[test]
fn the_language_names_no_actor() {
    // Stems, for any case of the noun; and the Robot's words, which make the usual examples.
    let words = "робот черепах чертежник чертёжник водоле кузнечик рисовател лабиринт \
                 вправо влево закрас свободно стена robot turtle drawer jugs grasshopper maze";
    for (path, code) in code_in("language") {
        let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
        for line in lines.map(str::to_lowercase) {
            let named = words.split(' ').find(|word| line.contains(word));
            assert_eq!(named, None, "{}: {line}", path.display());
        }
    }
}
