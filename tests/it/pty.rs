//! The real binary in a pseudo-terminal, for the tests and the benchmark.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    pub fn start(folder: impl AsRef<Path>, arguments: &str) -> Self {
        let folder = folder.as_ref();
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_alg"));
        command.args(arguments.split_whitespace());
        command.cwd(folder);
        command.env("HOME", folder.join("home"));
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

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn until(&mut self, is_ready: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !is_ready(self.parser.screen()) {
            let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(60)) else {
                panic!("{}", self.parser.screen().contents())
            };
            self.parser.process(&bytes);
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(words))
    }

    /// Waits for the terminal to be given back, and tells whether the exit was a success.
    #[track_caller]
    pub fn ends(&mut self) -> bool {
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
