//! What a client has, shows and plays.

use std::collections::BTreeMap;

use repaint::Frame;
use repaint::game::prelude::*;
use repaint::net::{Client, NetError, Secret, Server, Settings};

use crate::relay::{Weather, any_port};
use crate::table::Table;
use crate::yard::{self, Bell, PACE, Walker, avatar};

/// Runs some ticks, and checks that each state that a client confirms is one that the host had.
pub fn run_checked(table: &mut Table, ticks: u32, mut meddle: impl FnMut(&mut Table)) {
    let mut hashes = BTreeMap::new();
    let mut checked = vec![0; table.seats.len()];
    let mut count = 0;
    for _ in 0..ticks {
        meddle(table);
        table.tick();
        hashes.insert(table.sim.tick(), table.sim.hash());
        for (seat, checked) in table.seats.iter().zip(&mut checked) {
            let confirmed = seat.client.confirmed();
            let is_new = std::mem::replace(checked, confirmed.tick()) != confirmed.tick();
            if let Some(hash) = hashes.get(&confirmed.tick()).filter(|_| is_new) {
                assert_eq!(confirmed.hash(), *hash, "at tick {}", confirmed.tick());
                count += 1;
            }
        }
    }
    assert!(
        count > ticks as usize / 10 * table.seats.len(),
        "only {count} states were checked"
    );
}

#[test]
fn every_confirmed_state_is_the_hosts_whatever_happens_to_it() {
    let mut table = Table::new(&yard::game());
    for weather in [
        Weather::CLEAR,
        Weather::ROUGH,
        Weather {
            loss: 0.3,
            ..Weather::ROUGH
        },
    ] {
        table.join_piloted(weather);
    }
    let mut random = Random::new(1);
    run_checked(&mut table, 900, |Table { sim, .. }| {
        let junk = sim.tagged("junk");
        let [one, other] = [(); 2].map(|()| random.pick(&junk).copied());
        match (random.below(40), one) {
            (0..=5, _) => {
                _ = sim.spawn(
                    Object::block([9, 9], Color::GREEN)
                        .at([2000, 1950])
                        .falling()
                        .solid()
                        .tag("junk"),
                )
            }
            (6..=8, Some(id)) => sim.destroy(id),
            (9..=10, Some(id)) => _ = sim.set_parent(id, other),
            (11..=12, Some(id)) => sim[id].name = "x".repeat(random.below(900) as usize).into(),
            (13, Some(id)) => {
                let world = sim.add_world(World::new("annex", [99, 99]));
                sim.transfer(id, world, [5, 5]);
            }
            (14, _) => sim.set_gravity(WorldId::MAIN, [0.0, random.range(-90.0..90.0)]),
            (15, _) => _ = sim.raise_after(random.range(0.0..3.0), Bell),
            (16, _) if random.chance(0.2) => sim.restart(),
            _ => {}
        }
    });
    table.close(0..3);
}

#[test]
fn own_input_shows_in_the_very_next_tick_and_needs_no_correction() {
    let mut table = Table::new(&yard::game());
    table.join(Weather::ROUGH);
    table.run(120);
    let player = table.seats[0].player();
    let place = |table: &Table| avatar(table.seats[0].client.sim(), player).position;
    let (start, before) = (place(&table), table.seats[0].client.stats().corrections);
    table.seats[0].input = Input::holding([Key::Right]);
    table.tick();
    assert_eq!(place(&table), start + Vec2::X * PACE);
    assert_eq!(
        avatar(&table.sim, player).position,
        start,
        "the host cannot know yet"
    );

    table.seats[0].pilot = table.sim.game().pilot();
    table.run(1800);
    let stats = table.seats[0].client.stats();
    assert!(
        stats.updates > 550 && stats.corrections - before < 12,
        "{stats:?}"
    );
    assert!((12..26).contains(&stats.lead), "{stats:?}");
}

#[test]
fn what_the_client_cannot_foresee_is_corrected_gently_or_if_far_at_once() {
    let mut table = Table::new(&yard::game());
    table.join(Weather::CLEAR);
    let player = table.seats[0].player();
    let id = table.sim.player(player).unwrap().avatar.unwrap();
    for (push, is_eased) in [(20.0, true), (300.0, false)] {
        table.sim[id].position.x += push;
        let shown = (0..40).map(|_| {
            table.tick();
            table.seats[0].client.sim()[id].position.x
        });
        let mut shown: Vec<_> = shown.collect();
        shown.dedup();
        assert_eq!(shown.last(), Some(&table.sim[id].position.x));
        assert!(
            shown.is_sorted() && (shown.len() > 5) == is_eased,
            "{shown:?}"
        );
    }
    assert_eq!(table.seats[0].client.stats().corrections, 2);
}

