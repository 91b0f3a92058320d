//! Every reader of messages, given real ones that were damaged inside their seals.
//! `REPAINT_FUZZ_ROUNDS` makes the run longer.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{Read, Write};
use std::net::SocketAddr;
use std::time::Duration;

use fastrand::Rng;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use repaint::game::prelude::*;
use repaint::net::{Client, Peer, Secret, Settings, Status};
use serde_bytes::ByteBuf;

use crate::link::{CallId, Caller, Channel, Heard, Limits, Listener};
use crate::relay::{Weather, any_port};
use crate::table::{KEY, TICK, Table};
use crate::yard::{self, wander};

thread_local! {
    /// The largest block that this thread has asked for.
    static GREEDIEST: Cell<usize> = const { Cell::new(0) };
}

struct Measuring;

// SAFETY: every request is handed on, unchanged, to the system's allocator.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Measuring {
    unsafe fn dealloc(&self, start: *mut u8, shape: Layout) {
        // SAFETY: it came from `System`, with this layout.
        unsafe { System.dealloc(start, shape) }
    }

    unsafe fn alloc(&self, shape: Layout) -> *mut u8 {
        GREEDIEST.with(|most| most.set(shape.size().max(most.get())));
        // SAFETY: the caller vouches for the layout.
        unsafe { System.alloc(shape) }
    }
}

#[global_allocator]
static MEASURING: Measuring = Measuring;

/// Runs the rounds, each of which tells whether the damage was noticed.
fn fuzz(mut round: impl FnMut(Rng) -> bool) {
    let rounds = std::env::var("REPAINT_FUZZ_ROUNDS").map_or(150, |count| count.parse().unwrap());
    let mut noticed = 0;
    for seed in 0..rounds {
        println!("seed {seed}");
        noticed += u64::from(round(Rng::with_seed(seed)));
        assert!(
            GREEDIEST.get() < 8 << 20,
            "{} bytes were asked for at once",
            GREEDIEST.get()
        );
    }
    assert!(
        noticed > rounds / 3,
        "only {noticed} of {rounds} rounds were cut short"
    );
}

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    const HUGE: [&[u8]; 6] = [
        b"\xdd\x7f\xff\xff\xff",
        b"\xdf\xff\xff\xff\xff",
        b"\xc6\xff\xff\xff\xf0",
        b"\xce\x7f\xff\xff\xff",
        b"\xca\x7f\xc0\0\0",
        b"\xcf\xff\xff\xff\xff\xff\xff\xff\xff",
    ];
    if bytes.is_empty() {
        return;
    }
    // Small numbers are mostly counts, lengths and handles, where damage goes furthest.
    let places = [(); 6].map(|()| rng.usize(..bytes.len()));
    let small = places
        .into_iter()
        .find(|place| bytes[*place] < 32 || bytes[*place] >> 5 == 4);
    let place = small.filter(|_| rng.u8(..4) > 0).unwrap_or(places[0]);
    match rng.u8(..10) {
        0 => bytes.truncate(place),
        1..=3 => _ = bytes.splice(place..=place, HUGE[rng.usize(..HUGE.len())].iter().copied()),
        4..=5 => bytes[place] = rng.u8(..),
        _ => bytes[place] ^= 1 << rng.u8(..5),
    }
}

/// The messages that hold something squeezed or wrapped.
#[derive(Serialize, Deserialize)]
enum Wrapper {
    #[serde(rename = "u")]
    Update((u64, u64, u32, ByteBuf)),
    Start(u8, ByteBuf),
    Finish(ByteBuf),
    #[serde(rename = "r")]
    Rollback(ByteBuf),
}

fn damage_within(message: &mut Vec<u8>, rng: &mut Rng) {
    let Some(mut wrapper) = rmp_serde::from_slice(message)
        .ok()
        .filter(|_| rng.u8(..5) > 0)
    else {
        return damage(message, rng);
    };
    match &mut wrapper {
        Wrapper::Rollback(inner) => damage(inner, rng),
        Wrapper::Update((.., delta)) => {
            let [mut bits, mut literals]: [ByteBuf; 2] = rmp_serde::from_slice(delta).unwrap();
            if rng.bool() || !damage_squeezed(&mut literals, rng) {
                damage(&mut bits, rng);
            }
            *delta = rmp_serde::to_vec(&[bits, literals]).unwrap().into();
        }
        Wrapper::Start(_, state) | Wrapper::Finish(state) => assert!(damage_squeezed(state, rng)),
    }
    *message = rmp_serde::to_vec(&wrapper).unwrap();
}

/// Tells whether it could, which it cannot where the bytes repeat from an earlier state.
fn damage_squeezed(squeezed: &mut ByteBuf, rng: &mut Rng) -> bool {
    let mut plain = Vec::new();
    if DeflateDecoder::new(&squeezed[..])
        .read_to_end(&mut plain)
        .is_err()
    {
        return false;
    }
    damage(&mut plain, rng);
    let mut encoder = DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&plain).unwrap();
    *squeezed = encoder.finish().unwrap().into();
    true
}

