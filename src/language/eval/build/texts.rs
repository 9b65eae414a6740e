//! Expressions of type `лит`, and assignments to strings and their parts.

use std::ops::Range;

use super::scalars::with_leaves;
use super::{Builder, ExprFn, ScalarFn, StatementFn};
use crate::base::source::Span;
use crate::language::eval::Event;
use crate::language::eval::machine::{Eval, Machine};
use crate::language::library::{RunResult, RuntimeError, Text, Value, Word};
use crate::language::sema::ir;
use crate::language::sema::ir::{Arithmetic, Expr, Place};
use crate::language::types::Type;

/// The offsets of the characters from `first` to `last`, or of the gap before `first` if reversed.
#[inline(always)]
fn range(first: i32, last: i32, length: usize) -> RunResult<Range<usize>> {
    let outside = |index| Err(RuntimeError::OutsideText { index, length }.into());
    match (first, last) {
        _ if last < first => {
            let gap = (first.max(1) as usize - 1).min(length);
            Ok(gap..gap)
        }
        (..1, _) => outside(first),
        _ if last as usize > length => outside(last),
        _ => Ok(first as usize - 1..last as usize),
    }
}

/// What is added to the end of a string. A single character needs no string of its own.
enum Tail {
    Char(ScalarFn),
    Texts(Vec<ExprFn<Text>>),
}

impl Tail {
    /// `before` runs once the tail is known, and may let go of another reference to the head.
    #[inline(always)]
    fn append(
        &self,
        machine: &mut Machine,
        mut head: Text,
        span: Span,
        before: impl FnOnce(&mut Machine) -> Eval<()>,
    ) -> Eval<Text> {
        let end = head.len()..head.len();
        let outcome = match self {
            Self::Char(letter) => {
                let letter = letter.evaluate(machine)?.char();
                before(machine)?;
                machine.host.splice(&mut head, end, &[letter])
            }
            Self::Texts(parts) => {
                let mut tail = parts[0](machine)?;
                for part in &parts[1..] {
                    let part = part(machine)?;
                    let end = tail.len()..tail.len();
                    let outcome = machine.host.splice(&mut tail, end, &part);
                    machine.at(span, outcome)?;
                }
                before(machine)?;
                machine.host.splice(&mut head, end, &tail)
            }
        };
        machine.after_work(span, outcome.map(|()| head))
    }
}

