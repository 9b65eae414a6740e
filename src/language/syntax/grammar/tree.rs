//! The grammar of blocks: well-nested clauses to a tree.

use chumsky::prelude::*;

use super::clause::{Clause, ClauseKind, ClauseRole};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::language::syntax::ast::{
    Algorithm, Arm, Contract, Item, Module, Otherwise, Statement, StatementKind, Use,
};

type BlockRule<'c, T> = Boxed<'c, 'c, &'c [Clause], T, extra::Err<Cheap>>;

/// The clauses were balanced, so this fails only by a fault of ours. Even then it must not pass
/// for an empty program, which would run and be marked.
pub fn build(clauses: &[Clause]) -> Result<Vec<Item>, Box<Diagnostic>> {
    items().parse(clauses).into_result().map_err(|errors| {
        let stop = errors.first().map_or(0, |error| error.span().start);
        let clause = clauses.get(stop).or(clauses.last());
        Diagnostic::new(Code::E11, "не удалось понять, к чему относится эта строка")
            .hint("проверьте, что у каждого «нц» есть «кц», а у каждого «если» — «то» и «все»")
            .at(clause.map(|clause| clause.span).unwrap_or_default())
            .into()
    })
}

/// A clause of the given shape, and what to take from it and its span.
macro_rules! clause {
    ($shape:pat, $span:pat => $taken:expr) => {
        any_ref().filter_map(|clause: &Clause| match (&clause.kind, clause.span) {
            ($shape, $span) => Some($taken),
            _ => None,
        })
    };
}

fn part<'c>(part: ClauseRole) -> BlockRule<'c, Span> {
    any_ref()
        .filter(move |clause: &&Clause| clause.part() == part)
        .map(|clause| clause.span)
        .boxed()
}

fn items<'c>() -> BlockRule<'c, Vec<Item>> {
    let statement = statement();
    let descriptions = part(ClauseRole::Description).repeated();
    let given = clause!(ClauseKind::Given(conditions), span => (false, conditions, span));
    let goal = clause!(ClauseKind::Goal(conditions), span => (true, conditions, span));
    let contract = given
        .or(goal)
        .map(|(is_goal, conditions, span)| Contract {
            is_goal,
            conditions: conditions.clone(),
            span,
        })
        .then_ignore(descriptions.clone());
    let algorithm = group((
        clause!(ClauseKind::Header(header), span => (header.clone(), span))
            .then_ignore(descriptions),
        contract.repeated().collect(),
        part(ClauseRole::Begin).ignore_then(statement.clone().repeated().collect()),
        part(ClauseRole::End),
    ))
    .map(|((header, span), contracts, body, end)| Algorithm {
        header,
        span,
        contracts,
        body,
        end,
    });
    let usage = clause!(
        ClauseKind::Use { name, is_file },
        span => Use { name: name.clone(), is_file: *is_file, span }
    );
    let item = choice((
        usage.map(Item::Use),
        algorithm.map(Box::new).map(Item::Algorithm),
        statement.map(Box::new).map(Item::Statement),
    ))
    .boxed();
    let module = group((
        clause!(ClauseKind::Module(name), _ => name.clone()),
        item.clone().repeated().collect(),
        clause!(ClauseKind::EndModule(name), _ => name.clone()),
    ))
    .map(|(name, items, end_name)| {
        Item::Module(Module {
            name,
            items,
            end_name,
        })
    });
    item.or(module).repeated().collect().boxed()
}

fn statement<'c>() -> BlockRule<'c, Statement> {
    recursive(|statement| {
        let body = statement.repeated().collect::<Vec<_>>();
        let arm = |((condition, span), body)| Arm {
            span,
            condition,
            body,
        };
        let then = clause!(ClauseKind::If(condition), span => (condition.clone(), span))
            .then_ignore(part(ClauseRole::Then))
            .then(body.clone())
            .map(arm)
            .map(|arm| (arm.span, vec![arm]));
        let case = clause!(ClauseKind::Case(condition), span => (condition.clone(), span))
            .then(body.clone())
            .map(arm);
        let cases = part(ClauseRole::Choice).then(case.repeated().collect());
        let otherwise = part(ClauseRole::Else)
            .then(body.clone())
            .map(|(span, body)| Otherwise { span, body });
        let branch = group((
            then.or(cases),
            otherwise.or_not(),
            part(ClauseRole::EndBranch),
        ))
        .map(|((span, arms), otherwise, end)| Statement {
            kind: StatementKind::Branch {
                arms,
                otherwise,
                end,
            },
            span,
        });
        let repetition = group((
            clause!(ClauseKind::Loop(head), span => (head.clone(), span)),
            body,
            clause!(ClauseKind::EndLoop(until), span => (until.clone(), span)),
        ))
        .map(|((head, span), body, (until, end))| Statement {
            kind: StatementKind::Loop {
                head,
                body,
                until,
                end,
            },
            span,
        });
        let simple =
            clause!(ClauseKind::Simple(kind), span => Statement { kind: kind.clone(), span });
        choice((simple, branch, repetition))
    })
    .boxed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clauses_that_make_no_tree_are_an_error_at_the_first_stray_one() {
        let stray = Span::new(5, 7);
        let clauses = [
            Clause::stand_in(ClauseRole::Simple, Span::default()),
            Clause::stand_in(ClauseRole::EndLoop, stray),
        ];
        assert_eq!(build(&clauses).unwrap_err().span, Some(stray));
    }
}
