//! Keeps a task that was made in the editor.

use super::{Refusal, SlipPlace};
use crate::base::diagnostic::Rejection;
use crate::base::source::Source;
use crate::teaching::journal::Journal;
use crate::teaching::journal::records::OwnTask;
use crate::teaching::task::{Family, JudgeOptions, Task};

/// The letters of a title that go into its task's id, which names files in a handout.
const ID_LENGTH: usize = 30;

impl Journal {
    /// A new task never replaces another, even one of the same title, and the very same text is kept
    /// once. Gives its id.
    pub(super) fn save_task(&mut self, id: Option<String>, text: &str) -> Result<String, Refusal> {
        let task = Task::read(Source::new("задача", text))?;
        let title = SlipPlace::Title.name(&task.title, "Назовите задачу.")?;
        if task.statement.trim().is_empty() {
            return Err(SlipPlace::Tasks.slip("Напишите условие.").into());
        }
        if task.is_pupils_copy() {
            let hint = "откройте свой файл задачи: в нём есть решение";
            return Err(Rejection::wrong_call("это копия задачи для ученика", hint).into());
        }
        match task.problem() {
            Some(_) => task.check_problems().map(drop)?,
            None => Family::of(&task, JudgeOptions::default()).map(drop)?,
        }
        let id = id.filter(|id| self.tasks.has(id));
        let same = self.tasks.iter().find(|(_, own)| own.text == text);
        let id = id.or(same.map(|(id, _)| id.to_owned()));
        let id = id.unwrap_or_else(|| self.unused_task_id(&title));
        let text = text.into();
        self.put(&id, OwnTask { title, text });
        Ok(id)
    }

    fn unused_task_id(&self, title: &str) -> String {
        let title = String::from_iter(title.to_lowercase().chars().take(ID_LENGTH));
        let words = title.split(|c: char| !c.is_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let name = if words.is_empty() {
            "задача".into()
        } else {
            words.join("-")
        };
        let mut id = name.clone();
        for number in 2.. {
            if !self.tasks.has(&id) {
                break;
            }
            id = format!("{name}-{number}");
        }
        id
    }
}
