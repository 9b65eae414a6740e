//! The state of a run: two stacks of values, the counters, and the failure on its way out.
//!
//! Variables and table elements of every type but `лит` live on the stack of words. Strings live on
//! a stack of their own, and their slots hold addresses in it. A reference is an address too.

use super::observer::{Event, Observer};
use super::stack::Stack;
use super::view::{CallFrame, View};
use super::{Code, Executable, RunFailure, Settings, StatementFn};
use crate::base::source::Span;
use crate::language::library::{Host, RunResult, RuntimeError, Text, Value, Word};
use crate::language::sema::ir;
use crate::language::sema::ir::{Home, Place, TABLE_SLOTS, Tree, Variable, VariableId};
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

/// Loop passes and calls between two polls of the world.
const POLL_TICKS: u64 = 4096;
/// Copied characters or cleared elements that count as one step.
const WORK_PER_STEP: usize = 64;
/// What a string's cell counts for in the limit on memory, on any platform.
const TEXT_CELL_BYTES: usize = 16;

pub struct Machine<'a> {
    pub(super) words: Vec<Word>,
    /// Where the current frame starts, and where the next one will.
    pub(super) base: usize,
    pub(super) top: usize,
    pub(super) texts: Vec<Option<Text>>,
    /// Literals, made on first use.
    pub(super) constants: Vec<Option<Text>>,
    /// Loop passes and calls so far.
    pub(super) ticks: u64,
    next_poll: u64,
    /// Counted only when watched.
    pub(super) steps: u64,
    pub(super) cost: u64,
    pub(super) frozen_passes: u64,
    pub(super) depth: usize,
    pub(super) greatest_depth: usize,
    pub(super) stack: Stack,
    pub host: Host<'a>,
    pub(super) settings: Settings,
    pub(super) program: &'a Executable,
    pub(super) code: &'a Code,
    pub(super) observer: Option<&'a mut dyn Observer>,
    /// Kept only when watched.
    pub(super) frames: Vec<CallFrame>,
    /// The values of the assertions being evaluated.
    pub(super) kept: Vec<(Span, Type, Value)>,
    /// The last `выход`.
    pub(super) exit: Span,
    pub(super) failure: Option<RunFailure>,
}

/// A variable's slot, in the current frame or among the globals, and the place that names it.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// All ones to add the frame's base, or zero to leave it out, without a branch.
    base_mask: usize,
    offset: usize,
    pub variable: VariableId,
    pub span: Span,
}

impl Slot {
    pub fn new(tree: &Tree, variable: VariableId, span: Span) -> Self {
        let declared = tree.variable(variable);
        Self {
            base_mask: if declared.home == Home::Global {
                0
            } else {
                usize::MAX
            },
            offset: declared.slot,
            variable,
            span,
        }
    }

    pub fn of(tree: &Tree, place: &Place) -> Self {
        Self::new(tree, place.variable, place.span)
    }

    #[inline(always)]
    pub fn address(&self, machine: &Machine) -> usize {
        (machine.base & self.base_mask) + self.offset
    }

    /// The address that a reference or a string's slot holds.
    #[inline(always)]
    pub fn target(&self, machine: &Machine) -> usize {
        machine.words[self.address(machine)].low() as usize
    }

    #[inline(always)]
    pub fn read_at(&self, machine: &mut Machine, address: usize) -> Eval<Word> {
        match machine.words.get(address) {
            Some(&word) if word != Word::UNSET => Ok(word),
            _ => Err(self.unset(machine)),
        }
    }

    #[cold]
    #[inline(never)]
    pub fn unset(&self, machine: &mut Machine) -> Halt {
        machine.fail(
            RuntimeError::Unset(machine.variable(self.variable).name.clone()),
            self.span,
        )
    }
}

/// Whether a simple variable's slot holds the address of its value rather than the value.
pub(super) fn is_indirect(variable: &Variable) -> bool {
    variable.is_reference() || variable.kind == Type::Text
}

pub(super) fn address_word(address: usize) -> Word {
    Word::pair(address as u32, 0)
}

