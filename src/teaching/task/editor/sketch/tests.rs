use std::collections::BTreeSet;

use super::*;
use crate::actors::builder::{Dice, Strategy};
use crate::actors::field::Direction;
use crate::base::sliced::Sliced;
use crate::base::source::Source;
use crate::teaching::task::editor::review::Review;
use crate::teaching::task::editor::{Draft, Finding, Stage, TaskEdit, TaskKind, TaskText};
use crate::teaching::task::pattern::{Axis, Pattern, RICH_VERSION};

const STAIRCASE: &str = "
+   +   +   +   +   +   +   +   +
 @*   *
+---+---+   +   +   +   +   +   +
        | *   *
+   +   +---+---+   +   +   +   +
                | *   *
+   +   +   +   +---+---+   +   +
                        | *   *
+   +   +   +   +   +   +---+---+";

const UNEVEN_STAIRCASE: &str = "
+   +   +   +   +   +   +   +   +
 @*   *
+---+---+   +   +   +   +   +   +
        | *
+   +   +---+   +   +   +   +   +
            | *   *   *
+   +   +   +---+---+---+   +   +
                        | *   *
+   +   +   +   +   +   +---+---+";

const TURNING_STAIRCASE: &str = "
+   +   +   +   +   +   +   +
                        | @
+   +   +   +   +---+---+   +
                |
+   +   +---+---+   +   +   +
        |
+---+---+   +   +   +   +   +
| *   *
+---+---+   +   +   +   +   +
        | *   *
+   +   +---+---+   +   +   +
                | *   *
+   +   +   +   +---+---+   +";

const TWO_GAPS: &str = "
+---+---+   +   +---+---+---+
 @*   *           *   *   * |
+   +   +   +   +   +   +   +
                          * |
+   +   +   +   +   +   +   +

+   +   +   +   +   +   +   +
                          * |
+   +   +   +   +   +   +   +
                          * |
+   +   +   +   +   +   +   +";

const THREE_WALLS: &str = "
+   +   +   +   +
  @
+---+---+---+   +
|           | *
+   +   +   +   +
|           | *
+   +   +   +   +
            | *
+   +   +   +   +";

const SHELF: &str = "
+---+---+---+---+
| @
+   +   +   +   +
| *   *
+---+---+   +   +
|
+   +   +   +   +";

const MANY_GAPS: &str = "
+---+   +---+---+   +   +---+   +---+
 @*       *   *           *       *
+   +   +   +   +   +   +   +   +   +";

const ROOM: &str = "
+---+---+---+---+---+
| *               * |
+   +   +   +   +   +
|         @         |
+   +   +   +   +   +
|                   |
+   +   +   +   +   +
| *               * |
+---+---+---+---+---+";

const SNAKE: &str = "
+   +   +   +   +   +   +   +
| *
+   +   +   +---+---+---+   +
| *         | *   *   * |
+   +   +   +   +   +   +   +
| *         |         * | @
+   +   +   +   +   +   +   +
| *   *   * |
+---+---+---+   +   +   +   +";

const COMB: &str = "
+---+---+---+---+---+---+---+---+
| @   * |     * |     * |     * |
+   +   +   +   +   +   +   +   +
|       |       |       |       |
+   +   +   +   +   +   +   +   +";

const ALL: [&str; 10] = [
    STAIRCASE,
    UNEVEN_STAIRCASE,
    TURNING_STAIRCASE,
    TWO_GAPS,
    THREE_WALLS,
    SHELF,
    MANY_GAPS,
    ROOM,
    SNAKE,
    COMB,
];

fn field(picture: &str) -> Field {
    Field::read(&Source::new("", &format!("граница: нет{picture}"))).unwrap()
}

fn sketch(picture: &str) -> Sketch {
    Sketch::of_field(&field(picture)).unwrap()
}

fn review(sketch: &Sketch, commands: &str) -> Review {
    let mut draft = Draft::new(TaskKind::Robot).unwrap();
    draft.put_sketch(sketch).unwrap();
    let (place, text) = (TaskText::Solution, format!("алг\nнач\n{commands}\nкон"));
    let draft = draft.edited(TaskEdit::Type { place, text }).unwrap();
    assert!(matches!(draft.stage(), Stage::Sketch(..)));
    let mut work = Sliced::new(async move { draft.review().await });
    work.advance(|| true).unwrap()
}

