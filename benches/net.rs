//! `cargo bench --bench net [-- SECONDS]` has 32 clients play the platformer, all on one thread and in
//! simulated time, through loopback sockets.

#[path = "../examples/platformer/game/mod.rs"]
mod platformer;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/net/relay.rs"]
mod relay;

use std::error::Error;
use std::time::{Duration, Instant};

use repaint::Threads;
use repaint::game::{Game, Pilot, Simulation};
use repaint::net::{Client, ClientStats, Secret, Server, Settings};

use self::relay::{Relay, Weather, any_port};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Clients join this many ticks apart, so that they do not all do the same.
const STAGGER: u64 = 7;

struct Match {
    sim: Simulation,
    server: Server,
    key: Secret,
    relay: Relay,
    clients: Vec<(Client, Pilot)>,
    /// What each of the server's ticks took, and all the clients' together.
    server_times: Vec<Duration>,
    client_time: Duration,
}

impl Match {
    fn new(game: &Game, weather: Weather, settings: Settings) -> Result<Self> {
        let (mut sim, key) = (game.start(1)?, Secret::random());
        sim.set_threads(Threads::None);
        let server = Server::bind(any_port(), &key, &sim, settings)?;
        let relay = Relay::new(server.address(), weather, 1);
        Ok(Self {
            sim,
            server,
            key,
            relay,
            clients: Vec::new(),
            server_times: Vec::new(),
            client_time: Duration::ZERO,
        })
    }

    fn add_client(&mut self) -> Result {
        let game = self.sim.game();
        let mut client = Client::join(self.relay.address(), &self.key, game, Settings::default())?;
        client.set_threads(Threads::None);
        self.clients
            .push((client, game.pilot().ok_or("the game cannot play itself")?));
        Ok(())
    }

    fn run(&mut self, ticks: u64) -> Result {
        for _ in 0..ticks {
            let now = Duration::from_secs(self.sim.tick()) / 60;
            self.relay.pump(now);
            let start = Instant::now();
            self.sim.step(&self.server.receive(now))?;
            self.server.publish(&self.sim)?;
            self.server_times.push(start.elapsed());
            self.relay.pump(now);
            for (client, pilot) in &mut self.clients {
                let input = client.player().map(|player| pilot(client.sim(), player));
                let start = Instant::now();
                client.step(&input.unwrap_or_default(), now)?;
                self.client_time += start.elapsed();
            }
        }
        Ok(())
    }

    fn stats(&self) -> Vec<(ClientStats, u64)> {
        let sent_to = |client: &Client| {
            let found = self
                .server
                .clients()
                .find(|(player, _)| Some(*player) == client.player());
            found.expect("every client is still connected").1.sent
        };
        self.clients
            .iter()
            .map(|(client, _)| (client.stats(), sent_to(client)))
            .collect()
    }
}

fn measure(name: &str, mut game: Match, clients: u64, seconds: u64) -> Result {
    for _ in 0..clients {
        game.add_client()?;
        game.run(STAGGER)?;
    }
    game.run(120)?;
    let before = game.stats();
    (game.server_times, game.client_time) = Default::default();
    game.run(seconds * 60)?;
    let after = game.stats();
    let each_second = |count: fn(&(ClientStats, u64)) -> u64| {
        let total = |stats: &[_]| stats.iter().map(count).sum::<u64>();
        (total(&after) - total(&before)) as f64 / (clients * seconds) as f64
    };
    let micros = |time: Duration| time.as_secs_f64() * 1e6;
    let times = &mut game.server_times;
    times.sort();
    println!(
        "| {name} | {clients} | {:.0} | {:.0} | {:.0} | {:.1} | {:.1} | {:.1} | {:.2} |",
        micros(times.iter().sum()) / times.len() as f64,
        micros(times[times.len() * 99 / 100]),
        micros(game.client_time) / (clients * seconds * 60) as f64,
        each_second(|(_, sent)| *sent) / 1000.0,
        each_second(|(stats, _)| stats.traffic.sent) / 1000.0,
        each_second(|(stats, _)| stats.updates),
        each_second(|(stats, _)| stats.corrections),
    );
    Ok(())
}

fn main() -> Result {
    let seconds = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(4);
    let game = platformer::game(Some("1"))?;
    let (usual, mut unlimited) = (Settings::default(), Settings::default());
    unlimited.bytes_per_second = u32::MAX;
    println!(
        "| Network | Clients | Server tick µs | p99 µs | Client tick µs | KB/s to each | KB/s from each | Updates/s | Corrections/s |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (name, weather, settings, clients) in [
        ("rough", Weather::ROUGH, &usual, 1),
        ("rough", Weather::ROUGH, &usual, 4),
        ("clear", Weather::CLEAR, &usual, 32),
        ("rough", Weather::ROUGH, &usual, 32),
        ("rough, no byte limit", Weather::ROUGH, &unlimited, 32),
    ] {
        measure(
            name,
            Match::new(&game, weather, settings.clone())?,
            clients,
            seconds,
        )?;
    }
    Ok(())
}
