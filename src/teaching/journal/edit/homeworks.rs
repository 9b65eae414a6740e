//! Setting a homework, and giving each pupil a variant of it.

use super::classes::ids;
use super::form::Filled;
use super::{HomeworkForm, Refusal, SlipPlace};
use crate::base::diagnostic::SourceResult;
use crate::teaching::homework::{HomeworkId, Listed};
use crate::teaching::journal::records::{
    Assignment, Choice, Comment, GivenGrade, GivenPoints, Marks, Seat, within,
};
use crate::teaching::journal::{Journal, is_same_name};

impl Journal {
    pub(super) fn set_homework(
        &mut self,
        id: Option<String>,
        form: &HomeworkForm,
        random: &mut fastrand::Rng,
    ) -> Result<String, Refusal> {
        let old = id.as_ref().map(|id| self.assignment(id)).transpose()?;
        let Filled {
            mut assignment,
            listed,
            slips,
        } = self.read_form(form, old);
        if !slips.is_empty() {
            return Err(Refusal::Slips(slips));
        }
        let needs_new_seats = old.is_none_or(|old| {
            old.class != assignment.class || old.last_variant() != assignment.last_variant()
        });
        if assignment.is_personal() && assignment.secret.is_none() {
            assignment.secret = Some(HomeworkId::random(random));
        }
        // The clock keeps two pages apart even if they have drawn the same numbers.
        let mut random = fastrand::Rng::with_seed(random.u64(..) ^ self.now);
        let id = id.unwrap_or_else(|| HomeworkId::random(&mut random).to_string());
        self.put(&id, assignment);
        if needs_new_seats {
            self.remove_under::<Seat>(&within(&id, &[]));
            self.seat_pupils(&id, &listed)?;
        }
        Ok(id)
    }

    /// Gives each pupil who has no variant the listed one, or else the one that the fewest have.
    pub(in crate::teaching::journal) fn seat_pupils(
        &mut self,
        id: &str,
        listed: &[Listed],
    ) -> SourceResult<()> {
        let assignment = self.assignment(id)?;
        let variants = assignment.last_variant();
        let mut taken = Vec::new();
        let mut standing = Vec::new();
        for (pupil, record) in self.pupils_of(&assignment.class) {
            let place = within(id, &[pupil]);
            let line = listed
                .iter()
                .find(|own| is_same_name(&own.name, &record.name));
            match self.seats.get(&place) {
                _ if self.has_left(pupil) => {}
                Some(seat) => taken.push(seat.variant),
                None => standing.push((place, line.map(|line| line.variant))),
            }
        }
        for (place, given) in standing {
            let size = |variant: &usize| taken.iter().filter(|own| *own == variant).count();
            let variant = given.or((1..=variants).min_by_key(size)).unwrap_or(1);
            taken.push(variant);
            self.put(&place, Seat { variant });
        }
        Ok(())
    }

    /// A homework that has not gone anywhere yet follows the class list.
    pub(super) fn seat_in_drafts(&mut self, class: &str) -> SourceResult<()> {
        let mut drafts = self.assignments_of(class);
        drafts.retain(|(id, own)| !own.is_handed_out && self.files_of(id).is_empty());
        let mut leavers = ids(self.pupils_of(class));
        leavers.retain(|pupil| self.has_left(pupil));
        for id in ids(drafts) {
            for pupil in &leavers {
                self.remove::<Seat>(&within(&id, &[pupil.as_str()]));
            }
            self.seat_pupils(&id, &[])?;
        }
        Ok(())
    }

    pub(super) fn set_variant(
        &mut self,
        id: &str,
        pupil: &str,
        variant: usize,
    ) -> Result<(), Refusal> {
        self.pupil(pupil)?;
        if !(1..=self.assignment(id)?.last_variant()).contains(&variant) {
            return Err(SlipPlace::Variants.slip("Такого варианта нет.").into());
        }
        self.put(&within(id, &[pupil]), Seat { variant });
        Ok(())
    }

    pub(super) fn renew_tasks(&mut self, id: &str) -> SourceResult<()> {
        let mut assignment = self.assignment(id)?.clone();
        assignment.tasks = self.renewed_tasks(&assignment);
        self.put(id, assignment);
        Ok(())
    }

    pub(super) fn forget_marks(&mut self, id: &str) -> SourceResult<()> {
        self.assignment(id)?;
        self.put(id, Marks::default());
        Ok(())
    }

    pub(super) fn remove_homework(&mut self, id: &str) {
        for file in ids(self.files_of(id)) {
            self.remove_file(&file);
        }
        let own = within(id, &[]);
        self.remove_under::<Seat>(&own);
        self.remove_under::<Choice>(&own);
        self.remove_under::<GivenPoints>(&own);
        self.remove_under::<GivenGrade>(&own);
        self.remove_under::<Comment>(&own);
        self.remove::<Marks>(id);
        self.remove::<Assignment>(id);
    }
}
