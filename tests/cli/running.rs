//! A `repaint play` that is running, and the two ends of a connection to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use repaint::Picture;
use serde_json::Value;

use crate::folder::Folder;

const PATIENCE: Duration = Duration::from_secs(30);

/// It is killed when this is dropped. Nothing reads its standard error.
pub struct Running(pub Child);

pub struct Link<W> {
    pub input: W,
    events: Receiver<String>,
}

impl Running {
    pub fn start(folder: &Folder, options: &str) -> Self {
        let arguments = format!("play scene.json --display none --screenshots shots {options}");
        let mut command = folder.command(&arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        Self(command.stderr(Stdio::piped()).spawn().unwrap())
    }

    /// Its standard input and output.
    pub fn link(&mut self) -> Link<ChildStdin> {
        Link::new(self.0.stdin.take().unwrap(), self.0.stdout.take().unwrap())
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.0.id());
        let status = Command::new("sh").args(["-c", &script]).status().unwrap();
        assert!(status.success());
    }

    pub fn status(&mut self) -> Option<i32> {
        eventually(|| self.0.try_wait().unwrap()).code()
    }

    /// The sum of a number in the kernel's status of each of its threads.
    #[cfg(target_os = "linux")]
    pub fn count(&self, field: &str) -> u64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap();
        let path = |thread: std::io::Result<std::fs::DirEntry>| thread.unwrap().path();
        threads
            .map(|thread| number_in(&path(thread).join("status"), field))
            .sum()
    }

    /// Its resident memory that is no file's, in KiB.
    #[cfg(target_os = "linux")]
    pub fn memory(&self) -> u64 {
        number_in(format!("/proc/{}/status", self.0.id()).as_ref(), "RssAnon")
    }
}

#[cfg(target_os = "linux")]
fn number_in(file: &std::path::Path, field: &str) -> u64 {
    let text = std::fs::read_to_string(file).unwrap();
    let line = text.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// Connects to `play.sock`, once it is there.
pub fn connect(folder: &Folder) -> UnixStream {
    eventually(|| UnixStream::connect(folder.path("play.sock")).ok())
}

impl Link<UnixStream> {
    pub fn over(stream: UnixStream) -> Self {
        Self::new(stream.try_clone().unwrap(), stream)
    }
}

impl<W: Write> Link<W> {
    fn new(input: W, output: impl Read + Send + 'static) -> Self {
        let (sender, events) = mpsc::channel();
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);
        thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        Self { input, events }
    }

    pub fn send(&mut self, line: impl std::fmt::Display) {
        self.input
            .write_all(format!("{line}\n").as_bytes())
            .unwrap();
    }

    /// The next event, which must be of this kind.
    #[track_caller]
    pub fn expect(&self, kind: &str) -> Value {
        let line = self.events.recv_timeout(PATIENCE).unwrap();
        let event: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(event["event"], kind, "{line}");
        event
    }

    /// What it shows once all that was sent has been applied.
    #[track_caller]
    pub fn screenshot(&mut self, folder: &Folder) -> Picture {
        self.send(r#"{"screenshot": "now.png"}"#);
        folder.picture(self.expect("screenshot")["file"].as_str().unwrap())
    }
}

#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}
