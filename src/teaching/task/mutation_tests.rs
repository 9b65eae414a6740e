//! Spoils each model solution a little, and expects its task's family to notice.

use rayon::prelude::*;

use super::*;
use crate::actors;
use crate::base::source::Span;
use crate::language::analyze::compile;
use crate::language::sema::ir::{Statement, StatementKind};
use crate::language::sema::uses;

/// The spoilt solutions that are still right: the task, the line in its file, and why.
const STILL_RIGHT: &str = include_str!("../../../tests/still-right.txt");
const CAPS: [u32; 3] = [6, 30, 100];

struct Mutant {
    /// Such as `a21 27 cap 6`.
    name: String,
    text: String,
}

fn replaced(source: &Source, span: Span, new: &str) -> String {
    let mut text = source.text().to_owned();
    text.replace_range(span.start()..span.end(), new);
    text
}

/// The loop's head, with a count of its passes that leaves it after `cap` of them.
fn capped(head: &str, cap: u32) -> String {
    format!("цел проходы = 0\n{head}\nпроходы := проходы + 1\nесли проходы > {cap} то выход все")
}

fn mutants(id: &str, solution: &Executable) -> Vec<Mutant> {
    let source = &solution.source;
    let mut mutants = Vec::new();
    let mut spoil = |statement: &Statement| {
        let span = statement.span;
        let place = format!("{id} {}", source.line(span));
        match statement.kind {
            StatementKind::Loop(_) => {
                for cap in CAPS {
                    let text = replaced(source, span, &capped(source.slice(span), cap));
                    mutants.push(Mutant {
                        name: format!("{place} cap {cap}"),
                        text,
                    });
                }
            }
            // A declaration's starting value is no command of its own.
            StatementKind::Assign { .. } if !source.slice(span).contains(":=") => {}
            StatementKind::Call(_)
            | StatementKind::Assign { .. }
            | StatementKind::Output { .. }
            | StatementKind::Exit => {
                let text = replaced(source, span, "");
                mutants.push(Mutant {
                    name: format!("{place} drop"),
                    text,
                });
            }
            _ => {}
        }
    };
    for block in solution.tree.blocks() {
        uses::walk(block, &mut spoil);
    }
    mutants
}

/// The names of the mutants that get the full mark.
fn survivors(id: &str) -> Vec<String> {
    let task = Task::built_in(id).unwrap().unwrap();
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
    let mutants = mutants(id, task.solution().unwrap());
    assert!(!mutants.is_empty(), "{id}");

    let survives = |mutant: &Mutant| {
        let compiled = compile(Source::new("", &mutant.text), actors::dialect());
        let compiled =
            compiled.unwrap_or_else(|refused| panic!("{}: {}", mutant.name, refused.plain()));
        Verdict::of(&compiled, &family).unwrap().is_full()
    };
    mutants
        .into_iter()
        .filter(survives)
        .map(|mutant| mutant.name)
        .collect()
}

#[test]
fn a_capped_loop_or_a_dropped_command_lowers_the_mark_unless_still_right() {
    let found: Vec<_> = super::built_in::all()
        .par_iter()
        .flat_map(|(id, _)| survivors(id))
        .collect();
    let listed = STILL_RIGHT
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    assert_eq!(found.join("\n"), listed.collect::<Vec<_>>().join("\n"));
}
