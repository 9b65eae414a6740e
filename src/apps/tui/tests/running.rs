//! Runs, checks and games.

use super::*;

#[test]
fn a_breakpoint_moves_with_its_line_and_stops_the_run() {
    let mut app = with_text("алг\nнач\nвправо\nвниз\nкон");
    app.keys("<Down><Down><Down><C-b><Up><End><Enter>закрасить<F9>");
    assert_eq!(
        (app.line(), app.state(), app.field().robot),
        (5, Some(&RunState::Held), Point::new(1, 0))
    );
    assert_eq!(app.keys("<F9>").state(), Some(&RunState::Done));
    assert_eq!(app.keys("<Up><Up><Up><C-b><F9>").line(), 3);
}

#[test]
fn the_robot_keeps_the_pace() {
    let mut app = with_text("алг\nнач\nнц 6 раз вправо кц\nкон");
    app.handle(Event::Key(key("F9")));
    let start = Instant::now();
    for elapsed in (0..500).step_by(25) {
        while app.bench.classroom.awaits_job() {
            app.bench.hear_worker();
        }
        app.tick(start + Duration::from_millis(elapsed));
    }
    assert_eq!(app.field().robot.x, 4);
}

#[test]
fn a_cell_leads_back_to_the_line_that_painted_it() {
    let mut app = example("textbook/a26.alg");
    let painted = app.keys("<F9>").field().painted().min().unwrap();
    let way = "<Left>".repeat((app.field().robot.x - painted.x) as usize);
    app.keys(&format!("<C-p>{way}<Enter>"));
    assert_eq!(
        (app.line(), app.field().robot, app.field().painted().count()),
        (11, painted, 0)
    );
    let timeline = app.places().timeline;
    app.mouse(CLICK, timeline.right() - 1, timeline.y);
    assert_eq!(app.state(), Some(&RunState::Done));
}

#[test]
fn one_key_loads_the_counterexample() {
    let mut app = App::new(None, Vec::new(), ROOM, scratch_store());
    insta::assert_snapshot!(app.keys("oge-01<Enter>закрасить<F5>").shown());
    assert_eq!(app.field().area().height(), 2);
    assert!(
        app.keys("<Esc><F9>")
            .shown()
            .contains("Неверно: закрашено 1 из 2 нужных")
    );
}

#[test]
fn a_person_plays_the_bonus() {
    let mut app = example("hunt/bonus-wave.alg");
    let Some(Hunt { game: start, .. }) = app.view().document().hunt.clone() else {
        panic!()
    };
    app.keys("<F4><Enter><F9>");
    assert_eq!(app.state(), Some(&RunState::AsksMove));
    let Board::Hunt(game) = &app.keys("<Left>").view().moment().unwrap().board else {
        panic!()
    };
    assert_eq!(
        (game.moves, game.prey),
        (4, start.prey.step(Direction::Left))
    );
}

#[test]
fn a_player_is_checked_on_a_series_and_its_lost_game_opens() {
    let mut app = example("hunt/bonus-open.alg");
    let verdict = app.keys("<F5>").shown();
    assert!(verdict.contains("из 20 без победы"), "{verdict}");
    let game = app.keys("<Esc><F9>").shown();
    assert!(
        game.contains("из 100") && game.contains("в стену"),
        "{game}"
    );
}

#[test]
fn a_mistyped_number_is_asked_for_again() {
    let mut app = with_text("алг\nнач\nцел х\nввод х\nвывод 2 * х\nкон");
    assert!(
        app.keys("<F9>пять<Enter>")
            .shown()
            .contains("Нужно целое число")
    );
    assert_eq!(
        app.keys("21<Enter><Home><F9>").state(),
        Some(&RunState::Done)
    );
    assert!(app.shown().contains("42"));
}

#[test]
fn pasted_lines_feed_later_reads_and_the_output_scrolls_back() {
    let mut app =
        with_text("цел а, б, i\nввод а, б\nнц для i от 1 до 300\nвывод а * б + i, нс\nкц");
    app.keys("<F9>")
        .handle(Event::Paste("70\r\n100\r\n".into()));
    app.settle();
    assert!(app.shown().contains("7300") && !app.shown().contains("7001"));
    assert!(app.keys(&"<PageUp>".repeat(100)).shown().contains("7001"));
    assert!(app.keys("<PageDown>").shown().contains("7300"));
}

#[test]
fn a_hunt_that_waits_for_a_move_shows_present_values() {
    let player = "алг\nнач\nцел K, H, W, i, х\nввод K, H, W\nнц H * W раз ввод х кц\nнц для i от \
                  1 до K\nвывод 'S', нс\nсим о; ввод о\nкц\nкон";
    let shipped = Entry::Shipped("hunt/detective.alg".into()).open().unwrap();
    let mut app = open(
        Document {
            source: Source::new("п.alg", player),
            ..shipped.document
        }
        .into(),
    );
    assert!(
        app.keys("<F4><Enter><F9>").shown().contains("i = 1 "),
        "{}",
        app.shown()
    );
    assert!(app.keys(" ").shown().contains("i = 2 "), "{}", app.shown());
}

#[test]
fn a_failure_in_the_classroom_comes_with_its_cause() {
    let mut app = with_text("алг\nнач\nцел а\nввод а\nа := а + 1\nутв а = 0\nкон");
    app.keys("<F9>х<Enter>4<Enter>");
    let causes = app.view().failure().unwrap().causes;
    assert_eq!(causes[0].text, "значение «а» дано в строке 5: «а := а + 1»");
    assert_eq!(causes[0].step, Some(2));
}

#[test]
fn hints_lead_to_an_edit_that_one_undo_takes_back() {
    let wrong = "нц пока снизу стена\nзакрасить\nвлево\nкц";
    let task = crate::teaching::task::Task::built_in("a21")
        .unwrap()
        .unwrap();
    let mut document = Document::new(Source::new("п.alg", wrong));
    let sample = task.example().unwrap();
    document.set_task(task, sample);
    let mut app = open(document.into());

    assert!(!app.keys("<F5>").shown().contains("Посмотрите на строку"));
    assert!(app.keys("<C-k>").shown().contains("Вопрос."));
    assert!(
        app.keys("<C-k><C-k>")
            .shown()
            .contains("Посмотрите на строку 3")
    );
    app.keys("<C-k><Enter>");
    assert!(app.bench.editor.text().contains("вправо"));
    assert!(app.keys("<C-z>").bench.editor.text().contains("влево"));
}
