//! The journal as tables of records, of which two copies merge alike in any order.
//!
//! Of two states of a record the one with the greater [`Stamp`] stays. A removed record stays too,
//! without its value, or an older copy would bring it back.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

use super::records::*;
use crate::base::json;

pub const VERSION: u32 = 1;
/// The turn of what has gone to the pupils. No edits of a draft reach it.
const FIXED_TURN: u32 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stamp {
    /// How many times it was removed or brought back. So a removal beats a later edit of another copy.
    turn: u32,
    time: u64,
    /// Of its line. It settles a tie.
    sum: u64,
}

#[derive(Clone)]
struct Entry<T> {
    stamp: Stamp,
    /// As it is stored: `[table, id, turn, time, value]`.
    line: Rc<str>,
    value: Option<T>,
}

#[derive(Clone)]
pub struct Table<T>(BTreeMap<String, Entry<T>>);

/// One state of one record, for an app that stores them one by one. A key never gets another text.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JournalRecord {
    pub key: String,
    pub text: String,
}

/// What such an app has yet to store and to delete, by the lines' sums.
#[derive(Clone, Default)]
pub struct Changes {
    pub put: BTreeMap<u64, Rc<str>>,
    pub drop: BTreeSet<u64>,
}

pub fn sum_of(line: &str) -> u64 {
    SipHasher13::new().hash(line.as_bytes())
}

impl Changes {
    fn forget(&mut self, stamp: Stamp) {
        self.put.remove(&stamp.sum);
        self.drop.insert(stamp.sum);
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Table<T> {
    pub fn get(&self, id: &str) -> Option<&T> {
        self.0.get(id)?.value.as_ref()
    }

    pub fn has(&self, id: &str) -> bool {
        self.get(id).is_some()
    }

    pub fn was_removed(&self, id: &str) -> bool {
        self.0.contains_key(id) && !self.has(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.under(String::new())
    }

    /// The records whose ids start so.
    pub fn under(&self, start: String) -> impl Iterator<Item = (&str, &T)> {
        let from = (Bound::Included(start.as_str()), Bound::Unbounded);
        let entries = self.0.range::<str, _>(from);
        entries
            .take_while(move |(id, _)| id.starts_with(&start))
            .filter_map(|(id, entry)| Some((id.as_str(), entry.value.as_ref()?)))
    }

    /// Changes whenever the record does.
    pub fn sum(&self, id: &str) -> u64 {
        self.0.get(id).map_or(0, |entry| entry.stamp.sum)
    }

    pub fn sum_under(&self, start: &str) -> u64 {
        let sums = self.under(start.into()).map(|(id, _)| self.sum(id));
        sums.fold(0, u64::wrapping_add)
    }

    fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        self.0.values().map(|entry| (entry.stamp.sum, &*entry.line))
    }

    fn absorb(&mut self, id: String, entry: Entry<T>, changes: &mut Changes) {
        match self.0.get(&id).map(|own| own.stamp) {
            Some(own) if own == entry.stamp => return,
            Some(own) if own > entry.stamp => return changes.forget(entry.stamp),
            Some(own) => changes.forget(own),
            None => {}
        }
        changes.put.insert(entry.stamp.sum, entry.line.clone());
        self.0.insert(id, entry);
    }

    fn merge(&mut self, other: Self, changes: &mut Changes) {
        for (id, entry) in other.0 {
            self.absorb(id, entry, changes);
        }
    }
}

impl<T: DeserializeOwned> Table<T> {
    fn read(&mut self, line: &str, changes: &mut Changes) -> Option<()> {
        let (_, id, turn, time, value): (String, String, u32, u64, Option<T>) =
            serde_json::from_str(line).ok()?;
        let sum = sum_of(line);
        let entry = Entry {
            stamp: Stamp { turn, time, sum },
            line: line.into(),
            value,
        };
        self.absorb(id, entry, changes);
        Some(())
    }
}

/// The value of a record, which knows its table.
pub trait Stored: PartialEq + Serialize + Sized {
    const TABLE: &str;
    fn table(journal: &mut Journal) -> (&mut Table<Self>, &mut Changes);
}

macro_rules! tables {
    ($($table:ident: $value:ty,)*) => {
        #[derive(Clone, Default)]
        pub struct Journal {
            $(pub(super) $table: Table<$value>,)*
            pub(super) changes: Changes,
            /// When the teacher last did anything.
            pub(super) now: u64,
        }

        $(impl Stored for $value {
            const TABLE: &str = stringify!($table);

            fn table(journal: &mut Journal) -> (&mut Table<Self>, &mut Changes) {
                (&mut journal.$table, &mut journal.changes)
            }
        })*

        impl Journal {
            /// Each with its sum.
            pub(super) fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
                std::iter::empty()$(.chain(self.$table.lines()))*
            }

            /// `None` where it is damaged.
            pub(super) fn read_line(&mut self, line: &str) -> Option<()> {
                match line.strip_prefix("[\"")?.split_once('"')?.0 {
                    $(stringify!($table) => self.$table.read(line, &mut self.changes),)*
                    _ => None,
                }
            }

            pub(super) fn merge(&mut self, other: Self) {
                $(self.$table.merge(other.$table, &mut self.changes);)*
            }
        }
    };
}

tables! {
    classes: Class,
    pupils: Pupil,
    leavings: Leaving,
    tasks: OwnTask,
    courses: StoredCourse,
    homeworks: Assignment,
    seats: Seat,
    files: StoredFile,
    placements: Placement,
    choices: Choice,
    points: GivenPoints,
    grades: GivenGrade,
    comments: Comment,
    marks: Marks,
    lessons: LessonsDone,
}

impl Journal {
    pub(super) fn put<T: Stored>(&mut self, id: &str, value: T) {
        self.write_record(id, Some(value), 0);
    }

