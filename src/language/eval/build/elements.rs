//! Reading and writing the elements of tables.

use super::scalars::{Operand, Register, with_leaves, with_operand};
use super::{Builder, ExprFn, Parent, Scalar, StatementFn};
use crate::language::eval::machine::layout::{Dimension, Layout};
use crate::language::eval::machine::slots::Slot;
use crate::language::eval::machine::{Eval, Halt, Machine};
use crate::language::library::{RuntimeError, Word};
use crate::language::sema::ir;
use crate::language::sema::ir::{Expr, Place};

/// An index's distance from the low bound, if it lies within the bounds.
#[inline(always)]
fn offset(bounds: Word, index: i32) -> Option<usize> {
    let offset = index.wrapping_sub(bounds.int()).cast_unsigned();
    (offset < bounds.high()).then_some(offset as usize)
}

#[inline(always)]
fn locate<const N: usize>(machine: &Machine, table: &Slot, indices: [i32; N]) -> Option<usize> {
    let words = table.layout(machine)?;
    let within = match *indices.as_slice() {
        [i] => offset(words[0], i)?,
        [i, j] => offset(words[0], i)? * words[1].high() as usize + offset(words[2], j)?,
        [i, j, k] => {
            offset(words[0], i)? * words[1].high() as usize
                + offset(words[2], j)? * words[3].low() as usize
                + offset(words[4], k)?
        }
        _ => return None,
    };
    Some(words[1].low() as usize + within)
}

/// Fails for an element that is not there or has no value.
#[cold]
#[inline(never)]
fn missing<const N: usize>(machine: &mut Machine, table: &Slot, indices: [i32; N]) -> Halt {
    let name = machine.variable(table.variable).name.clone();
    let layout = Layout::read(machine, table.address(machine));
    let is_outside = |&(index, dimension): &(i32, Dimension)| {
        index < dimension.low || i64::from(index) > dimension.high()
    };
    let error = match indices.into_iter().zip(layout.dimensions).find(is_outside) {
        _ if layout.size == 0 => RuntimeError::Undeclared(name),
        Some((index, dimension)) => RuntimeError::OutOfBounds {
            table: name,
            index,
            low: dimension.low,
            high: dimension.high() as i32,
        },
        None => RuntimeError::UnsetElement(format!(
            "{name}[{}]",
            indices.map(|index| index.to_string()).join(", ")
        )),
    };
    machine.fail(error, table.span)
}

/// `т[i]`, with both in registers. It is so common that some parents take it in.
#[derive(Clone, Copy)]
pub(super) struct Element {
    first_register: u8,
    index: Register,
    table: Slot,
}

impl Element {
    #[inline(always)]
    fn address(&self, machine: &Machine) -> Option<usize> {
        let layout = &machine.registers[usize::from(self.first_register)..];
        let index = machine.registers[usize::from(self.index.index)];
        let offset = offset(layout[0], index.int()).filter(|_| index != Word::UNSET)?;
        Some(layout[1].low() as usize + offset)
    }

    /// [`Word::UNSET`] where there is no such value, for whatever reason.
    #[inline(always)]
    pub fn word(&self, machine: &Machine) -> Word {
        let word = self
            .address(machine)
            .and_then(|address| machine.words.get(address));
        word.copied().unwrap_or(Word::UNSET)
    }

    fn writer(self, value: impl Scalar) -> StatementFn {
        Box::new(move |machine| {
            let value = value(machine)?;
            match self
                .address(machine)
                .and_then(|address| machine.words.get_mut(address))
            {
                Some(element) => *element = value,
                None => return Err(self.fail(machine).into()),
            }
            Ok(())
        })
    }

    #[cold]
    #[inline(never)]
    fn fail(&self, machine: &mut Machine) -> Halt {
        match self.index.read(machine) {
            Ok(index) => missing(machine, &self.table, [index.int()]),
            Err(halt) => halt,
        }
    }

    pub fn reader(self) -> impl Scalar {
        #[inline(always)]
        move |machine: &mut Machine| match self.word(machine) {
            Word::UNSET => Err(self.fail(machine)),
            word => Ok(word),
        }
    }
}

