//! A Robot task turned or mirrored: the directions in its statement and its solution follow.

mod doubt;

use crate::actors::field::{Direction, Symmetry};

/// Each row goes in the order of [`Direction::ALL`]. The first two are also the Robot's words.
const ADVERBS: [[&str; 4]; 6] = [
    ["влево", "вправо", "вниз", "вверх"],
    ["слева", "справа", "снизу", "сверху"],
    ["налево", "направо", "вниз", "вверх"],
    ["слева", "справа", "внизу", "вверху"],
    ["слева", "справа", "внизу", "наверху"],
    ["левее", "правее", "ниже", "выше"],
];
const HARD: [&str; 12] = [
    "ый", "ая", "ое", "ые", "ого", "ой", "ому", "ым", "ом", "ую", "ых", "ыми",
];
const SOFT: [&str; 12] = [
    "ий", "яя", "ее", "ие", "его", "ей", "ему", "им", "ем", "юю", "их", "ими",
];
const ADJECTIVES: [(&str, [&str; 12]); 4] = [
    ("лев", HARD),
    ("прав", HARD),
    ("нижн", SOFT),
    ("верхн", SOFT),
];
const AXES: [&str; 2] = ["горизонтал", "вертикал"];

/// «Над стеной» becomes «справа от стены», so what follows it must change its case.
const GENITIVES: [(&str, &str); 11] = [
    ("стеной", "стены"),
    ("стороной", "стороны"),
    ("клеткой", "клетки"),
    ("концом", "конца"),
    ("углом", "угла"),
    ("проходом", "прохода"),
    ("выходами", "выходов"),
    ("Роботом", "Робота"),
    ("ней", "неё"),
    ("ним", "него"),
    ("ними", "них"),
];

/// Beginnings of words that no symmetry keeps true. A space after one makes it a whole word.
const FIXED: [&str; 7] = ["часов", "север", "юг", "южн", "запад", "восто", "г "];
/// Those that need the top to stay on top.
const UPRIGHT: [&str; 20] = [
    "пол ",
    "пола ",
    "полу ",
    "полом ",
    "потол",
    "дно ",
    "дна ",
    "дном ",
    "верх ",
    "низ ",
    "стакан",
    "лестниц",
    "ступен",
    "спуск",
    "подним",
    "подъём",
    "горк",
    "букв",
    "перекладин",
    "на ней ",
];
/// Those that need rows to stay rows.
const LEVEL: [&str; 8] = [
    "высот",
    "ряд ",
    "ряда ",
    "ряду ",
    "ряды ",
    "рядов ",
    "столб",
    "строк",
];

/// Runs of letters, and the runs between them.
fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|c: char| c.is_alphabetic() != first.is_alphabetic());
        let (piece, after) = rest.split_at(end.unwrap_or(rest.len()));
        pieces.push(piece);
        rest = after;
    }
    pieces
}

fn in_case_of(model: &str, word: &str) -> String {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) if model.starts_with(char::is_uppercase) => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => word.into(),
    }
}

fn turned_index(symmetry: Symmetry, index: usize) -> usize {
    symmetry.direction(Direction::ALL[index]) as usize
}

