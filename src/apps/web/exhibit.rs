//! What the page shows of a task's sample, or of a run on it.

use serde::Serialize;

use crate::actors::scene::grid::GridScene;
use crate::actors::scene::picture::Picture;
use crate::teaching::task;
use crate::teaching::task::{Content, Sample, Trial};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Exhibit {
    Text {
        caption: &'static str,
        text: String,
    },
    Picture {
        caption: &'static str,
        picture: Box<Picture>,
    },
}

impl Exhibit {
    fn of(task::Exhibit { caption, content }: task::Exhibit) -> Self {
        match content {
            Content::Text(text) => Self::Text { caption, text },
            Content::Scene(scene) => Self::Picture {
                caption,
                picture: Box::new(scene.on_screen()),
            },
        }
    }

    fn of_grid(caption: &'static str, grid: &GridScene) -> Self {
        Self::Picture {
            caption,
            picture: Box::new(grid.on_screen()),
        }
    }

    pub fn of_sample(sample: &Sample) -> Vec<Self> {
        let field = sample
            .field()
            .map(|field| Self::of_grid("", &GridScene::new(field)));
        field
            .into_iter()
            .chain(sample.exhibits().into_iter().map(Self::of))
            .collect()
    }

    pub fn of_trial(trial: &Trial) -> Vec<Self> {
        let field = trial
            .grid()
            .map(|grid| Self::of_grid("Что получилось", &grid));
        field
            .into_iter()
            .chain(trial.exhibits().into_iter().map(Self::of))
            .collect()
    }
}
