//! What an opened file holds. Its content decides, and its name only where the content cannot.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::files::OpenFiles;
use super::message::Message;
use crate::actors;
use crate::actors::Setup;
use crate::actors::field::FieldFormat;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::language::template_text;
use crate::teaching::course;
use crate::teaching::course::workbook::{self, Workbook};
use crate::teaching::files::Content;
use crate::teaching::homework::Plan;
use crate::teaching::homework::answers::AnswersFile;
use crate::teaching::homework::progress::ProgressFile;
use crate::teaching::hunt::{Game, Rules, has_hero_move};
use crate::teaching::marking::Heading;
use crate::teaching::task::Task;
use crate::teaching::{files, homework, journal, task};

/// Texts are clean, whatever the file's encoding.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum Opened {
    Program {
        content: String,
        /// That of a handout's starting file.
        heading: Option<Heading>,
        /// The game whose player it surely is.
        plays: Option<Rules>,
        /// The task of the hidden checker that it had. `content` is then without the hidden lines.
        checker: Option<String>,
    },
    Workbook {
        content: String,
        /// The name of its course's own file.
        course: String,
    },
    Field {
        content: String,
    },
    Task {
        content: String,
        /// A pupil's copy has none.
        has_solution: bool,
    },
    Journal,
    /// A zip, such as a class's answers.
    Archive,
    Homework {
        content: Plan,
    },
    Answers {
        content: AnswersFile,
    },
    Progress {
        content: ProgressFile,
    },
    Map {
        content: String,
        rules: Rules,
    },
    /// Of an actor other than the Robot.
    Setup {
        content: String,
        /// Its key among a work's setups.
        extension: &'static str,
    },
    Refused {
        messages: Vec<Message>,
    },
}

impl Opened {
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        read(name, bytes).unwrap_or_else(|rejection| Self::Refused {
            messages: Message::all(&rejection),
        })
    }
}

fn read(name: &str, bytes: &[u8]) -> SourceResult<Opened> {
    if let Some(content) = AnswersFile::read(bytes) {
        return Ok(Opened::Answers { content });
    }
    if let Some(content) = ProgressFile::read(bytes) {
        return Ok(Opened::Progress { content });
    }
    let path = Path::new(name);
    let extension = files::extension(path);
    if journal::is_journal(name, bytes) {
        return Ok(Opened::Journal);
    }
    if extension == "zip" {
        return Ok(Opened::Archive);
    }
    let source = Source::from_bytes(name, bytes, None);
    let content = source.text().to_owned();
    if task::is_file(path, &source) {
        let has_solution = !Task::read(source)?.is_pupils_copy();
        return Ok(Opened::Task {
            content,
            has_solution,
        });
    }
    if homework::is_file(path, &source) {
        let content = Plan::read(&source)?;
        return Ok(Opened::Homework { content });
    }
    if let Some(file) = files::actor_of(path).other_file() {
        Setup::default().read(file, &source)?;
        let extension = file.extensions[0];
        return Ok(Opened::Setup { content, extension });
    }
    if workbook::starts(bytes) {
        let course = Workbook::read(&source)?.course;
        return Ok(Opened::Workbook { content, course });
    }
    let is_named_field = FieldFormat::of_extension(&extension).is_some();
    if !is_named_field && let Some(game) = Game::recognize(&source) {
        return Ok(Opened::Map {
            content: game.write(),
            rules: game.rules,
        });
    }
    if is_named_field || Content::of(bytes) == Content::Field {
        let content = files::field(path, bytes)?
            .write(FieldFormat::Drawing)
            .map_err(|limit| Rejection::of_file(path, limit))?;
        return Ok(Opened::Field { content });
    }
    let program = files::program(path, bytes, None)?;
    let text = program.text();
    let checker = course::pack_program(&program, Arc::new(OpenFiles::default()));
    Ok(Opened::Program {
        content: match checker {
            Some(_) => template_text::for_editor(text, actors::dialect()),
            None => text.to_owned(),
        },
        checker,
        heading: Heading::find(text),
        plays: has_hero_move(text).then_some(Rules::Bonus),
    })
}
