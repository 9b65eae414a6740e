//! What a piece of the typed tree reads, changes and calls.

use super::ir::{
    AlgorithmId, Argument, Call, Callee, Expr, LoopHead, Node, Place, Statement, StatementKind,
    Tree, Values, VariableId,
};
use crate::library::Builtin;
use crate::types::Mode;

#[derive(Clone, Copy)]
pub enum Use {
    Read(VariableId),
    Write(VariableId),
    Algorithm(AlgorithmId),
    Builtin(&'static Builtin),
    Stop,
}

impl Expr {
    pub fn operands(&self) -> Vec<&Self> {
        match &self.node {
            Node::Constant(_) | Node::Text(_) => Vec::new(),
            Node::Read(place) => place.indices.iter().collect(),
            Node::Widen(operand)
            | Node::Negate(operand)
            | Node::Not(operand)
            | Node::Keep(_, operand) => vec![operand],
            Node::Arithmetic(_, pair)
            | Node::Compare(_, pair)
            | Node::And(pair)
            | Node::Or(pair)
            | Node::CharAt(pair) => pair.iter().collect(),
            Node::Slice(parts) => parts.iter().collect(),
            Node::Call(call) => call.operands().collect(),
        }
    }

    pub fn uses(&self, found: &mut Vec<Use>) {
        match &self.node {
            Node::Read(place) => found.push(Use::Read(place.variable)),
            Node::Call(call) => call.own_uses(found),
            _ => {}
        }
        self.operands().into_iter().for_each(|operand| operand.uses(found));
    }
}

impl Call {
    fn operands(&self) -> impl Iterator<Item = &Expr> {
        self.arguments.iter().flat_map(|argument| match argument {
            Argument::Value(value) => std::slice::from_ref(value),
            Argument::Reference(place) => &place.indices,
            Argument::Table { .. } => &[],
        })
    }

