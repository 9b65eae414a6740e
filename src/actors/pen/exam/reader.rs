//! Reads the commands of the notation, and writes them as a KuMir program.

use std::collections::BTreeSet;

use super::tokens::Token;

const DEEPEST_LOOP: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Actor {
    Turtle,
    Drawer,
}

enum Command {
    Repeat(String),
    End,
    Move(Actor, String),
    Turn(String),
    Pen(Actor, String),
}

/// The commands that follow each other from some token on.
pub struct Reader<'a> {
    pub rest: &'a [Token],
    commands: Vec<Command>,
    depth: usize,
    /// The letters that stand for unknown numbers.
    unknowns: BTreeSet<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn read(tokens: &'a [Token]) -> Self {
        let mut reader = Self {
            rest: tokens,
            commands: Vec::new(),
            depth: 0,
            unknowns: BTreeSet::new(),
        };
        let has_frame = reader.take(&["начало"]).is_some();
        loop {
            let before = reader.rest;
            reader.take(&[";", ","]);
            let Some(command) = reader.command() else {
                reader.rest = before;
                break;
            };
            reader.commands.push(command);
        }
        if has_frame {
            reader.take(&["конец"]);
        }
        reader
    }

    fn take_if(&mut self, fits: impl Fn(&Token) -> bool) -> Option<&'a str> {
        let (token, rest) = self.rest.split_first().filter(|(token, _)| fits(token))?;
        self.rest = rest;
        Some(&token.text)
    }

    fn take(&mut self, words: &[&str]) -> Option<&'a str> {
        self.take_if(|token| words.contains(&token.text.as_str()))
    }

    fn operand(&mut self) -> Option<&'a str> {
        if let Some(number) = self.take_if(Token::is_number) {
            return Some(number);
        }
        let name = self.take_if(Token::is_letter)?;
        self.unknowns.insert(name);
        Some(name)
    }

    /// Such as `-3` or `2 * x + 1`.
    fn value(&mut self) -> Option<String> {
        let minus = self.take(&["-"]).unwrap_or_default();
        let mut value = format!("{minus}{}", self.operand()?);
        while let Some(sign) = self.take(&["+", "-", "*", "/"]) {
            value += &format!(" {sign} {}", self.operand()?);
        }
        Some(value)
    }

    fn command(&mut self) -> Option<Command> {
        Some(match self.take_if(|_| true)? {
            "повтори" | "повторить" if self.depth < DEEPEST_LOOP => {
                let count = self.value()?;
                let times = self.take(&["раз", "раза"]);
                self.take(&["["]).or(times)?;
                self.depth += 1;
                Command::Repeat(count)
            }
            end @ ("]" | "конец") if self.depth > 0 => {
                // In `КОНЕЦ ПОВТОРИ` no count follows.
                if end == "конец" && !starts_loop(self.rest) {
                    self.take(&["повтори"]);
                }
                self.depth -= 1;
                Command::End
            }
            way @ ("вперед" | "назад") => {
                Command::Move(Actor::Turtle, format!("{way}({})", self.value()?))
            }
            "направо" | "вправо" => {
                Command::Turn(format!("вправо({})", self.value()?))
            }
            "налево" | "влево" => Command::Turn(format!("влево({})", self.value()?)),
            "сместиться" => Command::Move(Actor::Drawer, self.shift()?),
            verb @ ("поднять" | "опустить") => match self.take(&["хвост", "перо"])?
            {
                "хвост" => Command::Pen(Actor::Turtle, format!("{verb} хвост")),
                _ => Command::Pen(Actor::Drawer, format!("{verb} перо")),
            },
            _ => return None,
        })
    }

    fn shift(&mut self) -> Option<String> {
        let target = match self.take(&["на", "в"])? {
            "на" => "на вектор",
            _ => "в точку",
        };
        self.take(&["вектор", "точку"]);
        self.take(&["("])?;
        let x = self.value()?;
        self.take(&[",", ";"])?;
        let y = self.value()?;
        self.take(&[")"])?;
        Some(format!("сместиться {target}({x}, {y})"))
    }

    /// Absent unless the commands are a whole drawing of one actor.
    pub fn actor(&self) -> Option<Actor> {
        let actor = |command: &Command| match command {
            Command::Move(actor, _) | Command::Pen(actor, _) => Some(*actor),
            Command::Turn(_) => Some(Actor::Turtle),
            Command::Repeat(_) | Command::End => None,
        };
        let actors: BTreeSet<_> = self.commands.iter().filter_map(actor).collect();
        let is_move = |command: &Command| matches!(command, Command::Move(..));
        let is_whole = self.depth == 0 && self.commands.len() > 1 && actors.len() == 1;
        actors
            .first()
            .copied()
            .filter(|_| is_whole && self.commands.iter().any(is_move))
    }

    /// At the exam the line is drawn from the start, and in KuMir it is not.
    fn lowering(&self, actor: Actor) -> Option<&'static str> {
        let is_pen = |command: &Command| matches!(command, Command::Pen(..));
        match actor {
            Actor::Turtle if !is_pen(&self.commands[0]) => Some("опустить хвост"),
            Actor::Drawer if !self.commands.iter().any(is_pen) => Some("опустить перо"),
            _ => None,
        }
    }

    pub fn program(&self, actor: Actor) -> String {
        let name = match actor {
            Actor::Turtle => "Черепаха",
            Actor::Drawer => "Чертежник",
        };
        let mut text = format!("использовать {name}\nалг\nнач\n");
        let mut write = |depth: usize, line: &str| {
            text += &format!("{}{line}\n", "  ".repeat(depth + 1));
        };
        if !self.unknowns.is_empty() {
            let names = Vec::from_iter(self.unknowns.iter().copied()).join(", ");
            write(0, &format!("цел {names}"));
            write(0, &format!("ввод {names}"));
        }
        if let Some(line) = self.lowering(actor) {
            write(0, line);
        }
        let mut depth = 0;
        for command in &self.commands {
            match command {
                Command::Repeat(count) => {
                    write(depth, &format!("нц {count} раз"));
                    depth += 1;
                }
                Command::End => {
                    depth -= 1;
                    write(depth, "кц");
                }
                Command::Move(_, line) | Command::Turn(line) | Command::Pen(_, line) => {
                    write(depth, line)
                }
            }
        }
        text + "кон\n"
    }
}

pub fn starts_loop(tokens: &[Token]) -> bool {
    matches!(tokens, [word, count, ..] if word.text == "повтори" && (count.is_number() || count.is_letter()))
}
