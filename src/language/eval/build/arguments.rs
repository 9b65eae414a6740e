//! How the arguments of a call get into its frame.

use super::scalars::{Leaf, with_leaves};
use super::{Builder, ExprFn};
use crate::base::source::Span;
use crate::language::eval::machine::layout::Layout;
use crate::language::eval::machine::slots::address_word;
use crate::language::eval::machine::{Eval, Machine};
use crate::language::library::{Text, Word};
use crate::language::sema::ir::{
    AlgorithmId, Argument, Call, Home, Parameter, Place, TABLE_SLOTS, VariableId,
};
use crate::language::sema::uses::Usage;
use crate::language::types::{Mode, Type};

/// Fills a slot of the frame that starts at the given address, while the caller's is still current.
pub(super) type Pass = Box<dyn Fn(&mut Machine, usize) -> Eval<()> + Send + Sync>;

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
    pub(super) fn reference(&mut self, place: &Place) -> ExprFn<Word> {
        let address = self.address(place);
        Box::new(move |machine| address(machine).map(address_word))
    }

    pub(super) fn passes(&mut self, id: AlgorithmId, call: &Call) -> Vec<Pass> {
        let tree = self.tree;
        let algorithm = tree.algorithm(id);
        let pairs = || call.arguments.iter().zip(&algorithm.parameters);
        let mut passes: Vec<_> = pairs()
            .map(|(argument, parameter)| {
                self.pass(argument, tree.variable(parameter.variable).slot)
            })
            .collect();
        for (argument, parameter) in pairs() {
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
