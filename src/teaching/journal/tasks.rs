//! The tasks that can be set: built-in ones, the teacher's own, and those of courses.

use super::records::{Assignment, CourseTask, OwnTask, SetTask, StoredCourse, TaskRef};
use super::{Journal, gone};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::json;
use crate::base::russian::quote;
use crate::base::source::Source;
use crate::teaching::catalog::CATALOG;
use crate::teaching::course::Course;
use crate::teaching::homework::short_id;
use crate::teaching::task::{self, Task};
use crate::teaching::trainer::{self, Personal};

impl SetTask {
    pub fn read(&self) -> SourceResult<Task> {
        match (&self.origin, &self.text) {
            (TaskRef::BuiltIn { id }, Some(text)) => Task::built_in_as_it_was(id, text),
            (_, Some(text)) => Task::read(Source::new(&self.name, text)),
            (_, None) => Err(Rejection::wrong_call(
                format!("нет файла задачи {}", quote(&self.name)),
                "откройте его, и он сам встанет на место",
            )),
        }
    }
}

impl Journal {
    /// The task as it is now, worth no points yet. Absent where it has been removed.
    pub(super) fn find_task(&self, origin: &TaskRef) -> Option<SetTask> {
        let (name, title, text) = match origin {
            TaskRef::BuiltIn { id } if let Some(personal) = Personal::read(id) => {
                (id.clone(), personal.title(), personal.sample_text()?)
            }
            TaskRef::BuiltIn { id } => {
                let text = task::built_in_text(id)?;
                (id.clone(), task::title(id)?, text.into_owned())
            }
            TaskRef::Own { id } => {
                let own = self.tasks.get(id)?;
                let name = format!("{id}.{}", task::EXTENSION);
                (name, own.title.clone(), own.text.clone())
            }
            TaskRef::Course { course, id } => {
                let packed = &self.courses.get(course)?.packed;
                let course = Course::unpack(&Source::new("курс", packed)).ok()?;
                let exercise = course.exercise(id).ok()?;
                let title = exercise.title.clone();
                (
                    course.task_name(exercise),
                    title,
                    course.task_text(exercise),
                )
            }
        };
        Some(SetTask {
            origin: origin.clone(),
            name,
            title,
            text: Some(text),
            points: 0,
        })
    }

    pub fn task(&self, origin: &TaskRef) -> SourceResult<Task> {
        self.find_task(origin).ok_or_else(gone)?.read()
    }

    /// The task that a homework's file calls so, or a place for it.
    pub(super) fn task_named(&self, name: &str) -> SetTask {
        let built_in = TaskRef::BuiltIn {
            id: task::latin_id(name),
        };
        let own = TaskRef::Own { id: short_id(name) };
        let in_course = self.courses.iter().find_map(|(course, stored)| {
            let mut tasks = stored.tasks.iter();
            let found = tasks.find(|task| short_id(&task.name) == short_id(name))?;
            Some(TaskRef::Course {
                course: course.into(),
                id: found.id.clone(),
            })
        });
        let mut origins = [Some(built_in), Some(own.clone()), in_course].into_iter();
        let found = origins.find_map(|origin| self.find_task(&origin?));
        found.unwrap_or_else(|| SetTask {
            origin: own,
            name: name.into(),
            title: short_id(name),
            text: None,
            points: 0,
        })
    }

    /// Its tasks with the texts that they have now.
    pub(super) fn renewed_tasks(&self, assignment: &Assignment) -> Vec<SetTask> {
        let renewed = |task: &SetTask| match self.find_task(&task.origin) {
            Some(present) => SetTask {
                title: present.title,
                text: present.text,
                ..task.clone()
            },
            None => task.clone(),
        };
        assignment.tasks.iter().map(renewed).collect()
    }

    /// Gives the homeworks that wait for a task's file what has come by now.
    pub(super) fn fill_missing_tasks(&mut self) {
        let is_missing = |task: &SetTask| task.text.is_none();
        let waiting = self.assignments();
        let waiting = waiting.filter(|(_, assignment)| assignment.tasks.iter().any(is_missing));
        let waiting = waiting.map(|(id, assignment)| (id.to_owned(), assignment.clone()));
        for (id, mut assignment) in Vec::from_iter(waiting) {
            for task in assignment.tasks.iter_mut().filter(|task| is_missing(task)) {
                *task = SetTask {
                    points: task.points,
                    ..self.task_named(&task.name)
                };
            }
            self.put(&id, assignment);
        }
    }

    /// A task of the same name is replaced only by one of the same title. Gives its id.
    pub(super) fn add_task(&mut self, task: &Task, name: &str, text: &str) -> String {
        let mut id = short_id(name);
        for number in 2.. {
            match self.tasks.get(&id) {
                Some(other) if other.title != task.title => {
                    id = format!("{}-{number}", short_id(name));
                }
                _ => break,
            }
        }
        let own = OwnTask {
            title: task.title.clone(),
            text: text.into(),
        };
        self.put(&id, own);
        id
    }

    /// False where it was there already.
    pub(super) fn add_course(&mut self, course: &Course) -> bool {
        let packed = course.pack();
        let id = json::fingerprint(&packed);
        let is_new = !self.courses.has(&id);
        let usable = course
            .exercises()
            .filter(|exercise| course.can_open(exercise));
        let tasks = usable.map(|exercise| CourseTask {
            id: exercise.id.clone(),
            name: course.task_name(exercise),
            title: exercise.title.clone(),
        });
        let stored = StoredCourse {
            title: course.title.clone(),
            tasks: tasks.collect(),
            packed,
        };
        self.put(&id, stored);
        is_new
    }

    /// A built-in task's group, a course's title, or else the task's own title.
    pub(super) fn topic<'j>(&'j self, task: &'j SetTask) -> &'j str {
        let topic = match &task.origin {
            TaskRef::BuiltIn { id } if trainer::usual_id(id).is_some() => return "Тренажёр ОГЭ",
            TaskRef::BuiltIn { id } => CATALOG.topic_of(id).map(|group| &group.title),
            TaskRef::Course { course, .. } => self.courses.get(course).map(|own| &own.title),
            TaskRef::Own { .. } => None,
        };
        topic.unwrap_or(&task.title)
    }
}
