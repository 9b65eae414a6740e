//! Tells a run that the judge cut short from one that the answer spoilt.

use std::io::ErrorKind;

use super::data::failed_file;
use crate::base::diagnostic::{Limit, ToDiagnostic};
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
) -> Option<String> {
    if let Some(name) = failed_file(failure, ErrorKind::PermissionDenied) {
        return Some(format!(
            "проверка не закончена: программа меняет файл курса {}, а его можно только читать; \
             если этот файл должен создать ученик, уберите его из папки курса",
            quote(name)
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
    (!is_answers_fault).then(|| {
        format!(
            "проверка курса не закончена: {}; возможно, дело не в решении, а в самой проверке",
            limit.describe().message
        )
    })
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
