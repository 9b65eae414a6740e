//! A naive walker of the typed tree, which shares no node with the evaluator. It takes only the
//! library's built-ins from the product, and of a failure knows only its code and place.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::rc::Rc;

use crate::base::diagnostic::{Code, ToDiagnostic};
use crate::base::source::Span;
use crate::language::library::{
    Builtin, Host, Implementation, Intrinsic, RuntimeError, Stream, Value,
};
use crate::language::sema::ir::*;
use crate::language::types::{Mode, Type};

type Cell = Rc<RefCell<Option<Value>>>;
/// A simple variable is a table with no bounds and one cell.
#[derive(Clone)]
struct Storage {
    bounds: Vec<(i32, i32)>,
    cells: HashMap<Vec<i32>, Cell>,
}

pub enum Break {
    Exit,
    Failure(Code, Span),
}

type Outcome<T> = Result<T, Break>;

fn fail<T>(error: RuntimeError, span: Span) -> Outcome<T> {
    Err(Break::Failure(error.describe().code, span))
}

fn whole(value: i64, span: Span) -> Outcome<Value> {
    i32::try_from(value)
        .map(Value::from)
        .or(fail(RuntimeError::Overflow(Type::Int), span))
}

fn real(value: f64, span: Span) -> Outcome<Value> {
    if value.is_finite() {
        Ok(value.into())
    } else {
        fail(RuntimeError::Overflow(Type::Real), span)
    }
}

fn text(chars: &[char]) -> Value {
    Value::Text(chars.to_vec().into())
}

fn simple(cell: Cell) -> Storage {
    Storage {
        bounds: Vec::new(),
        cells: [(Vec::new(), cell)].into(),
    }
}

fn filled(value: Option<Value>) -> Cell {
    Rc::new(RefCell::new(value))
}

pub struct Oracle<'a> {
    tree: &'a Tree,
    host: Host<'a>,
    /// The globals, and then a frame for each call.
    frames: Vec<HashMap<VariableId, Storage>>,
    /// The place of each step so far.
    pub steps: Vec<Span>,
}

impl<'a> Oracle<'a> {
    pub fn new(tree: &'a Tree, host: Host<'a>) -> Self {
        Self {
            tree,
            host,
            frames: vec![HashMap::new()],
            steps: Vec::new(),
        }
    }

    pub fn run(&mut self) -> Outcome<()> {
        self.block(&self.tree.introduction)?;
        self.tree
            .main
            .map_or(Ok(()), |main| self.enter(main, HashMap::new()).map(drop))
    }

    fn storage(&mut self, id: VariableId) -> &mut Storage {
        let frame = if self.tree.variable(id).home == Home::Global {
            0
        } else {
            self.frames.len() - 1
        };
        self.frames[frame]
            .entry(id)
            .or_insert_with(|| simple(filled(None)))
    }

    fn int(&mut self, expr: &Expr) -> Outcome<i32> {
        Ok(self.value(expr)?.int())
    }

    fn holds(&mut self, expr: &Expr) -> Outcome<bool> {
        Ok(self.value(expr)?.word().bool())
    }

    fn asks(&mut self, condition: &Expr, clause: Span) -> Outcome<bool> {
        self.steps.push(clause);
        self.holds(condition)
    }

    fn cell(&mut self, place: &Place) -> Outcome<Cell> {
        let indices: Vec<_> = place
            .indices
            .iter()
            .map(|index| self.int(index))
            .collect::<Outcome<_>>()?;
        let storage = self.storage(place.variable);
        for (&index, &(low, high)) in indices.iter().zip(&storage.bounds) {
            if index < low || index > high {
                return fail(
                    RuntimeError::OutOfBounds {
                        table: String::new(),
                        index,
                        low,
                        high,
                    },
                    place.span,
                );
            }
        }
        Ok(storage.cells[&indices].clone())
    }

    fn read(&mut self, place: &Place) -> Outcome<Value> {
        let value = self.cell(place)?.borrow().clone();
        match value {
            Some(value) => Ok(value),
            None if place.indices.is_empty() => {
                fail(RuntimeError::Unset(String::new()), place.span)
            }
            None => fail(RuntimeError::UnsetElement(String::new()), place.span),
        }
    }

