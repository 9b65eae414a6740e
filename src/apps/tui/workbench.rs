//! The program being worked on: its text, its classroom, and the job that runs it.

use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::editor::Editor;
use super::worker::{News, Worker};
use crate::apps::os::disk::Disk;
use crate::language::ide::touch::{Built, Cursor, Tap};
use crate::language::ide::{self, Completion};
use crate::language::template_text::Protected;
use crate::teaching::classroom::{
    Classroom, Command, Document, Reaction, RunCommand, ToolCommand, View,
};
use crate::teaching::debug::RunState;

/// A step that takes no longer is shown as the key's own result, with no busy screen between.
const PATIENCE: Duration = Duration::from_millis(5);

/// What the person does in the panel under a started program.
#[derive(Default)]
pub struct Console {
    /// The line being typed for `ввод`.
    pub input: String,
    pub panel_scroll: u16,
    /// Rows back from the output's end.
    pub output_scroll: usize,
    /// The trace table takes the panel's place.
    pub shows_table: bool,
}

pub struct Workbench {
    pub classroom: Classroom,
    pub editor: Editor,
    pub console: Console,
    worker: Option<Worker>,
    /// The earliest time for the next command of a program that plays.
    next_action: Option<Instant>,
    /// The reactions that are for the person to read.
    messages: Vec<Reaction>,
}

/// To the first empty blank of a typed answer.
fn go_to_blank(editor: &mut Editor) {
    let is_blank = |line: &String| line.trim_end().ends_with(':');
    let row = editor.lines().iter().position(is_blank);
    editor.go_to((row.unwrap_or(0), usize::MAX), false);
}

fn editor_of(document: &Document) -> Editor {
    let mut editor = Editor::new(&document.source, document.dialect());
    if document.problem().is_some() {
        go_to_blank(&mut editor);
    }
    editor
}

impl Workbench {
    pub fn new(document: Document) -> Self {
        Self {
            editor: editor_of(&document),
            classroom: Classroom::new(document, Arc::new(Disk), fastrand::u64(..)),
            console: Console::default(),
            worker: None,
            next_action: None,
            messages: Vec::new(),
        }
    }

    pub fn open(&mut self, document: Document) {
        self.editor = editor_of(&document);
        self.classroom.open(document);
        self.react();
    }

    pub fn take_messages(&mut self) -> Vec<Reaction> {
        std::mem::take(&mut self.messages)
    }

    pub fn view(&self) -> View<'_> {
        self.classroom.view()
    }

    pub fn asks_line(&self) -> bool {
        self.view().run_state() == Some(&RunState::AsksLine)
    }

    /// A change of the text ends the run and the verification that were of the old one.
    pub fn edit(&mut self, change: impl FnOnce(&mut Editor)) {
        self.editor.protected = self.classroom.document().protected();
        change(&mut self.editor);
        if std::mem::take(&mut self.editor.has_refused) {
            return self
                .messages
                .push(Reaction::Notice(Protected::REFUSAL.into()));
        }
        self.command(Command::TypeText(self.editor.text()));
    }

    /// Where the program's structure has a place for them, nearest to the cursor.
    pub fn insert_lines(&mut self, text: &str) {
        // The analysis of a long text may trail behind it.
        self.command(Command::SetText(self.editor.text()));
        let view = self.view();
        let (row, column) = self.editor.cursor();
        let cursor = Cursor {
            line: row + 1,
            column: column + 1,
        };
        let tap = Tap::Lines(text.to_owned());
        if let Ok(Built { text, cursor }) =
            tap.apply(view.analysis(), view.document().dialect(), cursor)
        {
            self.edit(|editor| editor.change_to(&text, (cursor.line - 1, cursor.column - 1)));
        }
    }

    /// The completions on the screen.
    pub fn offers(&self) -> Vec<Completion> {
        if self.editor.offer.is_none() || self.view().document().problem().is_some() {
            return Vec::new();
        }
        let (row, column) = self.editor.cursor();
        ide::complete_in(
            self.view().analysis(),
            &self.editor.lines()[row],
            row + 1,
            column + 1,
        )
    }

    pub fn command(&mut self, command: Command) {
        self.classroom.apply(command);
        self.react();
    }

    fn send_breakpoints(&mut self) {
        self.classroom
            .apply(Command::SetBreakpoints(self.editor.breakpoints.clone()));
    }

    pub fn toggle_breakpoint(&mut self, line: usize) {
        self.editor.toggle_breakpoint(line);
        self.send_breakpoints();
    }

    pub fn drive(&mut self, command: RunCommand) {
        self.console.output_scroll = 0;
        self.send_breakpoints();
        self.command(Command::Run(command));
    }

    pub fn toggle_table(&mut self) {
        self.console.shows_table = !self.console.shows_table;
        self.react();
    }

    pub fn take_other_numbers(&mut self) {
        self.command(Command::OtherNumbers);
        go_to_blank(&mut self.editor);
    }

    /// The first command comes at once, whatever the pace.
    pub fn play(&mut self) {
        self.next_action = None;
        self.drive(RunCommand::Play);
    }

    pub fn use_tool(&mut self, command: ToolCommand) {
        self.command(Command::Tool(command));
    }

    /// True if the screen must be drawn again.
    pub fn tick(&mut self, now: Instant) -> bool {
        let is_due = self.view().is_playing() && self.next_action.is_none_or(|due| due <= now);
        if is_due {
            self.next_action = self
                .view()
                .speed()
                .per_second()
                .map(|speed| now + Duration::from_secs(1) / speed);
            self.drive(RunCommand::Advance);
        }
        let has_news = self.hear_worker();
        is_due || has_news
    }

    pub fn hear_worker(&mut self) -> bool {
        let Some(worker) = &self.worker else {
            return false;
        };
        match worker.listen(PATIENCE) {
            Ok(News::Progress(moment)) => self.classroom.show_progress(*moment),
            Ok(News::Finished(result)) => {
                self.worker = None;
                self.classroom.finish_job(result);
            }
            Err(RecvTimeoutError::Timeout) => return false,
            // The job has died, so nothing more will come of the run or the check.
            Err(RecvTimeoutError::Disconnected) => {
                self.classroom.apply(Command::Run(RunCommand::Stop));
                self.classroom.apply(Command::CancelVerification);
            }
        }
        self.react();
        true
    }

    fn react(&mut self) {
        if let Some(job) = self.classroom.take_job() {
            self.worker = Some(Worker::start(job));
        } else if !self.classroom.awaits_job() {
            self.worker = None;
        }
        if let Some(worker) = &self.worker
            && self.classroom.wants_pause()
        {
            worker.interrupt();
        }
        if self.view().moment().is_none() {
            self.console.input.clear();
        }
        self.console.shows_table |=
            self.view().wrong_blank().is_some() && self.classroom.awaits_job();
        if self.console.shows_table {
            self.classroom.update_table();
        }
        for reaction in self.classroom.take_reactions() {
            self.follow(reaction);
        }
    }

    fn follow(&mut self, reaction: Reaction) {
        match reaction {
            // That is a place in the task's program, and the editor has the answer.
            Reaction::MoveCursor { .. } if self.view().document().problem().is_some() => {}
            Reaction::MoveCursor { line, column } => {
                self.editor.go_to((line - 1, column - 1), false);
                // A failure is read from its first line.
                if self.view().run_state().is_some_and(RunState::is_final) {
                    self.console.panel_scroll = 0;
                }
            }
            Reaction::ReplaceText(text) => self.edit(|editor| editor.rewrite(&text)),
            Reaction::InsertLines(text) => self.insert_lines(&text),
            message => self.messages.push(message),
        }
    }
}
