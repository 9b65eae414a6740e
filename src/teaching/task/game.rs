//! A maze game as a task. Its samples are the games of a series, and a lost game is a flaw.

use super::format::outline::Part;
use super::judge::trial::Flaw;
use super::{Case, Doubt, Judge, JudgeOptions, Sample, Task, Trial, Verdict};
use crate::actors::ActorSet;
use crate::actors::builder::Dice;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::limits;
use crate::base::russian::count;
use crate::base::source::Source;
use crate::language::eval::{Executable, Observer, Settings};
use crate::teaching::hunt::{Bout, Contest, Game, NO_HERO};

const GAMES: [&str; 3] = ["партия", "партии", "партий"];

impl Task {
    pub fn contest(&self) -> Option<&'static Contest> {
        self.outline.header.contest
    }

    pub fn is_game(&self) -> bool {
        self.contest().is_some()
    }

    /// The task's own mazes take the places of the first games of the series.
    pub(super) fn game(&self, contest: &Contest, dice: &mut Dice) -> SourceResult<Option<Sample>> {
        let Some(index) = dice.choose(0, Contest::GAMES).checked_sub(1) else {
            return Ok(None);
        };
        let bout = match self.outline.all(Part::Maze).nth(index as usize) {
            None => contest.series.bout(index + 1),
            Some(section) => {
                let map = Source::new("лабиринт", &section.without_comments());
                let game = Game::read(contest.series.rules, &map, 0);
                let game = game.map_err(|error| Rejection::new(&map, *error))?;
                contest.series.bout_on(game)
            }
        };
        Ok(Some(Sample {
            bout: Some(bout),
            draws: dice.draws[..].into(),
            ..Sample::default()
        }))
    }
}

/// A case is its game's number.
pub fn cases() -> Vec<Case> {
    let numbers = 1..=Contest::GAMES;
    numbers.map(|number| Case(vec![number])).collect()
}

pub fn settings(options: JudgeOptions) -> Settings {
    let max_steps = options.max_steps.unwrap_or(limits::SERIES_STEPS);
    Settings::judged(options.seed, max_steps)
}

impl Trial {
    pub(super) fn of_game(
        program: &Executable,
        sample: &Sample,
        bout: &Bout,
        options: JudgeOptions,
        observer: Option<&mut dyn Observer>,
    ) -> Self {
        let mut trial = Self::ended(sample, ActorSet::default(), None);
        match bout.play(program, settings(options), observer) {
            Ok(round) => {
                if !round.is_won() {
                    let end = round.played.end;
                    let words = end.escape();
                    trial.flaws.push(Flaw::Lost { end, words });
                }
                trial.failure = round.played.failure;
                trial.cost = round.played.cost;
            }
            // Only a hero can be refused.
            Err(_) => trial.flaws.push(Flaw::Lost {
                end: bout.start.clone(),
                words: NO_HERO.into(),
            }),
        }
        trial
    }
}

impl Judge<'_> {
    /// The points rest on the count of all the games, so a loss settles no doubt.
    pub(super) fn doubt_about_series(&self) -> Option<Doubt> {
        let few_games = (self.left_out() > 0).then_some(Doubt::FewGames {
            played: self.tried,
            lost: self.flawed,
        });
        self.first_doubt.clone().or(few_games)
    }
}

