//! What a new worker must be told after `open`, to stand where a lost one stood.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::App;
use crate::language::library::world::{FileReply, FileRequest};
use crate::teaching::classroom::{Command, Recipe, RunCommand, Speed, ToolCommand};
use crate::teaching::debug::{Moment, Outside};

/// It comes with every view, and the page only hands it back.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Memo {
    sample: LoadedSample,
    speed: Option<Speed>,
    breakpoints: BTreeSet<usize>,
    is_measuring: bool,
    /// A run that is under way, where it can be made again.
    run: Option<Recipe>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum LoadedSample {
    AsOpened,
    /// Of those beside the statement. With none, the pupil types the input.
    Chosen(Option<usize>),
    /// A new worker cannot find it again, and takes the first sample.
    Counterexample,
}

impl App {
    pub(super) fn memo(&self) -> Memo {
        let view = self.classroom.view();
        let is_repeatable = self.sample != LoadedSample::Counterexample;
        Memo {
            sample: self.sample,
            speed: view.chosen_speed(),
            breakpoints: view.breakpoints().clone(),
            is_measuring: self.is_measuring,
            run: self.classroom.recipe().filter(|_| is_repeatable),
        }
    }

    pub(super) fn restore(&mut self, memo: Memo) {
        if let LoadedSample::Chosen(index) = memo.sample {
            let own_field = self.own_field().cloned();
            self.choose_sample(index);
            if let Some(field) = own_field {
                let command = ToolCommand::ReplaceField(field);
                self.classroom.apply(Command::Tool(command));
            }
        }
        if let Some(speed) = memo.speed {
            let command = RunCommand::SetSpeed(speed);
            self.classroom.apply(Command::Run(command));
        }
        self.is_measuring = memo.is_measuring;
        let breakpoints = Command::SetBreakpoints(memo.breakpoints);
        self.classroom.apply(breakpoints);
        if let Some(recipe) = memo.run {
            self.classroom.follow_recipe(recipe);
            while let Some(job) = self.classroom.take_job() {
                self.classroom.finish_job(job.run(&mut CatchingUp));
            }
        }
        self.react();
        self.show();
    }
}

/// Requests wait until the run is where they were meant for. Up to there it needs nothing outside.
struct CatchingUp;

impl Outside for CatchingUp {
    fn clock(&mut self) -> i32 {
        0
    }

    fn wait(&mut self, _: Duration) {}

    fn file(&mut self, _: &Path, _: &Path, _: FileRequest) -> io::Result<FileReply> {
        Err(io::ErrorKind::Interrupted.into())
    }

    fn is_interrupted(&mut self) -> bool {
        false
    }

    fn wants_progress(&mut self) -> bool {
        false
    }

    fn show_progress(&mut self, _: Moment) {}
}
