//! Holds the terminal's parts, and says where each event goes. No part knows of it.

use std::time::Instant;

use crossterm::event::{Event, KeyEventKind};
use ratatui::Frame;
use ratatui::layout::{Rect, Size};

use super::dialog::{Dialog, DialogBody, Part, Question};
use super::input::keys::{Key, Shortcut};
use super::input::mouse::Mouse;
use super::input::{choices, run_keys, tool_keys, typing};
use super::overlay::{NO_TASK, Overlay};
use super::panes::{self, Places};
use super::reference;
use super::storage::files::{Departure, OpenFiles};
use super::storage::opened::Opened;
use super::storage::store::Store;
use super::workbench::Workbench;
use super::{lessons, statement};
use crate::teaching::classroom::{Command, Reaction, RunCommand, Tool, ToolCommand, View};
use crate::teaching::lessons::Success;

pub struct App {
    pub bench: Workbench,
    pub files: OpenFiles,
    pub overlay: Overlay,
    mouse: Mouse,
    pub screen: Rect,
}

impl App {
    /// With nothing to open, it starts on the list of programs and tasks.
    pub fn new(
        opened: Option<Opened>,
        course: Vec<(String, String)>,
        size: Size,
        store: Store,
    ) -> Self {
        let is_undecided = opened.is_none();
        let Opened { document, origin } = opened.unwrap_or_default();
        let mut files = OpenFiles::new(origin, store);
        files.course = course;
        let mut overlay = Overlay {
            dialog: None,
            notice: files.absence_notice(),
        };
        if is_undecided {
            files.is_undecided = true;
            files.leave(&mut overlay);
        }
        Self {
            bench: Workbench::new(document),
            files,
            overlay,
            mouse: Mouse::default(),
            screen: size.into(),
        }
    }

