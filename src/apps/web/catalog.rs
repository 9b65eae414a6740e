//! What the page offers to open, and what it shows beside an open work.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::exhibit::Exhibit;
use super::files::OpenFiles;
use super::reading::AnswerForm;
use super::work::{TaskSource, Work};
use crate::actors::scene::picture::Picture;
use crate::base::diagnostic::SourceResult;
use crate::language::analyze::compile;
use crate::language::eval::Settings;
use crate::language::library::world::Sandbox;
use crate::teaching::catalog::{CATALOG, Group, MazeGame, example_title};
use crate::teaching::classroom::{Classroom, View};
use crate::teaching::lessons::{LESSONS, Lesson, Material};
use crate::teaching::task::{Heading, Sample, Task};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalog {
    examples: Vec<TitledGroup>,
    tasks: Vec<TitledGroup>,
    /// By the tasks' ids.
    levels: BTreeMap<&'static str, u8>,
    lessons: &'static [Lesson],
    games: Vec<MazeGame>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TitledGroup {
    id: String,
    title: String,
    /// Each task's id or example's path, with its title.
    items: Vec<(String, String)>,
}

fn titled(groups: &[Group], title: impl Fn(&str) -> String) -> Vec<TitledGroup> {
    let group = |group: &Group| TitledGroup {
        id: group.id.clone(),
        title: group.title.clone(),
        items: Vec::from_iter(group.items.iter().map(|name| (name.clone(), title(name)))),
    };
    groups.iter().map(group).collect()
}

pub fn catalog() -> Catalog {
    let heading = |id| (id, Heading::of(id).unwrap_or_default());
    let headings = BTreeMap::from_iter(CATALOG.task_ids().map(heading));
    let levels = headings
        .iter()
        .filter_map(|(&id, own)| Some((id, own.level?)));
    Catalog {
        examples: titled(&CATALOG.examples, |path| example_title(path).into()),
        tasks: titled(&CATALOG.tasks, |id| headings[id].title.clone()),
        levels: levels.collect(),
        lessons: &LESSONS,
        games: CATALOG.games.clone(),
    }
}

pub fn first_sample(task: &Task) -> SourceResult<Sample> {
    task.first_shown()
}

pub fn samples(task: &Task) -> SourceResult<Vec<Sample>> {
    task.shown()
}

/// Its first picture, or else all its texts.
fn cover(sample: &Sample) -> Vec<Exhibit> {
    let mut exhibits = Exhibit::of_sample(sample);
    match exhibits
        .iter()
        .position(|exhibit| matches!(exhibit, Exhibit::Picture { .. }))
    {
        Some(index) => vec![exhibits.swap_remove(index)],
        None => exhibits,
    }
}

pub fn cover_of(task: &Task) -> SourceResult<Vec<Exhibit>> {
    let given = task
        .problem()
        .map(|own| (&own.program, &own.runs[0].sample));
    if let Some((program, _)) = given.filter(|(_, sample)| sample.field().is_none()) {
        let lines = program
            .source
            .text()
            .lines()
            .skip_while(|line| line.trim() != "нач");
        let text = Vec::from_iter(lines.skip(1).take(5).map(str::trim_end)).join("\n");
        return Ok(vec![Exhibit::Text { caption: "", text }]);
    }
    Ok(cover(&first_sample(task)?))
}

/// What a card of the catalogue shows.
pub fn preview(material: &Material) -> SourceResult<Vec<Exhibit>> {
    if let Material::Task(id) = material {
        return cover_of(&TaskSource::Id(id.clone()).read()?);
    }
    let exhibit = |picture| Exhibit::Picture {
        caption: "",
        picture: Box::new(picture),
    };
    Ok(Vec::from_iter(picture_of_example(material)?.map(exhibit)))
}

fn picture_of_example(material: &Material) -> SourceResult<Option<Picture>> {
    let (document, _) = Work::of(Some(material), 0)?.document()?;
    // A drawing has nothing to show before its run.
    if let Ok(program) = compile(document.source.clone(), document.dialect())
        && program.tree.actors.iter().any(|actor| actor.has_colours)
    {
        let mut actors = document.setup.start(&program.tree.actors);
        program.run(actors.run_config(Settings::default(), &mut Sandbox::default()));
        return Ok(actors
            .scenes(&program.tree.actors)
            .first()
            .map(|scene| scene.on_screen()));
    }
    let classroom = Classroom::new(document, Arc::new(OpenFiles::default()), 0);
    Ok(classroom.view().scene().map(|scene| scene.on_screen()))
}

/// What stays the same while a work is open.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Brief {
    task: Option<Statement>,
    /// Present where the answer is typed.
    form: Option<AnswerForm>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Statement {
    title: String,
    text: String,
    /// A course's own form of the text, which is not safe yet.
    html: Option<String>,
    samples: Vec<Vec<Exhibit>>,
    /// The pupil may type the input in place of a sample's.
    reads_input: bool,
}

impl Brief {
    pub fn of(view: View, samples: &[Sample]) -> Self {
        let statement = |task: &Task| Statement {
            title: task.title.clone(),
            text: task.flowing_statement(),
            html: task.statement_html().map(Into::into),
            samples: samples.iter().map(Exhibit::of_sample).collect(),
            reads_input: samples.iter().any(|sample| !sample.input().is_empty()),
        };
        Self {
            task: view.document().task.as_deref().map(statement),
            form: AnswerForm::of(view.document()),
        }
    }
}
