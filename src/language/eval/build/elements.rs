//! Reading and writing the elements of tables.

use super::indices::Index;
use super::scalars::{Leaf, Operand, with_leaves, with_operand};
use super::{Builder, ExprFn, Parent, Scalar, ScalarFn, StatementFn};
use crate::language::eval::machine::layout::{Dimension, Layout};
use crate::language::eval::machine::slots::{Slot, address_word};
use crate::language::eval::machine::{Eval, Halt, Machine};
use crate::language::library::{RuntimeError, Word};
use crate::language::sema::ir;
use crate::language::sema::ir::{Expr, Place, TABLE_SLOTS};

/// The address of an element, if each of its indices lies within the bounds.
#[inline(always)]
fn locate(
    layout: &[Word; TABLE_SLOTS],
    index: impl Fn(usize) -> i64,
    dimensions: usize,
) -> Option<usize> {
    let strides = [layout[1].high(), layout[3].low()];
    let mut address = layout[1].low() as usize;
    for dimension in 0..dimensions {
        let bounds = layout[2 * dimension];
        let offset = (index(dimension) - i64::from(bounds.int())).cast_unsigned();
        if offset >= u64::from(bounds.high()) {
            return None;
        }
        let is_last = dimension + 1 == dimensions;
        let stride = if is_last { 1 } else { strides[dimension] };
        address += offset as usize * stride as usize;
    }
    Some(address)
}

#[inline(always)]
fn locate_in<const N: usize>(machine: &Machine, table: &Slot, indices: [i32; N]) -> Option<usize> {
    locate(table.layout(machine)?, |at| indices[at].into(), N)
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

/// `т[i]` or `м[i, j + 1]`, all in registers. The first is so common that some parents take it in.
#[derive(Clone, Copy)]
pub(super) struct Element<const N: usize = 1> {
    first_register: u8,
    indices: [Index; N],
    table: Slot,
}

impl<const N: usize> Element<N> {
    #[inline(always)]
    fn address(&self, machine: &Machine) -> Option<usize> {
        let layout = machine.registers[usize::from(self.first_register)..].first_chunk()?;
        locate(
            layout,
            |dimension| self.indices[dimension].unchecked(machine),
            N,
        )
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
        let mut values = [0; N];
        for (value, index) in values.iter_mut().zip(&self.indices) {
            match index.checked(machine) {
                Ok(known) => *value = known,
                Err(halt) => return halt,
            }
        }
        missing(machine, &self.table, values)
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

fn two(i: Leaf, j: Leaf) -> impl Indices<2> {
    #[inline(always)]
    move |machine: &mut Machine| Ok([i.evaluate(machine)?.int(), j.evaluate(machine)?.int()])
}

fn three([i, j, k]: [impl Scalar; 3]) -> impl Indices<3> {
    move |machine: &mut Machine| Ok([i(machine)?.int(), j(machine)?.int(), k(machine)?.int()])
}

/// Gives `$body` the place's indices, compiled for their number.
macro_rules! with_indices {
    ($builder:ident, $place:ident, |$indices:ident| $body:expr) => {
        match $place.indices.as_slice() {
            [i] => {
                let $indices = one($builder.scalar(i));
                $body
            }
            [i, j] => {
                let $indices = two($builder.leaf(i), $builder.leaf(j));
                $body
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
        match locate_in(machine, &table, indices).and_then(|address| machine.words.get(address)) {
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
        match locate_in(machine, &table, indices).and_then(|address| machine.words.get_mut(address))
        {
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
        let found = locate_in(machine, &table, indices)
            .filter(|&address| !needs_text || machine.texts[address].is_some());
        found.ok_or_else(|| missing(machine, &table, indices))
    })
}

impl Builder<'_> {
    pub(super) fn element<P: Parent>(&mut self, place: &Place, parent: P) -> P::Built {
        if let Some(element) = self.plain_place::<1>(place) {
            return parent.adopt(element.reader());
        }
        if let Some(element) = self.plain_place::<2>(place) {
            return parent.adopt(element.reader());
        }
        let table = self.slot_of(place);
        with_indices!(self, place, |indices| parent.adopt(reader(table, indices)))
    }

    pub(super) fn plain_element(&self, expr: &Expr) -> Option<Element> {
        match &expr.node {
            ir::Node::Read(place) if !self.keeping => self.plain_place(place),
            _ => None,
        }
    }

    fn plain_place<const N: usize>(&self, place: &Place) -> Option<Element<N>> {
        let indices = place.indices.iter().map(|index| self.usual_index(index));
        let indices = indices.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        let table = self.slot_of(place);
        Some(Element {
            first_register: table.register?,
            indices,
            table,
        })
    }

    pub(super) fn assign_element(&mut self, place: &Place, value: Operand) -> StatementFn {
        if let Some(element) = self.plain_place::<1>(place) {
            return with_operand!(|value| element.writer(value));
        }
        if let Some(element) = self.plain_place::<2>(place) {
            return with_operand!(|value| element.writer(value));
        }
        let table = self.slot_of(place);
        with_indices!(self, place, |indices| with_operand!(|value| writer(
            table, indices, value
        )))
    }

    /// The address of an element, for a parameter that refers to it.
    pub(super) fn element_reference(&self, place: &Place) -> Option<ScalarFn> {
        let element = self.plain_place::<1>(place)?;
        Some(ScalarFn::new(move |machine| {
            match element.address(machine) {
                Some(address) => Ok(address_word(address)),
                None => Err(element.fail(machine)),
            }
        }))
    }

    /// With `needs_text`, fails also where the string there has no value.
    pub(super) fn find_element(&mut self, place: &Place, needs_text: bool) -> ExprFn<usize> {
        let table = self.slot_of(place);
        with_indices!(self, place, |indices| finder(table, indices, needs_text))
    }
}
