//! What a pupil gets for a right solution: perhaps a star, and a look at the model.

use crate::base::russian::count;
use crate::language::eval::Executable;
use crate::teaching::classroom::View;
use crate::teaching::homework::Checking;
use crate::teaching::task::{Task, Verdict, commands_in};

pub struct Success {
    commands: usize,
    /// The most commands that earn the star, where the task has one.
    star: Option<usize>,
    /// Its text and its count of commands. A pupil's copy and a course have none.
    model: Option<(String, usize)>,
}

fn commands(number: usize) -> String {
    count(number, ["команда", "команды", "команд"])
}

impl Success {
    /// Absent unless the solution has earned all its points.
    pub fn of(task: &Task, program: &Executable, verdict: &Verdict) -> Option<Self> {
        let text = |model: &Executable| model.source.text().trim().to_owned();
        verdict.is_full().then(|| Self {
            commands: commands_in(program),
            star: task.star(),
            model: task
                .solution()
                .map(|model| (text(model), commands_in(model))),
        })
    }

    /// Of the open program. A check of the examples alone proves no success.
    pub fn of_check(view: View, verdict: &Verdict) -> Option<Self> {
        let document = view.document();
        let task = document
            .task
            .as_ref()
            .filter(|_| document.settings.check == Checking::Full)?;
        Self::of(task, view.analysis().program.as_ref()?, verdict)
    }

    pub fn has_star(&self) -> bool {
        self.star.is_some_and(|most| self.commands <= most)
    }

    /// Absent where the task has no star.
    pub fn about_star(&self) -> Option<String> {
        let (own, most) = (commands(self.commands), self.star?);
        Some(if self.has_star() {
            format!("Звезда за короткое решение! В программе {own}.")
        } else {
            format!("Сможете короче? В программе {own}, а для звезды нужно не больше {most}.")
        })
    }

    /// The pupil's program and the model, each under its heading.
    pub fn comparison<'a>(&'a self, own: &'a str) -> Option<[(String, &'a str); 2]> {
        let (model, length) = self.model.as_ref()?;
        Some([
            (
                format!("Ваша программа: {}", commands(self.commands)),
                own.trim(),
            ),
            (format!("Образец: {}", commands(*length)), model),
        ])
    }
}
