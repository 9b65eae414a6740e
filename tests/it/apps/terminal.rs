//! The classroom in a real terminal.

use std::time::Duration;

use portable_pty::PtySize;

use crate::harness::TestDir;
use crate::pty::Terminal;

const F2: &str = "\x1bOQ";
const F5: &str = "\x1b[15~";
const F9: &str = "\x1b[20~";
const F10: &str = "\x1b[21~";

#[test]
fn a_task_is_solved_from_an_empty_file() {
    let dir = TestDir::new();
    let mut terminal = Terminal::start(dir.path(""), "tui п.alg --task a21");
    terminal
        .shows("Закрасить коридор")
        .press("нц пока снизу стена\rзак\t\rвправо\rкц")
        .press(F5)
        .shows("2 балла из 2")
        .shows("Цикл в строке");
    terminal.press("\r").press(F9).shows("На этом поле верно");
    terminal
        .master
        .resize(PtySize {
            rows: 10,
            cols: 30,
            ..PtySize::default()
        })
        .unwrap();
    assert!(
        terminal
            .shows("Окно слишком мало")
            .press(F2)
            .press(F10)
            .ends()
    );
    dir.alg("verify п.alg --task a21").exits(0);
}

#[test]
fn a_watched_hunt_stops_on_any_key() {
    let dir = TestDir::with_examples();
    let arguments = "hunt detective ex/hunt/detective.alg --map ex/hunt/maps/detective-28.txt \
                     --watch --speed 1";
    assert!(
        Terminal::start(dir.path(""), arguments)
            .shows("Любая клавиша")
            .press("я")
            .shows("пойман за 28")
            .ends()
    );
}

#[test]
fn a_signal_leaves_the_terminal_restored() {
    let dir = TestDir::new();
    let mut terminal = Terminal::start(dir.path(""), "tui");
    let id = terminal.shows("Что открыть?").child.process_id().unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {id}")])
        .status()
        .unwrap();
    assert!(!terminal.ends());
}

#[test]
fn without_a_terminal_it_says_so() {
    TestDir::new().alg("tui").exits(2).says("нужен терминал");
}

fn wait_for(condition: impl Fn() -> bool) {
    for _ in 0..1200 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("waited for a minute in vain");
}

fn backups(dir: &TestDir) -> Vec<String> {
    let entries = walkdir::WalkDir::new(dir.path("home"))
        .into_iter()
        .flatten();
    let files = entries.filter(|entry| entry.path().extension().is_some_and(|kind| kind == "json"));
    files
        .filter_map(|entry| std::fs::read_to_string(entry.path()).ok())
        .collect()
}

#[test]
fn typed_text_survives_a_crash_and_is_not_offered_while_its_classroom_runs() {
    let dir = TestDir::new();
    let mut first = Terminal::start(dir.path(""), "tui п.alg");
    first.shows("F1").press("вывод 42");
    wait_for(|| backups(&dir).concat().contains("вывод 42"));
    assert!(
        Terminal::start(dir.path(""), "tui п.alg")
            .shows("F2 сохранить")
            .press(F10)
            .ends()
    );

    let id = first.child.process_id().unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -9 {id}")])
        .status()
        .unwrap();
    first.child.wait().unwrap();
    let mut second = Terminal::start(dir.path(""), "tui");
    second
        .shows("несохранённая работа")
        .press("\r")
        .shows("вывод 42");
    assert!(second.press(F2).shows("Сохранено").press(F10).ends());
    dir.alg("run п.alg").prints("42");
    assert_eq!(backups(&dir), Vec::<String>::new());
}

#[test]
fn the_command_that_verify_prints_opens_a_document() {
    let dir = TestDir::with_faults("marks");
    let verdict = dir.alg("verify strike.docx --task a26").exits(1).stdout;
    let command = verdict
        .lines()
        .find_map(|line| line.split_once("по шагам: alg "))
        .unwrap()
        .1;
    assert!(
        Terminal::start(dir.path(""), command)
            .shows("нц пока снизу стена")
            .press(F10)
            .ends()
    );
}

#[test]
fn a_task_in_the_working_folder_is_listed() {
    let dir = TestDir::new();
    dir.alg("task new своя").exits(0);
    let mut terminal = Terminal::start(dir.path(""), "tui");
    assert!(
        terminal
            .shows("Задача  своя.task")
            .press("своя\r")
            .shows("своя.alg")
            .press(F10)
            .ends()
    );
}

#[cfg(target_os = "linux")]
#[test]
fn escape_ends_a_check() {
    let dir = TestDir::with_faults("marks");
    let mut terminal = Terminal::start(dir.path(""), "tui stall-library.alg --task a21");
    let id = terminal.shows("F5").child.process_id().unwrap();
    let threads = || {
        std::fs::read_dir(format!("/proc/{id}/task"))
            .unwrap()
            .count()
    };
    let at_rest = threads();
    terminal
        .press(F5)
        .shows("Идёт проверка")
        .press("\x1b")
        .shows("Правка");
    wait_for(|| threads() == at_rest);
    assert!(terminal.press(F10).ends());
}
