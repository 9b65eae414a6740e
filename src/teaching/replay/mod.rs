//! A page that plays back the moments of a run.

use std::cell::RefCell;
use std::rc::Rc;

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use crate::actors::ActorSet;
use crate::actors::scene::reel::Reel;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::REPLAY_STEPS;
use crate::base::russian::{clip, grouped};
use crate::base::{html, json, limits};
use crate::language::eval::{Event, Executable, Observer, View};
use crate::language::library::RunResult;
use crate::teaching::debug::{Board, Recorder};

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

pub struct Replay<'s> {
    program: &'s Executable,
    recorder: Recorder<'s>,
    /// As they were at the start.
    actors: ActorSet,
    /// One for each scene of the program's actors.
    reels: Vec<Reel>,
    pub transcript: Transcript,
    frames: Vec<ReplayFrame>,
}

impl Observer for Replay<'_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        self.recorder.see(event, view);
        if let Event::Step(_) = event {
            if self.frames.len() < REPLAY_STEPS {
                self.add_moment(view);
            }
            self.recorder.begin_step();
        }
        Ok(())
    }
}

impl<'s> Replay<'s> {
    pub fn new(program: &'s Executable, actors: &ActorSet) -> Self {
        let scenes = actors.scenes(&program.tree.actors);
        let mut reels = Vec::new();
        reels.resize_with(scenes.len(), Reel::default);
        for (reel, scene) in reels.iter_mut().zip(&scenes) {
            reel.add(0, scene);
        }
        Self {
            program,
            recorder: Recorder::new(&program.source, Board::Actors(actors.clone())),
            actors: actors.clone(),
            reels,
            transcript: Transcript::default(),
            frames: Vec::new(),
        }
    }

    fn add_moment(&mut self, view: View) {
        if self.recorder.now.follows_action {
            let actors = self.actors.used_by(self.program);
            let scenes = actors.filter_map(|actor| actor.in_run(view)?.scene());
            for (reel, scene) in self.reels.iter_mut().zip(scenes) {
                reel.add(self.frames.len(), &scene);
            }
        }
        self.add_frame(self.recorder.now.line, &self.recorder.remarks());
    }

    fn add_frame(&mut self, line: usize, remarks: &[String]) {
        self.frames.push(ReplayFrame {
            line,
            remark: clip(&remarks.join("; "), 200),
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
            failure.plain(&self.program.source)
        });
        let body = html! {
            (PreEscaped(include_str!("controls.html")))
            div.columns {
                div { (html::listing(self.program.source.text(), &[])) }
                @for (reel, scene) in reels.into_iter().zip(&scenes) { div { (reel.svg(last, scene)) } }
            }
            pre id="output" {}
            pre id="ending" hidden { (html::text(&ending)) }
            script type="application/json" id="recording" { (self.recording()) }
            script { (PreEscaped(include_str!("player.js"))) }
        };
        html::page(
            &format!("Выполнение программы {}", self.program.source.name()),
            body,
        )
    }

    fn add_last_frame(&mut self, failure: Option<&Diagnostic>) {
        let remarks = match self.recorder.now.step as usize - self.frames.len() {
            0 => self.recorder.remarks(),
            skipped => vec![format!(
                "запись хранит первые {} шагов и итог; пропущено шагов: {}",
                grouped(REPLAY_STEPS),
                grouped(skipped)
            )],
        };
        let place = failure.and_then(|failure| failure.span);
        let line = place.map_or(0, |span| self.program.source.main_line(span));
        self.add_frame(line, &remarks);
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
