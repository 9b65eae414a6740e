//! What the Robot has made of a field, against that field's goal.

use std::sync::Arc;

use crate::actors::field::{Area, Point};
use crate::actors::robot::Robot;
use crate::actors::scene::grid::{GridScene, Ink, Sign, text};
use crate::base::russian::{BY_CELLS, count};
use crate::base::source::{Source, Span};
use crate::language::eval::RunFailure;
use crate::teaching::task::FieldGoal;
use crate::teaching::task::explain::mistake::Mistake;

const OF_REQUIRED: [&str; 3] = ["нужной клетки", "нужных клеток", "нужных клеток"];
const EXTRA_CELLS: [&str; 3] = ["лишнюю клетку", "лишние клетки", "лишних клеток"];

const MISSED: Sign = Sign {
    glyph: '?',
    ink: Ink::Asked,
    meaning: "надо было закрасить",
};
const EXTRA: Sign = Sign {
    glyph: '×',
    ink: Ink::Alert,
    meaning: "закрашено зря",
};

#[derive(Clone, Debug)]
pub struct Walk {
    pub goal: Arc<FieldGoal>,
    pub robot: Robot,
    pub missed: Vec<Point>,
    pub extra: Vec<Point>,
    /// The command that painted the first extra cell.
    pub culprit: Option<Span>,
    /// One that typical fields show too.
    pub mistake: Option<Mistake>,
}

impl Walk {
    pub fn judge(goal: &Arc<FieldGoal>, robot: Robot) -> Self {
        let before = &goal.field;
        let after = &robot.field;
        let mut missed = Vec::new();
        let mut extra = Vec::new();
        if goal.is_judged {
            let is_extra = |&cell: &Point| !before.is_marked(cell) && !before.is_painted(cell);
            missed.extend(before.marked().filter(|&cell| !after.is_painted(cell)));
            extra.extend(after.painted().filter(is_extra));
            extra.sort_unstable();
        }
        Self {
            goal: goal.clone(),
            robot,
            missed,
            extra,
            culprit: None,
            mistake: None,
        }
    }

    pub fn is_misplaced(&self) -> bool {
        self.goal.is_judged && !self.goal.may_end_at(self.robot.field.robot)
    }

    /// How many cells had to be painted, and were not at the start.
    pub fn required(&self) -> usize {
        let field = &self.goal.field;
        let unpainted = field.marked().filter(|&cell| !field.is_painted(cell));
        unpainted.count()
    }

    /// The greater of the missed and the extra cells.
    pub fn error(&self) -> usize {
        self.missed.len().max(self.extra.len())
    }

    /// How many of the required cells are painted.
    pub fn done(&self) -> usize {
        let before = &self.goal.field;
        let is_done = |&cell: &Point| !before.is_painted(cell) && self.robot.field.is_painted(cell);
        before.marked().filter(is_done).count()
    }

    /// What is already done, if anything is.
    pub fn progress(&self) -> Option<String> {
        let done = self.done();
        if done == 0 || !self.goal.is_judged {
            return None;
        }
        Some(match self.required() {
            1 => "нужная клетка закрашена".into(),
            required if required == done => "все нужные клетки закрашены".into(),
            required => format!("закрашено {done} из {}", count(required, OF_REQUIRED)),
        })
    }

    /// What is already done, and then each fault.
    pub fn describe(&self, source: &Source) -> Option<String> {
        let faults = self.faults(source).join("; ");
        match self.progress() {
            Some(progress) if faults.is_empty() => (self.error() > 0).then_some(progress),
            Some(progress) if self.missed.is_empty() => Some(format!("{progress}, но {faults}")),
            Some(progress) => Some(format!("{progress}; {faults}")),
            None => (!faults.is_empty()).then_some(faults),
        }
    }

