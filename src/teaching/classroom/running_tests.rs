use std::io;
use std::path::Path;
use std::time::Duration;

use super::*;
use crate::apps::os::disk::Disk;
use crate::language::library::world::{FileReply, FileRequest};
use crate::teaching::debug::{Moment, Outside, RunState};

const LONG: &str = "цел н = 0\nнц 100000 раз\nн := н + 1\nкц";

/// An app whose person gives a command in the middle of a job.
pub(super) struct App {
    pub classroom: Classroom,
    meanwhile: Option<Command>,
}

impl Outside for App {
    fn clock(&mut self) -> i32 {
        0
    }

    fn wait(&mut self, _: Duration) {}

    fn file(&mut self, _: &Path, _: &Path, _: FileRequest) -> io::Result<FileReply> {
        Ok(FileReply::Done)
    }

    fn is_interrupted(&mut self) -> bool {
        if let Some(command) = self.meanwhile.take() {
            self.classroom.apply(command);
        }
        false
    }

    fn wants_progress(&mut self) -> bool {
        false
    }

    fn show_progress(&mut self, _: Moment) {}
}

impl App {
    pub fn new(document: Document) -> Self {
        Self {
            classroom: Classroom::new(document, Arc::new(Disk), 0),
            meanwhile: None,
        }
    }

    fn playing(document: Document) -> Self {
        let mut app = Self::new(document);
        app.run(RunCommand::Play);
        app
    }

    pub fn apply(&mut self, command: Command) {
        self.classroom.apply(command);
        while let Some(job) = self.classroom.take_job() {
            let result = job.run(self);
            self.classroom.finish_job(result);
        }
    }

    pub fn run(&mut self, command: RunCommand) -> &Moment {
        self.apply(Command::Run(command));
        self.classroom.view().moment().unwrap()
    }

    pub fn play_on(&mut self) -> View<'_> {
        while self.classroom.view().is_playing() {
            self.run(RunCommand::Advance);
        }
        self.classroom.view()
    }
}

fn playing(text: &str) -> App {
    App::playing(Document::new(Source::new("", text)))
}

#[test]
fn a_program_that_commands_nobody_is_instant_until_a_speed_is_chosen() {
    for text in [LONG, &format!("использовать Робот\n{LONG}")] {
        let mut app = playing(text);
        assert_eq!(app.classroom.view().speed().per_second(), None);
        assert_eq!(app.run(RunCommand::Advance).state, RunState::Done);

        app.run(RunCommand::Slower);
        app.run(RunCommand::Play);
        let steps = [(); 3].map(|()| app.run(RunCommand::Advance).step);
        assert_eq!(steps, [2, 3, 4]);
    }
}

#[test]
fn a_long_run_hears_of_a_new_speed() {
    let mut app = playing(LONG);
    app.meanwhile = Some(Command::Run(RunCommand::Slower));
    let step = app.run(RunCommand::Advance).step;
    assert_eq!(app.run(RunCommand::Advance).step, step + 1);
    assert!(app.classroom.view().is_playing());
}

#[test]
fn a_breakpoint_holds_a_run_that_is_on_its_way_or_asks() {
    let mut app = playing(LONG);
    app.meanwhile = Some(Command::SetBreakpoints([3].into()));
    let moment = app.run(RunCommand::Advance);
    assert_eq!((moment.line, &moment.state), (3, &RunState::Held));

    let mut app = playing("цел н\nввод н\nвывод н\nвывод н");
    app.play_on();
    app.classroom.apply(Command::SetBreakpoints([4].into()));
    let moment = app.run(RunCommand::Input("5".into()));
    assert_eq!((moment.line, &moment.state), (4, &RunState::Held));
}

#[test]
fn an_untouched_player_is_told_that_it_stands_and_its_loss_is_no_success() {
    for (player, limit) in [("bonus", 1480), ("detective", 1000)] {
        let document = Document::shipped(&format!("hunt/{player}-template.alg"), 0).unwrap();
        let mut app = App::playing(document);
        let view = app.play_on();
        assert!(view.status().contains("стоит на месте 3 хода"));
        assert_eq!(view.scene_title(), format!("Лабиринт, ход 3 из {limit}"));

        app.run(RunCommand::JumpTo(u64::MAX));
        assert!(app.classroom.view().status().ends_with("не пойман"));
        assert_eq!(app.classroom.view().is_success(), Some(false));
    }
}
