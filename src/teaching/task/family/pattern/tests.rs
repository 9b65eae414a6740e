use fastrand::Rng;

use super::*;
use crate::actors::builder::{Dice, Strategy};
use crate::actors::field::Details;
use crate::base::source::Source;
use crate::teaching::task::FINISH;

fn random_field(random: &mut Rng) -> Field {
    let mut field = Field::new(random.i32(1..7), random.i32(1..5)).unwrap();
    for cell in field.area().cells() {
        for side in Direction::ALL.into_iter().filter(|_| random.u8(..6) == 0) {
            field.set_wall(cell, side, true);
        }
        field.set_painted(cell, random.u8(..8) == 0);
        field.set_marked(cell, random.u8(..4) == 0);
        let upper = (random.u8(..8) == 0).then_some(FINISH);
        field.set_details(
            cell,
            Details {
                upper,
                ..Details::default()
            },
        );
    }
    field.robot = random.choice(Vec::from_iter(field.area().cells())).unwrap();
    if random.u8(..4) == 0 {
        field.with_border()
    } else {
        field
    }
}

/// It need not suit the pattern.
fn random_stretch(pattern: &Pattern, random: &mut Rng) -> Stretch {
    let axis = Axis::ALL[random.usize(..2)];
    let mut line = random.i32(0..pattern.size(axis));
    let mut pieces = Vec::new();
    for _ in 0..[1, 1, 2, 3][random.usize(..4)] {
        let lines = line..line + [1, 1, 2][random.usize(..3)];
        let shift = if random.u8(..4) == 0 {
            random.i32(-2..3)
        } else {
            0
        };
        line = lines.end;
        pieces.push(Piece { lines, shift });
    }
    let least = random.u32(..3);
    let count = match random.u8(..5) {
        0 => Count::SameAs(0),
        1 => Count::Between {
            least,
            most: Some(least + random.u32(..3)),
        },
        _ => Count::Between { least, most: None },
    };
    Stretch {
        axis,
        pieces,
        count,
    }
}

/// A small one with any features, which passes its check.
pub fn random_pattern(random: &mut Rng) -> Pattern {
    let mut pattern = Pattern::new(random_field(random));
    for cell in pattern.field.area().cells() {
        if cell > pattern.field.robot && random.u8(..10) == 0 {
            pattern.starts.push(cell);
        }
        pattern
            .forbidden
            .extend((random.u8(..12) == 0).then_some(cell));
    }
    pattern.starts_in_any_copy = random.bool();
    let turns = Symmetry::ALL.into_iter().skip(1);
    pattern.turns.extend(turns.filter(|_| random.u8(..10) == 0));
    for _ in 0..6 {
        pattern.stretches.push(random_stretch(&pattern, random));
        if pattern.check().is_err() {
            pattern.stretches.pop();
        }
    }
    pattern
}

fn small_choice(pattern: &Pattern, random: &mut Rng) -> Option<Choice> {
    let offsets = (0..40).map(|_| random.u32(..3)).collect();
    pattern.choose(&mut Dice::new(Strategy::Given(offsets), 0))
}

fn read(text: &str, version: u32) -> Result<Pattern, String> {
    Pattern::read(&Source::new("", text), version, false).map_err(|refused| refused.plain())
}

#[test]
fn a_pattern_is_read_back_from_its_text_and_a_choice_from_its_numbers() {
    let mut random = Rng::with_seed(1);
    for _ in 0..1000 {
        let pattern = random_pattern(&mut random);
        assert_eq!(
            read(&pattern.to_string(), 3).as_ref(),
            Ok(&pattern),
            "{pattern}"
        );
        if let Some(choice) = small_choice(&pattern, &mut random) {
            assert!(pattern.offsets(&choice).is_some(), "{pattern}{choice:?}");
        }
    }
}

