//! Whose a file is, by the parts of its path and its signature.

use std::collections::BTreeSet;

use super::clues::{Label, Part};
use super::roll::{Fit, Found, Roll};
use crate::teaching::homework::people::NameWord;

#[derive(Clone, Debug, PartialEq)]
pub enum Person {
    /// By their row of the register.
    Listed(usize),
    Unlisted(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    Sure(Person),
    /// A name that is not in the list, though it may stand for one of these pupils.
    Lookalike(String, Vec<usize>),
    /// A word that is not in the list, and behind which any pupil may stand.
    Nickname(String),
    /// Perhaps one of these.
    Doubtful(Vec<Person>),
    /// The file stands for its pupil, and has a row of its own under this path.
    File(String),
    Unknown,
}

/// How much a part looks like a person's name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    SmallLetters,
    Capital,
    Name,
    Signature,
}

fn is_human(word: &NameWord) -> bool {
    word.is_first_name() || word.looks_like_surname()
}

fn look(part: &Part) -> Option<Look> {
    let is_telling = |word: &NameWord| {
        is_human(word) || word.is_numbered() || (word.is_initial() && word.is_capitalised())
    };
    Some(match &part.names[..] {
        [] if !part.is_person => return None,
        _ if part.is_person => Look::Signature,
        names if names.iter().any(is_telling) => Look::Name,
        _ if part.is_root => return None,
        names if names.iter().any(NameWord::is_capitalised) => Look::Capital,
        _ => Look::SmallLetters,
    })
}

/// A surname, perhaps with a first name. A teacher's folder has a patronymic or a class too.
pub fn is_pupils_folder(part: &Part) -> bool {
    let is_surname = |word: &NameWord| word.is_capitalised() && word.looks_like_surname();
    let is_bare = part.names.len() <= 2 && part.labels.is_empty();
    !part.is_root && is_bare && part.names.iter().any(is_surname)
}

/// `parts` begin with the nearest to the file.
pub fn find(parts: &[Part], labels: &[Label], roll: &Roll) -> Owner {
    // Around a folder that Moodle has named stands only the name of its course.
    let account = parts.iter().rposition(|part| part.is_account);
    let parts = &parts[..account.map_or(parts.len(), |index| index + 1)];
    let found: Vec<_> = parts.iter().map(|part| roll.find(part, labels)).collect();
    listed(parts, &found).unwrap_or_else(|| unlisted(parts, &found, roll))
}

/// Absent where no part names a pupil of the list.
fn listed(parts: &[Part], found: &[Option<Found>]) -> Option<Owner> {
    let is_naming = |found: &Found| matches!(found.fit, Fit::Full | Fit::Surname | Fit::Several);
    let nearest = found
        .iter()
        .position(|found| found.as_ref().is_some_and(is_naming))?;
    let is_full = found.iter().flatten().any(|found| found.fit == Fit::Full);
    let mut agreed =
        BTreeSet::from_iter(found[nearest].iter().flat_map(|found| found.pupils.clone()));
    let mut rivals = BTreeSet::new();
    let mut strangers = Vec::new();
    let mut is_doubtful = false;

    for (index, (part, found)) in parts.iter().zip(found).enumerate() {
        let pupils = found.as_ref().map_or(&[][..], |found| &found.pupils);
        let agrees = pupils.iter().any(|pupil| agreed.contains(pupil));
        // A folder further out may be named for the teacher or the topic.
        let least_name = if is_full { Look::Name } else { Look::Capital };
        let is_nearer_name = index < nearest && look(part) >= Some(least_name);
        let is_against = match found.as_ref().map(|found| found.fit) {
            Some(Fit::Full | Fit::Surname | Fit::Like) if agrees => {
                agreed.retain(|pupil| pupils.contains(pupil));
                false
            }
            Some(Fit::Full | Fit::Surname | Fit::Several) => true,
            Some(Fit::Kin) if agrees => {
                !is_full
                    || part.is_person
                    || (index < nearest && part.names.iter().any(NameWord::is_first_name))
            }
            _ => is_nearer_name || part.is_person,
        };
        if is_against {
            is_doubtful = true;
            rivals.extend(pupils);
            if pupils.is_empty() && look(part) >= Some(Look::Name) {
                strangers.push(Person::Unlisted(part.shown.clone()));
            }
        }
    }
    let pupils = agreed.union(&rivals).map(|&pupil| Person::Listed(pupil));
    let mut people: Vec<_> = pupils.chain(strangers).collect();
    Some(match people.len() {
        1 if !is_doubtful => Owner::Sure(people.remove(0)),
        _ => Owner::Doubtful(people),
    })
}

fn are_two_pupils(nearer: &Part, folder: &Part) -> bool {
    let is_shared = |word: &NameWord| folder.names.iter().any(|own| own.is_same(word));
    is_pupils_folder(folder) && !nearer.names.iter().any(is_shared)
}

fn unlisted(parts: &[Part], found: &[Option<Found>], roll: &Roll) -> Owner {
    let Some(best) = parts.iter().filter_map(look).max() else {
        return Owner::Unknown;
    };
    let named = parts
        .iter()
        .filter(|part| look(part) >= Some(best.min(Look::Capital)));
    let mut readings: Vec<&Part> = Vec::new();
    for part in named.filter(|part| best != Look::Signature || part.is_person) {
        let is_fuller = |nearer: &Part| {
            nearer
                .names
                .iter()
                .all(|word| part.names.iter().any(|own| own.is_same(word)))
        };
        match readings.last_mut() {
            Some(nearer) if nearer.is_person => {}
            // «Иванов Иван/Иванов 1.kum» and «Иванов/Ваня 1.kum».
            Some(nearer)
                if is_fuller(nearer) || nearer.names.iter().all(NameWord::is_first_name) =>
            {
                *nearer = part
            }
            // «Орлов/Ким Юлия 1.kum» may be the work of either.
            Some(nearer) if roll.is_empty() && are_two_pupils(nearer, part) => readings.push(part),
            Some(nearer) if look(nearer) == Some(Look::Name) => {}
            _ => readings.push(part),
        }
    }

    let alike = BTreeSet::from_iter(
        found
            .iter()
            .flatten()
            .flat_map(|found| found.pupils.clone()),
    );
    match readings[..] {
        [only] if !alike.is_empty() => Owner::Lookalike(only.shown.clone(), Vec::from_iter(alike)),
        [only] if roll.is_empty() || only.names.iter().any(is_human) => {
            Owner::Sure(Person::Unlisted(only.shown.clone()))
        }
        [only] => Owner::Nickname(only.shown.clone()),
        _ if roll.is_empty() => Owner::Doubtful(
            readings
                .iter()
                .map(|part| Person::Unlisted(part.shown.clone()))
                .collect(),
        ),
        _ => Owner::Unknown,
    }
}
