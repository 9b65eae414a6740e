//! A course's template and an answer to it, as texts.
//!
//! An editor holds the answer with no marker and no hidden line. Its protected lines are found by
//! comparing it with the template, and the rest is put back when it is saved for KuMir.

use std::collections::HashMap;

use super::syntax::markers::{HIDDEN_LINE, Marker, PROTECTED_LINE, marked_lines, visible_text};
use super::{Dialect, ide};
use crate::base::limits;

/// A line without its marker and its indentation.
pub(super) fn bare(line: &str) -> &str {
    let line = line.trim().trim_end_matches(HIDDEN_LINE);
    line.trim_end_matches(PROTECTED_LINE).trim_end()
}

fn is_header(line: &str) -> bool {
    let word = line.split_whitespace().next();
    word.is_some_and(|word| word.to_lowercase() == "алг")
}

pub fn has_checker(text: &str) -> bool {
    marked_lines(text).any(|(line, marker)| {
        marker == Marker::Hidden && is_header(line) && line.contains("@тестирование")
    })
}

/// What a pupil sees of a text that KuMir has saved. KuMir indents a text only on the screen.
pub fn for_editor(text: &str, dialect: Dialect) -> String {
    let shown = marked_lines(text).filter(|&(_, marker)| marker != Marker::Hidden);
    let lines: Vec<_> = shown.map(|(line, _)| bare(line)).collect();
    let text = lines.join("\n").trim().to_owned() + "\n";
    let indented = |(line, indent)| format!("{:indent$}{line}\n", "");
    let indents = ide::indents(&text, dialect);
    text.lines().zip(indents).map(indented).collect()
}

/// The same for a text that has any marker. Another keeps its own layout.
pub fn without_markers(text: &str, dialect: Dialect) -> String {
    if marked_lines(text).all(|(_, marker)| marker == Marker::Free) {
        return text.into();
    }
    for_editor(text, dialect)
}

/// The same for a listing, where each line keeps its number and its indentation.
pub fn for_listing(text: &str) -> String {
    if marked_lines(text).all(|(_, marker)| marker == Marker::Free) {
        return text.into();
    }
    let shown = |line: &str| {
        let indent = &line[..line.len() - line.trim_start().len()];
        format!("{indent}{}\n", bare(line))
    };
    visible_text(text).lines().map(shown).collect()
}

/// A line that is not blank, among those that a pupil sees.
struct Shown<'a> {
    index: usize,
    text: &'a str,
    indent: usize,
    marker: Marker,
}

fn shown_lines(text: &str) -> Vec<Shown<'_>> {
    let lines = marked_lines(text).enumerate();
    let lines = lines.map(|(index, (line, marker))| Shown {
        index,
        text: bare(line),
        indent: line.len() - line.trim_start().len(),
        marker,
    });
    let is_shown = |line: &Shown| line.marker != Marker::Hidden && !line.text.is_empty();
    lines
        .filter(is_shown)
        .take(limits::TEMPLATE_LINES)
        .collect()
}

/// How surely a line of the answer is this line of the template. The pupil writes `кц` and `кон`
/// too; the template's is the one with the same neighbours, or else the outer one.
fn likeness(template: &[Shown], row: usize, answer: &[Shown], column: usize) -> u32 {
    if template[row].marker != Marker::Protected || template[row].text != answer[column].text {
        return 0;
    }
    let is_same = |&shift: &isize| {
        let theirs = template.get(row.wrapping_add_signed(shift));
        let own = answer.get(column.wrapping_add_signed(shift));
        let pair = theirs.zip(own);
        pair.is_some_and(|(theirs, own)| theirs.text == own.text)
    };
    let neighbours = [-1, 1].into_iter().filter(is_same).count();
    (10_000 + 100 * neighbours - answer[column].indent.min(99)) as u32
}

/// The protected lines that the answer has: the index of each in the template, and in the answer.
pub(super) fn copies(answer: &str, template: &str) -> Vec<(usize, usize)> {
    let template = shown_lines(template);
    let answer = shown_lines(answer);
    // The longest common subsequence, by weight.
    let mut best = vec![vec![0; answer.len() + 1]; template.len() + 1];
    for row in 0..template.len() {
        for column in 0..answer.len() {
            let paired = best[row][column] + likeness(&template, row, &answer, column);
            let skipped = best[row][column + 1].max(best[row + 1][column]);
            best[row + 1][column + 1] = paired.max(skipped);
        }
    }
    let mut pairs = Vec::new();
    let mut row = template.len();
    let mut column = answer.len();
    while row > 0 && column > 0 {
        if best[row][column] == best[row][column - 1] {
            column -= 1;
        } else if best[row][column] == best[row - 1][column] {
            row -= 1;
        } else {
            row -= 1;
            column -= 1;
            pairs.push((template[row].index, answer[column].index));
        }
    }
    pairs.reverse();
    pairs
}

/// The protected lines of an answer, each with its number from 1.
#[derive(Clone, Debug, Default)]
pub struct Protected(Vec<(usize, String)>);

impl Protected {
    pub const REFUSAL: &str = "Эта строка дана в задании, и менять её нельзя";

