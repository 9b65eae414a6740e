//! Words and signs of other languages and of plain speech, with what this one writes for them.

use Cure::*;

use super::{Broken, line};
use crate::base::diagnostic::{Candidate, Code, Diagnostic};
use crate::base::russian::quote;
use crate::base::source::{Source, Span};
use crate::language::syntax::token::{Keyword, Token, TokenKind};

#[derive(Clone, Copy)]
enum Cure {
    Write(&'static str),
    /// `а % б` becomes `mod(а, б)`.
    Call(&'static str),
    /// `а += б` becomes `а := а + б`.
    Update,
}

/// The spellings, their cures with the likeliest first, and the advice.
type Foreign = (&'static [&'static str], &'static [Cure], &'static str);

const ORDER: &str = "сначала пишут «больше» или «меньше», потом «равно»: >= или <=";
const TRUTH: &str = "логические значения — это «да» и «нет»";
const BRANCH: &str = "ветвление пишут так: если х > 0 то … иначе … все";
const WHILE: &str = "цикл пишут так: нц пока х > 0 … кц";
const UNTIL: &str = "цикл пишут так: нц … кц при х > 0";
const PRINT: &str = "печатают командой «вывод»: вывод х, нс";
const BLOCK: &str = "алгоритм стоит между «нач» и «кон», цикл — между «нц» и «кц», а «если» \
                     кончается словом «все»";

#[rustfmt::skip]
const FOREIGN: &[Foreign] = &[
    (&["==", "==="], &[Write("=")], "равенство проверяют одним знаком: х = 5"),
    (&["!=", "=!", "><"], &[Write("<>")], "«не равно» пишут так: х <> 5"),
    (&["=>"], &[Write(">=")], ORDER),
    (&["=<"], &[Write("<=")], ORDER),
    (&["=:", ": ="], &[Write(":=")], "присваивание пишут так, без пробела внутри: х := 5"),
    (&["+=", "-=", "*=", "/=", "++"], &[Update], "величину меняют присваиванием: х := х + 1"),
    (&["inc", "dec"], &[], "величину меняют присваиванием: х := х + 1"),
    (&["&&", "&", "and"], &[Write("и")], "условия соединяют словом «и»"),
    (&["or"], &[Write("или")], "условия соединяют словом «или»"),
    (&["not"], &[Write("не")], "отрицание пишут словом «не»"),
    (&["%", "mod"], &[Call("mod")], "остаток от деления пишут так: mod(а, б)"),
    (&["div"], &[Call("div")], "деление нацело пишут так: div(а, б)"),
    (&["//"], &[Call("div"), Write("|")],
        "комментарий начинают знаком «|», а деление нацело пишут так: div(а, б)"),
    (&["/*"], &[Write("|")], "комментарий начинают знаком «|»"),
    (&["^"], &[Write("**")], "степень пишут двумя звёздочками: х ** 2"),
    (&[".."], &[Write(":")], "границы разделяют двоеточием: т[1:10]"),
    (&["true"], &[Write("да")], TRUTH),
    (&["false"], &[Write("нет")], TRUTH),
    (&["if"], &[Write("если")], BRANCH),
    (&["then"], &[Write("то")], BRANCH),
    (&["else"], &[Write("иначе")], BRANCH),
    (&["elif"], &[], BRANCH),
    (&["while"], &[Write("пока"), Write("нц пока")], WHILE),
    (&["do"], &[Write("")], WHILE),
    (&["for"], &[Write("для"), Write("нц для")], "цикл пишут так: нц для i от 1 до 10 … кц"),
    (&["range"], &[], "цикл пишут так: нц для i от 1 до 10 … кц"),
    (&["repeat"], &[Write("нц")], UNTIL),
    (&["until"], &[Write("кц_при")], UNTIL),
    (&["begin"], &[Write("нач")], BLOCK),
    (&["end"], &[Write("кон"), Write("кц"), Write("все")], BLOCK),
    (&["print", "write", "output"], &[Write("вывод")], PRINT),
    (&["writeln"], &[], PRINT),
    (&["input", "read", "readln"], &[Write("ввод")], "читают командой «ввод»: ввод х"),
    (&["var", "integer"], &[], "величину объявляют так: цел х"),
    (&["alg", "def", "program", "procedure", "function"], &[Write("алг")],
        "алгоритм начинают словом «алг»"),
    (&["return"], &[Write("знач :=")], "результат присваивают величине «знач»: знач := х"),
    (&["break"], &[Write("выход")], "из цикла выходят командой «выход»"),
    (&["len", "length"], &[Write("длин")], "длину строки даёт длин(с)"),
    (&["import", "uses"], &[Write("использовать")], "исполнителя подключают словом «использовать»"),
    (&[":"], &[Write(" то"), Write("")],
        "двоеточие здесь не ставят: после условия в «если» пишут «то», а цикл кончают словом «кц»"),
    (&["{", "}"], &[],
        "фигурные скобки здесь не нужны: цикл кончают словом «кц», а «если» — словом «все»"),
];

/// Russian words that pupils take for the language's. Any of them may also be a name of their own.
#[rustfmt::skip]
const LAY_WORDS: &[(&str, &str)] = &[
    ("алгоритм", "алг"), ("начало", "нач"), ("конец", "кон"), ("конец алгоритма", "кон"),
    ("тогда", "то"), ("конец если", "все"), ("конец ветвления", "все"),
    ("повтори", "нц"), ("повторить", "нц"), ("цикл", "нц"), ("конец цикла", "кц"), ("делать", ""),
    ("истина", "да"), ("ложь", "нет"), ("вернуть", "знач :="),
    ("корень", "sqrt"), ("модуль", "abs"), ("остаток", "mod"), ("случайное", "irand"),
    ("найти", "поз"),
];

fn find(written: &str) -> Option<&'static Foreign> {
    let is_same = |spelling: &&str| spelling.eq_ignore_ascii_case(written);
    FOREIGN.iter().find(|row| row.0.iter().any(is_same))
}

