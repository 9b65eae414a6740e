//! The terminal classroom: an editor, a debugger, a field editor and a remote on one screen.
//!
//! The state is `teaching::classroom`. The terminal adds three parts: the workbench has the
//! text and the run, the overlay has the dialog, and `storage` has the files. [`App`] hands each
//! event to `input` with the parts that it needs. `panes` draws them and changes nothing.

mod analyst;
mod app;
mod dialog;
mod editor;
mod input;
mod lessons;
#[cfg(windows)]
mod old_console;
mod overlay;
mod panes;
mod reference;
mod statement;
mod storage;
pub mod terminal;
mod workbench;
mod worker;

#[cfg(test)]
mod tests;

use std::io;
use std::time::{Duration, Instant};

use analyst::Analyst;
use app::App;
use crossterm::event;
use input::console_keys::ConsoleKeys;
use storage::autosave::Autosave;
pub use storage::opened::Opened;
pub use storage::store::Store;

use crate::apps::tui::terminal::Screen;

/// How long to wait for a key while a program runs, and while nothing does.
const FRAME: Duration = Duration::from_millis(8);
const REST: Duration = Duration::from_secs(1);

/// Windows' console hands a paste over in pieces, with gaps no longer than this.
const PASTE_GAP: Duration = Duration::from_millis(if cfg!(windows) { 5 } else { 0 });

fn events_within(mut patience: Duration) -> io::Result<Vec<event::Event>> {
    let mut events = Vec::new();
    while event::poll(patience)? {
        let event = event::read()?;
        patience = if event.is_key() {
            PASTE_GAP
        } else {
            Duration::ZERO
        };
        events.push(event);
    }
    Ok(events)
}

/// Without a document, it opens on the list of programs and tasks.
pub fn run(
    document: Option<Opened>,
    course: Vec<(String, String)>,
    store: Store,
) -> io::Result<()> {
    let mut screen = Screen::open()?;
    let mut app = App::new(document, course, screen.0.size()?, store.clone());
    app.files.offer_backup(&mut app.overlay);
    let mut autosave = Autosave::start(store);
    let mut console_keys = ConsoleKeys::default();
    let mut analyst = Analyst::default();
    let mut is_stale = true;
    while !app.files.is_over {
        is_stale |= app.tick(Instant::now());
        is_stale |= analyst.tick(&mut app.bench.classroom);
        if std::mem::take(&mut is_stale) {
            if autosave.has_failed() {
                app.overlay
                    .notice
                    .get_or_insert("Запасная копия не записывается. Чаще нажимайте F2".into());
            }
            screen.0.draw(|frame| app.draw(frame))?;
        }
        // Keys that came together are drawn once.
        let is_busy = app.view().is_active() || app.view().is_trailing();
        let mut events = events_within(if is_busy { FRAME } else { REST })?;
        if cfg!(windows) {
            events = console_keys.mended(events, app.is_editing());
        }
        is_stale = !events.is_empty();
        for event in events {
            if !app.files.is_over {
                app.handle(event);
            }
        }
        if is_stale {
            analyst.note_key();
            autosave.keep(app.files.backup(&app.bench));
        }
        if let Some(old_backup) = app.files.restored.take() {
            autosave.discard(old_backup);
        }
    }
    Ok(())
}
