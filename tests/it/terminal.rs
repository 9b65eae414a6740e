//! The real binary in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::harness::{ALG, Desk};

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
    fn start(desk: &Desk, arguments: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(ALG);
        command.args(arguments.split_whitespace());
        command.cwd(desk.path(""));
        let (child, mut reader) =
            (pair.slave.spawn_command(command).unwrap(), pair.master.try_clone_reader().unwrap());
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
        assert_eq!(self.parser.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self.child.wait().unwrap().success()
    }
}

#[test]
fn a_task_is_solved_from_an_empty_file() {
    let desk = Desk::new();
    let mut terminal = Terminal::start(&desk, "tui п.alg --task a21");
    terminal
        .shows("Закрасить коридор")
        .press("нц пока снизу стена\rзак\t\rвправо\rкц")
        .press(F5)
        .shows("Оценка 2 из 2");
    terminal.press("\r").press(F9).shows("На этом поле верно");
    terminal.master.resize(PtySize { rows: 10, cols: 30, ..PtySize::default() }).unwrap();
    assert!(terminal.shows("Окно слишком мало").press(F2).press(F10).ends());
    desk.alg("verify п.alg --task a21").exits(0);
}

#[test]
fn a_watched_hunt_stops_on_any_key() {
    let desk = Desk::with_examples();
    let arguments = "hunt detective ex/hunt/detective.alg --map ex/hunt/maps/detective-28.txt --watch --speed 1";
    assert!(
        Terminal::start(&desk, arguments)
            .shows("Любая клавиша")
            .press("я")
            .shows("пойман за 28")
            .ends()
    );
}

#[test]
fn a_signal_leaves_the_terminal_restored() {
    let desk = Desk::new();
    let mut terminal = Terminal::start(&desk, "tui");
    let id = terminal.shows("Что открыть?").child.process_id().unwrap();
    std::process::Command::new("sh").args(["-c", &format!("kill {id}")]).status().unwrap();
    assert!(!terminal.ends());
}

#[test]
fn without_a_terminal_it_says_so() {
    Desk::new().alg("tui").exits(2).says("нужен терминал");
}
