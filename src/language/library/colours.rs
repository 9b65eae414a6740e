//! The type `цвет`, which comes with the actors that draw.

use super::{Builtin, BuiltinModule, Word};
use crate::language::types::Type;

/// Transparency, red, green and blue, a byte each. So the default is opaque black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(u32);

/// The first spelling of each is the one that is printed.
pub static COLOURS: BuiltinModule = BuiltinModule {
    name: "цвет",
    builtins: &[
        named("белый", Colour::WHITE),
        named("чёрный", Colour::BLACK),
        named("черный", Colour::BLACK),
        named("серый", Colour(0x808080)),
        named("фиолетовый", Colour(0xff00ff)),
        named("синий", Colour(0x0000ff)),
        named("голубой", Colour(0xadd8e6)),
        named("зелёный", Colour(0x00ff00)),
        named("зеленый", Colour(0x00ff00)),
        named("жёлтый", Colour(0xffff00)),
        named("желтый", Colour(0xffff00)),
        named("оранжевый", Colour(0xffa500)),
        named("красный", Colour::RED),
        named("прозрачный", Colour::TRANSPARENT),
    ],
    ..BuiltinModule::EMPTY
};

const fn named(name: &'static str, colour: Colour) -> Builtin {
    Builtin::constant(name, Type::Colour, colour.word())
}

impl Colour {
    pub const BLACK: Self = Self(0x000000);
    pub const WHITE: Self = Self(0xffffff);
    pub const RED: Self = Self(0xff0000);
    pub const TRANSPARENT: Self = Self(0xff << 24);

    /// An alpha of 255 is opaque.
    #[inline]
    pub fn new([red, green, blue]: [u8; 3], alpha: u8) -> Self {
        Self(u32::from_be_bytes([!alpha, red, green, blue]))
    }

    pub fn of(word: Word) -> Self {
        Self(word.low())
    }

    pub const fn word(self) -> Word {
        Word::pair(self.0, 0)
    }

    /// By its name, or by its [code](Self::code).
    pub fn named(name: &str) -> Option<Self> {
        let Some(digits) = name.strip_prefix('#') else {
            return COLOURS.find(name)?.value().map(Self::of);
        };
        let number = u32::from_str_radix(&format!("{digits:f<8}"), 16).ok()?;
        let [red, green, blue, alpha] = number.to_be_bytes();
        Some(Self::new([red, green, blue], alpha))
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn rgb(self) -> [u8; 3] {
        let [_, rgb @ ..] = self.0.to_be_bytes();
        rgb
    }

    #[inline]
    pub fn alpha(self) -> u8 {
        !self.0.to_be_bytes()[0]
    }

    /// What is seen where it lies on an opaque colour.
    #[inline]
    pub fn over(self, under: Self) -> Self {
        let alpha = u32::from(self.alpha());
        let part = |shift: u32| {
            let (own, other) = (self.0 >> shift & 0xff, under.0 >> shift & 0xff);
            ((own * alpha + other * (255 - alpha) + 127) / 255) << shift
        };
        Self(part(16) | part(8) | part(0))
    }

    /// The greatest difference in red, green or blue.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        let (own, other) = (self.rgb(), other.rgb());
        let gap = |part: usize| own[part].abs_diff(other[part]);
        gap(0).max(gap(1)).max(gap(2))
    }

    /// That of a constant.
    pub fn name(self) -> Option<&'static str> {
        let is_own = |builtin: &&Builtin| builtin.value().map(Self::of) == Some(self);
        Some(COLOURS.builtins.iter().find(is_own)?.name)
    }

    /// As `вывод` has it: by its name, or else without its alpha.
    pub fn printed(self) -> String {
        let code = || Self::new(self.rgb(), u8::MAX).code();
        self.name().map_or_else(code, str::to_owned)
    }

    /// As CSS and SVG write it.
    pub fn code(self) -> String {
        let rgb = self.0 & 0xffffff;
        match self.alpha() {
            0 => "transparent".into(),
            u8::MAX => format!("#{rgb:06x}"),
            alpha => format!("#{rgb:06x}{alpha:02x}"),
        }
    }
}
