//! What goes wrong in a script stops only that script.

use repaint::game::prelude::*;
use repaint::script::{Output, Script, Scripting};

use crate::rig::{Hurt, Rig, carried_over, script, stage};

const RUNAWAYS: [(&str, &str); 11] = [
    ("for (;;) {}", "too long"),
    ("for (;;) try { for (;;) {} } catch {}", "too long"),
    ("/(a+)+$/.test('a'.repeat(60) + 'b')", "too long"),
    ("for (;;) find('dot').x++", "too much of the game"),
    (
        "for (const all = []; ; ) all.push(new Array(1000).fill(find('dot').x++))",
        "memory",
    ),
    ("for (let list = null; ; ) list = { list }", "memory"),
    ("try { 'x'.repeat(1 << 29) + 'y'; } catch {}", "memory"),
    ("(function dive() { find('dot').x++; dive(); })()", "stack"),
    ("for (;;) spawn()", "objects already"),
    ("null.boom", "TypeError"),
    ("throw 'plain text'", "plain text"),
];

fn failing(body: &str) -> String {
    format!(
        "print('loaded');\n\non('tick', () => {{ if (game.tick == 2) {{ spawn(); state.n = Math.random(); {body}; }} }});"
    )
}

fn with_dot() -> Game {
    stage().setup(|sim| _ = sim.spawn(Object::new().named("dot").velocity([60, 0])))
}

#[test]
fn a_runaway_stops_at_its_line_and_leaves_no_trace() {
    for (body, cause) in RUNAWAYS {
        let other = Script::new("other.js", "on('tick', () => { find('dot').y++; })");
        let mut rig = Rig::on(with_dot().plugin(other), &failing(body));
        let random = rig.sim.random().clone();
        let error = rig.run(5).failure();
        assert!(
            error.line == Some(3) && error.cause.contains(cause),
            "{body}: {error}"
        );
        assert_eq!(
            (rig.object("dot").position, rig.sim.len()),
            (Vec2::splat(5.0), 1),
            "{body}"
        );
        assert_eq!(*rig.sim.random(), random, "{body}");
    }
}

#[test]
fn the_line_is_that_of_the_fault_and_not_of_the_handler() {
    for (body, cause) in [
        RUNAWAYS[0],
        RUNAWAYS[3],
        RUNAWAYS[5],
        RUNAWAYS[7],
        RUNAWAYS[9],
    ] {
        let source = format!("on('tick', () => {{\n  print(1);\n  {body};\n}});");
        Rig::on(with_dot(), &source).run(1).assert_stopped(3, cause);
    }
}

#[test]
fn a_top_level_that_fails_does_not_keep_the_game_from_starting() {
    for (source, cause) in [
        ("\nwhile (true) {}", "too long"),
        ("\nlet = = 1", "SyntaxError"),
    ] {
        let mut rig = Rig::on(with_dot(), source);
        rig.assert_stopped(2, cause);
        assert_eq!(rig.run(3).object("dot").position.x, 3.0);
    }
}

#[test]
fn slow_leaks_and_endless_events_stop_the_script() {
    let leak = "\non('tick', () => { (state.all ??= []).push(...Array(20000).fill(1)); });";
    Rig::new(leak)
        .run(5)
        .assert_stopped(2, "`state` is too large");
    let echo = "on('start', () => raise('echo'));\non('echo', () => raise('echo'));";
    Rig::new(echo).run(1).assert_stopped(2, "without end");
    let fork = "spawn({ behaviours: 'a' });\nbehaviour('a', { attached() { spawn({ behaviours: 'a' }); } });";
    Rig::new(fork).run(1).assert_stopped(2, "without end");
}

#[test]
fn a_loop_over_a_built_in_that_does_much_is_stopped_too() {
    for work in [
        "const all = Array(500000).fill(0); for (;;) all.indexOf(1);",
        "const text = 'a'.repeat(4000000); for (;;) text.includes('b');",
        "[].lastIndexOf.call({ length: 2 ** 50 }, 1);",
    ] {
        let mut rig = Rig::new(&format!("\non('tick', () => {{ {work} }});"));
        rig.run(1).assert_stopped(2, "endless");
    }
}

#[test]
fn a_loop_whose_steps_are_huge_is_stopped_by_the_clock() {
    let source = "\non('tick', () => { const [a, b] = [1, 2].map(() => 'a'.repeat(4e6)); while (a == b); });";
    Rig::new(source).run(1).assert_stopped(2, "too long");
}

#[test]
fn reading_a_field_does_not_move_the_limit_of_the_stack() {
    let source = "\non('tick', function dive() { find('dot').position; dive(); })";
    Rig::on(with_dot(), source)
        .run(1)
        .assert_stopped(2, "stack");
}

#[test]
fn small_values_that_come_and_go_do_not_add_up() {
    let source = r#"on("tick", () => { const n = game.tick * 8 + 100; for (let i = 0; i < 300000; i++) "a".repeat(n); })"#;
    assert_eq!(Rig::new(source).run(1).said(), [""; 0]);
}

#[test]
fn an_event_that_the_game_fails_on_stops_only_the_script() {
    let game = with_dot()
        .on(|sim, hurt: &Hurt| sim.raise(Died(hurt.whom.unwrap())))
        .on(|sim, _: &Died| sim.fail("nobody may die"));
    for call in ["raise(", "after(0.02, ", "dot.send(", "dot.after(0.02, "] {
        let source = format!(
            "const dot = find('dot');
             on('tick', () => game.tick == 1 && {call}'hurt', {{ whom: spawn(), hearts: 1 }}));"
        );
        let mut rig = Rig::on(game.clone(), &source);
        let sim = &rig.run(1).sim;
        let mut saved = Rig::of(carried_over(sim, sim.game()));
        assert_eq!(
            rig.run(4).failure().cause,
            r#"the game failed on its event "hurt": nobody may die"#
        );
        assert_eq!(rig.object("dot").position.x, 5.0);
        assert_eq!(saved.run(4).sim.hash(), rig.sim.hash());
    }
}

#[test]
fn nothing_outside_the_game_can_be_named() {
    let names = "require process fetch XMLHttpRequest WebSocket std os Deno setTimeout Atomics eval DisposableStack";
    let mut rig = Rig::new(&format!(
        "print('{names}'.split(' ').filter((it) => it in globalThis))"
    ));
    assert_eq!(rig.said(), ["[]"]);
    Rig::new("\nimport * as fs from 'fs';").assert_stopped(2, "SyntaxError");
    Rig::new("\non('tick', () => { import('./other.js'); })")
        .run(1)
        .assert_stopped(2, "import");
    Rig::new("\non('tick', async () => {})").assert_stopped(2, "cannot wait");
}

#[test]
fn a_script_in_a_saved_game_is_as_confined() {
    let saved = with_dot()
        .plugin(script(&failing("for (;;) {}")))
        .start(0)
        .unwrap();
    let mut rig = Rig::of(carried_over(&saved, &stage().plugin(Scripting)));
    rig.run(3).assert_stopped(3, "too long");
}

#[test]
fn printing_is_bounded_and_cannot_command_a_terminal() {
    let mut rig =
        Rig::new(r#"print("\x1b[2J", "é".repeat(9000)); for (let n = 0; n < 5000; n++) print(n);"#);
    let output = rig.output();
    assert!(
        matches!(&output[0], Output::Printed(line) if line.starts_with("\u{fffd}[2J") && line.len() < 4200)
    );
    assert_eq!(output.len(), 1001);
}
