//! Every code's examples, and snapshots of what a pupil reads.

use crate::harness::{Desk, Output, algorithm, project_text};

fn run_example(code: &str, explanation: &toml::Value, which: &str) -> Output {
    let text = |key: &str| explanation.get(key).and_then(toml::Value::as_str);
    let usual = if code.starts_with(['E', 'W']) {
        "check пример.alg"
    } else {
        "run пример.alg"
    };
    let command = text(&format!("{which}_command")).or(text("command")).unwrap_or(usual);
    let desk = if command.contains("ex/") { Desk::with_examples() } else { Desk::new() };
    desk.put(text("file").unwrap_or("пример.alg"), text(which).unwrap()).alg(command)
}

#[test]
fn every_code_has_a_wrong_and_a_right_example() {
    let explanations: toml::Table =
        project_text("src/diagnostic/explanations.toml").parse().unwrap();
    let declared = project_text("src/diagnostic/code.rs");
    let declared = declared.split_once("\ncodes! {").unwrap().1.split_once('}').unwrap().0;
    assert_eq!(
        Desk::new().alg("explain").stdout.lines().count(),
        declared.split_whitespace().count()
    );
    let mut messages = String::new();
    for (code, explanation) in &explanations {
        let right = run_example(code, explanation, "right").exits(0);
        assert!(!right.stderr.contains("]: "), "{code}: {}", right.stderr);
        // That example ends only on Ctrl-C, which `command_line` tests.
        if code != "R13" {
            let wrong = run_example(code, explanation, "wrong").says(&format!("[{code}]"));
            assert_eq!(wrong.stderr.matches("]: ").count(), 1, "{code}: {}", wrong.stderr);
            messages += &format!("=== {code}, exit {}\n{}\n", wrong.status, wrong.stderr);
        }
    }
    insta::assert_snapshot!(messages);
}

/// Each line of the file is one program's commands, with `¶` for a line end; one that starts with `!` is a whole program.
#[test]
fn one_slip_gives_one_message() {
    let mut messages = String::new();
    for line in project_text("tests/it/slips.txt").lines() {
        let program = line
            .strip_prefix('!')
            .map_or_else(|| algorithm(line), str::to_owned)
            .replace('¶', "\n");
        let output =
            Desk::new().put("п.alg", program).alg("run п.alg --message-format short --quiet");
        assert_eq!(output.stderr.lines().count(), 1, "{line}\n{}", output.stderr);
        messages += &format!("{line}\n    {}", output.stderr);
    }
    insta::assert_snapshot!(messages);
}

#[test]
fn contracts_show_the_call_and_the_end() {
    let program = |argument| {
        format!(
            "алг\nнач\n  цел i\n  целтаб т[1:2] = {{4, {argument}}}\n  нц для i от 1 до 2\n    вывод половина(т[i], \"шаг\")\n  кц\nкон\n\
             алг цел половина(цел х, лит имя)\n  дано х > 0 и mod(х, 2) = 0 и имя <> \"\" | чётное\n       | и положительное\n  надо 2 * знач = х\n\
             нач\n  знач := 0\n  если х > 5 то выход все\n  знач := div(х, 2)\nкон\n"
        )
    };
    let told = [3, 6].map(|argument| {
        Desk::new().put("п.alg", program(argument)).alg("run п.alg").exits(1).prints("2").stderr
    });
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn a_failure_after_chance_names_a_seed_that_repeats_it() {
    let desk = Desk::new();
    desk.put("п.alg", algorithm("вывод irand(1, 1000000000)\nутв нет"));
    let first = desk.alg("run п.alg --message-format short").exits(1);
    let seed = first.stderr.split_once("--seed ").unwrap().1.trim();
    desk.alg(&format!("run п.alg --seed {seed}")).prints(&first.stdout);
}

#[test]
fn json_has_the_place_the_code_and_the_hint() {
    let output = Desk::new()
        .put("п.alg", algorithm("  впрво"))
        .alg("check п.alg --message-format json")
        .exits(3);
    insta::assert_snapshot!(output.stderr);
}
