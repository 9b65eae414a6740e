//! Tables. The elements lie on a stack; the table's slots say where, and within which bounds.

use super::machine::{Eval, Halt, Machine};
use super::scalars::{Leaf, Operand, Register, with_leaves, with_operand};
use super::slots::Slot;
use super::{Builder, ExprFn, Parent, Scalar, StatementFn};
use crate::base::source::Span;
use crate::language::library::{RuntimeError, Value, Word};
use crate::language::sema::ir;
use crate::language::sema::ir::{Expr, Place, TABLE_SLOTS, Values, VariableId};
use crate::language::types::Type;

#[derive(Clone, Copy, Default)]
struct Dimension {
    low: i32,
    length: u32,
    stride: u32,
}

impl Dimension {
    fn high(self) -> i64 {
        i64::from(self.low) + i64::from(self.length) - 1
    }
}

/// A table's slots, unpacked. A parameter may see only a part of its storage.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    dimensions: [Dimension; 3],
    /// The address of the element with the lowest indices.
    first: u32,
    /// The whole storage; empty until the table is created.
    pub start: usize,
    pub size: usize,
}

impl Layout {
    pub fn read(machine: &Machine, slot: usize) -> Self {
        let words = &machine.words_at(slot)[..TABLE_SLOTS];
        let dimension = |bounds: Word, stride| Dimension {
            low: bounds.int(),
            length: bounds.high(),
            stride,
        };
        let dimensions = [
            dimension(words[0], words[1].high()),
            dimension(words[2], words[3].low()),
            dimension(words[4], 1),
        ];
        Self {
            dimensions,
            first: words[1].low(),
            start: words[5].low() as usize,
            size: words[5].high() as usize,
        }
    }

    /// What one dimension needs comes first, so that its element is found in two words.
    pub fn write(&self, machine: &mut Machine, slot: usize) {
        let [a, b, c] = self.dimensions;
        let bounds =
            |dimension: Dimension| Word::pair(dimension.low.cast_unsigned(), dimension.length);
        let storage = Word::pair(self.start as u32, self.size as u32);
        let words = [
            bounds(a),
            Word::pair(self.first, a.stride),
            bounds(b),
            Word::pair(b.stride, 0),
            bounds(c),
            storage,
        ];
        machine.words_at_mut(slot)[..TABLE_SLOTS].copy_from_slice(&words);
    }

    /// The same view of a copy of the storage.
    pub fn moved_to(self, start: usize) -> Self {
        Self {
            first: (self.first as usize - self.start + start) as u32,
            start,
            ..self
        }
    }

    /// The lowest and the highest index of each dimension.
    pub fn bounds(self, dimensions: usize) -> Vec<(i64, i64)> {
        let used = self.dimensions[..dimensions].iter();
        used.map(|dimension| (dimension.low.into(), dimension.high()))
            .collect()
    }

    /// The visible elements, row by row.
    pub fn addresses(self, dimensions: usize) -> impl Iterator<Item = usize> {
        let count = self.dimensions[..dimensions]
            .iter()
            .map(|dimension| dimension.length as usize)
            .product();
        (0..count).map(move |mut number| {
            let mut address = self.first as usize;
            for dimension in self.dimensions[..dimensions].iter().rev() {
                address += number % dimension.length as usize * dimension.stride as usize;
                number /= dimension.length as usize;
            }
            address
        })
    }
}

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

type BoundFns = Vec<(Leaf, Leaf)>;

