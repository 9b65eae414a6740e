//! A file with no sure place in the register shows as `?` in every cell that it may belong in.

use std::collections::HashSet;

use super::{Marked, Row};
use crate::teaching::homework::Homework;

/// These name no file, since a pupil reads them too, and the file may be another's.
pub const MAY_BE_HANDED: &str = "есть файл, который может относиться к этой задаче";
const MAY_HAVE_RIVAL: &str = "к этой задаче может относиться ещё один файл";

pub struct Doubt {
    pub file: String,
    pub reason: String,
    pub whose: Whose,
    /// Empty where it may be for any.
    pub tasks: Vec<usize>,
    pub reach: Reach,
}

/// By the rows of the register.
pub enum Whose {
    Own(usize),
    OneOf(Vec<usize>),
    Anyone,
}

/// Which cells a file puts in doubt, from the most to the fewest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reach {
    /// Those without full points: it may be a better answer.
    Rival,
    /// Those with no answer.
    Missing,
    /// Those of a pupil who has sent nothing else.
    Absent,
    /// The same, for a file that is listed as skipped.
    Beside,
}

impl Doubt {
    /// Gives back those that the teacher should hear of.
    pub fn mark_cells(mut doubts: Vec<Self>, homework: &Homework, rows: &mut [Row]) -> Vec<Self> {
        let has_work: Vec<_> = rows.iter().map(Row::has_handed_in).collect();
        doubts.retain(|doubt| match (&doubt.whose, doubt.reach) {
            (Whose::Own(pupil), Reach::Beside) => !has_work[*pupil],
            _ => true,
        });
        let all_tasks = Vec::from_iter(0..homework.items.len());
        let mut shown_to_all = HashSet::new();
        for doubt in &doubts {
            let pupils = match &doubt.whose {
                Whose::Own(pupil) => vec![*pupil],
                Whose::OneOf(pupils) => pupils.clone(),
                Whose::Anyone if !shown_to_all.insert((&doubt.tasks, doubt.reach)) => continue,
                // A name that is not in the list is no pupil of this class.
                Whose::Anyone if !homework.class.is_empty() => {
                    Vec::from_iter(0..homework.class.len())
                }
                Whose::Anyone => Vec::from_iter(0..rows.len()),
            };
            for pupil in pupils {
                if doubt.reach >= Reach::Absent && has_work[pupil] {
                    continue;
                }
                let row = &mut rows[pupil];
                for &task in if doubt.tasks.is_empty() {
                    &all_tasks
                } else {
                    &doubt.tasks
                } {
                    doubt.mark_cell(&mut row.cells[task]);
                }
                if let Whose::Own(_) = doubt.whose {
                    let name = doubt.file.rsplit('/').next().unwrap_or_default();
                    row.unmarked.push(format!(
                        "Файл «{name}» посмотрит учитель: {}.",
                        doubt.reason
                    ));
                }
            }
        }
        doubts
    }

    /// `order` has the index that each row had before they were sorted.
    pub fn follow_rows(doubts: &mut [Self], order: &[usize]) {
        let mut moved = vec![0; order.len()];
        for (new, &old) in order.iter().enumerate() {
            moved[old] = new;
        }
        for doubt in doubts {
            match &mut doubt.whose {
                Whose::Own(row) => *row = moved[*row],
                Whose::OneOf(rows) => rows.iter_mut().for_each(|row| *row = moved[*row]),
                Whose::Anyone => {}
            }
        }
    }

    fn mark_cell(&self, cell: &mut Option<Marked>) {
        let marked = cell.get_or_insert_with(|| Marked {
            file: self.file.clone(),
            ..Marked::for_teacher(MAY_BE_HANDED)
        });
        if self.reach == Reach::Rival && marked.is_wrong() {
            marked.withhold(MAY_HAVE_RIVAL);
        }
    }
}
