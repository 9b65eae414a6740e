//! Judges a typed answer, and finds the step at which it parts from the run.

use super::compare::{Comparison, Token, compare, first_difference, placed_tokens, tokens};
use super::form::{self, Filled};
use super::{Blank, Problem, Question};
use crate::actors::field::Point;
use crate::base::russian::{count, quote};
use crate::base::spelling::folded;
use crate::teaching::task::{Doubt, Verdict};
use crate::teaching::trace::{Cell, Column, place};

const FULL: u8 = 2;
const OUTPUT_FILLERS: &str = "ответ вывод программа выведет напечатает";
const COUNT_FILLERS: &str = "ответ раз раза запуск запуска запусков всего";
const DIALOGUE_FILLERS: &str = "компьютер к эвм робот р исполнитель и вопрос ответ команда \
    выполнено выполнил готово конец диалога";

/// Where an answer first differs from a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parting {
    pub run: usize,
    pub step: u64,
    pub blank: usize,
}

/// What a typed answer has earned, in place of the exam's rule.
#[derive(Clone, Debug, Default)]
pub struct TypedVerdict {
    pub points: u8,
    pub reason: String,
    pub parting: Option<Parting>,
    /// Nothing was typed.
    pub is_blank: bool,
}

/// Or else why the teacher must look.
type Judged = Result<TypedVerdict, String>;

fn right() -> Judged {
    Ok(TypedVerdict {
        points: FULL,
        reason: "ответ верный".into(),
        ..TypedVerdict::default()
    })
}

/// A long answer earns one point for three quarters.
fn points_for(right: usize, all: usize) -> u8 {
    u8::from(4 * right >= 3 * all)
}

impl Blank {
    /// The step that gave this token of the key, or else its last token.
    fn step_of(&self, token: usize) -> u64 {
        let tokens = placed_tokens(&self.key_text(), false);
        let own = tokens.get(token).or(tokens.last());
        let mut before = own.map_or(0, |&(before, _)| before);
        for (step, text) in &self.key {
            match before.checked_sub(text.chars().count()) {
                Some(rest) => before = rest,
                None => return *step,
            }
        }
        0
    }
}

/// The words and numbers of a dialogue, without the numbers of its lines and the speakers' names.
fn dialogue_words(text: &str) -> Vec<Token> {
    let mut words = Vec::new();
    for line in text.lines() {
        let mut own = tokens(line, false);
        own.retain(|token| !matches!(token, Token::Sign(_)));
        let is_numbered = matches!(&own[..], [Token::Number(_), Token::Word(_), ..]);
        words.extend(own.into_iter().skip(is_numbered.into()));
    }
    words.retain(|word| !word.is_among(DIALOGUE_FILLERS));
    words
}

impl Problem {
    pub fn mark(&self, answer: &str) -> Verdict {
        let (typed, doubt) = match self.judge(answer) {
            Ok(typed) => (typed, None),
            Err(doubt) => (TypedVerdict::default(), Some(Doubt::Typed(doubt))),
        };
        Verdict {
            typed: Some(typed),
            doubt,
            fields_tried: self.runs.len(),
            ..Verdict::default()
        }
    }

    fn judge(&self, answer: &str) -> Judged {
        if let Some(named) = form::set_in(answer).filter(|&named| named != self.set) {
            let own = self.set;
            return Err(format!(
                "ответ дан для набора чисел {named}, а задан набор {own}"
            ));
        }
        if answer.lines().any(|line| line.trim() == "нач") {
            return Err("сдана программа, а в этой задаче нужен ответ".into());
        }
        let Filled {
            mut values,
            loose,
            has_clash,
        } = self.read(answer);
        if has_clash {
            return Err("на один вопрос дано два разных ответа".into());
        }
        let is_loose = values.iter().all(String::is_empty);
        if is_loose && loose.is_empty() {
            return Ok(TypedVerdict {
                reason: "ответа нет".into(),
                is_blank: true,
                ..TypedVerdict::default()
            });
        }
        let last = values.len() - 1;
        let answer = if values[last].is_empty() {
            &loose
        } else {
            &values[last]
        };
        match self.question {
            Question::Output => self.judge_output(answer),
            Question::Dialogue => self.judge_dialogue(answer),
            Question::Count => self.judge_count(answer, &values[..last]),
            Question::Stop if is_loose => self.judge_stop(&loose),
            Question::Stop => {
                self.judge_stop(&format!("столбец {} строка {}", values[0], values[1]))
            }
            Question::Table if is_loose => {
                values = loose.lines().map(str::to_owned).collect();
                if values.len() != self.blanks.len() {
                    return Err("непонятно, какое значение относится к какой клетке таблицы".into());
                }
                self.judge_table(&values)
            }
            Question::Table => self.judge_table(&values),
        }
    }

