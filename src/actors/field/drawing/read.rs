//! Reads a drawing, and points at what is wrong in it.

use super::{FORBIDDEN, MARK, PAINT, Places, ROBOT, VERSION};
use crate::actors::field::{Details, Direction, Field, FieldError, Point, content_lines, decimal};
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::source::{Source, Span};

type Read<T> = Result<T, Box<Diagnostic>>;

pub fn read(source: &Source, is_in_task: bool) -> Read<(Field, Places)> {
    let mut rows = Vec::new();
    let mut cell_lines = Vec::new();
    let mut bordered = true;
    for line in content_lines(source) {
        let words: Vec<_> = line
            .split(|c: char| c.is_whitespace() || c == ':')
            .filter(|word| !word.is_empty())
            .collect();
        let error = |error: FieldError| Err(error.at(source.span_of(line.trim_start())).into());
        let second = words.get(1).map(|word| word.to_lowercase());
        match (
            words.first().map(|word| word.to_lowercase()).as_deref(),
            second.as_deref(),
        ) {
            (Some("поле"), Some(VERSION)) => {}
            (Some("поле"), Some(version)) => {
                return error(FieldError::NewerVersion(version.into()));
            }
            (Some("граница"), Some(answer @ ("есть" | "да" | "нет"))) => {
                bordered = answer != "нет"
            }
            (Some("граница"), _) => {
                return error(FieldError::Expected("«граница: есть» или «граница: нет»"));
            }
            (Some("клетка"), _) => cell_lines.push(line),
            _ if rows.is_empty() && !line.trim_start().starts_with('+') => {
                return error(FieldError::UnknownLine);
            }
            _ => rows.push(line),
        }
    }
    // Editors that turn spaces into tabs have stops every 8 or every 4 columns.
    let with_tab = |tab| Drawing::new(source, &rows, tab, is_in_task).read(bordered);
    let (mut field, places) = match [8, 4].map(with_tab) {
        [Ok(wide), Ok(narrow)] if wide != narrow => {
            return Err(tab_error(source, &rows).unwrap_or(FieldError::Tab.describe().into()));
        }
        [Ok(drawn), _] | [_, Ok(drawn)] => drawn,
        [Err(error), _] => return Err(tab_error(source, &rows).unwrap_or(error)),
    };
    cell_lines
        .into_iter()
        .try_for_each(|line| read_details(line, source, &mut field))?;
    Ok((field, places))
}

fn tab_error(source: &Source, rows: &[&str]) -> Option<Box<Diagnostic>> {
    let tab = rows.iter().find_map(|row| row.matches('\t').next())?;
    Some(FieldError::Tab.at(source.span_of(tab)).into())
}

/// A character of the drawing, in its column.
#[derive(Clone, Copy)]
struct DrawnChar {
    column: usize,
    sign: char,
    span: Span,
}

struct Drawing<'a> {
    source: &'a Source,
    rows: &'a [&'a str],
    tab: usize,
    is_in_task: bool,
    /// The columns of the first line's `+` signs.
    corners: Vec<usize>,
}

