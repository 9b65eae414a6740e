//! Gives each pupil a row, and each answer its place. What stays unclear becomes a doubt.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::clues::{Label, Part};
use super::owner::{Owner, Person};
use super::roll::may_be_one;
use super::words::words;
use super::{Piece, Reading, Submission};
use crate::base::russian::{clip, quote};
use crate::base::spelling::folded;
use crate::teaching::course::workbook;
use crate::teaching::homework::Homework;
use crate::teaching::marking::inbox::Skipped;
use crate::teaching::marking::register::{Doubt, Pupil, Reach, Whose};

const LONGEST_NAME: usize = 100;
/// What a table shows of a path.
const LONGEST_PATH: usize = 180;
/// A word that more rows share is not a surname.
const MOST_NAMESAKES: usize = 20;

/// One program, with its place in the register.
pub struct Work {
    pub pupil: usize,
    pub file: String,
    pub answer: Submission,
    labels: Vec<Label>,
}

pub struct Sorted {
    pub pupils: Vec<Pupil>,
    pub works: Vec<Work>,
    pub doubts: Vec<Doubt>,
    pub skipped: Vec<Skipped>,
    listed: usize,
    /// By the words of the name, in any order.
    unlisted: HashMap<Vec<String>, usize>,
    /// The rows that are named after their files.
    file_rows: Vec<usize>,
}

fn without_extension(path: &str) -> &str {
    match (workbook::stem(path), path.rsplit_once('.')) {
        (Some(stem), _) => stem,
        (_, Some((stem, extension))) if !extension.contains('/') => stem,
        _ => path,
    }
}

impl Sorted {
    pub fn new(homework: &Homework, readings: impl Iterator<Item = Reading>) -> Self {
        let mut sorted = Self {
            pupils: homework.class.iter().map(Pupil::listed).collect(),
            works: Vec::new(),
            doubts: Vec::new(),
            skipped: Vec::new(),
            listed: homework.class.len(),
            unlisted: HashMap::new(),
            file_rows: Vec::new(),
        };
        for Reading {
            file,
            owner,
            labels,
            pieces,
        } in readings
        {
            let owner = match owner {
                Owner::File(path) => Owner::Sure(Person::Listed(sorted.add_file_row(path))),
                other => other,
            };
            for piece in pieces {
                sorted.place(&file, &owner, &labels, piece);
            }
        }
        sorted.doubt_namesakes();
        sorted.doubt_other_spellings();
        sorted.shorten_paths();
        sorted
    }

    fn add_file_row(&mut self, path: String) -> usize {
        let row = self.pupils.len();
        self.file_rows.push(row);
        self.pupils.push(Pupil {
            name: path,
            variant: None,
            note: None,
        });
        row
    }

    /// Drops extensions where that leaves the rows apart, and numbers those that still look the same.
    fn shorten_paths(&mut self) {
        let mut namesakes = HashMap::<String, usize>::new();
        for pupil in &self.pupils {
            let short = without_extension(&pupil.name);
            *namesakes.entry(short.into()).or_default() += 1;
        }
        let mut taken = HashSet::new();
        for &row in &self.file_rows {
            let name = &mut self.pupils[row].name;
            let short = without_extension(name);
            let base = clip(
                if namesakes[short] == 1 { short } else { name },
                LONGEST_PATH,
            );
            name.clone_from(&base);
            let mut number = 1;
            while !taken.insert(name.clone()) {
                number += 1;
                *name = format!("{base} ({number})");
            }
        }
    }

    fn row(&mut self, person: &Person) -> usize {
        let name = match person {
            Person::Listed(row) => return *row,
            Person::Unlisted(name) => name,
        };
        let mut key: Vec<_> = words(name).iter().map(|word| folded(&word.text)).collect();
        key.sort();
        *self.unlisted.entry(key).or_insert_with(|| {
            self.pupils.push(Pupil {
                name: clip(name, LONGEST_NAME),
                variant: None,
                note: (self.listed > 0).then_some("нет в списке класса"),
            });
            self.pupils.len() - 1
        })
    }

    fn names(&self, rows: &[usize]) -> String {
        let names: Vec<_> = rows
            .iter()
            .take(MOST_NAMESAKES)
            .map(|&row| self.pupils[row].name.as_str())
            .collect();
        names.join(", ")
    }

