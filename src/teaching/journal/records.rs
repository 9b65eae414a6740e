//! What the journal keeps. `docs/journal.md` tells how it is written.
//!
//! Things that a teacher may decide apart are separate records, so that a merge keeps both.
//! Times are milliseconds since 1970.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::base::limits;
use crate::teaching::homework::{HomeworkId, Settings, has_personal, short_id};
use crate::teaching::lessons::Progress;
use crate::teaching::task::{Rung, Score};

/// The id of a record that belongs to a homework.
pub fn within(homework: &str, parts: &[&str]) -> String {
    format!("{homework}/{}", parts.join("/"))
}

/// What stands for a pupil's id where the name is not in the class list.
pub fn unlisted_id(name: &str) -> String {
    format!("?{name}")
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub name: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Pupil {
    pub class: String,
    pub name: String,
    /// A handout may still call them so. The latest first.
    pub former_names: Vec<String>,
}

/// By the pupil's id.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Leaving {
    pub has_left: bool,
}

/// By its short id.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OwnTask {
    pub title: String,
    pub text: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredCourse {
    pub title: String,
    pub tasks: Vec<CourseTask>,
    pub packed: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CourseTask {
    pub id: String,
    /// As a homework's file has it.
    pub name: String,
    pub title: String,
}

/// Where a task comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum TaskRef {
    BuiltIn { id: String },
    Own { id: String },
    Course { course: String, id: String },
}

/// A task as it was when it was set.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SetTask {
    pub origin: TaskRef,
    /// As a homework's file has it.
    pub name: String,
    pub title: String,
    /// Absent where a homework's file has come without this task's.
    pub text: Option<String>,
    pub points: u32,
}

impl SetTask {
    /// What answers and decisions call it.
    pub fn key(&self) -> String {
        short_id(&self.name)
    }
}

/// A homework that is set for one class, by the id that its handouts have.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub class: String,
    pub title: String,
    /// As in `2025-09-01`.
    pub date: String,
    pub created: u64,
    pub tasks: Vec<SetTask>,
    pub scale: [u32; 3],
    pub variants: usize,
    pub settings: Settings,
    pub is_handed_out: bool,
    /// What the pupils' own tasks are drawn from, where it has such.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<HomeworkId>,
}

impl Assignment {
    /// Whether every pupil has a variant, and some task, of their own.
    pub fn is_personal(&self) -> bool {
        has_personal(self.tasks.iter().map(|task| task.name.as_str()))
    }

    /// The greatest variant that a pupil may have.
    pub fn last_variant(&self) -> usize {
        if self.is_personal() {
            limits::PERSONAL_VARIANTS
        } else {
            self.variants.clamp(1, limits::VARIANTS)
        }
    }

    pub fn task_index(&self, key: &str) -> Option<usize> {
        self.tasks.iter().position(|task| task.key() == key)
    }
}

/// A pupil to whom a homework is set. By the homework and the pupil.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub variant: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ReturnedKind {
    Answers,
    Program,
    Workbook,
    Progress,
    /// Such as a field. It only shows that its pupil has sent something.
    Other,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredFile {
    /// Its path within what was dropped.
    pub name: String,
    pub kind: ReturnedKind,
    /// In Base64, or why there is nothing to keep.
    pub content: Result<String, String>,
    pub arrived: u64,
    pub homework: Option<String>,
    /// Once it is known it stays, so that editing the class list moves no file.
    pub sender: Option<String>,
}

impl StoredFile {
    pub fn encode(bytes: &[u8]) -> String {
        BASE64_STANDARD.encode(bytes)
    }

    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        let bytes = BASE64_STANDARD.decode(self.content.as_ref()?);
        bytes.map_err(|_| "файл повреждён".into())
    }
}

/// Where the teacher has put a file. By the file's id.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub homework: Option<String>,
    pub pupil: Option<String>,
    pub task: Option<String>,
}

// The next four are by the homework, the row and, where there is one, the task. A decision that is
// taken back stays as an empty one, so that the latest word wins.

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub file: Option<String>,
    pub time: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GivenPoints {
    pub points: Option<f64>,
    /// The fingerprint of what the teacher saw.
    pub answer: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GivenGrade {
    pub grade: Option<u8>,
    /// The fingerprint of what the teacher saw.
    pub answers: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Comment {
    pub text: String,
}

/// What has been worked out for a homework, by its id. All of it can be worked out again.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// The fingerprint of the tasks by which the answers were judged.
    pub tasks: String,
    /// By the answers' keys.
    pub kept: BTreeMap<String, KeptMark>,
    /// The fingerprint of the records from which the summary was made.
    pub inputs: String,
    pub summary: Summary,
    /// Why some answers cannot be judged.
    pub fault: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptMark {
    pub score: Option<Score>,
    pub reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solves_instead: Option<usize>,
}

/// What the term's table and the list of homework need of a register.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub rows: Vec<RowSummary>,
    pub questions: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RowSummary {
    pub id: String,
    pub name: String,
    pub grade: Standing,
    /// The teacher has given some of it.
    pub is_changed: bool,
    /// Of each task's points.
    pub percents: Vec<Option<u8>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Standing {
    Absent,
    /// No file is surely theirs, but one whose pupil is unknown may be.
    MaybeAbsent,
    Waiting,
    InQuestion,
    Graded(u8),
}

/// What a file of progress has proved to hold, by that file's id.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LessonsDone {
    pub saved: u64,
    #[serde(flatten)]
    pub progress: Progress,
    /// By the task's id, where any were taken.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub hints: BTreeMap<String, BTreeSet<Rung>>,
}