    fn value(&mut self, expr: &Expr) -> Outcome<Value> {
        let span = expr.span;
        Ok(match &expr.node {
            Node::Constant(word) => Value::Word(*word),
            Node::Text(literal) => literal.as_str().into(),
            Node::Read(place) => self.read(place)?,
            Node::Widen(operand) if expr.kind == Type::Real => f64::from(self.int(operand)?).into(),
            Node::Widen(operand) => text(&[self.value(operand)?.word().char()]),
            Node::Negate(operand) if expr.kind == Type::Real => {
                (-self.value(operand)?.real()).into()
            }
            Node::Negate(operand) => whole(-i64::from(self.int(operand)?), span)?,
            Node::Not(operand) => (!self.holds(operand)?).into(),
            Node::And(pair) => (self.holds(&pair[0])? && self.holds(&pair[1])?).into(),
            Node::Or(pair) => (self.holds(&pair[0])? || self.holds(&pair[1])?).into(),
            Node::Arithmetic(operator, pair) => arithmetic(
                *operator,
                self.value(&pair[0])?,
                self.value(&pair[1])?,
                expr,
            )?,
            Node::Compare(comparison, pair) => compare(
                *comparison,
                self.value(&pair[0])?,
                self.value(&pair[1])?,
                pair[0].kind,
            )
            .into(),
            Node::CharAt(pair) => {
                let string = self.value(&pair[0])?;
                let index = self.int(&pair[1])?;
                string.chars()[part(&string, index, index, span)?][0].into()
            }
            Node::Slice(parts) => {
                let string = self.value(&parts[0])?;
                text(
                    &string.chars()
                        [part(&string, self.int(&parts[1])?, self.int(&parts[2])?, span)?],
                )
            }
            Node::Call(call) => self.call(call)?,
            Node::Keep(variable, operand) => {
                let value = self.value(operand)?;
                *self.storage(*variable) = simple(filled(Some(value.clone())));
                value
            }
        })
    }

    fn call(&mut self, call: &Call) -> Outcome<Value> {
        let id = match call.callee {
            Callee::Builtin(builtin) => return self.builtin(builtin, call),
            Callee::Algorithm(id) => id,
        };
        let mut frame = HashMap::new();
        for (argument, parameter) in call
            .arguments
            .iter()
            .zip(&self.tree.algorithm(id).parameters)
        {
            let storage = match argument {
                Argument::Value(value) => simple(filled(Some(self.value(value)?))),
                Argument::Reference(place) => simple(self.cell(place)?),
                Argument::Table { table, .. } => self.storage(*table).clone(),
            };
            frame.insert(parameter.variable, storage);
        }
        self.enter(id, frame)
    }

    fn enter(&mut self, id: AlgorithmId, frame: HashMap<VariableId, Storage>) -> Outcome<Value> {
        let algorithm = self.tree.algorithm(id);
        self.frames.push(frame);
        for parameter in &algorithm.parameters {
            let bounds = self.bounds(&parameter.bounds)?;
            let storage = self.storage(parameter.variable);
            for (own, (low, high)) in storage.bounds.iter_mut().zip(bounds) {
                *own = (own.0.max(low), own.1.min(high));
            }
            for cell in storage.cells.values_mut() {
                match parameter.mode {
                    Mode::In => *cell = Rc::new(RefCell::clone(cell)),
                    Mode::Out => drop(cell.take()),
                    Mode::InOut => {}
                }
            }
        }
        algorithm
            .given
            .iter()
            .try_for_each(|given| self.assert(given))?;
        if let Err(failure @ Break::Failure(..)) = self.block(&algorithm.body) {
            return Err(failure);
        }
        algorithm
            .goal
            .iter()
            .try_for_each(|goal| self.assert(goal))?;
        self.steps.push(algorithm.end);
        let result = algorithm
            .result
            .map(|result| self.storage(result).cells[&Vec::new()].take());
        self.frames.pop();
        match result {
            Some(None) => fail(RuntimeError::NoResult(String::new()), algorithm.end),
            result => Ok(result.flatten().unwrap_or(().into())),
        }
    }

    /// None of them has a reference among its parameters in the programs that are compared.
    fn builtin(&mut self, builtin: &Builtin, call: &Call) -> Outcome<Value> {
        let mut values = Vec::new();
        for argument in &call.arguments {
            let Argument::Value(value) = argument else {
                unimplemented!("{}", builtin.name)
            };
            values.push(self.value(value)?);
        }
        let int = |index: usize| i64::from(values[index].int());
        let span = call.span;
        let outcome = match builtin.body {
            Implementation::Constant(word) => Ok(Value::Word(word)),
            Implementation::Intrinsic(Intrinsic::Length) => {
                return whole(values[0].chars().len() as i64, span);
            }
            Implementation::Intrinsic(Intrinsic::Min) => return whole(int(0).min(int(1)), span),
            Implementation::Intrinsic(Intrinsic::Max) => return whole(int(0).max(int(1)), span),
            Implementation::Intrinsic(_) if int(1) <= 0 => {
                return fail(RuntimeError::BadDivisor(0), span);
            }
            Implementation::Intrinsic(intrinsic) => {
                let quotient = (int(0) as f64 / int(1) as f64).floor() as i64;
                return whole(
                    if intrinsic == Intrinsic::Div {
                        quotient
                    } else {
                        int(0) - quotient * int(1)
                    },
                    span,
                );
            }
            Implementation::Real(function) => {
                return function(values[0].real())
                    .map_or_else(|error| fail(*error, span), |value| real(value, span));
            }
            Implementation::Action(body) => body(&mut self.host).map(Value::Word),
            Implementation::General(body) => body(&mut self.host, &mut values),
        };
        outcome.or_else(|error| fail(*error, span))
    }

