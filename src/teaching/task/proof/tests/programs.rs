//! Random Robot programs, and small changes to any program.

use fastrand::Rng;

use crate::actors::field::Direction;
use crate::actors::robot::{RobotCommand, side_name};

/// A word may be changed for another of its group.
const ALIKE: [&[&str]; 8] = [
    &["влево", "вправо", "вверх", "вниз", "закрасить"],
    &["слева", "справа", "сверху", "снизу"],
    &["стена", "свободно"],
    &["закрашена", "чистая"],
    &["и", "или"],
    &["0", "1", "2", "3"],
    &["да", "нет"],
    &["<", "<=", "=", "<>", ">", ">="],
];

struct Writer<'r> {
    random: &'r mut Rng,
    /// How often in a hundred a command works with variables or calls.
    data: u8,
    /// The helpers that may be called from here.
    helpers: usize,
}

impl Writer<'_> {
    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.random.usize(..words.len())]
    }

    /// The command to go that way, and the sensors' word for it.
    fn way(&mut self) -> (&'static str, &'static str) {
        let direction = Direction::ALL[self.random.usize(..4)];
        (RobotCommand::Go(direction).name(), side_name(direction))
    }

    fn uses_data(&mut self) -> bool {
        self.random.u8(..100) < self.data
    }

    fn number(&mut self, depth: u8) -> String {
        match self.random.u8(..if depth == 0 { 4 } else { 9 }) {
            0 | 1 => self.pick(&["к", "м"]).into(),
            2 | 3 => self.pick(ALIKE[5]).into(),
            4 => format!("(-{})", self.number(depth - 1)),
            5 | 6 => {
                let sign = self.pick(&["+", "-", "*"]);
                let [left, right] = [(); 2].map(|()| self.number(depth - 1));
                format!("({left} {sign} {right})")
            }
            _ => {
                let name = self.pick(&["mod", "div", "imin", "imax"]);
                let divisor = self.pick(&["2", "3", "3", "м"]);
                format!("{name}({}, {divisor})", self.number(depth - 1))
            }
        }
    }

    fn condition(&mut self, depth: u8) -> String {
        if self.uses_data() {
            let sign = self.pick(ALIKE[7]);
            return match self.random.u8(..5) {
                0 => "ф".into(),
                1 if self.helpers > 0 => format!("ответ({})", self.number(1)),
                2 => format!("0 <= {} {sign} 2", self.number(1)),
                _ => format!("{} {sign} {}", self.number(2), self.number(0)),
            };
        }
        match self.random.u8(..if depth == 0 { 5 } else { 8 }) {
            0..4 => format!("{} {}", self.way().1, self.pick(ALIKE[2])),
            4 => format!("клетка {}", self.pick(ALIKE[3])),
            5 => format!("не ({})", self.condition(depth - 1)),
            _ => {
                let [left, right] = [(); 2].map(|()| self.condition(depth - 1));
                format!("({left}) {} ({right})", self.pick(ALIKE[4]))
            }
        }
    }

    fn with_data(&mut self, depth: u8) -> String {
        match self.random.u8(..12) {
            0 | 1 => format!("ф := {}", self.condition(1)),
            2 | 3 => format!("к := mod({} + 1, 3)", self.number(1)),
            4 => format!("м := {}", self.number(2)),
            5 => format!("утв ({}) или ({})", self.condition(1), self.condition(0)),
            6 => format!("вывод \"к = \", {}, нс", self.number(1)),
            7 | 8 if self.helpers > 1 => {
                let [first, second] = [(); 2].map(|()| self.pick(&["к", "м"]));
                format!("дело({}, {first}, {second})", self.number(1))
            }
            9 | 10 if depth > 0 => {
                let step = self.pick(&["", "", " шаг -1", " шаг 2", " шаг м"]);
                let [from, to] = [(); 2].map(|()| self.number(0));
                let body = self.block(depth - 1);
                format!("нц для к от {from} до {to}{step}\n{body}кц")
            }
            _ => {
                let word = self.pick(&["выход", "выход", "выход", "стоп"]);
                format!("если {} то\n{word}\nвсе", self.condition(0))
            }
        }
    }

    fn command(&mut self, depth: u8) -> String {
        if self.uses_data() {
            return self.with_data(depth);
        }
        let (go, side) = self.way();
        let careful = format!("если {side} свободно то\n{go}\nвсе");
        let inner = depth.saturating_sub(1);
        match self.random.u8(..if depth == 0 { 5 } else { 16 }) {
            0 | 1 => careful,
            2 => go.into(),
            3 | 4 => "закрасить".into(),
            5..10 => {
                let wall = format!(" и {} стена", self.way().1);
                let more = [&wall, &wall, "", " и клетка закрашена"][self.random.usize(..4)];
                let [before, after] = [(); 2].map(|()| self.pick(&["", "", "закрасить\n"]));
                format!("нц пока {side} свободно{more}\n{before}{go}\n{after}кц")
            }
            10 => {
                let condition = self.condition(1);
                format!("нц пока {condition}\n{}{careful}\nкц", self.block(inner))
            }
            11 => format!("нц\n{}кц при {}", self.block(inner), self.condition(1)),
            12 => format!("нц {} раз\n{}кц", self.number(0), self.block(inner)),
            13 => {
                let [first, second] = [(); 2].map(|()| self.condition(0));
                let [a, b, c] = [(); 3].map(|()| self.block(inner));
                format!("выбор\nпри {first}:\n{a}при {second}:\n{b}иначе\n{c}все")
            }
            _ => {
                let [yes, no] = [(); 2].map(|()| self.block(inner));
                format!("если {} то\n{yes}иначе\n{no}все", self.condition(1))
            }
        }
    }

    fn block(&mut self, depth: u8) -> String {
        let count = self.random.u8(1..3 + depth);
        (0..count).map(|_| self.command(depth) + "\n").collect()
    }

    fn contract(&mut self, word: &str) -> String {
        match self.random.u8(..5) {
            0 => format!(
                "{word} ({}) или ({})\n",
                self.condition(0),
                self.condition(0)
            ),
            _ => String::new(),
        }
    }
}

