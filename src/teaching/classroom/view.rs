//! All that an app draws of the classroom.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;

use super::{Classroom, Document, Speed, Tool};
use crate::actors::ActorState;
use crate::actors::scene::Scene;
use crate::base::diagnostic::Diagnostic;
use crate::language::analyze::Analysis;
use crate::teaching::debug::{Board, Hunt, Moment, Opponent, RunState, Session};
use crate::teaching::hunt::Game;
use crate::teaching::task::Trial;
use crate::teaching::trace::Table;

/// A look at the classroom that can change nothing. Each part is worked out when it is asked for.
#[derive(Clone, Copy)]
pub struct View<'a>(pub(super) &'a Classroom);

impl Classroom {
    pub fn view(&self) -> View<'_> {
        View(self)
    }

    fn scenes(&self) -> Vec<Scene<'_>> {
        let shown = self.shown_actors();
        let mut scenes = match (&self.tool, &self.session, &self.document.hunt) {
            (Tool::Remote(remote), ..) => return remote.scenes(),
            (_, Some(session), _) => session.moment().scenes(&shown, &session.program().source),
            (.., Some(hunt)) => vec![Scene::Grid(hunt.game.scene())],
            (.., None) => {
                let actors = shown
                    .iter()
                    .filter_map(|module| self.document.setup.actor(module));
                actors.filter_map(ActorState::scene).collect()
            }
        };
        if let (Some(judged), Some(Scene::Grid(grid))) = (
            self.trial.as_ref().and_then(Trial::grid),
            scenes.first_mut(),
        ) {
            *grid = judged;
        }
        if let (Some(cursor), Some(Scene::Grid(grid))) = (self.tool.cursor(), scenes.first_mut()) {
            grid.focus = cursor;
        }
        scenes
    }
}

