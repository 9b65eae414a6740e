//! The command line, the terminal classroom and the language server.

mod command_line;
mod lsp;
mod saving;
#[cfg(unix)]
mod terminal;
