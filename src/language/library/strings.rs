//! Characters, conversions and the `Строки` table.

use super::maths::intrinsic;
use super::{
    BOOL, Builtin, BuiltinModule, BuiltinParameter, CHAR, Domain, Host, INT, Intrinsic, REAL,
    RunResult, RuntimeError, TEXT, Text, Value, numbers,
};
use crate::base::source::Encoding;
use crate::language::types::Type::{Bool, Char, Int, Real};
use crate::language::types::{Mode, Type};

const CHANGED: BuiltinParameter = (Mode::InOut, Type::Text);
const SUCCESS: BuiltinParameter = (Mode::Out, Bool);

pub const LENGTH: Builtin = intrinsic("длин", &[TEXT], Intrinsic::Length).naming(&["строка"]);

pub static STRINGS: BuiltinModule = BuiltinModule {
    name: "Строки",
    builtins: &[
        LENGTH,
        Builtin::function("код", &[CHAR], Int, |_, a| {
            cp1251_code(a[0].word().char())
        })
        .naming(&["знак"]),
        Builtin::function("символ", &[INT], Char, |_, a| cp1251_char(a[0].int()))
            .naming(&["номер"]),
        Builtin::function("юникод", &[CHAR], Int, |_, a| Ok(a[0].int().into())).naming(&["знак"]),
        Builtin::function("юнисимвол", &[INT], Char, |_, a| {
            Ok(char::from_u32(a[0].int().cast_unsigned())
                .ok_or_else(|| bad_code(a[0].int()))?
                .into())
        })
        .naming(&["номер"]),
        Builtin::function("цел_в_лит", &[INT], Type::Text, |_, a| {
            Ok(a[0].printed(Int).as_str().into())
        })
        .naming(&["число"]),
        Builtin::function("вещ_в_лит", &[REAL], Type::Text, |_, a| {
            Ok(a[0].printed(Real).as_str().into())
        })
        .naming(&["число"]),
        Builtin::function("лит_в_цел", &[TEXT, SUCCESS], Int, |_, a| {
            Ok(convert(a, Int))
        })
        .naming(&["строка", "получилось"]),
        Builtin::function("лит_в_вещ", &[TEXT, SUCCESS], Real, |_, a| {
            Ok(convert(a, Real))
        })
        .naming(&["строка", "получилось"]),
        Builtin::function("Цел", &[TEXT, INT], Int, |_, a| Ok(convert_or(a, Int)))
            .naming(&["строка", "запасное"]),
        Builtin::function("Вещ", &[TEXT, REAL], Real, |_, a| {
            Ok(convert_or(a, Real))
        })
        .naming(&["строка", "запасное"]),
        Builtin::function("Лог", &[TEXT, BOOL], Bool, |_, a| {
            Ok(convert_or(a, Bool))
        })
        .naming(&["строка", "запасное"]),
        Builtin::function(
            "верхний регистр",
            &[TEXT],
            Type::Text,
            |host, a| recase(host, &a[0], |c| c.to_uppercase().next()),
        )
        .naming(&["строка"]),
        Builtin::function(
            "нижний регистр",
            &[TEXT],
            Type::Text,
            |host, a| recase(host, &a[0], |c| c.to_lowercase().next()),
        )
        .naming(&["строка"]),
        Builtin::function("позиция", &[TEXT, TEXT], Int, |_, a| {
            Ok(position_after(0, a))
        })
        .naming(&["что", "где"]),
        Builtin::function("поз", &[TEXT, TEXT], Int, |_, a| {
            Ok(position_after(0, a))
        })
        .naming(&["что", "где"]),
        Builtin::function(
            "позиция после",
            &[INT, TEXT, TEXT],
            Int,
            |_, a| Ok(position_after(a[0].int(), &a[1..])),
        )
        .naming(&["номер", "что", "где"]),
        Builtin::function("поз после", &[INT, TEXT, TEXT], Int, |_, a| {
            Ok(position_after(a[0].int(), &a[1..]))
        })
        .naming(&["номер", "что", "где"]),
        Builtin::command("вставить", &[TEXT, CHANGED, INT], insert).naming(&[
            "что",
            "куда",
            "номер",
        ]),
        Builtin::command("удалить", &[CHANGED, INT, INT], remove).naming(&[
            "строка",
            "начало",
            "сколько",
        ]),
        Builtin::command("заменить", &[CHANGED, TEXT, TEXT, BOOL], replace).naming(&[
            "строка",
            "что",
            "чем",
            "везде",
        ]),
    ],
    ..BuiltinModule::EMPTY
};

