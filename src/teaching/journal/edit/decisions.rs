//! What a teacher decides in a register: where a file goes, which version counts, points and comments.

use super::{Refusal, SlipPlace};
use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::teaching::journal::marks::{answers_fingerprint, decision_id};
use crate::teaching::journal::records::{
    Choice, Comment, GivenGrade, GivenPoints, LessonsDone, Placement, SetTask, StoredFile,
};
use crate::teaching::journal::{Journal, gone};

impl Journal {
    fn placement(&self, file: &str) -> SourceResult<Placement> {
        self.file(file)?;
        Ok(self.placements.get(file).cloned().unwrap_or_default())
    }

    fn set_task(&self, homework: &str, task: usize) -> SourceResult<&SetTask> {
        self.assignment(homework)?.tasks.get(task).ok_or_else(gone)
    }

    fn place_of(&self, homework: &str, row: &str, task: Option<usize>) -> SourceResult<String> {
        self.assignment(homework)?;
        let task = task.map(|task| self.set_task(homework, task)).transpose()?;
        Ok(decision_id(
            homework,
            row,
            task.map(SetTask::key).as_deref(),
        ))
    }

    pub(super) fn give_to_homework(
        &mut self,
        files: &[String],
        homework: &str,
    ) -> SourceResult<()> {
        self.assignment(homework)?;
        let placements = files.iter().map(|file| self.placement(file));
        let placements = placements.collect::<SourceResult<Vec<_>>>()?;
        for (file, mut placement) in files.iter().zip(placements) {
            placement.homework = Some(homework.into());
            self.put(file, placement);
        }
        self.recognise_senders(homework);
        Ok(())
    }

    pub(super) fn give_to_pupil(&mut self, file: &str, pupil: Option<String>) -> SourceResult<()> {
        if let Some(pupil) = &pupil {
            self.pupil(pupil)?;
        }
        let placement = self.placement(file)?;
        self.put(file, Placement { pupil, ..placement });
        Ok(())
    }

    pub(super) fn give_to_task(&mut self, file: &str, task: Option<usize>) -> SourceResult<()> {
        let homework = self.homework_of(file).ok_or_else(gone)?;
        let task = task.map(|task| self.set_task(homework, task)).transpose()?;
        let placement = Placement {
            task: task.map(SetTask::key),
            ..self.placement(file)?
        };
        self.put(file, placement);
        Ok(())
    }

    pub(super) fn remove_file(&mut self, file: &str) {
        self.remove::<Placement>(file);
        self.remove::<LessonsDone>(file);
        self.remove::<StoredFile>(file);
    }

    pub(super) fn choose(
        &mut self,
        homework: &str,
        row: &str,
        task: usize,
        file: Option<String>,
    ) -> SourceResult<()> {
        let place = self.place_of(homework, row, Some(task))?;
        let time = self.now;
        self.put(&place, Choice { file, time });
        Ok(())
    }

    /// The fingerprint of what the row shows now, in one task or in all.
    fn seen_in(&self, homework: &str, row: &str, task: Option<usize>) -> SourceResult<String> {
        let collected = self.collect(homework)?;
        let register = self.register(&collected);
        let cells = &register.rows[collected.find_row(&register, row)?].cells;
        let cells = task.map_or(&cells[..], |task| &cells[task..=task]);
        Ok(answers_fingerprint(cells))
    }

    pub(super) fn set_points(
        &mut self,
        homework: &str,
        row: &str,
        task: usize,
        typed: &str,
    ) -> Result<(), Refusal> {
        let most = self.set_task(homework, task)?.points;
        let points = match typed.trim().replace(',', ".").parse::<f64>() {
            _ if typed.trim().is_empty() => None,
            Ok(points) if (0.0..=most.into()).contains(&points) => {
                Some((points.abs() * 100.0).round() / 100.0)
            }
            _ => {
                return Err(SlipPlace::Points
                    .slip(format!("Нужно число от 0 до {most}."))
                    .into());
            }
        };
        let answer = self.seen_in(homework, row, Some(task))?;
        let place = self.place_of(homework, row, Some(task))?;
        self.put(&place, GivenPoints { points, answer });
        Ok(())
    }

    pub(super) fn set_grade(
        &mut self,
        homework: &str,
        row: &str,
        grade: Option<u8>,
    ) -> Result<(), Refusal> {
        if grade.is_some_and(|grade| !(2..=5).contains(&grade)) {
            return Err(SlipPlace::Points
                .slip("Оценка — это число от 2 до 5.")
                .into());
        }
        let answers = self.seen_in(homework, row, None)?;
        let place = self.place_of(homework, row, None)?;
        self.put(&place, GivenGrade { grade, answers });
        Ok(())
    }

    pub(super) fn set_comment(
        &mut self,
        homework: &str,
        row: &str,
        task: Option<usize>,
        text: &str,
    ) -> Result<(), Refusal> {
        if text.chars().count() > limits::COMMENT_LENGTH {
            let text = format!("Не больше {} знаков.", limits::COMMENT_LENGTH);
            return Err(SlipPlace::Comment.slip(text).into());
        }
        let place = self.place_of(homework, row, task)?;
        let text = text.trim().into();
        self.put(&place, Comment { text });
        Ok(())
    }
}
