//! Checks what a reason says against the run, for model solutions with one slip in them.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::actors;
use crate::actors::field::{Direction, Point};
use crate::actors::robot::{Robot, RobotCommand};
use crate::base::source::Span;
use crate::language::analyze::compile;
use crate::language::eval::{Event, Observer, View};
use crate::language::library::RunResult;
use crate::teaching::task::*;

const SLIPS: [(&str, &str); 9] = [
    ("закрасить", ""),
    ("закрасить", "вправо; закрасить; влево"),
    ("кц", "кц; закрасить"),
    ("нц пока", "закрасить; нц пока"),
    ("свободно", "стена"),
    ("стена", "свободно"),
    ("вправо", "вправо; вправо"),
    ("вниз", ""),
    ("вверх", "влево"),
];
const MUTANTS_OF_EACH: usize = 6;

/// What a run did, noted apart from the code under test.
#[derive(Default)]
struct Log {
    cells: BTreeSet<Point>,
    paints: usize,
    passes: Vec<Span>,
}

impl Observer for Log {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        match event {
            Event::Pass(span, _) => self.passes.push(span),
            Event::Acted { builtin, .. } => {
                self.paints += usize::from(builtin.name == "закрасить");
                self.cells
                    .extend(view.actor().map(|robot: &Robot| robot.field.robot));
            }
            _ => {}
        }
        Ok(())
    }
}

fn number_after(text: &str, words: &str) -> Option<usize> {
    let (_, rest) = text.split_once(words)?;
    rest.split(' ').next()?.parse().ok()
}

/// Each kind of sentence, whether the reason has it, and whether it is true of this field.
fn claims(reason: &str, program: &Executable, sample: &Sample) -> Vec<(&'static str, bool, bool)> {
    let mut log = Log::default();
    let trial = Trial::run(program, sample, JudgeOptions::default(), Some(&mut log));
    let before = sample.field().unwrap();
    let after = &trial.walk.as_ref().unwrap().robot.field;
    let [start, end] = [before.robot, after.robot];
    log.cells.insert(start);

    let is_new = |cell: &Point| !before.is_painted(*cell);
    let required: BTreeSet<_> = before.marked().filter(is_new).collect();
    let painted: BTreeSet<_> = after.painted().filter(is_new).collect();
    let missed = Vec::from_iter(&required - &painted);
    let extra = Vec::from_iter(&painted - &required);
    let done = required.len() - missed.len();
    let has_moved = log.cells.len() > 1;
    let is_all_reached = required.is_subset(&log.cells);
    let is_shifted = Direction::ALL.into_iter().any(|way| {
        reason.contains(&format!("на клетку {}", RobotCommand::Go(way).name()))
            && required.iter().all(|cell| after.is_painted(cell.step(way)))
    });
    let skipped = number_after(reason, "цикл из строки ");
    let has_passed = log
        .passes
        .iter()
        .any(|&span| Some(program.source.line(span)) == skipped);
    let is_counted = reason.contains(&format!("закрашено {done} из {} ", required.len()));
    let told_extra = number_after(reason, "Робот закрасил ");
    let is_misplaced = !sample.field_goal.as_ref().unwrap().may_end_at(end);

    let claims = [
        ("нужные клетки закрашены", missed.is_empty()),
        ("нужная клетка закрашена", missed.is_empty() && done == 1),
        ("закрашено ", is_counted),
        ("не закрашена", done == 0 && !missed.is_empty()),
        ("Робот закрасил ", told_extra == Some(extra.len())),
        ("не выполнился ни разу", !has_passed),
        ("ни одной команды", !has_moved && log.paints == 0),
        ("ничего не закрашивает", has_moved && log.paints == 0),
        ("закраска сдвинута", is_shifted),
        (
            "пропущена клетка, с которой",
            missed == [start] && start != end,
        ),
        (
            "пропущена клетка, в которой",
            missed == [end] && start != end,
        ),
        (
            "оказалась клетка, с которой",
            extra == [start] && start != end,
        ),
        (
            "оказалась клетка, в которой",
            extra == [end] && start != end,
        ),
        ("в которую вернулся", has_moved && start == end),
        ("закрасил не все", is_all_reached && !missed.is_empty()),
        ("побывал не во всех", !is_all_reached),
        ("остановился не там", is_misplaced),
        ("Робот разбился", trial.failure.is_some()),
    ];
    let told = |(words, is_true)| (words, reason.contains(words), is_true);
    claims.map(told).into()
}

/// The kinds of sentence that were said of this task's mutants.
fn checked_sentences(id: &str, seed: u64) -> Vec<&'static str> {
    let task = Task::built_in(id).unwrap().unwrap();
    if task.example().unwrap().field().is_none() {
        return Vec::new();
    }
    let family = Family::of(&task, JudgeOptions::default()).unwrap();
    let model = task.solution().unwrap().source.text();
    let mut texts = super::correction::slips::with_one_slip(model, &SLIPS);
    fastrand::Rng::with_seed(seed).shuffle(&mut texts);

    let mut said = Vec::new();
    for text in texts.iter().take(MUTANTS_OF_EACH) {
        let Ok(program) = compile(Source::new("", text), actors::dialect()) else {
            continue;
        };
        let verdict = Verdict::of(&program, &family).unwrap();
        let Some(shown) = &verdict.smallest else {
            continue;
        };
        let reason = verdict.reason(&program.source);
        // As `--case` would open it.
        let sample = task.case(&shown.sample.case()).unwrap().unwrap();
        for (words, is_said, is_true) in claims(&reason, &program, &sample) {
            assert!(is_true || !is_said, "{id}: «{words}» in «{reason}»\n{text}");
            said.extend(is_said.then_some(words));
        }
        println!("{id} {}: {reason}", sample.case());
    }
    said
}

#[test]
fn every_sentence_is_true_of_the_field_that_is_shown() {
    let tasks = program_titles().into_par_iter().enumerate();
    let said: BTreeSet<_> = tasks
        .flat_map(|(seed, (id, _))| checked_sentences(&id, seed as u64))
        .collect();
    assert!(said.len() >= 15, "{said:?}");
}

#[test]
fn a_reason_names_the_mistake_that_typical_fields_show() {
    let cases = [
        (
            "ex10-3",
            "нц пока справа свободно; закрасить; вправо; кц",
            "закрашено 1 из 2 нужных клеток; пропущена клетка, в которой Робот остановился",
        ),
        (
            "ex10-3",
            "нц пока справа свободно; вправо; закрасить; кц",
            "закрашено 1 из 2 нужных клеток; пропущена клетка, с которой Робот начал",
        ),
        (
            "ex10-3",
            "нц пока справа свободно; вправо; кц",
            "Робот ходит, но ничего не закрашивает; на большом поле неверных клеток больше 10",
        ),
        (
            "oge-08",
            "нц пока сверху стена; закрасить; вправо; кц; нц пока сверху свободно; вправо; кц
             нц пока справа свободно; закрасить; вправо; кц",
            "закрашено 1 из 3 нужных клеток; Робот побывал не во всех нужных клетках; \
             на большом поле неверных клеток больше 10",
        ),
    ];
    for (id, text, expected) in cases {
        let task = Task::built_in(id).unwrap().unwrap();
        let family = Family::of(&task, JudgeOptions::default()).unwrap();
        let program = compile(Source::new("", text), actors::dialect()).unwrap();
        let verdict = Verdict::of(&program, &family).unwrap();
        assert_eq!(verdict.reason(&program.source), expected);
    }
}
