//! The evaluator, in each of its modes, against the oracle.

use proptest::prelude::*;
use rayon::prelude::*;

use super::oracle::{Break, Oracle};
use super::{generated, seeded};
use crate::actors;
use crate::actors::field::Field;
use crate::actors::robot::Robot;
use crate::base::diagnostic::{Code, ToDiagnostic};
use crate::base::source::{Source, Span};
use crate::language::analyze::compile;
use crate::language::eval::{
    Event, Executable, FrameView, Observer, Report, RunConfig, Settings, ValueView, View,
};
use crate::language::library::world::Sandbox;
use crate::language::library::{Host, RunResult, Word};

#[derive(Debug, PartialEq)]
struct Trace {
    output: String,
    field: Field,
    failure: Option<(Code, Span)>,
}

#[derive(Default)]
struct Steps(Vec<Span>);

impl Observer for Steps {
    fn see(&mut self, event: Event, _: View) -> RunResult<()> {
        if let Event::Step(span) = event {
            self.0.push(span);
        }
        Ok(())
    }
}

/// Rests until a step, and from then on writes down all that it is told and sees.
#[derive(Default)]
struct Sleeper {
    wakes_at: u64,
    step: u64,
    told_steps: usize,
    actions: Vec<(u64, &'static str, Option<Word>)>,
    seen: Vec<(u64, String, Vec<FrameView>)>,
}

impl Observer for Sleeper {
    fn rest(&self) -> u64 {
        self.wakes_at.saturating_sub(self.step + 1)
    }

    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        self.step = view.steps();
        match event {
            Event::Acted {
                builtin, answer, ..
            } => self.actions.push((self.step, builtin.name, answer)),
            Event::Step(_) => self.told_steps += 1,
            _ => {}
        }
        let told = match event {
            Event::Acted { builtin, .. } => builtin.name.to_owned(),
            _ => format!("{event:?}"),
        };
        if self.step >= self.wakes_at {
            self.seen.push((self.step, told, view.frames(5)));
        }
        Ok(())
    }
}

fn sleep_until(program: &Executable, wakes_at: u64) -> (Sleeper, (Trace, Report<()>)) {
    let mut sleeper = Sleeper {
        wakes_at,
        ..Sleeper::default()
    };
    let outcome = by_evaluator(program, "", Settings::default(), Some(&mut sleeper));
    (sleeper, outcome)
}

#[test]
fn an_observer_that_rests_is_spared_the_steps() {
    let text = "использовать Робот\nалг\nнач\nнц 25 раз\nвправо; влево\nкц\nкон";
    let program = compile(Source::new("", text), actors::dialect()).unwrap();
    let (sleeper, _) = sleep_until(&program, u64::MAX);
    assert_eq!((sleeper.actions.len(), sleeper.told_steps), (50, 2));
}

#[test]
fn an_observer_sees_the_variables_of_every_call_in_progress() {
    let text = "алг\nнач\nцел а = 1, б = 2, в = 3\nцелтаб т[1:2] = {4, 5}\nмалый(6, б)\nкон\n\
                алг малый(цел г, аргрез цел д)\nнач\nд := д + 10; большой(г + 1)\nкон\n\
                алг большой(цел е)\nнач\nлит ж = \"з\"\nесли е < 9 то большой(е + 1) иначе пауза все\nкон";
    let program = compile(Source::new("", text), actors::dialect()).unwrap();
    let (sleeper, _) = sleep_until(&program, 0);
    let (.., frames) = sleeper.seen.iter().find(|seen| seen.1 == "Pause").unwrap();
    let shown = |(_, value): &(String, ValueView)| match value {
        ValueView::Simple(text) => text.clone(),
        ValueView::Table(table) => table.elements.join("+"),
    };
    let values = |frame: &FrameView| {
        frame
            .variables
            .iter()
            .map(shown)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        frames.iter().map(values).collect::<Vec<_>>(),
        ["9 \"з\"", "8 \"з\"", "7 \"з\"", "6 12", "1 12 3 4+5", ""]
    );
}

fn by_oracle(program: &Executable, input: &str) -> (Trace, Vec<Span>) {
    let mut world = Sandbox::new(input, 1 << 20);
    let mut robot = Robot::new(Field::default());
    let mut oracle = Oracle::new(
        &program.tree,
        Host::new(&mut world, vec![&mut robot], 0, 1 << 30),
    );
    let failure = match oracle.run() {
        Err(Break::Failure(code, span)) => Some((code, span)),
        _ => None,
    };
    let steps = std::mem::take(&mut oracle.steps);
    drop(oracle);
    (
        Trace {
            output: world.output().into(),
            field: robot.field,
            failure,
        },
        steps,
    )
}

