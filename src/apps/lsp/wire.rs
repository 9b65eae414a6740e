//! Messages on stdin and stdout. lsp-server's own connection ends at the first malformed one.

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::sync::mpsc::{self, Receiver};

use serde_json::Value;

/// The body of each message. Reading ends with the input, or after an error.
pub fn incoming() -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = read(&mut input).transpose() {
            let is_last = body.is_err();
            if sender.send(body).is_err() || is_last {
                break;
            }
        }
    });
    receiver
}

/// Fails on a header without a length, since the next message cannot be found then.
fn read(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok();
            }
            Some(_) => {}
            None => break,
        }
    }
    let length = length.ok_or(ErrorKind::InvalidData)?;
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(body))
}

pub fn send(mut message: Value) {
    message["jsonrpc"] = "2.0".into();
    let body = message.to_string();
    let mut output = io::stdout().lock();
    // An editor that has gone also ends the input, and with it the server.
    let _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len());
    let _ = output.flush();
}
