//! A homework in which every pupil has a variant of their own, and so a task of their own.

use std::collections::{BTreeMap, HashSet};

use super::{Homework, Item, Plan};
use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::teaching::trainer::Personal;

const ONE_VARIANT: &str = "В работе нет списка класса, поэтому задача у всех одна. Впишите учеников \
    или поставьте в строке «вариантов:» их число.";
const SHARED_VARIANT: &str = "У некоторых учеников один вариант, а значит, и одна задача. Сотрите \
    номер после имени, и ученик получит свободный.";

/// Whether any of these tasks is different for each pupil.
pub fn has_personal<'n>(names: impl IntoIterator<Item = &'n str>) -> bool {
    names.into_iter().any(|name| Personal::read(name).is_some())
}

impl Plan {
    pub fn is_personal(&self) -> bool {
        has_personal(self.tasks.iter().map(|(name, _)| name.as_str()))
    }

    /// The greatest variant that a pupil may have.
    pub fn last_variant(&self) -> usize {
        if self.is_personal() {
            limits::PERSONAL_VARIANTS
        } else {
            self.variants
        }
    }

    /// As many as it asks for, or as its pupils have taken.
    pub(super) fn variants_in_use(&self) -> usize {
        let taken = self.class.iter().map(|pupil| pupil.variant);
        let most = taken.fold(self.variants, usize::max);
        most.min(self.last_variant())
    }
}

impl Item {
    pub(super) fn personal(personal: Personal, points: u32, plan: &Plan) -> SourceResult<Self> {
        // Before the handout there is no secret, and any tasks show what it will be like.
        let secret = plan.secret.as_ref().map(ToString::to_string);
        let drawn = personal.draw(&secret.unwrap_or_default(), plan.variants_in_use())?;
        let (numbers, versions) = drawn.into_iter().unzip();
        Ok(Self {
            id: personal.to_string(),
            points,
            versions,
            withdrawn: BTreeMap::new(),
            numbers,
        })
    }

    pub fn is_personal(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// The one that suits all its versions.
    pub fn title(&self) -> String {
        match Personal::read(&self.id) {
            Some(personal) => personal.title(),
            None => self.versions[0].title.clone(),
        }
    }
}

impl Homework {
    pub fn is_personal(&self) -> bool {
        self.items.iter().any(Item::is_personal)
    }

    /// Where some pupils would get the same task after all.
    pub fn sharing_note(&self) -> Option<&'static str> {
        let taken = HashSet::<_>::from_iter(self.class.iter().map(|pupil| pupil.variant));
        if !self.is_personal() {
            None
        } else if self.class.is_empty() && self.variants == 1 {
            Some(ONE_VARIANT)
        } else {
            (taken.len() < self.class.len()).then_some(SHARED_VARIANT)
        }
    }

    /// Which tasks each variant has drawn. It is for the teacher alone.
    pub fn drawn_lines(&self) -> Vec<String> {
        let line = |variant: usize| {
            let items = self.items.iter();
            let ids = items.filter_map(|item| Some(item.numbers.get(variant - 1)?.to_string()));
            let pupils = self.class.iter().filter(|pupil| pupil.variant == variant);
            let names: String = pupils.map(|pupil| format!(", {}", pupil.name)).collect();
            let ids = Vec::from_iter(ids).join(", ");
            format!("вариант {variant}{names}: {ids}")
        };
        let is_drawn = self.is_personal() && !self.lacks_secret;
        (1..=self.variants).filter(|_| is_drawn).map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::json;
    use crate::base::source::Source;
    use crate::teaching::homework::{Handout, handout};
    use crate::teaching::task::Task;

    const SECRET: &str = "zzq4w7pd";

    fn source(class: &str) -> Source {
        let head = format!("домашняя работа 2\nкод: k7m2xq9b\nключ: {SECRET}");
        let tasks = "[задачи]\nЕХАМ15 уровень 2: 3\na25";
        Source::new("дз", &format!("{head}\n{tasks}\n[класс]\n{class}"))
    }

    fn homework(source: &Source) -> Homework {
        Homework::new(Plan::read(source).unwrap(), |id| {
            Task::built_in(id).unwrap()
        })
        .unwrap()
    }

    fn number_of(homework: &Homework, name: &str) -> String {
        let pupil = homework.class.iter().find(|pupil| pupil.name == name);
        homework.items[0].numbers[pupil.unwrap().variant - 1].to_string()
    }

    #[test]
    fn pupils_keep_their_tasks_when_the_list_changes() {
        let first = source("Иванов Иван\nКим Юлия\nОрлов Пётр\n");
        let written = Plan::with_variants_written(&first).unwrap().unwrap();
        let newcomers = "Антонов Антон\nБелова Вера\n";
        let edited = written.replace("Иванов Иван: 1\n", newcomers);
        let (before, after) = (homework(&first), homework(&Source::new("дз", &edited)));
        for name in ["Ким Юлия", "Орлов Пётр"] {
            assert_eq!(number_of(&before, name), number_of(&after, name));
        }
        assert_eq!((after.variants, after.sharing_note()), (4, None));
        let shared = homework(&source("Ким Юлия: 9\nОрлов Пётр: 9\n"));
        assert_eq!(shared.sharing_note(), Some(SHARED_VARIANT));
        assert_eq!(homework(&source("")).sharing_note(), Some(ONE_VARIANT));
    }

    #[test]
    fn a_handout_has_no_number_no_secret_and_no_model() {
        let homework = homework(&source("Иванов Иван\nКим Юлия\n"));
        let handout = Handout::of(&homework).unwrap();
        let link = Handout::link(&homework).unwrap();
        assert_eq!(Handout::from_link(&link).unwrap(), handout);

        let mut all = json::text(&handout);
        for file in handout::files(&homework, None).unwrap() {
            all += &file.name;
            all += &String::from_utf8_lossy(&file.bytes);
        }
        assert!(all.contains("все листки.html") && all.contains("вариант 2/"));
        let all = all.replace("exam15-level2", "");
        for hidden in ["exam15", SECRET, "[решение]"] {
            assert!(!all.contains(hidden), "{hidden}");
        }
    }
}
