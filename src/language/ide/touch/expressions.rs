//! The taps that fill blanks and change expressions.

use std::ops::Range;

use super::Hint;
use super::blocks::with_caret;
use super::phrase::{Phrase, Spot, Wanted};
use super::rows::{Caret, Draft};
use crate::language::ide::CARET;
use crate::language::syntax::ClauseRole;
use crate::language::syntax::token::Keyword::{Input, Not, Output};
use crate::language::syntax::token::TokenKind::{Comma, Integer, Keyword, Real};

/// Any number of so many digits is a `цел`.
const MOST_DIGITS: usize = 9;

/// A spot with its clause.
pub struct Target {
    pub row: usize,
    pub phrase: Phrase,
    pub spot: Spot,
}

impl Target {
    pub fn stop(&self) -> Caret {
        Caret {
            row: self.row,
            offset: self.phrase.stop(&self.spot),
        }
    }

    fn is_number(&self) -> bool {
        matches!(self.phrase.kind(self.spot.tokens.start), Integer | Real)
    }
}

fn any(_: &Spot) -> bool {
    true
}

fn is_expression(spot: &Spot) -> bool {
    !spot.is_name()
}

fn wants(wanted: Wanted) -> impl Fn(&Spot) -> bool + Copy {
    move |spot| spot.wanted == wanted
}

impl Draft {
    /// The cursor; after `то`, the end of its condition.
    fn caret_in_phrase(&self) -> Caret {
        let row = self.chosen();
        let (row, offset) = match self.rows[row].word_of {
            Some(block) if self.is(row, ClauseRole::Then) => (block, usize::MAX),
            _ if row != self.caret.row => (row, 0),
            _ => return self.caret,
        };
        Caret { row, offset }
    }

    /// The spot that fits, nearest to the cursor in its own clause.
    pub fn at_cursor(&self, fits: impl Fn(&Spot) -> bool) -> Option<Target> {
        let Caret { row, offset } = self.caret_in_phrase();
        let phrase = Phrase::of(&self.rows[row]);
        let spot = phrase.spot_near(offset, fits)?;
        Some(Target { row, phrase, spot })
    }

    /// All of the text's, in order, each with the place where the cursor stands in it.
    pub fn blanks(&self) -> Vec<(Caret, Spot)> {
        let mut blanks = Vec::new();
        for (row, content) in self.rows.iter().enumerate() {
            let phrase = Phrase::of(content);
            for spot in phrase.spots.iter().filter(|spot| spot.is_blank()) {
                let offset = phrase.stop(spot);
                blanks.push((Caret { row, offset }, spot.clone()));
            }
        }
        blanks
    }

    /// The blank that fits, nearest to the cursor in the whole text.
    pub fn waiting(&self, fits: impl Fn(&Spot) -> bool) -> Option<Target> {
        let caret = self.caret_in_phrase();
        if let Some(own) = self.at_cursor(any)
            && own.spot.is_blank()
            && fits(&own.spot)
        {
            return Some(own);
        }
        let fitting = self.blanks().into_iter().filter(|(_, spot)| fits(spot));
        let distance = |at: &Caret| {
            (
                at.row.abs_diff(caret.row),
                at.row == caret.row && *at < caret,
            )
        };
        let (Caret { row, .. }, spot) = fitting.min_by_key(|(at, _)| distance(at))?;
        let phrase = Phrase::of(&self.rows[row]);
        Some(Target { row, phrase, spot })
    }

    fn splice(&mut self, target: &Target, tokens: Range<usize>, new: &str) {
        let row = target.row;
        if tokens.start == 0 {
            self.reindent(row..row + 1);
        }
        let (text, offset) = target.phrase.spliced(tokens, new, self.is_inline(row + 1));
        self.rows[row].text = text;
        self.caret = Caret { row, offset };
    }

    fn fill(&mut self, target: &Target, new: &str) {
        self.splice(target, target.spot.tokens.clone(), new);
        // Nothing can be added to a name, so the cursor goes on.
        if target.spot.is_name()
            && let Some(next) = self.waiting(any).filter(|next| next.row == target.row)
        {
            self.caret = next.stop();
        }
    }

    fn append(&mut self, target: &Target, sign: &str) {
        let end = target.spot.tokens.end;
        self.splice(target, end..end, &format!("{sign} ‸"));
    }

