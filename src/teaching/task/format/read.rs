//! Makes a task from the sections of its file.

use std::sync::Arc;

use super::header::Checks;
use super::outline::{Part, Section, TaskFile, misspelt_heading};
use super::{copy, variant};
use crate::actors;
use crate::actors::builder::BUILDER;
use crate::actors::field::Symmetry;
use crate::actors::{ActorKind, Setup};
use crate::base::diagnostic::{Rejection, SourceResult, ToDiagnostic};
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::analyze::compile;
use crate::language::eval::Executable;
use crate::teaching::course;
use crate::teaching::shipped;
use crate::teaching::task::family::generator::Generator;
use crate::teaching::task::family::recipe::Recipe;
use crate::teaching::task::pattern::Pattern;
use crate::teaching::task::{Key, Problem, Task, TaskError};

fn program(source: Source, part: Part, dialect: Dialect) -> SourceResult<Arc<Executable>> {
    compile(source, dialect).map_err(|mut rejection| {
        let error = TaskError::BrokenProgram(part.heading());
        rejection.diagnostics.insert(0, error.describe());
        rejection
    })
}

struct Reader<'a> {
    source: &'a Source,
    outline: &'a TaskFile,
    symmetry: Symmetry,
}

impl Reader<'_> {
    fn refuse<T>(&self, error: TaskError) -> SourceResult<T> {
        Err(Rejection::new(self.source, error.describe()))
    }

    fn checks(&self) -> Checks {
        let header = &self.outline.header;
        if header.contest.is_some() || header.question.is_some() {
            return Checks::default();
        }
        let mut goals = Vec::new();
        for kind in ActorKind::all() {
            if self.outline.find(Part::Actor(kind)).is_some() {
                goals.extend(kind.goals().first());
            }
        }
        self.outline.header.checks.clone().unwrap_or(Checks {
            field: goals.is_empty(),
            goals,
            ..Checks::default()
        })
    }

    fn recipe(&self) -> SourceResult<Recipe> {
        let checks = self.checks();
        let pattern = |section: &Section| {
            let source = section.source(self.source);
            Pattern::read(&source, self.outline.version, checks.field)
        };
        let patterns: Vec<_> = self
            .outline
            .all(Part::Field)
            .map(pattern)
            .collect::<SourceResult<_>>()?;
        let generator = match self.outline.find(Part::Generator) {
            None if patterns.is_empty() && checks.field => return self.refuse(TaskError::NoFields),
            None => None,
            Some(section) if patterns.is_empty() => Some(self.generator(section)?),
            Some(section) => {
                let error = TaskError::FieldsAndGenerator.at(section.place);
                return Err(Rejection::new(self.source, error));
            }
        };
        Ok(Recipe {
            ready: Vec::new(),
            patterns,
            generator,
            inputs: self
                .outline
                .all(Part::Input)
                .map(Section::without_comments)
                .collect(),
            setups: self.setups()?,
        })
    }

    fn generator(&self, section: &Section) -> SourceResult<Generator> {
        let dialect = Dialect {
            implicit: &BUILDER,
            ..actors::dialect()
        };
        program(section.source(self.source), Part::Generator, dialect).map(Generator::new)
    }

    /// One for each of an actor's sections. An actor with a goal and no section starts as usual.
    fn setups(&self) -> SourceResult<Vec<Setup>> {
        let goals = self.checks().goals;
        let mut usual = Setup::default();
        for kind in ActorKind::all() {
            if let Some(start) = kind.start
                && kind.goals().iter().any(|goal| goals.contains(&goal))
            {
                usual.put(start());
            }
        }
        let mut setups = Vec::new();
        for section in &self.outline.sections {
            if let Part::Actor(ActorKind {
                file: Some(file), ..
            }) = section.part
            {
                let mut setup = usual.clone();
                setup.read(file, &section.source(self.source))?;
                setups.push(setup);
            }
        }
        if setups.is_empty() && !goals.is_empty() {
            setups.push(usual);
        }
        Ok(setups)
    }

    fn key(&self) -> SourceResult<Key> {
        let contest = self.outline.header.contest;
        let plain = actors::dialect().untrusted();
        let dialect = contest.map_or(plain, |own| own.series.rules.dialect(plain));
        if let Some(section) = self.outline.find(Part::Solution) {
            let source = section.source(self.source);
            let turned = source.rewritten(&variant::program(self.symmetry, source.text()));
            return program(turned, Part::Solution, dialect).map(Key::Model);
        }
        match self.outline.find(Part::Answers) {
            Some(section) => copy::read_answers(&section.source(self.source)).map(Key::Answers),
            None if let Some(model) = contest.and_then(|own| shipped::text(own.model)) => {
                compile(self.source.rewritten(model), dialect).map(Key::Model)
            }
            None => self.refuse(TaskError::NoSolution),
        }
    }

    fn starter(&self, key: &Key) -> String {
        if let Key::Typed(problem) = key {
            return problem.write(&[]);
        }
        if let Some(section) = self.outline.find(Part::Starter) {
            return variant::program(self.symmetry, section.text()) + "\n";
        }
        let contest = self.outline.header.contest;
        if let Some(template) = contest.and_then(|own| shipped::text(own.template)) {
            return template.to_owned();
        }
        let mut text = String::new();
        if let Key::Model(solution) = key {
            for actor in &solution.tree.actors {
                text += &format!("использовать {}\n", actor.name);
            }
        }
        text + "алг\nнач\n  \nкон\n"
    }

    fn statement(&self) -> String {
        let written = self.outline.statement();
        let written = written.trim();
        let mut text = variant::statement(self.symmetry, written).unwrap_or_else(|| {
            format!(
                "{written}\n\nВ этом варианте всё {}.",
                self.symmetry.describe()
            )
        });
        if let Some(question) = self.outline.header.question {
            return format!("{text}\n\n{}", question.text()).trim_start().into();
        }
        let rules = self.outline.header.rules.describe();
        if !rules.is_empty() {
            text += &format!("\n\n{rules}");
        }
        text
    }
}