    fn place(&mut self, file: &str, owner: &Owner, labels: &[Label], piece: Piece) {
        let (tasks, reach, reason) = match &piece {
            Piece::Answer(answer) => (vec![answer.task], Reach::Rival, None),
            Piece::Unplaced { tasks, reason } => (tasks.clone(), Reach::Rival, Some(reason)),
            Piece::Foreign(reason) => (Vec::new(), Reach::Missing, Some(reason)),
            Piece::Other(reason) => (Vec::new(), Reach::Absent, Some(reason)),
            Piece::Skipped(reason) => (Vec::new(), Reach::Beside, Some(reason)),
            Piece::Stray => {
                return self.skipped.push(Skipped::new(
                    file,
                    "заготовка или не программа, и не подписана",
                ));
            }
        };
        let doubt = |whose, reach, reason| Doubt {
            file: file.into(),
            reason,
            whose,
            tasks: tasks.clone(),
            reach,
        };
        let with_reason = |start: String| match reason {
            Some(reason) => format!("{start}; {reason}"),
            None => start,
        };
        // A file under another name does not unsettle what a pupil has sent under their own.
        let weak = reach.max(Reach::Missing);
        let (person, question) = match owner {
            Owner::Sure(person) => (Some(person.clone()), None),
            Owner::Lookalike(name, rows) => {
                let reason = format!(
                    "имени {} нет в списке класса, но есть похожие: {}",
                    quote(name),
                    self.names(rows)
                );
                (
                    Some(Person::Unlisted(name.clone())),
                    Some(doubt(Whose::OneOf(rows.clone()), weak, reason)),
                )
            }
            Owner::Nickname(name) => {
                let reason = with_reason(format!("не понять, кто такой {}", quote(name)));
                let person =
                    matches!(piece, Piece::Answer(_)).then(|| Person::Unlisted(name.clone()));
                (person, Some(doubt(Whose::Anyone, weak, reason)))
            }
            Owner::Doubtful(people) => {
                let rows: Vec<_> = people.iter().map(|person| self.row(person)).collect();
                let reason = with_reason(format!(
                    "не понять, чья это работа (может быть: {})",
                    self.names(&rows)
                ));
                (None, Some(doubt(Whose::OneOf(rows), reach, reason)))
            }
            Owner::Unknown | Owner::File(_) => {
                let reason = with_reason("по имени файла не понять, чья это работа".into());
                (None, Some(doubt(Whose::Anyone, weak, reason)))
            }
        };
        self.doubts.extend(question);
        let Some(pupil) = person.map(|person| self.row(&person)) else {
            return;
        };
        if let Some(reason) = reason {
            self.doubts
                .push(doubt(Whose::Own(pupil), reach, reason.clone()));
        } else if let Piece::Answer(answer) = piece {
            self.works.push(Work {
                pupil,
                file: file.into(),
                answer,
                labels: labels.to_vec(),
            });
        }
    }

    /// Files of one name from two classes, groups or accounts may be two pupils'.
    fn doubt_namesakes(&mut self) {
        let mut known = HashMap::new();
        let mut is_split = vec![false; self.pupils.len()];
        for work in &self.works {
            for label in &work.labels {
                let first = known.entry((work.pupil, &label.kind)).or_insert(label);
                is_split[work.pupil] |= first.contradicts(label);
            }
        }
        let doubt = |work: Work| {
            Doubt {
            file: work.file,
            reason: "файлы с этим именем пришли из разных классов, групп или учётных записей: это могут быть разные ученики".into(),
            whose: Whose::OneOf(vec![work.pupil]),
            tasks: vec![work.answer.task],
            reach: Reach::Rival,
        }
        };
        self.doubts.extend(
            self.works
                .extract_if(.., |work| is_split[work.pupil])
                .map(doubt),
        );
    }

    /// With no line in the list, «Ким» and «Ким Юлия» get two rows, and may be one pupil.
    fn doubt_other_spellings(&mut self) {
        let names: Vec<_> = self
            .pupils
            .iter()
            .map(|pupil| Part::of_person(&pupil.name))
            .collect();
        let mut by_word = BTreeMap::<_, Vec<_>>::new();
        let unlisted = HashSet::<_>::from_iter(self.unlisted.values().copied());
        for &row in &unlisted {
            let name = &names[row];
            for word in name.names.iter().filter(|word| !word.is_initial()) {
                by_word.entry(&word.sound).or_default().push(row);
            }
        }
        for work in self
            .works
            .iter()
            .filter(|work| unlisted.contains(&work.pupil))
        {
            let own = &names[work.pupil];
            let groups = own.names.iter().filter_map(|word| by_word.get(&word.sound));
            let mut rows: Vec<_> = groups
                .filter(|rows| rows.len() <= MOST_NAMESAKES)
                .flatten()
                .copied()
                .collect();
            rows.sort_unstable();
            rows.dedup();
            rows.retain(|&row| {
                row != work.pupil && (may_be_one(own, &names[row]) || may_be_one(&names[row], own))
            });
            if !rows.is_empty() {
                let reason = format!(
                    "может быть, {} и {} — один ученик",
                    self.pupils[work.pupil].name,
                    self.names(&rows)
                );
                self.doubts.push(Doubt {
                    file: work.file.clone(),
                    reason,
                    whose: Whose::OneOf(rows),
                    tasks: vec![work.answer.task],
                    reach: Reach::Missing,
                });
            }
        }
    }
}
