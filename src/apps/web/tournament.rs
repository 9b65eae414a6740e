//! The maze tournament in the page: the table, and any game of it as pictures.
//!
//! Nothing here goes through the classroom, so a player never becomes the open work.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use serde::{Deserialize, Serialize};

use super::App;
use super::message::Message;
use super::protocol::{Base64, Event};
use crate::actors;
use crate::actors::scene::picture::Picture;
use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::base::sliced::cut;
use crate::base::source::Source;
use crate::teaching::hunt::tournament::{Entries, Table, Tournament};
use crate::teaching::hunt::{Contest, Game, Series};
use crate::teaching::marking::Inbox;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayersToRank {
    series: Series,
    mazes: u32,
    /// By their paths. A file that the browser could not read has no content.
    files: BTreeMap<String, Option<Base64>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranked {
    table: Table,
    csv: Base64,
    /// The players' texts, by their names.
    programs: BTreeMap<String, String>,
}

/// A task of a homework, from 0.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetGame {
    homework: String,
    task: usize,
}

/// The journal's answers to that task, on its own mazes.
pub fn of_homework(app: &mut App, game: SetGame) -> SourceResult<PlayersToRank> {
    let players = app.journal()?.players(&game.homework, game.task)?;
    let file =
        |(name, text): (String, String)| (format!("{name}.alg"), Some(Base64::of(text.as_bytes())));
    Ok(PlayersToRank {
        series: players.series,
        mazes: Contest::GAMES,
        files: players.programs.into_iter().map(file).collect(),
    })
}

pub fn rank(
    app: &mut App,
    asked: PlayersToRank,
) -> impl Future<Output = SourceResult<Ranked>> + use<> {
    let host = app.host.clone();
    asked.rank(move |done, all| host.send(&Event::Progress { done, all }))
}

impl PlayersToRank {
    /// `show_progress` gets how many players have played, and of how many.
    async fn rank(self, show_progress: impl Fn(usize, usize)) -> SourceResult<Ranked> {
        let mut inbox = Inbox::default();
        for (path, content) in self.files {
            let bytes = content.and_then(|content| content.bytes());
            inbox.add(&path, bytes.ok_or(ErrorKind::Other))?;
        }
        let Entries { players, skipped } = Entries::of(inbox, self.series, None);
        show_progress(0, players.len());

        let mazes = self.mazes.clamp(1, limits::TOURNAMENT_MAZES);
        let mut tournament = Tournament::new(self.series, actors::dialect(), None);
        for _ in 0..mazes {
            cut().await;
            tournament.add_maze();
        }
        let mut standings = Vec::new();
        for entry in &players {
            cut().await;
            let mut player = tournament.enter(entry);
            while player.play_next()? {
                cut().await;
            }
            standings.push(player.standing);
            show_progress(standings.len(), players.len());
        }

        let table = Table::new(mazes, standings, &skipped);
        let programs = players
            .into_iter()
            .filter_map(|entry| Some((entry.name, entry.source.ok()?.text().to_owned())));
        Ok(Ranked {
            csv: Base64::of(&table.csv()),
            table,
            programs: programs.collect(),
        })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameToWatch {
    series: Series,
    /// From 1.
    number: u32,
    program: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WatchedGame {
    /// The start, and the position after each move of either side.
    positions: Vec<GamePosition>,
    summary: String,
    failure: Option<Message>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GamePosition {
    /// The hunter's so far.
    moves: u32,
    picture: Picture,
}

pub fn watch(_: &mut App, game: GameToWatch) -> SourceResult<WatchedGame> {
    let tournament = Tournament::new(game.series, actors::dialect(), None);
    let program = tournament.admit(&Source::new("игрок", &game.program))?;
    let round = tournament.replay(&program, game.number)?;
    let position = |game: &Game| GamePosition {
        moves: game.moves,
        picture: game.scene().on_screen(),
    };
    // A prey that has stayed in its cell shows nothing new.
    let mut history = round.runner.history.clone();
    history.dedup();
    let failure = round.failure(&program);
    Ok(WatchedGame {
        positions: history.iter().map(position).collect(),
        summary: round.summary(),
        failure: failure.map(|failure| Message::of(&failure, &program.source)),
    })
}
