//! The `.homework` format. `docs/homework.md` describes it.

use serde::{Deserialize, Serialize};

use super::HomeworkError;
use crate::base::diagnostic::{Accepted, Rejection, ToDiagnostic};
use crate::base::source::Source;
use crate::base::{limits, spelling};

const VERSION: &str = "1";
const FIRST_WORDS: &str = "домашняя работа";
const USUAL_POINTS: u32 = 2;

/// The least percentages of the points for a 5, a 4 and a 3.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale([u32; 3]);

impl Default for Scale {
    fn default() -> Self {
        Self([85, 65, 40])
    }
}

impl Scale {
    fn read(text: &str) -> Option<Self> {
        let numbers = text
            .split(|c: char| !c.is_ascii_digit())
            .filter(|digits| !digits.is_empty());
        let numbers: Vec<u32> = numbers.map(str::parse).collect::<Result<_, _>>().ok()?;
        match numbers[..] {
            [5, five, 4, four, 3, three] if five <= 100 && five > four && four > three => {
                Some(Self([five, four, three]))
            }
            _ => None,
        }
    }

    pub fn describe(self) -> String {
        let [five, four, three] = self.0;
        format!("5 от {five}%, 4 от {four}%, 3 от {three}%")
    }

    /// The five-point mark.
    pub fn grade(self, points: f64, most: u32) -> u8 {
        let reached = self
            .0
            .iter()
            .filter(|&&least| points * 100.0 >= f64::from(least * most));
        2 + reached.count() as u8
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub name: String,
    /// From 1.
    pub variant: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub title: String,
    /// Each with its points.
    pub tasks: Vec<(String, u32)>,
    pub scale: Scale,
    pub variants: usize,
    pub class: Vec<Listed>,
}

#[derive(Clone, Copy)]
enum Section {
    Header,
    Tasks,
    Class,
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
    pub fn new(title: &str, tasks: &[String]) -> Self {
        Self {
            title: title.into(),
            tasks: tasks.iter().map(|id| (id.clone(), USUAL_POINTS)).collect(),
            scale: Scale::default(),
            variants: 1,
            class: Vec::new(),
        }
    }

    pub fn read(source: &Source) -> Accepted<Self> {
        let refuse =
            |error: HomeworkError, line| Rejection::new(source, error.at(source.span_of(line)));
        let lines = source.text().lines().map(str::trim);
        let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with(';'));
        let Some(first) = lines.next() else {
            return Err(Rejection::new(source, HomeworkError::NoVersion.describe()));
        };
        check_version(first).map_err(|error| refuse(error, first))?;

        let mut plan = Self::new("Домашняя работа", &[]);
        let mut section = Section::Header;
        for line in lines {
            let outcome = match (line.to_lowercase().as_str(), section) {
                ("[задачи]", _) => {
                    section = Section::Tasks;
                    continue;
                }
                ("[класс]", _) => {
                    section = Section::Class;
                    continue;
                }
                _ if line.starts_with('[') => Err(HomeworkError::UnknownLine),
                (_, Section::Header) => plan.read_header(line),
                (_, Section::Tasks) => plan.add_task(line),
                (_, Section::Class) => plan.add_pupil(line),
            };
            outcome.map_err(|error| refuse(error, line))?;
        }
        if plan.tasks.is_empty() {
            return Err(Rejection::new(source, HomeworkError::NoTasks.describe()));
        }
        Ok(plan)
    }

    fn read_header(&mut self, line: &str) -> Result<(), HomeworkError> {
        let (key, value) = line.split_once(':').ok_or(HomeworkError::UnknownLine)?;
        let value = value.trim();
        match key.trim().to_lowercase().as_str() {
            "название" if value.is_empty() => {}
            "название" => self.title = value.into(),
            "оценки" => self.scale = Scale::read(value).ok_or(HomeworkError::BadScale)?,
            "вариантов" if only_number(value) > Some(limits::VARIANTS) => {
                return Err(HomeworkError::TooLong);
            }
            "вариантов" => {
                let variants =
                    only_number(value).filter(|count| (1..=limits::VARIANTS).contains(count));
                self.variants = variants.ok_or(HomeworkError::BadVariants)?;
            }
            _ => return Err(HomeworkError::UnknownLine),
        }
        Ok(())
    }

    fn add_task(&mut self, line: &str) -> Result<(), HomeworkError> {
        let (id, points) = with_number(line);
        let points = match points.map(only_number) {
            None => USUAL_POINTS,
            Some(Some(points @ 1..=100)) => points as u32,
            Some(_) => return Err(HomeworkError::BadPoints),
        };
        if self
            .tasks
            .iter()
            .any(|(known, _)| super::short_id(known) == super::short_id(id))
        {
            return Err(HomeworkError::SecondTask);
        }
        if self.tasks.len() == limits::HOMEWORK_TASKS {
            return Err(HomeworkError::TooLong);
        }
        self.tasks.push((id.into(), points));
        Ok(())
    }

    /// A pupil with no variant of their own gets the next one in turn.
    pub fn add_pupil(&mut self, line: &str) -> Result<(), HomeworkError> {
        let (name, variant) = with_number(line);
        let variant = match variant.map(only_number) {
            None => self.class.len() % self.variants + 1,
            Some(Some(variant)) if (1..=self.variants).contains(&variant) => variant,
            Some(_) => return Err(HomeworkError::NoSuchVariant(self.variants)),
        };
        // A list pasted from a register has numbers and tabs.
        let name = name.trim_start_matches(|c: char| c.is_ascii_digit() || ".)".contains(c));
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.is_empty() {
            return Err(HomeworkError::UnknownLine);
        }
        if self.class.len() == limits::PUPILS {
            return Err(HomeworkError::TooLong);
        }
        let folded = spelling::folded(&name);
        let is_same = |known: &Listed| {
            known.name.len() == name.len() && spelling::folded(&known.name) == folded
        };
        if self.class.iter().any(is_same) {
            return Err(HomeworkError::SecondPupil);
        }
        self.class.push(Listed { name, variant });
        Ok(())
    }

    pub fn write(&self) -> String {
        let mut text = format!(
            "{FIRST_WORDS} {VERSION}\nназвание: {}\nоценки: {}\nвариантов: {}\n",
            self.title,
            self.scale.describe(),
            self.variants
        );
        text += "\n[задачи]\n; Имя готовой задачи или файл .task, а после двоеточия — баллы.\n";
        for (id, points) in &self.tasks {
            text += &format!("{id}: {points}\n");
        }
        text += "\n[класс]\n; По желанию: фамилия и имя, по одному в строке, а после двоеточия — вариант.\n";
        for Listed { name, variant } in &self.class {
            text += &format!("{name}: {variant}\n");
        }
        text
    }
}

fn check_version(line: &str) -> Result<(), HomeworkError> {
    match line.to_lowercase().strip_prefix(FIRST_WORDS).map(str::trim) {
        Some(VERSION) => Ok(()),
        Some(other) if other.parse::<u32>().is_ok() => {
            Err(HomeworkError::NewerVersion(other.into()))
        }
        _ => Err(HomeworkError::NoVersion),
    }
}
