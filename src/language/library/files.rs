//! The `Файлы` table.

use std::path::Path;

use super::streams::Access;
use super::world::{FileReply, FileRequest};
use super::{
    Builtin, BuiltinModule, BuiltinParameter, Effect, FILE, General, Host, RunResult, Stream,
    StreamError, TEXT, Value,
};
use crate::language::types::Type;
use crate::language::types::Type::{Bool, File, Text};

pub static FILES: BuiltinModule = BuiltinModule {
    name: "Файлы",
    builtins: &[
        function(
            "открыть на чтение",
            &[TEXT],
            File,
            |host, a| open(host, a, Access::Read),
        )
        .naming(&["имя файла"]),
        function(
            "открыть на запись",
            &[TEXT],
            File,
            |host, a| open(host, a, Access::Write),
        )
        .naming(&["имя файла"]),
        function(
            "открыть на добавление",
            &[TEXT],
            File,
            |host, a| open(host, a, Access::Append),
        )
        .naming(&["имя файла"]),
        Builtin::outside_command("закрыть", &[FILE], |host, a| {
            host.close(a[0].word().into()).map(Value::from)
        })
        .naming(&["ф"]),
        Builtin::outside_command("начать чтение", &[FILE], |host, a| {
            host.rewind(a[0].word().into()).map(Value::from)
        })
        .naming(&["ф"]),
        function("конец файла", &[FILE], Bool, |host, a| {
            host.is_at_end(a[0].word().into()).map(Value::from)
        })
        .naming(&["ф"]),
        function("есть данные", &[FILE], Bool, |host, a| {
            host.has_data(a[0].word().into()).map(Value::from)
        })
        .naming(&["ф"]),
        Builtin::outside_command("установить кодировку", &[TEXT], set_encoding)
            .naming(&["название"]),
        function(
            "можно открыть на чтение",
            &[TEXT],
            Bool,
            |host, a| Ok(ask(host, a, FileRequest::Read).is_some().into()),
        )
        .naming(&["имя файла"]),
        function(
            "можно открыть на запись",
            &[TEXT],
            Bool,
            |host, a| Ok(is_writable(host, a).into()),
        )
        .naming(&["имя файла"]),
        function("существует", &[TEXT], Bool, |host, a| {
            Ok(ask(host, a, FileRequest::Inspect).is_some().into())
        })
        .naming(&["имя"]),
        function(
            "является каталогом",
            &[TEXT],
            Bool,
            |host, a| {
                Ok(matches!(
                    ask(host, a, FileRequest::Inspect),
                    Some(FileReply::Entry { folder: true, .. })
                )
                .into())
            },
        )
        .naming(&["имя"]),
        function("создать каталог", &[TEXT], Bool, |host, a| {
            Ok(ask(host, a, FileRequest::CreateFolder).is_some().into())
        })
        .naming(&["имя папки"]),
        function("удалить_файл", &[TEXT], Bool, |host, a| {
            Ok(ask(host, a, FileRequest::RemoveFile).is_some().into())
        })
        .naming(&["имя файла"]),
        function("удалить_каталог", &[TEXT], Bool, |host, a| {
            Ok(ask(host, a, FileRequest::RemoveFolder).is_some().into())
        })
        .naming(&["имя папки"]),
        function("полный путь", &[TEXT], Text, |host, a| {
            path(host, &a[0].string(), FileRequest::Absolute)
        })
        .naming(&["имя"]),
        function("РАБОЧИЙ КАТАЛОГ", &[], Text, |host, _| {
            path(host, ".", FileRequest::Absolute)
        }),
        function("КАТАЛОГ ПРОГРАММЫ", &[], Text, |host, _| {
            path(host, ".", FileRequest::ProgramFolder)
        }),
        Builtin::action("консоль", Some(File), Effect::None, |_| {
            Ok(Stream::CONSOLE.word())
        }),
        Builtin::outside_command("НАЗНАЧИТЬ ВВОД", &[TEXT], |host, a| {
            host.streams.input = redirect(host, host.streams.input, a, Access::Read)?;
            Ok(().into())
        })
        .naming(&["имя файла"]),
        Builtin::outside_command("НАЗНАЧИТЬ ВЫВОД", &[TEXT], |host, a| {
            host.streams.output = redirect(host, host.streams.output, a, Access::Write)?;
            Ok(().into())
        })
        .naming(&["имя файла"]),
    ],
    ..BuiltinModule::EMPTY
};

const fn function(
    name: &'static str,
    parameters: &'static [BuiltinParameter],
    result: Type,
    body: General,
) -> Builtin {
    Builtin::function(name, parameters, result, body).with(Effect::Outside)
}

fn open(host: &mut Host, arguments: &[Value], access: Access) -> RunResult<Value> {
    Ok(Value::Word(
        host.open(arguments[0].string(), access)?.word(),
    ))
}

fn ask(host: &mut Host, arguments: &[Value], request: FileRequest) -> Option<FileReply> {
    host.request(Path::new(&arguments[0].string()), request)
        .ok()
}

fn is_writable(host: &mut Host, arguments: &[Value]) -> bool {
    match ask(host, arguments, FileRequest::Inspect) {
        Some(entry) => {
            entry
                == FileReply::Entry {
                    folder: false,
                    read_only: false,
                }
        }
        None => {
            let folder = Path::new(".")
                .join(arguments[0].string())
                .with_file_name(".");
            host.request(&folder, FileRequest::Inspect)
                == Ok(FileReply::Entry {
                    folder: true,
                    read_only: false,
                })
        }
    }
}

fn path(host: &mut Host, path: &str, request: FileRequest) -> RunResult<Value> {
    Ok(match host.request(Path::new(path), request)? {
        FileReply::Path(path) => path.to_string_lossy().as_ref().into(),
        _ => path.into(),
    })
}

/// An empty name goes back to guessing.
fn set_encoding(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let name = arguments[0].string();
    let encoding = if name.is_empty() {
        None
    } else {
        Some(
            name.parse()
                .map_err(|_| StreamError::UnknownEncoding(name))?,
        )
    };
    host.set_encoding(encoding).map(Value::from)
}

/// An empty name goes back to the console.
fn redirect(
    host: &mut Host,
    old: Stream,
    arguments: &[Value],
    access: Access,
) -> RunResult<Stream> {
    host.close(old)?;
    if arguments[0].chars().is_empty() {
        Ok(Stream::CONSOLE)
    } else {
        host.open(arguments[0].string(), access)
    }
}
