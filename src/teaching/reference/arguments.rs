//! What built-ins take and give, in a pupil's words.

use crate::language::library::Builtin;
use crate::language::types::{Mode, Type};

/// One value of the type, and several.
fn values(kind: Type) -> [&'static str; 2] {
    match kind {
        Type::Int => ["целое число", "целые числа"],
        Type::Real => ["любое число", "любые числа"],
        Type::Bool => ["«да» или «нет»"; 2],
        Type::Char => ["один символ", "символы"],
        Type::Text => ["текст", "тексты"],
        Type::File => ["открытый файл", "открытые файлы"],
        Type::Colour => ["цвет", "цвета"],
    }
}

/// What may be given for so many parameters like the one with this index.
fn meaning(builtin: &Builtin, index: usize, is_plural: bool) -> String {
    let (mode, kind) = builtin.parameters[index];
    let pick = |words: [&'static str; 2]| words[usize::from(is_plural)];
    let variable = pick(["ваша величина", "ваши величины"]);
    match mode {
        _ if builtin.takes_table(index) => format!("{} типа {kind}", pick(["таблица", "таблицы"])),
        Mode::In => pick(values(kind)).into(),
        Mode::Out => {
            let place = pick(["в неё", "в них"]);
            format!("{variable} типа {kind}: {place} запишется результат")
        }
        Mode::InOut => {
            let change = pick(["она изменится", "они изменятся"]);
            format!("{variable} типа {kind}: {change}")
        }
    }
}

/// A line for each run of like parameters, and one for the answer.
pub fn of(builtin: &Builtin) -> Vec<String> {
    let names = builtin.parameter_names;
    let indices = Vec::from_iter(0..names.len());
    let runs = indices.chunk_by(|&a, &b| meaning(builtin, a, false) == meaning(builtin, b, false));
    let line = |run: &[usize]| {
        let names = names[run[0]..][..run.len()].join(", ");
        format!("{names} — {}", meaning(builtin, run[0], run.len() > 1))
    };
    let answer = builtin.result.map(|kind| match kind {
        Type::Real => kind.meaning(),
        _ => values(kind)[0],
    });
    let answer = answer.filter(|_| builtin.value().is_none());
    let answer = answer.map(|answer| format!("ответ — {answer}"));
    runs.map(line).chain(answer).collect()
}

/// Those that take and give the same are told once. Where they differ, each is named.
pub fn of_all(builtins: &[&Builtin]) -> Vec<String> {
    let groups = Vec::from_iter(builtins.chunk_by(|a, b| of(a) == of(b)));
    if let [group] = groups[..] {
        return of(group[0]);
    }
    let line = |group: &[&Builtin]| {
        let names = Vec::from_iter(group.iter().map(|builtin| builtin.name));
        format!("{}: {}", names.join(", "), of(group[0]).join("; "))
    };
    let told = groups.into_iter().filter(|group| !of(group[0]).is_empty());
    told.map(line).collect()
}
