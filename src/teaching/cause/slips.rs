//! The usual slips behind the failures other than a false assertion.

use super::site::{parts, question};
use super::{Case, answer_word};
use crate::actors::robot::{RobotError, side_asked, side_name};
use crate::base::diagnostic::Fact;
use crate::base::russian::{count, quote};
use crate::base::source::Span;
use crate::language::library::RuntimeError;
use crate::language::sema::ir::{
    Arithmetic, Expr, LoopHead, Node, Place, StatementKind, VariableId,
};
use crate::language::sema::uses;
use crate::language::types::Type;

pub fn crash(case: &Case) -> Vec<Fact> {
    guard_of_another_side(case)
        .into_iter()
        .chain(steps_that_fitted(case))
        .collect()
}

/// The last condition around the command, if it was asked on this very cell and not about this side.
fn guard_of_another_side(case: &Case) -> Option<Fact> {
    let Some(&RobotError::Wall { side, .. }) = case.failure.error.downcast() else {
        return None;
    };
    let mut guards = Vec::new();
    for statement in &case.site.path {
        match &statement.kind {
            StatementKind::Branch { arms, .. } => {
                guards.extend(arms.iter().map(|arm| (arm.span, &arm.condition)))
            }
            StatementKind::Loop(repeated) if let LoopHead::While(condition) = &repeated.head => {
                guards.push((statement.span, condition))
            }
            _ => {}
        }
    }
    let answers = &case.story.call().answers;
    guards.retain(|(clause, _)| {
        answers
            .get(clause)
            .is_some_and(|(_, time)| time.moves == case.story.now.moves)
    });
    let sides = |condition| {
        parts(condition)
            .into_iter()
            .filter_map(question)
            .filter_map(side_asked)
    };
    if guards
        .iter()
        .any(|(_, condition)| sides(condition).any(|asked| asked == side))
    {
        return None;
    }
    let (clause, condition) = guards
        .iter()
        .rfind(|(_, condition)| sides(condition).next().is_some())?;
    let text = format!(
        "в строке {} проверено {}, а что {}, не проверено",
        case.line(*clause),
        case.quoted(condition.span),
        side_name(side)
    );
    Some(Fact::at(answers.get(clause)?.1.step, text))
}

fn steps_that_fitted(case: &Case) -> Option<Fact> {
    let (span, repeated) = case.site.loops().next()?;
    let call = case.story.call();
    let record = call.loops.get(&span)?;
    let fitted = call.tries.checked_sub(record.tries + 1)?;
    let is_counted = matches!(repeated.head, LoopHead::Times(_) | LoopHead::For { .. });
    let steps = count(fitted as usize, ["шаг", "шага", "шагов"]);
    let text = format!(
        "в цикле {} из строки {} места хватило только на {steps}",
        case.quoted(span),
        case.line(span)
    );
    (is_counted && fitted > 0).then(|| Fact::at(record.entered.step + 1, text))
}

pub fn unset(case: &Case) -> Vec<Fact> {
    let RuntimeError::Unset(name) = &case.failure.error else {
        return Vec::new();
    };
    let is_unset = |id: VariableId| case.program.tree.variable(id).name == *name;
    let failed = case.site.path.last();
    if let Some(StatementKind::Assign { place, value }) = failed.map(|statement| &statement.kind)
        && is_unset(place.variable)
        && let Node::Arithmetic(operation @ (Arithmetic::Add | Arithmetic::Multiply), _) =
            value.node
        && let Some((around, _)) = case.site.loops().next()
    {
        let start = match (operation, value.kind) {
            (_, Type::Text) => "\"\"",
            (Arithmetic::Multiply, _) => "1",
            _ => "0",
        };
        return vec![Fact::new(format!(
            "{} копится в цикле из строки {}, а начального значения нет: до цикла напишите \
             {name} := {start}",
            quote(name),
            case.line(around)
        ))];
    }

    let writer = case
        .site
        .writers
        .iter()
        .find(|&&(_, id)| is_unset(id) && case.story.last_write(id).is_none());
    let fact = writer.map(|&(span, _)| {
        format!(
            "значение даёт команда {} в строке {}, но она ещё не выполнялась",
            case.quoted(span),
            case.line(span)
        )
    });
    fact.into_iter().map(Fact::new).collect()
}

