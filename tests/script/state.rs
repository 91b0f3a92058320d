//! What `state` keeps, and what that costs.

use crate::rig::Rig;

#[test]
fn a_handler_pays_only_for_the_entries_that_it_uses() {
    // Converting the map for each of these would pass the budget fifty times over.
    let mut rig = Rig::new(
        r#"
        on("start", () => { state.map = Array(50000).fill(7); state.points = 0; });
        on("tick", () => { for (let n = 0; n < 1000; n++) raise("point"); });
        on("point", () => { state.points++; });
        on("afterTick", () => print(state.points, state.map.length, state.map[49999]));
        "#,
    );
    assert_eq!(rig.run(2).said(), ["1000 50000 7", "2000 50000 7"]);
}

#[test]
fn a_large_entry_behaves_like_any_other() {
    for (change, seen) in [
        ("", "a:100:0,n"),
        ("state.a[0] = state.a === state.a ? 5 : 6", "a:100:5,n"),
        ("state.a = [3]", "a:1:3,n"),
        ("state.b = state.a; delete state.a", "n,b:100:0"),
        ("delete state.a; state.a = [4]", "n,a:1:4"),
        (
            "Object.defineProperty(state, 'a', { value: [2] })",
            "a:1:2,n",
        ),
        ("state = { n: 1, ...state }", "n,a:100:0"),
        ("state = { a: [1] }", "a:1:1"),
        ("state = JSON.parse(JSON.stringify(state))", "a:100:0,n"),
    ] {
        let mut rig = Rig::new(&format!(
            r#"
            on("start", () => {{ state.a = Array(100).fill(0); state.n = 0; }});
            on("tick", () => {{ state.n++; {change}; }});
            const describe = ([key, it]) => (it.length ? `${{key}}:${{it.length}}:${{it[0]}}` : key);
            on("afterTick", () => print(Object.entries(state).map(describe).join()));
            "#
        ));
        assert_eq!(rig.run(1).said(), [seen], "{change}");
    }
}

#[test]
fn entries_that_are_not_read_still_count_toward_the_limit() {
    Rig::new("\non('tick', () => { state[game.tick] = Array(20000).fill(0); })")
        .run(4)
        .assert_stopped(2, "too large");
}

#[test]
fn a_change_is_judged_by_its_bits() {
    let mut rig = Rig::new(
        r#"
        state = { nan: NaN, zero: 0 };
        on("autoplay", () => void state.nan);
        on("tick", () => { print(1 / state.zero); state.zero = -0; });
        "#,
    );
    repaint::script::pilot(&rig.sim, Default::default());
    assert_eq!(rig.run(2).said(), ["Infinity", "-Infinity"]);
    let mut rig =
        Rig::new("state.zero = 0; on('tick', () => { print(1 / state.zero); state.zero = -0; })");
    assert_eq!(rig.run(2).said(), ["Infinity", "-Infinity"]);
}
