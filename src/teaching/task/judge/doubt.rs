//! Why the judge gives no mark, and asks the teacher.

use super::counts::{far_count, far_total};
use super::output::Unclear;
use super::trial::TOLERANCE;
use crate::actors::builder::Draw;
use crate::base::limits;
use crate::base::russian::{clip, grouped, quote};
use crate::base::source::{Source, Span};
use crate::language::eval::{Executable, RunFailure};
use crate::language::sema::ir::{Loop, LoopHead, StatementKind};
use crate::language::sema::uses;
use crate::teaching::task::family::{Group, VERY_LONG};
use crate::teaching::task::{Judge, Sample, Trial};

/// A loop with a condition that has made more passes on a small case is taken for endless.
const MOST_HONEST_PASSES: u64 = 1000;
/// No field is long enough to show whether a fault that starts at this length grows.
const NEARLY_LONGEST: u32 = limits::FIELD_SIDE as u32 - 3 * TOLERANCE as u32;
/// Of an input or an output, in a sentence.
const SHOWN_LETTERS: usize = 60;

#[derive(Clone, Debug)]
pub enum Doubt {
    /// The solution is too slow for all the cases, and was right on those that were tried.
    CutShort {
        tried: usize,
        all: usize,
    },
    /// The player is too slow for the whole series.
    FewGames {
        played: usize,
        lost: usize,
    },
    /// A run met a limit on calls that only some browsers have.
    ShallowCalls,
    /// A run was stopped, and may have ended later.
    LongRun(Box<Trial>),
    /// It fails only on an input so long that the teacher may not have meant it.
    LongInput(Box<Trial>),
    Output(Box<Trial>, Unclear),
    /// A loop stops at this count, which is beyond the longest field that can be tried.
    FarCount {
        place: Span,
        count: u32,
    },
    /// Several loops come to such a count, one inside another or one after another.
    FarTotal(usize),
    /// A course's checker did not get to its end, for this reason.
    Unchecked(String),
    /// The answer has points from a checker, but lacks a protected command of its template.
    ChangedCommands,
    /// A typed answer may or may not mean the key, for this reason.
    Typed(String),
}

fn on_input(sample: &Sample) -> String {
    let words: Vec<_> = sample
        .input()
        .split_whitespace()
        .take(SHOWN_LETTERS)
        .collect();
    if words.is_empty() {
        return String::new();
    }
    format!("на вводе {} ", quote(clip(&words.join(" "), SHOWN_LETTERS)))
}

/// The answer is most often last.
fn end_of(printed: &str) -> String {
    let words: Vec<_> = printed.split_whitespace().collect();
    let letters: Vec<_> = words.join(" ").chars().collect();
    match letters.len().checked_sub(SHOWN_LETTERS) {
        None | Some(0) => quote(String::from_iter(&letters)),
        Some(start) => quote(format!("…{}", String::from_iter(&letters[start..]))),
    }
}

impl Doubt {
    pub fn describe(&self, source: &Source) -> String {
        match self {
            Self::CutShort { tried, all } => format!(
                "проверка неполная: программа очень медленная; \
                 сделано проверок: {} из {}, ошибок в них не найдено",
                grouped(*tried),
                grouped(*all)
            ),
            Self::FewGames { played, lost } => format!(
                "проверка неполная: программа очень медленная; \
                 сыграно партий: {played}, из них проиграно: {lost}"
            ),
            Self::ShallowCalls => "в этом браузере алгоритм не может вызывать себя так глубоко; \
                откройте страницу в новом браузере"
                .into(),
            Self::LongRun(trial) => format!(
                "проверка неполная: {}{}",
                on_input(&trial.sample),
                trial.summary(source)
            ),
            Self::LongInput(trial) => format!(
                "ошибка есть только на очень длинном вводе, а в условии длина не указана: {}{}",
                on_input(&trial.sample),
                trial.summary(source)
            ),
            Self::Output(trial, unclear) => format!(
                "{}напечатано {}: {}",
                on_input(&trial.sample),
                end_of(&trial.printed),
                unclear.describe()
            ),
            Self::FarCount { place, count } => format!(
                "цикл в строке {} считает только до {}, а поле может быть любой длины; \
                 на таком длинном поле проверить программу нельзя",
                source.line_name(*place),
                grouped(*count as usize)
            ),
            Self::FarTotal(count) => format!(
                "циклы вместе считают только до {}, а поле может быть любой длины; \
                 на таком длинном поле проверить программу нельзя",
                grouped(*count)
            ),
            Self::Unchecked(reason) | Self::Typed(reason) => reason.clone(),
            Self::ChangedCommands => "изменены или убраны защищённые команды заготовки; \
                верните их на место: они входят в условие задачи"
                .into(),
        }
    }

