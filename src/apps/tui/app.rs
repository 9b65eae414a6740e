//! The classroom's state, and where each event goes.

use std::path::PathBuf;
use std::time::Instant;

use crossterm::event::{Event, KeyCode, KeyEventKind};
use ratatui::layout::{Rect, Size};

use super::dialog::{Choice, Dialog, DialogBody, Document, Question};
use super::draft::{Change, Draft};
use super::editor::Editor;
use super::files::{Departure, fingerprint};
use super::keys::{HELP, Key, Shortcut};
use super::remote::Remote;
use super::running::{Speed, Verification};
use super::store::Store;
use super::{Lesson, panes};
use crate::actors::field::{
    Field, Point, {self},
};
use crate::actors::scene::grid::Scene;
use crate::base::diagnostic::Rejection;
use crate::base::limits;
use crate::teaching::debug::{Environment, Opponent, RunState, Session};
use crate::teaching::hunt::Flight;

pub const NO_TASK: &str = "Задача не выбрана: Ctrl+O или ключ --task";

pub enum Mode {
    Code,
    Draft(Draft),
    Remote(Box<Remote>),
    /// Choosing a cell, to go back to where it was painted.
    Pointing(Point),
}

pub struct App {
    pub lesson: Lesson,
    /// The field as it was opened or last saved.
    pub saved_environment: Environment,
    pub editor: Editor,
    /// The chosen one of the completions, while they are shown.
    pub offer: Option<usize>,
    pub mode: Mode,
    pub dialog: Option<Dialog>,
    /// Shown until the next key.
    pub notice: Option<String>,
    pub session: Option<Session>,
    /// When the Robot's next command is due, while the program plays.
    pub next_action: Option<Instant>,
    pub speed: Speed,
    /// The line being typed for `ввод`.
    pub input: String,
    pub panel_scroll: u16,
    pub verification: Option<Verification>,
    /// What waits for the answer about unsaved work.
    pub departure: Option<Departure>,
    pub store: Store,
    /// Of the program's and the field's files, as they were last read or written here.
    pub program_fingerprint: Option<u64>,
    pub field_fingerprint: Option<u64>,
    /// The file of a backup that has just been taken over.
    pub restored: Option<PathBuf>,
    /// The classroom was started with nothing to open.
    pub is_undecided: bool,
    pub is_over: bool,
    pub screen: Rect,
}

impl App {
    pub fn new(lesson: Option<Lesson>, size: Size, store: Store) -> Self {
        let is_undecided = lesson.is_none();
        let lesson = lesson.unwrap_or_default();
        let absent =
            [&lesson.field_path, &lesson.path].into_iter().flatten().find(|path| !path.exists());
        let notice = absent
            .map(|path| format!("Файла {} пока нет: он появится при сохранении", path.display()));
        let mut app = Self {
            saved_environment: lesson.environment.clone(),
            editor: Editor::new(&lesson.source, lesson.dialect()),
            store,
            program_fingerprint: lesson.path.as_deref().and_then(fingerprint),
            field_fingerprint: lesson.field_path.as_deref().and_then(fingerprint),
            restored: None,
            is_undecided,
            lesson,
            offer: None,
            mode: Mode::Code,
            dialog: None,
            notice,
            session: None,
            next_action: None,
            speed: Speed::default(),
            input: String::new(),
            panel_scroll: 0,
            verification: None,
            departure: None,
            is_over: false,
            screen: size.into(),
        };
        if is_undecided {
            app.ask_to_leave(Departure::Open);
        }
        app
    }

    pub fn open(&mut self, lesson: Lesson) {
        let fresh = Self::new(Some(lesson), self.screen.as_size(), self.store.clone());
        *self = Self { speed: self.speed, ..fresh };
    }

    /// A program without the Robot needs no field, unless the person has asked for one.
    pub fn shows_field(&self) -> bool {
        let is_hunt = matches!(self.lesson.environment, Environment::Hunt(..));
        is_hunt
            || self.lesson.task.is_some()
            || !matches!(self.mode, Mode::Code)
            || self.editor.uses_robot()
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
        self.editor.keep_in_view(text.height.into(), text.width.into());
    }

    pub fn refuse(&mut self, rejection: &Rejection) {
        self.dialog = Some(Dialog::page("Не получилось", rejection.plain()));
    }

