//! Feeds the reader that `READER` names. `docs/development.md` has the command.

#![no_main]

use std::sync::LazyLock;

use alg::probes;

static PROBE: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("READER").as_deref() {
    Ok("program") => probes::program,
    Ok("field") => probes::field,
    Ok("map") => probes::map,
    Ok("task") => probes::task,
    Ok("course") => probes::course,
    _ => panic!("set READER to program, field, map, task or course"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PROBE(bytes));
