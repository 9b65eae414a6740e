//! Черепаха: it goes forwards and turns, and its tail draws.

use geo_types::Coord;

use super::field::Direction::*;
use super::pen::{Pen, command, snapped};
use super::scene::Scene;
use super::scene::canvas::CanvasScene;
use super::{ActorKind, ActorState, Button};
use crate::language::library::{
    Actor, BuiltinModule, COLOUR, Colour, Host, REAL, RunResult, Value,
};

pub const KIND: ActorKind = ActorKind {
    module: &TURTLE,
    start: Some(|| Box::new(Turtle::default())),
    file: None,
    section: None,
};

pub static TURTLE: BuiltinModule = BuiltinModule {
    name: "Черепаха",
    builtins: &[
        command("вперед", &[REAL], |host, a| {
            turtle(host)?.go(a[0].real())
        })
        .naming(&["длина"]),
        command("назад", &[REAL], |host, a| {
            turtle(host)?.go(-a[0].real())
        })
        .naming(&["длина"]),
        command("влево", &[REAL], |host, a| {
            turtle(host)?.turn(-a[0].real())
        })
        .naming(&["угол"]),
        command("вправо", &[REAL], |host, a| {
            turtle(host)?.turn(a[0].real())
        })
        .naming(&["угол"]),
        command("опустить хвост", &[], |host, _| {
            turtle(host)?.pen.set_down(true);
            Ok(().into())
        }),
        command("поднять хвост", &[], |host, _| {
            turtle(host)?.pen.set_down(false);
            Ok(().into())
        }),
        command("выбрать чернила", &[COLOUR], |host, a| {
            turtle(host)?.pen.ink = Colour::of(a[0].word());
            Ok(().into())
        })
        .naming(&["краска"]),
    ],
    has_colours: true,
    aliases: &[
        ("направо", "вправо"),
        ("налево", "влево"),
        ("опустить перо", "опустить хвост"),
        ("поднять перо", "поднять хвост"),
    ],
    ..BuiltinModule::EMPTY
};

fn turtle<'h>(host: &'h mut Host) -> RunResult<&'h mut Turtle> {
    host.actor(&TURTLE)
}

#[derive(Clone, Debug, Default)]
pub struct Turtle {
    pen: Pen,
    /// Degrees clockwise from +y, from 0 and below 360.
    heading: f64,
}

/// Exact along the axes, where a sine of radians would not be.
fn direction(heading: f64) -> Coord {
    let (sine, cosine) = libm::sincos((heading % 90.0).to_radians());
    let (x, y) = match (heading / 90.0) as u8 {
        0 => (sine, cosine),
        1 => (cosine, -sine),
        2 => (-sine, -cosine),
        _ => (-cosine, sine),
    };
    Coord { x, y }
}

impl Turtle {
    fn go(&mut self, distance: f64) -> RunResult<Value> {
        self.pen
            .move_by(direction(self.heading) * distance)
            .map(Value::from)
    }

    fn turn(&mut self, degrees: f64) -> RunResult<Value> {
        let heading = (self.heading + degrees % 360.0).rem_euclid(360.0);
        self.heading = snapped(heading, degrees.abs().min(360.0)) % 360.0;
        Ok(().into())
    }
}

impl Actor for Turtle {
    fn snapshot(&self) -> Vec<u64> {
        [self.pen.snapshot(), vec![self.heading.to_bits()]].concat()
    }
}

impl ActorState for Turtle {
    fn kind(&self) -> &'static ActorKind {
        &KIND
    }

    fn buttons(&self) -> Vec<Button> {
        vec![
            Button::arrow(Left, "влево(15)"),
            Button::arrow(Up, "вперед(1)"),
            Button::arrow(Down, "назад(1)"),
            Button::arrow(Right, "вправо(15)"),
            Button::new("опустить хвост"),
            Button::new("поднять хвост"),
            Button::new("вперед(5)"),
            Button::new("влево(90)"),
            Button::new("вправо(90)"),
        ]
    }

    fn scene(&self) -> Option<Scene<'_>> {
        let state = if self.pen.is_down {
            "хвост опущен"
        } else {
            "хвост поднят"
        };
        Some(Scene::Canvas(CanvasScene::new(
            TURTLE.name,
            &self.pen,
            Some(self.heading),
            state,
        )))
    }

    fn remark(&self) -> Option<String> {
        let remark =
            "Черепаха ничего не нарисовала: её хвост поднят. Нужна команда «опустить хвост»";
        self.pen.has_moved_in_vain().then(|| remark.into())
    }

    fn bytes(&self) -> usize {
        self.pen.drawing.bytes()
    }
}
