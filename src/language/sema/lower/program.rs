//! The program as a whole: its modules, their introductions, and who sees whose names.

use std::collections::{HashMap, HashSet};

use super::Lowerer;
use super::scope::Author;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::library;
use crate::language::sema::Template;
use crate::language::sema::ir::{AlgorithmId, Callee};
use crate::language::syntax::ast::{Item, StatementKind};
use crate::language::syntax::markers::HIDDEN_PART;
use crate::language::syntax::slips::misplaced_use;
use crate::language::syntax::{Repair, ast};

/// A module, or the part of a text that lies outside its modules.
struct Unit<'a> {
    number: usize,
    author: Author,
    items: &'a [Item],
    algorithms: Vec<(&'a ast::Algorithm, AlgorithmId)>,
}

/// One author's text.
struct Units<'a> {
    modules: Vec<Unit<'a>>,
    main: Unit<'a>,
}

fn modules(items: &[Item]) -> impl Iterator<Item = &ast::Module> {
    items.iter().filter_map(|item| match item {
        Item::Module(module) => Some(module),
        _ => None,
    })
}

fn module_names(items: &[Item]) -> Vec<&str> {
    let names = modules(items).filter_map(|module| module.name.as_ref());
    names.map(|name| name.text.as_str()).collect()
}

fn outside_algorithm(span: Span) -> Diagnostic {
    Diagnostic::new(E15, "команда стоит вне алгоритма")
        .hint("перенесите её между «нач» и «кон»; общие величины объявляют выше первого «алг»")
        .at(span)
}

impl<'a> Lowerer<'a> {
    pub(super) fn program(&mut self, items: &'a [Item]) {
        let program = self.announce_all(items, Author::Pupil);
        match self.template {
            Some(template) => self.answer_with_checker(&program, template),
            None => {
                self.whole_modules(&program);
                self.introduction(&program.main);
                self.bodies(&program.main);
            }
        }
    }

    fn answer_with_checker(&mut self, answer: &Units, template: &'a Template) {
        let checker = self.announce_all(&template.parsed.items, Author::Teacher);
        self.lend_algorithms(template);
        self.whole_modules(&checker);
        self.whole_modules(answer);

        self.introduction(&answer.main);
        let pupils_variables = self.globals.clone();
        self.lend_variables(Author::Teacher, &template.assigned);
        self.introduction(&checker.main);
        self.bodies(&checker.main);

        self.lend_variables(Author::Pupil, &template.shared_variables);
        self.globals = pupils_variables;
        self.bodies(&answer.main);
    }

    /// The pupil sees the teacher's algorithms, and the teacher those that are the pupil's to
    /// write.
    fn lend_algorithms(&mut self, template: &Template) {
        let [pupil, teacher] = &mut self.namespaces;
        let is_algorithm = |(_, callee): &(String, Callee)| matches!(callee, Callee::Algorithm(_));
        let pupils: HashMap<_, _> = pupil
            .callees
            .clone()
            .into_iter()
            .filter(is_algorithm)
            .collect();
        for (name, callee) in teacher.callees.clone().into_iter().filter(is_algorithm) {
            pupil.callees.entry(name).or_insert(callee);
        }
        for (name, callee) in pupils {
            let is_assigned = template.assigned.contains(&name);
            let names = if is_assigned {
                &mut teacher.callees
            } else {
                &mut teacher.last_resort
            };
            names.entry(name).or_insert(callee);
        }
    }

    /// Lets the other author use these of the current globals.
    fn lend_variables(&mut self, borrower: Author, names: &HashSet<String>) {
        let namespace = &mut self.namespaces[borrower as usize];
        for (name, &variable) in &self.globals {
            if names.contains(name) && !namespace.callees.contains_key(name) {
                namespace.borrowed_variables.insert(name.clone(), variable);
            }
        }
    }

