//! The state exam's own notation for Черепаха and Чертёжник, and the KuMir program that it means.
//!
//! It is pasted as printed: perhaps with the task's words around it, or into an empty program.

use std::collections::BTreeSet;
use std::ops::Range;

use logos::Logos;

use crate::base::diagnostic::{Candidate, Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};

const DEEPEST_LOOP: usize = 20;

/// Any other character is a sign. Sites hide soft hyphens inside words.
#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\r\n\u{a0}\u{ad}\u{2009}\u{200b}\u{202f}°]+")]
enum Kind {
    #[regex(r"[a-zA-Zа-яА-ЯёЁ][a-zA-Zа-яА-ЯёЁ\u{ad}]*")]
    Word,
    #[regex(r"[0-9]+(\.[0-9]+)?")]
    Number,
}

struct Token {
    kind: Option<Kind>,
    /// In small letters, with plain dashes, and `е` for `ё`.
    text: String,
    place: Range<usize>,
}

impl Token {
    fn is_number(&self) -> bool {
        self.kind == Some(Kind::Number)
    }

    /// One that may stand for an unknown number. Russian words of one letter do not.
    fn is_letter(&self) -> bool {
        self.kind == Some(Kind::Word) && (self.text.len() == 1 || self.text == "х")
    }
}

fn tokens(text: &str) -> Vec<Token> {
    let token = |(kind, place): (Result<Kind, ()>, Range<usize>)| Token {
        kind: kind.ok(),
        text: text[place.clone()]
            .to_lowercase()
            .replace('\u{ad}', "")
            .replace('ё', "е")
            .replace(['−', '–', '—', '‑'], "-")
            .replace(['×', '·'], "*"),
        place,
    };
    Kind::lexer(text).spanned().map(token).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Actor {
    Turtle,
    Drawer,
}

enum Command {
    Repeat(String),
    End,
    Move(Actor, String),
    Turn(String),
    Pen(Actor, String),
}

/// The commands that follow each other from some token on.
struct Reader<'a> {
    rest: &'a [Token],
    commands: Vec<Command>,
    depth: usize,
    /// The letters that stand for unknown numbers.
    unknowns: BTreeSet<&'a str>,
}

impl<'a> Reader<'a> {
    fn read(tokens: &'a [Token]) -> Self {
        let mut reader = Self {
            rest: tokens,
            commands: Vec::new(),
            depth: 0,
            unknowns: BTreeSet::new(),
        };
        let has_frame = reader.take(&["начало"]).is_some();
        loop {
            let before = reader.rest;
            reader.take(&[";", ","]);
            let Some(command) = reader.command() else {
                reader.rest = before;
                break;
            };
            reader.commands.push(command);
        }
        if has_frame {
            reader.take(&["конец"]);
        }
        reader
    }

