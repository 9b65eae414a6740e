//! Candidates that mend the words and signs of one line.

use super::Candidate;
use super::lines::{Line, Lines};
use crate::base::diagnostic::Code;
use crate::base::source::Span;
use crate::language::syntax::token::{Keyword, TokenKind};

/// What pupils write, and what the language has for it.
const RESPELLINGS: [(&str, &str); 36] = [
    ("конец если", "все"),
    ("alg", "алг"),
    ("input", "ввод"),
    ("output", "вывод"),
    ("=", ":="),
    (":=", "="),
    ("==", "="),
    ("!=", "<>"),
    ("=>", ">="),
    ("=<", "<="),
    ("&&", "и"),
    ("||", "или"),
    ("^", "**"),
    ("тогда", "то"),
    ("конец", "кон"),
    ("начало", "нач"),
    ("алгоритм", "алг"),
    ("повтори", "нц"),
    ("повторить", "нц"),
    ("цикл", "нц"),
    ("истина", "да"),
    ("ложь", "нет"),
    ("true", "да"),
    ("false", "нет"),
    ("if", "если"),
    ("then", "то"),
    ("else", "иначе"),
    ("while", "пока"),
    ("and", "и"),
    ("or", "или"),
    ("not", "не"),
    ("begin", "нач"),
    ("end", "кон"),
    ("print", "вывод"),
    ("вернуть", "знач :="),
    ("return", "знач :="),
];

/// In the order in which a pupil is likely to have meant them.
pub const TYPES: [&str; 4] = ["цел", "вещ", "лог", "лит"];

pub fn candidates(code: Code, span: Span, lines: &Lines) -> Vec<Candidate> {
    let Some(index) = lines.index_of(span) else {
        return Vec::new();
    };
    let line = &lines.all[index];
    let mut found = Vec::new();

    // A missing `то` shows only on the line after its condition.
    let above = lines.all[..index].last().filter(|_| code == Code::E09);
    for line in above.into_iter().chain([line]) {
        loop_heading(line, &mut found);
        respellings(code, line, lines, &mut found);
    }
    branch_heading(line, &mut found);
    parameter_separators(line, &mut found);
    match code {
        Code::E02 => closing_quotes(span, lines, &mut found),
        Code::E03 => product(span, lines, &mut found),
        Code::E06 => missing_sign(span, line, &mut found),
        Code::E09 | Code::E14 => missing_then(above, line, &mut found),
        Code::E12 => lower_bounds(line, &mut found),
        Code::E19 => separators(line, &mut found),
        Code::E23 => integer_division(line, lines, &mut found),
        Code::E29 | Code::E32 => result_types(lines, &mut found),
        _ => {}
    }
    closing_brackets(line, &mut found);
    found
}

fn respellings(code: Code, line: &Line, lines: &Lines, found: &mut Vec<Candidate>) {
    // A foreign sign such as `==` is two tokens of ours.
    for length in [2, 1] {
        for tokens in line.tokens.windows(length) {
            let span = tokens[0].span.to(tokens[length - 1].span);
            let wrong = lines.source.slice(span).to_lowercase();
            if let Some(right) = respelling(&wrong) {
                let mut candidate = Candidate::new(span, right);
                // A message about a sign or a foreign word has already told what is wrong.
                if wrong.contains(char::is_alphabetic) && code != Code::E14 {
                    candidate = candidate
                        .because(format!("вместо «{wrong}» пишут «{right}»"))
                        .message(span, format!("слова «{wrong}» в языке нет"));
                }
                found.push(candidate);
            }
        }
    }
}

