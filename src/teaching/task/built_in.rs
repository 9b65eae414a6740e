//! The tasks that come with the program.

use std::borrow::Cow;

use super::format::outline::TaskFile;
use super::format::variant;
use super::{EXTENSION, Task};
use crate::actors::field::Symmetry;
use crate::base::diagnostic::SourceResult;
use crate::base::source::Source;
use crate::base::spelling;
use crate::teaching::catalog::{CATALOG, HandedOut};
use crate::teaching::{shipped, trainer};

pub fn text(id: &str) -> Option<Cow<'static, str>> {
    match trainer::Id::read(id) {
        Some(id) => Some(id.text().into()),
        None => shipped::text(&format!("tasks/{id}.{EXTENSION}")).map(Cow::from),
    }
}

pub fn title(id: &str) -> Option<String> {
    let outline = TaskFile::read(&Source::new("", &text(id)?)).ok()?;
    Some(outline.header.title)
}

/// Their ids and titles.
#[cfg(test)]
pub fn titles() -> Vec<(String, String)> {
    let titled = |id: &str| Some((id.to_owned(), title(id)?));
    CATALOG.task_ids().filter_map(titled).collect()
}

/// The same of those that are answered with a program, and so have a model and a family.
#[cfg(test)]
pub fn program_titles() -> Vec<(String, String)> {
    let has_model = |(id, _): &(String, String)| !id.starts_with("read-");
    titles().into_iter().filter(has_model).collect()
}

/// An id, from one in which Russian letters may stand for Latin ones.
pub fn latin_id(name: &str) -> String {
    if let Some(id) = trainer::usual_id(name) {
        return id;
    }
    let latin = |letter| match letter {
        'а' => 'a',
        'б' => 'b',
        'в' => 'c',
        'г' => 'd',
        'д' => 'e',
        other => other,
    };
    name.to_lowercase()
        .replace("огэ", "oge")
        .chars()
        .map(latin)
        .collect()
}

/// The id that this one is probably a misspelling of.
pub fn nearest_id(id: &str) -> Option<String> {
    spelling::nearest(id, CATALOG.task_ids()).map(str::to_owned)
}

impl Task {
    fn handed_out(&self) -> Option<&'static HandedOut> {
        let id = self
            .source
            .name()
            .strip_suffix(".task")
            .filter(|_| self.built_in)?;
        CATALOG.handed_out.get(id)
    }

    /// Its turns in a homework, where pupils' handouts have fixed them.
    pub(super) fn fixed_turns(&self) -> Option<Vec<Symmetry>> {
        let count = self.handed_out()?.turns?;
        Some(Symmetry::ALL.into_iter().take(count).collect())
    }

    /// Whether a handout may have called it so.
    pub fn is_titled(&self, title: &str) -> bool {
        let former = self
            .handed_out()
            .is_some_and(|old| old.titles.iter().any(|own| own == title));
        let turned = variant::reworded(self.symmetry, &self.outline.header.title);
        former || self.title.trim() == title || turned.is_some_and(|own| own == title)
    }

    pub fn built_in(id: &str) -> Option<SourceResult<Self>> {
        Some(Self::built_in_as_it_was(id, &text(id)?))
    }

    /// With the text that it had when it was set, perhaps in an earlier release.
    pub fn built_in_as_it_was(id: &str, text: &str) -> SourceResult<Self> {
        let task = Self::read(Source::new(format!("{id}.{EXTENSION}"), text))?;
        Ok(Self {
            built_in: true,
            ..task
        })
    }
}
