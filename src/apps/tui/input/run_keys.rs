//! The keys of a started program.

use crossterm::event::KeyCode;

use super::keys::Key;
use crate::apps::tui::app::App;
use crate::teaching::classroom::RunCommand;
use crate::teaching::debug::RunState;

/// Leaps from one end of the timeline to the other.
const LEAPS: u64 = 20;
const SCROLLED_LINES: u16 = 3;

impl App {
    /// False where the key is not the run's, and so is the editor's.
    pub fn press_in_run(&mut self, key: Key) -> bool {
        let view = self.classroom.view();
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
            (_, KeyCode::Esc) if view.is_active() => self.drive(RunCommand::Pause),
            (_, KeyCode::Esc) => self.drive(RunCommand::Stop),
            (Some(RunState::AsksLine), KeyCode::Enter) => {
                let line = std::mem::take(&mut self.input);
                self.drive(RunCommand::Input(line));
            }
            (Some(RunState::AsksLine), _) => key.edit(&mut self.input),
            (Some(RunState::AsksMove), code)
                if key.arrow().is_some() || code == KeyCode::Char(' ') =>
            {
                self.drive(RunCommand::Flee(key.arrow()));
            }
            (_, KeyCode::Char('+' | '=')) => self.drive(RunCommand::Faster),
            (_, KeyCode::Char('-' | '_')) => self.drive(RunCommand::Slower),
            (_, KeyCode::Left) => self.drive(RunCommand::JumpTo(step.saturating_sub(leap))),
            (Some(RunState::Between | RunState::Held), KeyCode::Right) => {
                // A leap stops at the furthest step shown; from there the run goes on by one.
                let last = furthest.max(step + 1);
                self.drive(RunCommand::JumpTo(last.min(step + leap)));
            }
            (_, KeyCode::Right) => {}
            (_, KeyCode::Home) => self.drive(RunCommand::JumpTo(1)),
            (_, KeyCode::End) => self.drive(RunCommand::JumpTo(furthest)),
            // Above the variables' top, the same keys go back through the output.
            (_, KeyCode::PageUp) if self.panel_scroll == 0 && !has_failed => {
                self.output_scroll += usize::from(SCROLLED_LINES)
            }
            (_, KeyCode::PageDown) if self.output_scroll > 0 => self.output_scroll = 0,
            (_, KeyCode::PageUp) => {
                self.panel_scroll = self.panel_scroll.saturating_sub(SCROLLED_LINES)
            }
            (_, KeyCode::PageDown) => {
                self.panel_scroll = self.panel_scroll.saturating_add(SCROLLED_LINES)
            }
            _ => return false,
        }
        true
    }
}
