//! A fault with all that was known when it happened, and how that is told.

use crate::base::diagnostic::{Diagnostic, Equation, Fact, Table, ToDiagnostic, Tone};
use crate::base::russian::{clip, count, grouped, quote};
use crate::base::source::{Source, Span};
use crate::language::library::RuntimeError;

/// Calls shown from the inner end and from the outer end of a long chain.
const INNER_CALLS: usize = 4;
const OUTER_CALLS: usize = 2;
const LOOPS: usize = 5;
const PARTS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct RunFailure {
    pub error: RuntimeError,
    pub span: Span,
    pub assertion: Option<FalseAssertion>,
    /// Empty until a second run has looked for it.
    pub cause: Cause,
    /// Innermost first, without the middle of a long chain.
    calls: Vec<CallTrace>,
    folded: usize,
    /// Loops of the algorithm that has not been left yet.
    loops: Vec<LoopTrace>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cause {
    /// The most useful first.
    pub facts: Vec<Fact>,
    /// The last passes of the loop around the failure.
    pub passes: Option<Table>,
    /// The column and the row where an actor got the command that decided the matter.
    pub cell: Option<(i32, i32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CallTrace {
    pub algorithm: String,
    pub arguments: Vec<(String, String)>,
    /// Absent for the algorithm that the run began with.
    pub called_at: Option<Span>,
    pub loops: Vec<LoopTrace>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LoopTrace {
    pub span: Span,
    pub pass: u64,
    pub counter: Option<(String, i32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FalseAssertion {
    pub kind: AssertionKind,
    /// Each simple condition, with its answer if it was asked.
    pub parts: Vec<(Span, Option<bool>)>,
    pub values: Vec<Equation>,
    /// The tables whose elements were read.
    pub tables: Vec<Table>,
    /// The false comparisons, in words.
    pub comparisons: Vec<String>,
    pub comment: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssertionKind {
    Plain,
    Given,
    Goal { ended_at: Span },
}

impl RunFailure {
    pub fn new(error: RuntimeError, span: Span) -> Self {
        Self {
            error,
            span,
            assertion: None,
            cause: Cause::default(),
            calls: Vec::new(),
            folded: 0,
            loops: Vec::new(),
        }
    }

    pub fn leave_loop(&mut self, trace: LoopTrace) {
        self.loops.push(trace);
    }

    /// Makes it another failure, of the loop that it has just left.
    pub fn move_to_loop(&mut self, error: RuntimeError, span: Span) {
        let own = self.loops.pop();
        *self = Self::new(error, span);
        self.loops.extend(own);
    }

    /// The innermost loop around the failed command, within its algorithm.
    pub fn nearest_loop(&self) -> Option<&LoopTrace> {
        self.calls
            .first()
            .map_or(&self.loops, |call| &call.loops)
            .first()
    }

    /// Of all the calls that are shown.
    pub fn running_loops(&self) -> impl Iterator<Item = &LoopTrace> {
        let outer = self.calls.iter().flat_map(|call| &call.loops);
        self.loops.iter().chain(outer)
    }

    /// Whether there were too many calls in progress to show them all.
    pub fn is_deep_in_calls(&self) -> bool {
        self.folded > 0
    }

    /// Where the algorithm that failed was called.
    pub fn call_site(&self) -> Option<Span> {
        self.calls.first()?.called_at
    }

    /// The places of the calls and loops around the failure, each loop with its pass, and then its
    /// own place. The outermost comes first.
    pub fn route(&self) -> Vec<(Span, u64)> {
        let pass = |trace: &LoopTrace| (trace.span, trace.pass);
        let mut route = vec![(self.span, 0)];
        for call in &self.calls {
            route.extend(call.loops.iter().map(pass));
            route.extend(call.called_at.map(|span| (span, 0)));
        }
        route.extend(self.loops.iter().map(pass));
        route.reverse();
        route
    }

    /// Whether a call with `outer` more calls around it will be shown.
    pub fn shows_call(&self, outer: usize) -> bool {
        self.calls.len() < INNER_CALLS || outer < OUTER_CALLS
    }

    pub fn leave_call(&mut self, trace: Option<CallTrace>) {
        let loops = std::mem::take(&mut self.loops);
        match trace {
            Some(trace) => self.calls.push(CallTrace { loops, ..trace }),
            None => self.folded += 1,
        }
    }

    pub fn explain(&self, source: &Source) -> Diagnostic {
        if source.is_hidden(self.span) {
            return self.explain_hidden(source);
        }
        let mut diagnostic = self.error.at(self.span);
        if let Some(assertion) = &self.assertion {
            let call = self.call_site().filter(|&call| !source.is_hidden(call));
            diagnostic = assertion.explain(diagnostic, call, source);
        }
        for fact in &self.cause.facts {
            diagnostic.add_cause(fact.clone());
        }
        diagnostic.tables.extend(self.cause.passes.clone());
        for (index, call) in self.calls.iter().enumerate() {
            let inner = self.calls[..index].last().and_then(|inner| inner.called_at);
            if !inner.is_some_and(|place| source.is_hidden(place))
                && !call.algorithm.starts_with('@')
            {
                diagnostic.notes.push(call.describe(source));
            }
            if index + 1 == INNER_CALLS && self.folded > 0 {
                let calls = count(self.folded, ["вызов", "вызова", "вызовов"]);
                diagnostic.notes.push(format!("… ещё {calls} …"));
            }
        }
        if !self.loops.is_empty() {
            diagnostic
                .notes
                .push(passes(&self.loops, source).join(", "));
        }
        diagnostic.for_pupil(source)
    }

    /// The innermost place on the way to it that a pupil may see.
    pub fn visible_place(&self, source: &Source) -> Option<Span> {
        let places = self.route().into_iter().map(|(span, _)| span);
        places.rev().find(|&span| !source.is_hidden(span))
    }

    /// One in the hidden part of a course's task.
    fn explain_hidden(&self, source: &Source) -> Diagnostic {
        let told = self.error.at(self.span).for_pupil(source);
        match self.visible_place(source) {
            Some(call) => told
                .here("её вызвала эта команда")
                .at(source.in_main_file(call)),
            None => told,
        }
    }
}

fn equations(values: &[(String, String)]) -> String {
    let shown = values.iter().take(PARTS);
    let shown: Vec<_> = shown
        .map(|(name, value)| format!("{} = {value}", clip(name, 40)))
        .collect();
    shown.join(", ")
}

fn passes(loops: &[LoopTrace], source: &Source) -> Vec<String> {
    let describe = |trace: &LoopTrace| {
        let counter = trace.counter.as_ref();
        let counter = counter.map(|(name, value)| format!(" ({} = {value})", clip(name, 40)));
        let pass = grouped(trace.pass as usize);
        let line = source.line_name(trace.span);
        format!(
            "{pass}-й проход цикла из строки {line}{}",
            counter.unwrap_or_default()
        )
    };
    let mut passes: Vec<_> = loops.iter().take(LOOPS).map(describe).collect();
    if loops.len() > LOOPS {
        passes.push("…".into());
    }
    passes
}

impl CallTrace {
    fn describe(&self, source: &Source) -> String {
        let mut place = match self.algorithm.as_str() {
            "" => "в главном алгоритме".to_owned(),
            name => format!("в алгоритме {}", quote(name)),
        };
        if !self.arguments.is_empty() {
            place += &format!(" ({})", equations(&self.arguments));
        }
        let mut parts = vec![place];
        parts.extend(passes(&self.loops, source));
        parts.extend(self.called_at.map(|call| match source.is_hidden(call) {
            true => "вызван из скрытой части задания".into(),
            false => format!("вызван из строки {}", source.line_name(call)),
        }));
        parts.join(", ")
    }
}

impl FalseAssertion {
    fn explain(&self, mut told: Diagnostic, call: Option<Span>, source: &Source) -> Diagnostic {
        told.labels.clear();
        let mut answers = Vec::new();
        // In a very long condition the parts that decided it matter most.
        let asked = self
            .parts
            .iter()
            .rposition(|(_, answer)| answer.is_some())
            .unwrap_or(0);
        for &(span, answer) in self
            .parts
            .iter()
            .skip(asked.saturating_sub(PARTS - 2))
            .take(PARTS)
        {
            let (word, tone) = match answer {
                Some(true) => ("да", Tone::Fine),
                Some(false) => ("нет", Tone::Culprit),
                None => ("не проверялось", Tone::Aside),
            };
            answers.push(format!("{} — {word}", quote(source.slice(span))));
            told = told.label(span, word, tone);
        }
        told.values = self.values.iter().take(PARTS).cloned().collect();
        if !told.values.is_empty() {
            let texts: Vec<_> = told
                .values
                .iter()
                .map(|value| value.text.as_str())
                .collect();
            answers.push(texts.join(", "));
        }
        told.tables.clone_from(&self.tables);
        for comparison in self.comparisons.iter().rev().take(PARTS).rev() {
            answers.push(comparison.clone());
            told.notes.push(comparison.clone());
        }
        if let Some(comment) = &self.comment {
            answers.push(format!("комментарий: {}", clip(comment, 300)));
            told.notes.extend(answers.last().cloned());
        }
        told.summary = Some(answers.join("; "));
        match (self.kind, call) {
            (AssertionKind::Plain, _) => told,
            (AssertionKind::Given, None) => told.hint(
                "«дано» не выполнено: алгоритм запущен не в тех условиях, для которых написан",
            ),
            (AssertionKind::Given, Some(call)) => {
                told.aside(call, "этот вызов нарушил «дано»").hint(format!(
                    "«дано» должен обеспечить тот, кто вызывает: проверьте строку {}",
                    source.line_name(call)
                ))
            }
            (AssertionKind::Goal { ended_at }, _) => told
                .aside(ended_at, "алгоритм закончился здесь")
                .hint(format!(
                    "алгоритм закончился в строке {}, не сделав того, что обещано в «надо»",
                    source.line_name(ended_at)
                )),
        }
    }
}
