//! Coming and going.

use repaint::game::prelude::*;
use repaint::net::{Secret, Settings, Status};

use crate::relay::Weather;
use crate::table::{TICK, Table};
use crate::yard::{self, avatar, story};

#[test]
fn players_join_late_leave_time_out_and_return_and_the_hosts_inputs_replay_it_all() {
    let mut table = Table::new(&yard::game());
    table.run(100);
    let [stayer, quitter, unlucky, rogue] = [(); 4].map(|()| table.join_piloted(Weather::ROUGH));
    table.run(30);
    table.seats[quitter].client.leave();
    table.server.kick(PlayerId(4));
    table.seats[unlucky].relay.weather = Weather::CUT;
    table.until("it is missed", |table| table.sim.players().count() == 1);
    table.run(30);
    assert_eq!(table.seats[unlucky].client.status(), Status::Connecting);
    table.seats[unlucky].relay.weather = Weather::ROUGH;
    table.until("it is back", |table| table.sim.players().count() == 2);
    table.run(30);
    table.close([stayer, unlucky]);

    let stories = [1, 2, 3, 4].map(|player| story(&table.sim, PlayerId(player)).join(" "));
    let expected = [
        "joined Arrived",
        "joined Arrived left Quit",
        "joined Arrived left TimedOut joined Returned",
        "joined Arrived left Dropped",
    ];
    assert_eq!(stories, expected);
    assert_eq!(
        table.seats[rogue].complaint(),
        "turned away: the host has removed this player"
    );
    assert_eq!(table.server.peak_clients(), 4);

    let mut again = yard::game().start(7).unwrap();
    for inputs in &table.inputs {
        let stored = rmp_serde::to_vec(inputs).unwrap();
        again
            .step(&rmp_serde::from_slice(&stored).unwrap())
            .unwrap();
    }
    assert_eq!(again.hash(), table.sim.hash());
}

#[test]
fn whoever_has_a_players_identity_takes_over_without_leaving() {
    let mut table = Table::new(&yard::game());
    let settings = Settings::default();
    let [old, new] = [(); 2].map(|()| table.join_with(settings.clone(), Weather::ROUGH));
    table.seats[new].input = Input::holding([Key::Left]);
    table.run(60);
    assert_eq!(
        table.seats[old].complaint(),
        "turned away: this player has joined from elsewhere"
    );
    assert_eq!(
        story(&table.sim, PlayerId(1)),
        ["joined", "Arrived", "Returned"]
    );
    assert!(avatar(&table.sim, PlayerId(1)).position.x < 1950.0);
    table.close([new]);
}

#[test]
fn a_break_shorter_than_the_timeout_is_ridden_out_and_the_lag_that_it_leaves_goes() {
    let mut table = Table::new(&yard::game());
    table.join_piloted(Weather::CLEAR);
    table.run(60);
    let usual = table.seats[0].client.stats().lead;
    for weather in [
        Weather::CUT,
        Weather {
            delay_millis: 400,
            ..Weather::CLEAR
        },
    ] {
        table.seats[0].relay.weather = weather;
        table.run(200);
        assert!(table.seats[0].client.stats().lead > 40);
        table.seats[0].relay.weather = Weather::CLEAR;
        table.run(400);
        assert!(
            table.seats[0].client.stats().lead <= usual + 4,
            "{:?}",
            table.seats[0].client.stats()
        );
    }
    assert_eq!(story(&table.sim, PlayerId(1)), ["joined", "Arrived"]);
    table.close([0]);
}

#[test]
fn a_host_that_stalls_blames_nobody() {
    let mut table = Table::new(&yard::game());
    table.join_piloted(Weather::CLEAR);
    for _ in 0..200 {
        table.now += TICK;
        table.seats[0].step(table.now);
    }
    table.run(60);
    assert_eq!(story(&table.sim, PlayerId(1)), ["joined", "Arrived"]);
    table.close([0]);
}

#[test]
fn a_host_that_vanishes_is_reported_and_a_client_that_does_is_not_waited_for() {
    let mut table = Table::new(&yard::game());
    let [gone, present] = [(); 2].map(|()| table.join(Weather::CLEAR));
    table.seats[gone].relay.weather = Weather::CUT;
    table.close([present]);
    table.until("it gives up", |table| table.seats[gone].error.is_some());
    let seat = &table.seats[gone];
    assert_eq!(
        seat.complaint(),
        format!("lost the connection to {}", seat.relay.address())
    );
    assert_eq!(seat.client.status(), Status::Ended);
}

#[test]
fn those_who_cannot_join_are_told_why() {
    let mut settings = Settings::default();
    settings.max_clients = 1;
    let game = yard::game().level("lawn");
    let mut table = Table::with(&game, settings);
    table.join(Weather::CLEAR);
    let key = table.key.clone();
    for (game, key, cause) in [
        (
            Game::new("chess", [8, 8]),
            &key,
            "the host plays another game, \"yard\"",
        ),
        (
            yard::game().level("pond"),
            &key,
            "the host plays another level, \"lawn\"",
        ),
        (game.clone(), &key, "the game is full"),
        (
            game,
            &Secret::random(),
            "no host is there, or it has another key",
        ),
    ] {
        let seat = table.dial(&game, key, Settings::default(), Weather::ROUGH);
        table.until("it fails", |table| table.seats[seat].error.is_some());
        assert!(
            table.seats[seat].complaint().ends_with(cause),
            "{}",
            table.seats[seat].complaint()
        );
    }
    assert_eq!(
        (table.server.peak_clients(), table.sim.players().count()),
        (1, 1)
    );
    table.close([0]);
}
