//! The classroom's long work, which it hands to the app.

use super::Classroom;
use super::helping::{Climb, HintSearch};
use super::verifying::{Check, Outcome, Verification};
use crate::base::diagnostic::SourceResult;
use crate::teaching::debug::{Batch, Moment, Outside, Request, Session};

pub enum Job {
    Run(Box<Request>),
    Verify(Check),
    Hint(HintSearch),
}

pub enum JobResult {
    Ran(Box<Batch>),
    Verified(Box<SourceResult<Outcome>>),
    Hinted(Box<SourceResult<Climb>>),
    Cancelled,
}

impl Job {
    pub fn run(self, outside: &mut dyn Outside) -> JobResult {
        let mut work = match self {
            Self::Run(request) => return JobResult::Ran(Box::new(request.run(outside))),
            Self::Verify(check) => check.sliced(),
            Self::Hint(search) => search.sliced(),
        };
        let result = work.advance(|| !outside.is_interrupted());
        result.unwrap_or(JobResult::Cancelled)
    }
}

impl Classroom {
    /// A new job replaces any earlier one, whose result is no longer wanted.
    pub fn take_job(&mut self) -> Option<Job> {
        if let Some(verification) = &mut self.verification {
            return match std::mem::replace(verification, Verification::Running) {
                Verification::Ordered(check) => Some(Job::Verify(check)),
                Verification::HintOrdered(search) => Some(Job::Hint(search)),
                Verification::Running => None,
            };
        }
        let request = self.session.as_mut()?.take_request()?;
        Some(Job::Run(Box::new(request)))
    }

    /// Whether the last job's result is still wanted.
    pub fn awaits_job(&self) -> bool {
        self.verification.is_some() || self.session.as_ref().is_some_and(Session::is_busy)
    }

    /// Whether the last job should be interrupted, and its result still handed in.
    pub fn wants_pause(&self) -> bool {
        self.session.as_ref().is_some_and(Session::wants_pause)
    }

    pub fn show_progress(&mut self, moment: Moment) {
        if let Some(session) = &mut self.session {
            session.show_progress(moment);
        }
        self.follow();
    }

    pub fn finish_job(&mut self, result: JobResult) {
        match (result, &mut self.session) {
            (JobResult::Ran(batch), Some(session)) => {
                session.accept(*batch);
                self.arrive();
            }
            (JobResult::Verified(verdict), _) => self.show_verdict(*verdict),
            (JobResult::Hinted(climb), _) => self.finish_climb(*climb),
            _ => {}
        }
    }
}
