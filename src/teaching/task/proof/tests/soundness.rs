//! Whatever is proved passes real runs. `ALG_PROOF_PAIRS=100000` makes a long search of these tests.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use fastrand::Rng;
use rayon::prelude::*;

use super::programs::{mutated, random_number, random_program};
use super::{compiled, drawn_tasks};
use crate::actors::builder::{Choices, Dice, Strategy};
use crate::actors::field::{Details, Direction, Field, Point, Symmetry};
use crate::actors::robot::Robot;
use crate::base::source::Span;
use crate::language::eval::{Event, Executable, Observer, View};
use crate::language::library::RunResult;
use crate::teaching::task::family::pattern::tests::random_pattern;
use crate::teaching::task::family::pattern::{Count, Pattern};
use crate::teaching::task::proof::loops::{Progress, Reason};
use crate::teaching::task::proof::{Obstacle, Proof, Work};
use crate::teaching::task::{Case, FINISH, FieldGoal, JudgeOptions, Sample, Task, Trial};

const USUAL_PAIRS: u64 = 2000;
const SMALL_CASES: usize = 80;
const RANDOM_CASES: u64 = 8;
/// Far less than the product's, since many random programs count without end.
const WORK: u64 = 1_000_000;
const SHORT_RUN: JudgeOptions = JudgeOptions {
    seed: 0,
    max_steps: Some(3000),
};

#[allow(clippy::disallowed_methods)]
fn pairs() -> u64 {
    std::env::var("ALG_PROOF_PAIRS").map_or(USUAL_PAIRS, |pairs| pairs.parse().unwrap())
}

fn task_of(patterns: Vec<Pattern>, symmetry: Symmetry) -> Task {
    let text = "задача 1\n[условие]\nх\n[поле]\n+---+\n|@* |\n+---+\n[решение]\nзакрасить";
    let mut task = Task::read(crate::base::source::Source::new("", text)).unwrap();
    task.recipe.patterns = patterns;
    task.symmetry = symmetry;
    task
}

/// The smallest fields, some random ones and some long ones.
fn samples(task: &Task) -> Vec<Sample> {
    let mut samples = Vec::new();
    let mut add = |strategy, seed| {
        let mut dice = Dice::new(strategy, seed);
        samples.extend(task.sample(&mut dice).unwrap());
        dice.draws
    };
    let mut pending = VecDeque::from([Vec::new()]);
    for _ in 0..SMALL_CASES {
        let Some(case) = pending.pop_front() else {
            break;
        };
        let draws = add(Strategy::Given(case.clone()), 0);
        for index in case.len().saturating_sub(1)..draws.len() {
            if draws[index].most != Some(draws[index].offset) {
                let mut next: Vec<_> = draws[..=index].iter().map(|draw| draw.offset).collect();
                next[index] += 1;
                pending.push_back(next);
            }
        }
    }
    for seed in 0..RANDOM_CASES {
        add(Strategy::Random, seed);
    }
    for which in [None, Some(0), Some(1), Some(2)] {
        let long = Strategy::Long {
            which,
            offset: 34,
            others: Choices::Random,
        };
        add(long, 0);
    }
    samples
}

/// Holds each pass of a real run against what the proof says of its loop.
struct PassWatcher<'p> {
    proof: &'p Proof,
    /// Where the Robot stood as the last pass began, and how many cells had paint.
    last: HashMap<Span, (Point, usize)>,
    is_contradicted: bool,
}

impl Observer for PassWatcher<'_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        if let Event::LoopEntered(span) = event {
            self.last.remove(&span);
        }
        let Event::Pass(span, _) = event else {
            return Ok(());
        };
        let field = &view.actor::<Robot>().unwrap().field;
        let now = (field.robot, field.painted().count());
        let last = self.last.insert(span, now);
        let &(_, reason) = self.proof.loops.iter().find(|own| own.0 == span).unwrap();
        let holds = match (reason, last) {
            (Reason::NoPass, _) | (Reason::OnePass, Some(_)) => false,
            (Reason::Gains { progress, .. }, Some((cell, painted))) => {
                let moved = |direction: Direction| {
                    let (unit, way) = (Point::default().step(direction), now.0 - cell);
                    unit.x * way.x + unit.y * way.y > 0
                };
                match progress {
                    Progress::Moves(direction) => moved(direction),
                    Progress::MovesEither(directions) => directions.into_iter().any(moved),
                    Progress::Paints => now.1 > painted,
                }
            }
            _ => true,
        };
        self.is_contradicted |= !holds;
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Proved,
    Refuted,
    /// The tables show a fault that no real field has confirmed.
    Unconfirmed,
    GivenUp,
}

