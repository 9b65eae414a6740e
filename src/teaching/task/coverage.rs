//! Which branches and loops of a solution the fields have needed.

use crate::base::source::Span;
use crate::language::eval::{Event, Executable, Observer, View};
use crate::language::library::RunResult;
use crate::language::sema::ir::StatementKind;
use crate::language::sema::uses;

/// For each clause, by where it starts: whether it has said no, and whether it has said yes.
pub(super) struct Coverage(Vec<[bool; 2]>);

impl Observer for Coverage {
    fn see(&mut self, event: Event, _: View) -> RunResult<()> {
        match event {
            Event::Answer(span, answer) => self.0[span.start()][usize::from(answer)] = true,
            Event::Pass(span) | Event::Called(span) => self.0[span.start()][1] = true,
            _ => {}
        }
        Ok(())
    }
}

impl Coverage {
    pub fn new(program: &Executable) -> Self {
        Self(vec![[false; 2]; program.source.text().len() + 1])
    }

    fn never_said(&self, clause: Span, answer: bool) -> bool {
        !self.0[clause.start()][usize::from(answer)]
    }

    /// Whether this loop has made a pass, this algorithm was called, or this condition has held.
    pub fn was_entered(&self, clause: Span) -> bool {
        !self.never_said(clause, true)
    }

    pub fn unreached(&self, program: &Executable) -> Vec<Span> {
        let mut unreached = Vec::new();
        for block in program.tree.blocks() {
            uses::walk(block, &mut |statement| match &statement.kind {
                StatementKind::Loop(_) if self.never_said(statement.span, true) => {
                    unreached.push(statement.span);
                }
                StatementKind::Branch {
                    arms, otherwise, ..
                } => {
                    for arm in arms {
                        if !arm.body.is_empty() && self.never_said(arm.span, true) {
                            unreached.push(arm.span);
                        }
                    }
                    if let (Some(last), Some(otherwise)) = (arms.last(), otherwise)
                        && !otherwise.body.is_empty()
                        && self.never_said(last.span, false)
                    {
                        unreached.push(otherwise.span);
                    }
                }
                _ => {}
            });
        }
        unreached.sort_unstable();
        unreached
    }
}
