//! What a program reads, as a form. It is kept as the generator that it makes, whose comments say it in words.

use std::iter::once;

use serde::{Deserialize, Serialize};

use super::{Draft, Refusal, numbers};
use crate::base::limits;
use crate::base::russian::grouped;
use crate::teaching::task::format::outline::Part;

const FIRST_LINE: &str = "| Программа ученика читает:\n";
const LETTERS: &str = " из знаков ";
/// So that a range has fewer values than a whole number has.
const GREATEST: i32 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum InputKind {
    Number,
    /// How many numbers there are, and then those.
    Counted,
    UntilZero,
    Line,
}

/// What its kind does not need stays as it is by default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InputItem {
    kind: InputKind,
    /// The least and the greatest number.
    values: [i32; 2],
    /// The fewest and the most numbers or letters.
    lengths: [i32; 2],
    letters: String,
}

impl Default for InputItem {
    fn default() -> Self {
        Self {
            kind: InputKind::Number,
            values: [1, 100],
            lengths: [1, 100],
            letters: "абвгдеёжзийклмнопрстуфхцчшщъыьэюя".into(),
        }
    }
}

impl InputItem {
    fn check(&self) -> Result<(), String> {
        let ([least, most], [fewest, longest]) = (self.values, self.lengths);
        let is_unwritable = |letter: char| letter == '"' || letter.is_control();
        let stated = limits::STATED_LENGTH;
        Err(if least > most || fewest > longest {
            "число «от» не может быть больше числа «до»".into()
        } else if least < -GREATEST || most > GREATEST {
            format!(
                "числа должны быть не больше {} по модулю",
                grouped(GREATEST as usize)
            )
        } else if fewest < 0 || longest > stated as i32 {
            format!("длина бывает от 0 до {}", grouped(stated as usize))
        } else if self.kind == InputKind::UntilZero && self.values == [0, 0] {
            "ноль заканчивает ввод, поэтому нужны и другие числа".into()
        } else if self.letters.is_empty() || self.letters.contains(is_unwritable) {
            "перечислите знаки, из которых состоит строка; кавычек среди них быть не может".into()
        } else {
            return Ok(());
        })
    }

    fn in_words(&self) -> String {
        let [values, lengths] = [self.values, self.lengths].map(|[a, b]| format!("от {a} до {b}"));
        match self.kind {
            InputKind::Number => format!("число {values}"),
            InputKind::Counted => format!("количество {lengths}, затем сами числа {values}"),
            InputKind::UntilZero => format!("до нуля: {lengths} чисел, каждое {values}"),
            InputKind::Line => format!("строку длиной {lengths}{LETTERS}\"{}\"", self.letters),
        }
    }

    fn of_words(line: &str) -> Option<Self> {
        let (line, letters) = line.split_once(LETTERS).unwrap_or((line, ""));
        let mut item = Self::default();
        match numbers(line)[..] {
            [a, b] if letters.is_empty() => item.values = [a, b],
            [a, b] => {
                item.kind = InputKind::Line;
                item.lengths = [a, b];
                item.letters = letters.trim_matches('"').into();
            }
            [a, b, c, d] => {
                item.kind = match line.starts_with("до нуля") {
                    true => InputKind::UntilZero,
                    false => InputKind::Counted,
                };
                (item.lengths, item.values) = ([a, b], [c, d]);
            }
            _ => return None,
        }
        item.check().ok().map(|()| item)
    }

    /// A short input that fits it, with a line for each number.
    fn example(&self) -> String {
        let ([least, most], [fewest, longest]) = (self.values, self.lengths);
        let count = 3.clamp(fewest, longest) as usize;
        let fitting = [5, 8, 2].map(|own| own.clamp(least, most)).into_iter();
        let lines: Vec<i32> = match self.kind {
            InputKind::Number => fitting.take(1).collect(),
            InputKind::Counted => once(count as i32)
                .chain(fitting.cycle().take(count))
                .collect(),
            InputKind::UntilZero => {
                let not_zero = fitting.map(|own| if own == 0 { least } else { own });
                not_zero.cycle().take(count).chain(once(0)).collect()
            }
            InputKind::Line => return self.letters.chars().cycle().take(count).collect(),
        };
        Vec::from_iter(lines.iter().map(i32::to_string)).join("\n")
    }