    pub fn of(answer: &str, template: &str) -> Self {
        if template.is_empty() {
            return Self::default();
        }
        let lines: Vec<_> = answer.lines().collect();
        let line = |(_, index): (usize, usize)| (index + 1, lines[index].trim().to_owned());
        Self(copies(answer, template).into_iter().map(line).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn numbers(&self) -> Vec<usize> {
        self.0.iter().map(|&(number, _)| number).collect()
    }

    /// Whether an edited text still has them all, in their order. Their indentation is free.
    pub fn are_in(&self, text: &str) -> bool {
        let mut lines = text.lines();
        let mut protected = self.0.iter();
        protected.all(|(_, own)| lines.any(|line| line.trim() == own))
    }

    /// Takes back what laying out the answer has done to them, but for their indentation.
    pub fn restored(&self, answer: &str, laid_out: &str) -> String {
        let lines = (1..).zip(answer.lines());
        let mut written = lines.filter(|(_, line)| !line.trim().is_empty());
        let protected: HashMap<_, _> = self.0.iter().cloned().collect();
        let mut text = String::new();
        for line in laid_out.lines() {
            let content = line.trim_start();
            let old = (!content.is_empty()).then(|| written.next()).flatten();
            let kept = old.and_then(|(number, _)| protected.get(&number));
            text += &line[..line.len() - content.len()];
            text += kept.map_or(content, String::as_str);
            text += "\n";
        }
        text
    }
}

/// The answer with the template's markers and hidden lines, which is how KuMir keeps it.
pub fn for_kumir(answer: &str, template: &str) -> String {
    let visible = marked_lines(answer).filter(|&(_, marker)| marker != Marker::Hidden);
    let mut lines: Vec<_> = visible.map(|(line, _)| line.to_owned()).collect();
    let copies: HashMap<_, _> = copies(&lines.join("\n"), template).into_iter().collect();
    let first_header = lines.iter().position(|line| is_header(line)).unwrap_or(0);
    let shown = shown_lines(template);
    let templates_header = shown.iter().position(|line| is_header(line.text));

    // By the line of the answer that they stand above.
    let mut hidden = vec![String::new(); lines.len() + 1];
    for (index, (line, marker)) in marked_lines(template).enumerate() {
        if let Some(&own) = copies.get(&index) {
            let marker = line.trim().strip_prefix(bare(line)).unwrap_or_default();
            let indent = lines[own].len() - lines[own].trim_start().len();
            lines[own] = format!("{:indent$}{}{marker}", "", bare(line));
        }
        if marker != Marker::Hidden {
            continue;
        }
        let above = shown.partition_point(|line| line.index < index);
        let copy = |position: usize| copies.get(&shown[position].index).copied();
        let place = match above {
            _ if above == shown.len() => lines.len(),
            0 => 0,
            _ => match (copy(above - 1), copy(above)) {
                (_, Some(next)) => next,
                (Some(previous), _) => previous + 1,
                _ if Some(above) <= templates_header => first_header,
                _ => lines.len(),
            },
        };
        hidden[place] += &format!("{line}\n");
    }
    let last = hidden.pop().unwrap_or_default();
    let joined = |(hidden, line)| format!("{hidden}{line}\n");
    hidden.iter().zip(&lines).map(joined).collect::<String>() + &last
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::actors;

    /// `/` ends a line, `!` protects it and `?` hides it.
    fn text(short: &str) -> String {
        let marked = short.replace('!', PROTECTED_LINE).replace('?', HIDDEN_LINE);
        marked.replace('/', "\n") + "\n"
    }

    const TEMPLATE: &str =
        "цел н=3?/алг ход!/нач!/нц н  раз!//кц!//кон?/!/|#%%/алг цел @тестирование/нач/кон";

    #[test]
    fn the_editor_gets_no_marker_and_no_hidden_line() {
        let shown = for_editor(&text(TEMPLATE), actors::dialect());
        assert_eq!(shown, text("алг ход/нач/  нц н  раз/    /  кц/  /кон"));
        assert!(has_checker(&text(TEMPLATE)));
        assert!(!has_checker(&text("алг цел @тестирование/нач/кон")));
    }

    #[test]
    fn a_listing_keeps_the_numbers_of_the_shown_lines() {
        let answer = text("цел н=3?/алг ход!/нач!/  вниз | своё/кон?/|#%%/алг цел @тестирование");
        assert_eq!(for_listing(&answer), text("/алг ход/нач/  вниз | своё/кон"));
        assert_eq!(for_listing("вниз \n\n"), "вниз \n\n");
    }

    #[test]
    fn the_pupils_own_ends_of_blocks_are_free() {
        let answer = text(
            "алг ход/нач/ нц н  раз/  нц 2 раз/  кц/ кц/ нц 2 раз/ кц/ вниз/кон/алг шаг/нач/кон",
        );
        let protected = Protected::of(&answer, &text(TEMPLATE));
        assert_eq!(protected.numbers(), [1, 2, 3, 6, 10]);
        assert!(protected.are_in(&text("алг ход/нач/вниз/нц н  раз/кц/кон")));
        assert!(!protected.are_in(&text("алг ход/нач/нц 2  раз/кц/кон")));
        assert!(!protected.are_in(&text("алг ход/нач/кц/нц н  раз/кон")));
    }

    #[test]
    fn a_saved_answer_has_the_markers_and_hidden_lines_again() {
        let answer = text("алг ход/нач/  нц н  раз/вниз/кц/кон/алг шаг/нач/кон");
        let saved = for_kumir(&answer, &text(TEMPLATE));
        let expected = "цел н=3?/алг ход!/нач!/  нц н  раз!/вниз/кц!/кон?/алг шаг/нач/кон/|#%%/алг цел @тестирование/нач/кон";
        assert_eq!(saved, text(expected));
        assert_eq!(for_kumir(&saved, &text(TEMPLATE)), saved);
    }

    #[test]
    fn hidden_lines_between_free_ones_keep_their_meaning() {
        let template = text("цел а/цел б?/алг ход/нач/кон/алг тайный?/нач?/кон?/алг шаг/нач/кон");
        let saved = for_kumir(&text("цел в/алг ход/нач/вниз/кон"), &template);
        assert_eq!(
            saved,
            text("цел в/цел б?/алг ход/нач/вниз/кон/алг тайный?/нач?/кон?")
        );
    }
}