/// Panics if it is proved, and a real run then shows otherwise.
fn checked_outcome(program: &Executable, task: &Task, seed: u64) -> Outcome {
    let is_wrong = |case: &Case| {
        let sample = task
            .case(case)
            .unwrap()
            .expect("a witness is a lawful case");
        Trial::run(program, &sample, SHORT_RUN, None).is_wrong()
    };
    let mut unproved = Outcome::GivenUp;
    let refutes = |cases: Vec<Case>, work: &mut Work| {
        // Where the work has run out, the path may be longer than any field.
        if work.0 == 0 {
            return false;
        }
        unproved = if cases.iter().any(is_wrong) {
            Outcome::Refuted
        } else {
            Outcome::Unconfirmed
        };
        unproved == Outcome::Refuted
    };
    let Ok(proof) = Proof::search(program, task, &mut Work(WORK), refutes) else {
        return unproved;
    };
    for (number, sample) in samples(task).iter().enumerate() {
        let mut watcher = PassWatcher {
            proof: &proof,
            last: HashMap::new(),
            is_contradicted: false,
        };
        let observer = (number % 8 == 0 && sample.cells() < 300).then_some(&mut watcher as _);
        let trial = Trial::run(program, sample, JudgeOptions::default(), observer);
        assert!(
            !trial.is_wrong() && !watcher.is_contradicted,
            "seed {seed}, case {}: {}\n{proof:?}\n{}\n{}\n{}",
            sample.case(),
            trial.summary(&program.source),
            program.source.text(),
            task.recipe.patterns[0],
            trial.picture()
        );
    }
    Outcome::Proved
}

fn set_finish(field: &mut Field, cell: Point, is_finish: bool) {
    let details = Details {
        upper: is_finish.then_some(FINISH),
        ..Details::default()
    };
    field.set_details(cell, details);
}

/// Asks of the field just what the program does on it. False if the program fails there.
fn fit_goal(field: &mut Field, program: &Executable, has_finish: bool) -> bool {
    let mut sample = Sample::default();
    sample.set_field(FieldGoal::new(field.clone()));
    let trial = Trial::run(program, &sample, SHORT_RUN, None);
    let end = &trial.walk.as_ref().unwrap().robot.field;
    for cell in field.area().cells() {
        field.set_marked(cell, end.is_painted(cell) && !field.is_painted(cell));
        set_finish(field, cell, has_finish && cell == end.robot);
    }
    trial.failure.is_none()
}

/// A drawing, and a program that is right or nearly right on the drawn field.
fn random_pair(random: &mut Rng) -> Option<(Pattern, Symmetry, Arc<Executable>)> {
    let mut pattern = random_pattern(random);
    // A program rarely suits every turn and start, so some drawings do without.
    if random.bool() {
        pattern.turns.truncate(1);
    }
    if random.bool() {
        pattern.forbidden.clear();
    }
    let data = [0, 0, 25][random.usize(..3)];
    let has_finish = random.bool();
    let (text, mut program) = (0..10).find_map(|_| {
        let text = random_program(random, data);
        let program = compiled(&text)?;
        fit_goal(&mut pattern.field, &program, has_finish).then_some((text, program))
    })?;
    if random.u8(..4) == 0 {
        program = compiled(&mutated(&text, random))?;
    }
    let symmetry = match random.u8(..8) {
        0 => Symmetry::ALL[random.usize(..8)],
        _ => Symmetry::Plain,
    };
    Some((pattern, symmetry, program))
}

#[test]
fn what_is_proved_on_a_random_drawing_passes_real_runs() {
    let proved = (0..pairs()).into_par_iter().filter_map(|seed| {
        let (pattern, symmetry, program) = random_pair(&mut Rng::with_seed(seed))?;
        let task = task_of(vec![pattern.clone()], symmetry);
        (checked_outcome(&program, &task, seed) == Outcome::Proved).then_some(pattern)
    });
    let proved: Vec<_> = proved.collect();

    type Has = fn(&Pattern) -> bool;
    let features: [(&str, Has); 11] = [
        ("an endless length and a goal", |own| {
            own.lengths() > 0 && own.field.marked().count() + own.field.detailed().count() > 0
        }),
        ("cells to paint", |own| own.field.marked().count() > 0),
        ("a finish", |own| own.field.detailed().count() > 0),
        ("a border", |own| own.field.has_border()),
        ("forbidden cells", |own| !own.forbidden.is_empty()),
        ("turns", |own| own.turns.len() > 1),
        ("starts", |own| own.starts.len() > 1),
        ("a start in any copy", |own| own.starts_in_any_copy),
        ("a staircase", |own| {
            own.stretches.iter().any(|own| own.is_staircase())
        }),
        ("kinds", |own| {
            own.stretches.iter().any(|own| own.pieces.len() > 1)
        }),
        ("a tie", |own| {
            let mut counts = own.stretches.iter().map(|own| own.count);
            counts.any(|count| matches!(count, Count::SameAs(_)))
        }),
    ];
    println!("{} of {} pairs are proved", proved.len(), pairs());
    for (name, has) in features {
        let count = proved.iter().filter(|pattern| has(pattern)).count() as u64;
        println!("{count} with {name}");
        assert!(200 * count >= pairs(), "only {count} with {name}");
    }
}

