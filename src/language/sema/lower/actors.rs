//! `использовать`: which actor a name means, and whether it can be used.

use super::Lowerer;
use super::guesses::unknown_name;
use crate::base::diagnostic::{Candidate, Code, Diagnostic, ToDiagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::base::spelling;
use crate::language::library;
use crate::language::library::BuiltinModule;
use crate::language::sema::ir::Callee;
use crate::language::syntax::ast::Name;
use crate::language::syntax::{ClauseRole, Repair};

impl Lowerer<'_> {
    pub(super) fn bring_in(&mut self, module: &'static BuiltinModule) {
        for builtin in module.builtins {
            let name = self.dialect.numbered_names.name_of(builtin);
            self.names_mut()
                .callees
                .insert(name, Callee::Builtin(builtin));
        }
        if module.has_colours {
            self.bring_in(&library::COLOURS);
        }
    }

    pub(super) fn use_actor(&mut self, name: &Name, own_modules: &[&str]) {
        let is_meant = |known: &str| spelling::folded(known) == spelling::folded(&name.text);
        if let Some(module) = library::STANDARD
            .into_iter()
            .find(|module| is_meant(module.name))
        {
            return self.respell(name, module.name);
        }
        if let Some(actor) = self.dialect.all_actors().find(|actor| is_meant(actor.name)) {
            self.respell(name, actor.name);
            self.check_clash(actor, name.span);
            self.bring_in(actor);
            return self.add_actor(actor);
        }
        // A game's actor is of no use in a program that runs by itself.
        let usual = self
            .dialect
            .actors
            .iter()
            .filter(|actor| actor.entry_points.is_empty());
        let usual: Vec<_> = usual.map(|actor| actor.name).collect();
        let usual = usual.join(", ");
        let written = quote(&name.text);
        if self
            .dialect
            .unsupported_actors
            .iter()
            .any(|actor| is_meant(actor))
        {
            let slip = Diagnostic::new(
                Code::E33,
                format!("исполнитель {written} не поддерживается"),
            )
            .hint(format!(
                "здесь есть {usual}; эту программу запустите в КуМире"
            ));
            return self.report_alone(slip.at(name.span));
        }

        let modules = self.dialect.all_actors().chain(library::STANDARD);
        let known = modules
            .map(|module| module.name)
            .chain(own_modules.iter().copied());
        let nearest = spelling::nearest(&name.text, known);
        let slip = Diagnostic::new(Code::E33, format!("исполнителя {written} нет"))
            .hint(format!(
                "здесь есть {usual}, Строки, Файлы и исполнители из этого же файла"
            ))
            .at(name.span)
            .suggest(nearest.map(|right| Candidate::maybe(name.span, right)));
        // The commands of a misspelt actor would be taken for those of the implicit one.
        let is_rival = |actor: &BuiltinModule| {
            nearest == Some(actor.name) && actor.name != self.dialect.implicit.name
        };
        if self.dialect.all_actors().any(is_rival) {
            return self.report_alone(slip);
        }
        self.lacks_actor = true;
        self.errors.push(slip);
    }

    fn add_actor(&mut self, actor: &'static BuiltinModule) {
        if !self.tree.uses(actor) {
            self.tree.actors.push(actor);
            self.implicit = self.dialect.implicit_beside(&self.tree.actors);
        }
    }

    fn check_clash(&mut self, actor: &'static BuiltinModule, place: Span) {
        let clash = self.tree.actors.iter().find_map(|other| {
            let shared = actor.shared_name(other)?;
            let both = format!("«{}» и «{}»", other.name, actor.name);
            let message = format!("исполнителей {both} нельзя использовать вместе");
            Some(Diagnostic::new(Code::E21, message).here(format!("у обоих есть «{shared}»")))
        });
        if let Some(clash) = clash {
            self.report_alone(clash.hint("оставьте в программе одного из них").at(place));
        }
    }

    pub(super) fn use_implicit_actor(&mut self, command: &Name) {
        let implicit = self.dialect.implicit;
        if self.tree.uses(implicit) {
            return;
        }
        self.add_actor(implicit);
        if !self.lacks_actor {
            let line = format!("использовать {}\n", implicit.name);
            let missing = Repair::NoUse {
                actor: implicit.name,
            }
            .at(command.span);
            self.repairs.push(missing.fixed_by(Span::default(), line));
        }
    }

    /// The name of the command that the text plainly means, among those of the named actors.
    pub(super) fn meant_command(&self, text: &str) -> Option<&'static str> {
        let mut named = self
            .tree
            .actors
            .iter()
            .filter(|actor| actor.name != self.dialect.implicit.name);
        named.find_map(|actor| Some(actor.find_meant(text)?.name))
    }

    /// Reports a command of an actor that the program does not use. False if it is none.
    pub(super) fn report_unused_actor(&mut self, name: &Name) -> bool {
        let implicit = self.dialect.implicit;
        let is_rival = self.implicit.is_none() && implicit.find(&name.text).is_some();
        let rest = name.span.after().to(self.source.line_around(name.span));
        let arguments = self.source.slice(rest).trim_start().strip_prefix('(');
        let most_arguments = arguments.map_or(0, |list| list.split([',', ';']).count());
        // Pupils call their own algorithms «линия» and «прямоугольник» too.
        let own_names = self.tree.algorithms.iter().map(|own| own.name.as_str());
        let may_be_own = most_arguments > 1 && spelling::nearest(&name.text, own_names).is_some();
        let owner = self.dialect.owner_of(&name.text, most_arguments);
        let owner = owner.filter(|_| !may_be_own);
        let owner = owner.or_else(|| self.numbered_owner(name));
        let owner = owner.filter(|actor| !self.tree.uses(actor) && !self.lacks_actor);
        let Some(actor) = is_rival.then_some(implicit).or(owner) else {
            return false;
        };
        self.report_alone(self.unused_actor(name, actor.name, is_rival));
        true
    }

    /// The actor is needed beside those that the program uses, or in place of one.
    fn unused_actor(&self, command: &Name, actor: &str, is_rival: bool) -> Diagnostic {
        let wanted = format!("использовать {actor}");
        let uses = self
            .outline
            .iter()
            .filter(|(role, _)| *role == ClauseRole::Use);
        let replacements = uses.map(|&(_, line)| {
            let hint = format!(
                "в строке {} нужен другой исполнитель",
                self.source.line(line)
            );
            Candidate::new(line, &wanted).because(hint)
        });
        let slip = unknown_name(command, format!("это команда исполнителя {actor}"));
        let slip = if is_rival {
            slip.hint(format!(
                "в этой программе другой исполнитель, и {actor} с ним вместе не работает"
            ))
        } else {
            let hint = format!("в начале программы нужна строка «{wanted}»");
            slip.suggest([Candidate::new(Span::default(), format!("{wanted}\n")).hint(hint)])
        };
        slip.offer(replacements)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_right_actor_is_used() {
        crate::language::fixes::tests::assert_mended(
            "!использовать Робат¶вниз → !использовать Робот¶вниз
            !вперед(5) → !использовать Черепаха¶вперед(5)
            !вперед 3¶перекрасить → !использовать Кузнечик¶вперед 3¶перекрасить
            !окружность(1, 2, 3) → !использовать Рисователь¶окружность(1, 2, 3)
            !использовать Робот¶вперед(5) → !использовать Черепаха¶вперед(5)
            !использовать Черепаха¶вперед 10 → !использовать Черепаха¶вперед(10)",
        );
    }
}
