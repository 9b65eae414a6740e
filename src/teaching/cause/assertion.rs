//! Where the values and the answers in a false condition came from.

use super::Case;
use super::story::QuestionRecord;
use crate::actors::field::Point;
use crate::actors::robot::ROBOT;
use crate::base::diagnostic::Fact;
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::library::{Effect, Value};
use crate::language::sema::ir::{StatementKind, VariableId};
use crate::language::sema::uses;
use crate::language::sema::uses::Usage;

pub fn explain(case: &Case) -> Vec<Fact> {
    [
        changed_values(case),
        changed_answers(case),
        origins(case),
        unasked(case),
    ]
    .concat()
}

/// The same for a value that an operation could not take.
pub fn bad_value(case: &Case) -> Vec<Fact> {
    [changed_values(case), origins(case)].concat()
}

/// What should have changed a value and did not: a loop, or else a single command.
fn changed_values(case: &Case) -> Vec<Fact> {
    let loops = skipped_loops(case);
    if loops.is_empty() {
        skipped_writer(case).into_iter().collect()
    } else {
        loops
    }
}

/// A command that stands between a variable's last change and the failure, and has never run.
fn skipped_writer(case: &Case) -> Option<Fact> {
    let (span, _) = case.site.writers.iter().find(|&&(span, variable)| {
        let is_later = |(last, _): (Span, _)| last < span && span < case.failure.span;
        !case.story.writers_run.contains(&span)
            && case.story.last_write(variable).is_some_and(is_later)
    })?;
    Some(Fact::new(format!(
        "команда {} в строке {} не выполнилась ни разу",
        case.quoted(*span),
        case.line(*span)
    )))
}

/// Loops that could have changed what the condition reads, and made no pass.
fn skipped_loops(case: &Case) -> Vec<Fact> {
    let Case { site, story, .. } = case;
    let call = story.call();
    let mut facts = Vec::new();
    uses::walk(site.block, &mut |statement| {
        let StatementKind::Loop(repeated) = &statement.kind else {
            return;
        };
        let Some(record) = call
            .loops
            .get(&statement.span)
            .filter(|record| record.passes == 0)
        else {
            return;
        };
        // What was changed after the loop owes nothing to it.
        let matters = |used: &Usage| match used {
            Usage::Write(variable) => {
                site.variables.contains(variable)
                    && story
                        .last_write(*variable)
                        .is_none_or(|(_, time)| time.step <= record.entered.step)
            }
            Usage::Builtin(builtin) => {
                matches!(builtin.effect, Effect::Changes(_))
                    && !story.questions.is_empty()
                    && story.now.moves == record.entered.moves
            }
            _ => false,
        };
        if uses::of_block(&repeated.body).iter().any(matters) {
            let text = format!(
                "цикл {} из строки {} не выполнился ни разу",
                case.quoted(statement.span),
                case.line(statement.span)
            );
            facts.push(Fact::at(record.entered.step + 1, text));
        }
    });
    facts
}

/// The answer of the assertion's part that holds this question; `None` if it was not asked.
fn part_answer(case: &Case, question: Span) -> Option<bool> {
    let parts = &case.failure.assertion.as_ref()?.parts;
    parts.iter().find(|(part, _)| part.contains(question))?.1
}

fn answer_of(question: &QuestionRecord) -> String {
    quote(Value::Word(question.answer).printed(question.kind))
}

fn false_questions<'a>(case: &'a Case) -> impl Iterator<Item = &'a QuestionRecord> {
    let questions = case.story.questions.iter();
    questions.filter(|question| part_answer(case, question.span) == Some(false))
}

/// Where the Robot got the last command that made a part of the condition false.
pub fn deciding_cell(case: &Case) -> Option<Point> {
    let robots = false_questions(case).filter(|question| ROBOT.find(question.name).is_some());
    let deeds = robots.filter_map(|question| question.changed_by);
    deeds.max_by_key(|deed| deed.step).map(|deed| deed.cell)
}

fn changed_answers(case: &Case) -> Vec<Fact> {
    let mut facts = Vec::new();
    for question in false_questions(case) {
        let name = quote(question.name);
        let answer = answer_of(question);
        facts.push(match question.changed_by {
            Some(deed) => Fact::at(
                deed.step,
                format!(
                    "ответ на {name} стал {answer} после команды {} в строке {}",
                    case.quoted(deed.span),
                    case.line(deed.span)
                ),
            ),
            None => Fact::at(1, format!("ответ на {name} был {answer} с самого начала")),
        });
    }
    facts
}

fn unasked(case: &Case) -> Vec<Fact> {
    let unasked = case
        .story
        .questions
        .iter()
        .filter(|question| part_answer(case, question.span).is_none());
    let told = unasked.map(|question| {
        format!(
            "вопрос {} не задавался; ответ был бы {}",
            quote(question.name),
            answer_of(question)
        )
    });
    told.map(Fact::new).collect()
}

/// For each variable, the command that last gave it a value; the latest of them first.
pub fn origins(case: &Case) -> Vec<Fact> {
    let variables = case.site.variables.iter();
    let mut facts: Vec<_> = variables.filter_map(|&id| origin(case, id)).collect();
    facts.sort_by_key(|fact| std::cmp::Reverse(fact.step));
    facts
}

fn origin(case: &Case, id: VariableId) -> Option<Fact> {
    let call = case.story.call();
    let name = quote(&case.program.tree.variable(id).name);
    let on_entry = call.on_entry.iter().find(|(parameter, _)| *parameter == id);
    let Some((command, time)) = case.story.last_write(id) else {
        let (_, value) = on_entry?;
        let line = case.line(case.failure.call_site()?);
        let text = format!("значение {name} передано при вызове в строке {line}: {value}");
        return Some(Fact::at(call.entered.step, text));
    };
    // The failed command has given nothing.
    if case
        .site
        .path
        .last()
        .is_some_and(|failed| failed.span == command)
    {
        return None;
    }
    let mut text = format!(
        "значение {name} дано в строке {}: {}",
        case.line(command),
        case.quoted(command)
    );
    if let Some((_, value)) = on_entry {
        text += &format!(", а при вызове было {value}");
    }
    Some(Fact::at(time.step, text))
}
