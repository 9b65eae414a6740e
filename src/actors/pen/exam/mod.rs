//! The state exam's own notation for Черепаха and Чертёжник, and the KuMir program that it means.
//!
//! It is pasted as printed: perhaps with the task's words around it, or into an empty program.

mod reader;
mod tokens;

use std::ops::Range;

use reader::{Reader, starts_loop};
use tokens::{Kind, tokens};

use crate::base::diagnostic::{Candidate, Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};

/// The text with spaces in place of its comments and of an empty program's lines; and the comments.
fn without_frame(text: &str) -> (String, String) {
    let mut bare = String::new();
    let mut comments = String::new();
    for line in text.split_inclusive('\n') {
        let first = line.split_whitespace().next().unwrap_or_default();
        let is_alone = line.trim() == first;
        if first.starts_with('|') {
            comments += &format!("{}\n", line.trim());
        } else if !matches!(
            (first, is_alone),
            ("использовать" | "алг", _) | ("нач" | "кон", true)
        ) {
            bare += line;
            continue;
        }
        bare += &" ".repeat(line.len() - 1);
        bare.push('\n');
    }
    (bare, comments)
}

/// The task's words as comments. Absent where they may be commands, which must not be lost.
fn as_comments(prose: &str) -> Option<String> {
    let prose = prose.trim();
    if prose.is_empty() {
        return Some(String::new());
    }
    let lines = prose.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_command = |line: &str| {
        let tokens = tokens(line);
        // A sentence has more words than a command that we know, or one such as `Дуга 5, 0, 5, 180`.
        let count = |kind| {
            tokens
                .iter()
                .filter(|token| token.kind == Some(kind))
                .count()
        };
        let is_title = tokens.iter().any(|token| token.text.starts_with("зада"));
        let is_short = count(Kind::Word) <= 2 * count(Kind::Number);
        count(Kind::Word) > 0 && is_short && !is_title
    };
    let is_sentence = !prose.starts_with(char::is_lowercase) && prose.ends_with([':', '.', '?']);
    (is_sentence && !lines.clone().any(is_command))
        .then(|| lines.map(|line| format!("| {line}\n")).collect())
}

/// The program that a whole text means, and the place of its first command.
fn translate(written: &str) -> Option<(String, Range<usize>)> {
    let (text, comments) = without_frame(written);
    let tokens = tokens(&text);
    let mut first = 0;
    while let Some(token) = tokens.get(first) {
        let read = Reader::read(&tokens[first..]);
        let next = tokens.len() - read.rest.len();
        if let Some(actor) = read.actor() {
            let (before, own) = text.split_at(token.place.start);
            let after = &text[tokens[next - 1].place.end..];
            // Without these it is likelier a KuMir program with a slip.
            let is_exams = own.starts_with(char::is_uppercase) || starts_loop(&tokens[first..]);
            let ends_line = after
                .split('\n')
                .next()
                .is_some_and(|rest| rest.trim().is_empty());
            if is_exams && (ends_line || after.trim_start().starts_with('.')) {
                let after = after.trim_start().trim_start_matches('.');
                let prose = as_comments(before)? + &as_comments(after)?;
                return Some((
                    comments + &prose + &read.program(actor),
                    token.place.clone(),
                ));
            }
        }
        first = next.max(first + 1);
    }
    None
}

