//! Notes what the pupil has done in the course.

use super::files::OpenFiles;
use crate::apps::tui::dialog::DialogBody;
use crate::apps::tui::lessons;
use crate::apps::tui::overlay::Overlay;
use crate::teaching::classroom::View;
use crate::teaching::debug::RunState;
use crate::teaching::lessons::{Material, Progress, Success};

impl OpenFiles {
    fn change_progress(&self, overlay: &mut Overlay, change: impl FnOnce(&mut Progress)) {
        if self
            .store
            .change_study(|study| change(&mut study.progress))
            .is_err()
        {
            overlay.notice = Some("Не получилось запомнить, что этот шаг сделан".into());
        }
    }

    /// Comes once the verdict is shown, and adds to it.
    pub fn note_success(&mut self, success: Success, view: View, overlay: &mut Overlay) {
        if let Some(Material::Task(id)) = self.origin.material() {
            self.change_progress(overlay, |own| own.add_task(&id, success.has_star()));
        }
        let shown = overlay.dialog.as_mut().map(|dialog| &mut dialog.body);
        if let Some(DialogBody::Page { text, .. }) = shown {
            *text += &lessons::congratulation(&success);
        }
        self.success = Some((success, view.document().source.text().into()));
    }

    /// An example is done once it has been run to its end. Some are meant to end in a failure.
    pub fn note_run(&mut self, view: View, overlay: &mut Overlay) {
        let Some(step) = self.origin.step.map(|place| place.step) else {
            return;
        };
        let is_done = match view.run_state() {
            Some(RunState::Done) => true,
            Some(RunState::Failed(_)) => !step.mend,
            _ => false,
        };
        if let Material::Example(path) = &step.opens
            && is_done
            && !std::mem::replace(&mut self.is_example_done, true)
        {
            self.change_progress(overlay, |own| own.examples.extend([path.clone()]));
        }
    }
}
