//! A teacher who works with a journal.

mod heap;
mod merging;
mod personal;
mod register;
mod year;

use std::cell::{Cell, RefCell};

use serde_json::{Value, json};

use super::view::{CellAt, CellDetails, RegisterView, TermOf, TermView};
use super::*;
use crate::base::sliced::Sliced;
use crate::teaching::files::File;

const MINUTE: u64 = 60_000;
const CLASS: &str = "Иванов Иван\nИванов Пётр\nКим Юлия";
/// Right for `a25` in its first variant, and for `ex10-3`.
const DUTY: &str = "если справа свободно то вправо иначе влево все";
const TO_THE_RIGHT: &str = "закрасить\nнц пока справа свободно\nвправо; закрасить\nкц";
const WRONG: &str = "вверх";

/// One step to the right. It has one field, so it is quick to judge.
fn step_task(title: &str) -> String {
    format!(
        "задача 1\nназвание: {title}\n[условие]\nШагните вправо.\n[поле]\n+---+---+\n| @   Б |\n+---+---+\n[решение]\nвправо\n"
    )
}

fn finish<T>(work: impl Future<Output = T> + 'static) -> T {
    Sliced::new(work).advance(|| true).unwrap()
}

/// A file as the page of a handout saves it.
fn answers(id: &str, pupil: &str, saved: u64, texts: &[(&str, &str)]) -> String {
    let texts = Vec::from_iter(
        texts
            .iter()
            .map(|(task, text)| json!({"task": task, "text": text})),
    );
    json!({
        "format": "alg-answers", "version": 2, "id": id, "homework": "Работа", "pupil": pupil,
        "variant": 1, "saved": saved, "answers": texts,
    })
    .to_string()
}

#[derive(Clone)]
struct Teacher {
    journal: Journal,
    now: u64,
    random: fastrand::Rng,
}

impl Teacher {
    fn new() -> Self {
        Self {
            journal: Journal::default(),
            now: 1000 * MINUTE,
            random: fastrand::Rng::with_seed(1),
        }
    }

    fn try_edit(&mut self, edit: Value) -> SourceResult<Edited> {
        self.now += MINUTE;
        let edit = serde_json::from_value(edit).unwrap();
        self.journal.edit(edit, self.now, &mut self.random)
    }

    /// Gives the id of what it makes.
    #[track_caller]
    fn edit(&mut self, edit: Value) -> String {
        let Edited { id, slips } = self.try_edit(edit).unwrap();
        assert!(slips.is_empty(), "{slips:?}");
        id.unwrap_or_default()
    }

    fn add_class(&mut self, name: &str, list: &str) -> String {
        self.edit(json!({"kind": "addClass", "name": name, "list": list}))
    }

    fn form(&self, class: &str, title: &str, tasks: &[&str]) -> Value {
        let mut form = json!(self.journal.form(class, None, "2025-09-01").unwrap());
        let task = |id: &&str| {
            let kind = if self.journal.tasks.has(id) {
                "own"
            } else {
                "builtIn"
            };
            json!({"task": {"kind": kind, "id": id}, "title": "", "points": "2"})
        };
        form["title"] = title.into();
        form["tasks"] = tasks.iter().map(task).collect();
        form
    }

    fn hand_out(&mut self, form: Value) -> String {
        let id = self.edit(json!({"kind": "setHomework", "homework": null, "form": form}));
        self.journal.hand_out(&id, self.now, |_| Ok(())).unwrap();
        id
    }

    fn set(&mut self, class: &str, title: &str, tasks: &[&str]) -> String {
        self.hand_out(self.form(class, title, tasks))
    }

    fn heap(&mut self, shown: Option<&str>, files: &[(&str, &str)]) -> Heap {
        self.now += MINUTE;
        let file = |&(name, text): &(&str, &str)| (name.into(), Some(text.into()));
        Heap {
            files: files.iter().map(file).collect(),
            homework: shown.map(str::to_owned),
            now: self.now,
            today: "2025-09-02".into(),
            ..Heap::default()
        }
    }

    /// Gives the fates of the files, in the order in which they were given.
    fn drop(&mut self, shown: Option<&str>, files: &[(&str, &str)]) -> Vec<Fate> {
        let heap = self.heap(shown, files);
        let receipt = self.journal.take(heap).unwrap();
        let fate = |name| {
            receipt
                .files
                .iter()
                .find(|file| file.name == name)
                .map(|file| file.fate)
        };
        files.iter().filter_map(|&(name, _)| fate(name)).collect()
    }

    /// Gives how many answers it had to judge.
    fn mark(&mut self) -> usize {
        let journal = RefCell::new(std::mem::take(&mut self.journal));
        let judged;
        (self.journal, judged) = finish(async move {
            let judged = Cell::new(0);
            mark(&journal, &|_, _| judged.set(judged.get() + 1)).await;
            (journal.into_inner(), judged.get())
        });
        assert!(!self.journal.overview().is_stale);
        judged
    }

    fn report(&self, homework: &str, kind: ReportKind) -> Vec<File> {
        let (journal, id) = (RefCell::new(self.journal.clone()), homework.to_owned());
        finish(async move { report(&journal, &id, kind, &|_, _| {}).await }).unwrap()
    }

    fn pupil(&self, name: &str) -> String {
        let found = self
            .journal
            .pupils
            .iter()
            .find(|(_, pupil)| pupil.name == name);
        found.unwrap().0.into()
    }

    fn file(&self, name: &str) -> String {
        let found = self
            .journal
            .files
            .iter()
            .find(|(_, file)| file.name == name);
        found.unwrap().0.into()
    }

    fn register(&self, homework: &str) -> RegisterView {
        self.journal.register_view(homework, self.now).unwrap()
    }

    fn cell(&self, homework: &str, name: &str, task: usize) -> CellDetails {
        let at = CellAt {
            homework: homework.into(),
            row: self.pupil(name),
            task,
        };
        self.journal.cell_details(&at, self.now).unwrap()
    }

    /// The rows of those who have handed in anything, once all is marked.
    fn lines(&mut self, homework: &str) -> Vec<String> {
        self.mark();
        let mut lines = Vec::new();
        for row in self.register(homework).rows {
            let cells = Vec::from_iter(row.cells.iter().map(|cell| cell.text.as_str())).join(" ");
            lines.push(format!("{} {cells} → {}", row.name, row.grade));
        }
        lines.retain(|line| !line.ends_with("не сдано"));
        lines
    }

    fn term(&self, class: &str) -> TermView {
        let term = TermOf {
            class: class.into(),
            from: None,
            to: None,
        };
        self.journal.term(&term).unwrap()
    }
}

/// Each row's marks, average and count of what is missing.
fn term_lines(term: &TermView) -> Vec<String> {
    let mut lines = Vec::new();
    for row in &term.rows {
        let cells = Vec::from_iter(row.cells.iter().map(|cell| cell.text.as_str())).join("|");
        lines.push(format!(
            "{} {cells} {} {}",
            row.name, row.average, row.missing
        ));
    }
    lines
}

/// With a class, and one homework of `a25` and the teacher's own step.
fn with_homework() -> (Teacher, String) {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("8А", CLASS);
    teacher.drop(None, &[("шаг.task", &step_task("Шаг"))]);
    let id = teacher.set(&class, "Работа", &["a25", "шаг"]);
    (teacher, id)
}
