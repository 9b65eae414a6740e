//! A line about a stretch, such as `столбцы 2-3: от 1, лесенкой вниз на 1`.

use std::fmt;
use std::ops::Range;

use super::{RICH_VERSION, Topic};
use crate::teaching::task::pattern::{Axis, Count, Pattern, PatternError, Piece, Stretch};

type Read<T> = Result<T, PatternError>;

/// The words that are still to be read.
type Words<'a> = &'a [&'a str];

const ONE_OR_MORE: Count = Count::Between {
    least: 1,
    most: None,
};

/// Those of a negative shift and of a positive one.
fn step_words(axis: Axis) -> [&'static str; 2] {
    match axis {
        Axis::Columns => ["вверх", "вниз"],
        Axis::Rows => ["влево", "вправо"],
    }
}

/// Takes these words, if they come next.
fn take(words: &mut Words, phrase: &str) -> bool {
    let count = phrase.split(' ').count();
    let is_next = phrase.split(' ').eq(words.iter().take(count).copied());
    if is_next {
        *words = &words[count..];
    }
    is_next
}

fn number(words: &mut Words) -> Read<u16> {
    let (first, rest) = words.split_first().ok_or(PatternError::BadStretch)?;
    let number = first.parse().map_err(|_| PatternError::BadStretch)?;
    *words = rest;
    Ok(number)
}

/// `2` or `2-4`, as lines counted from 0.
fn range(words: &mut Words) -> Read<Range<i32>> {
    let first = number(words)?;
    let last = if take(words, "-") {
        number(words)?
    } else {
        first
    };
    if last < first {
        return Err(PatternError::BackwardRange);
    }
    Ok(i32::from(first) - 1..i32::from(last))
}

/// `2, 3-4 и 5`.
fn ranges(words: &mut Words) -> Read<Vec<Range<i32>>> {
    let mut ranges = vec![range(words)?];
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    while take(words, "и") || take(words, "или") || words.first().is_some_and(is_number) {
        let next = range(words)?;
        ranges.push(next);
    }
    Ok(ranges)
}

/// `вниз на 2`, or `вниз` for a step of one cell.
fn step(words: &mut Words, axis: Axis) -> Read<i32> {
    let error = PatternError::BadStep(axis);
    let [back, forth] = step_words(axis);
    let sign = if take(words, back) {
        -1
    } else if take(words, forth) {
        1
    } else {
        return Err(error);
    };
    let size = if take(words, "на") {
        number(words)
    } else {
        Ok(1)
    };
    match size {
        Ok(0) | Err(_) => Err(error),
        Ok(size) => Ok(sign * i32::from(size)),
    }
}

/// What a line says after its numbers.
#[derive(Default)]
struct Clauses {
    count: Option<Count>,
    is_mixed: bool,
    shift: i32,
}

impl Clauses {
    fn pieces(&self, ranges: Vec<Range<i32>>) -> Read<Vec<Piece>> {
        let kinds = match &ranges[..] {
            [all] if self.is_mixed => all.clone().map(|line| line..line + 1).collect(),
            _ => ranges,
        };
        match (self.is_mixed, kinds.len()) {
            (true, 1) => return Err(PatternError::OneKind),
            (true, _) if self.shift != 0 => return Err(PatternError::StepOfManyKinds),
            (false, 2..) => return Err(PatternError::ListWithoutOrder),
            _ => {}
        }
        let shift = self.shift;
        Ok(kinds
            .into_iter()
            .map(|lines| Piece { lines, shift })
            .collect())
    }
}

impl Pattern {
    /// `words` follow the word that names the axis.
    pub(super) fn read_stretch(&mut self, axis: Axis, mut words: Words, version: u32) -> Read<()> {
        let ranges = ranges(&mut words)?;
        let clauses = self.clauses(&mut words, axis)?;
        let pieces = clauses.pieces(ranges)?;

        if let Some(index) = self.stretch_at(axis, pieces[0].lines.start) {
            let kinds = &mut self.stretches[index].pieces;
            let only_shifts = clauses.shift != 0 && clauses.count.is_none();
            let is_named = |kind: &&mut Piece| kind.lines == pieces[0].lines && kind.shift == 0;
            if only_shifts && let Some(kind) = kinds.iter_mut().find(is_named) {
                kind.shift = clauses.shift;
                return self.check_stretch(index);
            }
            // In the earlier formats, the last word about a line held.
            if version < RICH_VERSION && !matches!(clauses.count, Some(Count::SameAs(_))) {
                self.stretches.remove(index);
            }
        }
        self.stretches.push(Stretch {
            axis,
            pieces,
            count: clauses.count.unwrap_or(ONE_OR_MORE),
        });
        self.check_stretch(self.stretches.len() - 1)
    }

    fn clauses(&self, words: &mut Words, axis: Axis) -> Read<Clauses> {
        const IDLE: [&str; 8] = [
            "раз",
            "раза",
            "повторяется",
            "повторяются",
            "вместе",
            "клетку",
            "клетки",
            "клеток",
        ];
        let mut clauses = Clauses::default();
        while !words.is_empty() {
            if take(words, "в любом порядке") {
                clauses.is_mixed = true;
            } else if take(words, "лесенкой") {
                clauses.shift = step(words, axis)?;
            } else if !IDLE.iter().any(|idle| take(words, idle)) {
                let count = self.count(words)?;
                if clauses.count.replace(count).is_some() {
                    return Err(PatternError::TwoCounts);
                }
            }
        }
        Ok(clauses)
    }

    fn count(&self, words: &mut Words) -> Read<Count> {
        if take(words, "столько же") {
            return self.tie(words);
        }
        if take(words, "ровно") {
            let least = number(words)?.into();
            return Ok(Count::Between {
                least,
                most: Some(least),
            });
        }
        if !take(words, "от") {
            return Err(PatternError::BadStretch);
        }
        let least = number(words)?.into();
        let most = take(words, "до").then(|| number(words)).transpose()?;
        Ok(Count::Between {
            least,
            most: most.map(u32::from),
        })
    }

    /// `сколько столбец 2`.
    fn tie(&self, words: &mut Words) -> Read<Count> {
        let ["сколько" | "как", noun, ref rest @ ..] = **words else {
            return Err(PatternError::BadTie);
        };
        *words = rest;
        let (Some(Topic::Stretch(axis)), Ok(ranges)) = (Topic::of(noun), ranges(words)) else {
            return Err(PatternError::BadTie);
        };
        let index = self
            .stretch_at(axis, ranges[0].start)
            .ok_or(PatternError::TieToNothing)?;
        if ranges
            .iter()
            .any(|range| self.stretch_at(axis, range.end - 1) != Some(index))
        {
            return Err(PatternError::BadTie);
        }
        Ok(match self.stretches[index].count {
            Count::Between { .. } => Count::SameAs(index),
            tied @ Count::SameAs(_) => tied,
        })
    }

    pub(super) fn write_stretch(&self, stretch: &Stretch, f: &mut fmt::Formatter) -> fmt::Result {
        let Stretch {
            axis,
            ref pieces,
            count,
        } = *stretch;
        let count = match count {
            Count::Between { least, most: None } => format!("от {least}"),
            Count::Between {
                least,
                most: Some(most),
            } if most == least => format!("ровно {least}"),
            Count::Between {
                least,
                most: Some(most),
            } => format!("от {least} до {most}"),
            Count::SameAs(other) => {
                let other = &self.stretches[other];
                format!("столько же, сколько {}", name(other.axis, &[other.lines()]))
            }
        };
        let step = |piece: &Piece| {
            let way = step_words(axis)[usize::from(piece.shift > 0)];
            format!("лесенкой {way} на {}", piece.shift.abs())
        };
        let ranges: Vec<_> = pieces.iter().map(|piece| piece.lines.clone()).collect();
        write!(f, "{}: {count}", name(axis, &ranges))?;
        match &pieces[..] {
            [only] if only.shift == 0 => writeln!(f),
            [only] => writeln!(f, ", {}", step(only)),
            kinds => {
                writeln!(f, ", в любом порядке")?;
                for kind in kinds.iter().filter(|kind| kind.shift != 0) {
                    let lines = std::slice::from_ref(&kind.lines);
                    writeln!(f, "{}: {}", name(axis, lines), step(kind))?;
                }
                Ok(())
            }
        }
    }
}

/// `столбец 2`, or `строки 2, 3-4`.
fn name(axis: Axis, ranges: &[Range<i32>]) -> String {
    let is_one = matches!(ranges, [only] if only.len() == 1);
    let noun = match (axis, is_one) {
        (Axis::Columns, true) => "столбец",
        (Axis::Columns, false) => "столбцы",
        (Axis::Rows, true) => "строка",
        (Axis::Rows, false) => "строки",
    };
    let numbers = |range: &Range<i32>| match range.len() {
        1 => range.end.to_string(),
        _ => format!("{}-{}", range.start + 1, range.end),
    };
    format!(
        "{noun} {}",
        Vec::from_iter(ranges.iter().map(numbers)).join(", ")
    )
}
