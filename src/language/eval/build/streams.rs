//! `ввод` and `вывод`.

use std::fmt::Write;

use super::{Builder, ExprFn, ScalarFn, StatementFn};
use crate::base::diagnostic::Limit;
use crate::base::limits;
use crate::base::source::Span;
use crate::language::eval::Event;
use crate::language::eval::machine::{Eval, Machine};
use crate::language::library::{Stream, Value};
use crate::language::sema::ir::{Expr, Place, Printed};
use crate::language::types::Type;

struct OutputItem {
    value: ExprFn<Value>,
    kind: Type,
    width: Option<ScalarFn>,
    decimals: Option<ScalarFn>,
    /// With the width and the decimals.
    span: Span,
    value_span: Span,
}

impl OutputItem {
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

struct Evaluated {
    value: Value,
    kind: Type,
    width: Option<usize>,
    decimals: Option<usize>,
}

impl Evaluated {
    fn write(&self, text: &mut String) {
        // Writing to a string cannot fail.
        let _ = match (self.kind, self.width, self.decimals) {
            (_, width, Some(decimals)) => {
                let width = width.unwrap_or(0);
                write!(text, "{:>width$.decimals$}", self.value.real())
            }
            (_, Some(width), _) => write!(text, "{:>width$}", self.value.printed(self.kind)),
            (Type::Int, ..) => write!(text, "{}", self.value.int()),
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
        let mut item = |Printed {
                            value,
                            width,
                            decimals,
                        }: &Printed| {
            let span = decimals
                .iter()
                .chain(width)
                .next()
                .map_or(value.span, |last| value.span.to(last.span));
            let [width, decimals] =
                [width, decimals].map(|number| number.as_ref().map(|number| self.node(number)));
            OutputItem {
                value: self.value(value),
                kind: value.kind,
                width,
                decimals,
                span,
                value_span: value.span,
            }
        };
        let items: Vec<_> = items.iter().map(&mut item).collect();
        Box::new(move |machine| {
            let stream = named_stream(machine, file.as_ref())?;
            // An item may call an algorithm that prints, and KuMir lets it print first.
            let mut evaluated = Vec::with_capacity(items.len());
            for item in &items {
                evaluated.push(item.evaluate(machine)?);
            }
            let stream = stream.unwrap_or(machine.host.streams.output);
            for (item, evaluated) in items.iter().zip(evaluated) {
                let mut text = std::mem::take(&mut machine.host.scratch);
                text.clear();
                evaluated.write(&mut text);
                let outcome = machine.host.print(stream, &text, item.value_span);
                machine.host.scratch = text;
                machine.after_work(span, outcome)?;
            }
            Ok(())
        })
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
