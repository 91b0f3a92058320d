//! Small people who walk in four directions.

use std::time::Duration;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smol_str::format_smolstr;

use crate::color::Color;
use crate::game::particles::mix;
use crate::game::{Behaviour, Context, Game, Name, Object, Random, Steering, angle};
use crate::geometry::Rect;
use crate::image::{Animation, Picture};

/// The rows of a sheet, a quarter turn apart.
const WAYS: [&str; 4] = ["right", "down", "left", "up"];
const STEP: Duration = Duration::from_millis(130);

/// The colours of a placeholder person.
///
/// ```
/// # use repaint::game::prelude::*;
/// let game = Game::new("stroll", [320, 240])
///     .character("ann", Character::random(7))
///     .setup(|sim| _ = sim.spawn(Object::character("ann").at([20, 120]).velocity([40, 0])));
/// # game.start(0)?;
/// # Ok::<(), GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    /// Of the face and hands.
    pub skin: Color,
    /// Of the hair.
    pub hair: Color,
    /// Of the shirt.
    pub shirt: Color,
    /// Of the trousers.
    pub trousers: Color,
}

impl Character {
    /// The size of one frame.
    pub const SIZE: [u32; 2] = [16, 20];

    /// Someone whose colours go together.
    pub fn random(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut one_of =
            |colors: &[u32]| Color::hex(colors[random.below(colors.len() as u32) as usize]);
        Self {
            skin: one_of(&[0xf6d2b0, 0xe8b68a, 0xc98d5e, 0x9a6240]),
            hair: one_of(&[0x3a2a28, 0x6b4226, 0xb5562b, 0xe6c15a, 0xd8d8dc]),
            shirt: one_of(&[
                0xd9534f, 0x4d8fd9, 0xf0c040, 0x9b6bcc, 0x3fb5a3, 0xf08a4b, 0xf0ece0,
            ]),
            trousers: one_of(&[0x39486b, 0x5a4636, 0x44484f]),
        }
    }

    /// Four rows, which face right, down, left and up, of four steps each. The first step stands.
    pub fn sheet(&self) -> Picture {
        let [width, height] = Self::SIZE;
        let frames: Vec<_> = (0..16).map(|cell| self.parts(cell / 4, cell % 4)).collect();
        Picture::from_fn([width * 4, height * 4], |x, y| {
            let (way, parts) = (y / height, &frames[(y / height * 4 + x / width) as usize]);
            let x = if way == 2 {
                width - 1 - x % width
            } else {
                x % width
            } as i32;
            let y = (y % height) as i32;
            let at = |point| parts.iter().rfind(|(part, _)| part.contains_point(point));
            let around = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
            match at([x, y]) {
                Some(&(_, color)) => color,
                None if around.into_iter().any(|point| at(point).is_some()) => Color::hex(0x2a2230),
                None if y >= 17 && (x - 8).abs().max((x - 7).abs()) + (y - 18).abs() <= 6 => {
                    Color::BLACK.with_alpha(60)
                }
                None => Color::TRANSPARENT,
            }
        })
    }

