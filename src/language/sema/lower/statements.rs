//! Commands.

use super::Lowerer;
use super::guesses::Expecting;
use super::mismatches::Role;
use super::places::{Target, not_writable};
use super::scope::Enclosing;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::source::Span;
use crate::language::sema::ir::{
    Arm, Assertion, Block, Expr, Loop, LoopHead, Otherwise, Place, Printed, Statement,
    StatementKind,
};
use crate::language::syntax::ast::{ExprKind, StatementKind as Written};
use crate::language::syntax::{Repair, ast};
use crate::language::types::Type;

impl Lowerer<'_> {
    pub(super) fn block(&mut self, statements: &[ast::Statement]) -> Block {
        let mut block = Vec::with_capacity(statements.len());
        for statement in statements {
            self.statement(statement, &mut block);
        }
        block
    }

    fn inner_block(&mut self, statement: Span, body: Span, statements: &[ast::Statement]) -> Block {
        self.blocks.push(Enclosing { statement, body });
        let block = self.block(statements);
        self.blocks.pop();
        block
    }

    pub(super) fn statement(&mut self, statement: &ast::Statement, block: &mut Block) {
        let span = statement.span;
        let kind = match &statement.kind {
            Written::Declare(declarators) => return self.declare(declarators, span, block),
            Written::Assign { target, value } => self.assign(target, value),
            Written::Bare(command) => self.command(command).map(StatementKind::Call),
            Written::Input(targets) => self.input(targets),
            Written::Output(items) => self.output(items),
            Written::Assert(conditions) => {
                self.assertion(conditions, span).map(StatementKind::Assert)
            }
            Written::Branch {
                arms,
                otherwise,
                end,
            } => self.branch(span, arms, otherwise.as_ref(), *end),
            Written::Loop {
                head,
                body,
                until,
                end,
            } => {
                let head = self.loop_head(head);
                let body = self.inner_block(span, span, body);
                let until = self.optional(until.as_ref(), Self::condition);
                head.zip(until).map(|(head, until)| {
                    StatementKind::Loop(Box::new(Loop {
                        head,
                        body,
                        until,
                        end: *end,
                    }))
                })
            }
            Written::Exit => Some(StatementKind::Exit),
            Written::Pause => Some(StatementKind::Pause),
            Written::Stop => Some(StatementKind::Stop),
            Written::Invalid => None,
        };
        if let Some(kind) = kind {
            block.push(Statement { kind, span });
        }
    }

    fn condition(&mut self, condition: &ast::Expr) -> Option<Expr> {
        self.expect(condition, Type::Bool, Role::Condition)
    }

    fn assign(&mut self, target: &ast::Expr, value: &ast::Expr) -> Option<StatementKind> {
        let Some(target) = self.target(target) else {
            return self.expression(value).and(None);
        };
        let value = self.assigned(value, self.type_of(&target))?;
        Some(match target {
            Target { place, part: None } => StatementKind::Assign { place, value },
            Target {
                place,
                part: Some((first, last)),
            } => StatementKind::Splice {
                place,
                first,
                last: last.map(Box::new),
                value,
            },
        })
    }

    pub(super) fn assertion(&mut self, conditions: &[ast::Expr], span: Span) -> Option<Assertion> {
        let conditions = self.each(conditions, Self::condition)?;
        // The comment starts on the assertion's line and goes on while only blanks lie between.
        let mut end = span;
        let later = &self.comments[self
            .comments
            .partition_point(|comment| comment.start() < span.end())..];
        let own = later.iter().take_while(|&&comment| {
            let gap = self.source.slice(end.until(comment));
            let line_ends = usize::from(end != span);
            end = comment;
            gap.chars().all(char::is_whitespace) && gap.matches('\n').count() <= line_ends
        });
        let lines =
            own.filter_map(|&comment| self.source.slice(comment).split("|@").next()?.get(1..));
        let comment = Some(lines.map(str::trim).collect::<Vec<_>>().join(" "))
            .filter(|comment| !comment.is_empty());
        Some(Assertion {
            span,
            conditions,
            comment,
        })
    }

    fn branch(
        &mut self,
        span: Span,
        arms: &[ast::Arm],
        otherwise: Option<&ast::Otherwise>,
        end: Span,
    ) -> Option<StatementKind> {
        let arms = self.each(arms, |this, arm| {
            let condition = this.condition(&arm.condition);
            let body = this.inner_block(span, arm.span, &arm.body);
            Some(Arm {
                span: arm.span,
                condition: condition?,
                body,
            })
        });
        let otherwise = otherwise.map(|arm| Otherwise {
            span: arm.span,
            body: self.inner_block(span, arm.span, &arm.body),
        });
        Some(StatementKind::Branch {
            arms: arms?,
            otherwise,
            end,
        })
    }

    fn loop_head(&mut self, head: &ast::LoopHead) -> Option<LoopHead> {
        match head {
            ast::LoopHead::Plain => Some(LoopHead::Plain),
            ast::LoopHead::Times(count) => self
                .expect(count, Type::Int, Role::Times)
                .map(LoopHead::Times),
            ast::LoopHead::While(condition) => self.condition(condition).map(LoopHead::While),
            ast::LoopHead::For {
                counter,
                from,
                to,
                step,
            } => {
                let counter = self.counter(counter);
                let [from, to] =
                    [from, to].map(|bound| self.expect(bound, Type::Int, Role::Counter));
                let step = self.optional(step.as_ref(), |this, step| {
                    this.expect(step, Type::Int, Role::Counter)
                });
                Some(LoopHead::For {
                    counter: counter?,
                    from: from?,
                    to: to?,
                    step: step?.map(Box::new),
                })
            }
        }
    }

    fn counter(&mut self, counter: &ast::Expr) -> Option<Place> {
        let target = self.target(counter)?;
        if matches!(counter.kind, ExprKind::Result) {
            self.repairs.push(Repair::ResultAsCounter.at(counter.span));
        }
        match self.type_of(&target) {
            Type::Int if target.place.indices.is_empty() => Some(target.place),
            Type::Int => self.refuse(not_writable(counter.span)),
            found => self.refuse(self.wrong_type(Role::Counter, found, counter.span)),
        }
    }

    fn input(&mut self, items: &[ast::Expr]) -> Option<StatementKind> {
        let (file, items) = match items.split_first() {
            Some((first, rest)) if self.names_a_file(first) => {
                (Some(self.expression(first)?), rest)
            }
            _ => (None, items),
        };
        let targets = self.each(items, |this, item| match item.kind {
            ExprKind::NewLine => Some(None),
            ExprKind::Name { .. } | ExprKind::Index { .. } | ExprKind::Result => {
                match this.target(item)? {
                    target if this.type_of(&target) == Type::File => {
                        this.refuse(file_not_first(item.span))
                    }
                    Target { place, part: None } => Some(Some(place)),
                    _ => this.refuse(cannot_input(item.span)),
                }
            }
            _ => this.refuse(cannot_input(item.span)),
        });
        Some(StatementKind::Input {
            file,
            targets: targets?,
        })
    }

    fn output(&mut self, items: &[ast::Printed]) -> Option<StatementKind> {
        let mut items = self.each(items, Self::printed)?;
        let file = (items[0].value.kind == Type::File).then(|| items.remove(0).value);
        if let Some(file) = &file
            && items.is_empty()
        {
            self.repairs.push(Repair::OutputOfFileAlone.at(file.span));
        }
        match items.iter().find(|item| item.value.kind == Type::File) {
            Some(late) => self.refuse(file_not_first(late.value.span)),
            None => Some(StatementKind::Output { file, items }),
        }
    }

    fn printed(&mut self, item: &ast::Printed) -> Option<Printed> {
        let value = self.expression_for(&item.value, Expecting::Printed);
        let [width, decimals] = [&item.width, &item.decimals].map(|number| {
            self.optional(number.as_ref(), |this, number| {
                this.expect(number, Type::Int, Role::Width)
            })
        });
        let mut value = value?;
        let width = width?;
        let decimals = decimals?;
        match (&width, &decimals) {
            (_, Some(decimals)) if !value.kind.is_number() => {
                let slip = Diagnostic::new(E36, "знаки после точки бывают только у чисел")
                    .hint("оставьте одну ширину: вывод х:8");
                return self.refuse(slip.at(decimals.span));
            }
            (_, Some(_)) if value.kind == Type::Int => {
                let span = item.value.span;
                let repair = Repair::DecimalsOfInteger.at(span);
                self.repairs.push(
                    repair
                        .fixed_by(span.before(), "1.0 * (")
                        .fixed_by(span.after(), ")"),
                );
                value = value.widened(Type::Real);
            }
            (Some(width), None) if !value.kind.is_number() => {
                self.repairs.push(Repair::WidthOfText.at(width.span))
            }
            _ => {}
        }
        Some(Printed {
            value,
            width,
            decimals,
        })
    }
}

fn file_not_first(span: Span) -> Diagnostic {
    Diagnostic::new(E36, "файл должен стоять в списке первым")
        .hint("образец: вывод ф, \"текст\"")
        .at(span)
}

fn cannot_input(span: Span) -> Diagnostic {
    Diagnostic::new(E36, "сюда нельзя ввести значение")
        .hint(
            "вводят в величину или элемент таблицы; подсказку печатают отдельно, командой «вывод»",
        )
        .at(span)
}
