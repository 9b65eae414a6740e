use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::actors;
use crate::actors::field::Field;
use crate::actors::field::Point;
use crate::actors::robot::Robot;
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::language::eval::ValueView;
use crate::properties::{generated, seeded};

/// A world whose clock ticks when it is read, and that counts what it is asked.
#[derive(Default)]
pub struct TestOutside {
    clock: i32,
    waits: usize,
    written: Vec<u8>,
    polls_before_interrupt: Option<usize>,
}

impl Outside for TestOutside {
    fn clock(&mut self) -> i32 {
        self.clock += 1;
        self.clock
    }

    fn wait(&mut self, _: Duration) {
        self.waits += 1;
    }

    fn file(&mut self, _: &Path, _: &Path, request: FileRequest) -> io::Result<FileReply> {
        if let FileRequest::Append(bytes) = request {
            self.written.extend(bytes);
        }
        Ok(FileReply::Done)
    }

    fn is_interrupted(&mut self) -> bool {
        let Some(left) = &mut self.polls_before_interrupt else {
            return false;
        };
        *left = left.saturating_sub(1);
        *left == 0
    }

    fn wants_progress(&mut self) -> bool {
        false
    }

    fn show_progress(&mut self, _: Moment) {}
}

/// A session with whoever runs its requests.
struct Debugger {
    session: Session,
    outside: TestOutside,
    runs: usize,
}

impl Debugger {
    fn settle(&mut self) -> &Moment {
        while let Some(request) = self.session.take_request() {
            self.runs += 1;
            self.session.accept(request.run(&mut self.outside));
        }
        self.session.moment()
    }

    fn at(&mut self, step: u64) -> Moment {
        self.session.jump(step);
        self.settle().clone()
    }

    fn run(&mut self, goal: Goal, breakpoints: &[usize]) -> usize {
        self.session
            .set_breakpoints(&breakpoints.iter().copied().collect());
        self.session.go(goal);
        self.settle().line
    }
}

fn started(program: Arc<Executable>) -> Debugger {
    let script = Script {
        check: Default::default(),
        program,
        setup: Setup::on(Field::default()),
        hunt: None,
        seed: 3,
        path: Some(PathBuf::new()),
    };
    let session = Session::start(script, &BTreeSet::new()).unwrap();
    let mut debugger = Debugger {
        session,
        outside: TestOutside::default(),
        runs: 0,
    };
    debugger.settle();
    debugger
}

fn debugger(text: &str) -> Debugger {
    started(compile(Source::new("", text), actors::dialect()).unwrap())
}

const CALLS: &str = "алг\nнач\nход\nход\nпауза\nвниз\nкон\nалг ход\nнач\nвправо\nзакрасить\nкон";

#[test]
fn steps_go_into_over_and_out() {
    let mut debugger = debugger(CALLS);
    let goals = [
        Goal::Step(2),
        Goal::Depth(1),
        Goal::Depth(1),
        Goal::End,
        Goal::End,
    ];
    assert_eq!(goals.map(|goal| debugger.run(goal, &[])), [10, 4, 5, 6, 7]);
    assert_eq!(debugger.settle().state, RunState::Done);

    debugger.at(1);
    assert_eq!(
        [
            debugger.run(Goal::End, &[11]),
            debugger.run(Goal::Action, &[])
        ],
        [11, 12]
    );
    let painted = debugger.session.painted_at(Point::new(2, 0)).unwrap();
    let Board::Actors(actors) = debugger.at(painted).board else {
        panic!()
    };
    let field = &actors.get::<Robot>().unwrap().field;
    assert_eq!(field.robot.x, 2);
    assert_eq!(field.painted().count(), 1);
}

#[test]
fn input_the_clock_and_waits_are_asked_for_once() {
    let mut debugger =
        debugger("алг\nнач\nцел н\nвывод 'н? '\nввод н\nждать(5)\nвывод н + время, нс\nкон");
    debugger.run(Goal::End, &[]);
    assert_eq!(debugger.settle().state, RunState::AsksLine);
    assert_eq!(debugger.settle().output.whole(), "н? ");

    debugger.session.answer(UserInput::Lines("5".into()));
    let end = debugger.settle().clone();
    assert_eq!(end.output.whole(), "н? 5\n6\n");
    debugger.session.forget(|_| true);
    debugger.at(1);
    debugger.run(Goal::End, &[]);
    assert_eq!(*debugger.settle(), end);
    assert_eq!(debugger.outside.waits, 1);
}

