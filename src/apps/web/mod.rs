//! The classroom behind the page in `page/`. It runs in a worker, and talks to the page in JSON.
//!
//! The page sends a [`Request`] and gets one reply to it. Before the reply come the [`Event`]s that
//! tell what has changed. `page/src/engine/protocol.ts` has the same types.

mod boundary;
mod catalog;
mod editing;
mod exhibit;
mod files;
mod message;
mod opened;
mod outside;
mod protocol;
mod teacher;
mod view;
mod work;

use serde::Serialize;

use self::files::OPEN_FILES;
use self::message::Message;
use self::opened::Opened;
use self::outside::Browser;
use self::protocol::{Envelope, Event, Request};
use self::work::Work;
use crate::actors::field::{Field, FieldFormat};
use crate::base::diagnostic::{Accepted, Rejection};
use crate::language::ide;
use crate::teaching::classroom::{Classroom, Command, Job, Lesson, Reaction, ToolCommand};
use crate::teaching::flowchart::live::LiveChart;
use crate::teaching::marking::NameMatch;
use crate::teaching::task::Sample;

/// A larger program's flowchart is no use on a screen, and slow to light.
const CHART_BYTES: usize = 30_000;

pub struct App {
    classroom: Classroom,
    /// The fields that are shown beside the task's statement.
    samples: Vec<Sample>,
    /// Of the present text, once the page has asked for it.
    chart: Option<LiveChart>,
    is_measuring: bool,
    /// The field as the page last stored it.
    stored_field: Option<Field>,
    /// The latest job, until it is started.
    job: Option<Job>,
    random: fastrand::Rng,
}

fn send(event: &Event) {
    boundary::send(&serde_json::to_string(event).unwrap_or_default());
}

fn send_written() {
    if let Some(files) = OPEN_FILES.take_written() {
        send(&Event::Written { files });
    }
}

fn json(value: impl Serialize) -> Accepted<serde_json::Value> {
    Ok(serde_json::to_value(value).unwrap_or_default())
}

