//! The state of the classroom: commands go in, and a view comes out.
//!
//! An app draws the [`View`], turns keys into [`Command`]s, shows the [`Reaction`]s, and runs each
//! [`Job`] wherever long work does not freeze it. The text's cursor and history are the app's own.

mod checking;
mod course;
mod document;
mod field_editor;
mod for_kumir;
mod helping;
mod job;
mod reading;
mod recipe;
mod remote;
mod running;
mod speed;
#[cfg(all(test, feature = "cli"))]
mod tool_tests;
mod tools;
mod verifying;
mod view;

#[cfg(test)]
mod course_tests;
#[cfg(test)]
mod hint_tests;
#[cfg(test)]
mod running_tests;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicU8;

pub use checking::Analysed;
pub use document::Document;
pub use field_editor::{FieldChange, FieldEditor};
use helping::Help;
pub use helping::Hints;
pub use job::{Job, JobResult};
pub use recipe::Recipe;
pub use running::RunCommand;
pub use speed::Speed;
use tools::IdleTools;
pub use tools::{Tool, ToolCommand};
pub use verifying::Outcome;
use verifying::Verification;
pub use view::View;

use crate::actors::Setup;
use crate::actors::robot::ROBOT;
use crate::base::diagnostic::{Diagnostic, Rejection, apply_edits};
use crate::base::source::Source;
use crate::language::format::format;
use crate::language::library::BuiltinModule;
use crate::language::template_text::Protected;
use crate::teaching::debug::{Opponent, Session};
use crate::teaching::files::{FileSystem, Imports};
use crate::teaching::task::{Sample, Trial};

pub enum Command {
    /// Ends the run and the check that were of the old text.
    SetText(String),
    /// The same from an app that will hand in the analysis of a long text later.
    TypeText(String),
    /// The program's lines, from 1.
    SetBreakpoints(BTreeSet<usize>),
    Format,
    /// Makes the fix of the message that is nearest to this line.
    Fix {
        line: usize,
    },
    Run(RunCommand),
    Tool(ToolCommand),
    SetOpponent(Opponent),
    /// With none, the person types the input.
    ChooseSample(Option<Sample>),
    Verify,
    /// The next rung of the ladder. It may need a check, and is cancelled as one is.
    Hint,
    CancelVerification,
    /// Starts a task with a typed answer anew.
    OtherNumbers,
}

/// What the app should do once, beside drawing the view.
pub enum Reaction {
    /// A line to show until the next key.
    Notice(String),
    /// The smallest field on which the program is wrong, if there is one, has been loaded.
    Verified(Box<Outcome>),
    Hints(Hints),
    /// The program cannot be run until this is mended.
    Error(Box<Diagnostic>),
    Refusal(Box<Rejection>),
    NoTask,
    /// Both from 1.
    MoveCursor {
        line: usize,
        column: usize,
    },
    ReplaceText(String),
    InsertLines(String),
}

pub struct Classroom {
    document: Document,
    /// As it was opened or last saved.
    saved_setup: Setup,
    files: Arc<dyn FileSystem>,
    /// Made when it is first needed, so that a burst of keys is analysed once.
    checked: OnceCell<Analysed>,
    /// That analysis is of an earlier text.
    is_trailing: bool,
    /// Those of the last text that had no errors, or that named any.
    used_actors: RefCell<Vec<&'static BuiltinModule>>,
    breakpoints: BTreeSet<usize>,
    tool: Tool,
    idle_tools: IdleTools,
    session: Option<Session>,
    /// Of the session, from its start.
    recipe: Option<Recipe>,
    is_playing: bool,
    run_commands_an_actor: bool,
    chosen_speed: Option<Speed>,
    /// How the finished run did on the task's present field.
    trial: Option<Trial>,
    verification: Option<Verification>,
    /// The last check writes it, perhaps from another thread.
    percent_checked: Arc<AtomicU8>,
    /// A typed answer has been checked, and this blank of it was wrong.
    has_answered: bool,
    wrong_blank: Option<usize>,
    help: Help,
    /// Gives each run its seed, unless the document has one.
    random: fastrand::Rng,
    reactions: Vec<Reaction>,
}

impl Classroom {
    pub fn new(document: Document, files: Arc<dyn FileSystem>, seed: u64) -> Self {
        Self {
            saved_setup: document.setup.clone(),
            document,
            files,
            checked: OnceCell::new(),
            is_trailing: false,
            used_actors: RefCell::new(vec![&ROBOT]),
            breakpoints: BTreeSet::new(),
            tool: Tool::Code,
            idle_tools: IdleTools::default(),
            session: None,
            recipe: None,
            is_playing: false,
            run_commands_an_actor: false,
            chosen_speed: None,
            trial: None,
            verification: None,
            percent_checked: Arc::default(),
            has_answered: false,
            wrong_blank: None,
            help: Help::default(),
            random: fastrand::Rng::with_seed(seed),
            reactions: Vec::new(),
        }
    }

