//! The state of a run: its registers, two stacks of values, and the failure on its way out.
//!
//! Frames, and table elements of every type but `лит`, live on the stack of words. Strings live on
//! a stack of their own, and their slots hold addresses in it. A reference is an address too.

mod counting;
pub(super) mod endless;
pub(super) mod layout;
pub(super) mod slots;
pub mod stack;

use counting::Counters;
use slots::{REGISTERS, Registers, ZERO_REGISTER, address_word};
use stack::Stack;

use super::build::{Code, Evaluated};
use super::watch::{CallFrame, Event, Observer, View};
use super::{Executable, RunFailure, Settings};
use crate::base::source::Span;
use crate::language::library::{Host, RunResult, RuntimeError, Text, Value, Word};
use crate::language::sema::ir;
use crate::language::sema::ir::{Home, TABLE_SLOTS, Tree, Variable, VariableId};
use crate::language::types::Type;

/// The run is over; the machine knows why.
#[derive(Clone, Copy, Debug)]
pub struct Halt;

pub type Eval<T> = Result<T, Halt>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    /// `выход`.
    Exit,
    Halt,
}

impl From<Halt> for Jump {
    #[inline(always)]
    fn from(Halt: Halt) -> Self {
        Self::Halt
    }
}

pub type Flow = Result<(), Jump>;

/// What a string's cell counts for in the limit on memory, on any platform.
const TEXT_CELL_BYTES: usize = 16;

pub struct Machine<'a> {
    pub(super) registers: Registers,
    pub(super) words: Vec<Word>,
    /// Where the current frame starts, and where the next one will.
    pub(super) base: usize,
    pub(super) top: usize,
    pub(super) texts: Vec<Option<Text>>,
    /// Literals, made on first use.
    pub(super) constants: Vec<Option<Text>>,
    pub(super) counters: Counters,
    pub(super) frozen_passes: u64,
    pub(super) depth: usize,
    pub(super) greatest_depth: usize,
    pub(super) stack: Stack,
    pub host: Host<'a>,
    pub(super) settings: Settings,
    pub(super) program: &'a Executable,
    pub(super) code: &'a Code,
    pub(super) observer: Option<&'a mut dyn Observer>,
    /// There is an observer, and it does not rest.
    pub(super) is_watched: bool,
    /// By depth, for the observer. Those past the present depth are stale.
    pub(super) frames: Vec<CallFrame>,
    /// The values of the assertions being evaluated.
    pub(super) kept: Vec<(Span, Type, Value)>,
    /// Room for the values of a `вывод`. It is empty between two of them.
    pub(super) printed: Vec<Evaluated>,
    /// How many commands of a flat list the last one has said to skip.
    pub(super) skipped: usize,
    /// The last `выход`.
    pub(super) exit: Span,
    pub(super) failure: Option<RunFailure>,
}

impl<'a> Machine<'a> {
    pub(super) fn new(
        program: &'a Executable,
        code: &'a Code,
        host: Host<'a>,
        settings: Settings,
        observer: Option<&'a mut dyn Observer>,
    ) -> Self {
        let mut registers = [Word::UNSET; REGISTERS];
        registers[usize::from(ZERO_REGISTER)] = 0.into();
        Self {
            registers,
            words: Vec::new(),
            base: 0,
            top: 0,
            texts: Vec::new(),
            constants: Vec::new(),
            counters: Counters::new(settings),
            frozen_passes: 0,
            depth: 0,
            greatest_depth: 0,
            stack: code.stack,
            host,
            settings,
            program,
            code,
            is_watched: observer
                .as_ref()
                .is_some_and(|observer| observer.rest() == 0),
            observer,
            frames: Vec::new(),
            kept: Vec::new(),
            printed: Vec::new(),
            skipped: 0,
            exit: Span::default(),
            failure: None,
        }
    }

