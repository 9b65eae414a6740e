//! Where the values and the answers in a false condition came from.

use super::{Case, answer_word};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::library::Effect;
use crate::language::sema::ir::{Home, StatementKind};
use crate::language::sema::uses;
use crate::language::sema::uses::Usage;

pub fn explain(case: &Case) -> Vec<String> {
    [
        skipped_loops(case),
        changed_answers(case),
        origins(case),
        unasked(case),
    ]
    .concat()
}

/// Loops that could have changed what the condition reads, and made no pass.
fn skipped_loops(case: &Case) -> Vec<String> {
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
                    && call
                        .writes
                        .get(variable)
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
            facts.push(format!(
                "цикл {} из строки {} не выполнился ни разу",
                case.quoted(statement.span),
                case.line(statement.span)
            ));
        }
    });
    facts
}

/// The answer of the assertion's part that holds this question; `None` if it was not asked.
fn part_answer(case: &Case, question: Span) -> Option<bool> {
    let parts = &case.failure.assertion.as_ref()?.parts;
    parts.iter().find(|(part, _)| part.contains(question))?.1
}

fn changed_answers(case: &Case) -> Vec<String> {
    let mut facts = Vec::new();
    for question in &case.story.questions {
        if part_answer(case, question.span) != Some(false) {
            continue;
        }
        let name = quote(question.name);
        let answer = answer_word(question.answer);
        facts.push(match question.changed_by {
            Some(command) => format!(
                "ответ на {name} стал {answer} после команды {} в строке {}",
                case.quoted(command),
                case.line(command)
            ),
            None => format!("ответ на {name} был {answer} с самого начала"),
        });
    }
    facts
}

fn unasked(case: &Case) -> Vec<String> {
    let unasked = case
        .story
        .questions
        .iter()
        .filter(|question| part_answer(case, question.span).is_none());
    let told = unasked.map(|question| {
        format!(
            "вопрос {} не задавался; ответ был бы {}",
            quote(question.name),
            answer_word(question.answer)
        )
    });
    told.collect()
}

/// For each variable, the command that last gave it a value; the latest of them first.
pub fn origins(case: &Case) -> Vec<String> {
    let call = case.story.call();
    let failed = case.site.path.last().map(|statement| statement.span);
    let mut facts = Vec::new();
    for &id in &case.site.variables {
        let variable = case.program.tree.variable(id);
        // Another algorithm may have changed a global since, and the failed command gave nothing.
        let Some(&(command, time)) = call.writes.get(&id) else {
            continue;
        };
        if variable.home == Home::Global || Some(command) == failed {
            continue;
        }
        let mut fact = format!(
            "значение {} дано в строке {}: {}",
            quote(&variable.name),
            case.line(command),
            case.quoted(command)
        );
        if let Some((_, value)) = call.on_entry.iter().find(|(parameter, _)| *parameter == id) {
            fact += &format!(", а при вызове было {value}");
        }
        facts.push((time.step, fact));
    }
    facts.sort_by_key(|&(step, _)| std::cmp::Reverse(step));
    facts.into_iter().map(|(_, fact)| fact).collect()
}
