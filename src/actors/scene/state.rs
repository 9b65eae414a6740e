//! The last state of a run, as JSON.

use serde::Serialize;
use serde_json::{Map, Value};

use super::Scene;
use crate::actors::measure::{LineMeasure, Measure, Measures};
use crate::base::json;

#[derive(Default, Serialize)]
struct State {
    version: u32,
    #[serde(flatten)]
    robot: Option<RobotState>,
    #[serde(flatten)]
    pen: Option<PenState>,
    #[serde(flatten)]
    own: Map<String, Value>,
    #[serde(flatten)]
    measures: Option<MeasuredState>,
}

/// Columns and rows count from 0, as in a `.fil` file.
#[derive(Serialize)]
struct RobotState {
    robot: [i32; 2],
    painted: Vec<[i32; 2]>,
}

#[derive(Serialize)]
struct PenState {
    position: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<f64>,
    segments: Vec<[f64; 4]>,
}

#[derive(Serialize)]
struct MeasuredState {
    figures: Vec<Measure>,
    lines: Vec<LineMeasure>,
    /// Why each of the other lines is not a figure.
    unmeasured: Vec<String>,
    union: Option<Measure>,
    intersection: Option<Measure>,
}

fn keys(object: Value) -> Map<String, Value> {
    serde_json::from_value(object).unwrap_or_default()
}

pub fn text(scenes: &[Scene], measures: Option<&Measures>) -> String {
    let mut state = State {
        version: json::VERSION,
        ..State::default()
    };
    let mut own = Map::new();
    for scene in scenes {
        match scene {
            Scene::Grid(grid) => {
                let mut painted: Vec<_> = grid.field.painted().collect();
                painted.sort_unstable();
                state.robot = Some(RobotState {
                    robot: [grid.field.robot.x, grid.field.robot.y],
                    painted: painted.into_iter().map(|cell| [cell.x, cell.y]).collect(),
                });
            }
            Scene::Canvas(canvas) => {
                let segments = canvas.drawing.segments.iter();
                state.pen = Some(PenState {
                    position: [canvas.mark.at.x, canvas.mark.at.y],
                    heading: canvas.mark.heading,
                    segments: segments
                        .map(|line| [line.from.x, line.from.y, line.to.x, line.to.y])
                        .collect(),
                });
            }
            Scene::Sheet(scene) => own.extend(keys(scene.saved_state())),
            Scene::Own(scene) => own.extend(keys(scene.saved_state())),
        }
    }
    // No key may stand twice.
    if !own.is_empty() {
        let taken = serde_json::to_value(&state).unwrap_or_default();
        own.retain(|key, _| taken.get(key).is_none());
        state.own = own;
    }
    state.measures = measures.map(|measures| MeasuredState {
        figures: measures.figures.clone(),
        lines: measures
            .lines
            .iter()
            .filter_map(|line| line.measure)
            .collect(),
        unmeasured: measures
            .lines
            .iter()
            .map(|line| line.flaw.describe())
            .collect(),
        union: measures.union,
        intersection: measures.intersection,
    });
    json::text(&state) + "\n"
}
