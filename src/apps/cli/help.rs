//! The help pages. Clap's own headings and flags are English, so each command gets Russian ones.

use clap::builder::Styles;
use clap::{Arg, ArgAction, Command, CommandFactory};

use super::Cli;

/// After the options of any command.
const LAST: usize = 200;

/// All the commands, with `--help` and `--version` described in Russian.
pub fn commands() -> Command {
    let version = Arg::new("version")
        .short('V')
        .long("version")
        .action(ArgAction::Version);
    let version = version.help("Показать версию").display_order(LAST + 1);
    with_help_flag(Cli::command())
        .disable_version_flag(true)
        .arg(version)
}

/// The same with Russian help pages.
pub fn commands_with_pages() -> Command {
    with_page(commands(), "alg")
}

fn with_help_flag(command: Command) -> Command {
    let help = Arg::new("help")
        .short('h')
        .long("help")
        .action(ArgAction::Help);
    let help = help.help("Показать справку").display_order(LAST);
    command
        .disable_help_flag(true)
        .arg(help)
        .mut_subcommands(with_help_flag)
}

/// `call` is the words that lead to the command.
fn with_page(command: Command, call: &str) -> Command {
    let heading = *Styles::default().get_usage();
    let template =
        format!("{{about}}\n\n{heading}Вызов:{heading:#} {{usage}}\n\n{{all-args}}{{after-help}}");
    let usage = usage(&command, call);
    command
        .help_template(template)
        .override_usage(usage)
        .subcommand_help_heading("Команды")
        .mut_args(describe)
        .mut_subcommands(|subcommand| {
            let call = format!("{call} {}", subcommand.get_name());
            with_page(subcommand, &call)
        })
}

fn usage(command: &Command, call: &str) -> String {
    let value = |arg: &Arg| arg.get_value_names().unwrap_or_default().join(" ");
    let mut usage = format!("{call} [КЛЮЧИ]");
    for option in command.get_arguments().filter(|arg| arg.is_required_set()) {
        if let Some(name) = option.get_long() {
            usage += &format!(" --{name} <{}>", value(option));
        }
    }
    for argument in command.get_positionals() {
        if argument.is_required_set() {
            usage += &format!(" <{}>", value(argument));
        } else {
            usage += &format!(" [{}]", value(argument));
        }
        if matches!(argument.get_action(), ArgAction::Append) {
            usage += "...";
        }
    }
    if command.is_subcommand_required_set() {
        usage += " <КОМАНДА>";
    } else if command.has_subcommands() {
        usage += " [КОМАНДА]";
    }
    usage
}

/// Puts the argument under its heading, and tells its default and its choices.
fn describe(arg: Arg) -> Arg {
    let heading = if arg.is_positional() {
        "Аргументы"
    } else {
        "Ключи"
    };
    let arg = arg.help_heading(heading);
    if !arg.get_action().takes_values() {
        return arg;
    }

    let mut help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    if let [default] = arg.get_default_values() {
        help += &format!(" [по умолчанию: {}]", default.to_string_lossy());
    }
    let choices = arg.get_possible_values();
    if !choices.is_empty() {
        let names: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
        help += &format!(" [варианты: {}]", names.join(", "));
    }
    arg.help(help)
        .hide_default_value(true)
        .hide_possible_values(true)
}
