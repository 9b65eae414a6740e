//! Records a run, and makes a page that plays the recording back.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use serde_json::json;

use crate::actors::field::{Area, Field, Point};
use crate::actors::robot::{
    Robot, {self},
};
use crate::actors::scene::grid;
use crate::actors::scene::grid::{Scene, svg};
use crate::base::html;
use crate::base::limits::{
    REPLAY_STEPS, {self},
};
use crate::base::russian::{clip, grouped};
use crate::base::source::Source;
use crate::language::eval::{Event, Observer, RunFailure, View};
use crate::language::library::RunResult;

/// What the program has printed and read since the last step.
#[derive(Clone, Default)]
pub struct Transcript(Rc<RefCell<(String, usize)>>);

impl Transcript {
    pub fn add(&self, text: &str) {
        let (pending, total) = &mut *self.0.borrow_mut();
        let room = limits::REPLAY_OUTPUT_BYTES.saturating_sub(*total);
        pending.extend([
            &text[..text.floor_char_boundary(room)],
            if (1..=text.len()).contains(&room) { "…" } else { "" },
        ]);
        *total = total.saturating_add(text.len());
    }

    fn take(&self) -> String {
        std::mem::take(&mut self.0.borrow_mut().0)
    }
}

/// The state before one step, and what the step before it said.
#[derive(Clone, Default)]
struct ReplayFrame {
    line: usize,
    robot: Point,
    remark: String,
    printed: String,
}

pub struct Recorder<'s> {
    source: &'s Source,
    start: Field,
    pub transcript: Transcript,
    frames: Vec<ReplayFrame>,
    steps: usize,
    remarks: Vec<String>,
    /// Each cell with the first frame that shows it painted.
    painted: Vec<(usize, Point)>,
    seen_painted: HashSet<Point>,
}

impl Observer for Recorder<'_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        self.steps += usize::from(matches!(event, Event::Step(_)));
        let robot = view.actor::<Robot>().map_or(&self.start, |robot| &robot.field);
        let (cell, is_painted) = (robot.robot, robot.is_painted(robot.robot));
        match event {
            _ if self.steps > REPLAY_STEPS => {}
            Event::Step(span) => self.add_frame(self.source.main_line(span), cell),
            Event::Acted(builtin, answer) => {
                self.remarks.extend(robot::dialogue(builtin, answer));
                is_painted.then(|| self.paint(cell));
            }
            Event::Answer(_, yes) => {
                self.remarks.push(format!("условие: {}", if yes { "да" } else { "нет" }))
            }
            Event::Assigned(_, value, kind) => {
                self.remarks.push(format!("значение: {}", value.shown(kind)))
            }
            _ => {}
        }
        Ok(())
    }
}

impl<'s> Recorder<'s> {
    pub fn new(source: &'s Source, start: &Field) -> Self {
        let (transcript, frames, remarks, painted) = Default::default();
        Self {
            source,
            start: start.clone(),
            transcript,
            frames,
            steps: 0,
            remarks,
            painted,
            seen_painted: start.painted().collect(),
        }
    }

    fn paint(&mut self, cell: Point) {
        self.painted.extend(self.seen_painted.insert(cell).then_some((self.frames.len(), cell)));
    }

    fn add_frame(&mut self, line: usize, robot: Point) {
        let remark = clip(&std::mem::take(&mut self.remarks).join("; "), 200);
        self.frames.push(ReplayFrame { line, robot, remark, printed: self.transcript.take() });
    }

    /// `end` is the Robot of a program that uses it.
    pub fn page(mut self, end: Option<&Robot>, failure: Option<&RunFailure>) -> String {
        let skipped = self.steps.saturating_sub(REPLAY_STEPS);
        let last = end.map_or(&self.start, |robot| &robot.field).clone();
        let mut unseen: Vec<_> = last.painted().collect();
        unseen.sort_unstable();
        unseen.into_iter().for_each(|cell| self.paint(cell));
        let line = failure.map_or(0, |failure| self.source.main_line(failure.span));
        let ending = failure.map_or("Программа выполнена.".into(), |failure| {
            grid::explain_in_words(failure, self.source, end).plain(self.source)
        });
        if skipped > 0 {
            self.remarks = vec![format!(
                "запись хранит первые {} шагов и итог; пропущено шагов: {}",
                grouped(REPLAY_STEPS),
                grouped(skipped)
            )];
        }
        self.add_frame(line, last.robot);
        let frames = self.frames.iter().map(|frame| {
            json!([frame.line, frame.robot.x, frame.robot.y, frame.remark, frame.printed])
        });
        let painted = self.painted.iter().map(|(frame, cell)| json!([frame, cell.x, cell.y]));
        let recording = json!({ "cell": svg::CELL, "frames": frames.collect::<Vec<_>>(), "painted": painted.collect::<Vec<_>>() });
        let body = format!(
            "{}<div class=\"columns\"><div>{}</div><div id=\"field\">{}</div></div>\n<pre id=\"output\"></pre>\n<pre id=\"ending\" hidden>{}</pre>\n\
             <script type=\"application/json\" id=\"recording\">{}</script>\n<script>\n{}</script>",
            include_str!("controls.html"),
            html::listing(self.source.text(), |_| false),
            end.map(|robot| self.field(robot)).unwrap_or_default(),
            html::escape(&ending),
            // Without `<`, no text can close the element that holds it.
            recording.to_string().replace('<', "\\u003c"),
            include_str!("player.js"),
        );
        html::page(&format!("Выполнение программы {}", self.source.name()), &body)
    }

    /// The field at the start, as far as the camera may go. The player shows the crash at the end.
    fn field(&self, end: &Robot) -> String {
        const SIGHT: i32 = 24;
        let visited = self
            .frames
            .iter()
            .fold(Area::of(self.start.robot), |area, frame| area.including(frame.robot));
        let whole = self.start.area().including(visited.first).including(visited.last);
        let near = Area {
            first: whole.clamp(visited.grown(SIGHT).first),
            last: whole.clamp(visited.grown(SIGHT).last),
        };
        let scene = Scene { sides: Scene::after_run(end).sides, ..Scene::new(&self.start) };
        svg::field(
            &scene,
            near.window(self.start.robot, limits::FIELD_SIDE as i32, limits::FIELD_SIDE as i32),
        )
    }
}
