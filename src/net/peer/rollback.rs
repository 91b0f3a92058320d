//! Doing what ggrs asks.
//!
//! ggrs would have the state saved at every frame. It is enough to keep the inputs, and one
//! simulation that runs only those that are certain: going back is following that one again.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use ggrs::{
    DesyncDetection, Frame, GgrsError, GgrsEvent, GgrsRequest, Message, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};

use super::PeerStats;
use super::input::PackedInput;
use super::socket::{Body, Socket, screen};
use crate::game::{Digest, Input, Inputs, PlayerId, Simulation, Trail};
use crate::net::hearing::Hearing;
use crate::net::link::Channel;
use crate::net::{NetError, Violation, protocol};

const MAX_INPUT_DELAY: u8 = 8;

/// How many ticks a peer runs past the last that is certain, before it waits.
const MAX_GUESSED: usize = 20;

/// Every so many ticks the peers compare hashes.
const CHECK_EVERY: Frame = 30;

/// A peer that is ahead of the other waits one step in so many.
const YIELD_EVERY: u64 = 10;

struct Types;

impl ggrs::Config for Types {
    type Input = PackedInput;
    type InputPredictor = PackedInput;
    type State = ();
    type Address = ();
}

/// What the two peers play.
pub(super) struct Course {
    pub confirmed: Simulation,
    pub predicted: Simulation,
    pub hearing: Hearing,
    pub stats: PeerStats,
    /// Says of a confirmed state that it is the last.
    pub is_last: Box<dyn Fn(&Simulation) -> bool>,
}

pub(super) struct Rollback {
    session: P2PSession<Types>,
    player: PlayerId,
    incoming: Sender<Message>,
    outgoing: Receiver<Message>,
    /// The last message with inputs, which holds all that the other peer may lack.
    last_inputs: Option<Vec<u8>>,
    trail: Trail,
    digest: Digest,
    /// The frame that the confirmed state is at, and the inputs from there on.
    certain: Frame,
    inputs: VecDeque<Inputs>,
    /// The last frame that was given an input, and what has been pressed since without one.
    fed: Option<Frame>,
    unfed: Input,
    steps: u64,
}

impl Rollback {
    pub fn new(player: PlayerId, tick_rate: u32, input_delay: u8) -> Self {
        let ((incoming, received), (sent, outgoing)) = (channel(), channel());
        let socket = Socket {
            outgoing: sent,
            incoming: received,
        };
        // The link notices a silence, by the time that is passed in.
        let never = Duration::from_secs(u32::MAX.into());
        let start = || -> Result<_, GgrsError> {
            SessionBuilder::new()
                .with_fps(tick_rate as usize)?
                .with_input_delay(input_delay.min(MAX_INPUT_DELAY).into())
                .with_max_prediction_window(MAX_GUESSED)
                .with_desync_detection_mode(DesyncDetection::On {
                    interval: CHECK_EVERY as u32,
                })
                .with_disconnect_timeout(never)
                .add_player(PlayerType::Local, player.0.into())?
                .add_player(PlayerType::Remote(()), (1 - player.0).into())?
                .start_p2p_session(socket)
        };
        Self {
            session: start().expect("there are two players, and a tick rate"),
            player,
            incoming,
            outgoing,
            last_inputs: None,
            trail: Trail::default(),
            digest: Digest::default(),
            certain: 0,
            inputs: VecDeque::new(),
            fed: None,
            unfed: Input::default(),
            steps: 0,
        }
    }

