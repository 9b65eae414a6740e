//! Tries every step alone, and then their combinations, the likeliest first.
//!
//! A *weight* says how unlikely something is, as a logarithm does, so weights add up.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::alignment::Alignment;
use super::likeness::{self, Likeness};
use super::listing::Listing;
use super::tryout::{Outcome, Tryout, compile_cost};
use super::{Change, Correction, Origin, Step, edits};
use crate::base::diagnostic::{apply_edits, disjoint};
use crate::base::limits;
use crate::base::sliced::cut;
use crate::language::eval::Executable;
use crate::teaching::task::{Family, Verdict};

/// A correction may change so many words of any program, and half of a longer one. More would no
/// longer be the pupil's own solution.
const FREE_WORDS: usize = 5;
/// Of putting steps together, for each byte of the text.
const JOINING_COST: u64 = 5;

#[derive(Clone, Copy)]
pub struct Reach {
    pub steps: usize,
    pub cost: u64,
}

struct Candidate {
    step: Step,
    /// How many words nearer to the model it brings the text.
    gain: isize,
    weight: f64,
    /// Of the text with this step alone. Absent until that has been tried.
    distance: Option<f64>,
}

/// Steps that are worth adding to.
struct Base {
    chosen: Vec<usize>,
    weight: f64,
    distance: f64,
}

struct Search<'a> {
    text: &'a str,
    reach: Reach,
    tryout: Tryout<'a>,
    candidates: Vec<Candidate>,
    most_words: usize,
    /// From 0 to 1: how much of the program is as in the model.
    nearness: f64,
    tried: HashSet<String>,
}

pub async fn run(
    program: &Executable,
    verdict: &Verdict,
    family: &Family<'_>,
    reach: Reach,
) -> Option<Correction> {
    let (text, task) = (program.source.text(), family.task);
    let is_refuted = verdict.smallest.is_some();
    let breaks_rules = || !task.outline.header.rules.breaches(program, None).is_empty();
    let has_fault = is_refuted || (reach.steps > 1 && breaks_rules());
    // A player is seldom an edit from winning, and each try would take a whole series.
    if !has_fault || task.is_game() || text.len() > limits::CORRECTION_TEXT_BYTES {
        return None;
    }
    let listing = Listing::of(&program.source);
    let alignment = Alignment::of(&listing, task);
    let steps = limits::with_deep_stack(|| edits::all(program, &listing, alignment.as_ref(), task));
    let mut search = Search {
        text,
        reach,
        tryout: Tryout::new(program, verdict, family, reach.cost),
        candidates: Vec::new(),
        most_words: FREE_WORDS.max(listing.size() / 2),
        nearness: 0.0,
        tried: HashSet::from([text.to_owned()]),
    };
    let model = alignment.map(|alignment| Likeness::to(&alignment.model_text()));
    search.weigh(steps, model.as_ref()).await;

    if let Some(only) = search.try_singles().await {
        return Some(search.correction(&[only]));
    }
    if reach.steps == 1 || !is_refuted {
        return None;
    }
    let own_distance = search.tryout.distance(program, f64::INFINITY);
    let chosen = search.combine(own_distance).await?;
    let plainest = search.simplify(chosen).await;
    Some(search.correction(&plainest))
}

impl Step {
    /// How seldom pupils make the slip that it undoes.
    fn weight(&self) -> f64 {
        let of_change = match self.change {
            Change::Removal | Change::Word | Change::Construct => 1.0,
            Change::Number => 1.3,
            Change::Move | Change::Insertion => 2.0,
            Change::Phrase | Change::Block => 1.5 + 0.2 * self.size as f64,
        };
        of_change
            + if self.origin == Origin::RareSlip {
                2.0
            } else {
                0.0
            }
    }

    fn is_plain(&self) -> bool {
        self.change < Change::Phrase
    }
}

/// The logarithm of a distance's place among others. Many edits that end alike have most likely
/// all just broken the program, so those that tie with it count too.
fn rank(distance: f64, others: impl Iterator<Item = f64>) -> f64 {
    let ahead = others.map(|other| match other - distance {
        lead if lead.abs() < 1e-9 => 0.5,
        lead if lead < 0.0 => 1.0,
        _ => 0.0,
    });
    libm::log(1.0 + ahead.sum::<f64>())
}

