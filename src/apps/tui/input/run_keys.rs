//! The keys of a started program.

use crossterm::event::KeyCode;

use super::keys::Key;
use crate::apps::tui::workbench::Workbench;
use crate::teaching::classroom::RunCommand;
use crate::teaching::debug::RunState;

/// Leaps from one end of the timeline to the other.
const LEAPS: u64 = 20;
const SCROLLED_LINES: u16 = 3;

/// False where the key is not the run's, and so is the editor's.
pub fn press(key: Key, bench: &mut Workbench) -> bool {
    let view = bench.classroom.view();
    let Some(step) = view.moment().map(|moment| moment.step) else {
        return false;
    };
    let furthest = view.furthest();
    let has_failed = matches!(view.run_state(), Some(RunState::Failed(_)));
    let leap = if key.shift || key.ctrl {
        (furthest / LEAPS).max(1)
    } else {
        1
    };
    match (view.run_state(), key.code) {
        (_, KeyCode::Esc) if view.is_active() => bench.drive(RunCommand::Pause),
        (_, KeyCode::Esc) => bench.drive(RunCommand::Stop),
        (Some(RunState::AsksLine), KeyCode::Enter) => {
            let line = std::mem::take(&mut bench.console.input);
            bench.drive(RunCommand::Input(line));
        }
        (Some(RunState::AsksLine), _) => key.edit(&mut bench.console.input),
        (Some(RunState::AsksMove), code) if key.arrow().is_some() || code == KeyCode::Char(' ') => {
            bench.drive(RunCommand::Flee(key.arrow()));
        }
        (_, KeyCode::Char('+' | '=')) => bench.drive(RunCommand::Faster),
        (_, KeyCode::Char('-' | '_')) => bench.drive(RunCommand::Slower),
        (_, KeyCode::Left) => bench.drive(RunCommand::JumpTo(step.saturating_sub(leap))),
        (Some(RunState::Between | RunState::Held), KeyCode::Right) => {
            // A leap stops at the furthest step shown; from there the run goes on by one.
            let last = furthest.max(step + 1);
            bench.drive(RunCommand::JumpTo(last.min(step + leap)));
        }
        (_, KeyCode::Right) => {}
        (_, KeyCode::Home) => bench.drive(RunCommand::JumpTo(1)),
        (_, KeyCode::End) => bench.drive(RunCommand::JumpTo(furthest)),
        // Above the variables' top, the same keys go back through the output.
        (_, KeyCode::PageUp) if bench.console.panel_scroll == 0 && !has_failed => {
            bench.console.output_scroll += usize::from(SCROLLED_LINES)
        }
        (_, KeyCode::PageDown) if bench.console.output_scroll > 0 => {
            bench.console.output_scroll = 0
        }
        (_, KeyCode::PageUp) => {
            bench.console.panel_scroll = bench.console.panel_scroll.saturating_sub(SCROLLED_LINES)
        }
        (_, KeyCode::PageDown) => {
            bench.console.panel_scroll = bench.console.panel_scroll.saturating_add(SCROLLED_LINES)
        }
        _ => return false,
    }
    true
}
