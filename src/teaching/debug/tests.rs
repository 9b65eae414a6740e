use proptest::prelude::*;

use super::*;
use crate::actors;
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
            .go(goal, &breakpoints.iter().copied().collect());
        self.settle().line
    }
}

fn started(program: Arc<Executable>) -> Debugger {
    let script = Script {
        input: None,
        program,
        environment: Environment::Field(Field::default()),
        setups: Default::default(),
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
    assert_eq!(debugger.settle().output, ["н? "]);

    debugger.session.answer(Answer::Line("5".into()));
    let end = debugger.settle().clone();
    assert_eq!(end.output, ["н? 5", "6", ""]);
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
    let moment = debugger.at(200_002);
    assert_eq!(
        moment.frames[0].variables,
        [("х".to_owned(), ValueView::Simple("100000.0".into()))]
    );
    assert_eq!(moment.notes[&4].pass, Some(100_000));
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