/// Stands between a caller and a host, with the key, and damages some of what goes one way.
struct Meddler {
    listener: Listener,
    call: Option<CallId>,
    caller: Caller,
    targets_host: bool,
    /// How many messages it lets by first.
    spared: u32,
    rng: Rng,
}

impl Meddler {
    fn new(host: SocketAddr, targets_host: bool, mut rng: Rng) -> Self {
        let timeout = Duration::from_secs(60);
        let limits = Limits {
            calls: 1,
            message_bytes: 1 << 20,
            per_second: 9999,
            timeout,
        };
        Self {
            listener: Listener::bind(any_port(), &KEY, limits).unwrap(),
            call: None,
            caller: Caller::dial(host, &KEY, [timeout; 2]).unwrap(),
            targets_host,
            spared: rng.u32(..6).pow(2),
            rng,
        }
    }

    fn pump(&mut self, now: Duration) {
        for (id, heard) in self.listener.poll(now) {
            self.call = Some(id);
            if let Some(message) = self.pass(heard, true) {
                self.caller.send(Channel::Sure, &message);
            }
        }
        for heard in self.caller.poll(now) {
            if let Some((message, id)) = self.pass(heard, false).zip(self.call) {
                self.listener.send(id, Channel::Sure, &message);
            }
        }
        self.caller.flush();
        self.call.inspect(|id| self.listener.flush(*id));
    }

    fn pass(&mut self, heard: Heard, is_for_host: bool) -> Option<Vec<u8>> {
        let Heard::Message(mut message) = heard else {
            return None;
        };
        if is_for_host == self.targets_host {
            if self.spared == 0 && self.rng.bool() {
                damage_within(&mut message, &mut self.rng);
            }
            self.spared = self.spared.saturating_sub(1);
        }
        Some(message)
    }
}

/// One client behind a meddler, until either end has had enough.
fn meddle_with_client(table: &mut Table, targets_host: bool, rng: Rng) -> bool {
    let mut meddler = Meddler::new(table.server.address(), targets_host, rng);
    let mut client = Client::join(
        meddler.listener.address(),
        &table.key,
        table.sim.game(),
        Settings::default(),
    )
    .unwrap();
    let (mut view, mut scene) = View::with_scene(table.sim.game());
    (0..100).any(|tick| {
        table.tick();
        meddler.pump(table.now);
        let stepped = client.step(&wander(tick, PlayerId(1)).pointing(Vec2::ONE), table.now);
        view.show(client.sim(), &mut scene);
        stepped.is_err()
    })
}

#[test]
fn a_server_survives_any_message() {
    let mut table = Table::new(&yard::with_coins(1));
    table.join(Weather::CLEAR);
    fuzz(|rng| {
        table.sim.restart();
        meddle_with_client(&mut table, true, rng)
    });
    table.close([0]);
}

#[test]
fn a_client_survives_any_message() {
    fuzz(|rng| meddle_with_client(&mut Table::new(&yard::with_coins(1)), false, rng));
}

#[test]
fn a_peer_survives_any_message() {
    let game = yard::with_coins(1);
    fuzz(|mut rng| {
        let key = Secret::from(KEY);
        let mut host = Peer::host(
            any_port(),
            &key,
            game.start(0).unwrap(),
            Settings::default(),
        )
        .unwrap();
        let mut meddler = Meddler::new(host.address(), rng.bool(), rng);
        let mut guest =
            Peer::join(meddler.listener.address(), &key, &game, Settings::default()).unwrap();
        host.end_when(|sim| sim.tick() >= 20);
        (0..100).any(|tick| {
            meddler.pump(TICK * tick);
            [&mut host, &mut guest].into_iter().any(|peer| {
                peer.step(&wander(u64::from(tick) * 5, peer.player()), TICK * tick)
                    .is_err()
            })
        })
    });
}

#[test]
fn a_link_survives_any_payload() {
    // A whole message sent for sure, the first piece of a quick one, and an acknowledgement.
    const PACKETS: [&[u8]; 3] = [
        &[0, 1, 0, 0, 1, 0, 3, 0, 7, 7],
        &[1, 2, 1, 0, 1, 8, 1, 5, 2, 0, 0, 0, 7, 7],
        &[4, 3, 9, 2, 1, 1, 1],
    ];
    fuzz(|mut rng| {
        let mut table = Table::new(&Game::new("void", [1, 1]));
        let mut caller =
            Caller::dial(table.server.address(), &KEY, [Duration::from_secs(9); 2]).unwrap();
        let was_refused = (0..40).any(|_| {
            let mut packet = PACKETS[rng.usize(..3)].to_vec();
            damage(&mut packet, &mut rng);
            caller.send_payload(&[&(packet.len() as u16).to_le_bytes(), &packet[..]].concat());
            table.tick();
            !caller.poll(table.now).is_empty()
        });
        assert_eq!(
            (table.server.status(), table.server.peak_clients()),
            (Status::Playing, 0)
        );
        was_refused
    });
}