impl<'a> Drawing<'a> {
    fn new(source: &'a Source, rows: &'a [&'a str], tab: usize, is_in_task: bool) -> Self {
        let mut drawing = Self {
            source,
            rows,
            tab,
            is_in_task,
            corners: Vec::new(),
        };
        let first = drawing.signs(rows.first().unwrap_or(&""));
        drawing.corners = first
            .filter(|sign| sign.sign == '+')
            .map(|sign| sign.column)
            .collect();
        drawing
    }

    fn signs(&self, line: &'a str) -> impl Iterator<Item = DrawnChar> + use<'a> {
        let start = self.source.span_of(line).start();
        let tab = self.tab;
        let mut next = 0;
        let signs = line.char_indices().map(move |(at, sign)| {
            let column = next;
            next = if sign == '\t' {
                (column / tab + 1) * tab
            } else {
                column + 1
            };
            DrawnChar {
                column,
                sign,
                span: Span::new(start + at, start + at + sign.len_utf8()),
            }
        });
        signs.filter(|sign| !sign.sign.is_whitespace())
    }

    fn read(&self, bordered: bool) -> Read<(Field, Places)> {
        let is_rule = |line: &str| line.trim_start().starts_with('+');
        let first = self.source.span_of(
            self.rows
                .first()
                .ok_or_else(|| FieldError::NoDrawing.describe())?,
        );
        let height = self.rows.iter().filter(|line| is_rule(line)).count() as i32 - 1;
        let width = self.corners.len() as i32 - 1;
        if width > 0 && height == 0 && self.rows.len() > 1 {
            return Err(FieldError::NoBottom.at(first).into());
        }
        if width < 1 || height < 1 {
            return Err(FieldError::NoDrawing.at(first).into());
        }
        let mut field = Field::new(width, height).map_err(|limit| limit.at(first))?;
        let mut y = -1;
        let mut special = Places::default();
        let mut after_row = false;
        // Where each rule and each row stands; an empty row may be a blank line or none at all.
        let mut places = vec![[first; 2]; height as usize + 1];
        for &line in self.rows {
            let span = self.source.span_of(line);
            if is_rule(line) {
                y += 1;
                places[y as usize] = [span; 2];
                self.read_rule(line, y, &mut field)?;
            } else if after_row || y == height {
                return Err(if y == height && line.contains('|') || after_row {
                    FieldError::RuleExpected
                } else {
                    FieldError::UnknownLine
                }
                .at(span)
                .into());
            } else {
                places[y as usize][1] = span;
                self.read_row(line, y, &mut field, &mut special)?;
            }
            after_row = !is_rule(line);
        }
        let robot = special.starts.first();
        field.robot = *robot.ok_or_else(|| FieldError::NoRobot.at(first))?;
        if !bordered {
            return Ok((field, special));
        }
        match field
            .area()
            .outline()
            .find(|&(cell, side)| !field.wall(cell, side))
        {
            None => Ok((field.with_border(), special)),
            Some((cell, Direction::Up)) => {
                Err(FieldError::OpenBorder.at(places[cell.y as usize][0]).into())
            }
            Some((cell, Direction::Down)) => Err(FieldError::OpenBorder
                .at(places[cell.y as usize + 1][0])
                .into()),
            Some((cell, _)) => Err(FieldError::OpenBorder.at(places[cell.y as usize][1]).into()),
        }
    }

    /// `Ok` with the number of the corner that a sign stands under, or `Err` with that of its cell.
    fn locate(&self, sign: DrawnChar) -> Read<Result<usize, usize>> {
        match self.corners.binary_search(&sign.column) {
            Ok(corner) => Ok(Ok(corner)),
            Err(next) if (1..self.corners.len()).contains(&next) => Ok(Err(next - 1)),
            Err(_) => Err(FieldError::PastTheEdge.at(sign.span).into()),
        }
    }

    fn read_rule(&self, line: &'a str, y: i32, field: &mut Field) -> Read<()> {
        let mut corners = 0;
        let mut dashes = vec![(0, Span::default()); self.corners.len()];
        for sign in self.signs(line) {
            match (self.locate(sign)?, sign.sign) {
                (Ok(_), '+') => corners += 1,
                (Err(x), '-' | '–' | '—' | '−') => dashes[x] = (dashes[x].0 + 1, sign.span),
                (Ok(_), _) | (_, '+') => {
                    return Err(FieldError::CornerMisplaced.at(sign.span).into());
                }
                _ => return Err(FieldError::BrokenWall.at(sign.span).into()),
            }
        }
        if corners != self.corners.len() {
            return Err(FieldError::CornerMisplaced
                .at(self.source.span_of(line))
                .into());
        }
        for (x, &(count, span)) in dashes
            .iter()
            .enumerate()
            .filter(|(_, (count, _))| *count > 0)
        {
            if count != self.corners[x + 1] - self.corners[x] - 1 {
                return Err(FieldError::BrokenWall.at(span).into());
            }
            field.set_wall(Point::new(x as i32, y), Direction::Up, true);
        }
        Ok(())
    }

    fn read_row(&self, line: &'a str, y: i32, field: &mut Field, places: &mut Places) -> Read<()> {
        for sign in self.signs(line) {
            let error = |error: FieldError| Err(error.at(sign.span).into());
            let place = self.locate(sign)?;
            let cell = Point::new(place.unwrap_or_else(|x| x) as i32, y);
            match (place, sign.sign) {
                (Ok(_), '|') => field.set_wall(cell, Direction::Left, true),
                (Ok(_), _) | (_, '|') => return error(FieldError::WallMisplaced),
                (_, ROBOT) if !self.is_in_task && !places.starts.is_empty() => {
                    return error(FieldError::SecondRobot);
                }
                (_, ROBOT) => drop(places.starts.insert(cell)),
                (_, FORBIDDEN) if self.is_in_task => drop(places.forbidden.insert(cell)),
                (_, PAINT) => field.set_painted(cell, true),
                (_, MARK) => field.set_marked(cell, true),
                (_, letter) if !letter.is_alphanumeric() => {
                    return error(FieldError::UnknownSign(letter));
                }
                _ if field.details(cell).upper.is_some() => return error(FieldError::TwoLetters),
                (_, letter) => field.set_details(
                    cell,
                    Details {
                        upper: Some(letter),
                        ..Details::default()
                    },
                ),
            }
        }
        Ok(())
    }
}

/// `клетка 2 3: радиация 1.5, нижняя буква Б`.
fn read_details(line: &str, source: &Source, field: &mut Field) -> Read<()> {
    let error = |error: FieldError| Box::new(error.at(source.span_of(line.trim_start())));
    let (place, properties) = line.split_once(':').unwrap_or((line, ""));
    let numbers: Option<Vec<u16>> = place
        .split([' ', '\t', ',', '\u{a0}'])
        .filter(|word| !word.is_empty())
        .skip(1)
        .map(|word| word.parse::<u16>().ok())
        .collect();
    let Some(&[column, row]) = numbers.as_deref().filter(|_| !properties.is_empty()) else {
        return Err(error(FieldError::Expected(
            "«клетка», номера столбца и строки и двоеточие",
        )));
    };
    let cell = Point::new(i32::from(column) - 1, i32::from(row) - 1);
    if !field.area().contains(cell) {
        return Err(error(FieldError::CellOutside {
            width: field.width,
            height: field.height,
        }));
    }
    let mut details = field.details(cell);
    let mut words = properties
        .split_whitespace()
        .filter(|word| word.to_lowercase() != "буква");
    while let Some(property) = words.next() {
        let value = words.next().unwrap_or_default();
        let value = value
            .strip_suffix(',')
            .filter(|value| !value.is_empty())
            .unwrap_or(value);
        let number =
            || decimal(value).ok_or_else(|| error(FieldError::Expected("число после названия")));
        let letter = || {
            value
                .parse()
                .ok()
                .filter(|&letter| letter != '$')
                .ok_or_else(|| error(FieldError::Expected("одна буква")))
        };
        match property.to_lowercase().as_str() {
            "радиация" => details.radiation = number()?,
            "температура" => details.temperature = number()?,
            "верхняя" => details.upper = Some(letter()?),
            "нижняя" => details.lower = Some(letter()?),
            _ => {
                return Err(error(FieldError::Expected(
                    "«радиация», «температура», «верхняя буква» или «нижняя буква»",
                )));
            }
        }
    }
    field.set_details(cell, details);
    Ok(())
}
