//! The `.homework` format. `docs/homework.md` describes it.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::class_list::{self, Entry, Fault};
use super::{HomeworkError, HomeworkId, Scale, Settings, has_personal, stamp};
use crate::base::diagnostic::{Rejection, SourceResult, ToDiagnostic};
use crate::base::source::Source;
use crate::base::{limits, spelling};
use crate::teaching::sections::{self, Pieces};
use crate::teaching::trainer;

pub(super) const VERSION: u32 = 2;
pub(super) const FIRST_WORDS: &str = "домашняя работа";
const USUAL_POINTS: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed {
    pub name: String,
    /// From 1.
    pub variant: usize,
}

impl Listed {
    pub fn line(&self) -> String {
        format!("{}: {}", self.name, self.variant)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plan {
    /// Absent until it is handed out.
    pub id: Option<HomeworkId>,
    pub title: String,
    /// Each with its points.
    pub tasks: Vec<(String, u32)>,
    pub scale: Scale,
    pub variants: usize,
    pub class: Vec<Listed>,
    #[serde(default)]
    pub settings: Settings,
    /// What the pupils' own tasks are drawn from. It comes with the id, and no pupil gets it.
    #[serde(skip)]
    pub secret: Option<HomeworkId>,
}

#[derive(Clone, Copy)]
enum Section {
    Tasks,
    Class,
}

impl Section {
    fn named(heading: &str) -> Option<Self> {
        match heading {
            "задачи" => Some(Self::Tasks),
            "класс" => Some(Self::Class),
            _ => None,
        }
    }
}

/// A line of the form `name: number`. A Windows path has a colon of its own.
fn with_number(line: &str) -> (&str, Option<&str>) {
    match line.rsplit_once(':') {
        Some((name, number)) if !number.contains(['/', '\\']) => (name.trim(), Some(number.trim())),
        _ => (line, None),
    }
}

/// The number in «3 балла» or «вариант 2».
fn only_number(text: &str) -> Option<usize> {
    text.trim_matches(|c: char| c.is_alphabetic() || c.is_whitespace())
        .parse()
        .ok()
}

impl Plan {
    /// The title of tasks that are marked with no homework's file.
    pub const UNTITLED: &str = "Задачи";

    pub fn new(title: &str, tasks: &[String]) -> Self {
        Self {
            id: None,
            title: title.into(),
            tasks: tasks.iter().map(|id| (id.clone(), USUAL_POINTS)).collect(),
            scale: Scale::default(),
            variants: 1,
            class: Vec::new(),
            settings: Settings::default(),
            secret: None,
        }
    }

    pub fn read(source: &Source) -> SourceResult<Self> {
        Ok(Self::read_with_entries(source)?.0)
    }

    /// All that stands above the sections of a homework's text.
    pub(super) fn head(text: &str) -> &str {
        sections::cut(text, Section::named).head
    }

    /// With the entry of each pupil of the class.
    fn read_with_entries(source: &Source) -> SourceResult<(Self, Vec<Entry<'_>>)> {
        let refuse = |error, line| refusal(source, (error, str::trim(line)));
        let Some(first) = sections::content(source.text()).next() else {
            return Err(Rejection::new(source, HomeworkError::NoVersion.describe()));
        };
        check_version(first).map_err(|error| refuse(error, first))?;

        let Pieces { head, sections } = sections::cut(source.text(), Section::named);
        let mut plan = Self::new("Домашняя работа", &[]);
        let lines = sections.iter().flat_map(|own| sections::content(own.body));
        let most_variants = if has_personal(lines.map(|line| with_number(line).0)) {
            limits::PERSONAL_VARIANTS
        } else {
            limits::VARIANTS
        };
        for line in sections::content(head).skip(1) {
            plan.read_header(line, most_variants)
                .map_err(|error| refuse(error, line))?;
        }
        let mut class = Vec::new();
        for section in sections {
            for line in sections::content(section.body) {
                if line.trim().starts_with('[') {
                    return Err(refuse(HomeworkError::UnknownLine, line));
                }
                match section.kind {
                    Section::Tasks => plan
                        .add_task(line.trim())
                        .map_err(|error| refuse(error, line))?,
                    // A tab at its start is an empty column.
                    Section::Class => class.push(class_list::without_comment(line)),
                }
            }
        }
        if plan.tasks.is_empty() {
            return Err(Rejection::new(source, HomeworkError::NoTasks.describe()));
        }
        let entries = class_list::read(&class, &plan).map_err(|fault| refusal(source, fault))?;
        check_names(&entries).map_err(|fault| refusal(source, fault))?;
        if plan.is_personal() {
            plan.seat(&entries);
            return Ok((plan, entries));
        }
        for (index, entry) in entries.iter().enumerate() {
            // In this format every line of the list takes a turn, a header too.
            let in_turn = (index + entry.titles_above) % plan.variants + 1;
            plan.class.push(Listed {
                name: entry.name.clone(),
                variant: entry.variant.unwrap_or(in_turn),
            });
        }
        Ok((plan, entries))
    }

    /// Takes the class from a list as a teacher has pasted or exported it. Unless the list gives
    /// a variant, whoever was in the class keeps theirs, and a newcomer gets the rarest one.
    pub fn read_class(&mut self, list: &Source) -> SourceResult<()> {
        let lines: Vec<_> = list.text().lines().collect();
        let entries = class_list::read(&lines, self).map_err(|fault| refusal(list, fault))?;
        if entries.is_empty() && !list.text().trim().is_empty() {
            return Err(Rejection::new(list, HomeworkError::NoPupils.describe()));
        }
        check_names(&entries).map_err(|fault| refusal(list, fault))?;
        self.seat(&entries);
        Ok(())
    }

    fn seat(&mut self, entries: &[Entry]) {
        let variants = 1..=self.last_variant();
        let known = |pupil: &Listed| (name_key(&pupil.name), pupil.variant);
        let mut former: HashMap<_, _> = self.class.iter().map(known).collect();
        former.retain(|_, variant| variants.contains(variant));
        let fixed = |entry: &Entry| {
            entry
                .variant
                .or(former.get(&name_key(&entry.name)).copied())
        };
        let mut sizes: BTreeMap<_, _> = variants.map(|variant| (variant, 0)).collect();
        for variant in entries.iter().filter_map(fixed) {
            *sizes.entry(variant).or_default() += 1;
        }
        self.class.clear();
        for entry in entries {
            self.class.push(Listed {
                name: entry.name.clone(),
                variant: fixed(entry).unwrap_or_else(|| join_rarest(&mut sizes)),
            });
        }
    }

    /// The same file with each pupil's variant written down, so that editing the list moves none.
    /// Absent where there is nothing to write.
    pub fn with_variants_written(source: &Source) -> SourceResult<Option<String>> {
        let (plan, entries) = Self::read_with_entries(source)?;
        if plan.last_variant() == 1 || entries.iter().all(|entry| entry.variant.is_some()) {
            return Ok(None);
        }
        let pupils: Vec<_> = entries.iter().zip(&plan.class).collect();
        let mut text = source.text().to_owned();
        for on_line in pupils
            .chunk_by(|a, b| std::ptr::eq(a.0.line, b.0.line))
            .rev()
        {
            let line = on_line[0].0.line;
            let written = match on_line {
                [(entry, _), ..] if entry.variant.is_some() => continue,
                [(_, pupil)] => format!("{}: {}", line.trim_end_matches([' ', ':']), pupil.variant),
                _ => Vec::from_iter(on_line.iter().map(|(_, pupil)| pupil.line())).join("\n"),
            };
            let span = source.span_of(line);
            text.replace_range(span.start()..span.end(), &written);
        }
        Ok(Some(text))
    }

    fn read_header(&mut self, line: &str, most_variants: usize) -> Result<(), HomeworkError> {
        let (key, value) = sections::setting(line).ok_or(HomeworkError::UnknownLine)?;
        match key.as_str() {
            "название" if value.is_empty() => {}
            "название" => self.title = value.into(),
            "оценки" => self.scale = Scale::read(value).ok_or(HomeworkError::BadScale)?,
            "вариантов" if only_number(value) > Some(most_variants) => {
                return Err(HomeworkError::TooLong);
            }
            "вариантов" => {
                let variants =
                    only_number(value).filter(|count| (1..=most_variants).contains(count));
                self.variants = variants.ok_or(HomeworkError::BadVariants)?;
            }
            stamp::ID => self.id = Some(HomeworkId::read(value).ok_or(HomeworkError::BadId)?),
            stamp::SECRET => {
                self.secret = Some(HomeworkId::read(value).ok_or(HomeworkError::BadSecret)?);
            }
            stamp::PLACE | stamp::TASKS => {}
            _ => self.settings.read(&key, value)?,
        }
        Ok(())
    }

    fn add_task(&mut self, line: &str) -> Result<(), HomeworkError> {
        let (id, points) = with_number(line);
        let id = trainer::usual_id(id).unwrap_or_else(|| id.into());
        let points = match points.map(only_number) {
            None => USUAL_POINTS,
            Some(Some(points @ 1..=100)) => points as u32,
            Some(_) => return Err(HomeworkError::BadPoints),
        };
        if self
            .tasks
            .iter()
            .any(|(known, _)| super::short_id(known) == super::short_id(&id))
        {
            return Err(HomeworkError::SecondTask);
        }
        if self.tasks.len() == limits::HOMEWORK_TASKS {
            return Err(HomeworkError::TooLong);
        }
        self.tasks.push((id, points));
        Ok(())
    }

    pub fn write(&self) -> String {
        let mut text = format!(
            "{FIRST_WORDS} {VERSION}\nназвание: {}\nоценки: {}\nвариантов: {}\n",
            self.title,
            self.scale.describe(),
            self.variants
        );
        text += "\n; Для контрольной. Проверка у ученика: полная, примеры или нет.\n";
        for line in self.settings.lines() {
            text += &format!("{line}\n");
        }
        if let Some(id) = &self.id {
            text += &format!("{}: {id}\n", stamp::ID);
        }
        if let Some(secret) = &self.secret {
            text += &format!("{}: {secret}\n", stamp::SECRET);
        }
        text += "\n[задачи]\n; Имя готовой задачи или файл .task, а после двоеточия — баллы.\n";
        for (id, points) in &self.tasks {
            text += &format!("{id}: {points}\n");
        }
        text += "\n[класс]\n; По желанию: фамилия и имя, по одному в строке, а после двоеточия — вариант.\n";
        for pupil in &self.class {
            text += &format!("{}\n", pupil.line());
        }
        text
    }
}

fn name_key(name: &str) -> (usize, String) {
    (name.len(), spelling::folded(name))
}

fn check_names<'a>(entries: &[Entry<'a>]) -> Result<(), Fault<'a>> {
    let mut names = HashSet::new();
    let mut entries = entries.iter();
    match entries.find(|entry| !names.insert(name_key(&entry.name))) {
        Some(twin) => Err((HomeworkError::SecondPupil, twin.line)),
        None => Ok(()),
    }
}

/// `sizes` has how many pupils each variant has.
fn join_rarest(sizes: &mut BTreeMap<usize, usize>) -> usize {
    let Some((&variant, size)) = sizes.iter_mut().min_by_key(|(_, size)| **size) else {
        return 1;
    };
    *size += 1;
    variant
}

fn refusal(source: &Source, (error, line): Fault) -> Box<Rejection> {
    Rejection::new(source, error.at(source.span_of(line)))
}

fn check_version(line: &str) -> Result<(), HomeworkError> {
    match sections::version(line, FIRST_WORDS) {
        Some(1..=VERSION) => Ok(()),
        Some(other) => Err(HomeworkError::NewerVersion(other.to_string())),
        None => Err(HomeworkError::NoVersion),
    }
}
