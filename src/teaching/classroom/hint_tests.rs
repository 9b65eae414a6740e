use super::running_tests::App;
use super::*;
use crate::teaching::homework::Checking;
use crate::teaching::task::{Hint, Rung, Task};

const TO_THE_LEFT: &str = "нц пока снизу стена\nзакрасить\nвлево\nкц";

fn solving(text: &str, check: Checking) -> App {
    let task = Task::built_in("a21").unwrap().unwrap();
    let mut document = Document::new(Source::new("ответ", text));
    let sample = task.example().unwrap();
    document.set_task(task, sample);
    document.settings.check = check;
    App::new(document)
}

impl App {
    fn hint(&mut self) -> Hints {
        self.apply(Command::Hint);
        match self.classroom.take_reactions().pop() {
            Some(Reaction::Hints(hints)) => hints,
            _ => panic!("no hints"),
        }
    }

    fn next_rung(&mut self) -> Rung {
        self.hint().shown.pop().unwrap().rung
    }

    pub(super) fn all_hints(&mut self) -> Vec<Hint> {
        let mut all = std::iter::repeat_with(|| self.hint());
        all.find(|hints| !hints.has_more).unwrap().shown
    }
}

#[test]
fn each_request_gives_one_more_rung_and_the_edit_earns_full_points() {
    let mut app = solving(TO_THE_LEFT, Checking::Full);
    let rungs = [(); 4].map(|()| app.next_rung());
    assert_eq!(rungs, [Rung::Question, Rung::Idea, Rung::Line, Rung::Edit]);

    let edited = app.all_hints().pop().unwrap().edited.unwrap();
    app.apply(Command::SetText(edited));
    app.apply(Command::Hint);
    let last = app.classroom.take_reactions().pop();
    assert!(matches!(last, Some(Reaction::Verified(outcome)) if outcome.verdict.is_full()));
}

#[test]
fn after_an_edit_the_climb_starts_again_only_if_the_fault_is_another() {
    let mut app = solving(TO_THE_LEFT, Checking::Full);
    assert_eq!([(); 2].map(|()| app.next_rung())[1], Rung::Idea);
    app.apply(Command::SetText(format!("{TO_THE_LEFT}\n| думаю")));
    assert_eq!(app.next_rung(), Rung::Line);
    app.apply(Command::SetText(TO_THE_LEFT.replace("влево", "вниз")));
    assert_eq!(app.next_rung(), Rung::Question);
}

#[test]
fn a_limited_check_is_not_got_round_by_hints() {
    let hints = solving(TO_THE_LEFT, Checking::Examples).all_hints();
    assert_eq!(hints[0].rung, Rung::Question);
    assert!(hints.iter().all(|hint| hint.rung != Rung::Edit));

    let right = TO_THE_LEFT.replace("влево", "вправо");
    let [wrong, right] = [TO_THE_LEFT, &right].map(|text| solving(text, Checking::Off).all_hints());
    assert_eq!(wrong, right);
}
