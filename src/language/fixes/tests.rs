use super::*;
use crate::actors;
use crate::language::syntax::NoFiles;

/// `¶` ends a line. Commands that do not start with `!` stand between `нач` and `кон`.
fn program(text: &str) -> String {
    let text = text.trim().replace('¶', "\n");
    match text.strip_prefix('!') {
        Some(whole) => format!("{whole}\n"),
        None => format!("алг\nнач\n{text}\nкон\n"),
    }
}

pub fn errors(text: &str) -> Vec<Diagnostic> {
    analyze_with_fixes(Source::new("", &program(text)), actors::dialect(), &NoFiles).errors
}

/// Each line is a program with one slip, and after `→` the same with its one message's fix made.
#[track_caller]
pub fn assert_mended(lines: &str) {
    let mut misses = Vec::new();
    for line in lines.lines() {
        let (wrong, right) = line.split_once('→').unwrap();
        let errors = errors(wrong);
        let fixed = |error: &Diagnostic| apply_edits(&program(wrong), &error.fix);
        let fixed: Vec<_> = errors.iter().map(fixed).collect();
        if fixed != [program(right)] {
            misses.push(format!("{line} gave {fixed:?}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn each_of_two_slips_keeps_its_own_message_and_fix() {
    let errors = errors("впрво¶закрасит");
    let fixes: Vec<_> = errors.iter().map(|error| &error.fix[0].text).collect();
    assert_eq!(fixes, ["вправо", "закрасить"]);
}

#[test]
fn a_candidate_that_adds_an_error_is_no_fix() {
    let error = &errors("цел а¶а = \"два\"")[0];
    assert!(!error.candidates.is_empty());
    assert!(error.fix.is_empty());
}