#[test]
fn others_glide_along_where_they_really_were() {
    let mut table = Table::new(&yard::game());
    table.join(Weather::ROUGH);
    table.join(Weather::CLEAR);
    table.run(60);
    let other = table.seats[1].player();
    let seen = |table: &Table| avatar(table.seats[0].client.sim(), other).position.x;
    table.seats[1].input = Input::holding([Key::Right]);
    table.run(40);
    let mut uneven = 0;
    for _ in 0..300 {
        let before = seen(&table);
        table.tick();
        let step = seen(&table) - before;
        assert!((0.0..PACE * 1.3).contains(&step), "{step}");
        uneven += u32::from(step < PACE * 0.7);
    }
    assert!(uneven < 10, "{uneven}");
    // A prediction would overshoot here.
    table.seats[1].input = Input::default();
    for _ in 0..60 {
        table.tick();
        assert!(seen(&table) <= avatar(&table.sim, other).position.x);
    }
    assert_eq!(seen(&table), avatar(&table.sim, other).position.x);
}

#[test]
fn someone_on_a_moving_platform_is_shown_on_it_and_steps_off_without_a_jolt() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Rider(Option<ObjectId>);
    impl Behaviour for Rider {
        const NAME: &str = "rider";

        fn post_tick(&mut self, cx: &mut Context<'_>) {
            if let Some(lift) = self.0 {
                cx.me_mut().position = cx[lift].position;
            }
        }

        fn carrier(&self) -> Option<ObjectId> {
            self.0
        }
    }

    let mut table = Table::new(&yard::game().behaviour::<Rider>());
    table.join(Weather::ROUGH);
    table.join(Weather::CLEAR);
    let rider = table.sim.player(PlayerId(2)).unwrap().avatar.unwrap();
    let lift = table
        .sim
        .spawn(Object::new().at([1000, 500]).velocity([60, 0]));
    table.sim.attach(rider, Rider(Some(lift)));
    table.run(120);
    let shown = |table: &Table, id: ObjectId| table.seats[0].client.sim()[id].position;
    for _ in 0..120 {
        table.tick();
        let gap = shown(&table, rider).distance(shown(&table, lift));
        assert!(gap < 0.01, "{gap} pixels apart");
    }
    table.sim.behaviour_mut::<Rider>(rider).unwrap().0 = None;
    for _ in 0..90 {
        let before = shown(&table, rider);
        table.tick();
        assert!(shown(&table, rider).distance(before) < 8.0);
    }
    assert_eq!(shown(&table, rider), table.sim[rider].position);
}

#[test]
fn no_short_press_is_lost_and_each_sound_is_heard_once() {
    let mut table = Table::new(&yard::game());
    table.join(Weather::ROUGH);
    table.join(Weather::ROUGH);
    let heard = |table: &Table, seat: usize, name: &str| {
        table.seats[seat]
            .sounds
            .iter()
            .filter(|own| *own == name)
            .count()
    };
    for shots in 1..=60 {
        table.seats[0].input = Input::holding([Key::Space]);
        table.tick();
        assert_eq!(
            heard(&table, 0, "shot 1"),
            shots,
            "one's own is heard at once"
        );
        table.seats[0].input = Input::default();
        table.events.push(Bell.into());
        table.run(1 + shots as u32 % 13);
    }
    table.run(90);
    assert_eq!(
        avatar(&table.sim, PlayerId(1))
            .behaviour::<Walker>()
            .unwrap()
            .shots,
        60
    );
    for seat in 0..2 {
        assert_eq!(
            ["shot 1", "bell"].map(|name| heard(&table, seat, name)),
            [60; 2]
        );
    }
}

#[test]
fn a_large_world_gets_across_and_then_costs_only_what_changes() {
    let cost = |coins| {
        let mut table = Table::new(&yard::with_coins(coins));
        table.join(Weather::ROUGH);
        table.seats[0].input = Input::holding([Key::Up]);
        table.run(120);
        let (mut view, mut scene) = View::with_scene(table.sim.game());
        view.show(table.seats[0].client.sim(), &mut scene);
        let before = table.seats[0].client.stats().traffic.received;
        for _ in 0..120 {
            table.tick();
            view.show(table.seats[0].client.sim(), &mut scene);
            assert!(
                view.redrawn() <= 2,
                "{} objects were looked at",
                view.redrawn()
            );
        }
        let bytes = table.seats[0].client.stats().traffic.received - before;
        table.close([0]);
        bytes / 2
    };
    let [small, large] = [cost(1), cost(5000)];
    assert!(
        small < 4000 && large < small * 5 / 4,
        "{small} and {large} bytes a second"
    );
}

