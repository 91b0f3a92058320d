//! Real programs in real time: this binary again, running only [`program`].
//!
//! Nothing here depends on how fast they run. Each says when it has got somewhere, and is waited for.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use repaint::game::prelude::*;
use repaint::runner::Runner;
use repaint::runner::clap::{self, Parser};
use serde_json::Value;

use crate::relay::{Relay, RunningRelay, Weather};

const COMMAND_LINE: &str = "NET_COMMAND_LINE";

#[derive(Parser)]
struct Args {
    game: String,
    #[command(flatten)]
    runner: Runner,
}

#[test]
fn program() {
    let Ok(line) = std::env::var(COMMAND_LINE) else {
        for bad in [
            "--host 1 --join 1",
            "--peer",
            "--key-file k",
            "--host 1 --wait 1",
            "--join 1 --dedicated",
            "--host 1 --replay r",
            "--host 1 --identity-file i",
        ] {
            let parsed = Args::try_parse_from(["net", "duel"].into_iter().chain(bad.split(' ')));
            assert_eq!(
                parsed.err().map(|error| error.exit_code()),
                Some(2),
                "{bad}"
            );
        }
        return;
    };
    let Args { game, runner } = Args::parse_from(["net"].into_iter().chain(line.split(' ')));
    let game = match game.as_str() {
        "duel" => crate::duel::game(),
        _ => crate::platformer::game(None).unwrap(),
    };
    let game =
        game.on(|_, presence: &Presence| eprintln!("{} {:?}", presence.player.0, presence.change));
    let status = runner.run(game.system(Phase::Always, 0, |sim| {
        // Pilots and predictions run some ticks more than once.
        static SECONDS: AtomicU64 = AtomicU64::new(0);
        let seconds = sim.tick() / 60;
        if SECONDS.fetch_max(seconds, Ordering::Relaxed) < seconds {
            eprintln!("a second has passed");
        }
    }));
    std::process::exit(i32::from(status != ExitCode::SUCCESS));
}

/// It is killed when dropped.
struct Program {
    child: Child,
    /// Its standard output and error, line by line.
    lines: Receiver<String>,
    said: Vec<String>,
}