    fn bounds(&mut self, bounds: &[(Expr, Expr)]) -> Outcome<Vec<(i32, i32)>> {
        bounds
            .iter()
            .map(|(low, high)| Ok((self.int(low)?, self.int(high)?)))
            .collect()
    }

    fn assert(&mut self, assertion: &Assertion) -> Outcome<()> {
        self.steps
            .extend(assertion.conditions.first().map(|_| assertion.span));
        for condition in &assertion.conditions {
            if !self.holds(condition)? {
                return fail(RuntimeError::FalseAssertion, assertion.span);
            }
        }
        Ok(())
    }

    fn block(&mut self, block: &[Statement]) -> Outcome<()> {
        block
            .iter()
            .try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, Statement { kind, span }: &Statement) -> Outcome<()> {
        match kind {
            StatementKind::Clear(variable) => self
                .storage(*variable)
                .cells
                .values()
                .for_each(|cell| drop(cell.take())),
            StatementKind::Assert(assertion) => self.assert(assertion)?,
            StatementKind::Branch {
                arms, otherwise, ..
            } => {
                for arm in arms {
                    if self.asks(&arm.condition, arm.span)? {
                        return self.block(&arm.body);
                    }
                }
                return otherwise
                    .as_ref()
                    .map_or(Ok(()), |otherwise| self.block(&otherwise.body));
            }
            StatementKind::Loop(repeated) => match self.repeat(repeated, *span) {
                Err(Break::Exit) => {}
                outcome => outcome?,
            },
            _ => {
                self.steps.push(*span);
                self.command(kind, *span)?;
            }
        }
        Ok(())
    }

    fn command(&mut self, kind: &StatementKind, span: Span) -> Outcome<()> {
        match kind {
            StatementKind::CreateTable {
                table,
                bounds,
                values,
            } => {
                let bounds = self.bounds(bounds)?;
                let mut all = vec![Vec::new()];
                for &(low, high) in &bounds {
                    all = all
                        .iter()
                        .flat_map(|start: &Vec<i32>| {
                            (low..=high).map(move |index| [&start[..], &[index]].concat())
                        })
                        .collect();
                }
                let cells = all
                    .into_iter()
                    .map(|indices| (indices, filled(None)))
                    .collect();
                *self.storage(*table) = Storage { bounds, cells };
                values
                    .iter()
                    .try_for_each(|values| self.fill(*table, values, &[]))?;
            }
            StatementKind::Assign { place, value } => {
                let value = self.value(value)?;
                self.cell(place)?.replace(Some(value));
            }
            StatementKind::Splice {
                place,
                first,
                last: None,
                value,
            } => {
                let letter = self.value(value)?.word().char();
                let index = self.int(first)?;
                let string = self.read(place)?;
                let mut chars = string.chars().to_vec();
                chars[part(&string, index, index, place.span)?].fill(letter);
                self.cell(place)?.replace(Some(text(&chars)));
            }
            StatementKind::Call(call) => drop(self.call(call)?),
            StatementKind::Input { targets, .. } => {
                for place in targets.iter().flatten() {
                    let cell = self.cell(place)?;
                    let value = self
                        .host
                        .read(Stream::CONSOLE, self.tree.variable(place.variable).kind);
                    cell.replace(Some(value.or_else(|error| fail(*error, place.span))?));
                }
            }
            StatementKind::Output { items, .. } => {
                let mut line = String::new();
                for item in items {
                    let printed = self.value(&item.value)?.printed(item.value.kind);
                    let width =
                        item.width.as_ref().map_or(Ok(0), |width| self.int(width))? as usize;
                    line += &format!("{printed:>width$}");
                }
                self.host
                    .print(Stream::CONSOLE, &line, Default::default())
                    .or_else(|error| fail(*error, span))?;
            }
            StatementKind::Exit => return Err(Break::Exit),
            other => unimplemented!("{other:?}"),
        }
        Ok(())
    }

