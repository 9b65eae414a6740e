//! What the page may ask. A new row here becomes a row of `Requests` in `protocol.ts`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::catalog::Brief;
use super::editing::{LinesToIndent, Markup};
use super::files::{Format, Written};
use super::opened::Opened;
use super::protocol::{Base64, Event, Reply, Request, unreadable};
use super::work::Work;
use super::{App, catalog, editing, files, teacher, tournament, work};
use crate::base::diagnostic::SourceResult;
use crate::language::ide::touch::{Cursor, Tap};
use crate::language::ide::{self, Completion};
use crate::teaching::classroom::Command;
use crate::teaching::homework::Settings;
use crate::teaching::lessons::Material;
use crate::teaching::marking::NameMatch;

pub fn answer(app: &mut App, name: &str, argument: Value) -> SourceResult<Reply> {
    let request = all().find(|request| request.name == name);
    (request.ok_or_else(unreadable)?.handler)(app, argument)
}

pub fn all() -> impl Iterator<Item = Request> {
    [
        for_works(),
        for_the_editor(),
        for_runs(),
        teacher::requests(),
    ]
    .into_iter()
    .flatten()
    .chain(super::courses::requests())
    .chain(super::lessons::requests())
    .chain(super::task_editor::requests())
    .chain(super::pupil::requests())
    .chain(super::trainer::requests())
    .chain(super::reference::requests())
    .chain(super::reading::requests())
}

fn for_works() -> Vec<Request> {
    vec![
        Request::new("catalog", |_, ()| Ok(catalog::catalog())),
        Request::new("preview", |_, material| catalog::preview(&material)),
        // A new work from shipped material, or a blank one.
        Request::new("start", |app, material: Option<Material>| {
            Work::of(material.as_ref(), app.random.u64(..))
        }),
        Request::new("startTask", |_, task| Work::of_task(task)),
        Request::new("newMap", |app, rules| {
            Ok(work::random_map(rules, &mut app.random))
        }),
        Request::job("rankPlayers", tournament::rank),
        Request::new("watchGame", tournament::watch),
        Request::new("fieldPicture", |_, text: String| work::field_picture(&text)),
        Request::new("read", read),
        Request::new("open", open),
        Request::new("export", export),
        Request::new("adjust", adjust),
        Request::new("findName", |_, NameAmong { name, names }| {
            Ok(NameMatch::find(&name, &names))
        }),
    ]
}

fn for_the_editor() -> Vec<Request> {
    vec![
        Request::new("edit", edit),
        Request::new("complete", complete),
        Request::new("guide", |app, cursor| {
            Ok(editing::guide(app.classroom.view(), cursor))
        }),
        Request::new("tap", |app, TapAt { tap, cursor }| {
            Ok(editing::tap(app.classroom.view(), &tap, cursor))
        }),
        Request::new("flowchart", |app, ()| Ok(app.flowchart())),
        Request::command("format", |app, ()| app.command(Command::Format)),
        Request::command("fix", |app, line| app.command(Command::Fix { line })),
    ]
}

fn for_runs() -> Vec<Request> {
    vec![
        Request::command("run", |app, command| app.command(Command::Run(command))),
        Request::command("tool", |app, command| app.command(Command::Tool(command))),
        Request::command("breakpoints", |app, lines| {
            app.command(Command::SetBreakpoints(lines));
        }),
        // With none, the pupil types the input.
        Request::command("sample", |app, index| {
            app.choose_sample(index);
            app.react();
            app.show();
        }),
        Request::command("restore", App::restore),
        Request::command("measure", |app, is_on| {
            app.is_measuring = is_on;
            app.show();
        }),
        // All that the run has printed by now.
        Request::new("output", |app, ()| {
            let moment = app.classroom.view().moment();
            Ok(moment.map(|moment| moment.output.whole()))
        }),
        Request::new("sheet", |app, ()| Ok(super::sheet::png(app))),
        Request::command("verify", |app, ()| app.command(Command::Verify)),
        Request::command("hint", |app, ()| app.command(Command::Hint)),
        Request::command("cancelVerification", |app, ()| {
            app.command(Command::CancelVerification);
        }),
    ]
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FileToRead {
    name: String,
    content: Base64,
}

fn read(_: &mut App, file: FileToRead) -> SourceResult<Opened> {
    let bytes = file.content.bytes().ok_or_else(unreadable)?;
    Ok(Opened::of(&file.name, &bytes))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WorkToOpen {
    work: Work,
    /// The texts of the person's other works, by their names.
    files: BTreeMap<String, String>,
    written: Written,
    /// Those of the homework that is in the page.
    settings: Option<Settings>,
}

fn open(app: &mut App, opening: WorkToOpen) -> SourceResult<Brief> {
    app.send_written();
    app.files.replace(opening.files, &opening.written);
    app.open(&opening.work, opening.settings.unwrap_or_default())
}

fn export(app: &mut App, format: Format) -> SourceResult<Base64> {
    let (bytes, note) = files::export(app.classroom.document(), format, &*app.files)?;
    if let Some(text) = note {
        app.host.send(&Event::Notice { text });
    }
    Ok(Base64::of(&bytes))
}

/// A change to one setting of the actor whose file has this extension.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Adjustment {
    extension: String,
    setting: usize,
    typed: String,
}

/// Gives the new text of that file.
fn adjust(app: &mut App, change: Adjustment) -> SourceResult<Option<String>> {
    let setup = &app.classroom.document().setup;
    work::adjusted(setup, &change.extension, change.setting, &change.typed)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EditedText {
    text: String,
    lines: LinesToIndent,
}

fn edit(app: &mut App, edited: EditedText) -> SourceResult<Markup> {
    app.chart = None;
    app.command(Command::SetText(edited.text));
    Ok(editing::markup(app.classroom.view(), &edited.lines))
}

fn complete(app: &mut App, Cursor { line, column }: Cursor) -> SourceResult<Vec<Completion>> {
    let analysis = app.classroom.view().analysis();
    let text = analysis.source.slice(analysis.source.line_span(line));
    Ok(ide::complete_in(analysis, text, line, column))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TapAt {
    tap: Tap,
    cursor: Cursor,
}

/// What a pupil has typed, and the names that it may mean.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NameAmong {
    name: String,
    names: Vec<String>,
}
