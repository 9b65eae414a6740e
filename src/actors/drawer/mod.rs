//! Чертежник: it moves to a point or by a vector, and its pen draws.

use geo_types::{Coord, Line};

use super::field::Direction::*;
use super::measure::plane::distance_to;
use super::pen::{Pen, command};
use super::scene::Scene;
use super::scene::canvas::CanvasScene;
use super::{ActorKind, ActorState, Button};
use crate::base::diagnostic::{Code, Diagnostic, ToDiagnostic};
use crate::language::library::{
    Actor, Aspect, Builtin, BuiltinModule, COLOUR, Colour, Effect, Host, REAL, RunResult,
    RuntimeError, TEXT, Value,
};
use crate::language::types::Type;

pub const KIND: ActorKind = ActorKind {
    module: &DRAWER,
    start: Some(|| Box::new(Drawer::default())),
    file: None,
    section: None,
};

pub static DRAWER: BuiltinModule = BuiltinModule {
    name: "Чертежник",
    builtins: &[
        command("опустить перо", &[], |host, _| {
            pen(host)?.set_down(true);
            Ok(().into())
        }),
        command("поднять перо", &[], |host, _| {
            pen(host)?.set_down(false);
            Ok(().into())
        }),
        command(
            "сместиться в точку",
            &[REAL, REAL],
            |host, a| pen(host)?.move_to(point(a)).map(Value::from),
        )
        .naming(&["x", "y"]),
        command(
            "сместиться на вектор",
            &[REAL, REAL],
            |host, a| pen(host)?.move_by(point(a)).map(Value::from),
        )
        .naming(&["dx", "dy"]),
        command("выбрать чернила", &[COLOUR], |host, a| {
            pen(host)?.ink = Colour::of(a[0].word());
            Ok(().into())
        })
        .naming(&["краска"]),
        command("написать", &[REAL, TEXT], write).naming(&["ширина", "текст"]),
        Builtin::function(
            "@есть отрезок в области",
            &[REAL, REAL, REAL],
            Type::Bool,
            meets_disc,
        )
        .naming(&["x", "y", "радиус"])
        .with(Effect::Reads(&[Aspect::Position])),
    ],
    has_colours: true,
    aliases: &[
        ("сместиться на", "сместиться на вектор"),
        ("сместиться в", "сместиться в точку"),
        ("надпись", "написать"),
        ("установить цвет", "выбрать чернила"),
    ],
    ..BuiltinModule::EMPTY
};

fn pen<'h>(host: &'h mut Host) -> RunResult<&'h mut Pen> {
    Ok(&mut host.actor::<Drawer>(&DRAWER)?.0)
}

fn point(arguments: &[Value]) -> Coord {
    Coord {
        x: arguments[0].real(),
        y: arguments[1].real(),
    }
}

fn write(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let width = arguments[0].real();
    if width <= 0.0 {
        return Err(RuntimeError::custom(NoWidth).into());
    }
    pen(host)?
        .write(width, &arguments[1].string())
        .map(Value::from)
}

fn meets_disc(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let centre = point(arguments);
    let radius = arguments[2].real();
    let segments = &pen(host)?.drawing.segments;
    let mut lines = segments
        .iter()
        .map(|segment| Line::new(segment.from, segment.to));
    let meets = lines.any(|line| distance_to(line, centre) <= radius);
    let count = segments.len();
    drop(lines);
    host.work += count;
    // The answer depends on the drawing, which the proof of an endless loop leaves out.
    host.outside_events += 1;
    Ok(meets.into())
}

#[derive(Debug)]
struct NoWidth;

impl ToDiagnostic for NoWidth {
    fn describe(&self) -> Diagnostic {
        Diagnostic::new(Code::R17, "ширина надписи должна быть больше нуля")
            .hint("первое число — ширина всего текста: написать(4, \"дом\")")
    }
}

#[derive(Clone, Debug, Default)]
pub struct Drawer(Pen);

impl Actor for Drawer {
    fn snapshot(&self) -> Vec<u64> {
        self.0.snapshot()
    }
}

impl ActorState for Drawer {
    fn kind(&self) -> &'static ActorKind {
        &KIND
    }

    fn buttons(&self) -> Vec<Button> {
        vec![
            Button::arrow(Left, "сместиться на вектор(-1, 0)"),
            Button::arrow(Up, "сместиться на вектор(0, 1)"),
            Button::arrow(Down, "сместиться на вектор(0, -1)"),
            Button::arrow(Right, "сместиться на вектор(1, 0)"),
            Button::new("опустить перо"),
            Button::new("поднять перо"),
            Button::new("сместиться в точку(0, 0)"),
        ]
    }

    fn scene(&self) -> Option<Scene<'_>> {
        let state = if self.0.is_down {
            "перо опущено"
        } else {
            "перо поднято"
        };
        Some(Scene::Canvas(CanvasScene::new(
            DRAWER.name,
            &self.0,
            None,
            state,
        )))
    }

    fn remark(&self) -> Option<String> {
        let remark =
            "Чертежник ничего не нарисовал: его перо поднято. Нужна команда «опустить перо»";
        self.0.has_moved_in_vain().then(|| remark.into())
    }

    fn bytes(&self) -> usize {
        self.0.drawing.bytes()
    }
}
