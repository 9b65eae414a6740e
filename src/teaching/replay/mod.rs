//! Records a run, and makes a page that plays the recording back.

mod reel;

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use self::reel::Reel;
use crate::actors::field::{Area, Field, Point};
use crate::actors::robot::{ROBOT, Robot};
use crate::actors::scene::grid::{GridScene, svg};
use crate::actors::{ActorSet, dialogue};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::REPLAY_STEPS;
use crate::base::russian::{clip, grouped};
use crate::base::source::Source;
use crate::base::{html, json, limits};
use crate::language::eval::{Event, Executable, Observer, View};
use crate::language::library::RunResult;

/// What the program has printed and read since the last step.
#[derive(Clone, Default)]
pub struct Transcript(Rc<RefCell<Exchanged>>);

#[derive(Default)]
struct Exchanged {
    pending: String,
    total_bytes: usize,
}

impl Transcript {
    pub fn add(&self, text: &str) {
        let exchanged = &mut *self.0.borrow_mut();
        let room = limits::REPLAY_OUTPUT_BYTES.saturating_sub(exchanged.total_bytes);
        exchanged.pending += &text[..text.floor_char_boundary(room)];
        if (1..=text.len()).contains(&room) {
            exchanged.pending.push('…');
        }
        exchanged.total_bytes = exchanged.total_bytes.saturating_add(text.len());
    }

    fn take(&self) -> String {
        std::mem::take(&mut self.0.borrow_mut().pending)
    }
}

/// What `player.js` reads. Arrays keep a long recording small.
#[derive(Serialize)]
struct Recording<'a> {
    cell: i32,
    /// The line, the Robot's x and y, the remark and the output.
    frames: Vec<(usize, i32, i32, &'a str, &'a str)>,
    /// The first frame with the paint, and its x and y.
    painted: Vec<(usize, i32, i32)>,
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
    program: &'s Executable,
    source: &'s Source,
    /// As they were at the start.
    actors: ActorSet,
    /// One for each scene of the program's actors.
    reels: Vec<Reel>,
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
        let robot = view
            .actor::<Robot>()
            .map_or(&self.start, |robot| &robot.field);
        let cell = robot.robot;
        let is_painted = robot.is_painted(robot.robot);
        match event {
            _ if self.steps > REPLAY_STEPS => {}
            Event::Step(span) => self.add_frame(self.source.main_line(span), cell),
            Event::Acted {
                builtin,
                arguments,
                answer,
            } => {
                let arguments = dialogue::arguments(builtin, arguments);
                self.remarks
                    .extend(dialogue::line(builtin, &arguments, answer));
                if is_painted {
                    self.paint(cell);
                }
                if ROBOT
                    .find(builtin.name)
                    .is_none_or(|own| !std::ptr::eq(own, builtin))
                {
                    self.add_poses(&self.actors.as_in(view));
                }
            }
            Event::Answer(_, yes) => self
                .remarks
                .push(format!("условие: {}", if yes { "да" } else { "нет" })),
            Event::Assigned(_, value, kind) => self
                .remarks
                .push(format!("значение: {}", value.shown(kind))),
            _ => {}
        }
        Ok(())
    }
}

impl<'s> Recorder<'s> {
    pub fn new(program: &'s Executable, actors: &ActorSet) -> Self {
        let start = actors
            .get::<Robot>()
            .map(|robot| robot.field.clone())
            .unwrap_or_default();
        let mut recorder = Self {
            program,
            source: &program.source,
            actors: actors.clone(),
            reels: Vec::new(),
            start: start.clone(),
            transcript: Transcript::default(),
            frames: Vec::new(),
            steps: 0,
            remarks: Default::default(),
            painted: Vec::new(),
            seen_painted: start.painted().collect(),
        };
        recorder.add_poses(actors);
        recorder
    }

    fn add_poses(&mut self, actors: &ActorSet) {
        let scenes = actors.scenes(&self.program.tree.actors);
        self.reels.resize_with(scenes.len(), Reel::default);
        for (reel, scene) in self.reels.iter_mut().zip(&scenes) {
            reel.add(self.frames.len(), scene);
        }
    }

