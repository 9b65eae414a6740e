//! The reference, for the page's panel and for its editor.

use serde::{Deserialize, Serialize};

use super::exhibit::Exhibit;
use super::message::{Message, Range};
use super::protocol::{Request, unreadable};
use super::work::Work;
use super::{App, guide};
use crate::actors::scene::Scene;
use crate::base::diagnostic::SourceResult;
use crate::base::source::{Source, Span};
use crate::language::analyze::Analysis;
use crate::language::ide::touch::Cursor;
use crate::language::ide::{self, Highlight};
use crate::teaching::reference::{self, Entry, Example, SECTIONS, Topic};

pub fn requests() -> Vec<Request> {
    vec![
        Request::new("referenceContents", |_, ()| Ok(contents())),
        Request::new("referenceSearch", |_, query: String| {
            Ok(links(reference::search(&query)))
        }),
        Request::new("referenceEntry", |_, id: String| {
            Article::of(reference::entry(&id).ok_or_else(unreadable)?)
        }),
        Request::new("referenceTopic", |app, cursor| Ok(topic(app, cursor))),
        Request::new("referenceRun", run),
        Request::new("referenceWork", |_, place: ExamplePlace| {
            Ok(Work::of_document(&place.example()?.document()?))
        }),
        Request::new("referenceGuide", |_, name: String| Ok(guide::page(&name))),
        Request::new("hover", |app, cursor| Ok(hover(app, cursor))),
    ]
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EntryLink {
    id: &'static str,
    title: &'static str,
    section: &'static str,
    summary: &'static str,
}

impl EntryLink {
    fn of(entry: &'static Entry) -> Self {
        Self {
            id: &entry.id,
            title: &entry.title,
            section: &entry.section,
            summary: &entry.summary,
        }
    }
}

fn links(entries: impl IntoIterator<Item = &'static Entry>) -> Vec<EntryLink> {
    entries.into_iter().map(EntryLink::of).collect()
}

/// Each section's title with its entries.
fn contents() -> Vec<(&'static str, Vec<EntryLink>)> {
    let sections = SECTIONS.iter();
    Vec::from_iter(sections.map(|section| (&*section.title, links(&section.entries))))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Article {
    #[serde(flatten)]
    link: EntryLink,
    form: &'static str,
    arguments: Vec<String>,
    /// A paragraph on each line.
    text: &'static str,
    examples: Vec<Listing>,
    related: Vec<EntryLink>,
}

impl Article {
    fn of(entry: &'static Entry) -> SourceResult<Self> {
        // Two examples with one text differ only in how a terminal is given them.
        let is_telling = !matches!(&entry.examples[..], [a, b] if a.program == b.program);
        let examples = entry.examples.iter().filter(|_| is_telling);
        let examples = examples.map(|example| Listing::of(entry, example));
        Ok(Self {
            link: EntryLink::of(entry),
            form: &entry.form,
            arguments: entry.arguments(),
            text: &entry.text,
            examples: examples.collect::<SourceResult<_>>()?,
            related: links(entry.related()),
        })
    }
}

/// An example before its run.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Listing {
    caption: &'static str,
    /// Each is cut where the colour changes.
    lines: Vec<Vec<(String, Option<Highlight>)>>,
    is_runnable: bool,
    input: Option<&'static str>,
    output: Option<&'static str>,
    start: Vec<Exhibit>,
}

impl Listing {
    fn of(entry: &Entry, example: &'static Example) -> SourceResult<Self> {
        let start = example.start()?;
        // A message's examples stand on the usual empty field.
        let mut scenes = start.given_scenes();
        scenes.retain(|_| !entry.is_message);
        let line = |line: &str| match example.file {
            Some(_) => vec![(line.to_owned(), None)],
            None => pieces_in(&start.analysis, &Source::new("", line)),
        };
        Ok(Self {
            caption: example.caption,
            lines: example.program.lines().map(line).collect(),
            is_runnable: example.is_runnable(),
            input: example.input.as_deref(),
            output: example.output.as_deref(),
            start: exhibits("В начале", scenes),
        })
    }
}

pub fn pieces(analysis: &Analysis) -> Vec<(String, Option<Highlight>)> {
    pieces_in(analysis, &analysis.source)
}

/// The same for some whole lines of the program.
fn pieces_in(analysis: &Analysis, source: &Source) -> Vec<(String, Option<Highlight>)> {
    let mut pieces = Vec::new();
    let mut last = source.whole().before();
    for (span, kind) in ide::highlight_in(analysis, source) {
        pieces.push((source.slice(last.until(span)).into(), None));
        pieces.push((source.slice(span).into(), Some(kind)));
        last = span;
    }
    pieces.push((
        source.slice(last.until(source.whole().after())).into(),
        None,
    ));
    pieces
}

fn exhibits(caption: &'static str, scenes: Vec<Scene>) -> Vec<Exhibit> {
    let exhibit = |scene: Scene| Exhibit::Picture {
        caption,
        picture: Box::new(scene.on_screen()),
    };
    scenes.into_iter().map(exhibit).collect()
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExamplePlace {
    entry: String,
    index: usize,
}

impl ExamplePlace {
    fn example(&self) -> SourceResult<&'static Example> {
        let entry = reference::entry(&self.entry);
        let example = entry.and_then(|entry| entry.examples.get(self.index));
        example.ok_or_else(unreadable)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExampleRun {
    printed: String,
    end: Vec<Exhibit>,
    messages: Vec<Message>,
}

fn run(app: &mut App, (place, input): (ExamplePlace, String)) -> SourceResult<ExampleRun> {
    let shown = place.example()?.run(&input, app.random.u64(..))?;
    let mut scenes = shown.scenes();
    scenes.retain(|_| shown.analysis.program.is_some());
    let messages = shown.messages.iter();
    let messages = messages.map(|message| Message::of(message, &shown.analysis.source));
    Ok(ExampleRun {
        printed: shown.printed.clone(),
        end: exhibits("В конце", scenes),
        messages: messages.collect(),
    })
}

fn place(app: &App, Cursor { line, column }: Cursor) -> (&Analysis, Span) {
    let analysis = app.classroom.view().analysis();
    (analysis, analysis.source.place(line, column))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum CursorTopic {
    Entry(EntryLink),
    Search(String),
}

fn topic(app: &App, cursor: Cursor) -> Option<CursorTopic> {
    let (analysis, place) = place(app, cursor);
    Some(match reference::topic_at(analysis, place)? {
        Topic::Entry(entry) => CursorTopic::Entry(EntryLink::of(entry)),
        Topic::Search(words) => CursorTopic::Search(words),
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Hover {
    range: Range,
    declaration: String,
    /// A paragraph on each line.
    description: String,
    /// The id of the entry that tells more.
    entry: &'static str,
}

fn hover(app: &App, cursor: Cursor) -> Option<Hover> {
    let (analysis, place) = place(app, cursor);
    let (span, hover) = reference::hover(analysis, place)?;
    Some(Hover {
        range: Range::of(span, &analysis.source),
        declaration: hover.declaration,
        description: hover.description,
        entry: &hover.entry.id,
    })
}