#[test]
fn one_copy_of_each_piece_is_the_drawing() {
    let mut random = Rng::with_seed(2);
    for _ in 0..1000 {
        let drawn = random_pattern(&mut random);
        let pattern = Pattern {
            starts: vec![drawn.field.robot],
            starts_in_any_copy: true,
            ..drawn
        };
        let copies = pattern
            .stretches
            .iter()
            .map(|own| (0..own.pieces.len()).collect());
        let choice = Choice {
            copies: copies.collect(),
            start: pattern.field.robot,
            turn: 0,
        };
        assert_eq!(
            pattern.build(&choice).unwrap().field,
            pattern.field,
            "{pattern}"
        );
    }
}

/// A proof sees a field only through its seams.
#[test]
fn a_built_field_has_the_walls_of_its_seams_and_no_others() {
    const AROUND: i32 = 30;
    let mut random = Rng::with_seed(3);
    for _ in 0..300 {
        let pattern = random_pattern(&mut random);
        let Some(choice) = small_choice(&pattern, &mut random) else {
            continue;
        };
        let field = pattern
            .build(&Choice {
                turn: 0,
                ..choice.clone()
            })
            .unwrap()
            .field;
        let layout = pattern.layout(&choice.copies).unwrap();
        let drawn = |axis, index: i32| match layout.lines(axis).get(index as usize) {
            Some(placed) => placed.line,
            None if index < 0 => index,
            None => index - layout.lines(axis).len() as i32 + pattern.size(axis),
        };
        let seams = Axis::ALL.map(|axis| {
            let seam = |index| pattern.seam(axis, drawn(axis, index - 1), drawn(axis, index));
            Vec::from_iter((0..=layout.lines(axis).len() as i32).map(seam))
        });
        let moved = |axis: Axis, placed: Point| {
            let passed = seams[axis as usize]
                .iter()
                .take((axis.of(placed) + 1).max(0) as usize);
            axis.cell(0, -passed.map(|seam| seam.shift).sum::<i32>())
        };
        let real = |placed| placed + moved(Axis::Columns, placed) + moved(Axis::Rows, placed);

        for axis in Axis::ALL {
            for (index, seam) in (0..).zip(&seams[axis as usize]) {
                for across in -AROUND..AROUND {
                    let placed = axis.cell(index, across);
                    let cell = real(placed) - real(choice.start) + field.robot;
                    let line = drawn(axis.other(), across);
                    let is_walled = seam.walls.contains(&(line - seam.shift));
                    assert_eq!(
                        field.wall(cell, axis.front()),
                        is_walled,
                        "{pattern}{choice:?}"
                    );
                    let origin = axis.cell(drawn(axis, index), line);
                    assert_eq!(field.is_marked(cell), pattern.field.is_marked(origin));
                }
            }
        }
    }
}

/// The field of these drawn columns and rows, by the rule of formats 1 and 2.
fn stretched_as_released(drawn: &Field, [columns, rows]: &[Vec<i32>; 2]) -> Field {
    let mut field = Field::new(columns.len() as i32, rows.len() as i32).unwrap();
    let origin = |cell: Point| {
        Some(Point::new(
            *columns.get(cell.x as usize)?,
            *rows.get(cell.y as usize)?,
        ))
    };
    for cell in field.area().cells() {
        let from = origin(cell).unwrap();
        let is_inside_copies = |side| origin(cell.step(side)) == Some(from);
        for side in Direction::ALL {
            if drawn.wall(from, side) && !is_inside_copies(side) {
                field.set_wall(cell, side, true);
            }
        }
        field.set_painted(cell, drawn.is_painted(from));
        field.set_marked(cell, drawn.is_marked(from));
        let is_first = !is_inside_copies(Direction::Left) && !is_inside_copies(Direction::Up);
        if from != drawn.robot || is_first {
            field.set_details(cell, drawn.details(from));
        }
        if from == drawn.robot && is_first {
            field.robot = cell;
        }
    }
    if drawn.has_border() {
        field.with_border()
    } else {
        field
    }
}

