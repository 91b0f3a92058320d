//! Objects, behaviours, systems and assets.

use repaint::game::prelude::*;

use crate::rig::*;

#[test]
fn a_behaviour_hears_of_attaching_and_detaching() {
    let mut sim = start();
    let id = sim.spawn(Object::new().named("a").with(Witness));
    assert_eq!(heard(&mut sim), ["a attached", "a entered main"]);
    assert_eq!(sim.having::<Witness>(), [id]);
    sim.detach::<Witness>(id);
    assert!(sim.behaviour::<Witness>(id).is_none() && sim.having::<Witness>().is_empty());
    sim.attach(id, Witness);
    sim.destroy(id);
    assert_eq!(heard(&mut sim), ["a detached", "a attached", "a detached"]);
}

#[test]
fn a_stale_handle_reaches_nothing() {
    let mut sim = start();
    let old = sim.spawn(Object::new());
    sim.destroy(old);
    let new = sim.spawn(Object::new());
    sim.destroy(old);
    sim.transfer(old, WorldId::OVERLAY, [0, 0]);
    sim.attach(old, Witness);
    assert!(sim.move_by(old, [1, 0]).is_empty() && sim.own_timeline(old).is_none());
    let orphan = sim.spawn_child(old, Object::new());
    assert!(sim.get(old).is_none() && sim.get_mut(old).is_none() && !sim.is_alive(orphan));
    assert_eq!((sim.len(), sim[new].world()), (1, WorldId::MAIN));
}

#[test]
fn names_and_tags_are_found_as_soon_as_they_are_set() {
    let mut sim = start();
    let [a, b] = [0, 1].map(|_| sim.spawn(Object::new().tag("red")));
    sim[a].tags = vec!["blue".into()];
    assert_eq!((sim.tagged("red"), sim.tagged("blue")), (vec![b], vec![a]));
    sim[b].name = "bob".into();
    assert_eq!((sim.named("bob"), sim.tagged("blue")), (Some(b), vec![a]));
    sim.destroy(b);
    assert_eq!((sim.named("bob"), sim.tagged("red")), (None, vec![]));
}

#[test]
fn children_follow_their_parent_and_go_with_it() {
    let mut sim = start();
    let tank = sim.spawn(square(10).at([100, 100]));
    let turret = sim.spawn_child(tank, square(4).at([10, 0]).named("turret").with(Witness));
    let tip = sim.spawn_child(turret, square(2).at([5, 0]).sensor());
    sim[tank].rotation = 90.0;
    sim[tank].scale = Vec2::splat(2.0);
    assert_at(&sim, tip, [100.0, 130.0]);
    assert_eq!(sim.query().at([100, 130]), [tip]);
    sim[tank].velocity = Vec2::new(60.0, 0.0);
    run(&mut sim, 10);
    assert_eq!(sim.query().at([110, 130]), [tip]);

    assert!(!sim.set_parent(tank, Some(tip)));
    assert!(sim.set_parent(tip, None));
    assert_at(&sim, tip, [110.0, 130.0]);
    assert!(sim.set_parent(tip, Some(tank)));
    assert_at(&sim, tip, [110.0, 130.0]);
    heard(&mut sim);
    sim.destroy(tank);
    assert_eq!(
        (heard(&mut sim), sim.len()),
        (vec!["turret detached".to_owned()], 0)
    );
}

#[test]
fn an_object_or_a_world_can_be_replaced_whole() {
    let mut sim = start();
    let cave = sim.add_world(World::new("cave", [50, 50]));
    let parent = sim.spawn_in(cave, Object::new().at([10, 10]));
    let child = sim.spawn_child(parent, Object::new());
    sim[child] = square(4).velocity([60, 0]);
    *sim.world_mut(WorldId::MAIN) = World::new("town", [900, 900]);
    sim.enter_world(cave);
    run(&mut sim, 5);
    assert_at(&sim, child, [15.0, 10.0]);
    sim.restore(sim.snapshot()).unwrap();
}

#[test]
fn art_that_faces_up_is_turned_to_face_the_target() {
    let mut sim = start();
    let ship = sim.spawn(
        Object::block([4, 20], Color::RED)
            .at([50, 50])
            .innate_rotation(-90.0),
    );
    sim[ship].look_at([90, 50]);
    assert_eq!(
        (sim[ship].rotation, sim.bounds(ship).unwrap().size()),
        (0.0, Vec2::new(20.0, 4.0))
    );
    sim[ship].innate_rotation = None;
    sim[ship].look_at([50, 90]);
    assert_eq!(
        (sim[ship].facing(), sim.bounds(ship).unwrap().size()),
        (Vec2::Y, Vec2::new(4.0, 20.0))
    );
}

