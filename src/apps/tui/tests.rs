//! The classroom's state under keys and clicks, and snapshots of its screens.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use proptest::prelude::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Size;

use super::storage::catalog::Entry;
use super::*;
use crate::actors::field::{Direction, Field, Point};
use crate::apps::os::disk::Disk;
use crate::base::source::Source;
use crate::properties::seeded;
use crate::teaching::classroom::Lesson;
use crate::teaching::debug::{Board, Hunt, RunState};
use crate::teaching::files::FileSystem;

const ROOM: Size = Size::new(80, 24);

fn open(lesson: Opened) -> App {
    App::new(Some(lesson), ROOM, scratch_store())
}

/// A store of the test's own, which goes with its thread.
fn scratch_store() -> Store {
    thread_local!(static FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap());
    Store::at(FOLDER.with(|folder| folder.path().to_owned()))
}

fn example(path: &str) -> App {
    open(Entry::Shipped(path.into()).open().unwrap())
}

fn with_text(text: &str) -> App {
    open(Lesson::new(Source::new("п.alg", text)).into())
}

fn key(name: &str) -> KeyEvent {
    let (modifiers, name) = match name.split_once('-').filter(|(_, rest)| !rest.is_empty()) {
        Some(("C", name)) => (KeyModifiers::CONTROL, name),
        Some(("S", name)) => (KeyModifiers::SHIFT, name),
        _ => (KeyModifiers::NONE, name),
    };
    use KeyCode::*;
    let named = [
        Enter, Esc, Tab, Backspace, Delete, Left, Right, Up, Down, Home, End, PageUp, PageDown,
    ];
    let mut codes = named
        .into_iter()
        .map(|code| (format!("{code:?}"), code))
        .chain((1..=10).map(|n| (format!("F{n}"), F(n))));
    let code = codes
        .find(|(known, _)| known == name)
        .map_or_else(|| Char(name.chars().next().unwrap()), |(_, code)| code);
    KeyEvent::new(code, modifiers)
}

impl App {
    /// Types a text in which `<F9>` or `<C-z>` is one key, and lets each key's work finish.
    fn keys(&mut self, script: &str) -> &mut Self {
        for (index, part) in script.split(['<', '>']).enumerate() {
            let names = if index % 2 == 1 {
                vec![part.to_owned()]
            } else {
                part.chars().map(String::from).collect()
            };
            for name in names {
                self.handle(Event::Key(key(&name)));
                self.settle();
            }
        }
        self
    }

