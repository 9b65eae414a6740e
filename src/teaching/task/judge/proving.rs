//! Looks for a proof that no other case would show a fault: after the first trials, and after all.

use std::collections::HashMap;

use super::Judge;
use crate::actors::builder::{Dice, Draw, Strategy};
use crate::base::limits;
use crate::language::eval::Executable;
use crate::language::library::Effect;
use crate::language::sema::uses::{self, CallGraph, Usage};
use crate::teaching::task::family::Group;
use crate::teaching::task::proof::{Obstacle, Proof, Work};
use crate::teaching::task::{Case, Doubt, Family, Trial};

/// Cases that a generator may discard in a family that is known to be whole.
const MOST_DISCARDED: usize = 1500;

/// Trials before an early proof, which most wrong solutions fail, and as many after it.
const TRIALS_BESIDE_PROOF: usize = 40;
/// An early proof may take about as long as the trials that it saves.
const EARLY_WORK: u64 = limits::PROOF_WORK / 16;

/// Whether it asks chance, the clock or a file, so that another run may go another way.
fn may_vary(program: &Executable) -> bool {
    let tree = &program.tree;
    let in_algorithms = CallGraph::new(tree).uses.into_iter().flatten();
    let mut all = in_algorithms.chain(uses::of_block(&tree.introduction));
    all.any(|used| match used {
        Usage::Builtin(builtin) => builtin.effect == Effect::Outside && builtin.result.is_some(),
        _ => false,
    })
}

/// The case after this one, in the order of a dictionary.
fn next_case(draws: &[Draw]) -> Option<Case> {
    let may_grow = |draw: &Draw| {
        let most = draw.most.or(draw.limit);
        most.is_none_or(|most| draw.offset < most)
    };
    let last = draws.iter().rposition(may_grow)?;
    let mut offsets: Vec<_> = draws[..=last].iter().map(|draw| draw.offset).collect();
    offsets[last] += 1;
    Some(Case(offsets))
}

impl Family<'_> {
    /// Whether its samples are all that the task has.
    fn is_whole(&self) -> bool {
        *self.wholeness.get_or_init(|| self.lacks_no_case())
    }

    fn lacks_no_case(&self) -> bool {
        let samples = || self.samples.iter().map(|(_, sample)| sample);
        let is_endless = |draw: &Draw| draw.most.or(draw.limit).is_none();
        if samples().any(|sample| sample.draws.iter().any(is_endless))
            || !self.task.recorded_cases().is_empty()
        {
            return false;
        }
        let known: HashMap<_, _> = samples()
            .map(|sample| (sample.case(), &sample.draws))
            .collect();
        let mut discarded = 0;
        let mut next = Some(Case::default());
        while let Some(case) = next {
            if let Some(draws) = known.get(&case) {
                next = next_case(draws);
                continue;
            }
            let mut dice = Dice::new(Strategy::Given(case.0), 0);
            discarded += 1;
            if discarded > MOST_DISCARDED || !matches!(self.task.sample(&mut dice), Ok(None)) {
                return false;
            }
            next = next_case(&dice.draws);
        }
        true
    }
}

impl Judge<'_> {
    /// Drops most of the fields still to try, if the solution is right so far and quickly proved.
    pub(super) fn prove_early(&mut self) {
        // Only trials tell which branches are never entered.
        let is_due = self.tried >= TRIALS_BESIDE_PROOF && self.coverage.is_complete();
        if !self.wants_early_proof || !is_due {
            return;
        }
        self.wants_early_proof = false;
        if !self.is_right_so_far() || !self.may_seek_proof() || self.has_step_bound() {
            return;
        }

        let mut work = Work(EARLY_WORK);
        let proof = Proof::search(self.program, self.family.task, &mut work, |_, _| true);
        // With no work left, it may lack the reasons why its loops end.
        self.early_proof = proof.ok().filter(|_| work.0 > 0);
        if self.early_proof.is_some() {
            self.spread();
            let dropped = self.pending.len().saturating_sub(TRIALS_BESIDE_PROOF);
            self.pending.drain(..dropped);
            self.probes.clear();
        }
    }

    /// Call it once there is no field left to try. It may find one more fault, by a real run.
    pub fn prove(&mut self) {
        let family = self.family;
        let task = family.task;
        let is_wrong = |trial: &Trial| !trial.was_stopped() || self.has_step_bound();
        let fault = self.first_wrong.as_ref().map(|finding| &finding.trial);
        if fault.is_some_and(is_wrong) || task.checker().is_some() || task.is_game() {
            return;
        }
        let early_proof = self.early_proof.take();
        if self.has_tried_all()
            && early_proof.is_none()
            && !may_vary(self.program)
            && family.is_whole()
        {
            self.proof = Some(Ok(Proof::by_trials(self.program)));
            return;
        }
        if !self.may_seek_proof() {
            return;
        }
        if self.has_step_bound() {
            self.proof = Some(Err(Obstacle::StepBound));
            return;
        }

        let program = self.program;
        let mut work = Work(limits::PROOF_WORK);
        let refutes = |cases, work: &mut Work| self.try_suspects(cases, work);
        let proof =
            early_proof.map_or_else(|| Proof::search(program, task, &mut work, refutes), Ok);
        // A run that was stopped at our own limit would have ended well.
        if proof.is_ok()
            && let Some(stopped) = self.first_wrong.take()
        {
            self.first_doubt = Some(Doubt::LongRun(Box::new(stopped.trial)));
            self.first_fatal = None;
        }
        self.proof = Some(proof);
    }

    /// Whether a proof about the Robot's moves could settle the mark.
    fn may_seek_proof(&self) -> bool {
        let task = self.family.task;
        // Only whole runs tell whether a required construct does any work.
        let needs_runs = !task.outline.header.rules.required.is_empty() && !self.has_tried_all();
        self.family.has_fields() && task.checker().is_none() && !needs_runs
    }

    /// The teacher's bound is a part of the task, and a proof counts no steps.
    fn has_step_bound(&self) -> bool {
        self.family.options.max_steps.is_some()
    }

    fn is_right_so_far(&self) -> bool {
        self.first_wrong.is_none() && self.first_doubt.is_none()
    }

    pub(super) fn is_proved(&self) -> bool {
        matches!(self.proof, Some(Ok(_)))
    }

    /// Whether each sample has had a run that ended and was right.
    pub(super) fn has_tried_all(&self) -> bool {
        self.is_right_so_far() && self.left_out() == 0
    }

    /// Says whether the solution is known to be wrong after them.
    fn try_suspects(&mut self, cases: Vec<Case>, work: &mut Work) -> bool {
        let Family { task, options, .. } = *self.family;
        for case in cases {
            if self.is_settled() {
                break;
            }
            let Ok(Some(sample)) = task.case(&case) else {
                continue;
            };
            let trial = Trial::run(self.program, &sample, options, None);
            let cost = usize::try_from(trial.cost).unwrap_or(usize::MAX);
            // Nobody has yet checked that this field can be solved.
            let fails = |model: &Executable| Trial::run(model, &sample, options, None).is_wrong();
            if trial.is_wrong()
                && !trial.was_stopped()
                && !task.solution().is_some_and(|model| fails(model))
            {
                self.record(Group::Probe, trial);
            }
            if work.spend(cost.saturating_add(sample.cells())).is_err() {
                break;
            }
        }
        let fault = self.first_wrong.as_ref();
        fault.is_some_and(|finding| !finding.trial.was_stopped())
    }
}
