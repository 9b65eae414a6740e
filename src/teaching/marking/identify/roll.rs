//! Looks a written name up in the class list.

use super::clues::{Label, Part};
use crate::teaching::homework::Homework;
use crate::teaching::homework::people::NameWord;

/// How a written name stands to some pupils of the list.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// By the surname and the first name, or its initial. It is one of them.
    Full,
    /// By the surname, with nothing against. It is one of them.
    Surname,
    /// It names them all.
    Several,
    /// The surname is theirs, but something else is not.
    Kin,
    /// By a first name alone, or by a surname that is nearly theirs.
    Like,
}

pub struct Found {
    pub fit: Fit,
    pub pupils: Vec<usize>,
}

/// A written name beside one pupil's.
struct Comparison {
    fit: Fit,
    /// Greater for a closer match.
    score: usize,
    /// The written words that are in the pupil's name. The surname is the first.
    used: Vec<usize>,
}

pub struct Roll(Vec<Part>);

fn is_given(word: &NameWord) -> bool {
    word.is_initial() || word.is_first_name() || word.is_patronymic()
}

/// As «И», «Ваня» and «Иван» are for one another.
fn is_other_form(written: &NameWord, listed: &NameWord) -> bool {
    let is_spelt_out =
        listed.is_initial_of(written) && (is_given(written) || !written.looks_like_surname());
    is_spelt_out || written.is_initial_of(listed) || written.is_form_of(listed)
}

/// The surname comes first, but a list from Moodle has it second.
fn surname_index(name: &[NameWord]) -> Option<usize> {
    match name {
        [first, second] if first.is_first_name() && second.is_patronymic() => Some(1),
        [first, second, ..] if first.is_first_name() && !is_given(second) => Some(1),
        [first, second, third]
            if first.is_first_name() && second.is_patronymic() && !is_given(third) =>
        {
            Some(2)
        }
        _ => name.iter().position(|word| !word.is_initial()),
    }
}

/// The written words, paired with those of one pupil's name.
#[derive(Default)]
struct Pairing {
    /// The written words that have a pair.
    used: Vec<usize>,
    /// Greater for a closer match.
    score: usize,
    /// A word of the pupil's name has no pair.
    has_gap: bool,
}

impl Pairing {
    fn pair(&mut self, written: &[NameWord], listed: &NameWord) {
        let free = || (0..written.len()).filter(|index| !self.used.contains(index));
        let same = free().find(|&index| written[index].is_same(listed) && !listed.is_initial());
        // Short forms count only in their order: «П. И.» is not Иван.
        let next = free()
            .find(|&index| is_given(&written[index]) || is_other_form(&written[index], listed));
        let short = next.filter(|&index| !self.has_gap && is_other_form(&written[index], listed));
        match same.or(short) {
            Some(index) => {
                self.used.push(index);
                self.score += if same.is_some() { 8 } else { 4 };
            }
            None => self.has_gap = true,
        }
    }
}

