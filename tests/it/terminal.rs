//! The real binary in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::harness::{ALG, TestDir};

const F2: &str = "\x1bOQ";
const F5: &str = "\x1b[15~";
const F9: &str = "\x1b[20~";
const F10: &str = "\x1b[21~";

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    fn start(dir: &TestDir, arguments: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(ALG);
        command.args(arguments.split_whitespace());
        command.cwd(dir.path(""));
        command.env("HOME", dir.path("home"));
        command.env_remove("XDG_DATA_HOME");
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        Self {
            child,
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            parser: vt100::Parser::default(),
        }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn until(&mut self, is_ready: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !is_ready(self.parser.screen()) {
            let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(60)) else {
                panic!("{}", self.parser.screen().contents())
            };
            self.parser.process(&bytes);
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(words))
    }

    /// Waits for the terminal to be given back, and tells whether the exit was a success.
    #[track_caller]
    fn ends(&mut self) -> bool {
        self.until(|screen| {
            !screen.alternate_screen() && !screen.bracketed_paste() && !screen.hide_cursor()
        });
        assert_eq!(
            self.parser.screen().mouse_protocol_mode(),
            vt100::MouseProtocolMode::None
        );
        self.child.wait().unwrap().success()
    }
}

#[test]
fn a_task_is_solved_from_an_empty_file() {
    let dir = TestDir::new();
    let mut terminal = Terminal::start(&dir, "tui п.alg --task a21");
    terminal
        .shows("Закрасить коридор")
        .press("нц пока снизу стена\rзак\t\rвправо\rкц")
        .press(F5)
        .shows("Оценка 2 из 2");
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
        Terminal::start(&dir, arguments)
            .shows("Любая клавиша")
            .press("я")
            .shows("пойман за 28")
            .ends()
    );
}

#[test]
fn a_signal_leaves_the_terminal_restored() {
    let dir = TestDir::new();
    let mut terminal = Terminal::start(&dir, "tui");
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
    let mut first = Terminal::start(&dir, "tui п.alg");
    first.shows("F1").press("вывод 42");
    wait_for(|| backups(&dir).concat().contains("вывод 42"));
    assert!(
        Terminal::start(&dir, "tui п.alg")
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
    let mut second = Terminal::start(&dir, "tui");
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
        Terminal::start(&dir, command)
            .shows("нц пока снизу стена")
            .press(F10)
            .ends()
    );
}

#[test]
fn a_task_in_the_working_folder_is_listed() {
    let dir = TestDir::new();
    dir.alg("task new своя").exits(0);
    let mut terminal = Terminal::start(&dir, "tui");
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
    let mut terminal = Terminal::start(&dir, "tui stall-library.alg --task a21");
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
