//! The end whose simulation counts.

mod buffer;
mod roster;
mod updates;

use std::collections::BTreeMap;
use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use self::buffer::InputBuffer;
use self::roster::Roster;
use self::updates::{Progress, Updates};
use super::link::{CallId, Channel, Heard, Limits, Listener};
use super::protocol::{self, Hello, Packet};
use super::{NetError, Refusal, Secret, Settings, Status, Traffic, Violation};
use crate::game::{Inputs, PlayerId, Presence, PresenceChange, Simulation};

const MAX_CLIENTS: usize = 512;

/// The longest message from a client. Its inputs fit, however much is held down.
const MAX_MESSAGE_BYTES: usize = 8800;

/// Calls beyond the clients', so that those who are turned away can be told why.
const SPARE_CALLS: usize = 64;

struct Guest {
    player: PlayerId,
    inputs: InputBuffer,
    progress: Progress,
    /// What the game is told in their first tick.
    greeting: Option<PresenceChange>,
}

/// Lets [`Client`](super::Client)s play in a simulation that you run.
///
/// ```
/// use std::time::Duration;
///
/// use repaint::game::prelude::*;
/// use repaint::net::{Secret, Server, Settings, resolve};
///
/// let mut sim = Game::new("empty", [320, 240]).start(0)?;
/// let mut server = Server::bind(resolve("0")?, &Secret::random(), &sim, Settings::default())?;
/// for tick in 0..60 {
///     let mut inputs = server.receive(Duration::from_secs(tick) / 60);
///     // A dedicated server leaves this out.
///     inputs.players.insert(PlayerId::FIRST, Input::default());
///     sim.step(&inputs)?;
///     server.publish(&sim)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Server {
    listener: Listener,
    settings: Settings,
    hello: Hello,
    tick_rate: u32,
    guests: BTreeMap<CallId, Guest>,
    roster: Roster,
    departures: Vec<Presence>,
    updates: Updates,
    /// Ticks since the last update.
    ticks: u32,
    peak: usize,
    /// The hash of the final state, once it is closed.
    last_hash: Option<u64>,
    /// When it stops waiting for clients to take that state.
    deadline: Option<Duration>,
}

