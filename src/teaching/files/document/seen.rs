//! Writes down in plain text what a document's reader sees.

/// Stands for a formula or a symbol that has no plain spelling.
pub const UNREAD: &str = "\u{fffc}";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    Base,
    Raised,
    Lowered,
}

#[derive(Default)]
pub struct Seen {
    pub text: String,
    /// The line's last character that is neither raised, lowered nor blank.
    base: Option<char>,
}

impl Seen {
    pub fn end_line(&mut self) {
        self.text.push('\n');
        self.base = None;
    }

    pub fn push(&mut self, text: &str) {
        self.push_at(None, text);
    }

    /// Keeps `10²` from turning into `102`, and `101₂` into `1012`. But `х₁` is the name `х1`.
    pub fn push_at(&mut self, level: Option<Level>, text: &str) {
        for c in text.chars() {
            match (level.unwrap_or_default(), self.base) {
                // A line end in the markup is only white space on the page.
                _ if c == '\r' || c == '\n' => self.text.push(' '),
                _ if c.is_whitespace() => self.text.push(c),
                (Level::Raised, Some(_)) => self.push_small(c, "⁰¹²³⁴⁵⁶⁷⁸⁹"),
                (Level::Lowered, Some('0'..='9')) => self.push_small(c, "₀₁₂₃₄₅₆₇₈₉"),
                (Level::Raised | Level::Lowered, _) => self.text.push(c),
                (Level::Base, _) => {
                    self.text.push(c);
                    self.base = Some(c);
                }
            }
        }
    }

    fn push_small(&mut self, c: char, digits: &str) {
        let small = c
            .to_digit(10)
            .and_then(|digit| digits.chars().nth(digit as usize));
        match small {
            Some(digit) => self.text.push(digit),
            None => self.text += UNREAD,
        }
    }
}
