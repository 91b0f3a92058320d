//! Scripts on objects.

use repaint::game::prelude::*;
use repaint::script::ScriptBehaviour;

use crate::rig::Rig;

const WITNESS: &str = r#"
    behaviour("witness", {
        attached(me) { print("attached", me.state.n++); },
        detached(me) { print("detached", me.name, me.state.n); },
        collided(me, other, normal) { print("collided", other.name, normal.x, me.state.n++); me.vx = -600; },
        parted(me, other) { print("parted", other.name); },
        hitBorder(me, normal) { print("border", normal.x); me.after(0.05, "bye", 4); },
        received(me, event, data) { print(event, data); me.destroy(); },
    });
"#;

#[test]
fn each_hook_is_called_and_finds_its_state() {
    let mut rig = Rig::new(&format!(
        r#"{WITNESS}
        spawn({{ name: "wall", size: [10, 100], x: 50, y: 50, body: "wall" }});
        spawn({{ name: "ball", size: [4, 4], x: 20, y: 50, vx: 600, body: "solid", border: "wrap",
                 behaviours: "witness", state: {{ n: 0 }} }});"#
    ));
    let said = [
        "attached 0",
        "collided wall -1 1",
        "parted wall",
        "border 1",
        "bye 4",
        "detached ball 2",
    ];
    assert_eq!(rig.run(30).said(), said);
}

#[test]
fn behaviours_come_and_go_one_by_one() {
    let mut rig = Rig::new(&format!(
        r#"{WITNESS}
        behaviour("count", {{ attached() {{ print("counting"); }}, tick(me) {{ me.x++; }} }});
        const it = spawn({{ name: "it", behaviours: "witness", state: {{ n: 0 }} }});
        on("tick", () => {{
            if (game.tick == 1) it.attach("count");
            if (game.tick == 3) {{ it.detach("witness"); it.attach("lifetime", 0.1); }}
            if (game.tick == 4) print(it.has("witness"), it.has("count"), it.settings("lifetime") > 0, it.x);
        }});"#
    ));
    let said = [
        "attached 0",
        "counting",
        "detached it 1",
        "false true true 3",
    ];
    assert_eq!(rig.run(12).said(), said);
    assert!(rig.sim.is_empty());
}

#[test]
fn an_object_ticks_by_its_own_time_and_keeps_its_own_state() {
    let mut rig = Rig::new(r#"behaviour("age", { afterTick(me, dt) { me.state += dt; } })"#);
    let aging = Object::new().with(ScriptBehaviour::new("age").with_state(&0).unwrap());
    let ids = [(); 3].map(|()| rig.sim.spawn(aging.clone()));
    rig.sim.own_timeline(ids[1]).unwrap().scale = 0.5;
    rig.sim[ids[2]].paused = true;
    rig.run(60).sim.set_paused(true);
    let sim = &rig.run(60).sim;
    let age = |id| {
        sim.behaviour::<ScriptBehaviour>(id)
            .unwrap()
            .state::<f32>()
            .unwrap()
    };
    assert_eq!(ids.map(|id| (age(id) * 100.0).round()), [100.0, 50.0, 0.0]);
}

#[test]
fn an_object_that_is_only_read_stays_asleep() {
    let mut rig = Rig::new(
        r#"
        behaviour("look", { tick(me) { me.state.seen = me.x + game.tick; } });
        for (let x = 0; x < 50; x++) spawn({ x, size: [1, 1], behaviours: "look" });
        "#,
    );
    let work = rig.run(5).sim.work();
    assert_eq!((work.moved, work.indexed, work.hooks), (0, 0, 0));
    assert_eq!(rig.said(), [""; 0]);
}

#[test]
fn a_behaviour_that_is_detached_earlier_in_the_tick_gets_no_turn() {
    let mut rig = Rig::new(
        r#"
        behaviour("a", { tick(me) { me.x++; me.detach("b"); print(me.has("a"), me.state); } });
        behaviour("b", { tick() { print("b"); } });
        spawn({ behaviours: ["a", "b"], state: 3 });
        "#,
    );
    assert_eq!(rig.run(2).said(), ["true 3", "true 3"]);
}
