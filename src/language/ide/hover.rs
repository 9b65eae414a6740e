//! What to tell about a name.

use crate::language::Symbol;
use crate::language::analyze::Analysis;
use crate::language::library::{Builtin, BuiltinModule};
use crate::language::sema::ir::Home;
use crate::language::symbols::Meaning;
use crate::language::syntax::ClauseRole;
use crate::language::types::Mode;

pub struct Hover {
    /// As a program would have it.
    pub declaration: String,
    pub description: String,
}

fn of_builtin(module: &BuiltinModule, builtin: &Builtin) -> Hover {
    let (names, description) = module.description(builtin.name).unwrap_or_default();
    let result = builtin
        .result
        .map(|kind| format!("{kind} "))
        .unwrap_or_default();
    let mut declaration = match builtin.value() {
        Some(_) => format!("{result}{}", builtin.name),
        None => format!("алг {result}{}", builtin.name),
    };
    let parameters = builtin.declared_parameters().zip(names);
    let parameters = Vec::from_iter(parameters.map(|(kind, name)| format!("{kind} {name}")));
    if !parameters.is_empty() {
        declaration += &format!("({})", parameters.join(", "));
    }
    Hover {
        declaration,
        description: description.into(),
    }
}

/// The header, with its description, `дано` and `надо`.
fn of_algorithm(analysis: &Analysis, symbol: &Symbol) -> Hover {
    let source = &analysis.source;
    let header = symbol.declared.unwrap_or_default();
    let later = analysis
        .outline
        .iter()
        .filter(|(_, span)| span.start() >= header.end());
    let promises = later.take_while(|(role, _)| {
        matches!(
            role,
            ClauseRole::Description | ClauseRole::Given | ClauseRole::Goal
        )
    });
    let spans = [header].into_iter().chain(promises.map(|&(_, span)| span));
    let mut lines: Vec<_> = spans
        .map(|span| source.slice(source.line_around(span)).trim_end())
        .collect();
    lines.dedup();
    Hover {
        declaration: lines.join("\n"),
        description: String::new(),
    }
}

pub fn hover(analysis: &Analysis, symbol: &Symbol) -> Hover {
    match symbol.meaning {
        Meaning::Builtin(module, builtin) => of_builtin(module, builtin),
        Meaning::Algorithm => of_algorithm(analysis, symbol),
        Meaning::Variable {
            kind,
            is_table,
            home,
        } => {
            let (mode, description) = match home {
                Home::Global => ("", "Общая величина."),
                Home::Local => ("", "Величина этого алгоритма."),
                Home::Parameter(Mode::In) => ("арг ", "Аргумент: менять его нельзя."),
                Home::Parameter(mode) => (
                    mode.prefix(),
                    "Параметр: его значение получит тот, кто вызвал алгоритм.",
                ),
            };
            let table = if is_table { "таб" } else { "" };
            Hover {
                declaration: format!("{mode}{kind}{table} {}", symbol.name),
                description: description.into(),
            }
        }
    }
}
