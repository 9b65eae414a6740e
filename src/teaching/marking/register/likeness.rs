//! Answers that look like copies of each other. It is a pointer for the teacher, and bears on no mark.
//!
//! Short right answers coincide by nature, and so do the usual mistakes. So a likeness is told only
//! where few pupils share it, and it has something of its own.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;

use super::{Marked, Row};
use crate::actors;
use crate::base::russian::{clip, quote};
use crate::base::source::Source;
use crate::language::analyze::analyze;
use crate::language::syntax;
use crate::language::syntax::NoFiles;
use crate::language::syntax::token::{Keyword, Token, TokenKind};
use crate::language::template_text;
use crate::teaching::homework::{Homework, handout};

/// In words and signs: a program that two pupils would not write alike, and a wrong one.
const LONG: usize = 80;
const LONG_IF_WRONG: usize = 45;
/// In characters: a comment, and all of a program's own names together.
const OWN_COMMENT: usize = 15;
const OWN_NAMES: usize = 20;

#[derive(Serialize)]
pub struct Likeness {
    /// From 1.
    pub number: usize,
    pub pupils: Vec<String>,
    pub reason: String,
}

/// A program, split into what renaming keeps and what it does not.
struct Fingerprint {
    shape: Vec<String>,
    names: Vec<String>,
    comments: Vec<String>,
}

impl Fingerprint {
    fn of(source: &Source) -> Self {
        // A course's markers and hidden lines are the same in every answer.
        let source = &source.rewritten(&template_text::for_listing(source.text()));
        let analysis = analyze(source.clone(), actors::dialect().untrusted(), &NoFiles);
        let mut own = HashSet::new();
        if let Some(program) = &analysis.program {
            let variables = program.tree.variables.iter().map(|variable| &variable.name);
            let names = variables.chain(
                program
                    .tree
                    .algorithms
                    .iter()
                    .map(|algorithm| &algorithm.name),
            );
            own.extend(names.cloned());
        }
        let mut print = Self {
            shape: Vec::new(),
            names: Vec::new(),
            comments: Vec::new(),
        };
        let mut numbers = HashMap::new();
        let tokens = syntax::tokens(source);
        let is_in_name = |token: &Token| {
            token.kind == TokenKind::Word && Keyword::of(source.slice(token.span)).is_none()
        };
        for run in tokens.chunk_by(|a, b| is_in_name(a) && is_in_name(b)) {
            let words: Vec<_> = run.iter().map(|token| source.slice(token.span)).collect();
            let text = words.join(" ");
            match run[0].kind {
                TokenKind::Comment => print
                    .comments
                    .push(text.trim_start_matches(['|', ' ']).trim().into()),
                _ if text.trim().is_empty() || text == ";" => {}
                _ if own.contains(&text) => {
                    let next = numbers.len();
                    let number = *numbers.entry(text.clone()).or_insert(next);
                    print.shape.push(format!("#{number}"));
                    print.names.extend((number == next).then_some(text));
                }
                _ => print.shape.push(text.to_lowercase()),
            }
        }
        print
    }
}

/// Each trait by which an answer may be told, as a key with its wording.
///
/// `given` is the length of the program that a course has written for the pupil.
fn traits(
    marked: &Marked,
    print: &Fingerprint,
    handed_out: &str,
    given: usize,
) -> Vec<(String, String)> {
    let mut traits = Vec::new();
    let is_own = |text: &&String| !handed_out.contains(&text.to_lowercase());
    for comment in print.comments.iter().filter(is_own) {
        if comment.chars().filter(|c| c.is_alphabetic()).count() >= OWN_COMMENT {
            traits.push((
                comment.clone(),
                format!("одинаковый комментарий {}", quote(clip(comment, 60))),
            ));
        }
    }
    let shape = print.shape.join(" ");
    let names: Vec<_> = print
        .names
        .iter()
        .filter(is_own)
        .map(String::as_str)
        .collect();
    if names
        .iter()
        .map(|name| name.chars().count())
        .filter(|&length| length > 3)
        .sum::<usize>()
        >= OWN_NAMES
    {
        let reason = format!(
            "одинаковая программа с одинаковыми именами: {}",
            clip(&names.join(", "), 60)
        );
        traits.push((format!("{shape} {names:?}"), reason));
    }
    let length = print.shape.len().saturating_sub(given);
    if !marked.is_full() && length >= LONG_IF_WRONG {
        traits.push((
            shape,
            "одинаковая программа с одной и той же ошибкой".into(),
        ));
    } else if length >= LONG {
        traits.push((
            shape,
            "длинная программа совпадает, если не считать имён и отступов".into(),
        ));
    }
    traits
}

pub fn find(homework: &Homework, rows: &[Row]) -> Vec<Likeness> {
    let mut found = Vec::new();
    for task in 0..homework.items.len() {
        let texts =
            (1..=homework.variants).map(|variant| handout::starting_text(homework, task, variant));
        let handed_out = texts.collect::<String>().to_lowercase();
        let set = homework.items[task].task_for(1);
        // Typed answers are alike by their nature, and one that waits is not known to be wrong.
        let mut results = rows.iter().flat_map(|row| &row.cells[task]);
        if set.problem().is_some() || results.any(|marked| marked.is_waiting) {
            continue;
        }
        let starter = set.course().map_or("", |_| set.starter.as_str());
        let given = Fingerprint::of(&Source::new("", starter)).shape.len();
        let mut groups = BTreeMap::<String, (String, Vec<String>)>::new();
        let mut answers = 0;
        for Row { pupil, cells, .. } in rows {
            let Some(
                marked @ Marked {
                    source: Some(source),
                    ..
                },
            ) = &cells[task]
            else {
                continue;
            };
            answers += 1;
            for (key, reason) in traits(marked, &Fingerprint::of(source), &handed_out, given) {
                let (_, pupils) = groups.entry(key).or_insert((reason, Vec::new()));
                if pupils.last() != Some(&pupil.name) {
                    pupils.push(pupil.name.clone());
                }
            }
        }

        // What much of the class has came from the board.
        let most = (answers / 3).max(3);
        let mut told = HashSet::new();
        for (reason, pupils) in groups.into_values() {
            if (2..=most).contains(&pupils.len()) && told.insert(pupils.clone()) {
                found.push(Likeness {
                    number: task + 1,
                    pupils,
                    reason,
                });
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_course_has_written_is_no_likeness() {
        let comment = "привести робота в дальний угол";
        let commands = "вниз\n".repeat(LONG);
        let text = format!(
            "алг|@protected\nнадо | {comment}|@protected\nнач\nвправо\nкон\n\
             |#%%\nалг цел @тестирование\nнач\n{commands}кон\n"
        );
        let print = Fingerprint::of(&Source::new("", &text));
        assert!(traits(&Marked::default(), &print, comment, 0).is_empty());

        let long = Fingerprint::of(&Source::new("", &commands));
        assert_eq!(traits(&Marked::default(), &long, "", 0).len(), 1);
        assert!(traits(&Marked::default(), &long, "", LONG - 1).is_empty());
    }
}