    /// Into a waiting blank, or in place of what is at the cursor, or else in a new command.
    fn add(&mut self, text: &str, targets: [Option<Target>; 2], [before, after]: [&str; 2]) {
        match targets.into_iter().flatten().next() {
            Some(target) => self.fill(&target, text),
            None if after.contains(CARET) => self.add_commands(&format!("{before}{text}{after}")),
            None => self.add_commands(&format!("{before}{}{after}", with_caret(text))),
        }
    }

    fn targets_for_value(&self) -> [Option<Target>; 2] {
        let replaced = self.at_cursor(wants(Wanted::Value));
        [self.waiting(is_expression), replaced]
    }

    pub fn add_question(&mut self, text: &str) {
        let fits = wants(Wanted::Condition);
        let targets = [self.waiting(fits), self.at_cursor(fits)];
        self.add(text, targets, ["если ", " то\nвсе"]);
    }

    pub fn add_value(&mut self, text: &str) {
        self.add(text, self.targets_for_value(), ["вывод ", ", нс"]);
    }

    pub fn add_variable(&mut self, text: &str) {
        let waiting = self.waiting(|spot| spot.wanted != Wanted::NewName);
        let replaced =
            self.at_cursor(|spot| matches!(spot.wanted, Wanted::Value | Wanted::Variable));
        self.add(text, [waiting, replaced], ["", " := ‸"]);
    }

    pub fn add_new_name(&mut self, name: &str) -> Result<(), Hint> {
        let target = self.waiting(Spot::is_name);
        let target = target.ok_or("Здесь не нужно новое имя")?;
        self.fill(&target, name);
        if target.spot.wanted == Wanted::Variable {
            let begin = (0..target.row).rfind(|&row| self.is(row, ClauseRole::Begin));
            let at = begin.map_or(self.code_start(), |begin| begin + 1);
            self.insert_above(at, &format!("цел {name}"));
        }
        Ok(())
    }

    pub fn add_digit(&mut self, digit: char) -> Result<(), Hint> {
        let is_continued = |target: &Target| target.is_number() && target.stop() == self.caret;
        let Some(number) = self.at_cursor(is_expression).filter(is_continued) else {
            if digit == '.' {
                return Err("Точку ставят после цифры");
            }
            let targets = self.targets_for_value();
            self.add(&digit.to_string(), targets, ["нц ", " раз\nкц"]);
            return Ok(());
        };
        let longer = match (number.phrase.text(&number.spot), digit) {
            (old, '.') if old.contains(|c: char| !c.is_ascii_digit()) => {
                return Err("В числе бывает только одна точка");
            }
            (old, _) if old.len() >= MOST_DIGITS => return Err("Число уже очень длинное"),
            ("0", '0'..='9') => digit.to_string(),
            (old, _) => format!("{old}{digit}"),
        };
        self.fill(&number, &longer);
        Ok(())
    }

    pub fn add_sign(&mut self, sign: &str) -> Result<(), Hint> {
        match self.at_cursor(is_expression) {
            Some(target) if !target.spot.is_blank() => self.append(&target, sign),
            Some(target) if sign == "-" => self.fill(&target, "-‸"),
            _ => return Err("Сначала поставьте число или величину"),
        }
        Ok(())
    }

    pub fn add_connective(&mut self, word: &str) -> Result<(), Hint> {
        let condition = self.at_cursor(|spot| spot.starts_condition);
        let target = condition.and(self.at_cursor(is_expression));
        let target = target.ok_or("Сначала нажмите на строку с условием")?;
        if target.spot.is_blank() {
            return Err("Сначала выберите вопрос");
        }
        self.append(&target, word);
        Ok(())
    }

    /// Puts `не` before a condition, or takes it away.
    pub fn negate(&mut self) {
        let fits = |spot: &Spot| spot.starts_condition;
        let Some(target) = self.waiting(fits).or(self.at_cursor(fits)) else {
            return self.add_commands("если не ‸ то\nвсе");
        };
        let start = target.spot.tokens.start;
        let is_negated = target.phrase.kind_before(start) == Keyword(Not);
        let bytes_after = self.rows[target.row].text.len() - target.stop().offset;
        match (is_negated, target.spot.is_blank()) {
            (true, true) => self.splice(&target, start - 1..start, "‸"),
            (true, false) => self.splice(&target, start - 1..start, ""),
            (false, true) => self.splice(&target, start..start, "не ‸"),
            (false, false) => self.splice(&target, start..start, "не"),
        }
        if !target.spot.is_blank() {
            self.caret.offset = self.rows[target.row].text.len().saturating_sub(bytes_after);
        }
    }