    fn wrong(&self, points: u8, reason: &str, parting: Parting) -> Judged {
        let rows = &self.runs[parting.run].table.rows;
        let row = match self.blanks[parting.blank].cell {
            Some((row, _)) => rows.get(row),
            None => rows.iter().find(|row| row.step == parting.step),
        };
        let line = row.map_or(1, |row| row.line);
        Ok(TypedVerdict {
            points,
            reason: format!("{reason} (шаг {}, строка программы {line})", parting.step),
            parting: Some(parting),
            is_blank: false,
        })
    }

    /// In the only run.
    fn wrong_at(&self, points: u8, reason: &str, blank: usize, step: u64) -> Judged {
        let run = 0;
        self.wrong(points, reason, Parting { run, step, blank })
    }

    fn judge_output(&self, typed: &str) -> Judged {
        let blank = &self.blanks[0];
        let key = blank.key_text();
        let token = match compare(&key, typed, OUTPUT_FILLERS) {
            Comparison::Right => return right(),
            Comparison::Unsure(doubt) => return Err(doubt.into()),
            Comparison::Wrong(token) => token,
        };
        let reason = match token {
            0 => "программа печатает другое",
            _ if token == tokens(&key, false).len() => {
                "в конце ответа есть лишнее: вывод кончается раньше"
            }
            _ if token == tokens(typed, false).len() => "начало верное, но программа печатает ещё",
            _ => "начало верное, но дальше программа печатает другое",
        };
        self.wrong_at(0, reason, 0, blank.step_of(token))
    }

    fn judge_stop(&self, typed: &str) -> Judged {
        let typed = typed.replace('.', " ");
        let numbers = tokens(&typed, false).into_iter().filter(Token::is_number);
        let numbers: Vec<i16> = numbers.filter_map(|own| own.text().parse().ok()).collect();
        let &[first, second] = &numbers[..] else {
            return Err("в ответе должно быть два числа: столбец и строка".into());
        };
        let cell = |x: i16, y: i16| Point::new(i32::from(x) - 1, i32::from(y) - 1);
        let named = |stem| folded(&typed).find(&folded(stem));
        let order = named("столб").zip(named("строк"));
        let (given, swapped) = match order {
            Some((column, row)) if row < column => (cell(second, first), cell(first, second)),
            _ => (cell(first, second), cell(second, first)),
        };
        let table = &self.runs[0].table;
        let end = table.route.map(|(_, end)| end);
        if end == Some(given) {
            return right();
        }
        if end == Some(swapped) && order.is_none() {
            return Err("ответ верен, если первое число — строка, а второе — столбец".into());
        }

        let mut moves = table.rows.iter().rev().filter_map(|row| {
            let cell = row.cell(&Column::Robot)?;
            Some((row.step, cell))
        });
        let mut leaving = self.blanks[0].step_of(0);
        let was_there = moves.any(|(step, cell)| {
            let is_there = *cell == Cell::Value(place(given));
            leaving = if is_there { leaving } else { step };
            is_there
        });
        let last_move = self.blanks[0].step_of(0);
        match was_there {
            true => self.wrong_at(
                0,
                "Робот побывал в этой клетке, но пошёл дальше",
                0,
                leaving,
            ),
            false if end == Some(swapped) => {
                self.wrong_at(0, "столбец и строка перепутаны местами", 0, last_move)
            }
            false => self.wrong_at(
                0,
                "последний ход приводит Робота в другую клетку",
                0,
                last_move,
            ),
        }
    }