    /// Those that its progress does not tell.
    fn faults(&self, source: &Source) -> Vec<String> {
        let line = |span| format!(" (строка {})", source.line_name(span));
        let culprit = self.culprit.map(line).unwrap_or_default();
        let mut faults = Vec::new();
        match self.mistake {
            Some(extra @ Mistake::Extra(_)) => faults.push(extra.describe(source) + &culprit),
            Some(mistake) => faults.push(mistake.describe(source)),
            None => {}
        }
        let is_blank = matches!(self.mistake, Some(Mistake::Idle | Mistake::OnlyWalks));
        if !self.missed.is_empty() && self.done() == 0 && !is_blank {
            faults.push(match self.missed.len() {
                1 => "нужная клетка не закрашена".into(),
                _ => "не закрашена ни одна из нужных клеток".into(),
            });
        }
        if !self.extra.is_empty() && !matches!(self.mistake, Some(Mistake::Extra(_))) {
            let cells = count(self.extra.len(), EXTRA_CELLS);
            faults.push(format!("Робот закрасил {cells}{culprit}"));
        }
        if self.is_misplaced() {
            faults.push(self.misplacement());
        }
        faults
    }

    /// Its chief fault, in words that fit any program that has it.
    pub fn kind_of_fault(&self, source: &Source) -> Option<String> {
        let kind = match self.mistake {
            Some(Mistake::SkippedLoop(_)) => "цикл не выполнился ни разу",
            _ if self.error() == 0 && self.is_misplaced() => "Робот остановился не там, где нужно",
            Some(mistake) => return Some(mistake.describe(source)),
            None if !self.extra.is_empty() => "закрашены лишние клетки",
            None if !self.missed.is_empty() => "закрашены не все клетки",
            None => return None,
        };
        Some(kind.into())
    }

    fn misplacement(&self) -> String {
        let end = self.robot.field.robot;
        if end == self.robot.start && self.robot.trail().len() > 1 {
            return "Робот вернулся в исходную клетку, а должен оказаться в другой".into();
        }
        let mut text = "Робот остановился не там, где нужно".to_owned();
        if let [finish] = self.goal.finishes().collect::<Vec<_>>()[..] {
            let off = end - finish;
            let mut ways = Vec::new();
            for (distance, [less, more]) in
                [(off.x, ["левее", "правее"]), (off.y, ["выше", "ниже"])]
            {
                if distance != 0 {
                    let way = if distance < 0 { less } else { more };
                    let cells = count(distance.unsigned_abs() as usize, BY_CELLS);
                    ways.push(format!("на {cells} {way}"));
                }
            }
            if !ways.is_empty() {
                text += &format!(", а {}", ways.join(" и "));
            }
        }
        text
    }

    pub fn scene(&self, failure: Option<&RunFailure>) -> GridScene<'_> {
        let mut scene = self.robot.grid();
        if self.is_misplaced() {
            scene = scene.with_trail(self.robot.trail());
        }
        scene.flaws = self.extra.iter().map(|&cell| (cell, EXTRA)).collect();
        match failure {
            // After a failure, the cells still to paint are no fault of their own.
            None => scene
                .flaws
                .extend(self.missed.iter().map(|&cell| (cell, MISSED))),
            Some(failure) => {
                let decided = failure
                    .cause
                    .cell
                    .map(|(x, y)| (Point::new(x, y), Sign::DECIDED));
                scene.flaws.extend(decided);
            }
        }
        let is_far_away = !self.goal.field.area().grown(3).contains(scene.focus);
        scene.focus = match scene.flaws.keys().next() {
            _ if is_far_away => self.robot.start,
            Some(&first) if failure.is_none() => first,
            _ => scene.focus,
        };
        scene
    }

    /// The part of its scene to show: all of a small field, whether or not the Robot has left it.
    pub fn view(&self, scene: &GridScene, columns: i32, rows: i32) -> Area {
        let near = self.goal.field.area().grown(3);
        let whole = scene.extent();
        let area = Area {
            first: near.clamp(whole.first),
            last: near.clamp(whole.last),
        };
        area.window(scene.focus, columns, rows)
    }

    pub fn picture(&self, failure: Option<&RunFailure>) -> String {
        let scene = self.scene(failure);
        let mut picture = text::picture(&scene, self.view(&scene, 19, 16));
        if self.is_misplaced() {
            picture += &self.robot.last_commands_in_words();
            picture += "\n";
        }
        picture
    }
}
