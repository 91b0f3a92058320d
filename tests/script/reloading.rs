//! Files, and new versions of a script.

use std::fs;

use repaint::game::prelude::*;
use repaint::script::{Output, Script, Scripting, Watcher};

use crate::rig::{Rig, script, stage};

fn counter(step: u32) -> String {
    format!(
        r#"on("start", () => {{ state.n = 0; print("start {step}"); }});
           on("reload", () => print("reload"));
           on("tick", () => print(state.n += {step}));"#
    )
}

#[test]
fn a_new_version_goes_on_from_the_same_state_and_outlasts_a_restart() {
    let mut rig = Rig::new(&counter(1));
    assert_eq!(rig.run(2).said(), ["start 1", "1", "2"]);
    assert_eq!(
        rig.send(script(&counter(10))).said(),
        ["Reloaded test.js", "reload", "12"]
    );
    rig.sim.restart();
    assert_eq!(rig.run(1).said(), ["start 10", "10"]);
}

#[test]
fn a_broken_version_changes_nothing() {
    for broken in [
        "\nnot javascript",
        "spawn(); state.n = 99;\nnull.boom",
        "\nfor (;;) {}",
    ] {
        let (mut rig, mut untouched) = (Rig::new(&counter(1)), Rig::new(&counter(1)));
        rig.run(1).output();
        let output = rig.send(script(broken)).output();
        assert!(
            matches!(&output[0], Output::Refused(error) if error.line == Some(2)),
            "{output:?}"
        );
        assert_eq!(rig.sim.hash(), untouched.run(2).sim.hash());
    }
}

#[test]
fn a_good_version_revives_a_stopped_script_and_a_new_one_can_join() {
    let mut rig = Rig::new("null.boom");
    rig.run(1).failure();
    assert_eq!(
        rig.send(script(&counter(2))).said(),
        ["Reloaded test.js", "start 2", "2"]
    );
    let mut rig = Rig::of(stage().plugin(Scripting).start(0).unwrap());
    assert_eq!(
        rig.run(3).send(script(&counter(3))).said(),
        ["start 3", "3"]
    );
}

#[test]
fn a_file_is_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("test.js"), "// é\nprint(`a\nb`);\n");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
    for bytes in [
        text.into(),
        windows.clone().into_bytes(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ] {
        fs::write::<_, Vec<u8>>(&path, bytes).unwrap();
        assert_eq!(Script::open(&path).unwrap(), script(text));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.js");
    assert!(
        Script::open(&path)
            .unwrap_err()
            .to_string()
            .contains("bad.js: ")
    );
    for (bytes, message) in [
        (&b"for (;;) {}\nlet a = ;"[..], "bad.js:2: SyntaxError"),
        (b"\n\nprint('\xe9')", "bad.js:3: this is not valid text"),
        (&[b' '; (1 << 20) + 1], "bad.js: a script may have at most"),
    ] {
        fs::write(&path, bytes).unwrap();
        let error = Script::open(&path).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_watcher_offers_each_version_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.js");
    fs::write(&path, counter(1)).unwrap();
    let mut watcher = Watcher::open(&path).unwrap();
    let mut rig = Rig::new(watcher.script().source());
    let early = rig.sim.snapshot();
    let mut offers = |rig: &mut Rig| -> Vec<_> {
        let poll = |_| match watcher.poll(&rig.sim) {
            Ok(script) => script.map(|script| Ok(rig.send(script).sim.outcome())),
            Err(error) => Some(Err(error.line)),
        };
        (0..4).filter_map(poll).collect()
    };
    assert_eq!(offers(&mut rig), []);
    for (text, offered) in [
        ("\n)", Err(Some(2))),
        ("game.win(); null.boom", Ok(Outcome::Playing)),
        ("game.win()", Ok(Outcome::Won)),
    ] {
        fs::write(&path, text).unwrap();
        assert_eq!(offers(&mut rig), [offered], "{text}");
    }
    rig.sim.restore(early).unwrap();
    assert_eq!(offers(&mut rig), [Ok(Outcome::Won)]);
}
