//! What Черепаха and Чертежник share: a pen over an endless plane, with y growing upwards.

mod drawing;
pub mod exam;
mod ink;

pub use drawing::{Bounds, Caption, Drawing, Segment};
use geo_types::Coord;
pub use ink::{Ink, Ruler};

use crate::base::diagnostic::{Code, Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::grouped;
use crate::language::library::{
    Aspect, Builtin, BuiltinParameter, Colour, Effect, General, RunResult, RuntimeError,
};

#[derive(Clone, Debug, Default)]
pub struct Pen {
    pub position: Coord,
    pub is_down: bool,
    pub ink: Colour,
    pub drawing: Drawing,
    has_moved: bool,
    /// Something has been drawn since it was last up.
    is_in_run: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum DrawingLimit {
    Segments,
    Captions,
    Distance,
}

/// A command of an actor with a pen.
pub const fn command(
    name: &'static str,
    parameters: &'static [BuiltinParameter],
    body: General,
) -> Builtin {
    Builtin::command(name, parameters, body).with(Effect::Changes(Aspect::Position))
}

/// Rounding errors would keep a closed path from ever coming back to the very same point.
pub fn snapped(value: f64, step: f64) -> f64 {
    let whole = value.round();
    // Adding 0 turns -0 into 0.
    if (value - whole).abs() < 1e-10 * step {
        whole + 0.0
    } else {
        value
    }
}

impl Pen {
    pub fn set_down(&mut self, is_down: bool) {
        self.is_down = is_down;
        self.is_in_run &= is_down;
    }

    pub fn move_by(&mut self, shift: Coord) -> RunResult<()> {
        let step = shift.x.abs().max(shift.y.abs());
        let Coord { x, y } = self.position + shift;
        self.move_to(Coord {
            x: snapped(x, step),
            y: snapped(y, step),
        })
    }

    pub fn move_to(&mut self, to: Coord) -> RunResult<()> {
        Self::check_reach(to)?;
        if to == self.position {
            return Ok(());
        }
        if self.is_down {
            if self.drawing.segments.len() >= limits::SEGMENTS {
                return Err(RuntimeError::custom(DrawingLimit::Segments).into());
            }
            self.drawing.add_segment(Segment {
                from: self.position,
                to,
                colour: self.ink,
                starts_run: !self.is_in_run,
            });
            self.is_in_run = true;
        }
        self.position = to;
        self.has_moved = true;
        Ok(())
    }

    /// Moves to the right by its width, and leaves no segment.
    pub fn write(&mut self, width: f64, text: &str) -> RunResult<()> {
        let end = self.position + Coord { x: width, y: 0.0 };
        Self::check_reach(end)?;
        if self.drawing.captions.len() >= limits::CAPTIONS
            || text.chars().count() > limits::CAPTION_LENGTH
        {
            return Err(RuntimeError::custom(DrawingLimit::Captions).into());
        }
        if !text.is_empty() {
            self.drawing.add_caption(Caption {
                at: self.position,
                width,
                text: text.into(),
                colour: self.ink,
            });
        }
        self.position = end;
        self.is_in_run = false;
        Ok(())
    }

    fn check_reach(point: Coord) -> RunResult<()> {
        if point.x.abs().max(point.y.abs()) > limits::PEN_RANGE as f64 {
            return Err(RuntimeError::custom(DrawingLimit::Distance).into());
        }
        Ok(())
    }

    /// Without the drawing, which no loop can see: one that draws the same for ever is endless.
    pub fn snapshot(&self) -> Vec<u64> {
        let Coord { x, y } = self.position;
        vec![
            x.to_bits(),
            y.to_bits(),
            self.is_down.into(),
            self.ink.bits().into(),
        ]
    }

    pub fn has_moved_in_vain(&self) -> bool {
        self.has_moved && self.drawing.is_empty()
    }
}

impl ToDiagnostic for DrawingLimit {
    fn describe(&self) -> Diagnostic {
        let limit = match self {
            Self::Segments => format!("{} отрезков", grouped(limits::SEGMENTS)),
            Self::Captions => format!(
                "{} надписей, по {} символов в каждой",
                grouped(limits::CAPTIONS),
                limits::CAPTION_LENGTH
            ),
            Self::Distance => format!("не дальше {} от осей", grouped(limits::PEN_RANGE)),
        };
        Diagnostic::new(Code::L09, format!("достигнут предел рисунка: {limit}"))
            .here("программа остановлена здесь")
            .hint("проверьте, кончается ли цикл и не слишком ли быстро растёт шаг")
    }
}
