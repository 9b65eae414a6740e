//! The command line: the options and the streams that all commands share.

mod commands;
mod console;
mod desktop;
mod help;
mod messages;
mod outcome;
mod parallel;
mod setup;
mod stdin;
mod usage;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand};
use commands::{
    check, exam, examples, explain, field, flowchart, fmt, grade, homework, hunt, journal, run,
    task, trace, tui, verify,
};
use messages::{MessageFormat, Messages, Status};

use crate::actors;
use crate::apps::lsp;
use crate::apps::os::disk::Disk;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Encoding;
use crate::language::Dialect;
use crate::language::eval::Executable;
use crate::language::fixes::analyze_with_fixes;
use crate::teaching::files::{FileSystem, Imports};
use crate::teaching::task::{JudgeOptions, Variant};

#[derive(Parser)]
#[command(
    name = "alg",
    version,
    about = "Школьный алгоритмический язык (КуМир) и исполнитель Робот"
)]
#[command(
    disable_help_subcommand = true,
    after_help = "«alg ФАЙЛ» — то же, что «alg run ФАЙЛ». Справка по команде: alg КОМАНДА --help"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(
        long,
        global = true,
        value_name = "ВИД",
        default_value = "human",
        display_order = 100
    )]
    #[arg(help = "Вид сообщений: подробно, одной строкой или JSON")]
    message_format: MessageFormat,
    #[arg(
        long,
        short,
        global = true,
        display_order = 101,
        help = "Без рисунка поля, примечаний и предупреждений"
    )]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = "Выполнить программу")]
    Run(run::RunArgs),
    #[command(about = "Найти ошибки, не выполняя программу")]
    Check(check::CheckArgs),
    #[command(about = "Привести программу к стандартной записи и отступам")]
    Fmt(fmt::FmtArgs),
    #[command(about = "Объяснить сообщение по его коду")]
    Explain(explain::ExplainArgs),
    #[command(about = "Найти слово в справочнике по языку")]
    Help(explain::HelpArgs),
    #[command(
        subcommand,
        about = "Показать поле Робота или перевести его в другой формат"
    )]
    Field(field::FieldCommand),
    #[command(subcommand, about = "Посмотреть готовые задачи или создать свою")]
    Task(task::TaskCommand),
    #[command(about = "Получить новую задачу ОГЭ из тренажёра")]
    Exam(exam::ExamArgs),
    #[command(about = "Проверить решение на всех полях задачи")]
    Verify(verify::VerifyArgs),
    #[command(subcommand, about = "Составить домашнюю работу и сделать раздачу")]
    Homework(homework::HomeworkCommand),
    #[command(about = "Оценить все работы в папке или архиве")]
    Grade(grade::GradeArgs),
    #[command(about = "Показать оценки из журнала учителя или добавить в него работы")]
    Journal(journal::JournalArgs),
    #[command(subcommand, about = "Судить погоню в лабиринте")]
    Hunt(hunt::HuntCommand),
    #[command(about = "Писать программу, смотреть на Робота, шагать вперёд и назад")]
    Tui(tui::TuiArgs),
    #[command(about = "Нарисовать блок-схему программы")]
    Flowchart(flowchart::FlowchartArgs),
    #[command(about = "Составить таблицу трассировки или листок с ней")]
    Trace(trace::TraceArgs),
    #[command(about = "Перечислить готовые программы или скопировать их в папку")]
    Examples(examples::ExamplesArgs),
    #[command(about = "Работать языковым сервером (LSP) для редактора")]
    Lsp {
        #[arg(long, help = "Принимать только то, что примет КуМир 2")]
        strict: bool,
        /// Some editors add it by themselves.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    #[command(about = "Напечатать сценарий автодополнения для командной оболочки")]
    Completions {
        #[arg(value_name = "ОБОЛОЧКА", help = "Командная оболочка")]
        shell: clap_complete::Shell,
    },
}

/// How a command reads its program.
#[derive(Args, Clone, Copy)]
struct ReadingArgs {
    #[arg(long, help = "Принимать только то, что примет КуМир 2")]
    strict: bool,
    #[command(flatten)]
    decoding: DecodingArgs,
}

#[derive(Args, Clone, Copy)]
struct DecodingArgs {
    #[arg(
        long,
        value_name = "КОДИРОВКА",
        help = "Кодировка программы, если она определилась неверно: utf-8, cp1251, koi8-r, cp866, \
                utf-16le"
    )]
    encoding: Option<Encoding>,
}