fn loop_heading(line: &Line, found: &mut Vec<Candidate>) {
    let first = line.tokens[0].span;
    let last = line.tokens.len() - 1;
    let is_counted = line.word(last) == "раз";
    // The last word, with the space before it.
    let tail = line.tokens[last.saturating_sub(1)]
        .span
        .after()
        .to(line.tokens[last].span);
    match (
        line.word(0).as_str(),
        line.word(1).as_str(),
        line.word(last).as_str(),
    ) {
        ("нц", "если", ending) => {
            let mut candidate = Candidate::new(line.tokens[1].span, "пока");
            if ending == "то" {
                candidate = candidate.and(tail, "");
            }
            found.push(
                candidate
                    .message(line.tokens[1].span, "в заголовке цикла стоит «если»")
                    .because("условие цикла пишут после слов «нц пока»"),
            );
        }
        ("нц", _, ending @ ("то" | "делать" | ":")) => {
            found.push(
                Candidate::new(tail, "")
                    .message(
                        line.tokens[last].span,
                        format!("в заголовке цикла не пишут «{ending}»"),
                    )
                    .because(format!("уберите «{ending}»")),
            );
        }
        ("пока" | "для", _, "нц") => {
            found.push(
                Candidate::new(first.before(), "нц ")
                    .and(tail, "")
                    .message(line.tokens[last].span, "слово «нц» стоит не на своём месте")
                    .because("его пишут в начале строки"),
            );
        }
        ("пока" | "для", ..) => found.push(Candidate::new(first.before(), "нц ")),
        ("нач", word, _) if is_counted || word == "пока" || word == "для" => {
            found.push(
                Candidate::new(first, "нц")
                    .message(first, "цикл начат словом «нач»")
                    .because("цикл начинается словом «нц», а «нач» начинает алгоритм"),
            );
        }
        ("кц", "пока", _) => {
            let until = format!("кц при не ({})", line.rest(2));
            let hint = format!("после «кц при» пишут условие выхода из цикла: {until}");
            found.push(
                Candidate::new(line.span(), until)
                    .message(line.tokens[1].span, "после «кц» не пишут «пока»")
                    .hint(hint),
            );
        }
        ("нц", _, _)
            if last > 0
                && line
                    .keyword(1)
                    .is_none_or(|keyword| keyword == Keyword::Not) =>
        {
            found.push(
                Candidate::new(first.after(), " пока").because("после «нц» пропущено слово «пока»"),
            );
            found.push(
                Candidate::new(line.span().after(), " раз")
                    .because("после числа пропущено слово «раз»"),
            );
        }
        _ if is_counted => found.push(Candidate::new(first.before(), "нц ")),
        _ => {}
    }
}

fn branch_heading(line: &Line, found: &mut Vec<Candidate>) {
    let Some(then) = (1..line.tokens.len()).find(|&index| line.word(index) == "то") else {
        return;
    };
    match line.word(0).as_str() {
        "при" => {
            let word = line.tokens[then - 1]
                .span
                .after()
                .to(line.tokens[then].span);
            found.push(Candidate::new(word, ":").because("вместо «то» поставьте двоеточие"));
        }
        "если" if line.tokens[then - 1].kind == TokenKind::Comma => {
            found.push(
                Candidate::new(line.tokens[then - 1].span, "")
                    .because("перед «то» запятую не ставят"),
            );
        }
        "если" => {}
        _ => {
            let hint = format!("допишите «если» в начале строки {}", line.number);
            found.push(Candidate::new(line.span().before(), "если ").because(hint));
        }
    }
}

fn missing_then(above: Option<&Line>, line: &Line, found: &mut Vec<Candidate>) {
    let reason = "условие кончают словом «то»";
    let is_condition =
        |line: &&Line| (0..line.tokens.len()).any(|index| line.word(index) == "если");
    for line in above.into_iter().chain([line]).filter(is_condition) {
        if let Some(bar) = line.comment().strip_prefix('|')
            && bar.split_whitespace().next() == Some("то")
        {
            let gap = line
                .span()
                .after()
                .until(line.source.span_of(bar.trim_start()));
            found.push(Candidate::new(gap, " "));
        }
        for token in line.tokens.iter().rev() {
            match token.kind {
                TokenKind::Colon | TokenKind::Comma => {
                    found.push(Candidate::new(token.span, " то").because(reason))
                }
                _ => found.push(Candidate::new(token.span.after(), " то").because(reason)),
            }
        }
    }
}

/// The earliest comma after which the rest makes sense is where the text ended.
fn closing_quotes(span: Span, lines: &Lines, found: &mut Vec<Candidate>) {
    let rest = lines
        .source
        .slice(span.before().to(lines.source.line_around(span)));
    let Some(quote) = rest.chars().next().filter(|c| ['"', '\''].contains(c)) else {
        return;
    };
    let ends = rest.match_indices([',', ')']).map(|(offset, _)| offset);
    for offset in ends.chain([rest.trim_end().len()]) {
        let at = span.start() + offset;
        found.push(
            Candidate::new(Span::new(at, at), quote)
                .because("поставьте такую же кавычку там, где кончается текст"),
        );
    }
}

/// `5х`.
fn product(span: Span, lines: &Lines, found: &mut Vec<Candidate>) {
    let written = lines.source.slice(span);
    let Some(digits) = written.find(|c: char| !c.is_ascii_digit()) else {
        return;
    };
    let at = Span::new(span.start() + digits, span.start() + digits);
    found.push(Candidate::new(at, " * ").because("умножение всегда пишут со знаком «*»"));
    found.push(Candidate::new(at, " ").because("между числом и словом нужен пробел"));
}

