use std::collections::HashSet;

use rayon::prelude::*;

use super::*;
use crate::actors;
use crate::actors::field::Symmetry;
use crate::base::limits;
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::analyze::compile;
use crate::teaching::shipped;
use crate::teaching::task::{Family, JudgeOptions, Task, Verdict, latin_id};

fn task_of(id: Id) -> Task {
    Task::built_in(&id.to_string()).unwrap().unwrap()
}

fn named(name: &str) -> Task {
    task_of(Id::read(name).unwrap())
}

fn model(task: &Task) -> &str {
    task.solution().unwrap().source.text()
}

fn verdict(task: &Task, text: &str) -> Verdict {
    let dialect = Dialect {
        strict: true,
        ..actors::dialect()
    };
    let program = compile(Source::new("ответ", text), dialect).unwrap();
    let family = Family::of(task, JudgeOptions::default()).unwrap();
    Verdict::of(&program, &family).unwrap()
}

fn all_robot_ids() -> Vec<Id> {
    let shapes = 0..ExamTask::Robot.shapes();
    Vec::from_iter(shapes.flat_map(|shape| ExamTask::Robot.first_ids(shape)))
}

/// The full size is `ALG_EXAM_NUMBERS=2000`.
#[expect(clippy::disallowed_methods, reason = "a test may ask the outside")]
fn seeded_ids(task: ExamTask) -> Vec<Id> {
    let count = std::env::var("ALG_EXAM_NUMBERS").map_or(30, |count| count.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(29);
    let id = |turn: usize| Id::in_round(task, turn % task.shapes(), random.u64(..1 << 40));
    (0..count).map(id).collect()
}

#[test]
fn the_robots_models_pass_and_are_proved_and_counted_loops_are_refuted() {
    let ids = seeded_ids(ExamTask::Robot);
    let is_proved = |&&id: &&Id| {
        let task = task_of(id);
        let own = verdict(&task, model(&task));
        assert_eq!(own.mark(), Some(2), "{id}");
        let counted = |line: &str| {
            let is_loop = line.contains("нц пока");
            if is_loop { "нц 3 раз" } else { line }.to_owned() + "\n"
        };
        let counted: String = model(&task).lines().map(counted).collect();
        assert_eq!(verdict(&task, &counted).mark(), Some(0), "{id}");
        own.is_proved()
    };
    let proved = ids.par_iter().filter(is_proved).count();
    println!("proved: {proved} of {}", ids.len());
    assert!(10 * proved >= 8 * ids.len());
}

#[test]
fn the_programs_models_pass() {
    seeded_ids(ExamTask::Sequence).par_iter().for_each(|&id| {
        let task = task_of(id);
        assert_eq!(verdict(&task, model(&task)).mark(), Some(2), "{id}");
    });
}

#[test]
fn over_a_thousand_robot_tasks_differ_and_their_words_follow_the_turn() {
    let read = |&id: &Id| {
        let task = task_of(id);
        assert!(task.is_worded_for(task.symmetry), "{id}");
        assert!((2..=5).contains(&task.plan().len()), "{id}");
        assert!(task.idea().is_some(), "{id}");
        assert_eq!(task.level(), Some(id.level()));
        (id.level(), task.statement)
    };
    let different: HashSet<_> = all_robot_ids().par_iter().map(read).collect();
    assert!(different.len() > 1000);
    for level in LEVELS {
        let own = different.iter().filter(|(own, _)| *own == level);
        assert!(own.count() > 300, "{level}");
    }
    let files = shipped::files().into_iter();
    let files = files.filter(|(path, _)| path.starts_with("exam/"));
    assert_eq!(files.count(), robot::SHAPES.len());
}

/// Pupils' works are kept under these numbers. Only the wording in this snapshot may change.
#[test]
fn a_number_keeps_its_task() {
    let mut lines = Vec::new();
    for task in ExamTask::ALL {
        for shape in 0..task.shapes() {
            let ids = Vec::from_iter(task.first_ids(shape));
            let levels: String = ids
                .iter()
                .take(20)
                .map(|id| id.level().to_string())
                .collect();
            lines.push(format!(
                "{}: {} {levels}",
                task.shape_title(shape),
                ids.len()
            ));
        }
        for number in [1, 2, 37, 500, 1234, 99_999, 4_294_967_297, u64::MAX] {
            let name = format!("exam{}-{number}", task.number());
            let own = named(&name);
            let input = own.example().unwrap().input().replace('\n', " ");
            let statement = own.flowing_statement();
            lines.push(format!("\n{name}. {}\n{statement}\n{input}", own.title));
        }
    }
    for name in ["exam15-level2", "exam16-level3"] {
        let drawn = Personal::read(name).unwrap().draw("k7m2xq9b", 4).unwrap();
        lines.extend(drawn.iter().map(|(id, _)| format!("{name}: {id}")));
    }
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn an_id_is_read_as_people_type_it() {
    for name in [
        "EXAM15-7",
        "ехам15-7",
        "Экзам15–7",
        "учфь15-007",
        " exam 15 7",
    ] {
        assert_eq!(latin_id(name), "exam15-7", "{name}");
    }
    assert_eq!(latin_id("ЕХАМ16 уровень 2"), "exam16-level2");
    let huge = format!("exam15-{}0", u64::MAX);
    for name in [
        "exam15-0",
        "exam15",
        "exam16-x",
        "exam15-1.5",
        "exam15-level4",
        &huge,
    ] {
        assert!(Task::built_in(&latin_id(name)).is_none(), "{name}");
        assert!(id_hint(name).unwrap().contains("от 1 до"), "{name}");
    }
    assert_eq!(id_hint("exam157"), None);
    assert_eq!(named("exam15-1").symmetry, Symmetry::Plain);
}

#[test]
fn a_program_earns_1_for_one_wrong_test_and_0_for_two() {
    let ids = ExamTask::Sequence.first_ids(4).filter(|id| id.level() == 3);
    let mut tasks = ids.map(task_of);
    let task = tasks
        .find(|task| task.statement.contains("NO") && model(task).contains(" = 0 и mod"))
        .unwrap();
    let mark = |from, to| {
        assert!(model(&task).contains(from));
        verdict(&task, &model(&task).replace(from, to)).mark()
    };
    // It divides by zero in the special case.
    assert_eq!(mark("если сколько = 0", "если сколько < 0"), Some(1));
    // The tests do not show this, and the family does.
    assert_eq!(mark(" = 0 и mod", " = 0 и x < 20000 и mod"), Some(1));
    assert_eq!(mark(" = 0 и mod", " = 0 или mod"), Some(0));
    assert_eq!(mark("если сколько = 0", "если сколько >= 0"), Some(0));
}

#[test]
fn a_programs_tests_have_different_answers_and_end_with_the_special_case() {
    (0..100).into_par_iter().for_each(|index| {
        let task = ExamTask::Sequence;
        let own = task_of(Id { task, index });
        let tests = own.shown().unwrap();
        let answer = |test: usize| tests[test].expected.output.as_deref().unwrap().trim();
        assert_ne!(answer(0), answer(1), "{index}");
        let statement = own.flowing_statement();
        let is_promised = statement.ends_with("всегда есть.");
        let special = format!("выведите {}.", answer(2));
        assert!(is_promised || statement.ends_with(&special), "{index}");
    });
}

fn attempt(id: Id, is_solved: bool) -> Attempt {
    Attempt {
        id: id.to_string(),
        checks: 1,
        is_solved,
    }
}

const ANY: Wish = Wish {
    task: ExamTask::Robot,
    level: None,
    shape: None,
};

#[test]
fn a_shape_that_goes_badly_comes_more_often_until_it_goes_well() {
    let mut random = fastrand::Rng::with_seed(1);
    let corner = |round| Id::in_round(ExamTask::Robot, 1, round);
    let mut corners = |history: &[Attempt]| {
        let next = (0..60).map(|_| ANY.next(history, &mut random).unwrap());
        next.filter(|id| id.shape() == 1).count()
    };
    let mut history = vec![attempt(corner(0), false), attempt(corner(1), true)];
    assert!((15..45).contains(&corners(&history)));
    history.push(attempt(corner(2), true));
    assert_eq!(corners(&history), 0);
}

#[test]
fn there_is_always_a_next_task_of_a_level_that_the_shape_has() {
    let mut random = fastrand::Rng::with_seed(1);
    let wish = |level| Wish {
        level: Some(level),
        shape: Some(2),
        ..ANY
    };
    let mut history = Vec::<Attempt>::new();
    for _ in 0..20 {
        let id = wish(3).next(&history, &mut random).unwrap();
        assert_eq!((id.level(), id.shape()), (3, 2));
        assert!(history.iter().all(|old| old.id != id.to_string()));
        history.push(attempt(id, true));
    }
    assert_eq!(wish(4).next(&history, &mut random), None);
}

#[test]
fn each_level_has_a_task_for_every_pupil_and_a_longer_list_moves_none() {
    let names = [15, 16].map(|task| LEVELS.map(|level| format!("exam{task}-level{level}")));
    names.concat().par_iter().for_each(|name| {
        let personal = Personal::read(name).unwrap();
        let ids = |secret, count| {
            let drawn = personal.draw(secret, count).unwrap();
            Vec::from_iter(drawn.into_iter().map(|(id, _)| id))
        };
        let all = ids("one", limits::PERSONAL_VARIANTS);
        assert!(all.iter().all(|id| name.ends_with(&id.level().to_string())));
        assert_eq!(ids("one", 5), all[..5]);
        assert_ne!(ids("two", 5), all[..5]);
    });
}