#[test]
fn nesting_past_the_limit_is_an_error() {
    let mut sim = start();
    let root = sim.spawn(Object::new());
    let deepest = (0..64).fold(root, |parent, _| sim.spawn_child(parent, Object::new()));
    run(&mut sim, 1);
    sim.restore(sim.snapshot()).unwrap();
    sim.spawn_child(deepest, Object::new());
    assert!(
        sim.step(&Inputs::default())
            .unwrap_err()
            .to_string()
            .contains("64 deep")
    );
}

#[derive(Clone, Serialize, Deserialize)]
struct Phases;

impl Behaviour for Phases {
    const NAME: &str = "phases";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        log(cx, "pre");
    }

    fn tick(&mut self, cx: &mut Glance<'_>) {
        cx.defer(|cx| log(cx, "tick"));
    }

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        log(cx, "post");
    }
}

struct Extra;

impl Plugin for Extra {
    const NAME: &str = "extra";

    fn build(self, game: Game) -> Game {
        game.system(Phase::PreTick, 5, |sim| log(sim, "high"))
            .on(|sim, _: &Ping| log(sim, "pinged"))
    }
}

#[test]
fn systems_run_by_phase_and_priority_and_a_plugin_can_be_turned_off() {
    let game = game()
        .system(Phase::PostTick, 9, |sim| log(sim, "late"))
        .each_tick(|sim| log(sim, "usual"))
        .plugin(Extra)
        .system(Phase::Always, -9, |sim| sim.raise(Ping(0)));
    let mut sim = game.start(0).unwrap();
    sim.spawn(Object::new().with(Phases));
    run(&mut sim, 1);
    assert_eq!(
        heard(&mut sim),
        ["pinged", "high", "usual", "pre", "tick", "post", "late"]
    );
    sim.set_enabled(Extra::NAME, false);
    run(&mut sim, 1);
    assert_eq!(heard(&mut sim), ["usual", "pre", "tick", "post", "late"]);
    sim.set_enabled("extar", true);
    let error = sim.step(&Inputs::default()).unwrap_err().to_string();
    assert!(error.contains("no plugin named \"extar\""), "{error}");
}

/// Passes its ticks on to a behaviour that has none, and counts them.
#[derive(Clone, Serialize, Deserialize)]
struct Wrapper(Witness, u32);

impl Behaviour for Wrapper {
    const NAME: &str = "wrapper";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        self.0.pre_tick(cx);
        self.1 += 1;
    }
}

#[test]
fn calling_a_hook_that_another_behaviour_lacks_does_not_end_ones_own() {
    let mut sim = start();
    let id = sim.spawn(Object::new().with(Wrapper(Witness, 0)));
    run(&mut sim, 5);
    assert_eq!(sim.behaviour::<Wrapper>(id).unwrap().1, 5);
}

/// Takes the number of the next in a ring.
#[derive(Clone, Serialize, Deserialize)]
struct Copier(u32, Option<ObjectId>);

impl Behaviour for Copier {
    const NAME: &str = "copier";

    fn tick(&mut self, cx: &mut Glance<'_>) {
        self.0 = cx.behaviour::<Self>(self.1.unwrap()).unwrap().0;
    }
}

#[test]
fn the_parallel_phase_sees_the_last_tick_even_of_users_own_state() {
    let mut sim = start();
    let ring: Vec<_> = (0..1000)
        .map(|number| sim.spawn(Object::new().with(Copier(number, None))))
        .collect();
    for (place, id) in ring.iter().enumerate() {
        sim.behaviour_mut::<Copier>(*id).unwrap().1 = Some(ring[(place + 999) % 1000]);
    }
    run(&mut sim, 3);
    for (place, id) in (0..).zip(ring) {
        assert_eq!(sim.behaviour::<Copier>(id).unwrap().0, (place + 997) % 1000);
    }
}

/// Destroys the others of its kind and itself, and spawns an heir.
#[derive(Clone, Serialize, Deserialize)]
struct Usurper;

