//! What the page may ask, and what it is told.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::editing::LinesToIndent;
use super::files::{Format, Written};
use super::message::Message;
use super::teacher::{Draft, Returned};
use super::view::{Screen, Verdict};
use super::work::{TaskSource, Work};
use crate::language::ide::touch::{Cursor, Tap};
use crate::teaching::classroom::{RunCommand, ToolCommand};
use crate::teaching::hunt::Rules;
use crate::teaching::lessons::Material;

#[derive(Deserialize)]
pub struct Envelope {
    pub id: u32,
    pub request: Request,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Catalog,
    Preview(Material),
    /// A new work from shipped material, or a blank one.
    Start(Option<Material>),
    NewMap(Rules),
    Read {
        name: String,
        bytes: Vec<u8>,
    },
    /// Of the field with this text.
    FieldPicture(String),
    /// Which of `names` a pupil means.
    FindName {
        name: String,
        names: Vec<String>,
    },
    Export(Format),
    /// `files` are the other works' texts by their names.
    Open {
        work: Work,
        files: BTreeMap<String, String>,
        written: Written,
    },
    Edit {
        text: String,
        lines: LinesToIndent,
    },
    Complete {
        line: usize,
        column: usize,
    },
    Guide(Cursor),
    Tap {
        tap: Tap,
        cursor: Cursor,
    },
    Flowchart,
    Measure(bool),
    /// All that the run has printed by now.
    Output,
    Format,
    Fix {
        line: usize,
    },
    Breakpoints(BTreeSet<usize>),
    Run(RunCommand),
    Tool(ToolCommand),
    /// The text of an actor's file after a change to one of its settings.
    Adjust {
        extension: String,
        setting: usize,
        typed: String,
    },
    /// With none, the pupil types the input.
    Sample(Option<usize>),
    /// A new work on a task.
    StartTask(TaskSource),
    HomeworkFile(Draft),
    HomeworkPlan(Draft),
    /// `page` is the page's own text.
    Handout {
        draft: Draft,
        page: String,
    },
    Mark {
        draft: Draft,
        files: Vec<Returned>,
    },
    Dialogs,
    Verify,
    CancelVerification,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event<'a> {
    Reply {
        id: u32,
        value: serde_json::Value,
    },
    /// With an id, it is the reply to that request.
    Refusal {
        id: Option<u32>,
        messages: Vec<Message>,
    },
    View {
        view: Box<Screen<'a>>,
    },
    /// The work's field is now this, or its task's own.
    Field {
        text: Option<String>,
    },
    /// The program's files are now these.
    Written {
        files: Written,
    },
    Verdict {
        verdict: Box<Verdict>,
    },
    Notice {
        text: String,
    },
    /// Of the marking of a class.
    Progress {
        done: usize,
        all: usize,
    },
    HasErrors,
    MoveCursor {
        line: usize,
        column: usize,
    },
    ReplaceText {
        text: String,
    },
    InsertLines {
        text: String,
    },
}
