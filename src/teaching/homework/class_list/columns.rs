//! Which cells of a row make the name: by the header, or else by what they hold.

use super::line::{is_among, is_class, is_title, lower_words, name_in, variant_in};
use crate::teaching::homework::people::NameWord;

const PUPIL_HEADINGS: &str =
    "ученик ученики учащийся учащиеся обучающийся обучающиеся студент фи name";
/// A column with one of these in its heading is about someone or something else.
const OTHER_HEADINGS: &str = "родител пользовател учител руковод представ дата user access";

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    WholeName,
    Surname,
    FirstName,
    Patronymic,
    Variant,
    Other,
}

impl Column {
    pub fn of(heading: &str) -> Self {
        let words = lower_words(heading);
        let joined = words.concat();
        let has = |known: &str| words.iter().any(|word| is_among(word, known));
        // «Ученик 5» is a pupil.
        let is_numbered = heading.contains(|c: char| c.is_ascii_digit());
        if is_numbered
            || OTHER_HEADINGS
                .split(' ')
                .any(|other| joined.contains(other))
        {
            return Self::Other;
        }
        let is_whole = has("фио фи полное full")
            || words.join(" ").starts_with("ф и о")
            || is_among(&joined, PUPIL_HEADINGS);
        match (
            has("фамилия surname last lastname"),
            has("имя first firstname"),
        ) {
            _ if is_whole => Self::WholeName,
            (true, true) => Self::WholeName,
            (true, false) => Self::Surname,
            (false, true) => Self::FirstName,
            _ if has("отчество middle") => Self::Patronymic,
            _ if has("вариант варианта вар variant") => Self::Variant,
            _ => Self::Other,
        }
    }

    pub fn is_name(self) -> bool {
        matches!(self, Self::WholeName | Self::Surname | Self::FirstName)
    }
}

/// Absent where the header has no column of surnames, or the row does not fit it.
pub fn name_by_header(cells: &[String], header: &[Column]) -> Option<String> {
    let part = |column| {
        let index = header.iter().position(|&known| known == column)?;
        Some(name_in(cells.get(index)?))
    };
    let surname = part(Column::Surname).filter(|surname| !surname.is_empty() && cells.len() > 1)?;
    let first_name = part(Column::FirstName).unwrap_or_default();
    let patronymic = part(Column::Patronymic).unwrap_or_default();
    Some(name_in(&format!("{surname} {first_name} {patronymic}")))
}

fn is_whole_name(cell: &NameWord) -> bool {
    cell.text.contains(' ') && !are_initials(cell)
}

fn are_initials(cell: &NameWord) -> bool {
    cell.text.ends_with('.') && !cell.text.contains(char::is_lowercase)
}

fn is_given(cell: &NameWord) -> bool {
    cell.is_first_name() || are_initials(cell)
}

/// The pupils of a row whose columns have no headings. One that `may_enumerate` may have several.
pub fn names_by_content(cells: &[String], may_enumerate: bool) -> Vec<String> {
    let name = |cell: &String| {
        let name = NameWord::new(&name_in(cell));
        let is_other =
            is_class(cell) || variant_in(cell).is_some() || is_title(std::slice::from_ref(cell));
        (are_initials(&name) || !(is_other || name.text.is_empty())).then_some(name)
    };
    let mut names: Vec<_> = cells.iter().filter_map(name).collect();
    // A login may stand before the name.
    let first = names.iter().position(NameWord::is_capitalised);
    names.drain(..first.unwrap_or(0));

    // A long list is printed in two halves, side by side.
    let is_each_numbered = cells.len() == 2 * names.len()
        && cells.iter().step_by(2).all(|cell| name_in(cell).is_empty());
    let are_whole = names.iter().all(is_whole_name);
    let are_surnames = names.len() > 2
        && !names
            .iter()
            .any(|name| is_given(name) || name.is_patronymic());
    if (are_whole && is_each_numbered) || (may_enumerate && (are_whole || are_surnames)) {
        return names.into_iter().map(|name| name.text).collect();
    }
    vec![one_name(&names)]
}

/// The first cells, in the order of surname, first name and patronymic.
fn one_name(cells: &[NameWord]) -> String {
    let mut parts: Vec<&NameWord> = Vec::new();
    for cell in cells.iter().take(3) {
        let has_first_name = parts.iter().any(|part| is_whole_name(part))
            || parts.iter().filter(|part| !part.is_patronymic()).count() > 1;
        let is_patronymic = !is_whole_name(cell) && (cell.is_patronymic() || are_initials(cell));
        if has_first_name && !is_patronymic {
            break;
        }
        parts.push(cell);
    }
    // A surname may end as a patronymic does.
    let patronymic = parts
        .iter()
        .rposition(|part| part.is_patronymic())
        .filter(|_| parts.len() == 3);
    let patronymic = patronymic.map(|index| parts.remove(index));
    parts.sort_by_key(|part| is_given(part));
    parts.extend(patronymic);
    Vec::from_iter(parts.iter().map(|part| part.text.as_str())).join(" ")
}
