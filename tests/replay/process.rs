//! The arena as a program of its own: this binary again, running only the test below.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use repaint::runner::Runner;
use repaint::runner::clap::{self, Parser};
use serde_json::Value;
use tempfile::TempDir;

use crate::arena;

const ARGUMENTS: &str = "ARENA_ARGUMENTS";

#[derive(Parser)]
struct Args {
    #[arg(long)]
    level: Option<String>,
    /// Have the rules change at this tick
    #[arg(long)]
    cheat_at: Option<u64>,
    /// Have the game fail at this tick
    #[arg(long)]
    fail_at: Option<u64>,
    /// Have the game play this sound
    #[arg(long)]
    play: Option<String>,
    #[command(flatten)]
    runner: Runner,
}

fn run(arguments: &str) -> ExitCode {
    let Args {
        level,
        cheat_at,
        fail_at,
        play,
        mut runner,
    } = Args::parse_from(["arena"].into_iter().chain(arguments.split_whitespace()));
    if level.is_some() {
        runner = runner.stop_when_decided();
    }
    let level = level
        .or_else(|| runner.stored_level())
        .unwrap_or("one".into());
    runner.run_with(|| match level.as_str() {
        "one" | "two" => Ok(arena::game().level(&*level).each_tick(move |sim| {
            if cheat_at == Some(sim.tick()) {
                sim.random().bits();
            }
            play.iter().for_each(|sound| sim.play(sound));
            if fail_at == Some(sim.tick()) {
                sim.fail("out of lava");
            }
        })),
        _ => Err(format!("there is no level {level}")),
    })
}

#[test]
fn a_program_can_add_flags_of_its_own() {
    let Ok(arguments) = std::env::var(ARGUMENTS) else {
        assert_eq!(run("--level three"), ExitCode::FAILURE);
        return;
    };
    let status = run(&arguments);
    std::process::exit(
        (0..=2)
            .find(|code| ExitCode::from(*code) == status)
            .unwrap()
            .into(),
    );
}

/// A folder to run it in.
pub struct Place(TempDir);

/// It is ended if a test fails while it runs.
pub struct Running(Option<Child>);

#[derive(Debug)]
pub struct Ended {
    pub status: Option<i32>,
    pub errors: String,
    /// The JSON that it printed.
    pub lines: Vec<Value>,
}

impl Place {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn file(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.file(name)).unwrap()
    }

    pub fn start(&self, arguments: &str) -> Running {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([
            "process::a_program_can_add_flags_of_its_own",
            "--exact",
            "--quiet",
            "--nocapture",
        ]);
        command.env(ARGUMENTS, arguments).current_dir(&self.0);
        Running(Some(
            command
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        ))
    }

    /// The last line of a run that must succeed with no warning.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> Value {
        self.start(arguments).wait().last_line()
    }
}

impl Running {
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.0.as_ref().unwrap().id());
        assert!(
            Command::new("sh")
                .args(["-c", &script])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn wait(mut self) -> Ended {
        let child = self.0.as_mut().unwrap();
        eventually("it ends", || child.try_wait().unwrap());
        let output = self.0.take().unwrap().wait_with_output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let lines = printed.lines().filter(|line| line.starts_with('{'));
        Ended {
            status: output.status.code(),
            errors: String::from_utf8(output.stderr).unwrap(),
            lines: lines
                .map(|line| serde_json::from_str(line).unwrap())
                .collect(),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            _ = child.kill();
            _ = child.wait();
        }
    }
}

impl Ended {
    #[track_caller]
    pub fn last_line(mut self) -> Value {
        assert_eq!((self.status, &*self.errors), (Some(0), ""));
        self.lines.pop().unwrap()
    }
}

/// Asks until there is an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(
            start.elapsed() < Duration::from_secs(20),
            "waited in vain until {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}
