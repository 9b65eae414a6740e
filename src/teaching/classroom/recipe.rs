//! Makes a run again in another classroom, for an app that can interrupt a run only by losing its own.

use serde::{Deserialize, Serialize};

use super::{Classroom, RunCommand};

/// Beside the document, all that decides how a run goes and where it is.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Recipe {
    /// As text, since JSON would round it.
    seed: String,
    pub(super) typed: Vec<String>,
    step: u64,
    is_playing: bool,
}

impl Recipe {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed: seed.to_string(),
            ..Self::default()
        }
    }
}

impl Classroom {
    /// Of a run that is on its way to a step, unless it cannot be made again.
    pub fn recipe(&self) -> Option<Recipe> {
        let session = self.session.as_ref().filter(|session| session.is_busy())?;
        Some(Recipe {
            step: session.moment().step,
            is_playing: self.is_playing,
            ..self.recipe.clone()?
        })
    }

    /// The run has met the clock, a file or a person's move, so another might go otherwise.
    pub fn forget_recipe(&mut self) {
        self.recipe = None;
    }

    pub fn follow_recipe(&mut self, recipe: Recipe) {
        self.start_with(recipe.seed.parse().ok());
        for lines in recipe.typed {
            self.drive(RunCommand::Input(lines));
        }
        self.drive(RunCommand::JumpTo(recipe.step));
        self.is_playing = recipe.is_playing;
    }
}
