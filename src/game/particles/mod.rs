//! Showers of short-lived specks.
//!
//! No particle is stored. Each is worked out from the emitter's seed, its own number and the
//! emitter's age, so the state stays the same size however many there are.

mod presets;

use std::ops::Range;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Area, Behaviour, Context, Expired, Object, Random, Sketch, direction};
use crate::color::Color;
use crate::geometry::Pair;
use crate::limits::MAX_PARTICLES;
use crate::scene::Place;
use crate::shape::Ellipse;

/// An emitter of particles, which are only drawn and touch nothing. They move with its object's
/// position, but do not turn or scale with it. When the last has gone, it detaches itself.
///
/// ```
/// # use repaint::game::prelude::*;
/// # let mut sim = Game::new("", [320, 240]).start(0)?;
/// sim.spawn(Object::particles(Particles::confetti()).at([160, 120]));
///
/// let drizzle = Particles::stream(40.0).colors([Color::BLUE]).area([320, 0]).aim(90.0, 0.0);
/// sim.spawn(Object::particles(drizzle).at([160, 0]));
/// # Ok::<(), GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Particles {
    /// How many appear at once at the start.
    burst: u32,
    /// How many appear in each second after that.
    rate: f32,
    /// The age at which no more appear.
    until: Option<f64>,
    life: Range<f32>,
    speed: Range<f32>,
    /// The middle and the width of the fan that they fly in, in degrees.
    aim: [f32; 2],
    area: Vec2,
    gravity: Vec2,
    drag: f32,
    /// At birth and at death.
    size: [f32; 2],
    colors: Vec<Color>,
    last_color: Option<Color>,
    round: bool,
    /// Whether its object expires with it.
    alone: bool,
    seed: Option<u64>,
    age: f64,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            burst: 0,
            rate: 0.0,
            until: None,
            life: 0.5..1.0,
            speed: 20.0..60.0,
            aim: [0.0, 360.0],
            area: Vec2::ZERO,
            gravity: Vec2::ZERO,
            drag: 0.0,
            size: [2.0; 2],
            colors: Vec::new(),
            last_color: None,
            round: false,
            alone: false,
            seed: None,
            age: 0.0,
        }
    }
}

impl Particles {
    /// `count` white specks at once, in all directions.
    pub fn burst(count: u32) -> Self {
        Self {
            burst: count,
            ..Self::default()
        }
    }

    /// This many white specks a second, in all directions, until it is stopped.
    pub fn stream(per_second: f32) -> Self {
        Self {
            rate: per_second,
            ..Self::default()
        }
    }

    /// Sets how many seconds each lives.
    #[must_use]
    pub fn life(self, life: Range<f32>) -> Self {
        Self { life, ..self }
    }

    /// Sets the pixels a second at which each starts.
    #[must_use]
    pub fn speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// Sets the way that they fly, and the whole width of the fan about it, in degrees.
    #[must_use]
    pub fn aim(self, degrees: f32, spread: f32) -> Self {
        Self {
            aim: [degrees, spread],
            ..self
        }
    }

    /// Has them appear anywhere in a box of this size about the object's position.
    #[must_use]
    pub fn area(self, size: impl Pair) -> Self {
        Self {
            area: size.to_vec2(),
            ..self
        }
    }

    /// Sets what is added to their velocity in a second.
    #[must_use]
    pub fn gravity(self, gravity: impl Pair) -> Self {
        Self {
            gravity: gravity.to_vec2(),
            ..self
        }
    }

    /// Sets how quickly the air slows them. At 1, their speed falls to about a third in a second.
    #[must_use]
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Sets their width at birth and at death.
    #[must_use]
    pub fn size(self, first: f32, last: f32) -> Self {
        Self {
            size: [first, last],
            ..self
        }
    }

    /// Sets the colours of which each takes one. All fade out in the last third of their lives.
    #[must_use]
    pub fn colors(self, colors: impl IntoIterator<Item = Color>) -> Self {
        Self {
            colors: colors.into_iter().collect(),
            ..self
        }
    }

    /// Has each turn to this colour as it ages.
    #[must_use]
    pub fn turning(self, color: Color) -> Self {
        Self {
            last_color: Some(color),
            ..self
        }
    }

    /// Makes them discs instead of squares.
    #[must_use]
    pub fn round(self) -> Self {
        Self {
            round: true,
            ..self
        }
    }

