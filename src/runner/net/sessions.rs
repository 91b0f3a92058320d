//! A server, a client and a peer, as the loop runs them.

use std::time::Instant;

use serde_json::{Value, json};

use super::GLANCE;
use crate::game::{
    Cue, Input, Inputs, Message, Outcome, PlayerId, Presence, PresenceChange, Simulation,
};
use crate::net::{Client, Peer, Server, Status};
use crate::options::terminal;
use crate::render::Threads;
use crate::runner::session::Session;
use crate::runner::{Result, Runner};

pub(super) struct Hosting {
    server: Server,
    sim: Simulation,
    plays: bool,
    inputs: Inputs,
    start: Instant,
}

impl Hosting {
    pub fn new(server: Server, sim: Simulation, plays: bool) -> Self {
        Self {
            server,
            sim,
            plays,
            inputs: Inputs::default(),
            start: Instant::now(),
        }
    }
}

impl Session for Hosting {
    fn advance(&mut self, input: Input, events: Vec<Message>) -> Result {
        self.inputs = self.server.receive(self.start.elapsed());
        self.inputs
            .players
            .extend(self.plays.then_some((PlayerId::FIRST, input)));
        self.inputs.events.extend(events);
        let stepped = self.sim.step(&self.inputs);
        stepped.map_err(|error| format!("tick {}: {error}", self.sim.tick()))?;
        Ok(self.server.publish(&self.sim)?)
    }

    fn sim(&self) -> &Simulation {
        &self.sim
    }

    fn set_threads(&mut self, threads: Threads) {
        self.sim.set_threads(threads);
    }

    /// One who does not play watches someone who does.
    fn viewer(&self) -> PlayerId {
        let watched = self.sim.players().next().filter(|_| !self.plays);
        watched.unwrap_or(PlayerId::FIRST)
    }

    fn stepped(&self) -> Option<&Inputs> {
        Some(&self.inputs)
    }

    fn can_record(&self) -> bool {
        true
    }

    fn is_real_time(&self) -> bool {
        true
    }

    fn take_notice(&mut self) -> Option<String> {
        let presence = self
            .inputs
            .events
            .drain(..)
            .rev()
            .find_map(|event| event.get::<Presence>().copied())?;
        let news = match presence.change {
            PresenceChange::Arrived => "has joined",
            PresenceChange::Returned => "is back",
            PresenceChange::Quit => "has left",
            PresenceChange::TimedOut => "has timed out",
            PresenceChange::Dropped => "was dropped",
        };
        Some(format!("Player {} {news}", presence.player.0 + 1))
    }

    fn finish(&mut self) -> Result<Vec<(&'static str, Value)>> {
        self.server.close(&self.sim)?;
        while self.server.status() != Status::Ended {
            std::thread::sleep(GLANCE);
            self.server.poll(self.start.elapsed());
        }
        Ok(vec![("peak_clients", self.server.peak_clients().into())])
    }
}

/// Tells the player while nothing is happening, and when it begins to.
fn notice_of(status: Status, told: &mut Status, waiting: &str) -> Option<String> {
    match (std::mem::replace(told, status), status) {
        (_, Status::Connecting) => Some(waiting.into()),
        (Status::Connecting, Status::Playing) => Some("Connected".into()),
        _ => None,
    }
}

pub(super) struct Joining {
    client: Client,
    ticks: u64,
    told: Status,
    has_stats: bool,
    start: Instant,
}

impl Joining {
    pub fn new(client: Client, runner: &Runner) -> Self {
        Self {
            client,
            ticks: 0,
            told: Status::Connecting,
            has_stats: runner.stats,
            start: Instant::now(),
        }
    }
}

impl Session for Joining {
    fn advance(&mut self, input: Input, _events: Vec<Message>) -> Result {
        self.client.step(&input, self.start.elapsed())?;
        let hosts = self.client.confirmed().tick();
        self.ticks = match self.client.status() {
            Status::Ended => hosts,
            // So with the same `--ticks` as its host, it ends with the host, however slow that is.
            _ => hosts.min(self.client.stats().ticks),
        };
        Ok(())
    }

