//! A long run of ever new strings, sizes, pictures and nodes.

use repaint::{Color, Picture};
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::running::Running;

const PICTURES: u64 = 500;
const ROWS: u64 = 8;

fn picture(step: u64) -> String {
    format!("pictures/{}.png", step / 5 % PICTURES)
}

fn row(step: u64) -> Value {
    let color = format!("#{:06x}", step * 7919 % (1 << 24));
    json!({"id": format!("row{step}"), "type": "button", "color": color, "height": 20 + step % 7,
        "corner_radius": step % 11, "text": format!("Row {step}"), "font_size": 10 + step % 6})
}

fn label(step: u64) -> Value {
    let size = 8.0 + (step % 4001) as f64 / 100.0;
    json!({"text": format!("{step} · {:x}", step * step), "font_size": size})
}

fn shape(step: u64) -> Value {
    let shadow = json!({"color": "#0008", "blur": step % 13});
    json!({"size": [1 + step % 151, 1 + step % 97], "corner_radius": step % 31, "shadow": shadow})
}

fn merged(mut node: Value, keys: Value) -> Value {
    let keys = keys.as_object().unwrap().clone();
    node.as_object_mut().unwrap().extend(keys);
    node
}

/// Each five steps change each thing once.
fn update(step: u64) -> Value {
    match step % 5 {
        0 => merged(json!({"set": "label"}), label(step)),
        1 => merged(json!({"set": "shape"}), shape(step)),
        2 => json!({"set": "photo", "source": picture(step)}),
        3 => json!({"add": row(step), "to": "rows"}),
        _ => json!({"remove": format!("row{}", step - 1 - 5 * ROWS)}),
    }
}

/// The scene just before `step`, a multiple of five.
fn scene(step: u64) -> String {
    let rows: Vec<_> = (1..=ROWS)
        .rev()
        .map(|back| row(step + 3 - 5 * back))
        .collect();
    let children = [
        merged(json!({"id": "label", "type": "text"}), label(step - 5)),
        merged(
            json!({"id": "shape", "type": "rect", "position": [20, 90]}),
            shape(step - 4),
        ),
        json!({"id": "photo", "type": "image", "position": [60, 150], "source": picture(step - 3)}),
        json!({"id": "rows", "type": "list", "position": [180, 60], "size": [130, 170],
            "layout": {"gap": 2}, "children": rows}),
    ];
    json!({"size": [320, 240], "background": "navy", "children": children}).to_string()
}

/// Runs ten spells of updates, and gives the memory in KiB after each.
fn soak(spell: u64) -> Vec<u64> {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("pictures")).unwrap();
    for number in 0..PICTURES as u32 {
        let color = |x, _| Color::hex(number * 9973 + x);
        let drawn = Picture::from_fn([40 + number % 41, 40 + number % 37], color);
        folder.write(&picture(u64::from(number) * 5), drawn.to_png());
    }
    let first = 5 * ROWS;
    folder.write("scene.json", scene(first));
    let mut player = Running::start(&folder, "--fps 100000");
    let mut link = player.link();
    let mut memory = Vec::new();
    for step in first..first + 10 * spell {
        link.send(update(step));
        // A tap forces a frame, so that the caches fill at a pace that is not the machine's.
        if step % 11 == 0 {
            link.send(json!({"tap": [0, 239]}));
        }
        if (step + 1 - first).is_multiple_of(spell) {
            link.screenshot(&folder);
            memory.push(player.memory());
        }
    }
    folder.write("fresh.json", scene(first + 10 * spell));
    folder.succeed("render fresh.json --out fresh.png");
    assert!(link.screenshot(&folder).pixels() == folder.picture("fresh.png").pixels());
    memory
}

#[test]
fn the_last_frame_of_many_updates_equals_a_fresh_render() {
    soak(500);
}

#[test]
#[ignore = "slow"]
fn a_million_updates_hold_memory_flat() {
    let memory = soak(100_000);
    println!("KiB after each 100,000 updates: {memory:?}");
    let [early, late] = [&memory[..5], &memory[5..]].map(|half| *half.iter().max().unwrap());
    assert!(late < early + 1024);
}
