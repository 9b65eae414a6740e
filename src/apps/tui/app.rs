//! The terminal's own state around the classroom, and where each event goes.

use std::time::Instant;

use crossterm::event::{Event, KeyEventKind};
use ratatui::layout::{Rect, Size};

use super::dialog::{Dialog, DialogBody, Document, Question};
use super::editor::Editor;
use super::input::keys::{HELP, Key, Shortcut};
use super::panes;
use super::panes::statement::statement;
use super::storage::files::{Departure, OpenFiles};
use super::storage::opened::Opened;
use super::storage::store::Store;
use super::worker::Worker;
use crate::apps::advice;
use crate::apps::os::disk::Disk;
use crate::base::diagnostic::Rejection;
use crate::teaching::classroom::{Classroom, Command, RunCommand, Tool, ToolCommand, View};
use crate::teaching::debug::RunState;

pub const NO_TASK: &str = "Задача не выбрана: Ctrl+O или ключ --task";

pub struct App {
    pub classroom: Classroom,
    pub editor: Editor,
    pub files: OpenFiles,
    pub worker: Option<Worker>,
    /// The earliest time for the next command of a program that plays.
    pub next_action: Option<Instant>,
    /// The chosen one of the completions, while they are shown.
    pub offer: Option<usize>,
    pub dialog: Option<Dialog>,
    /// Shown until the next key.
    pub notice: Option<String>,
    /// The line being typed for `ввод`.
    pub input: String,
    pub panel_scroll: u16,
    /// Rows back from the output's end.
    pub output_scroll: usize,
    /// The mouse holds the Robot.
    pub is_dragging: bool,
    pub is_over: bool,
    pub screen: Rect,
}

impl App {
    /// With nothing to open, it starts on the list of programs and tasks.
    pub fn new(opened: Option<Opened>, size: Size, store: Store) -> Self {
        let is_undecided = opened.is_none();
        let Opened { lesson, origin } = opened.unwrap_or_default();
        let files = OpenFiles::new(origin, store);
        let mut app = Self {
            editor: Editor::new(&lesson.source, lesson.dialect()),
            classroom: Classroom::new(lesson, &Disk, fastrand::u64(..)),
            notice: files.absence_notice(),
            files,
            worker: None,
            next_action: None,
            offer: None,
            dialog: None,
            input: String::new(),
            panel_scroll: 0,
            output_scroll: 0,
            is_dragging: false,
            is_over: false,
            screen: size.into(),
        };
        if is_undecided {
            app.files.is_undecided = true;
            app.ask_to_leave(Departure::Open);
        }
        app
    }

    pub fn open(&mut self, Opened { lesson, origin }: Opened) {
        self.editor = Editor::new(&lesson.source, lesson.dialect());
        self.files = OpenFiles::new(origin, self.files.store.clone());
        self.notice = self.files.absence_notice();
        self.classroom.open(lesson);
        self.react();
    }

    pub fn view(&self) -> View<'_> {
        self.classroom.view()
    }

    pub fn asks_line(&self) -> bool {
        self.view().run_state() == Some(&RunState::AsksLine)
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.notice = None;
                self.press(key.into());
            }
            Event::Mouse(mouse) => self.click(mouse),
            Event::Paste(text) => self.paste(&text),
            Event::Resize(width, height) => self.screen = Size::new(width, height).into(),
            _ => {}
        }
        self.keep_in_view();
    }

    pub fn keep_in_view(&mut self) {
        let text = panes::Places::of(self).text;
        self.editor
            .keep_in_view(text.height.into(), text.width.into());
    }

    pub fn refuse(&mut self, rejection: &Rejection) {
        self.dialog = Some(Dialog::page("Не получилось", advice::plain(rejection)));
    }

    /// Whether typed keys go into the program's text.
    pub fn is_editing(&self) -> bool {
        self.dialog.is_none()
            && self.view().moment().is_none()
            && matches!(self.view().tool(), Tool::Code)
    }

    fn paste(&mut self, text: &str) {
        let first_line = text.split(['\r', '\n']).next().unwrap_or_default();
        if let Some(dialog) = &mut self.dialog {
            if let DialogBody::Prompt { answer, .. } = &mut dialog.body {
                *answer += first_line;
            }
        } else if self.asks_line() {
            self.input += &text.replace("\r\n", "\n").replace('\r', "\n");
            if let Some((lines, rest)) = self.input.clone().rsplit_once('\n') {
                self.input = rest.into();
                self.drive(RunCommand::Input(lines.into()));
            }
        } else if matches!(self.view().tool(), Tool::Code) {
            self.edit(|editor| editor.insert(text));
        }
    }

    fn press(&mut self, key: Key) {
        match (&mut self.dialog, key.shortcut()) {
            (Some(dialog), shortcut) if shortcut != Some(Shortcut::Quit) => {
                if let Some(choice) = dialog.press(key) {
                    self.dialog = None;
                    self.choose(choice);
                }
            }
            (_, Some(shortcut)) => self.obey(shortcut),
            _ => {
                let is_taken = self.press_in_tool(key) || self.press_in_run(key);
                if !is_taken {
                    self.press_in_editor(key);
                }
            }
        }
    }

    fn obey(&mut self, shortcut: Shortcut) {
        self.offer = None;
        let view = self.classroom.view();
        match shortcut {
            Shortcut::Help => self.dialog = Some(Dialog::page("Клавиши", HELP)),
            Shortcut::Save if matches!(view.tool(), Tool::FieldEditor(_)) => {
                self.save(Document::Field)
            }
            Shortcut::Save => self.save(Document::Program),
            Shortcut::Statement => match &view.lesson().task {
                Some(task) => {
                    self.dialog = Some(Dialog::page(&task.title, statement(task, view.lesson())))
                }
                None => self.notice = Some(NO_TASK.into()),
            },
            Shortcut::Field => self.switch_to_field(),
            Shortcut::Fix => self.command(Command::Fix {
                line: self.editor.cursor().0 + 1,
            }),
            Shortcut::Verify => self.command(Command::Verify),
            Shortcut::Quit => self.ask_to_leave(Departure::Quit),
            Shortcut::Open => self.ask_to_leave(Departure::Open),
            Shortcut::Breakpoint => self.toggle_breakpoint(self.editor.cursor().0 + 1),
            // Like a step back, these need a run, and get the same notice without one.
            Shortcut::GoToStep | Shortcut::FindPainter if view.moment().is_none() => {
                self.drive(RunCommand::StepBack)
            }
            Shortcut::GoToStep => self.dialog = Some(Dialog::prompt(Question::Step, "")),
            Shortcut::FindPainter => self.use_tool(ToolCommand::Point),
            Shortcut::StepBack => self.drive(RunCommand::StepBack),
            Shortcut::StepInto => self.drive(RunCommand::StepInto),
            Shortcut::StepOver => self.drive(RunCommand::StepOver),
            Shortcut::StepOut => self.drive(RunCommand::StepOut),
            Shortcut::Restart => self.drive(RunCommand::Restart),
            Shortcut::Run => {
                self.next_action = None;
                self.drive(RunCommand::Play);
            }
        }
    }
}
