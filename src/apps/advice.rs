//! Says how a message's remedy is taken on the command line.

use crate::actors::maze::LABYRINTH;
use crate::base::diagnostic::{Diagnostic, Rejection, Remedy};

/// The message with the command or the option that helps.
pub fn advise(diagnostic: &Diagnostic) -> Diagnostic {
    let Some(remedy) = diagnostic.remedy else {
        return diagnostic.clone();
    };
    let advice = match remedy {
        Remedy::RaiseStepLimit => "; предел задаёт --max-steps",
        Remedy::RaiseTimeLimit => "; предел задаёт --timeout",
        Remedy::Format => " (это исправит alg fmt)",
        Remedy::SeeSampleField => "; образец запишет alg field convert",
        Remedy::PassAsField => {
            "поле указывают после --field: alg run программа.alg --field поле.fil"
        }
        Remedy::SeeSampleTask => "работающий образец создаёт команда alg task new",
        Remedy::RunWithActor(actor) if actor == LABYRINTH.name => {
            "такую программу запускают командой alg hunt bonus"
        }
        Remedy::RunWithActor(_) => "такую программу запускают командой alg run",
    };
    let hint = diagnostic.hint.clone().unwrap_or_default() + advice;
    Diagnostic {
        hint: Some(hint),
        remedy: None,
        ..diagnostic.clone()
    }
}

/// Every message in full, without colour.
pub fn plain(rejection: &Rejection) -> String {
    let told = rejection
        .diagnostics
        .iter()
        .map(|diagnostic| advise(diagnostic).plain(&rejection.source));
    told.collect()
}
