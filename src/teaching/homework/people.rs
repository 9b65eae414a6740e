//! What is known of people's names: which word is a first name, a surname or a patronymic.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use crate::base::spelling::{folded, is_russian, russified};

/// The forms of one first name, on each line.
const FIRST_NAMES: &str = include_str!("first_names.txt");
static SURNAME_ENDINGS: LazyLock<Vec<NameWord>> = LazyLock::new(|| {
    words("ов ова ев ева ин ина ын ына ский ская цкий цкая ко ук юк ян дзе швили ых их ич")
});
/// Common surnames with no such ending.
static SHORT_SURNAMES: LazyLock<Vec<NameWord>> =
    LazyLock::new(|| words("ким ли пак цой хан тен тян кан шин нам мун нгуен"));
static PATRONYMIC_ENDINGS: LazyLock<Vec<NameWord>> =
    LazyLock::new(|| words("вич вна ична ьич оглы кызы"));

const RUSSIAN_LETTERS: &str = "абвгдеёжзийклмнопрстуфхцчшщыэюя";
const LATIN_LETTERS: &str = "a b v g d e e zh z i i k l m n o p r s t u f h c ch sh sh i e iu ia";
/// Spellings of one sound, in the order in which they are brought together.
const SAME_SOUNDS: [(&str, &str); 13] = [
    ("shch", "sh"),
    ("sch", "sh"),
    ("kh", "h"),
    ("ph", "f"),
    ("ck", "k"),
    ("ts", "c"),
    ("tz", "c"),
    ("x", "ks"),
    ("w", "v"),
    ("y", "i"),
    ("j", "i"),
    ("ie", "e"),
    ("io", "e"),
];

static IN_LATIN: LazyLock<BTreeMap<char, &str>> = LazyLock::new(|| {
    RUSSIAN_LETTERS
        .chars()
        .zip(LATIN_LETTERS.split(' '))
        .collect()
});

/// For the sound of each form, the lines that have it.
static FORMS: LazyLock<HashMap<String, Vec<usize>>> = LazyLock::new(|| {
    let mut forms = HashMap::<_, Vec<_>>::new();
    for (index, line) in FIRST_NAMES.lines().enumerate() {
        for form in line.split(' ') {
            forms.entry(sound(form)).or_default().push(index);
        }
    }
    forms
});

fn words(list: &str) -> Vec<NameWord> {
    list.split(' ').map(NameWord::new).collect()
}

/// The same for a Russian word and its usual spellings in Latin letters.
fn sound(word: &str) -> String {
    let mut latin = String::new();
    for letter in russified(word).to_lowercase().chars() {
        match IN_LATIN.get(&letter) {
            Some(spelling) => latin += spelling,
            None if is_russian(letter) => {}
            None => latin.push(letter),
        }
    }
    for (spelling, usual) in SAME_SOUNDS {
        if latin.contains(spelling) {
            latin = latin.replace(spelling, usual);
        }
    }
    let mut letters: Vec<_> = latin.chars().collect();
    letters.dedup_by(|a, b| a == b && a.is_alphabetic());
    letters.into_iter().collect()
}

/// A word that may be a part of a person's name.
#[derive(Clone, Debug)]
pub struct NameWord {
    pub text: String,
    pub folded: String,
    pub sound: String,
}

impl NameWord {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.into(),
            folded: folded(text),
            sound: sound(text),
        }
    }

    pub fn is_initial(&self) -> bool {
        self.text.chars().count() == 1
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    /// As «ученик12» is.
    pub fn is_numbered(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }

    pub fn is_first_name(&self) -> bool {
        FORMS.contains_key(&self.sound)
    }

    pub fn is_patronymic(&self) -> bool {
        self.has_ending(&PATRONYMIC_ENDINGS)
    }

    /// Many a surname does not look like one.
    pub fn looks_like_surname(&self) -> bool {
        let is_short = SHORT_SURNAMES.iter().any(|short| short.sound == self.sound);
        is_short
            || (self.sound.len() > 4 && self.has_ending(&SURNAME_ENDINGS) && !self.is_first_name())
    }

    fn has_ending(&self, endings: &[Self]) -> bool {
        let is_latin = self.text.is_ascii();
        endings.iter().any(|ending| match is_latin {
            true => self.sound.ends_with(&ending.sound),
            false => self.folded.ends_with(&ending.folded),
        })
    }

    /// In any case, and in either alphabet.
    pub fn is_same(&self, other: &Self) -> bool {
        let is_transliterated = self.text.is_ascii() != other.text.is_ascii();
        self.folded == other.folded || (is_transliterated && self.sound == other.sound)
    }

    /// As «И» is of «Иван».
    pub fn is_initial_of(&self, other: &Self) -> bool {
        let is_transliterated = self.text.is_ascii() != other.text.is_ascii();
        self.is_initial()
            && (other.folded.starts_with(&self.folded)
                || (is_transliterated && other.sound.starts_with(&self.sound)))
    }

    /// As «Ваня» is of «Иван».
    pub fn is_form_of(&self, other: &Self) -> bool {
        let lines = FORMS.get(&self.sound).zip(FORMS.get(&other.sound));
        lines.is_some_and(|(own, others)| own.iter().any(|line| others.contains(line)))
    }

    /// With a slip, in another grammatical case, or glued to the next word.
    pub fn resembles(&self, other: &Self) -> bool {
        let stem = other.sound.trim_end_matches(['a', 'i']);
        let ending = self.sound.strip_prefix(stem);
        if ending.is_some_and(|ending| stem.len() > 4 || (stem.len() > 2 && ending.len() < 3)) {
            return true;
        }
        let slips = match other.sound.len() {
            0..4 => 0,
            4..8 => 1,
            _ => 2,
        };
        self.sound.len().abs_diff(other.sound.len()) <= slips
            && strsim::osa_distance(&self.sound, &other.sound) <= slips
    }
}