fn turned_adverb(
    symmetry: Symmetry,
    word: &str,
    rows: &[[&'static str; 4]],
) -> Option<&'static str> {
    rows.iter().find_map(|row| {
        let index = row.iter().position(|&own| own == word)?;
        Some(row[turned_index(symmetry, index)])
    })
}

/// For a word in lower case. Absent where it says nothing of direction.
fn turned_word(symmetry: Symmetry, word: &str) -> Option<String> {
    if let Some(adverb) = turned_adverb(symmetry, word, &ADVERBS) {
        return Some(adverb.into());
    }
    for (index, (stem, endings)) in ADJECTIVES.iter().enumerate() {
        if let Some(form) = endings
            .iter()
            .position(|&ending| word.strip_prefix(stem) == Some(ending))
        {
            let (stem, endings) = ADJECTIVES[turned_index(symmetry, index)];
            return Some(format!("{stem}{}", endings[form]));
        }
    }
    let axis = AXES.iter().position(|stem| word.starts_with(stem))?;
    let stem = AXES[axis ^ usize::from(symmetry.swaps_axes())];
    Some(word.replacen(AXES[axis], stem, 1))
}

/// Puts the noun phrase that the pieces start with into the genitive. `None` at an unknown word.
fn to_genitive(pieces: &mut [String]) -> Option<()> {
    for (index, piece) in pieces.iter_mut().enumerate() {
        if piece.trim().is_empty() || ["её", "его", "их"].contains(&piece.as_str()) {
            continue;
        }
        if let Some((_, genitive)) = GENITIVES.iter().find(|(noun, _)| noun == piece) {
            *piece = (*genitive).into();
            return Some(());
        }
        // The noun may be left out: «над горизонтальной и …».
        if piece == "и" || !piece.starts_with(char::is_alphabetic) {
            return (index > 1).then_some(());
        }
        turned_word(Symmetry::Plain, piece)?;
        let endings = [("ым", "ого"), ("им", "его"), ("ыми", "ых"), ("ими", "их")];
        if let Some((ending, genitive)) = endings.iter().find(|(ending, _)| piece.ends_with(ending))
        {
            *piece = format!("{}{genitive}", &piece[..piece.len() - ending.len()]);
        }
    }
    Some(())
}

fn can_follow(symmetry: Symmetry, text: &str) -> bool {
    let lower = text.to_lowercase();
    let words = lower
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    let spaced = format!(" {} ", words.collect::<Vec<_>>().join(" "));
    let has = |starts: &[&str]| {
        starts
            .iter()
            .any(|start| spaced.contains(&format!(" {start}")))
    };
    let keeps_top = symmetry.direction(Direction::Up) == Direction::Up;
    let turns_false =
        has(&FIXED) || (!keeps_top && has(&UPRIGHT)) || (symmetry.swaps_axes() && has(&LEVEL));
    !turns_false
}

/// Absent where the result may not be true.
pub fn statement(symmetry: Symmetry, text: &str) -> Option<String> {
    reworded(symmetry, text).filter(|_| !doubt::may_turn_false(symmetry, text))
}

/// The turns that a homework's variants take in order: the first, and each that rewords the text.
///
/// Pupils hold handouts that were numbered by this, so its result for a text must never change.
/// A new reason to distrust a turned text belongs in [`doubt`].
pub fn order(first: Symmetry, text: &str) -> Vec<Symmetry> {
    let mut symmetries = vec![first];
    let mut texts = vec![reworded(first, text)];
    for symmetry in Symmetry::ALL {
        let text = reworded(symmetry, text);
        if text.is_some() && !texts.contains(&text) {
            symmetries.push(symmetry);
            texts.push(text);
        }
    }
    symmetries
}

/// Absent where the text has words, such as «потолок», that would turn false or ungrammatical.
pub fn reworded(symmetry: Symmetry, text: &str) -> Option<String> {
    if symmetry == Symmetry::Plain {
        return Some(text.into());
    }
    if !can_follow(symmetry, text) {
        return None;
    }
    let mut pieces: Vec<_> = pieces(text).into_iter().map(str::to_owned).collect();
    for index in 0..pieces.len() {
        let word = pieces[index].to_lowercase();
        let side = match word.as_str() {
            "над" => Some(Direction::Up),
            "под" => Some(Direction::Down),
            _ => None,
        };
        let turned = match side.map(|side| symmetry.direction(side)) {
            Some(Direction::Up) => Some("над".into()),
            Some(Direction::Down) => Some("под".into()),
            Some(way) => {
                to_genitive(&mut pieces[index + 1..])?;
                Some(format!("{} от", ADVERBS[1][way as usize]))
            }
            None => turned_word(symmetry, &word),
        };
        if let Some(turned) = turned {
            pieces[index] = in_case_of(&pieces[index], &turned);
        }
    }
    let text = pieces.concat();
    Some(
        text.replace("слева вправо", "слева направо")
            .replace("справа влево", "справа налево"),
    )
}

pub fn program(symmetry: Symmetry, text: &str) -> String {
    let turned = |piece| {
        let word = str::to_lowercase(piece);
        turned_adverb(symmetry, &word, &ADVERBS[..2])
            .map_or(piece.to_owned(), |adverb| in_case_of(piece, adverb))
    };
    pieces(text).into_iter().map(turned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "От правого конца горизонтальной стены вниз идёт вертикальная. Робот стоит под \
                        левым концом. Закрасьте клетки над ней слева направо.";

    #[test]
    fn directions_follow_in_their_own_forms() {
        assert_eq!(
            statement(Symmetry::Mirror, TEXT).unwrap(),
            "От левого конца горизонтальной стены вниз идёт вертикальная. Робот стоит под правым \
             концом. Закрасьте клетки над ней справа налево."
        );
        assert_eq!(
            statement(Symmetry::Turn90, TEXT).unwrap(),
            "От нижнего конца вертикальной стены влево идёт горизонтальная. Робот стоит слева от \
             верхнего конца. Закрасьте клетки справа от неё сверху вниз."
        );
    }

    #[test]
    fn a_word_that_may_have_another_sense_is_not_turned() {
        for (symmetry, text) in [
            (Symmetry::Flip, "Закрасьте клетки, как на рисунке ниже."),
            (Symmetry::Flip, "Закрасьте клетки, где радиация выше 5."),
            (Symmetry::Flip, "Закрасьте клетку под номером 3."),
            (Symmetry::Flip, "Идите наверх."),
            (Symmetry::Turn90, "Ширина комнаты — пять клеток."),
            (Symmetry::Turn180, "Держитесь за стену правой рукой."),
            (Symmetry::Mirror, "Стены образуют букву Е."),
            (Symmetry::Mirror, "Идите так: → → ↓."),
        ] {
            assert_eq!(statement(symmetry, text), None, "{text}");
            assert_eq!(statement(Symmetry::Plain, text).unwrap(), text);
        }
        assert!(statement(Symmetry::Mirror, "Идите вправо, как на рисунке ниже.").is_some());
    }

    #[test]
    fn a_text_that_cannot_follow_has_no_such_variant() {
        assert_eq!(statement(Symmetry::Flip, "В потолке есть выходы."), None);
        assert_eq!(statement(Symmetry::Turn90, "Робот стоит под мостом."), None);
        assert_eq!(
            statement(Symmetry::Mirror, "Обойдите по часовой стрелке."),
            None
        );
        assert!(statement(Symmetry::Mirror, "В потолке есть выходы.").is_some());
    }
}
