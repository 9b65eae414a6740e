//! Feeds the reader that `READER` names. `run` beside this file builds and starts it.
//!
//! It is no package of its own, since a second one with a binary would break `cargo install --git`.

#![cfg_attr(fuzzing, no_main)]

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match std::env::var("READER").as_deref() {
        Ok("program") => alg::probes::program(bytes),
        Ok("field") => alg::probes::field(bytes),
        Ok("actors") => alg::probes::actors(bytes),
        Ok("sheet") => alg::probes::sheet(bytes),
        Ok("map") => alg::probes::map(bytes),
        Ok("task") => alg::probes::task(bytes),
        Ok("answer") => alg::probes::answer(bytes),
        Ok("course") => alg::probes::course(bytes),
        Ok("homework") => alg::probes::homework(bytes),
        Ok("journal") => alg::probes::journal(bytes),
        Ok("dropped") => alg::probes::dropped(bytes),
        _ => panic!(
            "set READER to program, field, actors, sheet, map, task, answer, course, homework, journal or dropped"
        ),
    }
});

#[cfg(not(fuzzing))]
fn main() {
    eprintln!("start the fuzzer with tests/fuzz/run");
}