#[test]
fn a_view_of_a_client_leaves_no_stale_pixel() {
    let game = crate::duel::game();
    let mut table = Table::new(&game);
    table.join_piloted(Weather::ROUGH);
    let (mut view, scene) = View::with_scene(&game);
    let mut frame = Frame::new(scene);
    for tick in 0..400 {
        table.tick();
        view.show(table.seats[0].client.sim(), frame.scene_mut());
        if tick % 20 == 0 {
            let (mut fresh_view, mut scene) = View::with_scene(&game);
            fresh_view.show(table.seats[0].client.sim(), &mut scene);
            let mut fresh = Frame::new(scene);
            [&mut frame, &mut fresh]
                .into_iter()
                .for_each(|frame| _ = frame.render().unwrap());
            assert!(
                frame.viewport().bytes() == fresh.viewport().bytes(),
                "at {tick}"
            );
        }
    }
}

#[test]
fn a_busy_game_is_sent_less_often_to_keep_within_its_bytes() {
    let game = yard::game().setup(|sim| {
        for _ in 0..150 {
            let velocity = sim.random().direction() * 9.0;
            sim.spawn(Object::new().at([900, 900]).velocity(velocity));
        }
    });
    let measure = |bytes_per_second| {
        let mut settings = Settings::default();
        settings.bytes_per_second = bytes_per_second;
        let mut table = Table::with(&game, settings);
        table.join(Weather::CLEAR);
        let before = table.seats[0].client.stats();
        table.run(300);
        let after = table.seats[0].client.stats();
        table.close([0]);
        [
            (after.traffic.received - before.traffic.received) / 5,
            (after.updates - before.updates) / 5,
        ]
    };
    let ([free, often], [held, seldom]) = (measure(u32::MAX), measure(8000));
    assert!(
        free > 12_000 && often >= 19,
        "{free} bytes in {often} updates"
    );
    assert!(
        (7000..8500).contains(&held) && seldom < 14,
        "{held} bytes in {seldom} updates"
    );
}

#[derive(Clone, Serialize, Deserialize)]
struct Stowaway;

impl Behaviour for Stowaway {
    const NAME: &str = "stowaway";
}

#[test]
fn an_undeclared_type_is_named_at_whichever_end_lacks_it() {
    let names_it = |error: NetError| {
        assert!(
            error.to_string().contains("\"stowaway\"; declare it"),
            "{error}"
        )
    };
    let mut table = Table::new(&yard::game());
    table.sim.spawn(Object::new().with(Stowaway));
    names_it(
        Server::bind(
            any_port(),
            &Secret::random(),
            &table.sim,
            Settings::default(),
        )
        .unwrap_err(),
    );
    names_it(
        (0..3)
            .try_for_each(|_| table.server.publish(&table.sim))
            .unwrap_err(),
    );

    let mut table = Table::new(&yard::game().behaviour::<Stowaway>());
    table.sim.spawn(Object::new().with(Stowaway));
    table.dial(
        &yard::game(),
        &table.key.clone(),
        Settings::default(),
        Weather::CLEAR,
    );
    table.until("it fails", |table| table.seats[0].error.is_some());
    names_it(table.seats[0].error.take().unwrap());
}

#[test]
fn servers_and_clients_can_move_to_other_threads() {
    let (key, sim) = (Secret::random(), yard::game().start(0).unwrap());
    let server = Server::bind(any_port(), &key, &sim, Settings::default()).unwrap();
    let client = Client::join(server.address(), &key, sim.game(), Settings::default()).unwrap();
    let moved = std::thread::spawn(move || (server.peak_clients(), client.player()));
    assert_eq!(moved.join().unwrap(), (0, None));
}

#[test]
fn the_platformer_is_replicated_exactly_cheaply_and_with_few_corrections() {
    let mut table = Table::new(&crate::platformer::game(None).unwrap());
    (0..3).for_each(|_| _ = table.join_piloted(Weather::ROUGH));
    run_checked(&mut table, 900, |_| {});
    for seat in &table.seats {
        let stats = seat.client.stats();
        println!("{stats:?}");
        assert!(stats.corrections * 5 < stats.updates, "{stats:?}");
        assert!(
            stats.traffic.received * 60 / stats.ticks < 10_000,
            "{stats:?}"
        );
    }
    table.close(0..3);
}
