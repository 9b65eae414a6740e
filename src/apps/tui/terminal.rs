//! Takes over the terminal, and gives it back after any exit or panic.

use std::io;
use std::io::{IsTerminal, stdin, stdout};
use std::sync::Once;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use ratatui::DefaultTerminal;

use crate::base::diagnostic::{Accepted, Rejection};

pub struct Screen(pub DefaultTerminal);

pub fn require() -> Accepted<()> {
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
        // Ratatui's own hook knows nothing of the mouse and of pasting.
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            #[cfg(unix)]
            restore_on_signals();
            let earlier = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                release_input();
                earlier(panic);
            }));
        });
        let screen = Self(ratatui::try_init()?);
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
    release_input();
    let _ = ratatui::try_restore();
}

fn release_input() {
    let _ = execute!(stdout(), DisableMouseCapture);
    let _ = execute!(stdout(), DisableBracketedPaste, crossterm::cursor::Show);
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}
