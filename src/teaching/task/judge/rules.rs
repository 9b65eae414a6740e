//! What a task asks of a solution's text: constructs to use or avoid, and a bound on its length.

use super::coverage::Coverage;
use crate::base::russian::count;
use crate::base::source::Span;
use crate::language::eval::Executable;
use crate::language::sema::ir::{AlgorithmId, Assertion, Expr, LoopHead, Statement, StatementKind};
use crate::language::sema::uses::{self, CallGraph};

const COMMANDS: [&str; 3] = ["команда", "команды", "команд"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    Loop,
    While,
    For,
    Times,
    If,
    Choice,
    Helper,
    Table,
    Assert,
    Given,
    Goal,
    Function,
    Recursion,
}

impl Construct {
    /// Each with its name in a task's file, and in a sentence.
    pub const ALL: [(Self, &str, &str); 13] = [
        (Self::Loop, "нц", "цикл"),
        (Self::While, "нц пока", "цикл «нц пока»"),
        (Self::For, "нц для", "цикл «нц для»"),
        (Self::Times, "нц раз", "цикл «нц … раз»"),
        (Self::If, "если", "команда «если»"),
        (Self::Choice, "выбор", "команда «выбор»"),
        (
            Self::Helper,
            "вспомогательный алгоритм",
            "вспомогательный алгоритм",
        ),
        (Self::Table, "таб", "таблица"),
        (Self::Assert, "утв", "«утв» с условием"),
        (Self::Given, "дано", "«дано» с условием"),
        (Self::Goal, "надо", "«надо» с условием"),
        (Self::Function, "функция", "функция"),
        (Self::Recursion, "рекурсия", "рекурсия"),
    ];

    pub fn named(written: &str) -> Option<Self> {
        let words = written
            .split_whitespace()
            .filter(|word| !["N", "n", "…", "..."].contains(word));
        let name = words.collect::<Vec<_>>().join(" ").to_lowercase();
        let found = Self::ALL
            .into_iter()
            .find(|&(_, own, phrase)| name == own || name == phrase);
        found.map(|(construct, ..)| construct)
    }