    /// `notes` say what the pupil thinks of each run. They earn nothing, and show where the slip is.
    fn judge_count(&self, typed: &str, notes: &[String]) -> Judged {
        if typed.is_empty() {
            return Ok(TypedVerdict {
                reason: "не написано, сколько было таких запусков".into(),
                is_blank: true,
                ..TypedVerdict::default()
            });
        }
        match compare(&self.blanks[notes.len()].key_text(), typed, COUNT_FILLERS) {
            Comparison::Right => return right(),
            Comparison::Unsure(doubt) => return Err(doubt.into()),
            Comparison::Wrong(_)
                if tokens(typed, false)
                    .iter()
                    .filter(|own| own.is_number())
                    .count()
                    > 1 =>
            {
                return Err("в ответе несколько чисел, а нужно одно".into());
            }
            Comparison::Wrong(_) => {}
        }
        let is_wrong = |(blank, note): (&Blank, &String)| {
            matches!(compare(&blank.key_text(), note, ""), Comparison::Wrong(_))
        };
        let Some(run) = self.blanks.iter().zip(notes).position(is_wrong) else {
            let reason = match notes.iter().any(String::is_empty) {
                true => {
                    "число неверное; если у каждого запуска написать «да» или «нет», будет видно, где ошибка"
                }
                false => "число неверное: пересчитайте, у скольких запусков написано «да»",
            };
            return Ok(TypedVerdict {
                reason: reason.into(),
                ..TypedVerdict::default()
            });
        };
        let step = self.blanks[run].step_of(0);
        let reason = format!("при запуске {} программа печатает другое", run + 1);
        self.wrong(
            0,
            &reason,
            Parting {
                run,
                step,
                blank: run,
            },
        )
    }

    fn judge_table(&self, values: &[String]) -> Judged {
        let mut wrong = Vec::new();
        let mut doubts = Vec::new();
        for (index, (blank, value)) in self.blanks.iter().zip(values).enumerate() {
            let key = blank.key_text();
            // A value may be typed as «s = 5».
            let named = value.rsplit_once('=').filter(|_| !key.contains('='));
            let value = named.map_or(value.as_str(), |(_, value)| value);
            match compare(&key, value, "") {
                Comparison::Right => {}
                Comparison::Unsure(doubt) if !value.is_empty() => {
                    doubts.push(format!("{}: {doubt}", quote(&blank.label)));
                }
                _ => wrong.push(index),
            }
        }
        let all = self.blanks.len();
        let points = |misses: usize| match misses {
            0 => FULL,
            _ => points_for(all - misses, all),
        };
        if points(wrong.len()) != points(wrong.len() + doubts.len()) {
            return Err(doubts.swap_remove(0));
        }
        let Some(&first) = wrong.first() else {
            return right();
        };
        let cells = count(wrong.len(), ["клетка", "клетки", "клеток"]);
        let fault = if values[first].is_empty() {
            "не заполнена"
        } else {
            "заполнена неверно"
        };
        let reason = format!("не сходится: {cells} из {all}; первая из них {fault}");
        self.wrong_at(
            points(wrong.len()),
            &reason,
            first,
            self.blanks[first].step_of(0),
        )
    }

    fn judge_dialogue(&self, typed: &str) -> Judged {
        let lines = &self.blanks[0].key;
        let mut key = Vec::new();
        let mut line_of = Vec::new();
        for (index, (_, text)) in lines.iter().enumerate() {
            key.extend(dialogue_words(text));
            line_of.resize(key.len(), index);
        }
        let typed = dialogue_words(typed);
        if typed == key {
            return right();
        }
        let same = first_difference(&key, &typed);
        let commands = self.program.tree.actors.iter().flat_map(|own| own.builtins);
        let names: Vec<_> = commands.map(|own| own.name).chain(["да нет"]).collect();
        let known = dialogue_words(&names.join("\n"));
        if typed
            .get(same)
            .is_some_and(|word| !word.is_number() && !known.contains(word))
        {
            let line = line_of.get(same).map_or(lines.len(), |index| index + 1);
            return Err(format!(
                "около реплики {line} есть слово, которого исполнитель не знает"
            ));
        }
        let points = points_for(same, key.len().max(typed.len()));
        let Some(&line) = line_of.get(same) else {
            let step = self.runs[0].table.last_step();
            return self.wrong_at(
                points,
                "в конце ответа есть лишнее: диалог кончается раньше",
                0,
                step,
            );
        };
        let reason = match typed.get(same) {
            Some(_) => format!("реплика {} в диалоге другая", line + 1),
            None => format!(
                "начало верное, но диалог продолжается: не хватает реплики {}",
                line + 1
            ),
        };
        self.wrong_at(points, &reason, 0, lines[line].0)
    }

    /// The commands and questions that the program names, for a form to offer.
    pub fn phrases(&self) -> Vec<&'static str> {
        let text = folded(self.program.source.text());
        let commands = self.program.tree.actors.iter().flat_map(|own| own.builtins);
        let named = commands.filter(|own| text.contains(&folded(own.stem())));
        let offered = named.filter(|own| own.parameters.is_empty() && !own.is_for_checkers());
        offered.map(|own| own.name).collect()
    }
}
