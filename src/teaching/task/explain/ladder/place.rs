//! Where to look when there is no correction. It tells what the run has shown, and never guesses.

use std::collections::{BTreeMap, BTreeSet};

use super::{Hint, Rung};
use crate::actors::field::Point;
use crate::actors::robot::Robot;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::language::eval::{Event, Executable, Observer, View};
use crate::language::library::{Effect, RunResult};
use crate::language::sema::ir::StatementKind;
use crate::language::sema::uses;
use crate::teaching::task::explain::correction::listing::{Listing, quoted};
use crate::teaching::task::explain::correction::on_lines;
use crate::teaching::task::explain::mistake::Mistake;
use crate::teaching::task::judge::output::Difference;
use crate::teaching::task::judge::rules::Breach;
use crate::teaching::task::judge::trial::Flaw;
use crate::teaching::task::{Family, Trial, Verdict};

/// In one hint.
const MOST_LINES: usize = 5;

fn look_at(lines: Vec<usize>, fact: &str) -> Hint {
    let text = format!("Посмотрите на {}: {fact}.", on_lines(&lines));
    Hint::new(Rung::Line, text).at(lines)
}

fn nowhere() -> Hint {
    let text = "Назвать одну строку не получается. Пройдите программу по шагам и перед каждым \
                шагом скажите, что должно произойти. Ошибка там, где выйдет иначе.";
    Hint::new(Rung::Line, text)
}

pub fn of_error(error: &Diagnostic, source: &Source) -> Hint {
    let at = |span| look_at(vec![source.main_line(span)], "здесь первая ошибка в записи");
    error.span.map_or_else(nowhere, at)
}

/// The lines that an edit has changed or added, as they have become.
pub fn changed_lines(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines().map(str::trim)));
    let is_same = |(own, other): &(&&str, &&str)| own == other;
    let first = old.iter().zip(&new).take_while(is_same).count();
    let rests = old[first..].iter().rev().zip(new[first..].iter().rev());
    let end = new.len() - rests.take_while(is_same).count();
    if first == end {
        return format!("Уберите строку {}.", first + 1);
    }
    let line = |index: usize| format!("Строка {}: {}.", index + 1, quoted(new[index]));
    Vec::from_iter((first..end).take(MOST_LINES).map(line)).join("\n")
}

pub fn of_verdict(program: &Executable, verdict: &Verdict, family: &Family) -> Hint {
    let source = &program.source;
    let hint = match (&verdict.smallest, verdict.breaches.first()) {
        (Some(trial), _) => of_trial(program, trial, family)
            .filter(|(span, _)| source.is_in_main_file(*span))
            .map(|(span, fact)| look_at(vec![source.line(span)], fact)),
        (_, Some(&Breach::Has { line, .. })) => {
            Some(look_at(vec![line], "здесь то, что запрещает условие"))
        }
        (_, Some(_)) => Some(repeats(source).unwrap_or_else(|| {
            let text = "Неверной строки здесь нет: программа даёт верный результат. \
                        Её нужно записать иначе.";
            Hint::new(Rung::Line, text)
        })),
        _ => None,
    };
    hint.unwrap_or_else(nowhere)
}

/// The command that is written most often, which a loop or a helper could say once.
fn repeats(source: &Source) -> Option<Hint> {
    let listing = Listing::of(source);
    let mut places: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for clause in listing.clauses.iter().filter(|own| own.is_command()) {
        let line = listing.source.line(clause.span);
        places.entry(clause.text()).or_default().insert(line);
    }
    let (command, lines) = places.into_iter().max_by_key(|(_, lines)| lines.len())?;
    let fact = format!("команда {} повторяется", quoted(&command));
    (lines.len() > 1).then(|| look_at(lines.into_iter().take(MOST_LINES).collect(), &fact))
}

fn of_trial(program: &Executable, trial: &Trial, family: &Family) -> Option<(Span, &'static str)> {
    if let Some(failure) = &trial.failure {
        let fact = "на ней программа останавливается. Причина может быть и выше";
        return Some((failure.visible_place(&program.source)?, fact));
    }
    let walk = trial.walk.as_ref();
    if let Some(culprit) = walk.and_then(|walk| walk.culprit) {
        return Some((culprit, "здесь Робот закрашивает первую лишнюю клетку"));
    }
    if let Some(Mistake::SkippedLoop(span)) = walk.and_then(|walk| walk.mistake) {
        return Some((span, "этот цикл не выполняется ни разу"));
    }
    if family.task.checker().is_some() || family.task.is_game() {
        return None;
    }
    let is_misprint =
        |flaw: &Flaw| matches!(flaw, Flaw::Output(own) if *own != Difference::Nothing);
    let mut watch = Watch::new(program, walk.map_or(&[][..], |walk| &walk.missed));
    Trial::run(program, &trial.sample, family.options, Some(&mut watch));
    let printed = watch
        .last_output
        .filter(|_| trial.flaws.iter().any(is_misprint));
    let facts = [
        (
            watch.leaving,
            "здесь Робот уходит из нужной клетки и не закрашивает её",
        ),
        (
            printed,
            "это последнее, что печатает программа. Проследите, откуда это берётся",
        ),
        (
            watch.last_action,
            "это последняя команда исполнителю, а задача ещё не решена",
        ),
        (
            watch.last_command,
            "это последняя выполненная команда, а задача ещё не решена",
        ),
    ];
    facts
        .into_iter()
        .find_map(|(span, fact)| Some((span?, fact)))
}

/// Notes the commands of a run that a hint may point at.
#[derive(Default)]
struct Watch {
    /// For each of the program's simple commands, whether it prints.
    commands: BTreeMap<Span, bool>,
    missed: BTreeSet<Point>,
    is_on_missed: Option<bool>,
    last_command: Option<Span>,
    last_output: Option<Span>,
    last_action: Option<Span>,
    /// The first command that took the Robot out of a cell which was never painted.
    leaving: Option<Span>,
}

impl Watch {
    fn new(program: &Executable, missed: &[Point]) -> Self {
        let mut commands = BTreeMap::new();
        for block in program.tree.blocks() {
            uses::walk(block, &mut |statement| {
                if statement.blocks().is_empty() {
                    let prints = matches!(statement.kind, StatementKind::Output { .. });
                    commands.insert(statement.span, prints);
                }
            });
        }
        Self {
            commands,
            missed: missed.iter().copied().collect(),
            ..Self::default()
        }
    }

    fn is_missed(&self, cell: Point) -> bool {
        self.missed.contains(&cell)
    }
}

impl Observer for Watch {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        match event {
            Event::Step(span) if let Some(&prints) = self.commands.get(&span) => {
                self.last_command = Some(span);
                self.last_output = prints.then_some(span).or(self.last_output);
            }
            Event::Acted { builtin, .. } if matches!(builtin.effect, Effect::Changes(_)) => {
                self.last_action = self.last_command;
                if let Some(robot) = view.actor::<Robot>() {
                    let is_on_missed = self.is_missed(robot.field.robot);
                    let was_on_missed = self.is_on_missed.replace(is_on_missed);
                    if was_on_missed.unwrap_or_else(|| self.is_missed(robot.start)) {
                        self.leaving = self.leaving.or(self.last_command);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}
