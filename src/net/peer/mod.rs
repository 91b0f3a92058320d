//! Two players who each run the whole game.

mod end;
mod input;
mod rollback;
mod socket;

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use serde_bytes::ByteBuf;

use self::end::End;
use self::rollback::{Course, Rollback};
use super::hearing::Hearing;
use super::link::{Channel, Heard, Limits, MAX_MESSAGE_BYTES};
use super::protocol::{self, Dialler, Hello, Packet};
use super::squeeze::{expand, squeeze};
use super::{NetError, Refusal, Secret, Settings, Status, Traffic, Violation};
use crate::game::{Cue, Game, Input, PlayerId, Simulation, Snapshot};
use crate::render::Threads;

/// The other peer's call, and some more so that latecomers can be told that the game is full.
const CALLS: usize = 4;

/// What a [`Peer`] has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PeerStats {
    /// Ticks that it has run for the first time.
    pub ticks: u64,
    /// How often it guessed wrong, and went back.
    pub rollbacks: u64,
    /// Ticks that it ran again for that.
    pub repeated_ticks: u64,
    /// Steps in which it waited for the other peer.
    pub waits: u64,
    /// The bytes of its connection.
    pub traffic: Traffic,
}

/// One of two players who exchange only their inputs. Each shows its own input at once, guesses the
/// other's, and goes back when that turns out wrong. They compare hashes as they go, and at the end.
///
/// Nothing but the two inputs reaches the simulation, and both must run the very same game.
pub struct Peer {
    end: End,
    settings: Settings,
    course: Course,
    /// There is none until the two have met.
    rollback: Option<Rollback>,
    /// When it was first stepped.
    since: Option<Duration>,
    /// The state that the other has finished with.
    their_last: Option<Simulation>,
    /// Once it has said its last word: until when it waits for that to arrive.
    deadline: Option<Duration>,
    /// What is reported then.
    desync: Option<u64>,
    has_ended: bool,
    threads: Threads,
}

impl Peer {
    /// Waits at `address` for one peer with `key`, for up to [`Settings::wait`], and plays on from
    /// `sim` as [`PlayerId::FIRST`].
    ///
    /// # Errors
    /// If the address cannot be listened on, or the state holds a type that its game has not declared.
    pub fn host(
        address: SocketAddr,
        key: &Secret,
        sim: Simulation,
        settings: Settings,
    ) -> Result<Self, NetError> {
        sim.to_bytes()?;
        let limits = Limits {
            calls: CALLS,
            message_bytes: MAX_MESSAGE_BYTES,
            // The last state comes in some 45 datagrams a tick.
            per_second: 5 * protocol::allowance(sim.tick_rate()),
            timeout: settings.timeout,
        };
        let end = End::Host {
            listener: Box::new(protocol::listen(address, key, limits)?),
            hello: Hello::new(sim.game(), true, &settings.identity),
            partner: None,
        };
        Ok(Self::new(end, sim, settings))
    }

    /// Begins to join the peer at `address`, as the second player. The host sends the first state.
    ///
    /// # Errors
    /// If no socket can be opened.
    pub fn join(
        address: SocketAddr,
        key: &Secret,
        game: &Game,
        settings: Settings,
    ) -> Result<Self, NetError> {
        let caller = Dialler::new(address, key, game, true, &settings).call()?;
        Ok(Self::new(
            End::Guest(Box::new(caller)),
            Simulation::blank(game),
            settings,
        ))
    }

    fn new(end: End, sim: Simulation, settings: Settings) -> Self {
        let course = Course {
            confirmed: sim.clone(),
            predicted: sim,
            hearing: Hearing::default(),
            stats: PeerStats::default(),
            is_last: Box::new(|_| false),
        };
        Self {
            end,
            settings,
            course,
            rollback: None,
            since: None,
            their_last: None,
            deadline: None,
            desync: None,
            has_ended: false,
            threads: Threads::Auto,
        }
    }

    /// Call it at the [tick rate](Simulation::tick_rate) until it has [ended](Status::Ended). It
    /// runs a tick with `input`, unless it must wait for the other peer.
    ///
    /// # Errors
    /// If the other peer does not come or answer, refuses, is lost, breaks the rules or has another state,
    /// or if a tick fails. It has then ended.
    pub fn step(&mut self, input: &Input, now: Duration) -> Result<(), NetError> {
        self.course.hearing.cues.clear();
        if self.has_ended {
            return Ok(());
        }
        let stepped = self.exchange(input, now);
        self.has_ended |= stepped.is_err();
        if self.has_ended {
            self.end.hang_up();
        }
        stepped
    }

    /// Has the game end at the first confirmed state of which this is true. Both peers end with
    /// that state, or with an earlier one at which the other ends it.
    pub fn end_when(&mut self, is_last: impl Fn(&Simulation) -> bool + 'static) {
        self.course.is_last = Box::new(is_last);
    }

    /// Has the game end at the confirmed state. Go on stepping until it has [ended](Status::Ended).
    pub fn leave(&mut self) {
        self.end_when(|_| true);
        if self.rollback.is_none() {
            self.has_ended = true;
            self.end.hang_up();
        }
    }

    /// How it stands.
    pub fn status(&self) -> Status {
        match &self.rollback {
            _ if self.has_ended => Status::Ended,
            _ if self.deadline.is_some() => Status::Ending,
            Some(rollback) if rollback.is_running() => Status::Playing,
            _ => Status::Connecting,
        }
    }

    /// Where the one who hosts listens.
    pub fn address(&self) -> SocketAddr {
        self.end.address()
    }

    /// Which player it is.
    pub fn player(&self) -> PlayerId {
        PlayerId(matches!(self.end, End::Guest(_)).into())
    }

