//! What pupils get of the built-in tasks, in every turn.

use crate::actors::field::{Field, FieldFormat, Symmetry};
use crate::base::source::Source;
use crate::teaching::task::{FieldGoal, JudgeOptions, Sample, Task, Trial, built_in};

fn robot_tasks() -> impl Iterator<Item = (String, Task)> {
    let read = |(id, _): (String, _)| (id.clone(), Task::built_in(&id).unwrap().unwrap());
    let tasks = built_in::titles().into_iter().map(read);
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
            let solution = task.solution().unwrap();
            let trial = Trial::run(solution, &sample, JudgeOptions::default(), None);
            assert!(!trial.is_wrong(), "{id} {turn:?}");
        }
    }
}