    /// Multiplies all of its lengths and speeds.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        Self {
            speed: self.speed.start * factor..self.speed.end * factor,
            area: self.area * factor,
            gravity: self.gravity * factor,
            size: self.size.map(|width| width * factor),
            ..self
        }
    }

    /// Has a stream stop after `seconds`.
    #[must_use]
    pub fn during(self, seconds: f32) -> Self {
        Self {
            until: Some(seconds.into()),
            ..self
        }
    }

    /// Has it look the same each time. Otherwise the seed comes from the simulation, whose own
    /// random numbers stay as they were.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Lets no more appear. Those that are there live on.
    pub fn stop(&mut self) {
        self.until = Some(self.last_birth());
    }

    fn last_birth(&self) -> f64 {
        self.until.map_or(self.age, |until| until.min(self.age))
    }

    fn longest_life(&self) -> f64 {
        self.life.start.max(self.life.end).into()
    }

    /// An area that no particle leaves. Drag only keeps them nearer.
    fn reach(&self) -> Area {
        let greatest = |a: f32, b: f32| a.abs().max(b.abs());
        let life = self.longest_life() as f32;
        let flown = greatest(self.speed.start, self.speed.end) * life;
        let start = Area::around(Vec2::ZERO, self.area)
            .inflated(flown + greatest(self.size[0], self.size[1]) + 1.0);
        start.union(start.translated(self.gravity * life * life / 2.0))
    }

    fn is_over(&self) -> bool {
        let end = if self.rate > 0.0 {
            self.until
        } else {
            Some(0.0)
        };
        end.is_some_and(|end| self.age >= end + self.longest_life())
    }

    /// The number and the age of each particle that may be alive, from the oldest.
    fn candidates(&self) -> impl Iterator<Item = (u64, f32)> {
        let (rate, earliest) = (
            f64::from(self.rate.max(0.0)),
            self.age - self.longest_life(),
        );
        let end = (self.last_birth() * rate).ceil() as u64;
        let first = ((earliest * rate) as u64).max(end.saturating_sub(MAX_PARTICLES as u64));
        let room = MAX_PARTICLES as u64 - end.saturating_sub(first);
        let burst = if earliest < 0.0 {
            room.min(self.burst.into())
        } else {
            0
        };
        // Those of the burst count down from the top, so that no two share a number.
        let at_once = (0..burst).map(|number| (!number, self.age as f32));
        at_once.chain(
            (first..end).map(move |number| (number, (self.age - number as f64 / rate) as f32)),
        )
    }

    /// Where a particle is, its width and its colour, unless it has died.
    fn particle(&self, number: u64, age: f32) -> Option<(Vec2, f32, Color)> {
        let mut random = Random::new(self.seed.unwrap_or(0)).fork(number);
        let life = random.range(self.life.clone());
        let spent = (age < life).then_some(age / life)?;
        let start = self.area * Vec2::new(random.range(-0.5..0.5), random.range(-0.5..0.5));
        let heading = direction(self.aim[0] + self.aim[1] * random.range(-0.5..0.5));
        let velocity = heading * random.range(self.speed.clone());
        // How far a speed of 1, and an acceleration of 1, have carried it against the drag.
        let (coasted, fallen) = if self.drag > 0.01 {
            let coasted = -libm::expm1f(-self.drag * age) / self.drag;
            (coasted, (age - coasted) / self.drag)
        } else {
            (age, age * age / 2.0)
        };
        let first = random.pick(&self.colors).copied().unwrap_or(Color::WHITE);
        let color = self
            .last_color
            .map_or(first, |last| mix(first, last, spent));
        Some((
            start + velocity * coasted + self.gravity * fallen,
            (self.size[0] + (self.size[1] - self.size[0]) * spent)
                .round()
                .max(1.0),
            color.faded(((1.0 - spent) * 3.0 * 255.0) as u8),
        ))
    }
}

/// The colour at `share` of the way between two.
pub(super) fn mix(from: Color, to: Color, share: f32) -> Color {
    let between =
        |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share).round() as u8;
    Color::rgba(
        between(from.r, to.r),
        between(from.g, to.g),
        between(from.b, to.b),
        between(from.a, to.a),
    )
}

impl Behaviour for Particles {
    const NAME: &str = "particles";

    fn attached(&mut self, cx: &mut Context<'_>) {
        let (tick, id) = (cx.tick(), cx.id());
        self.seed
            .get_or_insert_with(|| cx.random().fork(tick).fork(id.0).bits());
    }

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        let id = cx.id();
        self.age += f64::from(cx.dt());
        if self.is_over() && self.alone {
            cx.raise(Expired(id));
        } else if self.is_over() {
            cx.detach::<Self>(id);
        }
    }

    fn draw(&self, sketch: &mut Sketch<'_>) {
        let sketch = sketch.upright();
        // An endless life gives no finite reach.
        let reach = self.reach();
        if reach.size().is_finite() && !sketch.is_in_view(reach) {
            return;
        }
        let alive = self
            .candidates()
            .filter_map(|(number, age)| self.particle(number, age));
        for (centre, width, color) in alive {
            if !sketch.is_in_view(Area::around(centre, [width; 2])) {
                continue;
            }
            let corner = centre - width / 2.0;
            if self.round {
                sketch.add(Ellipse::new(color).at(corner).size([width; 2]));
            } else {
                sketch.add(color.at(corner).size([width; 2]));
            }
        }
    }
}

impl Object {
    /// An object that shows only particles, and [expires](Expired) when the last has gone.
    pub fn particles(particles: Particles) -> Self {
        Self::new().with(Particles {
            alone: true,
            ..particles
        })
    }
}
