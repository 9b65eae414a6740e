//! The trainer's screen: its shapes, its next task, and the points of a timed variant.

use serde::{Deserialize, Serialize};

use super::protocol::Request;
use super::work::TaskSource;
use crate::actors;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::{quote, sentence};
use crate::base::sliced::cut;
use crate::base::source::Source;
use crate::teaching::task::{self, Family, Judge, JudgeOptions};
use crate::teaching::trainer::{self, Attempt, ExamTask, Id, Personal, Wish};

pub fn requests() -> Vec<Request> {
    vec![
        Request::new("examShapes", |_, ShapesFor { task, history }| {
            Ok(task.shape_cards(&history))
        }),
        Request::new("nextExamTask", |app, NextFor { wish, history }| {
            let id = wish.next(&history, &mut app.random);
            Ok(id.map(|id| id.to_string()))
        }),
        Request::new("findExamTask", |_, name: String| find(&name)),
        Request::job("markExamAnswer", |_, answer: ExamAnswer| answer.mark()),
    ]
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShapesFor {
    task: ExamTask,
    history: Vec<Attempt>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NextFor {
    wish: Wish,
    history: Vec<Attempt>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FoundExamTask {
    id: String,
    title: String,
    /// Absent where it stands for a different task for each pupil.
    level: Option<u8>,
}

/// By a name as a person has typed it.
fn find(name: &str) -> SourceResult<FoundExamTask> {
    if let Some(personal) = Personal::read(name) {
        return Ok(FoundExamTask {
            id: personal.to_string(),
            title: personal.title(),
            level: None,
        });
    }
    let Some(id) = Id::read(name) else {
        let hint = trainer::id_hint(name);
        return Err(Rejection::wrong_call(
            format!("задачи {} нет", quote(name)),
            hint.unwrap_or("номер пишется так: exam15-7 или exam16-120".into()),
        ));
    };
    Ok(FoundExamTask {
        id: id.to_string(),
        title: task::title(&id.to_string()).unwrap_or_default(),
        level: Some(id.level()),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExamAnswer {
    task: String,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExamResult {
    /// Absent where a teacher must look.
    mark: Option<u8>,
    reason: String,
}

impl ExamAnswer {
    async fn mark(self) -> SourceResult<ExamResult> {
        let task = TaskSource::Id(self.task).read()?;
        let source = Source::new("программа", &self.text);
        let Some(program) = task.analyze(&source, actors::dialect())?.program else {
            return Ok(ExamResult {
                mark: Some(0),
                reason: "В тексте программы есть ошибки, и она не запускается.".into(),
            });
        };
        let family = Family::of(&task, JudgeOptions::default())?;
        let mut judge = Judge::proving(&program, &family);
        while judge.try_next_field() {
            cut().await;
        }
        judge.prove();
        let verdict = judge.verdict()?;
        Ok(ExamResult {
            mark: verdict.mark(),
            reason: sentence(&verdict.reason(&source)),
        })
    }
}
