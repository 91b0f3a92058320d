//! The end that plays in someone else's simulation.
//!
//! It keeps three. The *confirmed* one is the host's, as last heard. The *predicted* one is that
//! with the inputs since run on top. The *shown* one is that again, with the other players where
//! they really were and with corrections eased in. Each follows the one before by what has changed.

mod interpolation;
mod prediction;

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use glam::Vec2;

use self::interpolation::Interpolation;
use self::prediction::{Prediction, avatar_of};
use super::delta::{self, Delta, Ledger};
use super::hearing::Hearing;
use super::link::{Caller, Channel, Heard};
use super::protocol::{self, Dialler, Packet, Sounds, Update};
use super::squeeze::MAX_STATE_BYTES;
use super::{NetError, Refusal, Secret, Settings, Status, Traffic, Violation};
use crate::game::{Cue, Footprint, Game, Input, PlayerId, Simulation, Trail};
use crate::render::Threads;

/// A correction of more pixels than this is shown at once.
const MAX_EASED: f32 = 48.0;

/// About how many seconds a smaller one takes to show.
const EASING: f32 = 0.06;

/// What a [`Client`] has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClientStats {
    /// Ticks that it has predicted for the first time.
    pub ticks: u64,
    /// Updates that it has taken in.
    pub updates: u64,
    /// How many of those showed its own avatar to be elsewhere than predicted.
    pub corrections: u64,
    /// By how many pixels, in all.
    pub corrected_pixels: f32,
    /// How many ticks it is ahead of the confirmed state just now.
    pub lead: usize,
    /// The bytes of its present connection.
    pub traffic: Traffic,
}

/// Plays in a [`Server`](super::Server)'s game. If the connection breaks it gets back in by itself,
/// as the same player. Dropping it leaves the game.
pub struct Client {
    caller: Caller,
    dialler: Dialler,
    status: Status,
    player: Option<PlayerId>,
    /// Whether the host has answered this call, and not only an earlier one.
    is_welcome: bool,
    ledger: Ledger,
    confirmed: Simulation,
    footprint: Footprint,
    /// The last input that the confirmed state has had, until the prediction starts from that.
    applied: Option<u32>,
    prediction: Prediction,
    shown: Simulation,
    trail: Trail,
    interpolation: Interpolation,
    /// How far the avatar is shown from where it is predicted to be.
    offset: Vec2,
    hearing: Hearing,
    stats: ClientStats,
}

impl Client {
    /// Begins to join the host at `address`. The game's setup is not run: the host sends its state.
    ///
    /// # Errors
    /// If no socket can be opened.
    pub fn join(
        address: SocketAddr,
        key: &Secret,
        game: &Game,
        settings: Settings,
    ) -> Result<Self, NetError> {
        let blank = Simulation::blank(game);
        let dialler = Dialler::new(address, key, game, false, &settings);
        Ok(Self {
            caller: dialler.call()?,
            dialler,
            status: Status::Connecting,
            player: None,
            is_welcome: false,
            ledger: Ledger::default(),
            confirmed: blank.clone(),
            footprint: Footprint::default(),
            applied: None,
            prediction: Prediction::new(blank.clone()),
            shown: blank,
            trail: Trail::default(),
            interpolation: Interpolation::default(),
            offset: Vec2::ZERO,
            hearing: Hearing::default(),
            stats: ClientStats::default(),
        })
    }

    /// Call it at the [tick rate](Simulation::tick_rate). It takes in what the host has sent, and
    /// while [playing](Status::Playing) runs a tick with `input` and sends that to the host.
    ///
    /// # Errors
    /// If the host does not answer, turns this player away, is lost, or sends a state that this game
    /// cannot take in. It has then [ended](Status::Ended).
    pub fn step(&mut self, input: &Input, now: Duration) -> Result<(), NetError> {
        self.hearing.cues.clear();
        let mut heard = self.caller.poll(now).into_iter();
        heard
            .try_for_each(|heard| self.take_in(heard))
            .inspect_err(|_| self.leave())?;
        let Some(player) = self.player.filter(|_| self.status == Status::Playing) else {
            return Ok(());
        };
        if let Some(applied) = self.applied.take() {
            let moved =
                self.prediction
                    .correct(&self.confirmed, applied, player, &mut self.hearing);
            if let Some(moved) = moved.filter(|moved| *moved != Vec2::ZERO) {
                self.stats.corrections += 1;
                self.stats.corrected_pixels += moved.length();
                self.offset = Some(self.offset - moved)
                    .filter(|offset| offset.length() <= MAX_EASED)
                    .unwrap_or_default();
            }
        }
        self.stats.ticks += u64::from(self.prediction.advance(player, input, &mut self.hearing));
        let controls = Packet::Controls(self.prediction.controls(self.ledger.version()));
        self.caller.send(Channel::Quick, &controls.to_bytes());
        self.caller.flush();
        self.shown.follow(&self.prediction.sim, &mut self.trail);
        self.interpolation.advance(&mut self.shown);
        self.ease(player);
        Ok(())
    }

