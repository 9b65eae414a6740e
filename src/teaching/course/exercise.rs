//! A task or a section, as the course's file describes it.

use roxmltree::Node;
use serde::{Deserialize, Serialize};

use crate::actors::ActorKind;
use crate::base::xml;
use crate::base::xml::attribute;
use crate::language::checker::FULL_MARK;

/// The actor whose environments are not fields but the program's input.
const INPUT_FILE: &str = "Файл ввода";

#[derive(Clone, Default)]
pub struct Exercise {
    pub id: String,
    pub name: String,
    /// With the names of the sections around it.
    pub title: String,
    /// How many sections are around it.
    pub depth: usize,
    /// A section only holds others.
    pub is_section: bool,
    /// Its own, and those of the sections around it.
    pub conditions: Vec<Condition>,
    /// HTML, or the name of a file with it.
    pub(super) description: String,
    pub(super) references: References,
}

/// The paths of a task's files, as the course has written them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct References {
    pub template: Option<String>,
    pub fields: Vec<String>,
    pub inputs: Vec<String>,
    /// The files of actors other than the Robot, each after its actor's name.
    pub setups: Vec<(String, String)>,
}

/// A task stays shut until the mark of another lies in this range.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Condition {
    pub task: String,
    pub least: u8,
    pub most: u8,
}

impl Condition {
    fn read(element: Node) -> Option<Self> {
        let value = |name| {
            let text = xml::child(element, name).and_then(|child| child.text());
            text.or(attribute(element, name)).map(str::trim)
        };
        let mark = |name| value(name)?.parse().ok();
        Some(Self {
            task: value("ID")?.into(),
            least: mark("MIN").unwrap_or(0),
            most: mark("MAX").unwrap_or(FULL_MARK),
        })
    }
}

impl References {
    fn read(task: Node) -> Self {
        let mut references = Self {
            template: texts(task, "PROGRAM").next(),
            ..Self::default()
        };
        // Older courses have no `ISP` around their fields.
        let actors = task.children().filter(|child| child.has_tag_name("ISP"));
        for actor in actors.chain([task]) {
            let name = attribute(actor, "ispname").unwrap_or_default();
            let files = texts(actor, "ENV");
            match ActorKind::named(name).filter(|kind| !kind.is_on_field()) {
                _ if name == INPUT_FILE => references.inputs.extend(files),
                Some(kind) if kind.file.is_some() => {
                    let setups = files.map(|file| (name.to_owned(), file));
                    references.setups.extend(setups);
                }
                // KuMir gives the actors that draw no file.
                Some(_) => {}
                None => references.fields.extend(files),
            }
        }
        references
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        let setups = self.setups.iter().map(|(_, path)| path);
        let environments = self.fields.iter().chain(&self.inputs).chain(setups);
        self.template.iter().chain(environments)
    }
}

impl Exercise {
    pub(super) fn read(task: Node) -> Self {
        let mut route = Vec::from_iter(task.ancestors().filter(|node| node.has_tag_name("T")));
        route.reverse();
        let names = Vec::from_iter(route.iter().filter_map(|&node| attribute(node, "name")));
        let parts = route.iter().flat_map(Node::children);
        let conditions = parts.filter(|part| part.has_tag_name("DEPEND"));
        Self {
            id: attribute(task, "id").unwrap_or_default().into(),
            name: attribute(task, "name").unwrap_or_default().into(),
            title: names.join(" / "),
            depth: route.len() - 1,
            is_section: attribute(task, "root") == Some("true"),
            conditions: conditions.filter_map(Condition::read).collect(),
            description: texts(task, "DESC").next().unwrap_or_default(),
            references: References::read(task),
        }
    }

    pub(super) fn description_file(&self) -> Option<&str> {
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
