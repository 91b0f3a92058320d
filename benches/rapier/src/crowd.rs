//! The bodies that both engines are given.

use repaint::Vec2;
use repaint::game::Random;

/// The share of the world that the bodies cover.
const COVER: f32 = 0.3;
const SIDES: std::ops::Range<f32> = 8.0..12.0;

/// What the bodies are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Boxes,
    Circles,
}

/// In pixels, and pixels a second.
pub struct Mover {
    pub position: Vec2,
    pub velocity: Vec2,
    pub side: f32,
}

pub struct Crowd {
    pub kind: Kind,
    /// In random order, so that neighbours in the world are not neighbours in memory.
    pub movers: Vec<Mover>,
    /// The side of the square world.
    pub extent: f32,
}

impl Crowd {
    pub fn new(kind: Kind, count: usize) -> Self {
        let mut random = Random::new(1);
        let sides: Vec<f32> = (0..count).map(|_| random.range(SIDES)).collect();
        let filled = if kind == Kind::Boxes {
            1.0
        } else {
            std::f32::consts::FRAC_PI_4
        };
        let extent = (sides.iter().map(|side| side * side).sum::<f32>() * filled / COVER).sqrt();
        let columns = (count as f32).sqrt().ceil() as usize;
        let pitch = extent / columns as f32;
        let mut places: Vec<usize> = (0..columns * columns).collect();
        places.sort_by_cached_key(|_| random.bits());
        let mover = |(side, place): (f32, usize)| Mover {
            position: (Vec2::new((place % columns) as f32, (place / columns) as f32) + 0.5) * pitch,
            velocity: random.direction() * random.range(30.0..120.0),
            side,
        };
        Self {
            kind,
            movers: sides.into_iter().zip(places).map(mover).collect(),
            extent,
        }
    }
}
