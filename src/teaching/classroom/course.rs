//! What differs where the open task is a KuMir course's, with a template and a hidden checker.

use super::for_kumir::ForKumir;
use super::{Classroom, Document};
use crate::actors::Setup;
use crate::actors::robot::ROBOT;
use crate::base::diagnostic::SourceResult;
use crate::language::eval::Executable;
use crate::language::syntax::layout::lay_out;
use crate::language::template_text::Protected;
use crate::teaching::debug::CourseCheck;
use crate::teaching::homework::Checking;
use crate::teaching::task::{Sample, Task};

impl Document {
    pub fn course_task(&self) -> Option<&Task> {
        self.task.as_deref().filter(|task| task.packed().is_some())
    }

    /// Whether its field and actors are the person's, and no task's.
    pub fn has_own_setup(&self) -> bool {
        self.task.as_ref().is_none_or(|task| task.is_lone())
    }

    pub fn protected(&self) -> Protected {
        let lines = self
            .task
            .as_ref()
            .map(|task| task.protected(self.source.text()));
        lines.unwrap_or_default()
    }

    /// What a file gets for this text of the editor's: the same, with its template's hidden lines.
    pub fn saved_text(&self, text: &str) -> String {
        let whole = self.task.as_ref().map(|task| task.for_kumir(text));
        whole.unwrap_or_else(|| text.into())
    }

    /// A checker can judge a run on any field, also one that the person has drawn.
    pub(super) fn present_sample(&self, program: &Executable) -> Sample {
        let uses_robot = program
            .tree
            .actors
            .iter()
            .any(|actor| actor.name == ROBOT.name);
        let mut setup = self.setup.clone();
        // A check reads nothing from the keyboard.
        setup.input.get_or_insert_default();
        let mut sample = Sample::for_checker(setup, String::new());
        sample.field_goal = sample.field_goal.filter(|_| uses_robot);
        sample
    }

    /// While the person types their own input, the first algorithm runs as in any program.
    fn is_checked(&self, program: &Executable) -> bool {
        let may_check = self.settings.check != Checking::Off;
        may_check && program.source.has_hidden() && (self.goal.is_some() || self.has_own_setup())
    }

    pub(super) fn start_of_run(&self, program: &Executable) -> (Setup, CourseCheck) {
        let Some(task) = self.course_task() else {
            return (self.setup.clone(), CourseCheck::default());
        };
        let sample = self.present_sample(program);
        let check = CourseCheck {
            is_on: self.is_checked(program),
            files: task.data_files(program, &sample),
        };
        let setup = if check.is_on {
            &sample.setup
        } else {
            &self.setup
        };
        (setup.clone(), check)
    }

    pub(super) fn formatted_answer(&self) -> Option<SourceResult<String>> {
        let task = self.course_task()?;
        Some(task.mended(&self.source).map(|mended| {
            let text = mended.source.text();
            let laid_out = lay_out(&mended.source, &mended.outline);
            task.protected(text).restored(text, &laid_out)
        }))
    }

    pub fn answer_for_kumir(&self, task: &Task) -> ForKumir<String> {
        let text = task.mended_text(&self.source);
        let note = "В файле запись программы исправлена так, как требует КуМир";
        ForKumir {
            content: task.for_kumir(&text),
            note: (text != self.source.text()).then(|| note.into()),
        }
    }
}

impl Classroom {
    /// What the present run is judged on, if anything says what is right on its field.
    pub(super) fn judged_sample(&self) -> Option<Sample> {
        let document = &self.document;
        let program = self.session.as_ref()?.program();
        if document.settings.check == Checking::Off || document.problem().is_some() {
            return None;
        }
        if document.course_task().is_none() {
            return document.goal.clone().filter(|_| !self.is_field_changed());
        }
        document
            .is_checked(program)
            .then(|| document.present_sample(program))
    }
}
