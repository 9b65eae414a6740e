//! An answer that a pupil's copy can recognise, but not show.
//!
//! Each word is kept as a salted hash. A right output holds every word, so the answer can be put
//! together from it, and is then read as any other. It stops a look, not a search of all numbers.

use std::collections::HashMap;

use siphasher::sip::SipHasher13;

use super::Vocabulary;
use super::tokens::Token;
use super::words::{Word, folded, of_answer};

/// The most tokens that a sealed word can be put together from.
const GLUED_TOKENS: usize = 24;

pub fn hash(salt: u64, text: &str) -> u64 {
    SipHasher13::new_with_keys(salt, 0).hash(text.as_bytes())
}

fn sealed_word(salt: u64, word: &str) -> String {
    format!("{:016x}", hash(salt, word))
}

/// One spelling for `7`, `07` and `7.0`.
fn whole(number: &str) -> Option<String> {
    let (digits, fraction) = number.split_once('.').unwrap_or((number, ""));
    let value: i128 = digits.parse().ok()?;
    fraction
        .bytes()
        .all(|digit| digit == b'0')
        .then(|| value.to_string())
}

/// Absent where the answer has a real number, which is right in many spellings.
pub fn close(answer: &str, vocabulary: &Vocabulary, salt: u64) -> Option<String> {
    let seal = |word| {
        let word = match word {
            Word::Number(number) if number.contains('.') => return None,
            Word::Number(number) => whole(number)?,
            Word::Fixed { folded, .. } => folded,
            Word::Exact(word)
                if word.contains(|c: char| !c.is_alphabetic())
                    && word.chars().count() > GLUED_TOKENS =>
            {
                return None;
            }
            Word::Exact(word) => word.into(),
        };
        Some(sealed_word(salt, &word))
    };
    let words: Option<Vec<_>> = of_answer(answer, vocabulary)
        .into_iter()
        .map(seal)
        .collect();
    Some(words?.join(" "))
}

/// The answer, if all its words are among the printed ones and the model's fixed ones.
pub fn open(sealed: &str, salt: u64, tokens: &[Token], vocabulary: &Vocabulary) -> Option<String> {
    // A count of nothing may be said in words.
    let mut guesses = vec!["0".to_owned()];
    guesses.extend(vocabulary.words().cloned());
    for token in tokens {
        guesses.extend([token.text.clone(), folded(&token.text)]);
        guesses.extend(whole(&token.text));
        guesses.extend(whole(&format!("-{}", token.text)));
    }
    // A word such as `12:30` is several tokens, and a label may be glued to it.
    for glued in tokens.chunk_by(|_, next| next.is_glued) {
        for start in 0..glued.len().min(GLUED_TOKENS) {
            let mut word = String::new();
            for token in glued[start..].iter().take(GLUED_TOKENS) {
                word += &token.text;
                guesses.push(word.clone());
            }
        }
    }
    let known: HashMap<_, _> = guesses
        .iter()
        .map(|guess| (sealed_word(salt, guess), guess.as_str()))
        .collect();
    let words = sealed
        .split_whitespace()
        .map(|word| known.get(word).copied());
    Some(words.collect::<Option<Vec<_>>>()?.join(" "))
}
