//! Works out what an unknown name was meant to be.

use super::Lowerer;
use super::scope::Meaning;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::{limits, spelling};
use crate::language::sema::ir::Callee;
use crate::language::sema::{Guess, SemanticError};
use crate::language::syntax::ast::Name;
use crate::language::syntax::{ForeignSyntax, SyntaxError};

/// Keywords whose misspelling still parses, as the first word of a name.
const COMMAND_WORDS: [&str; 12] = [
    "цел",
    "вещ",
    "лог",
    "сим",
    "лит",
    "вывод",
    "ввод",
    "утв",
    "выход",
    "стоп",
    "пауза",
    "использовать",
];
const LONGEST_SPLIT: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expecting {
    Command,
    Value,
    Printed,
}

impl Lowerer<'_> {
    pub(super) fn unknown(&mut self, name: &Name, expecting: Expecting) {
        self.reported.insert(name.text.clone());
        if self.report_unused_actor(name) {
            return;
        }
        // Messages past the cap are never shown, and guessing is slow.
        if !self.lacks_actor && self.errors.len() <= 2 * limits::MESSAGES {
            let diagnostic = self.explain_unknown(name, expecting);
            self.errors.push(diagnostic);
        }
    }

    fn explain_unknown(&mut self, name: &Name, expecting: Expecting) -> Diagnostic {
        let text = name.text.as_str();
        let words: Vec<_> = text.split(' ').collect();
        let guess = |guess| {
            SemanticError::UnknownName {
                name: text.into(),
                guess,
            }
            .at(name.span)
        };
        if let Some(same) = self.same_to_the_eye(text) {
            return guess(same);
        }
        if let Some(foreign_syntax) = words
            .iter()
            .take(LONGEST_SPLIT)
            .find_map(|word| ForeignSyntax::of(word))
        {
            self.reported
                .extend(words.iter().map(|&word| word.to_owned()));
            return foreign_syntax.at(name.span);
        }
        if let Some(call) = self.with_brackets(&words) {
            return guess(Guess::Near(call));
        }
        if let Some((command, times)) = text
            .rsplit_once(' ')
            .filter(|(command, times)| self.is_command(command) && times.parse::<u32>().is_ok())
        {
            return guess(Guess::Repetition {
                command: command.into(),
                times: times.into(),
            });
        }
        if let Some(parts) = self.split(&words) {
            return if parts.iter().any(|part| self.is_command(part)) {
                SyntaxError::TwoCommands {
                    mended: Some(parts.join("; ")),
                }
                .at(name.span)
            } else {
                SyntaxError::NoOperator {
                    in_list: expecting == Expecting::Printed,
                }
                .at(name.span)
            };
        }
        if self
            .tree
            .variables
            .iter()
            .any(|variable| variable.name == text)
        {
            return guess(Guess::DeclaredElsewhere);
        }
        if let Some(known) = self.sharing_words(&words) {
            return guess(Guess::Near(known));
        }
        let fitting = self
            .visible_names()
            .filter(|known| self.is_command(known) == (expecting == Expecting::Command));
        let keywords = ["знач", "нет", "нс"]
            .into_iter()
            .filter(|_| expecting != Expecting::Command);
        let nearest = spelling::nearest(text, fitting.chain(keywords))
            .or_else(|| spelling::nearest(text, self.visible_names()));
        if let Some(nearest) = nearest {
            return guess(Guess::Near(nearest.into()));
        }
        let in_other_layout = || {
            COMMAND_WORDS
                .into_iter()
                .find(|&keyword| spelling::other_layout(words[0]) == keyword)
        };
        let keyword = spelling::nearest(words[0], COMMAND_WORDS).or_else(in_other_layout);
        match (expecting, keyword) {
            (Expecting::Command, Some(keyword)) => {
                self.reported.insert(words[1..].join(" "));
                SyntaxError::MisspeltKeyword {
                    word: words[0].into(),
                    keyword,
                }
                .at(name.span)
            }
            (Expecting::Command, None) => guess(Guess::Command),
            (Expecting::Printed, _) => guess(Guess::Printed),
            (Expecting::Value, _) => guess(Guess::Variable),
        }
    }

    /// `вперед 10`, as the exam writes it.
    fn with_brackets(&self, words: &[&str]) -> Option<String> {
        let (argument, command) = words.split_last()?;
        let name = self.meant_command(&command.join(" "))?;
        let Meaning::Callee(Callee::Builtin(builtin)) = self.meaning(name)? else {
            return None;
        };
        (builtin.parameters.len() == 1).then(|| format!("{name}({argument})"))
    }

    /// A name that differs only in case, alphabet, spaces, `ё` or keyboard layout.
    fn same_to_the_eye(&self, text: &str) -> Option<Guess> {
        let twins = spelling::without_twins(text);
        let lower = text.to_lowercase();
        let layout = spelling::other_layout(text);
        let guess = |known: &str| {
            if spelling::without_twins(known) == twins {
                Some(Guess::Alphabet(known.into()))
            } else if known.to_lowercase() == lower {
                Some(Guess::Case(known.into()))
            } else if spelling::distance(text, known) == Some(0) {
                Some(Guess::Near(known.into()))
            } else if known.to_lowercase() == layout && text.len() > 2 {
                Some(Guess::Layout(known.into()))
            } else {
                None
            }
        };
        let mut names: Vec<_> = self.visible_names().collect();
        names.sort_unstable();
        names.into_iter().find_map(guess)
    }

    /// A name with the same words in another order, with one word more or less, or glued to a
    /// keyword.
    fn sharing_words(&self, words: &[&str]) -> Option<String> {
        let text = words.join(" ");
        let unglued = ["иначе", "то", "нц"].into_iter().find_map(|keyword| {
            text.strip_prefix(keyword)
                .filter(|rest| self.is_command(rest))
                .map(|rest| format!("{keyword} {rest}"))
        });
        let difference = |known: &str| {
            let own: Vec<_> = known.split(' ').collect();
            let shared = own
                .iter()
                .filter(|word| word.chars().count() > 2 && words.contains(word))
                .count();
            Some(own.len().max(words.len()) - shared.min(words.len()))
                .filter(|&rest| shared > 0 && shared >= own.len().min(words.len()) && rest <= 1)
        };
        let near = self
            .visible_names()
            .filter_map(|known| Some((difference(known)?, known)))
            .min();
        unglued.or(near.map(|(_, known)| known.to_owned()))
    }

    fn visible_names(&self) -> impl Iterator<Item = &str> {
        let locals = self.algorithm.iter().flat_map(|scope| scope.locals.keys());
        let declared = locals
            .chain(self.globals.keys())
            .chain(self.names().callees.keys())
            .map(String::as_str);
        let implicit = self.implicit.into_iter().flat_map(|actor| actor.builtins);
        declared.chain(implicit.map(|builtin| builtin.name))
    }

    fn is_command(&self, name: &str) -> bool {
        match self.meaning(name) {
            Some(Meaning::Callee(Callee::Algorithm(id))) => {
                self.tree.algorithm(id).result.is_none()
            }
            Some(Meaning::Callee(Callee::Builtin(builtin))) => builtin.result.is_none(),
            _ => false,
        }
    }

    /// The known names or numbers that the words run together, taking the longest first.
    fn split(&self, mut words: &[&str]) -> Option<Vec<String>> {
        let mut parts = Vec::new();
        while !words.is_empty() && words.len() <= LONGEST_SPLIT {
            let is_known =
                |part: &String| self.meaning(part).is_some() || part.parse::<u32>().is_ok();
            let length = (1..=words.len())
                .rev()
                .find(|&length| is_known(&words[..length].join(" ")))?;
            parts.push(words[..length].join(" "));
            words = &words[length..];
        }
        (parts.len() > 1).then_some(parts)
    }
}
