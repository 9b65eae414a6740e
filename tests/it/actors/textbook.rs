//! The final field of each textbook program, on its own field and on others.

use crate::harness::TestDir;

/// The Robot's cell and the painted ones, as `x, y` of a `.fil` file.
pub type End = ((i32, i32), Vec<(i32, i32)>);

pub fn end_of(dir: &TestDir, program: &str, options: &str) -> End {
    dir.alg(&format!(
        "run ex/{program}.alg --strict --save-field end.fil {options}"
    ))
    .exits(0);
    let saved = dir.read("end.fil");
    let rows = saved.lines().filter(|line| !line.starts_with(';'));
    let rows: Vec<Vec<i32>> = rows
        .map(|line| {
            line.split(' ')
                .map_while(|word| word.parse().ok())
                .collect()
        })
        .collect();
    (
        (rows[1][0], rows[1][1]),
        rows[2..]
            .iter()
            .filter(|row| row[3] == 1)
            .map(|row| (row[0], row[1]))
            .collect(),
    )
}

/// A field of `width` by 3 cells, with the Robot and the cells' wall codes as in a `.fil` file.
fn on_field(program: &str, width: i32, (x, y): (i32, i32), walls: &[(i32, i32, u8)]) -> End {
    let cells: String = walls
        .iter()
        .map(|(x, y, code)| format!("{x} {y} {code} 0 0 0\n"))
        .collect();
    let dir = TestDir::with_examples();
    dir.put("f.fil", format!("{width} 3\n{x} {y}\n{cells}"));
    end_of(&dir, &format!("textbook/{program}"), "--field f.fil")
}

/// `=` has a ceiling, `^` an opening, and `T` a dead end.
fn in_corridor(program: &str, plan: &str) -> End {
    let cells = (0..).zip(plan.chars()).flat_map(|(x, cell)| {
        [
            (x, 1, if cell == '=' { 12 } else { 4 }),
            (x, 0, if cell == 'T' { 3 } else { 0 }),
        ]
    });
    on_field(
        program,
        plan.len() as i32 + 1,
        (0, 1),
        &cells.collect::<Vec<_>>(),
    )
}

#[test]
fn corridors() {
    for plan in ["=", "T", "=^T=", "TT==T=T", "^^="] {
        let cells = |kinds: &str, y| {
            (0..)
                .zip(plan.chars())
                .filter(|(_, cell)| kinds.contains(*cell))
                .map(|(x, _)| (x, y))
                .collect::<Vec<_>>()
        };
        let exit = (plan.len() as i32, 1);
        assert_eq!(in_corridor("a21", plan), (exit, cells("=^T", 1)));
        assert_eq!(in_corridor("a26", plan), (exit, cells("^T", 1)));
        assert_eq!(in_corridor("a27", plan), (exit, cells("^T", 0)));
        if !plan.contains('^') {
            assert_eq!(in_corridor("a27-assert", plan), (exit, cells("T", 0)));
        }
    }
}

#[test]
fn mazes() {
    let walls = [(1, 1, 1), (3, 1, 4), (4, 1, 4)];
    for (start, after_one_step) in [
        ((0, 0), (0, 0)),
        ((5, 2), (0, 0)),
        ((3, 2), (0, 2)),
        ((2, 1), (0, 0)),
    ] {
        assert_eq!(on_field("a22", 6, start, &walls), ((0, 0), vec![]));
        assert_eq!(on_field("a24", 6, start, &walls), ((0, 0), vec![]));
        assert_eq!(on_field("a23", 6, start, &walls), (after_one_step, vec![]));
    }
}

#[test]
fn the_room_of_two_cells() {
    let room = [(0, 1, 12), (1, 1, 14)];
    assert_eq!(on_field("a25", 3, (0, 1), &room), ((1, 1), vec![]));
    assert_eq!(on_field("a25", 3, (1, 1), &room), ((0, 1), vec![]));
}

#[test]
fn leaving_a_cell() {
    for (walls, left_to, petya) in [
        (0, (1, 0), (1, 1)),
        (8, (2, 1), (1, 2)),
        (10, (1, 2), (0, 2)),
        (14, (0, 1), (0, 1)),
    ] {
        let ends =
            ["a28", "a29", "a30"].map(|program| on_field(program, 3, (1, 1), &[(1, 1, walls)]).0);
        assert_eq!(ends, [left_to, left_to, petya]);
    }
}

#[test]
fn each_program_on_its_own_field() {
    let dir = TestDir::with_examples();
    let pictures: String = (21..=30)
        .map(|number| {
            format!(
                "А{number}\n{}\n",
                dir.alg(&format!("ex/textbook/a{number}.alg"))
                    .exits(0)
                    .stderr
            )
        })
        .collect();
    insta::assert_snapshot!(pictures);
}

#[test]
fn shipped_programs_are_standard() {
    let dir = TestDir::with_examples();
    let listing = dir.alg("examples").stdout;
    let programs: Vec<_> = listing
        .split_whitespace()
        .filter(|word| word.ends_with(".alg"))
        .map(|path| format!("ex/{path}"))
        .collect();
    assert!(programs.len() >= 11);
    dir.alg(&format!("fmt --check {}", programs.join(" ")))
        .exits(0);
    let checked = dir
        .alg(&format!(
            "check --strict --message-format short {}",
            programs.join(" ")
        ))
        .exits(0);
    assert_eq!(checked.stderr, "");
}