    fn settle(&mut self) {
        let mut now = Instant::now();
        while self.view().is_active() {
            now += Duration::from_secs(1);
            self.tick(now);
        }
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) {
        self.handle(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
        self.settle();
    }

    fn line(&self) -> usize {
        self.editor.cursor().0 + 1
    }

    fn field(&self) -> Field {
        self.view().scene().unwrap().grid().unwrap().field.clone()
    }

    fn state(&self) -> Option<&RunState> {
        self.view().run_state()
    }

    fn shown(&self) -> String {
        let mut terminal =
            Terminal::new(TestBackend::new(self.screen.width, self.screen.height)).unwrap();
        terminal.draw(|frame| panes::draw(self, frame)).unwrap();
        terminal.backend().to_string()
    }
}

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

#[test]
fn typing_indents_and_completes() {
    let mut app = open(Opened::default());
    app.keys("нц по<Tab>справа св<Tab><Enter>если снизу стена<Enter>то зак<Tab><Enter>все");
    assert_eq!(app.editor.before_cursor(), "    все");
    app.keys("<Enter>впр<Tab>");
    let body = "  нц пока справа свободно\n    если снизу стена\n      то закрасить\n    все\n    \
                вправо\n  кц";
    assert_eq!(
        app.editor.text(),
        format!("использовать Робот\nалг\nнач\n{body}\nкон\n")
    );
}

#[test]
fn one_key_makes_the_fix_and_one_takes_it_back() {
    let wrong = "алг\nнач\n  нц 2 раз\n    вправо\n  вниз\nкон\n";
    let mut app = with_text(wrong);
    assert!(app.shown().contains("Ctrl+E — исправить"));
    assert_eq!(
        app.keys("<C-e>").editor.text(),
        wrong.replace("  вниз", "  кц\n  вниз")
    );
    assert_eq!(app.keys("<C-z>").editor.text(), wrong);
}

#[test]
fn variables_and_library_names_are_completed() {
    let mut app = open(Opened::default());
    app.keys("цел количество<Enter>колич<Tab> := ira<Tab>");
    assert_eq!(app.editor.before_cursor(), "  количество := irand");
}

#[test]
fn one_undo_takes_back_one_action_in_either_layout() {
    let untidy = "Алг\nНач\nвправо;вниз\nКон\n";
    let mut app = with_text(untidy);
    assert_eq!(
        app.keys("<C-а>").editor.text(),
        "использовать Робот\nалг\nнач\n  вправо; вниз\nкон\n"
    );
    assert!(!app.keys("<C-я>").editor.is_changed());
    app.keys("<C-y><C-End><Up><End><S-Home><C-c><End><Enter><Home><C-v>");
    assert_eq!(app.editor.text().matches("вправо").count(), 2);
    assert_eq!(app.keys("<C-z><C-z><C-z>").editor.text(), untidy);
}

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
        while app.worker.is_some() {
            app.hear_worker();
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
    let timeline = panes::Places::of(&app).timeline;
    app.mouse(CLICK, timeline.right() - 1, timeline.y);
    assert_eq!(app.state(), Some(&RunState::Done));
}

#[test]
fn the_field_is_drawn_with_keys_and_mouse_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = open(Opened::default());
    app.keys("<F4>n<Backspace><Backspace><Backspace>3 2<Enter><Right>в m<C-z>");
    let place = panes::Places::of(&app).field;
    app.mouse(CLICK, place.x + 2, place.y + 2);
    app.mouse(CLICK, place.x + 2, place.y + 1);
    app.mouse(
        MouseEventKind::Drag(MouseButton::Left),
        place.x + 10,
        place.y + 3,
    );
    let field = app.field();
    assert!(
        field.wall(Point::new(1, 0), Direction::Right)
            && field.wall(Point::new(0, 0), Direction::Down)
    );
    assert_eq!(
        (field.robot, field.painted().count(), field.marked().count()),
        (Point::new(2, 1), 1, 0)
    );
    let path = folder.path().join("п.fil");
    app.keys(&format!(
        "<F10><Enter>{}{}<Enter>",
        "<Backspace>".repeat(20),
        path.display()
    ));
    assert!(app.is_over);
    assert_eq!(Disk.field(&path).unwrap(), field);
}

#[test]
fn an_answer_to_a_task_has_its_files_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let [register, program] = ["журнал.txt", "п.alg"].map(|name| folder.path().join(name));
    let text = format!(
        "использовать Файлы\nалг\nнач\nфайл ф\nф := открыть на запись(\"{0}\")\nвывод ф, 2\n\
         закрыть(ф)\nутв удалить_файл(\"{0}\")\nкон",
        register.display()
    );
    std::fs::write(&register, "5").unwrap();
    std::fs::write(&program, text).unwrap();
    let opened = || Opened::of_file(&program, None).unwrap();

    open(opened().with_task("num-02", None).unwrap()).keys("<Esc><F9>");
    assert_eq!(std::fs::read_to_string(&register).unwrap(), "5");
    open(opened()).keys("<F9>");
    assert!(!register.exists());
}

#[test]
fn the_remote_writes_its_commands_into_the_program() {
    let mut app = open(Opened::default());
    insta::assert_snapshot!(app.keys("<F4><Tab><Right><Up> <Down><Backspace>ц").shown());
    assert!(
        app.keys("<Enter>")
            .editor
            .text()
            .contains("нач\n  вправо\n  закрасить\nкон")
    );
}

#[test]
fn the_remote_writes_inside_the_algorithm_wherever_the_cursor_is() {
    for keys in ["<C-Home>", "<C-End>"] {
        let mut app = with_text("использовать Робот\nалг\nнач\n  вниз\nкон\n");
        app.editor.toggle_breakpoint(5);
        app.keys(keys).keys("<F4><Tab><Right><Esc><F4><Tab><Enter>");
        assert!(app.editor.text().ends_with("нач\n  вниз\n  вправо\nкон\n"));
        assert_eq!(app.editor.breakpoints, [6].into());
    }
}

