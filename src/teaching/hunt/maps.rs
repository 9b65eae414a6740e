//! Maps of both games: read, written and made at random.

use std::sync::Arc;

use super::{Game, MapError, Rules, Solution};
use crate::actors::field::{Maze, Point};
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::source::{Source, Span};

const SOLID: u8 = 1;
const PREY: u8 = 2;
const HUNTER: u8 = 3;
/// The detective's problem allows no more moves.
const MOST_MOVES: u32 = 1000;
/// In a game that is worth playing: the percentage of walls, and the moves that the best hunter needs.
const WORTHY_WALLS: u8 = 30;
pub(super) const WORTHY_MOVES: u32 = 12;

type Read<T> = Result<T, Box<Diagnostic>>;

fn words(line: &str) -> Vec<&str> {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|word| !word.is_empty())
        .collect()
}

fn numbers<const N: usize>(
    source: &Source,
    line: Option<&str>,
    expected: &'static str,
) -> Read<([i32; N], Span)> {
    let span = line.map_or(Span::default(), |line| source.span_of(line));
    let numbers: Option<Vec<i32>> = words(line.unwrap_or_default())
        .iter()
        .map(|word| word.parse().ok().filter(|&number| number > 0))
        .collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    Ok((
        numbers.ok_or_else(|| MapError::Expected(expected).at(span))?,
        span,
    ))
}

impl Game {
    /// The game of a text that is a map, by whichever rules it fits.
    pub fn recognize(source: &Source) -> Option<Self> {
        let read = |rules| Self::read(rules, source, 0).ok();
        read(Rules::Bonus).or_else(|| read(Rules::Detective))
    }

    /// `seed` places the hero or the bonus where the map has none.
    pub fn read(rules: Rules, source: &Source, seed: u64) -> Read<Self> {
        let mut lines = source.text().lines().filter(|line| !words(line).is_empty());
        let (most_moves, [width, height], sizes) = match rules {
            Rules::Detective => {
                let ([moves], _) = numbers(source, lines.next(), "число ходов K")?;
                let ([height, width], sizes) =
                    numbers(source, lines.next(), "два числа: высота и ширина")?;
                (Some(moves as u32), [width, height], sizes)
            }
            Rules::Bonus => numbers(source, lines.next(), "два числа: ширина и высота")
                .map(|(size, sizes)| (None, size, sizes))?,
        };
        let area = crate::actors::field::Field::new(width, height)
            .map_err(|limit| limit.at(sizes))?
            .area();
        let mut solid = Vec::new();
        let mut found = [None; 2];
        let mut last = sizes;
        for y in 0..height {
            let line = lines.next().ok_or_else(|| {
                MapError::RowCount {
                    expected: height as usize,
                }
                .at(last)
            })?;
            last = source.span_of(line);
            // Digits may also stand without spaces between them.
            let row = match words(line).as_slice() {
                [packed] => packed.matches(|_| true).collect(),
                row => row.to_vec(),
            };
            if row.len() != width as usize {
                return Err(MapError::RowLength {
                    expected: width as usize,
                    found: row.len(),
                }
                .at(last)
                .into());
            }
            for (cell, word) in (0..).map(|x| Point::new(x, y)).zip(row) {
                let error = |error: MapError| Err(error.at(source.span_of(word)).into());
                match word.parse::<u8>() {
                    Ok(4..) | Err(_) => return error(MapError::BadCell),
                    Ok(number)
                        if number != SOLID
                            && rules == Rules::Detective
                            && !area.grown(-1).contains(cell) =>
                    {
                        return error(MapError::OpenEdge);
                    }
                    Ok(number @ (PREY | HUNTER))
                        if found[usize::from(number - PREY)].replace(cell).is_some() =>
                    {
                        return error(MapError::Second(number));
                    }
                    Ok(number) => solid.push(number == SOLID),
                }
            }
        }
        if let Some(extra) = lines.next() {
            return Err(MapError::RowCount {
                expected: height as usize,
            }
            .at(source.span_of(extra))
            .into());
        }
        let maze = Maze::new(width, height, |cell| {
            solid[(cell.y * width + cell.x) as usize]
        })
        .map_err(|limit| limit.at(sizes))?;
        let error = match (rules, found) {
            (Rules::Detective, [None, _]) => MapError::Missing(PREY),
            (Rules::Detective, [_, None]) => MapError::Missing(HUNTER),
            (Rules::Detective, _) => MapError::InSight,
            (Rules::Bonus, _) => MapError::NoRoom,
        };
        let game = (rules == Rules::Bonus || error == MapError::InSight)
            .then(|| Self::placed(rules, maze, found, &mut fastrand::Rng::with_seed(seed)));
        let game = game.flatten().ok_or_else(|| error.at(sizes))?;
        Ok(Self {
            most_moves: most_moves.unwrap_or(game.most_moves),
            ..game
        })
    }

