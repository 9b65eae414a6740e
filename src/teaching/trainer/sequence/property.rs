//! Which numbers of a sequence count.

use crate::teaching::trainer::dice::Dice;

/// The greatest number in a sequence.
pub const GREATEST: u32 = 30_000;

#[derive(Clone, Copy)]
pub enum Condition {
    Digits(u32),
    MultipleOf(u32),
    LastDigit(u32),
}

impl Condition {
    pub fn holds(self, number: u32) -> bool {
        match self {
            Self::Digits(count) => number.ilog10() + 1 == count,
            Self::MultipleOf(divisor) => number.is_multiple_of(divisor),
            Self::LastDigit(digit) => number % 10 == digit,
        }
    }

    fn code(self) -> String {
        match self {
            Self::Digits(count) => {
                let least = 10_u32.pow(count - 1);
                format!("x >= {least} и x <= {}", 10 * least - 1)
            }
            Self::MultipleOf(divisor) => format!("mod(x, {divisor}) = 0"),
            Self::LastDigit(digit) => format!("mod(x, 10) = {digit}"),
        }
    }

    /// What a pupil must know to ask about it.
    fn advice(self) -> String {
        match self {
            Self::Digits(count) => {
                let least = 10_u32.pow(count - 1);
                format!("подходят числа от {least} до {}", 10 * least - 1)
            }
            Self::MultipleOf(divisor) => {
                format!("число делится на {divisor}, если остаток от деления равен нулю")
            }
            Self::LastDigit(_) => "последняя цифра — это остаток от деления на 10".into(),
        }
    }
}

/// One condition, or two that must both hold. Neither follows from the other.
pub struct Property(pub Vec<Condition>);

impl Property {
    pub fn draw(dice: &mut Dice) -> Self {
        let digits = Condition::Digits(dice.pick(&[2, 3]));
        let multiple = Condition::MultipleOf(dice.pick(&[3, 4, 5, 6, 7, 8, 9]));
        let last = Condition::LastDigit(dice.pick(&[1, 2, 3, 4, 5, 6, 7, 8, 9]));
        Self(match dice.below(8) {
            0 | 1 => vec![multiple],
            2 => vec![last],
            3 => vec![digits],
            4 => vec![digits, multiple],
            5 => vec![digits, last],
            _ => vec![
                Condition::MultipleOf(dice.pick(&[3, 4, 6, 7, 8, 9])),
                Condition::LastDigit(dice.pick(&[2, 4, 6, 8])),
            ],
        })
    }

    pub fn holds(&self, number: u32) -> bool {
        self.0.iter().all(|condition| condition.holds(number))
    }

    /// All the numbers that have it, in order. They are evenly spaced.
    pub fn numbers(&self) -> Vec<u32> {
        (1..=GREATEST)
            .filter(|&number| self.holds(number))
            .collect()
    }

    /// About the variable `x`.
    pub fn code(&self) -> String {
        Vec::from_iter(self.0.iter().map(|own| own.code())).join(" и ")
    }

    pub fn advice(&self) -> String {
        Vec::from_iter(self.0.iter().map(|own| own.advice())).join("; ")
    }

    /// In the genitive plural, as in «двузначных чисел, кратных 3».
    pub fn words(&self) -> String {
        let mut noun = "чисел";
        let mut clauses = Vec::new();
        for condition in &self.0 {
            match condition {
                Condition::Digits(2) => noun = "двузначных чисел",
                Condition::Digits(_) => noun = "трёхзначных чисел",
                Condition::MultipleOf(divisor) => clauses.push(format!("кратных {divisor}")),
                Condition::LastDigit(digit) => clauses.push(format!("оканчивающихся на {digit}")),
            }
        }
        if clauses.is_empty() {
            return noun.into();
        }
        format!("{noun}, {}", clauses.join(" и "))
    }
}
