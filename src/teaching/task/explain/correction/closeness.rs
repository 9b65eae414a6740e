//! How far a run is from a right one. Only the order of two such figures means anything.

use crate::base::russian::clip;
use crate::base::source::Source;
use crate::teaching::task::Trial;
use crate::teaching::task::judge::trial::Flaw;
use crate::teaching::task::judge::walk::Walk;
use crate::teaching::task::judge::{drawing, output};

/// Of two outputs.
const COMPARED_LETTERS: usize = 40;

/// From 0 to 1, and a half at `half`.
fn saturated(amount: f64, half: f64) -> f64 {
    amount / (amount + half)
}

/// 0 for a right run, and about 1 for a hopeless one.
pub fn distance(trial: &Trial, source: &Source) -> f64 {
    if trial.is_right() {
        return 0.0;
    }
    let mut distance = 0.2;
    distance += trial.walk.as_ref().map_or(0.0, of_walk);
    distance += trial.flaws.iter().map(of_flaw).sum::<f64>();
    if let Some(failure) = &trial.failure {
        // One that fails further down has most likely done more.
        let passed = failure.span.start() as f64 / source.text().len().max(1) as f64;
        let has_no_result = !trial.walk.as_ref().is_some_and(|walk| walk.goal.is_judged);
        distance += if has_no_result { 0.9 } else { 0.15 } - 0.1 * passed.min(1.0);
    }
    distance
}

fn of_walk(walk: &Walk) -> f64 {
    let required = walk.required().max(1) as f64;
    let missed = walk.missed.len() as f64 / required;
    let extra = saturated(walk.extra.len() as f64, required);
    let steps_to = |finish| {
        let off = walk.robot.field.robot - finish;
        off.x.unsigned_abs() + off.y.unsigned_abs()
    };
    let way_left = walk.goal.finishes().map(steps_to).min().unwrap_or(0);
    0.6 * missed + 0.2 * extra + 0.4 * saturated(way_left.into(), 3.0)
}

fn of_flaw(flaw: &Flaw) -> f64 {
    match flaw {
        Flaw::Output(output::Difference::Nothing) | Flaw::Drawing(drawing::Difference::Nothing) => {
            0.7
        }
        Flaw::Output(output::Difference::Other { expected, printed }) => {
            0.1 + 0.5 * of_answers(expected, printed)
        }
        Flaw::Drawing(drawing::Difference::Missing(_)) => 0.5,
        _ => 0.3,
    }
}

fn of_answers(expected: &str, printed: &str) -> f64 {
    let number = |text: &str| text.parse::<f64>().ok().filter(|own| own.abs() < 1e100);
    if let (Some(wanted), Some(got)) = (number(expected), number(printed)) {
        return saturated((wanted - got).abs(), wanted.abs() / 2.0 + 1.0);
    }
    let [expected, printed] = [expected, printed].map(|text| clip(text, COMPARED_LETTERS));
    1.0 - strsim::normalized_levenshtein(&expected, &printed)
}
