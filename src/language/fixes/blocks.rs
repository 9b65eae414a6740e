//! Candidates that add, replace, move or remove the word that closes a block.

use super::lines::{Line, Lines};
use super::{Candidate, quote};
use crate::base::diagnostic::Code;
use crate::base::source::Span;

const CLOSERS: [&str; 3] = ["кц", "все", "кон"];
const MISSPELT_CLOSERS: [&str; 4] = ["нц", "конец цикла", "конец ветвления", "конец алгоритма"];
/// Places, and words to move there, that are tried for one missing closer.
const MOST_PLACES: usize = 8;
const MOST_MOVES: usize = 3;

pub fn candidates(code: Code, span: Span, lines: &Lines) -> Vec<Candidate> {
    let Some(index) = lines.index_of(span) else {
        return Vec::new();
    };
    let clause = lines.source.slice(span).to_lowercase();
    let word = clause.split_whitespace().next().unwrap_or_default();
    let mut found = Vec::new();
    match code {
        Code::E10 => missing_closer(word, &lines.all[index..], &mut found),
        Code::E11 if is_closer(word) => {
            for closer in CLOSERS {
                found.push(Candidate::new(span, closer));
            }
            found.extend(removal(&lines.all[index]));
        }
        // The block was closed too soon.
        Code::E11 | Code::E15 => {
            if let Some(above) = lines.all[..index].last()
                && let Some(candidate) = removal(above)
            {
                let message = format!("«{}» стоит слишком рано", above.word(0));
                found.push(candidate.message(above.span(), message));
            }
        }
        Code::E16 => missing_begin(&lines.all[index..], &mut found),
        _ => {}
    }
    found
}

fn is_closer(word: &str) -> bool {
    CLOSERS.contains(&word) || word == "всё"
}

fn removal(line: &Line) -> Option<Candidate> {
    let word = line.word(0);
    let hint = format!("уберите лишнее «{word}» в строке {}", line.number);
    (is_closer(&word) && line.tokens.len() == 1)
        .then(|| Candidate::new(line.removal(), "").hint(hint))
}

/// `block` starts with the opener's line, and goes on to the end of the text.
fn missing_closer(opener: &str, block: &[Line], found: &mut Vec<Candidate>) {
    let closer = match opener {
        "нц" => "кц",
        "если" | "выбор" => "все",
        "нач" => "кон",
        _ => return,
    };
    let is_misspelt =
        |line: &&Line| MISSPELT_CLOSERS.contains(&line.rest(0).to_lowercase().as_str());
    for line in block[1..].iter().filter(is_misspelt).take(MOST_MOVES) {
        let message = format!(
            "«{opener}» закрывают словом «{closer}», а не {}",
            quote(line.rest(0))
        );
        found.push(Candidate::new(line.span(), closer).message(line.span(), message));
    }

    let text = format!("\n{}{closer}", block[0].indent());
    for last in likely_ends(opener, block).into_iter().take(MOST_PLACES) {
        let number = block[last].number;
        let insertion = || Candidate::new(block[last].end(), text.clone());
        found.push(insertion().hint(format!("допишите «{closer}» после строки {number}")));

        let is_alone = |line: &&Line| line.word(0) == closer && line.tokens.len() == 1;
        for later in block
            .iter()
            .skip(last + 2)
            .filter(is_alone)
            .take(MOST_MOVES)
        {
            let next = &block[last + 1];
            let moved = insertion().and(later.removal(), "");
            found.push(
                if later.number == block[last + 2].number && is_closer(&next.word(0)) {
                    let message = format!("«{}» и «{closer}» стоят не в том порядке", next.word(0));
                    moved.message(next.span(), message).hint(format!(
                        "поменяйте местами строки {} и {}",
                        next.number, later.number
                    ))
                } else {
                    let hint = format!(
                        "перенесите «{closer}» из строки {} выше, после строки {number}",
                        later.number
                    );
                    match next.word(0).as_str() {
                        "алг" => moved
                            .message(next.span(), "один алгоритм записан внутри другого")
                            .hint(hint),
                        _ => moved.hint(hint),
                    }
                },
            );
        }
    }
}

/// The lines after which the block may have ended, the likeliest first.
fn likely_ends(opener: &str, block: &[Line]) -> Vec<usize> {
    let depth = |line: &Line| line.indent().len();
    let goes_on = |line: &Line| matches!(line.word(0).as_str(), "то" | "иначе" | "при");
    let is_inside = |line: &&Line| {
        depth(line) > depth(&block[0]) || (depth(line) == depth(&block[0]) && goes_on(line))
    };
    let mut ends = Vec::new();
    let indented = block[1..].iter().take_while(is_inside).count();
    if block[1..=indented]
        .iter()
        .any(|line| depth(line) > depth(&block[0]) && (!goes_on(line) || line.tokens.len() > 1))
    {
        ends.push(indented);
    }

    // Without indentation, a block most often ends where the next of its kind starts, or its parent ends.
    for (index, next) in block.iter().enumerate().skip(1) {
        let word = next.word(0);
        let is_sibling = word == opener && index > 1;
        if is_sibling || is_closer(&word) || word == "алг" {
            ends.push(index - 1);
        }
    }
    ends.push(block.len() - 1);
    ends
}

fn missing_begin(algorithm: &[Line], found: &mut Vec<Candidate>) {
    let is_contract = |line: &&Line| matches!(line.word(0).as_str(), "дано" | "надо");
    let last = &algorithm[algorithm[1..].iter().take_while(is_contract).count()];
    let hint = format!("допишите «нач» после строки {}", last.number);
    found.push(Candidate::new(last.end(), format!("\n{}нач", algorithm[0].indent())).hint(hint));
}
