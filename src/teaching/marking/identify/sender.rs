//! Tells who has sent one file, before anything is marked.

use super::owner::{Owner, Person};
use super::roll::Roll;
use super::{Piece, Reader};
use crate::teaching::homework::Homework;
use crate::teaching::marking::inbox::Handed;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sender {
    /// Surely the pupil who has this one of the names.
    Listed(usize),
    Unsure,
    /// It is no pupil's work: a starting file as it was handed out, or a stray note.
    Nobody,
}

impl Sender {
    pub fn of_answer(homework: &Homework, names: &[String], file: Handed) -> Self {
        let reading = reader(homework, names).read(file);
        match reading.pieces[..] {
            [Piece::Stray] => Self::Nobody,
            _ => Self::of(&reading.owner),
        }
    }

    /// Of a file that is not marked, such as a field.
    pub fn of_other(homework: &Homework, names: &[String], path: &str) -> Self {
        let reading = reader(homework, names).read_skipped(path, "");
        reading.map_or(Self::Nobody, |reading| Self::of(&reading.owner))
    }

    fn of(owner: &Owner) -> Self {
        match owner {
            Owner::Sure(Person::Listed(index)) => Self::Listed(*index),
            _ => Self::Unsure,
        }
    }
}

fn reader<'h>(homework: &'h Homework, names: &[String]) -> Reader<'h> {
    Reader {
        roll: Roll::of_names(names.iter()),
        ..Reader::new(homework, String::new(), None)
    }
}
