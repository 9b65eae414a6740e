//! The taps that add, move and delete whole commands.

use std::ops::Range;

use super::Hint;
use super::rows::{Draft, Row};
use crate::language::ide::CARET;
use crate::language::syntax::ClauseRole::*;
use crate::language::syntax::token::Keyword;

/// The text with a [`CARET`] at its end, unless it has one.
pub fn with_caret(text: &str) -> String {
    if text.contains(CARET) {
        text.to_owned()
    } else {
        format!("{text}{CARET}")
    }
}

impl Draft {
    /// The row after which the next command goes. If the row is empty, the command takes its line.
    pub fn slot(&self) -> Option<usize> {
        let (row, count) = (self.caret.row, self.rows.len());
        let takes_command = |&row: &usize| self.rows[row].takes_command;
        let next_line = (row + 1..count).find(|&row| !self.is_inline(row));
        let slot = match (row..next_line.unwrap_or(count)).rfind(takes_command) {
            Some(slot) => slot,
            // Between `если` and `то`. A command on the line of `то` stays there.
            None if self.blocks_after(row).next().is_some() => {
                let then = (row..count).find(takes_command)?;
                let is_own = |&row: &usize| self.is_inline(row) && self.is(row, Simple);
                (then + 1..).take_while(is_own).last().unwrap_or(then)
            }
            // Outside the commands, the algorithm goes on from its end.
            None => (0..self.algorithm_end().unwrap_or(count)).rfind(takes_command)?,
        };
        let has_line_ready = matches!(
            &self.rows[slot..],
            [own, next, closer, ..] if !own.text.is_empty()
                && next.text.is_empty()
                && closer.word_of == own.inside
                && own.inside.is_some()
        );
        Some(slot + usize::from(has_line_ready))
    }

    fn algorithm_end(&self) -> Option<usize> {
        (self.caret.row..self.rows.len()).find(|&row| self.is(row, End))
    }

    /// Before the empty line that follows the last line end.
    fn text_end(&self) -> usize {
        let last = self.rows.iter().rposition(|row| !row.text.is_empty());
        last.map_or(0, |row| row + 1)
    }

    /// The row below the `использовать` lines and the opening comment.
    pub fn code_start(&self) -> usize {
        let is_code = |row: &Row| row.role.is_some_and(|role| role != Use);
        let first = self.rows.iter().position(is_code);
        first.unwrap_or(self.text_end())
    }

    pub fn add_lines(&mut self, text: &str) {
        match text.split_whitespace().next().and_then(Keyword::of) {
            Some(Keyword::Use) => self.insert_above(self.code_start(), text),
            Some(Keyword::Algorithm) => {
                let at = self.algorithm_end().map_or(self.text_end(), |end| end + 1);
                self.insert(at, &format!("\n{text}"));
            }
            Some(Keyword::Type(_)) if !text.contains('\n') => self.declare(text),
            _ => self.add_commands(text),
        }
    }

    /// KuMir allows no declaration inside a loop or a branch.
    fn declare(&mut self, text: &str) {
        match self.slot().and_then(|slot| self.blocks_after(slot).last()) {
            Some(outermost) => self.insert(outermost, text),
            None => self.add_commands(text),
        }
    }

    pub fn add_commands(&mut self, text: &str) {
        match self.slot() {
            Some(slot) if self.rows[slot].text.is_empty() => {
                self.take(slot..slot + 1);
                self.insert(slot, text);
            }
            Some(slot) => self.insert(slot + 1, text),
            None => {
                let algorithm = format!("алг\nнач\n{}\nкон", with_caret(text));
                self.insert(self.text_end(), &algorithm);
            }
        }
    }

    /// Where the branch has its `иначе` already, goes there.
    pub fn add_else(&mut self) -> Result<(), Hint> {
        const NO_BRANCH: Hint = "«иначе» бывает только внутри «если» или «выбор»";
        let slot = self.slot().ok_or(NO_BRANCH)?;
        let is_before_else = |&block: &usize| self.word(block, Else).is_none_or(|row| slot < row);
        let around = self.blocks_after(slot).filter(is_before_else);
        let (block, end) = around
            .chain(self.rows[slot].word_of)
            .find_map(|block| Some((block, self.word(block, EndBranch)?)))
            .ok_or(NO_BRANCH)?;
        match self.word(block, Else) {
            Some(_) => self.go_to_end_of(end - 1),
            None => self.insert(end, "иначе"),
        }
        Ok(())
    }