    fn paste(&mut self, text: &str) {
        let first_line = text.split(['\r', '\n']).next().unwrap_or_default();
        let is_asked = self.state() == Some(&RunState::AsksLine);
        match (&mut self.dialog, &self.mode) {
            (Some(Dialog { body: DialogBody::Prompt { answer, .. }, .. }), _) => {
                *answer += first_line
            }
            (None, _) if is_asked => self.input += first_line,
            (None, Mode::Code) => self.edit(|editor| editor.insert(text)),
            _ => {}
        }
    }

    pub fn press(&mut self, key: Key) {
        match (&mut self.dialog, key.shortcut()) {
            (Some(dialog), shortcut) if shortcut != Some(Shortcut::Quit) => {
                if let Some(choice) = dialog.press(key) {
                    self.dialog = None;
                    self.choose(choice);
                }
            }
            (_, Some(shortcut)) => self.obey(shortcut),
            _ => self.press_in_mode(key),
        }
    }

    fn press_in_mode(&mut self, key: Key) {
        match (&mut self.mode, &mut self.lesson.environment, key.code) {
            (Mode::Draft(_) | Mode::Remote(_) | Mode::Pointing(_), _, KeyCode::Esc) => {
                self.mode = Mode::Code
            }
            (Mode::Draft(_), Environment::Field(field), KeyCode::Tab) => {
                self.mode = Mode::Remote(Box::new(Remote::new(field)))
            }
            (Mode::Draft(draft), Environment::Field(field), _) => {
                match (Change::of_key(key), key.arrow(), key.letter()) {
                    (Some(change), ..) => draft.apply(change, field),
                    (_, Some(way), _) => draft.cursor = field.area().clamp(draft.cursor.step(way)),
                    (.., Some('z')) => draft.undo(field),
                    (.., Some('n')) => {
                        self.dialog = Some(Dialog::prompt(
                            Question::FieldSize,
                            format!("{} {}", field.area().width(), field.area().height()),
                        ))
                    }
                    (.., Some('x')) => self.dialog = Some(Dialog::prompt(Question::Radiation, "")),
                    _ => {}
                }
            }
            (Mode::Remote(_), Environment::Field(field), KeyCode::Tab) => {
                self.mode = Mode::Draft(Draft::new(field))
            }
            (Mode::Remote(remote), _, KeyCode::Backspace) => remote.undo(),
            (Mode::Remote(remote), _, KeyCode::Enter) => {
                let commands = remote.program();
                self.mode = Mode::Code;
                self.insert_lines(&commands);
            }
            (Mode::Remote(remote), ..) => remote.press(key),
            (&mut Mode::Pointing(cell), _, KeyCode::Enter) => self.find_painter(cell),
            (Mode::Pointing(cell), ..) => *cell = key.arrow().map_or(*cell, |way| cell.step(way)),
            _ => {
                if !self.press_in_run(key) {
                    self.press_in_editor(key);
                }
            }
        }
    }

    fn obey(&mut self, shortcut: Shortcut) {
        self.offer = None;
        match shortcut {
            Shortcut::Help => self.dialog = Some(Dialog::page("Клавиши", HELP)),
            Shortcut::Save => self.save(if matches!(self.mode, Mode::Draft(_)) {
                Document::Field
            } else {
                Document::Program
            }),
            Shortcut::Statement => match &self.lesson.task {
                Some(task) => {
                    self.dialog = Some(Dialog::page(&task.title, task.flowing_statement()))
                }
                None => self.notice = Some(NO_TASK.into()),
            },
            Shortcut::Field => self.switch_to_field(),
            Shortcut::Verify => self.verify(),
            Shortcut::Quit => self.ask_to_leave(Departure::Quit),
            Shortcut::Open => self.ask_to_leave(Departure::Open),
            Shortcut::Breakpoint => self.editor.toggle_breakpoint(self.editor.cursor().0 + 1),
            Shortcut::GoToStep | Shortcut::FindPainter if self.session.is_none() => {
                self.drive(Shortcut::StepBack)
            }
            Shortcut::GoToStep => self.dialog = Some(Dialog::prompt(Question::Step, "")),
            Shortcut::FindPainter => {
                (self.mode, self.next_action) =
                    (Mode::Pointing(self.with_scene(|scene| scene.focus)), None)
            }
            _ => self.drive(shortcut),
        }
    }

