//! The reference as text, for the command line and the terminal classroom.

use crate::actors::scene::{Scene, Size};
use crate::teaching::reference::{Entry, Example};

fn indented(text: &str) -> String {
    let line = |line| format!("    {line}").trim_end().to_owned() + "\n";
    text.lines().map(line).collect()
}

/// Its pictures have colour codes.
pub fn article(entry: &Entry) -> String {
    let heading = if entry.is_message {
        entry.title.clone()
    } else {
        format!("{} (раздел «{}»)", entry.title, entry.section)
    };
    let mut parts = vec![
        heading,
        indented(&entry.form),
        entry.summary.clone(),
        entry.arguments().join("\n"),
        entry.text.clone(),
        entry.terminal.clone(),
    ];
    for example in &entry.examples {
        parts.push(listing(example));
        if !entry.is_message {
            parts.extend(outcome(example));
        }
    }
    let related = Vec::from_iter(entry.related().map(|other| other.title.as_str()));
    if !related.is_empty() {
        parts.push(format!("Смотрите также: {}", related.join("; ")));
    }
    let parts = parts.iter().map(|part| part.trim_end());
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join("\n\n") + "\n"
}

fn listing(example: &Example) -> String {
    let mut text = example.caption.to_owned();
    if let Some(file) = &example.file {
        text += &format!(" (файл {file})");
    }
    text += &format!(":\n\n{}", indented(&example.program));
    if let Some(command) = &example.command {
        text += &format!("\n    $ alg {command}\n");
    }
    text
}

/// What the example is given, and what it makes.
fn outcome(example: &Example) -> Vec<String> {
    let input = example.input.as_deref().unwrap_or_default();
    let (Ok(start), Ok(end)) = (example.start(), example.run(input, fastrand::u64(..))) else {
        return Vec::new();
    };
    let drawn =
        |scenes: Vec<Scene>| String::from_iter(scenes.iter().map(|scene| scene.text(Size::Small)));
    let parts = [
        ("Ввод", input),
        ("В начале", &drawn(start.given_scenes())),
        ("В конце", &drawn(end.scenes())),
        ("Вывод", &end.printed),
    ];
    let shown = parts.iter().filter(|(_, text)| !text.is_empty());
    shown
        .map(|(caption, text)| format!("{caption}:\n\n{}", indented(text)))
        .collect()
}

/// A line for a list.
pub fn label(entry: &Entry) -> String {
    if entry.is_message {
        entry.title.clone()
    } else {
        format!("{} — {}", entry.title, entry.summary)
    }
}
