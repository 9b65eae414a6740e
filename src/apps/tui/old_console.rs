//! A Windows console without ANSI sequences, as in Windows 7.
//!
//! There crossterm makes a second screen but goes on writing to the first, so we keep our own.

use std::io;
use std::io::Write;
use std::sync::Mutex;

use crossterm_winapi::{Console, ScreenBuffer};
use ratatui::backend;
use ratatui::backend::{ClearType, CrosstermBackend, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};

/// The screen to go back to.
static FIRST_SCREEN: Mutex<Option<ScreenBuffer>> = Mutex::new(None);

/// The console takes whole characters only, so text is kept until a flush.
struct Output {
    console: Console,
    pending: Vec<u8>,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.pending.is_empty() {
            self.console
                .write_char_buffer(&std::mem::take(&mut self.pending))?;
        }
        Ok(())
    }
}

pub struct Backend(CrosstermBackend<Box<dyn Write>>);

impl Backend {
    pub fn new(output: Box<dyn Write>) -> Self {
        Self(CrosstermBackend::new(output))
    }
}

/// Shows a second screen, and gives the way to write to it. Absent on a console with ANSI.
pub fn enter() -> io::Result<Option<Box<dyn Write>>> {
    if crossterm::ansi_support::supports_ansi() {
        return Ok(None);
    }
    let first = ScreenBuffer::current()?;
    let second = ScreenBuffer::create()?;
    second.show()?;
    if let Ok(mut kept) = FIRST_SCREEN.lock() {
        *kept = Some(first);
    }
    let console = Console::from(second.handle().clone());
    let mut output = Output {
        console,
        pending: Vec::new(),
    };
    // A character in the last cell would scroll the screen.
    crossterm::execute!(output, crossterm::terminal::DisableLineWrap)?;
    Ok(Some(Box::new(output)))
}

/// False where no second screen was shown.
pub fn leave() -> bool {
    let first = FIRST_SCREEN.lock().ok().and_then(|mut kept| kept.take());
    first.is_some_and(|first| first.show().is_ok())
}

impl backend::Backend for Backend {
    type Error = io::Error;

    /// Each frame ends by resetting the colour of underlines, which such a console refuses.
    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> io::Result<()> {
        match self.0.draw(content) {
            Err(error) if error.to_string().contains("SetUnderlineColor") => Ok(()),
            outcome => outcome,
        }
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.0.hide_cursor()
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.0.show_cursor()
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        self.0.get_cursor_position()
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.0.set_cursor_position(position)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.0.clear()
    }

    fn clear_region(&mut self, clear_type: ClearType) -> io::Result<()> {
        self.0.clear_region(clear_type)
    }

    fn size(&self) -> io::Result<Size> {
        self.0.size()
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        self.0.window_size()
    }

    fn flush(&mut self) -> io::Result<()> {
        backend::Backend::flush(&mut self.0)
    }
}
