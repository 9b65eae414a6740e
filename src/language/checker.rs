//! Runs a teacher's `@тестирование`.

use crate::base::diagnostic::{Code, Diagnostic, Rejection, SourceResult};
use crate::language::eval::{Ending, Executable, Report, RunConfig};
use crate::language::library::RuntimeError;
use crate::language::sema::ir::AlgorithmId;
use crate::language::types::Type;

/// KuMir marks out of this.
pub const FULL_MARK: u8 = 10;

#[derive(Clone, Copy)]
pub struct Checker<'p> {
    pub program: &'p Executable,
    entry: AlgorithmId,
}

/// The program lacks an algorithm that is called from outside.
pub fn no_entry(header: &str) -> Diagnostic {
    Diagnostic::new(Code::E38, "в программе нет нужного алгоритма")
        .hint(format!("нужен алгоритм с заголовком: {header}"))
}

impl<'p> Checker<'p> {
    pub fn find(program: &'p Executable) -> SourceResult<Self> {
        let tree = &program.tree;
        let fits = |&id: &AlgorithmId| {
            let algorithm = tree.algorithm(id);
            algorithm.parameters.is_empty()
                && algorithm
                    .result
                    .is_none_or(|result| tree.variable(result).kind == Type::Int)
        };
        let missing = || Rejection::new(&program.source, no_entry("алг цел @тестирование"));
        Ok(Self {
            program,
            entry: tree
                .find("@тестирование")
                .filter(fits)
                .ok_or_else(missing)?,
        })
    }

    /// The report's mark is that of `@поставить оценку`, or else `знач`; a failed run has none.
    pub fn run(self, run: RunConfig) -> Report<()> {
        let report = self
            .program
            .execute(run, |machine| machine.invoke(self.entry, &[]));
        let end = self.program.tree.algorithm(self.entry).end;
        let (ending, mark) = match report.ending {
            Ending::Done(results) => (
                Ending::Done(()),
                report.mark.or(results.last().map(|mark| mark.int())),
            ),
            Ending::Stopped(span) => (Ending::Stopped(span), report.mark),
            Ending::Failed(failure)
                if report.mark.is_some()
                    && failure.span == end
                    && matches!(failure.error, RuntimeError::NoResult(_)) =>
            {
                (Ending::Done(()), report.mark)
            }
            Ending::Failed(failure) => (Ending::Failed(failure), None),
        };
        Report {
            ending,
            mark,
            drew_random: report.drew_random,
            cost: report.cost,
        }
    }
}
