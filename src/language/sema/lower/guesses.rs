//! Works out what an unknown name was meant to be.

use super::Lowerer;
use super::commands::TYPES;
use super::scope::{Meaning, keeping_not};
use crate::base::diagnostic::{Candidate, Code, Diagnostic, Edit};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::base::{limits, spelling};
use crate::language::sema::ir::Callee;
use crate::language::syntax::ClauseRole;
use crate::language::syntax::ast::Name;
use crate::language::syntax::slips::{self, line};

/// Keywords whose misspelling still parses, as the first word of a name.
const COMMAND_WORDS: &str = "цел вещ лог сим лит вывод ввод утв выход стоп пауза использовать";
/// The words of one name that are looked at.
const MOST_WORDS: usize = 16;
/// The known names that are tried for one slip.
const MOST_NAMES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expecting {
    Command,
    Value,
    Printed,
    /// An argument that must be a text.
    Text,
    /// An argument that must be a colour.
    Colour,
    /// A variable that is given a value.
    Target,
}

/// A known name that the written one resembles. The likeliest is the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Near<'a> {
    /// A command in a value's place, or the other way round.
    is_misfit: bool,
    distance: usize,
    name: &'a str,
    /// Worth naming even before it is known to fit.
    is_close: bool,
}

pub(super) fn unknown_name(name: &Name, label: impl Into<String>) -> Diagnostic {
    let message = format!("неизвестное имя {}", quote(&name.text));
    Diagnostic::new(Code::E20, message)
        .here(label)
        .at(name.span)
}

