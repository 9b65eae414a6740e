//! `alg hunt`.

mod results;
mod tournament;
mod watch;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::{Args, Subcommand, ValueEnum};
use results::{JsonGame, Series};

use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::cli::{ReadingArgs, fresh_seed};
use crate::apps::os::disk::Disk;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{save, shell};
use crate::apps::tui::terminal;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::clip;
use crate::base::{json, limits};
use crate::language::eval::{Executable, Settings};
use crate::teaching::files::FileSystem;
use crate::teaching::hunt::{Bout, Flight, Game, Round, Rules, Runner};

/// In percent.
const USUAL_WALLS: u8 = 30;

#[derive(Subcommand)]
pub enum HuntCommand {
    #[command(about = "Детектив должен увидеть бандита")]
    Detective {
        #[command(flatten)]
        args: HuntArgs,
        #[arg(
            long,
            value_name = "КАК",
            default_value = "best",
            help = "Бандит убегает наилучшим образом, ходит случайно или стоит"
        )]
        bandit: Flight,
    },
    #[command(about = "Герой должен дойти до бонуса")]
    Bonus {
        #[command(flatten)]
        args: HuntArgs,
        #[arg(
            long,
            value_name = "КАК",
            default_value = "still",
            help = "Бонус убегает наилучшим образом, ходит случайно или лежит"
        )]
        flee: Flight,
    },
}

#[derive(Args)]
pub struct HuntArgs {
    #[arg(value_name = "ПРОГРАММА")]
    #[arg(help = "Программа игрока; для турнира — папка или архив .zip с игроками")]
    program: PathBuf,
    #[arg(long, value_name = "ФАЙЛ", help = "Карта лабиринта")]
    map: Option<PathBuf>,
    #[arg(long, value_name = "ЧИСЛО", conflicts_with = "map", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(help = "Сыграть в стольких случайных лабиринтах; в турнире без ключа — в 20")]
    mazes: Option<u32>,
    #[arg(long, value_name = "ПРОЦЕНТ", value_parser = clap::value_parser!(u8).range(..=60))]
    #[arg(help = "Доля стен в случайных лабиринтах, от 0 до 60; без ключа — 30")]
    walls: Option<u8>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Куда сохранить первый проигранный лабиринт; без ключа — lost-СЕМЯ.txt"
    )]
    save_map: Option<PathBuf>,
    #[arg(long, value_name = "ЧИСЛО", help = "Закрепить случайные числа")]
    seed: Option<u64>,
    #[arg(long, value_name = "ЧИСЛО")]
    #[arg(help = "Сколько шагов программа может сделать за партию")]
    max_steps: Option<u64>,
    #[arg(long, help = "Показать погоню в терминале")]
    watch: bool,
    #[arg(long, value_name = "ЧИСЛО", default_value = "6", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(help = "Ходов в секунду при показе")]
    speed: u32,
    #[arg(long, help = "Напечатать итог в JSON")]
    json: bool,
    #[command(flatten)]
    tournament: tournament::TableArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl ValueEnum for Rules {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Detective, Self::Bonus]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Detective => "detective",
            Self::Bonus => "bonus",
        }))
    }
}

impl ValueEnum for Flight {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Best, Self::Random, Self::Still]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Best => "best",
            Self::Random => "random",
            Self::Still => "still",
        }))
    }
}

pub fn read_map(rules: Rules, path: &Path, seed: u64) -> SourceResult<Game> {
    let source = Disk.text(path)?;
    Game::read(rules, &source, seed).map_err(|error| Rejection::new(&source, *error))
}

/// Judges one player.
struct Umpire<'a> {
    program: &'a Executable,
    args: &'a HuntArgs,
    flight: Flight,
    messages: Messages,
}

pub fn execute(command: &HuntCommand, messages: Messages) -> SourceResult<Status> {
    let (rules, args, flight) = match command {
        HuntCommand::Detective { args, bandit } => (Rules::Detective, args, *bandit),
        HuntCommand::Bonus { args, flee } => (Rules::Bonus, args, *flee),
    };
    save::check_target(args.save_map.as_deref(), FileKind::Map)?;
    if args.watch {
        terminal::require()?;
    }
    if tournament::is_class(&args.program) {
        return tournament::execute(rules, flight, args, messages);
    }
    args.tournament.refuse_for_one_player()?;
    if args.map.is_none() && args.mazes.is_none() {
        return Err(Rejection::wrong_call(
            "не сказано, в каком лабиринте играть",
            "добавьте ключ --map ФАЙЛ или --mazes ЧИСЛО",
        ));
    }
    let program = args.reading.compile(
        &args.program,
        rules.dialect(args.reading.dialect()),
        messages,
    )?;
    let umpire = Umpire {
        program: &program,
        args,
        flight,
        messages,
    };
    let seed = args.seed.unwrap_or_else(fresh_seed);
    match &args.map {
        Some(path) => umpire.single(read_map(rules, path, seed)?, seed),
        None => umpire.series(rules, seed),
    }
}

