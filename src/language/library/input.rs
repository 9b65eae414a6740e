//! `ввод`, and the questions about what is left to read.
//!
//! Only a read that takes something counts as an event from outside. So a loop that waits at the
//! end of its input repeats its state, and is stopped as endless.

use super::{Host, RunResult, RuntimeError, Stream, Text, Value, numbers};
use crate::language::types::Type;

/// A place in the text that is being read: a whole file, or the console's last line.
#[derive(Default)]
pub(super) struct Cursor {
    pub text: Text,
    pub at: usize,
    /// A value was just read, and the line end after it is no data.
    after_value: bool,
}

impl Cursor {
    pub fn new(text: Text) -> Self {
        Self {
            text,
            at: 0,
            after_value: false,
        }
    }

    fn rest(&self) -> &[char] {
        &self.text[self.at..]
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &[char] {
        let start = self.at;
        self.at += self.rest().iter().take_while(|&&c| wanted(c)).count();
        &self.text[start..self.at]
    }

    fn rewind(&mut self) {
        self.at = 0;
        self.after_value = false;
    }

    fn skip_line_end(&mut self) {
        if self.rest().first() == Some(&'\n') {
            self.at += 1;
        }
    }

    fn take_line(&mut self) -> Text {
        let start = self.at;
        self.take_while(|c| c != '\n');
        let line = self.text.clone().into_slice(start..self.at);
        self.skip_line_end();
        line
    }
}

/// What to tell a person who has typed `found`, which is no value of this type.
pub fn input_advice(expected: Type, found: &str) -> String {
    let is_whole = |text: &str| {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let pointed = found.replace(',', ".");
    let is_fraction = !found.ends_with(',') && numbers::parse_real(&pointed).is_some();
    let is_list = found
        .split_terminator([',', ';'])
        .all(|part| numbers::parse(part, expected).is_some());
    match expected {
        Type::Real if is_fraction => format!("Дробную часть отделяют точкой: {pointed}"),
        Type::Real if is_list => "Числа разделяют пробелом".into(),
        Type::Real => "Нужно вещественное число, например 2.5".into(),
        Type::Int if is_whole(found) => {
            format!("Нужно целое число от {} до {}", i32::MIN, i32::MAX)
        }
        Type::Int if is_list => "Нужно целое число, а несколько чисел разделяют пробелом".into(),
        _ => format!("Нужно {}", expected.as_input()),
    }
}

impl Host<'_> {
    #[inline(always)]
    fn cursor(&mut self, stream: Stream) -> RunResult<&mut Cursor> {
        self.streams.cursor(stream)
    }

    /// The cursor, for a read that moves it.
    #[inline(always)]
    fn moving_cursor(&mut self, stream: Stream) -> RunResult<&mut Cursor> {
        self.outside_events += 1;
        self.cursor(stream)
    }

    /// The next character. The console is asked for a new line when its last one has run out.
    fn peek(&mut self, stream: Stream) -> RunResult<Option<char>> {
        if stream == Stream::CONSOLE
            && self.cursor(stream)?.rest().is_empty()
            && let Some(line) = self.world.read_line()?
        {
            let cursor = self.moving_cursor(stream)?;
            cursor.text.set_line(&line);
            cursor.rewind();
        }
        Ok(self.cursor(stream)?.rest().first().copied())
    }

    pub fn read(&mut self, stream: Stream, kind: Type) -> RunResult<Value> {
        if stream == Stream::CONSOLE {
            self.world.expect_input();
        }
        let follows_value = std::mem::take(&mut self.cursor(stream)?.after_value);
        if follows_value && kind.is_textual() {
            let cursor = self.moving_cursor(stream)?;
            cursor.take_while(|c| c == ' ' || c == '\t');
            cursor.skip_line_end();
        }
        match kind {
            Type::Text => self.read_text(stream).map(Value::from),
            Type::Char => self.read_char(stream).map(Value::from),
            _ => self.read_word(stream, kind),
        }
    }

    /// The rest of the line, which is empty at the end of the input.
    fn read_text(&mut self, stream: Stream) -> RunResult<Text> {
        if self.peek(stream)?.is_none() {
            return Ok(Text::default());
        }
        let line = self.moving_cursor(stream)?.take_line();
        self.work += line.len();
        Ok(line)
    }

    /// On the console a line end only sends the line, while in a file it is a character too.
    fn read_char(&mut self, stream: Stream) -> RunResult<char> {
        let is_console = stream == Stream::CONSOLE;
        loop {
            let next = self
                .peek(stream)?
                .ok_or(RuntimeError::InputEnded(Type::Char))?;
            let cursor = self.moving_cursor(stream)?;
            cursor.at += 1;
            if !is_console || next != '\n' {
                cursor.after_value = is_console && cursor.rest() == ['\n'];
                return Ok(next);
            }
        }
    }

    /// A number or a logical value, between any white space.
    fn read_word(&mut self, stream: Stream, kind: Type) -> RunResult<Value> {
        loop {
            if self.peek(stream)?.is_none() {
                return Err(RuntimeError::InputEnded(kind).into());
            }
            self.outside_events += 1;
            let cursor = self.streams.cursor(stream)?;
            self.work += cursor.take_while(char::is_whitespace).len();
            if cursor.rest().is_empty() {
                continue;
            }

            cursor.after_value = true;
            self.scratch.clear();
            self.scratch
                .extend(cursor.take_while(|c| !c.is_whitespace()));
            self.work += self.scratch.len();
            if let Some(word) = numbers::parse(&self.scratch, kind) {
                return Ok(Value::Word(word));
            }
            let found = self.scratch.clone();
            if stream != Stream::CONSOLE || !self.world.asks_again(kind, &found) {
                return Err(RuntimeError::BadInput {
                    expected: kind,
                    found,
                }
                .into());
            }
            self.skip_line(stream)?;
        }
    }

    /// `ввод нс`.
    pub fn skip_line(&mut self, stream: Stream) -> RunResult<()> {
        self.cursor(stream)?.after_value = false;
        self.read_text(stream).map(drop)
    }

    pub(super) fn rewind(&mut self, stream: Stream) -> RunResult<()> {
        self.moving_cursor(stream).map(Cursor::rewind)
    }

    pub(super) fn is_at_end(&mut self, stream: Stream) -> RunResult<bool> {
        if self.cursor(stream)?.after_value {
            Ok(!self.has_data(stream)?)
        } else {
            Ok(self.peek(stream)?.is_none())
        }
    }

    pub(super) fn has_data(&mut self, stream: Stream) -> RunResult<bool> {
        while self.peek(stream)?.is_some() {
            let cursor = self.cursor(stream)?;
            let blanks = cursor
                .rest()
                .iter()
                .take_while(|c| c.is_whitespace())
                .count();
            let found = blanks < cursor.rest().len();
            if found || stream != Stream::CONSOLE {
                self.work += blanks;
                return Ok(found);
            }
            self.moving_cursor(stream)?.at += blanks;
        }
        Ok(false)
    }
}