    /// What to show: the game with the other's newest inputs guessed, and in the end the last state.
    pub fn sim(&self) -> &Simulation {
        match self.status() {
            Status::Connecting | Status::Playing => &self.course.predicted,
            Status::Ending | Status::Ended => &self.course.confirmed,
        }
    }

    /// The game as far as both players' inputs are known.
    pub fn confirmed(&self) -> &Simulation {
        &self.course.confirmed
    }

    /// What the last step asks of the speakers. Play these, and not a simulation's own.
    pub fn cues(&self) -> &[Cue] {
        &self.course.hearing.cues
    }

    /// What it has done so far.
    pub fn stats(&self) -> PeerStats {
        self.course.stats
    }

    /// Sets which threads may help with its ticks.
    pub fn set_threads(&mut self, threads: Threads) {
        self.course.confirmed.set_threads(threads.clone());
        self.course.predicted.set_threads(threads.clone());
        self.threads = threads;
    }

    fn exchange(&mut self, input: &Input, now: Duration) -> Result<(), NetError> {
        let mut is_alone = false;
        for heard in self.end.poll(now) {
            match heard {
                Heard::Message(message) => self.take_in(protocol::read(&message)?)?,
                Heard::Violation(violation) => return Err(violation.into()),
                Heard::Busy => return Err(NetError::Refused(Refusal::Full)),
                Heard::HungUp | Heard::Silence => is_alone = true,
            }
        }
        let waited = now.saturating_sub(*self.since.get_or_insert(now));
        if self.status() == Status::Connecting && waited > self.settings.wait {
            return Err(NetError::Alone(self.settings.wait));
        }
        let Some(rollback) = &mut self.rollback else {
            return if is_alone {
                Err(NetError::NoAnswer(self.end.other()))
            } else {
                Ok(())
            };
        };
        match rollback.step(input, &mut self.course) {
            Err(NetError::Desync(tick)) => self.desync = self.desync.or(Some(tick)),
            stepped => stepped?,
        }
        for (channel, message) in rollback.messages() {
            self.end.send(channel, &Packet::Rollback(message.into()));
        }
        if self.deadline.is_none()
            && (self.desync.is_some() || (self.course.is_last)(self.confirmed()))
        {
            let last_word = match self.desync {
                Some(tick) => Packet::Desync(tick),
                None => Packet::Finish(self.squeezed_state()?),
            };
            self.end.send(Channel::Sure, &last_word);
            self.end_when(|_| true);
            self.deadline = Some(now.saturating_add(self.settings.timeout));
        }
        self.end.flush();
        if !is_alone {
            self.course.stats.traffic = self.end.traffic();
        }
        let is_settled =
            (self.their_last.is_some() || self.desync.is_some()) && self.end.is_delivered();
        self.has_ended = is_alone
            || self
                .deadline
                .is_some_and(|deadline| is_settled || now >= deadline);
        if self.has_ended {
            self.conclude()
        } else {
            Ok(())
        }
    }

    fn take_in(&mut self, packet: Packet) -> Result<(), NetError> {
        let is_host = self.player() == PlayerId::FIRST;
        match (packet, &mut self.rollback) {
            (Packet::Refused(refusal), _) => return Err(NetError::Refused(refusal)),
            (Packet::Hello(_), None) if is_host => {
                let start = Packet::Start(self.settings.input_delay, self.squeezed_state()?);
                self.end.send(Channel::Sure, &start);
                self.start(self.settings.input_delay);
            }
            (Packet::Start(input_delay, state), None) if !is_host => {
                self.course.confirmed = self.resume(&state)?;
                self.course.predicted = self.course.confirmed.clone();
                self.start(input_delay);
            }
            (Packet::Rollback(message), Some(rollback)) => rollback.receive(&message)?,
            (Packet::Finish(state), Some(_)) if self.their_last.is_none() => {
                let theirs = self.resume(&state)?;
                let (tick, own) = (
                    theirs.tick(),
                    std::mem::replace(&mut self.course.is_last, Box::new(|_| true)),
                );
                self.end_when(move |sim| sim.tick() >= tick || own(sim));
                self.their_last = Some(theirs);
            }
            (Packet::Desync(tick), Some(_)) => self.desync = Some(tick),
            _ => return Err(Violation::Malformed.into()),
        }
        Ok(())
    }

    fn start(&mut self, input_delay: u8) {
        self.rollback = Some(Rollback::new(
            self.player(),
            self.confirmed().tick_rate(),
            input_delay,
        ));
    }

    /// Settles on the earlier of the two last states. If they are of one tick, they must be the same.
    fn conclude(&mut self) -> Result<(), NetError> {
        if let Some(tick) = self.desync {
            return Err(NetError::Desync(tick));
        }
        let theirs = self
            .their_last
            .take()
            .ok_or(NetError::Lost(self.end.other()))?;
        let own = &mut self.course.confirmed;
        if theirs.tick() == own.tick() && theirs.hash() != own.hash() {
            return Err(NetError::Desync(own.tick()));
        }
        if theirs.tick() < own.tick() {
            *own = theirs;
        }
        Ok(())
    }

    fn squeezed_state(&self) -> Result<ByteBuf, NetError> {
        Ok(squeeze(&[], &self.confirmed().to_bytes()?)?.into())
    }

    fn resume(&self, state: &[u8]) -> Result<Simulation, NetError> {
        let mut sim = self
            .confirmed()
            .game()
            .resume(Snapshot::from_bytes(&expand(&[], state)?)?)?;
        sim.set_threads(self.threads.clone());
        Ok(sim)
    }
}

impl fmt::Debug for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peer")
            .field("status", &self.status())
            .field("player", &self.player())
            .finish_non_exhaustive()
    }
}