impl Program {
    fn start(folder: &Path, line: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "processes::program", "--nocapture", "--quiet"])
            .env(
                COMMAND_LINE,
                format!("{line} --headless --autoplay --threads 1"),
            )
            .env("XDG_CONFIG_HOME", folder)
            .current_dir(folder)
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self {
            child,
            lines,
            said: Vec::new(),
        }
    }

    /// Starts a host, and a rough way to it.
    fn host(folder: &Path, line: &str) -> (Self, RunningRelay) {
        let mut host = Self::start(folder, &format!("{line} --host 0"));
        let address: SocketAddr = host
            .hear("hosting on ")
            .split(' ')
            .nth(2)
            .unwrap()
            .parse()
            .unwrap();
        assert!(address.ip().is_loopback());
        (host, Relay::new(address, Weather::ROUGH, 1).spawn())
    }

    fn next_line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(Duration::from_secs(120));
        assert!(
            line != Err(RecvTimeoutError::Timeout) && self.said.len() < 2000,
            "it hangs: {:#?}",
            self.said
        );
        self.said.extend(line.clone());
        line.ok()
    }

    /// The next line with this in it.
    #[track_caller]
    fn hear(&mut self, words: &str) -> String {
        let line = std::iter::from_fn(|| self.next_line()).find(|line| line.contains(words));
        line.unwrap_or_else(|| panic!("it never said {words:?}: {:#?}", self.said))
    }

    /// As Ctrl+C does.
    #[cfg(unix)]
    fn interrupt(&self) {
        let kill = format!("kill -INT {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Waits for it to end with this status, and gives its last line.
    #[track_caller]
    fn end(&mut self, status: i32) -> String {
        while self.next_line().is_some() {}
        assert_eq!(
            self.child.wait().unwrap().code(),
            Some(status),
            "{:#?}",
            self.said
        );
        self.said.last().unwrap().clone()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[cfg(unix)]
#[test]
fn a_host_and_its_clients_play_the_platformer_through_a_rough_relay_and_end_alike() {
    let folder = tempfile::tempdir().unwrap();
    let start = |line: &str| Program::start(folder.path(), line);
    let shared = "platformer --ticks 99999 --key-file key --timeout 30";
    let (mut host, relay) = Program::host(folder.path(), &format!("{shared} --record run"));
    let join = format!("{shared} --join {} --stats", relay.address);
    let mut clients = [(); 3].map(|()| start(&join));
    (0..3).for_each(|_| _ = host.hear("Arrived"));
    (0..6).for_each(|_| _ = host.hear("a second"));
    host.interrupt();

    let last = host.end(0);
    let last = last
        .strip_suffix(", \"peak_clients\": 3}")
        .expect(&last)
        .to_owned()
        + "}";
    for client in &mut clients {
        assert_eq!(client.end(0), last);
        let stats = client
            .said
            .iter()
            .find(|line| line.contains("corrections"))
            .unwrap();
        println!("{stats}");
        let stats: Value = serde_json::from_str(stats).unwrap();
        assert!(
            stats["corrections"].as_u64() < stats["updates"].as_u64(),
            "{stats}"
        );
    }
    assert_eq!(start("platformer --replay run").end(0), last);
}

#[test]
fn a_client_with_the_hosts_own_ticks_ends_with_the_host() {
    let folder = tempfile::tempdir().unwrap();
    let shared = "duel --ticks 420 --timeout 30";
    let (mut host, relay) = Program::host(folder.path(), shared);
    let last = Program::start(folder.path(), &format!("{shared} --join {}", relay.address)).end(0);
    assert!(last.starts_with("{\"ticks\": 420, "), "{last}");
    assert_eq!(host.end(0), last.replace('}', ", \"peak_clients\": 1}"));
}

#[test]
fn a_killed_client_times_out_and_returns_and_a_killed_host_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    // With no `--key-file`, they share the user's own.
    let (mut host, relay) = Program::host(
        folder.path(),
        "platformer --ticks 99999 --dedicated --timeout 3",
    );
    assert!(folder.path().join("repaint/host.key").is_file());
    let join = format!(
        "platformer --ticks 99999 --join {} --identity-file me --timeout 3",
        relay.address
    );
    let client = Program::start(folder.path(), &join);
    host.hear("1 Arrived");
    drop(client);
    host.hear("1 TimedOut");
    let mut client = Program::start(folder.path(), &join);
    host.hear("1 Returned");
    drop(host);
    assert_eq!(
        client.end(1),
        format!("error: lost the connection to {}", relay.address)
    );
}

#[test]
fn two_peers_duel_through_a_rough_relay_and_end_alike() {
    let folder = tempfile::tempdir().unwrap();
    let shared = "duel --peer --ticks 240 --timeout 30";
    let (mut host, relay) = Program::host(folder.path(), shared);
    let last = Program::start(folder.path(), &format!("{shared} --join {}", relay.address)).end(0);
    assert!(last.starts_with("{\"ticks\": 240, "), "{last}");
    assert_eq!(host.end(0), last);
}

#[test]
fn a_hosting_peer_says_that_it_waits_and_that_nobody_came() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = Program::start(folder.path(), "duel --peer --host 0 --wait 1");
    host.hear("for the other player");
    assert!(
        host.end(1)
            .starts_with("error: the other player did not come")
    );
}

#[test]
fn a_killed_peer_is_reported() {
    std::thread::scope(|scope| {
        for victim in 0..2 {
            scope.spawn(move || {
                let folder = tempfile::tempdir().unwrap();
                let shared = "duel --peer --ticks 99999 --timeout 4";
                let (host, relay) = Program::host(folder.path(), shared);
                let mut peers = vec![
                    host,
                    Program::start(folder.path(), &format!("{shared} --join {}", relay.address)),
                ];
                peers.iter_mut().for_each(|peer| _ = peer.hear("a second"));
                drop(peers.remove(victim));
                assert!(
                    peers[0]
                        .end(1)
                        .starts_with("error: lost the connection to 127.0.0.1:")
                );
            });
        }
    });
}

#[test]
fn a_client_without_a_key_file_is_told_what_it_needs() {
    let folder = tempfile::tempdir().unwrap();
    let nobody = crate::relay::socket();
    let line = format!(
        "duel --join {} --key-file absent --timeout 1",
        nobody.local_addr().unwrap()
    );
    let error = Program::start(folder.path(), &line).end(1);
    assert!(
        error.starts_with("error: absent: ") && error.ends_with("a copy of the host's key file"),
        "{error}"
    );
    assert!(!folder.path().join("absent").exists());
}
