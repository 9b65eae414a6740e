//! A field in characters: four columns and two lines to a cell.

use anstyle::{Ansi256Color, AnsiColor, Style};
use unicode_width::UnicodeWidthChar;

use super::{GridScene, Ink, Sign};
use crate::actors::field::Direction::*;
use crate::actors::field::{Area, Point};

pub const CELL_WIDTH: i32 = 4;
pub const CELL_HEIGHT: i32 = 2;

/// By the walls that meet: 1 left, 2 right, 4 down, 8 up.
const CORNERS: [char; 16] = [
    '·', '─', '─', '─', '│', '┐', '┌', '┬', '│', '┘', '└', '┴', '│', '┤', '├', '┼',
];

pub const fn plain(glyph: char, ink: Ink) -> Sign {
    Sign {
        glyph,
        ink,
        meaning: "",
    }
}

pub const BLANK: Sign = plain(' ', Ink::Plain);

pub fn signs(scene: &GridScene, area: Area) -> Vec<Vec<Sign>> {
    let field = scene.field;
    let sides = scene.side_signs();
    let side = |cell, side, glyph| {
        let wall = if field.wall(cell, side) {
            plain(glyph, Ink::Wall)
        } else {
            BLANK
        };
        (wall, sides.get(&(cell, side)).copied())
    };
    let mut lines = Vec::new();
    for y in area.first.y..=area.last.y + 1 {
        let mut rule = Vec::new();
        let mut row = Vec::new();
        for cell in (area.first.x..=area.last.x + 1).map(|x| Point::new(x, y)) {
            let walls = [
                field.wall(cell.step(Left), Up),
                field.wall(cell, Up),
                field.wall(cell, Left),
                field.wall(cell.step(Up), Left),
            ];
            let corner: usize = (0..4).filter(|&bit| walls[bit]).map(|bit| 1 << bit).sum();
            rule.push(plain(
                CORNERS[corner],
                if corner == 0 { Ink::Faint } else { Ink::Wall },
            ));
            let (top, on_top) = side(cell, Up, '─');
            let (left, on_left) = side(cell, Left, '│');
            row.push(on_left.unwrap_or(left));
            if cell.x <= area.last.x {
                let flank = on_top.map_or(top, |sign| Sign {
                    ink: sign.ink,
                    ..top
                });
                rule.extend([flank, on_top.unwrap_or(top), flank]);
                row.extend(inside(scene, cell));
            }
        }
        lines.push(rule);
        if y <= area.last.y {
            lines.push(row);
        }
    }
    lines
}

fn inside(scene: &GridScene, cell: Point) -> [Sign; 3] {
    let field = scene.field;
    let details = scene.field.details(cell);
    let ground = if field.is_painted(cell) {
        scene.paint
    } else {
        BLANK
    };
    let letter = |letter: Option<char>| {
        letter.map(|letter| {
            plain(
                if letter.width() == Some(1) {
                    letter
                } else {
                    '?'
                },
                Ink::Plain,
            )
        })
    };
    let error = scene.flaws.get(&cell).copied();
    let extras = [
        error,
        letter(details.upper),
        letter(details.lower),
        (field.is_marked(cell) && error.is_none()).then_some(Sign::MARK),
        (details.radiation > 0.0).then_some(Sign::RADIATION),
    ];
    let mut extras = extras.into_iter().flatten();
    let middle = scene
        .signs
        .get(&cell)
        .copied()
        .or_else(|| extras.next())
        .unwrap_or(ground);
    // One place is always left to show the paint.
    let left = extras.next().unwrap_or(ground);
    [
        left,
        middle,
        extras.next().filter(|_| ground == BLANK).unwrap_or(ground),
    ]
}

fn style(ink: Ink) -> Style {
    match ink {
        Ink::Plain => Style::new(),
        Ink::Faint => Style::new().dimmed(),
        Ink::Wall => Style::new().bold(),
        Ink::Paint => AnsiColor::Green.on_default(),
        Ink::Robot => AnsiColor::Blue.on_default().bold(),
        Ink::Trail => AnsiColor::Cyan.on_default(),
        Ink::Alert => AnsiColor::Red.on_default().bold(),
        Ink::Asked => AnsiColor::Magenta.on_default().bold(),
        Ink::Own(fore, back) => Ansi256Color(fore).on(Ansi256Color(back)),
    }
}

fn inked(text: &str, ink: Ink) -> String {
    format!("{0}{text}{0:#}", style(ink))
}

/// What each sign in the lines means.
pub fn legend(lines: &[Vec<Sign>]) -> Vec<Sign> {
    let mut legend: Vec<Sign> = Vec::new();
    for &sign in lines
        .iter()
        .flatten()
        .filter(|sign| !sign.meaning.is_empty())
    {
        if legend.iter().all(|known| known.meaning != sign.meaning) {
            legend.push(sign);
        }
    }
    legend.sort_by_key(|sign| sign.ink != Ink::Robot);
    legend
}

/// With colour codes.
pub fn coloured(lines: &[Vec<Sign>]) -> String {
    let mut text = String::new();
    for line in lines {
        let length = line
            .iter()
            .rposition(|sign| sign.glyph != ' ')
            .map_or(0, |last| last + 1);
        let runs = line[..length].chunk_by(|a, b| a.ink == b.ink);
        text.extend(runs.map(|run| {
            inked(
                &String::from_iter(run.iter().map(|sign| sign.glyph)),
                run[0].ink,
            )
        }));
        text.push('\n');
    }
    text
}

/// The picture with colour codes, its legend, and a note if it is not the whole.
pub fn picture(scene: &GridScene, area: Area) -> String {
    let lines = signs(scene, area);
    let mut text = coloured(&lines);
    let legend: Vec<_> = legend(&lines)
        .iter()
        .map(|sign| {
            format!(
                "{} {}",
                inked(&sign.glyph.to_string(), sign.ink),
                sign.meaning
            )
        })
        .collect();
    text += &(legend.join("   ") + "\n");
    if area != scene.extent() {
        let first = area.first + Point::new(1, 1);
        let last = area.last + Point::new(1, 1);
        text += &format!(
            "показана часть поля: столбцы с {} по {}, строки с {} по {}\n",
            first.x, last.x, first.y, last.y
        );
    }
    text
}
