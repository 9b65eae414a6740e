//! Records a run, and makes a page that plays the recording back.

use std::cell::RefCell;
use std::rc::Rc;

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use crate::actors::robot::{ROBOT, Robot};
use crate::actors::scene::reel::Reel;
use crate::actors::{ActorSet, ActorState, dialogue};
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
    /// The line, the remark and the output.
    frames: Vec<(usize, &'a str, &'a str)>,
}

/// The state before one step, and what the step before it said.
#[derive(Clone, Default)]
struct ReplayFrame {
    line: usize,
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
    /// The number of the Robot's reel.
    robot: Option<usize>,
    pub transcript: Transcript,
    frames: Vec<ReplayFrame>,
    steps: usize,
    remarks: Vec<String>,
}

impl Observer for Recorder<'_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        self.steps += usize::from(matches!(event, Event::Step(_)));
        match event {
            _ if self.steps > REPLAY_STEPS => {}
            Event::Step(span) => self.add_frame(self.source.main_line(span)),
            Event::Acted {
                builtin,
                arguments,
                answer,
            } => {
                let arguments = dialogue::arguments(builtin, arguments);
                self.remarks
                    .extend(dialogue::line(builtin, &arguments, answer));
                let is_robots = ROBOT
                    .find(builtin.name)
                    .is_some_and(|own| std::ptr::eq(own, builtin));
                // A copy of a field at each of the Robot's steps would be slow.
                if !is_robots {
                    self.add_poses(&self.actors.as_in(view));
                } else if let Some(reel) = self.robot
                    && let Some(scene) = view.actor::<Robot>().and_then(Robot::scene)
                {
                    self.reels[reel].add(self.frames.len(), &scene);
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
        let scenes = actors.scenes(&program.tree.actors);
        let mut recorder = Self {
            program,
            source: &program.source,
            actors: actors.clone(),
            reels: Vec::new(),
            robot: scenes.iter().position(|scene| scene.grid().is_some()),
            transcript: Transcript::default(),
            frames: Vec::new(),
            steps: 0,
            remarks: Default::default(),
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

    fn add_frame(&mut self, line: usize) {
        let remark = clip(&std::mem::take(&mut self.remarks).join("; "), 200);
        self.frames.push(ReplayFrame {
            line,
            remark,
            printed: self.transcript.take(),
        });
    }

    /// `actors` are as the run has left them.
    pub fn page(mut self, actors: &ActorSet, failure: Option<&Diagnostic>) -> String {
        let scenes = actors.scenes(&self.program.tree.actors);
        let last = self.frames.len();
        let reels = std::mem::take(&mut self.reels);
        self.add_last_frame(failure);
        let ending = failure.map_or("Программа выполнена.".into(), |failure| {
            failure.plain(self.source)
        });
        let body = html! {
            (PreEscaped(include_str!("controls.html")))
            div.columns {
                div { (html::listing(self.source.text(), &[])) }
                @for (reel, scene) in reels.into_iter().zip(&scenes) { div { (reel.svg(last, scene)) } }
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

    fn add_last_frame(&mut self, failure: Option<&Diagnostic>) {
        if self.steps > REPLAY_STEPS {
            let kept = grouped(REPLAY_STEPS);
            let skipped = grouped(self.steps - REPLAY_STEPS);
            self.remarks = vec![format!(
                "запись хранит первые {kept} шагов и итог; пропущено шагов: {skipped}"
            )];
        }
        let place = failure.and_then(|failure| failure.span);
        self.add_frame(place.map_or(0, |span| self.source.main_line(span)));
    }

    fn recording(&self) -> Markup {
        let frames = self
            .frames
            .iter()
            .map(|frame| (frame.line, &*frame.remark, &*frame.printed));
        let recording = Recording {
            frames: frames.collect(),
        };
        // A script's text is not unescaped. Without `<`, nothing in it can close its element.
        PreEscaped(json::text(&recording).replace('<', "\\u003c"))
    }
}
