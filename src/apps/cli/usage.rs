//! Reads the call, and says in Russian what is wrong with it.

use std::ffi::OsString;
use std::path::Path;

use clap::FromArgMatches;
use clap::error::{ContextKind, ErrorKind};

use super::messages::{Status, print, print_bytes};
use super::{Cli, help};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::quote;

pub fn parse(mut arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    let commands = help::commands_with_pages();
    if let Some(first) = arguments.get(1).cloned() {
        let is_file = || Path::new(&first).extension().is_some() || Path::new(&first).is_file();
        let is_command = |word: &OsString| commands.find_subcommand(word).is_some();
        // Any other word after `help` is looked up in the reference.
        if first == "help" && arguments.get(2).is_none_or(is_command) {
            arguments.remove(1);
            arguments.push("--help".into());
        } else if !first.to_string_lossy().starts_with('-') && is_file() && !is_command(&first) {
            arguments.insert(1, "run".into());
        }
    }
    Cli::from_arg_matches(&commands.try_get_matches_from(arguments)?)
}

pub fn welcome() -> SourceResult<Status> {
    print(
        "alg выполняет программы на школьном алгоритмическом языке. Попробуйте:\n\
         \n  alg examples ex && alg run ex/textbook/a21.alg   Робот закрасит коридор\
         \n  alg verify ex/textbook/a30.alg --task a28        найти поле, на котором решение неверно\
         \n  alg tui                                          писать и выполнять программы по шагам\
         \n\nВсе команды: alg --help",
    )
}

pub fn completions(shell: clap_complete::Shell) -> SourceResult<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut help::commands(), "alg", &mut script);
    print_bytes(&script)
}

pub fn answer(error: &clap::Error) -> SourceResult<Status> {
    let fact = |kind| {
        error
            .get(kind)
            .map(ToString::to_string)
            .filter(|fact| !fact.is_empty())
    };
    let quoted = |kind| quote(fact(kind).unwrap_or_default());
    let argument = quoted(ContextKind::InvalidArg);
    let value = quoted(ContextKind::InvalidValue);
    let message = match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            return print(&error.render().ansi().to_string());
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            super::messages::say(&error.render().ansi().to_string());
            return Ok(Status::WrongCall);
        }
        ErrorKind::InvalidSubcommand => {
            format!("команды {} нет", quoted(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingSubcommand => "не указана команда".into(),
        ErrorKind::UnknownArgument => format!("лишний аргумент или неизвестный ключ {argument}"),
        ErrorKind::MissingRequiredArgument => format!("в вызове не хватает {argument}"),
        ErrorKind::InvalidValue if fact(ContextKind::InvalidValue).is_none() => {
            format!("у ключа {argument} нет значения")
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            format!("значение {value} не подходит для {argument}")
        }
        ErrorKind::ArgumentConflict if argument == quoted(ContextKind::PriorArg) => {
            format!("ключ {argument} указан дважды")
        }
        ErrorKind::ArgumentConflict => {
            format!(
                "{argument} и {} вместе не указывают",
                quoted(ContextKind::PriorArg)
            )
        }
        _ => "вызов записан неверно".into(),
    };
    let own_reason = std::error::Error::source(error)
        .map(ToString::to_string)
        .filter(|reason| !reason.is_ascii());
    let suggested = [
        ContextKind::SuggestedSubcommand,
        ContextKind::SuggestedArg,
        ContextKind::SuggestedValue,
    ]
    .into_iter()
    .find_map(fact);
    let hint = own_reason
        .or(suggested.map(|right| format!("может быть, {}?", quote(right))))
        .or(fact(ContextKind::ValidValue).map(|values| format!("варианты: {values}")));
    Err(Rejection::wrong_call(
        message,
        hint.unwrap_or("справку даёт ключ --help".into()),
    ))
}