impl Lowerer<'_> {
    pub(super) fn unknown(&mut self, name: &Name, expecting: Expecting) {
        self.reported.insert(name.text.clone());
        // Guessing is slow, so it is left out where its message would not be shown.
        let is_shown = self.sole_error.is_none() && self.errors.len() <= 2 * limits::MESSAGES;
        if is_shown && !self.report_unused_actor(name) && !self.lacks_actor {
            let slip = self.explain_unknown(name, expecting);
            self.unknown_names
                .insert(name.text.clone(), self.errors.len());
            self.errors.push(slip);
        }
    }

    /// A name is reported once, however often it is misspelt, so its fix mends every place.
    pub(super) fn unknown_again(&mut self, name: &Name) {
        let gets_fixes = self.source.text().len() <= limits::FIX_TEXT_BYTES;
        let Some(&index) = self.unknown_names.get(&name.text).filter(|_| gets_fixes) else {
            return;
        };
        for candidate in &mut self.errors[index].candidates {
            let Edit { span, text } = candidate.edits[0].clone();
            if self.source.slice(span) == self.source.slice(name.span) {
                let span = name.span;
                candidate.edits.push(Edit { span, text });
            }
        }
    }

    fn explain_unknown(&mut self, name: &Name, expecting: Expecting) -> Diagnostic {
        let source = self.source;
        let written = source.slice(name.span).split_whitespace().take(MOST_WORDS);
        let words: Vec<_> = written.map(|word| source.span_of(word)).collect();
        let unknown = unknown_name(name, "такого имени нет");
        if let Some(same) = self.same_to_the_eye(name) {
            return unknown.suggest([same]);
        }
        let foreign = |&word: &Span| slips::foreign_syntax(word, source);
        if let Some(slip) = words.iter().find_map(foreign) {
            self.reported
                .extend(name.text.split(' ').map(str::to_owned));
            return slip;
        }
        if let Some(call) = self.command_with_value(name) {
            return unknown.suggest([call]);
        }
        if let Some(slip) = self.run_together(name, &words, expecting) {
            return slip;
        }

        let lay_words = words
            .iter()
            .filter_map(|&word| slips::lay_word(word, source));
        let unknown = unknown.offer(lay_words.filter(|_| expecting != Expecting::Target));
        let (close, far) = self.near_names(name, expecting);
        let sure = self.shared_ending(name).chain(self.unglued(name));
        let unknown = unknown.suggest(sure.chain(close));
        let is_elsewhere = self.tree.variables.iter().any(|own| own.name == name.text);
        if unknown.hint.is_none()
            && expecting == Expecting::Command
            && let Some(slip) = self.misspelt_command_word(name, words[0])
        {
            return slip.offer(far);
        }
        let unknown = match expecting {
            Expecting::Target => unknown.offer(self.declarations(name)),
            _ => unknown.offer(far),
        };
        let hint = match expecting {
            _ if is_elsewhere => {
                "величину видно только ниже её объявления и только в том алгоритме, где она \
                 объявлена"
            }
            _ if unknown.hint.is_some() => return unknown,
            Expecting::Command => {
                "такой команды нет; свой алгоритм описывают ниже, начиная со слова «алг»"
            }
            Expecting::Colour => {
                "готовые цвета: белый, чёрный, серый, красный, оранжевый, жёлтый, зелёный, голубой, \
                 синий, фиолетовый; другие смешивают так: RGB(255, 150, 200)"
            }
            Expecting::Printed | Expecting::Text => {
                "если это текст, возьмите его в кавычки; если величина — объявите её"
            }
            Expecting::Value | Expecting::Target => {
                let sample = quote(format!("цел {}", name.text));
                &format!("величину нужно сначала объявить, например: {sample}")
            }
        };
        unknown.hint(hint)
    }

    /// A name that differs only in case, alphabet or keyboard layout.
    fn same_to_the_eye(&self, name: &Name) -> Option<Candidate> {
        let twins = spelling::without_twins(&name.text);
        let lower = name.text.to_lowercase();
        let layout = spelling::other_layout(&name.text);
        let guess = |known: &str| {
            let hint = if spelling::without_twins(known) == twins {
                let difference = "на вид такое же, но русские и латинские буквы различаются";
                format!("есть имя {}: {difference}", quote(known))
            } else if known.to_lowercase() == lower {
                format!(
                    "есть имя {}: большие и маленькие буквы различаются",
                    quote(known)
                )
            } else if known.to_lowercase() == layout && name.text.len() > 2 {
                format!("похоже, это {} в другой раскладке клавиатуры", quote(known))
            } else {
                return None;
            };
            let right = keeping_not(self.source.slice(name.span), known);
            Some(Candidate::new(name.span, right).hint(hint))
        };
        let mut names: Vec<_> = self.visible_names().collect();
        names.sort_unstable();
        names.into_iter().find_map(guess)
    }

    /// A command with a number after it: its argument, as the exam writes that, or a count.
    fn command_with_value(&self, name: &Name) -> Option<Candidate> {
        let (command, value) = name.text.rsplit_once(' ')?;
        if let Some(meant) = self.meant_command(command)
            && let Some(Meaning::Callee(Callee::Builtin(builtin))) = self.meaning(meant)
            && builtin.parameters.len() == 1
        {
            return Some(Candidate::maybe(name.span, &format!("{meant}({value})")));
        }
        let is_counted = self.is_command(command) && value.parse::<u32>().is_ok();
        is_counted.then(|| self.repetition(name.span, command, value))
    }

    /// Known names or numbers with nothing between them. The longest are taken first.
    fn run_together(
        &self,
        name: &Name,
        words: &[Span],
        expecting: Expecting,
    ) -> Option<Diagnostic> {
        let text = |words: &[Span]| {
            let words = words.iter().map(|&word| self.source.slice(word));
            let words: Vec<_> = words.filter(|&word| word != "не").collect();
            words.join(" ")
        };
        let is_known = |part: &str| self.meaning(part).is_some() || part.parse::<u32>().is_ok();
        let mut gaps = Vec::new();
        let mut has_command = false;
        let mut start = 0;
        while start < words.len() {
            let mut ends = (start + 1..=words.len()).rev();
            let end = ends.find(|&end| is_known(&text(&words[start..end])))?;
            has_command |= self.is_command(&text(&words[start..end]));
            gaps.extend(words.get(end).map(|&next| words[end - 1].until(next)));
            start = end;
        }
        let apart = Candidate::at_each(gaps.iter().copied(), "; ")?;
        Some(if has_command {
            slips::two_commands(name.span).offer([apart])
        } else {
            slips::no_operator(name.span, &gaps, expecting == Expecting::Printed)
        })
    }

    /// In a question such as `а и б пусто`, the last word was meant for both.
    fn shared_ending(&self, name: &Name) -> impl Iterator<Item = Candidate> {
        let before = line::tokens_before(name.span, self.source);
        let after = line::tokens_after(name.span, self.source);
        let words = before.into_iter().chain(after);
        let written = self.source.slice(name.span);
        words
            .map(move |word| format!("{written} {}", word.word(self.source)))
            .filter(|whole| self.meaning(whole).is_some())
            .map(|whole| Candidate::maybe(name.span, &whole))
    }

    /// A command that is glued to the keyword before it.
    fn unglued(&self, name: &Name) -> Option<Candidate> {
        ["иначе", "то", "нц"].into_iter().find_map(|keyword| {
            let command = name.text.strip_prefix(keyword)?;
            let apart = Candidate::maybe(name.span, &format!("{keyword} {command}"));
            self.is_command(command).then_some(apart)
        })
    }

    /// The close names and the others, with the likeliest first.
    fn near_names(&self, name: &Name, expecting: Expecting) -> (Vec<Candidate>, Vec<Candidate>) {
        let mut written = self.text(name.span);
        let mut near = self.nearest(&name.text, expecting);
        // With `не` glued to a word, any name that is near would say the opposite.
        let denied = name
            .text
            .split(' ')
            .find_map(|word| Some((word, word.strip_prefix("не")?)));
        if let Some((word, rest)) = denied {
            let affirmed = self.nearest(&name.text.replacen(word, rest, 1), expecting);
            let least = |near: &[Near]| near.first().map_or(usize::MAX, |near| near.distance);
            if least(&affirmed) < least(&near) {
                written = written.replacen(word, &format!("не {rest}"), 1);
                near = affirmed;
            }
        }

        let (mut close, mut far) = (Vec::new(), Vec::new());
        for (index, own) in near.iter().enumerate() {
            let right = keeping_not(&written, own.name);
            let mut candidate = Candidate::maybe(name.span, &right);
            if let Some(next) = near.get(index + 1)
                && (next.is_misfit, next.distance) == (own.is_misfit, own.distance)
            {
                let rival = quote(keeping_not(&written, next.name));
                candidate = candidate.hint(format!("может быть, {} или {rival}?", quote(right)));
            }
            let is_close = own.is_close && far.is_empty();
            let list = if is_close { &mut close } else { &mut far };
            list.push(candidate);
        }
        (close, far)
    }

    fn nearest(&self, text: &str, expecting: Expecting) -> Vec<Near<'_>> {
        let wants_command = expecting == Expecting::Command;
        let length = text.chars().count();
        let compare = |name| {
            let letters = spelling::difference(text, name);
            let letters = letters.filter(|&(slips, is_close)| is_close || slips * 5 <= length * 2);
            // A variable's name may well be another's with one more word.
            let words = word_difference(text, name).filter(|_| expecting != Expecting::Target);
            let (distance, is_close) = letters.or(words.map(|distance| (distance, true)))?;
            Some(Near {
                is_misfit: self.is_command(name) != wants_command,
                distance,
                name,
                is_close,
            })
        };
        let keywords = ["знач", "нет", "нс"].into_iter().filter(|_| !wants_command);
        let mut near: Vec<_> = self
            .visible_names()
            .chain(keywords)
            .filter_map(compare)
            .collect();
        near.sort_unstable();
        near.dedup();
        near.truncate(MOST_NAMES);
        near
    }

    fn misspelt_command_word(&mut self, name: &Name, word: Span) -> Option<Diagnostic> {
        let written = self.source.slice(word);
        let layout = spelling::other_layout(written);
        let keyword = spelling::nearest(written, COMMAND_WORDS.split(' '))
            .or_else(|| COMMAND_WORDS.split(' ').find(|&keyword| keyword == layout))?;
        if let Some((_, declared)) = name.text.split_once(' ') {
            self.reported.insert(declared.to_owned());
        }
        Some(slips::misspelt_keyword(word, keyword, self.source))
    }

    /// Only for a name that is given a value: to declare any other would just put the failure off.
    fn declarations(&self, name: &Name) -> Vec<Candidate> {
        let is_begin = |&(role, span): &(_, Span)| role == ClauseRole::Begin && span < name.span;
        let Some(&[(_, begin), (_, first)]) =
            self.outline.windows(2).rfind(|two| is_begin(&two[0]))
        else {
            return Vec::new();
        };
        let number = self.source.line(begin);
        let declaration = |kind| {
            let text = format!("{kind} {}", name.text);
            let advice = format!("допишите {} после строки {number}", quote(&text));
            line::addition(&text, begin, first, self.source)
                .hint(format!("величину нужно сначала объявить: {advice}"))
        };
        TYPES.map(declaration).into()
    }

    fn visible_names(&self) -> impl Iterator<Item = &str> {
        let locals = self.algorithm.iter().flat_map(|scope| scope.locals.keys());
        let declared = locals
            .chain(self.globals.keys())
            .chain(self.names().callees.keys())
            .map(String::as_str);
        let implicit = self.implicit.into_iter().flat_map(|actor| actor.builtins);
        let names = declared.chain(implicit.map(|builtin| builtin.name));
        // A checker's names are no guess for a pupil.
        names.filter(|name| !name.starts_with('@'))
    }

    fn is_command(&self, name: &str) -> bool {
        matches!(self.meaning(name), Some(Meaning::Callee(callee)) if self.result_of(callee).is_none())
    }
}

