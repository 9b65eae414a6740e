//! `alg explain` and `alg help WORD`: the reference.

use clap::Args;

use crate::apps::article::{article, label};
use crate::apps::cli::help;
use crate::apps::cli::messages::{Status, print};
use crate::base::diagnostic::{Rejection, SourceResult, explain};
use crate::base::russian::quote;
use crate::base::spelling::{self, folded};
use crate::teaching::reference::{self, Entry, SECTIONS};

const CONTENTS: &str = "справочник";
const MOST_SUGGESTED: usize = 4;

#[derive(Args)]
pub struct ExplainArgs {
    #[arg(
        value_name = "КОД",
        help = "Код из сообщения, например R02; без него — список всех кодов"
    )]
    code: Option<String>,
}

#[derive(Args)]
pub struct HelpArgs {
    #[arg(
        value_name = "СЛОВО",
        required = true,
        help = "Слово языка или тема: «нц пока», «mod», «массив»; «справочник» — все разделы"
    )]
    words: Vec<String>,
}

pub fn execute(args: &ExplainArgs) -> SourceResult<Status> {
    let Some(written) = &args.code else {
        let all = explain::all().into_iter();
        let lines = all.map(|(code, explanation)| format!("{code}  {}\n", explanation.title));
        return print(&String::from_iter(lines));
    };
    match explain::code(written).and_then(|code| reference::entry(code.name())) {
        Some(entry) => print(&article(entry)),
        None => Err(Rejection::wrong_call(
            format!("кода {} нет", quote(written)),
            "все коды перечисляет «alg explain»",
        )),
    }
}

pub fn look_up(args: &HelpArgs) -> SourceResult<Status> {
    let words = args.words.join(" ");
    if folded(&words) == folded(CONTENTS) {
        let titles = SECTIONS
            .iter()
            .map(|section| format!("{}\n", section.title));
        return print(&(String::from_iter(titles) + "\nСтатьи раздела: alg help РАЗДЕЛ"));
    }

    let mut whole = reference::named(&words);
    let mut listed = match reference::section(&words) {
        Some(section) => Vec::from_iter(&section.entries),
        None if whole.is_empty() => reference::known_as(&words),
        None => Vec::new(),
    };
    if whole.is_empty() && listed.len() == 1 {
        whole = std::mem::take(&mut listed);
    }

    let mut parts = Vec::from_iter(whole.into_iter().map(article));
    if !listed.is_empty() {
        parts.push(list(&listed));
    }
    if parts.is_empty() {
        return Err(not_found(&words));
    }
    print(&parts.join("\n"))
}

fn list(entries: &[&Entry]) -> String {
    let lines = entries.iter().map(|entry| label(entry) + "\n");
    String::from_iter(lines) + "\nСтатья целиком: alg help НАЗВАНИЕ\n"
}

fn not_found(words: &str) -> Box<Rejection> {
    let commands = help::commands();
    let commands = commands.get_subcommands().map(|command| command.get_name());
    let entries = reference::search(words).into_iter();
    let entries = entries.map(|entry| entry.title.as_str());
    let near = spelling::nearest(words, commands).into_iter().map(quote);
    let near = Vec::from_iter(near.chain(entries.map(quote)).take(MOST_SUGGESTED));
    let hint = if near.is_empty() {
        format!("разделы перечисляет «alg help {CONTENTS}»")
    } else {
        format!("может быть, {}?", near.join(" или "))
    };
    Rejection::wrong_call(format!("в справочнике нет статьи {}", quote(words)), hint)
}
