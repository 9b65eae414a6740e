//! The lines of a task's file between its version and its first section.

use crate::actors::ActorGoal;
use crate::actors::field::{Symmetry, decimal};
use crate::teaching::hunt::Contest;
use crate::teaching::sections;
use crate::teaching::task::judge::rules::{Construct, Rules};
use crate::teaching::task::{Question, TaskError, Variant};

/// What a task judges.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checks {
    pub field: bool,
    pub output: bool,
    pub drawing: bool,
    pub goals: Vec<&'static ActorGoal>,
}

impl Checks {
    /// Whether only a run of the model solution tells what is right.
    pub fn needs_model(&self) -> bool {
        self.output || self.drawing
    }
}

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub title: String,
    /// Absent where the file leaves it to the default.
    pub checks: Option<Checks>,
    pub rules: Rules,
    /// From 1, the easiest, to 3.
    pub level: Option<u8>,
    /// The most commands that earn a star, where that is not the model's count.
    pub star: Option<usize>,
    /// A wrong solution's points come from the statement's examples, as in the exam's task 16.
    pub is_marked_by_tests: bool,
    pub tolerance: Option<f64>,
    pub symmetry: Symmetry,
    /// The maze game that takes the place of fields and inputs.
    pub contest: Option<&'static Contest>,
    /// What is asked about the section `[программа]`.
    pub question: Option<Question>,
    /// Its set of numbers, where that is fixed.
    pub set: Option<u32>,
}

fn items(value: &str) -> impl Iterator<Item = &str> {
    value
        .split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

fn checks(value: &str) -> Result<Checks, TaskError> {
    let mut checks = Checks::default();
    for word in items(value).flat_map(str::split_whitespace) {
        match word.to_lowercase().as_str() {
            "поле" => checks.field = true,
            "вывод" => checks.output = true,
            "рисунок" => checks.drawing = true,
            "и" => {}
            other => checks
                .goals
                .push(ActorGoal::named(other).ok_or(TaskError::UnknownCheck)?),
        }
    }
    if checks == Checks::default() {
        return Err(TaskError::UnknownCheck);
    }
    Ok(checks)
}

fn constructs(value: &str) -> Result<Vec<Construct>, TaskError> {
    let named = |name| Construct::named(name).ok_or(TaskError::UnknownConstruct);
    items(value).map(named).collect()
}

impl Header {
    /// `head` starts with the version's line. A fault comes with the line that has it.
    pub fn read(head: &str, version: u32) -> Result<Self, (TaskError, &str)> {
        let mut header = Self::default();
        for line in sections::content(head).skip(1) {
            header
                .read_line(line, version)
                .map_err(|error| (error, line))?;
        }
        Ok(header)
    }

    fn read_line(&mut self, line: &str, version: u32) -> Result<(), TaskError> {
        let (key, value) = sections::setting(line).ok_or(TaskError::UnknownLine)?;
        match key.as_str() {
            "название" => {
                self.title = value.into();
                return Ok(());
            }
            "проверять" => self.checks = Some(checks(value)?),
            "игра" => self.contest = Some(Contest::named(value).ok_or(TaskError::UnknownGame)?),
            "нужно" => self.rules.required.extend(constructs(value)?),
            "нельзя" => self.rules.forbidden.extend(constructs(value)?),
            "команд не больше" => {
                let most = value
                    .parse()
                    .map_err(|_| TaskError::BadNumber("команд не больше: 10"))?;
                self.rules.most_commands = Some(most);
            }
            "уровень" => {
                let level = value.parse().ok().filter(|level| (1..=3).contains(level));
                self.level = Some(level.ok_or(TaskError::BadLevel)?);
            }
            "звезда" => {
                let most = value.parse().ok().filter(|&most| most > 0);
                self.star = Some(most.ok_or(TaskError::BadNumber("звезда: 10"))?);
            }
            "баллы" if value.to_lowercase() == "по тестам" => {
                self.is_marked_by_tests = true
            }
            "баллы" => return Err(TaskError::UnknownScoring),
            "точность" => {
                let tolerance = decimal(value).filter(|&tolerance| tolerance > 0.0);
                self.tolerance = Some(tolerance.ok_or(TaskError::BadNumber("точность: 0.01"))?);
            }
            "вариант" => match value.parse().map_err(TaskError::UnknownVariant)? {
                Variant::Turn(symmetry) => self.symmetry = symmetry,
                Variant::Numbers(set) => self.set = Some(set),
            },
            "вопрос" => {
                self.question = Some(Question::named(value).ok_or(TaskError::UnknownQuestion)?);
            }
            _ => return Err(TaskError::UnknownLine),
        }
        match self.least_version() {
            least if least > version => Err(TaskError::NeedsVersion(least)),
            _ => Ok(()),
        }
    }

    /// Of a header that has more than a title.
    fn least_version(&self) -> u32 {
        let mut constructs = self.rules.required.iter().chain(&self.rules.forbidden);
        let names_new =
            constructs.any(|own| matches!(own, Construct::Function | Construct::Recursion));
        if names_new || self.level.is_some() || self.star.is_some() {
            3
        } else {
            2
        }
    }
}
