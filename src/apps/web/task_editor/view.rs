//! What the task editor shows of a draft.

use serde::Serialize;

use super::picture;
use crate::actors::field::Point;
use crate::actors::scene::picture::Picture;
use crate::actors::{ActorState, Setting};
use crate::apps::web::work::{TaskSource, Work};
use crate::teaching::task::editor::input::InputItem;
use crate::teaching::task::editor::sketch::{Length, Reading, Rule, Subject};
use crate::teaching::task::editor::{Demand, Draft, Stage};
use crate::teaching::task::pattern::Axis;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskView {
    stage: TaskStage,
    demands: Vec<(&'static str, Demand)>,
    /// Of drawn fields, the smallest first.
    gallery: Vec<Picture>,
    /// What the editor of programs must have open to know the task's commands.
    work: Work,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[serde(rename_all_fields = "camelCase")]
enum TaskStage {
    Sketch {
        picture: Box<Picture>,
        reading: Reading,
        readings: Vec<Reading>,
        keeps_order: bool,
        /// How many drawings the orders of its walls have made.
        drawings: usize,
        lengths: Vec<SketchLength>,
    },
    Fields,
    Input {
        items: Option<Vec<InputItem>>,
        /// What a new item starts as.
        usual: InputItem,
        examples: Vec<String>,
    },
    Drawing,
    Actors {
        setups: Vec<ActorSetup>,
    },
    Game {
        mazes: Vec<Picture>,
    },
    Other,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct SketchLength {
    subject: Subject,
    is_horizontal: bool,
    /// Corners of cells. They lie on one line, but for whole columns or rows.
    from: Point,
    to: Point,
    drawn: i32,
    is_fixed: bool,
    /// The least that it is, and the least that it may be asked to be.
    shortest: i32,
    floor: u16,
    varies: bool,
    /// Equal lengths have one number.
    tie: Option<u16>,
    /// Absent where the Robot cannot start along it.
    holds_robot: Option<bool>,
}

impl SketchLength {
    fn of(length: &Length, last_cell: Point) -> Self {
        let (place, rule) = (length.place(), length.decision.rule);
        let whole = [0, place.axis.other().of(last_cell) + 1];
        let [first, last] = place.line.map_or(whole, |line| [line; 2]);
        Self {
            subject: length.subject,
            is_horizontal: place.axis == Axis::Columns,
            from: place.axis.cell(place.start, first),
            to: place.axis.cell(place.end, last),
            drawn: length.drawn,
            is_fixed: rule == Rule::AsDrawn,
            shortest: length.shortest,
            floor: length.floor,
            varies: length.varies,
            tie: match rule {
                Rule::Tied(group) => Some(group),
                _ => None,
            },
            holds_robot: length.may_hold_robot.then_some(length.decision.holds_robot),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ActorSetup {
    settings: Vec<Setting>,
    picture: Option<Picture>,
    /// What `проверять:` may ask of it.
    goals: Vec<&'static str>,
}

impl ActorSetup {
    fn of(actor: &dyn ActorState) -> Self {
        Self {
            settings: actor.settings(),
            picture: actor.scene().map(|scene| scene.on_screen()),
            goals: actor.kind().goals().iter().map(|goal| goal.word).collect(),
        }
    }
}

impl TaskView {
    pub fn of(draft: &Draft) -> Self {
        let mut work = Work {
            name: "решение".into(),
            text: String::new(),
            field: None,
            setups: Default::default(),
            task: None,
            game: None,
        };
        let stage = match draft.stage() {
            Stage::Sketch(sketch, taken) => {
                let length = |own| SketchLength::of(own, sketch.sheet.area().last);
                TaskStage::Sketch {
                    picture: Box::new(picture(&sketch.sheet)),
                    reading: taken.reading,
                    keeps_order: taken.keeps_order,
                    drawings: taken.proposal.patterns.len(),
                    lengths: taken.proposal.lengths.iter().map(length).collect(),
                    readings: taken.readings.clone(),
                }
            }
            Stage::Fields => TaskStage::Fields,
            Stage::Input { items, examples } => TaskStage::Input {
                items,
                usual: InputItem::default(),
                examples,
            },
            Stage::Drawing => TaskStage::Drawing,
            Stage::Actors(actors) => {
                let files = actors.iter().filter_map(|actor| actor.file());
                work.setups = files.map(|(own, text)| (own.into(), text)).collect();
                let setups = actors.iter().map(|own| ActorSetup::of(&**own)).collect();
                TaskStage::Actors { setups }
            }
            Stage::Game(contest, mazes) => {
                work.task = Some(TaskSource::Id(contest.task.into()));
                let mazes = mazes.iter().map(|own| own.scene().on_screen()).collect();
                TaskStage::Game { mazes }
            }
            Stage::Other => TaskStage::Other,
        };
        Self {
            stage,
            demands: draft.demands(),
            gallery: draft.gallery().iter().map(picture).collect(),
            work,
        }
    }
}
