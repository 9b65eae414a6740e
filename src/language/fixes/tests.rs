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
fn a_named_form_is_the_fix_also_where_it_bares_another_slip() {
    assert_mended("цел а¶а = \"два\" → цел а¶а := \"два\"");
}

#[test]
fn a_candidate_that_adds_an_error_is_no_fix() {
    let error = &errors("цел а¶а := да and \"два\"")[0];
    assert!(!error.candidates.is_empty());
    assert!(error.fix.is_empty());
}

/// Whether a message spells out what to write in this very program.
fn names_a_form(error: &Diagnostic) -> bool {
    const PHRASES: [&str; 9] = [
        "может быть, «",
        "олжно быть:",
        "похоже, это «",
        "нужно «",
        "допишите «",
        "добавьте «",
        "вместо «",
        "поменяйте местами",
        "называется «",
    ];
    let labels = error.labels.iter().map(|label| &label.text);
    let mut texts = labels.chain(&error.hint);
    texts.any(|text| PHRASES.iter().any(|phrase| text.contains(phrase)))
}

/// Each shipped program with one token dropped, doubled, misspelt or put in another's place.
fn spoilt_programs() -> Vec<String> {
    let mut dice = fastrand::Rng::with_seed(28);
    let mut texts = Vec::new();
    for (path, file) in crate::teaching::shipped::files() {
        let text = file.contents_utf8().unwrap();
        if !path.ends_with(".alg") || text.len() > 1500 {
            continue;
        }
        let source = Source::new("", text);
        let tokens = crate::language::syntax::tokens(&source);
        for _ in 0..12 {
            let [span, other] = [(); 2].map(|()| dice.choice(&tokens).unwrap().span);
            let word = source.slice(span);
            let new = match dice.u8(..4) {
                0 => String::new(),
                1 => format!("{word} {word}"),
                2 => word.chars().skip(1).collect(),
                _ => source.slice(other).to_owned(),
            };
            texts.push(format!(
                "!{}",
                apply_edits(text, &[Edit { span, text: new }])
            ));
        }
    }
    texts
}

#[test]
fn every_message_that_names_the_right_form_has_it_as_its_fix() {
    let explained: toml::Table = include_str!("../../base/diagnostic/explanations.toml")
        .parse()
        .unwrap();
    let examples = explained.iter().filter(|(code, _)| code.starts_with('E'));
    let examples = examples.map(|(_, own)| format!("!{}", own["wrong"].as_str().unwrap()));
    let mut misses = Vec::new();
    for text in examples.chain(spoilt_programs()) {
        // Later errors may need the first one mended.
        if let Some(error) = errors(&text).first()
            && names_a_form(error)
            && error.fix.is_empty()
        {
            let source = Source::new("", &program(&text));
            let line = source.slice(source.line_around(error.span.unwrap()));
            misses.push(format!("{line}: {} ({:?})", error.message, error.hint));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}
