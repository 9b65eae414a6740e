//! Task 16: read a sequence, and print something about those of its numbers that have a property.

mod inputs;
mod property;

use super::dice::Dice;
use super::{Id, indented, worded_sections};
use crate::base::russian::sentence;
use property::{GREATEST, Property};

const MOST_NUMBERS: u32 = 1000;
/// Enough to meet nearly every task of a shape.
pub const ROUNDS: u64 = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Count,
    Sum,
    Greatest,
    Least,
    Mean,
}

/// What a model does for its quantity.
struct Method {
    /// Its variables and their first values.
    start: &'static [(&'static str, u32)],
    /// What else a suitable number must be.
    test: &'static str,
    step: &'static str,
    answer: &'static str,
    /// It tells that no number has suited, where there is then no answer.
    if_none: Option<String>,
    plan: [&'static str; 2],
    idea: &'static str,
}

impl Quantity {
    /// In the order in which the numbers go through them.
    pub const ALL: [Self; 5] = [
        Self::Count,
        Self::Sum,
        Self::Greatest,
        Self::Least,
        Self::Mean,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Count => "Количество",
            Self::Sum => "Сумма",
            Self::Greatest => "Наибольшее",
            Self::Least => "Наименьшее",
            Self::Mean => "Среднее арифметическое",
        }
    }

    /// As the object of «выведите».
    fn object(self) -> &'static str {
        match self {
            Self::Count => "количество",
            Self::Sum => "сумму",
            Self::Greatest => "наибольшее из",
            Self::Least => "наименьшее из",
            Self::Mean => "среднее арифметическое",
        }
    }

    fn method(self) -> Method {
        match self {
            Self::Count => Method {
                start: &[("сколько", 0)],
                test: "",
                step: "сколько := сколько + 1",
                answer: "сколько",
                if_none: None,
                plan: [
                    "Заведите счётчик и обнулите его.",
                    "Если число подходит, увеличьте счётчик на единицу.",
                ],
                idea: "Счётчик обнуляют до цикла, а выводят один раз, после него.",
            },
            Self::Sum => Method {
                start: &[("сумма", 0)],
                test: "",
                step: "сумма := сумма + x",
                answer: "сумма",
                if_none: None,
                plan: [
                    "Заведите переменную для суммы и обнулите её.",
                    "Если число подходит, прибавьте его к сумме.",
                ],
                idea: "К сумме прибавляют само число, а выводят её один раз, после цикла.",
            },
            Self::Greatest => Method {
                start: &[("наибольшее", 0)],
                test: " и x > наибольшее",
                step: "наибольшее := x",
                answer: "наибольшее",
                if_none: Some("наибольшее = 0".into()),
                plan: [
                    "Заведите переменную для ответа. Сначала пусть она будет меньше любого числа.",
                    "Если число подходит и больше запомненного, запомните его.",
                ],
                idea: "Начинать с первого числа нельзя: оно может не подойти.",
            },
            Self::Least => Method {
                start: &[("наименьшее", GREATEST + 1)],
                test: " и x < наименьшее",
                step: "наименьшее := x",
                answer: "наименьшее",
                if_none: Some(format!("наименьшее > {GREATEST}")),
                plan: [
                    "Заведите переменную для ответа. Сначала пусть она будет больше любого числа.",
                    "Если число подходит и меньше запомненного, запомните его.",
                ],
                idea: "Начинать нужно со значения, которое больше любого числа: ни ноль, ни первое число не годятся.",
            },
            Self::Mean => Method {
                start: &[("сумма", 0), ("сколько", 0)],
                test: "",
                step: "сумма := сумма + x\nсколько := сколько + 1",
                answer: "сумма / сколько",
                if_none: Some("сколько = 0".into()),
                plan: [
                    "Заведите сумму и счётчик и обнулите их.",
                    "Если число подходит, прибавьте его к сумме и увеличьте счётчик.",
                ],
                idea: "Сумму делят на количество только подходящих чисел, и не нацело.",
            },
        }
    }
}

pub struct Exercise {
    quantity: Quantity,
    property: Property,
    /// The count of the numbers comes first. Otherwise a 0 ends them.
    is_counted: bool,
    /// The statement promises that some number suits.
    is_promised: bool,
    /// For its tests.
    seed: u64,
}

