use rayon::prelude::*;

use super::*;
use crate::actors;
use crate::properties::shipped_with;

#[test]
fn every_shipped_solution_passes_its_whole_family() {
    let texts = shipped_with(".task");
    assert_eq!(built_in().len(), 49);
    texts.par_iter().for_each(|text| {
        let task = Task::read(Source::new("", text)).unwrap();
        assert!(
            !task.title.is_empty() && !task.statement.is_empty(),
            "{text}"
        );
        let tried = Family::unchecked(
            &task,
            JudgeOptions {
                seed: 1,
                max_steps: None,
            },
        )
        .and_then(|family| family.check());
        assert!(tried.is_ok_and(|fields| fields > 1), "{}", task.title);
    });
}

#[test]
fn doing_nothing_solves_no_task() {
    let idle =
        crate::language::analyze::compile(Source::new("", "алг\nнач\nкон"), actors::dialect());
    let idle = idle.unwrap();
    for (id, _) in built_in() {
        let sample = Task::built_in(&id).unwrap().unwrap().example().unwrap();
        assert!(
            Trial::run(&idle, &sample, JudgeOptions::default(), None).is_wrong(),
            "{id}"
        );
    }
}

#[test]
fn every_length_gets_a_turn_at_being_long() {
    let task = Task::built_in("oge-08").unwrap().unwrap();
    let family = Family::unchecked(&task, JudgeOptions::default()).unwrap();
    let cases: Vec<_> = family
        .samples
        .iter()
        .map(|(_, sample)| sample.case().0)
        .collect();
    for long in 0..6 {
        let is_alone =
            |case: &&Vec<u32>| case.len() == long + 1 && case.iter().sum::<u32>() == case[long];
        assert!(
            cases.iter().filter(is_alone).any(|case| case[long] >= 40),
            "{long}"
        );
    }
    assert!(
        cases
            .iter()
            .any(|case| case.len() == 6 && case.iter().all(|&offset| offset >= 40))
    );
}
