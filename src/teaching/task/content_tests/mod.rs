//! What holds for all the lessons and the built-in tasks. Each test names every offender at once.

mod words;

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Family, Heading, Judge, JudgeOptions, Task};
use crate::actors;
use crate::actors::field::Symmetry;
use crate::base::source::Source;
use crate::language::analyze::Analysis;
use crate::teaching::catalog::CATALOG;
use crate::teaching::classroom::Document;
use crate::teaching::lessons::{LESSONS, Lesson, Material, Place};

fn task(id: &str) -> Task {
    Task::built_in(id).unwrap().unwrap()
}

fn analysis(task: &Task, text: &str) -> Analysis {
    let source = Source::new("", text);
    task.analyze(&source, actors::dialect()).unwrap()
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[track_caller]
fn assert_none_in_tasks(faults_of: impl Fn(&Task) -> Vec<String> + Sync) {
    let named = |id: &&str| {
        let faults = faults_of(&task(id)).into_iter();
        Vec::from_iter(faults.map(|fault| format!("{id}: {fault}")))
    };
    let ids = Vec::from_iter(CATALOG.task_ids());
    assert_none(ids.par_iter().flat_map(named).collect());
}

#[test]
fn the_course_fills_a_year_and_most_steps_are_something_to_do() {
    assert!(LESSONS.len() >= 20 && CATALOG.task_ids().count() >= 180);
    let is_task = |place: &Place| matches!(place.step.opens, Material::Task(_));
    assert!(2 * Place::all().filter(is_task).count() > Place::all().count());
    assert!(is_task(&Place::all().next().unwrap()));
}

#[test]
fn a_list_shows_each_tasks_own_title_and_level() {
    for id in CATALOG.task_ids() {
        let (Heading { title, level }, task) = (Heading::of(id).unwrap(), task(id));
        assert_eq!((level, title), (task.level(), task.title), "{id}");
    }
}

#[test]
fn every_task_has_a_level_a_plan_and_an_idea() {
    assert_none_in_tasks(|task| {
        let lacks = [
            (task.level().is_none(), "no level"),
            (
                !(2..=5).contains(&task.plan().len()),
                "no plan of 2 to 5 lines",
            ),
            (task.idea().is_none(), "no idea"),
        ];
        let lacks = lacks.into_iter().filter(|&(is_so, _)| is_so);
        lacks.map(|(_, fault)| fault.into()).collect()
    });
}

#[test]
fn a_plan_and_an_idea_follow_every_turn_that_their_statement_does() {
    assert_none_in_tasks(|task| {
        let turns = task.symmetries().unwrap().into_iter().skip(1);
        let is_left_out = |&turn: &Symmetry| {
            let turned = task.turned(turn).unwrap();
            task.is_worded_for(turn) && (turned.plan().is_empty() || turned.idea().is_none())
        };
        let turns = Vec::from_iter(turns.filter(is_left_out).map(Symmetry::name));
        Vec::from_iter((!turns.is_empty()).then(|| format!("left out in {}", turns.join(", "))))
    });
}

#[test]
fn every_model_is_spelt_as_kumir_wants_and_earns_its_star() {
    assert_none_in_tasks(|task| {
        let Some(model) = task.solution() else {
            return Vec::new();
        };
        let repairs = analysis(task, model.source.text()).repairs;
        let mut faults = Vec::from_iter(repairs.into_iter().map(|repair| repair.message));
        let is_long = task
            .star()
            .is_some_and(|most| super::commands_in(model) > most);
        faults.extend(is_long.then(|| "the model is too long for the star".into()));
        faults
    });
}

#[test]
fn no_starter_is_a_solution_already() {
    assert_none_in_tasks(|task| {
        if let Some(problem) = task.problem() {
            let is_solved = problem.mark(&task.starter).is_full();
            return Vec::from_iter(is_solved.then(|| "the blank form passes".into()));
        }
        let Some(starter) = analysis(task, &task.starter).program else {
            return Vec::new();
        };
        let passes = |family: Family| {
            let mut judge = Judge::new(&starter, &family);
            while judge.first_wrong.is_none() && judge.try_next_field() {}
            judge.first_wrong.is_none() && judge.verdict().unwrap().is_full()
        };
        // Most fail on an example, and then no family need be made.
        let options = JudgeOptions::default();
        let is_solved = passes(Family::of_examples(task, options).unwrap())
            && passes(Family::of(task, options).unwrap());
        Vec::from_iter(is_solved.then(|| "the starter passes".into()))
    });
}

/// The program that is given to read, or else the starter.
fn given(task: &Task) -> &str {
    let to_read = task.problem().map(|problem| problem.program.source.text());
    to_read.unwrap_or(&task.starter)
}

/// What a pupil must know to read what is given and to write the model.
fn needed_by(task: &Task) -> BTreeSet<String> {
    let model = task.solution().map_or("", |model| model.source.text());
    let texts = [model, given(task)].into_iter();
    texts
        .flat_map(|text| words::of(&analysis(task, text)))
        .collect()
}

#[test]
fn no_task_needs_what_its_lesson_has_not_yet_taught() {
    assert_none(Vec::from_iter(CATALOG.task_ids().filter_map(|id| {
        // One that no lesson has comes after them all.
        let place = Place::of(&Material::Task(id.into()));
        let passed = &LESSONS[..place.map_or(LESSONS.len(), |place| place.lesson_number)];
        let mut needed = needed_by(&task(id));
        needed.retain(|word| !passed.iter().any(|lesson| lesson.teaches.contains(word)));
        let lesson = place.map_or("-", |place| &place.lesson.id);
        (!needed.is_empty()).then(|| format!("{lesson} {id}: {needed:?}"))
    })));
}

/// Whether a pupil meets the word before writing it: in a text, an example or a starter.
fn shows(lesson: &Lesson, word: &str) -> bool {
    lesson.steps.iter().any(|step| {
        let (statement, program) = match &step.opens {
            Material::Example(path) => (
                String::new(),
                words::of_document(Document::shipped(path, 0).unwrap()),
            ),
            Material::Task(id) => {
                let task = task(id);
                (
                    task.statement.clone(),
                    words::of(&analysis(&task, given(&task))),
                )
            }
        };
        program.contains(word)
            || [&step.text, &statement]
                .iter()
                .any(|text| words::names(text, word))
    })
}

#[test]
fn a_lesson_shows_each_word_that_it_teaches_and_no_other_teaches_it() {
    let mut taught = BTreeSet::new();
    let mut faults = Vec::new();
    for lesson in LESSONS.iter() {
        for word in &lesson.teaches {
            if !taught.insert(word) {
                faults.push(format!("{}: «{word}» is taught again", lesson.id));
            } else if !shows(lesson, word) {
                faults.push(format!("{}: «{word}» is never shown", lesson.id));
            }
        }
    }
    assert_none(faults);
}
