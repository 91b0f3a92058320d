//! The bow, its arrows, and the wheel that chooses among them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::intent::Aim;
use super::{Hero, Intent};
use crate::game::{Behaviour, Border, Context, Object, ObjectId, angle, direction};
use crate::platformer::kit::Kit;
use crate::platformer::planes::TARGET;
use crate::platformer::scenery::depth;
use crate::platformer::sounds::play;
use crate::platformer::sweep::walls;
use crate::platformer::time::Time;
use crate::platformer::{Shot, elements, stage};

const SPEED: f32 = 420.0;
/// An arrow flies straight for this many seconds, and then drops.
const STRAIGHT: f64 = 0.5;
const DROP: f32 = 700.0;
const LONGEST_FLIGHT: f64 = 1.5;

/// The kinds of arrow, clockwise from the top of the wheel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrow {
    /// These never run out.
    #[default]
    Plain,
    /// Kills any enemy at once, and burns spiky balls.
    Fire,
    /// Freezes an enemy, which is harmless for a while.
    Ice,
    /// Three plain arrows in a fan.
    Triple,
}

impl Arrow {
    /// Each kind.
    pub const ALL: [Self; 4] = [Self::Plain, Self::Fire, Self::Ice, Self::Triple];

    /// The item that a shot uses up.
    pub fn item(self) -> Option<&'static str> {
        [
            None,
            Some("fire_arrow"),
            Some("ice_arrow"),
            Some("triple_arrow"),
        ][self as usize]
    }

    /// Which way it lies from the middle of the wheel.
    pub(in crate::platformer) fn place(self) -> Vec2 {
        [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Bow {
    arrow: Arrow,
    next_shot: Time,
    pub wheel: Option<Wheel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Wheel {
    /// Where the pointer last was. A mouse that lies still does not overrule the keys.
    pointer: Option<Vec2>,
}

impl Hero {
    /// The kind of arrow that is on the string.
    pub fn arrow(&self) -> Arrow {
        self.bow.arrow
    }

    /// Whether the wheel is open.
    pub fn is_choosing(&self) -> bool {
        self.bow.wheel.is_some()
    }

    pub(in crate::platformer) fn has(&self, arrow: Arrow) -> bool {
        arrow.item().is_none_or(|item| self.count(item) > 0)
    }

    /// While the wheel is open it takes the direction keys for itself.
    pub(super) fn use_bow(&mut self, cx: &mut Context<'_>, kit: &Kit, intent: &mut Intent) {
        let pointer = intent.pointer.map(|(place, _)| place);
        let before = std::mem::replace(
            &mut self.bow.wheel,
            intent.holds_wheel.then_some(Wheel { pointer }),
        );
        if intent.holds_wheel {
            let moved = intent
                .pointer
                .filter(|_| before.is_some_and(|wheel| wheel.pointer != pointer));
            self.choose(cx, moved.map_or(intent.steer, |(_, toward)| toward));
            (intent.steer, intent.drops) = (Vec2::ZERO, false);
        } else if let Some(aim) = intent
            .shoots
            .filter(|_| Time::now(cx) >= self.bow.next_shot)
        {
            let ahead = Vec2::X * self.stride.facing();
            self.shoot(
                cx,
                kit,
                match aim {
                    Aim::Along(way) => way,
                    Aim::Keys => intent.steer.normalize_or(ahead),
                },
            );
        }
    }

    fn choose(&mut self, cx: &mut Context<'_>, way: Vec2) {
        let choice = (Arrow::ALL.into_iter()).find(|arrow| arrow.place().dot(way) > 0.7);
        if let Some(arrow) = choice.filter(|&arrow| self.has(arrow) && arrow != self.bow.arrow) {
            self.bow.arrow = arrow;
            play(cx, "choose");
        }
    }

    fn shoot(&mut self, cx: &mut Context<'_>, kit: &Kit, way: Vec2) {
        let (arrow, now, from) = (self.bow.arrow, Time::now(cx), cx.me().position);
        let fan: &[f32] = if arrow == Arrow::Triple {
            &[0.0, -9.0, 9.0]
        } else {
            &[0.0]
        };
        for &degrees in fan {
            let way = direction(degrees).rotate(way);
            let object = elements::sprite(cx, &kit.sheet(cx, "arrow"), arrow as u32);
            let object = object
                .at(from)
                .velocity(way * SPEED)
                .rotation(angle(way))
                .z(depth::SHOT);
            let flight = Flight {
                arrow,
                hero: cx.id(),
                since: now,
            };
            stage::add(cx, object.border(Border::Pass).tag("arrow").with(flight));
        }
        if let Some(count) = arrow.item().and_then(|item| self.items.get_mut(item)) {
            *count = count.saturating_sub(1);
        }
        if !self.has(arrow) {
            self.bow.arrow = Arrow::Plain;
        }
        self.bow.next_shot = now.after(kit.feel.shot_interval);
        play(cx, "shoot");
    }
}

/// An arrow in the air.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Flight {
    arrow: Arrow,
    hero: ObjectId,
    since: Time,
}

impl Behaviour for Flight {
    const NAME: &str = "arrow";

    /// Looking back along the way just flown, it also sees what lay in its first step.
    fn post_tick(&mut self, cx: &mut Context<'_>) {
        let (to, seconds) = (cx.me().position, cx.dt());
        let from = to - cx.me().velocity * seconds;
        let wall = walls(cx).ray(from, to);
        let stops = |object: &Object| {
            (self.arrow == Arrow::Fire || !object.has_tag("ball"))
                && elements::is_present(cx, object)
        };
        let reach = wall.map_or(to, |wall| {
            wall.point + (to - from).normalize_or_zero() * 0.5
        });
        let target = cx.query().planes(TARGET).filter(&stops).ray(from, reach);
        if let Some(hit) = target {
            cx.send(
                hit.object,
                Shot {
                    object: hit.object,
                    hero: self.hero,
                    arrow: self.arrow,
                },
            );
        }
        let age = Time::now(cx).since(self.since);
        if target.or(wall).is_some() || age >= LONGEST_FLIGHT {
            cx.destroy_me();
        } else if age >= STRAIGHT {
            let me = cx.me_mut();
            me.velocity.y += DROP * seconds;
            me.rotation = angle(me.velocity);
        }
    }
}