fn bad_code(code: i32) -> RuntimeError {
    RuntimeError::Domain(Domain::CharacterCode, code.to_string())
}

fn cp1251_code(c: char) -> RunResult<Value> {
    if c.is_ascii() {
        return Ok((c as i32).into());
    }
    match Encoding::Cp1251
        .encode(c.encode_utf8(&mut [0; 4]))
        .as_deref()
    {
        Some(&[byte]) => Ok(i32::from(byte).into()),
        _ => Err(RuntimeError::Domain(Domain::NotInCp1251, format!("'{c}'")).into()),
    }
}

fn cp1251_char(code: i32) -> RunResult<Value> {
    Ok(match u8::try_from(code).map_err(|_| bad_code(code))? {
        byte @ 0..128 => char::from(byte).into(),
        byte => Encoding::Cp1251
            .decode(&[byte])
            .chars()
            .next()
            .unwrap_or_default()
            .into(),
    })
}

fn convert(arguments: &mut [Value], kind: Type) -> Value {
    let parsed = numbers::parse(&arguments[0].string(), kind);
    arguments[1] = parsed.is_some().into();
    Value::Word(parsed.unwrap_or_default())
}

fn convert_or(arguments: &[Value], kind: Type) -> Value {
    Value::Word(numbers::parse(&arguments[0].string(), kind).unwrap_or(arguments[1].word()))
}

fn recase(host: &mut Host, text: &Value, change: fn(char) -> Option<char>) -> RunResult<Value> {
    host.reserve_text(text.chars().len())?;
    Ok(text
        .chars()
        .iter()
        .map(|&c| change(c).unwrap_or(c))
        .collect::<Text>()
        .into())
}

fn find(part: &[char], text: &[char]) -> Option<usize> {
    const SHORT: usize = 32;
    match part {
        [] => Some(0),
        [first, ..] if part.len() <= SHORT => text
            .windows(part.len())
            .position(|window| window[0] == *first && window == part),
        // The standard search takes linear time however the part repeats itself.
        _ => {
            let text = String::from_iter(text);
            text.find(&String::from_iter(part))
                .map(|at| text[..at].chars().count())
        }
    }
}

fn position_after(after: i32, arguments: &[Value]) -> Value {
    let skipped = after.max(0) as usize;
    let found = arguments[1]
        .chars()
        .get(skipped..)
        .and_then(|rest| find(arguments[0].chars(), rest));
    found.map_or(0, |at| (skipped + at + 1) as i32).into()
}

/// A position from 1 to just past the end, as an offset.
fn offset(position: i32, text: &[char]) -> RunResult<usize> {
    let offset = usize::try_from(position)
        .ok()
        .and_then(|position| position.checked_sub(1));
    Ok(offset
        .filter(|&offset| offset <= text.len())
        .ok_or(RuntimeError::OutsideText {
            index: position,
            length: text.len(),
        })?)
}

fn insert(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    if let [part, Value::Text(text), position] = arguments {
        // A place past the end means the end.
        let at = offset(position.int().min(text.len() as i32 + 1), text)?;
        host.splice(text, at..at, part.chars())?;
    }
    Ok(().into())
}

fn remove(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    if let [Value::Text(text), position, count] = arguments {
        let count = usize::try_from(count.int())
            .map_err(|_| RuntimeError::Domain(Domain::Count, count.int().to_string()))?;
        // KuMir 2 lets nothing be removed from any place.
        if count > 0 {
            let at = offset(position.int(), text)?;
            host.splice(text, at..text.len().min(at + count), &[])?;
        }
    }
    Ok(().into())
}

fn replace(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let [text, old, new, every] = arguments else {
        return Ok(().into());
    };
    let whole = text.string();
    let part = old.string();
    let most = if every.word().bool() { usize::MAX } else { 1 };
    let places = if part.is_empty() {
        0
    } else {
        whole.matches(&part).take(most).count()
    };
    if places > 0 {
        host.reserve_text(
            places
                .saturating_mul(new.chars().len())
                .saturating_add(text.chars().len()),
        )?;
        *text = whole.replacen(&part, &new.string(), places).as_str().into();
    }
    Ok(().into())
}
