//! Fills a table as a run goes. It compares the variables after each step with those before it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::{Cell, Column, Ending, Row, Table, place};
use crate::actors::robot::{ROBOT, Robot};
use crate::base::limits;
use crate::base::russian::clip;
use crate::base::source::{Encoding, Span};
use crate::language::eval::{Event, Executable, FrameView, Observer, TableView, ValueView, View};
use crate::language::library::world::{FileReply, FileRequest, World};
use crate::language::library::{RunResult, RuntimeError, Value};
use crate::language::sema::ir::{LoopHead, Place, StatementKind};
use crate::language::sema::uses;
use crate::language::types::Type;

const COMMAND_WIDTH: usize = 44;
/// Of what one step prints.
const PRINTED_BYTES: usize = 1000;
/// Changed elements that one cell names.
const NAMED_ELEMENTS: usize = 12;
/// How a view shows an element with no value.
const UNSET_ELEMENT: &str = "?";

/// A call in progress, or what is outside all calls.
#[derive(Default)]
struct Scope {
    /// As they were last seen.
    variables: HashMap<String, ValueView>,
    /// Its latest step.
    place: Span,
}

/// The simple variables that a step gives a value. They are shown even if that is the old one.
#[derive(Default)]
struct Targets {
    assigned: HashMap<Span, Vec<String>>,
    /// A counter changes just before the step of its `для`.
    counters: HashMap<Span, String>,
}

impl Targets {
    fn of(program: &Executable) -> Self {
        let name = |place: &Place| {
            let name = &program.tree.variable(place.variable).name;
            place.indices.is_empty().then(|| name.clone())
        };
        let mut targets = Self::default();
        for block in program.tree.blocks() {
            uses::walk(block, &mut |statement| {
                let places: Vec<_> = match &statement.kind {
                    StatementKind::Assign { place, .. } | StatementKind::Splice { place, .. } => {
                        vec![place]
                    }
                    StatementKind::Input { targets, .. } => targets.iter().flatten().collect(),
                    StatementKind::Loop(own) if let LoopHead::For { counter, .. } = &own.head => {
                        let counter = name(counter).map(|name| (statement.span, name));
                        return targets.counters.extend(counter);
                    }
                    _ => return,
                };
                let names = targets.assigned.entry(statement.span).or_default();
                names.extend(places.into_iter().filter_map(name));
            });
        }
        targets
    }
}

pub struct Tracer<'p> {
    program: &'p Executable,
    targets: Targets,
    most_steps: u64,
    table: Table,
    step: u64,
    /// The row being filled, and its command's place.
    row: Row,
    span: Span,
    /// That row is no step of its own, and is kept only if anything happens in it.
    is_optional: bool,
    printed: String,
    /// By the number of calls in progress.
    scopes: Vec<Scope>,
    values_seen: usize,
}

fn index_of(table: &TableView, mut offset: usize) -> String {
    let mut indices = Vec::new();
    for &(low, high) in table.bounds.iter().rev() {
        let length = (high - low + 1).max(1) as usize;
        indices.insert(0, (low + (offset % length) as i64).to_string());
        offset /= length;
    }
    format!("[{}]", indices.join(", "))
}

fn table_change(old: Option<&ValueView>, new: &TableView) -> Option<Cell> {
    let old = match old {
        Some(ValueView::Table(old)) if old.bounds == new.bounds => Some(old),
        _ => None,
    };
    let is_new = |&(offset, value): &(usize, &String)| {
        value != UNSET_ELEMENT && old.is_none_or(|old| old.elements.get(offset) != Some(value))
    };
    let changed = new.elements.iter().enumerate().filter(is_new);
    let changed: Vec<_> = changed.take(NAMED_ELEMENTS).collect();
    match (&changed[..], old) {
        ([], _) => None,
        (&[(offset, value)], _) => Some(Cell::Element(index_of(new, offset), value.clone())),
        (_, None) => Some(Cell::Summary(format!("{{{}}}", new.elements.join(", ")))),
        _ => {
            let named = |&(offset, value): &(usize, &String)| {
                format!("{} = {value}", index_of(new, offset))
            };
            let elements: Vec<_> = changed.iter().map(named).collect();
            Some(Cell::Summary(elements.join(", ")))
        }
    }
}