/// `data` in a hundred of its commands work with variables or calls.
pub fn random_program(random: &mut Rng, data: u8) -> String {
    let mut writer = Writer {
        random,
        data,
        helpers: 0,
    };
    let [first, result] = [writer.block(0), writer.condition(1)];
    let function = format!("алг лог ответ(цел к)\nнач\n{first}знач := {result}\nкон\n");
    writer.helpers = 1;
    let contracts = writer.contract("дано") + &writer.contract("надо");
    let own = writer.pick(&["т := н", "т := н", "т := м", "цел х\nт := 1"]);
    let body = writer.block(1);
    let helper =
        format!("алг дело(цел н, аргрез цел м, рез цел т)\n{contracts}нач\n{own}\n{body}кон\n");
    writer.helpers = 2;
    let goal = writer.contract("надо");
    let body = writer.block(2);
    format!(
        "использовать Робот\nцел к = 1, м = 2\nлог ф = нет\n\
         алг\n{goal}нач\n{body}кон\n{helper}{function}"
    )
}

/// An expression over the variables `к` and `м`.
pub fn random_number(random: &mut Rng) -> String {
    let mut writer = Writer {
        random,
        data: 0,
        helpers: 0,
    };
    writer.number(3)
}

/// With one word changed, or one line left out or doubled. It need not compile.
pub fn mutated(text: &str, random: &mut Rng) -> String {
    let mut lines: Vec<Vec<_>> = text.lines().map(|line| line.split(' ').collect()).collect();
    let mut places = Vec::new();
    for (line, words) in lines.iter().enumerate() {
        for (index, word) in words.iter().enumerate() {
            let group = ALIKE.iter().find(|group| group.contains(word));
            places.extend(group.map(|group| (line, index, *group)));
        }
    }
    if let Some((line, index, group)) = random.choice(places) {
        let is_command = group == ALIKE[0];
        match random.u8(..4) {
            0 if is_command => lines[line].clear(),
            1 if is_command => lines.insert(line, lines[line].clone()),
            _ => lines[line][index] = group[random.usize(..group.len())],
        }
    }
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}
