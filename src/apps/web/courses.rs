//! KuMir's courses and workbooks in the page. The page keeps a course as its pack and its outline.

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

use super::App;
use super::protocol::{Base64, Request, unreadable};
use super::view::exam_mark;
use crate::actors;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::sliced::cut;
use crate::base::source::Source;
use crate::language::template_text;
use crate::teaching::course::workbook::{Page, Workbook};
use crate::teaching::course::{Condition, Course, Exercise};
use crate::teaching::files::File;
use crate::teaching::marking::check_size;
use crate::teaching::task::{Family, JudgeOptions, Task, Verdict};

pub fn requests() -> Vec<Request> {
    vec![
        Request::new("findCourses", find),
        Request::new("courseTask", task),
        Request::new("writeWorkbook", write_workbook),
        Request::job("checkWorkbook", |_, asked| check_workbook(asked)),
    ]
}

fn unpacked(pack: &str) -> SourceResult<Course> {
    Course::unpack(&Source::new("практикум", pack))
}

fn hash(text: &str) -> String {
    format!("{:016x}", SipHasher13::new().hash(text.as_bytes()))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CourseFile {
    /// With its folders.
    name: String,
    content: Base64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FoundCourse {
    outline: CourseOutline,
    pack: String,
    /// Tells it from another course of the same name.
    hash: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CourseOutline {
    /// The same on any computer, and after the course's tasks are corrected.
    key: String,
    title: String,
    /// The name of its own file.
    file: String,
    rows: Vec<OutlineRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OutlineRow {
    kind: RowKind,
    id: String,
    name: String,
    title: String,
    depth: usize,
    conditions: Vec<Condition>,
    /// HTML that is not safe yet. Empty for a task, which shows its own when it is open.
    statement: String,
    problems: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum RowKind {
    Section,
    Task,
    /// It has no program to write, or lacks a file without which it cannot be opened.
    Text,
}

impl OutlineRow {
    fn of(course: &Course, exercise: &Exercise) -> Self {
        let kind = match exercise.is_section {
            true => RowKind::Section,
            false if course.can_open(exercise) => RowKind::Task,
            false => RowKind::Text,
        };
        Self {
            kind,
            id: exercise.id.clone(),
            name: exercise.name.clone(),
            title: exercise.title.clone(),
            depth: exercise.depth,
            conditions: exercise.conditions.clone(),
            statement: match kind {
                RowKind::Task => String::new(),
                _ => course.statement(exercise),
            },
            problems: course.problems_in_words(exercise),
        }
    }
}

impl FoundCourse {
    fn of(found: &Course) -> SourceResult<Self> {
        let pack = found.pack();
        // Its messages then name files as the course does, without the folder that was chosen.
        let course = unpacked(&pack)?;
        let file = course.file_name();
        let row = |exercise| OutlineRow::of(&course, exercise);
        let rows: Vec<_> = course.outline.iter().map(row).collect();
        if rows.iter().all(|row| row.kind != RowKind::Task) {
            let problem = rows.iter().find_map(|row| row.problems.first());
            return Err(Rejection::wrong_call(
                problem.map_or(
                    "в этом практикуме нет заданий с программами",
                    String::as_str,
                ),
                "откройте всю папку практикума или его архив: это делают в разделе «Уроки»",
            ));
        }
        let title = Some(course.title.clone()).filter(|title| !title.trim().is_empty());
        Ok(Self {
            hash: hash(&pack),
            pack,
            outline: CourseOutline {
                key: hash(&format!("{file}/{}", course.title)),
                title: title.unwrap_or_else(|| file.clone()),
                file,
                rows,
            },
        })
    }
}

fn find(_: &mut App, files: Vec<CourseFile>) -> SourceResult<Vec<FoundCourse>> {
    let file = |CourseFile { name, content }| {
        let bytes = content.bytes().ok_or_else(unreadable)?;
        Ok(File { name, bytes })
    };
    let files = files.into_iter().map(file).collect::<SourceResult<_>>()?;
    Course::find(files)?.iter().map(FoundCourse::of).collect()
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TaskInPack {
    pack: String,
    id: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CourseTask {
    /// For a work, which is kept in local storage. It has no pictures.
    text: String,
    /// HTML with the pictures, which is not safe yet.
    statement: String,
}

fn task(_: &mut App, TaskInPack { pack, id }: TaskInPack) -> SourceResult<CourseTask> {
    let course = unpacked(&pack)?;
    let exercise = course.exercise(&id)?;
    Ok(CourseTask {
        text: course.light_task_text(exercise),
        statement: course.statement(exercise),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WorkbookToWrite {
    pack: String,
    answers: Vec<WorkbookAnswer>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WorkbookAnswer {
    id: String,
    saved: Option<String>,
    /// The program that has earned the mark.
    tested: Option<String>,
    mark: Option<u8>,
}

fn write_workbook(_: &mut App, asked: WorkbookToWrite) -> SourceResult<String> {
    let course = unpacked(&asked.pack)?;
    let mut workbook = Workbook {
        course: course.file_name(),
        ..Workbook::default()
    };
    for answer in asked.answers {
        let task = course.task(course.exercise(&answer.id)?);
        let for_kumir = |text: String| task.for_kumir(&task.mended_text(&Source::new("", &text)));
        let page = Page {
            saved: answer.saved.map(for_kumir),
            tested: answer.tested.map(for_kumir),
            mark: answer.mark,
        };
        workbook.pages.insert(answer.id, page);
    }
    Ok(workbook.write())
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WorkbookToCheck {
    pack: String,
    workbook: String,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CheckedWorkbook {
    /// Of each task, the saved program comes before the tested one.
    programs: Vec<CheckedProgram>,
    /// The ids that no task of the course can be opened by.
    strays: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct CheckedProgram {
    id: String,
    /// The task's text.
    task: String,
    /// As the editor shows it.
    text: String,
    /// The one that KuMir would open.
    is_current: bool,
    /// As in a verdict. Both are absent where the program was never tried, or cannot be.
    mark: Option<u8>,
    points: Option<u8>,
}

fn verdict_on(task: &Task, text: &str) -> SourceResult<Verdict> {
    let answer = check_size(Source::new("тетрадь", text))?;
    let program = task.analyze(&answer, actors::dialect())?.executable()?;
    Verdict::of(&program, &Family::of(task, JudgeOptions::default())?)
}

async fn check_workbook(asked: WorkbookToCheck) -> SourceResult<CheckedWorkbook> {
    let course = unpacked(&asked.pack)?;
    let source = Source::new("тетрадь", &asked.workbook);
    let mut checked = CheckedWorkbook::default();
    for (id, page) in Workbook::read(&source)?.pages {
        let Some(exercise) = course
            .exercise(&id)
            .ok()
            .filter(|&own| course.can_open(own))
        else {
            checked.strays.push(id);
            continue;
        };
        let task = course.task(exercise);
        let was_tested = page.tested.is_some();
        for (index, program) in page.saved.iter().chain(&page.tested).enumerate() {
            let text =
                template_text::for_editor(source.rewritten(program).text(), actors::dialect());
            // KuMir saves a program for each task that was only looked at.
            let is_tried = was_tested || text != task.starter;
            let verdict = is_tried.then(|| verdict_on(&task, &text).ok()).flatten();
            checked.programs.push(CheckedProgram {
                id: id.clone(),
                task: course.light_task_text(exercise),
                text,
                is_current: index == 0,
                mark: verdict.as_ref().and_then(exam_mark),
                points: verdict.as_ref().and_then(Verdict::mark),
            });
            cut().await;
        }
    }
    Ok(checked)
}
