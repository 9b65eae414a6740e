//! How the controller and the page talk. What the page may ask is in `requests`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::App;
use super::files::Written;
use super::hints::Hints;
use super::memo::Memo;
use super::message::Message;
#[cfg(test)]
use super::tests::typescript::{Declarations, Typed};
use super::view::{Verdict, View};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::sliced::Sliced;
use crate::teaching::journal::JournalRecord;

/// All that the controller gets from outside: a browser's worker, or a test.
pub trait Host {
    fn next_request(&self) -> Option<Envelope>;
    fn send(&self, event: &Event);
    /// Milliseconds since some fixed moment.
    fn now(&self) -> f64;
    /// Milliseconds since midnight.
    fn time_of_day(&self) -> i32;
    /// Lets new requests in, where that can be done in the middle of a call.
    fn rest(&self, milliseconds: f64);
}

#[derive(Deserialize)]
pub struct Envelope {
    pub id: u32,
    pub name: String,
    pub argument: Value,
}

pub enum Reply {
    Now(Value),
    Later(Sliced<SourceResult<Value>>),
}

/// Only the tests know a type's TypeScript.
#[cfg(not(test))]
pub trait Typed: 'static {}
#[cfg(not(test))]
impl<T: 'static> Typed for T {}

type Handler = dyn Fn(&mut App, Value) -> SourceResult<Reply>;

/// One thing that the page may ask. The types of its argument and its reply are those of its handler.
pub struct Request {
    pub name: &'static str,
    pub handler: Box<Handler>,
    #[cfg(test)]
    pub typescript: fn(&mut Declarations) -> String,
}

impl Request {
    pub fn new<A: DeserializeOwned + Typed, R: Serialize + Typed>(
        name: &'static str,
        handler: fn(&mut App, A) -> SourceResult<R>,
    ) -> Self {
        let handler = move |app: &mut App, argument| {
            let reply = handler(app, read(argument)?)?;
            Ok(Reply::Now(write(reply)))
        };
        Self {
            name,
            handler: Box::new(handler),
            #[cfg(test)]
            typescript: Declarations::name::<(A, R)>,
        }
    }

    /// One that has no reply but the events.
    pub fn command<A: DeserializeOwned + Typed>(
        name: &'static str,
        handler: fn(&mut App, A),
    ) -> Self {
        let handler = move |app: &mut App, argument| {
            handler(app, read(argument)?);
            Ok(Reply::Now(Value::Null))
        };
        Self {
            name,
            handler: Box::new(handler),
            #[cfg(test)]
            typescript: Declarations::name::<(A, ())>,
        }
    }

    /// One that takes long. Its reply is `null` where it was cancelled.
    pub fn job<A: DeserializeOwned + Typed, R: Serialize + Typed, Work>(
        name: &'static str,
        handler: fn(&mut App, A) -> Work,
    ) -> Self
    where
        Work: Future<Output = SourceResult<R>> + 'static,
    {
        let handler = move |app: &mut App, argument| {
            let work = handler(app, read(argument)?);
            Ok(Reply::Later(Sliced::new(async { work.await.map(write) })))
        };
        Self {
            name,
            handler: Box::new(handler),
            #[cfg(test)]
            typescript: Declarations::name::<(A, Option<R>)>,
        }
    }
}

fn read<A: DeserializeOwned>(argument: Value) -> SourceResult<A> {
    serde_json::from_value(argument).map_err(|_| unreadable())
}

fn write(reply: impl Serialize) -> Value {
    serde_json::to_value(reply).unwrap_or_default()
}

/// The page and the controller are built together, so only a damaged record can lead to this.
pub fn unreadable() -> Box<Rejection> {
    Rejection::wrong_call(
        "страница не смогла прочитать эти данные",
        "возможно, они повреждены или сохранены более новой страницей",
    )
}

/// All bytes travel so, in both directions.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Base64(String);

impl Base64 {
    pub fn of(bytes: &[u8]) -> Self {
        Self(BASE64_STANDARD.encode(bytes))
    }

    /// `None` where the text is damaged.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(&self.0).ok()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event<'a> {
    Reply {
        id: u32,
        #[cfg_attr(test, ts(type = "unknown"))]
        value: Value,
    },
    /// With an id, it is the reply to that request.
    Refusal {
        id: Option<u32>,
        messages: Vec<Message>,
    },
    View {
        view: Box<View<'a>>,
        memo: Memo,
    },
    /// The work's field is now this, or its task's own.
    Field {
        text: Option<String>,
    },
    /// The program's files are now these.
    Written {
        files: Written,
    },
    Verdict {
        verdict: Box<Verdict>,
    },
    /// It follows a verdict that gives all the points.
    Solved {
        solved: super::lessons::Solved,
    },
    Hints {
        hints: Hints,
    },
    Notice {
        text: String,
    },
    /// Of the marking of a class.
    Progress {
        done: usize,
        all: usize,
    },
    /// A large change comes in parts. These records belong to the next `JournalChanged`.
    JournalChanging {
        put: Vec<JournalRecord>,
    },
    /// The page stores the journal's new records, and deletes those under these keys.
    JournalChanged {
        put: Vec<JournalRecord>,
        drop: Vec<String>,
    },
    HasErrors,
    MoveCursor {
        line: usize,
        column: usize,
    },
    ReplaceText {
        text: String,
    },
    InsertLines {
        text: String,
    },
}
