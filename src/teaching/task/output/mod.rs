//! Compares what a solution has printed with the expected answer, word by word.
//!
//! Prompts and labels are a pupil's own choice, and cost nothing.

#[cfg(test)]
mod tests;

use crate::base::russian::{clip, quote};

/// Of a real's size, or of 1 for a small one.
const USUAL_TOLERANCE: f64 = 1e-6;
/// Words that are an answer wherever they stand, and so never a label.
const ANSWERS: [&str; 4] = ["да", "нет", "yes", "no"];

#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    Nothing,
    Missing {
        expected: String,
    },
    Extra {
        printed: String,
    },
    Other {
        expected: String,
        printed: String,
    },
    /// It is the right number, with too few digits.
    Rounded {
        expected: String,
        printed: String,
    },
    /// It is the right word in another case.
    Case {
        expected: String,
        printed: String,
    },
    RunTogether,
}

impl Difference {
    /// In words that fit any program that has it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nothing => "ответ не напечатан",
            Self::Missing { .. } => "напечатан не весь ответ",
            Self::Extra { .. } => "напечатано лишнее",
            Self::Other { .. } => "ответ неверный",
            Self::Rounded { .. } => "ответ слишком грубо округлён",
            Self::Case { .. } => "в ответе перепутаны большие и маленькие буквы",
            Self::RunTogether => "части ответа напечатаны слитно, без пробела или «нс»",
        }
    }

    pub fn describe(&self) -> String {
        let shown = |word: &str| quote(clip(word, 40));
        let kind = self.kind();
        match self {
            Self::Nothing | Self::RunTogether => kind.into(),
            Self::Missing { expected } => format!("{kind}: не хватает {}", shown(expected)),
            Self::Extra { printed } => format!("{kind}: {}", shown(printed)),
            Self::Other { expected, printed } => {
                format!("напечатано {}, а нужно {}", shown(printed), shown(expected))
            }
            Self::Rounded { expected, printed } | Self::Case { expected, printed } => {
                format!("{kind}: {} вместо {}", shown(printed), shown(expected))
            }
        }
    }
}

fn number(word: &str) -> Option<f64> {
    let word = word.trim_end_matches([',', ';']);
    (number_length(word) == Some(word.len())).then(|| word.parse().ok())?
}

/// Of the number that the text starts with.
fn number_length(text: &str) -> Option<usize> {
    let digits_after = |start: usize| {
        let digits = text[start..].bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0).then_some(start + digits)
    };
    let mut end = digits_after(usize::from(text.starts_with('-')))?;
    for marks in [&["."][..], &["e+", "e-", "E+", "E-", "e", "E"]] {
        if let Some(mark) = marks.iter().find(|mark| text[end..].starts_with(**mark)) {
            end = digits_after(end + mark.len()).unwrap_or(end);
        }
    }
    Some(end)
}

/// Splits the text around its first number. A digit in a name, as in `x1` or `a[1]`, is none.
fn next_number(text: &str) -> Option<(&str, &str, &str)> {
    let mut is_in_name = false;
    let mut label_end = 0;
    for (start, c) in text.char_indices() {
        if start >= label_end
            && let Some(length) = number_length(&text[start..])
        {
            label_end = start + length;
            let (found, rest) = text[start..].split_at(length);
            let is_label = is_in_name
                && rest
                    .trim_start_matches([']', ')', ' '])
                    .starts_with(['=', ':']);
            if !is_label {
                return Some((&text[..start], found, rest));
            }
        }
        is_in_name = c.is_alphabetic() || (is_in_name && (c.is_ascii_digit() || "[(_".contains(c)));
    }
    None
}

fn next_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let end = text.find(char::is_whitespace).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

fn answer_word_in(label: &str) -> Option<&str> {
    let is_answer = |word: &&str| ANSWERS.contains(&word.to_lowercase().as_str());
    label.split_whitespace().find(is_answer)
}

/// What is left of a piece of output once a plain prompt is cut from its end.
fn before_prompt(piece: &str) -> &str {
    let text = piece.trim_end();
    let line_start = text.rfind('\n').map_or(0, |end| end + 1);
    let asking = ["Введ", "введ", "ВВЕД", "Enter", "enter"];
    match asking.iter().filter_map(|word| text.find(word)).min() {
        Some(start) => &text[..start],
        None if text.ends_with([':', '=', '?', '>']) => &text[..line_start],
        None => piece,
    }
}

/// The pieces of output without the first, which nothing read could have led to, and with each
/// other one that came before a read cut down by `keep`.
fn joined<'p>(pieces: &'p [String], keep: impl Fn(&'p str) -> &'p str) -> String {
    match pieces {
        [] => String::new(),
        [only] => only.clone(),
        [_, middle @ .., last] => {
            let kept = middle.iter().map(|piece| keep(piece));
            kept.chain([last.as_str()]).collect()
        }
    }
}

