//! Tests that are data. Each is reported under its own name.

mod codes;
#[allow(dead_code, reason = "the other test program uses the rest")]
#[path = "../it/harness.rs"]
mod harness;
mod language;
mod slips;

use libtest_mimic::{Arguments, Trial};

/// A test that fails by a panic, as usual ones do.
fn test(name: String, body: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, move || {
        body();
        Ok(())
    })
}

fn main() {
    let mut tests = language::tests();
    tests.extend(slips::tests());
    tests.extend(codes::tests());
    libtest_mimic::run(&Arguments::from_args(), tests).exit();
}