    /// The row before which another `при` goes.
    pub fn place_for_case(&self) -> Option<usize> {
        let slot = self.slot()?;
        let block = self.blocks_after(slot).find(|&row| self.is(row, Choice))?;
        self.words(block)
            .find(|&row| row > slot || self.is(row, Else))
    }

    pub fn add_case(&mut self) -> Result<(), Hint> {
        let at = self.place_for_case();
        self.insert(at.ok_or("«при» бывает только внутри «выбор»")?, "при ‸:");
        Ok(())
    }

    /// The `кц` or `все` of the block where the next command goes.
    pub fn way_out(&self) -> Option<usize> {
        let block = self.blocks_after(self.slot()?).next()?;
        self.word(block, EndLoop).or(self.word(block, EndBranch))
    }

    pub fn leave(&mut self) -> Result<(), Hint> {
        let closer = self.way_out().ok_or("Вы не в цикле и не в ветвлении")?;
        self.go_to_end_of(closer);
        Ok(())
    }

    /// The row that the cursor has chosen. In `то вправо` it is the command.
    pub fn chosen(&self) -> usize {
        let row = self.caret.row;
        let is_label = self.is(row, Then) || self.is(row, Else);
        row + usize::from(is_label && self.is_inline(row + 1))
    }

    /// The chosen command, which for a block's word is the whole block.
    fn chosen_command(&self) -> Result<Range<usize>, Hint> {
        let row = self.chosen();
        let block = self.rows[row].word_of;
        let first = block.unwrap_or(row);
        let last = block.and_then(|block| self.words(block).next_back());
        let last = last.unwrap_or(row);
        if self.rows[last].takes_command && !matches!(self.rows[first].role, Some(Header | Begin)) {
            Ok(first..last + 1)
        } else {
            Err("Сначала нажмите на команду, которую нужно передвинуть")
        }
    }

    pub fn move_up(&mut self) -> Result<(), Hint> {
        let command = self.chosen_command()?;
        let above = &self.rows[..command.start.saturating_sub(1)];
        let slot = above.iter().rposition(|row| row.takes_command);
        self.carry(command, slot.ok_or("Выше двигать некуда")? + 1);
        Ok(())
    }

    pub fn move_down(&mut self) -> Result<(), Hint> {
        let command = self.chosen_command()?;
        let slot = (command.end..self.rows.len()).find(|&row| self.rows[row].takes_command);
        let at = slot.ok_or("Ниже двигать некуда")? + 1 - command.len();
        self.carry(command, at);
        Ok(())
    }

    /// `at` counts the rows that stay.
    fn carry(&mut self, command: Range<usize>, at: usize) {
        let chosen = self.chosen() - command.start;
        let length = command.len();
        let rows = self.take(command);
        self.put(at, rows);
        self.reindent(at..at + length);
        self.go_to_end_of(at + chosen);
    }

    pub fn delete(&mut self) -> Result<(), Hint> {
        let doomed = self.rows_to_delete()?;
        let (first, last) = (doomed[0], doomed[doomed.len() - 1]);
        self.reindent(first..last);
        for &row in doomed.iter().rev() {
            self.take(row..row + 1);
        }
        if self.rows.is_empty() {
            self.rows.push(Row::default());
        }
        // So the next command takes the place of the deleted one.
        self.go_to_end_of(first.saturating_sub(1));
        Ok(())
    }

    /// In order, and at least one.
    fn rows_to_delete(&self) -> Result<Vec<usize>, Hint> {
        let row = self.chosen();
        let Some(block) = self.rows[row].word_of else {
            return Ok(vec![row]);
        };
        let words: Vec<_> = self.words(block).collect();
        let is_first_case = self.word(block, Case) == Some(row);
        match self.rows[row].role {
            Some(Else) => Ok(vec![row]),
            Some(Case) if !is_first_case || self.is(row + 1, Case) => Ok(vec![row]),
            Some(Header | Begin | End) => self.empty_algorithm(block..words[words.len() - 1] + 1),
            _ => Ok(words),
        }
    }

    fn empty_algorithm(&self, rows: Range<usize>) -> Result<Vec<usize>, Hint> {
        let is_command = |row: &Row| matches!(row.role, Some(Simple | If | Choice | Loop));
        let is_other = |row| self.is(row, Header) && row != rows.start;
        if !(0..self.rows.len()).any(is_other) {
            Err("Без «алг», «нач» и «кон» программы не бывает")
        } else if self.rows[rows.clone()].iter().any(is_command) {
            Err("Сначала уберите из алгоритма все команды")
        } else {
            Ok(rows.collect())
        }
    }
}
