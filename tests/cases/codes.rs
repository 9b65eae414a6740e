//! Each message code's wrong example gives that message alone, and its right example gives none.

use libtest_mimic::Trial;

use crate::harness::{Output, TestDir, project_text};

pub fn tests() -> Vec<Trial> {
    let explanations: toml::Table = project_text("src/base/diagnostic/explanations.toml")
        .parse()
        .unwrap();
    let test = |(code, explanation): (String, toml::Value)| {
        crate::test(format!("codes::{code}"), move || check(&code, &explanation))
    };
    explanations.into_iter().map(test).collect()
}

fn run_example(code: &str, explanation: &toml::Value, which: &str) -> Output {
    let text = |key: &str| explanation.get(key).and_then(toml::Value::as_str);
    let usual = if code.starts_with(['E', 'W']) {
        "check пример.alg"
    } else {
        "run пример.alg"
    };
    let command = text(&format!("{which}_command"))
        .or(text("command"))
        .unwrap_or(usual);
    let dir = if command.contains("ex/") {
        TestDir::with_examples()
    } else {
        TestDir::new()
    };
    dir.put(text("file").unwrap_or("пример.alg"), text(which).unwrap())
        .alg(command)
}

fn check(code: &str, explanation: &toml::Value) {
    let right = run_example(code, explanation, "right").exits(0);
    assert!(!right.stderr.contains("]: "), "{}", right.stderr);

    // That example ends only on Ctrl-C, which the command line's tests send.
    if code == "R13" {
        return;
    }
    let wrong = run_example(code, explanation, "wrong").says(&format!("[{code}]"));
    assert_eq!(wrong.stderr.matches("]: ").count(), 1, "{}", wrong.stderr);
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(code, format!("exit {}\n{}", wrong.status, wrong.stderr));
    });
}
