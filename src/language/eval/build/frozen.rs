//! Stops a loop that only computes and cannot change its condition. Its state never repeats while
//! a counter in it grows, so it would otherwise run until that overflows.

use super::StatementFn;
use crate::base::diagnostic::Limit;
use crate::base::limits;
use crate::base::source::Span;
use crate::language::eval::machine::Jump;
use crate::language::library::RuntimeError;
use crate::language::sema::effects::FrozenLoop;

/// Enough for a table of the last passes.
const STEADY_PASSES: u64 = 10;

/// The last command of the loop's body.
pub(super) fn count_pass(kind: FrozenLoop, span: Span) -> StatementFn {
    let most = match kind {
        FrozenLoop::Steady => STEADY_PASSES,
        FrozenLoop::Drifting => limits::FROZEN_PASSES,
    };
    Box::new(move |machine| {
        // Such a loop is never left, so one counter serves them all.
        machine.frozen_passes += 1;
        if machine.frozen_passes < most {
            return Ok(());
        }
        Err(machine.fail(Limit::FrozenLoop, span).into())
    })
}

/// After a whole pass, an overflow is only the result of the loop's having no end.
pub(super) fn blame_for_overflow(whole_loop: StatementFn, span: Span) -> StatementFn {
    Box::new(move |machine| {
        let flow = whole_loop(machine);
        if flow == Err(Jump::Halt)
            && machine.frozen_passes > 0
            && let Some(failure) = &mut machine.failure
            && matches!(failure.error, RuntimeError::Overflow(_))
        {
            failure.move_to_loop(Limit::FrozenLoop.into(), span);
        }
        flow
    })
}