impl Server {
    /// Listens for those with `key`. With port 0 the system picks the [address](Self::address).
    ///
    /// # Errors
    /// If the address cannot be listened on, or the state holds a type that its game has not declared.
    pub fn bind(
        address: SocketAddr,
        key: &Secret,
        sim: &Simulation,
        mut settings: Settings,
    ) -> Result<Self, NetError> {
        settings.max_clients = settings.max_clients.min(MAX_CLIENTS);
        let mut updates = Updates::default();
        updates.record(sim, None)?;
        let limits = Limits {
            calls: settings.max_clients + SPARE_CALLS,
            message_bytes: MAX_MESSAGE_BYTES,
            per_second: protocol::allowance(sim.tick_rate()),
            timeout: settings.timeout,
        };
        Ok(Self {
            listener: protocol::listen(address, key, limits)?,
            hello: Hello::new(sim.game(), false, &settings.identity),
            settings,
            tick_rate: sim.tick_rate(),
            guests: BTreeMap::new(),
            roster: Roster::default(),
            departures: Vec::new(),
            updates,
            ticks: 0,
            peak: 0,
            last_hash: None,
            deadline: None,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.listener.address()
    }

    /// The clients' inputs for the next tick, with a [`Presence`] for each who has come or gone.
    /// Clients are numbered from 1, which leaves [`PlayerId::FIRST`] for a host who plays.
    pub fn receive(&mut self, now: Duration) -> Inputs {
        self.poll(now);
        let mut inputs = Inputs::default();
        inputs
            .events
            .extend(self.departures.drain(..).map(Into::into));
        for guest in self.guests.values_mut() {
            if let Some(input) = guest.inputs.take(self.tick_rate) {
                let player = guest.player;
                inputs.players.insert(player, input);
                inputs.events.extend(
                    guest
                        .greeting
                        .take()
                        .map(|change| Presence { player, change }.into()),
                );
            }
        }
        inputs
    }

    /// Call it after each tick. It sends what has changed, however that came about, when an update
    /// is due.
    ///
    /// # Errors
    /// If the state holds a type that its game has not declared, or is too large to send.
    pub fn publish(&mut self, sim: &Simulation) -> Result<(), NetError> {
        if self.last_hash.is_some() {
            return Ok(());
        }
        self.tick_rate = sim.tick_rate();
        self.listener.set_rate(protocol::allowance(self.tick_rate));
        self.updates.hear(sim);
        self.ticks += 1;
        if self.ticks
            < self
                .tick_rate
                .div_ceil(self.settings.updates_per_second.max(1))
        {
            return Ok(());
        }
        let ticks = u64::from(std::mem::take(&mut self.ticks));
        let share = u64::from(self.settings.bytes_per_second) * ticks / u64::from(self.tick_rate);
        self.record(sim)?;
        for (&id, guest) in &mut self.guests {
            let sent = self.listener.traffic(id).sent;
            if guest.progress.is_due(self.updates.version(), sent, share) {
                let (channel, update) =
                    self.updates
                        .make(&mut guest.progress, guest.inputs.applied, false)?;
                self.listener
                    .send(id, channel, &Packet::Update(update).to_bytes());
            } else if self.listener.is_delivered(id) {
                continue;
            }
            self.listener.flush(id);
        }
        Ok(())
    }

    /// Keeps the calls up while no ticks are run. [`Self::receive`] does this too.
    pub fn poll(&mut self, now: Duration) {
        let mut refused = Vec::new();
        for (id, heard) in self.listener.poll(now) {
            let refusal = match heard {
                _ if refused.contains(&id) => None,
                Heard::Message(message) => self.take_in(id, &message).err(),
                Heard::Violation(violation) => Some(Refusal::Violation(violation)),
                Heard::HungUp => {
                    self.remove(id, PresenceChange::Quit);
                    None
                }
                Heard::Silence | Heard::Busy => {
                    self.remove(id, PresenceChange::TimedOut);
                    None
                }
            };
            if let Some(refusal) = refusal {
                self.refuse(id, refusal);
                refused.push(id);
            }
        }
        if self.last_hash.is_some()
            && now
                >= *self
                    .deadline
                    .get_or_insert(now.saturating_add(self.settings.timeout))
        {
            self.guests.clear();
        }
    }

    /// Ends the game, and sends every client this final state. Go on [polling](Self::poll) until
    /// the [status](Self::status) is [`Status::Ended`], which takes at most the timeout.
    ///
    /// # Errors
    /// As for [`Self::publish`].
    pub fn close(&mut self, sim: &Simulation) -> Result<(), NetError> {
        if self.last_hash.is_none() {
            self.record(sim)?;
            self.last_hash = Some(sim.hash());
            let ids: Vec<_> = self.guests.keys().copied().collect();
            ids.into_iter().try_for_each(|id| self.see_off(id))?;
        }
        Ok(())
    }

    /// Turns a client out. They can join again, since they have the key.
    pub fn kick(&mut self, player: PlayerId) {
        if let Some(id) = self.call_of(player) {
            self.refuse(id, Refusal::Kicked);
        }
    }

    /// How it stands. It never waits for anyone.
    pub fn status(&self) -> Status {
        match self.last_hash {
            None => Status::Playing,
            Some(_) if self.guests.is_empty() => Status::Ended,
            Some(_) => Status::Ending,
        }
    }

    /// Who is connected, and the bytes of their connection.
    pub fn clients(&self) -> impl Iterator<Item = (PlayerId, Traffic)> {
        self.guests
            .iter()
            .map(|(id, guest)| (guest.player, self.listener.traffic(*id)))
    }

    /// The most clients that have been connected at once.
    pub fn peak_clients(&self) -> usize {
        self.peak
    }

    fn record(&mut self, sim: &Simulation) -> Result<(), NetError> {
        let bases = self.guests.values().map(|guest| guest.progress.base());
        Ok(self
            .updates
            .record(sim, bases.filter(|base| *base > 0).min())?)
    }

    fn call_of(&self, player: PlayerId) -> Option<CallId> {
        let (id, _) = self
            .guests
            .iter()
            .find(|(_, guest)| guest.player == player)?;
        Some(*id)
    }

    fn take_in(&mut self, id: CallId, message: &[u8]) -> Result<(), Refusal> {
        let packet = protocol::read(message).map_err(Refusal::Violation)?;
        match (packet, self.guests.get_mut(&id)) {
            (Packet::Hello(hello), None) => self.admit(id, &hello),
            (Packet::Controls(controls), Some(guest))
                if controls.version <= self.updates.version() =>
            {
                guest.progress.acknowledged = guest.progress.acknowledged.max(controls.version);
                guest
                    .inputs
                    .add(controls, self.tick_rate)
                    .map_err(Refusal::Violation)
            }
            _ => Err(Refusal::Violation(Violation::Malformed)),
        }
    }

    fn admit(&mut self, id: CallId, hello: &Hello) -> Result<(), Refusal> {
        self.hello.admit(hello)?;
        let earlier_call = self
            .roster
            .player(hello.identity)
            .and_then(|player| self.call_of(player));
        if earlier_call.is_none() && self.guests.len() >= self.settings.max_clients {
            return Err(Refusal::Full);
        }
        let is_present = |player| self.guests.values().any(|guest| guest.player == player);
        let (player, is_known) = self.roster.enter(hello.identity, is_present);
        let mut guest = Guest {
            player,
            inputs: InputBuffer::default(),
            progress: Progress::default(),
            greeting: Some(if is_known {
                PresenceChange::Returned
            } else {
                PresenceChange::Arrived
            }),
        };
        if let Some((call, earlier)) = earlier_call.and_then(|call| self.guests.remove_entry(&call))
        {
            // They stay in the game meanwhile.
            guest.inputs.last = earlier.inputs.last;
            guest.greeting = earlier.greeting.or(guest.greeting);
            self.refuse(call, Refusal::Replaced);
        }
        self.guests.insert(id, guest);
        self.peak = self.peak.max(self.guests.len());
        self.listener
            .send(id, Channel::Sure, &Packet::Welcome(player).to_bytes());
        if let Err(error) = self.see_off(id) {
            log::warn!("{error}");
        }
        Ok(())
    }

    /// Sends a client the final state, if there is one.
    fn see_off(&mut self, id: CallId) -> Result<(), NetError> {
        if let (Some(hash), Some(guest)) = (self.last_hash, self.guests.get_mut(&id)) {
            let (channel, update) =
                self.updates
                    .make(&mut guest.progress, guest.inputs.applied, true)?;
            for packet in [Packet::Update(update), Packet::End(hash)] {
                self.listener.send(id, channel, &packet.to_bytes());
            }
            self.listener.flush(id);
        }
        Ok(())
    }

    fn refuse(&mut self, id: CallId, refusal: Refusal) {
        self.remove(id, PresenceChange::Dropped);
        protocol::refuse(&mut self.listener, id, refusal);
    }

    fn remove(&mut self, id: CallId, change: PresenceChange) {
        let guest = self
            .guests
            .remove(&id)
            .filter(|guest| guest.inputs.last.is_some());
        self.departures.extend(guest.map(|guest| Presence {
            player: guest.player,
            change,
        }));
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("address", &self.address())
            .field("clients", &self.guests.len())
            .finish_non_exhaustive()
    }
}