    /// Puts whoever has no cell within reach of the other, and not yet caught.
    fn placed(
        rules: Rules,
        maze: Maze,
        [prey, hunter]: [Option<Point>; 2],
        random: &mut fastrand::Rng,
    ) -> Option<Self> {
        let free = maze.free_cells();
        // Enough to walk every corridor several times.
        let most_moves = if rules == Rules::Bonus {
            MOST_MOVES + 10 * free.len() as u32
        } else {
            MOST_MOVES
        };
        let known = prey.or(hunter).or_else(|| {
            crate::base::random::choice(
                random,
                free.into_iter()
                    .filter(|&cell| maze.moves(cell).count() > 1)
                    .collect::<Vec<_>>(),
            )
        })?;
        let game = Self {
            rules,
            maze: Arc::new(maze),
            hunter: known,
            prey: known,
            moves: 0,
            idle_moves: 0,
            most_moves,
        };
        let other = prey.and(hunter).or_else(|| {
            let reached = game.maze.wave(known).into_iter().map(|(cell, _)| cell);
            crate::base::random::choice(
                random,
                reached
                    .filter(|&cell| !game.catches(known, cell))
                    .collect::<Vec<_>>(),
            )
        })?;
        Some(if prey.is_some() {
            Self {
                hunter: other,
                ..game
            }
        } else {
            Self {
                prey: other,
                ..game
            }
        })
        .filter(|game| !game.is_caught())
    }

    /// `walls` is the share of solid cells, in percent. The detective's mazes have the problem's
    /// greatest size.
    pub fn random(rules: Rules, walls: u8, random: &mut fastrand::Rng) -> Self {
        // A detective needs some wall to hide behind, and both games need some room.
        let walls = walls.clamp(if rules == Rules::Detective { 5 } else { 0 }, 60);
        loop {
            let [width, height] = if rules == Rules::Detective {
                [10, 10]
            } else {
                [random.i32(5..=19), random.i32(5..=15)]
            };
            let is_edge = |cell: Point| {
                rules == Rules::Detective
                    && (cell.x % (width - 1) == 0 || cell.y % (height - 1) == 0)
            };
            let maze = Maze::new(width, height, |cell| {
                is_edge(cell) || random.u8(..100) < walls
            });
            if let Some(game) = maze
                .ok()
                .and_then(|maze| Self::placed(rules, maze, [None; 2], random))
            {
                return game;
            }
        }
    }

    /// A random game that the hunter can always win, but not soon.
    pub fn worth_playing(rules: Rules, random: &mut fastrand::Rng) -> Self {
        loop {
            let game = Self::random(rules, WORTHY_WALLS, random);
            let Some(solution) = Solution::of(&game) else {
                continue;
            };
            let cells = game.maze.free_cells();
            let starts = cells
                .iter()
                .flat_map(|&hunter| cells.iter().map(move |&prey| (hunter, prey)))
                .filter(|&(hunter, prey)| {
                    solution.moves_needed(hunter, prey) >= Some(WORTHY_MOVES)
                });
            if let Some((hunter, prey)) = crate::base::random::choice(random, starts.collect()) {
                return Self {
                    hunter,
                    prey,
                    ..game
                };
            }
        }
    }

    /// The map's file, which for the detective is also its input.
    pub fn write(&self) -> String {
        let area = self.maze.field().area();
        let mut text = match self.rules {
            Rules::Detective => {
                format!("{}\n{} {}\n", self.most_moves, area.height(), area.width())
            }
            Rules::Bonus => format!("{} {}\n", area.width(), area.height()),
        };
        for cell in area.cells() {
            let person = [(self.hunter, HUNTER), (self.prey, PREY)]
                .into_iter()
                .find(|&(place, _)| place == cell);
            text.push(char::from(
                b'0' + person.map_or(u8::from(!self.maze.is_free(cell)), |(_, number)| number),
            ));
            text.push(if cell.x == area.last.x { '\n' } else { ' ' });
        }
        text
    }
}
