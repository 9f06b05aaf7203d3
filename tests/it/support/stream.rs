//! A running `run --stream`, for tests that act between two lines.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::Value;

use super::Sandbox;

pub struct Stream {
    pub child: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Stream {
    pub fn start(sandbox: &Sandbox, flags: &str) -> Self {
        let mut child = sandbox
            .program(&format!("run --stream {flags}"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    pub fn send(&mut self, line: &Value) {
        self.child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn reply(&mut self) -> Value {
        serde_json::from_str(&self.replies.next().unwrap().unwrap()).unwrap()
    }

    pub fn fire(&mut self, line: &Value) -> Value {
        self.send(line);
        self.reply()
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
