//! Runs `alg` in a scratch folder.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

pub const ALG: &str = env!("CARGO_BIN_EXE_alg");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn project_text(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

/// Commands as the only algorithm of a program.
pub fn algorithm(commands: &str) -> String {
    format!("алг\nнач\n{commands}\nкон\n")
}

/// A zip archive of these entries.
pub fn archive(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each row of `grade --json` as its name and mark.
pub fn marks(result: &serde_json::Value) -> serde_json::Value {
    let pupils = result["pupils"].as_array().unwrap();
    pupils
        .iter()
        .map(|pupil| serde_json::json!([pupil["name"], pupil["mark"]]))
        .collect()
}

pub struct TestDir(TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl TestDir {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the shipped programs in `ex`.
    pub fn with_examples() -> Self {
        let dir = Self::new();
        dir.alg("examples ex").exits(0);
        dir
    }

    /// With a copy of a folder under `tests/faults`.
    pub fn with_faults(folder: &str) -> Self {
        let dir = Self::new();
        let root = in_project("tests/faults").join(folder);
        for entry in walkdir::WalkDir::new(&root) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                dir.put(
                    path.strip_prefix(&root).unwrap().to_str().unwrap(),
                    fs::read(&path).unwrap(),
                );
            }
        }
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(ALG);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        command
    }

    pub fn alg(&self, arguments: &str) -> Output {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command
            .write_stdin(input.as_ref())
            .timeout(Duration::from_secs(300))
            .output()
            .unwrap()
            .into()
    }

    pub fn start(&self, arguments: &str) -> Child {
        self.command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Output {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, stdout: &str) -> Self {
        assert_eq!(self.stdout, stdout, "{}", self.stderr);
        self
    }

    /// The words are among the messages, on stderr.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stderr.contains(words),
            "no {words:?} on stderr\n{}\n{}",
            self.stderr,
            self.stdout
        );
        self
    }

    /// The words are in the result, on stdout.
    #[track_caller]
    pub fn shows(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words),
            "no {words:?} on stdout\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }
}