    fn fill(&mut self, table: VariableId, values: &Values, start: &[i32]) -> Outcome<()> {
        let low = self.storage(table).bounds[start.len()].0;
        let indices = (low..).map(|index| [start, &[index]].concat());
        match values {
            Values::Rows(rows) => rows
                .iter()
                .zip(indices)
                .try_for_each(|(row, indices)| self.fill(table, row, &indices)),
            Values::Row(row) => row.iter().zip(indices).try_for_each(|(value, indices)| {
                let value = self.value(value)?;
                self.storage(table).cells[&indices].replace(Some(value));
                Ok(())
            }),
        }
    }

    fn repeat(&mut self, repeated: &Loop, span: Span) -> Outcome<()> {
        let (from, to, step) = match &repeated.head {
            LoopHead::Times(count) => (1, self.int(count)?.into(), 1),
            LoopHead::For { from, to, step, .. } => (
                self.int(from)?.into(),
                self.int(to)?.into(),
                step.as_ref().map_or(Ok(1), |step| self.int(step))?.into(),
            ),
            LoopHead::Plain | LoopHead::While(_) => (1, i64::MAX, 1),
        };
        let values = std::iter::successors(Some(from), |value: &i64| Some(value + step));
        for value in values.take_while(|&value| if step < 0 { value >= to } else { value <= to }) {
            self.steps.push(span);
            match &repeated.head {
                LoopHead::While(condition) if !self.holds(condition)? => break,
                LoopHead::For { counter, .. } => {
                    drop(self.cell(counter)?.replace(Some((value as i32).into())))
                }
                _ => {}
            }
            self.block(&repeated.body)?;
            if let Some(until) = &repeated.until
                && self.asks(until, repeated.end)?
            {
                break;
            }
        }
        Ok(())
    }
}

fn part(string: &Value, first: i32, last: i32, span: Span) -> Outcome<std::ops::Range<usize>> {
    let length = string.chars().len();
    match (first, last) {
        _ if last < first => Ok(0..0),
        _ if first < 1 || last as usize > length => fail(
            RuntimeError::OutsideText {
                index: first,
                length,
            },
            span,
        ),
        _ => Ok(first as usize - 1..last as usize),
    }
}

fn arithmetic(operator: Arithmetic, left: Value, right: Value, expr: &Expr) -> Outcome<Value> {
    let span = expr.span;
    let [a, b] = [&left, &right].map(|value| i64::from(value.int()));
    let [x, y] = [&left, &right].map(Value::real);
    let outside_domain = || {
        fail(
            RuntimeError::Domain(crate::language::library::Domain::RealPower, String::new()),
            span,
        )
    };
    match (expr.kind, operator) {
        (Type::Text, _) => Ok(text(&[left.chars(), right.chars()].concat())),
        (Type::Int, Arithmetic::Add) => whole(a + b, span),
        (Type::Int, Arithmetic::Subtract) => whole(a - b, span),
        (Type::Int, Arithmetic::Multiply) => whole(a * b, span),
        (Type::Int, _) if b < 0 && a.abs() != 1 => outside_domain(),
        (Type::Int, _) => whole((a as f64).powf(b.abs() as f64) as i64, span),
        (_, Arithmetic::Add) => real(x + y, span),
        (_, Arithmetic::Subtract) => real(x - y, span),
        (_, Arithmetic::Multiply) => real(x * y, span),
        (_, Arithmetic::Divide) if y == 0.0 => fail(RuntimeError::DivisionByZero, span),
        (_, Arithmetic::Divide) => real(x / y, span),
        _ if x == 0.0 && y < 0.0 => fail(RuntimeError::DivisionByZero, span),
        _ if x < 0.0 && y.fract() != 0.0 => outside_domain(),
        _ => real(libm::pow(x, y), span),
    }
}

fn compare(comparison: Comparison, left: Value, right: Value, kind: Type) -> bool {
    let ordering = match kind {
        Type::Text => left.chars().cmp(right.chars()),
        Type::Real => left.real().partial_cmp(&right.real()).unwrap(),
        _ => left.int().cmp(&right.int()),
    };
    match comparison {
        Comparison::Less => ordering == Ordering::Less,
        Comparison::Equal => ordering == Ordering::Equal,
        Comparison::Greater => ordering == Ordering::Greater,
        Comparison::AtMost => ordering != Ordering::Greater,
        Comparison::NotEqual => ordering != Ordering::Equal,
        Comparison::AtLeast => ordering != Ordering::Less,
    }
}