impl Behaviour for Usurper {
    const NAME: &str = "usurper";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        cx.having::<Self>()
            .into_iter()
            .for_each(|id| cx.destroy(id));
        let position = cx.me().position;
        cx.spawn(Object::new().at(position + 1.0).with(Self));
    }
}

#[test]
fn objects_can_be_spawned_and_destroyed_during_a_tick() {
    let mut sim = start();
    (0..5).for_each(|_| _ = sim.spawn(Object::new().with(Usurper)));
    run(&mut sim, 3);
    let [heir] = sim.having::<Usurper>()[..] else {
        panic!()
    };
    assert_eq!((sim.len(), sim[heir].position), (1, Vec2::splat(3.0)));
}

#[test]
fn a_missing_or_damaged_asset_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let good = Picture::from_fn([6, 4], |_, _| Color::RED).to_png();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    for (name, bytes) in [
        ("art/good.png", &good[..]),
        ("art/cut.png", &good[..30]),
        ("secret.png", &good[..]),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let showing = |name: &'static str| {
        let game = game().setup(move |sim| _ = sim.spawn(Object::sprite(name).named("it")));
        game.assets().set_folder(folder.path().join("art"));
        game.assets().embed("packed", good.clone().leak());
        game.start(0)
    };
    for bad in ["gone.png", "cut.png", "../secret.png"] {
        let error = showing(bad).unwrap_err().to_string();
        assert!(error.contains(bad), "{error}");
    }
    assert!(showing("packed").is_ok());

    // It is read once, so it outlives its file.
    let mut sim = showing("good.png").unwrap();
    std::fs::remove_file(folder.path().join("art/good.png")).unwrap();
    let second = sim.spawn(Object::sprite("good.png"));
    assert_eq!(sim.bounds(second).unwrap().size(), Vec2::new(6.0, 4.0));
    sim[second].animate("dance");
    assert!(
        sim.step(&Inputs::default())
            .unwrap_err()
            .to_string()
            .contains("dance")
    );
    run(&mut sim, 1);
}