#[test]
fn a_file_is_written_once_and_not_before_its_step() {
    let mut debugger =
        debugger("алг\nнач\nфайл ф = открыть на добавление('ф')\nвывод ф, 1\nзакрыть(ф)\nкон");
    debugger.at(3);
    assert_eq!(debugger.outside.written, b"");
    for step in [1, 9, 1, 9] {
        debugger.session.forget(|_| true);
        debugger.at(step);
    }
    assert_eq!(debugger.outside.written, b"1");
}

#[test]
fn an_animation_takes_few_runs() {
    let mut debugger = debugger("алг\nнач\nнц 500 раз\nвправо; влево\nкц\nкон");
    let mut actions = 0;
    while debugger.session.can_go() {
        debugger.run(Goal::Action, &[]);
        actions += 1;
    }
    assert_eq!(actions, 1001);
    assert!(debugger.runs < 10, "{}", debugger.runs);
}

#[test]
fn a_loop_without_end_can_be_paused_and_a_long_run_rewound() {
    let mut debugger = debugger("алг\nнач\nвещ х = 0\nнц пока х >= 0\nх := х + 1\nкц\nкон");
    debugger.outside.polls_before_interrupt = Some(100);
    debugger.run(Goal::End, &[]);
    assert_eq!(debugger.settle().state, RunState::Held);

    debugger.outside.polls_before_interrupt = None;
    let runs = debugger.runs;
    debugger.run(Goal::NEXT_STEP, &[]);
    assert_eq!(debugger.runs, runs, "the step after a pause is known");

    let moment = debugger.at(200_002);
    assert_eq!(
        moment.frames[0].variables,
        [("х".to_owned(), ValueView::Simple("100000.0".into()))]
    );
    assert_eq!(moment.notes[&4].pass, Some(100_000));
}

/// Its loop takes 400,000 steps, most of which are not watched.
fn after_a_long_loop(commands: &str) -> Debugger {
    let mut debugger = debugger(&format!(
        "алг\nнач\nцел с = 0\nнц 200000 раз\nс := с + 1\nкц\n{commands}\nкон"
    ));
    debugger.run(Goal::End, &[]);
    debugger
}

#[test]
fn a_long_run_stops_at_the_right_step_and_line_whatever_stops_it() {
    for (commands, step, line) in [
        ("с := 0", 400_004, 8),
        ("пауза\nс := 0", 400_003, 8),
        ("стоп", 400_003, 7),
        ("ввод с", 400_002, 7),
        ("утв с < 0", 400_003, 7),
    ] {
        let mut debugger = after_a_long_loop(commands);
        let moment = debugger.settle();
        assert_eq!((moment.step, moment.line), (step, line), "{commands}");
        assert_eq!(moment.frames[0].variables.len(), 1, "{commands}");
    }
}

#[test]
fn a_long_run_still_waits_and_knows_what_the_robot_did() {
    let mut debugger = after_a_long_loop("вправо\nзакрасить\nждать(5)\nс := 0");
    assert_eq!(debugger.outside.waits, 1);
    assert_eq!(debugger.settle().dialogue.len(), 2);
    assert_eq!(debugger.session.painted_at(Point::new(1, 0)), Some(400_003));
}

#[test]
fn a_note_is_never_left_over_from_before_the_steps_that_were_not_watched() {
    let mut debugger = after_a_long_loop("с := 0");
    assert!(debugger.settle().notes.is_empty());
    let before_the_end = debugger.at(400_003);
    assert_eq!(before_the_end.notes[&4].pass, Some(200_000));
    assert_eq!(before_the_end.notes[&5].value.as_deref(), Some("200000"));
}

#[test]
fn a_mark_on_the_end_of_a_loop_holds_after_a_long_call_in_it() {
    let mut debugger =
        debugger("алг\nнач\nнц 2 раз\nдолго\nкц\nкон\nалг долго\nнач\nнц 200000 раз\nкц\nкон");
    debugger.at(150_000);
    assert_eq!(debugger.run(Goal::End, &[5]), 3);
    assert_eq!(debugger.settle().step, 200_004);
}

#[test]
fn a_recursive_call_counts_its_own_passes() {
    let mut debugger = debugger(
        "алг\nнач\nр(1)\nкон\nалг р(цел н)\nнач\nнц 5 - 3 * н раз\nесли н > 0 то р(н - 1) \
         все\nкц\nесли н > 0 то пауза все\nкон",
    );
    let passes: Vec<_> = (1..40)
        .filter_map(|step| {
            debugger
                .at(step)
                .notes
                .remove(&7)
                .filter(|note| note.is_fresh)?
                .pass
        })
        .collect();
    assert_eq!(passes, [1, 1, 2, 3, 4, 5, 2, 1, 2, 3, 4, 5]);
}

