//! The controller, driven in JSON as the page drives it, with a clock that only counts its readings.

mod jobs;
mod journal;
mod lessons;
mod limited;
mod memo;
mod reading;
mod reference;
mod requests;
mod sheet;
mod task_editor;
mod tournament;
pub mod typescript;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use serde_json::{Value, json};

use super::App;
use super::protocol::{Envelope, Event, Host};

const RESTS_BEFORE_LATE: u32 = 5;

#[derive(Default)]
struct Line {
    requests: RefCell<VecDeque<Envelope>>,
    /// These come in the middle of a run, once it has shown its progress.
    late_requests: RefCell<VecDeque<Envelope>>,
    rests: Cell<u32>,
    events: RefCell<Vec<Value>>,
    clock: Cell<f64>,
}

impl Host for Line {
    fn next_request(&self) -> Option<Envelope> {
        self.requests.borrow_mut().pop_front()
    }

    fn send(&self, event: &Event) {
        self.events.borrow_mut().push(json!(event));
    }

    fn now(&self) -> f64 {
        self.clock.set(self.clock.get() + 30.0);
        self.clock.get()
    }

    fn time_of_day(&self) -> i32 {
        self.clock.get() as i32
    }

    fn rest(&self, _: f64) {
        self.rests.set(self.rests.get() + 1);
        if self.rests.get() >= RESTS_BEFORE_LATE {
            self.requests.borrow_mut().extend(self.late_requests.take());
        }
    }
}

struct Page {
    app: App,
    line: Rc<Line>,
    last_id: u32,
}

impl Page {
    fn new() -> Self {
        let line = Rc::new(Line::default());
        Self {
            app: App::new(line.clone(), 1),
            line,
            last_id: 0,
        }
    }

    /// With these commands as the main algorithm of a blank work.
    fn with_commands(commands: &str) -> Self {
        let mut page = Self::new();
        page.open(Value::Null);
        page.write(commands);
        page
    }

    fn envelope(&mut self, name: &str, argument: Value) -> Envelope {
        self.last_id += 1;
        Envelope {
            id: self.last_id,
            name: name.into(),
            argument,
        }
    }

    /// Gives the request's id.
    fn post(&mut self, name: &str, argument: impl Into<Value>) -> u32 {
        let envelope = self.envelope(name, argument.into());
        self.line.requests.borrow_mut().push_back(envelope);
        self.last_id
    }

    fn post_late(&mut self, name: &str, argument: impl Into<Value>) {
        let envelope = self.envelope(name, argument.into());
        self.line.late_requests.borrow_mut().push_back(envelope);
    }

    /// Gives the reply or the refusal, once no work is left.
    fn ask(&mut self, name: &str, argument: impl Into<Value>) -> Value {
        let id = self.post(name, argument);
        while self.app.serve() {}
        self.reply_to(id).expect("every request is answered")
    }

    fn reply_to(&self, id: u32) -> Option<Value> {
        let events = self.line.events.borrow();
        let event = events.iter().find(|event| event["id"] == id)?;
        Some(event.get("value").unwrap_or(event).clone())
    }

    fn events(&self, kind: &str) -> Vec<Value> {
        let events = self.line.events.borrow();
        let of_kind = events.iter().filter(|event| event["type"] == kind);
        of_kind.cloned().collect()
    }

    fn last(&self, kind: &str) -> Value {
        self.events(kind).pop().unwrap_or_default()
    }

    fn view(&self) -> Value {
        self.last("view")["view"].take()
    }

    fn open(&mut self, material: Value) -> Value {
        let work = self.ask("start", material);
        self.ask("open", json!({"work": work, "files": {}, "written": {}}))
    }

    fn write(&mut self, commands: &str) -> Value {
        let text = format!("алг\nнач\n{commands}\nкон");
        self.ask(
            "edit",
            json!({"text": text, "lines": {"new": [], "typed": []}}),
        )
    }

    /// Plays until the run ends or waits for the person.
    fn play(&mut self) {
        self.ask("run", "play");
        while self.view()["phase"] == "playing" {
            self.ask("run", "advance");
        }
    }
}
