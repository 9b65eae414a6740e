//! The type `цвет`, which comes with the actors that draw.

use super::{Builtin, BuiltinModule, Word};
use crate::language::types::Type;

/// Red, green and blue, a byte each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(u32);

/// The first spelling of each is the one that is printed.
pub static COLOURS: BuiltinModule = BuiltinModule {
    name: "цвет",
    builtins: &[
        named("белый", Colour::WHITE),
        named("чёрный", Colour(0x000000)),
        named("черный", Colour(0x000000)),
        named("серый", Colour(0x808080)),
        named("фиолетовый", Colour(0xff00ff)),
        named("синий", Colour(0x0000ff)),
        named("голубой", Colour(0xadd8e6)),
        named("зелёный", Colour(0x00ff00)),
        named("зеленый", Colour(0x00ff00)),
        named("жёлтый", Colour(0xffff00)),
        named("желтый", Colour(0xffff00)),
        named("оранжевый", Colour(0xffa500)),
        named("красный", Colour(0xff0000)),
        named("прозрачный", Colour::TRANSPARENT),
    ],
    ..BuiltinModule::EMPTY
};

const fn named(name: &'static str, colour: Colour) -> Builtin {
    Builtin::constant(name, Type::Colour, Word::pair(colour.0, 0))
}

impl Colour {
    pub const WHITE: Self = Self(0xffffff);
    pub const TRANSPARENT: Self = Self(1 << 24);

    pub fn of(word: Word) -> Self {
        Self(word.low())
    }

    pub fn named(name: &str) -> Option<Self> {
        COLOURS.find(name)?.value().map(Self::of)
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn name(self) -> &'static str {
        let is_own = |builtin: &&Builtin| builtin.value().map(Self::of) == Some(self);
        COLOURS
            .builtins
            .iter()
            .find(is_own)
            .map_or("", |builtin| builtin.name)
    }

    /// As CSS and SVG write it.
    pub fn code(self) -> String {
        if self == Self::TRANSPARENT {
            "transparent".into()
        } else {
            format!("#{:06x}", self.0)
        }
    }
}