fn change(old: Option<&ValueView>, new: &ValueView, is_assigned: bool) -> Option<Cell> {
    match new {
        ValueView::Table(table) => table_change(old, table),
        _ if old == Some(new) && !is_assigned => None,
        ValueView::Simple(value) if *value == Value::UNSET.shown(Type::Int) => None,
        ValueView::Simple(value) if value.contains('…') => Some(Cell::Summary(value.clone())),
        ValueView::Simple(value) => Some(Cell::Value(value.clone())),
    }
}

impl<'p> Tracer<'p> {
    pub fn new(program: &'p Executable, most_steps: u64) -> Self {
        Self {
            program,
            targets: Targets::of(program),
            most_steps,
            table: Table::default(),
            step: 0,
            row: Row::default(),
            span: Span::default(),
            is_optional: true,
            printed: String::new(),
            scopes: vec![Scope::default()],
            values_seen: 0,
        }
    }

    pub fn finish(mut self) -> Table {
        self.close_row();
        self.table.columns.sort_by_key(Column::rank);
        self.table
    }

    fn see(&mut self, event: Event, view: View) {
        self.scopes.resize_with(view.depth() + 1, Scope::default);
        match event {
            Event::Step(span) => self.begin_step(span, view),
            Event::Called(header) => self.begin_call(header, view),
            Event::LoopEntered(header) => self.scopes[view.depth()].place = header,
            Event::Answer(_, answer) => {
                let word = if answer { "да" } else { "нет" };
                self.put(Column::Condition, Cell::Value(word.into()));
            }
            Event::Failing(_) => self.note_changes(view, &[]),
            Event::Ended => self.note_changes(view, &self.assigned()),
            _ => {}
        }
    }

    fn assigned(&self) -> Vec<String> {
        let names = self.targets.assigned.get(&self.span);
        names.cloned().unwrap_or_default()
    }

    fn begin_step(&mut self, span: Span, view: View) {
        let counter = self.targets.counters.get(&span).cloned();
        let mut assigned = self.assigned();
        assigned.extend(counter.clone());
        let is_counter = |(column, _): &(Column, Cell)| matches!(column, Column::Variable { name, .. } if Some(name) == counter.as_ref());
        let changes = self.changes(view, &assigned).into_iter();
        let (own, earlier): (Vec<_>, Vec<_>) = changes.partition(is_counter);
        self.put_all(earlier);
        self.close_row();
        if self.step == limits::TRACE_STEPS || self.values_seen > limits::TRACE_VALUES {
            self.table.ending = Ending::Full;
            return;
        }
        if self.step == self.most_steps {
            self.table.ending = Ending::Unfinished;
            return;
        }

        self.step += 1;
        let calls = view.depth();
        self.scopes[calls].place = span;
        self.open_row(span, calls, false);
        self.put_all(own);
        let mut algorithms = self.program.tree.algorithms.iter();
        if calls > 0 && algorithms.any(|algorithm| algorithm.end == span) {
            // All that happens before the next step is the rest of the caller's command.
            self.close_row();
            self.open_row(self.scopes[calls - 1].place, calls - 1, true);
            self.row.command.insert_str(0, "← ");
        }
    }

    /// The algorithm's header gets a row if it has arguments.
    fn begin_call(&mut self, header: Span, view: View) {
        self.scopes[view.depth()] = Scope::default();
        let is_local = |(column, _): &(Column, Cell)| matches!(column, Column::Variable { algorithm, .. } if algorithm.is_some());
        let changes = self.changes(view, &[]).into_iter();
        let (arguments, earlier): (Vec<_>, Vec<_>) = changes.partition(is_local);
        self.put_all(earlier);
        self.close_row();
        self.open_row(header, view.depth(), true);
        self.put_all(arguments);
    }

    fn note_changes(&mut self, view: View, assigned: &[String]) {
        let changes = self.changes(view, assigned);
        self.put_all(changes);
    }

