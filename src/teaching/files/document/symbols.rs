//! Word's inserted symbols, which are a font's name and a number in that font.

/// Fonts of pictures keep their characters from here on.
const PRIVATE: u32 = 0xf000;

/// `None` for a picture, and for a sign that no program has.
pub fn character(font: &str, code: &str) -> Option<char> {
    let code = u32::from_str_radix(code, 16).ok()?;
    if font.eq_ignore_ascii_case("Symbol") {
        return in_symbol_font(u8::try_from(code % PRIVATE).ok()?);
    }
    let is_picture = font.contains("dings") || code >= PRIVATE;
    char::from_u32(code).filter(|_| !is_picture)
}

fn in_symbol_font(code: u8) -> Option<char> {
    match code {
        0xa3 => Some('≤'),
        0xb3 => Some('≥'),
        0xb4 | 0xd7 => Some('*'),
        0xb7 => Some('•'),
        0xb8 => Some('/'),
        0xb9 => Some('≠'),
        _ if b" !#%&()*+,-./0123456789:;<=>?[]_{|}".contains(&code) => Some(code.into()),
        _ => None,
    }
}
