//! The runner's window, on the X server that `tests/x11/run` starts.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use repaint::Rect;
use repaint::game::prelude::*;
use repaint::replay::{Recording, Save};
use serde_json::Value;

use crate::arena::{BACKGROUND, CURSOR, HERO, SIZE, TINTED, Tally, game, picture_of};
use crate::process::{Place, Running, eventually};

struct Desk {
    place: Place,
    running: Running,
    window: String,
}

fn output(program: &str, arguments: &str) -> Vec<u8> {
    let mut command = Command::new("timeout");
    let output = command
        .args(["20", program])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{program} {arguments}: {output:?}");
    output.stdout
}

impl Desk {
    fn open(place: Place, arguments: &str) -> Self {
        std::env::var("REPAINT_XVFB").expect("this test runs only inside tests/x11/run");
        output("xdotool", "mousemove 1270 1000");
        let running = place.start(&format!("--display window --mute {arguments}"));
        let found = output("xdotool", "search --sync --onlyvisible --name ^arena");
        let desk = Self {
            place,
            running,
            window: String::from_utf8(found).unwrap().trim().into(),
        };
        desk.act("windowfocus --sync WINDOW");
        desk
    }

    fn act(&self, commands: &str) {
        output("xdotool", &commands.replace("WINDOW", &self.window));
    }

    fn photograph(&self) -> Picture {
        Picture::decode(&output(
            "import",
            &format!("-silent -window {} png24:-", self.window),
        ))
        .unwrap()
    }

    #[track_caller]
    fn see(&self, what: &str, holds: impl Fn(&Picture) -> bool) {
        eventually(what, || holds(&self.photograph()).then_some(()));
    }

    /// The state that is shown once these keys have been pressed, by way of a quick save.
    fn after(&self, keys: &str) -> Simulation {
        let path = self.place.file("arena-one.save");
        _ = std::fs::remove_file(&path);
        self.act(format!("key {keys} F5").replace("  ", " ").as_str());
        eventually("it is saved", || Save::open(&path).ok())
            .resume(&game())
            .unwrap()
    }

    /// Pauses, and loads the quick save.
    fn after_loading(&self) -> Simulation {
        self.act("key F6 F9");
        let saved = Save::open(self.place.file("arena-one.save"))
            .unwrap()
            .resume(&game())
            .unwrap();
        self.see("it is loaded", |picture| shows(picture, &saved));
        self.after("")
    }

    fn close(self) -> (Place, Value) {
        output(
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/x11/close"),
            &self.window,
        );
        (self.place, self.running.wait().last_line())
    }
}

/// The box around the pixels of one colour.
fn find(picture: &Picture, color: Color) -> Rect {
    let [width, height] = picture.size().map(|side| side as i32);
    let points = (0..width * height).map(|at| [at % width, at / width]);
    let found = points.filter(|point| picture.color_at(*point) == Some(color));
    found.fold(Rect::EMPTY, |all, [x, y]| all.union(Rect::new(x, y, 1, 1)))
}

/// Whether the window shows a state, above where the notices go.
fn shows(picture: &Picture, sim: &Simulation) -> bool {
    let top = SIZE[0] as usize * 120;
    picture.pixels()[..top] == picture_of(sim).pixels()[..top]
}

fn hero(sim: &Simulation) -> Vec2 {
    sim[sim.named("hero").unwrap()].position
}

fn tally(sim: &Simulation) -> &Tally {
    sim.global().unwrap()
}

#[test]
#[ignore = "needs tests/x11/run"]
fn keys_pause_step_save_and_load_and_all_of_it_is_recorded() {
    let desk = Desk::open(Place::new(), "--screen 240x160 --record all.replay");
    desk.see("it starts", |picture| !find(picture, HERO).is_empty());
    let paused = desk.after("F6");
    desk.see("it shows that state", |picture| shows(picture, &paused));
    assert_eq!(desk.after("x").hash(), paused.hash());

    desk.act("keydown Left");
    let stepped = desk.after("F12 F12 F12");
    desk.act("keyup Left key F6");
    assert_eq!(
        (stepped.tick(), &*tally(&stepped).typed),
        (paused.tick() + 3, "")
    );
    assert!(hero(&stepped).x < hero(&paused).x - 2.0);
    desk.see("it goes on", |picture| !shows(picture, &stepped));
    assert_eq!(desk.after_loading().hash(), stepped.hash());

    desk.act("key F2");
    desk.see("the debug view is on", |picture| !shows(picture, &stepped));
    desk.act("key F2");
    desk.see("it is off", |picture| shows(picture, &stepped));
    desk.act("key F3 F6");
    desk.see("the overlay is on", |picture| {
        !find(picture, TINTED).is_empty()
    });
    let later = desk.after("F6 F3");
    desk.see("it is off", |picture| shows(picture, &later));

    let plate = |picture: &Picture| find(picture, Color::hex(0x101820)).height();
    desk.act("key F1");
    desk.see("the keys are listed", |picture| plate(picture) > 40);
    desk.see("only the status is left", |picture| {
        (1..20).contains(&plate(picture))
    });
    let (place, line) = desk.close();
    assert_eq!(place.run("--headless --replay all.replay"), line);
}