#[test]
fn a_drawing_in_an_earlier_format_gives_the_same_field_for_the_same_case() {
    let mut random = Rng::with_seed(4);
    for _ in 0..1000 {
        let drawn = Pattern::new(random_field(&mut random));
        let (mut lines, mut offsets, mut placed) = (Vec::new(), Vec::new(), [vec![], vec![]]);
        for (axis, noun) in Axis::ALL.into_iter().zip(["столбец", "Строка"]) {
            for line in 0..drawn.size(axis) {
                let mut count = 1;
                if random.bool() {
                    let least = u32::from(line == axis.of(drawn.field.robot));
                    let offset = random.u32(..3);
                    let bound = ["".into(), format!(" до {}", least + offset)];
                    lines.push(format!(
                        "{noun} {}: от {least}{}",
                        line + 1,
                        bound[random.usize(..2)]
                    ));
                    offsets.push(offset);
                    count = least + offset;
                }
                placed[axis as usize].extend((0..count).map(|_| line));
            }
        }
        random.shuffle(&mut lines);
        let text = format!("{drawn}{}", lines.join("\n"));
        let pattern = read(&text, 1).unwrap();
        let choice = pattern
            .choose(&mut Dice::new(Strategy::Given(offsets), 0))
            .unwrap();
        let expected = stretched_as_released(&drawn.field, &placed);
        assert_eq!(pattern.build(&choice).unwrap().field, expected, "{text}");
    }
}

/// The rows of a borderless drawing, divided by `/`.
fn drawing(rows: &str) -> String {
    format!("граница: нет\n{}\n", rows.replace('/', "\n"))
}

#[test]
fn a_piece_takes_along_the_walls_that_belong_to_it() {
    for (drawn, offsets, expected) in [
        // The teeth of a comb.
        (
            "+-+-+/|@  |/+ + +/столбцы 1-2: от 1",
            &[1][..],
            "+-+-+-+-+/|@  |   |/+ + + + +",
        ),
        // A barrier stays at the end.
        (
            "+ +-+ +/ @    |/+ + + +/столбцы 2-3: от 1, в любом порядке",
            &[2, 1, 0, 0],
            "+ + +-+-+/ @      |/+ + + + +",
        ),
        // A wall between two kinds goes with the later one.
        (
            "+ + + +/ @  |/+ + + +/столбцы 2, 3: ровно 3, в любом порядке",
            &[1, 1, 0],
            "+ + + + +/ @| |/+ + + + +",
        ),
        // A riser before its tread, and after it.
        (
            "+-+ +/ @|/+ +-+/столбец 2: от 1, лесенкой вниз",
            &[1],
            "+-+ + +/ @|/+ +-+ +/    |/+ + +-+",
        ),
        (
            "+-+ +/ @|/+ +-+/столбец 1: от 1, лесенкой вниз",
            &[1],
            "+-+ + +/ @|/+ +-+ +/    |/+ + +-+",
        ),
        // A room keeps its walls where the columns beside them are absent.
        (
            "+-+-+-+/|  @  |/+-+-+-+/столбец 1: от 0/столбец 3: от 0",
            &[],
            "+-+/|@|/+-+",
        ),
    ] {
        let pattern = read(&drawing(drawn), 3).unwrap();
        let choice = pattern
            .choose(&mut Dice::new(Strategy::Given(offsets.into()), 0))
            .unwrap();
        let built = Pattern::new(pattern.build(&choice).unwrap().field);
        assert_eq!(
            built.to_string(),
            read(&drawing(expected), 3).unwrap().to_string(),
            "{drawn}"
        );
    }
}

const ROOM: &str = "+-+-+-+-+/|@      |/+ + + + +/|       |/+-+-+-+-+/";