/// Its points, and whether it is proved.
fn judged(sketch: &Sketch, commands: &str) -> (u8, bool) {
    match review(sketch, commands).finding {
        Finding::Judged { verdict, .. } => (verdict.points(), verdict.is_proved()),
        Finding::Fault(fault) => panic!("{}", fault.plain()),
        _ => panic!("not judged"),
    }
}

/// Each with a few cells in each stretch, at every start that these numbers reach.
fn small_fields(patterns: &[Pattern]) -> Vec<Figure> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut figures = Vec::new();
    for pattern in patterns.iter().cycle().take(100) {
        assert_eq!(pattern.check(), Ok(()), "{pattern}");
        let offsets = Vec::from_iter((0..20).map(|_| random.u32(..3)));
        let choice = pattern.choose(&mut Dice::new(Strategy::Given(offsets), 0));
        let built = choice.and_then(|choice| pattern.build(&choice));
        figures.extend(built.map(|own| Figure::of(&own.field)));
    }
    figures
}

fn walls(figure: &Figure) -> [usize; 2] {
    Axis::ALL.map(|axis| figure.cells(Thing::Wall(axis)).count())
}

#[test]
fn pictures_are_taken_as_an_exam_means_them() {
    let mut told = String::new();
    for picture in ALL {
        let taken = sketch(picture).interpret();
        let patterns = &taken.proposal.patterns;
        told += &format!(
            "== {:?} of {:?}, {}\n",
            taken.reading,
            taken.readings,
            patterns.len()
        );
        for pattern in patterns.iter().rev().take(2) {
            told += &pattern.to_string();
        }
    }
    insta::assert_snapshot!(told);
}

#[test]
fn the_three_shapes_prove_a_real_loop_and_refute_a_counted_one() {
    let shapes = [
        (
            STAIRCASE,
            "нц пока снизу стена; закрасить; вправо; закрасить; вправо; вниз; кц",
            "нц 4 раз; закрасить; вправо; закрасить; вправо; вниз; кц",
        ),
        (
            TWO_GAPS,
            "нц пока справа свободно; если сверху стена то закрасить все; вправо; кц
             нц пока справа стена; закрасить; вниз; кц; нц пока справа свободно; вниз; кц
             нц пока справа стена; закрасить; вниз; кц",
            "нц 6 раз; если сверху стена то закрасить все; вправо; кц
             нц 5 раз; если справа стена то закрасить все; вниз; кц",
        ),
        (
            SHELF,
            "нц пока снизу свободно; вниз; кц; нц пока снизу стена; закрасить; вправо; кц",
            "вниз; нц 2 раз; закрасить; вправо; кц",
        ),
    ];
    for (picture, right, counted) in shapes {
        assert_eq!(judged(&sketch(picture), right), (2, true), "{picture}");
        assert_eq!(judged(&sketch(picture), counted), (0, false), "{picture}");
    }
}

#[test]
fn a_shelf_may_pass_the_end_of_the_wall_above_it() {
    let patterns = sketch(SHELF).interpret().proposal.patterns;
    let excess =
        |figure: &Figure| 2 * figure.cells(Thing::Mark).count() as i32 - walls(figure)[1] as i32;
    let signs = small_fields(&patterns)
        .into_iter()
        .map(|own| excess(&own).signum());
    assert_eq!(BTreeSet::from_iter(signs), [-1, 0, 1].into());
}

#[test]
fn tied_walls_are_equal_and_a_fixed_one_is_as_drawn() {
    // The lengths are the upper wall, the left one and the right one.
    let mut tied = sketch(THREE_WALLS);
    tied.edit(SketchEdit::Tie {
        length: 0,
        other: 2,
    })
    .unwrap();
    for figure in small_fields(&tied.interpret().proposal.patterns) {
        assert_eq!(figure.cells(Thing::Mark).count(), walls(&figure)[1]);
    }
    tied.edit(SketchEdit::Fix { length: 1 }).unwrap();
    let fields = small_fields(&tied.interpret().proposal.patterns);
    for figure in &fields {
        let [upright, level] = walls(figure);
        assert_eq!(upright, level + 2);
        assert_eq!(figure.cells(Thing::Mark).count(), level);
    }
    assert!((1..=4).all(|size| fields.iter().any(|own| walls(own)[1] == size)));
}