impl Verdict {
    /// What the series has shown.
    pub(super) fn games_in_words(&self, source: &Source) -> String {
        let played = self.fields_tried;
        let Some(lost) = &self.smallest else {
            return format!("выиграны все партии (их {played})");
        };
        format!(
            "{} из {played} без победы; в партии {} {}",
            count(self.flawed, GAMES),
            lost.sample.case(),
            lost.summary(source)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::actors;
    use crate::teaching::shipped;
    use crate::teaching::task::Family;

    fn task(id: &str) -> Task {
        Task::built_in(id).unwrap().unwrap()
    }

    fn family(task: &Task) -> Family<'_> {
        Family::of(task, JudgeOptions::default()).unwrap()
    }

    fn judged(family: &Family, text: &str) -> (Option<u8>, String) {
        let source = Source::new("", text);
        let analysis = family.task.analyze(&source, actors::dialect()).unwrap();
        let verdict = Verdict::of(&analysis.executable().unwrap(), family).unwrap();
        (verdict.mark(), verdict.reason(&source))
    }

    fn hero(body: &str) -> String {
        format!("алг ход героя(арг цел x, y, рез цел xnew, ynew)\nнач\n{body}\nкон")
    }

    /// The wave, which first does this on each move.
    fn wave_after(command: &str) -> String {
        let wave = shipped::text("hunt/bonus-wave.alg").unwrap();
        wave.replace("  цел к\n", &format!("  цел к; {command}\n"))
    }

    const WANDERING_HERO: &str = "xnew := x; ynew := y
        если irand(0, 1) = 0 то xnew := x + 2 * irand(0, 1) - 1 иначе ynew := y + 2 * irand(0, 1) - 1 все
        если map(xnew, ynew) = 1 то xnew := x; ynew := y все";

    const WANDERING_DETECTIVE: &str = r#"цел K, H, W, x, y, ход
        сим ответ
        лит буквы = "LRUD"
        целтаб dx[1:4] = {-1, 1, 0, 0}, dy[1:4] = {0, 0, -1, 1}
        ввод K, H, W
        целтаб карта[1:H, 1:W]
        цел i, j
        нц для i от 1 до H; нц для j от 1 до W
          ввод карта[i, j]
          если карта[i, j] = 3 то x := j; y := i все
        кц; кц
        нц K раз
          нц; ход := irand(1, 4); кц при карта[y + dy[ход], x + dx[ход]] <> 1
          x := x + dx[ход]; y := y + dy[ход]
          вывод буквы[ход], нс
          ввод ответ
        кц"#;

    #[test]
    fn a_pupils_copy_has_no_model_and_only_a_real_player_passes_it() {
        for contest in Contest::all() {
            let original = task(contest.task);
            let text = family(&original).pupils_copy().unwrap();
            let copy = Task::read(Source::new("", &text)).unwrap();
            assert!(
                copy.solution().is_none() && !text.contains("[решение]"),
                "{text}"
            );

            let family = family(&copy);
            let model = shipped::text(contest.model).unwrap();
            let full = (Some(2), "выиграны все партии (их 20)".to_owned());
            assert_eq!(judged(&family, model), full);
            let wanderer = match contest.word {
                "детектив" => WANDERING_DETECTIVE.to_owned(),
                _ => hero(WANDERING_HERO),
            };
            for idle in [&copy.starter, &wanderer] {
                let (mark, reason) = judged(&family, idle);
                assert_eq!(mark, Some(0));
                assert!(reason.contains("не пойман за 100 ходов"), "{reason}");
            }
        }
    }

    #[test]
    fn points_and_reasons_follow_the_games() {
        let task = task("maze-01");
        let family = family(&task);
        let players = [
            task.starter.clone(),
            shipped::text("hunt/bonus-open.alg").unwrap().to_owned(),
            wave_after("утв xsize < 18"),
            wave_after("утв xsize = 18"),
            "алг\nнач\nкон".to_owned(),
        ];
        let told = players.map(|text| format!("{:?}\n", judged(&family, &text)));
        insta::assert_snapshot!(told.concat());
    }

    #[test]
    fn a_series_that_is_cut_short_is_a_question() {
        let task = task("maze-01");
        let family = family(&task);
        // Each pass costs much, so the budget is soon spent.
        let delay = "если x > 0 то нц 100000000 раз целтаб т[1:1000000] кц все";
        for slow in [
            wave_after(delay),
            wave_after(&format!("утв xsize < 18; {delay}")),
        ] {
            let (mark, reason) = judged(&family, &slow);
            assert_eq!(mark, None, "{reason}");
            assert!(reason.starts_with("проверка неполная"), "{reason}");
        }
    }

    #[test]
    fn a_teachers_own_game_needs_only_its_name() {
        let read = |game| Task::read(Source::new("", &format!("задача 2\nигра: {game}\n")));
        assert!(read("Убегающий  бонус").unwrap().solution().is_some());
        let refusal = read("шахматы").err().unwrap();
        assert!(refusal.plain().contains("детектив"));
    }
}