    fn own_uses(&self, found: &mut Vec<Use>) {
        found.push(match self.callee {
            Callee::Algorithm(id) => Use::Algorithm(id),
            Callee::Builtin(builtin) => Use::Builtin(builtin),
        });
        found.extend(self.arguments.iter().filter_map(|argument| match *argument {
            Argument::Value(_) => None,
            Argument::Table { table, mode: Mode::In } => Some(Use::Read(table)),
            Argument::Table { table: variable, .. }
            | Argument::Reference(Place { variable, .. }) => Some(Use::Write(variable)),
        }));
    }
}

impl Values {
    fn all(&self) -> Vec<&Expr> {
        match self {
            Self::Row(values) => values.iter().collect(),
            Self::Rows(rows) => rows.iter().flat_map(Self::all).collect(),
        }
    }
}

impl Statement {
    /// The blocks directly inside it.
    pub fn blocks(&self) -> Vec<&[Self]> {
        match &self.kind {
            StatementKind::Loop(repeated) => vec![&repeated.body],
            StatementKind::Branch { arms, otherwise, .. } => arms
                .iter()
                .map(|arm| arm.body.as_slice())
                .chain(otherwise.iter().map(|arm| arm.body.as_slice()))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// What it uses itself, without its blocks.
    fn own_uses(&self, found: &mut Vec<Use>) {
        let (mut written, mut read): (Vec<&Place>, Vec<&Expr>) = (Vec::new(), Vec::new());
        match &self.kind {
            StatementKind::Clear(variable) => found.push(Use::Write(*variable)),
            StatementKind::CreateTable { table, bounds, values } => {
                found.push(Use::Write(*table));
                read.extend(
                    bounds
                        .iter()
                        .flat_map(|(low, high)| [low, high])
                        .chain(values.iter().flat_map(Values::all)),
                );
            }
            StatementKind::Assign { place, value } => (written, read) = (vec![place], vec![value]),
            StatementKind::Splice { place, first, last, value } => {
                written.push(place);
                read.extend([first, value].into_iter().chain(last.as_deref()));
            }
            StatementKind::Call(call) => {
                call.own_uses(found);
                read.extend(call.operands());
            }
            StatementKind::Input { file, targets } => {
                (written, read) = (targets.iter().flatten().collect(), file.iter().collect())
            }
            StatementKind::Output { file, items } => {
                read.extend(
                    items
                        .iter()
                        .flat_map(|item| {
                            [Some(&item.value), item.width.as_ref(), item.decimals.as_ref()]
                        })
                        .flatten()
                        .chain(file),
                );
            }
            StatementKind::Assert(assertion) => read.extend(&assertion.conditions),
            StatementKind::Branch { arms, .. } => {
                read.extend(arms.iter().map(|arm| &arm.condition))
            }
            StatementKind::Loop(repeated) => {
                read.extend(&repeated.until);
                match &repeated.head {
                    LoopHead::Plain => {}
                    LoopHead::Times(value) | LoopHead::While(value) => read.push(value),
                    LoopHead::For { counter, from, to, step } => {
                        written.push(counter);
                        read.extend([from, to].into_iter().chain(step.as_deref()));
                    }
                }
            }
            StatementKind::Stop => found.push(Use::Stop),
            StatementKind::Exit | StatementKind::Pause => {}
        }
        found.extend(written.iter().map(|place| Use::Write(place.variable)));
        written
            .iter()
            .flat_map(|place| &place.indices)
            .chain(read)
            .for_each(|value| value.uses(found));
    }
}

/// Visits the statements of a block and of all blocks inside it, in the order of the text.
pub fn walk<'t>(block: &'t [Statement], visit: &mut impl FnMut(&'t Statement)) {
    for statement in block {
        visit(statement);
        statement.blocks().into_iter().for_each(|inner| walk(inner, visit));
    }
}

pub fn of_block(block: &[Statement]) -> Vec<Use> {
    let mut found = Vec::new();
    walk(block, &mut |statement| statement.own_uses(&mut found));
    found
}

/// Which algorithms call which.
pub struct CallGraph {
    pub uses: Vec<Vec<Use>>,
    callers: Vec<Vec<usize>>,
}

impl CallGraph {
    pub fn new(tree: &Tree) -> Self {
        let mut graph = Self { uses: Vec::new(), callers: vec![Vec::new(); tree.algorithms.len()] };
        for (caller, algorithm) in tree.algorithms.iter().enumerate() {
            let mut uses = of_block(&algorithm.body);
            let contracts = algorithm
                .given
                .iter()
                .chain(&algorithm.goal)
                .flat_map(|contract| &contract.conditions);
            let bounds = algorithm
                .parameters
                .iter()
                .flat_map(|parameter| &parameter.bounds)
                .flat_map(|(low, high)| [low, high]);
            contracts.chain(bounds).for_each(|value| value.uses(&mut uses));
            for used in &uses {
                if let Use::Algorithm(callee) = used {
                    graph.callers[callee.0].push(caller);
                }
            }
            graph.uses.push(uses);
        }
        graph
    }

    pub fn is_called_by_another(&self, id: AlgorithmId) -> bool {
        self.callers[id.0].iter().any(|&caller| caller != id.0)
    }

    /// For each algorithm, whether it or anything that it calls has such a use.
    pub fn reaching(&self, wanted: impl Fn(Use) -> bool) -> Vec<bool> {
        let mut reaches: Vec<_> =
            self.uses.iter().map(|uses| uses.iter().any(|&used| wanted(used))).collect();
        let mut pending: Vec<_> = (0..reaches.len()).filter(|&index| reaches[index]).collect();
        while let Some(callee) = pending.pop() {
            let callers = self.callers[callee].iter().copied();
            pending
                .extend(callers.filter(|&caller| !std::mem::replace(&mut reaches[caller], true)));
        }
        reaches
    }
}