    /// Whether it leaves the mark open even for a solution that has some other fault.
    pub fn outweighs_a_fault(&self) -> bool {
        matches!(self, Self::ShallowCalls | Self::Output(..))
    }
}

pub(super) fn loops_of(program: &Executable) -> Vec<(Span, &Loop)> {
    let mut loops = Vec::new();
    for block in program.tree.blocks() {
        uses::walk(block, &mut |statement| {
            if let StatementKind::Loop(repeated) = &statement.kind {
                loops.push((statement.span, &**repeated));
            }
        });
    }
    loops
}

/// Whether the steps went into loops that count their passes, and so would have ended.
fn is_only_slow(failure: &RunFailure, program: &Executable) -> bool {
    let loops = loops_of(program);
    let is_counted = |place: Span| {
        let own = loops.iter().find(|(span, _)| span.start() == place.start());
        own.is_some_and(|(_, own)| matches!(own.head, LoopHead::Times(_) | LoopHead::For { .. }))
    };
    let mut running = failure.running_loops();
    !failure.is_deep_in_calls()
        && running.all(|own| own.pass <= MOST_HONEST_PASSES || is_counted(own.span))
}

impl Judge<'_> {
    /// What keeps this trial from counting as right or as wrong.
    pub fn doubt_about(&mut self, group: Group, trial: &Trial) -> Option<Doubt> {
        let kept = || Box::new(trial.clone());
        if trial.is_cut_short() {
            return Some(Doubt::ShallowCalls);
        }
        let is_unstated =
            |draw: &Draw| draw.most.is_none() && draw.limit.is_none() && draw.offset > VERY_LONG;
        let sample = &trial.sample;
        if trial.is_wrong() && sample.field().is_none() && sample.draws.iter().any(is_unstated) {
            return Some(Doubt::LongInput(kept()));
        }
        if let Some(failure) = &trial.failure {
            // A bound that the teacher has set is a part of the task.
            let is_our_bound = trial.was_stopped() && self.family.options.max_steps.is_none();
            let may_end = || group != Group::Small || is_only_slow(failure, self.program);
            return (is_our_bound && may_end()).then(|| Doubt::LongRun(kept()));
        }
        if trial.is_wrong() {
            return None;
        }
        let wanders = !self.places.agree_with(&trial.placement);
        let unclear = trial
            .unclear
            .clone()
            .or(wanders.then_some(Unclear::Wanders))?;
        Some(Doubt::Output(kept(), unclear))
    }

    /// The doubt that is left once all has been tried.
    pub fn doubt(&self) -> Option<Doubt> {
        if self.family.task.is_game() {
            return self.doubt_about_series();
        }
        if self.is_proved() {
            return None;
        }
        if let Some(finding) = &self.first_wrong {
            let is_far = |draw: &Draw| draw.most.is_none() && draw.offset >= NEARLY_LONGEST;
            let is_at_edge =
                self.family.has_fields() && finding.trial.sample.draws.iter().any(is_far);
            let far = || far_count(self.program, NEARLY_LONGEST).filter(|_| is_at_edge);
            let doubt = self.first_doubt.clone().filter(Doubt::outweighs_a_fault);
            return doubt.or_else(far);
        }
        let left_out = self.left_out();
        let cut_short = (left_out > 0).then_some(Doubt::CutShort {
            tried: self.tried,
            all: self.tried + left_out,
        });
        let has_endless_fields = self.family.has_fields() && self.family.shape.has_endless_length();
        let far = || {
            far_count(self.program, self.longest)
                .or_else(|| far_total(self.program, self.longest))
                .filter(|_| has_endless_fields)
        };
        self.first_doubt.clone().or(cut_short).or_else(far)
    }
}