    pub fn add_brackets(&mut self) -> Result<(), Hint> {
        let target = self.waiting(is_expression);
        let target = target.ok_or("Скобки ставят на пустое место: после знака, «и» или «или»")?;
        self.fill(&target, "(‸)");
        Ok(())
    }

    /// Goes to the next argument, or adds an item to `ввод` or `вывод`.
    pub fn add_comma(&mut self) -> Result<(), Hint> {
        const NOT_HERE: Hint = "Запятая здесь не нужна";
        let mut target = self.at_cursor(any).ok_or(NOT_HERE)?;
        let Range { start, end } = target.spot.tokens;
        let phrase = &target.phrase;
        let is_next = |spot: &&Spot| spot.is_blank() && spot.tokens.start == end + 1;
        if let Some(next) = phrase.spots.iter().find(is_next)
            && phrase.kind(end) == Comma
        {
            target.spot = next.clone();
            self.caret = target.stop();
            return Ok(());
        }
        if !matches!(phrase.kind(0), Keyword(Input | Output)) {
            return Err(NOT_HERE);
        }
        let is_around = |spot: &&Spot| spot.tokens.contains(&start);
        target.spot = phrase.spots.iter().find(is_around).ok_or(NOT_HERE)?.clone();
        self.append(&target, ",");
        Ok(())
    }

    /// The next blank of the clause or the end of its brackets, or else the text's next blank.
    pub fn next_stop(&self) -> Option<Caret> {
        let caret = self.caret_in_phrase();
        let phrase = Phrase::of(&self.rows[caret.row]);
        let is_stop = |spot: &&Spot| {
            let bytes = phrase.bytes(spot);
            let has_brackets = phrase.kind_before(spot.tokens.end).closes_bracket();
            if spot.is_blank() {
                caret.offset < *bytes.start()
            } else {
                has_brackets && *bytes.start() < caret.offset && caret.offset < *bytes.end()
            }
        };
        let stops = phrase.spots.iter().filter(is_stop);
        if let Some(offset) = stops.map(|spot| phrase.stop(spot)).min() {
            return Some(Caret { offset, ..caret });
        }
        let own = self.at_cursor(any).map(|target| target.stop());
        let blanks = self.blanks().into_iter().map(|(at, _)| at);
        let others = blanks.filter(|&at| Some(at) != own);
        others.min_by_key(|&at| (at < caret, at))
    }

    pub fn go_onward(&mut self) -> Result<(), Hint> {
        self.caret = self.next_stop().ok_or("Пустых мест больше нет")?;
        Ok(())
    }

    pub fn erase(&mut self) -> Result<(), Hint> {
        const NOTHING: Hint = "Здесь стирать нечего. Всю строку убирает кнопка с корзиной";
        let mut target = self.at_cursor(any).ok_or(NOTHING)?;
        if target.spot.is_blank() {
            if self.erase_sign_beside(&target) {
                return Ok(());
            }
            let blank = target.spot.tokens.start;
            let mut spots = target.phrase.spots.iter();
            let earlier = spots.rfind(|spot| !spot.is_blank() && spot.tokens.start < blank);
            target.spot = earlier.ok_or(NOTHING)?.clone();
        }
        let text = target.phrase.text(&target.spot);
        let is_plain_number = text.chars().all(|c| c.is_ascii_digit() || c == '.');
        let kept = if is_plain_number { text.len() - 1 } else { 0 };
        let rest = with_caret(&text[..kept]);
        self.splice(&target, target.spot.tokens.clone(), &rest);
        Ok(())
    }

    /// Takes a blank away with the sign that called for it. False where there is no such sign.
    fn erase_sign_beside(&mut self, blank: &Target) -> bool {
        let (phrase, at) = (&blank.phrase, blank.spot.tokens.start);
        let is_item = matches!(phrase.kind(0), Keyword(Input | Output))
            && !phrase.spots.iter().any(|spot| spot.tokens.contains(&at));
        let joins =
            |index| phrase.kind(index).is_operator() || (is_item && phrase.kind(index) == Comma);
        match at.checked_sub(1) {
            Some(before) if phrase.is_prefix(before) => self.splice(blank, before..at, "‸"),
            Some(before) if joins(before) => self.splice(blank, before..at, ""),
            _ if joins(at) => self.splice(blank, at..at + 1, ""),
            _ => return false,
        }
        true
    }
}