/// The lines at which a run is held.
fn stops(text: &str, breakpoint: usize) -> Vec<usize> {
    let mut debugger = debugger(text);
    let mut lines = Vec::new();
    while debugger.session.can_go() {
        let line = debugger.run(Goal::End, &[breakpoint]);
        lines.extend((debugger.settle().state == RunState::Held).then_some(line));
    }
    lines
}

#[test]
fn a_breakpoint_on_a_line_that_is_no_step_stops_at_the_next_one() {
    let text = "цел н = 0\nалг\nнач\nцел i\nнц 2 раз\nн := н + 1\nкц\nвыбор\nпри н = 0: н := 5\n\
                иначе\nн := 6\nвсе\nнц для i от 1 до 0\nн := 7\nкц\n| конец\nн := 8\nкон";
    let expected: [(usize, &[usize]); 9] = [
        (3, &[5, 5]),
        (5, &[5, 5]),
        (7, &[5, 9]),
        (8, &[9]),
        (10, &[11]),
        (12, &[17]),
        (13, &[17]),
        (14, &[]),
        (16, &[17]),
    ];
    for (breakpoint, lines) in expected {
        assert_eq!(stops(text, breakpoint), lines, "line {breakpoint}");
    }
}

#[test]
fn lines_typed_ahead_wait_for_their_reads() {
    let mut debugger = debugger("цел х, с = 0\nнц 4 раз\nввод х\nс := с + х\nкц\nвывод с");
    debugger.run(Goal::End, &[]);
    for lines in ["47", "-5", "1\n2"] {
        debugger.session.answer(UserInput::Lines(lines.into()));
    }
    assert_eq!(debugger.settle().output.whole(), "47\n-5\n1\n2\n45");
    assert_eq!(debugger.runs, 4);
}

#[test]
fn a_mistyped_number_is_told_what_is_wrong() {
    for (kind, typed, advice) in [
        ("вещ", "3,5", "отделяют точкой: 3.5."),
        ("вещ", "1.5,2.5", "разделяют пробелом."),
        ("вещ", "1/2", "например 2.5."),
        ("цел", "3,", "разделяют пробелом."),
        ("цел", "3000000000", "до 2147483647."),
        ("цел", "3.5", "Нужно целое число."),
    ] {
        let mut debugger = debugger(&format!("{kind} х\nввод х"));
        debugger.session.answer(UserInput::Lines(typed.into()));
        debugger.run(Goal::End, &[]);
        let output = debugger.settle().output.whole();
        assert!(output.contains(advice), "{output}");
    }
}

#[test]
fn output_is_as_printed_at_every_step() {
    let mut debugger = debugger("нц 300 раз\nвывод 123456, ' '\nкц\nнц 300 раз\nвывод 1, нс\nкц");
    debugger.run(Goal::End, &[]);
    let all = "123456 ".repeat(300) + &"1\n".repeat(300);
    assert_eq!(debugger.settle().output.end(10_000), (all, false));
    assert_eq!(debugger.at(5).output.whole(), "123456 123456 ");
}

#[test]
fn a_look_ahead_prints_no_made_up_time() {
    let mut debugger = debugger("вывод 'т'\nвывод время");
    debugger.run(Goal::End, &[]);
    assert_eq!(debugger.settle().output.whole(), "т1");
}

#[test]
fn calls_beyond_those_shown_are_counted() {
    let mut debugger = debugger(
        "алг\nнач\nр(99)\nкон\nалг р(цел н)\nнач\nесли н > 1 то р(н - 1) иначе пауза все\nкон",
    );
    debugger.run(Goal::End, &[]);
    let moment = debugger.settle();
    assert_eq!((moment.frames.len() - 1, moment.hidden_calls), (20, 80));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn steps_forwards_and_back_restore_the_state(seed: u64, steps in 1..40u64) {
        let mut debugger = started(generated(seed));
        let mut seen = vec![debugger.settle().clone()];
        while seen.len() as u64 <= steps && debugger.session.can_go() {
            seen.push(debugger.at(seen.len() as u64 + 1));
        }
        for earlier in seen.into_iter().rev() {
            debugger.session.forget(|step| step % 2 != seed % 3);
            prop_assert_eq!(debugger.at(earlier.step), earlier);
        }
    }
}
