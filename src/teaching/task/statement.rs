//! A statement's prose, which may be wrapped anew, and its programs, whose lines must stay.

#[derive(Debug, PartialEq)]
pub enum Passage {
    Prose(String),
    Code(String),
}

/// No line of wrapped prose starts with one of these.
const OPENING_WORDS: [&str; 5] = ["алг", "нач", "кон", "нц", "кц"];
const COMMANDS: [&str; 5] = ["вверх", "вниз", "влево", "вправо", "закрасить"];

pub fn passages(statement: &str) -> Vec<Passage> {
    let mut passages = Vec::new();
    for paragraph in statement.split("\n\n") {
        let lines: Vec<_> = paragraph.lines().collect();
        let (start, end) = program_in(&lines).unwrap_or_default();
        let prose = |lines: &[&str]| (!lines.is_empty()).then(|| Passage::Prose(lines.join(" ")));
        passages.extend(prose(&lines[..start]));
        if start < end {
            passages.push(Passage::Code(lines[start..end].join("\n")));
        }
        passages.extend(prose(&lines[end..]));
    }
    passages
}

/// The first line of a paragraph's program, and the one past its last.
fn program_in(lines: &[&str]) -> Option<(usize, usize)> {
    let first = lines.iter().position(|line| is_code(line))?;
    let last = lines.iter().rposition(|line| is_code(line))?;
    let ends_sentence = |line: &&str| line.trim_end().ends_with([':', '.', '?', '!']);
    let starts_sentence = |line: &&str| line.starts_with(char::is_uppercase);
    let before = lines[..first].iter().rposition(ends_sentence);
    let after = lines[last + 1..].iter().position(starts_sentence);
    Some((
        before.map_or(0, |index| index + 1),
        after.map_or(lines.len(), |index| last + 1 + index),
    ))
}

fn is_code(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let is_indented = line.starts_with([' ', '\t']) && !first_word.starts_with(char::is_uppercase);
    is_indented
        || OPENING_WORDS.contains(&first_word)
        || line.split_whitespace().nth(1) == Some(":=")
        || line.split(';').all(|part| COMMANDS.contains(&part.trim()))
}

#[cfg(test)]
mod tests {
    use super::Passage::{Code, Prose};
    use super::*;

    #[test]
    fn a_program_keeps_its_lines_and_prose_does_not() {
        let program = "если справа стена\n  то вниз\nвсе";
        let statement =
            format!("Исправьте\nпрограмму:\n{program}\nОна идёт\nвниз.\n\nвправо\nвниз");
        assert_eq!(
            passages(&statement),
            [
                Prose("Исправьте программу:".into()),
                Code(program.into()),
                Prose("Она идёт вниз.".into()),
                Code("вправо\nвниз".into()),
            ]
        );
    }

    #[test]
    fn an_indented_paragraph_is_prose() {
        assert_eq!(
            passages("  Закрасьте\nвсе клетки."),
            [Prose("  Закрасьте все клетки.".into())]
        );
    }
}