/// The counter and what is added to it, if that is all of the index.
fn counter_with_offset(index: &Expr) -> Option<(VariableId, i64)> {
    match &index.node {
        Node::Read(place) if place.indices.is_empty() => Some((place.variable, 0)),
        Node::Arithmetic(operation, operands) if let Node::Constant(word) = operands[1].node => {
            let (counter, offset) = counter_with_offset(&operands[0])?;
            match operation {
                Arithmetic::Add => Some((counter, offset + i64::from(word.int()))),
                Arithmetic::Subtract => Some((counter, offset - i64::from(word.int()))),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The index that the failure points at.
fn failed_index<'a>(case: &Case<'a>) -> Option<&'a Expr> {
    let mut places: Vec<&Place> = Vec::new();
    if let StatementKind::Assign { place, .. } = &case.site.path.last()?.kind {
        places.push(place);
    }
    if let StatementKind::Input { targets, .. } = &case.site.path.last()?.kind {
        places.extend(targets.iter().flatten());
    }
    for expr in case.site.expressions.iter().flat_map(|expr| parts(expr)) {
        if let Node::Read(place) = &expr.node {
            places.push(place);
        }
    }
    let span = case.failure.span;
    places
        .into_iter()
        .find_map(|place| match &place.indices[..] {
            [only] if place.span == span => Some(only),
            indices => indices.iter().find(|index| index.span == span),
        })
}

pub fn overrun(case: &Case) -> Vec<Fact> {
    loop_bound(case).map_or_else(|| super::assertion::origins(case), |fact| vec![fact])
}

fn loop_bound(case: &Case) -> Option<Fact> {
    let RuntimeError::OutOfBounds {
        index, low, high, ..
    } = case.failure.error
    else {
        return None;
    };
    let written = failed_index(case)?;
    let (variable, offset) = counter_with_offset(written)?;
    let is_its_loop = |head: &LoopHead| match head {
        LoopHead::For { counter, step, .. } => step.is_none() && counter.variable == variable,
        _ => false,
    };
    let (span, _) = case
        .site
        .loops()
        .find(|(_, repeated)| is_its_loop(&repeated.head))?;
    let fitting = if index > high {
        format!("до {}", i64::from(high) - offset)
    } else {
        format!("от {}", i64::from(low) - offset)
    };
    Some(Fact::new(format!(
        "цикл {} из строки {} выводит индекс {} за границу; здесь подошло бы «{fitting}»",
        case.quoted(span),
        case.line(span),
        case.quoted(written.span)
    )))
}

pub fn no_result(case: &Case) -> Vec<Fact> {
    let Some(algorithm) = case.site.algorithm else {
        return Vec::new();
    };
    let answers = &case.story.call().answers;
    let mut asked: Vec<(u64, Span, bool)> = Vec::new();
    uses::walk(&algorithm.body, &mut |statement| {
        if let StatementKind::Branch { arms, .. } = &statement.kind {
            for arm in arms {
                if let Some(&(answer, time)) = answers.get(&arm.span) {
                    asked.push((time.step, arm.condition.span, answer));
                }
            }
        }
    });
    let Some((step, condition, answer)) = asked.into_iter().max() else {
        return Vec::new();
    };
    let text = format!(
        "на вопрос {} в строке {} ответ был {}, и на этом пути «знач» осталось без значения",
        case.quoted(condition),
        case.line(condition),
        answer_word(answer)
    );
    vec![Fact::at(step, text)]
}

pub fn endless(case: &Case) -> Vec<Fact> {
    let Some((span, repeated)) = case.site.loops().next() else {
        return Vec::new();
    };
    let (condition, answer) = match (&repeated.head, &repeated.until) {
        (LoopHead::While(condition), _) => (condition, true),
        (_, Some(condition)) => (condition, false),
        _ => return Vec::new(),
    };
    let mut fact = format!(
        "на вопрос {} ответ каждый раз {}",
        case.quoted(condition.span),
        answer_word(answer)
    );
    let asks_about_walls = parts(condition)
        .into_iter()
        .filter_map(question)
        .any(|name| side_asked(name).is_some());
    let Some(entered) = case
        .story
        .call()
        .loops
        .get(&span)
        .map(|record| record.entered)
    else {
        return Vec::new();
    };
    if asks_about_walls && entered.moves == case.story.now.moves {
        fact += ": Робот в этом цикле не сделал ни шага";
    }
    vec![Fact::at(entered.step + 1, fact)]
}
