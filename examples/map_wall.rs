//! A wall of 3x2 Minecraft maps, as a server plug-in would drive it.
//!
//! `cargo run --example map_wall -- [PICTURE.png]`
//!
//! Each map is 128x128 colour indices, and the game's packet updates one rectangle of one map.
//! Every viewer has damage of its own: one is there from the start, and one joins late.

use std::error::Error;
use std::time::Duration;

use repaint::prelude::*;
use repaint::{ConsumerId, Viewport};

const MAP: i32 = 128;
const COLUMNS: i32 = 3;
const ROWS: i32 = 2;
const SIZE: [u32; 2] = [(COLUMNS * MAP) as u32, (ROWS * MAP) as u32];
const GAME_TICK: Duration = Duration::from_millis(50);

/// What the game's map data packet holds.
struct Packet {
    map: usize,
    /// Within that map.
    area: Rect,
    indices: Vec<u8>,
}

impl Packet {
    fn new(section: Viewport<'_>) -> Self {
        let corner = section.area().origin() / MAP;
        Self {
            map: (corner.y * COLUMNS + corner.x) as usize,
            area: section.area().translated(-corner * MAP),
            indices: section.to_vec(),
        }
    }
}

/// A player's client, which knows only what it has been sent.
struct Viewer {
    name: &'static str,
    consumer: ConsumerId,
    maps: Vec<[[u8; MAP as usize]; MAP as usize]>,
    packets: usize,
    bytes: usize,
}

impl Viewer {
    /// A new consumer starts with everything pending, however late it comes.
    fn join(name: &'static str, frame: &mut Frame) -> Self {
        Self {
            name,
            consumer: frame.add_consumer(Transport::new().tiles([MAP as u32; 2]).trim()),
            maps: vec![[[0; MAP as usize]; MAP as usize]; (COLUMNS * ROWS) as usize],
            packets: 0,
            bytes: 0,
        }
    }

    fn receive(&mut self, Packet { map, area, indices }: Packet) {
        let rows = &mut self.maps[map][area.top as usize..];
        for (row, sent) in rows.iter_mut().zip(indices.chunks(area.width() as usize)) {
            row[area.left as usize..area.right as usize].copy_from_slice(sent);
        }
        self.packets += 1;
        self.bytes += indices.len();
    }

    fn picture(&self, palette: &Palette) -> Picture {
        Picture::from_fn(SIZE, |x, y| {
            let [x, y, side] = [x as usize, y as usize, MAP as usize];
            let map = &self.maps[y / side * COLUMNS as usize + x / side];
            palette.colors()[usize::from(map[y % side][x % side])]
        })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut scene = Scene::new(SIZE, Color::hex(0x6699d8));
    let root = scene.root();
    scene.add(root, Color::hex(0x7fb238).at([0, 200]).size([384, 56]));
    scene.add(
        root,
        Text::new("Next cart in")
            .font_size(32.0)
            .bold()
            .at([24, 24]),
    );
    let countdown = Text::new("").font_size(72.0).bold().color(Color::YELLOW);
    let countdown = scene.add(root, countdown.at([24, 72]));
    let cart = scene.add(root, Color::hex(0x993333).at([0, 176]).size([40, 24]));

    let palette = Palette::minecraft();
    let mut frame = Frame::new(scene)
        .transformer(palette.clone())
        .format(Format::Indexed8)?
        .updates_per_second(20);

    let mut viewers = vec![Viewer::join("early", &mut frame)];
    for tick in 0..=100 {
        if tick == 60 {
            viewers.push(Viewer::join("late", &mut frame));
        }
        frame.tick(GAME_TICK * tick, |scene, step| {
            scene.edit(cart).move_by([3, 0]);
            scene
                .edit(countdown)
                .set_text(format!("{} s", 30 - step.index / 20));
        });
        for viewer in &mut viewers {
            for section in frame.pull(viewer.consumer) {
                viewer.receive(Packet::new(frame.viewport().view(section)));
            }
        }
    }

    let wall = frame.viewport().to_picture();
    for viewer in &viewers {
        assert!(viewer.picture(&palette).pixels() == wall.pixels());
        let Viewer {
            name,
            packets,
            bytes,
            ..
        } = viewer;
        println!("the {name} viewer sees the wall, after {packets} packets with {bytes} bytes");
    }
    println!("whole maps would take {} bytes a tick", SIZE[0] * SIZE[1]);

    if let Some(path) = std::env::args_os().nth(1) {
        viewers[1].picture(&palette).save_png(path)?;
    }
    Ok(())
}