    /// All that the statement is, such as a loop and a `пока`.
    pub fn of(statement: &Statement) -> &'static [Self] {
        match &statement.kind {
            StatementKind::Loop(repeated) => match repeated.head {
                LoopHead::Plain => &[Self::Loop],
                LoopHead::Times(_) => &[Self::Loop, Self::Times],
                LoopHead::While(_) => &[Self::Loop, Self::While],
                LoopHead::For { .. } => &[Self::Loop, Self::For],
            },
            // The only arm of an «если» is its first clause.
            StatementKind::Branch { arms, .. } => match arms.first() {
                Some(arm) if arm.span == statement.span => &[Self::If],
                _ => &[Self::Choice],
            },
            StatementKind::CreateTable { .. } => &[Self::Table],
            StatementKind::Assert(assertion) if has_condition(assertion) => &[Self::Assert],
            _ => &[],
        }
    }

    fn phrase(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

/// A construct in a program.
struct Use {
    construct: Construct,
    place: Span,
    /// The header, the loop or the arms, of which one must be entered for it to do any work.
    entrances: Vec<Span>,
}

/// One such as `утв да` asserts nothing.
fn has_condition(assertion: &Assertion) -> bool {
    !assertion.conditions.iter().all(Expr::is_constant)
}

fn uses_in_statement(statement: &Statement, header: Span, found: &mut Vec<Use>) {
    let has_commands = statement.blocks().iter().any(|block| !block.is_empty());
    let entrances = match &statement.kind {
        StatementKind::Loop(_) | StatementKind::Branch { .. } if !has_commands => Vec::new(),
        StatementKind::Loop(_) => vec![statement.span],
        StatementKind::Branch { arms, .. } => arms.iter().map(|arm| arm.span).collect(),
        _ => vec![header],
    };
    found.extend(Construct::of(statement).iter().map(|&construct| Use {
        construct,
        place: statement.span,
        entrances: entrances.clone(),
    }));
}

fn uses_in(program: &Executable) -> Vec<Use> {
    let tree = &program.tree;
    let mut found = Vec::new();
    let main = tree
        .main
        .map(|main| tree.algorithm(main).span)
        .unwrap_or_default();
    uses::walk(&tree.introduction, &mut |statement| {
        uses_in_statement(statement, main, &mut found)
    });
    let recursive = CallGraph::new(tree).recursive();
    for (index, algorithm) in tree.algorithms.iter().enumerate() {
        let header = algorithm.span;
        let mut add = |construct, place| {
            found.push(Use {
                construct,
                place,
                entrances: vec![header],
            })
        };
        if tree.main != Some(AlgorithmId(index)) && !algorithm.body.is_empty() {
            add(Construct::Helper, header);
            if algorithm.result.is_some() {
                add(Construct::Function, header);
            }
        }
        if recursive[index] {
            add(Construct::Recursion, header);
        }
        let takes_table = algorithm
            .parameters
            .iter()
            .any(|own| !own.bounds.is_empty());
        if tree.main == Some(AlgorithmId(index)) && takes_table {
            add(Construct::Table, header);
        }
        for (construct, assertions) in [
            (Construct::Given, &algorithm.given),
            (Construct::Goal, &algorithm.goal),
        ] {
            for assertion in assertions.iter().filter(|own| has_condition(own)) {
                add(construct, assertion.span);
            }
        }
        uses::walk(&algorithm.body, &mut |statement| {
            uses_in_statement(statement, header, &mut found)
        });
    }
    found
}

/// Each construct that the program has, as often as it stands there.
#[cfg(test)]
pub fn constructs_in(program: &Executable) -> impl Iterator<Item = Construct> {
    uses_in(program).into_iter().map(|used| used.construct)
}

/// A loop or a branch is one, beside those inside it. Declarations and assertions are none.
pub fn commands_in(program: &Executable) -> usize {
    let mut commands = 0;
    for block in program.tree.blocks() {
        uses::walk(block, &mut |statement| {
            commands += usize::from(!matches!(
                statement.kind,
                StatementKind::Clear(_)
                    | StatementKind::CreateTable { .. }
                    | StatementKind::Assert(_)
            ));
        });
    }
    commands
}

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub required: Vec<Construct>,
    pub forbidden: Vec<Construct>,
    pub most_commands: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Breach {
    Lacks(Construct),
    /// It is there, but did nothing on any sample.
    Idle(Construct),
    Has {
        construct: Construct,
        line: usize,
    },
    TooLong {
        commands: usize,
        most: usize,
    },
}

impl Breach {
    /// In words that fit any program that has it.
    pub fn kind(&self) -> String {
        match self {
            Self::Lacks(construct) => {
                format!("нет того, что требует условие: {}", construct.phrase())
            }
            Self::Idle(construct) => format!(
                "ничего не делает то, что требует условие: {}",
                construct.phrase()
            ),
            Self::Has { construct, .. } => {
                format!("есть то, что запрещает условие: {}", construct.phrase())
            }
            Self::TooLong { .. } => "команд больше, чем разрешает условие".into(),
        }
    }

    pub fn describe(&self) -> String {
        match *self {
            Self::Has { line, .. } => format!("{} (строка {line})", self.kind()),
            Self::TooLong { commands, most } => {
                format!(
                    "в программе {}, а можно не больше {most}",
                    count(commands, COMMANDS)
                )
            }
            _ => self.kind(),
        }
    }
}

impl Rules {
    /// Sentences for the statement.
    pub fn describe(&self) -> String {
        let listed = |constructs: &[Construct]| {
            constructs
                .iter()
                .map(|construct| construct.phrase())
                .collect::<Vec<_>>()
                .join(", ")
        };
        let mut sentences = Vec::new();
        if !self.required.is_empty() {
            sentences.push(format!("Обязательно: {}.", listed(&self.required)));
        }
        if !self.forbidden.is_empty() {
            sentences.push(format!("Нельзя: {}.", listed(&self.forbidden)));
        }
        if let Some(most) = self.most_commands {
            sentences.push(format!("Команд в тексте программы — не больше {most}."));
        }
        sentences.join(" ")
    }

    /// With the coverage of a whole family, a required construct must also have done some work.
    pub fn breaches(&self, program: &Executable, coverage: Option<&Coverage>) -> Vec<Breach> {
        let names_constructs = !self.required.is_empty() || !self.forbidden.is_empty();
        let uses = if names_constructs {
            uses_in(program)
        } else {
            Vec::new()
        };
        let of = |construct| uses.iter().filter(move |used| used.construct == construct);
        let works = |used: &Use| {
            let is_entered =
                |&entrance| coverage.is_none_or(|coverage| coverage.was_entered(entrance));
            used.entrances.iter().any(is_entered)
        };

        let mut breaches = Vec::new();
        for &construct in &self.required {
            if of(construct).next().is_none() {
                breaches.push(Breach::Lacks(construct));
            } else if !of(construct).any(works) {
                breaches.push(Breach::Idle(construct));
            }
        }
        for &construct in &self.forbidden {
            if let Some(used) = of(construct).next() {
                let line = program.source.line(used.place);
                breaches.push(Breach::Has { construct, line });
            }
        }
        let commands = commands_in(program);
        if let Some(most) = self.most_commands.filter(|&most| commands > most) {
            breaches.push(Breach::TooLong { commands, most });
        }
        breaches
    }
}
