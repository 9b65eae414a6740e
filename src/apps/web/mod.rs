//! The controller behind the page in `page/`. In a browser it runs in a worker.
//!
//! The page sends one of the [`requests`] and gets one reply to it. Before the reply come the
//! [`Event`]s that tell what has changed. All of that goes through a [`Host`], so only `boundary`
//! needs a browser. `page/src/engine/protocol.ts` is generated from these types.

#[cfg(any(clippy, target_family = "wasm"))]
mod boundary;
mod catalog;
mod courses;
mod editing;
mod exhibit;
mod files;
mod guide;
mod hints;
mod jobs;
mod lessons;
mod memo;
mod message;
pub mod opened;
mod protocol;
pub mod pupil;
mod reading;
mod reference;
mod requests;
mod sheet;
mod task_editor;
mod teacher;
#[cfg(test)]
mod tests;
mod tournament;
mod trainer;
mod view;
mod work;

use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use self::catalog::Brief;
use self::files::OpenFiles;
use self::jobs::{Job, PendingReply};
use self::lessons::Solved;
use self::memo::LoadedSample;
use self::message::Message;
use self::protocol::{Envelope, Event, Host, Reply};
use self::sheet::SentSheet;
use self::work::Work;
use crate::actors::field::{Field, FieldFormat};
use crate::base::diagnostic::SourceResult;
use crate::teaching::classroom::{Classroom, Command, Document, Reaction, ToolCommand};
use crate::teaching::flowchart::live::LiveChart;
use crate::teaching::homework::Settings;
use crate::teaching::task::Sample;

/// A larger program's flowchart is no use on a screen, and slow to light.
const CHART_BYTES: usize = 30_000;

pub struct App {
    host: Rc<dyn Host>,
    files: Arc<OpenFiles>,
    classroom: Classroom,
    /// The fields that are shown beside the task's statement.
    samples: Vec<Sample>,
    sample: LoadedSample,
    /// Of the present text, once the page has asked for it.
    chart: Option<LiveChart>,
    is_measuring: bool,
    sent_sheet: SentSheet,
    /// The field as the page last stored it.
    stored_field: Option<Field>,
    /// The classroom's latest job, but for the time when it is being worked on.
    job: Option<Job>,
    marking: Option<PendingReply>,
    journal: Option<teacher::OpenJournal>,
    random: fastrand::Rng,
}

