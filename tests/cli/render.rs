//! `repaint render` and `repaint check`.

use repaint::Color;
use serde_json::json;

use crate::folder::{Folder, SCENE, UPDATES, json_lines};

const RENDER: &str = "render scene.json --updates updates.jsonl";

#[test]
fn each_line_makes_a_frame_whose_changes_lie_in_its_sections() {
    let folder = Folder::new();
    let stats = json_lines(&folder.succeed(&format!("{RENDER} --frames f --stats --out last.png")));
    assert_eq!(stats.len(), 6);
    assert_eq!(stats[0]["sections"], json!([[0, 0, 320, 240]]));
    assert_eq!(stats[3]["sections"], json!([[8, 8, 4, 4]]));
    assert_eq!(stats[3]["painted"], 16);
    assert_eq!(stats[4]["sections"], json!([]));
    assert_eq!(folder.read("last.png"), folder.read("f/00005.png"));
    for (index, line) in stats.iter().enumerate().skip(1) {
        assert_eq!(line["frame"], index);
        assert!(line["micros"].is_f64());
        let [old, new] = [index - 1, index].map(|n| folder.picture(&format!("f/{n:05}.png")));
        let sections: Vec<[i32; 4]> = serde_json::from_value(line["sections"].clone()).unwrap();
        for point in (0..320 * 240).map(|n| [n % 320, n / 320]) {
            let holds = |&section| repaint::Rect::from(section).contains_point(point);
            assert!(old.color_at(point) == new.color_at(point) || sections.iter().any(holds));
        }
    }
    let last = folder.picture("last.png");
    let colors = [[1, 1], [20, 20], [300, 200]].map(|point| last.color_at(point).unwrap());
    assert_eq!(colors, [Color::RED, Color::GREEN, Color::hex(0x80)]);
}

#[test]
fn full_frames_and_threads_change_the_work_and_not_the_pixels() {
    let folder = Folder::new();
    folder.succeed(&format!("{RENDER} --threads 1 --out a.raw"));
    let stats = folder.succeed(&format!("{RENDER} --threads 3 --out b.raw --full --stats"));
    assert_eq!(folder.read("a.raw"), folder.read("b.raw"));
    assert!((json_lines(&stats).iter()).all(|line| line["painted"] == 320 * 240));
}

#[test]
fn raw_files_hold_the_format_turned_as_asked() {
    let folder = Folder::new();
    let dot = json!({"type": "color", "size": [1, 1], "color": "red"});
    let scene = json!({"size": [2, 1], "background": "white", "children": [dot]});
    folder.write("two.json", scene.to_string());
    let cases: [(&str, &[u8]); 7] = [
        ("", &[255, 0, 0, 255, 255, 255, 255, 255]),
        ("--format bgra8888", &[0, 0, 255, 255, 255, 255, 255, 255]),
        ("--format rgb565be", &[0xf8, 0, 255, 255]),
        ("--format rgb565le --mirror", &[255, 255, 0, 0xf8]),
        ("--format mono1", &[0x40]),
        ("--format mono1 --rotate 270", &[0x80, 0]),
        ("--format mono1 --upscale 2", &[0x30, 0x30]),
    ];
    for (options, expected) in cases {
        folder.succeed(&format!("render two.json --out o.raw {options}"));
        assert_eq!(folder.read("o.raw"), expected, "{options}");
    }
}

