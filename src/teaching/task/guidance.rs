//! What a task offers a pupil beside its statement: a level, a star, a plan and an idea.

use super::format::outline::{Part, TaskFile};
use super::format::variant;
use super::judge::rules::commands_in;
use super::{Task, built_in_text};
use crate::base::source::Source;

/// What a list shows of a built-in task.
#[derive(Default)]
pub struct Heading {
    pub title: String,
    pub level: Option<u8>,
}

impl Heading {
    /// It reads only the header, since a list has hundreds of tasks.
    pub fn of(id: &str) -> Option<Self> {
        let text = built_in_text(id)?;
        let head = text.split("\n[").next()?;
        let header = TaskFile::read(&Source::new("", head)).ok()?.header;
        Some(Self {
            title: header.title,
            level: header.level,
        })
    }
}

impl Task {
    /// From 1, the easiest, to 3. The lists take it from a [`Heading`].
    #[cfg(test)]
    pub fn level(&self) -> Option<u8> {
        self.outline.header.level
    }

    /// The most commands that a right solution may have to earn the star. A game is won by its
    /// moves, so it has a star only where it says so.
    pub fn star(&self) -> Option<usize> {
        let model = self.solution().filter(|_| !self.is_game());
        let stated = self.outline.header.star;
        stated.or_else(|| model.map(|model| commands_in(model)))
    }

    /// The steps of a solution in words, for a pupil who has written nothing yet. It may be empty.
    pub fn plan(&self) -> Vec<String> {
        let text = self.in_this_turn(Part::Plan).unwrap_or_default();
        let steps = text.lines().map(str::trim).filter(|step| !step.is_empty());
        steps.map(str::to_owned).collect()
    }

    /// The thought that the task turns on, on one line, for a pupil whose solution is wrong.
    pub fn idea(&self) -> Option<String> {
        let text = self.in_this_turn(Part::Idea)?;
        let words = Vec::from_iter(text.split_whitespace());
        (!words.is_empty()).then(|| words.join(" "))
    }

    /// Absent too where its directions cannot follow the variant: no advice is better than false.
    fn in_this_turn(&self, part: Part) -> Option<String> {
        let written = self.outline.find(part)?.without_comments();
        variant::statement(self.symmetry, &written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::actors::field::Symmetry;

    const TEXT: &str = "задача 3\nуровень: 2\n[план]\nШагните вправо.\n; всего два\n\nЗакрасьте клетку.\n\
        [идея]\nКлетка справа\nот Робота, у потолка.\n[поле]\n+---+---+\n| @   * |\n+---+---+\n\
        [решение]\nиспользовать Робот\nалг\nнач\nвправо; закрасить\nкон";

    fn read(text: &str) -> Task {
        Task::read(Source::new("", text)).unwrap()
    }

    #[test]
    fn the_plan_and_the_idea_follow_a_turn_or_are_left_out() {
        let mirrored = read(TEXT).turned(Symmetry::Mirror).unwrap();
        assert_eq!(mirrored.plan(), ["Шагните влево.", "Закрасьте клетку."]);
        assert_eq!(
            mirrored.idea().unwrap(),
            "Клетка слева от Робота, у потолка."
        );
        assert_eq!(read(TEXT).turned(Symmetry::Flip).unwrap().idea(), None);
    }

    #[test]
    fn the_star_is_the_models_count_unless_it_is_stated() {
        let task = read(TEXT);
        assert_eq!((task.level(), task.star()), (Some(2), Some(2)));
        assert_eq!(
            read(&TEXT.replace("уровень: 2", "звезда: 5")).star(),
            Some(5)
        );
    }
}