pub(super) fn is_foreign(written: &str) -> bool {
    find(written).is_some()
}

/// The keyword that an English word stands for.
pub(super) fn translation(word: &str) -> Option<Keyword> {
    match find(word)?.1 {
        [Write(ours), ..] => Keyword::of(ours),
        _ => None,
    }
}

/// What the language writes for a lay word in small letters.
pub(super) fn term_for(word: &str) -> Option<&'static str> {
    let found = LAY_WORDS.iter().find(|(lay, _)| *lay == word);
    found.map(|&(_, term)| term)
}

/// The language's term in place of a lay word, if the span holds one.
pub fn lay_word(span: Span, source: &Source) -> Option<Candidate> {
    let word = source.slice(span).to_lowercase();
    Some(match term_for(&word)? {
        "" => Candidate::new(span, "").because(format!("уберите «{word}»")),
        term => Candidate::new(span, term).because(format!("вместо «{word}» пишут «{term}»")),
    })
}

/// The slip, if the span holds a word or a sign of another language.
pub fn foreign_syntax(span: Span, source: &Source) -> Option<Diagnostic> {
    let written = source.slice(span);
    let &(_, cures, advice) = find(written)?;
    let message = format!("{} — запись из другого языка", quote(written));
    let slip = Diagnostic::new(Code::E14, message)
        .here("в этом языке пишут иначе")
        .hint(advice);
    let candidates = cures.iter().filter_map(|cure| cure.apply(span, source));
    Some(slip.at(span).offer(candidates))
}

impl Cure {
    fn apply(self, span: Span, source: &Source) -> Option<Candidate> {
        use TokenKind::{Minus, Plus, Power, Slash, Star};
        let before = line::tokens_before(span, source);
        let after = line::tokens_after(span, source);
        let left = |signs| operand(before.iter().rev(), -1, signs);
        let right = |signs| operand(after.iter(), 1, signs);
        match self {
            Write(ours) => Some(line::word_for(span, ours, source)),
            Call(name) => {
                let left = left(&[Star, Slash, Power])?;
                let right = right(&[Power])?;
                let call = format!("{name}({}, {})", source.slice(left), source.slice(right));
                Some(Candidate::new(left.to(right), call))
            }
            Update => {
                let target = left(&[])?;
                let value = right(&[Plus, Minus, Star, Slash, Power]);
                let change = match value {
                    None => "1".to_owned(),
                    Some(value) if Some(value) == right(&[]) => source.slice(value).to_owned(),
                    Some(value) => format!("({})", source.slice(value)),
                };
                let name = source.slice(target);
                let sign = &source.slice(span)[..1];
                let assignment = format!("{name} := {name} {sign} {change}");
                Some(Candidate::new(target.to(value.unwrap_or(span)), assignment))
            }
        }
    }
}

