//! The first step of a blank program, and the next one of a program that follows the model so far.

use std::collections::BTreeSet;
use std::slice;

use super::{Hint, Ladder, Rung};
use crate::base::diagnostic::apply_edits;
use crate::base::russian::sentence;
use crate::base::source::Source;
use crate::language::syntax::ClauseRole;
use crate::teaching::task::explain::correction::alignment::Alignment;
use crate::teaching::task::explain::correction::compiled;
use crate::teaching::task::explain::correction::listing::{Clause, INDENT, Listing, quoted};

const THEN: &str = "Потом запустите программу и посмотрите, что осталось сделать.";

/// Whether each of the pupil's commands and conditions is the model's too.
fn follows_model(own: &Listing, alignment: &Alignment) -> bool {
    let is_paired = |index: usize, clause: &Clause| {
        let mut pairs = alignment.pairs.iter();
        pairs.any(|&(i, j)| i == index && clause.reads_as(&alignment.model.clauses[j]))
    };
    let mut clauses = own.clauses.iter().enumerate();
    clauses.all(|(index, own)| !(own.is_command() || own.opens()) || is_paired(index, own))
}

/// The model's first statement that the pupil lacks, after the declarations that go before it.
/// Of a loop or a branch, only the frame.
fn lacking(alignment: &Alignment) -> Option<Vec<usize>> {
    let model = &alignment.model;
    let is_lacking = |index: usize| {
        let clause = model.clauses.get(index);
        clause.is_some_and(Clause::starts_statement) && alignment.partner(index).is_none()
    };
    let mut last = (0..model.clauses.len()).find(|&index| is_lacking(index))?;
    let first = last;
    while model.clauses[last].is_declaration() && is_lacking(last + 1) {
        last += 1;
    }
    let mut clauses = Vec::from_iter(first..=last);
    if model.clauses[last].opens() {
        let end = *model.statement(last).end();
        // The pupil has commands that belong inside it, so it is not simply added.
        if (last..end).any(|at| model.clauses[at].is_command() && !is_lacking(at)) {
            return None;
        }
        if model.clauses[last].role != ClauseRole::Loop {
            clauses.push(last + 1);
        }
        clauses.push(end);
    }
    Some(clauses)
}

/// The headers of the model's algorithms that these clauses call and the pupil lacks.
fn helpers_for(clauses: &[usize], alignment: &Alignment) -> Vec<String> {
    let model = &alignment.model.clauses;
    let words = clauses.iter().flat_map(|&index| &model[index].words);
    let names: BTreeSet<_> = words.map(|word| &word.text).collect();
    let is_needed = |&index: &usize| {
        let name = model[index].words.iter().find(|word| word.is_name);
        model[index].role == ClauseRole::Header
            && alignment.partner(index).is_none()
            && name.is_some_and(|name| names.contains(&name.text))
    };
    let needed = (0..model.len()).filter(is_needed);
    needed.map(|index| model[index].text()).collect()
}

/// For the variables of these clauses that the model declares beside those that the pupil has.
fn declarations_for(clauses: &[usize], alignment: &Alignment) -> Vec<String> {
    let model = &alignment.model.clauses;
    let words = clauses.iter().flat_map(|&index| &model[index].words);
    let unknown = words.filter(|&word| !alignment.knows(slice::from_ref(word)));
    let mut names: BTreeSet<_> = unknown.map(|word| &word.text).collect();
    let mut declarations = Vec::new();
    for (index, clause) in model.iter().enumerate() {
        let has_table = clause.words.iter().any(|word| word.text == "[");
        if !clause.is_declaration() || has_table || alignment.partner(index).is_none() {
            continue;
        }
        let mut kind = "";
        for word in &clause.words {
            if word.kind.is_type() {
                kind = word.text.as_str();
            } else if names.remove(&word.text) {
                declarations.push(format!("{kind} {}", word.text));
            }
        }
    }
    declarations
}

impl Ladder<'_> {
    pub(super) fn first_step(&self) -> Hint {
        let step = if self.source.text().trim().is_empty() {
            let starter = self.source.rewritten(&self.task.starter);
            self.step_in(&starter).map(|step| Hint {
                text: format!("Сначала верните заготовку программы. {}", step.text),
                ..step
            })
        } else {
            self.step_in(self.source)
        };
        step.unwrap_or_else(|| Hint::new(Rung::Start, self.first_step_in_words()))
    }

    pub(super) fn next_step(&self) -> Option<Hint> {
        self.step_in(self.source)
    }

    fn step_in(&self, source: &Source) -> Option<Hint> {
        let own = Listing::of(source);
        let alignment = Alignment::of(&own, self.task).filter(|all| follows_model(&own, all))?;
        let clauses = lacking(&alignment)?;
        let place = alignment.place_of(clauses[0]);
        let spots = own.spots();
        let spot = spots.iter().find(|spot| spot.index >= place)?;

        let mut lines = declarations_for(&clauses, &alignment);
        lines.extend(alignment.model.lines(clauses.iter().copied()));
        let mut edited = apply_edits(source.text(), &[spot.insertion(&lines)]);
        let mut text = sentence(&spot.advice(&lines, source));
        for header in helpers_for(&clauses, &alignment) {
            edited = format!("{}\n\n{header}\nнач\n{INDENT}\nкон\n", edited.trim_end());
            text += &format!(" Внизу начните алгоритм {}.", quoted(&header));
        }
        compiled(source, &edited, self.task)?;
        Some(Hint::new(Rung::Start, format!("{text} {THEN}")).making(edited))
    }

    /// Where there is no model to take it from.
    fn first_step_in_words(&self) -> String {
        let example = self.task.example().unwrap_or_default();
        let advice = if example.field().is_some() {
            "Найдите на поле Робота. Куда ему нужно сначала? Напишите только это."
        } else if !example.input().is_empty() {
            "Посмотрите в примере, что получает программа. Заведите для этого величины \
             и прочитайте их командой «ввод»."
        } else {
            "Посмотрите на пример. Что нужно сделать самым первым? Напишите только это."
        };
        format!("{advice} {THEN}")
    }
}
