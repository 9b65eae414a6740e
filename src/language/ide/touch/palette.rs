//! The buttons that suit a program and the cursor's place in it.

use serde::Serialize;

use super::Tap;
use super::phrase::Wanted;
use super::rows::Draft;
use crate::base::source::{Source, Span};
use crate::language::analyze::Analysis;
use crate::language::ide::CARET;
use crate::language::library::{BuiltinModule, COLOURS};
use crate::language::symbols::Meaning;
use crate::language::syntax::token::{Keyword, TokenKind};
use crate::language::types::Type;
use crate::language::{Dialect, Symbol, ide, syntax};

const COMMANDS: [&str; 5] = ["вывод ‸, нс", "ввод ‸", "цел ‸", "‸ := ", "утв ‸"];
/// For a program without actors, whose palette has room for them.
const DECLARATIONS: [&str; 3] = ["вещ ‸", "лит ‸", "цел таб ‸[1:10]"];
const FUNCTIONS: [&str; 2] = ["mod", "div"];
const SIGNS: [&str; 10] = ["+", "-", "*", "/", "=", "<>", "<", ">", "<=", ">="];
const NAMES: [&str; 10] = ["n", "k", "i", "j", "a", "b", "c", "s", "x", "y"];

/// Each command gets a line of its own, which is easy to point at and to move.
const BLOCKS: [(&str, &str); 7] = [
    ("нц пока … кц", "нц пока ‸\nкц"),
    ("нц … раз … кц", "нц ‸ раз\nкц"),
    ("если … то … все", "если ‸ то\nвсе"),
    ("если … то … иначе … все", "если ‸ то\nиначе\nвсе"),
    ("нц для … от … до … кц", "нц для ‸ от  до \nкц"),
    ("нц … кц при …", "нц‸\nкц при "),
    ("выбор … при … все", "выбор\nпри ‸:\nвсе"),
];

/// A label, and what it does.
pub type Button = (String, Tap);

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Palette {
    pub commands: Vec<Button>,
    pub questions: Vec<Button>,
    pub values: Vec<Button>,
    pub blocks: Vec<Button>,
}

fn add(group: &mut Vec<Button>, label: &str, tap: Tap) {
    group.push((label.to_owned(), tap));
}

/// A button that is labelled with the text that it writes.
fn add_text(group: &mut Vec<Button>, text: &str, tap: fn(String) -> Tap) {
    add(group, &text.replace(CARET, "…"), tap(text.to_owned()));
}

/// The result and the number of parameters in an algorithm's header.
fn signature(header: &str) -> (Option<Type>, usize) {
    let tokens = syntax::tokens(&Source::new("", header));
    let result = match tokens.get(1).map(|token| token.kind) {
        Some(TokenKind::Keyword(Keyword::Type(kind))) => Some(kind),
        _ => None,
    };
    let mut depth = 0;
    let mut parameters = 0;
    for kind in tokens.iter().map(|token| token.kind) {
        depth += i32::from(kind.closer().is_some()) - i32::from(kind.closes_bracket());
        let starts_one = matches!(kind, TokenKind::LeftParen | TokenKind::Comma);
        parameters += usize::from(starts_one && depth == 1);
    }
    (result, parameters)
}

