//! Creating tables, and fitting a table parameter to its bounds.

use super::blocks::Command;
use super::scalars::{Leaf, with_leaves};
use super::{Builder, ExprFn, StatementFn};
use crate::base::source::Span;
use crate::language::eval::machine::layout::Layout;
use crate::language::eval::machine::slots::Slot;
use crate::language::eval::machine::{Eval, Machine};
use crate::language::library::{RuntimeError, Value, Word};
use crate::language::sema::ir::{Expr, Values, VariableId};
use crate::language::types::Type;

type BoundFns = Vec<(Leaf, Leaf)>;

/// A table's starting values: each with its offsets from the low bounds.
type Starts = Vec<(Vec<u32>, ExprFn<Value>)>;

impl Builder<'_> {
    pub(super) fn main_tables(&mut self) -> StatementFn {
        let tree = self.tree;
        let parameters = tree
            .main
            .iter()
            .flat_map(|&main| &tree.algorithm(main).parameters);
        let tables = parameters.filter(|parameter| !parameter.bounds.is_empty());
        let mut commands = Vec::new();
        for table in tables {
            let span = tree.variable(table.variable).span;
            commands.push(Command::free(self.create_table(
                table.variable,
                &table.bounds,
                None,
                span,
            )));
        }
        self.join(commands, 0)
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

    /// The elements of a table of one dimension, for a built-in. Each must have a value.
    pub(super) fn table_copy(&mut self, table: VariableId, span: Span) -> ExprFn<Value> {
        let table = self.slot(table, span);
        Box::new(move |machine| {
            let layout = Layout::read(machine, table.address(machine));
            let elements = Vec::from_iter(layout.addresses(1).map(|at| machine.words[at]));
            machine.host.work += elements.len();
            if let Some(offset) = elements.iter().position(|&word| word == Word::UNSET) {
                let name = &machine.variable(table.variable).name;
                let index = i64::from(layout.dimensions[0].low) + offset as i64;
                let error = RuntimeError::UnsetElement(format!("{name}[{index}]"));
                return Err(machine.fail(error, span));
            }
            Ok(Value::Table(elements.into()))
        })
    }

    /// Leaves one dimension of a table parameter only the indices that its own bounds allow too.
    pub(super) fn narrow_table(
        &mut self,
        table: VariableId,
        dimension: usize,
        (low, high): &(Expr, Expr),
    ) -> StatementFn {
        let table = self.slot(table, self.tree.variable(table).span);
        let low = self.leaf(low);
        let high = self.leaf(high);
        with_leaves!(|low, high| Box::new(move |machine| {
            let low = low(machine)?.int();
            let high = high(machine)?.int();
            // Most parameters have just the bounds of the table that is passed.
            let length = i64::from(high) - i64::from(low) + 1;
            let own = table.layout(machine).map(|words| words[2 * dimension]);
            if !own.is_some_and(|own| own.int() == low && i64::from(own.high()) == length) {
                narrow(machine, table.address(machine), dimension, low, high);
            }
            Ok(())
        }))
    }
}

#[inline(never)]
fn narrow(machine: &mut Machine, slot: usize, dimension: usize, low: i32, high: i32) {
    let mut layout = Layout::read(machine, slot);
    let dimension = &mut layout.dimensions[dimension];
    let low = low.max(dimension.low);
    let length = (i64::from(high).min(dimension.high()) - i64::from(low) + 1).max(0) as u32;
    if length > 0 {
        layout.first += low.abs_diff(dimension.low) * dimension.stride;
    }
    dimension.low = low;
    dimension.length = length;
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
