//! The single edits of a program, each of which undoes one slip that pupils make.

use super::{Change, Correction};
use crate::actors;
use crate::base::diagnostic::Edit;
use crate::base::russian::quote;
use crate::base::source::{Source, Span};
use crate::language::eval::Executable;
use crate::language::library::{Aspect, Builtin, COLOURS, Colour, Effect};
use crate::language::sema::ir::{Call, Callee, Expr, LoopHead, Node, Statement, StatementKind};
use crate::language::sema::uses;
use crate::language::types::Type;

struct Collector<'a> {
    source: &'a Source,
    /// The actors' commands and questions that a pupil may use and that take no arguments.
    builtins: Vec<&'static Builtin>,
    found: Vec<Correction>,
}

/// Built-ins with arguments that are easily taken for each other.
const TWINS: [(&str, &str); 5] = [
    ("div", "mod"),
    ("imin", "imax"),
    ("min", "max"),
    ("вправо", "влево"),
    ("вперед", "назад"),
];

pub fn all(program: &Executable) -> Vec<Correction> {
    let builtins = program.tree.actors.iter().flat_map(|actor| actor.builtins);
    let builtins =
        builtins.filter(|builtin| builtin.parameters.is_empty() && !builtin.is_for_checkers());
    let mut collector = Collector {
        source: &program.source,
        builtins: builtins.collect(),
        found: Vec::new(),
    };

    let mut statements = Vec::new();
    for block in program.tree.blocks() {
        uses::walk(block, &mut |statement| statements.push(statement));
    }
    let mut blocks: Vec<&[Statement]> = program.tree.blocks().map(Vec::as_slice).collect();
    blocks.extend(statements.iter().flat_map(|statement| statement.blocks()));
    // A course's checker is in the tree too.
    let is_own = |statement: &Statement| program.source.is_in_main_file(statement.span);
    statements.retain(|statement| is_own(statement));
    blocks.retain(|block| block.iter().all(is_own));

    for statement in &statements {
        collector.replacements(statement);
    }
    for block in &blocks {
        collector.moves(block);
    }
    for statement in statements.iter().filter(|statement| is_command(statement)) {
        let advice = format!("уберите {}", collector.quoted(statement.span));
        collector.add(
            Change::Removal,
            statement.span,
            advice,
            [collector.removal(statement.span)],
        );
    }
    for block in &blocks {
        collector.insertions(block);
    }
    collector.found
}

fn edit(span: Span, text: impl Into<String>) -> Edit {
    Edit {
        span,
        text: text.into(),
    }
}

fn is_command(statement: &Statement) -> bool {
    matches!(
        statement.kind,
        StatementKind::Call(_) | StatementKind::Assign { .. } | StatementKind::Exit
    )
}

/// The clause that ends a statement: its `кц` or `все`, or else all of it.
fn last_clause(statement: &Statement) -> Span {
    match &statement.kind {
        StatementKind::Branch { end, .. } => *end,
        StatementKind::Loop(repeated) => repeated.end,
        _ => statement.span,
    }
}