#[test]
fn saving_keeps_the_encoding_while_it_can() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("п.alg");
    let in_1251 = |text| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    std::fs::write(&path, in_1251("алг\r\nнач\r\nкон\r\n")).unwrap();
    let mut app = open(Opened::of_file(&path, None).unwrap());
    assert!(!app.keys("<End> я<F10><Esc>").is_over);
    app.keys("<F2>");
    assert_eq!(
        std::fs::read(&path).unwrap(),
        in_1251("алг я\r\nнач\r\nкон\r\n")
    );
    assert!(app.keys("|π<F2><C-й>").is_over);
    assert_eq!(
        std::fs::read_to_string(&path).unwrap(),
        "\u{feff}алг я|π\r\nнач\r\nкон\r\n"
    );
}

#[test]
fn one_key_loads_the_counterexample() {
    let mut app = App::new(None, ROOM, scratch_store());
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
    let Some(Hunt { game: start, .. }) = app.view().lesson().hunt.clone() else {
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
fn every_entry_of_the_list_opens_without_errors() {
    for (label, entry) in Entry::all() {
        assert!(
            open(entry.open().unwrap())
                .view()
                .analysis()
                .program
                .is_some(),
            "{label}"
        );
    }
}

#[test]
fn the_readme_shows_a_real_screen() {
    let shown = example("textbook/a26.alg").keys(&"<F8>".repeat(13)).shown();
    let lines: Vec<_> = shown
        .lines()
        .map(|line| line.trim_matches('"').trim_end())
        .collect();
    assert!(
        include_str!("../../../README.md").contains(&lines.join("\n")),
        "\n{}",
        lines.join("\n")
    );
}

#[test]
fn screens() {
    let asks = "алг\nнач\n  цел н, с = 0\n  вывод 'Сколько? '\n  ввод н\n  с := н * н\nкон";
    let screens = [
        example("textbook/a26.alg").keys(&"<F8>".repeat(7)).shown(),
        example("textbook/a27-assert.alg").keys("<F9>").shown(),
        with_text(asks).keys("<F9>12").shown(),
        open(Opened::default()).keys("впрво<Enter>сн").shown(),
        open(Opened::default()).keys("<F4><Right>d ").shown(),
        open(Opened::default()).keys("<F1>").shown(),
        App::new(
            Entry::Shipped("textbook/a22.alg".into()).open().ok(),
            Size::new(120, 36),
            scratch_store(),
        )
        .keys("<F7><F7><F7><F7><F7>")
        .shown(),
    ];
    insta::assert_snapshot!(screens.join("\n"));
}

fn file_with(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("п.alg");
    std::fs::write(&path, bytes).unwrap();
    (folder, path)
}

#[test]
fn an_outside_change_is_not_saved_over_unasked() {
    let (folder, path) = file_with("алг\nнач\nкон\n");
    let mut app = open(Opened::of_file(&path, None).unwrap());
    std::fs::write(&path, "чужое").unwrap();
    assert!(
        app.keys("<End> я<F2>")
            .shown()
            .contains("Сохранить под другим именем")
    );
    app.keys("<Enter><Enter>");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "чужое");
    assert_eq!(
        std::fs::read_to_string(folder.path().join("п-2.alg")).unwrap(),
        "алг я\nнач\nкон\n"
    );
    assert!(app.keys("я<F2>").dialog.is_none());
}

#[test]
fn bytes_that_were_not_read_are_not_saved_over() {
    let bytes = "алг\nнач\nкон\n\u{1a}заметка";
    let (folder, path) = file_with(bytes);
    let mut app = open(Opened::of_file(&path, None).unwrap());
    assert!(app.keys("<End> я<F2>").shown().contains("нужно другое имя"));
    app.keys("<Enter>");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), bytes);
    assert!(folder.path().join("п-2.alg").exists());
}

#[test]
fn a_saved_solution_remembers_its_task() {
    let (_folder, path) = file_with("");
    let lesson = || Opened::of_file(&path, None).unwrap();
    open(lesson().with_task("a26", None).unwrap()).keys("вправо<F2>");
    assert_eq!(
        lesson()
            .with_remembered_task(&scratch_store())
            .origin
            .task_name
            .unwrap(),
        "a26"
    );
}

