//! A scripted game depends only on its state and its inputs.

use repaint::game::prelude::*;
use repaint::script::{self, Console, Output, Script, Scripting};

use crate::rig::{COMETS, Rig, carried_over, script, stage};

fn comets() -> Game {
    stage().plugin(Script::new("comets.js", COMETS))
}

fn play(sim: &mut Simulation) -> Inputs {
    let inputs = script::pilot(sim, PlayerId::FIRST).into();
    sim.step(&inputs).unwrap();
    inputs
}

#[test]
fn comets_plays_itself_to_a_win() {
    for seed in 0..2 {
        let mut rig = Rig::of(comets().start(seed).unwrap());
        while rig.sim.outcome() == Outcome::Playing && rig.sim.tick() < 7200 {
            play(&mut rig.sim);
            let said = rig.said();
            assert!(
                said.iter().all(|line| line == "won with 6240 points"),
                "{said:?}"
            );
        }
        assert_eq!(rig.sim.outcome(), Outcome::Won);
    }
}

#[test]
fn clones_restored_states_and_other_threads_all_agree() {
    let mut sim = comets().start(3).unwrap();
    let (mut copy, mut history) = (sim.clone(), Vec::new());
    for tick in 0..600 {
        if tick % 100 == 50 {
            copy = carried_over(&copy, &stage().plugin(Scripting));
        }
        // A prediction that turns out wrong shares the script's heap.
        sim.clone()
            .step(&Input::holding([Key::Space, Key::Up]).into())
            .unwrap();
        history.push(play(&mut sim));
        copy.step(&history[tick]).unwrap();
        assert_eq!(copy.hash(), sim.hash(), "tick {tick}");
    }
    let game = comets();
    let replay = || {
        let mut again = game.start(3).unwrap();
        history
            .iter()
            .for_each(|inputs| again.step(inputs).unwrap());
        again.hash()
    };
    let hashes = std::thread::scope(|scope| {
        [scope.spawn(replay), scope.spawn(replay)].map(|it| it.join().unwrap())
    });
    assert_eq!(hashes, [sim.hash(); 2]);
}

#[test]
fn what_the_top_level_was_told_outlasts_a_save() {
    let mut rig = Rig::new(
        r#"
        const dot = spawn({ name: "dot", x: 5, vx: 60 }), home = dot.position, luck = Math.random();
        print("loaded");
        on("tick", () => print(dot === find("dot"), home.x, luck, all().length));
        "#,
    );
    let said = rig.run(9).said().pop().unwrap();
    assert!(
        said.starts_with("true 5 0.") && said.ends_with(" 1"),
        "{said}"
    );
    let mut loaded = Rig::of(carried_over(&rig.sim, &stage().plugin(Scripting)));
    assert_eq!(loaded.run(1).said(), [said]);
}

#[test]
fn a_budget_ends_in_the_same_tick_whatever_ran_before() {
    // The work grows by a twentieth of the distance between two of QuickJS's polls.
    let source = r#"on("tick", () => { for (let n = 2494000 + game.tick * 250; n > 0; n--); state.tick = game.tick; })"#;
    let start = stage().plugin(script(source)).start(0).unwrap();
    let last_tick = |mut rig: Rig| {
        while rig.run(1).output().is_empty() {}
        (rig.sim.tick(), rig.sim.hash())
    };
    let first = last_tick(Rig::of(start.clone()));
    assert!((2..60).contains(&first.0), "{first:?}");
    let mut late = Rig::of(start);
    late.run(first.0 as u32 - 2);
    assert_eq!(
        last_tick(Rig::of(carried_over(&late.sim, &stage().plugin(Scripting)))),
        first
    );
}

