//! What the choices and answers of the dialogs lead to.

use super::app::App;
use super::dialog::{Choice, Dialog, Question};
use crate::actors::field;
use crate::base::limits;
use crate::teaching::classroom::{Command, FieldChange, RunCommand, ToolCommand};

impl App {
    pub fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Cancel => self.files.departure = None,
            Choice::Open(entry) => match entry.open() {
                Ok(opened) => self.open(opened.with_remembered_task(&self.files.store)),
                Err(rejection) => self.refuse(&rejection),
            },
            Choice::Template(text) => self.insert_lines(text),
            Choice::Command(line) => self.use_tool(ToolCommand::Say(line)),
            Choice::Opponent(opponent) => self.command(Command::SetOpponent(opponent)),
            Choice::SaveAndLeave => self.save_and_leave(),
            Choice::Leave => self.leave(),
            Choice::Overwrite(document, path) => self.write(document, path),
            Choice::SaveAs(document) => self.ask_for_name(document),
            Choice::Restore(file, backup) => self.restore(file, &backup),
            Choice::Postpone => self.pass_offer(),
            Choice::Discard(file) => self.discard_backup(&file),
            Choice::Answer(question, answer) => {
                if self.answer(question, &answer).is_none() {
                    self.notice = Some("Такой ответ не подходит".into());
                    self.dialog = Some(Dialog::prompt(question, answer));
                }
            }
        }
    }

    /// `None` where the answer does not fit the question.
    fn answer(&mut self, question: Question, answer: &str) -> Option<()> {
        match question {
            Question::FileName(_) if answer.is_empty() => return None,
            Question::FileName(document) => self.save_as(document, answer),
            Question::Step => {
                let step = answer.replace(' ', "").parse().ok()?;
                self.drive(RunCommand::JumpTo(step));
            }
            Question::Radiation => {
                let dose = field::decimal(answer).filter(|dose| (0.0..=99.0).contains(dose))?;
                self.use_tool(ToolCommand::Change(FieldChange::Radiation(dose)));
            }
            Question::Command => self.use_tool(ToolCommand::Say(answer.into())),
            Question::FieldSize => {
                let (width, height) = answer.split_once([' ', ',', 'x', 'х', '×', '*'])?;
                let change = FieldChange::Size(field_side(width)?, field_side(height)?);
                self.use_tool(ToolCommand::Change(change));
            }
        }
        Some(())
    }
}

fn field_side(text: &str) -> Option<i32> {
    let side = text.trim().parse().ok()?;
    (1..=limits::FIELD_SIDE as i32)
        .contains(&side)
        .then_some(side)
}
