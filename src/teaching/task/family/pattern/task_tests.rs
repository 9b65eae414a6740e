//! Whole tasks that are drawn.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::actors;
use crate::actors::builder::{Dice, Strategy};
use crate::actors::field::{Direction, Point};
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::teaching::task::format::outline::{Part, TaskFile};
use crate::teaching::task::{Case, Family, FieldGoal, JudgeOptions, Task, Verdict};

const RELEASED: &str = include_str!("../../../../../tests/formats/generators-1.txt");
const STAIRCASE: &str = include_str!("../../../../../tests/formats/staircase-3.task");
const GAPS: &str = include_str!("../../../../../tests/formats/gaps-3.task");
const EQUAL_WALLS: &str = include_str!("../../../../../tests/formats/equal-walls-3.task");

/// All that a field has, by its distance from the Robot in half cells.
type Facts = BTreeSet<(Point, char)>;

fn facts(goal: &FieldGoal) -> Facts {
    let field = &goal.field;
    let place = |cell: Point| (cell - field.robot) + (cell - field.robot);
    let mut facts = Facts::from([(Point::default(), '@')]);
    facts.extend(field.painted().map(|cell| (place(cell), '#')));
    facts.extend(field.marked().map(|cell| (place(cell), '*')));
    facts.extend(goal.finishes().map(|cell| (place(cell), 'Б')));
    facts.extend(goal.forbidden.iter().map(|&cell| (place(cell), '!')));
    for cell in field.area().cells() {
        let walls = Direction::ALL
            .into_iter()
            .filter(|&side| field.wall(cell, side));
        facts.extend(walls.map(|side| (place(cell).step(side), '|')));
    }
    facts
}

/// Its width and its height together.
fn size(facts: &Facts) -> i32 {
    let span = |of: fn(&(Point, char)) -> i32| {
        facts.iter().map(of).max().unwrap() - facts.iter().map(of).min().unwrap()
    };
    span(|(place, _)| place.x) + span(|(place, _)| place.y)
}

/// All up to this size, and all of a family that has no lengths.
fn small_fields(task: &Task, most: i32) -> BTreeSet<Facts> {
    let mut fields = BTreeSet::new();
    let mut pending = vec![Vec::new()];
    while let Some(offsets) = pending.pop() {
        let sample = task.case(&Case(offsets.clone())).unwrap().unwrap();
        let field = facts(sample.field_goal.as_ref().unwrap());
        let is_small = size(&field) <= most;
        if is_small || sample.draws.iter().all(|draw| draw.most.is_some()) {
            fields.insert(field);
        }
        for (index, draw) in sample
            .draws
            .iter()
            .enumerate()
            .skip(offsets.len().saturating_sub(1))
        {
            if draw.most.map_or(is_small, |most| draw.offset < most) {
                let earlier = sample.draws[..index].iter().map(|draw| draw.offset);
                pending.push(earlier.chain([draw.offset + 1]).collect());
            }
        }
    }
    fields
}

fn task(text: &str) -> Task {
    Task::read(Source::new("", text)).unwrap_or_else(|refused| panic!("{}", refused.plain()))
}

#[test]
fn a_redrawn_task_has_the_fields_of_its_released_generator() {
    let released: Vec<_> = RELEASED.split("=== ").skip(1).collect();
    assert_eq!(released.len(), 39);
    released.par_iter().for_each(|section| {
        let (id, generator) = section.split_once('\n').unwrap();
        let old = task(&format!(
            "задача 1\n[генератор]\n{generator}[решение]\nалг\nнач\nкон"
        ));
        let new = Task::built_in(id).unwrap().unwrap();
        assert!(new.patterns().is_some(), "{id}");

        let least = old.case(&Case::default()).unwrap().unwrap();
        let most = size(&facts(least.field_goal.as_ref().unwrap())) + 12;
        let (old, new) = (small_fields(&old, most), small_fields(&new, most));
        assert!(old.len() > 5, "{id}");
        assert_eq!(old.difference(&new).next(), None, "{id} has lost a field");
        assert_eq!(new.difference(&old).next(), None, "{id} has gained a field");
    });
}

#[test]
fn a_choice_leads_to_the_case_of_its_field() {
    for id in ["a27", "ex10-9", "ex11-5", "oge-12", "oge-15"] {
        let task = Task::built_in(id).unwrap().unwrap();
        for (index, pattern) in task.patterns().unwrap().iter().enumerate() {
            let choice = pattern.choose(&mut Dice::new(Strategy::Random, 7)).unwrap();
            let sample = task
                .case(&task.case_of(index, &choice).unwrap())
                .unwrap()
                .unwrap();
            assert_eq!(
                sample.field(),
                Some(&pattern.build(&choice).unwrap().field),
                "{id}"
            );
        }
    }
}

