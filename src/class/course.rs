//! KuMir's courses: tasks with a template, fields and a checker.

use std::path::{Path, PathBuf};

use roxmltree::Node;

use super::Marked;
use crate::actors::robot::Robot;
use crate::checker::{Checker, FULL_MARK};
use crate::compile::{self, Dialect, compile};
use crate::diagnostic::russian::{clip, quote};
use crate::diagnostic::{Accepted, CourseFlaw, Rejection};
use crate::eval::{Run, Settings};
use crate::field::Field;
use crate::library::world::Sandbox;
use crate::source::Source;
use crate::syntax::{self, ast::Item, token::Kind};
use crate::task::{Sample, Terms, Trial};
use crate::{limits, load, spelling, storage, xml};

const HIDDEN_LINE: &str = "|@hidden";
const PROTECTED_LINE: &str = "|@protected";
const HIDDEN_PART: &str = "|#%%";

pub struct Course {
    pub title: String,
    pub exercises: Vec<Exercise>,
    path: PathBuf,
    terms: Terms,
}

pub struct Exercise {
    pub id: String,
    /// With the names of the sections around it.
    pub title: String,
    pub description: String,
    template: Option<String>,
    fields: Vec<String>,
}

/// `xml:id` and a plain `id` alike.
pub(super) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

fn texts<'a>(parent: Node<'a, '_>, name: &'a str) -> impl Iterator<Item = String> {
    let elements = parent.children().filter(move |child| child.has_tag_name(name));
    elements
        .filter_map(|element| element.text())
        .map(|text| text.trim().to_owned())
        .filter(|text| !text.is_empty())
}

/// Descriptions carry a little HTML, of which only the line breaks matter.
fn without_markup(description: &str) -> String {
    let mut pieces = description.split('<');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| match piece.split_once('>') {
        Some((tag, rest))
            if tag.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/') && tag.is_ascii() =>
        {
            text + if ["br", "/p"].contains(&tag.to_lowercase().trim_end_matches([' ', '/'])) {
                "\n"
            } else {
                ""
            } + rest
        }
        _ => text + "<" + piece,
    })
}

/// The lines that the pupil sees, with the hidden ones blank, and the teacher's lines.
fn split(text: &str) -> (String, String) {
    let (mut visible, mut hidden, mut is_past) = (String::new(), String::new(), false);
    for line in text.lines() {
        is_past |= line.trim_start().starts_with(HIDDEN_PART);
        let is_hidden = is_past || line.trim_end().ends_with(HIDDEN_LINE);
        visible.extend([if is_hidden { "" } else { line }, "\n"]);
        hidden.extend(is_hidden.then_some([line, "\n"]).into_iter().flatten());
    }
    (visible.trim_end().to_owned() + "\n", hidden)
}

/// The pupil's own lines, without any checker of their own.
pub fn own_part(answer: &Source) -> String {
    let visible = answer.rewritten(&split(answer.text()).0);
    let mut text = visible.text().to_owned();
    for item in compile::parse(&visible).items.iter().rev() {
        if let Item::Algorithm(algorithm) = item
            && algorithm
                .header
                .iter()
                .flat_map(|header| &header.name)
                .any(|name| name.text.starts_with('@'))
        {
            let whole = algorithm.span.to(algorithm.end);
            text.replace_range(
                whole.start()..whole.end(),
                &"\n".repeat(visible.slice(whole).matches('\n').count()),
            );
        }
    }
    text
}

impl Course {
    pub fn load(path: &Path) -> Accepted<Self> {
        Self::read(&load::text(path)?, path)
    }

    pub fn read(source: &Source, path: &Path) -> Accepted<Self> {
        let document = xml::parse(source)?;
        let root = document.root_element();
        if !root.has_tag_name("KURS") {
            return Err(Rejection::of_file(path, CourseFlaw::NotA("курс")));
        }
        let is_task = |node: &Node| node.has_tag_name("T");
        let leaves = root
            .descendants()
            .filter(|node| is_task(node) && !node.children().any(|child| is_task(&child)));
        let exercises = leaves.map(|task| {
            let mut names: Vec<_> = task
                .ancestors()
                .filter(is_task)
                .filter_map(|node| attribute(node, "name"))
                .collect();
            names.reverse();
            let holders = task.children().filter(|child| child.has_tag_name("ISP")).chain([task]);
            Exercise {
                id: attribute(task, "id").unwrap_or_default().into(),
                title: names.join(" / "),
                description: without_markup(&texts(task, "DESC").next().unwrap_or_default()),
                template: texts(task, "PROGRAM").next(),
                fields: holders.flat_map(|holder| texts(holder, "ENV")).collect(),
            }
        });
        Ok(Self {
            title: attribute(root, "name").unwrap_or_default().into(),
            exercises: exercises.collect(),
            path: path.into(),
            terms: Terms::default(),
        })
    }

    /// The same course, marked on these terms.
    pub fn on(self, terms: Terms) -> Self {
        Self { terms, ..self }
    }

    pub fn exercise(&self, id: &str) -> Accepted<&Exercise> {
        let missing = || {
            Rejection::wrong_call(
                format!("в курсе нет задания {}", quote(id)),
                format!("все задания: alg task list --course {}", self.path.display()),
            )
        };
        self.exercises.iter().find(|exercise| exercise.id == id).ok_or_else(missing)
    }

    /// Courses were made on Windows: case, slashes and look-alike letters may differ from the files'.
    fn locate(&self, written: &str) -> Option<PathBuf> {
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
        found.filter(|path| path.is_file())
    }

