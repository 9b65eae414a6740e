use proptest::prelude::*;

use super::*;
use crate::base::source::Source;
use crate::language::compile::{Dialect, compile};
use crate::properties::{generated, seeded};

impl Session {
    pub fn settle(&mut self) -> &Moment {
        while self.is_busy() {
            self.listen(Duration::from_secs(1));
        }
        &self.moment
    }

    fn at(&mut self, step: u64) -> Moment {
        self.jump(step);
        self.settle().clone()
    }

    fn run(&mut self, goal: Goal, breakpoints: &[usize]) -> usize {
        self.go(goal, &breakpoints.iter().copied().collect());
        let span = self.settle().span;
        self.program().source.line(span)
    }
}

fn started(program: Executable) -> Session {
    let script = Script {
        program: Arc::new(program),
        environment: Environment::Field(Field::default()),
        seed: 3,
        path: PathBuf::new(),
    };
    let mut session = Session::start(script, &BTreeSet::new()).unwrap();
    session.settle();
    session
}

fn session(text: &str) -> Session {
    started(compile(Source::new("", text), Dialect::default()).unwrap().executable)
}

const CALLS: &str = "алг\nнач\nход\nход\nпауза\nвниз\nкон\nалг ход\nнач\nвправо\nзакрасить\nкон";

#[test]
fn steps_go_into_over_and_out() {
    let mut session = session(CALLS);
    let goals = [Goal::Step(2), Goal::Depth(1), Goal::Depth(1), Goal::End, Goal::End];
    assert_eq!(goals.map(|goal| session.run(goal, &[])), [10, 4, 5, 6, 7]);
    assert_eq!(session.moment().state, RunState::Done);
    session.at(1);
    assert_eq!([session.run(Goal::End, &[11]), session.run(Goal::Action, &[])], [11, 12]);
    let painted = session.painted_at(Point::new(2, 0)).unwrap();
    let Board::Robot(robot) = session.at(painted).board else { panic!() };
    assert_eq!((robot.field.robot.x, robot.field.painted().count()), (2, 1));
}

#[test]
fn input_and_the_clock_are_asked_for_once() {
    let mut session = session("алг\nнач\nцел н\nвывод 'н? '\nввод н\nвывод н + время, нс\nкон");
    session.run(Goal::End, &[]);
    assert_eq!(
        (&session.moment().state, &session.moment().output[..]),
        (&RunState::AsksLine, &["н? ".to_owned()][..])
    );
    session.reply(Reply::Line("5".into()));
    let end = session.settle().clone();
    std::thread::sleep(Duration::from_millis(3));
    session.cache.clear();
    session.at(1);
    session.run(Goal::End, &[]);
    assert_eq!(*session.moment(), end);
}

#[test]
fn a_file_is_written_once_however_often_the_run_is_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ф.txt");
    let mut session = session(&format!(
        "использовать Файлы\nалг\nнач\nфайл ф = открыть на добавление('{}')\nвывод ф, 1\nзакрыть(ф)\nкон",
        path.display()
    ));
    for step in [3, 1, 9, 1, 9] {
        session.cache.clear();
        session.at(step);
    }
    assert_eq!(std::fs::read_to_string(path).unwrap().trim_start_matches('\u{feff}'), "1");
}

#[test]
fn a_loop_without_end_can_be_paused_and_a_long_run_rewound() {
    let mut session = session("алг\nнач\nвещ х = 0\nнц\nх := х + 1\nкц\nкон");
    session.go(Goal::End, &BTreeSet::new());
    while session.moment().step < 300_000 {
        session.listen(Duration::from_secs(1));
    }
    session.pause();
    assert_eq!(session.settle().state, RunState::Held);
    let moment = session.at(200_002);
    assert_eq!(
        moment.frames[0].variables,
        [("х".to_owned(), crate::language::eval::ValueView::Simple("100000.0".into()))]
    );
    assert_eq!(moment.notes[&4].pass, Some(100_000));
}

#[test]
fn a_recursive_call_counts_its_own_passes() {
    let mut session = session(
        "алг\nнач\nр(1)\nкон\nалг р(цел н)\nнач\nнц 5 - 3 * н раз\nесли н > 0 то р(н - 1) все\nкц\nесли н > 0 то пауза все\nкон",
    );
    let passes: Vec<_> = (1..40)
        .filter_map(|step| session.at(step).notes.remove(&7).filter(|note| note.is_fresh)?.pass)
        .collect();
    assert_eq!(passes, [1, 1, 2, 3, 4, 5, 2, 1, 2, 3, 4, 5]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn steps_forwards_and_back_restore_the_state(seed: u64, steps in 1..40u64) {
        let mut session = started(generated(seed).executable);
        let mut seen = vec![session.moment().clone()];
        while seen.len() as u64 <= steps && session.can_go() {
            seen.push(session.at(session.moment().step + 1));
        }
        for earlier in seen.into_iter().rev() {
            session.cache.retain(|step, _| step % 2 == seed % 3);
            prop_assert_eq!(session.at(earlier.step), earlier);
        }
    }
}
