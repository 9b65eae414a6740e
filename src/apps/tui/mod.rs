//! The terminal classroom: an editor, a debugger, a field editor and a remote on one screen.
//!
//! The lesson's state is `teaching::classroom`. [`App`] adds what only a terminal has: the text's
//! cursor, dialogs, files and a worker thread. `panes` draws it and changes nothing.

mod app;
mod autosave;
mod catalog;
mod choices;
mod dialog;
mod driving;
mod editor;
mod field_widget;
mod files;
mod keys;
mod mouse;
mod opened;
mod panes;
mod recovery;
mod run_keys;
mod statement;
mod store;
pub mod terminal;
mod tool_keys;
mod typing;
mod worker;

#[cfg(test)]
mod tests;

use std::io;
use std::time::{Duration, Instant};

use app::App;
use autosave::Autosave;
use crossterm::event;
pub use opened::Opened;
pub use store::Store;

use crate::apps::tui::terminal::Screen;

/// How long to wait for a key while a program runs, and while nothing does.
const FRAME: Duration = Duration::from_millis(8);
const REST: Duration = Duration::from_secs(1);

/// Without a lesson, it opens on the list of programs and tasks.
pub fn run(lesson: Option<Opened>, store: Store) -> io::Result<()> {
    let mut screen = Screen::open()?;
    let mut app = App::new(lesson, screen.0.size()?, store.clone());
    app.offer_backup();
    let mut autosave = Autosave::start(store);
    let mut is_stale = true;
    while !app.is_over {
        is_stale |= app.tick(Instant::now());
        if std::mem::take(&mut is_stale) {
            if autosave.has_failed() {
                app.notice
                    .get_or_insert("Запасная копия не записывается. Чаще нажимайте F2".into());
            }
            screen.0.draw(|frame| panes::draw(&app, frame))?;
        }
        // Keys that came together, as in a paste on an old console, are drawn once.
        let mut patience = if app.view().is_active() { FRAME } else { REST };
        while !app.is_over && event::poll(std::mem::take(&mut patience))? {
            app.handle(event::read()?);
            is_stale = true;
        }
        if is_stale {
            autosave.keep(app.backup());
        }
        if let Some(old_backup) = app.files.restored.take() {
            autosave.discard(old_backup);
        }
    }
    Ok(())
}
