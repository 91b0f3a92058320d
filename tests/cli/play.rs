//! `repaint play`, with no display.

use std::fs;
use std::io::Write;
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;

use repaint::{Color, Picture};
use serde_json::json;

use crate::folder::{Folder, SCENE, UPDATES, json_lines};
use crate::running::{Link, Running, connect, eventually};

const CORNER: [i32; 2] = [319, 239];

#[test]
fn its_last_frame_is_what_render_gives_whatever_lines_were_bad() {
    let folder = Folder::new();
    let updates = format!("{UPDATES}{}", json!({"set": "root", "size": [100, 50]}));
    folder.write("updates.jsonl", &updates);
    folder.write(
        "mixed.jsonl",
        format!("nonsense\n{{\"remove\": \"x\"}}\n{updates}"),
    );
    for options in [
        "",
        "--format rgb565be --rotate 90 --upscale 2",
        "--transform mono",
    ] {
        folder.succeed(&format!(
            "render scene.json --updates updates.jsonl -o a.raw {options}"
        ));
        let play = "play scene.json --display none --exit-on-eof --updates mixed.jsonl";
        let outcome = folder.run(&format!("{play} -o b.raw {options}"));
        assert_eq!(outcome.status, 0);
        assert!(folder.read("a.raw") == folder.read("b.raw"), "{options}");
        let lines: Vec<_> = json_lines(&outcome.out)
            .iter()
            .map(|e| e["line"].clone())
            .collect();
        assert_eq!(lines, [1, 2]);
        assert!(
            outcome
                .errors
                .contains("mixed.jsonl:2:2: remove: unknown id")
        );
    }
}

#[test]
fn a_fast_feeder_shares_frames() {
    let folder = Folder::new();
    let lines =
        (0..20_000).map(|n| json!({"set": "score", "text": n.to_string()}).to_string() + "\n");
    folder.write("many.jsonl", lines.collect::<String>());
    let stats = "play scene.json --display none --exit-on-eof --updates many.jsonl --stats";
    assert!((2..2_000).contains(&folder.succeed(stats).lines().count()));
}

#[test]
fn sigterm_ends_it_cleanly_and_the_end_of_input_does_not() {
    let folder = Folder::new();
    let mut player = Running::start(&folder, "--socket play.sock --out last.png");
    drop(player.link());
    let mut client = Link::over(connect(&folder));
    client.send(json!({"set": "root", "background": "red"}));
    client.screenshot(&folder);
    player.signal("USR1");
    eventually(|| folder.path("shots/screenshot.png").exists().then_some(()));
    player.signal("TERM");
    assert_eq!(player.status(), Some(0));
    assert_eq!(
        folder.picture("last.png").color_at(CORNER),
        Some(Color::RED)
    );
    assert!(!folder.path("play.sock").exists());
}

#[test]
fn clients_come_and_go_and_all_hear_taps_but_only_their_own_errors() {
    let folder = Folder::new();
    let mut player = Running::start(&folder, "--socket play.sock");
    let console = player.link();
    let (mut first, mut second) = (Link::over(connect(&folder)), Link::over(connect(&folder)));
    let mode = fs::metadata(folder.path("play.sock"))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o600);
    second.send("{");
    assert_eq!(second.expect("error")["line"], 1);
    // Nothing has a name at the corner, and an unnamed node stands for its parent.
    for point in [CORNER, [20, 20], [150, 80]] {
        first.send(json!({"tap": point}));
    }
    let hero = json!({"event": "tap", "id": "hero", "x": 20, "y": 20});
    for heard in [
        console.expect("tap"),
        first.expect("tap"),
        second.expect("tap"),
    ] {
        assert_eq!(heard, hero);
    }
    assert_eq!(first.expect("tap")["id"], "panel");
    for count in 0..200 {
        let mut visitor = connect(&folder);
        let line = json!({"add": {"id": format!("n{count}"), "type": "empty"}});
        write!(visitor, "{line}").unwrap();
        visitor.shutdown(Shutdown::Write).unwrap();
        assert_eq!(std::io::read_to_string(visitor).unwrap(), "");
    }
    first.send(json!({"remove": "n199"}));
    first.screenshot(&folder);
}

#[test]
fn readers_that_never_read_stall_nothing() {
    let folder = Folder::new();
    let mut player = Running::start(&folder, "--socket play.sock");
    // Standard output, standard error and this client's replies all fill up.
    let (mut deaf, mut stdin) = (connect(&folder), player.0.stdin.take().unwrap());
    let flood = "nonsense\n".repeat(40_000);
    deaf.write_all(flood.as_bytes()).unwrap();
    stdin.write_all(flood.as_bytes()).unwrap();
    let mut client = Link::over(connect(&folder));
    client.send(json!({"set": "root", "background": "red"}));
    assert_eq!(
        client.screenshot(&folder).color_at(CORNER),
        Some(Color::RED)
    );
    deaf.shutdown(Shutdown::Write).unwrap();
    let replies = json_lines(&std::io::read_to_string(deaf).unwrap());
    let stands_for = |reply: &serde_json::Value| reply["count"].as_u64().unwrap_or(1);
    assert!(replies.len() < 40_000);
    assert_eq!(replies.iter().map(stands_for).sum::<u64>(), 40_000);
    player.signal("TERM");
    assert_eq!(player.status(), Some(0));
}