    pub fn is_running(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    pub fn receive(&mut self, message: &[u8]) -> Result<(), Violation> {
        if let Some(message) = screen(message, self.session.current_frame())? {
            _ = self.incoming.send(message);
        }
        Ok(())
    }

    /// What there is to send after a step. ggrs makes up for a loss only after a wait by the wall
    /// clock, so its handshake is sent for sure, and its inputs in every step.
    pub fn messages(&mut self) -> Vec<(Channel, Vec<u8>)> {
        let mut messages = Vec::new();
        for message in self
            .outgoing
            .try_iter()
            .map(|message| protocol::write(&message))
        {
            match Body::of(&message) {
                Ok(Body::SyncRequest(_) | Body::SyncReply(_)) => {
                    messages.push((Channel::Sure, message))
                }
                Ok(Body::Input { .. }) => self.last_inputs = Some(message),
                _ => messages.push((Channel::Quick, message)),
            }
        }
        messages.extend(
            self.last_inputs
                .clone()
                .map(|message| (Channel::Quick, message)),
        );
        messages
    }

    /// Runs a new tick if it may, having first put right those that it guessed wrong.
    pub fn step(&mut self, input: &Input, course: &mut Course) -> Result<(), NetError> {
        self.session.poll_remote_clients();
        if !self.is_running() || (course.is_last)(&course.confirmed) {
            return Ok(());
        }
        self.steps += 1;
        let frame = self.session.current_frame();
        let yields = self.session.frames_ahead() > 1 && self.steps.is_multiple_of(YIELD_EVERY);
        let input = self.with_unfed(input);
        if yields || self.fed.replace(frame) == Some(frame) {
            self.unfed = input.clone();
        }
        if !yields {
            let fed = self
                .session
                .add_local_input(self.player.0.into(), PackedInput::new(&input));
            let requests = fed.and_then(|()| self.session.advance_frame());
            for request in requests.expect("the session is running, and has this player's input") {
                self.carry_out(request, frame, course);
            }
            self.confirm(course)?;
        }
        course.stats.waits += u64::from(self.session.current_frame() == frame);
        let first_tick = course.confirmed.tick().wrapping_sub(self.certain as u64);
        self.session.events().try_for_each(|event| match event {
            GgrsEvent::DesyncDetected { frame, .. } => {
                Err(NetError::Desync(first_tick.wrapping_add(frame as u64)))
            }
            _ => Ok(()),
        })
    }

    /// So that a short press is not lost in a step that runs no tick.
    fn with_unfed(&mut self, input: &Input) -> Input {
        let (unfed, mut input) = (std::mem::take(&mut self.unfed), input.clone());
        for control in unfed.held {
            if !input.held.contains(&control) {
                input.held.push(control);
            }
        }
        input.typed = unfed.typed.chars().chain(input.typed.chars()).collect();
        input.wheel += unfed.wheel;
        input.tamed()
    }

    fn carry_out(&mut self, request: GgrsRequest<Types>, newest: Frame, course: &mut Course) {
        let run = |inputs: &Inputs, is_new, course: &mut Course| {
            // A guess may fail where the real tick does not.
            _ = course.predicted.step(inputs);
            course.hearing.foresee(&course.predicted, is_new);
            course.stats.ticks += u64::from(is_new);
            course.stats.repeated_ticks += u64::from(!is_new);
        };
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let hash =
                    (frame % CHECK_EVERY == 0).then(|| self.digest.whole(&course.predicted).into());
                cell.save(frame, Some(()), hash);
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                course.stats.rollbacks += 1;
                course.predicted.follow(&course.confirmed, &mut self.trail);
                course.hearing.rewind();
                self.inputs.truncate((frame - self.certain).max(0) as usize);
                self.inputs
                    .iter()
                    .for_each(|inputs| run(inputs, false, course));
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let players = (0..)
                    .map(PlayerId)
                    .zip(inputs.iter().map(|(input, _)| input.unpack()));
                let inputs = players.collect();
                run(
                    &inputs,
                    self.certain + self.inputs.len() as Frame == newest,
                    course,
                );
                self.inputs.push_back(inputs);
            }
        }
    }

    /// Runs the ticks for which both players' inputs have come.
    fn confirm(&mut self, course: &mut Course) -> Result<(), NetError> {
        while self.certain <= self.session.confirmed_frame()
            && !(course.is_last)(&course.confirmed)
            && let Some(inputs) = self.inputs.pop_front()
        {
            self.certain += 1;
            course.confirmed.step(&inputs)?;
            course
                .confirmed
                .cues()
                .iter()
                .for_each(|cue| course.hearing.confirm(cue));
        }
        course.hearing.expire(&course.confirmed);
        Ok(())
    }
}
