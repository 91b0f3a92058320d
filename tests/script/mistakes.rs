//! A slip is named, in the script's own terms.

use repaint::script::{Output, Script};

use crate::rig::{Hurt, Rig, stage};

#[test]
fn a_mistake_stops_the_script_and_is_named() {
    for (mistake, cause) in [
        (
            "spawn({ colour: 'red' })",
            r#""colour"; did you mean "color"?"#,
        ),
        ("spawn({ color: 'rad' })", "color: "),
        ("spawn({ sprite: 'hero.png' })", "hero.png"),
        (
            "spawn({ body: { fixd: true } })",
            r#"did you mean "fixed"?"#,
        ),
        ("spawn().x = 0 / 0", "expected a number, but got NaN"),
        ("spawn().health = 3", r#"unknown field "health": keep it"#),
        ("spawn().rotaton = 3", r#"did you mean "rotation"?"#),
        ("spawn().position.x = 3", "read-only"),
        ("spawn().tags.push('a')", "frozen"),
        ("spawn().attach('fly')", r#"unknown behaviour "fly""#),
        ("input.held('jmup')", r#""jmup""#),
        ("game.get('hrut')", r#"did you mean "hurt"?"#),
        (
            "raise('script.load', { name: 'a', source: '' })",
            "unknown type",
        ),
        ("game.set('script.runs', {})", "unknown type"),
        ("on('tick', print)", "only at the top level"),
        ("scene.draw({})", r#"only a "frame" handler"#),
        ("state.f = () => 1", "cannot hold a function"),
        ("state.m = new Map()", "can hold only"),
        ("state.me = state", "holds itself"),
        ("state.n **= 2", "write `x = x ** y`"),
    ] {
        let source = format!("\non('tick', () => {{ {mistake}; }});");
        Rig::on(stage().data::<Hurt>(), &source)
            .run(1)
            .assert_stopped(2, cause);
    }
}

#[test]
fn the_top_level_is_told_of_its_slips_too() {
    for (mistake, cause) in [
        ("camera.zom = 2", r#"did you mean "zoom"?"#),
        ("game.onTick = () => {}", r#""onTick""#),
        (
            "behaviour('a', { colided() {} })",
            r#"did you mean "collided"?"#,
        ),
        (
            "spawn({ behaviours: 'fdae' }); behaviour('fade', {})",
            r#"did you mean "fade"?"#,
        ),
    ] {
        Rig::new(&format!("\n{mistake}")).assert_stopped(2, cause);
    }
}

#[test]
fn a_value_of_the_wrong_type_is_described_in_plain_words() {
    let byte = "expected a whole number from 0 to 255";
    for (mistake, cause) in [
        (
            "raise('hurt', { hearts: 'two' })",
            &*format!(r#"raise: in "hurt": hearts: {byte}, but got "two""#),
        ),
        (
            "raise('hurt', { hearts: 300, whom: 1 })",
            &format!("hearts: {byte}, but got 300"),
        ),
        (
            "raise('hurt', { whom: [1], hearts: 1 })",
            "whom: expected a whole number that is not negative, but got an array of 1",
        ),
        (
            "raise('hurt', 3)",
            r#"in "hurt": expected {...}, but got 3"#,
        ),
        ("raise('hurt', {})", "missing key `hearts`"),
        (
            "raise('hurt', { hearts: 1, whoom: 1 })",
            r#"did you mean "whom"?"#,
        ),
        (
            "raise('paused', 'yes')",
            r#"expected true or false, but got "yes""#,
        ),
        (
            "spawn().attach('lifetime', {})",
            "expected a number, but got {...}",
        ),
        (
            "spawn().border = 'warp'",
            r#"unknown name "warp"; did you mean "wrap"?"#,
        ),
        (
            "spawn().motion = { acceleration: [1, 'a'] }",
            r#"acceleration[1]: expected a number, but got "a""#,
        ),
        (
            "spawn().motion = { acceleration: 1 }",
            "acceleration: expected [x, y], but got 1",
        ),
        (
            "spawn().motion = { acceleration: [1] }",
            "the wrong number of items",
        ),
        ("input.held('up', 'me')", r#"to 65535, but got "me""#),
    ] {
        Rig::on(stage().data::<Hurt>(), &format!("\n{mistake}")).assert_stopped(2, cause);
    }
}

#[test]
fn a_handler_that_will_never_run_gets_one_warning() {
    for (slip, warning) in [
        (
            "on('colision', print)",
            r#"nothing raises "colision"; did you mean "collision"?"#,
        ),
        (
            "on('update', print)",
            r#"nothing raises "update"; did you mean "tick"?"#,
        ),
        ("on('keydown', print)", r#"nothing raises "keydown""#),
        (
            "on('wave', print); on('wvae', print); after(9 * (1 + 1), 'wave')",
            r#"nothing raises "wvae"; did you mean "wave"?"#,
        ),
        (
            "on('wave', print); after(9, 'wave'); raise('wvae')",
            r#"no script hears "wvae"; did you mean "wave"?"#,
        ),
        (
            "function onTick(dt) {}",
            r#"nothing calls `onTick`; did you mean `on("tick", onTick)`?"#,
        ),
        (
            "const draw = (a, b) => {}",
            r#"nothing calls `draw`; did you mean `on("frame", draw)`?"#,
        ),
        (
            "globalThis.onSomething = function () {}",
            "nothing calls `onSomething`; pass it to `on` or `onKey`",
        ),
    ] {
        let mut rig = Rig::new(&format!("// on('nothing', f)\n{slip}"));
        assert_eq!(rig.run(1).said(), [format!("test.js:2: {warning}")]);
        rig.sim.restart();
        assert_eq!(rig.run(1).said(), [""; 0]);
    }
}

#[test]
fn names_that_something_does_use_get_none() {
    let first = r#"
        on("from_the_other", print);
        on("hurt", print);
        on("either", print);
        function update() { if (game.tick < 0) raise(game.paused ? "either" : "for_rust"); }
        function spare() { raise("only_for_rust"); }
        const start = (1 + 2) * 3;
        on("tick", update);
    "#;
    let game = stage()
        .data::<Hurt>()
        .plugin(Script::new("first.js", first));
    let output: Vec<Output> = Rig::on(game, "after(9, 'from_the_other')").run(1).output();
    assert_eq!(output, []);
}
