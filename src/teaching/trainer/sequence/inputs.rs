//! The inputs of a task 16: its three tests, and the generator of all the others.

use super::property::GREATEST;
use super::{Exercise, MOST_NUMBERS, Quantity};
use crate::teaching::trainer::dice::Dice;
use crate::teaching::trainer::indented;

/// A test takes its suitable numbers from so many of the least, which are easy to check by hand.
const EASY: usize = 20;

impl Exercise {
    /// Two usual ones with different answers, and then the special case.
    pub(super) fn tests(&self, suitable: &[u32]) -> [String; 3] {
        let mut dice = Dice::new(self.seed);
        let [first, second] = self.two_sets(suitable, &mut dice);
        let mut special = self.misses(&first, &mut dice);
        special.extend(self.misses(&second, &mut dice));
        if self.is_promised {
            special.push(first[0]);
        }
        let first = self.usual_test(first, &mut dice);
        let second = self.usual_test(second, &mut dice);
        [first, second, special].map(|numbers| self.input(&numbers))
    }

    /// Sorted sets of suitable numbers, which have none in common and give different answers.
    fn two_sets(&self, suitable: &[u32], dice: &mut Dice) -> [Vec<u32>; 2] {
        let is_mean = self.quantity == Quantity::Mean;
        // The means of two and of four numbers have few digits.
        let sizes = if is_mean { [2, 4] } else { [3, 4] };
        loop {
            // Numbers that do not suit must be left on both sides.
            let mut pool = suitable[1..suitable.len() - 1].to_vec();
            pool.truncate(EASY);
            let mut sets =
                sizes.map(|size| Vec::from_iter((0..size).map(|_| dice.take(&mut pool))));
            let [first, second] = sets.each_ref().map(|set| set.iter().sum::<u32>());
            let is_same = second == if is_mean { 2 * first } else { first };
            if !is_same {
                sets.iter_mut().for_each(|set| set.sort_unstable());
                return sets;
            }
        }
    }

    /// The suitable numbers come sorted. The one that is sought goes neither first nor last.
    fn usual_test(&self, mut numbers: Vec<u32>, dice: &mut Dice) -> Vec<u32> {
        let misses = self.misses(&numbers, dice);
        match self.quantity {
            Quantity::Least => numbers.rotate_right(1),
            _ => numbers.rotate_left(1),
        }
        for miss in misses {
            numbers.insert(dice.below(numbers.len()), miss);
        }
        numbers
    }

    /// For each condition, a number that fails it alone, and would beat these sorted ones.
    fn misses(&self, suitable: &[u32], dice: &mut Dice) -> Vec<u32> {
        let conditions = &self.property.0;
        let mut misses = Vec::new();
        for failed in 0..conditions.len() {
            let is_miss = |&number: &u32| {
                let mut all = conditions.iter().enumerate();
                all.all(|(index, condition)| condition.holds(number) == (index != failed))
            };
            let lower = (1..suitable[0]).rev().filter(is_miss);
            let higher = (suitable[suitable.len() - 1]..GREATEST).filter(is_miss);
            let nearest: Vec<_> = match self.quantity {
                Quantity::Least => lower.chain(higher).take(2).collect(),
                _ => higher.chain(lower).take(5).collect(),
            };
            misses.push(dice.pick(&nearest));
        }
        misses
    }

    fn input(&self, numbers: &[u32]) -> String {
        let lines: String = numbers.iter().map(|number| format!("{number}\n")).collect();
        if self.is_counted {
            format!("{}\n{lines}", numbers.len())
        } else {
            format!("{lines}0\n")
        }
    }

    /// It mixes any numbers, short ones and suitable ones, since few of the first kind may suit.
    pub(super) fn generator(&self, suitable: &[u32]) -> String {
        let mut code = format!("цел n = длина(1, {MOST_NUMBERS})\nцел i, вид\n");
        if self.is_counted {
            code += "вывод n, нс\n";
        }
        let mut promised = "";
        if self.is_promised {
            code += "цел место = выбрать(1, n)\n";
            promised = " или i = место";
        }
        let (least, step, last) = (suitable[0], suitable[1] - suitable[0], suitable.len() - 1);
        code += &format!(
            "нц для i от 1 до n
  вид := выбрать(1, 3)
  выбор
    при вид = 3{promised}: вывод {least} + {step} * выбрать(0, {last}), нс
    при вид = 2: вывод выбрать(1, 1200), нс
    иначе вывод выбрать(1, {GREATEST}), нс
  все
кц
"
        );
        if !self.is_counted {
            code += "вывод 0, нс\n";
        }
        format!("алг\nнач\n{}кон\n", indented(&code))
    }
}