trait Indices<const N: usize>: Fn(&mut Machine) -> Eval<[i32; N]> + Send + Sync + 'static {}
impl<const N: usize, F: Fn(&mut Machine) -> Eval<[i32; N]> + Send + Sync + 'static> Indices<N>
    for F
{
}

fn one(i: impl Scalar) -> impl Indices<1> {
    #[inline(always)]
    move |machine: &mut Machine| Ok([i(machine)?.int()])
}

fn two(i: impl Scalar, j: impl Scalar) -> impl Indices<2> {
    #[inline(always)]
    move |machine: &mut Machine| Ok([i(machine)?.int(), j(machine)?.int()])
}

fn three([i, j, k]: [ExprFn<Word>; 3]) -> impl Indices<3> {
    move |machine: &mut Machine| Ok([i(machine)?.int(), j(machine)?.int(), k(machine)?.int()])
}

/// Gives `$body` the place's indices, compiled for their number and their kinds of leaf.
macro_rules! with_indices {
    ($builder:ident, $place:ident, |$indices:ident| $body:expr) => {
        match $place.indices.as_slice() {
            [i] => {
                let i = $builder.leaf(i);
                with_leaves!(|i| {
                    let $indices = one(i);
                    $body
                })
            }
            [i, j] => {
                let i = $builder.leaf(i);
                let j = $builder.leaf(j);
                with_leaves!(|i, j| {
                    let $indices = two(i, j);
                    $body
                })
            }
            all => {
                let $indices = three([0, 1, 2].map(|at| $builder.scalar(&all[at])));
                $body
            }
        }
    };
}

fn reader<const N: usize>(table: Slot, indices: impl Indices<N>) -> impl Scalar {
    #[inline(always)]
    move |machine: &mut Machine| {
        let indices = indices(machine)?;
        match locate(machine, &table, indices).and_then(|address| machine.words.get(address)) {
            Some(&word) if word != Word::UNSET => Ok(word),
            _ => Err(missing(machine, &table, indices)),
        }
    }
}

fn writer<const N: usize>(
    table: Slot,
    indices: impl Indices<N>,
    value: impl Scalar,
) -> StatementFn {
    Box::new(move |machine| {
        let value = value(machine)?;
        let indices = indices(machine)?;
        match locate(machine, &table, indices).and_then(|address| machine.words.get_mut(address)) {
            Some(element) => *element = value,
            None => return Err(missing(machine, &table, indices).into()),
        }
        Ok(())
    })
}

fn finder<const N: usize>(
    table: Slot,
    indices: impl Indices<N>,
    needs_text: bool,
) -> ExprFn<usize> {
    Box::new(move |machine| {
        let indices = indices(machine)?;
        let found = locate(machine, &table, indices)
            .filter(|&address| !needs_text || machine.texts[address].is_some());
        found.ok_or_else(|| missing(machine, &table, indices))
    })
}

impl Builder<'_> {
    pub(super) fn element<P: Parent>(&mut self, place: &Place, parent: P) -> P::Built {
        if let Some(element) = self.plain_place(place) {
            return parent.adopt(element.reader());
        }
        let table = self.slot_of(place);
        with_indices!(self, place, |indices| parent.adopt(reader(table, indices)))
    }

    pub(super) fn plain_element(&self, expr: &Expr) -> Option<Element> {
        match &expr.node {
            ir::Node::Read(place) => self.plain_place(place),
            _ => None,
        }
    }

    fn plain_place(&self, place: &Place) -> Option<Element> {
        let [index] = place.indices.as_slice() else {
            return None;
        };
        let table = self.slot_of(place);
        Some(Element {
            first_register: table.register?,
            index: self.plain_variable(index)?,
            table,
        })
    }

    pub(super) fn assign_element(&mut self, place: &Place, value: Operand) -> StatementFn {
        if let Some(element) = self.plain_place(place) {
            return with_operand!(|value| element.writer(value));
        }
        let table = self.slot_of(place);
        with_indices!(self, place, |indices| with_operand!(|value| writer(
            table, indices, value
        )))
    }

    /// With `needs_text`, fails also where the string there has no value.
    pub(super) fn find_element(&mut self, place: &Place, needs_text: bool) -> ExprFn<usize> {
        let table = self.slot_of(place);
        with_indices!(self, place, |indices| finder(table, indices, needs_text))
    }
}