fn by_evaluator(
    program: &Executable,
    input: &str,
    settings: Settings,
    observer: Option<&mut dyn Observer>,
) -> (Trace, Report<()>) {
    let mut world = Sandbox::new(input, 1 << 20);
    let mut robot = Robot::new(Field::default());
    let report = program.run(
        RunConfig::new(settings, &mut world)
            .with_actor(&mut robot)
            .observed_by(observer),
    );
    let failure = report
        .ending
        .clone()
        .failure()
        .map(|failure| (failure.error.describe().code, failure.span));
    (
        Trace {
            output: world.output().into(),
            field: robot.field,
            failure,
        },
        report,
    )
}

/// Gives the number of steps.
fn assert_agreement(program: &Executable, input: &str) -> usize {
    let text = program.source.text();
    let (expected, expected_steps) = by_oracle(program, input);
    let mut steps = Steps::default();
    let (watched, watched_report) =
        by_evaluator(program, input, Settings::default(), Some(&mut steps));
    assert_eq!(
        (&watched, &steps.0),
        (&expected, &expected_steps),
        "{input}\n{text}"
    );
    for settings in [Settings::default(), Settings::judged(0, 1 << 20)] {
        let (trace, report) = by_evaluator(program, input, settings, None);
        assert_eq!(
            (&trace, &report.ending),
            (&expected, &watched_report.ending),
            "{input}\n{text}"
        );
    }
    steps.0.len()
}

fn assert_same_stop(program: &Executable, max_steps: u64, max_cost: u64) {
    let settings = Settings {
        max_steps: Some(max_steps),
        max_cost,
        ..Settings::default()
    };
    let watched = by_evaluator(program, "", settings, Some(&mut Steps::default()));
    let counted = by_evaluator(program, "", settings, None);
    assert_eq!(counted, watched, "{}", program.source.text());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_generated_program_does_what_the_oracle_does(seed: u64) {
        assert_agreement(&generated(seed), "");
    }

    #[test]
    fn an_observer_that_wakes_sees_what_one_that_never_slept_does(seed: u64, step in 1..60u64) {
        let program = generated(seed);
        let (late, late_outcome) = sleep_until(&program, step);
        let (mut early, early_outcome) = sleep_until(&program, 0);
        early.seen.retain(|seen| seen.0 >= step);
        prop_assert_eq!(
            (late.seen, late.actions, late_outcome),
            (early.seen, early.actions, early_outcome)
        );
    }

    #[test]
    fn any_bound_stops_a_counted_run_where_it_stops_a_watched_one(
        seed: u64,
        max_steps in 0..80u64,
        max_cost in 0..6000u64,
    ) {
        assert_same_stop(&generated(seed), max_steps, max_cost);
    }
}

const INTEGERS: [&str; 7] = ["-2147483647", "-7", "-1", "0", "2", "46341", "2147483647"];
const REALS: [&str; 6] = ["-1.5e308", "-0.5", "0.0", "1e-300", "3.0", "1e308"];
const COMPARISONS: [&str; 6] = ["X < Y", "X <= Y", "X = Y", "X <> Y", "X >= Y", "X > Y"];

/// The ways to name the value `@`. `пусто` and `т[5]` have no value, and `т[9]` is outside.
const SHAPES: [&str; 13] = [
    "@",
    "общ_@",
    "чуж_@",
    "ссыл_@",
    "т[i_@]",
    "т[i_@ + 0]",
    "м[1, i_@]",
    "как есть(@)",
    "(@ * 1)",
    "#",
    "пусто",
    "т[i5]",
    "т[i9]",
];

/// Puts the expression into each kind of parent, with its operands in each kind of place.
fn program_with(kind: &str, expr: &str, is_condition: bool) -> String {
    let uses = match is_condition {
        true => {
            "лог л; л := E; вывод л\nесли E то вывод 1 иначе вывод 0 все\nнц пока E; вывод 2; выход; кц\nутв E"
        }
        false => "вывод E, ' '\nр := E; т[3] := E; ссыл_x := E\nвывод р, т[3], ссыл_x, как есть(E)",
    };
    format!(
        "{kind} общ_x, общ_y\nалг\nнач\n{kind} x, y\nввод x, y\nпроба(x, y, x, y)\nкон\n\
         алг проба({kind} x, y, аргрез {kind} ссыл_x, ссыл_y)\nнач\n\
         {kind} чуж_x, чуж_y, пусто, р\n{kind} таб т[1:5], м[1:1, 1:2]\nцел i_x = 1, i_y = 2, i5 = 5, i9 = 9\n\
         общ_x := x; общ_y := y; дать(x, чуж_x); дать(y, чуж_y)\n\
         т[1] := x; т[2] := y; м[1, 1] := x; м[1, 2] := y\n{}\nкон\n\
         алг {kind} как есть({kind} а)\nнач\nзнач := а\nкон\nалг дать({kind} а, рез {kind} б)\nнач\nб := а\nкон",
        uses.replace('E', expr)
    )
}