impl Exercise {
    pub fn of(id: Id) -> Self {
        let mut dice = Dice::new(id.index);
        let quantity = Quantity::ALL[id.shape()];
        let needs_number = !matches!(quantity, Quantity::Count | Quantity::Sum);
        Self {
            quantity,
            property: Property::draw(&mut dice),
            is_counted: dice.pick(&[true, false]),
            is_promised: dice.pick(&[true, false]) && needs_number,
            seed: !id.index,
        }
    }

    /// The condition under which it prints NO.
    fn if_no(&self) -> Option<String> {
        self.quantity.method().if_none.filter(|_| !self.is_promised)
    }

    pub fn level(&self) -> u8 {
        let difficulties = [
            self.quantity == Quantity::Mean,
            self.property.0.len() > 1,
            self.if_no().is_some(),
        ];
        (1 + difficulties.map(u8::from).iter().sum::<u8>()).min(3)
    }

    pub fn text(&self) -> String {
        let of = match self.quantity {
            Quantity::Greatest | Quantity::Least => " из",
            _ => "",
        };
        let mut text = format!(
            "задача 3\nназвание: {}{of} {}\nуровень: {}\nпроверять: вывод\nбаллы: по тестам\n",
            self.quantity.title(),
            self.property.words(),
            self.level()
        );
        if self.quantity == Quantity::Mean {
            text += "точность: 0.1\n";
        }
        let idea = self.quantity.method().idea;
        let idea = format!("{idea} {}", sentence(&self.property.advice()));
        text += &worded_sections(&self.statement(), &self.plan(), &idea);
        let suitable = self.property.numbers();
        for test in self.tests(&suitable) {
            text += &format!("\n[ввод]\n{test}");
        }
        let (generator, model) = (self.generator(&suitable), self.model());
        text + &format!("\n[генератор]\n{generator}\n[решение]\n{model}")
    }

    fn statement(&self) -> [String; 2] {
        let input = if self.is_counted {
            format!(
                "Программа вводит количество чисел, от 1 до {MOST_NUMBERS}, а затем сами числа. \
                 Все они натуральные, и каждое не больше {GREATEST}."
            )
        } else {
            format!(
                "Программа вводит натуральные числа, пока не встретит 0. \
                 Сам 0 в последовательность не входит. \
                 Чисел в ней от 1 до {MOST_NUMBERS}, и каждое не больше {GREATEST}."
            )
        };
        let if_none = match self.if_no() {
            Some(_) => "Если таких чисел нет, выведите NO.",
            None if self.is_promised => "Хотя бы одно такое число всегда есть.",
            None => "Если таких чисел нет, выведите 0.",
        };
        let precision = match self.quantity {
            Quantity::Mean => " Достаточно точности до десятых.",
            _ => "",
        };
        let (object, numbers) = (self.quantity.object(), self.property.words());
        [
            input,
            format!("Выведите {object} {numbers}.{precision} {if_none}"),
        ]
    }

    fn plan(&self) -> [&'static str; 4] {
        let [start, step] = self.quantity.method().plan;
        let reading = if self.is_counted {
            "Введите количество чисел, а потом в цикле — каждое число."
        } else {
            "Вводите числа в цикле, пока не встретится 0. Сам 0 не проверяйте."
        };
        let ending = match self.if_no() {
            Some(_) => "После цикла выведите NO, если ничего не подошло, а иначе — ответ.",
            None => "После цикла выведите ответ.",
        };
        [start, reading, step, ending]
    }

    fn model(&self) -> String {
        let method = self.quantity.method();
        let names = Vec::from_iter(method.start.iter().map(|(name, _)| *name)).join(", ");
        let count = if self.is_counted { "n, " } else { "" };
        let mut code = format!("цел {count}x, {names}\n");
        for (name, value) in method.start {
            code += &format!("{name} := {value}\n");
        }
        let (property, step) = (self.property.code(), indented(method.step));
        let branch = indented(&format!("если {property}{} то\n{step}все", method.test));
        code += &if self.is_counted {
            format!("ввод n\nнц n раз\n  ввод x\n{branch}кц\n")
        } else {
            format!("ввод x\nнц пока x <> 0\n{branch}  ввод x\nкц\n")
        };
        let answer = format!("вывод {}, нс", method.answer);
        code += &match self.if_no() {
            Some(test) => format!("если {test}\n  то вывод \"NO\", нс\n  иначе {answer}\nвсе"),
            None => answer,
        };
        format!("алг\nнач\n{}кон\n", indented(&code))
    }
}
