//! Words with which a turned statement reads well and may still be false.

use super::turned_word;
use crate::actors::field::{Direction, Symmetry};

/// Beginnings of words that speak of a shape, a hand or a place by its number.
const UNTURNABLE: [&str; 9] = [
    "букв",
    "цифр",
    "образн",
    "рук",
    "стрелк",
    "координат",
    "диагонал",
    "поверн",
    "поворач",
];
/// Pictures that are typed into the text.
const PICTURES: [&str; 8] = ["←", "→", "↑", "↓", "->", "<-", "+--", "─"];
/// Beginnings of words about left and right, and about top and bottom. Not all can be turned.
const SIDEWAYS: [&str; 4] = ["лев", "право", "правы", "праве"];
const UPWARD: [&str; 19] = [
    "верх",
    "наверх",
    "кверху",
    "доверху",
    "поверх",
    "вершин",
    "выш",
    "низ",
    "ниж",
    "книзу",
    "донизу",
    "крыш",
    "основани",
    "подножи",
    "днищ",
    "спуст",
    "опуст",
    "подня",
    "пада",
];
/// Those that tell rows from columns.
const LEVEL: [&str; 6] = ["ширин", "высок", "глубин", "этаж", "колонк", "ряд"];
/// They tell neither: «коридор шириной в одну клетку», «рядом со стеной».
const NOT_LEVEL: [&str; 2] = ["шириной", "рядом"];

/// «На рисунке ниже» and «под номером» are no directions. These words are one only before a place.
const TWO_SENSES: [&str; 4] = ["выше", "ниже", "над", "под"];
const PLACES: [&str; 16] = [
    "робот",
    "стен",
    "клет",
    "закрашенн",
    "проход",
    "выход",
    "коридор",
    "сторон",
    "конц",
    "угл",
    "прямоугольник",
    "него",
    "неё",
    "ней",
    "ним",
    "них",
];
/// What may stand between such a word and its place, beside the words of direction.
const FILLERS: [&str; 7] = ["и", "или", "её", "его", "их", "каждой", "этой"];

fn starts_with_any(word: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| word.starts_with(start))
}

fn is_direction(word: &str) -> bool {
    TWO_SENSES.contains(&word) || turned_word(Symmetry::Plain, word).is_some()
}

/// Whether the words begin with a place on the field. Its noun may be left out.
fn name_a_place(words: &[&str]) -> bool {
    let mut words = words
        .iter()
        .filter(|word| !FILLERS.contains(word) && !TWO_SENSES.contains(word));
    words
        .next()
        .is_some_and(|word| is_direction(word) || starts_with_any(word, &PLACES))
}

pub fn may_turn_false(symmetry: Symmetry, text: &str) -> bool {
    if symmetry == Symmetry::Plain {
        return false;
    }
    let moves = |way| symmetry.direction(way) != way;
    let is_doubtful = |word: &str, rest: &[&str]| {
        if TWO_SENSES.contains(&word) {
            return moves(Direction::Up) && !name_a_place(rest);
        }
        let has = |starts: &[&str]| !is_direction(word) && starts_with_any(word, starts);
        has(&UNTURNABLE)
            || (moves(Direction::Left) && has(&SIDEWAYS))
            || (moves(Direction::Up) && has(&UPWARD))
            || (symmetry.swaps_axes() && has(&LEVEL) && !NOT_LEVEL.contains(&word))
    };
    let has_doubtful_word = |clause: &str| {
        let words: Vec<_> = clause
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        (0..words.len()).any(|index| is_doubtful(words[index], &words[index + 1..]))
    };
    let lower = text.to_lowercase();
    let mut clauses = lower.split(['.', ',', ';', ':', '!', '?', ')']);
    PICTURES.iter().any(|picture| text.contains(picture)) || clauses.any(has_doubtful_word)
}