/// The answer in a model solution's output: without prompts, and without labels before numbers.
pub fn answer(pieces: &[String]) -> String {
    let text = joined(pieces, before_prompt);
    let unlabelled = |line: &'_ str| -> String {
        let is_label = |label: &str, rest: &str| {
            label.contains(char::is_alphabetic)
                && !rest.trim().is_empty()
                && rest.split_whitespace().all(|word| number(word).is_some())
        };
        match line.split_once([':', '=']) {
            Some((label, rest)) if is_label(label, rest) => rest.trim().into(),
            _ => line.trim_end().into(),
        }
    };
    let lines: Vec<_> = text.lines().map(unlabelled).collect();
    lines.join("\n").trim_matches('\n').into()
}

/// `pieces` is the output, cut at each read of a value.
pub fn compare(expected: &str, pieces: &[String], tolerance: Option<f64>) -> Option<Difference> {
    let printed = joined(pieces, before_prompt);
    let difference = compare_text(expected, &printed, tolerance)?;

    // Whatever came before a read and is more than bare numbers may be a prompt too.
    let is_bare = |piece: &str| piece.split_whitespace().all(|word| number(word).is_some());
    let without_words = joined(pieces, |piece| if is_bare(piece) { piece } else { "" });
    compare_text(expected, &without_words, tolerance)?;

    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let words = |text: &str| text.split_whitespace().count();
    if squeezed(expected) == squeezed(&printed) && words(&printed) < words(expected) {
        return Some(Difference::RunTogether);
    }
    Some(difference)
}

fn compare_text(expected: &str, printed: &str, tolerance: Option<f64>) -> Option<Difference> {
    let mut rest = printed;
    let mut ends_in_number = true;
    for word in expected.split_whitespace() {
        let wanted = number(word);
        ends_in_number = wanted.is_some();
        let outcome = match wanted {
            Some(wanted) => take_number(word, wanted, rest, tolerance),
            None => take_word(word, rest),
        };
        match outcome {
            Ok(after) => rest = after,
            Err(_) if printed.trim().is_empty() => return Some(Difference::Nothing),
            Err(difference) => return Some(difference),
        }
    }

    // Words after a number, such as its unit, are a label too.
    let extra = if ends_in_number {
        next_number(rest)
            .map(|(_, found, _)| found)
            .or(answer_word_in(rest))
    } else {
        next_word(rest).map(|(word, _)| word)
    };
    extra.map(|word| Difference::Extra {
        printed: word.into(),
    })
}

fn take_number<'t>(
    word: &str,
    wanted: f64,
    text: &'t str,
    tolerance: Option<f64>,
) -> Result<&'t str, Difference> {
    let expected = word.to_owned();
    let other = |printed: &str| Difference::Other {
        expected: word.into(),
        printed: printed.into(),
    };
    let Some((label, found, rest)) = next_number(text) else {
        return Err(answer_word_in(text).map_or(Difference::Missing { expected }, other));
    };
    if let Some(answer) = answer_word_in(label) {
        return Err(other(answer));
    }

    let error = (found.parse().unwrap_or(f64::NAN) - wanted).abs();
    let is_real = word.contains(['.', 'e', 'E']);
    let allowed = match tolerance {
        _ if !is_real => USUAL_TOLERANCE,
        // A difference of just the tolerance must not fail by a rounding error.
        Some(tolerance) => tolerance * (1.0 + 1e-9),
        None => USUAL_TOLERANCE * wanted.abs().max(1.0),
    };
    if error <= allowed {
        return Ok(rest);
    }
    let decimals = found.split_once('.').map_or(0, |(_, digits)| digits.len());
    if decimals > 0 && format!("{wanted:.decimals$}", decimals = decimals.min(20)) == found {
        return Err(Difference::Rounded {
            expected,
            printed: found.into(),
        });
    }
    Err(other(found))
}

fn take_word<'t>(word: &str, text: &'t str) -> Result<&'t str, Difference> {
    let expected = word.to_owned();
    let Some((mut found, mut rest)) = next_word(text) else {
        return Err(Difference::Missing { expected });
    };
    let line = text.trim_start().lines().next().unwrap_or_default();
    if found != word
        && let Some((label, _)) = line.split_once([':', '='])
        && !label.contains(|c: char| c.is_ascii_digit())
        && let Some(labelled) = next_word(&text.trim_start()[label.len() + 1..])
    {
        (found, rest) = labelled;
    }
    let printed = found.to_owned();
    match found == word {
        true => Ok(rest),
        false if found.to_lowercase() == word.to_lowercase() => {
            Err(Difference::Case { expected, printed })
        }
        false => Err(Difference::Other { expected, printed }),
    }
}
