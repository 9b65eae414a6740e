//! One pupil's answer to one task: at a glance, in detail, and as a program to open.

use serde::{Deserialize, Serialize};

use super::FileView;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::{count, sentence};
use crate::language::template_text::for_listing;
use crate::teaching::journal::collected::Collected;
use crate::teaching::journal::marks::{RowKey, answers_fingerprint};
use crate::teaching::journal::{Journal, gone};
use crate::teaching::marking::report::{WAITING, points};
use crate::teaching::marking::{Doubt, Effort, Marked, Register, Row, Version, Whose};

const MINUTE: u64 = 60_000;
/// A task that was begun earlier than this is not being solved right now.
const LESSON_MINUTES: u64 = 90;
const STUCK_MINUTES: u64 = 10;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CellAt {
    pub homework: String,
    pub row: String,
    /// From 0.
    pub task: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum CellState {
    Absent,
    /// The task was opened, and its starting text is as it was.
    Started,
    Waiting,
    Question,
    Zero,
    Partial,
    Full,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CellView {
    pub text: String,
    pub state: CellState,
    /// The points are the teacher's.
    pub is_changed: bool,
    /// Another answer has come since the teacher gave points, or chose a version.
    pub is_outdated: bool,
    pub has_comment: bool,
    pub versions: usize,
    pub activity: Option<String>,
    pub is_stuck: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CellDetails {
    pub heading: String,
    /// Its title and statement, where the column's title does not tell which task this pupil had.
    pub own_task: Option<String>,
    pub cell: CellView,
    pub out_of: u32,
    pub reason: String,
    /// Those that the pupil has taken, in words.
    pub hints: Option<String>,
    /// The check's own points.
    pub checked: String,
    /// The teacher's.
    pub points: String,
    pub comment: String,
    /// The latest first.
    pub versions: Vec<VersionView>,
    /// The files with no sure place that may belong here.
    pub questions: Vec<FileView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct VersionView {
    pub file: String,
    pub name: String,
    pub time: u64,
    pub text: String,
    pub points: String,
    pub counts: bool,
    pub is_chosen: bool,
}

/// A cell's program, with the text of its task in the pupil's variant.
pub struct CellProgram {
    pub name: String,
    pub text: String,
    pub task: String,
}

fn state(register: &Register, row: &Row, task: usize) -> CellState {
    let most = f64::from(register.homework.items[task].points);
    let is_untouched =
        |marked: &Marked| marked.versions.first().is_some_and(|own| own.is_untouched);
    match (register.points_for(row, task), row.unreviewed(task)) {
        (_, Some(marked)) if is_untouched(marked) => CellState::Started,
        (Some(points), _) if points >= most => CellState::Full,
        (Some(points), _) if points > 0.0 => CellState::Partial,
        (Some(_), _) => CellState::Zero,
        (None, Some(marked)) if marked.is_waiting => CellState::Waiting,
        (None, Some(_)) => CellState::Question,
        (None, None) => CellState::Absent,
    }
}

fn effort(row: &Row, task: usize) -> Option<&Effort> {
    row.cells[task].as_ref()?.effort.as_ref()
}

/// For how many minutes the pupil has been at this task, if it is the last that they touched.
fn minutes_at(row: &Row, task: usize, now: u64) -> Option<u64> {
    let touched = |task| effort(row, task).map(|own| own.changed.unwrap_or(0).max(own.started));
    let is_last = (0..row.cells.len()).all(|other| touched(other) <= touched(task));
    let minutes = now.saturating_sub(effort(row, task)?.started) / MINUTE;
    (is_last && minutes < LESSON_MINUTES).then_some(minutes)
}

fn activity(effort: &Effort, minutes_at: Option<u64>) -> String {
    let spent = effort
        .changed
        .map(|changed| changed.saturating_sub(effort.started));
    let spent = spent.map(|spent| spent.div_ceil(MINUTE));
    let mut parts = Vec::new();
    match (minutes_at, spent) {
        (Some(0), _) => parts.push("только что начата".into()),
        (Some(minutes), _) => parts.push(format!("начата {minutes} мин назад")),
        (None, Some(minutes @ 1..LESSON_MINUTES)) => parts.push(format!("{minutes} мин")),
        (None, _) => {}
    }
    parts.push(match effort.attempts {
        0 => "без проверок".into(),
        attempts => count(attempts as usize, ["проверка", "проверки", "проверок"]),
    });
    if !effort.hints.is_empty() {
        let forms = ["подсказка", "подсказки", "подсказок"];
        parts.push(count(effort.hints.len(), forms));
    }
    parts.extend(
        effort
            .minutes_late
            .map(|late| format!("на {late} мин позже срока")),
    );
    parts.join(", ")
}

fn checked_points(register: &Register, marked: Option<&Marked>, task: usize) -> String {
    match marked {
        None => "—".into(),
        Some(marked) if marked.is_waiting => WAITING.into(),
        Some(marked) => register.earned(marked, task).map_or("?".into(), points),
    }
}

fn may_concern(doubt: &Doubt, row: usize, task: usize) -> bool {
    let is_theirs = match &doubt.whose {
        Whose::Own(own) => *own == row,
        Whose::OneOf(rows) => rows.contains(&row),
        Whose::Anyone => true,
    };
    is_theirs && (doubt.tasks.is_empty() || doubt.tasks.contains(&task))
}

fn find_row(collected: &Collected, register: &Register, at: &CellAt) -> SourceResult<usize> {
    collected.homework.items.get(at.task).ok_or_else(gone)?;
    collected.find_row(register, &at.row)
}

impl Journal {
    pub(super) fn cell_view(
        &self,
        key: &RowKey,
        register: &Register,
        row: &Row,
        task: usize,
        now: u64,
    ) -> CellView {
        let versions = row.cells[task]
            .as_ref()
            .map_or(&[][..], |own| &own.versions);
        let given = key.decision(&self.points, Some(task));
        let given = given.filter(|given| given.points.is_some());
        let has_changed =
            given.is_some_and(|own| own.answer != answers_fingerprint(&row.cells[task..=task]));
        let choice = key.decision(&self.choices, Some(task));
        let is_unseen = |version: &Version| {
            let file = key.collected.file_labelled(&version.file);
            let times = file
                .zip(choice)
                .map(|(file, choice)| (file.stored.arrived, choice.time));
            !version.counts && times.is_some_and(|(arrived, chosen)| arrived > chosen)
        };
        let is_chosen = versions.iter().any(|version| version.is_chosen);

        let state = state(register, row, task);
        let is_open = !matches!(state, CellState::Full | CellState::Waiting) && given.is_none();
        let minutes = minutes_at(row, task, now).filter(|_| is_open);
        CellView {
            text: register.cell(row, task),
            state,
            is_changed: given.is_some(),
            is_outdated: has_changed || (is_chosen && versions.iter().any(is_unseen)),
            has_comment: row.review.comments.contains_key(&task),
            versions: versions.len(),
            activity: effort(row, task).map(|effort| activity(effort, minutes)),
            is_stuck: minutes >= Some(STUCK_MINUTES),
        }
    }

    pub fn cell_details(&self, at: &CellAt, now: u64) -> SourceResult<CellDetails> {
        let collected = self.collect(&at.homework)?;
        let register = self.register(&collected);
        let (index, task) = (find_row(&collected, &register, at)?, at.task);
        let row = &register.rows[index];
        let marked = row.cells[task].as_ref();

        let kept = self.kept_marks(&collected);
        let version = |version: &Version| {
            let kept = kept.get(&version.key);
            let own = kept.map_or_else(Marked::waiting, |kept| kept.marked(&collected));
            Some(VersionView {
                file: collected.file_labelled(&version.file)?.id.clone(),
                name: version.file.clone(),
                time: version.time.unwrap_or_default(),
                text: for_listing(version.source.as_ref().map_or("", |own| own.text())),
                points: checked_points(&register, Some(&own), task),
                counts: version.counts,
                is_chosen: version.is_chosen,
            })
        };
        let versions = marked.into_iter().flat_map(|marked| &marked.versions);
        let mut versions: Vec<_> = versions.filter_map(version).collect();
        versions.sort_by_key(|version| std::cmp::Reverse(version.time));

        let doubts = register.doubts.iter();
        let doubts = Vec::from_iter(doubts.filter(|doubt| may_concern(doubt, index, task)));
        let files = collected.files.iter();
        let files = files.filter(|file| doubts.iter().any(|doubt| doubt.file == file.given.label));
        let title = &collected.assignment.tasks[task].title;
        let answered = || marked?.versions.first()?.variant;
        let variant = row.pupil.variant.or_else(answered);
        let own_task = variant
            .map(|variant| collected.homework.items[task].task_for(variant.max(1)))
            .filter(|own| own.title != *title)
            .map(|own| format!("{}. {}", own.title, own.flowing_statement()));
        let key = RowKey::new(&collected, index, row);
        Ok(CellDetails {
            heading: format!("{}. Задача {}. {title}", row.pupil.name, task + 1),
            own_task,
            cell: self.cell_view(&key, &register, row, task, now),
            out_of: collected.homework.items[task].points,
            reason: sentence(marked.map_or("не сдано", |marked| &marked.reason)),
            hints: marked.and_then(Marked::hints),
            checked: checked_points(&register, marked, task),
            points: row
                .review
                .points
                .get(&task)
                .copied()
                .map(points)
                .unwrap_or_default(),
            comment: row.review.comments.get(&task).cloned().unwrap_or_default(),
            versions,
            questions: files
                .map(|file| self.file_view(file, &collected, &register))
                .collect(),
        })
    }

    /// That of one file, or else the one that counts.
    pub fn cell_program(&self, at: &CellAt, file: Option<&str>) -> SourceResult<CellProgram> {
        let collected = self.collect(&at.homework)?;
        let register = self.register(&collected);
        let row = &register.rows[find_row(&collected, &register, at)?];
        let is_wanted = |version: &&Version| {
            let own = collected.file_labelled(&version.file);
            file.is_none() || file == own.map(|own| own.id.as_str())
        };
        let mut versions = row.cells[at.task]
            .iter()
            .flat_map(|marked| &marked.versions);
        let version = versions.find(is_wanted);
        let Some((version, source)) = version.and_then(|own| Some((own, own.source.as_ref()?)))
        else {
            return Err(Rejection::wrong_call(
                "в этой клетке нет программы",
                "посмотрите список файлов этой работы",
            ));
        };
        let variant = row.pupil.variant.or(version.variant).unwrap_or(1).max(1);
        Ok(CellProgram {
            name: format!("{}, задача {}", row.pupil.name, at.task + 1),
            text: source.text().into(),
            task: collected.homework.items[at.task].task_for(variant).text(),
        })
    }
}