    fn file(&self, exercise: &Exercise, written: &str) -> Accepted<PathBuf> {
        self.locate(written).ok_or_else(|| {
            Rejection::of_file(
                &self.path,
                CourseFlaw::MissingFile { task: exercise.id.clone(), path: written.into() },
            )
        })
    }

    pub fn template(&self, exercise: &Exercise) -> Accepted<Source> {
        let written = exercise.template.as_ref().ok_or_else(|| self.lacks_checker(exercise))?;
        load::text(&self.file(exercise, written)?)
    }

    fn lacks_checker(&self, exercise: &Exercise) -> Box<Rejection> {
        Rejection::of_file(&self.path, CourseFlaw::NoTemplate { task: exercise.id.clone() })
    }

    /// The template as the pupil sees it.
    pub fn visible_template(&self, exercise: &Exercise) -> Accepted<String> {
        Ok(split(self.template(exercise)?.text()).0.replace(PROTECTED_LINE, ""))
    }

    pub fn fields<'e>(&self, exercise: &'e Exercise) -> Vec<Accepted<(&'e str, Field)>> {
        exercise
            .fields
            .iter()
            .map(|written| Ok((written.as_str(), load::field(&self.file(exercise, written)?)?)))
            .collect()
    }

    /// The references of an exercise that lead nowhere or to a bad file.
    pub fn flaws(&self, exercise: &Exercise) -> Vec<Rejection> {
        let template = exercise.template.as_ref().and_then(|_| self.template(exercise).err());
        template
            .into_iter()
            .chain(self.fields(exercise).into_iter().filter_map(Result::err))
            .map(|flaw| *flaw)
            .collect()
    }

    /// A sandbox with the course's files that the template names.
    fn world(&self, template: &Source) -> Sandbox {
        let mut world = Sandbox::default();
        for literal in syntax::tokens(template).into_iter().filter(|token| token.kind == Kind::Text)
        {
            let name = template.slice(literal.span).trim_matches(['"', '\'']);
            if let Some(bytes) = self
                .locate(name)
                .filter(|_| !name.contains(".."))
                .and_then(|path| storage::read(&path).ok())
            {
                world.give_file(Path::new(name), bytes);
            }
        }
        world
    }

    /// Runs the course's own checker on each field, and gives the lowest mark with the number of fields.
    pub fn mark(
        &self,
        exercise: &Exercise,
        answer: &Source,
        dialect: Dialect,
    ) -> Accepted<(Marked, usize)> {
        let template = self.template(exercise)?;
        let mut fields = self.fields(exercise).into_iter().collect::<Accepted<Vec<_>>>()?;
        fields.extend(fields.is_empty().then(|| ("", Field::default())));
        let own = own_part(answer);
        let whole = answer.rewritten(&format!("{own}{HIDDEN_PART}\n{}", split(template.text()).1));
        let compiled = compile(whole, Dialect { trusted_from: own.len(), ..dialect })?;
        let (checker, source) = (
            Checker::find(&compiled.executable).map_err(|_| self.lacks_checker(exercise))?,
            compiled.source(),
        );
        let world = self.world(&template);
        let results = fields.iter().map(|(name, field)| {
            let (mut world, mut robot) = (world.clone(), Robot::new(field.clone()));
            let report = checker.run(Run {
                settings: Settings::judged(
                    self.terms.seed,
                    self.terms.max_steps.unwrap_or(limits::CHECKER_STEPS),
                ),
                world: &mut world,
                actor: Some(&mut robot),
                observer: None,
            });
            let failure = report.ending.failure();
            // Only the checker knows the goal, so the picture blames no cell.
            let trial = Trial::judge(
                &Sample { field: field.clone(), forbidden: Vec::new(), draws: Vec::new() },
                robot,
                failure,
            );
            (
                report.mark.unwrap_or(0).clamp(0, FULL_MARK),
                name,
                Trial { missed: Vec::new(), extra: Vec::new(), ..trial },
                world,
            )
        });
        let mut marked = Marked {
            messages: compiled.warnings(),
            source: Some(source.clone()),
            ..Marked::default()
        };
        if let Some((mark, name, trial, world)) = results.min_by_key(|(mark, ..)| *mark) {
            let said = world
                .output()
                .lines()
                .rfind(|line| !line.trim().is_empty())
                .map_or("проверка ничего не сообщила".into(), |line| {
                    clip(line.trim(), 200)
                });
            let place = if name.is_empty() { String::new() } else { format!("поле {name}: ") };
            marked.reason = match &trial.failure {
                None if mark == FULL_MARK => "проверка курса пройдена".into(),
                None => place + &said,
                Some(_) => place + &trial.summary(source),
            };
            marked.mark = Some(mark);
            marked.messages.splice(..0, trial.diagnostic(source));
            marked.counterexamples.extend((mark < FULL_MARK && !name.is_empty()).then_some(trial));
        }
        if !keeps_protected_lines(&own, template.text()) {
            marked.reason += "; защищённые строки заготовки изменены";
        }
        Ok((marked, fields.len()))
    }
}

fn keeps_protected_lines(answer: &str, template: &str) -> bool {
    let code = |line: &str| {
        line.split('|').next().unwrap_or_default().split_whitespace().collect::<String>()
    };
    let mut written = answer.lines().map(code);
    let protected =
        template.lines().filter(|line| line.trim_end().ends_with(PROTECTED_LINE)).map(code);
    protected.filter(|line| !line.is_empty()).all(|line| written.any(|own| own == line))
}