/// The one message for a text in this notation, whose fix is the whole program.
pub fn recognize(source: &Source) -> Option<Diagnostic> {
    if source.text().len() > limits::FIX_TEXT_BYTES {
        return None;
    }
    let (program, place) = translate(source.text())?;
    let hint = "перепишите всё на язык КуМира. На экзамене след остаётся с самого начала, а в КуМире — только после команды «опустить»";
    let slip = Diagnostic::new(
        Code::E14,
        "так алгоритм записывают на экзамене, а в КуМире — иначе",
    )
    .here("запись из задания ЕГЭ")
    .at(Span::new(place.start, place.end));
    Some(slip.suggest([Candidate::new(source.whole(), program).hint(hint)]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::actors;
    use crate::language::analyze::analyze;
    use crate::language::fixes::tests::{assert_mended, errors};
    use crate::language::syntax::NoFiles;
    use crate::properties::seeded;

    const SQUARE: &str = "использовать Черепаха\nалг\nнач\n  опустить хвост\n  нц 4 раз\n    вперед(6)\n    вправо(90)\n  кц\nкон\n";

    fn program(text: &str) -> Option<String> {
        translate(text).map(|(program, _)| program)
    }

    #[test]
    fn one_fix_makes_the_whole_program() {
        assert_mended(
            "!Повтори 2 [Повтори 3 [Назад 1,  Налево 60°] Поднять хвост] → !использовать Черепаха¶алг¶нач¶  опустить хвост¶  нц 2 раз¶    нц 3 раз¶      назад(1)¶      влево(60)¶    кц¶    поднять хвост¶  кц¶кон
            !НАЧАЛО¶сместиться на (−3; 4)¶ПОВТОРИ N РАЗ¶сместиться на (a, –1)¶КОНЕЦ ПОВТОРИ¶КОНЕЦ → !использовать Чертежник¶алг¶нач¶  цел a, n¶  ввод a, n¶  опустить перо¶  сместиться на вектор(-3, 4)¶  нц n раз¶    сместиться на вектор(a, -1)¶  кц¶кон
            !Повтори 2 раз Сместиться на (1, 0) Конец Повтори 3 раза Сместиться на (0, 1) Конец → !использовать Чертежник¶алг¶нач¶  опустить перо¶  нц 2 раз¶    сместиться на вектор(1, 0)¶  кц¶  нц 3 раз¶    сместиться на вектор(0, 1)¶  кц¶кон",
        );
    }

    #[test]
    fn a_text_as_it_is_really_pasted_gives_the_same_program() {
        for text in [
            "Повтори 4 [Вперёд 6 Направо 90].",
            "повтори 4[вперед 6\nвправо 90]",
            "По\u{ad}вто\u{ad}ри\u{a0}4 [Вперёд\u{202f}6 На\u{ad}пра\u{ad}во 90]",
            "использовать Робот\nалг\nнач\n  Повтори 4 [Вперёд 6 Направо 90]\nкон",
        ] {
            assert_eq!(program(text).as_deref(), Some(SQUARE), "{text}");
        }
    }

    #[test]
    fn the_words_of_the_task_become_comments() {
        let before = "Есть команды: Поднять хвост, чтобы не рисовать; Вперёд n (где n — число).\nЧерепаха выполнила алгоритм:";
        let text = format!("{before} Повтори 4 [Вперёд 6 Направо 90].\nСколько точек внутри?");
        let comments = format!(
            "| {}\n| Сколько точек внутри?\n",
            before.replace('\n', "\n| ")
        );
        assert_eq!(program(&text), Some(comments + SQUARE));
    }

    #[test]
    fn no_command_is_lost_in_a_comment() {
        for text in [
            "Повтори 4 [Вперёд 6 Направо 90]\nДуга 5, 0, 5, 180\nВперёд 3 Направо 90.",
            "Повтори 4 [Вперёд 6 Направо 90]\nДуга 5, 0, 5, 180.",
            "Повтори 4 [Вперёд 6 Напрво 90]",
            "Повтори 4 [Вперёд 6 Направо 90",
            "Вперёд 3 Напрво 90.\nПовтори 4 [Вперёд 6 Направо 90]",
            "алг\nнач\nцел х\nПовтори 4 [Вперёд 6 Направо 90]\nкон",
        ] {
            assert_eq!(program(text), None, "{text}");
        }
    }

    #[test]
    fn a_slip_in_a_kumir_program_keeps_its_own_message() {
        let text = "!использовать Черепаха¶алг¶нач¶вперед 50¶вправо 90¶кон";
        assert!(errors(text).iter().all(|error| error.code != Code::E14));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn whatever_is_translated_is_a_program(words in proptest::collection::vec(prop::sample::select(&[
            "Повтори 2 [", "Повтори x раз", "]", "Конец", "Вперёд 3", "Вперёд 1", "Направо -9", "Поднять хвост", ".", "\n", "Ё:", "|",
        ][..]), 0..7)) {
            if let Some(text) = program(&words.join(" ")) {
                let analysis = analyze(Source::new("", &text), actors::dialect(), &NoFiles);
                prop_assert!(analysis.errors.is_empty(), "{text}");
            }
        }
    }
}
