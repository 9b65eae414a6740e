//! The lessons under `programs/lessons`: a few sentences for each step, with a program or a task.

use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The name of its file.
    #[serde(skip_deserializing)]
    pub id: String,
    pub title: String,
    pub summary: String,
    pub steps: Vec<Step>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub title: String,
    pub text: String,
    /// No other step opens the same, so this is also what a step is known by.
    pub opens: Material,
    /// The example fails until the pupil mends it, so a failed run does not finish the step.
    #[serde(default)]
    pub mend: bool,
}

/// What the product ships for a pupil to open.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Material {
    /// By its path under `programs`.
    Example(String),
    /// By its id.
    Task(String),
}
