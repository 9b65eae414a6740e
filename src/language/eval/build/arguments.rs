//! How the arguments of a call get into its frame.

use super::indices::Index;
use super::scalars::{Leaf, with_leaves};
use super::{Builder, ScalarFn};
use crate::base::source::Span;
use crate::language::eval::machine::layout::Layout;
use crate::language::eval::machine::slots::address_word;
use crate::language::eval::machine::{Eval, Machine};
use crate::language::library::{Text, Word};
use crate::language::sema::ir::{
    AlgorithmId, Argument, Call, Expr, Home, Parameter, Place, TABLE_SLOTS, VariableId,
};
use crate::language::sema::uses::Usage;
use crate::language::types::{Mode, Type};

/// Fills a slot of the frame that starts at the given address, while the caller's is still current.
pub(super) type Pass = Box<dyn Fn(&mut Machine, usize) -> Eval<()> + Send + Sync>;

/// What one register of a small frame starts with.
#[repr(u8)]
pub(super) enum Filling {
    Node(ScalarFn),
    /// `н`, `н - 1` or `7`.
    Shifted(Index),
    /// A register as it is, such as a slot of a table or of a reference.
    Copy(u8),
}

fn passed(value: Leaf, slot: usize) -> Pass {
    with_leaves!(|value| Box::new(move |machine, base| {
        machine.words[base + slot] = value(machine)?;
        Ok(())
    }))
}

/// Gives an `арг` table of `вещ` or `лит` a copy of the table of `цел` or `сим` that was passed.
fn widened_copy(narrow: Type, wide: Type, slot: usize, span: Span) -> Pass {
    Box::new(move |machine, base| {
        let layout = Layout::read(machine, base + slot);
        let start = machine.push_cells(wide, layout.size, span)?;
        for offset in 0..layout.size {
            let value = match machine.words[layout.start + offset] {
                Word::UNSET => continue,
                word if narrow == Type::Int => f64::from(word.int()).into(),
                word => Text::from(vec![word.char()]).into(),
            };
            machine.store(wide, start + offset, value);
            if wide == Type::Text {
                let room = machine.host.reserve(0);
                machine.at(span, room)?;
            }
        }
        layout.moved_to(start).write(machine, base + slot);
        machine.after_work(span, Ok(()))
    })
}

