//! Plays a finished hunt back in the terminal.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event;
use crossterm::event::{Event, KeyEventKind};
use ratatui::layout::{Constraint, Layout};

use crate::apps::tui::terminal::Screen;
use crate::teaching::hunt::Game;

const LAST_LOOK: Duration = Duration::from_secs(1);

/// `pause` lies between two moves. Any key ends the show.
pub fn animate(history: &[Game], pause: Duration) -> io::Result<()> {
    let mut screen = Screen::open()?;
    for (number, game) in (1..).zip(history) {
        let shown = Instant::now();
        let pause = if number == history.len() {
            LAST_LOOK
        } else {
            pause
        };
        loop {
            screen.0.draw(|frame| {
                let [top, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)])
                    .areas(frame.area());
                let caught = if game.is_caught() {
                    " Пойман!"
                } else {
                    ""
                };
                frame.render_widget(
                    format!(
                        "Ход {}.{caught} Любая клавиша — остановить показ",
                        game.moves
                    ),
                    top,
                );
                frame.render_widget(&game.scene(), rest);
            })?;
            if !event::poll(pause.saturating_sub(shown.elapsed()))? {
                break;
            }
            if matches!(event::read()?, Event::Key(key) if key.kind == KeyEventKind::Press) {
                return Ok(());
            }
        }
    }
    Ok(())
}
