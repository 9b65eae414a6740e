//! Snapshots of what a pupil reads.

use crate::harness::{TestDir, algorithm};

#[test]
fn contracts_show_the_call_and_the_end() {
    let program = |argument| {
        format!(
            "алг\nнач\n  цел i\n  целтаб т[1:2] = {{4, {argument}}}\n  нц для i от 1 до 2\n    \
             вывод половина(т[i], \"шаг\")\n  кц\nкон\nалг цел половина(цел х, лит имя)\n  дано х \
             > 0 и mod(х, 2) = 0 и имя <> \"\" | чётное\n       | и положительное\n  надо 2 * \
             знач = х\nнач\n  знач := 0\n  если х > 5 то выход все\n  знач := div(х, 2)\nкон\n"
        )
    };
    let told = [3, 6].map(|argument| {
        TestDir::new()
            .put("п.alg", program(argument))
            .alg("run п.alg")
            .exits(1)
            .prints("2")
            .stderr
    });
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn a_failure_after_chance_names_a_seed_that_repeats_it() {
    let dir = TestDir::new();
    dir.put("п.alg", algorithm("вывод irand(1, 1000000000)\nутв нет"));
    let first = dir.alg("run п.alg --message-format short").exits(1);
    let seed = first.stderr.split_once("--seed ").unwrap().1.trim();
    dir.alg(&format!("run п.alg --seed {seed}"))
        .prints(&first.stdout);
}

#[test]
fn json_has_the_place_the_code_and_the_hint() {
    let output = TestDir::new()
        .put("п.alg", algorithm("  впрво"))
        .alg("check п.alg --message-format json")
        .exits(3);
    insta::assert_snapshot!(output.stderr);
}