    fn switch_to_field(&mut self) {
        match (&self.lesson.environment, &self.mode) {
            (_, Mode::Draft(_) | Mode::Remote(_)) => self.mode = Mode::Code,
            (Environment::Field(field), _) => {
                let draft = Draft::new(field);
                self.stop();
                self.mode = Mode::Draft(draft);
            }
            (Environment::Hunt(..), _) => {
                let opponents = [
                    ("Я сам", Opponent::Person),
                    ("Судья, наилучшим образом", Opponent::Judge(Flight::Best)),
                    ("Судья, наугад", Opponent::Judge(Flight::Random)),
                    ("Никто: беглец стоит на месте", Opponent::Judge(Flight::Still)),
                ];
                self.dialog = Some(Dialog::menu(
                    "Кто убегает?",
                    opponents.map(|(label, opponent)| (label, Choice::Opponent(opponent))),
                ));
            }
        }
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Cancel => self.departure = None,
            Choice::Open(entry) => match entry.open() {
                Ok(lesson) => self.open(lesson.with_remembered_task(&self.store)),
                Err(rejection) => self.refuse(&rejection),
            },
            Choice::Template(text) => self.insert_lines(text),
            Choice::Opponent(chosen) => {
                if let Environment::Hunt(_, opponent) = &mut self.lesson.environment {
                    *opponent = chosen;
                }
                self.stop();
            }
            Choice::SaveAndLeave => self.save_and_leave(),
            Choice::Leave => self.leave(),
            Choice::Overwrite(document, path) => self.write(document, path),
            Choice::SaveAs(document) => self.ask_for_name(document),
            Choice::Restore(file, backup) => self.restore(file, &backup),
            Choice::Postpone => self.pass_offer(),
            Choice::Discard(file) => self.discard_backup(&file),
            Choice::Answer(question, answer) => {
                if self.answer(question, &answer).is_none() {
                    self.notice = Some("Такой ответ не подходит".into());
                    self.dialog = Some(Dialog::prompt(question, answer));
                }
            }
        }
    }

    fn answer(&mut self, question: Question, answer: &str) -> Option<()> {
        let change = match question {
            Question::FileName(document) => {
                return (!answer.is_empty()).then(|| self.save_as(document, answer));
            }
            Question::Step => {
                return answer.replace(' ', "").parse().ok().map(|step| self.jump(step));
            }
            Question::Radiation => Change::Radiation(
                field::decimal(answer).filter(|dose| (0.0..=99.0).contains(dose))?,
            ),
            Question::FieldSize => {
                let (width, height) = answer.split_once([' ', ',', 'x', 'х', '×', '*'])?;
                let side = |text: &str| {
                    text.trim()
                        .parse()
                        .ok()
                        .filter(|side| (1..=limits::FIELD_SIDE as i32).contains(side))
                };
                Change::Size(side(width)?, side(height)?)
            }
        };
        self.draft().map(|(draft, field)| draft.apply(change, field))
    }

    pub fn draft(&mut self) -> Option<(&mut Draft, &mut Field)> {
        match (&mut self.mode, &mut self.lesson.environment) {
            (Mode::Draft(draft), Environment::Field(field)) => Some((draft, field)),
            _ => None,
        }
    }

    /// The cell that the keys move.
    pub fn cell_cursor(&self) -> Option<Point> {
        match &self.mode {
            Mode::Draft(Draft { cursor, .. }) | Mode::Pointing(cursor) => Some(*cursor),
            _ => None,
        }
    }

    /// Lends the picture that the field's pane shows.
    pub fn with_scene<T>(&self, look: impl FnOnce(&Scene) -> T) -> T {
        let trial = self.trial();
        let scene = match (&self.mode, &trial, &self.session, &self.lesson.environment) {
            (Mode::Remote(remote), ..) => remote.scene(),
            (_, Some(trial), ..) => trial.scene(),
            (_, _, Some(session), _) => session.moment().scene(&session.program().source),
            (.., Environment::Field(field)) => Scene::new(field),
            (.., Environment::Hunt(game, _)) => game.scene(),
        };
        look(&Scene { focus: self.cell_cursor().unwrap_or(scene.focus), ..scene })
    }
}