    /// Starts another document at the same speed.
    pub fn open(&mut self, document: Document) {
        let fresh = Self::new(document, self.files.clone(), self.random.u64(..));
        *self = Self {
            chosen_speed: self.chosen_speed,
            ..fresh
        };
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn apply(&mut self, command: Command) {
        let Some(command) = self.apply_to_answer(command) else {
            return;
        };
        if self.is_trailing && !matches!(command, Command::TypeText(_)) {
            self.set_source(self.document.source.clone());
        }
        if let Command::SetText(_) | Command::TypeText(_) | Command::Tool(_) = command {
            self.help.rungs = None;
        }
        match command {
            Command::TypeText(text) => {
                self.stop();
                self.verification = None;
                self.type_text(&text);
            }
            Command::SetText(text) => {
                self.stop();
                self.verification = None;
                self.set_source(self.document.source.rewritten(&text));
            }
            Command::SetBreakpoints(lines) => self.set_breakpoints(lines),
            Command::Format => self.format(),
            Command::Fix { line } => self.fix(line),
            Command::Run(command) => self.drive(command),
            Command::Tool(command) => self.use_tool(command),
            Command::SetOpponent(chosen) => {
                if let Some(hunt) = &mut self.document.hunt {
                    hunt.opponent = chosen;
                }
                self.stop();
            }
            Command::ChooseSample(sample) => self.choose_sample(sample),
            Command::Verify => self.verify(),
            Command::Hint => self.ask_for_hint(),
            Command::CancelVerification => self.verification = None,
            Command::OtherNumbers => {}
        }
    }

    pub fn take_reactions(&mut self) -> Vec<Reaction> {
        std::mem::take(&mut self.reactions)
    }

    /// The app has saved the program, whole, under this name.
    pub fn program_saved(&mut self, name: String) {
        self.set_source(self.document.source.renamed(name).saved_whole());
    }

    pub fn field_saved(&mut self) {
        self.saved_setup = self.document.setup.clone();
    }

    pub fn is_field_changed(&self) -> bool {
        self.document.setup.field() != self.saved_setup.field()
    }

    fn set_source(&mut self, source: Source) {
        self.document.source = source;
        self.checked.take();
        self.is_trailing = false;
    }

    /// A program without the Robot needs no field, unless a task or a tool is about one.
    fn shown_actors(&self) -> Vec<&'static BuiltinModule> {
        self.checked();
        let mut shown = self.used_actors.borrow().clone();
        let needs_field = self
            .document
            .goal
            .as_ref()
            .is_some_and(|goal| goal.field().is_some())
            || matches!(self.tool, Tool::FieldEditor(_) | Tool::Pointer(_));
        if needs_field || shown.iter().any(|actor| actor.name == ROBOT.name) {
            shown.retain(|actor| actor.name != ROBOT.name);
            shown.insert(0, &ROBOT);
        }
        shown
    }

    fn notify(&mut self, notice: &str) {
        self.reactions.push(Reaction::Notice(notice.to_owned()));
    }

    fn fix(&mut self, line: usize) {
        if !self.document.settings.hints {
            return self.notify(helping::NO_HINTS);
        }
        let Some(message) = self.view().message_near(line) else {
            return self.notify("Исправлять нечего");
        };
        let Some(first) = message.fix.first() else {
            return self.notify("Готового исправления нет: прочитайте подсказку");
        };
        let source = &self.document.source;
        let text = apply_edits(source.text(), &message.fix);
        if !self.document.protected().are_in(&text) {
            return self.notify(Protected::REFUSAL);
        }
        let text = Reaction::ReplaceText(text);
        let cursor = Reaction::MoveCursor {
            line: source.line(first.span),
            column: source.column(first.span),
        };
        self.reactions.extend([text, cursor]);
        self.notify("Исправлено. Ctrl+Z вернёт как было");
    }

    fn format(&mut self) {
        let dialect = self.document.dialect();
        let formatted = self.document.formatted_answer().unwrap_or_else(|| {
            let imports = Imports(&*self.files);
            let formatted = format(&self.document.source, dialect, imports.open_to(dialect))?;
            Ok(formatted.source.text().to_owned())
        });
        match formatted {
            Ok(text) => self.reactions.push(Reaction::ReplaceText(text)),
            Err(_) => self.notify("Сначала исправьте ошибки"),
        }
    }
}