#[test]
#[ignore = "needs tests/x11/run"]
fn keys_record_play_back_seek_and_change_the_speed() {
    let desk = Desk::open(Place::new(), "");
    let start = desk.after("F6 F10").tick();
    desk.act("key F8 F8 F8 F6");
    let file = desk.place.file("arena-one.1.replay");
    let begun = std::time::Instant::now();
    eventually("12 seconds are recorded", || {
        Recording::open(&file)
            .ok()
            .filter(|so_far| so_far.ticks() >= 720)
    });
    assert!(begun.elapsed() < Duration::from_secs(10));
    let live = desk.after("F6 F10 F7 F7 F7");
    assert_eq!(Recording::open(&file).unwrap().ticks(), live.tick() - start);

    assert_eq!(desk.after("F11 space Home").tick(), start);
    for (keys, position) in [("Right Right", 600), ("Left F12", 301), ("Prior", 0)] {
        assert_eq!(desk.after(keys).tick(), start + position);
    }
    assert_eq!(desk.after("Next").hash(), live.hash());
    assert_eq!(desk.after("Home End").hash(), live.hash());
    assert_eq!(desk.after("Home Escape").hash(), live.hash());
    assert_eq!(tally(&desk.after("F12")).playbacks, 1);

    desk.act("key F11 z F8 F8 F8");
    let back = eventually("the playback ends", || {
        Some(desk.after("")).filter(|sim| tally(sim).playbacks == 2)
    });
    assert_eq!(tally(&back).typed, "");
    desk.close();
}

#[test]
#[ignore = "needs tests/x11/run"]
fn each_scaling_follows_the_window_and_maps_the_mouse() {
    let desk = Desk::open(Place::new(), "--interpolate --fps 120");
    desk.act("windowsize --sync WINDOW 600 400");
    for (mouse, (hero, corner)) in [(10 * 2, Color::BLACK), (25, BACKGROUND), (10, BACKGROUND)]
        .into_iter()
        .enumerate()
    {
        desk.see("it is scaled", |picture| {
            (find(picture, HERO).width() - hero).abs() <= 1
                && picture.color_at([599, 0]) == Some(corner)
        });
        let [x, y] = [400 + 10 * mouse as i32, 120];
        desk.act(&format!("mousemove --window WINDOW {x} {y}"));
        desk.see("the cursor is under the mouse", |picture| {
            find(picture, CURSOR).contains_point([x, y])
        });
        desk.act("key F4");
    }
    desk.act("windowsize --sync WINDOW 120 80");
    desk.see("it is shrunk to fit", |picture| {
        (4..=5).contains(&find(picture, HERO).width())
    });
    desk.close();
}

#[test]
#[ignore = "needs tests/x11/run"]
fn a_person_takes_over_from_autoplay_and_the_window_replays_headless() {
    let desk = Desk::open(
        Place::new(),
        "--autoplay --record all.replay --screenshot a.png",
    );
    assert_eq!(desk.photograph().size(), SIZE.map(|side| side * 4));
    let held = |sim: Simulation| !sim.input().raw().held.is_empty();
    desk.act("mousemove --window WINDOW 50 50");
    sleep(Duration::from_millis(200));
    assert!(held(desk.after("")));
    eventually("nothing is held", || (!held(desk.after("x"))).then_some(()));
    let (place, line) = desk.close();
    assert_eq!(
        place.run("--headless --replay all.replay --screenshot b.png"),
        line
    );
    assert_eq!(place.read("a.png"), place.read("b.png"));
}
