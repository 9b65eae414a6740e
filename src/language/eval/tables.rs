//! Tables. The elements lie on a stack; the table's slots say where, and within which bounds.

use super::machine::{Eval, Halt, Machine, Slot};
use super::scalars::{variable, with_leaves};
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
        let words = &machine.words[slot..slot + TABLE_SLOTS];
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
        machine.words[slot..slot + TABLE_SLOTS].copy_from_slice(&words);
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
    let slot = table.address(machine);
    let words = machine.words.get(slot..slot + TABLE_SLOTS)?;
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

type BoundFns = Vec<(ExprFn<Word>, ExprFn<Word>)>;

/// A table's starting values: each with its offsets from the low bounds.
type Starts = Vec<(Vec<u32>, ExprFn<Value>)>;

impl Builder<'_> {
    pub(super) fn element<P: Parent>(&mut self, place: &Place, parent: P) -> P::Built {
        let table = Slot::of(self.tree, place);
        with_indices!(self, place, |indices| parent.adopt(reader(table, indices)))
    }

    /// `т[i]`, which searches and sorts compare so often that a comparison takes it in.
    pub(super) fn plain_element(&self, expr: &Expr) -> Option<impl Scalar + use<>> {
        let ir::Node::Read(place) = &expr.node else {
            return None;
        };
        let [index] = place.indices.as_slice() else {
            return None;
        };
        Some(reader(
            Slot::of(self.tree, place),
            one(variable(self.plain_variable(index)?)),
        ))
    }

    pub(super) fn assign_element(
        &mut self,
        place: &Place,
        value: super::scalars::Leaf,
    ) -> StatementFn {
        let table = Slot::of(self.tree, place);
        with_indices!(self, place, |indices| with_leaves!(|value| writer(
            table, indices, value
        )))
    }

    pub(super) fn element_address(&mut self, place: &Place) -> ExprFn<usize> {
        self.find_element(place, false)
    }

    /// With `needs_text`, fails also where the string there has no value.
    pub(super) fn find_element(&mut self, place: &Place, needs_text: bool) -> ExprFn<usize> {
        let table = Slot::of(self.tree, place);
        with_indices!(self, place, |indices| finder(table, indices, needs_text))
    }

    fn bounds(&mut self, bounds: &[(Expr, Expr)]) -> BoundFns {
        bounds
            .iter()
            .map(|(low, high)| (self.scalar(low), self.scalar(high)))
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
        let table = Slot::new(self.tree, table, span);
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
        let table = Slot::new(self.tree, table, self.tree.variable(table).span);
        let bounds = self.bounds(bounds);
        Box::new(move |machine| {
            let mut layout = Layout::read(machine, table.address(machine));
            for ((low, high), dimension) in bounds.iter().zip(&mut layout.dimensions) {
                let low = low(machine)?.int().max(dimension.low);
                let length =
                    (i64::from(high(machine)?.int()).min(dimension.high()) - i64::from(low) + 1)
                        .max(0) as u32;
                if length > 0 {
                    layout.first += low.abs_diff(dimension.low) * dimension.stride;
                }
                dimension.low = low;
                dimension.length = length;
            }
            layout.write(machine, table.address(machine));
            Ok(())
        })
    }
}

fn create(machine: &mut Machine, table: &Slot, kind: Type, bounds: &BoundFns) -> Eval<Layout> {
    let mut layout = Layout::read(machine, table.address(machine));
    for ((low, high), dimension) in bounds.iter().zip(&mut layout.dimensions) {
        let low = low(machine)?.int();
        let high = high(machine)?.int();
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
