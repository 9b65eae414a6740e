//! The long explanation of each code, with a wrong and a right example. Tests run both.

use std::collections::HashMap;

use serde::Deserialize;

use super::Code;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Explanation {
    pub title: String,
    pub text: String,
    /// One more paragraph, which names commands and so is not for the page.
    #[serde(default)]
    pub terminal: String,
    /// A name of each related entry of the reference.
    #[serde(default)]
    pub see: Vec<String>,
    /// What the examples read when the reference runs them.
    pub input: Option<String>,
    /// The examples' file and the command that shows them; most codes need neither.
    pub file: Option<String>,
    pub command: Option<String>,
    pub right_command: Option<String>,
    pub wrong: String,
    pub right: String,
}

pub fn all() -> Vec<(Code, Explanation)> {
    let mut explanations: HashMap<String, Explanation> =
        toml::from_str(include_str!("explanations.toml")).unwrap_or_default();
    Code::ALL
        .iter()
        .filter_map(|&code| Some((code, explanations.remove(code.name())?)))
        .collect()
}

/// Takes `r2` for `R02`, and a Russian `Е` for the Latin one.
pub fn code(written: &str) -> Option<Code> {
    let written = written
        .trim_matches(['[', ']'])
        .to_uppercase()
        .replace('Е', "E");
    let (letter, number) = written.split_at_checked(1)?;
    let name = format!("{letter}{:02}", number.parse::<u8>().ok()?);
    Code::ALL.iter().copied().find(|code| code.name() == name)
}
