//! A start from Windows' desktop, whose window would close as soon as the program ended.

use std::ffi::OsString;
use std::path::Path;

use super::messages::say;
use crate::actors::ActorKind;
use crate::apps::tui::terminal;
use crate::teaching::files;

/// A shell has printed its prompt, or in a script has at least set `PROMPT`. A window that was
/// opened for this program alone is still blank.
fn has_own_window() -> bool {
    cfg!(windows)
        && std::env::var_os("PROMPT").is_none()
        && terminal::require().is_ok()
        && crossterm::cursor::position().is_ok_and(|position| position == (0, 0))
}

/// The call that a double click stands for, or a drop of files, which come with whole paths.
pub fn classroom_call(arguments: &[OsString]) -> Option<Vec<OsString>> {
    let (program, dropped) = arguments.split_first()?;
    if !dropped.iter().all(|path| Path::new(path).is_absolute()) || !has_own_window() {
        return None;
    }
    Some(call_with(program, dropped))
}

/// Takes the first file of each kind.
fn call_with(program: &OsString, dropped: &[OsString]) -> Vec<OsString> {
    let option_for = |path: &OsString| match files::extension(Path::new(path)).as_str() {
        "task" => "--task",
        other if ActorKind::of_extension(other).is_some() => "--field",
        _ => "--",
    };
    let mut call = vec![program.clone(), "tui".into()];
    for option in ["--task", "--field", "--"] {
        if let Some(path) = dropped.iter().find(|path| option_for(path) == option) {
            call.extend([option.into(), path.clone()]);
        }
    }
    call
}

/// Lets a message be read.
pub fn hold_window() {
    say("Нажмите Enter, чтобы закрыть окно.\n");
    let _ = std::io::stdin().read_line(&mut String::new());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropped_files_open_in_the_classroom() {
        let call = |dropped: &[&str]| {
            let dropped: Vec<_> = dropped.iter().map(OsString::from).collect();
            call_with(&"alg".into(), &dropped).join(std::ffi::OsStr::new(" "))
        };
        assert_eq!(call(&[]), "alg tui");
        assert_eq!(
            call(&["а.kum", "б.FIL", "в.kum"]),
            "alg tui --field б.FIL -- а.kum"
        );
    }
}
