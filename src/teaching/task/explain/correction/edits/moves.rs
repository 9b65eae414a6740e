//! Steps that put a command in another place.

use super::{Change, Collector, Step, edit, is_command, last_clause};
use crate::base::diagnostic::Edit;
use crate::base::source::Span;
use crate::language::sema::ir::Statement;

impl Collector<'_> {
    pub(super) fn moves(&mut self, block: &[Statement]) {
        for pair in block.windows(2) {
            let (first, second) = (&pair[0], &pair[1]);
            match (is_command(first), is_command(second)) {
                (true, true) => self.swap(first.span, second.span),
                (false, true) => self.move_up(second.span, first),
                (true, false) => self.move_down(first.span, second),
                (false, false) => {}
            }
        }
        for statement in block {
            self.moves_out_of(statement);
        }
    }

    fn swap(&mut self, first: Span, second: Span) {
        let [first_text, second_text] = [first, second].map(|span| self.source.slice(span));
        if first_text != second_text {
            let (one, other) = (self.quoted(first), self.quoted(second));
            let advice = format!("поменяйте местами {one} и {other}");
            let edits = [edit(first, second_text), edit(second, first_text)];
            self.add(Change::Move, first, advice, edits);
        }
    }

    /// `side` and `clause` tell a person where the insertion is.
    fn put(&mut self, command: Span, side: &str, clause: Span, insertion: Edit) -> &mut Step {
        let (what, anchor) = (self.quoted(command), self.quoted(clause));
        let advice = format!("поставьте {what} {side} {anchor}");
        let edits = [insertion, self.removal(command)];
        self.add(Change::Move, command, advice, edits)
    }

    /// Into the end of the loop or the branch before it, or over that.
    fn move_up(&mut self, command: Span, block: &Statement) {
        let text = self.source.slice(command);
        if let Some(last) = block.blocks().last().and_then(|body| body.last()) {
            let inside = self.after(last_clause(last), text);
            self.put(command, "перед", last_clause(block), inside);
            let over = self.before(block.span, text);
            self.put(command, "перед", block.span, over).rare();
        }
    }

    /// Into the start of the loop or the branch after it, or over that.
    fn move_down(&mut self, command: Span, block: &Statement) {
        let text = self.source.slice(command);
        if let Some(first) = block.blocks().first().and_then(|body| body.first()) {
            let inside = self.before(first.span, text);
            self.put(command, "после", block.span, inside);
            let over = self.after(last_clause(block), text);
            self.put(command, "после", last_clause(block), over).rare();
        }
    }

    fn moves_out_of(&mut self, statement: &Statement) {
        let bodies = statement.blocks();
        if let Some(last) = bodies.last().and_then(|body| body.last())
            && is_command(last)
        {
            let end = last_clause(statement);
            let outside = self.after(end, self.source.slice(last.span));
            self.put(last.span, "после", end, outside);
        }
        if let Some(first) = bodies.first().and_then(|body| body.first())
            && is_command(first)
        {
            let outside = self.before(statement.span, self.source.slice(first.span));
            self.put(first.span, "перед", statement.span, outside);
        }
    }
}