    /// Leaves the game.
    pub fn leave(&mut self) {
        self.caller.hang_up();
        self.status = Status::Ended;
    }

    /// How it stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Which player it is, once the host has said.
    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }

    /// What to show: the predicted game, with the other players interpolated. Once it has ended,
    /// this is the confirmed state.
    pub fn sim(&self) -> &Simulation {
        if self.status == Status::Ended {
            &self.confirmed
        } else {
            &self.shown
        }
    }

    /// The host's state, as last heard. If the host has ended the game, it is the final one.
    pub fn confirmed(&self) -> &Simulation {
        &self.confirmed
    }

    /// What the last step asks of the speakers. Play these, and not a simulation's own.
    pub fn cues(&self) -> &[Cue] {
        &self.hearing.cues
    }

    /// What it has done so far.
    pub fn stats(&self) -> ClientStats {
        ClientStats {
            lead: self.prediction.lead(),
            traffic: self.caller.traffic(),
            ..self.stats
        }
    }

    /// Sets which threads may help with the predicted ticks.
    pub fn set_threads(&mut self, threads: Threads) {
        self.prediction.sim.set_threads(threads);
    }

    fn take_in(&mut self, heard: Heard) -> Result<(), NetError> {
        let message = match heard {
            _ if self.status == Status::Ended => return Ok(()),
            Heard::Message(message) => message,
            Heard::Violation(violation) => return Err(violation.into()),
            Heard::Busy => return Err(NetError::Refused(Refusal::Full)),
            Heard::HungUp | Heard::Silence => return self.call_again(),
        };
        match protocol::read(&message)? {
            Packet::Refused(refusal) => return Err(NetError::Refused(refusal)),
            Packet::Welcome(player) => (self.player, self.is_welcome) = (Some(player), true),
            Packet::Update(update) if self.is_welcome => self.update(&update)?,
            Packet::End(hash) if hash == self.confirmed.hash() => self.leave(),
            Packet::End(_) => return Err(NetError::Desync(self.confirmed.tick())),
            _ => return Err(Violation::Malformed.into()),
        }
        Ok(())
    }

    fn call_again(&mut self) -> Result<(), NetError> {
        let host = self.caller.host();
        if !std::mem::take(&mut self.is_welcome) {
            return Err(self
                .player
                .map_or(NetError::NoAnswer(host), |_| NetError::Lost(host)));
        }
        self.caller = self.dialler.call_again()?;
        self.status = Status::Connecting;
        self.ledger.start_over();
        self.prediction.forget();
        Ok(())
    }

    fn update(&mut self, update: &Update) -> Result<(), NetError> {
        let Some(unheard) = update
            .version
            .checked_sub(self.ledger.version())
            .filter(|newer| *newer > 0)
        else {
            return Ok(());
        };
        let Delta { parts, aside } = delta::read(&self.ledger, update.base, &update.delta)?;
        let sounds = match aside[..] {
            [] => Sounds::new(),
            _ => protocol::read(&aside)?,
        };
        let changes = parts.iter().map(|(part, bytes)| (*part, &**bytes));
        self.confirmed.unpack_parts(changes, &mut self.footprint)?;
        self.ledger.write(update.version, parts);
        self.ledger.forget_before(update.base);
        if self.ledger.bytes() > MAX_STATE_BYTES {
            return Err(Violation::Oversized.into());
        }
        for (_, cue) in sounds.iter().filter(|(age, _)| u64::from(*age) < unheard) {
            self.hearing.confirm(cue);
        }
        self.hearing.expire(&self.confirmed);
        self.interpolation
            .record(&self.confirmed, self.player.unwrap_or_default());
        (self.applied, self.status) = (Some(update.applied), Status::Playing);
        self.stats.updates += 1;
        Ok(())
    }

    /// Shows the avatar, and a camera that follows it, part of the way back to where they were.
    fn ease(&mut self, player: PlayerId) {
        self.offset *= EASING / (EASING + self.shown.dt());
        let Some((avatar, _)) =
            avatar_of(&self.shown, player).filter(|_| self.offset.length() > 0.25)
        else {
            return self.offset = Vec2::ZERO;
        };
        self.shown[avatar].position += self.offset;
        let camera = self
            .shown
            .player_mut(player)
            .and_then(|player| player.camera.as_mut());
        if let Some(camera) = camera.filter(|camera| camera.target == Some(avatar)) {
            camera.position += self.offset;
        }
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("status", &self.status)
            .field("player", &self.player)
            .finish_non_exhaustive()
    }
}