/// The values and `signs` that the tokens start with. `direction` is -1 where they go backwards.
fn operand<'a>(
    tokens: impl Iterator<Item = &'a Token>,
    direction: i32,
    signs: &[TokenKind],
) -> Option<Span> {
    let mut depth = 0;
    let is_part = |token: &&Token| {
        let kind = token.kind;
        let is_inside = depth > 0;
        depth += direction * kind.nesting();
        depth > 0 || (depth == 0 && (is_inside || kind.starts_value() || signs.contains(&kind)))
    };
    let spans = tokens.take_while(is_part).map(|token| token.span);
    spans.reduce(|a, b| Span::new(a.start().min(b.start()), a.end().max(b.end())))
}

impl Broken<'_> {
    pub(super) fn foreign_syntax(&self) -> Option<Diagnostic> {
        use TokenKind::{Break, Colon, LeftBrace, LeftParen, RightBrace, Stray, Word};
        let found = self.found();
        let mut suspects = Vec::new();
        for (index, pair) in self.tokens.windows(2).enumerate() {
            let is_near = index.abs_diff(self.stop) <= 1 && pair[1].kind != LeftParen;
            if pair[0].kind == Word && !self.declares() && (index == 0 || is_near) {
                suspects.push(pair[0].span);
            }
        }
        // A sign such as `==` is two tokens of ours, and `..` lies inside the numbers `1.` and `.5`.
        let pairs = self.tokens[self.stop.saturating_sub(2)..].windows(2);
        let pairs = pairs.take(3).filter(|pair| pair[1].kind != Break);
        suspects.extend(pairs.map(|pair| pair[0].span.to(pair[1].span)));
        let start = found.span.start();
        let dots = [start.saturating_sub(1), start].map(|at| Span::new(at, at + 2));
        suspects.extend(
            dots.into_iter()
                .filter(|&two| self.source.slice(two) == ".."),
        );

        let ends_heading = self.stop + 1 == self.body().len()
            && !self.declares()
            && self.head() != TokenKind::Keyword(Keyword::Output);
        if found.kind == Stray
            || (ends_heading && matches!(found.kind, Colon | LeftBrace | RightBrace))
        {
            suspects.push(found.span);
        }
        let slip = |span| foreign_syntax(span, self.source);
        suspects.into_iter().find_map(slip)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn foreign_syntax_is_translated() {
        crate::language::fixes::tests::assert_mended(
            "цел а = 1¶нц пока а != 1¶вниз¶кц → цел а = 1¶нц пока а <> 1¶вниз¶кц
            цел а = 1¶если а => 1 то вниз все → цел а = 1¶если а >= 1 то вниз все
            цел а = 1¶вывод а > 0 and а < 2 → цел а = 1¶вывод а > 0 и а < 2
            цел а = 1¶вывод а>0&&а<2 → цел а = 1¶вывод а>0 и а<2
            цел а = 1¶вывод а^2 → цел а = 1¶вывод а**2
            цел а = 1¶вывод 1 + 3 * (а - 1) % 2 - 1 → цел а = 1¶вывод 1 + mod(3 * (а - 1), 2) - 1
            цел а = 1¶утв abs(а div 2) = 0 → цел а = 1¶утв abs(div(а, 2)) = 0
            цел а = 1¶а -= а + 2 → цел а = 1¶а := а - (а + 2)
            цел а = 1¶а++ → цел а = 1¶а := а + 1
            целтаб т[1..5] → целтаб т[1:5]
            вниз // шаг вниз → вниз | шаг вниз
            если снизу стена:¶вверх¶все → если снизу стена то¶вверх¶все
            нц 2 раз:¶вверх¶кц → нц 2 раз¶вверх¶кц
            лог л¶л := ложь → лог л¶л := нет
            вывод корень(9) → вывод sqrt(9)
            !алг цел ф¶нач¶return 2¶кон → !алг цел ф¶нач¶знач := 2¶кон
            !алг вещ ф¶нач¶вернуть 2.5¶кон → !алг вещ ф¶нач¶знач := 2.5¶кон",
        );
    }
}