impl Builder<'_> {
    pub(super) fn reference(&mut self, place: &Place) -> ScalarFn {
        if let Some(element) = self.element_reference(place) {
            return element;
        }
        let address = self.address(place);
        ScalarFn::new(move |machine| address(machine).map(address_word))
    }

    /// Whether each table of a call goes from registers to registers, with no copy of its elements.
    pub(super) fn passes_tables_as_they_are(&mut self, id: AlgorithmId, call: &Call) -> bool {
        let is_in_registers = |argument: &Argument| match argument {
            Argument::Table { table, .. } => self.register(*table).is_some(),
            _ => true,
        };
        call.arguments.iter().all(is_in_registers) && self.table_copies(id, call).is_empty()
    }

    fn filling(&mut self, value: &Expr) -> Filling {
        match self.usual_index(value).filter(|_| value.kind == Type::Int) {
            Some(shifted) => Filling::Shifted(shifted),
            None => Filling::Node(self.node(value)),
        }
    }

    /// One for each slot of the parameter.
    pub(super) fn fillings(&mut self, argument: &Argument) -> Vec<Filling> {
        match argument {
            Argument::Value(value) => vec![self.filling(value)],
            Argument::Reference(place) => {
                let is_passed_on = place.indices.is_empty() && !self.is_direct(place);
                match self.register(place.variable).filter(|_| is_passed_on) {
                    Some(register) => vec![Filling::Copy(register)],
                    None => vec![Filling::Node(self.reference(place))],
                }
            }
            Argument::Table { table, .. } => {
                let first = self.register(*table).into_iter();
                let slots = first.flat_map(|first| first..first + TABLE_SLOTS as u8);
                slots.map(Filling::Copy).collect()
            }
        }
    }

    pub(super) fn passes(&mut self, id: AlgorithmId, call: &Call) -> Vec<Pass> {
        let tree = self.tree;
        let pairs = call.arguments.iter().zip(&tree.algorithm(id).parameters);
        let mut passes: Vec<_> = pairs
            .map(|(argument, parameter)| {
                self.pass(argument, tree.variable(parameter.variable).slot)
            })
            .collect();
        passes.extend(self.table_copies(id, call));
        passes
    }

    /// They run once the parameters have their slots.
    fn table_copies(&mut self, id: AlgorithmId, call: &Call) -> Vec<Pass> {
        let tree = self.tree;
        let mut passes = Vec::new();
        for (argument, parameter) in call.arguments.iter().zip(&tree.algorithm(id).parameters) {
            let Argument::Table {
                table,
                mode: Mode::In,
            } = argument
            else {
                continue;
            };
            let narrow = tree.variable(*table).kind;
            let wide = tree.variable(parameter.variable);
            if narrow == wide.kind {
                passes.extend(self.copy_if_shared(id, parameter, call.span));
            } else {
                passes.push(widened_copy(narrow, wide.kind, wide.slot, call.span));
            }
        }
        passes
    }

    fn pass(&mut self, argument: &Argument, slot: usize) -> Pass {
        match argument {
            Argument::Value(value) if value.kind == Type::Text => {
                let text = self.text(value);
                Box::new(move |machine, base| {
                    let text = text(machine)?;
                    machine.words[base + slot] = address_word(machine.texts.len());
                    machine.texts.push(Some(text));
                    Ok(())
                })
            }
            Argument::Value(value) => passed(self.leaf(value), slot),
            Argument::Reference(place) => passed(Leaf::Other(self.reference(place)), slot),
            Argument::Table { table, .. } => {
                let table = self.slot(*table, Span::default());
                Box::new(move |machine, base| {
                    if let Some(&layout) = table.layout(machine) {
                        machine.words[base + slot..][..TABLE_SLOTS].copy_from_slice(&layout);
                    }
                    Ok(())
                })
            }
        }
    }

    /// An `арг` table behaves as a copy, but is copied only where the callee could change the
    /// original: through a global that it writes, or through another parameter.
    fn copy_if_shared(
        &mut self,
        id: AlgorithmId,
        parameter: &Parameter,
        span: Span,
    ) -> Option<Pass> {
        let tree = self.tree;
        let copy = tree.variable(parameter.variable);
        let references = tree
            .algorithm(id)
            .parameters
            .iter()
            .filter(|other| other.mode != Mode::In)
            .map(|other| other.variable);
        let globals =
            tree.globals.variables.iter().copied().filter(|&global| {
                tree.variable(global).dimensions > 0 && self.may_write(id, global)
            });
        let ways_in: Vec<_> = references
            .chain(globals)
            .filter(|&way| tree.variable(way).kind == copy.kind)
            .collect();
        let slot = copy.slot;
        let kind = copy.kind;
        (!ways_in.is_empty()).then(|| -> Pass {
            Box::new(move |machine, base| {
                let layout = Layout::read(machine, base + slot);
                let storage = layout.start..layout.start + layout.size;
                let address = |way: VariableId| {
                    let way = machine.variable(way);
                    // The new frame is not entered yet, so its parameters are on the stack.
                    let slot = if way.home == Home::Global {
                        machine.slots_of(way, 0)
                    } else {
                        base + way.slot
                    };
                    match way.dimensions {
                        0 => machine.value_behind(way, slot),
                        _ => Layout::read(machine, slot).start,
                    }
                };
                if ways_in.iter().any(|&way| storage.contains(&address(way))) {
                    let start = machine.push_cells(kind, layout.size, span)?;
                    for (from, to) in storage.zip(start..) {
                        machine.store(kind, to, machine.load(kind, from));
                    }
                    layout.moved_to(start).write(machine, base + slot);
                }
                machine.after_work(span, Ok(()))
            })
        })
    }

    fn may_write(&mut self, id: AlgorithmId, global: VariableId) -> bool {
        debug_assert_eq!(self.tree.variable(global).home, Home::Global);
        let graph = &self.graph;
        let writers = self.writers.entry(global).or_insert_with(|| {
            graph.reaching(|used| matches!(used, Usage::Write(written) if written == global))
        });
        writers[id.0]
    }
}
