//! The classroom's view and a verdict, as the page gets them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::exhibit::Exhibit;
use super::message::{Message, Range};
use crate::actors::measure::Measures;
use crate::actors::scene::Scene;
use crate::actors::scene::picture::Picture;
use crate::actors::{ActorState, RemoteKey, Setting};
use crate::base::source::Source;
use crate::language::eval::FrameView;
use crate::teaching::classroom::{self, Outcome, Tool};
use crate::teaching::debug::{Moment, Note, RunState};
use crate::teaching::flowchart::live::{Lit, LiveChart};
use crate::teaching::homework::{Checking, Settings};
use crate::teaching::task;

/// Of the output, at rest and while the program runs. A browser is slow to lay out more.
const OUTPUT_BYTES: usize = 256 * 1024;
const MOVING_OUTPUT_BYTES: usize = 16 * 1024;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View<'a> {
    status: String,
    phase: Phase,
    percent_checked: Option<u8>,
    /// Something will change without a command of the person's.
    is_active: bool,
    /// Commands in a second; absent for the instant speed.
    speed: Option<u32>,
    tool: ToolKind,
    /// A field, if there is one, comes first.
    pub scenes: Vec<Picture>,
    /// One of them is a drawing.
    can_measure: bool,
    /// Each row has a name, and then four numbers or one statement.
    measures: Option<Vec<Vec<String>>>,
    remote: Option<Buttons>,
    forms: Vec<Form>,
    scene_title: String,
    dialogue: &'a [String],
    run: Option<Run<'a>>,
    failure: Option<Message>,
    /// Whether the finished run has done the task on the present field, or won the game.
    is_right: Option<bool>,
    /// The input that a run will be given. Without it, the pupil types.
    input: Option<&'a str>,
    /// False until a typed answer has been checked.
    may_run: bool,
    wrong_blank: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Phase {
    Editing,
    /// A job is on its way to a step.
    Busy,
    /// It waits for the page's next `advance`.
    Playing,
    Paused,
    AsksLine,
    AsksMove,
    Done,
    Failed,
    Verifying,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum ToolKind {
    Code,
    Field,
    Remote,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Buttons {
    /// The command in the middle of a pad of arrows, if the remote is one.
    pad: Option<String>,
    /// The commands and questions that are not on the pad.
    lines: Vec<String>,
}

/// Changes how an actor starts.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Form {
    actor: &'static str,
    /// Of the file that keeps the settings.
    extension: &'static str,
    settings: Vec<Setting>,
}

impl Form {
    fn of(actor: &dyn ActorState) -> Option<Self> {
        Some(Self {
            actor: actor.kind().module.name,
            extension: actor.kind().extensions().first()?,
            settings: actor.settings(),
        })
    }
}

/// Measures the drawing among the scenes, and puts its points on it.
fn measure(scenes: &mut [Scene]) -> Option<Vec<Vec<String>>> {
    let canvas = scenes.iter_mut().find_map(|scene| match scene {
        Scene::Canvas(canvas) => Some(canvas),
        _ => None,
    })?;
    let measures = Measures::of(canvas.drawing);
    let row = |(name, row): (String, Result<[String; 4], String>)| {
        [
            vec![name],
            row.map_or_else(|statement| vec![statement], Vec::from),
        ]
        .concat()
    };
    let rows = measures.rows().into_iter().map(row).collect();
    canvas.dots = measures.dots;
    Some(rows)
}

fn buttons(tool: &Tool) -> Option<Buttons> {
    let Tool::Remote(remote) = tool else {
        return None;
    };
    let pad = remote.line_on(RemoteKey::Space);
    let mut buttons = remote.buttons();
    if pad.is_some() {
        buttons
            .retain(|button| !matches!(button.key, Some(RemoteKey::Arrow(_) | RemoteKey::Space)));
    }
    let lines = buttons.into_iter().map(|button| button.line).collect();
    Some(Buttons { pad, lines })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    step: u64,
    furthest: u64,
    range: Range,
    notes: &'a BTreeMap<usize, Note>,
    frames: &'a [FrameView],
    hidden_calls: usize,
    output: String,
    /// Its start is left out.
    is_output_cut: bool,
    lit: Option<Lit>,
}

fn status(view: classroom::View) -> String {
    let status = view.status();
    if view.trial().is_some_and(|trial| !trial.is_wrong()) {
        return status + ". Теперь нажмите «Проверить»";
    }
    status
}

fn phase(view: classroom::View) -> Phase {
    match view.run_state() {
        _ if view.is_verifying() => Phase::Verifying,
        _ if view.is_playing() => Phase::Playing,
        None if view.moment().is_some() => Phase::Busy,
        None => Phase::Editing,
        Some(RunState::Between | RunState::Held) => Phase::Paused,
        Some(RunState::AsksLine) => Phase::AsksLine,
        Some(RunState::AsksMove) => Phase::AsksMove,
        Some(RunState::Done) => Phase::Done,
        Some(RunState::Failed(_)) => Phase::Failed,
    }
}

impl<'a> View<'a> {
    pub fn of(view: classroom::View<'a>, chart: Option<&LiveChart>, is_measuring: bool) -> Self {
        let mut scenes = view.scenes();
        // Measuring is too slow for every frame of an animation.
        let measures = (is_measuring && !view.is_active())
            .then(|| measure(&mut scenes))
            .flatten();
        let source = &view.analysis().source;
        let output_bytes = if view.is_active() {
            MOVING_OUTPUT_BYTES
        } else {
            OUTPUT_BYTES
        };
        let run = |moment: &'a Moment| {
            let (output, is_output_cut) = moment.output.end(output_bytes);
            Run {
                step: moment.step,
                furthest: view.furthest(),
                range: Range::of(moment.span, source),
                notes: &moment.notes,
                frames: &moment.frames,
                hidden_calls: moment.hidden_calls,
                output,
                is_output_cut,
                lit: chart.map(|chart| chart.lit(moment.came_from, moment.span)),
            }
        };
        let of_run = view.moment().map_or(&[][..], |moment| &moment.dialogue);
        let (tool, dialogue) = match view.tool() {
            Tool::Code | Tool::Pointer(_) => (ToolKind::Code, of_run),
            Tool::FieldEditor(_) => (ToolKind::Field, of_run),
            Tool::Remote(remote) => (ToolKind::Remote, &remote.dialogue[..]),
        };
        Self {
            status: status(view),
            phase: phase(view),
            percent_checked: view.percent_checked(),
            is_active: view.is_active(),
            speed: view.speed().per_second(),
            tool,
            scenes: scenes.iter().map(Scene::on_screen).collect(),
            can_measure: scenes.iter().any(|scene| matches!(scene, Scene::Canvas(_))),
            measures,
            remote: buttons(view.tool()),
            forms: view.adjustable().into_iter().filter_map(Form::of).collect(),
            scene_title: view.scene_title(),
            dialogue,
            run: view.moment().map(run),
            failure: view.failure().map(|failure| Message::of(&failure, source)),
            input: view.document().setup.input.as_deref(),
            is_right: view.is_success(),
            may_run: view.may_run(),
            wrong_blank: view.wrong_blank(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// Absent where a teacher must look.
    mark: Option<u8>,
    /// A course's own mark, out of 10.
    points: Option<u8>,
    /// In a test that checks nothing else, and gives no mark.
    passes_examples: bool,
    headline: String,
    reason: String,
    remarks: Vec<String>,
    counterexample: Option<Counterexample>,
}

/// The page counts any task's progress out of 2. A course's task is solved or it is not.
pub fn exam_mark(verdict: &task::Verdict) -> Option<u8> {
    match verdict.ruling {
        Some(_) => verdict.mark().map(|_| 2 * u8::from(verdict.is_full())),
        None => verdict.mark(),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Counterexample {
    /// Tells that it is loaded.
    note: &'static str,
    exhibits: Vec<Exhibit>,
}

impl Verdict {
    pub fn of(Outcome { verdict }: &Outcome, source: &Source) -> Self {
        Self {
            mark: exam_mark(verdict),
            points: verdict.mark().filter(|_| verdict.ruling.is_some()),
            passes_examples: false,
            headline: verdict.headline(),
            reason: verdict.reason(source),
            remarks: verdict.remarks(source),
            counterexample: verdict.smallest.as_ref().map(|trial| Counterexample {
                note: trial.sample.as_loaded(),
                exhibits: Exhibit::of_trial(trial),
            }),
        }
    }
}

impl Verdict {
    /// What a test lets the pupil know. The examples alone earn no points.
    pub fn within(mut self, settings: Settings, outcome: &Outcome, source: &Source) -> Self {
        if !settings.hints {
            self.remarks.clear();
        }
        if settings.check == Checking::Full {
            return self;
        }
        let verdict = &outcome.verdict;
        self.mark = None;
        self.points = None;
        self.remarks = vec![
            "В этой работе «Проверить» пробует только примеры. Баллы поставит учитель.".into(),
        ];
        if verdict.is_full() {
            self.passes_examples = true;
            self.headline = "Примеры пройдены".into();
            self.reason = "на других данных программа может ошибаться".into();
        } else if let Some(trial) = &verdict.smallest {
            self.headline = "Пример не пройден".into();
            if verdict.ruling.is_none() {
                self.reason = trial.summary(source);
            }
        } else {
            self.headline = "Примеры не пройдены".into();
        }
        self
    }
}
