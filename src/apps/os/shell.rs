//! Arguments of the commands that we print for a person to copy.

use std::path::Path;

/// The text as one argument for this system's shell.
pub fn argument(text: &str) -> String {
    let plain_signs = if cfg!(windows) { "._-/:\\" } else { "._-/:" };
    if text
        .chars()
        .all(|c| c.is_alphanumeric() || plain_signs.contains(c))
    {
        text.to_owned()
    } else if cfg!(windows) || !text.contains(['"', '$', '`', '!', '\\']) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// The same for a path, which must not read as an option.
pub fn path(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') {
        argument(&format!("./{text}"))
    } else {
        argument(&text)
    }
}
