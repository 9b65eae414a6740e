//! The streams and the exit status. Results go to stdout, and all else to stderr.

use std::io::{ErrorKind, Write};
use std::path::Path;

use clap::ValueEnum;

use crate::actors::ActorSet;
use crate::apps::advice::advise;
use crate::base::diagnostic::{Code, Diagnostic, FileError, Rejection, Severity, SourceResult};
use crate::base::json;
use crate::base::source::Source;
use crate::language::eval::{Executable, RunFailure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Failed = 1,
    WrongCall = 2,
    TextErrors = 3,
    Limit = 4,
    Interrupted = 130,
}

impl Status {
    pub fn of(diagnostic: &Diagnostic) -> Self {
        match diagnostic.severity {
            _ if diagnostic.code == Code::R13 => Self::Interrupted,
            _ if diagnostic.code.is_limit() => Self::Limit,
            _ if diagnostic.code.is_about_a_file() => Self::WrongCall,
            Severity::Error => Self::TextErrors,
            Severity::Failure => Self::Failed,
            Severity::Warning => Self::Done,
        }
    }

    pub fn done_if(success: bool) -> Self {
        if success { Self::Done } else { Self::Failed }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    #[default]
    Human,
    Short,
    Json,
}

#[derive(Clone, Copy, Default)]
pub struct Messages {
    pub format: MessageFormat,
    pub quiet: bool,
}

/// With stderr gone there is nobody left to tell, so its errors are dropped.
pub fn say(text: &str) {
    let mut stream = anstream::AutoStream::new(Vec::new(), colour(std::io::stderr()));
    let _ = writeln!(stream, "{}", text.trim_end_matches('\n'));
    let _ = write_whole(anstream::stderr(), &stream.into_inner());
}

fn colour(stream: impl std::io::IsTerminal) -> anstream::ColorChoice {
    if stream.is_terminal() {
        anstream::ColorChoice::AlwaysAnsi
    } else {
        anstream::ColorChoice::Never
    }
}

fn write_whole(mut stream: impl Write, bytes: &[u8]) -> std::io::Result<()> {
    stream.write_all(bytes).and_then(|()| stream.flush())
}

/// A command's result, with colour codes if it has any.
pub fn print(text: &str) -> SourceResult<Status> {
    let mut stream = anstream::AutoStream::new(Vec::new(), colour(std::io::stdout()));
    printed(
        writeln!(stream, "{}", text.trim_end_matches('\n'))
            .and_then(|()| write_whole(anstream::stdout(), &stream.into_inner())),
    )
}

/// A command's result, exactly as it is.
pub fn print_bytes(bytes: &[u8]) -> SourceResult<Status> {
    printed(write_whole(std::io::stdout(), bytes))
}

fn printed(result: std::io::Result<()>) -> SourceResult<Status> {
    match result.map_err(|error| error.kind()) {
        Ok(()) | Err(ErrorKind::BrokenPipe) => Ok(Status::Done),
        Err(kind) => Err(Rejection::of_file(
            Path::new("stdout"),
            FileError::Unwritable(kind),
        )),
    }
}

impl Messages {
    /// A remark or a picture for a person. A script that reads JSON gets none.
    pub fn note(self, text: &str) {
        if !self.quiet && self.format != MessageFormat::Json {
            say(text);
        }
    }

    pub fn report(self, source: &Source, diagnostics: &[Diagnostic]) -> Status {
        let shown = diagnostics
            .iter()
            .filter(|diagnostic| !(self.quiet && diagnostic.is_warning()));
        for (index, diagnostic) in shown.map(advise).enumerate() {
            let text = match self.format {
                MessageFormat::Human if index > 0 => format!("\n{}", diagnostic.human(source)),
                MessageFormat::Human => diagnostic.human(source),
                MessageFormat::Short => diagnostic.short(source),
                MessageFormat::Json => json::text(&diagnostic.json(source)),
            };
            say(&text);
        }

        // A broken task is a bad file, whatever went wrong inside it.
        let statuses: Vec<_> = diagnostics.iter().map(Status::of).collect();
        if statuses.contains(&Status::WrongCall) {
            return Status::WrongCall;
        }
        statuses.into_iter().max().unwrap_or(Status::Done)
    }

    /// With the actors' pictures, unless those are not wanted.
    pub fn explain(
        self,
        failure: &RunFailure,
        program: &Executable,
        actors: &ActorSet,
    ) -> Diagnostic {
        if self.quiet {
            failure.explain(&program.source)
        } else {
            actors.explain(failure, program)
        }
    }

    pub fn settle(self, result: SourceResult<Status>) -> Status {
        result.unwrap_or_else(|rejection| self.report(&rejection.source, &rejection.diagnostics))
    }
}
