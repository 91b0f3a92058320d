use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use repaint::display::Options;
use repaint::{Event, Key};
use signal_hook::consts::{SIGKILL, SIGTERM, SIGUSR1};
use signal_hook::low_level::raise;

use super::machine::{chord, is_child, kinds, rig, run_again, screen, shell};
use crate::rig::{capital_a, key};

const WRITE_IN_GREEN: &str = r"printf '\033[42m\033[2Jconsole\033[0m' > /dev/tty1";

fn console_is_green() -> bool {
    std::thread::sleep(Duration::from_millis(500));
    let color = screen().color_at([300, 200]).unwrap();
    color.g > 128 && color.r < 32 && color.b < 32
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn the_console_is_hidden_and_comes_back_after_sigterm() {
    for kind in kinds() {
        shell(r"printf '\033[2J' > /dev/tty1");
        let mut rig = rig(kind, &Options::default());
        shell(WRITE_IN_GREEN);
        assert!(!console_is_green());
        rig.expect_picture();

        raise(SIGTERM).unwrap();
        rig.player.run(|_, _, _| ()).unwrap();
        drop(rig);
        assert!(console_is_green());
    }
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn sigterm_ends_the_process_again_once_the_screen_is_closed() {
    if is_child() {
        drop(rig(kinds()[0], &Options::default()));
        return raise(SIGTERM).unwrap();
    }
    let output = run_again().output().unwrap();
    assert_eq!(output.status.signal(), Some(SIGTERM), "{output:?}");
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn another_console_gets_the_screen_and_the_keyboard_and_gives_them_back() {
    for kind in kinds() {
        let mut rig = rig(kind, &Options::default());
        chord(&["ctrl", "alt", "f2"]);
        rig.expect_no_picture();
        assert_eq!(shell("cat /sys/class/tty/tty0/active"), "tty2");

        rig.events.clear();
        chord(&["q"]);
        rig.place(0, [400, 300]);
        rig.expect_no_picture();
        chord(&["ctrl", "alt", "f1"]);
        rig.expect_picture();
        chord(&["shift", "a"]);
        rig.expect_events(&capital_a());
    }
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn sigusr1_is_the_programs_own() {
    let signalled = std::sync::Arc::default();
    signal_hook::flag::register(SIGUSR1, std::sync::Arc::clone(&signalled)).unwrap();
    let mut rig = rig(kinds()[0], &Options::default());
    chord(&["ctrl", "alt", "f2"]);
    rig.expect_no_picture();
    chord(&["ctrl", "alt", "f1"]);
    rig.expect_picture();
    assert!(!signalled.load(std::sync::atomic::Ordering::SeqCst));
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn typing_reaches_the_console_only_after_ctrl_c() {
    let mut rig = rig(kinds()[0], &Options::default());
    let _keeps_what_is_typed = std::fs::File::open("/dev/tty1").unwrap();
    chord(&["shift", "a"]);
    rig.expect_events(&capital_a());
    chord(&["ctrl", "c"]);
    rig.run_until("the end", |rig| {
        rig.events.contains(&key(Key::Control, false))
    });
    assert!(rig.events.contains(&Event::Quit));
    drop(rig);

    chord(&["b"]);
    chord(&["ret"]);
    assert_eq!(shell("timeout 10 head -n 1 /dev/tty1"), "b");
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn after_sigkill_another_run_or_a_console_switch_brings_the_console_back() {
    if is_child() {
        let _open = rig(kinds()[0], &Options::default());
        return raise(SIGKILL).unwrap();
    }
    let run: fn() = || drop(rig(kinds()[0], &Options::default()));
    let switch: fn() = || {
        // As a login prompt does, this makes the second console exist.
        let _second = std::fs::File::open("/dev/tty2").unwrap();
        chord(&["ctrl", "alt", "f2"]);
        assert!(!console_is_green());
        chord(&["ctrl", "alt", "f1"]);
    };
    for (name, remedy) in [("a run", run), ("a switch", switch)] {
        assert_eq!(run_again().output().unwrap().status.signal(), Some(SIGKILL));
        shell(WRITE_IN_GREEN);
        remedy();
        assert!(console_is_green(), "after {name}");
    }
}
