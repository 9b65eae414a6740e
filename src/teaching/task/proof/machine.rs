//! The program as a machine that goes from one action to the next, by the answers that it is given.

use std::collections::{HashMap, HashSet};

use super::code::{Action, Code, Op};
use super::work::{Store, Work};
use super::{Feature, Obstacle};
use crate::base::source::Span;
use crate::language::library::Intrinsic;
use crate::language::sema::ir::{Arithmetic, Comparison, Tree, VariableId};

/// Of keeping a state, and each number in it.
const STATE_WORK: usize = 300;
const NUMBER_WORK: usize = 16;
/// Calls in progress. A real run has room for this many on any platform.
const MOST_CALLS: usize = 50;
/// A variable that has had fewer values is not blamed for the size of a proof.
const COUNTER_VALUES: usize = 10;

/// All that the program remembers. Recursion is refused, so each variable needs one place.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    place: usize,
    /// The places of the calls in progress.
    calls: Vec<usize>,
    stack: Vec<i64>,
    variables: Vec<Option<i64>>,
}

pub struct Machine<'p> {
    code: &'p Code,
    tree: &'p Tree,
    /// Each stands at an action.
    states: Store<State>,
    next: HashMap<(usize, bool), usize>,
}

impl State {
    fn pop(&mut self) -> i64 {
        self.stack.pop().unwrap_or_default()
    }

    fn pop_two(&mut self) -> (i64, i64) {
        let right = self.pop();
        (self.pop(), right)
    }

    /// The next value of a counted loop.
    fn count(&mut self) -> Option<i64> {
        let [next, last, step] = self.stack.last_chunk_mut()?;
        let value = *next;
        let is_over = if *step < 0 {
            value < *last
        } else {
            value > *last
        };
        *next += *step;
        (!is_over).then_some(value)
    }
}

fn compare(comparison: Comparison, (left, right): (i64, i64)) -> bool {
    match comparison {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => left < right,
        Comparison::Greater => left > right,
        Comparison::AtMost => left <= right,
        Comparison::AtLeast => left >= right,
    }
}

fn calculate(op: Op, (left, right): (i64, i64), span: Span) -> Result<i64, Obstacle> {
    let result = match op {
        Op::Arithmetic(Arithmetic::Add) => left + right,
        Op::Arithmetic(Arithmetic::Subtract) => left - right,
        Op::Arithmetic(Arithmetic::Multiply) => left * right,
        Op::Intrinsic(Intrinsic::Min) => left.min(right),
        Op::Intrinsic(Intrinsic::Max) => left.max(right),
        Op::Intrinsic(_) if right <= 0 => return Err(Obstacle::MayFail(span)),
        Op::Intrinsic(Intrinsic::Div) => left.div_euclid(right),
        Op::Intrinsic(Intrinsic::Mod) => left.rem_euclid(right),
        _ => return Err(Obstacle::Unknown(Feature::Other, span)),
    };
    let fits = i32::try_from(result).is_ok();
    fits.then_some(result).ok_or(Obstacle::MayFail(span))
}

impl<'p> Machine<'p> {
    pub fn new(code: &'p Code, tree: &'p Tree) -> Self {
        Self {
            code,
            tree,
            states: Store::new(),
            next: HashMap::new(),
        }
    }

    pub fn start(&mut self, work: &mut Work) -> Result<usize, Obstacle> {
        let state = State {
            place: 0,
            calls: Vec::new(),
            stack: Vec::new(),
            variables: vec![None; self.tree.variables.len()],
        };
        self.up_to_action(state, work)
    }

    pub fn action(&self, state: usize) -> (Action, Span) {
        let place = self.states[state].place;
        match self.code.ops[place] {
            Op::Act(action) => (action, self.code.spans[place]),
            _ => unreachable!("a state is kept only at an action"),
        }
    }

    /// The state after the action. Only a question heeds the answer.
    pub fn next(&mut self, from: usize, answer: bool, work: &mut Work) -> Result<usize, Obstacle> {
        if let Some(&next) = self.next.get(&(from, answer)) {
            return Ok(next);
        }
        let mut state = self.states[from].clone();
        if let (Action::Ask(_), _) = self.action(from) {
            state.stack.push(answer.into());
        }
        state.place += 1;
        let next = self.up_to_action(state, work)?;
        self.next.insert((from, answer), next);
        Ok(next)
    }

