//! The window and the winit example, on the X server that `tests/x11/run` starts.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use repaint::display::{self, Kind};
use repaint::prelude::*;
use repaint::{Action, Button};

use crate::rig::{PRESS, RELEASE, Rig, capital_a, from_ppm, key, pointer};

/// Runs a script in which `$window` is the one window that there is.
fn shell(script: &str) -> Vec<u8> {
    let script = format!(
        "window=$(timeout 20 xdotool search --sync --onlyvisible --name ^repaint); {script}"
    );
    let output = Command::new("sh").args(["-ec", &script]).output().unwrap();
    assert!(output.status.success(), "{script}: {output:?}");
    output.stdout
}

fn photograph() -> Picture {
    from_ppm(&shell("import -silent -window $window -depth 8 ppm:-"))
}

fn close() {
    shell(concat!(
        "'",
        env!("CARGO_MANIFEST_DIR"),
        "/tests/x11/close' $window"
    ));
}

fn prepare() {
    std::env::var("REPAINT_XVFB").expect("this test runs only inside tests/x11/run");
    assert!(
        Command::new("xdotool")
            .args(["mousemove", "1270", "1000"])
            .status()
            .unwrap()
            .success()
    );
}

fn rig(size: [u32; 2]) -> Rig {
    prepare();
    let rig = Rig::new(
        display::open(Kind::Auto, "repaint", size).unwrap(),
        photograph,
    );
    shell("xdotool windowfocus --sync $window");
    rig
}

#[test]
#[ignore = "needs tests/x11/run"]
fn the_window_shows_changes_and_gives_keys_and_the_mouse() {
    let mut rig = rig([320, 240]);
    rig.place(0, [315, 100]);
    rig.expect_picture();

    shell("xdotool keydown shift key 38 keyup shift");
    rig.expect_events(&capital_a());
    for (command, event) in [
        (
            "mousemove --window $window 30 40",
            pointer(0, [30, 40], Action::Move),
        ),
        ("mousedown 1", pointer(0, [30, 40], PRESS)),
        (
            "mousemove --window $window 50 60",
            pointer(0, [50, 60], Action::Move),
        ),
        ("mouseup 1", pointer(0, [50, 60], RELEASE)),
        (
            "mousedown 3",
            pointer(0, [50, 60], Action::Press(Button::Secondary)),
        ),
        (
            "mouseup 3",
            pointer(0, [50, 60], Action::Release(Button::Secondary)),
        ),
        (
            "click 5",
            Event::Wheel {
                position: Vec2::new(50.0, 60.0),
                delta: Vec2::Y,
            },
        ),
        ("mousemove 1270 1000", pointer(0, [50, 60], Action::Cancel)),
    ] {
        shell(&format!("xdotool {command}"));
        rig.expect_events(&[event]);
    }
}

#[test]
#[ignore = "needs tests/x11/run"]
fn a_key_is_down_while_either_twin_is_and_until_the_focus_goes() {
    let mut rig = rig([320, 240]);
    let [down, up] = [true, false].map(|pressed| key(Key::Shift, pressed));
    // These are the codes of the left and the right Shift.
    shell("xdotool keydown 50 keydown 62 keyup 50");
    rig.expect_events(&[down]);
    shell("xdotool windowfocus $(xdotool search --maxdepth 0 --name '') sleep 0.2 keyup 62");
    rig.expect_events(&[up]);
    shell("xdotool windowfocus --sync $window key 62");
    rig.expect_events(&[down, up]);
}

#[test]
#[ignore = "needs tests/x11/run"]
fn clicks_that_take_no_time_are_all_seen_where_they_were() {
    let mut rig = rig([320, 240]);
    shell("xdotool mousemove --window $window 7 8 click 1 mousemove --window $window 9 10 click 1");
    let click = |place| [Action::Move, PRESS, RELEASE].map(|action| pointer(0, place, action));
    rig.expect_events(&[click([7, 8]), click([9, 10])].concat());
}

#[test]
#[ignore = "needs tests/x11/run"]
fn a_resized_window_centres_the_scene_and_a_closed_one_ends_the_run() {
    let mut rig = rig([320, 240]);
    shell("xdotool windowsize --sync $window 400 300");
    rig.expect_events(&[Event::Resized([400, 300])]);
    rig.expect_picture();
    shell("xdotool mousemove --window $window 45 35");
    rig.expect_events(&[pointer(0, [5, 5], Action::Move)]);
    shell("xdotool windowunmap --sync $window windowmap --sync $window");
    rig.expect_picture();

    close();
    rig.player.run(|_, _, _| Flow::Rest).unwrap();
}

#[test]
#[ignore = "needs tests/x11/run"]
fn a_still_window_takes_under_half_a_percent_of_a_core() {
    let on_cpu = || {
        let counts = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap();
        Duration::from_nanos(counts.split(' ').next().unwrap().parse().unwrap())
    };
    let mut rig = rig([1024, 768]);
    rig.run_for(Duration::from_secs(2));
    let (before, time) = (on_cpu(), Duration::from_secs(10));
    rig.run_for(time);
    let percent = (on_cpu() - before).div_duration_f64(time) * 100.0;
    println!("a still window takes {percent:.3}% of a core");
    assert!(percent < 0.5);
}

#[test]
#[ignore = "needs tests/x11/run"]
fn the_winit_host_presents_only_damage_and_leaves_nothing_stale() {
    prepare();
    let example = std::env::current_exe()
        .unwrap()
        .parent()
        .unwrap()
        .join("../examples/winit_host");
    let mut host = Command::new(example)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(host.stdout.take().unwrap()).lines();
    let mut counts = lines.map(|line| {
        line.unwrap()
            .split(' ')
            .nth(1)
            .unwrap()
            .parse::<u32>()
            .unwrap()
    });
    let whole = 480 * 320;
    assert_eq!(counts.next(), Some(whole));

    for place in ["100 200", "400 100"] {
        shell(&format!(
            "xdotool mousemove --window $window {place} sleep 0.2 click 1 sleep 0.2"
        ));
        assert!(counts.find(|&count| count != whole).unwrap() < whole / 20);
    }
    let patched = photograph();
    assert_eq!(patched.color_at([400, 100]), Some(Color::hex(0xff9f43)));
    // Another size and back paints everything afresh.
    shell(
        "xdotool windowsize --sync $window 300 200 sleep 0.5 windowsize --sync $window 480 320 sleep 0.5",
    );
    assert!(counts.any(|count| count == 300 * 200));
    assert!(photograph().pixels() == patched.pixels());

    close();
    assert!(host.wait().unwrap().success());
}
