mod programs;
mod soundness;

use std::sync::Arc;

use rayon::prelude::*;

use super::{Feature, Obstacle, Proof, Work};
use crate::actors;
use crate::actors::field::Symmetry;
use crate::base::limits;
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::language::eval::Executable;
use crate::teaching::task::{Basis, Family, JudgeOptions, Task, Verdict, program_titles};

const CORRIDOR: &str = "граница: нет\n+---+   +\n @*   Б\n+   +   +\nстолбец 1: от 1";
const ALONG_CORRIDOR: &str = "нц пока сверху стена/закрасить/вправо/кц";

fn compiled(text: &str) -> Option<Arc<Executable>> {
    compile(Source::new("", text), actors::dialect().untrusted()).ok()
}

/// `/` ends a line. The commands start in line 4.
fn program(commands: &str) -> Arc<Executable> {
    let text = format!("использовать Робот/алг/нач/{commands}/кон").replace('/', "\n");
    compiled(&text).expect(&text)
}

fn built_in(id: &str) -> Task {
    Task::built_in(id).unwrap().unwrap()
}

fn drawn_tasks() -> Vec<Task> {
    let tasks = program_titles().into_iter().map(|(id, _)| built_in(&id));
    tasks.filter(|task| task.patterns().is_some()).collect()
}

fn drawn(header: &str, field: &str, solution: &str) -> Task {
    let solution = solution.replace('/', "\n");
    let text = format!("задача 2\n{header}\n[условие]\nх\n[поле]\n{field}\n[решение]\n{solution}");
    Task::read(Source::new("", &text)).unwrap()
}

fn corridor() -> Task {
    drawn("", CORRIDOR, ALONG_CORRIDOR)
}

fn search(program: &Executable, task: &Task) -> Result<Proof, Obstacle> {
    Proof::search(program, task, &mut Work(limits::PROOF_WORK), |_, _| false)
}

fn verdict(program: &Executable, task: &Task) -> Verdict {
    let family = Family::of(task, JudgeOptions::default()).unwrap();
    Verdict::of(program, &family).unwrap()
}

#[test]
fn all_but_three_of_the_textbooks_and_the_exams_models_are_proved() {
    let ids: Vec<_> = program_titles().into_iter().map(|(id, _)| id).collect();
    let is_released = |id: &&String| {
        let starts = ["a2", "ex10-", "ex11-", "oge-"];
        starts.iter().any(|start| id.starts_with(start)) && !id.starts_with("oge-16")
    };
    let released: Vec<_> = ids.iter().filter(is_released).collect();
    assert_eq!(released.len(), 49);
    let is_unproved = |id: &&String| {
        let task = built_in(id);
        let model = task.solution().unwrap();
        search(model, &task).is_err() && !verdict(model, &task).is_proved()
    };
    let mut unproved: Vec<_> = released.into_par_iter().filter(is_unproved).collect();
    unproved.sort();
    assert_eq!(unproved, ["a22", "a28", "ex10-5"]);
}

#[test]
fn a_variant_is_proved_of_its_own_solution_alone() {
    for id in ["oge-06", "oge-13"] {
        let plain = built_in(id);
        for symmetry in Symmetry::ALL.into_iter().skip(1) {
            let task = plain.turned(symmetry).unwrap();
            assert!(search(task.solution().unwrap(), &task).is_ok(), "{id}");
            assert!(search(plain.solution().unwrap(), &task).is_err(), "{id}");
        }
    }
}

#[test]
fn other_styles_are_proved() {
    let styles = [
        "нц/закрасить/вправо/кц при сверху свободно/вывод \"Готово\", нс",
        "нц/если не сверху стена то выход все/закрасить/вправо/ждать(100)/кц",
        "лог идти = да/нц пока идти/закрасить/вправо/идти := сверху стена/кц",
        "нц пока сверху стена/вправо/кц/влево/нц пока сверху стена/закрасить/влево/кц/\
         вправо/нц пока клетка закрашена/вправо/кц",
        "нц пока сверху стена/нц 5 раз/вниз/кц/цел i/нц для i от 10 до 1 шаг -2/вверх/кц/\
         закрасить/вправо/кц",
        "цел ч = 0/нц пока сверху стена/выбор/при ч = 0: закрасить/иначе вправо/все/\
         ч := 1 - ч/кц",
        "нц пока под стеной/шаги(1)/кц/утв сверху свободно/кон/\
         алг лог под стеной/нач/знач := сверху стена/кон/\
         алг шаги(цел н)/дано сверху стена/надо клетка чистая/нач/нц н раз/закрасить/вправо/кц",
    ];
    for style in styles {
        let proof = search(&program(style), &corridor());
        assert!(proof.is_ok(), "{style}: {proof:?}");
    }
}

