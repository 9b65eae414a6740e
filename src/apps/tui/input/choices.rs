//! What the choices and answers of the dialogs lead to.

use crate::actors::field;
use crate::apps::tui::dialog::{Choice, Dialog, Question};
use crate::apps::tui::lessons;
use crate::apps::tui::overlay::Overlay;
use crate::apps::tui::reference;
use crate::apps::tui::storage::files::OpenFiles;
use crate::apps::tui::workbench::Workbench;
use crate::base::limits;
use crate::teaching::classroom::{Command, FieldChange, RunCommand, ToolCommand};

pub fn choose(choice: Choice, files: &mut OpenFiles, bench: &mut Workbench, overlay: &mut Overlay) {
    match choice {
        Choice::Cancel => files.stay(),
        Choice::Open(entry) => files.open_entry(&entry, bench, overlay),
        Choice::Read(leaf) => overlay.dialog = reference::open(leaf),
        Choice::Lessons => overlay.dialog = Some(lessons::list(&files.store.study().progress)),
        Choice::Lesson(index) => {
            overlay.dialog = Some(lessons::steps(index, &files.store.study().progress))
        }
        Choice::Template(text) => bench.insert_lines(text),
        Choice::Command(line) => bench.use_tool(ToolCommand::Say(line)),
        Choice::Rewrite(text) => {
            bench.edit(|editor| editor.rewrite(&text));
            overlay.notice = Some("Правка внесена. Ctrl+Z вернёт как было".into());
        }
        Choice::Opponent(opponent) => bench.command(Command::SetOpponent(opponent)),
        Choice::SaveAndLeave => files.save_and_leave(bench, overlay),
        Choice::Leave => files.depart(bench, overlay),
        Choice::Overwrite(part, path) => files.write(part, path, bench, overlay),
        Choice::SaveAs(part) => files.ask_for_name(part, bench, overlay),
        Choice::Restore(file, backup) => files.restore(file, &backup, bench, overlay),
        Choice::Postpone => files.pass_offer(overlay),
        Choice::Discard(file) => files.discard_backup(&file, overlay),
        Choice::Answer(question, answer) => {
            if take_answer(question, &answer, files, bench, overlay).is_none() {
                overlay.notice = Some("Такой ответ не подходит".into());
                overlay.dialog = Some(Dialog::prompt(question, answer));
            }
        }
    }
}

/// `None` where the answer does not fit the question.
fn take_answer(
    question: Question,
    answer: &str,
    files: &mut OpenFiles,
    bench: &mut Workbench,
    overlay: &mut Overlay,
) -> Option<()> {
    match question {
        Question::FileName(_) if answer.is_empty() => return None,
        Question::FileName(part) => files.save_as(part, answer, bench, overlay),
        Question::Step => {
            let step = answer.replace(' ', "").parse().ok()?;
            bench.drive(RunCommand::JumpTo(step));
        }
        Question::Radiation => {
            let dose = field::decimal(answer).filter(|dose| (0.0..=99.0).contains(dose))?;
            bench.use_tool(ToolCommand::Change(FieldChange::Radiation(dose)));
        }
        Question::Command => bench.use_tool(ToolCommand::Say(answer.into())),
        Question::FieldSize => {
            let (width, height) = answer.split_once([' ', ',', 'x', 'х', '×', '*'])?;
            let change = FieldChange::Size(field_side(width)?, field_side(height)?);
            bench.use_tool(ToolCommand::Change(change));
        }
    }
    Some(())
}

fn field_side(text: &str) -> Option<i32> {
    let side = text.trim().parse().ok()?;
    (1..=limits::FIELD_SIDE as i32)
        .contains(&side)
        .then_some(side)
}
