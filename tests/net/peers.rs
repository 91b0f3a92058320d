//! Two peers in one thread, in simulated time.

use std::time::Duration;

use repaint::game::prelude::*;
use repaint::net::{Client, NetError, Peer, Secret, Settings, Status};

use crate::growth::{WRITTEN, crowded};
use crate::relay::{Relay, Weather, any_port};
use crate::table::TICK;
use crate::yard::{self, PACE, avatar};

struct Pair {
    key: Secret,
    peers: [Peer; 2],
    relay: Relay,
    now: Duration,
    /// What each holds, if it does not play by itself.
    inputs: [Option<Input>; 2],
    sounds: [Vec<Name>; 2],
    errors: [Option<NetError>; 2],
}

impl Pair {
    fn new(games: [&Game; 2], settings: Settings) -> Self {
        let key = Secret::random();
        let host = Peer::host(any_port(), &key, games[0].start(3).unwrap(), settings).unwrap();
        let relay = Relay::new(host.address(), Weather::ROUGH, 5);
        let guest = Peer::join(relay.address(), &key, games[1], Settings::default()).unwrap();
        Self {
            key,
            peers: [host, guest],
            relay,
            now: Duration::ZERO,
            inputs: [None, None],
            sounds: Default::default(),
            errors: [None, None],
        }
    }

    fn playing(game: &Game) -> Self {
        let mut pair = Self::new([game; 2], Settings::default());
        pair.until(Status::Playing);
        pair
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += TICK;
            for (side, peer) in self.peers.iter_mut().enumerate() {
                let piloted = || peer.sim().game().pilot().unwrap()(peer.sim(), peer.player());
                let input = self.inputs[side].clone().unwrap_or_else(piloted);
                if let Err(error) = peer.step(&input, self.now) {
                    self.errors[side] = Some(error);
                }
                self.sounds[side].extend(peer.cues().iter().map(|cue| cue.sound.clone()));
                self.relay.pump(self.now);
            }
        }
    }

    #[track_caller]
    fn until(&mut self, status: Status) {
        for _ in 0..50_000 {
            if self.peers.iter().all(|peer| peer.status() == status) {
                return;
            }
            self.run(1);
        }
        panic!(
            "they never were {status:?}: {:?} {:?}",
            self.peers, self.errors
        );
    }

    /// Waits for the end, and gives the tick of the state that both end with.
    #[track_caller]
    fn agreed_end(&mut self) -> u64 {
        self.until(Status::Ended);
        assert!(self.errors.iter().all(Option::is_none), "{:?}", self.errors);
        assert_eq!(self.peers[0].sim().hash(), self.peers[1].sim().hash());
        self.peers[0].sim().tick()
    }
}

#[test]
fn two_peers_fight_a_whole_duel_and_end_in_the_same_state() {
    for input_delay in [0, 3] {
        let mut settings = Settings::default();
        settings.input_delay = input_delay;
        let mut pair = Pair::new([&crate::duel::game(); 2], settings);
        for peer in &mut pair.peers {
            peer.end_when(|sim| sim.outcome() != Outcome::Playing);
        }
        // ggrs keeps the two level by the wall clock, so no two duels are the same.
        let ticks = pair.agreed_end();
        assert_ne!(pair.peers[0].sim().outcome(), Outcome::Playing);
        for stats in pair.peers.each_ref().map(Peer::stats) {
            println!("{stats:?}");
            assert!(stats.rollbacks > 20 && stats.waits < ticks / 5, "{stats:?}");
        }
    }
}

#[test]
fn own_input_shows_in_the_very_next_tick_and_each_sound_is_heard_once() {
    let mut pair = Pair::playing(&yard::game());
    pair.inputs = [(); 2].map(|()| Some(Input::default()));
    pair.run(60);
    let place = |pair: &Pair| avatar(pair.peers[1].sim(), PlayerId(1)).position;
    let (start, tick) = (place(&pair), pair.peers[1].sim().tick());
    pair.inputs[1] = Some(Input::holding([Key::Down]));
    while pair.peers[1].sim().tick() == tick {
        pair.run(1);
    }
    assert_eq!(place(&pair), start + Vec2::Y * PACE);

    pair.sounds = Default::default();
    for shot in 0..40 {
        pair.inputs = [(); 2].map(|()| Some(Input::holding([Key::Space])));
        pair.run(1);
        pair.inputs = [(); 2].map(|()| Some(Input::default()));
        pair.run(4 + shot % 9);
    }
    pair.run(60);
    for sounds in &pair.sounds {
        let heard =
            ["shot 0", "shot 1"].map(|name| sounds.iter().filter(|own| *own == name).count());
        assert_eq!(heard, [40; 2]);
    }
}

#[test]
fn the_fullest_input_gets_across() {
    let mut pair = Pair::playing(&yard::game());
    let mut full = Input::holding([Button::Secondary; Input::MAX_EACH]);
    full.pointers = (0..16)
        .map(|id| (u32::MAX - id, Vec2::splat(0.1)))
        .collect();
    (full.typed, full.screen) = ("🎮".repeat(16).into(), Some([16_000; 2]));
    pair.inputs[1] = Some(full.clone());
    pair.run(90);
    assert_eq!(*pair.peers[0].confirmed().input_of(PlayerId(1)).raw(), full);
}

#[test]
fn when_one_leaves_both_end_with_the_same_state() {
    for leaver in 0..2 {
        let mut pair = Pair::playing(&yard::game());
        pair.run(100);
        pair.peers[leaver].leave();
        let tick = pair.peers[leaver].confirmed().tick();
        assert_eq!(pair.agreed_end(), tick);
    }
}