/// With one wall, mark or bound changed.
fn mutate(pattern: &mut Pattern, random: &mut Rng) {
    let mut changed = pattern.clone();
    let field = &mut changed.field;
    let cell = random.choice(Vec::from_iter(field.area().cells())).unwrap();
    let side = Direction::ALL[random.usize(..4)];
    let stretch = random.usize(..changed.stretches.len().max(1));
    match (random.u8(..4), changed.stretches.get_mut(stretch)) {
        (0, _) => field.set_marked(cell, !field.is_marked(cell)),
        (1, _) => changed.starts_in_any_copy = true,
        (2, Some(stretch)) => {
            stretch.count = Count::Between {
                least: random.u32(..3),
                most: None,
            }
        }
        _ => field.set_wall(cell, side, !field.wall(cell, side)),
    }
    if changed.check().is_ok() {
        *pattern = changed;
    }
}

#[test]
fn what_is_proved_of_a_changed_model_or_drawing_passes_real_runs() {
    let tasks: Vec<_> = drawn_tasks();
    let outcomes = (0..pairs() / 5).into_par_iter().filter_map(|seed| {
        let random = &mut Rng::with_seed(seed);
        let task = &tasks[seed as usize % tasks.len()];
        let mut patterns = task.recipe.patterns.clone();
        let mut text = task.solution().unwrap().source.text().to_owned();
        if random.u8(..4) == 0 {
            let index = random.usize(..patterns.len());
            mutate(&mut patterns[index], random);
        } else {
            text = mutated(&text, random);
        }
        let task = task_of(patterns, Symmetry::Plain);
        compiled(&text).map(|program| checked_outcome(&program, &task, seed))
    });
    let outcomes: Vec<_> = outcomes.collect();
    let [proved, refuted, unconfirmed] = [Outcome::Proved, Outcome::Refuted, Outcome::Unconfirmed]
        .map(|kind| outcomes.iter().filter(|&&own| own == kind).count());
    println!("changed pairs: {proved} proved, {refuted} refuted, {unconfirmed} unconfirmed");
    assert!(10 * proved > outcomes.len() && 10 * unconfirmed < refuted);
}

/// On a single field nothing is forgotten, so the machine and the evaluator must agree both ways.
#[test]
fn on_one_field_a_program_is_proved_if_and_only_if_its_run_is_right() {
    let outcomes = (0..pairs()).into_par_iter().filter_map(|seed| {
        let random = &mut Rng::with_seed(seed);
        let mut field = random_pattern(random).field.with_border();
        let text = random_program(random, 45);
        let program = compiled(&text)?;
        let is_right = fit_goal(&mut field, &program, true);
        let task = task_of(vec![Pattern::new(field)], Symmetry::Plain);
        let proof = Proof::search(&program, &task, &mut Work(WORK), |_, _| true);
        let sample = task.case(&Case::default()).unwrap().unwrap();
        let is_long = || Trial::run(&program, &sample, SHORT_RUN, None).was_stopped();
        let is_undecided = matches!(proof, Err(Obstacle::TooMuchWork | Obstacle::Counter(_)));
        assert!(
            proof.is_ok() == is_right || is_undecided || is_long(),
            "seed {seed}: {proof:?}\n{text}\n{}",
            task.recipe.patterns[0]
        );
        Some(proof.is_ok())
    });
    let outcomes: Vec<_> = outcomes.collect();
    let proved = outcomes.iter().filter(|&&is_proved| is_proved).count();
    println!("{proved} of {} programs are proved", outcomes.len());
    let fewer = proved.min(outcomes.len() - proved) as u64;
    assert!(10 * fewer > pairs(), "{proved} of {}", outcomes.len());
}

#[test]
fn the_machine_calculates_as_the_evaluator_does() {
    let task = task_of(vec![Pattern::new(Field::default())], Symmetry::Plain);
    let sample = task.case(&Case::default()).unwrap().unwrap();
    for seed in 0..pairs() / 5 {
        let random = &mut Rng::with_seed(seed);
        let [first, second] = [(); 2].map(|()| random.i32(-9..5));
        let number = random_number(random);
        let start = format!("алг\nнач\nцел к = {first}, м = {second}\n");
        let program = |command: String| compiled(&format!("{start}{command}\nкон")).unwrap();
        let trial = Trial::run(
            &program(format!("вывод {number}")),
            &sample,
            SHORT_RUN,
            None,
        );
        let value = trial.printed.parse::<i32>().unwrap_or_default();
        let claim = program(format!("утв {number} = {value}"));
        let proof = Proof::search(&claim, &task, &mut Work(WORK), |_, _| true);
        let text = claim.source.text();
        assert_eq!(
            proof.is_ok(),
            trial.failure.is_none(),
            "seed {seed}: {text}"
        );
    }
}
