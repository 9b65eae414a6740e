//! A class over a term: its marks, the topics that go badly, and its progress in the lessons.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::SourceResult;
use crate::base::russian::{alphabetical, clip};
use crate::teaching::journal::Journal;
use crate::teaching::journal::records::{Assignment, RowSummary, Standing, Summary};
use crate::teaching::lessons::{LESSONS, Lesson};
use crate::teaching::marking::report::{WAITING, aligned, as_text, csv_of, points};

const LEGEND: &str = "В клетках — оценки; «—» — не сдано; «?» — нужно посмотреть самому; пусто — не задано. В среднюю идут только оценки.";
/// A topic goes badly where its answers earn less than this percentage of the points.
const WEAK: u32 = 60;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TermOf {
    pub class: String,
    /// Dates, as in `2025-09-01`. Both belong to the term.
    pub from: Option<String>,
    pub to: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TermView {
    pub name: String,
    pub homeworks: Vec<TermColumn>,
    pub rows: Vec<TermRow>,
    pub legend: &'static str,
    /// The worst first.
    pub topics: Vec<TopicView>,
    pub lessons: Vec<LessonColumn>,
    pub progress: Vec<ProgressRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TermColumn {
    pub id: String,
    pub title: String,
    pub date: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TermRow {
    pub id: String,
    pub name: String,
    pub has_left: bool,
    pub cells: Vec<TermCell>,
    pub average: String,
    pub missing: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TermCell {
    pub text: String,
    pub is_changed: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TopicView {
    pub title: String,
    /// Of the points that its answers could earn.
    pub percent: u32,
    pub answers: usize,
    pub is_weak: bool,
    pub weak_pupils: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonColumn {
    pub title: String,
    pub steps: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProgressRow {
    pub pupil: String,
    pub name: String,
    pub time: u64,
    /// Steps, by lesson.
    pub done: Vec<usize>,
    /// Built-in tasks, in lessons or not.
    pub solved: usize,
    pub stars: usize,
    /// Each task on which hints were taken, with their kinds.
    pub hints: Vec<String>,
}

/// One homework of the term.
struct Column<'j> {
    id: &'j str,
    assignment: &'j Assignment,
    summary: Cow<'j, Summary>,
}

fn mean(percents: &[u8]) -> u32 {
    let sum: f64 = percents.iter().copied().map(f64::from).sum();
    (sum / percents.len() as f64).round() as u32
}

fn cell(result: Option<&RowSummary>) -> TermCell {
    TermCell {
        text: match result.map(|result| result.grade) {
            None => String::new(),
            Some(Standing::Absent) => "—".into(),
            Some(Standing::Waiting) => WAITING.into(),
            Some(Standing::InQuestion | Standing::MaybeAbsent) => "?".into(),
            Some(Standing::Graded(grade)) => grade.to_string(),
        },
        is_changed: result.is_some_and(|result| result.is_changed),
    }
}

impl Journal {
    pub fn term(&self, term: &TermOf) -> SourceResult<TermView> {
        let name = self.class(&term.class)?.name.clone();
        let columns = self.columns(term);
        let heading = |column: &Column| TermColumn {
            id: column.id.into(),
            title: column.assignment.title.clone(),
            date: column.assignment.date.clone(),
        };
        let lesson = |lesson: &Lesson| LessonColumn {
            title: lesson.title.clone(),
            steps: lesson.steps.len(),
        };
        Ok(TermView {
            name,
            homeworks: columns.iter().map(heading).collect(),
            rows: self.term_rows(&term.class, &columns),
            legend: LEGEND,
            topics: self.topics(&columns),
            lessons: LESSONS.iter().map(lesson).collect(),
            progress: self.progress_rows(&term.class),
        })
    }

    /// A homework that has gone nowhere yet is not owed by anyone.
    fn columns(&self, term: &TermOf) -> Vec<Column<'_>> {
        let stale = self.stale();
        let bound = |date: &Option<String>| date.clone().filter(|date| !date.is_empty());
        let mut columns = Vec::new();
        for (id, assignment) in self.assignments_of(&term.class) {
            let is_early = bound(&term.from).is_some_and(|from| assignment.date < from);
            let is_late = bound(&term.to).is_some_and(|to| assignment.date > to);
            if is_early || is_late {
                continue;
            }
            let summary = match self.marks.get(id) {
                Some(marks) if !stale.contains_key(id) => Cow::Borrowed(&marks.summary),
                _ => Cow::Owned(
                    self.collect(id)
                        .map(|own| self.summarise(&own))
                        .unwrap_or_default(),
                ),
            };
            let has_answers = summary.rows.iter().any(|row| row.grade != Standing::Absent);
            if assignment.is_handed_out || has_answers {
                columns.push(Column {
                    id,
                    assignment,
                    summary,
                });
            }
        }
        columns
    }

    /// The class list, and then those who are not in it.
    fn term_rows(&self, class: &str, columns: &[Column]) -> Vec<TermRow> {
        let listed = self.pupils_of(class).into_iter();
        let mut people: Vec<_> = listed.map(|(id, pupil)| (id, &pupil.name)).collect();
        let listed = people.len();
        for row in columns.iter().flat_map(|column| &column.summary.rows) {
            if people.iter().all(|(id, _)| *id != row.id) {
                people.push((&row.id, &row.name));
            }
        }
        people[listed..].sort_by_cached_key(|(_, name)| alphabetical(name));
        let rows = people
            .into_iter()
            .map(|(id, name)| self.term_row(id, name, columns));
        let was_here = |row: &TermRow| row.cells.iter().any(|cell| !cell.text.is_empty());
        rows.filter(|row| !row.has_left || was_here(row)).collect()
    }

    fn term_row(&self, id: &str, name: &str, columns: &[Column]) -> TermRow {
        let mut cells = Vec::new();
        let mut grades = Vec::new();
        let mut missing = 0;
        for column in columns {
            let result = column.summary.rows.iter().find(|row| row.id == id);
            match result.map(|result| result.grade) {
                Some(Standing::Graded(grade)) => grades.push(f64::from(grade)),
                Some(Standing::Absent) => missing += 1,
                _ => {}
            }
            cells.push(cell(result));
        }
        let average =
            (!grades.is_empty()).then(|| grades.iter().sum::<f64>() / grades.len() as f64);
        TermRow {
            id: id.into(),
            name: name.into(),
            has_left: self.has_left(id),
            cells,
            average: average.map(points).unwrap_or_default(),
            missing,
        }
    }

    fn topics(&self, columns: &[Column]) -> Vec<TopicView> {
        let mut results = BTreeMap::<&str, BTreeMap<&str, Vec<u8>>>::new();
        for Column {
            assignment,
            summary,
            ..
        } in columns
        {
            for row in &summary.rows {
                for (task, percent) in assignment.tasks.iter().zip(&row.percents) {
                    if let Some(percent) = percent {
                        let pupils = results.entry(self.topic(task)).or_default();
                        pupils.entry(&row.name).or_default().push(*percent);
                    }
                }
            }
        }
        let topic = |(title, pupils): (&str, BTreeMap<&str, Vec<u8>>)| {
            let all: Vec<_> = pupils.values().flatten().copied().collect();
            let weak = pupils.iter().filter(|(_, own)| mean(own) < WEAK);
            TopicView {
                title: title.into(),
                percent: mean(&all),
                answers: all.len(),
                is_weak: mean(&all) < WEAK,
                weak_pupils: weak.map(|(name, _)| name.to_string()).collect(),
            }
        };
        let mut topics: Vec<_> = results.into_iter().map(topic).collect();
        topics.sort_by_key(|topic| topic.percent);
        topics
    }

    fn progress_rows(&self, class: &str) -> Vec<ProgressRow> {
        let latest = self.latest_progress();
        let mut rows = Vec::new();
        for (id, pupil) in self.pupils_of(class) {
            rows.extend(latest.get(id).map(|done| {
                ProgressRow {
                    pupil: id.into(),
                    name: pupil.name.clone(),
                    time: done.saved,
                    done: LESSONS
                        .iter()
                        .map(|lesson| done.progress.steps_in(lesson))
                        .collect(),
                    solved: done.progress.tasks.len(),
                    stars: done.progress.stars.len(),
                    hints: done.hints_in_words(),
                }
            }));
        }
        rows
    }
}

impl TermColumn {
    /// As in `01.09`.
    fn day(&self) -> String {
        Vec::from_iter(self.date.rsplit('-').take(2)).join(".")
    }

    fn heading(&self) -> String {
        format!("{} {}", self.day(), self.title)
    }
}

impl TermView {
    /// The first row is the heading. `as_name` makes a user's text fit for the table.
    fn grid(
        &self,
        heading: impl Fn(&TermColumn) -> String,
        as_name: fn(&str) -> String,
    ) -> Vec<Vec<String>> {
        let mut headings = vec!["Ученик".to_owned()];
        headings.extend(self.homeworks.iter().map(heading));
        headings.extend(["Средняя".into(), "Не сдано".into()]);
        let mut grid = vec![headings];
        for row in &self.rows {
            let mut line = vec![as_name(&row.name)];
            line.extend(row.cells.iter().map(|cell| cell.text.clone()));
            line.extend([row.average.clone(), row.missing.to_string()]);
            grid.push(line);
        }
        grid
    }

    pub fn csv(&self) -> Vec<u8> {
        csv_of(&self.grid(|column| as_text(&column.heading()), as_text))
    }

    pub fn table(&self) -> String {
        let grid = self.grid(TermColumn::day, str::to_owned);
        let mut text = format!("{}\n\n{}\n", clip(&self.name, 200), aligned(&grid));
        for column in &self.homeworks {
            text += &format!("{}\n", clip(&column.heading(), 200));
        }
        for topic in self.topics.iter().filter(|topic| topic.is_weak) {
            let title = clip(&topic.title, 200);
            text += &format!("Слабая тема: {title}, {}% баллов\n", topic.percent);
        }
        text
    }
}
