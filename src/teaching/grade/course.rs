//! KuMir's courses: the list of tasks, and the files that it refers to.

use std::path::{Path, PathBuf};

use roxmltree::Node;

use crate::actors::field::Field;
use crate::apps::os::{load, shell};
use crate::base::diagnostic::{Accepted, Rejection};
use crate::base::russian::quote;
use crate::base::source::{Source, decode};
use crate::base::xml::attribute;
use crate::base::{spelling, xml};
use crate::language::library::world::without_dots;
use crate::language::syntax::markers::{
    HIDDEN_LINE, PROTECTED_LINE, {self},
};
use crate::teaching::task::{CourseError, JudgeOptions};

/// The actor whose environments are not fields but the program's input.
const INPUT_FILE: &str = "Файл ввода";

pub struct Course {
    pub title: String,
    pub exercises: Vec<Exercise>,
    path: PathBuf,
    pub(super) options: JudgeOptions,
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
}

impl Exercise {
    fn read(task: Node) -> Self {
        let sections = task.ancestors().filter(|node| node.has_tag_name("T"));
        let mut names: Vec<_> = sections.filter_map(|node| attribute(node, "name")).collect();
        names.reverse();

        let mut fields = Vec::new();
        let mut inputs = Vec::new();
        // Older courses have no `ISP` around their fields.
        let actors = task.children().filter(|child| child.has_tag_name("ISP"));
        for actor in actors.chain([task]) {
            let is_input = attribute(actor, "ispname") == Some(INPUT_FILE);
            let list = if is_input { &mut inputs } else { &mut fields };
            list.extend(texts(actor, "ENV"));
        }
        Self {
            id: attribute(task, "id").unwrap_or_default().into(),
            title: names.join(" / "),
            description: texts(task, "DESC").next().unwrap_or_default(),
            template: texts(task, "PROGRAM").next(),
            fields,
            inputs,
        }
    }

    fn description_file(&self) -> Option<&str> {
        let lower = self.description.to_lowercase();
        (lower.ends_with(".htm") || lower.ends_with(".html")).then_some(&self.description)
    }
}

fn texts<'a>(parent: Node<'a, '_>, name: &'a str) -> impl Iterator<Item = String> {
    let elements = parent.children().filter(move |child| child.has_tag_name(name));
    elements
        .filter_map(|element| element.text())
        .map(|text| text.trim().to_owned())
        .filter(|text| !text.is_empty())
}

impl Course {
    pub fn load(path: &Path) -> Accepted<Self> {
        Self::read(&load::text(path)?, path)
    }

    pub fn read(source: &Source, path: &Path) -> Accepted<Self> {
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
            path: path.into(),
            options: JudgeOptions::default(),
        })
    }

    /// The same course, marked on these terms.
    pub fn on(self, options: JudgeOptions) -> Self {
        Self { options, ..self }
    }

    pub fn exercise(&self, id: &str) -> Accepted<&Exercise> {
        let missing = || {
            Rejection::wrong_call(
                format!("в курсе нет задания {}", quote(id)),
                format!("все задания: alg task list --course {}", shell::path(&self.path)),
            )
        };
        self.exercises.iter().find(|exercise| exercise.id == id).ok_or_else(missing)
    }

    /// Courses were made on Windows: case, slashes and look-alike letters may differ from the files'.
    pub(super) fn locate(&self, written: &str) -> Option<PathBuf> {
        let plain =
            |name: &str| spelling::without_twins(&spelling::without_twins(name).to_uppercase());
        let folder = self
            .path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let found = written.split(['/', '\\']).filter(|part| !part.is_empty()).try_fold(
            folder.to_owned(),
            |folder, part| {
                let similar = || {
                    folder
                        .read_dir()
                        .ok()?
                        .flatten()
                        .filter(|entry| plain(&entry.file_name().to_string_lossy()) == plain(part))
                        .map(|entry| entry.path())
                        .min()
                };
                Some(folder.join(part)).filter(|exact| exact.exists()).or_else(similar)
            },
        );
        found.filter(|path| path.is_file()).map(|path| without_dots(&path))
    }

    fn file(&self, exercise: &Exercise, written: &str) -> Accepted<PathBuf> {
        self.locate(written).ok_or_else(|| {
            Rejection::of_file(
                &self.path,
                CourseError::MissingFile { task: exercise.id.clone(), path: written.into() },
            )
        })
    }

    pub fn template(&self, exercise: &Exercise) -> Accepted<Source> {
        let written = exercise.template.as_ref().ok_or_else(|| self.lacks_checker(exercise))?;
        load::text(&self.file(exercise, written)?)
    }

    pub(super) fn lacks_checker(&self, exercise: &Exercise) -> Box<Rejection> {
        Rejection::of_file(&self.path, CourseError::NoTemplate { task: exercise.id.clone() })
    }

    /// The template as the pupil sees it.
    pub fn visible_template(&self, exercise: &Exercise) -> Accepted<String> {
        let visible = markers::visible_text(self.template(exercise)?.text());
        Ok(visible.replace(PROTECTED_LINE, "").replace(HIDDEN_LINE, ""))
    }

    /// The statement as plain text.
    pub fn description(&self, exercise: &Exercise) -> Accepted<String> {
        let html = match exercise.description_file() {
            Some(name) => self.data(exercise, name)?,
            None => exercise.description.clone(),
        };
        Ok(nanohtml2text::html2text(&html).replace('\r', "").trim().to_owned())
    }

    fn data(&self, exercise: &Exercise, written: &str) -> Accepted<String> {
        let bytes = load::bytes(&self.file(exercise, written)?)?;
        Ok(decode(&bytes, None).0)
    }

    /// Each input file's name and text.
    pub(super) fn inputs<'e>(&self, exercise: &'e Exercise) -> Vec<Accepted<(&'e str, String)>> {
        let read = |written: &'e String| Ok((written.as_str(), self.data(exercise, written)?));
        exercise.inputs.iter().map(read).collect()
    }

    pub fn fields<'e>(&self, exercise: &'e Exercise) -> Vec<Accepted<(&'e str, Field)>> {
        exercise
            .fields
            .iter()
            .map(|written| Ok((written.as_str(), load::field(&self.file(exercise, written)?)?)))
            .collect()
    }

    /// The references of an exercise that lead nowhere or to a bad file, and its checker's errors.
    pub fn errors(&self, exercise: &Exercise) -> Vec<Rejection> {
        let mut errors = Vec::new();
        if exercise.template.is_some() {
            let template = self.template(exercise);
            errors.extend(template.and_then(|template| exercise.check_checker(&template)).err());
        }
        errors.extend(self.description(exercise).err());
        errors.extend(self.fields(exercise).into_iter().filter_map(Result::err));
        errors.extend(self.inputs(exercise).into_iter().filter_map(Result::err));
        errors.into_iter().map(|error| *error).collect()
    }
}