#[test]
fn a_robot_that_may_start_anywhere_must_first_find_the_end() {
    let mut wall = sketch("\n+---+---+---+\n @*   *   *\n+   +   +   +");
    let onwards = "нц пока сверху стена; закрасить; вправо; кц";
    assert_eq!(judged(&wall, onwards), (2, true));
    wall.edit(SketchEdit::HoldRobot {
        length: 0,
        holds: true,
    })
    .unwrap();
    assert_eq!(judged(&wall, onwards).0, 0);
    let back_first = format!("нц пока сверху стена; влево; кц; вправо; {onwards}");
    assert_eq!(judged(&wall, &back_first), (2, true));
}

#[test]
fn a_decision_outlasts_a_redrawing_a_larger_sheet_and_the_file() {
    let mut wall = sketch("\n+---+---+---+\n @*   *   *\n+   +   +   +");
    wall.edit(SketchEdit::Fix { length: 0 }).unwrap();
    let changes = vec![(Point::new(5, 2), FieldChange::Wall(Direction::Up))];
    wall.edit(SketchEdit::Draw { changes }).unwrap();
    wall.edit(SketchEdit::Enlarge).unwrap();
    let again = Sketch::read(&wall.to_string()).unwrap();
    assert_eq!(again.sheet, wall.sheet);
    let length = &again.interpret().proposal.lengths[0];
    assert_eq!((length.decision.rule, length.drawn), (Rule::AsDrawn, 4));
}

#[test]
fn a_task_is_called_unsolvable_only_where_it_is() {
    let afar = |sketch: &Sketch| review(sketch, "").lookalike.map(|own| own.differs_afar);
    assert_eq!(afar(&sketch(MANY_GAPS)), Some(true));
    let barred = MANY_GAPS.replace("*       *\n", "*       * |\n");
    assert_eq!(afar(&sketch(&barred)), None);

    let mut in_the_open = sketch("\n+   +   +   +\n @*   *   *\n+   +   +   +");
    assert_eq!(afar(&in_the_open), None);
    in_the_open.reading = Some(Reading::Lines);
    assert_eq!(afar(&in_the_open), Some(false));
}

#[test]
fn any_scribble_gives_drawings_that_can_be_read_and_built() {
    let mut random = fastrand::Rng::with_seed(29);
    for _ in 0..60 {
        let mut sketch = Sketch::default();
        for _ in 0..random.usize(1..7) {
            let (way, side) = [
                (Direction::Right, Direction::Up),
                (Direction::Down, Direction::Left),
            ][random.usize(..2)];
            let others = [
                FieldChange::Mark,
                FieldChange::Paint,
                FieldChange::Robot,
                FieldChange::Finish,
            ];
            let change = others.get(random.usize(..9)).copied();
            let first = Point::new(random.i32(0..7), random.i32(0..6));
            let cells = std::iter::successors(Some(first), |cell| Some(cell.step(way)));
            let cells = cells.take(random.usize(1..5));
            let changes = cells.map(|cell| (cell, change.unwrap_or(FieldChange::Wall(side))));
            sketch.draw(&Vec::from_iter(changes));
        }
        let readings = sketch.interpret().readings;
        sketch.reading = Some(readings[random.usize(..readings.len())]);
        let (length, other) = (random.usize(..3), random.usize(..3));
        for edit in [
            SketchEdit::Tie { length, other },
            SketchEdit::HoldRobot {
                length: other,
                holds: true,
            },
        ] {
            let mut changed = sketch.clone();
            if random.bool() && changed.edit(edit).is_ok() {
                sketch = changed;
            }
        }
        let text = sketch.to_string();
        assert_eq!(
            Sketch::read(&text).map(|own| own.to_string()).as_ref(),
            Some(&text)
        );
        let patterns = sketch.interpret().proposal.patterns;
        assert!(!small_fields(&patterns).is_empty(), "{text}");
        for pattern in patterns {
            let written = Source::new("", &pattern.to_string());
            assert!(
                Pattern::read(&written, RICH_VERSION, false).is_ok(),
                "{text}"
            );
        }
    }
}

#[test]
fn the_sample_of_the_format_opens_as_its_sketch() {
    let text = include_str!("../../../../../tests/formats/sketch-3.task");
    let Stage::Sketch(_, taken) = Draft::read(text).unwrap().stage() else {
        panic!("its fields are no longer those of its sketch");
    };
    assert_eq!(taken.proposal.lengths[0].shortest, 2);
}
