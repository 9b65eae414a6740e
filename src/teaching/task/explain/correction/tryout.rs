//! Tries edited texts: first on a few small samples, and those that pass as an answer is judged.

use super::{closeness, compiled};
use crate::base::limits;
use crate::base::sliced::cut;
use crate::language::eval::Executable;
use crate::teaching::task::judge::coverage::Coverage;
use crate::teaching::task::{Family, Judge, JudgeOptions, Sample, Trial, Verdict};

/// What compiling costs, in the units of a run's cost: once, and for each byte of the text.
const COMPILE_COST: u64 = 50_000;
const BYTE_COST: u64 = 100;
/// Of setting up a run and judging it.
const TRIAL_COST: u64 = 2000;
const PROOF_COST: u64 = 10_000_000;

/// Beside the counterexamples.
const PROBES: usize = 7;
/// A sample with more cells, bytes of input or cost is no probe.
const PROBE_CELLS: usize = 250;
const PROBE_INPUT: usize = 80;
const PROBE_COST: u64 = 20_000;
/// Many edits make a loop endless, so a probe gives a run only so many steps, and more for a cell.
const PROBE_STEPS: u64 = 600;
const STEPS_PER_CELL: u64 = 10;
/// How many times as many go to the pupil's own program, and to a text that is right so far.
const PATIENCE: u64 = 20;

/// The distance of a text that is right on every probe, and is still refused.
const NEARLY_RIGHT: f64 = 0.05;

pub fn compile_cost(text: &str) -> u64 {
    COMPILE_COST + BYTE_COST * text.len() as u64
}

pub enum Outcome {
    /// It does not compile.
    Broken,
    /// With the sum of its distances on the probes.
    Wrong(f64),
    Right,
}

struct Probe {
    sample: Sample,
    steps: u64,
}

pub struct Tryout<'a> {
    original: &'a Executable,
    family: &'a Family<'a>,
    probes: Vec<Probe>,
    /// Of the pupil's own program, on the probes.
    coverage: Coverage,
    /// Samples that have refuted a text which the probes let through.
    refuting: Vec<Probe>,
    pub spent: u64,
    /// A whole check is given up past this cost.
    most: u64,
}

fn is_small(sample: &Sample) -> bool {
    sample.cells() <= PROBE_CELLS
        && sample.input().len() <= PROBE_INPUT
        && sample.expected.cost <= PROBE_COST
}

impl<'a> Tryout<'a> {
    pub fn new(original: &'a Executable, verdict: &Verdict, family: &'a Family, most: u64) -> Self {
        let mut tryout = Self {
            original,
            family,
            probes: Vec::new(),
            coverage: Coverage::new(original),
            refuting: Vec::new(),
            spent: 0,
            most,
        };
        let all = family.samples.iter().map(|(_, sample)| sample);
        let small: Vec<_> = all.filter(|sample| is_small(sample)).collect();
        let spread = small.iter().rev().step_by(small.len() / PROBES + 1);
        let wrong = verdict.counterexamples().map(|trial| &trial.sample);
        for sample in wrong.chain(spread.copied()) {
            let is_known = |known: &Probe| known.sample.case() == sample.case();
            if !tryout.probes.iter().any(is_known) {
                let probe = tryout.probe(sample.clone());
                tryout.probes.push(probe);
            }
        }
        tryout
    }

    fn bounded(&self, steps: u64) -> JudgeOptions {
        JudgeOptions {
            max_steps: Some(steps.min(limits::TRIAL_STEPS)),
            ..self.family.options
        }
    }

    fn probe(&mut self, sample: Sample) -> Probe {
        let mut steps =
            PROBE_STEPS + STEPS_PER_CELL * sample.cells() as u64 + sample.expected.cost / 2;
        if self.family.task.checker().is_none() {
            let options = self.bounded(PATIENCE * steps);
            let observer = Some(&mut self.coverage as _);
            let (own, _) = Trial::unjudged(self.original, &sample, options, observer);
            self.spent += own.cost;
            if own.failure.is_none() {
                steps += own.cost / 2;
            }
        }
        Probe { sample, steps }
    }

    /// How far the program is from right on this probe, and what it has cost to find that out.
    fn run(&self, program: &Executable, probe: &Probe, patience: u64) -> (f64, u64) {
        let Probe { sample, steps } = probe;
        let overhead = TRIAL_COST + sample.cells() as u64;
        if let Some(key) = self.family.task.checker() {
            let (is_passed, cost) = key.glance(program, sample, self.family.options);
            return (if is_passed { 0.0 } else { 1.0 }, overhead + cost);
        }
        let trial = Trial::run(program, sample, self.bounded(patience * steps), None);
        let distance = closeness::distance(&trial, &program.source);
        (distance, overhead + trial.cost)
    }

    /// It stops once the sum has passed the ceiling.
    pub fn distance(&mut self, program: &Executable, ceiling: f64) -> f64 {
        let mut sum = 0.0;
        for (index, probe) in self.probes.iter().enumerate() {
            let is_right_so_far = index > 0 && sum == 0.0;
            let patience = if is_right_so_far { PATIENCE } else { 1 };
            let (distance, cost) = self.run(program, probe, patience);
            self.spent += cost;
            sum += distance;
            if sum > ceiling || (sum > 0.0 && self.spent > self.most) {
                break;
            }
        }
        sum
    }

    pub async fn try_text(&mut self, text: &str, ceiling: f64) -> Outcome {
        cut().await;
        self.spent += compile_cost(text);
        let Some(program) = compiled(&self.original.source, text, self.family.task) else {
            return Outcome::Broken;
        };
        let distance = self.distance(&program, ceiling);
        if distance > 0.0 {
            Outcome::Wrong(distance)
        } else if self.passes(&program).await {
            Outcome::Right
        } else {
            Outcome::Wrong(NEARLY_RIGHT)
        }
    }

    async fn passes(&mut self, program: &Executable) -> bool {
        let family = self.family;
        if let Some(key) = family.task.checker() {
            return family.samples.iter().all(|(_, sample)| {
                let (is_passed, cost) = key.glance(program, sample, family.options);
                self.spent += cost;
                is_passed && self.spent <= self.most
            });
        }
        let rules = &family.task.outline.header.rules;
        rules.breaches(program, None).is_empty()
            && !self.is_refuted(program)
            && self.passes_check(program).await
    }

    fn is_refuted(&mut self, program: &Executable) -> bool {
        for probe in &self.refuting {
            let (distance, cost) = self.run(program, probe, PATIENCE);
            self.spent += cost;
            if distance > 0.0 {
                return true;
            }
        }
        false
    }

    /// The very check that a pupil's «Проверить» makes, but for stopping at the first fault.
    async fn passes_check(&mut self, program: &Executable) -> bool {
        let before = self.spent;
        let mut judge = Judge::proving(program, self.family);
        while judge.first_wrong.is_none() && judge.try_next_field() {
            self.spent = before + judge.spent + TRIAL_COST * judge.tried as u64;
            if self.spent > self.most {
                return false;
            }
            cut().await;
        }
        if judge.first_wrong.is_none() {
            self.spent += PROOF_COST;
            judge.prove();
        }
        if let Some(finding) = judge.first_wrong {
            let probe = self.probe(finding.trial.sample);
            self.refuting.push(probe);
            return false;
        }
        // An edit that leaves a part of the pupil's program with no work has replaced it.
        let idle_parts = self.coverage.unreached().len();
        let is_mended =
            |verdict: Verdict| verdict.is_full() && verdict.unreached.len() <= idle_parts;
        judge.verdict().is_ok_and(is_mended)
    }
}