fn missing_sign(span: Span, line: &Line, found: &mut Vec<Candidate>) {
    let Some(before) = line
        .tokens
        .iter()
        .rfind(|token| token.span.end() <= span.start())
    else {
        return;
    };
    let gap = before.span.after().to(span.before());
    let is_factor =
        matches!(before.kind, TokenKind::Integer | TokenKind::Real) && gap.start() == gap.end();
    if matches!(line.word(0).as_str(), "вывод" | "ввод") && !is_factor {
        found.push(Candidate::new(gap, ", "));
    }
    found.push(Candidate::new(gap, " * "));
}

/// `целтаб а[5]`.
fn lower_bounds(line: &Line, found: &mut Vec<Candidate>) {
    let mut edits = Vec::new();
    let mut is_inside = false;
    for (token, next) in line.tokens.iter().zip(&line.tokens[1..]) {
        is_inside = token.kind == TokenKind::LeftBracket
            || (is_inside && token.kind != TokenKind::RightBracket);
        if is_inside && matches!(token.kind, TokenKind::LeftBracket | TokenKind::Comma) {
            edits.push(next.span.before());
        }
    }
    if let Some(candidate) = Candidate::at_each(&edits, "1:") {
        found.push(candidate.because("в скобках пишут и первый индекс, и последний"));
    }
}

fn separators(line: &Line, found: &mut Vec<Candidate>) {
    let commas = line
        .tokens
        .iter()
        .filter(|token| token.kind == TokenKind::Comma);
    let commas: Vec<_> = commas.map(|comma| comma.span).collect();
    if let Some(candidate) = Candidate::at_each(&commas, ";") {
        found.push(
            candidate
                .because("запятая команды не разделяет: нужна точка с запятой или новая строка"),
        );
    }
    if let Some(between) = line
        .tokens
        .iter()
        .find(|token| token.kind == TokenKind::Keyword(Keyword::And))
    {
        found.push(Candidate::new(between.span, ";"));
    }
}

fn parameter_separators(line: &Line, found: &mut Vec<Candidate>) {
    let semicolons = (0..line.tokens.len()).filter(|&index| line.word(index) == ";");
    let semicolons: Vec<_> = semicolons.map(|index| line.tokens[index].span).collect();
    if line.word(0) == "алг"
        && let Some(candidate) = Candidate::at_each(&semicolons, ",")
    {
        found.push(
            candidate
                .message(semicolons[0], "между параметрами стоит точка с запятой")
                .because("их разделяют запятой"),
        );
    }
}

/// What the language has for a word that pupils write.
pub fn respelling(word: &str) -> Option<&'static str> {
    let found = RESPELLINGS.iter().find(|(wrong, _)| *wrong == word);
    found.map(|&(_, right)| right)
}

/// Only where the quotient is all of the value, so that the order of operations stays.
fn integer_division(line: &Line, lines: &Lines, found: &mut Vec<Candidate>) {
    let Some(assign) = line
        .tokens
        .iter()
        .position(|token| token.kind == TokenKind::Assign)
    else {
        return;
    };
    let value = &line.tokens[assign + 1..];
    let mut depth = 0;
    let mut operators = Vec::new();
    for (index, token) in value.iter().enumerate() {
        depth += i32::from(token.kind.closer().is_some()) - i32::from(token.kind.closes_bracket());
        if depth == 0 && token.kind.is_operator() {
            operators.push(index);
        }
    }
    if let [slash] = operators[..]
        && value[slash].kind == TokenKind::Slash
        && slash > 0
    {
        let dividend = lines.source.slice(value[0].span.to(value[slash - 1].span));
        let divisor = line.rest(assign + slash + 2);
        found.push(Candidate::new(
            value[0].span.to(line.span()),
            format!("div({dividend}, {divisor})"),
        ));
    }
}

fn result_types(lines: &Lines, found: &mut Vec<Candidate>) {
    let headers = lines
        .all
        .iter()
        .filter(|line| line.word(0) == "алг" && line.keyword(1).is_none());
    for header in headers.skip(1) {
        for name in TYPES {
            let hint = format!(
                "чтобы алгоритм отвечал, в строке {} нужен тип ответа: алг {name} {}",
                header.number,
                header.rest(1)
            );
            found
                .push(Candidate::new(header.tokens[0].span.after(), format!(" {name}")).hint(hint));
        }
    }
}

fn closing_brackets(line: &Line, found: &mut Vec<Candidate>) {
    let mut open = Vec::new();
    for token in &line.tokens {
        match token.kind.closer() {
            Some((_, closer)) => open.push(closer),
            None if token.kind.closes_bracket() && open.pop().is_none() => {
                found.push(Candidate::new(token.span, ""))
            }
            None => {}
        }
    }
    if let [closer] = open[..] {
        for token in line.tokens.iter().rev() {
            found.push(Candidate::new(token.span.after(), closer));
        }
    }
}