#[test]
fn a_short_break_is_waited_out_and_a_long_one_is_reported() {
    let mut pair = Pair::playing(&yard::game());
    pair.relay.weather = Weather::CUT;
    pair.run(200);
    pair.relay.weather = Weather::ROUGH;
    pair.run(200);
    assert!(
        pair.peers
            .iter()
            .all(|peer| (150..260).contains(&peer.confirmed().tick()))
    );
    pair.relay.weather = Weather::CUT;
    pair.until(Status::Ended);
    assert!(
        matches!(
            pair.errors,
            [Some(NetError::Lost(_)), Some(NetError::Lost(_))]
        ),
        "{:?}",
        pair.errors
    );
}

#[test]
fn a_desync_is_reported_by_both_with_its_tick_even_at_the_very_end() {
    let other = yard::game().each_tick(|sim| {
        if sim.tick() == 100 {
            sim.random().bits();
        }
    });
    for (last, noticed) in [(9999, 120..=240), (105, 105..=105)] {
        let mut pair = Pair::new([&yard::game(), &other], Settings::default());
        pair.peers[0].end_when(move |sim| sim.tick() >= last);
        pair.peers[1].end_when(move |sim| sim.tick() >= last);
        pair.until(Status::Ended);
        for error in &pair.errors {
            assert!(
                matches!(error, Some(NetError::Desync(tick)) if noticed.contains(tick)),
                "{error:?}"
            );
        }
    }
}

#[test]
fn nobody_else_gets_in() {
    let game = yard::game();
    let mut pair = Pair::new([&game, &game], Settings::default());
    let address = pair.peers[0].address();
    let mut client = Client::join(address, &pair.key, &game, Settings::default()).unwrap();
    let error = (0..60).find_map(|_| {
        pair.run(1);
        client.step(&Input::default(), pair.now).err()
    });
    assert_eq!(
        error.unwrap().to_string(),
        "turned away: the host is a peer, and takes no clients"
    );
    pair.until(Status::Playing);
    for (key, cause) in [
        (pair.key.clone(), "the game is full"),
        (Secret::random(), "it has another key"),
    ] {
        let mut third = Peer::join(address, &key, &game, Settings::default()).unwrap();
        let error = (0..700).find_map(|_| {
            pair.run(1);
            third.step(&Input::holding(['r']), pair.now).err()
        });
        assert!(error.unwrap().to_string().ends_with(cause));
    }
    pair.peers[0].leave();
    assert!(pair.agreed_end() > 500);
}

#[test]
fn a_host_whom_nobody_joins_gives_up_and_says_so() {
    let (mut settings, sim) = (Settings::default(), yard::game().start(0).unwrap());
    settings.wait = Duration::from_secs(20);
    let mut host = Peer::host(any_port(), &Secret::random(), sim, settings).unwrap();
    let mut step = |second| host.step(&Input::default(), Duration::from_secs(second));
    (100..=120).for_each(|second| step(second).unwrap());
    assert_eq!(
        step(121).unwrap_err().to_string(),
        "the other player did not come within 20 seconds"
    );
    assert_eq!(host.status(), Status::Ended);
}

#[test]
fn comparing_hashes_costs_only_what_changes() {
    let mut pair = Pair::playing(&crowded(2000));
    pair.run(90);
    WRITTEN.set(0);
    pair.run(300);
    assert!((100..2000).contains(&WRITTEN.get()), "{}", WRITTEN.get());
}

#[test]
fn peers_stay_in_step_when_a_wrong_guess_has_spawned_or_restarted() {
    let mut pair = Pair::playing(&yard::game());
    for round in 0..40 {
        pair.inputs[round % 2] = (round % 7 == 0).then(|| Input::holding(['r']));
        pair.run(1);
        pair.inputs = [None, None];
        pair.run(22);
    }
    pair.peers[0].leave();
    assert!(pair.agreed_end() > 600);
}

#[test]
fn a_large_last_state_is_not_taken_for_a_flood() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Noise(serde_bytes::ByteBuf);
    impl Data for Noise {
        const NAME: &str = "noise";
    }

    let game = yard::game().data::<Noise>().each_tick(|sim| {
        if sim.tick() == 10 {
            let mut bytes = vec![0; 5 << 20];
            fastrand::Rng::with_seed(1).fill(&mut bytes);
            sim.set_global(Noise(bytes.into()));
        }
    });
    let mut pair = Pair::new([&game; 2], Settings::default());
    pair.relay.weather = Weather::CLEAR;
    pair.peers
        .iter_mut()
        .for_each(|peer| peer.end_when(|sim| sim.tick() >= 10));
    assert_eq!(pair.agreed_end(), 10);
}

#[cfg(feature = "script")]
#[test]
fn the_hosts_script_runs_on_both_through_every_rollback() {
    use repaint::script::{Script, Scripting};

    let source = r#"
        behaviour("mote", { tick(me) { me.x += Math.random(); me.state.age = (me.state.age ?? 0) + 1; } });
        on("tick", () => {
            if (input.pressed("space")) {
                state.count = (state.count ?? 0) + 1;
                spawn({ x: state.count, y: 9, tags: ["mote"], behaviours: "mote" });
            }
        });"#;
    let scripted = yard::game().plugin(Script::new("motes.js", source));
    let mut pair = Pair::new(
        [&scripted, &yard::game().plugin(Scripting)],
        Settings::default(),
    );
    pair.peers[0].end_when(|sim| sim.tick() >= 400);
    assert_eq!(pair.agreed_end(), 400);
    let guest = &pair.peers[1];
    assert!(guest.stats().rollbacks > 10 && guest.sim().tagged("mote").len() > 3);
}
