//! The form in which a homework is set. Its numbers are texts, as they were typed.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::classes::read_list;
use super::{Slip, SlipPlace};
use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::teaching::homework::{
    Checking, Homework, Listed, Scale, Settings, handout, has_personal,
};
use crate::teaching::journal::Journal;
use crate::teaching::journal::collected::MOST_POINTS;
use crate::teaching::journal::marks::in_words;
use crate::teaching::journal::records::{Assignment, SetTask, TaskRef};

const LOCKED: &str = "Работа уже выдана, и это менять нельзя. Задайте новую по её образцу.";

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HomeworkForm {
    pub class: String,
    pub title: String,
    pub date: String,
    pub tasks: Vec<FormTask>,
    pub scale: [String; 3],
    pub variants: String,
    /// Usually empty: a class list that gives pupils their variants.
    pub listed: String,
    pub test: TestForm,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormTask {
    pub task: TaskRef,
    /// Only to be shown.
    pub title: String,
    pub points: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TestForm {
    pub check: Checking,
    pub hides_hints: bool,
    pub hides_sections: bool,
    /// Empty where there is no timer.
    pub minutes: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormCheck {
    pub slips: Vec<Slip>,
    /// What the teacher should know. These do not keep it from being set.
    pub notes: Vec<Slip>,
    pub points: u32,
}

/// What a form says. It is fit to be set only where it has no slips.
pub(super) struct Filled {
    pub assignment: Assignment,
    pub listed: Vec<Listed>,
    pub slips: Vec<Slip>,
}

fn number(typed: &str, range: RangeInclusive<u32>) -> Option<u32> {
    let number = typed.trim().trim_end_matches(['%', ' ']).parse().ok()?;
    range.contains(&number).then_some(number)
}

fn is_date(date: &str) -> bool {
    let parts: Vec<_> = date.split('-').collect();
    let ranges = [(4, 1970..=9999), (2, 1..=12), (2, 1..=31)];
    let fits = |(part, (length, range)): (&&str, (usize, _))| {
        part.len() == length && number(part, range).is_some()
    };
    parts.len() == ranges.len() && parts.iter().zip(ranges).all(fits)
}

impl Slip {
    fn of_task(self, index: usize) -> Self {
        Self {
            index: Some(index),
            ..self
        }
    }
}

/// Gathers the slips of all boxes, so that the teacher sees them at once.
#[derive(Default)]
struct Slips(Vec<Slip>);

impl Slips {
    fn take<T: Default>(&mut self, read: Result<T, Slip>) -> T {
        read.map_err(|slip| self.0.push(slip)).unwrap_or_default()
    }

    fn require(&mut self, is_so: bool, place: SlipPlace, text: &str) {
        self.0.extend((!is_so).then(|| place.slip(text)));
    }

    fn number(&mut self, typed: &str, most: u32, place: SlipPlace, task: Option<usize>) -> u32 {
        let slip = || Slip {
            index: task,
            ..place.slip(format!("Нужно целое число от 1 до {most}."))
        };
        self.take(number(typed, 1..=most).ok_or_else(slip))
    }
}

impl TestForm {
    fn of(settings: Settings) -> Self {
        Self {
            check: settings.check,
            hides_hints: !settings.hints,
            hides_sections: !settings.sections,
            minutes: settings
                .minutes
                .map(|own| own.to_string())
                .unwrap_or_default(),
        }
    }

    fn read(&self, slips: &mut Slips) -> Settings {
        let typed = Some(self.minutes.trim()).filter(|typed| !typed.is_empty());
        let minutes = |typed| slips.number(typed, limits::TEST_MINUTES, SlipPlace::Minutes, None);
        Settings {
            check: self.check,
            hints: !self.hides_hints,
            sections: !self.hides_sections,
            minutes: typed.map(minutes),
        }
    }
}

impl Journal {
    /// A blank one, or that of a homework.
    pub fn form(&self, class: &str, from: Option<&str>, today: &str) -> SourceResult<HomeworkForm> {
        let texts = |scale: [u32; 3]| scale.map(|percent| percent.to_string());
        let blank = HomeworkForm {
            class: class.into(),
            title: "Домашняя работа".into(),
            date: today.into(),
            tasks: Vec::new(),
            scale: texts(Scale::default().percents()),
            variants: "1".into(),
            listed: String::new(),
            test: TestForm::of(Settings::default()),
        };
        let Some(from) = from else { return Ok(blank) };
        let model = self.assignment(from)?;
        let task = |task: &SetTask| FormTask {
            task: task.origin.clone(),
            title: task.title.clone(),
            points: task.points.to_string(),
        };
        Ok(HomeworkForm {
            title: model.title.clone(),
            date: if model.class == class {
                &model.date
            } else {
                today
            }
            .into(),
            tasks: model.tasks.iter().map(task).collect(),
            scale: texts(model.scale),
            variants: model.variants.to_string(),
            test: TestForm::of(model.settings),
            ..blank
        })
    }

    /// `old` is the homework that the form changes.
    pub(super) fn read_form(&self, form: &HomeworkForm, old: Option<&Assignment>) -> Filled {
        use SlipPlace::{Class, Date, Tasks, Title, Variants};
        let mut slips = Slips::default();
        slips.require(self.classes.has(&form.class), Class, "Выберите класс.");
        let title = slips.take(Title.name(&form.title, "Назовите работу."));
        slips.require(is_date(&form.date), Date, "Выберите дату.");
        let tasks = self.read_tasks(form, old, &mut slips);
        let percents = form.scale.each_ref().map(|typed| number(typed, 0..=100));
        let scale = percents.map(Option::unwrap_or_default);
        let is_scale = percents.iter().all(Option::is_some) && Scale::new(scale).is_some();
        let text = "Нужны целые проценты до 100: для «5» больше, чем для «4», а для «4» больше, чем для «3».";
        slips.require(is_scale, SlipPlace::Scale, text);
        let most = if has_personal(tasks.iter().map(|task| task.name.as_str())) {
            limits::PERSONAL_VARIANTS as u32
        } else {
            limits::VARIANTS as u32
        };
        let variants = slips.number(&form.variants, most, Variants, None).max(1) as usize;
        let listed = slips.take(read_list(&form.listed, variants));
        let settings = form.test.read(&mut slips);

        if let Some(old) = old.filter(|old| old.is_handed_out) {
            let origins = form.tasks.iter().map(|task| &task.task);
            let are_same = origins.eq(old.tasks.iter().map(|task| &task.origin));
            slips.require(form.class == old.class, Class, LOCKED);
            slips.require(are_same, Tasks, LOCKED);
            slips.require(variants == old.variants, Variants, LOCKED);
        }
        let assignment = Assignment {
            class: form.class.clone(),
            title,
            date: form.date.clone(),
            created: old.map_or(self.now, |old| old.created),
            tasks,
            scale,
            variants,
            settings,
            is_handed_out: old.is_some_and(|old| old.is_handed_out),
            secret: old.and_then(|old| old.secret.clone()),
        };
        Filled {
            assignment,
            listed,
            slips: slips.0,
        }
    }

    fn read_tasks(
        &self,
        form: &HomeworkForm,
        old: Option<&Assignment>,
        slips: &mut Slips,
    ) -> Vec<SetTask> {
        let most = limits::HOMEWORK_TASKS;
        let too_many = format!("В работе может быть до {most} задач.");
        slips.require(
            !form.tasks.is_empty(),
            SlipPlace::Tasks,
            "Выберите хотя бы одну задачу.",
        );
        slips.require(form.tasks.len() <= most, SlipPlace::Tasks, &too_many);

        let mut keys = HashSet::new();
        let mut tasks = Vec::new();
        for (index, typed) in form.tasks.iter().take(most).enumerate() {
            let points = slips.number(&typed.points, MOST_POINTS, SlipPlace::Points, Some(index));
            let fault = match self.task_to_set(&typed.task, old) {
                Some(task) if !keys.insert(task.key()) => "Задача с таким именем уже выбрана.",
                Some(task) => {
                    tasks.push(SetTask { points, ..task });
                    continue;
                }
                None => "Этой задачи нет в журнале. Откройте её файл или уберите её.",
            };
            slips.0.push(SlipPlace::Tasks.slip(fault).of_task(index));
        }
        tasks
    }

    /// What was handed out stays as it was, and so does what has since left the journal.
    fn task_to_set(&self, origin: &TaskRef, old: Option<&Assignment>) -> Option<SetTask> {
        let is_fixed = old.is_some_and(|old| old.is_handed_out);
        let former = old.and_then(|old| old.tasks.iter().find(|task| task.origin == *origin));
        match former {
            Some(former) if is_fixed => Some(former.clone()),
            _ => self.find_task(origin).or_else(|| former.cloned()),
        }
    }

    pub fn check_form(
        &self,
        homework: Option<&str>,
        form: &HomeworkForm,
    ) -> SourceResult<FormCheck> {
        let old = homework.map(|id| self.assignment(id)).transpose()?;
        let Filled {
            assignment, slips, ..
        } = self.read_form(form, old);
        let notes = match assignment.homework("", Vec::new()) {
            _ if assignment.tasks.len() != form.tasks.len() => Vec::new(),
            Ok(homework) => notes(&assignment, &homework),
            Err(fault) => vec![SlipPlace::Tasks.slip(in_words(&fault))],
        };
        Ok(FormCheck {
            slips,
            notes,
            points: assignment.tasks.iter().map(|task| task.points).sum(),
        })
    }
}

fn notes(assignment: &Assignment, homework: &Homework) -> Vec<Slip> {
    let mut notes = Vec::new();
    if homework.variants < assignment.variants && !homework.items.is_empty() {
        let text = "У этих задач нет вариантов, поэтому вариант будет один. Варианты есть у задач с полем Робота: оно поворачивается.";
        notes.push(SlipPlace::Variants.slip(text));
    }
    for (index, item) in homework.items.iter().enumerate() {
        let text = match item.different_versions() {
            own if own >= homework.variants => continue,
            1 => "У этой задачи нет вариантов: она у всех одна и та же.".into(),
            own => format!("Разных вариантов у этой задачи только {own}."),
        };
        notes.push(SlipPlace::Tasks.slip(text).of_task(index));
    }
    let unturned = homework.unturned_notes().into_iter();
    notes.extend(unturned.map(|note| SlipPlace::Variants.slip(note)));
    if homework.is_personal() {
        let text = "У каждого ученика будет свой вариант, сколько бы их здесь ни стояло.";
        notes.push(SlipPlace::Variants.slip(text));
        notes.push(SlipPlace::Tasks.slip(handout::HIDDEN_NUMBERS));
    }
    if assignment.settings.is_test() && homework.has_public_solutions() {
        notes.push(SlipPlace::Tasks.slip(handout::PUBLIC_SOLUTIONS));
    }
    notes
}
