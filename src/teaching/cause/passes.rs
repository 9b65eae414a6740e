//! The table that a pupil would draw: the variables of a loop, over its last passes.

use super::site::Site;
use crate::base::diagnostic::Table;
use crate::base::russian::{clip, grouped};
use crate::base::source::Span;
use crate::language::eval::{Event, Executable, Observer, RunFailure, View};
use crate::language::library::RunResult;
use crate::language::sema::ir::VariableId;
use crate::language::sema::uses;
use crate::language::sema::uses::Usage;

const MOST_PASSES: u64 = 4;
const MOST_VARIABLES: usize = 5;
const CELL_WIDTH: usize = 14;

/// One entry into the loop.
#[derive(Clone, Default)]
struct Entry {
    passes: u64,
    rows: Vec<Vec<String>>,
}

pub struct Passes<'p> {
    program: &'p Executable,
    heading: Span,
    variables: Vec<VariableId>,
    /// The pass that failed.
    last: u64,
    /// By the depth of the call.
    entries: Vec<Entry>,
    rows: Vec<Vec<String>>,
}

impl<'p> Passes<'p> {
    /// Absent where a table would have one pass or no variable.
    pub fn new(program: &'p Executable, failure: &RunFailure, site: &Site) -> Option<Self> {
        let trace = failure.nearest_loop().filter(|trace| trace.pass > 1)?;
        let statement = site
            .path
            .iter()
            .find(|statement| statement.span == trace.span)?;

        // The loop's own statement comes first, so its counter does.
        let mut variables = Vec::new();
        for used in uses::of_block(std::slice::from_ref(*statement)) {
            if let Usage::Write(variable) = used {
                variables.push(variable);
            }
        }
        variables.sort_by_key(|variable| {
            let is_counter = trace
                .counter
                .as_ref()
                .is_some_and(|(name, _)| *name == program.tree.variable(*variable).name);
            (!is_counter, !site.variables.contains(variable), variable.0)
        });
        variables.dedup();
        variables.retain(|&id| {
            let variable = program.tree.variable(id);
            variable.dimensions == 0 && !variable.name.is_empty()
        });
        variables.truncate(MOST_VARIABLES);
        if variables.is_empty() {
            return None;
        }
        Some(Self {
            program,
            heading: trace.span,
            variables,
            last: trace.pass,
            entries: Vec::new(),
            rows: Vec::new(),
        })
    }

    fn entry(&mut self, view: View) -> &mut Entry {
        if self.entries.len() <= view.depth() {
            self.entries.resize(view.depth() + 1, Entry::default());
        }
        &mut self.entries[view.depth()]
    }

    fn row(&self, name: String, view: View) -> Vec<String> {
        let mut row = vec![name];
        for &variable in &self.variables {
            row.push(clip(&view.value(variable), CELL_WIDTH));
        }
        row
    }

    fn begin_pass(&mut self, view: View) {
        self.entry(view).passes += 1;
        let pass = self.entry(view).passes;
        if pass <= self.last && pass + MOST_PASSES > self.last {
            let row = self.row(format!("перед {}-м", grouped(pass as usize)), view);
            self.entry(view).rows.push(row);
        }
    }

    pub fn table(self) -> Option<Table> {
        if self.rows.len() < 3 {
            return None;
        }
        let mut headings = vec!["проход".to_owned()];
        for &variable in &self.variables {
            headings.push(clip(&self.program.tree.variable(variable).name, CELL_WIDTH));
        }
        let line = self.program.source.line_name(self.heading);
        Some(Table {
            caption: format!("последние проходы цикла из строки {line}"),
            rows: [vec![headings], self.rows].concat(),
        })
    }
}

impl Observer for Passes<'_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        match event {
            Event::LoopEntered(span) if span == self.heading => {
                *self.entry(view) = Entry::default()
            }
            Event::Pass(span, _) if span == self.heading => self.begin_pass(view),
            // An overflow in an endless loop may come from a deeper call, with other variables.
            Event::Failing(_) if view.is_running(self.heading) => {
                self.rows = std::mem::take(&mut self.entry(view).rows);
                self.rows.push(self.row("при отказе".into(), view));
            }
            _ => {}
        }
        Ok(())
    }
}
