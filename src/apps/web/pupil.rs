//! What a pupil carries between the page and others: answers, progress and links.

use serde::{Deserialize, Serialize};

use super::protocol::Request;
use super::work::Work;
use crate::base::link;
use crate::teaching::homework::Handout;
use crate::teaching::homework::answers::AnswersFile;
use crate::teaching::homework::progress::ProgressFile;

const WORK_LINK_START: &str = "#work=";
const WORK_LINK_VERSION: u32 = 1;

/// A link is read as `null` where it is damaged.
pub fn requests() -> Vec<Request> {
    vec![
        Request::new("answersFile", |_, file: AnswersFile| Ok(file.write())),
        Request::new("supersedes", |_, Rewriting { file, old }| {
            let old = AnswersFile::read(old.as_bytes());
            Ok(old.is_some_and(|old| file.supersedes(&old)))
        }),
        Request::new("progressFile", |_, file: ProgressFile| Ok(file.write())),
        Request::new("readHomeworkLink", |_, fragment: String| {
            Ok(Handout::from_link(&fragment))
        }),
        Request::new("workLink", |_, work: SharedWork| Ok(work.link())),
        Request::new("readWorkLink", |_, fragment: String| {
            Ok(SharedWork::from_link(&fragment))
        }),
    ]
}

/// A pupil's answers, and the text of the file that they would replace.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Rewriting {
    file: AnswersFile,
    old: String,
}

/// A work with all the person's own fields.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SharedWork {
    #[serde(flatten)]
    work: Work,
    #[serde(default)]
    fields: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct WorkLink {
    version: u32,
    #[serde(flatten)]
    shared: SharedWork,
}

impl SharedWork {
    fn link(self) -> String {
        let content = WorkLink {
            version: WORK_LINK_VERSION,
            shared: self,
        };
        format!("{WORK_LINK_START}{}", link::pack(&content))
    }

    pub fn from_link(fragment: &str) -> Option<Self> {
        let content: WorkLink = link::unpack(fragment.strip_prefix(WORK_LINK_START)?)?;
        (content.version == WORK_LINK_VERSION).then_some(content.shared)
    }
}