#[test]
fn a_line_is_understood_as_a_teacher_may_type_it() {
    for (typed, plain) in [
        (
            "Столбцы 2–3 повторяются вместе, от 2 раз.",
            "столбцы 2-3: от 2",
        ),
        (
            "столбец 2 или 3: в любом порядке ; проходы",
            "столбцы 2, 3: от 1, в любом порядке",
        ),
        (
            "ряд 2 : Лесенкой влево на 2 клетки",
            "строка 2: от 1, лесенкой влево на 2",
        ),
        (
            "столбец 2/строка 2: столько же как столбец 2",
            "столбец 2: от 1/строка 2: столько же, сколько столбец 2",
        ),
        ("Повороты: 0° или 90°", "поворот: 0, 90"),
    ] {
        let written = read(&drawing(&format!("{ROOM}{typed}")), 3)
            .unwrap()
            .to_string();
        assert!(
            written.ends_with(&format!("+\n{}\n", plain.replace('/', "\n"))),
            "{written}"
        );
    }
}

#[test]
fn each_slip_gets_its_own_message() {
    for (lines, message) in [
        ("столбец два: от 1", "растяжение записано не так"),
        ("столбец 2: много", "растяжение записано не так"),
        ("столбцы 3-2: от 1", "первое число больше второго"),
        ("столбец 2: от 5 до 3", "первое число больше второго"),
        ("столбцы 4-5: от 1", "такого столбца на рисунке нет"),
        ("строка 0: от 1", "такой строки на рисунке нет"),
        ("столбцы 2-3/столбец 3", "этот столбец уже повторяется"),
        ("столбцы 2 и 4: от 1", "как повторяются части этого списка"),
        ("столбцы 2 и 4: в любом порядке", "должны стоять рядом"),
        ("столбец 2: в любом порядке", "чередовать нечего"),
        ("столбец 2: от 1, ровно 3", "указано дважды"),
        ("столбец 2: столько же", "с чем совпадает длина"),
        (
            "столбец 2: столько же, сколько столбец 3/столбец 3",
            "не повторяется",
        ),
        ("столбец 2: лесенкой вправо", "лесенка записана не так"),
        (
            "столбцы 2-3: в любом порядке, лесенкой вниз",
            "какая из частей — ступень",
        ),
        ("столбец 2: лесенкой вниз/строка 2", "и столбцы, и строки"),
        (
            "граница: есть/столбец 2: лесенкой вниз",
            "только на поле без границы",
        ),
        ("столбцы 1-2: от 0", "здесь стоит Робот"),
        ("старт: где угодно", "где стоит Робот"),
        ("поворот: 45", "как повёрнуто поле"),
    ] {
        let refusal = read(&drawing(&format!("{ROOM}{lines}")), 3).unwrap_err();
        assert!(refusal.contains(message), "{lines}: {refusal}");
    }
}

#[test]
fn an_earlier_format_asks_for_format_3() {
    let lines = [
        "столбцы 2-3",
        "столбец 2: лесенкой вниз",
        "старт: в любой копии",
        "поворот: любой",
    ];
    let signs = ["@ @", "@ !"].map(|signs| ROOM.replace("@  ", signs));
    for text in lines
        .map(|line| format!("{ROOM}{line}"))
        .into_iter()
        .chain(signs)
    {
        assert!(read(&drawing(&text), 3).is_ok(), "{text}");
        assert!(
            read(&drawing(&text), 2)
                .unwrap_err()
                .contains("только в формате 3"),
            "{text}"
        );
    }
}

#[test]
fn a_field_past_the_limit_is_not_made() {
    for line in [
        "столбцы 2-3: ровно 65535, в любом порядке",
        "столбец 2: от 3, лесенкой вниз на 999",
    ] {
        let pattern = read(&drawing(&format!("{ROOM}{line}")), 3).unwrap();
        let mut dice = Dice::new(Strategy::Random, 0);
        assert!(
            pattern
                .choose(&mut dice)
                .and_then(|choice| pattern.build(&choice))
                .is_none()
        );
        assert!(dice.draws.len() <= limits::FIELD_SIDE + 1);
    }
}