#[test]
fn only_a_dead_socket_is_replaced() {
    let folder = Folder::new();
    let play = |socket| folder.run(&format!("play scene.json --display none --socket {socket}"));
    assert!(play("sheet.png").errors.contains("is not a socket"));
    assert_eq!(folder.picture("sheet.png").size(), [64, 32]);
    let crashed = Running::start(&folder, "--socket play.sock");
    connect(&folder);
    let second = play("play.sock");
    assert!(second.status == 1 && second.errors.contains("another program"));
    drop(crashed);
    let _player = Running::start(&folder, "--socket play.sock");
    Link::over(connect(&folder)).screenshot(&folder);
}

#[test]
fn with_no_piped_input_it_ends_with_its_last_client() {
    let folder = Folder::new();
    let play = "play scene.json --display none --socket play.sock --exit-on-eof -o last.png";
    let mut command = folder.command(play);
    let mut player = Running(command.stdin(std::process::Stdio::null()).spawn().unwrap());
    write!(
        connect(&folder),
        "{}",
        json!({"set": "root", "background": "red"})
    )
    .unwrap();
    assert_eq!(player.status(), Some(0));
    assert_eq!(
        folder.picture("last.png").color_at(CORNER),
        Some(Color::RED)
    );
}

#[test]
fn a_feeder_reads_and_writes_only_where_it_was_allowed_to() {
    let (folder, allowed, other) = (Folder::new(), Folder::new(), Folder::new());
    let options = format!("--allow-folder {}", allowed.path("").display());
    let mut player = Running::start(&folder, &options);
    let mut link = player.link();
    link.send(json!({"set": "hero", "source": allowed.path("sheet.png")}));
    link.send(json!({"set": "hero", "source": other.path("sheet.png")}));
    link.send(json!({"screenshot": "../sheet.png"}));
    link.send(json!({"screenshot": other.path("sheet.png")}));
    for line in 2..=4 {
        assert_eq!(link.expect("error")["line"], line);
    }
}

#[test]
fn saves_are_shown_and_a_broken_one_keeps_the_last_good_picture() {
    let folder = Folder::new();
    let mut player = Running::start(&folder, "");
    let mut link = player.link();
    link.send(json!({"set": "root", "background": "red"}));
    link.screenshot(&folder);

    let blue = Picture::from_fn([64, 32], |_, _| Color::BLUE);
    blue.save_png(folder.path("sheet.png")).unwrap();
    link.expect("picture");
    let good = link.screenshot(&folder);
    let colors = [CORNER, [20, 20]].map(|point| good.color_at(point).unwrap());
    assert_eq!(colors, [Color::RED, Color::BLUE]);

    folder.write("sheet.png", "half a picture");
    assert!(
        link.expect("error")["error"]
            .to_string()
            .contains("sheet.png")
    );
    folder.write("scene.json", &SCENE[..100]);
    assert!(
        link.expect("error")["error"]
            .to_string()
            .contains("scene.json:6")
    );
    let renamed = SCENE.replace("sheet", "later").replace("#101820", "yellow");
    folder.write("draft", renamed);
    fs::rename(folder.path("draft"), folder.path("scene.json")).unwrap();
    assert!(
        link.expect("error")["error"]
            .to_string()
            .contains("later.png")
    );
    assert!(link.screenshot(&folder).pixels() == good.pixels());

    blue.save_png(folder.path("later.png")).unwrap();
    link.expect("reload");
    assert_eq!(
        link.screenshot(&folder).color_at(CORNER),
        Some(Color::YELLOW)
    );
}

#[test]
fn the_scene_meets_a_screen_of_another_size_as_asked() {
    let folder = Folder::new();
    let dot = json!({"type": "color", "color": "red", "size": [4, 4], "anchor": "bottom_right"});
    folder.write(
        "scene.json",
        json!({"size": [20, 20], "children": [dot]}).to_string(),
    );
    for (fit, red) in [
        ("scale", [50, 40, 10]),
        ("pixels", [47, 37, 8]),
        ("resize", [66, 46, 4]),
    ] {
        let play = "play scene.json --display none --exit-on-eof --size 70x50 -o o.png";
        folder.succeed(&format!("{play} --fit {fit}"));
        let ([x, y, side], shown) = (red, folder.picture("o.png"));
        for corner in [[x, y], [x + side - 1, y + side - 1]] {
            assert_eq!(shown.color_at(corner), Some(Color::RED), "{fit}");
        }
        assert_eq!(shown.color_at([x - 1, y]), Some(Color::BLACK), "{fit}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_wakes_for_a_tween_and_never_while_still() {
    let folder = Folder::new();
    let mut player = Running::start(&folder, "--socket play.sock --threads 1");
    let mut link = player.link();
    let _client = connect(&folder);
    let wake_ups = || player.count("voluntary_ctxt_switches");
    let before = wake_ups();
    link.send(json!({"set": "hero", "tween": {"to": {"opacity": 0}, "duration": 0.2}}));
    assert_eq!(link.expect("tween_end")["key"], "opacity");
    assert!(wake_ups() > before);
    // Its threads take a moment to get back to sleep.
    eventually(|| {
        let before = wake_ups();
        std::thread::sleep(std::time::Duration::from_millis(1100));
        (wake_ups() == before).then_some(())
    });
}

#[test]
fn taps_are_in_the_pixels_of_the_file_on_any_screen() {
    let folder = Folder::new();
    let mut player = Running::start(&folder, "--size 600x1000 --rotate 90");
    let mut link = player.link();
    link.send(json!({"tap": [39, 9]}));
    let hero = json!({"event": "tap", "id": "hero", "x": 39, "y": 9});
    assert_eq!(link.expect("tap"), hero);
}
