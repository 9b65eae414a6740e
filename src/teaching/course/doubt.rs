//! Tells a run that the judge cut short from one that the answer spoilt.

use std::io::ErrorKind;

use super::data::failed_file;
use crate::base::diagnostic::{Code, Diagnostic, Limit, ToDiagnostic};
use crate::base::russian::quote;
use crate::base::source::{Source, Span};
use crate::language::eval::RunFailure;
use crate::language::library::RuntimeError;

/// Why a failure gives no mark, unless it is the answer's own fault. `at_half` runs the check
/// again within half of its bounds.
pub fn of(
    failure: &RunFailure,
    source: &Source,
    at_half: impl FnOnce() -> Option<Box<RunFailure>>,
) -> Option<Diagnostic> {
    if let Some(name) = failed_file(failure, ErrorKind::PermissionDenied) {
        let message = format!(
            "проверка не закончена: программа меняет файл курса {}",
            quote(name)
        );
        return Some(Diagnostic::new(Code::F08, message).hint(
            "файлы курса можно только читать; если этот файл должен создать ученик, уберите его \
             из папки курса",
        ));
    }
    let RuntimeError::Limit(limit) = failure.error else {
        return None;
    };
    let call = call_of_answer(failure, source);
    let is_answers_fault = match limit {
        Limit::EndlessLoop | Limit::FrozenLoop => true,
        // The checker spends these too. One call that takes over a half of them is to blame.
        Limit::Steps(_) | Limit::Cost | Limit::Output(_) => {
            call.is_some() && call == at_half().and_then(|half| call_of_answer(&half, source))
        }
        _ => call.is_some(),
    };
    let met = limit.describe();
    let doubt = Diagnostic {
        message: format!("проверка курса не закончена: {}", met.message),
        ..met
    };
    (!is_answers_fault).then(|| doubt.hint("возможно, дело не в решении, а в самой проверке"))
}

/// The checker's calls and passes of loops that led into the answer. `None` outside the answer.
fn call_of_answer(failure: &RunFailure, source: &Source) -> Option<Vec<(Span, u64)>> {
    let mut route = failure.route();
    let entry = route
        .iter()
        .position(|&(span, _)| source.is_in_main_file(span))?;
    route.truncate(entry);
    Some(route)
}
