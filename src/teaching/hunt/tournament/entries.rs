//! Finds the players among the files that a class has handed in.

use std::collections::HashMap;
use std::path::Path;

use crate::base::russian::quote;
use crate::base::source::{Encoding, Source};
use crate::teaching::files;
use crate::teaching::homework::answers::{AnswersFile, UNREADABLE};
use crate::teaching::hunt::{Contest, Game, Series};
use crate::teaching::marking::{Inbox, Skipped, check_size};
use crate::teaching::task;

pub struct Entry {
    /// No other entry has it.
    pub name: String,
    /// Or why there is no program to read.
    pub source: Result<Source, String>,
}

pub struct Entries {
    pub players: Vec<Entry>,
    pub skipped: Vec<Skipped>,
}

impl Entries {
    pub fn of(inbox: Inbox, series: Series, encoding: Option<Encoding>) -> Self {
        let mut skipped = inbox.skipped;
        skipped.retain(|file| !file.is_litter());
        let shared = shared_folder(inbox.files.iter().map(|file| file.name.as_str())).len();
        let mut found = Vec::new();
        for file in inbox.files {
            let path = file.name[shared..].to_owned();
            let entry = Entry::read(&path, file.bytes, series, encoding);
            if entry.source.as_ref().is_ok_and(is_map) {
                skipped.push(Skipped::new(&file.name, "карта лабиринта"));
            } else {
                found.push((entry, path));
            }
        }
        Self {
            players: named_apart(found),
            skipped,
        }
    }
}

impl Entry {
    fn read(
        path: &str,
        bytes: Result<Vec<u8>, String>,
        series: Series,
        encoding: Option<Encoding>,
    ) -> Self {
        let mut name = Path::new(path).with_extension("").display().to_string();
        let source = bytes.and_then(|bytes| {
            let source = match AnswersFile::read(&bytes) {
                Some(file) => {
                    if !file.pupil.trim().is_empty() {
                        name = file.pupil.trim().to_owned();
                    }
                    Ok(Source::new(path, player_in(&file, series)?))
                }
                None if AnswersFile::is_named_so(path) => return Err(UNREADABLE.to_owned()),
                None => files::program(Path::new(path), &bytes, encoding),
            };
            let source = source.and_then(check_size);
            source.map_err(|refusal| refusal.in_brief())
        });
        Self { name, source }
    }
}

/// The answer to this game's own task; or else the only one that may be a player of the game.
fn player_in(file: &AnswersFile, series: Series) -> Result<&str, String> {
    let own = Contest::nearest(series.rules, series.flight).task;
    if let Some(answer) = file.answers.iter().find(|answer| answer.task == own) {
        return Ok(&answer.text);
    }
    let may_play = |id: &str| match Contest::all().iter().find(|contest| contest.task == id) {
        Some(contest) => contest.series.rules == series.rules,
        // It is a teacher's own task, which may be a game.
        None => task::title(id).is_none(),
    };
    let mut likely = file.answers.iter().filter(|answer| may_play(&answer.task));
    match (likely.next(), likely.next()) {
        (Some(answer), None) => Ok(&answer.text),
        _ => {
            let title = task::title(own).unwrap_or_default();
            Err(format!("в файле нет ответа на задачу {}", quote(title)))
        }
    }
}

fn is_map(source: &Source) -> bool {
    Game::recognize(source).is_some()
}

/// With its last `/`. The names are then the same from a folder, from its zip and in the page.
fn shared_folder<'p>(mut paths: impl Iterator<Item = &'p str>) -> &'p str {
    let folder_of = |path: &'p str| &path[..path.rfind('/').map_or(0, |end| end + 1)];
    let mut shared = folder_of(paths.next().unwrap_or_default());
    for path in paths {
        while !path.starts_with(shared) {
            shared = folder_of(&shared[..shared.len() - 1]);
        }
    }
    shared
}

/// Namesakes are told apart by their files, and by numbers where even those have one name.
fn named_apart(found: Vec<(Entry, String)>) -> Vec<Entry> {
    let mut bearers = HashMap::new();
    for (entry, _) in &found {
        *bearers.entry(entry.name.clone()).or_insert(0) += 1;
    }
    let mut taken = HashMap::new();
    let mut entries = Vec::new();
    for (mut entry, path) in found {
        if bearers[&entry.name] > 1 {
            entry.name = format!("{} ({path})", entry.name);
        }
        let copies = taken.entry(entry.name.clone()).or_insert(0);
        *copies += 1;
        if *copies > 1 {
            entry.name += &format!(" №{copies}");
        }
        entries.push(entry);
    }
    entries
}