#[derive(Args, Clone, Copy)]
struct VariantArgs {
    #[arg(long, value_name = "ВАРИАНТ")]
    #[arg(
        help = "Отразить или повернуть поля задачи: mirror (слева направо), flip (сверху вниз), \
                  turn90, turn180, turn270, diagonal, antidiagonal. В задаче на чтение программы — \
                  номер набора чисел"
    )]
    variant: Option<Variant>,
}

/// How a command runs a program that it does not trust.
#[derive(Args, Clone, Copy)]
struct JudgingArgs {
    #[arg(
        long,
        value_name = "ЧИСЛО",
        default_value_t = 0,
        help = "Выбрать другие случайные числа и поля"
    )]
    seed: u64,
    #[arg(
        long,
        value_name = "ЧИСЛО",
        help = "Сколько шагов программа может сделать на одном поле"
    )]
    max_steps: Option<u64>,
}

impl JudgingArgs {
    fn options(self) -> JudgeOptions {
        JudgeOptions {
            seed: self.seed,
            max_steps: self.max_steps,
        }
    }
}

impl ReadingArgs {
    fn dialect(self) -> Dialect {
        Dialect {
            strict: self.strict,
            ..actors::dialect()
        }
    }

    /// Compiles a program and gives its warnings.
    fn compile(
        self,
        path: &Path,
        dialect: Dialect,
        messages: Messages,
    ) -> SourceResult<Arc<Executable>> {
        let source = Disk.program(path, self.decoding.encoding)?;
        let analysis = analyze_with_fixes(source, dialect, Imports(&Disk).open_to(dialect));
        let program = analysis.executable()?;
        messages.report(&analysis.source, &analysis.warnings());
        Ok(program)
    }
}

/// Short enough to retype.
fn fresh_seed() -> u64 {
    fastrand::u64(..1_000_000_000)
}

/// Does the same for each file, and gives the gravest status.
fn for_each(
    paths: &[PathBuf],
    messages: Messages,
    mut act: impl FnMut(&Path) -> SourceResult<Status>,
) -> Status {
    paths
        .iter()
        .map(|path| messages.settle(act(path)))
        .max()
        .unwrap_or(Status::Done)
}

/// Reads the process's arguments and does what they say.
pub fn main() -> ExitCode {
    // On Windows the shell leaves wildcards to the program.
    let arguments: Vec<_> = wild::args_os().collect();
    let from_desktop = desktop::classroom_call(&arguments);
    let has_own_window = from_desktop.is_some();
    let status = match usage::parse(from_desktop.unwrap_or(arguments)) {
        Ok(Cli {
            command: Some(command),
            message_format,
            quiet,
        }) => {
            let messages = Messages {
                format: message_format,
                quiet,
            };
            messages.settle(command.execute(messages))
        }
        Ok(_) => Messages::default().settle(usage::welcome()),
        Err(error) => Messages::default().settle(usage::answer(&error)),
    };
    if has_own_window && status != Status::Done {
        desktop::hold_window();
    }
    ExitCode::from(status as u8)
}

impl Command {
    fn execute(self, messages: Messages) -> SourceResult<Status> {
        match self {
            Self::Run(args) => run::execute(&args, messages),
            Self::Check(args) => Ok(check::execute(&args, messages)),
            Self::Fmt(args) => Ok(fmt::execute(&args, messages)),
            Self::Explain(args) => explain::execute(&args),
            Self::Help(args) => explain::look_up(&args),
            Self::Field(command) => field::execute(&command, messages),
            Self::Hunt(command) => hunt::execute(&command, messages),
            Self::Tui(args) => tui::execute(&args),
            Self::Flowchart(args) => flowchart::execute(&args, messages),
            Self::Trace(args) => trace::execute(&args, messages),
            Self::Task(command) => task::execute(&command, messages),
            Self::Exam(args) => exam::execute(&args, messages),
            Self::Verify(args) => verify::execute(&args, messages),
            Self::Homework(command) => homework::execute(&command, messages),
            Self::Grade(args) => grade::execute(&args, messages),
            Self::Journal(args) => journal::execute(&args, messages),
            Self::Examples(args) => examples::execute(&args, messages),
            Self::Lsp { strict, .. } => {
                let dialect = Dialect {
                    strict,
                    ..actors::dialect()
                };
                lsp::serve(dialect).map(Status::done_if).map_err(|_| {
                    Rejection::wrong_call(
                        "на вход пришло сообщение без заголовка Content-Length",
                        "команду alg lsp запускает редактор",
                    )
                })
            }
            Self::Completions { shell } => usage::completions(shell),
        }
    }
}