impl Palette {
    pub(super) fn new(
        analysis: &Analysis,
        dialect: Dialect,
        actors: &[&'static BuiltinModule],
        draft: &Draft,
        wanted: Option<Wanted>,
    ) -> Self {
        let row = draft.slot().unwrap_or(draft.caret.row);
        let here = analysis.source.line_span(draft.rows[row].line).after();
        let is_visible = |symbol: &&Symbol| symbol.scope.is_none_or(|scope| scope.contains(here));
        let symbols: Vec<_> = analysis.symbols.iter().filter(is_visible).collect();
        let is_free = |name: &str| symbols.iter().all(|symbol| symbol.name != name);

        let mut palette = Self::default();
        if matches!(wanted, Some(Wanted::Variable | Wanted::NewName)) {
            palette.add_actors(dialect, actors);
            palette.add_algorithms(analysis, here);
            // Only a name will do.
            palette.values.clear();
            if wanted == Some(Wanted::Variable) {
                palette.add_variables(&symbols);
            }
            for name in NAMES.into_iter().filter(|name| is_free(name)) {
                add_text(&mut palette.values, name, Tap::NewName);
            }
        } else {
            palette.add_arithmetic();
            palette.add_variables(&symbols);
            palette.add_actors(dialect, actors);
            palette.add_algorithms(analysis, here);
        }
        palette.add_common(actors.is_empty(), draft.next_stop().is_some());
        palette.add_blocks(draft.place_for_case().is_some());

        let mut names = (1..).map(|number| format!("часть {number}"));
        let name = names.find(|name| is_free(name)).unwrap_or_default();
        let algorithm = Tap::Lines(format!("алг {name}‸\nнач\nкон"));
        add(&mut palette.blocks, "алг … нач … кон", algorithm);
        if analysis.actors.is_empty() {
            for actor in dialect.actors {
                let line = format!("использовать {}", actor.name);
                add_text(&mut palette.blocks, &line, Tap::Lines);
            }
        }
        palette
    }

    fn add_call(&mut self, name: &str, result: Option<Type>, parameters: usize) {
        let (label, text) = match parameters.checked_sub(1) {
            Some(more) => (
                format!("{name}(…)"),
                format!("{name}({CARET}{})", ", ".repeat(more)),
            ),
            None => (name.to_owned(), name.to_owned()),
        };
        match result {
            None => add(&mut self.commands, &label, Tap::Lines(text)),
            Some(Type::Bool) => add(&mut self.questions, &label, Tap::Question(text)),
            Some(_) => add(&mut self.values, &label, Tap::Value(text)),
        }
    }

    fn add_actors(&mut self, dialect: Dialect, actors: &[&'static BuiltinModule]) {
        let has_colours = actors.iter().any(|actor| actor.has_colours);
        let own = actors.iter().flat_map(|actor| actor.builtins);
        let colours = COLOURS.builtins.iter();
        let colours = colours.filter(|colour| has_colours && colour.parameters.is_empty());
        for builtin in own.chain(colours) {
            if !builtin.is_for_checkers() {
                let name = dialect.numbered_names.name_of(builtin);
                self.add_call(&name, builtin.result, builtin.bracketed().len());
            }
        }
    }

    /// All but the main one and the one that is being written.
    fn add_algorithms(&mut self, analysis: &Analysis, here: Span) {
        let algorithms = ide::algorithms(analysis);
        let main = algorithms.first();
        let own = algorithms.iter().find(|(_, whole)| whole.contains(here));
        for symbol in &analysis.symbols {
            if let (Meaning::Algorithm, Some(header)) = (symbol.meaning, symbol.declared)
                && !main.iter().chain(&own).any(|(span, _)| *span == header)
            {
                let (result, parameters) = signature(analysis.source.slice(header));
                self.add_call(&symbol.name, result, parameters);
            }
        }
    }

    fn add_variables(&mut self, symbols: &[&Symbol]) {
        for symbol in symbols {
            if let Meaning::Variable { is_table, .. } = symbol.meaning {
                let index = if is_table { "[‸]" } else { "" };
                let text = format!("{}{index}", symbol.name);
                add_text(&mut self.values, &text, Tap::Variable);
            }
        }
    }

    fn add_arithmetic(&mut self) {
        for digit in "1234567890.".chars() {
            add(&mut self.values, &digit.to_string(), Tap::Digit(digit));
        }
        for sign in SIGNS {
            add_text(&mut self.values, sign, Tap::Sign);
        }
        add(&mut self.values, ",", Tap::Comma);
        add(&mut self.values, "(…)", Tap::Brackets);
        add(&mut self.values, "\"…\"", Tap::Text);
        for name in FUNCTIONS {
            self.add_call(name, Some(Type::Int), 2);
        }
    }

    fn add_common(&mut self, has_room: bool, can_go_onward: bool) {
        let declarations = DECLARATIONS.into_iter().filter(|_| has_room);
        for command in COMMANDS.into_iter().chain(declarations) {
            add_text(&mut self.commands, command, Tap::Lines);
        }
        add_text(&mut self.questions, "и", Tap::Connective);
        add_text(&mut self.questions, "или", Tap::Connective);
        add(&mut self.questions, "не", Tap::Not);
        add(&mut self.questions, "(…)", Tap::Brackets);
        for group in [&mut self.questions, &mut self.values] {
            add(group, "Стереть", Tap::Erase);
            if can_go_onward {
                add(group, "Дальше", Tap::Onward);
            }
        }
    }

    fn add_blocks(&mut self, is_in_choice: bool) {
        for (label, text) in BLOCKS {
            add(&mut self.blocks, label, Tap::Lines(text.to_owned()));
        }
        add(&mut self.blocks, "иначе", Tap::Else);
        add_text(&mut self.blocks, "выход", Tap::Lines);
        if is_in_choice {
            add(&mut self.blocks, "при …:", Tap::Case);
        }
    }
}