    pub(super) fn variable(&self, id: VariableId) -> &'a Variable {
        self.program.tree.variable(id)
    }

    #[cold]
    #[inline(never)]
    pub fn fail(&mut self, error: impl Into<Box<RuntimeError>>, span: Span) -> Halt {
        if let Some(observer) = self.observer.take() {
            // The run is over whatever the observer says.
            let _ = observer.see(Event::Failing(span), View(self));
        }
        self.failure = Some(RunFailure::new(*error.into(), span));
        Halt
    }

    pub(super) fn end(&mut self) {
        if let Some(observer) = self.observer.take() {
            // The run is over whatever the observer says.
            let _ = observer.see(Event::Ended, View(self));
        }
    }

    pub(super) fn take_failure(&mut self) -> RunFailure {
        self.failure
            .take()
            .unwrap_or_else(|| RunFailure::new(RuntimeError::Stop, Span::default()))
    }

    /// Gives a fault its place.
    #[inline(always)]
    pub(super) fn at<T>(&mut self, span: Span, outcome: RunResult<T>) -> Eval<T> {
        outcome.map_err(|error| self.fail(error, span))
    }

    pub(super) fn reserve(&mut self, bytes: usize) -> RunResult<()> {
        self.host.stack_bytes =
            size_of_val(self.words.as_slice()) + self.texts.len() * TEXT_CELL_BYTES;
        self.host.reserve(bytes)
    }

    /// Takes words from the top of the stack. They hold whatever was there before.
    #[inline(always)]
    pub(super) fn push_words(&mut self, count: usize, span: &Span) -> Eval<usize> {
        let start = self.top;
        self.top = start + count;
        // A few spare words let a small frame be cleared with a store of a fixed size.
        if self.top + Self::SPARE_WORDS > self.words.len() {
            self.grow_words(start, span)?;
        }
        Ok(start)
    }

    pub(super) const SPARE_WORDS: usize = 16;

    #[cold]
    #[inline(never)]
    fn grow_words(&mut self, old_top: usize, span: &Span) -> Eval<()> {
        let length = self.top.saturating_add(4 * Self::SPARE_WORDS);
        if let Err(error) =
            self.reserve((length - self.words.len()).saturating_mul(size_of::<Word>()))
        {
            self.top = old_top;
            return Err(self.fail(error, *span));
        }
        self.words.resize(length, Word::UNSET);
        Ok(())
    }

    /// Takes cells without a value from the top of the stack for their type.
    pub(super) fn push_cells(&mut self, kind: Type, count: usize, span: Span) -> Eval<usize> {
        if kind != Type::Text {
            // So many are past any limit on memory, and cannot overflow an address.
            let start = self.push_words(count.min(usize::MAX / 4), &span)?;
            self.clear(kind, start, count);
            return Ok(start);
        }
        let start = self.texts.len();
        let reserved = self.reserve(count.saturating_mul(TEXT_CELL_BYTES));
        self.at(span, reserved)?;
        self.host.work += count;
        self.texts.resize(start + count, None);
        Ok(start)
    }

    pub(super) fn clear(&mut self, kind: Type, start: usize, count: usize) {
        self.host.work += count;
        match kind {
            Type::Text => self.texts[start..start + count].fill(None),
            _ => self.words_at_mut(start)[..count].fill(Word::UNSET),
        }
    }

    pub(super) fn load(&self, kind: Type, address: usize) -> Value {
        let value = match kind {
            Type::Text => self.texts.get(address).cloned().flatten().map(Value::Text),
            _ => self.words_at(address).first().copied().map(Value::Word),
        };
        value.unwrap_or(Value::UNSET)
    }

    pub(super) fn store(&mut self, kind: Type, address: usize, value: Value) {
        match value {
            Value::Text(text) => self.texts[address] = Some(text),
            _ if kind == Type::Text => self.texts[address] = None,
            _ => self.words_at_mut(address)[0] = value.word(),
        }
    }

    /// Gives the strings of a new frame their cells, and marks its tables as not yet created.
    pub(super) fn init_locals(&mut self, variables: &[VariableId]) -> Eval<()> {
        for variable in variables.iter().map(|&id| self.program.tree.variable(id)) {
            let slot = self.slots_of(variable, self.base);
            if variable.dimensions > 0 {
                self.words_at_mut(slot)[..TABLE_SLOTS].fill(Word::default());
            } else {
                let cell = self.push_cells(Type::Text, 1, variable.span)?;
                self.words_at_mut(slot)[0] = address_word(cell);
            }
        }
        Ok(())
    }

    /// The variables that [`Self::init_locals`] must see to.
    pub(super) fn locals_to_init(tree: &Tree, frame: &ir::FrameLayout) -> Vec<VariableId> {
        let needs = |variable: &Variable| {
            !matches!(variable.home, Home::Parameter(_))
                && (variable.dimensions > 0 || variable.kind == Type::Text)
        };
        frame
            .variables
            .iter()
            .copied()
            .filter(|&id| needs(tree.variable(id)))
            .collect()
    }
}
