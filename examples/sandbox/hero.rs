//! The one whom the player steers.

use repaint::game::prelude::*;

use super::folk::person;
use super::props::PICKUPS;
use super::town::{FLAT, SKY};

const START: Vec2 = Vec2::new(384.0, 296.0);
const PLANES: u16 = 1 | 1 << PICKUPS;
const HEARTS: u32 = 3;
const BOW_RANGE: f32 = 150.0;

pub struct Heroes;

impl Plugin for Heroes {
    const NAME: &str = "heroes";

    fn build(self, game: Game) -> Game {
        game.action("dash", [Key::Shift])
            .action("shoot", [Key::Space])
            .behaviour::<Hero>()
            .setup(|sim| {
                let mut hero = person("hero", START).named("hero").tag("hero");
                // With time of their own, the hero keeps up their speed when the town slows down.
                hero.timeline = Some(sim.add_timeline(TimelineId::GAME));
                let hero = sim.spawn(
                    hero.body(Body::blocking(Shape::Circle(4.0)).planes(PLANES, PLANES))
                        .steering(Steering::Speed(70.0))
                        .speed_on(Ground::WATER, 0.5)
                        .probe([-4, 0])
                        .probe([4, 0])
                        .with(Hero {
                            hearts: HEARTS,
                            pace: 0.0,
                        })
                        .with(Dash::new(260.0, 0.16, 0.4))
                        .with(Respawn::new(START, 1.5)),
                );
                // A child of a spinning child goes round its grandparent.
                let orbit = sim.spawn_child(hero, Object::new().at([0, -8]).spin(140.0));
                let firefly = Object::block([2, 2], Color::hex(0xfff2a0)).innate_rotation(None);
                sim.spawn_child(orbit, firefly.tag("firefly").at([12, 0]));
                sim.camera_mut().target = Some(hero);
            })
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Hero {
    hearts: u32,
    /// The seconds until the ground next has its effect.
    pace: f32,
}

impl Hero {
    fn shoot(cx: &mut Context<'_>, target: Vec2) {
        let bow = Projectile::new(280.0).range(BOW_RANGE).shooter(cx.id());
        let arrow = Object::sprite("arrow")
            .tag("arrow")
            .at(cx.me().position)
            .z(SKY);
        cx.spawn(
            arrow
                .body(Body::overlapping(Shape::Circle(2.0)))
                .launched(target, bow),
        );
        cx.play("shot");
    }

    fn burn(&mut self, cx: &mut Context<'_>) {
        let id = cx.id();
        cx.spawn_child(id, Object::particles(Particles::fire().during(0.4)).z(1));
        cx.camera_mut().shake(4.0, 0.35);
        cx.play("hurt");
        self.hearts = self.hearts.saturating_sub(1);
        if self.hearts == 0 {
            cx.raise(Died(id));
        }
    }
}

/// Leaves something behind where the object stands.
fn leave(cx: &mut Context<'_>, object: Object) {
    let position = cx.me().position;
    cx.spawn(object.at(position));
}

impl Behaviour for Hero {
    const NAME: &str = "hero";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        let (id, input) = (cx.id(), cx.input());
        let (position, facing) = (cx.me().position, cx.me().facing());
        let finger = input.touches().next().map(|(_, point)| point - position);
        let way = finger
            .filter(|way| way.length() > 4.0)
            .unwrap_or(input.direction());
        let clicked = input.pressed(Button::Primary)
            && finger.is_none()
            && cx.clickable_under(PlayerId::FIRST).is_none();
        let ahead = position + facing * BOW_RANGE;
        let target = input
            .pointer()
            .filter(|_| clicked)
            .or(input.pressed("shoot").then_some(ahead));
        let dashes = input.pressed("dash");

        cx.set_velocity(id, way);
        if let Some(target) = target {
            Self::shoot(cx, target);
        }
        let heading = way.normalize_or(facing);
        if dashes
            && cx
                .behaviour_mut::<Dash>(id)
                .is_some_and(|dash| dash.start(heading))
        {
            leave(cx, Object::particles(Particles::dust()).z(FLAT));
            cx.play("dash");
        }
        let hit = cx.query().blocking().ray(position, ahead);
        cx.debug_line(
            position,
            hit.map_or(ahead, |hit| hit.point),
            Color::hex(0xff00ff),
        );
    }

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        self.pace = (self.pace - cx.dt()).max(0.0);
        let ground = cx.ground_under(cx.id()).filter(|_| self.pace == 0.0);
        if ground == Some(&Ground::HOSTILE) {
            self.pace = 0.6;
            self.burn(cx);
        } else if ground == Some(&Ground::WATER) {
            self.pace = 0.3;
            leave(cx, Object::animated("ripple").tag("ripple").z(FLAT).once());
        }
    }

    fn terrain_changed(&mut self, cx: &mut Context<'_>, ground: &Ground) {
        if *ground == Ground::WATER {
            leave(cx, Object::particles(Particles::splash()).z(SKY));
            cx.play("splash");
        }
    }

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        if event.get::<Died>().is_some() {
            leave(
                cx,
                Object::particles(Particles::smoke().scaled(1.5).during(0.8)).z(SKY),
            );
        } else if event.get::<Respawned>().is_some() {
            self.hearts = HEARTS;
            cx.spawn(
                Object::particles(Particles::sparks().scaled(1.5))
                    .at(START)
                    .z(SKY),
            );
        }
    }

    /// Once hurt, the hero shows the hearts that are left.
    fn draw(&self, sketch: &mut Sketch<'_>) {
        let heart = Look::Sprite(Sprite::new("heart"));
        for index in (0..self.hearts).filter(|_| self.hearts < HEARTS) {
            let x = (index as f32 - (self.hearts - 1) as f32 / 2.0) * 8.0;
            _ = sketch.look(&heart, Vec2::new(x, -21.0), Vec2::splat(0.5));
        }
    }
}