impl Search<'_> {
    fn correction(&self, chosen: &[usize]) -> Correction {
        Correction::of(chosen.iter().map(|&index| &self.candidates[index].step))
    }

    /// Whether less than so many percent of the work is done.
    fn is_within(&self, percent: u64) -> bool {
        self.tryout.spent < self.reach.cost / 100 * percent
    }

    /// Keeps as many steps as can be tried, the plainest first.
    async fn weigh(&mut self, mut steps: Vec<Step>, model: Option<&Likeness>) {
        let words = likeness::words(self.text).count();
        let comparison_cost = model.map_or(0, |model| model.size() * words) as u64;
        let affordable = self.reach.cost / 2 / (compile_cost(self.text) + comparison_cost);
        let is_thorough = self.reach.steps > 1;
        steps.retain(|step| is_thorough || step.origin != Origin::RareSlip);
        steps.retain(|step| step.size <= self.most_words);
        steps.sort_by_key(|step| (step.origin, step.change));
        steps.truncate(affordable as usize);
        // Of two steps with one result, the plainer words are kept.
        steps.sort_by_key(|step| (step.origin == Origin::RareSlip, step.change));

        let distance = |text: &str| model.map_or(0, |model| model.distance(text)) as isize;
        let own_distance = distance(self.text);
        if let Some(model) = model {
            self.nearness = 1.0 - own_distance as f64 / model.size().max(words).max(1) as f64;
        }
        // The nearer a program is to the model, the surer it is that a slip has led away from it.
        let straying = 0.5 + 4.0 * self.nearness * self.nearness * self.nearness;
        let mut texts = HashSet::new();
        for step in steps {
            let text = apply_edits(self.text, &step.edits);
            if texts.insert(text.clone()) {
                self.tryout.spent += comparison_cost;
                let gain = own_distance - distance(&text);
                self.candidates.push(Candidate {
                    weight: step.weight() + if gain > 0 { 0.0 } else { straying },
                    step,
                    gain,
                    distance: None,
                });
                cut().await;
            }
        }
        // One edit may happen to make up for a slip elsewhere, so those that lead towards the model
        // come first. Only dropping a command is plainer still.
        self.candidates.sort_by_key(|Candidate { step, gain, .. }| {
            let is_far_fetched =
                !step.is_plain() || (step.origin == Origin::RareSlip && *gain <= 0);
            (
                is_far_fetched,
                step.change != Change::Removal,
                Reverse(*gain),
                step.change,
            )
        });
    }

    /// Absent where the steps clash or change too much, or their text has been tried.
    async fn attempt(&mut self, chosen: &[usize], ceiling: f64) -> Option<Outcome> {
        self.tryout.spent += JOINING_COST * self.text.len() as u64;
        let correction = self.correction(chosen);
        let edits = correction.edits();
        let words: usize = correction.steps.iter().map(|step| step.size).sum();
        if words > self.most_words || disjoint(&edits).len() < edits.len() {
            return None;
        }
        let text = apply_edits(self.text, &edits);
        if !self.tried.insert(text.clone()) {
            return None;
        }
        Some(self.tryout.try_text(&text, ceiling).await)
    }

    async fn try_singles(&mut self) -> Option<usize> {
        // Only combining needs to know how close a wrong text has come.
        let (ceiling, share) = match self.reach.steps {
            1 => (0.0, 80),
            _ => (f64::INFINITY, 45),
        };
        for index in 0..self.candidates.len() {
            if !self.is_within(share) {
                break;
            }
            match self.attempt(&[index], ceiling).await {
                Some(Outcome::Right) => return Some(index),
                Some(Outcome::Wrong(distance)) => self.candidates[index].distance = Some(distance),
                Some(Outcome::Broken) | None => self.candidates[index].weight = f64::INFINITY,
            }
        }
        None
    }

    /// Each step as a start, and all of them with their weights as additions, the lightest first.
    fn starts_and_additions(&self, own_distance: f64) -> (Vec<Base>, Vec<(f64, usize)>) {
        let distances = || self.candidates.iter().filter_map(|other| other.distance);
        let mut starts = Vec::new();
        let mut additions = Vec::new();
        for (index, candidate) in self.candidates.iter().enumerate() {
            let distance = candidate.distance.unwrap_or(own_distance);
            let rank = rank(distance, distances());
            // A step that changes nothing may be hidden by an earlier slip, so it can only follow.
            let is_hidden = distance == own_distance;
            if candidate.weight.is_finite() {
                starts.push(Base {
                    chosen: vec![index],
                    weight: candidate.weight + rank + if is_hidden { 1.5 } else { 0.0 },
                    distance,
                });
                additions.push((candidate.weight + 0.4 * rank, index));
            }
        }
        additions.sort_by(|a, b| a.0.total_cmp(&b.0));
        (starts, additions)
    }

    async fn combine(&mut self, own_distance: f64) -> Option<Vec<usize>> {
        let (mut bases, additions) = self.starts_and_additions(own_distance);
        let singles = bases.len();
        // Each base waits with the next addition that it has not had.
        let entry = |bases: &[Base], base: usize, next: usize| {
            let weight = bases[base].weight + additions.get(next)?.0;
            Some(Reverse(((weight * 1000.0) as u64, base, next)))
        };
        let mut queue: BinaryHeap<_> = (0..singles).filter_map(|at| entry(&bases, at, 0)).collect();

        while self.is_within(85) {
            let Reverse((_, at, next)) = queue.pop()?;
            queue.extend(entry(&bases, at, next + 1));
            let (base, (weight, added)) = (&bases[at], additions[next]);
            let chosen = [&base.chosen[..], &[added]].concat();
            let distance = match self.attempt(&chosen, base.distance).await {
                Some(Outcome::Right) => return Some(chosen),
                Some(Outcome::Wrong(distance)) => distance,
                Some(Outcome::Broken) | None => continue,
            };
            let follows_model =
                self.nearness > 0.7 && chosen.iter().all(|&own| self.candidates[own].gain > 0);
            if chosen.len() < self.reach.steps && (distance < base.distance || follows_model) {
                let rank = rank(distance, bases[singles..].iter().map(|own| own.distance));
                bases.push(Base {
                    weight: base.weight + weight + rank,
                    chosen,
                    distance,
                });
                queue.extend(entry(&bases, bases.len() - 1, 0));
            }
        }
        None
    }

    /// Drops the steps that are not needed, and looks for a plainer one in place of each large one.
    async fn simplify(&mut self, mut chosen: Vec<usize>) -> Vec<usize> {
        for place in (0..chosen.len()).rev() {
            let own = &self.candidates[chosen[place]].step;
            let is_plainer = |&index: &usize| {
                let other = &self.candidates[index].step;
                !own.is_plain() && other.is_plain() && other.line == own.line
            };
            let plainer = (0..self.candidates.len()).filter(is_plainer).map(Some);
            for instead in Vec::from_iter([None].into_iter().chain(plainer)) {
                let mut simpler = chosen.clone();
                simpler.splice(place..=place, instead);
                if self.is_within(100)
                    && let Some(Outcome::Right) = self.attempt(&simpler, 0.0).await
                {
                    chosen = simpler;
                    break;
                }
            }
        }
        chosen
    }
}
