//! The evaluator against Lua 5.4.

use std::path::Path;
use std::process::Command;

use crate::{ALG, median, once};

const PROGRAMS: [&str; 7] = [
    "calls", "reals", "robot", "sieve", "sort", "strings", "wave",
];
const OTHERS: [&str; 6] = [
    "bubbles",
    "digits",
    "matrices",
    "permutations",
    "queens",
    "subsequence",
];

/// `options` may bound the steps, so that they are counted as a judged program's are.
pub fn measure(title: &str, options: &[&str]) {
    println!("{title}");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bench/programs");
    measure_set(&folder, &PROGRAMS, options);
    measure_set(&folder.join("other"), &OTHERS, options);
}

fn measure_set(folder: &Path, names: &[&str], options: &[&str]) {
    let mut ratios = Vec::new();
    for &name in names {
        let path = folder.join(name);
        let mut times = Vec::new();
        let mut rounds = Vec::new();
        for _ in 0..5 {
            let mut alg = Command::new(ALG);
            alg.args(["run", "--quiet"])
                .args(options)
                .arg(path.with_extension("alg"));
            let (ours, printed) = once(&mut alg, "100\n").unwrap();
            times.push(ours);
            if let Ok((lua, expected)) = once(
                Command::new("lua5.4").arg(path.with_extension("lua")),
                "100\n",
            ) {
                assert_eq!(printed, expected, "{name}");
                rounds.push(ours / lua);
            }
        }
        let ratio = (!rounds.is_empty()).then(|| median(rounds));
        let against_lua = ratio.map_or("no lua5.4".into(), |ratio| format!("{ratio:.2} × Lua"));
        println!("{name:44}{:8.1} ms  {against_lua}", median(times));
        // Lua has no Robot of its own, so that comparison flatters us.
        ratios.extend(ratio.filter(|_| name != "robot"));
    }
    if !ratios.is_empty() {
        let mean = ratios
            .iter()
            .product::<f64>()
            .powf(1.0 / ratios.len() as f64);
        println!("{:57}{mean:.2} × Lua", "geometric mean, without robot");
    }
}