#[test]
fn pupils_answers_are_proved_if_they_are_right_and_neither_count_nor_recurse() {
    // The notes of the Robot's answers that are proved, or of those that are not.
    let notes = |answers: &str, is_proved: bool| -> Vec<String> {
        let answers: toml::Table = answers.parse().unwrap();
        let answers = answers["answer"].as_array().unwrap().par_iter();
        let chosen = answers.filter_map(|answer| {
            let text = |key: &str| answer[key].as_str().unwrap();
            let task = Task::built_in(text("task"))?.unwrap();
            task.patterns()?;
            let proof = search(&compiled(text("text")).unwrap(), &task);
            (proof.is_ok() == is_proved).then(|| text("note").to_owned())
        });
        chosen.collect()
    };
    let right = include_str!("../../../../../tests/answers/right.toml");
    assert_eq!(notes(right, false), ["Recursion", "Counter"]);
    let wrong = include_str!("../../../../../tests/answers/wrong.toml");
    assert_eq!(notes(wrong, true), [""; 0]);
}

#[test]
fn what_cannot_be_followed_is_refused() {
    let obstacle = |before: &str| {
        let program = program(&format!("{before}/{ALONG_CORRIDOR}"));
        search(&program, &corridor()).unwrap_err()
    };
    for (before, feature) in [
        ("вещ х = 1", Feature::Reals),
        ("лит с = \"\"", Feature::Texts),
        ("целтаб т[1:2]", Feature::Tables),
        ("цел н/ввод н", Feature::Input),
        ("цел н = irand(1, 2)", Feature::Builtin("irand")),
        ("цел н = температура", Feature::Builtin("температура")),
        ("цел н = 2/н := н ** 2", Feature::Other),
    ] {
        let found = obstacle(before);
        let is_it = matches!(found, Obstacle::Unknown(own, _) if own == feature);
        assert!(is_it, "{before}: {found:?}");
    }
    for before in [
        "утв справа стена",
        "цел н/если сверху свободно то н := 1 все/вывод н",
        "цел н = 2000000000/н := н + н",
        "цел н = 0/н := div(1, н)",
        "нц 3000 раз/вниз/кц/нц 3000 раз/вверх/кц",
    ] {
        assert!(matches!(obstacle(before), Obstacle::MayFail(_)), "{before}");
    }
}

#[test]
fn a_loop_that_gains_and_loses_ground_is_not_said_to_end() {
    let room = "+---+---+\n| @   Б |\n+---+---+\nстолбец 1: от 1";
    let task = drawn("", room, "нц пока справа свободно/вправо/кц");
    let dithering = program(
        "нц пока справа свободно/вправо/если справа стена то/влево/\
         если слева свободно то/влево/вправо/иначе/вправо/все/все/кц",
    );
    assert_eq!(search(&dithering, &task).unwrap_err(), Obstacle::MayNotEnd);
}

#[test]
fn each_loop_is_told_why_it_ends() {
    let task = built_in("ex10-4");
    let program = program(
        "нц/нц пока справа свободно/закрасить/вправо/кц/закрасить/\
         нц пока не слева стена/влево/кц/если снизу стена то выход все/вниз/кц/\
         нц пока сверху свободно/нц 1 раз/вверх/кц/кц/нц пока клетка чистая/закрасить/кц",
    );
    let proof = search(&program, &task).unwrap();
    assert_eq!(
        proof.why_loops_end(&program.source).join("\n"),
        "Цикл в строке 4 закончится: каждый полный проход сдвигает Робота вниз, \
         а путь в эту сторону не бесконечен.\n\
         Цикл в строке 5 закончится: каждый проход сдвигает Робота вправо, \
         и рано или поздно справа окажется стена.\n\
         Цикл в строке 10 закончится: каждый проход сдвигает Робота влево, \
         и рано или поздно слева окажется стена.\n\
         Цикл в строке 16 закончится: каждый проход сдвигает Робота вверх, \
         и рано или поздно сверху окажется стена.\n\
         Цикл в строке 17 закончится: число проходов ограничено заранее.\n\
         Цикл в строке 21 закончится: ни на одном поле он не делает ни одного прохода."
    );
}

#[test]
fn a_fault_that_no_trial_meets_is_shown_by_a_real_run() {
    // No constant of the program is near the length at which it crashes.
    let program = program(
        "цел а = 0, б = 0/нц пока сверху стена/а := mod(а + 1, 17)/б := mod(б + 3, 19)/\
         закрасить/вправо/кц/если а = 5 и б = 4 то влево/вверх все",
    );
    let task = corridor();
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
    assert!(Verdict::of_trials(&program, &family).unwrap().is_full());
    let verdict = Verdict::of(&program, &family).unwrap();
    assert_eq!(verdict.mark(), Some(0));
    let trial = verdict.smallest.unwrap();
    assert!(trial.failure.is_some());
    assert_eq!(trial.sample.field().unwrap().marked().count(), 90);
}

#[test]
fn a_counter_is_named_and_costs_nothing() {
    let program = program("цел к = 0/нц пока сверху стена/закрасить/вправо/к := к + 1/кц");
    let verdict = verdict(&program, &corridor());
    assert_eq!((verdict.mark(), verdict.is_proved()), (Some(2), false));
    let reason = verdict.reason(&program.source);
    let end = "для всех полей это не доказано: мешает счётчик «к», у него слишком много значений";
    assert!(reason.ends_with(end), "{reason}");
}

