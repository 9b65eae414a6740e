//! Makes the sections from their files, and from the explanations of messages.

use serde::Deserialize;

use super::{Entry, Example, Section};
use crate::actors;
use crate::base::diagnostic::Code;
use crate::base::diagnostic::explain::{self, Explanation};
use crate::language::library::{self, Builtin, BuiltinModule};

/// In the order of the contents.
pub const FILES: [&str; 18] = [
    include_str!("sections/program.toml"),
    include_str!("sections/robot.toml"),
    include_str!("sections/loops.toml"),
    include_str!("sections/conditions.toml"),
    include_str!("sections/variables.toml"),
    include_str!("sections/numbers.toml"),
    include_str!("sections/algorithms.toml"),
    include_str!("sections/tables.toml"),
    include_str!("sections/strings.toml"),
    include_str!("sections/grasshopper.toml"),
    include_str!("sections/jugs.toml"),
    include_str!("sections/drawer.toml"),
    include_str!("sections/turtle.toml"),
    include_str!("sections/painter.toml"),
    include_str!("sections/colours.toml"),
    include_str!("sections/maze.toml"),
    include_str!("sections/files.toml"),
    include_str!("sections/checkers.toml"),
];

/// Each with the first letters of its codes.
const MESSAGES: [(&str, &[char]); 4] = [
    ("Сообщения: ошибки в тексте", &['E']),
    ("Сообщения: предупреждения", &['W']),
    ("Сообщения: программа остановилась", &['R', 'L']),
    ("Сообщения о файлах", &['F']),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SectionFile {
    title: String,
    #[serde(default)]
    modules: Vec<String>,
    entry: Vec<WrittenEntry>,
}

/// The title and the form may be left to its built-ins.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenEntry {
    title: Option<String>,
    builtins: Vec<String>,
    words: Vec<String>,
    synonyms: Vec<String>,
    see: Vec<String>,
    form: Option<String>,
    summary: String,
    text: String,
    example: Example,
}

pub fn modules() -> impl Iterator<Item = &'static BuiltinModule> {
    let actors = actors::dialect().actors.iter().copied();
    actors.chain(library::STANDARD).chain([&library::COLOURS])
}

/// A test shows what is wrong with a file that is left out here.
pub fn read() -> Vec<Section> {
    let files = FILES.iter().filter_map(|text| toml::from_str(text).ok());
    let mut sections: Vec<_> = files.map(section).collect();
    let explanations = explain::all();
    for (title, letters) in MESSAGES {
        let own = explanations.iter();
        let own = own.filter(|(code, _)| code.name().starts_with(letters));
        let entries = own.map(|(code, explanation)| of_message(*code, explanation, title));
        sections.push(Section {
            title: title.into(),
            modules: Vec::new(),
            entries: entries.collect(),
        });
    }
    sections
}

fn section(file: SectionFile) -> Section {
    let is_listed = |module: &&BuiltinModule| file.modules.iter().any(|name| name == module.name);
    let modules: Vec<_> = modules().filter(is_listed).collect();
    let entries = file.entry.into_iter();
    let entries = entries.map(|written| entry(written, &file.title, &modules));
    Section {
        entries: entries.collect(),
        title: file.title,
        modules,
    }
}

fn entry(written: WrittenEntry, section: &str, modules: &[&BuiltinModule]) -> Entry {
    let find = |name: &String| modules.iter().find_map(|module| module.find(name));
    let builtins: Vec<&Builtin> = written.builtins.iter().filter_map(find).collect();
    let calls = Vec::from_iter(builtins.iter().map(|builtin| builtin.call_form()));
    let title = written.title.unwrap_or(written.builtins.join(", "));
    Entry {
        id: format!("{section}: {title}"),
        section: section.into(),
        title,
        form: written.form.unwrap_or(calls.join("\n")).trim_end().into(),
        summary: written.summary,
        text: written.text.trim_end().into(),
        examples: vec![Example {
            caption: "Пример",
            ..written.example
        }],
        builtins,
        words: written.words,
        synonyms: written.synonyms,
        see: written.see,
        ..Entry::default()
    }
}

fn of_message(code: Code, explanation: &Explanation, section: &str) -> Entry {
    let example = |caption, program: &String, command: Option<&String>| Example {
        caption,
        program: program.clone(),
        input: explanation.input.clone(),
        file: explanation.file.clone(),
        command: command.or(explanation.command.as_ref()).cloned(),
        ..Example::default()
    };
    let right_command = explanation.right_command.as_ref();
    Entry {
        id: code.name().into(),
        section: section.into(),
        title: format!("{code}: {}", explanation.title),
        summary: explanation.text.clone(),
        terminal: explanation.terminal.clone(),
        examples: vec![
            example("Неверно", &explanation.wrong, None),
            example("Верно", &explanation.right, right_command),
        ],
        is_message: true,
        see: explanation.see.clone(),
        ..Entry::default()
    }
}
