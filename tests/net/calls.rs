//! Setting calls up: handshakes, addresses and names.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use repaint::game::prelude::*;
use repaint::net::{Client, Secret, Server, Settings, Status};

use crate::link::{Caller, Limits, Listener};
use crate::relay::{Weather, any_port, socket};
use crate::table::{KEY, TICK, Table};
use crate::yard;

const TIMEOUT: Duration = Duration::from_secs(1);

/// A listener, and a router from whose one address all who call it seem to come.
struct Exchange {
    listener: Listener,
    router: UdpSocket,
    now: Duration,
}

impl Exchange {
    fn new(calls: usize) -> Self {
        let limits = Limits {
            calls,
            message_bytes: 99,
            per_second: 999,
            timeout: TIMEOUT,
        };
        Self {
            listener: Listener::bind(any_port(), &KEY, limits).unwrap(),
            router: socket(),
            now: Duration::ZERO,
        }
    }

    /// Has a new caller try for this many ticks. Gives it, and its first datagram.
    fn call(&mut self, ticks: u32) -> (Caller, Vec<u8>) {
        let front = socket();
        let mut caller = Caller::dial(front.local_addr().unwrap(), &KEY, [TIMEOUT; 2]).unwrap();
        let (mut buffer, mut first) = ([0; 2048], None);
        for _ in 0..ticks {
            caller.poll(self.now);
            while let Ok((length, from)) = front.recv_from(&mut buffer) {
                first.get_or_insert((from, buffer[..length].to_vec()));
                self.router
                    .send_to(&buffer[..length], self.listener.address())
                    .unwrap();
            }
            self.wait(TICK);
            while let Ok(length) = self.router.recv(&mut buffer) {
                front
                    .send_to(&buffer[..length], first.as_ref().unwrap().0)
                    .unwrap();
            }
        }
        (caller, first.unwrap().1)
    }

    fn wait(&mut self, time: Duration) {
        self.now += time;
        self.listener.poll(self.now);
    }
}

#[test]
fn an_abandoned_handshake_does_not_shut_out_the_next_caller_from_its_address() {
    let mut exchange = Exchange::new(1);
    assert!(!exchange.call(1).0.is_connected());
    assert!(exchange.call(5).0.is_connected());
}

#[test]
fn a_host_with_no_room_for_a_call_says_so_until_a_handshake_is_given_up() {
    let mut exchange = Exchange::new(1);
    exchange.call(1);
    let address = exchange.listener.address();
    let mut client =
        Client::join(address, &KEY.into(), &yard::game(), Settings::default()).unwrap();
    // netcode drops its own first refusal as too short, and asks again after a quarter of a second.
    let error = (0..30).find_map(|_| {
        exchange.wait(TICK);
        client.step(&Input::default(), exchange.now).err()
    });
    assert_eq!(error.unwrap().to_string(), "turned away: the game is full");

    exchange.wait(TIMEOUT * 2);
    exchange.router = socket();
    assert!(exchange.call(5).0.is_connected());
}

#[test]
fn a_copy_of_an_earlier_request_gets_no_answer() {
    let mut exchange = Exchange::new(9);
    for ticks in [1, 5] {
        let ((_caller, request), copier) = (exchange.call(ticks), socket());
        for copy in [[&request[..], &[0]].concat(), request] {
            copier.send_to(&copy, exchange.listener.address()).unwrap();
        }
        exchange.wait(TICK);
        assert!(copier.recv(&mut [0; 2048]).is_err());
    }
}

/// Plays with a host that listens on `own` and is called at `called`.
fn play_at(own: IpAddr, called: IpAddr) {
    let (key, mut sim) = (Secret::random(), yard::game().start(0).unwrap());
    let mut server = Server::bind((own, 0).into(), &key, &sim, Settings::default()).unwrap();
    let address = SocketAddr::new(called, server.address().port());
    let mut client = Client::join(address, &key, sim.game(), Settings::default()).unwrap();
    for tick in 0..90 {
        if tick < 60 {
            sim.step(&server.receive(TICK * tick)).unwrap();
            server.publish(&sim).unwrap();
        } else {
            server.close(&sim).unwrap();
            server.poll(TICK * tick);
        }
        client
            .step(&Input::holding([Key::Left]), TICK * tick)
            .unwrap();
    }
    assert_eq!(
        (client.status(), client.sim().hash()),
        (Status::Ended, sim.hash())
    );
    assert!(yard::avatar(&sim, PlayerId(1)).position.x < 1950.0);
}

/// A host on every interface prints the unspecified address, which a caller takes for loopback. A
/// token names neither that nor the host's own, so the two need not agree.
#[test]
fn the_address_that_is_called_need_not_be_the_one_that_the_host_knows() {
    play_at(Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into());
}

#[test]
#[ignore = "needs IPv6 on the loopback interface"]
fn it_plays_over_ipv6() {
    for called in [Ipv6Addr::LOCALHOST, Ipv6Addr::UNSPECIFIED] {
        play_at(Ipv6Addr::LOCALHOST.into(), called.into());
    }
}

#[test]
fn a_level_may_have_a_name_of_any_length() {
    let game = |last: &str| yard::game().level("é".repeat(20_000) + last);
    let mut table = Table::new(&game("a"));
    table.join(Weather::CLEAR);
    table.dial(&game("b"), &KEY.into(), Settings::default(), Weather::CLEAR);
    table.until("it fails", |table| table.seats[1].error.is_some());
    assert!(table.seats[1].complaint().contains("another level"));
    table.close([0]);
}