    /// Since the last look, among the globals, the innermost call's variables and the Robot's place.
    fn changes(&mut self, view: View, assigned: &[String]) -> Vec<(Column, Cell)> {
        let mut changes = Vec::new();
        // A local variable hides a global of its name.
        let mut assigned = assigned.to_vec();
        for FrameView {
            algorithm,
            variables,
        } in view.frames(1)
        {
            let depth = algorithm.as_ref().map_or(0, |_| view.depth());
            let known = &mut self.scopes[depth].variables;
            for (name, value) in variables {
                self.values_seen += match &value {
                    ValueView::Simple(_) => 1,
                    ValueView::Table(table) => table.elements.len(),
                };
                let is_assigned = assigned.contains(&name);
                assigned.retain(|other| *other != name);
                if let Some(cell) = change(known.get(&name), &value, is_assigned) {
                    let (algorithm, name) = (algorithm.clone(), name.clone());
                    changes.push((Column::Variable { algorithm, name }, cell));
                }
                known.insert(name, value);
            }
        }
        let robot = view.actor::<Robot>();
        if let Some(robot) = robot.filter(|_| self.program.tree.uses(&ROBOT)) {
            let cell = robot.field.robot;
            let (_, last) = self.table.route.get_or_insert((cell, cell));
            if std::mem::replace(last, cell) != cell {
                changes.push((Column::Robot, Cell::Value(place(cell))));
            }
        }
        changes
    }

    fn put_all(&mut self, changes: Vec<(Column, Cell)>) {
        for (column, cell) in changes {
            self.put(column, cell);
        }
    }

    fn put(&mut self, column: Column, cell: Cell) {
        let columns = &mut self.table.columns;
        if !columns.contains(&column) {
            let is_variable = |column: &&Column| matches!(column, Column::Variable { .. });
            let variables = columns.iter().filter(is_variable).count();
            if is_variable(&&column) && variables == limits::TRACE_VARIABLES {
                self.table.lacks_columns = true;
                return;
            }
            columns.push(column.clone());
        }
        self.row.cells.retain(|(own, _)| *own != column);
        self.row.cells.push((column, cell));
    }

    fn open_row(&mut self, span: Span, calls: usize, is_optional: bool) {
        let source = &self.program.source;
        let command = source.slice(span).lines().next().unwrap_or_default();
        self.row = Row {
            step: self.step,
            line: source.main_line(span),
            command: clip(command.trim(), COMMAND_WIDTH),
            depth: calls.saturating_sub(usize::from(self.program.tree.main.is_some())),
            cells: Vec::new(),
        };
        self.span = span;
        self.is_optional = is_optional;
    }

    fn close_row(&mut self) {
        match std::mem::take(&mut self.printed) {
            text if text.is_empty() => {}
            text if text.len() >= PRINTED_BYTES => self.put(Column::Output, Cell::Summary(text)),
            text => self.put(Column::Output, Cell::Value(text)),
        }
        let row = std::mem::take(&mut self.row);
        if !self.is_optional || !row.cells.is_empty() {
            self.table.rows.push(row);
        }
        self.is_optional = true;
    }

    fn is_over(&self) -> bool {
        self.table.ending != Ending::Done
    }
}

/// The tracer as the run's observer.
pub struct Shared<'r, 'p>(pub &'r RefCell<Tracer<'p>>);

impl Observer for Shared<'_, '_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        let tracer = &mut *self.0.borrow_mut();
        if !tracer.is_over() {
            tracer.see(event, view);
        }
        if tracer.is_over() {
            return Err(RuntimeError::Interrupted.into());
        }
        Ok(())
    }
}

/// A world whose input and output the tracer hears.
pub struct Tapped<'w, 'r, 'p> {
    pub world: &'w mut dyn World,
    pub tracer: &'r RefCell<Tracer<'p>>,
}

impl World for Tapped<'_, '_, '_> {
    fn write(&mut self, text: &str) -> RunResult<()> {
        let printed = &mut self.tracer.borrow_mut().printed;
        if printed.len() < PRINTED_BYTES {
            printed.extend(text.chars().take(PRINTED_BYTES));
        }
        Ok(())
    }

    fn read_line(&mut self) -> RunResult<Option<String>> {
        let line = self.world.read_line()?;
        let input = &mut self.tracer.borrow_mut().table.input;
        if input.len() < limits::TRACE_STEPS as usize {
            input.extend(line.as_deref().map(|line| clip(line, PRINTED_BYTES)));
        }
        Ok(line)
    }

    fn asks_again(&mut self, expected: Type, found: &str) -> bool {
        self.world.asks_again(expected, found)
    }

    fn set_encoding(&mut self, encoding: Option<Encoding>) {
        self.world.set_encoding(encoding);
    }

    fn clock(&mut self) -> i32 {
        self.world.clock()
    }

    fn wait(&mut self, time: Duration) -> RunResult<()> {
        self.world.wait(time)
    }

    fn file(&mut self, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        self.world.file(path, request)
    }

    fn poll(&mut self) -> RunResult<()> {
        self.world.poll()
    }
}
