//! Variables, elements and parts of strings, as sources and as targets.

use super::Lowerer;
use super::guesses::Expecting;
use super::mismatches::Role;
use super::scope::Meaning;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::russian::{count, quote};
use crate::base::source::Span;
use crate::language::library;
use crate::language::sema::ir::{Argument, Call, Callee, Expr, Home, Node, Place, VariableId};
use crate::language::syntax::ast::{ExprKind, Subscript};
use crate::language::syntax::slips::misplaced_not;
use crate::language::syntax::{Repair, ast};
use crate::language::types::{Mode, Type};

/// Inside a string's square brackets, this word is its length.
pub(super) const STRING_LENGTH: &str = "дс";

/// A place, or a character or a slice of the string in it.
pub(super) struct Target {
    pub place: Place,
    pub part: Option<(Expr, Option<Expr>)>,
}

/// What the brackets follow, and all that stands in them.
pub(super) fn subscripted(mut expr: &ast::Expr) -> (&ast::Expr, Vec<&Subscript>) {
    let mut all = Vec::new();
    while let ExprKind::Index { base, subscripts } = &expr.kind {
        all.splice(..0, subscripts);
        expr = base;
    }
    (expr, all)
}

pub(super) fn not_indexable(name: &str, span: Span) -> Diagnostic {
    let hint = "квадратные скобки ставят после имени таблицы или строки; значения алгоритму дают \
                в круглых";
    let message = format!("{} — не таблица и не строка", quote(name));
    Diagnostic::new(E30, message).hint(hint).at(span)
}

pub(super) fn not_callable(name: &str, span: Span) -> Diagnostic {
    Diagnostic::new(E26, format!("{} — величина, а не алгоритм", quote(name)))
        .hint("индекс пишут в квадратных скобках: т[1], а умножение — со знаком: х * (у + 1)")
        .at(span)
}

pub(super) fn not_writable(span: Span) -> Diagnostic {
    Diagnostic::new(E31, "сюда нельзя записать значение")
        .hint("менять можно величину, элемент таблицы или часть строки")
        .at(span)
}