impl<'a> Machine<'a> {
    pub(super) fn new(
        program: &'a Executable,
        code: &'a Code,
        host: Host<'a>,
        settings: Settings,
        observer: Option<&'a mut dyn Observer>,
    ) -> Self {
        Self {
            words: Vec::new(),
            base: 0,
            top: 0,
            texts: Vec::new(),
            constants: Vec::new(),
            ticks: 0,
            next_poll: POLL_TICKS,
            steps: 0,
            cost: 0,
            frozen_passes: 0,
            depth: 0,
            greatest_depth: 0,
            stack: Stack::new(program),
            host,
            settings,
            program,
            code,
            observer,
            frames: Vec::new(),
            kept: Vec::new(),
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
            let _ = observer.see(Event::Failing, View(self));
        }
        self.failure = Some(RunFailure::new(*error.into(), span));
        Halt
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

    /// As [`Self::at`], after work on whole strings or tables, which counts towards the limits.
    #[inline(always)]
    pub(super) fn after_work<T>(&mut self, span: Span, outcome: RunResult<T>) -> Eval<T> {
        if self.host.work >= WORK_PER_STEP {
            let work = std::mem::take(&mut self.host.work) as u64;
            let steps = work / WORK_PER_STEP as u64;
            self.cost = self
                .cost
                .saturating_add(work.saturating_mul(super::cost::ELEMENT));
            self.steps = self.steps.saturating_add(steps);
            self.ticks = self.ticks.wrapping_add(steps);
        }
        self.at(span, outcome)
    }

    #[inline(always)]
    pub(super) fn tick(&mut self, span: &Span) -> Eval<()> {
        self.ticks += 1;
        if self.ticks >= self.next_poll {
            self.poll(span)
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self, span: &Span) -> Eval<()> {
        self.next_poll = self.ticks + POLL_TICKS;
        let outcome = self.reserve(0).and_then(|()| self.host.world.poll());
        self.at(*span, outcome)
    }

    #[inline(always)]
    pub(super) fn run(&mut self, block: &[StatementFn]) -> Flow {
        block.iter().try_for_each(
            #[inline(always)]
            |command| command(self),
        )
    }

    fn reserve(&mut self, bytes: usize) -> RunResult<()> {
        self.host.stack_bytes =
            size_of_val(self.words.as_slice()) + self.texts.len() * TEXT_CELL_BYTES;
        self.host.reserve(bytes)
    }

    /// Takes words from the top of the stack. They hold whatever was there before.
    #[inline(always)]
    pub(super) fn push_words(&mut self, count: usize, span: &Span) -> Eval<usize> {
        let start = self.top;
        self.top = start.saturating_add(count);
        // A few spare words let a small frame be cleared with a store of a fixed size.
        if self.top.saturating_add(Self::SPARE_WORDS) > self.words.len() {
            self.grow_words(start, span)?;
        }
        Ok(start)
    }

    pub(super) const SPARE_WORDS: usize = 8;

    #[cold]
    #[inline(never)]
    fn grow_words(&mut self, old_top: usize, span: &Span) -> Eval<()> {
        let length = self.top.saturating_add(16 * Self::SPARE_WORDS);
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
            let start = self.push_words(count, &span)?;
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
            _ => self.words[start..start + count].fill(Word::UNSET),
        }
    }

    pub(super) fn load(&self, kind: Type, address: usize) -> Value {
        let value = match kind {
            Type::Text => self.texts.get(address).cloned().flatten().map(Value::Text),
            _ => self.words.get(address).copied().map(Value::Word),
        };
        value.unwrap_or(Value::UNSET)
    }

    pub(super) fn store(&mut self, kind: Type, address: usize, value: Value) {
        match value {
            Value::Text(text) => self.texts[address] = Some(text),
            Value::Word(_) if kind == Type::Text => self.texts[address] = None,
            Value::Word(word) => self.words[address] = word,
        }
    }

    /// Where a variable's slots are, if its frame starts at `base`.
    pub(super) fn slot_of(variable: &Variable, base: usize) -> usize {
        variable.slot
            + if variable.home == Home::Global {
                0
            } else {
                base
            }
    }

    /// Where a simple variable's value is, if its frame starts at `base`.
    pub(super) fn address_of(&self, variable: &Variable, base: usize) -> usize {
        let slot = Self::slot_of(variable, base);
        if is_indirect(variable) {
            self.words[slot].low() as usize
        } else {
            slot
        }
    }

    /// Gives the strings of a new frame their cells, and marks its tables as not yet created.
    pub(super) fn init_locals(&mut self, variables: &[VariableId]) -> Eval<()> {
        for variable in variables.iter().map(|&id| self.program.tree.variable(id)) {
            let slot = Self::slot_of(variable, self.base);
            if variable.dimensions > 0 {
                self.words[slot..slot + TABLE_SLOTS].fill(Word::default());
            } else {
                self.words[slot] = address_word(self.push_cells(Type::Text, 1, variable.span)?);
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