    fn sim(&self) -> &Simulation {
        self.client.sim()
    }

    fn set_threads(&mut self, threads: Threads) {
        self.client.set_threads(threads);
    }

    fn viewer(&self) -> PlayerId {
        self.client.player().unwrap_or_default()
    }

    fn cues(&self) -> &[Cue] {
        self.client.cues()
    }

    fn is_real_time(&self) -> bool {
        true
    }

    fn ticks(&self) -> u64 {
        self.ticks
    }

    fn is_decided(&self) -> bool {
        self.client.confirmed().outcome() != Outcome::Playing
    }

    fn is_over(&self) -> bool {
        self.client.status() == Status::Ended
    }

    fn take_notice(&mut self) -> Option<String> {
        notice_of(
            self.client.status(),
            &mut self.told,
            "Connecting to the host",
        )
    }

    fn finish(&mut self) -> Result<Vec<(&'static str, Value)>> {
        if self.is_decided() {
            self.ticks = self.client.confirmed().tick();
        }
        self.client.leave();
        let stats = self.client.stats();
        if self.has_stats {
            terminal::print(json!({
                "predicted_ticks": stats.ticks,
                "updates": stats.updates,
                "corrections": stats.corrections,
                "corrected_pixels": stats.corrected_pixels.round(),
                "bytes_received": stats.traffic.received,
                "bytes_sent": stats.traffic.sent,
            }))?;
        }
        Ok(Vec::new())
    }
}

pub(super) struct Paired {
    peer: Peer,
    told: Status,
    has_stats: bool,
    start: Instant,
}

impl Paired {
    /// A step may confirm several ticks, so the peer itself must know at which to stop.
    pub fn new(mut peer: Peer, runner: &Runner) -> Self {
        let (ticks, minds_outcome) = (runner.ticks, runner.minds_outcome());
        peer.end_when(move |sim| {
            ticks.is_some_and(|last| sim.tick() >= last)
                || minds_outcome && sim.outcome() != Outcome::Playing
        });
        Self {
            peer,
            told: Status::Connecting,
            has_stats: runner.stats,
            start: Instant::now(),
        }
    }
}

impl Session for Paired {
    fn advance(&mut self, input: Input, _events: Vec<Message>) -> Result {
        Ok(self.peer.step(&input, self.start.elapsed())?)
    }

    fn sim(&self) -> &Simulation {
        self.peer.sim()
    }

    fn set_threads(&mut self, threads: Threads) {
        self.peer.set_threads(threads);
    }

    fn viewer(&self) -> PlayerId {
        self.peer.player()
    }

    fn cues(&self) -> &[Cue] {
        self.peer.cues()
    }

    fn is_real_time(&self) -> bool {
        true
    }

    fn ticks(&self) -> u64 {
        self.peer.confirmed().tick()
    }

    fn is_decided(&self) -> bool {
        self.peer.confirmed().outcome() != Outcome::Playing
    }

    fn is_over(&self) -> bool {
        self.peer.status() == Status::Ended
    }

    fn take_notice(&mut self) -> Option<String> {
        notice_of(
            self.peer.status(),
            &mut self.told,
            "Waiting for the other player",
        )
    }

    fn finish(&mut self) -> Result<Vec<(&'static str, Value)>> {
        self.peer.leave();
        while !self.is_over() {
            std::thread::sleep(GLANCE);
            self.advance(Input::default(), Vec::new())?;
        }
        let stats = self.peer.stats();
        if self.has_stats {
            terminal::print(json!({
                "predicted_ticks": stats.ticks,
                "rollbacks": stats.rollbacks,
                "repeated_ticks": stats.repeated_ticks,
                "waits": stats.waits,
                "bytes_received": stats.traffic.received,
                "bytes_sent": stats.traffic.sent,
            }))?;
        }
        Ok(Vec::new())
    }
}