    /// `number` keeps its variables apart from those of the other items.
    fn commands(&self, number: usize) -> String {
        let ([least, most], [fewest, longest]) = (self.values, self.lengths);
        let length = format!("длина({fewest}, {longest})");
        let print = |least, most| format!("вывод выбрать({least}, {most}), нс");
        let repeat = |times: &str, body: String| {
            format!("нц {times} раз\n  {}\nкц", body.replace('\n', "\n  "))
        };
        match self.kind {
            InputKind::Number => print(least, most),
            InputKind::Counted => {
                let count = format!("n{number}");
                let all = repeat(&count, print(least, most));
                format!("цел {count} = {length}\nвывод {count}, нс\n{all}")
            }
            InputKind::UntilZero if least < 0 && most > 0 => {
                let (x, most) = (format!("x{number}"), most - 1);
                let body = format!(
                    "{x} := выбрать({least}, {most})\nесли {x} >= 0 то {x} := {x} + 1 все\nвывод {x}, нс"
                );
                format!("цел {x}\n{}\nвывод 0, нс", repeat(&length, body))
            }
            InputKind::UntilZero => {
                let body = print(least + i32::from(least == 0), most - i32::from(most == 0));
                format!("{}\nвывод 0, нс", repeat(&length, body))
            }
            InputKind::Line => {
                let (name, letters) = (format!("знаки{number}"), &self.letters);
                let body = format!("вывод {name}[выбрать(1, длин({name}))]");
                format!(
                    "лит {name} = \"{letters}\"\n{}\nвывод нс",
                    repeat(&length, body)
                )
            }
        }
    }
}

fn generator(items: &[InputItem]) -> String {
    let mut text = FIRST_LINE.to_owned();
    for item in items {
        text += &format!("| {}\n", item.in_words());
    }
    text += "алг\nнач\n";
    for (number, item) in (1..).zip(items) {
        text += &format!("  {}\n", item.commands(number).replace('\n', "\n  "));
    }
    text + "кон"
}

/// The example that a task has until the teacher writes one. Absent where it would be blank.
fn usual_example(items: &[InputItem]) -> Option<String> {
    let text = Vec::from_iter(items.iter().map(InputItem::example)).join("\n");
    Some(text.trim_end().to_owned()).filter(|text| !text.is_empty())
}

impl Draft {
    /// Absent where the generator is not the very one that a form makes.
    pub(super) fn input(&self) -> Option<Vec<InputItem>> {
        let Some(section) = self.file.find(Part::Generator) else {
            return Some(Vec::new());
        };
        let lines = section.text().strip_prefix(FIRST_LINE)?.lines();
        let said = lines.map_while(|line| line.strip_prefix("| "));
        let items = said.map(InputItem::of_words).collect::<Option<Vec<_>>>()?;
        (generator(&items) == section.text()).then_some(items)
    }

    pub(super) fn put_input(&mut self, items: &[InputItem]) -> Result<(), Refusal> {
        items.iter().try_for_each(InputItem::check)?;
        let is_usual = |old: Vec<_>| self.texts_of(Part::Input) == usual_example(&old).as_slice();
        if self.input().is_some_and(is_usual) {
            // A line that the file cannot hold is no reason to refuse the form.
            let example = usual_example(items);
            self.file.put_all(Part::Input, example.as_slice()).ok();
        }
        let text = (!items.is_empty()).then(|| generator(items));
        Ok(self.file.put_all(Part::Generator, text.as_slice())?)
    }
}