impl Builder<'_> {
    pub(super) fn text(&mut self, expr: &Expr) -> ExprFn<Text> {
        let span = expr.span;
        let node: ExprFn<Text> = match &expr.node {
            ir::Node::Text(literal) => return self.literal(literal.clone()),
            ir::Node::Read(place) if place.indices.is_empty() => {
                let slot = self.slot_of(place);
                Box::new(move |machine| {
                    machine.texts[slot.target(machine)]
                        .clone()
                        .ok_or_else(|| slot.unset(machine))
                })
            }
            ir::Node::Read(place) => {
                let address = self.find_element(place, true);
                Box::new(move |machine| {
                    address(machine)
                        .map(|address| machine.texts[address].clone().unwrap_or_default())
                })
            }
            ir::Node::Widen(letter) => {
                let letter = self.scalar(letter);
                Box::new(move |machine| Ok(vec![letter(machine)?.char()].into()))
            }
            ir::Node::Slice(parts) => {
                let text = self.text(&parts[0]);
                let first = self.leaf(&parts[1]);
                let last = self.leaf(&parts[2]);
                with_leaves!(|first, last| Box::new(move |machine| {
                    let text = text(machine)?;
                    let first = first(machine)?.int();
                    let last = last(machine)?.int();
                    machine
                        .at(span, range(first, last, text.len()))
                        .map(|range| text.into_slice(range))
                }))
            }
            ir::Node::Call(call) => self.text_function(call),
            ir::Node::Keep(variable, operand) => {
                let slot = self.slot(*variable, span);
                let operand = self.text(operand);
                Box::new(move |machine| {
                    let text = operand(machine)?;
                    let address = slot.target(machine);
                    Ok(machine.texts[address].insert(text).clone())
                })
            }
            _ => {
                let (head, tail) = self.concatenation(expr);
                Box::new(move |machine| {
                    head(machine).and_then(|head| tail.append(machine, head, span, |_| Ok(())))
                })
            }
        };
        if self.keeping {
            Self::keep(expr, node, |text| Value::Text(text.clone()))
        } else {
            node
        }
    }

    fn literal(&mut self, literal: String) -> ExprFn<Text> {
        let index = self.text_constants;
        self.text_constants += 1;
        Box::new(move |machine| {
            if machine.constants.len() <= index {
                machine.constants.resize(index + 1, None);
            }
            Ok(machine.constants[index]
                .get_or_insert_with(|| literal.chars().collect())
                .clone())
        })
    }

    /// The first part of `а + б + в`, and all the others.
    fn concatenation(&mut self, mut head: &Expr) -> (ExprFn<Text>, Tail) {
        let mut others = Vec::new();
        while let ir::Node::Arithmetic(Arithmetic::Add, pair) = &head.node {
            others.push(&pair[1]);
            head = &pair[0];
        }
        let tail = match others.as_slice() {
            [
                Expr {
                    node: ir::Node::Widen(letter),
                    ..
                },
            ] => Tail::Char(self.node(letter)),
            _ => Tail::Texts(
                others
                    .into_iter()
                    .rev()
                    .map(|part| self.text(part))
                    .collect(),
            ),
        };
        (self.text(head), tail)
    }

    pub(super) fn assign_text(
        &mut self,
        place: &Place,
        value: &Expr,
        statement: Span,
    ) -> StatementFn {
        let address = self.address(place);
        let span = value.span;
        let store = move |machine: &mut Machine, address: usize, text: Text| {
            if machine.is_watched {
                machine.tell_always(
                    Event::Assigned(statement, &text.clone().into(), Type::Text),
                    statement,
                )?;
            }
            machine.texts[address] = Some(text);
            Ok(())
        };
        if !matches!(value.node, ir::Node::Arithmetic(..)) {
            let value = self.text(value);
            return Box::new(move |machine| {
                let text = value(machine)?;
                let address = address(machine)?;
                store(machine, address, text)
            });
        }
        // In `с := с + х` the old value is dropped first, so that the string grows in place.
        let (head, tail) = self.concatenation(value);
        Box::new(move |machine| {
            let head = head(machine)?;
            let mut target = 0;
            let text = tail.append(machine, head, span, |machine| {
                target = address(machine)?;
                machine.texts[target] = None;
                Ok(())
            })?;
            store(machine, target, text)
        })
    }

    pub(super) fn splice(
        &mut self,
        place: &Place,
        first: &Expr,
        last: Option<&Expr>,
        value: &Expr,
    ) -> StatementFn {
        let slot = self.slot_of(place);
        let address = if place.indices.is_empty() {
            self.address(place)
        } else {
            self.find_element(place, true)
        };
        let value = self.value(value);
        let first = self.scalar(first);
        let last = last.map(|last| self.scalar(last));
        Box::new(move |machine| {
            let value = value(machine)?;
            let address = address(machine)?;
            let first = first(machine)?.int();
            let last = last
                .as_ref()
                .map_or(Ok(first), |last| last(machine).map(Word::int))?;
            let Some(text) = &mut machine.texts[address] else {
                return Err(slot.unset(machine).into());
            };
            let letter = [value.word().char()];
            let new = if matches!(value, Value::Text(_)) {
                value.chars()
            } else {
                &letter
            };
            let outcome = range(first, last, text.len())
                .and_then(|range| machine.host.splice(text, range, new));
            Ok(machine.after_work(slot.span, outcome)?)
        })
    }

    pub(super) fn char_at(&mut self, [text, position]: &[Expr; 2], span: Span) -> ScalarFn {
        #[inline(always)]
        fn at(text: &[char], index: i32) -> RunResult<Word> {
            let letter = text.get((index as usize).wrapping_sub(1));
            Ok((*letter.ok_or(RuntimeError::OutsideText {
                index,
                length: text.len(),
            })?)
            .into())
        }
        match &text.node {
            // A variable is read where it lies, without taking a reference to its string.
            ir::Node::Read(place) if place.indices.is_empty() && !self.keeping => {
                let slot = self.slot_of(place);
                let position = self.leaf(position);
                with_leaves!(|position| ScalarFn::new(move |machine| {
                    let index = position(machine)?.int();
                    let Some(text) = &machine.texts[slot.target(machine)] else {
                        return Err(slot.unset(machine));
                    };
                    machine.at(span, at(text, index))
                }))
            }
            _ => {
                let text = self.text(text);
                let position = self.scalar(position);
                ScalarFn::new(move |machine| {
                    let text = text(machine)?;
                    let index = position(machine)?.int();
                    machine.at(span, at(&text, index))
                })
            }
        }
    }

    pub(super) fn length(&mut self, text: &Expr) -> ScalarFn {
        if let ir::Node::Read(place) = &text.node
            && place.indices.is_empty()
            && !self.keeping
        {
            let slot = self.slot_of(place);
            return ScalarFn::new(move |machine| match &machine.texts[slot.target(machine)] {
                Some(text) => Ok((text.len() as i32).into()),
                None => Err(slot.unset(machine)),
            });
        }
        let text = self.text(text);
        ScalarFn::new(move |machine| Ok((text(machine)?.len() as i32).into()))
    }
}