/// The same words in another order are one slip, and a word more or less is two.
fn word_difference(text: &str, name: &str) -> Option<usize> {
    let [written, own] = [text, name].map(|text| text.split(' ').take(MOST_WORDS));
    let is_shared = |word: &&str| word.chars().count() > 2 && written.clone().any(|w| w == *word);
    let shared = own.clone().filter(is_shared).count();
    let [written, own] = [written.count(), own.count()];
    let rest = written.abs_diff(own);
    (shared >= written.min(own) && rest <= 1).then_some(1 + rest)
}

#[cfg(test)]
mod tests {
    use crate::actors;
    use crate::base::source::Source;
    use crate::language::analyze::analyze;
    use crate::language::fixes::tests::{assert_mended, errors};
    use crate::language::syntax::NoFiles;

    #[test]
    fn a_name_is_respelt_or_declared() {
        assert_mended(
            r#"внис → вниз
            в низ → вниз
            влево¶слева → влево¶влево
            утв влево свободно → утв слева свободно
            утв стена снизу → утв снизу стена
            утв снизу не стенка → утв снизу не стена
            утв клетка нечистая → утв клетка не чистая
            утв слева несвободна → утв слева не свободно
            утв слева или справа стена → утв слева стена или справа стена
            вниз 2 → нц 2 раз¶  вниз¶кц
            вниз влево → вниз; влево
            цел а = 1, б = 2¶вывод а б → цел а = 1, б = 2¶вывод а, б
            цле а¶а := 1 → цел а¶а := 1
            цел сумма¶сума := 1¶вывод сума → цел сумма¶сумма := 1¶вывод сумма
            вывод sqr(4) → вывод sqrt(4)
            к := 5¶вывод к → цел к¶к := 5¶вывод к
            к := 0.5¶вывод к → вещ к¶к := 0.5¶вывод к
            имя := "Аня"¶вывод имя → лит имя¶имя := "Аня"¶вывод имя
            начало := 1 → цел начало¶начало := 1"#,
        );
    }

    #[test]
    fn two_equal_readings_are_both_named() {
        let hint = errors("если справа то вниз все").remove(0).hint.unwrap();
        assert_eq!(hint, "может быть, «справа свободно» или «справа стена»?");
    }

    #[test]
    fn a_wrong_argument_is_explained_by_its_type() {
        for (command, advice) in [
            ("кисть(беж)", "готовые цвета"),
            ("кисть(\"красный\")", "без кавычек"),
            ("надпись(1, 1, Здравствуйте)", "в кавычки"),
        ] {
            let text = format!("использовать Рисователь\nалг\nнач\n{command}\nкон\n");
            let analysis = analyze(Source::new("", &text), actors::dialect(), &NoFiles);
            let hint = analysis.errors[0].hint.clone().unwrap();
            assert!(hint.contains(advice), "{hint}");
        }
    }

    #[test]
    fn a_name_that_is_never_given_a_value_gets_no_fix() {
        assert!(errors("вывод площадь")[0].fix.is_empty());
    }
}
