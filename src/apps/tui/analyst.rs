//! Analyses a long text on a thread, once its typing has paused.

use std::thread;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::teaching::classroom::{Analysed, Classroom};

const PAUSE: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Analyst {
    last_key: Option<Instant>,
    work: Option<JoinHandle<Analysed>>,
}

impl Analyst {
    pub fn note_key(&mut self) {
        self.last_key = Some(Instant::now());
    }

    /// True if the classroom has a new analysis.
    pub fn tick(&mut self, classroom: &mut Classroom) -> bool {
        if let Some(Ok(analysed)) = self
            .work
            .take_if(|work| work.is_finished())
            .map(JoinHandle::join)
        {
            let unwanted = classroom.catch_up(analysed);
            let _ = thread::Builder::new()
                .spawn(move || crate::base::limits::with_deep_stack(|| drop(unwanted)));
            return true;
        }
        let has_paused = self.last_key.is_none_or(|key| key.elapsed() >= PAUSE);
        if classroom.view().is_trailing() && has_paused && self.work.is_none() {
            self.work = thread::Builder::new().spawn(classroom.analyser()).ok();
        }
        false
    }
}
