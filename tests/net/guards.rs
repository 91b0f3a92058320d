//! Clients that break the rules, and datagrams from nobody.

use std::time::Duration;

use fastrand::Rng;
use repaint::game::prelude::*;
use serde_bytes::ByteBuf;

use crate::link::{Caller, Channel, Heard};
use crate::relay::{Weather, socket};
use crate::table::{KEY, Table};
use crate::yard::{self, avatar, story};

/// What a client says, written out again.
#[derive(Serialize)]
enum Packet {
    Hello((&'static str, &'static str, &'static str, bool, ByteBuf)),
    #[serde(rename = "c")]
    Controls((u64, u32, Vec<(Input, u8)>)),
    Welcome(u16),
}

/// A client that says whatever it is told to.
struct Rogue {
    caller: Caller,
    heard: Vec<u8>,
}

impl Rogue {
    fn call(table: &mut Table, version: &'static str) -> Self {
        let caller =
            Caller::dial(table.server.address(), &KEY, [Duration::from_secs(60); 2]).unwrap();
        let mut rogue = Self {
            caller,
            heard: Vec::new(),
        };
        rogue.say(&Packet::Hello((
            version,
            "yard",
            "",
            false,
            vec![9; 32].into(),
        )));
        rogue.wait(table, 10);
        rogue
    }

    fn join(table: &mut Table) -> Self {
        let mut rogue = Self::call(table, env!("CARGO_PKG_VERSION"));
        rogue.say(&Packet::Controls((0, 1, vec![(Input::default(), 4)])));
        rogue.wait(table, 10);
        rogue
    }

    fn say(&mut self, packet: &Packet) {
        self.caller
            .send(Channel::Sure, &rmp_serde::to_vec(packet).unwrap());
    }

    fn wait(&mut self, table: &mut Table, ticks: u32) {
        for _ in 0..ticks {
            self.caller.flush();
            table.tick();
            for heard in self.caller.poll(table.now) {
                if let Heard::Message(message) = heard {
                    self.heard = message;
                }
            }
        }
    }

    fn last_heard(&self) -> String {
        String::from_utf8_lossy(&self.heard).into()
    }
}

#[test]
fn a_client_that_breaks_the_rules_is_dropped_and_disturbs_nobody() {
    type Offence = fn(&mut Rogue);
    let offences: [(&str, Offence); 10] = [
        ("Malformed", |rogue| {
            rogue.caller.send(Channel::Quick, b"\xc1 nonsense")
        }),
        ("Malformed", |rogue| rogue.caller.send_payload(&[9, 9, 9])),
        // One of renet's slices, the hundredth of one.
        ("Malformed", |rogue| {
            rogue
                .caller
                .send_payload(&[9, 0, 3, 1, 1, 0, 0x40, 100, 1, 1, 0])
        }),
        ("Malformed", |rogue| rogue.say(&Packet::Welcome(1))),
        ("Malformed", |rogue| {
            rogue.say(&Packet::Hello(("", "", "", false, vec![1; 32].into())))
        }),
        ("Malformed", |rogue| {
            rogue.say(&Packet::Controls((u64::MAX, 9, Vec::new())))
        }),
        ("Malformed", |rogue| {
            rogue.say(&Packet::Controls((
                0,
                u32::MAX,
                vec![(Input::default(), 2)],
            )))
        }),
        ("Oversized", |rogue| {
            rogue.say(&Packet::Controls((0, 9, vec![(Input::default(), 255)])))
        }),
        ("Oversized", |rogue| {
            rogue.caller.send(Channel::Sure, &[0; 20_000])
        }),
        ("TooFrequent", |rogue| {
            (0..2500).for_each(|_| rogue.say(&Packet::Controls((0, 1, Vec::new()))))
        }),
    ];
    let mut table = Table::new(&yard::game());
    table.join_piloted(Weather::CLEAR);
    for (fault, offend) in offences {
        let mut rogue = Rogue::join(&mut table);
        assert_eq!(table.sim.players().count(), 2);
        offend(&mut rogue);
        rogue.wait(&mut table, 5);
        assert!(
            story(&table.sim, PlayerId(2)).ends_with(&["left", "Dropped"]),
            "{fault}"
        );
        assert!(
            rogue.last_heard().ends_with(fault),
            "{fault}: {}",
            rogue.last_heard()
        );
        rogue.wait(&mut table, 70);
        assert!(!rogue.caller.is_connected());
    }
    assert_eq!(story(&table.sim, PlayerId(1)), ["joined", "Arrived"]);
    assert_eq!(table.seats[0].client.stats().corrections, 0);
    table.close([0]);
}

#[test]
fn a_client_moves_only_its_own_player_and_no_faster_than_the_game() {
    let mut table = Table::new(&yard::game());
    table.join(Weather::CLEAR);
    let mut rogue = Rogue::join(&mut table);
    let places =
        |table: &Table| [1, 2].map(|player| avatar(&table.sim, PlayerId(player)).position.x);
    let before = places(&table);
    let mut wild = Input::holding([Key::Right; 40]).pointing(Vec2::NAN);
    wild.screen = Some([0, u32::MAX]);
    for tick in 0..60 {
        rogue.say(&Packet::Controls((
            0,
            5 + tick * 12,
            vec![(wild.clone(), 12)],
        )));
        rogue.wait(&mut table, 1);
    }
    let [bystander, own] = places(&table);
    assert_eq!(bystander, before[0]);
    assert!(
        (100.0..=60.0 * yard::PACE).contains(&(own - before[1])),
        "{own}"
    );
    drop(rogue);
    table.close([0]);
}

#[test]
fn empty_messages_out_of_their_turn_cannot_pile_up() {
    let mut table = Table::new(&yard::game());
    let mut rogue = Rogue::join(&mut table);
    for round in 0..120u32 {
        // 200 of renet's messages, each with a number of four bytes and no length.
        let mut packet = vec![0, 1, 0, 0, 200];
        for number in (0..200).map(|place| 0x8000_1000 + round * 200 + place) {
            packet.extend(number.to_be_bytes().into_iter().chain([0]));
        }
        let length = (packet.len() as u16).to_le_bytes();
        rogue.caller.send_payload(&[&length[..], &packet].concat());
        rogue.wait(&mut table, 1);
    }
    assert!(story(&table.sim, PlayerId(1)).ends_with(&["left", "Dropped"]));
    assert!(rogue.last_heard().ends_with("Oversized"));
}

#[test]
fn another_version_is_told_so() {
    let mut table = Table::new(&yard::game());
    let heard = Rogue::call(&mut table, "0.0.0").last_heard();
    assert!(
        heard.contains("Version") && heard.ends_with(env!("CARGO_PKG_VERSION")),
        "{heard}"
    );
    assert_eq!(table.server.peak_clients(), 0);
}

#[test]
fn datagrams_without_the_key_get_no_answer_and_change_nothing() {
    let mut table = Table::new(&yard::game());
    table.join_piloted(Weather::CLEAR);
    let (stranger, mut rng) = (socket(), Rng::with_seed(1));
    for first in 0..=u8::MAX {
        for length in [0, 16, 17, 24, 40, 1077] {
            let rest = (0..length).map(|_| if length == 40 { u8::MAX } else { rng.u8(..) });
            let datagram: Vec<_> = [first].into_iter().chain(rest).collect();
            stranger.send_to(&datagram, table.server.address()).unwrap();
            // These seem to come from the client, and from the host.
            table.seats[0].relay.slip_in(true, datagram.clone());
            table.seats[0].relay.slip_in(false, datagram);
        }
        table.tick();
    }
    assert!(stranger.recv(&mut [0; 2048]).is_err());
    assert_eq!(story(&table.sim, PlayerId(1)), ["joined", "Arrived"]);
    table.close([0]);
}