    fn paint(&mut self, cell: Point) {
        if self.seen_painted.insert(cell) {
            self.painted.push((self.frames.len(), cell));
        }
    }

    fn add_frame(&mut self, line: usize, robot: Point) {
        let remark = clip(&std::mem::take(&mut self.remarks).join("; "), 200);
        self.frames.push(ReplayFrame {
            line,
            robot,
            remark,
            printed: self.transcript.take(),
        });
    }

    /// `actors` are as the run has left them.
    pub fn page(mut self, actors: &ActorSet, failure: Option<&Diagnostic>) -> String {
        let end = actors
            .get::<Robot>()
            .filter(|_| self.program.tree.uses(&ROBOT));
        let scenes = actors.scenes(&self.program.tree.actors);
        self.add_poses(actors);
        self.add_last_frame(end, failure);
        let ending = failure.map_or("Программа выполнена.".into(), |failure| {
            failure.plain(self.source)
        });
        let body = html! {
            (PreEscaped(include_str!("controls.html")))
            div.columns {
                div { (html::listing(self.source.text(), &[])) }
                div id="field" { @if let Some(robot) = end { (self.field(robot)) } }
                @for (reel, scene) in self.reels.iter().zip(&scenes) {
                    @if let Some(picture) = reel.svg(scene) { div { (picture) } }
                }
            }
            pre id="output" {}
            pre id="ending" hidden { (html::text(&ending)) }
            script type="application/json" id="recording" { (self.recording()) }
            script { (PreEscaped(include_str!("player.js"))) }
        };
        html::page(
            &format!("Выполнение программы {}", self.source.name()),
            body,
        )
    }

    fn add_last_frame(&mut self, end: Option<&Robot>, failure: Option<&Diagnostic>) {
        let last = end.map_or(&self.start, |robot| &robot.field).clone();
        let mut painted: Vec<_> = last.painted().collect();
        painted.sort_unstable();
        for cell in painted {
            self.paint(cell);
        }
        if self.steps > REPLAY_STEPS {
            let kept = grouped(REPLAY_STEPS);
            let skipped = grouped(self.steps - REPLAY_STEPS);
            self.remarks = vec![format!(
                "запись хранит первые {kept} шагов и итог; пропущено шагов: {skipped}"
            )];
        }
        let place = failure.and_then(|failure| failure.span);
        self.add_frame(
            place.map_or(0, |span| self.source.main_line(span)),
            last.robot,
        );
    }

    fn recording(&self) -> Markup {
        let frames = self.frames.iter().map(|frame| {
            (
                frame.line,
                frame.robot.x,
                frame.robot.y,
                &*frame.remark,
                &*frame.printed,
            )
        });
        let painted = self
            .painted
            .iter()
            .map(|&(frame, cell)| (frame, cell.x, cell.y));
        let recording = Recording {
            cell: svg::CELL,
            frames: frames.collect(),
            painted: painted.collect(),
        };
        // A script's text is not unescaped. Without `<`, nothing in it can close its element.
        PreEscaped(json::text(&recording).replace('<', "\\u003c"))
    }

    /// The field at the start, as far as the camera may go. The player shows the crash at the end.
    fn field(&self, end: &Robot) -> Markup {
        const SIGHT: i32 = 24;
        let visited = self
            .frames
            .iter()
            .fold(Area::of(self.start.robot), |area, frame| {
                area.including(frame.robot)
            });
        let whole = self
            .start
            .area()
            .including(visited.first)
            .including(visited.last);
        let near = Area {
            first: whole.clamp(visited.grown(SIGHT).first),
            last: whole.clamp(visited.grown(SIGHT).last),
        };
        let scene = GridScene {
            sides: end.grid().sides,
            ..GridScene::new(&self.start)
        };
        svg::field(
            &scene,
            near.window(
                self.start.robot,
                limits::FIELD_SIDE as i32,
                limits::FIELD_SIDE as i32,
            ),
        )
    }
}
