//! Texts here have a caret where the cursor is, and taps are the labels of buttons.

use super::phrase::Wanted;
use super::*;
use crate::actors;
use crate::base::source::Source;
use crate::language::analyze::{analyze, parse};
use crate::language::ide::{CARET, complete_in};
use crate::language::syntax::NoFiles;

const START: &str = "‸использовать Робот\nалг\nнач\n  \nкон\n";

const TOOLS: [(&str, Tap); 4] = [
    ("выйти", Tap::Leave),
    ("выше", Tap::Up),
    ("ниже", Tap::Down),
    ("удалить", Tap::Delete),
];

struct Desk {
    analysis: Analysis,
    cursor: Cursor,
}

fn analysis_of(text: &str) -> Analysis {
    analyze(Source::new("", text), actors::dialect(), &NoFiles)
}

impl Desk {
    fn new(text: &str) -> Self {
        let before = text.split(CARET).next().unwrap();
        Self {
            analysis: analysis_of(&text.replace(CARET, "")),
            cursor: Cursor {
                line: before.split('\n').count(),
                column: before.rsplit('\n').next().unwrap().chars().count() + 1,
            },
        }
    }

    fn text(&self) -> &str {
        self.analysis.source.text()
    }

    fn guide(&self) -> Guide {
        let analysis = &self.analysis;
        Guide::new(analysis, actors::dialect(), &analysis.actors, self.cursor)
    }

    fn groups(&self) -> [Vec<(String, Tap)>; 5] {
        let palette = self.guide().palette;
        let tools = TOOLS.map(|(label, tap)| (label.to_owned(), tap));
        [
            palette.commands,
            palette.questions,
            palette.values,
            palette.blocks,
            tools.into(),
        ]
    }

    fn apply(&mut self, tap: &Tap) -> Result<(), Hint> {
        let built = tap.apply(&self.analysis, actors::dialect(), self.cursor)?;
        self.analysis = analysis_of(&built.text);
        self.cursor = built.cursor;
        Ok(())
    }

    /// A label may be cut short.
    fn tap(mut self, labels: &str) -> Self {
        for label in labels.split("; ") {
            let buttons = self.groups().concat();
            let exact = buttons.iter().find(|(known, _)| known == label);
            let found = exact.or(buttons.iter().find(|(known, _)| known.starts_with(label)));
            self.apply(&found.expect(label).1).expect(label);
        }
        self
    }

    fn body(&self) -> &str {
        let (_, body) = self.text().split_once("нач\n").unwrap();
        body.trim_end().strip_suffix("\nкон").unwrap()
    }
}

fn algorithm(body: &str) -> Desk {
    Desk::new(&format!("использовать Робот\nалг\nнач\n{body}\nкон\n"))
}

#[track_caller]
fn builds(taps: &str, body: &str) {
    let desk = Desk::new(START).tap(taps);
    assert_eq!(desk.body(), body);
    assert!(desk.analysis.errors.is_empty() && desk.analysis.repairs.is_empty());
}

#[test]
fn a_question_goes_to_the_waiting_condition_and_a_command_after_it() {
    let branch = "  если снизу стена то\n    закрасить\n  все";
    builds("если; снизу стена; закрасить", branch);
    builds("если; закрасить; снизу стена", branch);
    builds("снизу стена; закрасить", branch);
}

#[test]
fn blocks_are_left_and_counts_are_given() {
    builds(
        "нц пока; справа свободно; вправо; выйти; нц … раз; 1; 5; вниз; выйти; закрасить",
        "  нц пока справа свободно\n    вправо\n  кц\n  нц 15 раз\n    вниз\n  кц\n  закрасить",
    );
}

#[test]
fn compound_conditions_and_else_are_reachable() {
    builds(
        "если; не; снизу стена; и; (…); слева стена; или; справа стена; вниз; иначе; вверх",
        "  если не снизу стена и (слева стена или справа стена) то\n    вниз\n  иначе\n    вверх\n  все",
    );
    builds(
        "выбор; снизу стена; вверх; при; радиация; >; 2; .; 5; вниз",
        "  выбор\n    при снизу стена:\n      вверх\n    при радиация > 2.5:\n      вниз\n  все",
    );
}

#[test]
fn a_new_name_is_declared_outside_the_loops() {
    builds(
        "нц для; i; 1; Дальше; 3; … :=; s; mod; i; ,; 2; Дальше; *; 7; вывод; s",
        "  цел s\n  цел i\n  нц для i от 1 до 3\n    s := mod(i, 2) * 7\n    вывод s, нс\n  кц",
    );
    builds("3; цел; n", "  цел n\n  нц 3 раз\n  кц");
}

#[test]
fn arguments_are_filled_in_turn() {
    let desk = Desk::new(&START.replace("Робот", "Чертежник"));
    let desk = desk.tap("сместиться на вектор; -; 2; ,; 3; выбрать чернила; красный");
    let body = "  сместиться на вектор(-2, 3)\n  выбрать чернила(красный)";
    assert_eq!(desk.body(), body);
}

#[test]
fn an_algorithm_is_added_and_called() {
    let mut desk = Desk::new(START).tap("алг; вправо");
    desk.cursor.line = 2;
    let text = "использовать Робот\nалг\nнач\n  часть 1\nкон\n\nалг часть 1\nнач\n  вправо\nкон\n";
    assert_eq!(desk.tap("часть 1").text(), text);
}

