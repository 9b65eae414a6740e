//! `alg hunt` on a folder of players: the table, or one game of it.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::{HuntArgs, Umpire};
use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::cli::parallel::mark_all;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{folder, save};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::{clip, quote};
use crate::base::source::Source;
use crate::base::{json, limits};
use crate::teaching::files;
use crate::teaching::homework::answers::AnswersFile;
use crate::teaching::hunt::tournament::{Entries, Table, Tournament};
use crate::teaching::hunt::{Contest, Flight, Rules, Series};

#[derive(Args)]
pub struct TableArgs {
    #[arg(long, value_name = "ФАЙЛ", conflicts_with = "player")]
    #[arg(help = "Записать таблицу турнира для Excel или LibreOffice")]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "ИМЯ", requires = "game")]
    #[arg(help = "Показать одну партию этого игрока из таблицы турнира")]
    player: Option<String>,
    #[arg(long, value_name = "НОМЕР", requires = "player", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(help = "Номер этой партии")]
    game: Option<u32>,
}

#[derive(Serialize)]
struct JsonTable<'a> {
    #[serde(flatten)]
    table: &'a Table,
    seed: u64,
    version: u32,
}

impl TableArgs {
    pub fn refuse_for_one_player(&self) -> SourceResult<()> {
        if self.csv.is_none() && self.player.is_none() {
            return Ok(());
        }
        Err(Rejection::wrong_call(
            "ключи --csv, --player и --game нужны только в турнире",
            "укажите папку или архив .zip с игроками",
        ))
    }
}

pub fn is_class(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.is_dir() || files::extension(path) == "zip" || AnswersFile::is_named_so(&name)
}

/// Gives the number of mazes.
fn check_options(args: &HuntArgs) -> SourceResult<u32> {
    let refuse = |message: String, hint: &str| Err(Rejection::wrong_call(message, hint));
    if args.map.is_some() || args.walls.is_some() || args.save_map.is_some() {
        let message = "в турнире не бывает ключей --map, --walls и --save-map".into();
        return refuse(message, "лабиринты турнира выбирают ключи --mazes и --seed");
    }
    let mazes = args.mazes.unwrap_or(Contest::GAMES);
    if mazes > limits::TOURNAMENT_MAZES {
        let most = limits::TOURNAMENT_MAZES;
        let message = format!("в турнире бывает не больше {most} лабиринтов");
        return refuse(message, "уменьшите число после --mazes");
    }
    match args.tournament.game {
        Some(number) if number > mazes => refuse(
            format!("в турнире нет партии {number}"),
            &format!("их номера — от 1 до {mazes}"),
        ),
        None if args.watch => refuse(
            "не сказано, какую партию турнира показать".into(),
            "добавьте ключи --player ИМЯ и --game НОМЕР",
        ),
        _ => Ok(mazes),
    }
}

pub fn execute(
    rules: Rules,
    flight: Flight,
    args: &HuntArgs,
    messages: Messages,
) -> SourceResult<Status> {
    let mazes = check_options(args)?;
    let options = &args.tournament;
    save::check_target(options.csv.as_deref(), FileKind::Table)?;
    let seed = args.seed.unwrap_or(Series::USUAL_SEED);
    let series = Series {
        rules,
        flight,
        seed,
    };
    let inbox = folder::inbox(&args.program, false)?;
    let entries = Entries::of(inbox, series, args.reading.decoding.encoding);
    if entries.players.is_empty() {
        return Err(Rejection::wrong_call(
            format!("в папке {} нет игроков", args.program.display()),
            "игроки — это файлы .alg, .kum, .txt, .docx, .odt и .alganswers",
        ));
    }
    let mut tournament = Tournament::new(series, args.reading.dialect(), args.max_steps);

    if let (Some(name), Some(number)) = (&options.player, options.game) {
        let program = tournament.admit(source_of(&entries, name)?)?;
        let round = tournament.replay(&program, number)?;
        let umpire = Umpire {
            program: &program,
            args,
            flight,
            messages,
        };
        umpire.show(&round)?;
        return umpire.print_result(&round, seed);
    }

    (0..mazes).for_each(|_| tournament.add_maze());
    let standings = mark_all(&entries.players, messages, |entry| {
        let mut player = tournament.enter(entry);
        while player.play_next()? {}
        Ok(player.standing)
    })?;
    let table = Table::new(mazes, standings, &entries.skipped);
    print_table(&table, seed, args, messages)?;
    if let Some(path) = &options.csv {
        save::report(path, FileKind::Table, &table.csv())?;
    }
    Ok(Status::Done)
}

fn source_of<'e>(entries: &'e Entries, name: &str) -> SourceResult<&'e Source> {
    let Some(entry) = entries.players.iter().find(|entry| entry.name == name) else {
        return Err(Rejection::wrong_call(
            format!("игрока {} нет", quote(name)),
            "напишите имя так, как оно стоит в таблице",
        ));
    };
    let refuse = |reason| Rejection::wrong_call(format!("{} не играет", quote(name)), reason);
    entry.source.as_ref().map_err(refuse)
}

fn print_table(table: &Table, seed: u64, args: &HuntArgs, messages: Messages) -> SourceResult<()> {
    if args.json {
        let version = json::VERSION;
        return print(&json::text(&JsonTable {
            table,
            seed,
            version,
        }))
        .map(drop);
    }
    print(&table.text())?;
    for file in &table.skipped {
        messages.note(&format!("пропущен {}", clip(file, 300)));
    }
    messages.note("Любую партию покажут ключи --player ИМЯ --game НОМЕР --watch");
    Ok(())
}
