//! State that is kept anywhere but in `state` is an error, and never a wrong replay.

use crate::rig::Rig;

#[test]
fn hidden_state_stops_the_script() {
    for (source, cause) in [
        ("let n = 0; on('tick', () => { n++; })", "`n` has changed"),
        ("var n = 0; on('tick', () => { n++; })", "`state`"),
        ("on('tick', () => { n = 1; })", "n is not defined"),
        ("on('tick', () => { globalThis.n = 1; })", "`state`"),
        (
            "const seen = []; on('tick', () => { seen.push(1); })",
            "`state`",
        ),
        (
            "const deep = { a: [{ n: 0 }] }; on('tick', () => { deep.a[0].n++; })",
            "`state`",
        ),
        (
            "const map = new Map(); on('tick', () => { map.set(1, 1); })",
            "`state`",
        ),
        (
            "const map = new Map([[1, []]]); on('tick', () => { map.get(1).push(1); })",
            "`state`",
        ),
        ("function f() { f.n = 1; } on('tick', f)", "`state`"),
        (
            "class A { static n = 0; } on('tick', () => { A.n++; })",
            "`state`",
        ),
        (
            "class A { #n = 0; up() { this.#n++; } } const a = new A(); on('tick', () => a.up())",
            "#n",
        ),
        (
            "class A { constructor() { on('tick', () => { this.n = 1; }); } } new A()",
            "`this`",
        ),
        ("on('tick', () => { Math.n = 1; })", "`state`"),
        (
            "on('tick', () => { Object.getPrototypeOf([].values()).n = 1; })",
            "`state`",
        ),
        (
            "const word = /a/g; on('tick', () => { word.test('aa'); })",
            "`state`",
        ),
        (
            "const next = (function* () {})(); on('tick', () => { next.next(); })",
            "iterator",
        ),
        ("{ let n = 0; on('tick', () => { n++; }); }", "`n`"),
        ("const up = ((n) => () => n++)(0); on('tick', up)", "`n`"),
        (
            "function make() { const all = []; return { add() { all.push(1); } }; } const it = make()",
            "`all`",
        ),
        (
            "on('tick', ((own) => { own.n++; }).bind(null, { n: 0 }))",
            "`state`",
        ),
        (
            "on('tick', () => { Object.defineProperty(spawn(), 'n', { value: 1 }); })",
            "`state`",
        ),
        (
            "let n = 0; { let n = 0; on('tick', () => { n++; }); }",
            "`n`",
        ),
        (
            "const own = state; on('tick', () => print(own.n))",
            "another name",
        ),
    ] {
        let said = Rig::new(&format!("\n{source}")).run(2).said().concat();
        let stopped = said.starts_with("test.js:2: ") && said.ends_with("script has stopped)");
        assert!(stopped && said.contains(cause), "{source}: {said}");
    }
}

#[test]
fn ordinary_code_is_left_alone() {
    let mut rig = Rig::new(
        r#"#!/usr/bin/env anything
        let speed = 2; // never changed
        const SQUARES = new Map();
        for (let n = 0; n < 4; n++) SQUARES.set(n, n * n);
        class Vector {
            constructor(x) { this.x = x; }
            get double() { return new Vector(this.x * speed); }
        }
        class Oops extends Error { constructor() { super("oops"); this.name = "Oops"; } }
        function* evens() { for (let n = 0; ; n += 2) yield n; }
        const input = { shadowed: true };
        on("tick", () => {
            let n = 0;
            const count = () => ++n, seen = new Set([count(), count()]);
            state.constructor = (state.count = (state.count ?? 0) + 1);
            print(new Vector(SQUARES.get(3)).double.x, new Oops(), evens().take(2).toArray(), seen, input, state);
        });
        "#,
    );
    let said = r#"18 Oops: oops [0,2] [1,2] {"shadowed":true} {"count":1,"constructor":1}"#;
    assert_eq!(rig.run(1).said(), [said]);
}

#[test]
fn a_long_script_can_be_sealed() {
    let part =
        |n| format!("const K{n} = {n};\nfunction f{n}(x) {{ const y = x * K{n}; return y; }}\n");
    let source = (0..1000).map(part).collect::<String>() + "on('start', () => print(f999(2)))";
    assert_eq!(Rig::new(&source).said(), ["1998"]);
}
