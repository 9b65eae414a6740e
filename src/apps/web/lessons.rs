//! A pupil's way through the course: where it starts, what a solved task gives, and what comes next.

use serde::{Deserialize, Serialize};

use super::protocol::Request;
use super::reference::pieces;
use crate::language::analyze::analyze;
use crate::language::ide::Highlight;
use crate::language::syntax::NoFiles;
use crate::teaching::catalog::CATALOG;
use crate::teaching::classroom::View;
use crate::teaching::lessons::{Material, Progress, Success};
use crate::teaching::task::Verdict;

pub fn requests() -> Vec<Request> {
    vec![
        Request::new("firstStep", |_, ()| Ok(CATALOG.first_step())),
        Request::new("nextStep", |_, Position { progress, after }| {
            Ok(progress.next(after.as_ref()))
        }),
    ]
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Position {
    progress: Progress,
    after: Option<Material>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Solved {
    has_star: bool,
    about_star: Option<String>,
    /// The pupil's program and the model, or nothing where there is no model.
    comparison: Vec<Compared>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Compared {
    title: String,
    /// Joined, they give the program's text.
    pieces: Vec<(String, Option<Highlight>)>,
}

impl Solved {
    pub fn of(view: View, verdict: &Verdict) -> Option<Self> {
        let success = Success::of_check(view, verdict)?;
        let document = view.document();
        let texts = success
            .comparison(document.source.text())
            .into_iter()
            .flatten();
        let listing = |(title, text)| {
            let analysis = analyze(
                document.source.rewritten(text),
                document.dialect(),
                &NoFiles,
            );
            Compared {
                title,
                pieces: pieces(&analysis),
            }
        };
        Some(Self {
            has_star: success.has_star(),
            about_star: success.about_star(),
            comparison: texts.map(listing).collect(),
        })
    }
}