#[test]
fn a_tick_that_is_run_again_prints_nothing() {
    let mut sim = Rig::new(r#"on("tick", () => print(game.tick))"#).sim;
    let (start, mut console) = (sim.snapshot(), Console::default());
    let mut run = |sim: &mut Simulation, ticks| {
        (0..ticks).for_each(|_| sim.step(&Inputs::default()).unwrap());
        console
            .read(sim)
            .iter()
            .map(Output::to_string)
            .collect::<String>()
    };
    assert_eq!(run(&mut sim, 3), "123");
    sim.restore(start).unwrap();
    assert_eq!(run(&mut sim, 5), "45");
}

#[test]
fn maths_and_time_are_the_games_own() {
    let mut rig = Rig::new(
        "print(Math.sin(1e22), Math.pow(1.1, 33.3), Math.pow(1, Infinity), Math.hypot(3, 4, 12), +new Date());",
    );
    let (sin, pow) = (libm::sin(1e22), libm::pow(1.1, 33.3));
    assert_eq!(rig.said(), [format!("{sin} {pow} NaN 13 0")]);
    let drawn = |seed| {
        Rig::of(
            stage()
                .plugin(script("print(Math.random())"))
                .start(seed)
                .unwrap(),
        )
        .said()
    };
    assert_eq!(drawn(1), drawn(1));
    assert_ne!(drawn(1), drawn(2));
}

#[test]
fn the_power_operator_gives_the_games_own_bits() {
    // The C library's result differs from `libm`'s for some of these.
    let mut rig = Rig::new("for (let n = 1; n <= 500; n++) print((1 + n / 512) ** 7.3)");
    let powers = (1..=500).map(|n| libm::pow(1.0 + f64::from(n) / 512.0, 7.3).to_string());
    assert_eq!(rig.said(), Vec::from_iter(powers));
}

#[test]
fn the_power_operator_keeps_its_grammar() {
    for (code, value) in [
        ("r = 2 ** 3 ** 2", "512"),
        ("r = 1 + 2 * 3 ** 2 * 2 - (-2) ** 2", "33"),
        ("r = 2 ** -1 + 5e-1 ** 2 + .5 ** +2", "1"),
        ("r = o.a[0] ** o?.f(2) / o.f?.(2) ** o.in", "2.25"),
        ("r = n++ ** 2 + ++n ** 2 + 2 ** n--", "36"),
        ("r = new Number(3) ** 2 + (2 ** 2) ** 2", "25"),
        ("r = [...[2 ** 2, 3], n ** 2 ? 2 ** 3 : 0]", "[4,3,8]"),
        (
            "r = { a: n ** 2, [n ** 3]: ((x) => x ** 2)(3) }",
            r#"{"8":9,"a":4}"#,
        ),
        ("r = `** ${n ** 2} ${`${'3' ** 2}`} **`", "** 4 9 **"),
        (
            "r = '\\' ** ' + /[/]\\**/.source /** a ** b */ + n / 2 ** 2 // **",
            "' ** [/]\\**0.5",
        ),
        (
            "if (n) (r = 3) ** 2; r = (function () { return(r)**2 })()",
            "9",
        ),
        ("r = n **\n 3\n n = 0", "8"),
        ("r = 2n ** 64n", "18446744073709551616"),
    ] {
        let mut rig = Rig::new(&format!(
            "const o = {{ a: [3], f: (x) => x, in: 2 }};
             on('start', () => {{ let r, n = 2; {code}\n print(r); }})"
        ));
        assert_eq!(rig.said(), [value], "{code}");
    }
    Rig::new("\nprint(-2 ** 2)").assert_stopped(2, "SyntaxError");
}

#[test]
fn being_ready_for_scripts_changes_no_game() {
    let game = stage().setup(|sim| {
        sim.set_gravity(WorldId::MAIN, [0, 900]);
        for y in [280, 300] {
            sim.spawn(
                Object::block([10, 10], Color::RED)
                    .at([50, y])
                    .solid()
                    .falling(),
            );
        }
    });
    let hash = |game: Game| Rig::of(game.start(0).unwrap()).run(90).sim.hash();
    assert_eq!(hash(game.clone().plugin(Scripting)), hash(game));
}