impl App {
    pub fn new(host: Rc<dyn Host>, seed: u64) -> Self {
        let files = Arc::new(OpenFiles::default());
        Self {
            host,
            classroom: Classroom::new(Document::default(), files.clone(), seed),
            files,
            samples: Vec::new(),
            sample: LoadedSample::AsOpened,
            chart: None,
            is_measuring: false,
            sent_sheet: SentSheet::default(),
            stored_field: None,
            job: None,
            marking: None,
            journal: None,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Answers the requests that have come, and works a while. True if work is left for another call.
    pub fn serve(&mut self) -> bool {
        self.answer_requests();
        self.advance_job();
        self.advance_marking();
        self.job.is_some() || self.marking.is_some()
    }

    fn answer_requests(&mut self) {
        while let Some(Envelope { id, name, argument }) = self.host.next_request() {
            match requests::answer(self, &name, argument) {
                Ok(Reply::Now(value)) => self.reply(id, Ok(value)),
                Ok(Reply::Later(work)) => self.start_marking(PendingReply { id, work }),
                Err(rejection) => self.reply(id, Err(rejection)),
            }
        }
    }

    fn reply(&self, id: u32, outcome: SourceResult<Value>) {
        self.send_journal_changes();
        self.host.send(&match outcome {
            Ok(value) => Event::Reply { id, value },
            Err(rejection) => Event::Refusal {
                id: Some(id),
                messages: Message::all(&rejection),
            },
        });
    }

    fn send_written(&self) {
        if let Some(files) = self.files.take_written() {
            self.host.send(&Event::Written { files });
        }
    }

    fn open(&mut self, work: &Work, settings: Settings) -> SourceResult<Brief> {
        let (mut document, field) = work.document()?;
        document.settings = settings;
        self.samples = match &document.task {
            Some(task) if !task.is_lone() => catalog::samples(task)?,
            _ => Vec::new(),
        };
        self.sample = LoadedSample::AsOpened;
        self.chart = None;
        self.classroom.open(document);
        if let Some(field) = field {
            self.classroom
                .apply(Command::Tool(ToolCommand::ReplaceField(field)));
        }
        self.stored_field = self.own_field().cloned();
        self.react();
        self.show();
        Ok(Brief::of(self.classroom.view(), &self.samples))
    }

    fn choose_sample(&mut self, index: Option<usize>) {
        let sample = index.and_then(|index| self.samples.get(index));
        self.classroom.apply(Command::ChooseSample(sample.cloned()));
        self.sample = LoadedSample::Chosen(index);
    }

    fn flowchart(&mut self) -> Option<String> {
        let program = self.classroom.view().analysis().program.as_ref()?;
        if program.source.text().len() > CHART_BYTES {
            return None;
        }
        let svg = self.chart.insert(LiveChart::new(program)).svg();
        self.show();
        Some(svg)
    }

    fn command(&mut self, command: Command) {
        self.classroom.apply(command);
        self.react();
        self.show();
    }

    fn react(&mut self) {
        self.take_job();
        for reaction in self.classroom.take_reactions() {
            let has_counterexample = match &reaction {
                Reaction::Verified(outcome) => outcome.verdict.smallest.is_some(),
                Reaction::Hints(hints) => hints.has_sample,
                _ => false,
            };
            if has_counterexample && self.classroom.document().takes_counterexample() {
                self.sample = LoadedSample::Counterexample;
            }
            let solved = match &reaction {
                Reaction::Verified(outcome) => Solved::of(self.classroom.view(), &outcome.verdict),
                _ => None,
            };
            self.host.send(&self.event_of(reaction));
            if let Some(solved) = solved {
                self.host.send(&Event::Solved { solved });
            }
        }
        if self.own_field() != self.stored_field.as_ref() {
            self.stored_field = self.own_field().cloned();
            let text = self
                .own_field()
                .and_then(|field| field.write(FieldFormat::Drawing).ok());
            self.host.send(&Event::Field { text });
        }
    }

    /// The field that belongs to the work: any but one of its task's own.
    fn own_field(&self) -> Option<&Field> {
        let document = self.classroom.document();
        let field = document.field()?;
        (document.has_own_setup() || self.classroom.is_field_changed()).then_some(field)
    }

    fn event_of(&self, reaction: Reaction) -> Event<'static> {
        let source = &self.classroom.view().analysis().source;
        let settings = self.classroom.document().settings;
        match reaction {
            Reaction::Notice(text) => Event::Notice { text },
            Reaction::NoTask => Event::Notice {
                text: "Чтобы проверить программу, откройте задачу".into(),
            },
            Reaction::Verified(outcome) => Event::Verdict {
                verdict: Box::new(
                    view::Verdict::of(&outcome, source).within(settings, &outcome, source),
                ),
            },
            Reaction::Hints(shown) => Event::Hints {
                hints: hints::Hints::of(shown),
            },
            Reaction::Error(_) => Event::HasErrors,
            Reaction::Refusal(rejection) => Event::Refusal {
                id: None,
                messages: Message::all(&rejection),
            },
            Reaction::MoveCursor { line, column } => Event::MoveCursor { line, column },
            Reaction::ReplaceText(text) => Event::ReplaceText { text },
            Reaction::InsertLines(text) => Event::InsertLines { text },
        }
    }

    fn show(&self) {
        let mut view = view::View::of(
            self.classroom.view(),
            self.chart.as_ref(),
            self.is_measuring,
        );
        self.sent_sheet.leave_out_known(&mut view.scenes);
        self.host.send(&Event::View {
            view: Box::new(view),
            memo: self.memo(),
        });
    }
}