#[test]
fn a_count_of_steps_back_is_named_too() {
    let program = program(
        "цел к = 0/нц пока снизу свободно/закрасить/вниз/к := к + 1/кц/закрасить/нц к раз/вверх/кц",
    );
    let obstacle = search(&program, &built_in("oge-01")).unwrap_err();
    assert_eq!(obstacle, Obstacle::Counter("к".into()));
}

#[test]
fn what_stops_a_proof_on_a_rare_field_is_tried_there() {
    for fault in ["нц/кц", "вывод sqrt(-1)"] {
        let program = program(&format!(
            "цел а = 0, б = 0/нц пока сверху стена/а := mod(а + 1, 17)/б := mod(б + 3, 19)/\
             закрасить/вправо/кц/если а = 5 и б = 4 то/{fault}/все"
        ));
        assert_eq!(verdict(&program, &corridor()).mark(), Some(0), "{fault}");
    }
}

#[test]
fn a_count_that_no_field_outgrows_is_left_to_the_teacher() {
    let step = "если сверху стена то закрасить; вправо все";
    for commands in [
        format!("нц 100 раз/нц 100 раз/{step}/кц/кц"),
        format!("нц 600 раз/{step}/кц/цел к/нц для к от 1 до 600/{step}/кц"),
        format!("нц 40 раз/шаги/кц/кон/алг шаги/нач/нц 40 раз/{step}/кц"),
    ] {
        let mark = verdict(&program(&commands), &corridor()).mark();
        assert_eq!(mark, None, "{commands}");
    }
    // The fault shows, but no field has room for it to grow.
    let nearly = program(
        "нц 995 раз/закрасить/если снизу свободно то вниз все/кц/нц пока сверху свободно/вверх/кц",
    );
    assert_eq!(verdict(&nearly, &built_in("oge-01")).mark(), None);
}

#[test]
fn a_proof_answers_the_doubt_about_a_delay_but_not_a_rule() {
    for delay in [
        "нц 2000000 раз/кц",
        "цел н = 0/нц пока н < 1100000/н := н + 1/кц",
    ] {
        let slow = program(&format!("{delay}/{ALONG_CORRIDOR}"));
        let score = verdict(&slow, &corridor()).score();
        assert_eq!((score.points, score.basis), (Some(2), Basis::Proved));
    }
    let slow = program(&format!("нц 2000000 раз/кц/{ALONG_CORRIDOR}"));
    let task = drawn("нужно: нц пока", CORRIDOR, ALONG_CORRIDOR);
    assert_eq!(verdict(&slow, &task).mark(), None);

    let task = drawn("нельзя: если", CORRIDOR, ALONG_CORRIDOR);
    let branching = program(&format!("если сверху стена то/{ALONG_CORRIDOR}/все"));
    let score = verdict(&branching, &task).score();
    assert_eq!((score.points, score.basis), (Some(1), Basis::Proved));
}

#[test]
fn a_teachers_bound_on_steps_is_not_proved_away() {
    let task = corridor();
    let judged = |max_steps| {
        let options = JudgeOptions { seed: 0, max_steps };
        let family = Family::of(&task, options).unwrap();
        let verdict = Verdict::of(&program(ALONG_CORRIDOR), &family).unwrap();
        (verdict.mark(), verdict.is_proved())
    };
    assert_eq!(judged(Some(20)), (Some(0), false));
    assert_eq!(judged(Some(100_000)), (Some(2), false));
}

#[test]
fn a_family_that_was_tried_whole_is_proved_unless_chance_has_a_say() {
    let task = built_in("a25");
    let right = "вещ х = 0.5/если справа свободно то вправо иначе влево все";
    assert!(verdict(&program(right), &task).is_proved());
    let lucky = program(&format!("{right}/утв irand(1, 1000000) > 1"));
    let lucky = verdict(&lucky, &task);
    assert_eq!((lucky.mark(), lucky.is_proved()), (Some(2), false));

    let is_proved = |most: u32| {
        let text = format!(
            "задача 2\nпроверять: вывод\n[условие]\nх\n[генератор]\nалг\nнач\n\
             цел н = выбрать(1, {most})\nесли н = 3 то стоп все\nвывод н\nкон\n\
             [решение]\nалг\nнач\nцел н\nввод н\nвывод 2 * н\nкон"
        );
        let task = Task::read(Source::new("", &text)).unwrap();
        let copy = Family::of(&task, JudgeOptions::default()).unwrap();
        let copy = Task::read(Source::new("", &copy.pupils_copy().unwrap())).unwrap();
        [&task, &copy].map(|own| verdict(task.solution().unwrap(), own).is_proved())
    };
    assert_eq!(is_proved(20), [true, false]);
    assert_eq!(is_proved(1_000_000), [false, false]);
}
