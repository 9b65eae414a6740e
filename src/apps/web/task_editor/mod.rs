//! What the task editor asks. The page keeps the task's text, and knows nothing of it.

mod view;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use self::view::TaskView;
use super::App;
use super::exhibit::Exhibit;
use super::message::Message;
use super::protocol::{Base64, Request, unreadable};
use crate::actors::field::Field;
use crate::actors::scene::grid::GridScene;
use crate::actors::scene::picture::Picture;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::teaching::files;
use crate::teaching::journal::TaskRef;
use crate::teaching::task::editor::{Draft, Finding, Refusal, Stage, TaskEdit, TaskKind, TaskText};
use crate::teaching::task::{self, Trial};

pub fn requests() -> Vec<Request> {
    vec![
        Request::new("taskNew", |_, kind: TaskKind| {
            Ok(Draft::new(kind).map_err(refused)?.file_text())
        }),
        Request::new("taskText", |app, task: TaskRef| {
            Ok(app.journal()?.task(&task)?.text())
        }),
        Request::new("taskOpen", open),
        Request::new("taskEdit", edit),
        Request::job("taskReview", |_, text: String| review(text)),
    ]
}

fn refused(Refusal(reason): Refusal) -> Box<Rejection> {
    Rejection::wrong_call("редактор задач не может это открыть", reason)
}

fn picture(field: &Field) -> Picture {
    GridScene::new(field).on_screen()
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TaskFileToOpen {
    name: String,
    content: Base64,
    /// The task that is being made.
    text: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct OpenedTask {
    text: String,
    /// The file was a field, and this is the same task with a new picture.
    is_same: bool,
}

/// A task is opened whatever its faults, since the editor is the place to mend them.
fn open(_: &mut App, file: TaskFileToOpen) -> SourceResult<OpenedTask> {
    let bytes = file.content.bytes().ok_or_else(unreadable)?;
    let path = Path::new(&file.name);
    let source = Source::from_bytes(&file.name, &bytes, None);
    if task::is_file(path, &source) {
        let text = source.text().to_owned();
        let is_same = false;
        return Ok(OpenedTask { text, is_same });
    }
    let field = files::field(path, &bytes)?;
    let present = file.text.and_then(|text| Draft::read(&text).ok());
    let present = present.filter(|own| matches!(own.stage(), Stage::Sketch(..) | Stage::Fields));
    let is_same = present.is_some();
    let draft = present.map_or_else(|| Draft::new(TaskKind::Robot), Ok);
    let draft = draft.and_then(|own| own.with_field(&field));
    let text = draft.map_err(refused)?.file_text();
    Ok(OpenedTask { text, is_same })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TaskToEdit {
    text: String,
    /// With none, the task is only shown.
    edit: Option<TaskEdit>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EditedTask {
    text: String,
    /// Why the edit was not made.
    slip: Option<String>,
    /// Absent where the text is no task's. `faults` then tell why.
    view: Option<TaskView>,
    texts: BTreeMap<TaskText, String>,
    faults: Vec<Message>,
}

fn edit(_: &mut App, TaskToEdit { text, edit }: TaskToEdit) -> SourceResult<EditedTask> {
    let mut edited = EditedTask {
        text,
        slip: None,
        view: None,
        texts: BTreeMap::new(),
        faults: Vec::new(),
    };
    let mut draft = match Draft::read(&edited.text) {
        Ok(draft) => draft,
        Err(rejection) => {
            edited.faults = Message::all(&rejection);
            return Ok(edited);
        }
    };
    match edit.map(|edit| draft.edited(edit)) {
        None => {}
        Some(Err(Refusal(reason))) => edited.slip = Some(reason),
        Some(Ok(new)) => (edited.text, draft) = (new.file_text(), new),
    }
    edited.texts = TaskText::ALL.map(|own| (own, draft.text(own))).into();
    edited.view = Some(TaskView::of(&draft));
    Ok(edited)
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum TaskState {
    /// Something is yet to be drawn or written.
    #[default]
    Unfinished,
    Wrong,
    /// Right on all that was tried.
    Right,
    /// For every field of the Robot's.
    Proved,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TaskReview {
    state: TaskState,
    reason: String,
    remarks: Vec<String>,
    counterexample: Vec<Exhibit>,
    /// Faults of the task, or its weaknesses.
    messages: Vec<Message>,
    examples: Vec<Vec<Exhibit>>,
    /// Why no program can solve it, with two fields.
    unsolvable: Option<(&'static str, [Picture; 2])>,
}

const LOOK_ALIKE: &str = "Для Робота эти два поля одинаковы, а сделать на них надо разное. Точек и \
    буквы «Б» он не видит: ему нужна стена или закрашенная клетка.";
const DIFFER_AFAR: &str = "На первом поле Робот должен остановиться, а на втором — идти дальше. \
    Пустой промежуток может быть любой ширины, поэтому их не различить. Поставьте в конце стену поперёк пути.";

async fn review(text: String) -> SourceResult<TaskReview> {
    let mut told = TaskReview::default();
    let finding = match Draft::read(&text) {
        Err(rejection) => Finding::Fault(rejection),
        Ok(draft) => {
            let review = draft.review().await;
            told.examples = review.examples.iter().map(Exhibit::of_sample).collect();
            told.unsolvable = review.lookalike.map(|own| {
                let reason = if own.differs_afar {
                    DIFFER_AFAR
                } else {
                    LOOK_ALIKE
                };
                (reason, own.fields.each_ref().map(picture))
            });
            review.finding
        }
    };
    match finding {
        Finding::NoGoal => {
            told.reason = "отметьте на рисунке, что закрасить или где остановиться".into()
        }
        Finding::WalledOff => {
            told.reason = "Роботу не попасть в нужную клетку: оставьте в стенах проход".into()
        }
        Finding::SplitMaze(number) => {
            told.reason = format!("в партии {number} стены разделили игроков: оставьте проход")
        }
        Finding::NoSolution => told.reason = "напишите решение, и оно сразу будет проверено".into(),
        Finding::Errors => told.reason = "в решении есть ошибки".into(),
        Finding::HasAnswers => {
            told.state = TaskState::Right;
            told.reason = "ответ есть у каждого варианта: его даёт сама программа".into();
        }
        Finding::Fault(rejection) => {
            told.state = TaskState::Wrong;
            told.messages = Message::all(&rejection);
        }
        Finding::Judged {
            verdict,
            solution,
            weaknesses,
        } => {
            told.state = match (verdict.is_full(), verdict.is_proved() && verdict.has_fields) {
                (true, true) => TaskState::Proved,
                (true, false) => TaskState::Right,
                (false, _) => TaskState::Wrong,
            };
            told.reason = verdict.reason(&solution);
            told.remarks = verdict.remarks(&solution);
            let failed: Option<&Trial> = verdict.smallest.as_ref();
            told.counterexample = failed.map(Exhibit::of_trial).unwrap_or_default();
            told.messages = weaknesses.as_deref().map(Message::all).unwrap_or_default();
        }
    }
    Ok(told)
}
