//! Files that are dropped on the teacher's screen, and what has become of each.

use serde::{Deserialize, Serialize};

use crate::apps::web::App;
use crate::apps::web::exhibit::Exhibit;
use crate::apps::web::message::Message;
use crate::apps::web::protocol::Base64;
use crate::base::diagnostic::SourceResult;
use crate::teaching::journal::{Dropped, Fate, Heap, TaskRef};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Returned {
    name: String,
    /// Absent where the browser could not read it.
    content: Option<Base64>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Heap"))]
#[serde(rename_all = "camelCase")]
pub struct DroppedHeap {
    files: Vec<Returned>,
    /// The one on the screen.
    homework: Option<String>,
    is_watched: bool,
    restores: bool,
    now: u64,
    today: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Taken {
    summary: String,
    files: Vec<TakenFile>,
    homeworks: Vec<String>,
    tasks: Vec<TaskRef>,
    removed: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TakenFile {
    name: String,
    fate: Fate,
    text: String,
    messages: Vec<Message>,
    /// The field or the input on which a task's own solution fails.
    exhibits: Vec<Exhibit>,
}

impl TakenFile {
    fn of(file: Dropped) -> Self {
        let faults = file.rejection.iter().flat_map(|own| &own.diagnostics);
        let exhibit = |coloured| Exhibit::Text {
            caption: "Здесь решение задачи ошибается",
            text: anstream::adapter::strip_str(coloured).to_string(),
        };
        let pictures = faults.filter_map(|fault| fault.picture.as_deref());
        Self {
            exhibits: pictures.map(exhibit).collect(),
            messages: file
                .rejection
                .as_deref()
                .map(Message::all)
                .unwrap_or_default(),
            name: file.name,
            fate: file.fate,
            text: file.text,
        }
    }
}

pub fn take(app: &mut App, dropped: DroppedHeap) -> SourceResult<Taken> {
    let file = |Returned { name, content }| (name, content.as_ref().and_then(Base64::bytes));
    let heap = Heap {
        files: dropped.files.into_iter().map(file).collect(),
        homework: dropped.homework,
        is_watched: dropped.is_watched,
        restores: dropped.restores,
        now: dropped.now,
        today: dropped.today,
    };
    let receipt = app.change_journal(|journal| journal.take(heap))?;
    Ok(Taken {
        summary: receipt.summary(),
        files: receipt.files.into_iter().map(TakenFile::of).collect(),
        homeworks: receipt.homeworks,
        tasks: receipt.tasks,
        removed: receipt.removed,
    })
}