    /// Makes all of one author's actors and algorithms callable, before any body is read.
    fn announce_all(&mut self, items: &'a [Item], author: Author) -> Units<'a> {
        self.author = author;
        for table in library::STANDARD {
            self.bring_in(table);
        }
        let own_modules = module_names(items);
        for module in modules(items) {
            self.use_actors(&module.items, &own_modules);
            if let (Some(name), Some(end)) = (&module.name, &module.end_name)
                && name.text != end.text
            {
                let slip = Diagnostic::new(E34, "после «кон_исп» стоит чужое имя")
                    .hint(format!("этот исполнитель называется {}", quote(&name.text)));
                self.errors.push(slip.instead(end.span, &name.text));
            }
        }
        self.use_actors(items, &own_modules);

        let modules = modules(items).map(|module| self.announce_unit(&module.items, false));
        let modules = modules.collect();
        Units {
            modules,
            main: self.announce_unit(items, author == Author::Pupil),
        }
    }

    fn announce_unit(&mut self, items: &'a [Item], has_main: bool) -> Unit<'a> {
        self.unit_count += 1;
        let mut unit = Unit {
            number: self.unit_count,
            author: self.author,
            items,
            algorithms: Vec::new(),
        };
        for item in items {
            let Item::Algorithm(algorithm) = item else {
                continue;
            };
            let is_replaced = self
                .template
                .is_some_and(|template| template.replaces(algorithm));
            if self.author == Author::Pupil && is_replaced {
                continue;
            }
            let id = self.announce(algorithm, has_main && unit.algorithms.is_empty());
            self.unit_of_algorithm.push(unit.number);
            unit.algorithms.push((algorithm, id));
        }
        unit
    }

    fn use_actors(&mut self, items: &[Item], own_modules: &[&str]) {
        let mut used = HashSet::new();
        let mut first_command = None;
        for item in items {
            match item {
                // The teacher's part, after the algorithms, starts afresh.
                Item::Algorithm(_) => {
                    used.clear();
                    first_command = None;
                }
                Item::Statement(statement) => {
                    first_command.get_or_insert(statement.span);
                }
                Item::Use(line) => {
                    let name = line.name.text.as_str();
                    if own_modules.contains(&name) {
                        self.repairs
                            .push(self.needless_use(Repair::UseOfOwnModule, line));
                        continue;
                    }
                    if !used.insert(name) {
                        self.repairs
                            .push(self.needless_use(Repair::UseRepeated, line));
                    } else if let Some(command) = first_command {
                        let moved = self.text(line.span) + "\n";
                        let repair = self.needless_use(Repair::UseAfterCommand, line);
                        self.repairs.push(repair.fixed_by(command.before(), moved));
                    }
                    if !line.is_file {
                        self.use_actor(&line.name, own_modules);
                    }
                }
                Item::Module(_) => {}
            }
        }
    }

    /// A repair whose fix takes the line away.
    fn needless_use(&self, repair: Repair, line: &ast::Use) -> Diagnostic {
        let with_end = Span::new(line.span.start(), line.span.end() + 1);
        let is_whole_line = self.source.line_around(line.span) == line.span
            && self.source.slice(with_end).ends_with('\n');
        repair
            .at(line.span)
            .fixed_by(if is_whole_line { with_end } else { line.span }, "")
    }

    fn enter(&mut self, unit: &Unit) {
        self.author = unit.author;
        self.unit = unit.number;
    }

    fn whole_modules(&mut self, units: &Units) {
        for module in &units.modules {
            self.introduction(module);
            self.bodies(module);
        }
    }

    fn bodies(&mut self, unit: &Unit) {
        self.enter(unit);
        for &(algorithm, id) in &unit.algorithms {
            self.define(algorithm, id);
        }
    }

    fn introduction(&mut self, unit: &Unit) {
        self.enter(unit);
        self.globals.clear();
        let has_algorithms =
            !self.tree.algorithms.is_empty() || modules(unit.items).next().is_some();
        let hidden_part = self.hidden_part();

        let mut last_algorithm = None;
        let mut first_command = None;
        let mut just_refused = false;
        let mut has_wrapped = false;
        for item in unit.items {
            // The teacher's part may have an introduction of its own, below the pupil's algorithms.
            let is_late = |span: Span| {
                let Some(last) = last_algorithm else {
                    return false;
                };
                let between = self.source.in_main_file(last)..self.source.in_main_file(span);
                hidden_part.is_none_or(|start| !between.contains(&start))
            };
            match item {
                Item::Algorithm(algorithm) => {
                    last_algorithm = Some(algorithm.span);
                    just_refused = false;
                }
                Item::Use(line) if is_late(line.span) => {
                    self.errors.push(misplaced_use(line.name.span))
                }
                Item::Statement(statement) => {
                    let first = *first_command.get_or_insert(statement.span);
                    let needs_algorithm = matches!(
                        statement.kind,
                        StatementKind::Branch { .. }
                            | StatementKind::Loop { .. }
                            | StatementKind::Exit
                    );
                    if is_late(statement.span) || (needs_algorithm && has_algorithms) {
                        if !just_refused && !matches!(statement.kind, StatementKind::Invalid) {
                            self.errors.push(outside_algorithm(statement.span));
                        }
                        just_refused = true;
                    } else if needs_algorithm && !has_wrapped {
                        self.repairs.push(self.wrapping(first, statement.span));
                        has_wrapped = true;
                    }
                    let mut block = std::mem::take(&mut self.tree.introduction);
                    self.statement(statement, &mut block);
                    self.tree.introduction = block;
                }
                Item::Use(_) | Item::Module(_) => {}
            }
        }
    }

    pub(super) fn hidden_part(&self) -> Option<Span> {
        let mut comments = self.comments.iter().copied();
        comments.find(|&comment| self.source.slice(comment).starts_with(HIDDEN_PART))
    }

    /// The repair that puts `алг … кон` around all from the `first` command on.
    fn wrapping(&self, first: Span, place: Span) -> Diagnostic {
        let closer = if self.source.text().ends_with('\n') {
            "кон"
        } else {
            "\nкон"
        };
        Repair::NoHeader
            .at(place)
            .fixed_by(first.before(), "алг\nнач\n")
            .fixed_by(self.source.whole().after(), closer)
    }
}