    fn take_if(&mut self, fits: impl Fn(&Token) -> bool) -> Option<&'a str> {
        let (token, rest) = self.rest.split_first().filter(|(token, _)| fits(token))?;
        self.rest = rest;
        Some(&token.text)
    }

    fn take(&mut self, words: &[&str]) -> Option<&'a str> {
        self.take_if(|token| words.contains(&token.text.as_str()))
    }

    fn operand(&mut self) -> Option<&'a str> {
        if let Some(number) = self.take_if(Token::is_number) {
            return Some(number);
        }
        let name = self.take_if(Token::is_letter)?;
        self.unknowns.insert(name);
        Some(name)
    }

    /// Such as `-3` or `2 * x + 1`.
    fn value(&mut self) -> Option<String> {
        let minus = self.take(&["-"]).unwrap_or_default();
        let mut value = format!("{minus}{}", self.operand()?);
        while let Some(sign) = self.take(&["+", "-", "*", "/"]) {
            value += &format!(" {sign} {}", self.operand()?);
        }
        Some(value)
    }

    fn command(&mut self) -> Option<Command> {
        Some(match self.take_if(|_| true)? {
            "повтори" | "повторить" if self.depth < DEEPEST_LOOP => {
                let count = self.value()?;
                let times = self.take(&["раз", "раза"]);
                self.take(&["["]).or(times)?;
                self.depth += 1;
                Command::Repeat(count)
            }
            end @ ("]" | "конец") if self.depth > 0 => {
                // In `КОНЕЦ ПОВТОРИ` no count follows.
                if end == "конец" && !starts_loop(self.rest) {
                    self.take(&["повтори"]);
                }
                self.depth -= 1;
                Command::End
            }
            way @ ("вперед" | "назад") => {
                Command::Move(Actor::Turtle, format!("{way}({})", self.value()?))
            }
            "направо" | "вправо" => {
                Command::Turn(format!("вправо({})", self.value()?))
            }
            "налево" | "влево" => Command::Turn(format!("влево({})", self.value()?)),
            "сместиться" => Command::Move(Actor::Drawer, self.shift()?),
            verb @ ("поднять" | "опустить") => match self.take(&["хвост", "перо"])?
            {
                "хвост" => Command::Pen(Actor::Turtle, format!("{verb} хвост")),
                _ => Command::Pen(Actor::Drawer, format!("{verb} перо")),
            },
            _ => return None,
        })
    }

    fn shift(&mut self) -> Option<String> {
        let target = match self.take(&["на", "в"])? {
            "на" => "на вектор",
            _ => "в точку",
        };
        self.take(&["вектор", "точку"]);
        self.take(&["("])?;
        let x = self.value()?;
        self.take(&[",", ";"])?;
        let y = self.value()?;
        self.take(&[")"])?;
        Some(format!("сместиться {target}({x}, {y})"))
    }

    /// Absent unless the commands are a whole drawing of one actor.
    fn actor(&self) -> Option<Actor> {
        let actor = |command: &Command| match command {
            Command::Move(actor, _) | Command::Pen(actor, _) => Some(*actor),
            Command::Turn(_) => Some(Actor::Turtle),
            Command::Repeat(_) | Command::End => None,
        };
        let actors: BTreeSet<_> = self.commands.iter().filter_map(actor).collect();
        let is_move = |command: &Command| matches!(command, Command::Move(..));
        let is_whole = self.depth == 0 && self.commands.len() > 1 && actors.len() == 1;
        actors
            .first()
            .copied()
            .filter(|_| is_whole && self.commands.iter().any(is_move))
    }

    /// At the exam the line is drawn from the start, and in KuMir it is not.
    fn lowering(&self, actor: Actor) -> Option<&'static str> {
        let is_pen = |command: &Command| matches!(command, Command::Pen(..));
        match actor {
            Actor::Turtle if !is_pen(&self.commands[0]) => Some("опустить хвост"),
            Actor::Drawer if !self.commands.iter().any(is_pen) => Some("опустить перо"),
            _ => None,
        }
    }

    fn program(&self, actor: Actor) -> String {
        let name = match actor {
            Actor::Turtle => "Черепаха",
            Actor::Drawer => "Чертежник",
        };
        let mut text = format!("использовать {name}\nалг\nнач\n");
        let mut write = |depth: usize, line: &str| {
            text += &format!("{}{line}\n", "  ".repeat(depth + 1));
        };
        if !self.unknowns.is_empty() {
            let names = Vec::from_iter(self.unknowns.iter().copied()).join(", ");
            write(0, &format!("цел {names}"));
            write(0, &format!("ввод {names}"));
        }
        if let Some(line) = self.lowering(actor) {
            write(0, line);
        }
        let mut depth = 0;
        for command in &self.commands {
            match command {
                Command::Repeat(count) => {
                    write(depth, &format!("нц {count} раз"));
                    depth += 1;
                }
                Command::End => {
                    depth -= 1;
                    write(depth, "кц");
                }
                Command::Move(_, line) | Command::Turn(line) | Command::Pen(_, line) => {
                    write(depth, line)
                }
            }
        }
        text + "кон\n"
    }
}

fn starts_loop(tokens: &[Token]) -> bool {
    matches!(tokens, [word, count, ..] if word.text == "повтори" && (count.is_number() || count.is_letter()))
}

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