impl Umpire<'_> {
    fn play(&self, start: Game, seed: u64) -> SourceResult<Round> {
        let flight = self.flight;
        let max_steps = self.args.max_steps.unwrap_or(limits::HUNT_STEPS);
        // Only a map from a file can be too big for the prey.
        if let Some(path) = &self.args.map {
            Runner::new(&start, flight, seed).map_err(|limit| Rejection::of_file(path, limit))?;
        }
        Bout { start, flight }.play(self.program, Settings::judged(seed, max_steps), None)
    }

    fn show(&self, round: &Round) -> SourceResult<()> {
        const OUTPUT_LINES: usize = 20;
        if self.args.watch {
            watch::animate(
                &round.runner.history,
                Duration::from_secs(1) / self.args.speed,
            )
            .map_err(|_| terminal::absent())?;
        }
        let lines: Vec<_> = round.output.lines().map(|line| clip(line, 200)).collect();
        match round.bout.start.rules {
            _ if lines.is_empty() => {}
            Rules::Detective => self
                .messages
                .note(&format!("ходы: {}", clip(&lines.join(" "), 200))),
            Rules::Bonus => self.messages.note(&format!(
                "последнее, что напечатал игрок:\n{}",
                lines[lines.len().saturating_sub(OUTPUT_LINES)..].join("\n")
            )),
        }
        match round.failure(self.program) {
            Some(failure) => drop(self.messages.report(&self.program.source, &[failure])),
            None => self.messages.note(&round.played.end.picture()),
        }
        if round.played.overran {
            self.messages
                .note("примечание: погоня кончилась, а программа этого не заметила");
        }
        Ok(())
    }

    fn single(&self, start: Game, seed: u64) -> SourceResult<Status> {
        let round = self.play(start, seed)?;
        self.show(&round)?;
        if round.is_lost() && self.args.seed.is_none() {
            self.messages
                .note(&format!("примечание: ту же партию даст ключ --seed {seed}"));
        }
        self.print_result(&round, seed)
    }

    fn print_result(&self, round: &Round, seed: u64) -> SourceResult<Status> {
        let result = JsonGame {
            best_possible: round.best_possible(),
            caught: round.is_won(),
            moves: round.played.end.moves,
            seed,
            solved: round.runner.solved,
            version: json::VERSION,
        };
        print(&if self.args.json {
            json::text(&result)
        } else {
            round.summary()
        })?;
        Ok(Status::done_if(round.is_won()))
    }

    fn series(&self, rules: Rules, seed: u64) -> SourceResult<Status> {
        let mut random = fastrand::Rng::with_seed(seed);
        let games = self.args.mazes.unwrap_or(1);
        let walls = self.args.walls.unwrap_or(USUAL_WALLS);
        let mut series = Series {
            seed,
            version: json::VERSION,
            ..Series::default()
        };
        let mut how_to_repeat = String::new();
        for number in 1..=games {
            let game = Game::random(rules, walls, &mut random);
            let round = self.play(game, random.u64(..1_000_000_000))?;
            series.add(&round);
            if round.is_lost() && series.lost == 1 {
                let path = self
                    .args
                    .save_map
                    .clone()
                    .unwrap_or_else(|| format!("lost-{seed}.txt").into());
                self.show(&round)?;
                save::file(&path, FileKind::Map, round.bout.start.write().as_bytes())?;
                series.lost_map = Some(path.display().to_string());
                how_to_repeat = format!(
                    "\nПервый проигранный лабиринт сохранён. Повторить: --map {} --seed {}",
                    shell::path(&path),
                    round.settings.seed
                );
            } else if self.args.watch && number == games && series.lost == 0 {
                self.show(&round)?;
            }
        }
        print(&if self.args.json {
            json::text(&series)
        } else {
            series.summary() + &how_to_repeat
        })?;
        Ok(Status::done_if(series.caught))
    }
}
