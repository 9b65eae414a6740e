use rayon::prelude::*;

use super::*;
use crate::actors;
use crate::language::analyze::compile;
use crate::properties::shipped_with;

#[test]
fn every_shipped_solution_passes_its_whole_family() {
    let texts = shipped_with(".task");
    assert_eq!(built_in::all().len(), 71);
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
        assert!(
            tried.is_ok_and(|fields| fields > usize::from(task.checks.field)),
            "{}",
            task.title
        );
    });
}

#[test]
fn doing_nothing_solves_no_task() {
    let idle = compile(Source::new("", "алг\nнач\nкон"), actors::dialect());
    let idle = idle.unwrap();
    for (id, _) in built_in::all() {
        let sample = Task::built_in(&id).unwrap().unwrap().example().unwrap();
        assert!(
            Trial::run(&idle, &sample, JudgeOptions::default(), None).is_wrong(),
            "{id}"
        );
    }
}

fn verdict(task: &Task, text: &str) -> (u8, String) {
    let program = compile(Source::new("", text), actors::dialect().untrusted()).unwrap();
    let verdict = Verdict::of(
        &program,
        &Family::of(task, JudgeOptions::default()).unwrap(),
    )
    .unwrap();
    (verdict.mark().unwrap(), verdict.reason(&program.source))
}

#[test]
fn every_variant_is_solved_by_its_turned_solution() {
    built_in::all().par_iter().for_each(|(id, _)| {
        let task = Task::built_in(id).unwrap().unwrap();
        for symmetry in Symmetry::ALL.into_iter().filter(|_| task.checks.field) {
            let turned = task.turned(symmetry).unwrap();
            for sample in turned.showcase(3, 14, 10).unwrap() {
                let trial = Trial::run(
                    turned.solution().unwrap(),
                    &sample,
                    JudgeOptions::default(),
                    None,
                );
                assert!(!trial.is_wrong(), "{id} {symmetry:?}");
            }
        }
    });
}

#[test]
fn a_pupils_copy_has_no_solution_and_still_tells_right_from_wrong() {
    for (id, symmetry) in [
        ("ex10-3", Symmetry::Turn90),
        ("seq-02", Symmetry::Plain),
        ("turtle-02", Symmetry::Plain),
        ("jugs-02", Symmetry::Plain),
    ] {
        let task = Task::built_in(id)
            .unwrap()
            .unwrap()
            .turned(symmetry)
            .unwrap();
        let text = Family::of(&task, JudgeOptions::default())
            .unwrap()
            .pupils_copy();
        let copy = Task::read(Source::new("", &text)).unwrap();
        assert!(
            copy.solution().is_none() && !text.contains("[решение]"),
            "{text}"
        );
        assert_eq!(
            (&copy.statement, &copy.starter),
            (&task.statement, &task.starter)
        );
        assert_eq!(
            verdict(&copy, task.solution().unwrap().source.text()).0,
            2,
            "{id}"
        );
        assert_eq!(verdict(&copy, &task.starter).0, 0, "{id}");
    }
}

#[test]
fn a_required_construct_must_be_there_and_do_some_work() {
    let text = "задача 2\nпроверять: вывод\nнужно: нц пока, вспомогательный алгоритм\nнельзя: выбор\n\
                команд не больше: 6\n[решение]\nалг\nнач\nцел i = 0\nнц пока i < 2\n\
                i := i + 1; единица\nкц\nкон\nалг единица\nнач\nвывод 1, нс\nкон";
    let task = Task::read(Source::new("", text)).unwrap();
    let helper = "\nкон\nалг две\nнач\nвывод \"1 1\"\nкон";
    for (body, breach) in [
        ("две", "нет того, что требует условие: цикл «нц пока»"),
        (
            "нц пока нет\nдве\nкц\nдве",
            "ничего не делает то, что требует условие: цикл «нц пока»",
        ),
        (
            "нц пока да\nвывод \"1 1\"; выход\nкц",
            "ничего не делает то, что требует условие: вспомогательный алгоритм",
        ),
        (
            "нц пока да\nвыбор при да: две; выход все\nкц",
            "есть то, что запрещает условие: команда «выбор» (строка 4)",
        ),
        (
            "нц пока да\nдве; вывод нс; вывод нс; вывод нс; выход\nкц",
            "в программе 7 команд, а можно не больше 6",
        ),
    ] {
        let expected = (1, format!("результат верный, но {breach}"));
        assert_eq!(
            verdict(&task, &format!("алг\nнач\n{body}{helper}")),
            expected
        );
    }
}

#[test]
fn a_rare_slip_earns_1_and_a_lucky_constant_earns_0() {
    let task = Task::built_in("oge-16a").unwrap().unwrap();
    let model = task.solution().unwrap().source.text();
    let (mark, reason) = verdict(&task, &model.replace("= 4 то", "= 4 и x < 20000 то"));
    assert!(
        mark == 1 && reason.contains("напечатано «0», а нужно «1»; неверно на"),
        "{reason}"
    );
    assert_eq!(verdict(&task, "вывод 0").0, 0);
}

#[test]
fn a_long_input_is_shrunk_to_the_one_number_that_matters() {
    let task = Task::built_in("seq-01").unwrap().unwrap();
    let model = task.solution().unwrap().source.text();
    let (_, reason) = verdict(&task, &model.replace("сумма + x", "сумма + imin(x, 90)"));
    assert!(
        reason.starts_with("на вводе «91 0» напечатано «90», а нужно «91»"),
        "{reason}"
    );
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