fn assert_operator(kind: &str, operator: &str, values: &[&str]) {
    let pairs = SHAPES
        .iter()
        .flat_map(|left| SHAPES.map(|right| (left, right)));
    for (index, (left, right)) in pairs.enumerate() {
        let shaped = |shape: &str, name, constant: &str| {
            shape
                .replace('@', name)
                .replace('#', &format!("({constant})"))
        };
        let left = shaped(left, "x", values[index % values.len()]);
        let right = shaped(right, "y", values[index / 3 % values.len()]);
        let expr = operator.replace('X', &left).replace('Y', &right);
        let text = program_with(kind, &expr, COMPARISONS.contains(&operator));
        let program = compile(Source::new("", &text), actors::dialect());
        let program = program.unwrap_or_else(|refused| panic!("{}", refused.plain()));
        for (x, y) in values
            .iter()
            .flat_map(|x| values.iter().map(move |y| (x, y)))
        {
            assert_agreement(&program, &format!("{x} {y}"));
        }
    }
}

#[test]
fn every_operator_agrees_for_every_shape_of_operand_at_boundary_values() {
    let of_both = ["X + Y", "X - Y", "X * Y", "X ** Y", "(-X) - Y"]
        .into_iter()
        .chain(COMPARISONS);
    let of_integers = ["div(X, Y)", "mod(X, Y)", "imin(X, Y)", "imax(X, Y)"];
    let of_reals = ["X / Y", "1 / (X * Y)", "X * X - Y * Y + i5"];
    let integers = of_both
        .clone()
        .chain(of_integers)
        .map(|operator| ("цел", operator, &INTEGERS[..]));
    let reals = of_both
        .chain(of_reals)
        .map(|operator| ("вещ", operator, &REALS[..]));
    let all: Vec<_> = integers.chain(reals).collect();
    all.into_par_iter()
        .for_each(|(kind, operator, values)| assert_operator(kind, operator, values));
}

#[test]
fn a_loop_that_ends_with_an_increment_agrees_under_every_bound() {
    let loops = [
        "i := 0; нц пока i < 4; @ i := i + 1; кц",
        "i := 9; нц пока i > 0; @ i := i - 4; кц",
        "i := 1; нц пока т[i] > 0; @ i := i + 1; кц",
        "i := 2147483645; нц пока i > 0; @ i := i + 1; кц",
        "i := -2147483646; нц пока i < 0; @ i := i - 1; кц",
        "i := 0; нц пока i < 4; @ i := с + 4; кц",
        "нц пока мало; @ i := i + 1; кц",
        "i := 0; нц пока мало; @ общая := общая + 1; кц",
    ];
    let others = ["", "вывод с;", "с := с + 1; если с = 2 то выход все;"];
    for repeated in loops {
        for other in others {
            let text = format!(
                "цел общая = 0\nалг\nнач\nцел i, с = 0\nцелтаб т[1:3] = {{1, 2, 3}}\n{}\n\
                 вывод i, общая\nкон\nалг лог мало\nнач\nзнач := общая < 3\nкон",
                repeated.replace('@', other)
            );
            let program = compile(Source::new("", &text), actors::dialect());
            let program = program.unwrap_or_else(|refused| panic!("{}", refused.plain()));
            let steps = assert_agreement(&program, "") as u64;
            for max_steps in 0..=steps {
                assert_same_stop(&program, max_steps, u64::MAX);
            }
            let cost = by_evaluator(&program, "", Settings::judged(0, steps), None)
                .1
                .cost;
            for max_cost in (0..=cost).step_by(3) {
                assert_same_stop(&program, steps, max_cost);
            }
        }
    }
}

#[test]
fn frames_of_every_size_survive_recursion_and_references() {
    for size in [0, 1, 2, 3, 5, 9, 14, 15, 16, 120, 125, 140, 300] {
        let names: Vec<_> = (0..size).map(|index| format!("в{index}")).collect();
        let declared = |prefix: &str| {
            names
                .iter()
                .map(|name| format!("цел {prefix}{name} = {}\n", name.len()))
                .collect::<String>()
        };
        let changed: String = names
            .iter()
            .map(|name| format!("{name} := {name} + н; г{name} := г{name} + {name}\n"))
            .collect();
        let printed: String = names
            .iter()
            .map(|name| format!("вывод {name}, г{name}\n"))
            .collect();
        for (extra, call) in [
            ("", "ф(н - 1, с)"),
            ("цел своя = н", "ф(н - 1, своя) + своя"),
            ("целтаб т[1:2] = {н, 1}", "ф(н - 1, т[1]) + т[1]"),
        ] {
            let text = format!(
                "{}алг\nнач\nцел с = 0\nвывод ф(3, с), с\nкон\n\
                 алг цел ф(цел н, аргрез цел с)\nнач\n{}{extra}\n{changed}\
                 с := с + н\nесли н = 0 то знач := с иначе знач := {call} + ф(0, с) все\n{printed}кон",
                declared("г"),
                declared("")
            );
            let program = compile(Source::new("", &text), actors::dialect());
            assert!(
                assert_agreement(
                    &program.unwrap_or_else(|refused| panic!("{}", refused.plain())),
                    ""
                ) > 20
            );
        }
    }
}
