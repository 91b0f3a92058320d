use std::os::unix::process::CommandExt;
use std::time::Duration;

use repaint::Event;
use repaint::display::{self, Buffering, Kind, Options};

use super::machine::{chord, is_child, kinds, plug, rig, run_again, unplug};
use crate::rig::capital_a;

#[test]
#[ignore = "needs tests/qemu/run"]
fn partial_updates_leave_the_expected_picture() {
    let mut random = fastrand::Rng::with_seed(7);
    let ways = kinds().into_iter().flat_map(|kind| {
        [
            (kind, Buffering::Auto),
            (kind, Buffering::Single),
            (kind, Buffering::Double),
        ]
    });
    for (kind, buffering) in
        ways.filter(|&(kind, buffering)| kind == Kind::Drm || buffering == Buffering::Auto)
    {
        let mut options = Options::default();
        options.buffering = buffering;
        let mut rig = rig(kind, &options);
        println!("{buffering:?}, {}", rig.player.display.format());
        let size = rig.player.display.size();
        // Distant changes in turn find a gap in a second buffer; 600 are more than one call takes.
        for changed in [0..1, 1..2, 0..1, 0..600, 5..6] {
            for index in changed {
                rig.place(index, size.map(|side| random.i32(-4..side as i32)));
            }
            rig.expect_picture();
        }
        // Faster than the screen can flip.
        for step in 0..40 {
            rig.place(step % 3, [step as i32 * 15, 100]);
            rig.run_for(Duration::from_millis(1));
        }
        rig.expect_picture();
    }
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn a_still_scene_never_wakes_but_another_thread_can_wake_it() {
    let sleeps = || -> u32 {
        let status = std::fs::read_to_string("/proc/thread-self/status").unwrap();
        let count = status
            .lines()
            .find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        count.unwrap().trim().parse().unwrap()
    };
    for kind in kinds() {
        let mut rig = rig(kind, &Options::default());
        rig.run_for(Duration::from_millis(300));
        let before = sleeps();
        assert_eq!(rig.run_for(Duration::from_secs(3)), 1);
        assert_eq!(sleeps() - before, 1);

        let waker = rig.player.display.waker();
        std::thread::spawn(|| waker.wake());
        assert_eq!(rig.run_for(Duration::from_millis(500)), 2);
    }
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn an_idle_screen_blanks_and_the_key_that_wakes_it_types_nothing() {
    for kind in kinds() {
        let backlight = tempfile::tempdir().unwrap();
        let power = || std::fs::read_to_string(backlight.path().join("bl_power")).unwrap();
        let mut options = Options::default();
        options.blank_after = Some(Duration::from_secs(4));
        options.backlight = Some(backlight.path().into());
        let mut rig = rig(kind, &options);
        rig.expect_no_picture();
        assert_eq!(power(), "4");

        rig.place(0, [50, 60]);
        rig.run_for(Duration::from_millis(100));
        chord(&["x"]);
        rig.expect_picture();
        assert_eq!(power(), "0");
        chord(&["shift", "a"]);
        rig.expect_events(&capital_a());

        rig.player.display.set_blanked(true).unwrap();
        assert_eq!(power(), "4");
        drop(rig);
        assert_eq!(power(), "0");
    }
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn a_device_that_goes_and_returns_gets_what_it_missed() {
    for kind in kinds() {
        let mut rig = rig(kind, &Options::default());
        let device = unplug();
        rig.place(0, [200, 10]);
        rig.run_for(Duration::from_millis(500));
        assert_eq!(rig.player.display.readiness(), display::Readiness::Busy);
        plug(&device);
        rig.expect_picture();
        assert!(!rig.events.contains(&Event::Quit));
    }
}

#[test]
#[ignore = "needs tests/qemu/run"]
fn a_user_without_permission_is_told_which_group_to_join() {
    let kinds = kinds();
    if !is_child() {
        let output = run_again().uid(1000).gid(1000).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains("1 passed"),
            "{output:?}"
        );
        return;
    }
    let message = display::open(Kind::Auto, "", [1, 1])
        .err()
        .unwrap()
        .to_string();
    assert_eq!(
        message.matches("usermod -aG video").count(),
        kinds.len(),
        "{message}"
    );
}
