//! The lessons under `programs/lessons`: a few sentences for each step, with a program or a task.

use serde::{Deserialize, Serialize};

use super::shipped;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub title: String,
    pub summary: String,
    pub steps: Vec<Step>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub title: String,
    pub text: String,
    pub opens: Material,
    /// The example fails until the pupil mends it, so a failed run does not finish the step.
    #[serde(default)]
    pub mend: bool,
}

/// What the product ships for a pupil to open.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Material {
    /// By its path under `programs`.
    Example(String),
    /// By its id.
    Task(String),
}

/// In the order of the files' names.
pub fn all() -> Result<Vec<Topic>, toml::de::Error> {
    let files = shipped::files()
        .into_iter()
        .filter(|(path, _)| path.starts_with("lessons/") && path.ends_with(".toml"));
    files
        .map(|(_, file)| toml::from_slice(file.contents()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::teaching::task::Task;

    #[test]
    fn every_step_opens_something_that_is_shipped() {
        let topics = all().unwrap();
        assert!(topics.len() >= 4);
        for step in topics.iter().flat_map(|topic| &topic.steps) {
            let is_shipped = match &step.opens {
                Material::Example(path) => shipped::text(path).is_some(),
                Material::Task(id) => Task::built_in(id).is_some(),
            };
            assert!(is_shipped, "{:?}", step.opens);
        }
    }
}
