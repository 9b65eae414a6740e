//! A folder of `src` imports only from the folders before it.

use std::fs;
use std::path::Path;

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

#[test]
fn a_folder_imports_only_from_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (index, layer) in LAYERS.iter().enumerate() {
        for entry in WalkDir::new(source.join(layer)) {
            let path = entry.unwrap().into_path();
            let name = path.file_name().unwrap().to_string_lossy();
            // A test may take its samples from anywhere.
            if !name.ends_with(".rs") || name.contains("test") {
                continue;
            }
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for root in roots_named_in(code) {
                assert!(
                    !LAYERS[index + 1..].contains(&root),
                    "{} uses {root}",
                    path.display()
                );
            }
        }
    }
}
