//! `alg explain`.

use clap::Args;

use crate::apps::cli::messages::{Status, print};
use crate::base::diagnostic::{Rejection, SourceResult, explain};
use crate::base::russian::quote;

#[derive(Args)]
pub struct ExplainArgs {
    #[arg(
        value_name = "КОД",
        help = "Код из сообщения, например R02; без него — список всех кодов"
    )]
    code: Option<String>,
}

pub fn execute(args: &ExplainArgs) -> SourceResult<Status> {
    let Some(written) = &args.code else {
        return print(
            &explain::all()
                .iter()
                .map(|(code, explanation)| format!("{code}  {}\n", explanation.title))
                .collect::<String>(),
        );
    };
    let unknown = || {
        Rejection::wrong_call(
            format!("кода {} нет", quote(written)),
            "все коды перечисляет «alg explain»",
        )
    };
    let (code, explanation) = explain::find(written).ok_or_else(unknown)?;
    let example = |heading: &str, text: &str, command: Option<&String>| {
        let lines: String = text
            .lines()
            .map(|line| format!("    {line}").trim_end().to_owned() + "\n")
            .collect();
        let file = explanation
            .file
            .as_ref()
            .map(|file| format!(" (файл {file})"))
            .unwrap_or_default();
        let command = command
            .map(|command| format!("\n    $ alg {command}\n"))
            .unwrap_or_default();
        format!("{heading}{file}:\n\n{lines}{command}")
    };
    let wrong = example("Неверно", &explanation.wrong, explanation.command.as_ref());
    let right = example(
        "Верно",
        &explanation.right,
        explanation
            .right_command
            .as_ref()
            .or(explanation.command.as_ref()),
    );
    print(&format!(
        "{code}: {}\n\n{}\n\n{wrong}\n{right}",
        explanation.title, explanation.text
    ))
}