/// A table's starting values: each with its offsets from the low bounds.
type Starts = Vec<(Vec<u32>, ExprFn<Value>)>;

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

    fn bounds(&mut self, bounds: &[(Expr, Expr)]) -> BoundFns {
        bounds
            .iter()
            .map(|(low, high)| (self.leaf(low), self.leaf(high)))
            .collect()
    }

    fn starts(&mut self, values: &Values, path: &[u32], starts: &mut Starts) {
        let further = |offset| [path, &[offset]].concat();
        match values {
            Values::Row(row) => starts.extend(
                (0..)
                    .zip(row)
                    .map(|(offset, value)| (further(offset), self.value(value))),
            ),
            Values::Rows(rows) => {
                for (offset, row) in (0..).zip(rows) {
                    self.starts(row, &further(offset), starts);
                }
            }
        }
    }

    pub(super) fn create_table(
        &mut self,
        table: VariableId,
        bounds: &[(Expr, Expr)],
        values: Option<&Values>,
        span: Span,
    ) -> StatementFn {
        let kind = self.tree.variable(table).kind;
        let table = self.slot(table, span);
        let bounds = self.bounds(bounds);
        let mut starts = Vec::new();
        if let Some(values) = values {
            self.starts(values, &[], &mut starts);
        }
        Box::new(move |machine| {
            let layout = create(machine, &table, kind, &bounds)?;
            for (offsets, value) in &starts {
                let along = || offsets.iter().zip(layout.dimensions);
                if along().any(|(&offset, dimension)| offset >= dimension.length) {
                    return Err(machine.fail(RuntimeError::TooManyValues, span).into());
                }
                let (within, value): (u32, _) = (
                    along()
                        .map(|(offset, dimension)| offset * dimension.stride)
                        .sum(),
                    value(machine)?,
                );
                machine.store(kind, (layout.first + within) as usize, value);
            }
            Ok(machine.after_work(span, Ok(()))?)
        })
    }

    /// Leaves a table parameter only the indices that its own bounds allow too.
    pub(super) fn narrow_table(
        &mut self,
        table: VariableId,
        bounds: &[(Expr, Expr)],
    ) -> StatementFn {
        let table = self.slot(table, self.tree.variable(table).span);
        let bounds = self.bounds(bounds);
        Box::new(move |machine| {
            let mut wanted = [(0, 0); 3];
            for ((low, high), wanted) in bounds.iter().zip(&mut wanted) {
                *wanted = (low.evaluate(machine)?.int(), high.evaluate(machine)?.int());
            }
            let wanted = &wanted[..bounds.len()];
            // Most parameters have just the bounds of the table that is passed.
            let is_own = |(&(low, high), &own): (&(i32, i32), &Word)| {
                low == own.int() && i64::from(high) - i64::from(low) + 1 == i64::from(own.high())
            };
            if !table
                .layout(machine)
                .is_some_and(|words| wanted.iter().zip(words.iter().step_by(2)).all(is_own))
            {
                narrow(machine, table.address(machine), wanted);
            }
            Ok(())
        })
    }
}

fn narrow(machine: &mut Machine, slot: usize, bounds: &[(i32, i32)]) {
    let mut layout = Layout::read(machine, slot);
    for (&(low, high), dimension) in bounds.iter().zip(&mut layout.dimensions) {
        let low = low.max(dimension.low);
        let length = (i64::from(high).min(dimension.high()) - i64::from(low) + 1).max(0) as u32;
        if length > 0 {
            layout.first += low.abs_diff(dimension.low) * dimension.stride;
        }
        dimension.low = low;
        dimension.length = length;
    }
    layout.write(machine, slot);
}

fn create(machine: &mut Machine, table: &Slot, kind: Type, bounds: &BoundFns) -> Eval<Layout> {
    let mut layout = Layout::read(machine, table.address(machine));
    for ((low, high), dimension) in bounds.iter().zip(&mut layout.dimensions) {
        let low = low.evaluate(machine)?.int();
        let high = high.evaluate(machine)?.int();
        if low > high {
            return Err(machine.fail(RuntimeError::EmptyRange { low, high }, table.span));
        }
        dimension.low = low;
        dimension.length = high.abs_diff(low).saturating_add(1);
    }
    let mut size = 1usize;
    for dimension in layout.dimensions[..bounds.len()].iter_mut().rev() {
        dimension.stride = size as u32;
        size = size.saturating_mul(dimension.length as usize);
    }
    // A declaration in a loop takes its old storage again, or one with room to grow.
    if size <= layout.size {
        machine.clear(kind, layout.start, size);
    } else {
        layout.size = size.max(2 * layout.size);
        layout.start = machine.push_cells(kind, layout.size, table.span)?;
    }
    layout.first = layout.start as u32;
    layout.write(machine, table.address(machine));
    Ok(layout)
}
