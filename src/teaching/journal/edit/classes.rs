//! Classes and their lists.

use super::{Refusal, Slip, SlipPlace};
use crate::base::diagnostic::SourceResult;
use crate::base::russian::{quote, sentence};
use crate::base::source::Source;
use crate::base::{json, limits};
use crate::teaching::homework::{Listed, Plan};
use crate::teaching::journal::records::{Class, Leaving, Pupil, ReturnedKind};
use crate::teaching::journal::{Journal, is_same_name};

/// How many of a pupil's former names are kept.
const FORMER_NAMES: usize = 3;

/// A list as it was typed or pasted, for a homework with so many variants.
pub(super) fn read_list(list: &str, variants: usize) -> Result<Vec<Listed>, Slip> {
    let source = Source::new("список", list);
    let mut plan = Plan::new("", &[]);
    plan.variants = variants;
    let Err(rejection) = plan.read_class(&source) else {
        return Ok(plan.class);
    };
    let mut phrases = Vec::new();
    for fault in &rejection.diagnostics {
        // The teacher sees a box, and no homework's file.
        let message = fault
            .message
            .trim_start_matches("ошибка в домашней работе: ");
        phrases.push(match fault.span {
            Some(span) => format!("{}: {message}.", quote(source.slice(span).trim())),
            None => sentence(message),
        });
        phrases.extend(fault.hint.as_deref().map(sentence));
    }
    Err(SlipPlace::List.slip(phrases.join(" ")))
}

impl Journal {
    fn class_name(&self, own: &str, typed: &str) -> Result<String, Slip> {
        let name = SlipPlace::Name.name(typed, "Назовите класс, например «8А».")?;
        let mut others = self.classes.iter().filter(|(id, _)| *id != own);
        if others.any(|(_, class)| is_same_name(&class.name, &name)) {
            return Err(SlipPlace::Name.slip("Такой класс уже есть."));
        }
        Ok(name)
    }

    pub(super) fn add_class(
        &mut self,
        name: &str,
        list: &str,
        random: &mut fastrand::Rng,
    ) -> Result<String, Refusal> {
        let id = json::fingerprint(&(self.now, random.u64(..)));
        match (
            self.class_name(&id, name),
            read_list(list, limits::VARIANTS),
        ) {
            (Ok(name), Ok(pupils)) => {
                self.put(&id, Class { name });
                self.enrol(&id, &pupils);
                Ok(id)
            }
            (name, pupils) => {
                let slips = [name.err(), pupils.err()].into_iter().flatten();
                Err(Refusal::Slips(slips.collect()))
            }
        }
    }

    pub(super) fn rename_class(&mut self, id: &str, name: &str) -> Result<(), Refusal> {
        self.class(id)?;
        let name = self.class_name(id, name)?;
        self.put(id, Class { name });
        Ok(())
    }

    pub(super) fn remove_class(&mut self, id: &str) {
        for homework in ids(self.assignments_of(id)) {
            self.remove_homework(&homework);
        }
        for pupil in ids(self.pupils_of(id)) {
            self.remove_pupil(&pupil);
        }
        self.remove::<Class>(id);
    }

    pub(super) fn add_pupils(&mut self, class: &str, list: &str) -> Result<(), Refusal> {
        self.class(class)?;
        let pupils = read_list(list, limits::VARIANTS)?;
        if pupils.is_empty() {
            return Err(SlipPlace::List.slip("Напишите фамилию и имя.").into());
        }
        let newcomers = pupils.iter();
        let newcomers = newcomers.filter(|new| self.pupil_named(class, &new.name).is_none());
        let newcomers = newcomers.count();
        if newcomers == 0 {
            let text = "Новых имён здесь нет. Если это тёзка, допишите отчество.";
            return Err(SlipPlace::List.slip(text).into());
        }
        if self.pupils_of(class).len() + newcomers > limits::PUPILS {
            let text = format!("В классе может быть до {} учеников.", limits::PUPILS);
            return Err(SlipPlace::List.slip(text).into());
        }
        self.enrol(class, &pupils);
        Ok(self.seat_in_drafts(class)?)
    }

    pub(super) fn pupil_named(&self, class: &str, name: &str) -> Option<&str> {
        let is_wanted = |pupil: &Pupil| pupil.class == class && is_same_name(&pupil.name, name);
        let found = self.pupils.iter().find(|(_, pupil)| is_wanted(pupil));
        found.map(|(id, _)| id)
    }

    /// Whoever is in the class already stays as they are.
    pub(super) fn enrol(&mut self, class: &str, pupils: &[Listed]) {
        for Listed { name, .. } in pupils {
            if self.pupil_named(class, name).is_some() {
                continue;
            }
            // It comes from the name, so that two copies add one newcomer once.
            let mut id = json::fingerprint(&(class, name));
            while self.pupils.has(&id) {
                id = json::fingerprint(&id);
            }
            let pupil = Pupil {
                class: class.into(),
                name: name.clone(),
                former_names: Vec::new(),
            };
            self.put(&id, pupil);
        }
    }

    pub(super) fn rename_pupil(&mut self, id: &str, name: &str) -> Result<(), Refusal> {
        let mut pupil = self.pupil(id)?.clone();
        let name = SlipPlace::Name.name(name, "Напишите фамилию и имя.")?;
        let namesake = self.pupil_named(&pupil.class, &name);
        if namesake.is_some_and(|namesake| namesake != id) {
            let text = "Такой ученик уже есть. Допишите отчество, чтобы их различать.";
            return Err(SlipPlace::Name.slip(text).into());
        }
        if name != pupil.name {
            let former = std::mem::replace(&mut pupil.name, name);
            pupil.former_names.insert(0, former);
            pupil.former_names.truncate(FORMER_NAMES);
        }
        self.put(id, pupil);
        Ok(())
    }

    pub(super) fn set_left(&mut self, id: &str, has_left: bool) -> SourceResult<()> {
        let class = self.pupil(id)?.class.clone();
        self.put(id, Leaving { has_left });
        self.seat_in_drafts(&class)
    }

    /// Their answers stay, as those of someone who is not in the list.
    pub(super) fn remove_pupil(&mut self, id: &str) {
        let mut files: Vec<_> = self.files.iter().collect();
        files.retain(|(file, stored)| {
            stored.kind == ReturnedKind::Progress && self.sender_of(file, None) == Some(id)
        });
        for file in ids(files) {
            self.remove_file(&file);
        }
        self.remove::<Leaving>(id);
        self.remove::<Pupil>(id);
    }
}

pub(super) fn ids<T>(records: Vec<(&str, T)>) -> Vec<String> {
    records.into_iter().map(|(id, _)| id.to_owned()).collect()
}