#[test]
fn a_backup_of_the_first_version_is_offered_and_restored() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("unsaved")).unwrap();
    let sample = include_str!("../../../tests/formats/unsaved-1.json");
    std::fs::write(folder.path().join("unsaved/1.json"), sample).unwrap();
    let mut app = App::new(None, ROOM, Store::at(folder.path().to_owned()));
    app.keys("Не сохранено<Enter>");
    assert_eq!(app.editor.text(), "алг\nнач\n  вправо\nкон\n");
    assert_eq!(app.files.origin.task_name.as_deref(), Some("a21"));
    assert_eq!(app.field().area().width(), 2);
}

#[test]
fn the_field_of_every_task_fits_the_smallest_usual_screen() {
    for (id, _) in crate::teaching::task::titles() {
        let mut app = open(Opened::default().with_task(&id, None).unwrap());
        assert!(!app.shown().contains(", часть"), "{}", app.shown());
        assert!(
            !app.keys("<F8>").shown().contains(", часть"),
            "{}",
            app.shown()
        );
    }
}

#[test]
fn tables_are_shown_whole_in_place_of_an_unused_field() {
    let mut app = with_text(
        "алг\nнач\nцел i\nцелтаб а[1:30]\nвещтаб м[0:1, 1:2] = {{1, 2}, {3, 4}}\nнц для i от 1 до \
         30\nа[i] := 100 - i\nкц\nкон",
    );
    assert!(!app.shown().contains("Поле"));
    insta::assert_snapshot!(app.keys("<F9>").shown());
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
        Lesson {
            source: Source::new("п.alg", player),
            ..shipped.lesson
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

proptest! {
    #![proptest_config(seeded(150))]

    /// F2 and F10 are left out, since they write files.
    #[test]
    fn no_keys_clicks_or_sizes_break_the_screen(
        events in proptest::collection::vec((0..50usize, 0..100u16, 0..30u16), 0..60),
    ) {
        const KEYS: &str = "F1 F3 F4 F6 F7 F8 S-F8 F9 Enter Esc Tab Backspace Delete \
                            Left Right Up Down Home End PageUp PageDown S-Left S-Down C-Left \
                            C-a C-b C-e C-f C-g C-p C-r C-t C-v C-x C-y C-z н ц d n 3 + 字 \u{301}";
        let mut app = example("textbook/a27-assert.alg");
        for (choice, x, y) in events {
            match KEYS.split_whitespace().nth(choice) {
                Some(name) => drop(app.keys(&format!("<{name}>"))),
                None if choice == 49 => app.handle(Event::Resize(x + 20, y + 5)),
                None if choice == 48 => app.handle(Event::Paste("нц 2 раз\r\tвниз\rкц\u{1b}".into())),
                None => app.mouse(if choice == 47 { MouseEventKind::Drag(MouseButton::Left) } else { CLICK }, x, y),
            }
            let shown = app.shown();
let is_too_small = app.screen.width < 40 || app.screen.height < 12;
prop_assert_eq!(shown.contains("Окно слишком мало"), is_too_small);
// The bar of keys is drawn last in every state, and the classroom has the editor's text.
prop_assert!(is_too_small || ["F1", "Enter"].iter().any(|key| shown.lines().last().unwrap().contains(key)));
let typed = Source::new("", &app.editor.text());
            prop_assert_eq!(app.view().lesson().source.text(), typed.text());
        }
    }
}

#[test]
fn a_failure_in_the_classroom_comes_with_its_cause() {
    let mut app = with_text("алг\nнач\nцел а\nввод а\nа := а + 1\nутв а = 0\nкон");
    app.keys("<F9>х<Enter>4<Enter>");
    let causes = app.view().failure().unwrap().causes;
    assert_eq!(causes[0].text, "значение «а» дано в строке 5: «а := а + 1»");
    assert_eq!(causes[0].step, Some(2));
}

#[cfg(unix)]
#[test]
fn the_first_version_of_the_list_of_tasks_opens() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_str!("../../../tests/formats/tasks-1.json");
    std::fs::write(folder.path().join("tasks.json"), sample).unwrap();
    let task = Store::at(folder.path().to_owned()).task_of("/школа/коридор.alg".as_ref());
    assert_eq!(task.as_deref(), Some("a21"));
}
