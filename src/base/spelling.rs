//! The ways in which a word gets mistyped, shared by keywords and names.

const LATIN_TWINS: &str = "aceopxykABCEHKMOPTXY";
const RUSSIAN_TWINS: &str = "асеорхукАВСЕНКМОРТХУ";
const LATIN_KEYS: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`";
const RUSSIAN_KEYS: &str = "йцукенгшщзхъфывапролджэячсмитьбюё";

fn translate(c: char, from: &str, to: &str) -> Option<char> {
    from.chars()
        .zip(to.chars())
        .find(|&(key, _)| key == c)
        .map(|(_, twin)| twin)
}

pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

pub fn is_russian(c: char) -> bool {
    matches!(c, 'А'..='я' | 'ё' | 'Ё')
}

/// The Russian letter that looks the same, or else this one.
fn russian_twin(c: char) -> char {
    if !c.is_ascii_alphabetic() {
        return c;
    }
    translate(c, LATIN_TWINS, RUSSIAN_TWINS).unwrap_or(c)
}

/// The same look in Russian letters only.
pub fn without_twins(text: &str) -> String {
    text.chars().map(russian_twin).collect()
}

/// Mends Latin look-alikes, but only in a text that is plainly Russian.
pub fn russified(text: &str) -> String {
    let mixed = text.chars().any(is_russian) && text.chars().any(|c| c.is_ascii_alphabetic());
    if mixed {
        without_twins(text)
    } else {
        text.to_owned()
    }
}

/// One form for all that differs only in case, alphabet and `ё`.
pub fn folded(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in text.chars().map(russian_twin) {
        match letter {
            'ё' | 'Ё' => folded.push('Е'),
            _ => folded.extend(letter.to_uppercase().map(russian_twin)),
        }
    }
    folded
}

pub fn with_small_initial(text: &str) -> String {
    let mut letters = text.chars();
    let initial = letters.next().into_iter().flat_map(char::to_lowercase);
    initial.chain(letters).collect()
}

/// The Latin letter on the same key of the keyboard.
pub fn latin_key(c: char) -> Option<char> {
    translate(c, RUSSIAN_KEYS, LATIN_KEYS)
}

/// What the same keys give in the other keyboard layout, in lower case.
pub fn other_layout(text: &str) -> String {
    let other = |c: char| {
        if c.is_ascii() {
            translate(c, LATIN_KEYS, RUSSIAN_KEYS)
        } else {
            latin_key(c)
        }
        .unwrap_or(c)
    };
    text.to_lowercase().chars().map(other).collect()
}

/// The [`difference`] of two texts that are close.
pub fn distance(a: &str, b: &str) -> Option<usize> {
    let (slips, is_close) = difference(a, b)?;
    is_close.then_some(slips)
}

/// Letters to add, drop, change or swap, ignoring case, spaces and `ё`, and whether they are few.
/// `None` where the lengths alone set the texts far apart.
pub fn difference(a: &str, b: &str) -> Option<(usize, bool)> {
    if a.len().abs_diff(b.len()) > 16 || a.len() > 400 {
        return None;
    }
    let plain = |text| {
        russified(text)
            .to_lowercase()
            .replace('ё', "е")
            .replace([' ', '_'], "")
    };
    let (a, b) = (plain(a), plain(b));
    let allowed = (a.chars().count().max(b.chars().count()) / 3).min(4);
    let slips = strsim::osa_distance(&a, &b);
    Some((slips, slips <= allowed))
}

pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let near = known
        .into_iter()
        .filter_map(|name| Some((distance(word, name)?, name)));
    near.min().map(|(_, name)| name)
}
