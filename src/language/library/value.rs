//! Values at run time. They carry no tag: the program's types say what each one is.

use std::rc::Rc;

use super::{Colour, Text, numbers};
use crate::base::russian::clip;
use crate::language::types::Type;

/// A value of any type but `лит`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Word(u64);

impl Word {
    /// No integer has these bits, and as a real they are a NaN, which no program can make.
    pub const UNSET: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn int(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub fn real(self) -> f64 {
        f64::from_bits(self.0)
    }

    #[inline(always)]
    pub fn bool(self) -> bool {
        self.0 != 0
    }

    pub fn char(self) -> char {
        char::from_u32(self.0 as u32).unwrap_or_default()
    }

    /// The evaluator also keeps addresses and table bounds in words.
    #[inline(always)]
    pub const fn pair(low: u32, high: u32) -> Self {
        Self(low as u64 | (high as u64) << 32)
    }

    #[inline(always)]
    pub fn low(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn high(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

macro_rules! words_from {
    ($($kind:ty: $bits:expr;)*) => {$(
        impl From<$kind> for Word {
            #[inline(always)]
            fn from(value: $kind) -> Self {
                Self($bits(value))
            }
        }

        impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                Self::Word(value.into())
            }
        }
    )*};
}

words_from! {
    i32: |value: i32| u64::from(value.cast_unsigned());
    f64: f64::to_bits;
    bool: u64::from;
    char: u64::from;
    (): |()| 0;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Word(Word),
    Text(Text),
    /// A copy of a table that is an argument of a built-in. A thin pointer keeps every value small.
    Table(Rc<Vec<Word>>),
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.chars().collect())
    }
}

impl Value {
    pub const UNSET: Self = Self::Word(Word::UNSET);

    pub fn word(&self) -> Word {
        match self {
            Self::Word(word) => *word,
            _ => Word::UNSET,
        }
    }

    pub fn int(&self) -> i32 {
        self.word().int()
    }

    pub fn real(&self) -> f64 {
        self.word().real()
    }

    pub fn chars(&self) -> &[char] {
        match self {
            Self::Text(text) => text,
            _ => &[],
        }
    }

    pub fn elements(&self) -> &[Word] {
        match self {
            Self::Table(elements) => elements,
            _ => &[],
        }
    }

    pub fn string(&self) -> String {
        self.chars().iter().collect()
    }

    /// As `вывод` prints it.
    pub fn printed(&self, kind: Type) -> String {
        match kind {
            Type::Int | Type::File => self.int().to_string(),
            Type::Real => numbers::real(self.real()),
            Type::Bool => if self.word().bool() { "да" } else { "нет" }.into(),
            Type::Char => self.word().char().into(),
            Type::Text => self.string(),
            Type::Colour => Colour::of(self.word()).printed(),
        }
    }

    /// As a message or the debugger shows it.
    pub fn shown(&self, kind: Type) -> String {
        const WIDTH: usize = 40;
        match kind {
            _ if *self == Self::UNSET => "нет значения".into(),
            _ if let Self::Table(elements) = self => {
                let shown = |&word| Self::Word(word).shown(kind);
                let elements = Vec::from_iter(elements.iter().take(WIDTH).map(shown));
                format!("{{{}}}", clip(&elements.join(", "), WIDTH))
            }
            Type::Char => format!("'{}'", clip(&self.printed(kind), 1)),
            Type::Text => format!(
                "\"{}\"",
                clip(
                    &self.chars().iter().take(WIDTH + 1).collect::<String>(),
                    WIDTH
                )
            ),
            Type::File => "файл".into(),
            _ => self.printed(kind),
        }
    }
}