impl App {
    pub fn new(seed: u64) -> Self {
        Self {
            classroom: Classroom::new(Lesson::default(), &OPEN_FILES, seed),
            samples: Vec::new(),
            chart: None,
            is_measuring: false,
            stored_field: None,
            job: None,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Works until there is no request and no job left.
    pub fn serve(&mut self) {
        self.answer_requests();
        while let Some(job) = self.job.take() {
            let result = job.run(&mut Browser::new(self));
            send_written();
            if self.wants_result() {
                self.classroom.finish_job(result);
                self.react();
                self.show();
            }
            self.answer_requests();
        }
    }

    /// Whether the job that is being run has been neither cancelled nor replaced.
    fn wants_result(&self) -> bool {
        self.job.is_none() && self.classroom.awaits_job()
    }

    fn answer_requests(&mut self) {
        while let Some(text) = boundary::next_request() {
            let Ok(Envelope { id, request }) = serde_json::from_str(&text) else {
                // The page and this module are built together, so this is a fault of ours.
                std::process::abort();
            };
            send(&match self.answer(request) {
                Ok(value) => Event::Reply { id, value },
                Err(rejection) => Event::Refusal {
                    id: Some(id),
                    messages: Message::all(&rejection),
                },
            });
        }
    }

    fn answer(&mut self, request: Request) -> Accepted<serde_json::Value> {
        let command = match request {
            Request::Catalog => return json(catalog::catalog()),
            Request::Preview(material) => return json(catalog::preview(&material)?),
            Request::Start(material) => {
                return json(Work::of(material.as_ref(), self.random.u64(..))?);
            }
            Request::NewMap(rules) => return json(work::random_map(rules, &mut self.random)),
            Request::Read { name, bytes } => return json(Opened::of(&name, &bytes)),
            Request::FieldPicture(text) => return json(work::field_picture(&text)?),
            Request::FindName { name, names } => return json(NameMatch::find(&name, &names)),
            Request::Export(format) => {
                let (bytes, note) = files::export(self.classroom.lesson(), format)?;
                if let Some(text) = note {
                    send(&Event::Notice { text });
                }
                return json(bytes);
            }
            Request::Open {
                work,
                files,
                written,
            } => {
                send_written();
                OPEN_FILES.replace(files, &written);
                return self.open(&work);
            }
            Request::Edit { text, lines } => {
                self.chart = None;
                self.command(Command::SetText(text));
                return json(editing::markup(self.classroom.view(), &lines));
            }
            Request::Complete { line, column } => {
                let analysis = self.classroom.view().analysis();
                let text = analysis.source.slice(analysis.source.line_span(line));
                return json(ide::complete_in(analysis, text, line, column));
            }
            Request::Guide(cursor) => return json(editing::guide(self.classroom.view(), cursor)),
            Request::Tap { tap, cursor } => {
                return json(editing::tap(self.classroom.view(), &tap, cursor));
            }
            Request::Adjust {
                extension,
                setting,
                typed,
            } => {
                let setup = &self.classroom.lesson().setup;
                return json(work::adjusted(setup, &extension, setting, &typed)?);
            }
            Request::Flowchart => return json(self.flowchart()),
            Request::Measure(is_on) => {
                self.is_measuring = is_on;
                self.show();
                return json(());
            }
            Request::Output => {
                let moment = self.classroom.view().moment();
                return json(moment.map(|moment| moment.output.whole()));
            }
            Request::Format => Command::Format,
            Request::Fix { line } => Command::Fix { line },
            Request::Breakpoints(lines) => Command::SetBreakpoints(lines),
            Request::Run(command) => Command::Run(command),
            Request::Tool(command) => Command::Tool(command),
            Request::Sample(index) => {
                Command::ChooseSample(index.and_then(|index| self.samples.get(index)).cloned())
            }
            Request::StartTask(task) => return json(Work::of_task(task)?),
            Request::HomeworkPlan(draft) => return json(draft.plan()?),
            Request::HomeworkFile(draft) => return json(draft.file()?),
            Request::Handout { draft, page } => return json(draft.handout(&page)?),
            Request::Mark { draft, files } => return json(draft.mark(files)?),
            Request::Dialogs => return json(teacher::dialogs()?),
            Request::Verify => Command::Verify,
            Request::CancelVerification => Command::CancelVerification,
        };
        self.command(command);
        json(())
    }

    fn open(&mut self, work: &Work) -> Accepted<serde_json::Value> {
        let (lesson, field) = work.lesson()?;
        self.samples = match &lesson.task {
            Some(task) => catalog::samples(task)?,
            None => Vec::new(),
        };
        self.chart = None;
        self.classroom.open(lesson);
        if let Some(field) = field {
            self.classroom
                .apply(Command::Tool(ToolCommand::ReplaceField(field)));
        }
        self.stored_field = self.own_field().cloned();
        self.react();
        self.show();
        json(catalog::Brief::of(self.classroom.view(), &self.samples))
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
        self.job = self.classroom.take_job().or(self.job.take());
        if !self.classroom.awaits_job() {
            self.job = None;
        }
        for reaction in self.classroom.take_reactions() {
            send(&self.event_of(reaction));
        }
        if self.own_field() != self.stored_field.as_ref() {
            self.stored_field = self.own_field().cloned();
            let text = self
                .own_field()
                .and_then(|field| field.write(FieldFormat::Drawing).ok());
            send(&Event::Field { text });
        }
    }

    /// The field that belongs to the work: any but one of its task's own.
    fn own_field(&self) -> Option<&Field> {
        let lesson = self.classroom.lesson();
        let field = lesson.field()?;
        (lesson.task.is_none() || self.classroom.is_field_changed()).then_some(field)
    }

    fn event_of(&self, reaction: Reaction) -> Event<'static> {
        let source = &self.classroom.view().analysis().source;
        let refusal = |rejection: &Rejection| Event::Refusal {
            id: None,
            messages: Message::all(rejection),
        };
        match reaction {
            Reaction::Notice(text) => Event::Notice { text },
            Reaction::NoTask => Event::Notice {
                text: "Чтобы проверить программу, откройте задачу".into(),
            },
            Reaction::Verified(outcome) => Event::Verdict {
                verdict: Box::new(view::Verdict::of(&outcome, source)),
            },
            Reaction::Error(_) => Event::HasErrors,
            Reaction::Refusal(rejection) => refusal(&rejection),
            Reaction::MoveCursor { line, column } => Event::MoveCursor { line, column },
            Reaction::ReplaceText(text) => Event::ReplaceText { text },
            Reaction::InsertLines(text) => Event::InsertLines { text },
        }
    }

    fn show(&self) {
        let view = view::Screen::of(
            self.classroom.view(),
            self.chart.as_ref(),
            self.is_measuring,
        );
        send(&Event::View {
            view: Box::new(view),
        });
    }
}
