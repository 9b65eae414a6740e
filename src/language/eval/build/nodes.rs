//! The forms that a node has once its own type is forgotten, and its parent calls it by a pointer.

use super::Scalar;
use crate::language::eval::machine::{Eval, Flow, Halt, Machine};
use crate::language::library::{Text, Word};

pub type ExprFn<T> = Box<dyn Fn(&mut Machine) -> Eval<T> + Send + Sync>;
pub type StatementFn = Box<dyn Fn(&mut Machine) -> Flow + Send + Sync>;

/// A node that gives a word. WebAssembly returns a `Result` through memory, which is slow, so here
/// a failure travels as [`Word::UNSET`]. No expression has that value.
pub struct ScalarFn(Box<dyn Fn(&mut Machine) -> Word + Send + Sync>);

impl ScalarFn {
    pub fn new(node: impl Fn(&mut Machine) -> Eval<Word> + Send + Sync + 'static) -> Self {
        Self(Box::new(move |machine| {
            let outcome = node(machine);
            debug_assert!(!matches!(outcome, Ok(Word::UNSET)));
            outcome.unwrap_or(Word::UNSET)
        }))
    }

    #[inline(always)]
    pub fn evaluate(&self, machine: &mut Machine) -> Eval<Word> {
        match self.0(machine) {
            Word::UNSET => Err(Halt),
            word => Ok(word),
        }
    }

    pub(super) fn into_closure(self) -> impl Scalar {
        #[inline(always)]
        move |machine: &mut Machine| self.evaluate(machine)
    }
}

/// What a call may give: nothing, a word or a string.
pub(super) trait Outcome: Sized {
    type Node;
    fn node(run: impl Fn(&mut Machine) -> Eval<Self> + Send + Sync + 'static) -> Self::Node;
}

impl Outcome for () {
    type Node = StatementFn;

    fn node(run: impl Fn(&mut Machine) -> Eval<()> + Send + Sync + 'static) -> StatementFn {
        Box::new(move |machine| Ok(run(machine)?))
    }
}

impl Outcome for Word {
    type Node = ScalarFn;

    fn node(run: impl Fn(&mut Machine) -> Eval<Word> + Send + Sync + 'static) -> ScalarFn {
        ScalarFn::new(run)
    }
}

impl Outcome for Text {
    type Node = ExprFn<Text>;

    fn node(run: impl Fn(&mut Machine) -> Eval<Text> + Send + Sync + 'static) -> ExprFn<Text> {
        Box::new(run)
    }
}