    pub(super) fn remove<T: Stored>(&mut self, id: &str) {
        self.write_record::<T>(id, None, 0);
    }

    pub(super) fn remove_under<T: Stored>(&mut self, start: &str) {
        let records = T::table(self).0.under(start.into());
        for id in Vec::from_iter(records.map(|(id, _)| id.to_owned())) {
            self.remove::<T>(&id);
        }
    }

    /// Puts a record that wins over all that other copies do to it before they learn of this.
    pub(super) fn fix<T: Stored>(&mut self, id: &str, value: T) {
        self.write_record(id, Some(value), FIXED_TURN);
    }

    fn write_record<T: Stored>(&mut self, id: &str, value: Option<T>, least_turn: u32) {
        let now = self.now;
        let (table, changes) = T::table(self);
        let old_turn = table.0.get(id).map_or(0, |old| old.stamp.turn);
        if table.get(id) == value.as_ref() && old_turn >= least_turn {
            return;
        }
        let (turn, time) = match table.0.get(id) {
            None => (0, now),
            // A clock that is behind must not make the new state lose to the old one.
            Some(Entry {
                stamp, value: old, ..
            }) => (
                stamp
                    .turn
                    .saturating_add((old.is_some() != value.is_some()).into()),
                now.max(stamp.time.saturating_add(1)),
            ),
        };
        let turn = turn.max(least_turn);
        let line = json::text(&(T::TABLE, id, turn, time, &value));
        let sum = sum_of(&line);
        let entry = Entry {
            stamp: Stamp { turn, time, sum },
            line: line.into(),
            value,
        };
        table.absorb(id.into(), entry, changes);
    }

    /// In bytes.
    pub(super) fn size(&self) -> usize {
        self.lines().map(|(_, line)| line.len() + 1).sum()
    }

    /// Changes with all that cannot be worked out again.
    pub fn revision(&self) -> String {
        let total = |sum: u64, (own, _): (u64, &str)| sum.wrapping_add(own);
        let worked_out = self.marks.lines().chain(self.lessons.lines());
        let sum = self.lines().fold(0, total);
        format!("{:016x}", sum.wrapping_sub(worked_out.fold(0, total)))
    }
}
