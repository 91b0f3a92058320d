//! When scripts run, and what they can read and change.

use repaint::game::prelude::*;
use repaint::script::{self, ScriptEvent};

use crate::rig::{Hurt, Rig, stage};

#[test]
fn plain_top_level_code_runs_once() {
    let mut rig = Rig::new(r#"print("hello", 1.5, [1, {a: null}], undefined); console.log("é")"#);
    assert_eq!(rig.said(), [r#"hello 1.5 [1,{"a":null}] undefined"#, "é"]);
    assert_eq!(rig.run(3).said(), [""; 0]);
}

#[test]
fn handlers_run_at_the_start_in_each_tick_and_at_the_end() {
    let mut rig = Rig::new(
        r#"
        on("start", () => spawn({ name: "dot", x: 10, y: 10, vx: 60 }));
        on("tick", (dt) => print("before", find("dot").x, Math.round(1 / dt)));
        on("afterTick", () => { print("after", find("dot").x); if (game.tick == 2) game.win(); });
        on("end", (outcome) => print(outcome));
        "#,
    );
    let said = [
        "before 10 60",
        "after 11",
        "before 11 60",
        "after 12",
        "won",
    ];
    assert_eq!(rig.run(2).said(), said);
    assert_eq!(rig.sim.outcome(), Outcome::Won);
    script::finish(&rig.run(1).sim);
    assert_eq!(rig.said(), ["before 12 60", "after 13"]);
}

#[test]
fn a_game_that_is_left_ends_without_a_change() {
    let mut rig = Rig::new(r#"on("end", (outcome) => { state.n = 1; spawn(); print(outcome); })"#);
    let hash = rig.run(2).sim.hash();
    script::finish(&rig.sim);
    assert_eq!((rig.said(), rig.sim.hash()), (vec!["playing".into()], hash));
}

#[test]
fn keys_actions_and_the_pointer_can_be_read() {
    let mut rig = Rig::on(
        stage().action("jump", [Key::Space]),
        r#"
        for (const key of ["H", "jump", "left", "f9", "page_up", "primary"]) onKey(key, print.bind(null, key));
        on("tick", () => { if (input.released("a")) print(input.direction(), input.pointer()); });
        "#,
    );
    let all = [
        Key::Char('h'),
        Key::Space,
        Key::Left,
        Key::Char('a'),
        Key::F(9),
        Key::PageUp,
    ];
    let mut said = rig
        .hold(Input::holding(all))
        .hold(Input::holding(all))
        .said();
    said.sort();
    assert_eq!(said, ["H 0", "f9 0", "jump 0", "left 0", "page_up 0"]);
    let click = Input::holding([Control::from(Button::Primary), Key::Down.into()]);
    let said = rig.hold(click.pointing(Vec2::new(5.0, 6.0))).said();
    assert_eq!(said, ["primary 0", r#"{"x":0,"y":1} {"x":5,"y":6}"#]);
}

#[test]
fn fields_reach_the_object() {
    let mut rig = Rig::new(
        r#"
        const box = spawn({ name: "box", color: "red", size: [4, 6], tags: ["a", "b"], body: "wall" });
        box.position = [3, 4];
        box.x += 1;
        box.scale = 2;
        box.body = { one_way: true };
        box.motion = { top_speed: 9 };
        spawn({ name: "label", text: 12, fontSize: 9, overlay: true });
        spawn({ name: "child", parent: box, radius: 2 });
        print(box.size, box.color, box.body.fixed, box.is("b"), box.children, box === find("box"));
        "#,
    );
    assert_eq!(
        rig.said(),
        [r##"{"x":4,"y":6} #ff0000 true true ["child#2"] true"##]
    );
    let (own, label) = (rig.object("box"), rig.object("label"));
    assert_eq!(
        (own.position, own.scale),
        (Vec2::splat(4.0), Vec2::splat(2.0))
    );
    assert_eq!(own.body, Some(Body::blocking(Shape::Fit).fixed().one_way()));
    assert_eq!(own.motion.top_speed, Some(9.0));
    assert_eq!(label.look, Look::Text(Label::new("12", 9.0, Color::WHITE)));
    assert_eq!(label.world(), WorldId::OVERLAY);
    assert_eq!(own.children(), [rig.sim.named("child").unwrap()]);
}

#[test]
fn a_handler_sees_its_own_changes_and_its_handles_stay_good() {
    let mut rig = Rig::new(
        r#"
        on("tick", () => {
            const old = all("n");
            old.filter((_, index) => index % 2 == 0).forEach((it) => it.destroy());
            for (const [it, x] of state.made ?? []) if (it.alive && it.x != x) throw new Error("mixed up");
            state.made = [];
            for (let n = 0; n < 40; n++) state.made.push([spawn({ tags: "n", x: game.tick + n }), game.tick + n]);
            print(all("n").length, old.some((it) => !it.alive));
        });
        "#,
    );
    assert_eq!(
        rig.run(4).said(),
        ["40 false", "60 true", "70 true", "75 true"]
    );
    assert_eq!(rig.sim.len(), 75);
}

#[test]
fn objects_can_be_found_by_where_they_are() {
    let mut rig = Rig::new(
        r#"
        for (const x of [20, 50, 90]) spawn({ name: `x${x}`, tags: x > 60 ? "far" : [], size: [10, 10], x, y: 20, body: "wall" });
        const names = (things) => things.map((it) => it.name).join();
        on("start", () => {
            const first = find("x20");
            print(names(query.at([52, 22])), names(query.area([0, 0], [60, 30])), names(query.near(first, 40)));
            print(query.nearest([0, 0], 500, "far").name, query.ray(first, [200, 20]).point.x, query.ray([0, 99], [9, 99]));
        });
        "#,
    );
    assert_eq!(rig.said(), ["x50 x20,x50 x50", "x90 45 null"]);
}

#[test]
fn events_pass_between_scripts_and_rust() {
    let game = stage()
        .on(|sim, hurt: &Hurt| sim.set_global(hurt.clone()))
        .on(|sim, event: &ScriptEvent| {
            if event.name() == "remove" {
                sim.raise(Died(event.data().unwrap()));
            }
        });
    let mut rig = Rig::on(
        game,
        r#"
        const hero = spawn({ name: "hero" });
        on("paused", () => raise("hurt", { whom: hero, hearts: 2 }));
        on("hurt", (hurt) => { print(thing(hurt.whom) === hero, game.get("hurt").hearts); raise("remove", hero); });
        on("died", (it) => { print(it.name); game.set("hurt", { whom: null, hearts: 9 }); });
        "#,
    );
    assert_eq!(rig.send(Paused(false)).said(), ["true 2", "hero"]);
    assert_eq!(
        rig.sim.global(),
        Some(&Hurt {
            whom: None,
            hearts: 9
        })
    );
    assert!(rig.sim.is_empty());
}

#[test]
fn timers_fire_unless_they_are_cancelled() {
    let mut rig = Rig::new(
        r#"
        on("start", () => {
            spawn({ lifetime: 9 });
            state.timers = ["a", "b", "c"].map((name) => after(0.5, "ring", name));
        });
        on("tick", () => game.tick == 5 && cancel(state.timers[1]));
        on("ring", (name) => print(name, game.tick, Date.now()));
        "#,
    );
    assert_eq!(rig.run(40).said(), ["a 30 500", "c 30 500"]);
}

#[test]
fn the_camera_the_world_and_sounds_can_be_commanded() {
    let mut rig = Rig::new(
        r#"
        world.set({ size: [2000, 900], background: "navy", gravity: [0, 10] });
        camera.target = spawn({ x: 1000, y: 400 });
        camera.zoom = 2;
        onKey("p", () => { sound.play("blip", 0.5); game.paused ? game.resume() : game.pause(); });
        "#,
    );
    let sim = &rig.hold(Input::holding(['p'])).sim;
    assert_eq!(
        (sim.camera().position, sim.camera().zoom),
        (Vec2::new(1000.0, 400.0), 2.0)
    );
    assert_eq!(sim.gravity(WorldId::MAIN).y, 10.0);
    assert_eq!(sim.world(WorldId::MAIN).background, Color::hex(0x000080));
    assert_eq!(
        (&*sim.cues()[0].sound, sim.cues()[0].action),
        ("blip", CueAction::Play(0.5))
    );
    assert!(sim.is_paused());
    assert!(!rig.run(1).hold(Input::holding(['p'])).sim.is_paused());
}

#[test]
fn a_pause_brings_up_the_pause_screen() {
    let mut rig = Rig::on(
        stage().plugin(Screens::new("Test")),
        "onKey('q', () => game.pause()); onKey('e', () => game.resume());",
    );
    for (key, screen) in [
        (Key::Char('e'), Screen::Title),
        (Key::Enter, Screen::Playing),
        (Key::Char('q'), Screen::Paused),
        (Key::Char('e'), Screen::Playing),
        (Key::Char('q'), Screen::Paused),
        (Key::Char('p'), Screen::Playing),
    ] {
        let sim = &rig.hold(Input::holding([key])).run(2).sim;
        assert_eq!(
            (Screens::showing(sim), sim.is_paused()),
            (screen, screen != Screen::Playing)
        );
    }
}

#[test]
fn searches_see_names_and_tags_that_have_just_changed() {
    let mut rig = Rig::new(
        r#"
        const [a, b] = ["a", "b"].map((name) => spawn({ name, tags: "old" }));
        on("start", () => {
            [a.name, a.tags, b.x] = ["c", "new", 5];
            const d = spawn({ name: "a", tags: "old", parent: b });
            print(find("a") === d, find("c") === a, all("old"), all("new"), all().length, b.children);
        });
        "#,
    );
    assert_eq!(rig.said(), [r#"true true ["b#1","a#2"] ["c#0"] 3 ["a#2"]"#]);
}
