//! Spoils each model solution a little, and expects its task's family to notice.

use rayon::prelude::*;

use crate::actors;
use crate::base::source::Span;
use crate::language::analyze::compile;
use crate::language::sema::ir::{Expr, LoopHead, Node, Place, Statement, StatementKind};
use crate::language::sema::uses;
use crate::language::types::Type;
use crate::teaching::task::*;

/// The spoilt solutions that are still right: the task, the line in its file, and why.
const STILL_RIGHT: &str = include_str!("../../../../tests/still-right.txt");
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

/// The count of a loop such as `нц 5 раз`.
fn written_count(head: &LoopHead, source: &Source) -> Option<u32> {
    let LoopHead::Times(count) = head else {
        return None;
    };
    source.slice(count.span).parse().ok()
}

fn mutants(id: &str, solution: &Executable) -> Vec<Mutant> {
    let source = &solution.source;
    let mut mutants = Vec::new();
    let mut spoil = |statement: &Statement| {
        let span = statement.span;
        let place = format!("{id} {}", source.line(span));
        match &statement.kind {
            StatementKind::Loop(repeated) => {
                let most = written_count(&repeated.head, source).unwrap_or(u32::MAX);
                for cap in CAPS.into_iter().filter(|&cap| cap < most) {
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

/// The comparison with its boundary on the other side.
fn shifted_boundary(expr: &Expr, source: &Source) -> Option<(Span, &'static str)> {
    let Node::Compare(_, pair) = &expr.node else {
        return None;
    };
    let between = Span::new(pair[0].span.end(), pair[1].span.start());
    let signs = [(">", ">="), (">=", ">"), ("<", "<="), ("<=", "<")];
    let (_, other) = signs
        .iter()
        .find(|(own, _)| source.slice(between).trim() == *own)?;
    Some((between, other))
}

/// Slips of programs that compute: a boundary, a starting value, a table's size, a bound on the data.
fn slips(statement: &Statement, solution: &Executable) -> Vec<(Span, String, String)> {
    let source = &solution.source;
    let mut slips = Vec::new();
    let mut pending = statement.expressions();
    while let Some(expr) = pending.pop() {
        pending.extend(expr.operands());
        if let Some((span, sign)) = shifted_boundary(expr, source) {
            slips.push((span, sign.to_owned(), format!("with {sign}")));
        }
    }
    match &statement.kind {
        StatementKind::Assign { value, .. } if value.kind == Type::Int && value.is_constant() => {
            let old = source.slice(value.span);
            for change in ["+ 1", "- 1"] {
                slips.push((
                    value.span,
                    format!("{old} {change}"),
                    format!("start {change}"),
                ));
            }
        }
        StatementKind::CreateTable { bounds, .. } => {
            for size in ["100", "199"] {
                slips.push((bounds[0].1.span, size.into(), format!("size {size}")));
            }
        }
        StatementKind::Input { targets, .. } => {
            let is_number =
                |place: &&Place| solution.tree.variable(place.variable).kind == Type::Int;
            for place in targets.iter().flatten().filter(is_number) {
                let name = source.slice(place.span);
                let read = source.slice(statement.span);
                for (check, label) in [("> 40", "over 40"), ("= 11", "at 11")] {
                    let text = format!("{read}\nесли {name} {check} то стоп все");
                    slips.push((statement.span, text, format!("{name} {label}")));
                }
            }
        }
        _ => {}
    }
    slips
}

fn computing_mutants(id: &str, solution: &Executable) -> Vec<Mutant> {
    let source = &solution.source;
    let mut mutants = Vec::new();
    for block in solution.tree.blocks() {
        uses::walk(block, &mut |statement| {
            let spoil = |(span, new, label): (Span, String, String)| Mutant {
                name: format!("{id} {} {label}", source.line(statement.span)),
                text: replaced(source, span, &new),
            };
            mutants.extend(slips(statement, solution).into_iter().map(spoil));
        });
    }
    mutants
}

/// The names of the mutants that get the full mark.
fn survivors(id: &str) -> Vec<String> {
    let task = Task::built_in(id).unwrap().unwrap();
    // A slip may leave a player good enough to win.
    if task.is_game() {
        return Vec::new();
    }
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
    let solution = task.solution().unwrap();
    let mut mutants = mutants(id, solution);
    if task.checks.output {
        mutants.extend(computing_mutants(id, solution));
    }
    assert!(!mutants.is_empty(), "{id}");

    let survives = |mutant: &Mutant| {
        let compiled = compile(Source::new("", &mutant.text), actors::dialect());
        let compiled =
            compiled.unwrap_or_else(|refused| panic!("{}: {}", mutant.name, refused.plain()));
        // The first check stops at a fault, which most mutants show at once.
        Judge::new(&compiled, &family).finds_no_fault()
            && Verdict::of_trials(&compiled, &family).unwrap().is_full()
    };
    mutants
        .into_iter()
        .filter(survives)
        .map(|mutant| mutant.name)
        .collect()
}

#[test]
fn a_slip_lowers_the_mark_unless_still_right() {
    let mut found: Vec<_> = crate::teaching::task::built_in::program_titles()
        .par_iter()
        .flat_map(|(id, _)| survivors(id))
        .collect();
    let mut listed: Vec<_> = STILL_RIGHT
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect();
    found.sort();
    listed.sort();
    assert_eq!(found.join("\n"), listed.join("\n"));
}