#[test]
fn transformers_chain_in_order_and_dither_when_asked() {
    let folder = Folder::new();
    folder.write("gray.json", r#"{"size": [8, 8], "background": "gray"}"#);
    folder.write("two.hex", "000000\nff0000\n");
    let render = |options: &str| {
        folder.succeed(&format!("render gray.json --out o.raw {options}"));
        folder.read("o.raw")
    };
    let chain = "--transform brightness:0 --transform invert";
    assert_eq!(render(chain), [255; 256]);
    let indexed = format!("{chain} --transform palette:two.hex --format indexed8");
    assert_eq!(render(&indexed), [1; 64]);
    let minecraft = format!("{chain} --transform minecraft --format indexed8");
    assert_eq!(render(&minecraft), [34; 64]);
    let lit = |bytes: Vec<u8>| bytes.iter().map(|byte| byte.count_ones()).sum::<u32>();
    assert_eq!(lit(render("--format mono1")), 64);
    assert!((8..56).contains(&lit(render("--format mono1 --dither ordered"))));
}

#[test]
fn the_demo_with_no_display_writes_a_picture_and_says_what_it_redrew() {
    let folder = Folder::new();
    let outcome = folder.run("");
    assert_eq!(outcome.status, 0, "{}", outcome.errors);
    let rows = outcome.out.lines().filter(|line| line.ends_with('%'));
    let pixels = rows.map(|row| row.split_whitespace().nth(3).unwrap().parse().unwrap());
    let pixels: Vec<u64> = pixels.collect();
    assert_eq!(
        pixels[0],
        folder.picture("repaint-demo.png").bounds().area()
    );
    assert!((1..pixels[0] / 50).contains(&pixels[1]), "{}", outcome.out);
}

#[test]
fn a_failed_run_names_the_line_and_leaves_existing_files() {
    let folder = Folder::new();
    folder.write("updates.jsonl", format!("{UPDATES}{{\"remove\": \"dit\"}}"));
    std::fs::create_dir(folder.path("f")).unwrap();
    for name in ["out.png", "f/00001.png"] {
        folder.write(name, "precious");
    }
    let outcome = folder.run(&format!("{RENDER} --out out.png --frames f"));
    let message = "error: updates.jsonl:7:2: remove: unknown id \"dit\"; did you mean \"dot\"?\n";
    assert_eq!((outcome.status, &*outcome.errors), (1, message));
    for name in ["out.png", "f/00001.png"] {
        assert_eq!(folder.read(name), b"precious");
    }
    folder.write("updates.jsonl", UPDATES);
    folder.succeed(&format!("{RENDER} --frames f"));
    assert_eq!(folder.picture("f/00001.png").size(), [320, 240]);
    assert_eq!(std::fs::read_dir(folder.path("f")).unwrap().count(), 6);
}

#[test]
fn bad_usage_exits_with_2_and_bad_input_with_1() {
    let folder = Folder::new();
    for (arguments, status) in [
        ("render", 2),
        ("paint scene.json", 2),
        ("render scene.json --rotate 45", 2),
        ("render scene.json --threads 0", 2),
        ("render scene.json --format rgb1", 2),
        ("render scene.json --out picture.jpg", 2),
        ("render scene.json --transform sepia", 2),
        ("render scene.json --dither ordered", 2),
        ("render scene.json --format indexed8", 2),
        ("render scene.json --transform palette:missing.gpl", 1),
        ("render missing.json", 1),
        ("render scene.json --updates missing.jsonl", 1),
        ("render scene.json --updates .", 1),
        ("render scene.json --out missing/out.png", 1),
        ("render scene.json --upscale 64", 1),
        ("check sheet.png", 1),
        ("check .", 1),
    ] {
        let outcome = folder.run(arguments);
        assert_eq!(outcome.status, status, "{arguments}: {}", outcome.errors);
        assert!(outcome.errors.starts_with("error: "), "{arguments}");
    }
}

#[test]
fn check_reports_every_bad_line() {
    let folder = Folder::new();
    let verdict = "scene.json: ok (320x240, nodes: 4)\n";
    assert_eq!(folder.succeed("check scene.json"), verdict);
    folder.write("bad.jsonl", b"{}\n[]\n\"caf\xe9\"\n{\"set\": \"hero\"");
    let outcome = folder.run("check scene.json --updates bad.jsonl");
    assert_eq!(outcome.status, 1);
    for place in ["bad.jsonl:1:1:", "bad.jsonl:3:", "bad.jsonl:4:", "3 of 4"] {
        assert!(outcome.errors.contains(place), "{}", outcome.errors);
    }
}

#[test]
fn files_as_people_save_them_give_the_same_picture() {
    let folder = Folder::new();
    folder.succeed(&format!("{RENDER} --out clean.raw"));
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        let marked = format!("\u{feff}{text}");
        marked.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let savers: [&dyn Fn(&str) -> _; 5] = [
        &|text| format!("\u{feff}{text}").into_bytes(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
    ];
    for save in savers {
        folder.write("scene.json", save(SCENE));
        folder.write("updates.jsonl", save(UPDATES));
        let stats = folder.succeed(&format!("{RENDER} --out saved.raw --stats"));
        assert_eq!(stats.lines().count(), 6);
        assert_eq!(folder.read("saved.raw"), folder.read("clean.raw"));
    }
}

#[test]
fn warnings_reach_standard_error() {
    let folder = Folder::new();
    folder.write("scene.json", SCENE.replace("[32, 0,", "[64, 0,"));
    let outcome = folder.run("check scene.json");
    assert_eq!(outcome.status, 0);
    assert!(
        outcome
            .errors
            .starts_with("warning: the region [64, 0, 32, 32] holds")
    );
}
