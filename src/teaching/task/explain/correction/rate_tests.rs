//! How many spoilt solutions are mended, on a sample of tasks. The benchmark takes them all.

use rayon::prelude::*;
use serde::Deserialize;

use super::slips::{SLIPS, with_one_slip, with_two_slips};
use super::*;
use crate::base::diagnostic::apply_edits;
use crate::teaching::task::{Judge, JudgeOptions, program_titles};

/// Solutions in each test.
const SAMPLE: usize = 12;

#[derive(Deserialize)]
struct Answers {
    answer: Vec<Solution>,
}

#[derive(Deserialize)]
struct Solution {
    task: String,
    text: String,
}

fn program(text: &str) -> Option<Arc<Executable>> {
    compile(Source::new("", text), actors::dialect()).ok()
}

fn family(task: &Task) -> Family<'_> {
    Family::of(task, JudgeOptions::default()).unwrap()
}

fn is_wrong(text: &str, family: &Family) -> bool {
    program(text).is_some_and(|program| !Judge::new(&program, family).finds_no_fault())
}

fn model(id: String) -> Option<Solution> {
    let task = Task::built_in(&id)?.ok().filter(|task| !task.is_game())?;
    let text = task.solution()?.source.text().into();
    Some(Solution { task: id, text })
}

fn models() -> impl Iterator<Item = Solution> {
    let mut ids: Vec<_> = program_titles().into_iter().map(|(id, _)| id).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut ids);
    ids.into_iter().filter_map(model)
}

/// Those that were written apart from the models.
fn other_solutions() -> impl Iterator<Item = Solution> {
    let text = include_str!("../../../../../tests/answers/right.toml");
    let mut all = toml::from_str::<Answers>(text).unwrap().answer;
    fastrand::Rng::with_seed(1).shuffle(&mut all);
    // In a short one, two slips that both do harm are seldom found.
    let has_room = |own: &Solution| with_one_slip(&own.text, &SLIPS).len() >= 5;
    all.retain(|own| !own.task.ends_with(".task") && has_room(own));
    all.into_iter()
}

type Search = fn(&Executable, &Verdict, &Family) -> Option<Correction>;

fn thorough(program: &Executable, verdict: &Verdict, family: &Family) -> Option<Correction> {
    at_once(Correction::find(program, verdict, family))
}

/// A correction that is found must earn full points.
fn is_mended(text: &str, family: &Family, search: Search) -> bool {
    let spoilt = program(text).unwrap();
    let verdict = Verdict::of(&spoilt, family).unwrap();
    let Some(correction) = search(&spoilt, &verdict, family) else {
        return false;
    };
    let mended = program(&apply_edits(text, &correction.edits())).unwrap();
    assert!(Verdict::of(&mended, family).unwrap().is_full(), "{text}");
    true
}

/// `judge` gives a spoilt text and whether it was mended, if it can spoil the solution at all.
fn assert_rate(
    solutions: impl Iterator<Item = Solution>,
    percent: usize,
    judge: impl Fn(Task, &str, u64) -> Option<(String, bool)> + Sync,
) {
    let sample: Vec<_> = solutions.take(SAMPLE).zip(0..).collect();
    let result = |(solution, seed): &(Solution, u64)| {
        let task = Task::built_in(&solution.task).unwrap().unwrap();
        let (text, is_mended) = judge(task, &solution.text, *seed)?;
        Some((!is_mended).then(|| format!("{}:\n{}", solution.task, text.trim())))
    };
    let results: Vec<_> = sample.par_iter().filter_map(result).collect();
    let all = results.len();
    let missed: Vec<_> = results.into_iter().flatten().collect();
    assert!(3 * all >= SAMPLE, "only {all} could be spoilt");
    assert!(
        100 * (all - missed.len()) >= percent * all,
        "{} of {all} are missed:\n{}",
        missed.len(),
        missed.join("\n")
    );
}

fn two_slips(task: Task, text: &str, seed: u64) -> Option<(String, bool)> {
    let family = family(&task);
    let spoilt = with_two_slips(text, seed, |text| is_wrong(text, &family))?;
    let is_mended = is_mended(&spoilt, &family, thorough);
    Some((spoilt, is_mended))
}

#[test]
fn marking_mends_one_slip_in_a_model() {
    assert_rate(models(), 90, |task, text, seed| {
        let family = family(&task);
        let mut texts = with_one_slip(text, &SLIPS);
        fastrand::Rng::with_seed(seed).shuffle(&mut texts);
        let spoilt = texts.into_iter().find(|text| is_wrong(text, &family))?;
        let is_mended = is_mended(&spoilt, &family, Correction::find_single);
        Some((spoilt, is_mended))
    });
}

#[test]
fn two_slips_in_a_model_are_mended() {
    assert_rate(models(), 80, two_slips);
}

#[test]
fn two_slips_in_another_solution_are_mended() {
    assert_rate(other_solutions(), 80, two_slips);
}

#[test]
fn two_slips_are_most_often_mended_with_no_model() {
    assert_rate(models(), 60, |task, text, seed| {
        let copy = Source::new("", &family(&task).pupils_copy().unwrap());
        two_slips(Task::read(copy).unwrap(), text, seed)
    });
}