fn compare(written: &[NameWord], labels: &[Label], pupil: &Part) -> Option<Comparison> {
    let surname_at = surname_index(&pupil.names)?;
    let surname = &pupil.names[surname_at];
    let given = || {
        pupil
            .names
            .iter()
            .filter(|word| !std::ptr::eq(*word, surname))
    };
    let exact = written.iter().position(|word| word.is_same(surname));
    let is_near =
        |word: &NameWord| !word.is_first_name() && !word.is_numbered() && word.resembles(surname);
    let anchor = exact.or_else(|| written.iter().position(is_near));

    let mut pairing = Pairing {
        used: Vec::from_iter(anchor),
        ..Pairing::default()
    };
    for word in given() {
        pairing.pair(written, word);
    }
    let Pairing {
        used,
        mut score,
        has_gap,
    } = pairing;
    let others = (0..written.len()).filter(|index| !used.contains(index));
    let others: Vec<_> = others.map(|index| &written[index]).collect();

    let has_first_name = score > 0;
    let has_other = |is_so: fn(&NameWord) -> bool| others.iter().any(|word| is_so(word));
    let is_against = |word: &&NameWord| match has_first_name {
        true if word.is_initial() || word.is_patronymic() => has_gap,
        true => word.looks_like_surname(),
        false => has_gap || word.looks_like_surname(),
    };
    let is_elsewhere = labels
        .iter()
        .any(|label| pupil.labels.iter().any(|own| own.contradicts(label)));
    let is_own_name = |word: &NameWord| {
        word.is_first_name() || (!word.is_initial() && given().any(|own| own.is_same(word)))
    };
    let has_own_name = used.iter().any(|&index| is_own_name(&written[index]));
    // «Яковлева Яна» is also the work of Яковлев Ян.
    let is_declined = others
        .iter()
        .any(|word| given().any(|own| !own.is_initial() && word.resembles(own)));
    let fit = match (exact, anchor) {
        (Some(_), _) if is_elsewhere || others.iter().any(is_against) => Fit::Kin,
        (Some(_), _) if has_first_name => Fit::Full,
        (Some(_), _) => Fit::Surname,
        (_, Some(_)) if has_first_name || is_declined || !has_other(NameWord::is_first_name) => {
            Fit::Like
        }
        (_, None) if has_own_name && !has_other(NameWord::looks_like_surname) => Fit::Like,
        _ => return None,
    };
    // An exact match wins.
    if has_first_name && !has_gap && others.is_empty() {
        score += 1 + usize::from(exact == Some(surname_at));
    }
    Some(Comparison { fit, score, used })
}

/// Whether two names may be one person's, as «Ким» and «Юлия Ким» may.
pub fn may_be_one(first: &Part, second: &Part) -> bool {
    compare(&first.names, &first.labels, second)
        .is_some_and(|found| matches!(found.fit, Fit::Full | Fit::Surname))
}

impl Roll {
    pub fn new(homework: &Homework) -> Self {
        Self::of_names(homework.class.iter().map(|pupil| &pupil.name))
    }

    pub fn of_names<'a>(names: impl Iterator<Item = &'a String>) -> Self {
        Self(names.map(|name| Part::of_person(name)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `labels` are those of the whole path.
    pub fn find(&self, part: &Part, labels: &[Label]) -> Option<Found> {
        if part.names.is_empty() {
            return None;
        }
        // The page lets a pupil choose their line of the list.
        if part.is_person
            && let Some(pupil) = self.0.iter().position(|pupil| pupil.shown == part.shown)
        {
            return Some(Found {
                fit: Fit::Full,
                pupils: vec![pupil],
            });
        }
        let compared = self.0.iter().enumerate();
        let compared: Vec<_> = compared
            .filter_map(|(index, pupil)| Some((index, compare(&part.names, labels, pupil)?)))
            .collect();
        let found = |fit, is_wanted: &dyn Fn(&Comparison) -> bool| Found {
            fit,
            pupils: compared
                .iter()
                .filter(|(_, one)| is_wanted(one))
                .map(|&(index, _)| index)
                .collect(),
        };
        let is_sure = |one: &Comparison| matches!(one.fit, Fit::Full | Fit::Surname);
        let has_surname = |one: &Comparison| one.fit != Fit::Like;
        let all = || compared.iter().map(|(_, one)| one);
        let best = all()
            .filter(|one| has_surname(one))
            .max_by_key(|one| (is_sure(one), one.score));
        let Some(best) = best else {
            return (!compared.is_empty()).then(|| found(Fit::Like, &|_| true));
        };
        Some(
            if all().any(|one| has_surname(one) && !best.used.contains(&one.used[0])) {
                found(Fit::Several, &has_surname)
            } else if is_sure(best) {
                found(best.fit, &|one| is_sure(one) && one.score == best.score)
            } else {
                found(Fit::Kin, &|_| true)
            },
        )
    }
}