#[test]
fn a_folder_of_pictures_is_an_animation_in_the_order_of_its_numbers() {
    let root = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = root.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    };
    for (name, width) in [("run/a10.png", 3), ("run/A2.PNG", 2), ("run/a01.png", 1)] {
        write(
            name,
            &Picture::from_fn([width, 1], |_, _| Color::RED).to_png(),
        );
    }
    for name in [
        "run/._a2.png",
        "run/Thumbs.db",
        "empty/notes.txt",
        "bad/7.png",
    ] {
        write(name, b"no picture");
    }
    let assets = Assets::new();
    assets.set_folder(root.path());
    let run: Animation = assets.get("run").unwrap();
    let widths = run.frames().iter().map(|frame| frame.region.size()[0]);
    assert_eq!(
        (Vec::from_iter(widths), run.duration().as_millis()),
        (vec![1, 2, 3], 300)
    );
    for (error, cause) in [
        (
            assets.get::<Animation>("bad").unwrap_err(),
            "7.png: not a readable",
        ),
        (
            assets.get::<Animation>("empty").unwrap_err(),
            "empty: not a usable animation",
        ),
        (
            assets.get::<Picture>("run").unwrap_err(),
            "run: it is a folder",
        ),
    ] {
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn an_animation_plays_loops_pauses_and_reverses() {
    let mut sim = game().asset("flicker", flicker()).start(0).unwrap();
    let id = watch(&mut sim, "a", Object::animated("flicker"));
    let after = |sim: &mut Simulation, ticks| {
        run(sim, ticks);
        let Look::Sprite(sprite) = &sim[id].look else {
            panic!()
        };
        sprite.frame(sim.assets()).unwrap().1.left / 8
    };
    assert_eq!([5, 1, 17].map(|ticks| after(&mut sim, ticks)), [0, 1, 3]);
    assert!(heard(&mut sim).is_empty());
    assert_eq!(
        (after(&mut sim, 1), heard(&mut sim)),
        (0, vec!["a ended flicker".to_owned()])
    );

    sim[id].animate("flicker").rate = -2.0;
    assert_eq!([1, 3].map(|ticks| after(&mut sim, ticks)), [3, 2]);
    sim[id].animate("flicker").paused = true;
    assert_eq!(after(&mut sim, 50), 2);
    let playback = sim[id].animate("flicker");
    (playback.paused, playback.rate, playback.looped) = (false, 1.0, false);
    assert_eq!((after(&mut sim, 100), heard(&mut sim).len()), (3, 1));
}

#[test]
fn stickers_last_their_time_or_one_play_and_follow_a_host() {
    let mut sim = game().asset("flicker", flicker()).start(0).unwrap();
    let host = sim.spawn(square(4).at([10, 10]).velocity([60, 0]));
    let timed = sim.spawn_child(host, Object::animated("flicker").lasting(1.0));
    let once = sim.spawn(Object::animated("flicker").once());
    run(&mut sim, 23);
    assert!(sim.is_alive(once));
    run(&mut sim, 1);
    assert!(!sim.is_alive(once));
    run(&mut sim, 35);
    assert_at(&sim, timed, [69.0, 10.0]);
    run(&mut sim, 1);
    assert!(!sim.is_alive(timed) && sim[host].children().is_empty());
}

#[test]
fn a_lifetime_can_be_renewed_or_taken_away() {
    let mut sim = start();
    let [renewed, spared] = [0, 1].map(|_| sim.spawn(Object::new().lasting(1.0)));
    run(&mut sim, 30);
    sim.attach(renewed, Lifetime(1.0));
    sim.detach::<Lifetime>(spared);
    run(&mut sim, 59);
    assert!(sim.is_alive(renewed));
    run(&mut sim, 1);
    assert!(!sim.is_alive(renewed) && sim.is_alive(spared));
}

#[test]
fn what_dies_is_destroyed_or_respawns() {
    let game = game().on(|sim, &Died(id)| log(sim, format!("{} died", sim[id].name)));
    let mut sim = game.start(0).unwrap();
    let mortal = sim.spawn(square(4).named("mortal"));
    let hero = sim.spawn(
        square(4)
            .named("hero")
            .at([50, 50])
            .solid()
            .with(Respawn::new([9, 9], 0.5)),
    );
    sim.raise(Died(mortal));
    sim.raise(Died(hero));
    assert_eq!(heard(&mut sim), ["mortal died", "hero died"]);
    run(&mut sim, 29);
    assert!(!sim.is_alive(mortal) && !sim[hero].visible && sim[hero].body.is_none());
    run(&mut sim, 1);
    assert!(sim[hero].visible && sim[hero].body.is_some());
    assert_at(&sim, hero, [9.0, 9.0]);
}

#[test]
fn a_restart_runs_the_setup_again_and_everyone_rejoins() {
    let game = game()
        .setup(|sim| _ = sim.spawn(Object::new().named("first")))
        .on(|sim, _: &Joined| log(sim, "joined"))
        .on(|sim, _: &Ping| sim.restart());
    let mut sim = game.start(0).unwrap();
    sim.spawn(Object::new());
    sim.set_outcome(Outcome::Lost);
    sim.raise_after(0.1, Ping(0));
    run(&mut sim, 10);
    assert_eq!(
        (sim.len(), sim.outcome(), sim.tick()),
        (1, Outcome::Playing, 10)
    );
    assert_eq!(heard(&mut sim), ["joined"]);
}

#[test]
fn shapes_and_objects_can_be_tested_against_each_other_at_once() {
    let (disc, tile) = (Shape::Circle(10.0), Shape::rect([10, 10]));
    assert!(disc.touches([0, 0], &tile, [12, 12]) && !disc.touches([0, 0], &tile, [13, 13]));

    let mut sim = start();
    let cave = sim.add_world(World::new("cave", [99, 99]));
    let sword = Object::block([40, 2], Color::WHITE).body(Body::ghost(Shape::Fit));
    let sword = sim.spawn_in(cave, sword.at([50, 50]));
    let [beside, below] =
        [[65, 50], [50, 65]].map(|at| sim.spawn_in(cave, square(4).at(at).solid()));
    assert_eq!(sim.query().touching(sword), [beside]);
    sim[sword].rotation = 90.0;
    assert_eq!(sim.query().touching(sword), [below]);
}

#[test]
fn an_object_that_was_just_replaced_stays_destroyed() {
    let game = game().each_tick(|sim| {
        let id = sim.spawn(Object::new());
        sim[id] = square(4).tag("new");
        sim.destroy(id);
        sim.spawn(Object::new());
        assert!(!sim.is_alive(id) && sim.tagged("new").is_empty());
    });
    run(&mut game.start(0).unwrap(), 1);
}
