//! Takes over the terminal, and gives it back after any exit or panic.

use std::io;
use std::io::{IsTerminal, Write, stdin, stdout};
use std::sync::Once;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::Terminal;

#[cfg(windows)]
use super::old_console;
#[cfg(windows)]
use super::old_console::Backend;
use crate::base::diagnostic::{Rejection, SourceResult};

#[cfg(not(windows))]
type Backend = ratatui::backend::CrosstermBackend<Box<dyn Write>>;

pub struct Screen(pub Terminal<Backend>);

/// Shows the second screen, and gives the way to write to it.
fn enter() -> io::Result<Box<dyn Write>> {
    #[cfg(windows)]
    if let Some(output) = old_console::enter()? {
        return Ok(output);
    }
    execute!(stdout(), EnterAlternateScreen)?;
    Ok(Box::new(stdout()))
}

fn leave() {
    #[cfg(windows)]
    if old_console::leave() {
        return;
    }
    let _ = execute!(stdout(), LeaveAlternateScreen);
}

pub fn require() -> SourceResult<()> {
    if stdin().is_terminal() && stdout().is_terminal() {
        Ok(())
    } else {
        Err(absent())
    }
}

pub fn absent() -> Box<Rejection> {
    Rejection::wrong_call(
        "для этого нужен терминал",
        "запустите alg в окне терминала, не перенаправляя ввод и вывод",
    )
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            #[cfg(unix)]
            restore_on_signals();
            let earlier = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                earlier(panic);
            }));
        });
        enable_raw_mode()?;
        let terminal = enter().and_then(|output| Terminal::new(Backend::new(output)));
        let screen = Self(terminal.inspect_err(|_| restore())?);
        // An old console may lack either; the keyboard still does everything.
        let _ = execute!(stdout(), EnableMouseCapture);
        let _ = execute!(stdout(), EnableBracketedPaste);
        Ok(screen)
    }
}

#[cfg(unix)]
fn restore_on_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in &mut signals {
            // The lock keeps another frame from being drawn meanwhile.
            let _screen = stdout().lock();
            if crossterm::terminal::is_raw_mode_enabled().unwrap_or(true) {
                restore();
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

fn restore() {
    let _ = execute!(stdout(), DisableMouseCapture);
    let _ = execute!(stdout(), DisableBracketedPaste);
    let _ = execute!(stdout(), crossterm::cursor::Show);
    let _ = disable_raw_mode();
    leave();
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}
