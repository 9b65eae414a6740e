//! KuMir's courses: tasks with a template, fields and a checker. Each is imported as a `Task`.

mod error;
mod import;
mod references;
pub mod workbook;

use std::path::Path;
use std::sync::Arc;

use error::CourseError;
use roxmltree::Node;

use crate::actors::{ActorFile, ActorKind};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::base::xml;
use crate::base::xml::attribute;
use crate::teaching::files::FileSystem;
use crate::teaching::task::CourseFolder;

/// The actor whose environments are not fields but the program's input.
const INPUT_FILE: &str = "Файл ввода";

pub struct Course {
    pub title: String,
    pub exercises: Vec<Exercise>,
    folder: CourseFolder,
}

pub struct Exercise {
    pub id: String,
    /// With the names of the sections around it.
    pub title: String,
    /// HTML, or the name of a file with it.
    description: String,
    template: Option<String>,
    fields: Vec<String>,
    inputs: Vec<String>,
    /// The files of actors other than the Robot.
    setups: Vec<(&'static ActorFile, String)>,
}

impl Exercise {
    fn read(task: Node) -> Self {
        let sections = task.ancestors().filter(|node| node.has_tag_name("T"));
        let mut names: Vec<_> = sections
            .filter_map(|node| attribute(node, "name"))
            .collect();
        names.reverse();

        let mut fields = Vec::new();
        let mut inputs = Vec::new();
        let mut setups = Vec::new();
        // Older courses have no `ISP` around their fields.
        let actors = task.children().filter(|child| child.has_tag_name("ISP"));
        for actor in actors.chain([task]) {
            let name = attribute(actor, "ispname").unwrap_or_default();
            let files = texts(actor, "ENV");
            match ActorKind::named(name).filter(|kind| !kind.is_on_field()) {
                _ if name == INPUT_FILE => inputs.extend(files),
                Some(ActorKind {
                    file: Some(kind), ..
                }) => setups.extend(files.map(|file| (kind, file))),
                // KuMir gives the actors that draw no file.
                Some(_) => {}
                None => fields.extend(files),
            }
        }
        Self {
            id: attribute(task, "id").unwrap_or_default().into(),
            title: names.join(" / "),
            description: texts(task, "DESC").next().unwrap_or_default(),
            template: texts(task, "PROGRAM").next(),
            fields,
            inputs,
            setups,
        }
    }

    fn description_file(&self) -> Option<&str> {
        let lower = self.description.to_lowercase();
        (lower.ends_with(".htm") || lower.ends_with(".html")).then_some(&self.description)
    }
}

fn texts<'a>(parent: Node<'a, '_>, name: &'a str) -> impl Iterator<Item = String> {
    let elements = parent
        .children()
        .filter(move |child| child.has_tag_name(name));
    elements
        .filter_map(|element| element.text())
        .map(|text| text.trim().to_owned())
        .filter(|text| !text.is_empty())
}

impl Course {
    pub fn load(path: &Path, files: Arc<dyn FileSystem>) -> SourceResult<Self> {
        Self::read(&files.text(path)?, path, files)
    }

    pub fn read(source: &Source, path: &Path, files: Arc<dyn FileSystem>) -> SourceResult<Self> {
        let document = xml::parse(source)?;
        let root = document.root_element();
        if !root.has_tag_name("KURS") {
            return Err(Rejection::of_file(path, CourseError::NotA("курс")));
        }
        let is_task =
            |node: &Node| node.has_tag_name("T") && attribute(*node, "root") != Some("true");
        let exercises = root.descendants().filter(is_task).map(Exercise::read);
        Ok(Self {
            title: attribute(root, "name").unwrap_or_default().into(),
            exercises: exercises.collect(),
            folder: CourseFolder {
                course: path.into(),
                files,
            },
        })
    }

    pub fn exercise(&self, id: &str) -> SourceResult<&Exercise> {
        let missing = || Rejection::of_file(Path::new(""), CourseError::NoSuchTask(id.to_owned()));
        self.exercises
            .iter()
            .find(|exercise| exercise.id == id)
            .ok_or_else(missing)
    }
}
