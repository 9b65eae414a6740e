//! A class list as teachers paste or export it: lines or columns, with a title, a header,
//! numbers, dates and variants.

mod columns;
mod line;

use columns::{Column, name_by_header, names_by_content};
use line::{is_class, is_title, looks_like_person, name_in, variant_in, with_number_apart};

use super::{HomeworkError, Plan};
use crate::base::limits;

const MOST_LINES: usize = 2 * limits::PUPILS;

pub struct Entry<'a> {
    pub name: String,
    /// The one that the list gives.
    pub variant: Option<usize>,
    pub line: &'a str,
    /// How many lines that name no pupil stand above.
    pub titles_above: usize,
    /// The only number after the name, in a column with no heading.
    number: Option<usize>,
    /// As in «8А».
    class: Option<String>,
}

/// With its line.
pub type Fault<'a> = (HomeworkError, &'a str);

#[derive(Default)]
struct List<'a> {
    /// How many the homework has.
    variants: usize,
    is_one_line: bool,
    header: Vec<Column>,
    titles: usize,
    /// A line such as «Вариант 2» stands over those who get it.
    common_variant: Option<usize>,
    entries: Vec<Entry<'a>>,
}

/// «Ким Юлия: 2 ; болела» without its comment. A semicolon after one word, or with no space before
/// it, stands between columns.
pub fn without_comment(line: &str) -> &str {
    let is_whole = |start: &str| start.contains(':') || start.split_whitespace().count() > 1;
    match line.split_once(';') {
        Some((start, _)) if start.ends_with(' ') && is_whole(start) => start.trim_end(),
        _ => line,
    }
}

pub fn read<'a>(lines: &[&'a str], plan: &Plan) -> Result<Vec<Entry<'a>>, Fault<'a>> {
    let lines = lines.iter().copied();
    let lines: Vec<_> = lines
        .filter(|line| line.contains(char::is_alphanumeric))
        .collect();
    let mut list = List {
        variants: plan.variants,
        is_one_line: lines.len() == 1,
        ..List::default()
    };
    for (index, line) in lines.into_iter().enumerate() {
        list.add_line(line);
        if index == MOST_LINES || list.entries.len() > limits::PUPILS {
            return Err((HomeworkError::TooLong, line));
        }
    }
    list.take_numbers_as_variants();
    list.tell_namesakes_apart();
    let variants = plan.last_variant();
    let is_wrong = |entry: &&Entry| {
        entry
            .variant
            .is_some_and(|variant| !(1..=variants).contains(&variant))
    };
    match list.entries.iter().find(is_wrong) {
        Some(entry) => Err((HomeworkError::NoSuchVariant(variants), entry.line)),
        None => Ok(list.entries),
    }
}

impl<'a> List<'a> {
    fn add_line(&mut self, line: &'a str) {
        let (start, ending) = line::without_variant(line);
        let cells = line::cells(start);
        let columns: Vec<_> = cells.iter().map(|cell| Column::of(cell)).collect();
        // Under a header, a cell such as «Ученик» in another column is a role.
        let is_header = match self.header.iter().position(|column| column.is_name()) {
            Some(index) if columns.len() == self.header.len() => columns[index].is_name(),
            _ => columns.iter().any(|column| column.is_name()),
        };
        if is_header {
            self.take_header(columns);
        } else if is_title(&cells) {
            self.titles += 1;
            if line.to_lowercase().contains("вариант") {
                self.common_variant = variant_in(line);
            }
        } else {
            self.add_pupils(line, cells, ending);
        }
    }

    fn take_header(&mut self, columns: Vec<Column>) {
        let above = self.entries.len();
        if self.header.is_empty() {
            self.entries
                .retain(|entry| entry.variant.is_some() || looks_like_person(&entry.name));
        }
        self.titles += 1 + above - self.entries.len();
        self.header = columns;
    }

    fn column(&self, wanted: Column) -> Option<usize> {
        self.header.iter().position(|&column| column == wanted)
    }

    fn add_pupils(&mut self, line: &'a str, mut cells: Vec<String>, ending: Option<&str>) {
        let in_column = self
            .column(Column::Variant)
            .and_then(|index| cells.get(index));
        let written = ending
            .or(in_column.map(String::as_str))
            .filter(|text| !text.is_empty());
        // What is no number becomes 0, which is refused with the other wrong variants.
        let variant = written.map(|text| variant_in(text).unwrap_or(0));
        if let ([cell], None, 2..) = (&cells[..], variant, self.variants)
            && let Some((name, number)) = with_number_apart(cell)
            // After a namesake's name the number tells the two apart.
            && self.entries.iter().all(|entry| entry.name != name)
        {
            cells = vec![name.into(), number.trim().into()];
        }

        let after_name = cells
            .iter()
            .skip_while(|cell| name_in(cell).is_empty())
            .skip(1);
        let numbers: Vec<_> = after_name
            .filter(|cell| !is_class(cell))
            .filter_map(|cell| variant_in(cell))
            .collect();
        let names = self.names(line, &cells);
        let number = match numbers[..] {
            [only] if self.header.len() < 2 && names.len() == 1 => Some(only),
            _ => None,
        };
        for name in names.into_iter().filter(|name| !name.is_empty()) {
            self.entries.push(Entry {
                name,
                variant: variant.or(self.common_variant),
                line,
                titles_above: self.titles,
                number,
                class: cells.iter().find(|cell| is_class(cell)).cloned(),
            });
        }
    }

    fn names(&self, line: &str, cells: &[String]) -> Vec<String> {
        if let Some(name) = name_by_header(cells, &self.header) {
            return vec![name];
        }
        let has_name = |&index: &usize| {
            cells
                .get(index)
                .is_some_and(|cell| !name_in(cell).is_empty())
        };
        let first = self.column(Column::WholeName).filter(has_name).unwrap_or(0);
        let is_prose = self.header.len() < 2 && line.contains(", ") && !line.contains(['\t', ';']);
        names_by_content(&cells[first..], self.is_one_line || is_prose)
    }

    /// Numbers of which none can be a variant are something else, such as the year of study.
    fn take_numbers_as_variants(&mut self) {
        let is_variant = |entry: &Entry| entry.number.is_some_and(|number| number <= self.variants);
        if self.variants > 1 && self.entries.iter().any(is_variant) {
            for entry in &mut self.entries {
                entry.variant = entry.variant.or(entry.number);
            }
        }
    }

    fn tell_namesakes_apart(&mut self) {
        let names: Vec<_> = self
            .entries
            .iter()
            .map(|entry| entry.name.clone())
            .collect();
        for entry in &mut self.entries {
            let namesakes = names.iter().filter(|&name| *name == entry.name).count();
            if let Some(class) = entry.class.as_ref().filter(|_| namesakes > 1) {
                entry.name = name_in(&format!("{} {class}", entry.name));
            }
        }
    }
}
