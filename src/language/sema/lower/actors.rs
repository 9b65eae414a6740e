//! `использовать`: which actor a name means, and whether it can be used.

use super::Lowerer;
use crate::base::diagnostic::ToDiagnostic;
use crate::base::source::Span;
use crate::base::spelling;
use crate::language::library;
use crate::language::library::BuiltinModule;
use crate::language::sema::SemanticError;
use crate::language::sema::ir::Callee;
use crate::language::syntax::Repair;
use crate::language::syntax::ast::Name;

impl Lowerer<'_> {
    pub(super) fn bring_in(&mut self, module: &'static BuiltinModule) {
        for builtin in module.builtins {
            self.names_mut()
                .callees
                .insert(builtin.name.to_owned(), Callee::Builtin(builtin));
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
        if self
            .dialect
            .unsupported_actors
            .iter()
            .any(|actor| is_meant(actor))
        {
            return self.report_alone(
                SemanticError::UnsupportedActor(name.text.clone()),
                name.span,
            );
        }

        let modules = self.dialect.all_actors().chain(library::STANDARD);
        let known = modules
            .map(|module| module.name)
            .chain(own_modules.iter().copied());
        let nearest = spelling::nearest(&name.text, known).map(str::to_owned);
        // The commands of a misspelt actor would be taken for those of the implicit one.
        let is_rival = |actor: &BuiltinModule| {
            nearest.as_deref() == Some(actor.name) && actor.name != self.dialect.implicit.name
        };
        let misleads = self.dialect.all_actors().any(is_rival);
        let error = SemanticError::UnknownActor {
            name: name.text.clone(),
            nearest,
        };
        if misleads {
            return self.report_alone(error, name.span);
        }
        self.lacks_actor = true;
        self.report(error, name.span);
    }

    fn add_actor(&mut self, actor: &'static BuiltinModule) {
        if !self.tree.uses(actor) {
            self.tree.actors.push(actor);
            self.implicit = self.dialect.implicit_beside(&self.tree.actors);
        }
    }

    fn check_clash(&mut self, actor: &'static BuiltinModule, place: Span) {
        let clash = self.tree.actors.iter().find_map(|other| {
            Some(SemanticError::ActorsClash {
                actor: actor.name,
                other: other.name,
                name: actor.shared_name(other)?,
            })
        });
        if let Some(clash) = clash {
            self.report_alone(clash, place);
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
        if self.implicit.is_none() && self.dialect.implicit.find(&name.text).is_some() {
            let error = SemanticError::RivalActor {
                name: name.text.clone(),
                actor: self.dialect.implicit.name,
            };
            self.report_alone(error, name.span);
            return true;
        }
        let rest = self
            .source
            .slice(name.span.after().to(self.source.line_around(name.span)));
        let has_arguments = rest.trim_start().starts_with('(');
        let owner = self.dialect.owner_of(&name.text, has_arguments);
        let Some(actor) = owner.filter(|actor| !self.tree.uses(actor) && !self.lacks_actor) else {
            return false;
        };
        let error = SemanticError::UnusedActor {
            name: name.text.clone(),
            actor: actor.name,
        };
        self.report_alone(error, name.span);
        true
    }
}
