//! Timelines and events.

use repaint::game::prelude::*;

use crate::rig::*;

fn pinged() -> Simulation {
    game()
        .on(|sim, ping: &Ping| log(sim, format!("{} at {}", ping.0, sim.tick())))
        .start(0)
        .unwrap()
}

#[test]
fn scheduled_events_come_at_their_tick_in_order_unless_cancelled() {
    let mut sim = pinged();
    for (number, seconds) in (0..).zip([0.3, 0.0, 0.3, 10.1, 0.01]) {
        sim.raise_after(seconds, Ping(number));
    }
    let timer = sim.raise_after(0.2, Ping(9));
    assert!(sim.cancel(timer) && !sim.cancel(timer));
    run(&mut sim, 700);
    assert_eq!(
        heard(&mut sim),
        ["1 at 1", "4 at 1", "0 at 18", "2 at 18", "3 at 606"]
    );
}

#[test]
fn a_timeline_follows_the_scale_and_pause_of_its_anchors() {
    let mut sim = pinged();
    let outer = sim.add_timeline(TimelineId::GAME);
    let inner = sim.add_timeline(outer);
    sim.timeline_mut(outer).unwrap().scale = 0.5;
    sim.timeline_mut(inner).unwrap().scale = 4.0;
    sim.schedule(inner, 3.0, Ping(1));
    run(&mut sim, 60);
    sim.timeline_mut(outer).unwrap().paused = true;
    run(&mut sim, 60);
    assert_eq!(
        [outer, inner].map(|id| sim.timeline(id).unwrap().now()),
        [0.5, 2.0]
    );
    sim.remove_timeline(outer);
    run(&mut sim, 60);
    assert_eq!(heard(&mut sim), ["1 at 135"]);
}

#[test]
fn an_object_moves_and_is_reminded_on_its_own_timeline() {
    let mut sim = unbounded();
    let [slow, frozen] = [0, 1].map(|_| watch(&mut sim, "it", Object::new().velocity([60, 0])));
    sim.own_timeline(slow).unwrap().scale = 0.25;
    sim.own_timeline(frozen).unwrap().paused = true;
    sim.send_after(slow, 0.25, Ping(0));
    run(&mut sim, 59);
    assert!(heard(&mut sim).is_empty());
    run(&mut sim, 1);
    assert_eq!(heard(&mut sim), ["it got ping"]);
    assert_at(&sim, slow, [15.0, 0.0]);
    assert_at(&sim, frozen, [0.0, 0.0]);
    let own = sim[slow].timeline.unwrap();
    sim.destroy(slow);
    assert!(sim.timeline(own).is_none());
}

#[test]
fn what_waits_for_an_object_follows_it_to_another_world() {
    let mut sim = start();
    let cave = sim.add_world(World::new("cave", [50, 50]));
    let id = watch(&mut sim, "it", Object::new());
    let [_, cancelled] = [0, 1].map(|number| sim.send_after(id, 1.0, Ping(number)));
    run(&mut sim, 30);
    sim.transfer(id, cave, [0, 0]);
    sim.enter_world(cave);
    assert!(sim.cancel(cancelled));
    run(&mut sim, 29);
    heard(&mut sim);
    run(&mut sim, 1);
    assert_eq!(heard(&mut sim), ["it got ping"]);
}

#[test]
fn another_tick_rate_changes_no_speed_or_delay() {
    let mut sim = pinged();
    let id = sim.spawn(Object::new().velocity([60, 0]));
    sim.raise_after(2.0, Ping(0));
    run(&mut sim, 60);
    sim.set_tick_rate(7);
    run(&mut sim, 7);
    assert_at(&sim, id, [120.0, 0.0]);
    assert_eq!(heard(&mut sim), ["0 at 67"]);
}

#[test]
fn a_handler_for_all_hears_every_type_even_from_outside() {
    let mut sim = game()
        .on_any(|sim, event| log(sim, event.name()))
        .start(0)
        .unwrap();
    let mut inputs = Inputs::from(Input::default());
    inputs.events.push(Ping(1).into());
    sim.step(&inputs).unwrap();
    sim.step(&Inputs::default()).unwrap();
    assert_eq!(heard(&mut sim), ["joined", "ping", "left"]);
}

#[test]
fn events_that_cause_one_another_for_ever_are_an_error() {
    let mut sim = game()
        .on(|sim, _: &Ping| sim.raise(Ping(0)))
        .start(0)
        .unwrap();
    sim.raise_after(0.0, Ping(0));
    assert!(
        sim.step(&Inputs::default())
            .unwrap_err()
            .to_string()
            .contains("\"ping\"")
    );
    run(&mut sim, 1);
}

#[test]
fn a_tick_can_pause_the_game_while_the_overlay_runs_on() {
    let game = game().on(|sim, _: &Ping| sim.set_paused(!sim.is_paused()));
    let mut sim = game.start(0).unwrap();
    let walker = watch(&mut sim, "w", Object::new().velocity([60, 0]));
    let banner = sim.spawn_in(WorldId::OVERLAY, Object::new().velocity([60, 0]));
    sim.raise_after(0.5, Ping(0));
    sim.schedule(TimelineId::REAL, 1.5, Ping(0));
    run(&mut sim, 120);
    assert_eq!(heard(&mut sim), ["w paused true", "w paused false"]);
    assert_at(&sim, walker, [60.0, 0.0]);
    assert_at(&sim, banner, [120.0, 0.0]);
}

#[test]
fn an_age_counts_the_ticks_that_an_objects_worlds_have_run() {
    let mut sim = start();
    let cave = sim.add_world(World::new("cave", [50, 50]));
    run(&mut sim, 7);
    let id = sim.spawn(Object::new());
    assert_eq!(sim.age(id), Some(0));
    run(&mut sim, 3);
    sim.set_paused(true);
    run(&mut sim, 10);
    sim.set_paused(false);
    sim.transfer(id, cave, [0, 0]);
    run(&mut sim, 10);
    assert_eq!(sim.age(id), Some(3));
    sim.enter_world(cave);
    run(&mut sim, 2);
    sim.restore(Snapshot::from_bytes(&sim.to_bytes().unwrap()).unwrap())
        .unwrap();
    assert_eq!(sim.age(id), Some(5));
    sim.destroy(id);
    assert_eq!(sim.age(id), None);
}
