//! A homework that was set elsewhere: in its own file, or in the form that the release's page kept.

use serde::Deserialize;

use super::classes::read_list;
use crate::base::{json, limits};
use crate::teaching::homework::{HomeworkId, Listed, Plan, Scale, short_id};
use crate::teaching::journal::collected::MOST_POINTS;
use crate::teaching::journal::records::{Assignment, Class, Seat, SetTask, within};
use crate::teaching::journal::{Journal, is_same_name};

const NEW_CLASS: &str = "Новый класс";

/// Its boxes took any number.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ReleaseForm {
    title: Option<String>,
    tasks: Vec<(String, Option<f64>)>,
    scale: Option<[Option<f64>; 3]>,
    variants: Option<f64>,
    pupils: String,
}

fn whole(number: Option<f64>) -> u32 {
    number.unwrap_or_default().round() as u32
}

fn has_same_tasks(assignment: &Assignment, plan: &Plan) -> bool {
    let keys = assignment.tasks.iter().map(SetTask::key);
    keys.eq(plan.tasks.iter().map(|(name, _)| short_id(name)))
}

impl Journal {
    /// Gives the homework's id, where the form has any task.
    pub(super) fn import_release_form(&mut self, text: &str, today: &str) -> Option<String> {
        let form: ReleaseForm = serde_json::from_str(text).ok()?;
        let variants = (whole(form.variants) as usize).clamp(1, limits::VARIANTS);
        // The list may still have the variants of an earlier homework.
        let class = read_list(&form.pupils, variants)
            .or_else(|_| read_list(&form.pupils, limits::VARIANTS));
        let tasks = form.tasks.into_iter().take(limits::HOMEWORK_TASKS);
        let scale = form.scale.and_then(|scale| Scale::new(scale.map(whole)));
        let plan = Plan {
            tasks: tasks.map(|(name, points)| (name, whole(points))).collect(),
            scale: scale.unwrap_or_default(),
            variants,
            class: class.unwrap_or_default(),
            ..Plan::new(form.title.as_deref().unwrap_or("Домашняя работа"), &[])
        };
        if plan.tasks.is_empty() {
            if !plan.class.is_empty() {
                self.class_for(&plan.class);
            }
            return None;
        }
        Some(self.import_plan(&plan, today).0)
    }

    /// Gives the homework's id, and whether it is new.
    pub(in crate::teaching::journal) fn import_plan(
        &mut self,
        plan: &Plan,
        today: &str,
    ) -> (String, bool) {
        // A file that was copied for the next week may still have the old id.
        let is_own = |id: &String| {
            let known = self.assignment(id).ok();
            known.is_none_or(|known| has_same_tasks(known, plan))
        };
        let own_id = plan.id.as_ref().map(ToString::to_string).filter(is_own);
        let is_handed_out = own_id.is_some();
        // The same file then gives the same homework again.
        let id = own_id.unwrap_or_else(|| {
            let seed = u64::from_str_radix(&json::fingerprint(plan), 16).unwrap_or_default();
            HomeworkId::random(&mut fastrand::Rng::with_seed(seed)).to_string()
        });
        if self.assignment(&id).is_ok() {
            return (id, false);
        }

        let class = self.class_for(&plan.class);
        let task = |(name, points): &(String, u32)| SetTask {
            points: (*points).clamp(1, MOST_POINTS),
            ..self.task_named(name)
        };
        // The secret must not follow from the file, most of which is in the handout.
        let new_secret = || HomeworkId::random(&mut fastrand::Rng::with_seed(self.now));
        let kept = plan.secret.clone().filter(|_| is_handed_out);
        let assignment = Assignment {
            class: class.clone(),
            title: plan.title.clone(),
            date: today.into(),
            created: self.now,
            tasks: plan.tasks.iter().map(task).collect(),
            scale: plan.scale.percents(),
            variants: plan.variants,
            settings: plan.settings,
            is_handed_out,
            secret: kept.or_else(|| plan.is_personal().then(new_secret)),
        };
        self.put(&id, assignment);
        for Listed { name, variant } in &plan.class {
            if let Some(pupil) = self.pupil_named(&class, name) {
                let variant = (variant - 1) % plan.last_variant() + 1;
                let place = within(&id, &[pupil]);
                self.put(&place, Seat { variant });
            }
        }
        (id, true)
    }

    /// The class that has most of these pupils, or else a new one. The rest of them join it.
    fn class_for(&mut self, listed: &[Listed]) -> String {
        let holds_most = |id: &str| {
            let known = listed
                .iter()
                .filter_map(|own| self.pupil_named(id, &own.name));
            2 * known.count() > listed.len()
        };
        let known = self.classes.iter().find(|(id, _)| holds_most(id));
        let names = Vec::from_iter(listed.iter().map(|pupil| &pupil.name));
        let id = known.map_or_else(|| json::fingerprint(&names), |(id, _)| id.to_owned());
        if !self.classes.has(&id) {
            let mut name = NEW_CLASS.to_owned();
            let mut number = 1;
            while self
                .classes
                .iter()
                .any(|(_, own)| is_same_name(&own.name, &name))
            {
                number += 1;
                name = format!("{NEW_CLASS} {number}");
            }
            self.put(&id, Class { name });
        }
        self.enrol(&id, listed);
        id
    }
}
