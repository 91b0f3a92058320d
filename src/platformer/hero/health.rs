//! What a hero gains and loses: hearts, lives and items.

use glam::Vec2;

use super::Hero;
use crate::game::{Camera, Context, Name, Outcome};
use crate::platformer::kit::Kit;
use crate::platformer::sounds::play;
use crate::platformer::time::Time;
use crate::platformer::{HeroDied, Progress, elements};

const KNOCK: Vec2 = Vec2::new(-110.0, -230.0);

impl Hero {
    pub(in crate::platformer) fn is_vulnerable(&self, now: Time) -> bool {
        now >= self.safe_until && !self.is_gone()
    }

    pub(in crate::platformer) fn harm(&mut self, cx: &mut Context<'_>, hearts: u8) {
        if hearts > 0 && self.is_vulnerable(Time::now(cx)) && cx.outcome() == Outcome::Playing {
            self.launch(KNOCK * Vec2::new(self.stride.facing(), 1.0));
            self.lose(cx, hearts);
        }
    }

    /// They have fallen out of the world, drowned or been crushed.
    pub(super) fn go_missing(&mut self, cx: &mut Context<'_>) {
        self.vanish(cx);
        if cx.outcome() == Outcome::Playing {
            self.lose(cx, 1);
        }
    }

    fn lose(&mut self, cx: &mut Context<'_>, hearts: u8) {
        self.hearts = self.hearts.saturating_sub(hearts);
        self.safe_until = Time::now(cx).after(Kit::of(cx).feel.invulnerable_time);
        self.with_camera(cx, |camera| camera.shake(3.0, 0.2));
        if self.hearts > 0 {
            return play(cx, "hurt");
        }
        self.lives = self.lives.saturating_sub(1);
        self.vanish(cx);
        let hero = cx.id();
        cx.raise(HeroDied { hero });
        play(cx, "die");
        // While anyone has a life left, everyone plays on.
        let mut others = cx
            .having::<Self>()
            .into_iter()
            .filter(|&other| other != hero);
        if self.lives == 0
            && others.all(|id| {
                cx.behaviour::<Self>(id)
                    .is_none_or(|other| other.lives == 0)
            })
        {
            cx.set_outcome(Outcome::Lost);
        }
    }

    fn vanish(&mut self, cx: &mut Context<'_>) {
        if !self.is_gone() {
            self.gone_until = Some(Time::now(cx).after(Kit::of(cx).feel.respawn_time));
            self.launch(Vec2::ZERO);
            (self.bow.wheel, self.rope) = Default::default();
            cx.me_mut().visible = false;
            let position = cx.me().position;
            elements::flash(cx, "puff", position);
        }
    }

    /// Puts them at the checkpoint.
    pub(in crate::platformer) fn come_back(&mut self, cx: &mut Context<'_>) {
        let feel = Kit::of(cx).feel;
        let feet = cx
            .global::<Progress>()
            .map_or(Vec2::ZERO, |progress| progress.checkpoint);
        let position = feet - Vec2::Y * (Self::SIZE.y / 2.0);
        if self.gone_until.take().is_some() {
            self.safe_until = Time::now(cx).after(feel.invulnerable_time);
        }
        if self.hearts == 0 {
            self.hearts = feel.hearts.max(1);
        }
        self.launch(Vec2::ZERO);
        (cx.me_mut().position, cx.me_mut().visible) = (position, true);
        self.with_camera(cx, |camera| camera.position = position + camera.offset);
        elements::lower_water(cx);
    }

    fn with_camera(&self, cx: &mut Context<'_>, change: impl FnOnce(&mut Camera)) {
        if let Some(camera) = cx
            .player_mut(self.player)
            .and_then(|player| player.camera.as_mut())
        {
            change(camera);
        }
    }

    pub(super) fn blink(&self, cx: &mut Context<'_>) {
        let left = self.safe_until.since(Time::now(cx));
        let opacity = if (left * 10.0).ceil() % 2.0 == 1.0 {
            0.35
        } else {
            1.0
        };
        if cx.me().opacity != opacity {
            cx.me_mut().opacity = opacity;
        }
    }

    pub(in crate::platformer) fn earn(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    pub(super) fn take(&mut self, cx: &mut Context<'_>, item: &Name, quantity: u32) {
        let few = quantity.min(u8::MAX.into()) as u8;
        match item.as_str() {
            "heart" => self.hearts = self.hearts.saturating_add(few).min(Kit::of(cx).feel.hearts),
            "life" => self.lives = self.lives.saturating_add(few),
            _ => {
                let count = self.items.entry(item.clone()).or_default();
                *count = count.saturating_add(quantity);
            }
        }
        let worth = match item.as_str() {
            "coin" => 10,
            "gem" => 100,
            _ => 0,
        };
        self.earn(quantity.saturating_mul(worth));
        play(cx, if item == "coin" { "coin" } else { "item" });
    }
}