impl Collector<'_> {
    fn add<const N: usize>(
        &mut self,
        change: Change,
        place: Span,
        advice: String,
        edits: [Edit; N],
    ) {
        self.found.push(Correction {
            change,
            line: self.source.line(place),
            edits: edits.into(),
            advice,
        });
    }

    fn quoted(&self, span: Span) -> String {
        quote(self.source.slice(span))
    }

    fn replace(&mut self, span: Span, text: &str) {
        let advice = format!("замените {} на {}", self.quoted(span), quote(text));
        let change = if text.parse::<i32>().is_ok() {
            Change::Number
        } else {
            Change::Word
        };
        self.add(change, span, advice, [edit(span, text)]);
    }

    /// What parts a new command from this clause: a line of its own, if the clause has one.
    fn separator(&self, clause: Span) -> String {
        let before = self
            .source
            .slice(self.source.line_around(clause).before().until(clause));
        if before.trim().is_empty() {
            format!("\n{before}")
        } else {
            "; ".to_owned()
        }
    }

    fn before(&self, clause: Span, command: &str) -> Edit {
        edit(
            clause.before(),
            format!("{command}{}", self.separator(clause)),
        )
    }

    fn after(&self, clause: Span, command: &str) -> Edit {
        edit(
            clause.after(),
            format!("{}{command}", self.separator(clause)),
        )
    }

    /// With its line, if it has one to itself.
    fn removal(&self, command: Span) -> Edit {
        let line = self.source.line_around(command);
        if self.source.slice(line).trim() == self.source.slice(command) && line.start() > 0 {
            return edit(Span::new(line.start() - 1, line.end()), "");
        }
        edit(command, "")
    }

    fn replacements(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Call(call) => self.other_builtins(call),
            StatementKind::Branch {
                arms,
                otherwise: None,
                end,
            } if let [arm] = &arms[..]
                && let Some(first) = arm.body.first() =>
            {
                let condition = self.source.slice(arm.condition.span);
                let heading = edit(
                    statement.span.before().until(first.span),
                    format!("нц пока {condition}{}", self.separator(first.span)),
                );
                self.add(
                    Change::Construct,
                    statement.span,
                    "вместо «если» нужен цикл «нц пока»".into(),
                    [heading, edit(*end, "кц")],
                );
            }
            StatementKind::Loop(repeated)
                if let (LoopHead::While(condition), None) = (&repeated.head, &repeated.until) =>
            {
                let heading = edit(
                    statement.span,
                    format!("если {} то", self.source.slice(condition.span)),
                );
                self.add(
                    Change::Construct,
                    statement.span,
                    "вместо цикла нужно «если»".into(),
                    [heading, edit(repeated.end, "все")],
                );
            }
            _ => {}
        }
        for expr in statement.expressions() {
            self.expression(expr);
        }
    }

    fn expression(&mut self, expr: &Expr) {
        match &expr.node {
            _ if let Some(colour) = COLOURS.find(self.source.slice(expr.span))
                && expr.kind == Type::Colour =>
            {
                self.other_colours(expr.span, colour)
            }
            Node::Call(call) => self.other_builtins(call),
            Node::Compare(_, operands) => {
                self.other_signs(operands, &["=", "<>", "<", ">", "<=", ">="])
            }
            Node::Arithmetic(_, operands) => self.other_signs(operands, &["+", "-", "*", "/"]),
            Node::And(operands) => self.connective(operands, "и", "или"),
            Node::Or(operands) => self.connective(operands, "или", "и"),
            Node::Constant(_) if let Ok(number) = self.source.slice(expr.span).parse::<i32>() => {
                for near in [number.saturating_sub(1), number.saturating_add(1)] {
                    self.replace(expr.span, &near.to_string());
                }
            }
            _ => {}
        }
        for operand in expr.operands() {
            self.expression(operand);
        }
    }

    fn other_colours(&mut self, span: Span, own: &Builtin) {
        let colour = |builtin: &Builtin| builtin.value().map(Colour::of);
        for other in COLOURS.builtins {
            let is_usual_spelling = colour(other).and_then(Colour::name) == Some(other.name);
            if is_usual_spelling && colour(other) != colour(own) {
                self.replace(span, other.name);
            }
        }
    }

    fn other_signs(&mut self, [left, right]: &[Expr; 2], signs: &[&str]) {
        if left.span.end() > right.span.start() {
            return;
        }
        let written = self
            .source
            .slice(left.span.until(right.span))
            .trim_matches(['(', ')', ' ']);
        if signs.contains(&written) {
            for sign in signs.iter().filter(|&&sign| sign != written) {
                self.replace(self.source.span_of(written), sign);
            }
        }
    }

    fn connective(&mut self, [left, right]: &[Expr; 2], word: &str, other: &str) {
        // The links of `а < б < в` overlap, and have no word between them.
        if left.span.end() > right.span.start() {
            return;
        }
        let between = self.source.slice(left.span.until(right.span));
        if let Some(written) = between
            .split(|c: char| !c.is_alphabetic())
            .find(|&written| written == word)
        {
            self.replace(self.source.span_of(written), other);
        }
    }

    /// Another command; or the opposite question, and the same one about another side.
    fn other_builtins(&mut self, call: &Call) {
        let Callee::Builtin(own) = call.callee else {
            return;
        };
        let twin = TWINS
            .iter()
            .flat_map(|&(a, b)| [(a, b), (b, a)])
            .find(|&(name, _)| name == own.name);
        if let Some((name, other)) = twin.filter(|_| !own.parameters.is_empty())
            && let Some(written) = self.source.slice(call.span).get(..name.len())
        {
            self.replace(self.source.span_of(written), other);
        }
        if !self.builtins.iter().any(|builtin| builtin.name == own.name) {
            return;
        }
        if let Some(opposite) = actors::dialect().opposite(own.name) {
            self.replace(call.span, &opposite);
        }
        let last_word = |builtin: &Builtin| builtin.name.rsplit(' ').next();
        for other in self.builtins.clone() {
            let is_akin = match (own.result, other.result) {
                (None, None) => true,
                (Some(Type::Bool), Some(Type::Bool)) => last_word(own) == last_word(other),
                _ => false,
            };
            if is_akin && other.name != own.name {
                self.replace(call.span, other.name);
            }
        }
    }

    fn moves(&mut self, block: &[Statement]) {
        for pair in block.windows(2) {
            let first = &pair[0];
            let second = &pair[1];
            let [first_text, second_text] =
                [first, second].map(|statement| self.source.slice(statement.span));
            match (is_command(first), is_command(second)) {
                (true, true) if first_text != second_text => {
                    let advice = format!(
                        "поменяйте местами {} и {}",
                        quote(first_text),
                        quote(second_text)
                    );
                    self.add(
                        Change::Move,
                        first.span,
                        advice,
                        [edit(first.span, second_text), edit(second.span, first_text)],
                    );
                }
                (false, true)
                    if let Some(last) = first.blocks().last().and_then(|body| body.last()) =>
                {
                    let advice = format!(
                        "поставьте {} перед {}",
                        quote(second_text),
                        self.quoted(last_clause(first))
                    );
                    self.add(
                        Change::Move,
                        second.span,
                        advice,
                        [
                            self.after(last_clause(last), second_text),
                            self.removal(second.span),
                        ],
                    );
                }
                (true, false)
                    if let Some(inner) = second.blocks().first().and_then(|body| body.first()) =>
                {
                    let advice = format!(
                        "поставьте {} после {}",
                        quote(first_text),
                        self.quoted(second.span)
                    );
                    self.add(
                        Change::Move,
                        first.span,
                        advice,
                        [
                            self.removal(first.span),
                            self.before(inner.span, first_text),
                        ],
                    );
                }
                _ => {}
            }
        }
        for statement in block {
            self.moves_out_of(statement);
        }
    }

    fn moves_out_of(&mut self, statement: &Statement) {
        let bodies = statement.blocks();
        if let Some(last) = bodies.last().and_then(|body| body.last())
            && is_command(last)
        {
            let end = last_clause(statement);
            let command = self.source.slice(last.span);
            let advice = format!("поставьте {} после {}", quote(command), self.quoted(end));
            self.add(
                Change::Move,
                last.span,
                advice,
                [self.removal(last.span), self.after(end, command)],
            );
        }
        if let Some(first) = bodies.first().and_then(|body| body.first())
            && is_command(first)
        {
            let command = self.source.slice(first.span);
            let advice = format!(
                "поставьте {} перед {}",
                quote(command),
                self.quoted(statement.span)
            );
            self.add(
                Change::Move,
                first.span,
                advice,
                [
                    self.before(statement.span, command),
                    self.removal(first.span),
                ],
            );
        }
    }

    fn insertions(&mut self, block: &[Statement]) {
        let commands = self
            .builtins
            .iter()
            .filter(|builtin| matches!(builtin.effect, Effect::Changes(_)));
        let mut commands: Vec<_> = commands
            .filter(|command| command.parameters.is_empty())
            .collect();
        // A step back may make up for a forgotten paint, but is the stranger advice.
        commands.sort_by_key(|command| command.effect != Effect::Changes(Aspect::Paint));
        for name in commands
            .iter()
            .map(|command| command.name)
            .collect::<Vec<_>>()
        {
            if let Some(first) = block.first() {
                let advice = format!("перед {} допишите {}", self.quoted(first.span), quote(name));
                self.add(
                    Change::Insertion,
                    first.span,
                    advice,
                    [self.before(first.span, name)],
                );
            }
            for clause in block.iter().map(last_clause) {
                let advice = format!("после {} допишите {}", self.quoted(clause), quote(name));
                self.add(
                    Change::Insertion,
                    clause,
                    advice,
                    [self.after(clause, name)],
                );
            }
        }
    }
}
