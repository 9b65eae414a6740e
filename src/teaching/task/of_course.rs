//! What a task from a KuMir course has beside a usual one.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::family::recipe::Recipe;
use super::format::header::Checks;
use super::format::outline::TaskFile;
use super::{CheckerKey, FieldGoal, JudgeOptions, Key, Sample, Task, Trial};
use crate::actors;
use crate::actors::Setup;
use crate::actors::field::Symmetry;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::language::analyze::Analysis;
use crate::language::eval::Executable;
use crate::language::format::mend_by;
use crate::language::template_text;
use crate::language::template_text::Protected;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CoursePlace {
    /// The name of the course's own file.
    pub file: String,
    pub id: String,
}

#[derive(Clone)]
pub struct CoursePart {
    /// Absent for a lone program with a checker in it.
    pub place: Option<CoursePlace>,
    /// The statement. It is not safe to show as it is.
    pub html: String,
    /// With its markers. Empty where its file is missing.
    pub template: String,
}

impl Sample {
    /// Only the checker knows the goal, so a picture of it blames no cell.
    pub fn for_checker(setup: Setup, label: String) -> Self {
        let goal = |field: &_| FieldGoal {
            is_judged: false,
            ..FieldGoal::new(Clone::clone(field))
        };
        Self {
            field_goal: setup.field().map(goal).map(Arc::new),
            is_example: true,
            setup,
            label,
            ..Self::default()
        }
    }
}

impl Task {
    /// `source` is the packed task.
    pub fn of_course(
        source: Source,
        title: String,
        statement: String,
        part: CoursePart,
        checked: SourceResult<(CheckerKey, Vec<Sample>)>,
    ) -> Self {
        let (key, ready) = match checked {
            Ok((key, samples)) => (Key::Checker(Box::new(key)), samples),
            Err(fault) => (Key::Broken(fault), Vec::new()),
        };
        Self {
            title,
            statement,
            starter: template_text::for_editor(&part.template, actors::dialect()),
            symmetry: Symmetry::Plain,
            checks: Checks::default(),
            recipe: Recipe {
                ready,
                ..Recipe::default()
            },
            key,
            model_reader: OnceLock::new(),
            source,
            outline: TaskFile::default(),
            built_in: false,
            course: Some(part),
        }
    }

    pub fn course(&self) -> Option<&CoursePlace> {
        self.course.as_ref()?.place.as_ref()
    }

    /// The text that it was read from, which is also its pupil's copy.
    pub fn packed(&self) -> Option<&str> {
        self.course.as_ref().map(|_| self.source.text())
    }

    pub fn statement_html(&self) -> Option<&str> {
        self.course.as_ref().map(|part| part.html.as_str())
    }

    /// A lone program with a checker has no field of its own, and is checked on the person's.
    pub fn is_lone(&self) -> bool {
        self.course.is_some() && self.course().is_none()
    }

    /// A lone program's task with this for its only sample.
    pub fn on_sample(&self, sample: Sample) -> Option<Self> {
        let part = self.course.clone().filter(|_| self.is_lone())?;
        Some(Self::of_course(
            self.source.clone(),
            self.title.clone(),
            self.statement.clone(),
            part,
            Ok((self.checker()?.clone(), vec![sample])),
        ))
    }

    /// Fails where a course's task could check no answer.
    pub fn check_template(&self) -> SourceResult<()> {
        if self.course.is_some() {
            self.analyze(&self.source.rewritten(&self.starter), actors::dialect())?;
        }
        Ok(())
    }

    /// The lines of an answer that its template protects.
    pub fn protected(&self, answer: &str) -> Protected {
        let template = self.course.as_ref().map_or("", |part| &part.template);
        Protected::of(answer, template)
    }

    /// An answer in KuMir's spelling, as far as that leaves its protected lines alone.
    pub fn mended(&self, answer: &Source) -> SourceResult<Analysis> {
        let protected = self.protected(answer.text());
        mend_by(answer.text(), |text| {
            if !protected.are_in(text) {
                return Err(Rejection::wrong_call(Protected::REFUSAL, ""));
            }
            let analysis = self.analyze(&answer.rewritten(text), actors::dialect())?;
            analysis.executable().map(|_| analysis)
        })
    }

    /// The same, or the answer as it is where it has errors.
    pub fn mended_text(&self, answer: &Source) -> String {
        let mended = self.mended(answer).map(|mended| mended.source);
        mended.as_ref().unwrap_or(answer).text().to_owned()
    }

    /// An answer with its template's markers and hidden lines, if it has a template.
    pub fn for_kumir(&self, answer: &str) -> String {
        match &self.course {
            Some(part) => template_text::for_kumir(answer, &part.template),
            None => answer.into(),
        }
    }

    /// The course's files that a run of an answer may read.
    pub fn data_files(&self, program: &Executable, sample: &Sample) -> Vec<(String, Vec<u8>)> {
        let files = self.checker().map(|key| key.data_files(program, sample));
        files.unwrap_or_default()
    }

    /// One run of an answer. Absent where a checker's run says nothing sure about it.
    pub fn trial(
        &self,
        program: &Executable,
        sample: &Sample,
        options: JudgeOptions,
    ) -> Option<Trial> {
        match self.checker() {
            Some(key) => key.trial(program, sample, options).ok(),
            None => Some(Trial::run(program, sample, options, None)),
        }
    }
}
