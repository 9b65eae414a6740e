//! `ввод` and `вывод`.

use std::fmt::Write;

use super::{Builder, ExprFn, ScalarFn, StatementFn};
use crate::base::diagnostic::Limit;
use crate::base::limits;
use crate::base::source::Span;
use crate::language::eval::Event;
use crate::language::eval::machine::{Eval, Machine};
use crate::language::library::{Host, RunResult, Stream, Value};
use crate::language::sema::ir::{Expr, Node, Place, Printed};
use crate::language::types::Type;

struct OutputItem {
    content: Content,
    /// Of the value alone.
    span: Span,
}

enum Content {
    Literal(String),
    Computed(Computed),
}

struct Computed {
    value: ExprFn<Value>,
    kind: Type,
    width: Option<ScalarFn>,
    decimals: Option<ScalarFn>,
    /// With the width and the decimals.
    span: Span,
}

impl Computed {
    /// A negative number asks for nothing.
    fn count(&self, machine: &mut Machine, number: Option<&ScalarFn>) -> Eval<Option<usize>> {
        let number = number.map(|number| number.evaluate(machine)).transpose()?;
        match number.and_then(|number| usize::try_from(number.int()).ok()) {
            Some(count) if count > limits::OUTPUT_WIDTH => {
                Err(machine.fail(Limit::OutputWidth, self.span))
            }
            count => Ok(count),
        }
    }

    fn evaluate(&self, machine: &mut Machine) -> Eval<Evaluated> {
        Ok(Evaluated {
            value: (self.value)(machine)?,
            kind: self.kind,
            width: self.count(machine, self.width.as_ref())?,
            decimals: self.count(machine, self.decimals.as_ref())?,
        })
    }
}

/// An item of a `вывод` that waits for the others.
pub struct Evaluated {
    value: Value,
    kind: Type,
    width: Option<usize>,
    decimals: Option<usize>,
}

impl Evaluated {
    fn print(&self, host: &mut Host, stream: Stream, item: Span) -> RunResult<()> {
        if let (Type::Int, None, None) = (self.kind, self.width, self.decimals) {
            return host.print(stream, itoa::Buffer::new().format(self.value.int()), item);
        }
        let mut text = std::mem::take(&mut host.scratch);
        text.clear();
        self.write(&mut text);
        let outcome = host.print(stream, &text, item);
        host.scratch = text;
        outcome
    }

    fn write(&self, text: &mut String) {
        // Writing to a string cannot fail.
        let _ = match (self.kind, self.width, self.decimals) {
            (_, width, Some(decimals)) => {
                let width = width.unwrap_or(0);
                write!(text, "{:>width$.decimals$}", self.value.real())
            }
            (_, Some(width), _) => write!(text, "{:>width$}", self.value.printed(self.kind)),
            (Type::Text, ..) => self
                .value
                .chars()
                .iter()
                .try_for_each(|&c| text.write_char(c)),
            _ => text.write_str(&self.value.printed(self.kind)),
        };
    }
}

fn named_stream(machine: &mut Machine, file: Option<&ScalarFn>) -> Eval<Option<Stream>> {
    file.map(|file| file.evaluate(machine).map(Stream::from))
        .transpose()
}

impl Builder<'_> {
    pub(super) fn output(
        &mut self,
        file: Option<&Expr>,
        items: &[Printed],
        span: Span,
    ) -> StatementFn {
        let file = file.map(|file| self.node(file));
        let items: Vec<_> = items.iter().map(|item| self.output_item(item)).collect();
        Box::new(move |machine| {
            let stream = named_stream(machine, file.as_ref())?;
            // An item may call an algorithm that prints, and KuMir lets it print first.
            let mut values = std::mem::take(&mut machine.printed);
            for item in &items {
                if let Content::Computed(computed) = &item.content {
                    values.push(computed.evaluate(machine)?);
                }
            }

            let stream = stream.unwrap_or(machine.host.streams.output);
            let mut unprinted = values.iter();
            for item in &items {
                let outcome = match &item.content {
                    Content::Literal(text) => machine.host.print(stream, text, item.span),
                    Content::Computed(_) => match unprinted.next() {
                        Some(value) => value.print(&mut machine.host, stream, item.span),
                        None => Ok(()),
                    },
                };
                machine.after_work(span, outcome)?;
            }
            values.clear();
            machine.printed = values;
            Ok(())
        })
    }

    fn output_item(&mut self, item: &Printed) -> OutputItem {
        let Printed {
            value,
            width,
            decimals,
        } = item;
        let last = decimals.as_ref().or(width.as_ref());
        let content = match (&value.node, last) {
            (Node::Text(text), None) => Content::Literal(text.clone()),
            (Node::Constant(word), None) => {
                Content::Literal(Value::Word(*word).printed(value.kind))
            }
            _ => Content::Computed(Computed {
                width: width.as_ref().map(|width| self.node(width)),
                decimals: decimals.as_ref().map(|decimals| self.node(decimals)),
                value: self.value(value),
                kind: value.kind,
                span: last.map_or(value.span, |last| value.span.to(last.span)),
            }),
        };
        OutputItem {
            content,
            span: value.span,
        }
    }

    pub(super) fn input(
        &mut self,
        file: Option<&Expr>,
        targets: &[Option<Place>],
        span: Span,
    ) -> StatementFn {
        let file = file.map(|file| self.node(file));
        let mut target = |place: &Place| {
            (
                self.address(place),
                self.tree.variable(place.variable).kind,
                place.span,
            )
        };
        let targets: Vec<_> = targets
            .iter()
            .map(|place| place.as_ref().map(&mut target))
            .collect();
        Box::new(move |machine| {
            let stream =
                named_stream(machine, file.as_ref())?.unwrap_or(machine.host.streams.input);
            for target in &targets {
                let Some((address, kind, place)) = target else {
                    let outcome = machine.host.skip_line(stream);
                    machine.after_work(span, outcome)?;
                    continue;
                };
                let address = address(machine)?;
                let outcome = machine.host.read(stream, *kind);
                let value = machine.after_work(*place, outcome)?;
                if machine.is_watched {
                    machine.tell_always(Event::Assigned(span, &value, *kind), span)?;
                }
                machine.store(*kind, address, value);
            }
            Ok(())
        })
    }
}
