//! What a piece of the typed tree reads, changes and calls.

use super::ir::{
    AlgorithmId, Argument, Call, Callee, Expr, LoopHead, Node, Place, Statement, StatementKind,
    Tree, Values, VariableId,
};
use crate::language::library::Builtin;
use crate::language::types::Mode;

#[derive(Clone, Copy)]
pub enum Usage {
    Read(VariableId),
    Write(VariableId),
    Algorithm(AlgorithmId),
    Builtin(&'static Builtin),
    /// `ввод`, `вывод` or `пауза`.
    Console,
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

    /// Whether it reads no variable and calls nothing.
    pub fn is_constant(&self) -> bool {
        let mut found = Vec::new();
        self.uses(&mut found);
        found.is_empty()
    }

    pub fn uses(&self, found: &mut Vec<Usage>) {
        match &self.node {
            Node::Read(place) => found.push(Usage::Read(place.variable)),
            Node::Call(call) => call.own_uses(found),
            _ => {}
        }
        for operand in self.operands() {
            operand.uses(found);
        }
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

    fn own_uses(&self, found: &mut Vec<Usage>) {
        found.push(match self.callee {
            Callee::Algorithm(id) => Usage::Algorithm(id),
            Callee::Builtin(builtin) => Usage::Builtin(builtin),
        });
        found.extend(
            self.arguments
                .iter()
                .filter_map(|argument| match *argument {
                    Argument::Value(_) => None,
                    Argument::Table {
                        table,
                        mode: Mode::In,
                    } => Some(Usage::Read(table)),
                    Argument::Table {
                        table: variable, ..
                    }
                    | Argument::Reference(Place { variable, .. }) => Some(Usage::Write(variable)),
                }),
        );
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
            StatementKind::Branch {
                arms, otherwise, ..
            } => arms
                .iter()
                .map(|arm| arm.body.as_slice())
                .chain(otherwise.iter().map(|arm| arm.body.as_slice()))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The expressions that it holds itself, without those of its blocks.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut all: Vec<&Expr> = self
            .targets()
            .into_iter()
            .flat_map(|place| &place.indices)
            .collect();
        match &self.kind {
            StatementKind::CreateTable { bounds, values, .. } => {
                all.extend(bounds.iter().flat_map(|(low, high)| [low, high]));
                all.extend(values.iter().flat_map(Values::all));
            }
            StatementKind::Assign { value, .. } => all.push(value),
            StatementKind::Splice {
                first, last, value, ..
            } => {
                all.extend([first, value]);
                all.extend(last.as_deref());
            }
            StatementKind::Call(call) => all.extend(call.operands()),
            StatementKind::Input { file, .. } => all.extend(file),
            StatementKind::Output { file, items } => {
                for item in items {
                    all.push(&item.value);
                    all.extend(&item.width);
                    all.extend(&item.decimals);
                }
                all.extend(file);
            }
            StatementKind::Assert(assertion) => all.extend(&assertion.conditions),
            StatementKind::Branch { arms, .. } => all.extend(arms.iter().map(|arm| &arm.condition)),
            StatementKind::Loop(repeated) => {
                all.extend(&repeated.until);
                match &repeated.head {
                    LoopHead::Plain => {}
                    LoopHead::Times(value) | LoopHead::While(value) => all.push(value),
                    LoopHead::For { from, to, step, .. } => {
                        all.extend([from, to]);
                        all.extend(step.as_deref());
                    }
                }
            }
            StatementKind::Clear(_)
            | StatementKind::Exit
            | StatementKind::Pause
            | StatementKind::Stop => {}
        }
        all
    }

    /// The places that it assigns to itself.
    pub(super) fn targets(&self) -> Vec<&Place> {
        match &self.kind {
            StatementKind::Assign { place, .. } | StatementKind::Splice { place, .. } => {
                vec![place]
            }
            StatementKind::Input { targets, .. } => targets.iter().flatten().collect(),
            StatementKind::Loop(repeated) => match &repeated.head {
                LoopHead::For { counter, .. } => vec![counter],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// What it uses itself, without its blocks.
    pub fn own_uses(&self, found: &mut Vec<Usage>) {
        match &self.kind {
            StatementKind::Clear(variable)
            | StatementKind::CreateTable {
                table: variable, ..
            } => {
                found.push(Usage::Write(*variable));
            }
            StatementKind::Call(call) => call.own_uses(found),
            StatementKind::Input { .. } | StatementKind::Output { .. } | StatementKind::Pause => {
                found.push(Usage::Console)
            }
            StatementKind::Stop => found.push(Usage::Stop),
            _ => {}
        }
        found.extend(
            self.targets()
                .iter()
                .map(|place| Usage::Write(place.variable)),
        );
        for expression in self.expressions() {
            expression.uses(found);
        }
    }
}

/// Visits the statements of a block and of all blocks inside it, in the order of the text.
pub fn walk<'t>(block: &'t [Statement], visit: &mut impl FnMut(&'t Statement)) {
    for statement in block {
        visit(statement);
        for inner in statement.blocks() {
            walk(inner, visit);
        }
    }
}

pub fn of_block(block: &[Statement]) -> Vec<Usage> {
    let mut found = Vec::new();
    walk(block, &mut |statement| statement.own_uses(&mut found));
    found
}

/// Which algorithms call which.
pub struct CallGraph {
    pub uses: Vec<Vec<Usage>>,
    callers: Vec<Vec<usize>>,
}

impl CallGraph {
    pub fn new(tree: &Tree) -> Self {
        let mut graph = Self {
            uses: Vec::new(),
            callers: vec![Vec::new(); tree.algorithms.len()],
        };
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
            for value in contracts.chain(bounds) {
                value.uses(&mut uses);
            }
            for used in &uses {
                if let Usage::Algorithm(callee) = used {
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

    /// For each algorithm, whether it may call itself, directly or through others.
    pub fn recursive(&self) -> Vec<bool> {
        // Kosaraju's algorithm: those that call each other get the same leader.
        let mut leaders = vec![None; self.uses.len()];
        for leader in self.callees_first().into_iter().rev() {
            let mut pending = vec![leader];
            while let Some(next) = pending.pop() {
                if leaders[next].is_none() {
                    leaders[next] = Some(leader);
                    pending.extend(&self.callers[next]);
                }
            }
        }
        let is_in_circle = |(callee, callers): (usize, &Vec<usize>)| {
            callers
                .iter()
                .any(|&caller| leaders[caller] == leaders[callee])
        };
        self.callers.iter().enumerate().map(is_in_circle).collect()
    }

    /// The algorithms in the order in which a walk along the calls leaves them.
    fn callees_first(&self) -> Vec<usize> {
        let mut order = Vec::new();
        let mut is_seen = vec![false; self.uses.len()];
        let mut pending = Vec::from_iter((0..self.uses.len()).map(|index| (index, false)));
        while let Some((index, is_left)) = pending.pop() {
            if is_left {
                order.push(index);
            } else if !std::mem::replace(&mut is_seen[index], true) {
                pending.push((index, true));
                for used in &self.uses[index] {
                    if let Usage::Algorithm(callee) = used {
                        pending.push((callee.0, false));
                    }
                }
            }
        }
        order
    }

    /// For each algorithm, whether it or anything that it calls has such a use.
    pub fn reaching(&self, wanted: impl Fn(Usage) -> bool) -> Vec<bool> {
        let mut reaches: Vec<_> = self
            .uses
            .iter()
            .map(|uses| uses.iter().any(|&used| wanted(used)))
            .collect();
        let mut pending: Vec<_> = (0..reaches.len()).filter(|&index| reaches[index]).collect();
        while let Some(callee) = pending.pop() {
            let callers = self.callers[callee].iter().copied();
            pending
                .extend(callers.filter(|&caller| !std::mem::replace(&mut reaches[caller], true)));
        }
        reaches
    }
}
