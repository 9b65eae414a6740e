use super::*;
use crate::actors;
use crate::language::syntax::NoFiles;

/// A line of `fixes.txt`: a program with `¶` for its line ends, and the same after its first fix.
fn pairs() -> Vec<(String, String)> {
    let program = |text: &str| {
        let text = text.trim().replace('¶', "\n");
        if text.starts_with("алг") {
            text + "\n"
        } else {
            format!("алг\nнач\n{text}\nкон\n")
        }
    };
    let lines = include_str!("../../../tests/cases/fixes.txt").lines();
    let pairs = lines.filter_map(|line| line.split_once('→'));
    pairs
        .map(|(wrong, right)| (program(wrong), program(right)))
        .collect()
}

fn errors(text: &str) -> Vec<Diagnostic> {
    analyze_with_fixes(Source::new("", text), actors::dialect(), &NoFiles).errors
}

#[test]
fn one_slip_gives_one_message_whose_fix_restores_the_program() {
    let mut misses = Vec::new();
    for (wrong, right) in pairs() {
        let errors = errors(&wrong);
        let fixed = errors.first().map(|error| apply_edits(&wrong, &error.fix));
        if errors.len() != 1 || fixed.as_ref() != Some(&right) {
            let codes: Vec<_> = errors.iter().map(|error| error.code).collect();
            misses.push(format!("{wrong:?} {codes:?} gave {fixed:?}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn two_equal_readings_are_both_named() {
    let errors = errors("алг\nнач\nесли справа то вниз все\nкон");
    let hint = errors[0].hint.as_ref().unwrap();
    assert!(
        hint.contains("«справа свободно» или «справа стена»"),
        "{hint}"
    );
}

#[test]
fn each_of_two_slips_keeps_its_own_message_and_fix() {
    let errors = errors("алг\nнач\nвпрво\nзакрасит\nкон");
    let fixes: Vec<_> = errors
        .iter()
        .map(|error| error.fix[0].text.as_str())
        .collect();
    assert_eq!(fixes, ["вправо", "закрасить"]);
}

#[test]
fn a_name_that_is_never_given_a_value_gets_no_fix() {
    assert!(errors("алг\nнач\nвывод площадь\nкон")[0].fix.is_empty());
}
