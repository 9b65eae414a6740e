//! The language's types and parameter modes: words that every stage shares.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    Real,
    Bool,
    Char,
    Text,
    File,
    Colour,
}

impl Type {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Int | Self::Real)
    }

    pub fn is_textual(self) -> bool {
        matches!(self, Self::Char | Self::Text)
    }

    /// The type that holds values of both, if there is one.
    pub fn common(self, other: Self) -> Option<Self> {
        if self == other {
            Some(self)
        } else if self.is_number() && other.is_number() {
            Some(Self::Real)
        } else {
            (self.is_textual() && other.is_textual()).then_some(Self::Text)
        }
    }

    /// What a value of the type is, in a pupil's words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Int => "целое число",
            Self::Real => "вещественное число",
            Self::Bool => "условие",
            Self::Char => "символ",
            Self::Text => "строка",
            Self::File => "файл",
            Self::Colour => "цвет",
        }
    }

    /// What must be typed for a value of the type.
    pub fn as_input(self) -> &'static str {
        match self {
            Self::Bool => "«да» или «нет»",
            Self::Colour => "название цвета",
            _ => self.meaning(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Int => "цел",
            Self::Real => "вещ",
            Self::Bool => "лог",
            Self::Char => "сим",
            Self::Text => "лит",
            Self::File => "файл",
            Self::Colour => "цвет",
        })
    }
}

/// How a parameter is passed: `арг`, `рез` or `аргрез`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    In,
    Out,
    InOut,
}

impl Mode {
    /// What stands before a parameter's type. `арг` goes without saying.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::In => "",
            Self::Out => "рез ",
            Self::InOut => "аргрез ",
        }
    }
}
