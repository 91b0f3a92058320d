//! A server and its clients in one thread, in simulated time.

use std::time::Duration;

use repaint::game::prelude::*;
use repaint::net::{Client, NetError, Secret, Server, Settings, Status};

use crate::relay::{Relay, Weather, any_port};

pub const KEY: [u8; 32] = [7; 32];
pub const TICK: Duration = Duration::from_nanos(16_666_667);

pub struct Seat {
    pub client: Client,
    pub relay: Relay,
    /// What it holds, unless it has a pilot.
    pub input: Input,
    pub pilot: Option<Pilot>,
    pub sounds: Vec<Name>,
    pub error: Option<NetError>,
}

impl Seat {
    pub fn player(&self) -> PlayerId {
        self.client.player().unwrap()
    }

    pub fn step(&mut self, now: Duration) {
        let input = match (&mut self.pilot, self.client.player()) {
            (Some(pilot), Some(player)) => pilot(self.client.sim(), player),
            _ => self.input.clone(),
        };
        self.relay.pump(now);
        if let Err(error) = self.client.step(&input, now) {
            self.error = Some(error);
        }
        self.relay.pump(now);
        self.sounds
            .extend(self.client.cues().iter().map(|cue| cue.sound.clone()));
    }

    pub fn complaint(&self) -> String {
        self.error.as_ref().expect("it has not failed").to_string()
    }
}

pub struct Table {
    pub key: Secret,
    pub sim: Simulation,
    pub server: Server,
    pub seats: Vec<Seat>,
    pub now: Duration,
    /// For the next tick.
    pub events: Vec<Message>,
    /// Of every tick.
    pub inputs: Vec<Inputs>,
}

impl Table {
    pub fn new(game: &Game) -> Self {
        Self::with(game, Settings::default())
    }

    pub fn with(game: &Game, settings: Settings) -> Self {
        let (key, sim) = (Secret::from(KEY), game.start(7).unwrap());
        let server = Server::bind(any_port(), &key, &sim, settings).unwrap();
        Self {
            key,
            sim,
            server,
            seats: Vec::new(),
            now: Duration::ZERO,
            events: Vec::new(),
            inputs: Vec::new(),
        }
    }

    /// Adds a client, and gives its seat's number.
    pub fn dial(
        &mut self,
        game: &Game,
        key: &Secret,
        settings: Settings,
        weather: Weather,
    ) -> usize {
        let relay = Relay::new(self.server.address(), weather, self.seats.len() as u64);
        let client = Client::join(relay.address(), key, game, settings).unwrap();
        self.seats.push(Seat {
            client,
            relay,
            input: Input::default(),
            pilot: None,
            sounds: Vec::new(),
            error: None,
        });
        self.seats.len() - 1
    }

    /// Adds a client, and waits until it has seen itself in the host's game.
    pub fn join(&mut self, weather: Weather) -> usize {
        self.join_with(Settings::default(), weather)
    }

    pub fn join_with(&mut self, settings: Settings, weather: Weather) -> usize {
        let seat = self.dial(
            &self.sim.game().clone(),
            &self.key.clone(),
            settings,
            weather,
        );
        self.until("it has joined", |table| {
            let client = &table.seats[seat].client;
            client
                .player()
                .is_some_and(|player| client.confirmed().player(player).is_some())
        });
        seat
    }

    /// Adds a client that plays by itself.
    pub fn join_piloted(&mut self, weather: Weather) -> usize {
        let seat = self.join(weather);
        self.seats[seat].pilot = self.sim.game().pilot();
        seat
    }

    pub fn tick(&mut self) {
        self.now += TICK;
        if self.server.status() == Status::Playing {
            let mut inputs = self.server.receive(self.now);
            inputs.events.append(&mut self.events);
            self.sim.step(&inputs).unwrap();
            self.server.publish(&self.sim).unwrap();
            self.inputs.push(inputs);
        } else {
            self.server.poll(self.now);
        }
        self.seats.iter_mut().for_each(|seat| seat.step(self.now));
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        for _ in 0..1500 {
            if holds(self) {
                return;
            }
            self.tick();
        }
        let errors: Vec<_> = self.seats.iter().map(|seat| &seat.error).collect();
        panic!("waited in vain until {what}: {errors:?}");
    }

    /// Ends the game, and checks that these clients end with the host's state.
    #[track_caller]
    pub fn close(&mut self, seats: impl IntoIterator<Item = usize>) {
        self.server.close(&self.sim).unwrap();
        self.until("the server has ended", |table| {
            table.server.status() == Status::Ended
        });
        for seat in seats.into_iter().map(|seat| &self.seats[seat]) {
            assert!(seat.error.is_none(), "{}", seat.complaint());
            assert_eq!(seat.client.status(), Status::Ended);
            assert_eq!(seat.client.sim().hash(), self.sim.hash());
        }
    }
}
