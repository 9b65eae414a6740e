//! KuMir's `.fil` format.

use super::{Details, Direction, Field, FieldError, Point, content_lines, decimal};
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::source::Source;

type Read<T> = Result<T, Box<Diagnostic>>;

struct Line<'a> {
    source: &'a Source,
    text: &'a str,
    words: Vec<&'a str>,
}

impl Line<'_> {
    fn error(&self, error: impl ToDiagnostic) -> Box<Diagnostic> {
        error.at(self.source.span_of(self.text.trim_start())).into()
    }

    fn word<T>(
        &self,
        index: usize,
        expected: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Read<Option<T>> {
        let parsed = |word: &&str| {
            parse(word).ok_or_else(|| {
                FieldError::Expected(expected)
                    .at(self.source.span_of(word))
                    .into()
            })
        };
        self.words.get(index).map(parsed).transpose()
    }

    /// A number too big for a field is kept as one, for the limit to name.
    fn whole(&self, index: usize, expected: &'static str) -> Read<i32> {
        let parse = |word: &str| {
            word.bytes()
                .all(|byte| byte.is_ascii_digit())
                .then(|| word.parse().unwrap_or(i32::MAX))
        };
        self.word(index, expected, parse)?
            .ok_or_else(|| self.error(FieldError::ShortLine))
    }

    fn pair(&self, expected: &'static str) -> Read<Point> {
        if self.words.len() != 2 {
            return Err(self.error(FieldError::Expected(expected)));
        }
        Ok(Point::new(
            self.whole(0, expected)?,
            self.whole(1, expected)?,
        ))
    }
}

pub fn read(source: &Source) -> Read<Field> {
    let mut lines = content_lines(source).map(|text| Line {
        source,
        text,
        words: text.split_whitespace().collect(),
    });
    let line = lines.next().ok_or_else(|| FieldError::NoSize.describe())?;
    let Point {
        x: width,
        y: height,
    } = line.pair("два целых числа: ширина и высота")?;
    if width == 0 || height == 0 {
        return Err(line.error(FieldError::Expected("размер не меньше 1")));
    }
    let mut field = Field::new(width, height)
        .map_err(|limit| line.error(limit))?
        .with_border();
    let mut line = lines
        .next()
        .ok_or_else(|| line.error(FieldError::NoRobotLine))?;
    // KuMir ignores further words here, such as a heading. A cell's six numbers mean a lost line.
    let is_cell_line =
        line.words.len() >= 6 && line.words[..6].iter().all(|word| decimal(word).is_some());
    if !is_cell_line {
        line.words.truncate(2);
    }
    field.robot = line.pair("два целых числа: x и y Робота")?;
    if !field.area().contains(field.robot) {
        return Err(line.error(FieldError::RobotOutside { width, height }));
    }
    lines.try_for_each(|line| read_cell(&line, &mut field))?;
    Ok(field)
}

fn read_cell(line: &Line, field: &mut Field) -> Read<()> {
    let cell = Point::new(
        line.whole(0, "номер столбца")?,
        line.whole(1, "номер строки")?,
    );
    if !field.area().contains(cell) {
        return Err(line.error(FieldError::CellOutside {
            width: field.width,
            height: field.height,
        }));
    }
    let walls = line.word(2, "код стен от 0 до 15", |word| {
        word.parse::<u8>().ok().filter(|&walls| walls < 16)
    })?;
    let painted = line.whole(3, "0 или 1: закрашена ли клетка")? != 0;
    let number = |index, expected| {
        line.word(index, expected, decimal)?
            .ok_or_else(|| line.error(FieldError::ShortLine))
    };
    let letter = |index| {
        let one = |word: &str| word.parse::<char>().ok();
        line.word(index, "одна буква или «$»", one)
            .map(|letter| letter.filter(|&letter| letter != '$'))
    };
    let details = Details {
        radiation: number(4, "число: радиация")?,
        temperature: number(5, "число: температура")?,
        upper: letter(6)?,
        lower: letter(7)?,
    };
    let marked = line.words.len() > 8 && line.whole(8, "0 или 1: есть ли метка")? != 0;
    if line.words.len() > 9 {
        return Err(line.error(FieldError::LongLine));
    }
    for side in Direction::ALL
        .into_iter()
        .filter(|side| walls.unwrap_or(0) & side.bit() != 0)
    {
        field.set_wall(cell, side, true);
    }
    field.set_painted(cell, painted);
    field.set_marked(cell, marked);
    field.set_details(cell, details);
    Ok(())
}

pub fn write(field: &Field) -> String {
    let mut text = format!("; Field Size: x, y\n{} {}\n", field.width, field.height);
    text += &format!(
        "; Robot position: x, y\n{} {}\n",
        field.robot.x, field.robot.y
    );
    text += "; A set of special Fields: x, y, Wall, Color, Radiation, Temperature, Symbol, \
             Symbol1, Point\n";
    for cell in field.area().cells() {
        let inner =
            |side: &Direction| field.wall(cell, *side) && field.area().contains(cell.step(*side));
        let walls: u8 = Direction::ALL
            .into_iter()
            .filter(inner)
            .map(Direction::bit)
            .sum();
        let painted = field.is_painted(cell);
        let marked = field.is_marked(cell);
        let details = field.details(cell);
        if walls != 0 || painted || marked || details != Details::default() {
            let [upper, lower] = [details.upper, details.lower].map(|letter| letter.unwrap_or('$'));
            let [radiation, temperature] =
                [details.radiation, details.temperature].map(six_decimals);
            let painted = u8::from(painted);
            let marked = u8::from(marked);
            text += &format!(
                "{} {} {walls} {painted} {radiation} {temperature} {upper} {lower} {marked}\n",
                cell.x, cell.y
            );
        }
    }
    text + "; End Of File\n"
}

/// As KuMir writes a number, unless that would lose digits.
fn six_decimals(value: f64) -> String {
    Some(format!("{value:.6}"))
        .filter(|text| decimal(text) == Some(value))
        .unwrap_or_else(|| value.to_string())
}
