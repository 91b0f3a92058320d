//! A scene on a real display, and what a photograph of that display must look like.

use std::time::{Duration, Instant};

use repaint::prelude::*;
use repaint::{Action, Button, Display, Pointer};

pub const PRESS: Action = Action::Press(Button::Primary);
pub const RELEASE: Action = Action::Release(Button::Primary);
const PATIENCE: Duration = Duration::from_secs(20);
const SIDE: i32 = 9;

pub struct Rig {
    pub player: Player<Box<dyn Display>>,
    pub events: Vec<Event>,
    boxes: Vec<(Id<Color>, Rect)>,
    size: [u32; 2],
    camera: fn() -> Picture,
}

fn backdrop(x: u32, y: u32) -> Color {
    Color::rgb(x as u8, y as u8, (x / 8 + y / 8 * 16) as u8)
}

impl Rig {
    /// Fills the display, and checks that it shows that.
    pub fn new(display: Box<dyn Display>, camera: fn() -> Picture) -> Self {
        let size = display.size();
        let mut scene = Scene::new(size, Color::BLACK);
        scene.add(scene.root(), Image::new(&Picture::from_fn(size, backdrop)));
        let player = Player::new(Frame::new(scene), display).unwrap();
        let mut rig = Self {
            player,
            events: Vec::new(),
            boxes: Vec::new(),
            size,
            camera,
        };
        rig.expect_picture();
        rig
    }

    /// Moves a box, or adds the next.
    pub fn place(&mut self, index: usize, [x, y]: [i32; 2]) {
        let scene = self.player.frame.scene_mut();
        if index == self.boxes.len() {
            self.boxes.push((
                scene.add(scene.root(), Color::YELLOW.size([SIDE, SIDE])),
                Rect::EMPTY,
            ));
        }
        scene.edit(self.boxes[index].0).set_position([x, y]);
        self.boxes[index].1 = Rect::new(x, y, SIDE, SIDE);
    }

    /// Runs the player's loop, and tells how often it woke.
    pub fn run_for(&mut self, time: Duration) -> u32 {
        let (deadline, mut turns) = (self.player.now() + time, 0);
        while self.player.now() < deadline {
            self.player.frame.render().unwrap();
            self.player.present().unwrap();
            self.player.wait(Some(deadline), &mut self.events).unwrap();
            turns += 1;
        }
        turns
    }

    #[track_caller]
    pub fn run_until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        loop {
            self.run_for(Duration::from_millis(100));
            if done(self) {
                return;
            }
            assert!(
                started.elapsed() < PATIENCE,
                "waited in vain for {what}: events {:?}, wrong pixels within {:?}",
                self.events,
                self.wrong_area()
            );
        }
    }

    /// The box around every pixel of the screen that is not the scene's, worked out with no renderer.
    pub fn wrong_area(&self) -> Rect {
        let (photograph, area) = ((self.camera)(), Rect::from_size(self.size));
        let mut expected = Picture::from_fn(self.size, backdrop);
        for (_, place) in &self.boxes {
            expected.update(place.intersection(area), |_, row| {
                row.fill(Color::YELLOW.to_pixel())
            });
        }
        let offset = (
            photograph.bounds().width() - area.width(),
            photograph.bounds().height() - area.height(),
        );
        if offset.0 < 0 || offset.1 < 0 {
            return area;
        }
        let is_deep = self.player.display.format().min_stride(1) > 2;
        let kept_bits = if is_deep { 0xffffff } else { 0xf8f8f8 };
        let seen = photograph
            .pixels()
            .chunks(photograph.size()[0] as usize)
            .skip(offset.1 as usize / 2);
        let mut wrong = Rect::EMPTY;
        for ((seen, expected), y) in seen
            .zip(expected.pixels().chunks(self.size[0] as usize))
            .zip(0..)
        {
            for ((seen, expected), x) in seen[offset.0 as usize / 2..].iter().zip(expected).zip(0..)
            {
                if (seen ^ expected) & kept_bits != 0 {
                    wrong = wrong.union(Rect::new(x, y, 1, 1));
                }
            }
        }
        wrong
    }

    #[track_caller]
    pub fn expect_picture(&mut self) {
        self.run_until("the picture", |rig| rig.wrong_area().is_empty());
    }

    #[track_caller]
    pub fn expect_no_picture(&mut self) {
        self.run_until("the picture to go", |rig| {
            rig.wrong_area() == Rect::from_size(rig.size)
        });
    }

    /// Checks all the events since the last check, with positions cut to whole pixels.
    #[track_caller]
    pub fn expect_events(&mut self, expected: &[Event]) {
        self.run_until("input", |rig| rig.events.len() >= expected.len());
        let seen: Vec<_> = self
            .events
            .drain(..)
            .map(|event| event.map_position(Vec2::floor))
            .collect();
        assert_eq!(seen, expected);
    }
}

pub fn pointer(id: u32, [x, y]: [i32; 2], action: Action) -> Event {
    Event::Pointer(Pointer {
        id,
        position: Vec2::new(x as f32, y as f32),
        action,
    })
}

pub fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, pressed }
}

/// What typing a capital A gives.
pub fn capital_a() -> [Event; 5] {
    let a = Key::Char('a');
    [
        key(Key::Shift, true),
        key(a, true),
        Event::Text('A'),
        key(a, false),
        key(Key::Shift, false),
    ]
}

/// Reads a binary PPM whose header has three lines.
pub fn from_ppm(bytes: &[u8]) -> Picture {
    let parts: Vec<_> = bytes.splitn(4, |&byte| byte == b'\n').collect();
    let (width, height) = str::from_utf8(parts[1]).unwrap().split_once(' ').unwrap();
    let pixels = parts[3]
        .as_chunks()
        .0
        .iter()
        .map(|&[r, g, b]| u32::from_be_bytes([255, r, g, b]));
    Picture::from_pixels(
        [width, height].map(|side| side.parse().unwrap()),
        pixels.collect(),
    )
    .unwrap()
}