impl Task {
    pub fn read(source: Source) -> SourceResult<Self> {
        if course::is_packed(source.text()) {
            return course::read_task(source);
        }
        TaskFile::read(&source)
            .and_then(|outline| Self::assemble(source.clone(), outline))
            .map_err(|fault| misspelt_heading(&source).unwrap_or(fault))
    }

    /// Messages show the lines of `source`, which the outline was read from before any edits.
    pub fn assemble(source: Source, outline: TaskFile) -> SourceResult<Self> {
        let set = outline.header.set.unwrap_or(0);
        Self::assemble_set(source, outline, set)
    }

    /// The same with this set of numbers, if its answer is typed.
    pub(in crate::teaching::task) fn assemble_set(
        source: Source,
        outline: TaskFile,
        set: u32,
    ) -> SourceResult<Self> {
        if outline.header.question.is_none() && outline.find(Part::Program).is_some() {
            return Err(Rejection::new(&source, TaskError::NoQuestion.describe()));
        }
        let symmetry = outline.header.symmetry;
        let reader = Reader {
            source: &source,
            outline: &outline,
            symmetry,
        };
        let mut recipe = reader.recipe()?;
        let key = match outline.header.question {
            None => reader.key()?,
            Some(question) => {
                let problem = Problem::draw(&source, &outline, &recipe, question, set)?;
                recipe = Recipe {
                    ready: problem.runs.iter().map(|run| run.sample.clone()).collect(),
                    ..Recipe::default()
                };
                Key::Typed(Box::new(problem))
            }
        };
        let title = &outline.header.title;
        Ok(Self {
            title: variant::statement(symmetry, title).unwrap_or_else(|| title.clone()),
            statement: reader.statement(),
            starter: reader.starter(&key),
            checks: reader.checks(),
            symmetry,
            recipe,
            key,
            model_reader: Default::default(),
            built_in: false,
            course: None,
            outline,
            source,
        })
    }
}
