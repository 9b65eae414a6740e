//! No text that the page can show names a terminal command or its option.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// All that is built into the page.
const FOLDERS: [&str; 6] = [
    "programs",
    "src/base",
    "src/language",
    "src/actors",
    "src/teaching",
    "src/apps/web",
];
/// Only the command line shows these, and nobody sees tests.
const UNSEEN: [&str; 3] = ["task-templates", "node_modules", "test"];
/// The same for these keys of a message's explanation.
const UNSEEN_KEYS: [&str; 3] = ["command = ", "right_command = ", "terminal = "];

fn names_a_command(line: &str) -> bool {
    let starts_in_latin = |text: &str| text.starts_with(|c: char| c.is_ascii_lowercase());
    let words: Vec<_> = line.split([' ', '"', '`', '«', '(']).collect();
    let is_call = |pair: &[&str]| pair[0] == "alg" && starts_in_latin(pair[1]);
    let is_option = |word: &&str| word.strip_prefix("--").is_some_and(starts_in_latin);
    let is_russian = line.contains(|c| ('а'..='я').contains(&c));
    words.windows(2).any(is_call)
        || is_russian && words.iter().any(is_option)
        || line.contains("терминал")
        || line.contains("командной строк")
}

#[test]
fn a_command_is_told_from_a_file() {
    assert!(names_a_command("| Судить: alg hunt bonus герой.alg"));
    assert!(names_a_command("\"предел задаёт --max-steps\""));
    assert!(!names_a_command("откройте герой.alg или alg.html"));
}

#[test]
fn none_names_a_terminal_command() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut found = Vec::new();
    for folder in FOLDERS {
        let entries = WalkDir::new(root.join(folder))
            .into_iter()
            .filter_entry(|entry| {
                let name = entry.file_name().to_string_lossy();
                // This file names the terminal only to leave it out of the guide.
                let is_filter = entry.path().ends_with("web/guide.rs");
                !is_filter && !UNSEEN.iter().any(|unseen| name.contains(unseen))
            });
        for path in entries.map(|entry| entry.unwrap().into_path()) {
            let text = fs::read_to_string(&path).unwrap_or_default();
            let is_shown = |line: &&str| {
                !line.starts_with(['/', '#', '*'])
                    && !UNSEEN_KEYS.iter().any(|key| line.starts_with(key))
            };
            let lines = text.lines().map(str::trim).filter(is_shown);
            for line in lines.filter(|line| names_a_command(line)) {
                found.push(format!("{}: {line}", path.display()));
            }
        }
    }
    assert_eq!(found, [""; 0]);
}