    pub fn view(&self) -> View<'_> {
        self.bench.view()
    }

    pub fn places(&self) -> Places {
        Places::of(&self.bench, self.screen)
    }

    pub fn draw(&self, frame: &mut Frame) {
        panes::draw(&self.bench, &self.overlay, self.screen, frame);
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.overlay.notice = None;
                self.press(key.into());
            }
            Event::Mouse(event) => {
                let places = self.places();
                self.mouse
                    .click(event, &places, &mut self.bench, &mut self.overlay);
            }
            Event::Paste(text) => self.paste(&text),
            Event::Resize(width, height) => self.screen = Size::new(width, height).into(),
            _ => {}
        }
        self.catch_up();
    }

    /// True if the screen must be drawn again.
    pub fn tick(&mut self, now: Instant) -> bool {
        let has_changed = self.bench.tick(now);
        self.catch_up();
        has_changed
    }

    /// Shows the workbench's messages, and scrolls to its cursor.
    fn catch_up(&mut self) {
        for message in self.bench.take_messages() {
            let view = self.bench.view();
            let success = match &message {
                Reaction::Verified(outcome) => Success::of_check(view, &outcome.verdict),
                _ => None,
            };
            self.overlay.show(message, view);
            if let Some(success) = success {
                self.files.note_success(success, view, &mut self.overlay);
            }
        }
        self.files.note_run(self.bench.view(), &mut self.overlay);
        let text = self.places().text;
        self.bench
            .editor
            .keep_in_view(text.height.into(), text.width.into());
    }

    /// Whether typed keys go into the program's text.
    pub fn is_editing(&self) -> bool {
        self.overlay.dialog.is_none()
            && self.view().moment().is_none()
            && matches!(self.view().tool(), Tool::Code)
    }

    fn paste(&mut self, text: &str) {
        let Self { bench, overlay, .. } = self;
        let first_line = text.split(['\r', '\n']).next().unwrap_or_default();
        if let Some(dialog) = &mut overlay.dialog {
            if let DialogBody::Prompt { answer, .. } = &mut dialog.body {
                *answer += first_line;
            }
        } else if bench.asks_line() {
            bench.console.input += &text.replace("\r\n", "\n").replace('\r', "\n");
            if let Some((lines, rest)) = bench.console.input.clone().rsplit_once('\n') {
                bench.console.input = rest.into();
                bench.drive(RunCommand::Input(lines.into()));
            }
        } else if matches!(bench.view().tool(), Tool::Code) {
            bench.edit(|editor| editor.insert(text));
        }
    }

    fn press(&mut self, key: Key) {
        let page = self.places().text.height.into();
        let Self {
            bench,
            files,
            overlay,
            ..
        } = self;
        // A page may name these keys, so they work over it.
        let leads_on = matches!(
            key.shortcut(),
            Some(Shortcut::NextStep | Shortcut::Compare | Shortcut::Hint)
        );
        overlay
            .dialog
            .take_if(|dialog| leads_on && matches!(dialog.body, DialogBody::Page { .. }));
        match (&mut overlay.dialog, key.shortcut()) {
            (Some(dialog), shortcut) if shortcut != Some(Shortcut::Quit) => {
                if let Some(choice) = dialog.press(key) {
                    overlay.dialog = None;
                    choices::choose(choice, files, bench, overlay);
                }
            }
            (_, Some(shortcut)) => self.obey(shortcut),
            _ => {
                let is_taken = tool_keys::press(key, bench, overlay) || run_keys::press(key, bench);
                if !is_taken {
                    typing::press(key, page, bench, overlay);
                }
            }
        }
    }

    fn obey(&mut self, shortcut: Shortcut) {
        let Self {
            bench,
            files,
            overlay,
            ..
        } = self;
        bench.editor.offer = None;
        let view = bench.classroom.view();
        match shortcut {
            Shortcut::Help => overlay.dialog = reference::at_cursor(bench),
            Shortcut::Save if matches!(view.tool(), Tool::FieldEditor(_)) => {
                files.save(Part::Field, bench, overlay)
            }
            Shortcut::Save => files.save(Part::Program, bench, overlay),
            Shortcut::Statement => match statement::page(view.document(), files.origin.step) {
                Some(page) => overlay.dialog = Some(page),
                None => overlay.notice = Some(NO_TASK.into()),
            },
            Shortcut::NextStep => files.ask_to_leave(Departure::NextStep, bench, overlay),
            Shortcut::Compare => match &files.success {
                Some((success, text)) => match lessons::comparison(success, text) {
                    Some(page) => overlay.dialog = Some(page),
                    None => overlay.notice = Some("У этой задачи нет образца".into()),
                },
                None => overlay.notice = Some(lessons::NOT_SOLVED.into()),
            },
            Shortcut::Field if view.document().problem().is_some() => bench.take_other_numbers(),
            Shortcut::Field => tool_keys::switch_to_field(bench, overlay),
            Shortcut::Fix => bench.command(Command::Fix {
                line: bench.editor.cursor().0 + 1,
            }),
            Shortcut::Verify => bench.command(Command::Verify),
            Shortcut::Hint => bench.command(Command::Hint),
            Shortcut::Quit => files.ask_to_leave(Departure::Quit, bench, overlay),
            Shortcut::Open => files.ask_to_leave(Departure::Open, bench, overlay),
            Shortcut::Breakpoint => bench.toggle_breakpoint(bench.editor.cursor().0 + 1),
            // Like a step back, these need a run, and get the same notice without one.
            Shortcut::GoToStep | Shortcut::FindPainter | Shortcut::Table
                if view.moment().is_none() =>
            {
                bench.drive(RunCommand::StepBack)
            }
            Shortcut::GoToStep => overlay.dialog = Some(Dialog::prompt(Question::Step, "")),
            Shortcut::Table => bench.toggle_table(),
            Shortcut::FindPainter => bench.use_tool(ToolCommand::Point),
            Shortcut::StepBack => bench.drive(RunCommand::StepBack),
            Shortcut::StepInto => bench.drive(RunCommand::StepInto),
            Shortcut::StepOver => bench.drive(RunCommand::StepOver),
            Shortcut::StepOut => bench.drive(RunCommand::StepOut),
            Shortcut::Restart => bench.drive(RunCommand::Restart),
            Shortcut::Run => bench.play(),
        }
    }
}