impl<'a> View<'a> {
    pub fn document(self) -> &'a Document {
        &self.0.document
    }

    pub fn analysis(self) -> &'a Analysis {
        &self.0.checked().analysis
    }

    /// Whether the analysis is of an earlier text than the present one.
    pub fn is_trailing(self) -> bool {
        self.0.is_trailing
    }

    /// The text's errors, or else its warnings.
    pub fn diagnostics(self) -> &'a [Diagnostic] {
        if self.is_trailing() {
            &[]
        } else {
            &self.0.checked().diagnostics
        }
    }

    pub fn message_near(self, line: usize) -> Option<&'a Diagnostic> {
        let source = &self.analysis().source;
        let distance = |message: &&Diagnostic| {
            source
                .main_line(message.span.unwrap_or_default())
                .abs_diff(line)
        };
        self.diagnostics().iter().min_by_key(distance)
    }

    pub fn tool(self) -> &'a Tool {
        &self.0.tool
    }

    pub fn speed(self) -> Speed {
        self.0.speed()
    }

    pub fn chosen_speed(self) -> Option<Speed> {
        self.0.chosen_speed
    }

    pub fn breakpoints(self) -> &'a BTreeSet<usize> {
        &self.0.breakpoints
    }

    /// Absent while the program is not started.
    pub fn moment(self) -> Option<&'a Moment> {
        self.0.session.as_ref().map(Session::moment)
    }

    /// As [`Classroom::update_table`] has last left it.
    pub fn table(self) -> Option<&'a Table> {
        self.0.session.as_ref()?.table()
    }

    /// How the finished run did on the task's present field.
    pub fn trial(self) -> Option<&'a Trial> {
        self.0.trial.as_ref()
    }

    fn game(self) -> Option<&'a Game> {
        match &self.moment()?.board {
            Board::Hunt(game) => Some(game),
            Board::Actors(_) => None,
        }
    }

    /// Whether the finished run went well for the person: on the task's field, or in the chase.
    pub fn is_success(self) -> Option<bool> {
        if let Some(trial) = self.trial() {
            return trial.unclear.is_none().then(|| trial.is_right());
        }
        let game = self.game()?;
        let hunt = self.0.document.hunt.as_ref()?;
        let is_prey = hunt.opponent == Opponent::Person;
        (self.run_state() == Some(&RunState::Done)).then(|| game.is_caught() != is_prey)
    }

    pub fn is_verifying(self) -> bool {
        self.0.verification.is_some()
    }

    /// Absent unless a check is on its way.
    pub fn percent_checked(self) -> Option<u8> {
        let percent = self.0.percent_checked.load(Ordering::Relaxed);
        self.is_verifying().then_some(percent)
    }

    /// The latest step of the run that has been shown.
    pub fn furthest(self) -> u64 {
        self.0.session.as_ref().map_or(0, Session::furthest)
    }

    /// Absent also while the run is on its way somewhere.
    pub fn run_state(self) -> Option<&'a RunState> {
        let session = self
            .0
            .session
            .as_ref()
            .filter(|session| !session.is_busy())?;
        Some(&session.moment().state)
    }

    /// Whether the program plays, and stands ready for its next action.
    pub fn is_playing(self) -> bool {
        self.0.is_playing && self.0.session.as_ref().is_some_and(Session::can_go)
    }

    /// Whether something will change without a command of the person's.
    pub fn is_active(self) -> bool {
        self.is_playing() || self.0.awaits_job()
    }

    pub fn has_actors(self) -> bool {
        self.0.checked();
        !self.0.used_actors.borrow().is_empty()
    }

    /// A program without the Robot needs no field, unless the person has asked for one.
    pub fn has_scene(self) -> bool {
        !self.scenes().is_empty()
    }

    /// A field, if there is one, comes first.
    pub fn scenes(self) -> Vec<Scene<'a>> {
        self.0.scenes()
    }

    pub fn scene(self) -> Option<Scene<'a>> {
        self.scenes().into_iter().next()
    }

    /// The program's actors, as they start, where a form can change that.
    pub fn adjustable(self) -> Vec<&'a dyn ActorState> {
        let document = self.document();
        let shown = self.0.shown_actors().into_iter();
        let actors = shown.filter_map(|module| document.setup.actor(module));
        let is_own = document.has_own_setup() && document.hunt.is_none();
        actors
            .filter(|actor| is_own && !actor.settings().is_empty())
            .collect()
    }

    /// What an actor has to say about the finished run.
    fn remark(self) -> Option<String> {
        let session = self
            .0
            .session
            .as_ref()
            .filter(|_| self.run_state() == Some(&RunState::Done))?;
        let Board::Actors(actors) = &session.moment().board else {
            return None;
        };
        actors
            .used_by(session.program())
            .find_map(ActorState::remark)
    }

    pub fn scene_title(self) -> String {
        let board = self.moment().map(|moment| &moment.board);
        match (&self.0.tool, board, &self.0.document.hunt) {
            (Tool::Remote(_), ..) => "Пульт".into(),
            (_, Some(Board::Hunt(game)), _) | (.., Some(Hunt { game, .. })) => {
                format!("Лабиринт, ход {} из {}", game.moves, game.most_moves)
            }
            (.., None) => {
                let Some(field) = self.0.document.field() else {
                    return String::new();
                };
                let area = field.area();
                let border = if field.has_border() {
                    ""
                } else {
                    " без границы"
                };
                let changed = if self.0.is_field_changed() { " *" } else { "" };
                format!("Поле {}×{}{border}{changed}", area.width(), area.height())
            }
        }
    }

    /// The explanation of the run's failure, if it stands at one.
    pub fn failure(self) -> Option<Diagnostic> {
        let session = self
            .0
            .session
            .as_ref()
            .filter(|session| !session.is_busy())?;
        let failure = session.moment().explanation(session.program())?;
        Some(self.0.document.settings.screen(failure))
    }

    /// What is going on, in a few words. They name no key, since an app may have none.
    pub fn status(self) -> String {
        if let Some(remark) = self
            .remark()
            .filter(|_| !self.analysis().source.has_hidden())
        {
            return remark;
        }
        let status = match (&self.0.trial, &self.0.tool) {
            (Some(trial), _) if trial.is_wrong() => {
                return format!("Неверно: {}", trial.summary(&self.analysis().source));
            }
            (Some(trial), _) if trial.walk.is_none() => "На этом тесте верно",
            (Some(_), _) => "На этом поле верно",
            _ if self.0.verification.is_some() => "Идёт проверка…",
            (_, Tool::FieldEditor(_)) => "Редактор поля",
            (_, Tool::Remote(remote)) => {
                return format!("Пульт: {} выполняет ваши команды", remote.addressee());
            }
            (_, Tool::Pointer(_)) => "Выберите клетку стрелками",
            (_, Tool::Code) => return self.run_status(),
        };
        status.to_owned()
    }

    fn run_status(self) -> String {
        let Some(session) = &self.0.session else {
            return "Правка".into();
        };
        let status = match (self.run_state(), self.game()) {
            _ if session.is_rewinding() => "Перемотка…",
            (Some(RunState::AsksLine), _) => "Программа ждёт ввода",
            (Some(RunState::AsksMove), _) => "Ваш ход",
            (Some(RunState::Done), Some(game)) => return game.outcome(),
            (Some(RunState::Done), None) if session.program().source.has_hidden() => {
                "Программа закончилась. Верна ли она, покажет проверка"
            }
            (Some(RunState::Done), None) => "Выполнено",
            (Some(RunState::Failed(_)), _) => "Ошибка",
            (_, Some(game)) if let Some(standstill) = game.standstill() => return standstill,
            _ if self.is_active() => "Выполняется",
            _ => "Пауза",
        };
        status.into()
    }
}
