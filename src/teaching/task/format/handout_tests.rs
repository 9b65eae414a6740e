//! What pupils get of the built-in tasks, in every turn.

use crate::actors;
use crate::actors::field::{Field, FieldFormat, Symmetry};
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::language::eval::Executable;
use crate::teaching::task::{
    Family, FieldGoal, Judge, JudgeOptions, Sample, Task, Trial, built_in,
};

fn robot_tasks() -> impl Iterator<Item = (String, Task)> {
    let read = |(id, _): (String, _)| (id.clone(), Task::built_in(&id).unwrap().unwrap());
    let tasks = built_in::program_titles().into_iter().map(read);
    tasks.filter(|(_, task)| task.checks.field)
}

#[test]
fn a_variants_number_keeps_its_released_turn() {
    for line in include_str!("../../../../tests/formats/variants-1.txt").lines() {
        let (id, released) = line.split_once(' ').unwrap();
        let turns = Task::built_in(id).unwrap().unwrap().symmetries().unwrap();
        let names: Vec<_> = turns.into_iter().map(Symmetry::name).collect();
        assert_eq!(names.join(" "), released, "{id}");
    }
}

#[test]
fn every_statement_and_title_follows_every_turn() {
    let mut unworded = Vec::new();
    for (id, task) in robot_tasks() {
        let turns = Symmetry::ALL.into_iter();
        let turns = turns.filter(|&turn| !task.is_worded_for(turn));
        unworded.extend(turns.map(|turn| format!("{id} {}", turn.name())));
    }
    assert!(unworded.is_empty(), "{unworded:?}");
}

#[test]
fn every_solution_passes_on_its_field_for_kumir() {
    for (id, task) in robot_tasks() {
        for turn in Symmetry::ALL {
            let task = task.turned(turn).unwrap();
            let field = task.field_for_kumir().unwrap().expect(&id);
            let text = field.write(FieldFormat::Fil).unwrap();
            let field = Field::read(&Source::new("поле.fil", &text)).unwrap();
            let mut sample = Sample::default();
            sample.set_field(FieldGoal::new(field));
            sample.setup.input = task.example().unwrap().setup.input;
            let solution = task.solution().unwrap();
            let trial = Trial::run(solution, &sample, JudgeOptions::default(), None);
            assert!(!trial.is_wrong(), "{id} {turn:?}");
        }
    }
}

#[test]
fn every_copy_for_a_test_passes_its_model_on_the_examples_and_fails_an_idle_program() {
    for (id, _) in built_in::program_titles() {
        let task = Task::built_in(&id).unwrap().unwrap();
        let text = Family::for_pupils(&task, false).unwrap().pupils_copy();
        let copy = Task::read(Source::new("копия", &text.unwrap())).unwrap();
        let examples = Family::of_examples(&copy, JudgeOptions::default()).expect(&id);
        let passes = |program: &Executable| {
            let mut judge = Judge::new(program, &examples);
            while judge.try_next_field() {}
            judge.plain_verdict().unwrap().is_full()
        };
        assert!(passes(task.solution().unwrap()), "{id}");
        let idle = compile(Source::new("", "алг\nнач\nкон"), actors::dialect()).unwrap();
        assert!(!passes(&idle), "{id}");
    }
}