#[test]
fn every_drawing_is_tried_long_and_the_richest_is_shown() {
    let task = Task::built_in("oge-15").unwrap().unwrap();
    let family = Family::unchecked(&task, JudgeOptions::default()).unwrap();
    let cases = family.samples.iter().map(|(_, sample)| sample.case());
    let long = cases.filter(|case| case.0.iter().any(|&offset| offset > 100));
    assert_eq!(BTreeSet::from_iter(long.map(|case| case.0[0])).len(), 11);

    let room = Task::built_in("ex10-9").unwrap().unwrap();
    assert_eq!(room.example().unwrap().case().0[0], 2);
}

#[test]
fn an_exam_task_as_a_teacher_draws_it_refutes_the_usual_slips() {
    for (text, slips) in [
        (
            STAIRCASE,
            [
                ("нц пока снизу стена", "нц 12 раз"),
                ("если снизу свободно то", "если да то"),
            ],
        ),
        (
            GAPS,
            [
                (
                    "нц пока справа свободно",
                    "нц пока справа свободно и сверху стена",
                ),
                ("если сверху стена то", "если да то"),
            ],
        ),
        (
            EQUAL_WALLS,
            [
                ("нц пока снизу стена", "нц 1 раз"),
                ("нц пока слева стена", "нц 9 раз"),
            ],
        ),
    ] {
        let task = task(text);
        let family = Family::of(&task, JudgeOptions::default())
            .unwrap_or_else(|refused| panic!("{}", refused.plain()));
        assert!(family.weaknesses().is_none(), "{}", task.title);
        for (right, wrong) in slips {
            let spoilt = task
                .solution()
                .unwrap()
                .source
                .text()
                .replacen(right, wrong, 1);
            let program = compile(Source::new("", &spoilt), actors::dialect()).unwrap();
            assert_eq!(
                Verdict::of(&program, &family).unwrap().mark(),
                Some(0),
                "{wrong}"
            );
        }
    }
}

#[test]
fn a_weak_family_is_pointed_out() {
    let warnings = |stretches: &str| {
        let task = task(&format!(
            "задача 1\n[поле]\nграница: нет\n+-+ +-+ +\n @     Б\n+ + + + +\n{stretches}\n[решение]\n\
             нц пока сверху стена; вправо; кц\nнц пока сверху свободно; вправо; кц\n\
             нц пока сверху стена; вправо; кц"
        ));
        let family = Family::of(&task, JudgeOptions::default()).unwrap();
        let found = family.weaknesses().map(|found| found.diagnostics);
        Vec::from_iter(found.into_iter().flatten().map(|warning| warning.message))
    };
    assert_eq!(
        warnings("столбец 1: от 1 до 2\nстолбец 2: от 1 до 2"),
        ["слабая задача: в проверке 4 поля, и нет длины, которая растёт без предела"]
    );
    assert_eq!(
        warnings("столбец 1\nстолбец 2: от 2 до 2\nстолбец 3"),
        ["слабая задача: этот цикл всегда выполняется ровно 2 раза"]
    );
    assert_eq!(warnings("столбец 1\nстолбец 2\nстолбец 3"), [""; 0]);
}

#[test]
fn a_drawing_raises_its_files_version_only_if_it_must() {
    let plain = "+-+-+\n|@ Б|\n+-+-+\nстолбец 1: от 1";
    let mut file = TaskFile::default();
    file.put(Part::Field, 0, plain).unwrap();
    assert!(file.to_string().starts_with("задача 1"));
    file.put(Part::Field, 0, &format!("{plain}\nповорот: любой"))
        .unwrap();
    assert!(file.to_string().starts_with("задача 3"));
}

#[test]
fn a_misspelt_heading_and_a_forgotten_check_are_named() {
    let fault = |text: &str| {
        let example = Task::read(Source::new("", text)).and_then(|task| task.example());
        example.unwrap_err().diagnostics[0].hint.clone().unwrap()
    };
    let misspelt = GAPS.replace("[решение]", "[решения]");
    assert_eq!(fault(&misspelt), "возможно, это раздел [решение]");
    for cases in ["[ввод]\n5", "[генератор]\nвывод длина(1)"] {
        let hint = fault(&format!("задача 2\n{cases}\n[решение]\nвывод 1"));
        assert!(hint.contains("«проверять: вывод»"), "{hint}");
    }
}