#[test]
fn a_command_lands_inside_the_algorithm_at_the_place_that_is_shown() {
    let text = "| Задача\nиспользовать Робот\nалг\n  дано | угол\nнач\n  вниз\nкон\n\n| конец";
    for line in [1, 2, 3, 4, 6, 7, 8, 9] {
        let mut desk = Desk::new(text);
        desk.cursor = Cursor { line, column: 1 };
        let place = desk.guide().place.unwrap();
        assert_eq!((place.line, place.is_below, place.indent), (6, true, 2));
        let built = desk.tap("вправо");
        assert_eq!(built.text(), text.replace("вниз", "вниз\n  вправо"));
    }
}

#[test]
fn texts_of_any_layout_take_a_command() {
    for (text, expected) in [
        ("‸", "алг\nнач\n  вправо\nкон\n"),
        ("вниз‸\nвверх", "вниз\nвправо\nвверх"),
        ("‸алг\nнач вниз; кон", "алг\nнач вниз\n  вправо\nкон"),
        ("алг\nнач\n  вниз‸", "алг\nнач\n  вниз\n  вправо"),
        (
            "если да‸\n  то вниз\nвсе",
            "если да\n  то вниз\n    вправо\nвсе",
        ),
    ] {
        let mut desk = Desk::new(text);
        desk.apply(&Tap::Lines("вправо".into())).unwrap();
        assert_eq!(desk.text(), expected);
    }
}

#[test]
fn commands_and_blocks_move_in_and_out_of_blocks() {
    let desk = algorithm("  вниз‸ | раз\n  нц 2 раз\n    вправо\n  кц").tap("ниже");
    assert_eq!(desk.body(), "  нц 2 раз\n    вниз | раз\n    вправо\n  кц");
    let mut desk = desk.tap("ниже; ниже");
    assert_eq!(desk.body(), "  нц 2 раз\n    вправо\n  кц\n  вниз | раз");
    assert!(desk.apply(&Tap::Down).is_err());

    let desk = algorithm("  вниз\n  нц 2 раз\n    вправо\n  кц‸").tap("выше");
    assert_eq!(desk.body(), "  нц 2 раз\n    вправо\n  кц\n  вниз");
}

#[test]
fn a_deleted_block_leaves_its_commands() {
    let desk = algorithm("  если да‸ то\n    вниз\n  иначе вверх\n  все");
    assert_eq!(desk.tap("удалить").body(), "  вниз\n  вверх");
    let desk = algorithm("  вниз\n  ‸внис\n  вниз");
    assert_eq!(desk.tap("удалить; влево").body(), "  вниз\n  влево\n  вниз");
    assert!(Desk::new("алг‸\nнач\nкон").apply(&Tap::Delete).is_err());
}

#[test]
fn a_condition_and_a_count_are_mended() {
    let first_line = |line: &str, taps| {
        let desk = algorithm(&format!("{line}\nкц")).tap(taps);
        desk.body().lines().next().unwrap().to_owned()
    };
    let both = "нц пока слева стена и справа не свободно‸";
    assert_eq!(first_line(both, "Стереть; Стереть"), "нц пока слева стена");
    let changed = "нц пока слева стена и не снизу стена";
    assert_eq!(first_line(both, "снизу стена; не"), changed);
    assert_eq!(first_line("нц пока не да‸", "не"), "нц пока да");
    assert_eq!(first_line("нц 15 раз‸", "7"), "нц 7 раз");
    assert_eq!(first_line("нц 15 раз‸", "Стереть; 2"), "нц 12 раз");
}

#[test]
fn a_block_that_is_whole_is_not_completed_again() {
    let offers = |body| complete_in(&algorithm(body).analysis, "нц пока ", 4, 9).len();
    assert_eq!((offers("нц пока \nкц"), offers("нц пока ")), (0, 1));
}

#[test]
fn any_taps_make_a_program_that_parses_once_its_blanks_are_filled() {
    const STARTS: [&str; 6] = [
        START,
        "",
        "использовать Чертежник\nалг\nнач\nкон",
        "вниз\nнц 2 раз; вправо; кц | путь\n",
        "алг\nнач цел таб т[1:2]; цел n = 1\n  вывод т[n] + 1, нс\nкон\nалг лог ф(цел а)\nнач знач := да кон",
        "алг\n  дано | угол\nнач\n  если слева не свободно\n    то вниз\n    иначе выбор при да: вверх все\n  все\nкон",
    ];
    for seed in 0..120 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut desk = Desk::new(STARTS[seed as usize % STARTS.len()]);
        let mut trace = String::new();
        for _ in 0..25 {
            if random.u8(..5) == 0 {
                desk.cursor.line = random.usize(1..=desk.text().split('\n').count());
                desk.cursor.column = random.usize(1..30);
            }
            let group = random.choice(desk.groups()).unwrap();
            let (label, tap) = random.choice(group).unwrap();
            trace += &format!("{}\n-- {:?} {label}\n", desk.text(), desk.cursor);
            // A tap that is refused changes nothing.
            let _ = desk.apply(&tap);
        }
        while let Some(blank) = desk.guide().blanks.first() {
            desk.cursor = blank.at;
            let left = desk.guide().blanks.len();
            let filler = match blank.wanted {
                Wanted::Condition => Tap::Question("да".into()),
                Wanted::Value => Tap::Digit('1'),
                Wanted::Variable | Wanted::NewName => Tap::NewName(format!("имя{left}")),
            };
            desk.apply(&filler).unwrap();
            assert_eq!(desk.guide().blanks.len(), left - 1, "{}", desk.text());
        }
        let errors = parse(&desk.analysis.source, actors::dialect()).errors;
        let first = errors.first().map(|error| &error.message);
        assert_eq!(first, None, "seed {seed}:\n{trace}{}", desk.text());
    }
}
