use proptest::prelude::*;

use super::*;
use crate::actors;
use crate::actors::field::Details;
use crate::actors::robot::Robot;
use crate::language::Dialect;
use crate::language::analyze::compile;
use crate::language::eval::{Ending, RunConfig};
use crate::language::library::world::Sandbox;
use crate::properties::seeded;
use crate::teaching::shipped;

fn shipped_program(path: &str, dialect: Dialect) -> Arc<Executable> {
    compile(Source::new(path, shipped::text(path).unwrap()), dialect).unwrap()
}

/// The game's end and the judge's optimum.
fn played(player: &str, rules: Rules, flight: Flight, walls: u8, seed: u64) -> (Game, Option<u32>) {
    let start = Game {
        most_moves: 200,
        ..Game::random(rules, walls, &mut fastrand::Rng::with_seed(seed))
    };
    let program = shipped_program(
        &format!("hunt/{player}.alg"),
        rules.dialect(actors::dialect()),
    );
    let mut runner = Runner::new(&start, flight, seed).unwrap();
    let arranged = Match {
        settings: Settings::default(),
        prey: &mut runner,
        world: &mut Sandbox::default(),
        observer: None,
    };
    let played = play(&program, &start, arranged).unwrap();
    assert_eq!((played.failure, played.overran), (None, false));
    (played.end, runner.needed)
}

/// The definition of the game, searched forwards: whether a capture can be forced in so many moves.
fn can_force(game: &Game, hunter: Point, prey: Point, made: u32, most: u32) -> bool {
    let after = |hunter| match (made + 1).is_multiple_of(game.rules.hunter_moves())
        && !game.catches(hunter, prey)
    {
        true => game
            .maze
            .moves(prey)
            .all(|prey| can_force(game, hunter, prey, made + 1, most)),
        false => can_force(game, hunter, prey, made + 1, most),
    };
    game.catches(hunter, prey) || (made < most && game.maze.moves(hunter).any(after))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_judge_agrees_with_a_plain_search(seed: u64, bonus: bool) {
        let rules = if bonus { Rules::Bonus } else { Rules::Detective };
        let game = Game::random(rules, 45, &mut fastrand::Rng::with_seed(seed));
        let needed = Solution::of(&game).unwrap().moves_needed(game.hunter, game.prey);
        let searched = (0..=6).find(|&most| can_force(&game, game.hunter, game.prey, 0, most));
        prop_assert_eq!(needed.filter(|&needed| needed <= 6), searched);
    }

    #[test]
    fn a_game_worth_playing_can_be_won_but_not_soon(seed: u64, bonus: bool) {
        let rules = if bonus { Rules::Bonus } else { Rules::Detective };
        let map = Game::worth_playing(rules, &mut fastrand::Rng::with_seed(seed)).write();
        let game = Game::read(rules, &Source::new("", &map), 0).unwrap();
        let needed = Runner::new(&game, Flight::Best, 0).unwrap().needed.unwrap();
        prop_assert!((maps::WORTHY_MOVES..game.most_moves).contains(&needed));
    }

    #[test]
    fn the_detective_equals_the_optimum(seed: u64, walls in 10..50u8) {
        let (end, needed) = played("detective", Rules::Detective, Flight::Best, walls, seed);
        prop_assert_eq!(end.is_caught().then_some(end.moves), needed);
        prop_assert!(played("detective", Rules::Detective, Flight::Still, walls, seed).0.is_caught());
        let (end, needed) = played("detective", Rules::Detective, Flight::Random, walls, seed);
        prop_assert!(end.is_caught() && needed.is_none_or(|needed| end.moves <= needed));
    }

    #[test]
    fn the_wave_and_the_open_player_take_a_shortest_path(seed: u64) {
        for (player, walls) in [("bonus-wave", 30), ("bonus-open", 0)] {
            let (end, needed) = played(player, Rules::Bonus, Flight::Still, walls, seed);
            prop_assert_eq!((end.is_caught(), Some(end.moves)), (true, needed));
        }
    }

    #[test]
    fn the_chaser_always_catches(seed: u64, walls in 0..45u8) {
        let (end, needed) = played("bonus-chase", Rules::Bonus, Flight::Best, walls, seed);
        prop_assert!(end.is_caught() && Some(end.moves) >= needed);
        prop_assert!(played("bonus-chase", Rules::Bonus, Flight::Random, walls, seed).0.is_caught());
    }

    #[test]
    fn the_explorer_finds_the_radiation(seed: u64) {
        let game = Game::random(Rules::Bonus, 30, &mut fastrand::Rng::with_seed(seed));
        let mut field = game.maze.field().clone();
        field.set_details(game.prey, Details { radiation: 1.0, ..Details::default() });
        field.robot = game.hunter;
        let mut robot = Robot::new(field);
        let mut world = Sandbox::default();
        let run = RunConfig::new(Settings::default(), &mut world).with_actor(&mut robot);
        prop_assert_eq!(shipped_program("robot/explorer.alg", actors::dialect()).run(run).ending, Ending::Done(()));
        prop_assert_eq!(robot.field.robot, game.prey);
    }
}

/// Marks that were given rest on these mazes. The page is compared with the binary on them too.
#[test]
fn the_series_never_change() {
    let mut pinned = String::new();
    for contest in Contest::all() {
        let maps = (1..=Contest::GAMES).map(|number| contest.series.bout(number).start.write());
        let maps = Vec::from_iter(maps);
        let hash = siphasher::sip::SipHasher13::new().hash(maps.concat().as_bytes());
        pinned += &format!("{}: {hash:016x}\n{}\n", contest.task, maps[0]);
    }
    insta::assert_snapshot!(pinned);
}