impl Lowerer<'_> {
    pub(super) fn result(&mut self, span: Span) -> Option<VariableId> {
        let scope = self.algorithm.as_ref();
        match scope.and_then(|scope| self.tree.algorithm(scope.id).result) {
            None if scope.is_none_or(|scope| !scope.broken) => {
                self.refuse(self.no_result_here(span))
            }
            result => result,
        }
    }

    /// `[1][2]` is read as `[1, 2]`.
    pub(super) fn note_double_index(&mut self, expr: &ast::Expr) {
        let ExprKind::Index { base, subscripts } = &expr.kind else {
            return;
        };
        if let (ExprKind::Index { .. }, Some(next)) = (&base.kind, subscripts.first()) {
            let between = Span::new(base.span.end() - 1, next.first.span.start());
            self.repairs
                .push(Repair::DoubleIndex.at(between).fixed_by(between, ", "));
            self.note_double_index(base);
        }
    }

    pub(super) fn select(
        &mut self,
        variable: VariableId,
        subscripts: &[&Subscript],
        span: Span,
    ) -> Option<Target> {
        let declared = self.tree.variable(variable);
        let name = declared.name.clone();
        let dimensions = declared.dimensions;
        let given = subscripts.len();
        let most = dimensions + usize::from(declared.kind == Type::Text);
        if given == 0 && dimensions > 0 {
            let message = format!("{} — таблица, нужен номер элемента", quote(name));
            let hint = "с таблицей работают по одному элементу: т[1]; всю таблицу обходят циклом";
            return self.refuse(Diagnostic::new(E30, message).hint(hint).at(span));
        }
        if given > 0 && most == 0 {
            return self.refuse(not_indexable(&name, span));
        }
        if !(dimensions..=most).contains(&given) {
            let indices = count(dimensions.max(1), ["индекс", "индекса", "индексов"]);
            let slip = Diagnostic::new(E30, format!("у {} {indices}", quote(name)));
            return self.refuse(slip.here(format!("а здесь {given}")).at(span));
        }
        let indices = self.each(&subscripts[..dimensions], |this, index| match &index.last {
            Some(last) => this.refuse(
                Diagnostic::new(E30, "вырезка бывает только у строки")
                    .hint("индексы таблицы разделяют запятыми: т[1, 2]")
                    .at(index.first.span.to(last.span)),
            ),
            None => this.expect(&index.first, Type::Int, Role::Index),
        });
        let has_indices = indices.is_some();
        let mut place = Place {
            variable,
            indices: indices.unwrap_or_default(),
            span,
        };
        let part = self.optional(subscripts.get(dimensions), |this, part| {
            this.part_of_string(&mut place, part)
        })?;
        has_indices.then_some(Target { place, part })
    }

    fn part_of_string(
        &mut self,
        string: &mut Place,
        part: &Subscript,
    ) -> Option<(Expr, Option<Expr>)> {
        let mut same_string = string.clone();
        let written = part
            .first
            .span
            .to(part.last.as_ref().unwrap_or(&part.first).span);
        if self.source.slice(written).contains(STRING_LENGTH) {
            // `дс` reaches the string again, which must not compute its indices twice.
            for (index, again) in string.indices.iter_mut().zip(&mut same_string.indices) {
                (*index, *again) = self.kept(index.clone());
            }
        }

        self.indexed_strings.push(same_string);
        let first = self.expect(&part.first, Type::Int, Role::Index);
        let last = self.optional(part.last.as_ref(), |this, last| {
            this.expect(last, Type::Int, Role::Index)
        });
        self.indexed_strings.pop();
        first.zip(last)
    }

    /// The meaning of `дс`, unless the program has a `дс` of its own.
    pub(super) fn string_length(&self, expr: &ast::Expr) -> Option<Expr> {
        let ExprKind::Name {
            name,
            negations: 0,
            arguments: None,
        } = &expr.kind
        else {
            return None;
        };
        if name.text != STRING_LENGTH || self.meaning(STRING_LENGTH).is_some() {
            return None;
        }
        let span = expr.span;
        let place = Place {
            span,
            ..self.indexed_strings.last()?.clone()
        };
        let string = Expr {
            node: Node::Read(place),
            kind: Type::Text,
            span,
        };
        let callee = Callee::Builtin(&library::LENGTH);
        let call = Call {
            callee,
            arguments: vec![Argument::Value(string)],
            span,
        };
        Some(Expr {
            node: Node::Call(call),
            kind: Type::Int,
            span,
        })
    }

    pub(super) fn type_of(&self, target: &Target) -> Type {
        match target.part {
            Some((_, None)) => Type::Char,
            _ => self.tree.variable(target.place.variable).kind,
        }
    }

    pub(super) fn read(&self, target: Target) -> Expr {
        let kind = self.type_of(&target);
        let span = target.place.span;
        let whole = Expr {
            kind: self.tree.variable(target.place.variable).kind,
            node: Node::Read(target.place),
            span,
        };
        let node = match target.part {
            None => return whole,
            Some((position, None)) => Node::CharAt(Box::new([whole, position])),
            Some((first, Some(last))) => Node::Slice(Box::new([whole, first, last])),
        };
        Expr { node, kind, span }
    }

    /// The variable that a name or `знач` stands for, if it may be changed.
    pub(super) fn writable(&mut self, base: &ast::Expr) -> Option<VariableId> {
        let variable = match &base.kind {
            ExprKind::Result => self.result(base.span)?,
            ExprKind::Name { negations: 1.., .. } => {
                return self.refuse(misplaced_not(base.span, self.dialect));
            }
            ExprKind::Name {
                name, arguments, ..
            } => match self.resolve(name, Expecting::Target)? {
                Meaning::Variable(_) if arguments.is_some() => {
                    return self.refuse(not_callable(&name.text, base.span));
                }
                Meaning::Variable(variable) => variable,
                Meaning::Callee(Callee::Algorithm(id))
                    if self.algorithm.as_ref().is_some_and(|scope| scope.id == id)
                        && self.tree.algorithm(id).result.is_some() =>
                {
                    return self.refuse(Self::own_name_for_result(base.span));
                }
                Meaning::Callee(_) => {
                    let message = format!("{} можно только читать", quote(&name.text));
                    let slip = Diagnostic::new(E31, message).here("это не ваша величина");
                    let hint = "заведите свою величину с другим именем";
                    return self.refuse(slip.hint(hint).at(base.span));
                }
            },
            _ => return self.refuse(not_writable(base.span)),
        };
        let declared = self.tree.variable(variable);
        if declared.home == Home::Parameter(Mode::In) {
            let message = format!("аргумент {} менять нельзя", quote(&declared.name));
            let hint = "скопируйте его в свою величину или объявите в заголовке как «аргрез»";
            return self.refuse(Diagnostic::new(E31, message).hint(hint).at(base.span));
        }
        Some(variable)
    }

    pub(super) fn target(&mut self, target: &ast::Expr) -> Option<Target> {
        let (base, subscripts) = subscripted(target);
        let variable = self.writable(base)?;
        self.note_double_index(target);
        self.select(variable, &subscripts, target.span)
    }
}
