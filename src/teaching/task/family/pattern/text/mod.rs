//! The text of a section `[поле]`: a drawing, and lines that say how its fields differ.
//! `docs/tasks.md` describes it.

mod stretch;

use std::fmt;

use super::{Axis, Count, Pattern, PatternError, Stretch};
use crate::actors::field::{Field, Places, Symmetry};
use crate::base::diagnostic::{Rejection, SourceResult, ToDiagnostic};
use crate::base::source::Source;
use crate::teaching::sections;
use crate::teaching::task::FieldGoal;

/// The format that brought all but the stretch of one line.
pub const RICH_VERSION: u32 = 3;
const QUARTERS: [(Symmetry, &str); 4] = [
    (Symmetry::Plain, "0"),
    (Symmetry::Turn90, "90"),
    (Symmetry::Turn180, "180"),
    (Symmetry::Turn270, "270"),
];

/// What a line that is no part of the picture tells of.
#[derive(Clone, Copy)]
enum Topic {
    Stretch(Axis),
    Start,
    Turn,
}

impl Topic {
    /// By the first word, in any of its forms.
    fn of(line: &str) -> Option<Self> {
        let stems = [
            ("столб", Self::Stretch(Axis::Columns)),
            ("колон", Self::Stretch(Axis::Columns)),
            ("строк", Self::Stretch(Axis::Rows)),
            ("ряд", Self::Stretch(Axis::Rows)),
            ("старт", Self::Start),
            ("робот", Self::Start),
            ("поворот", Self::Turn),
        ];
        let line = line.trim_start().to_lowercase();
        let own = stems.into_iter().find(|(stem, _)| line.starts_with(stem));
        own.map(|(_, topic)| topic)
    }
}

/// In small letters, without stops and a closing comment. Any dash is the word `-`.
fn words(line: &str) -> Vec<String> {
    let line = line.split(';').next().unwrap_or_default();
    let line = line.to_lowercase().replace(['-', '–', '—', '−'], " - ");
    let words = line.split(|c: char| c.is_whitespace() || ":,.°".contains(c));
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn read_turns(words: &[&str]) -> Option<Vec<Symmetry>> {
    let mut turns = Vec::new();
    for &word in words {
        match QUARTERS.iter().find(|(_, degrees)| *degrees == word) {
            Some((turn, _)) => turns.push(*turn),
            None if word == "любой" => turns.extend(QUARTERS.map(|(turn, _)| turn)),
            None if word == "или" || word == "и" => {}
            None => turns.push(word.parse().ok()?),
        }
    }
    let is_repeated = |index: usize| turns[..index].contains(&turns[index]);
    (!turns.is_empty() && !(0..turns.len()).any(is_repeated)).then_some(turns)
}

impl Pattern {
    /// `version` is that of the task's file.
    pub fn read(source: &Source, version: u32, needs_goal: bool) -> SourceResult<Self> {
        let refuse = |error: PatternError, line: &str| {
            Rejection::new(source, error.at(source.span_of(line)))
        };
        let lines = || source.text().lines();
        let first_line = sections::content(source.text())
            .next()
            .unwrap_or(source.text());

        let picture = lines().map(|line| if Topic::of(line).is_some() { "" } else { line });
        let picture = source.rewritten(&Vec::from_iter(picture).join("\n"));
        let (field, places) =
            Field::read_with_places(&picture).map_err(|error| Rejection::new(&picture, *error))?;
        let mut pattern = Self {
            starts: places.starts.into_iter().collect(),
            forbidden: places.forbidden.into_iter().collect(),
            ..Self::new(field)
        };
        pattern
            .check_version(version)
            .map_err(|error| refuse(error, first_line))?;
        for line in lines() {
            pattern
                .read_line(line, version)
                .map_err(|error| refuse(error, line))?;
        }

        if version < RICH_VERSION {
            pattern
                .stretches
                .sort_by_key(|stretch| (stretch.axis, stretch.lines().start));
            pattern.walls_vanish = pattern.has_unsupported_wall();
        }
        pattern.check().map_err(|error| refuse(error, first_line))?;
        if needs_goal && !pattern.has_goal() {
            return Err(refuse(PatternError::NoGoal, first_line));
        }
        Ok(pattern)
    }

    fn read_line(&mut self, line: &str, version: u32) -> Result<(), PatternError> {
        let Some(topic) = Topic::of(line) else {
            return Ok(());
        };
        let words = words(line);
        let words: Vec<_> = words.iter().skip(1).map(String::as_str).collect();
        match topic {
            Topic::Stretch(axis) => self.read_stretch(axis, &words, version)?,
            Topic::Start => {
                self.starts_in_any_copy = match words[..] {
                    ["в", "любой", "копии"] => true,
                    ["в", "первой", "копии"] => false,
                    _ => return Err(PatternError::BadStart),
                }
            }
            Topic::Turn => self.turns = read_turns(&words).ok_or(PatternError::BadTurn)?,
        }
        self.check_version(version)
    }

    /// Fails if a file of this version cannot hold it.
    fn check_version(&self, version: u32) -> Result<(), PatternError> {
        let is_plain = |stretch: &Stretch| {
            stretch.is_one_line() && matches!(stretch.count, Count::Between { .. })
        };
        let novelties = [
            (self.starts.len() > 1, "несколько знаков «@» бывает"),
            (!self.forbidden.is_empty(), "знак «!» бывает"),
            (self.starts_in_any_copy, "старт в любой копии бывает"),
            (self.turns != [Symmetry::Plain], "поворот бывает"),
            (!self.stretches.iter().all(is_plain), "такой повтор бывает"),
        ];
        match novelties.into_iter().find(|&(is_used, _)| is_used) {
            Some((_, what)) if version < RICH_VERSION => Err(PatternError::NeedsVersion3(what)),
            _ => Ok(()),
        }
    }

    fn has_goal(&self) -> bool {
        let goal = FieldGoal::new(self.field.clone());
        let has_target = goal.field.marked().chain(goal.finishes()).next().is_some();
        has_target || !self.forbidden.is_empty()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let places = Places {
            starts: self.starts.iter().copied().collect(),
            forbidden: self.forbidden.iter().copied().collect(),
        };
        f.write_str(&self.field.draw_with_places(&places))?;
        for stretch in &self.stretches {
            self.write_stretch(stretch, f)?;
        }
        if self.starts_in_any_copy {
            writeln!(f, "старт: в любой копии")?;
        }
        let name = |&turn: &Symmetry| {
            let quarter = QUARTERS.into_iter().find(|(own, _)| *own == turn);
            quarter.map_or(turn.name(), |(_, degrees)| degrees)
        };
        match &self.turns[..] {
            [Symmetry::Plain] => Ok(()),
            all if all == QUARTERS.map(|(turn, _)| turn) => writeln!(f, "поворот: любой"),
            some => writeln!(
                f,
                "поворот: {}",
                Vec::from_iter(some.iter().map(name)).join(", ")
            ),
        }
    }
}