    /// The rectangles of one frame, from back to front. Facing left is facing right, mirrored later.
    fn parts(&self, way: u32, step: u32) -> Vec<(Rect, Color)> {
        let swing = [0, 1, 0, -1][step as usize];
        let dark = |color| mix(color, Color::BLACK, 0.22);
        let (eye, shoe) = (Color::hex(0x2a2230), Color::hex(0x4a3328));
        let mut parts = Vec::new();
        let mut add = |[x, y, width, height]: [i32; 4], color| {
            parts.push((Rect::new(x, y, width, height), color))
        };
        let sideways = way.is_multiple_of(2);
        if sideways {
            for (stride, color) in [(-swing, dark(self.trousers)), (swing, self.trousers)] {
                add([7 + stride, 14, 2, 2], color);
                add([7 + 2 * stride, 16, 2, 1], color);
                add([7 + 2 * stride, 17, 3, 1], shoe);
            }
            add([6, 9, 4, 5], self.shirt);
            add([7 - swing, 10, 2, 3], dark(self.shirt));
            add([7 - 2 * swing, 13, 2, 1], self.skin);
        } else {
            add([5, 9, 6, 5], self.shirt);
            add([5, 14, 6, 1], self.trousers);
            for (leg, arm, lift) in [(5, 3, swing), (9, 11, -swing)] {
                add([leg, 15, 2, 2 - lift.max(0)], self.trousers);
                add([leg, 17 - lift.max(0), 2, 1], shoe);
                add([arm, 10, 2, 2 + lift], dark(self.shirt));
                add([arm, 12 + lift, 2, 1], self.skin);
            }
        }
        // The head dips with each stride.
        let top = 1 + swing.abs();
        add([5, top, 6, 8], self.hair);
        add([4, top + 1, 8, 6], self.hair);
        add([6, top + 1, 3, 1], mix(self.hair, Color::WHITE, 0.25));
        if sideways {
            add([7, top + 3, 5, 4], self.skin);
            add([7, top + 7, 4, 1], self.skin);
            add([10, top + 4, 1, 2], eye);
        } else if way == 1 {
            add([5, top + 3, 6, 5], self.skin);
            add([6, top + 4, 1, 2], eye);
            add([9, top + 4, 1, 2], eye);
        }
        parts
    }
}

impl Game {
    /// Adds a placeholder person for [`Object::character`], as the animations that [`Gait`] plays.
    #[must_use]
    pub fn character(self, name: &str, character: Character) -> Self {
        let sheet = character.sheet();
        for (way, first) in WAYS.into_iter().zip((0..).step_by(4)) {
            for (gait, steps) in [("stand", &[0][..]), ("walk", &[1, 2, 3, 0])] {
                let cells = steps.iter().map(|step| first + step);
                let animation = Animation::from_sheet(&sheet, Character::SIZE, cells, STEP);
                let animation = animation.expect("the sheet has sixteen cells");
                self.assets()
                    .insert(format_smolstr!("{name}/{gait}/{way}"), animation);
            }
        }
        self
    }
}

/// Turns its object the way that it moves, and plays the animation for that: `NAME/walk/right`,
/// `NAME/stand/up` and so on, for `right`, `down`, `left` and `up`. It suits your own art too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gait(pub Name);

impl Behaviour for Gait {
    const NAME: &str = "gait";

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        let me = cx.me();
        let walking = me.velocity != Vec2::ZERO;
        let turns = walking && !matches!(me.motion.steering, Steering::Facing(_));
        let rotation = if turns {
            angle(me.velocity)
        } else {
            me.rotation
        };
        let facing = crate::game::direction(rotation);
        // On a diagonal it shows its side, whichever way the rounding falls.
        let way = if facing.x.abs() * 1.1 >= facing.y.abs() {
            WAYS[if facing.x > 0.0 { 0 } else { 2 }]
        } else {
            WAYS[if facing.y > 0.0 { 1 } else { 3 }]
        };
        let wanted = format_smolstr!(
            "{}/{}/{way}",
            self.0,
            if walking { "walk" } else { "stand" }
        );
        let showing =
            matches!(&me.look, crate::game::Look::Sprite(sprite) if sprite.asset == wanted);
        if !showing || rotation != me.rotation {
            let me = cx.me_mut();
            me.rotation = rotation;
            me.animate(&wanted);
        }
    }
}

impl Object {
    /// The person of this [name](Game::character), facing down, whose position is at their feet.
    pub fn character(name: &str) -> Self {
        let standing = Self::animated(&format!("{name}/stand/down"));
        standing
            .anchor([0.5, 0.8])
            .rotation(90.0)
            .innate_rotation(None)
            .with(Gait(name.into()))
    }
}