    fn up_to_action(&mut self, mut state: State, work: &mut Work) -> Result<usize, Obstacle> {
        while !matches!(self.code.ops[state.place], Op::Act(_)) {
            work.spend(1)?;
            self.step(&mut state, work)?;
        }
        let numbers = state.calls.len() + state.stack.len() + state.variables.len();
        work.spend(STATE_WORK + NUMBER_WORK * numbers)?;
        Ok(self.states.number(state))
    }

    /// The variable itself, or the one that was lent to it.
    fn home(&self, state: &State, variable: VariableId) -> usize {
        match state.variables[variable.0] {
            Some(lent) if self.tree.variable(variable).is_reference() => lent as usize,
            _ => variable.0,
        }
    }

    fn step(&self, state: &mut State, work: &mut Work) -> Result<(), Obstacle> {
        let op = self.code.ops[state.place];
        let span = self.code.spans[state.place];
        state.place += 1;
        match op {
            Op::Push(value) => state.stack.push(value.into()),
            Op::Pop => {
                state.pop();
            }
            Op::Load(variable) => {
                let value = state.variables[self.home(state, variable)];
                state.stack.push(value.ok_or(Obstacle::MayFail(span))?);
            }
            Op::Store(variable) => {
                let home = self.home(state, variable);
                state.variables[home] = Some(state.pop());
            }
            Op::Clear(variable) => {
                let home = self.home(state, variable);
                state.variables[home] = None;
            }
            Op::Lend(variable) => {
                let home = self.home(state, variable);
                state.stack.push(home as i64);
            }
            Op::Bind(parameter) => state.variables[parameter.0] = Some(state.pop()),
            Op::Not => {
                let is_false = state.pop() == 0;
                state.stack.push(is_false.into());
            }
            Op::Arithmetic(_) | Op::Intrinsic(_) => {
                let result = calculate(op, state.pop_two(), span)?;
                state.stack.push(result);
            }
            Op::Compare(comparison) => {
                let holds = compare(comparison, state.pop_two());
                state.stack.push(holds.into());
            }
            Op::Assert => {
                if state.pop() == 0 {
                    return Err(Obstacle::MayFail(span));
                }
            }
            Op::Jump(target) => state.place = target,
            Op::JumpUnless(target) => {
                if state.pop() == 0 {
                    state.place = target;
                }
            }
            Op::Count(target) => match state.count() {
                Some(value) => state.stack.push(value),
                None => state.place = target,
            },
            Op::Call(id) => {
                work.spend(state.calls.len())?;
                let is_same =
                    |&call: &usize| matches!(self.code.ops[call], Op::Call(own) if own == id);
                if state.calls.iter().any(is_same) {
                    return Err(Obstacle::Recursion(span));
                }
                if state.calls.len() == MOST_CALLS {
                    return Err(Obstacle::TooMuchWork);
                }
                state.calls.push(state.place - 1);
                state.place = self.code.entries[id.0];
            }
            Op::Return(id) => {
                let own = &self.tree.algorithm(id).frame.variables;
                work.spend(own.len())?;
                for variable in own {
                    state.variables[variable.0] = None;
                }
                state.place = state.calls.pop().unwrap_or_default() + 1;
            }
            Op::Refuse(feature) => return Err(Obstacle::Unknown(feature, span)),
            Op::Act(_) => unreachable!("the machine stops before an action"),
        }
        Ok(())
    }

    /// The name of the variable that has had the most values, if those are many.
    pub fn counter(&self) -> Option<String> {
        let values = |variable: usize| {
            let all = self.states.iter().map(|state| state.variables[variable]);
            all.flatten().collect::<HashSet<_>>().len()
        };
        let variables = self.tree.variables.iter().enumerate().rev();
        let (count, variable) = variables
            .filter(|(_, variable)| !variable.name.is_empty())
            .map(|(number, variable)| (values(number), variable))
            .max_by_key(|&(count, _)| count)?;
        (count >= COUNTER_VALUES).then(|| variable.name.clone())
    }
}
