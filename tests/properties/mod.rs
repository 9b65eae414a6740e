//! Seeded property tests of the whole pipeline.

mod agreement;
mod oracle;
mod programs;

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::actors::ActorSet;
use crate::actors::field::Field;
use crate::actors::robot::Robot;
use crate::base::diagnostic::Code;
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::language::eval::{Event, Executable, Observer, Settings, View};
use crate::language::format::format;
use crate::language::library::RunResult;
use crate::language::library::world::Sandbox;
use crate::language::syntax::NoFiles;
use crate::teaching::shipped;
use crate::{actors, probes};

const FIL: &str = include_str!("../fuzz/seeds/field.fil");
const HOMEWORK: &str = include_str!("../formats/homework-1.homework");
const ANSWERS: &str = include_str!("../formats/answers-1.alganswers");
const TEST: &str = include_str!("../formats/homework-2.homework");
const TIMED_ANSWERS: &str = include_str!("../formats/answers-2.alganswers");
const TYPED_ANSWER: &str = include_str!("../formats/typed-answer.txt");
const PROGRESS: &str = include_str!("../formats/progress-1.algprogress");
const LINK: &str = include_str!("../formats/homework-link-2.txt");
const COURSE: &str = include_str!("../fuzz/seeds/course.xml");
const COURSE_FILES: [&str; 4] = [
    include_str!("../fuzz/seeds/statement.xml"),
    include_str!("../formats/course-1.json"),
    include_str!("../formats/course-task-1.json"),
    include_str!("../../programs/course/robot/wall.kum"),
];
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
    let edits = proptest::collection::vec(
        (any::<usize>(), 0..12usize, any::<usize>(), 0..40usize),
        0..4,
    );
    let spoilt = (proptest::sample::select(samples), edits).prop_map(|(sample, edits)| {
        let mut chars: Vec<_> = sample.chars().collect();
        for (at, cut, from, length) in edits {
            let copied: Vec<_> = chars
                .iter()
                .copied()
                .skip(from % (chars.len() + 1))
                .take(length % 20)
                .collect();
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

/// Looks at all the variables at every event.
#[derive(Default)]
struct Curious {
    calls: usize,
}

impl Observer for Curious {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        let frames = view.frames(2);
        if let Event::Called(_) = event {
            assert!(
                frames[0].algorithm.is_some(),
                "a call is the innermost frame"
            );
            self.calls += 1;
        }
        Ok(())
    }
}

#[derive(Debug, PartialEq)]
struct Behaviour {
    output: String,
    field: Field,
    failure_code: Option<Code>,
    failure_text: Option<String>,
}

fn behaviour(program: &Executable, observer: Option<&mut dyn Observer>) -> Behaviour {
    let mut world = Sandbox::new("1 2 3\n", 100_000);
    let mut actors = ActorSet::of(Robot::new(Field::default()));
    let settings = Settings {
        memory: 1 << 24,
        call_depth: 100,
        seed: 7,
        ..Settings::default()
    };
    let run = actors
        .run_config(settings, &mut world)
        .observed_by(observer);
    let failure = program
        .run(run)
        .ending
        .failure()
        .map(|failure| actors.explain(&failure, program));
    Behaviour {
        output: world.output().to_owned(),
        field: actors.get::<Robot>().unwrap().field.clone(),
        failure_code: failure.as_ref().map(|failure| failure.code),
        failure_text: failure.map(|failure| failure.human(&program.source)),
    }
}

pub fn generated(seed: u64) -> Arc<Executable> {
    let text = programs::generate(seed);
    compile(Source::new("", &text), actors::dialect()).unwrap_or_else(|refused| {
        panic!("{text}\n{}", refused.diagnostics[0].short(&refused.source))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn watching_changes_nothing(seed: u64) {
        let program = generated(seed);
        let mut curious = Curious::default();
        let watched = behaviour(&program, Some(&mut curious));
        prop_assert!(curious.calls > 0 || watched.failure_code.is_some());
        prop_assert_eq!(behaviour(&program, None), watched);
    }

    #[test]
    fn formatting_is_idempotent_and_keeps_the_meaning(seed: u64) {
        let program = generated(seed);
        let once = format(&program.source, actors::dialect(), &NoFiles).unwrap();
        let twice = format(&once.source, actors::dialect(), &NoFiles).unwrap();
        prop_assert_eq!(twice.source.text(), once.source.text());
        // Only a slice after `при` has no fix.
        prop_assert!(once.repairs.iter().all(|repair| repair.code == Code::W28));

        let before = behaviour(&program, None);
        let after = behaviour(&once.executable().unwrap(), None);
        prop_assert_eq!(before.output, after.output);
        prop_assert_eq!(before.field, after.field);
        prop_assert_eq!(before.failure_code, after.failure_code);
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
    fn any_bytes_as_an_actors_file_give_an_actor_or_a_message(
        bytes in mangled([shipped_with(".vod"), shipped_with(".kz")].concat())
    ) {
        probes::actors(&bytes);
    }

    #[test]
    fn a_damaged_png_gives_a_sheet_or_a_message(at: usize, byte: u8, cut in 0..30usize) {
        let mut bytes = include_bytes!("../fuzz/seeds/sheet.png").to_vec();
        probes::sheet(&bytes[..bytes.len() - cut]);
        let at = at % bytes.len();
        bytes[at] = byte;
        probes::sheet(&bytes);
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
    fn any_bytes_as_a_typed_answer_get_a_verdict(bytes in mangled(vec![TYPED_ANSWER])) {
        probes::answer(&bytes);
    }

    #[test]
    fn any_bytes_as_a_homework_or_its_answers_give_a_result(bytes in mangled(vec![HOMEWORK, ANSWERS, TEST, TIMED_ANSWERS, PROGRESS, LINK])) {
        probes::homework(&bytes);
    }

    #[test]
    fn any_bytes_as_a_journal_are_shown_or_refused(bytes in mangled(vec![include_str!("../formats/journal-1.algjournal"), HOMEWORK, ANSWERS])) {
        probes::journal(&bytes);
    }

    #[test]
    fn any_bytes_dropped_on_the_page_are_known_or_refused(bytes in mangled([shipped_with(".task"), shipped_with(".txt"), vec![FIL, HOMEWORK]].concat())) {
        probes::dropped(&bytes);
    }

    #[test]
    fn any_bytes_as_a_course_give_its_tasks_or_a_message(bytes in mangled([vec![COURSE, WORKBOOK], COURSE_FILES.into()].concat())) {
        probes::course(&bytes);
    }
}
