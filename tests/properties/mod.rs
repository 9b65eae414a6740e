//! Seeded property tests of the whole pipeline.

mod programs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::actors::field::Field;
use crate::actors::robot::Robot;
use crate::base::diagnostic::Code;
use crate::base::source::Source;
use crate::language::compile::{Compiled, Dialect, compile};
use crate::language::eval::{Ending, Event, Observer, RunConfig, Settings, View};
use crate::language::format::format;
use crate::language::library::RunResult;
use crate::language::library::world::Sandbox;
use crate::language::syntax::NoFiles;
use crate::probes;
use crate::teaching::shipped;

const FIL: &str = include_str!("../fuzz/seeds/field.fil");
const COURSE: &str = include_str!("../fuzz/seeds/course.xml");
const WORKBOOK: &str = include_str!("../fuzz/seeds/workbook.xml");

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Random bytes, or one of the samples with pieces cut out, repeated and replaced.
fn mangled(samples: Vec<&'static str>) -> impl Strategy<Value = Vec<u8>> {
    let edits =
        proptest::collection::vec((any::<usize>(), 0..12usize, any::<usize>(), 0..40usize), 0..4);
    let spoilt = (proptest::sample::select(samples), edits).prop_map(|(sample, edits)| {
        let mut chars: Vec<_> = sample.chars().collect();
        for (at, cut, from, length) in edits {
            let copied: Vec<_> =
                chars.iter().copied().skip(from % (chars.len() + 1)).take(length % 20).collect();
            let at = at % (chars.len() + 1);
            chars.splice(at..chars.len().min(at + cut), copied);
        }
        String::from_iter(chars).into_bytes()
    });
    prop_oneof![1 => proptest::collection::vec(any::<u8>(), 0..200), 5 => spoilt]
}

pub fn shipped_with(ending: &str) -> Vec<&'static str> {
    shipped::files()
        .iter()
        .filter(|(path, _)| path.ends_with(ending))
        .filter_map(|(_, file)| file.contents_utf8())
        .collect()
}

struct Curious;

impl Observer for Curious {
    fn see(&mut self, _: Event, view: View) -> RunResult<()> {
        assert!(!view.frames(2).is_empty());
        Ok(())
    }
}

/// The output, the last field, and the code and text of the failure.
fn behaviour(
    compiled: &Compiled,
    observer: Option<&mut dyn Observer>,
    max_steps: Option<u64>,
) -> (String, Field, Option<(Code, String)>) {
    let (mut world, mut robot) = (Sandbox::new("1 2 3\n", 100_000), Robot::new(Field::default()));
    let settings =
        Settings { max_steps, memory: 1 << 24, call_depth: 100, seed: 7, ..Settings::default() };
    let run = RunConfig {
        settings,
        world: &mut world,
        actor: Some(&mut robot),
        observer: observer.map(|observer| observer as _),
    };
    let failure = match compiled.executable.execute(run, |machine| machine.run_main()).ending {
        Ending::Failed(failure) => {
            Some(crate::actors::scene::grid::explain(&failure, compiled.source(), Some(&robot)))
        }
        _ => None,
    };
    (
        world.output().to_owned(),
        robot.field,
        failure.map(|failure| (failure.code, failure.human(compiled.source()))),
    )
}

pub fn generated(seed: u64) -> Compiled {
    let text = programs::generate(seed);
    compile(Source::new("", &text), Dialect::default()).unwrap_or_else(|refused| {
        panic!("{text}\n{}", refused.diagnostics[0].short(&refused.source))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn watching_changes_nothing(seed: u64) {
        let program = generated(seed);
        prop_assert_eq!(behaviour(&program, None, None), behaviour(&program, Some(&mut Curious), None));
    }

    #[test]
    fn formatting_is_idempotent_and_keeps_the_meaning(seed: u64) {
        let program = generated(seed);
        let once = format(program.source(), &NoFiles).unwrap();
        let twice = format(once.source(), &NoFiles).unwrap();
        prop_assert_eq!(twice.source().text(), once.source().text());
        // Only a slice after `при` has no fix.
        prop_assert!(once.repairs.iter().all(|repair| repair.code == Code::W28), "{}", once.source().text());
        let [before, after] = [program, once].map(|program| behaviour(&program, None, None)).map(|(output, field, failure)| (output, field, failure.map(|failure| failure.0)));
        prop_assert_eq!(before, after);
    }

    #[test]
    fn any_bytes_as_a_program_give_a_run_or_a_message(bytes in mangled(shipped_with(".alg"))) {
        probes::program(&bytes);
    }

    #[test]
    fn any_bytes_as_a_field_give_a_field_or_a_message(bytes in mangled([shipped_with(".field"), vec![FIL]].concat())) {
        probes::field(&bytes);
    }

    #[test]
    fn any_bytes_as_a_map_give_a_game_or_a_message(bytes in mangled(shipped_with(".txt"))) {
        probes::map(&bytes);
    }

    #[test]
    fn any_bytes_as_a_task_give_a_field_or_a_message(bytes in mangled(shipped_with(".task"))) {
        probes::task(&bytes);
    }

    #[test]
    fn any_bytes_as_a_course_give_its_tasks_or_a_message(bytes in mangled(vec![COURSE, WORKBOOK])) {
        probes::course(&bytes);
    }
}
