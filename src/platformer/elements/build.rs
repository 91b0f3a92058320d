//! From the elements of a level to objects.

use glam::Vec2;

use super::enemy::{self, Breed};
use super::fixture::{self, Checkpoint, Exit, Sign, Spikes};
use super::parts::{ghost, sprite};
use super::platform::{Crumbling, Decay, Moving, Stopwatch, Surface, Switchable, Track};
use super::spawner::Spawner;
use super::switch::{Button, Trigger, Wires, tag_for};
use super::water::Water;
use crate::game::{Area, Body, Border, Name, Object, ObjectId, Shape, Simulation};
use crate::platformer::kit::Kit;
use crate::platformer::planes::{HERO, LIVELY, SENSOR, SHOWN, SOLID, TARGET, TOUCHY, WET};
use crate::platformer::scenery::{Slab, depth};
use crate::platformer::time::Time;
use crate::platformer::{Element, Kind, Level, TILE, Turn, stage};

pub(in crate::platformer) fn build(sim: &mut Simulation, kit: &Kit, level: &Level) {
    for element in level.terrain.elements() {
        // The terrain's own picture shows its floors, and a map's shows all but its items.
        let is_drawn = level.drawing.is_none() && element.kind != Kind::Floor {};
        Site::new(kit, level, &element).build(sim, is_drawn);
    }
    // Platforms come first, so that there is something to attach to.
    let (platforms, others): (Vec<_>, Vec<_>) = level
        .elements
        .iter()
        .partition(|element| element.kind.is_platform());
    for element in platforms.into_iter().chain(others) {
        Site::new(kit, level, element).build(sim, true);
    }
}

/// One element that is being built.
struct Site<'a> {
    kit: &'a Kit,
    theme: &'a str,
    element: &'a Element,
    /// In pixels.
    area: Area,
}

impl<'a> Site<'a> {
    fn new(kit: &'a Kit, level: &'a Level, element: &'a Element) -> Self {
        let area = Area::new((element.at * TILE).round(), element.size * TILE);
        Self {
            kit,
            theme: &level.theme,
            element,
            area,
        }
    }

    fn build(&self, sim: &mut Simulation, is_drawn: bool) {
        let slab = Slab::of(self.element, self.theme, &self.kit.art).filter(|_| is_drawn);
        let tiles = slab.map_or_else(Object::new, |slab| Object::scenery(slab.name()));
        match self.element.kind {
            Kind::Spikes { rotation } if self.element.attached => {
                self.attach_spikes(sim, &tiles, rotation)
            }
            Kind::Spikes { rotation } => _ = self.add(sim, spikes(tiles, self.area, rotation)),
            Kind::MovingPlatform { to, .. } => {
                let platform = self.add(sim, self.platform(tiles, Time::now(sim)));
                let track = self.area.union(Area::new(to * TILE, self.area.size()));
                let object = Object::new()
                    .at(track.centre())
                    .body(ghost(track.size(), LIVELY));
                stage::add(sim, object.with(Track(platform)));
            }
            ref kind if kind.is_platform() => {
                _ = self.add(sim, self.platform(tiles, Time::now(sim)))
            }
            _ => {
                let id = self.add(sim, self.other(sim));
                if self.element.attached {
                    self.attach(sim, id, self.area);
                }
            }
        }
    }

    fn add(&self, sim: &mut Simulation, mut object: Object) -> ObjectId {
        object.name = self.element.name.as_deref().unwrap_or_default().into();
        object
            .tags
            .extend(self.element.kind.answers().iter().map(|id| tag_for(id)));
        if let Kind::Scripted {
            script, properties, ..
        } = &self.element.kind
        {
            object = fixture::scripted(object, script, properties.clone());
        }
        stage::add(sim, object)
    }

    fn sheet(&self, usual: &str) -> Name {
        self.kit
            .art
            .resolve(self.theme, self.element.look.as_deref().unwrap_or(usual))
    }

    fn platform(&self, tiles: Object, now: Time) -> Object {
        let (centre, size) = (self.area.centre(), self.area.size());
        let body = Body::blocking(Shape::Box(size)).fixed();
        let object = tiles
            .at(centre)
            .z(depth::PLATFORM)
            .border(Border::Pass)
            .body(body.clone());
        let mut surface = Surface {
            grapple_sides: self.element.grapple_sides,
            ..Surface::default()
        };
        let object = match self.element.kind {
            Kind::Ledge {} => object.body(body.one_way()),
            Kind::Scripted { .. } => {
                object.body(body.planes(SOLID | SENSOR | TARGET, SOLID | HERO))
            }
            Kind::MovingPlatform {
                to,
                speed,
                wait,
                offset,
                active,
                ..
            } => object.with(Moving {
                ends: [centre, centre + (to - self.element.at) * TILE],
                speed: speed * TILE,
                wait,
                watch: Stopwatch::new(active, now).ahead(offset),
            }),
            Kind::CrumblingPlatform {
                delay,
                crumble_time,
                respawn_time,
                ..
            } => {
                let (decay, cracks) = (Decay::Whole, self.kit.art.resolve(self.theme, "cracks"));
                object.with(Crumbling {
                    decay,
                    round: 0,
                    delay,
                    crumble_time,
                    respawn_time,
                    cracks,
                    size,
                })
            }
            Kind::SwitchablePlatform { active, .. } => object.with(Switchable { active }),
            Kind::SlipperyPlatform {
                slipperiness,
                max_grapple_time,
            } => {
                (surface.slipperiness, surface.max_grapple_time) =
                    (slipperiness, Some(max_grapple_time));
                object
            }
            _ => object,
        };
        if surface == Surface::default() {
            object
        } else {
            object.with(surface)
        }
    }

    /// Each spike looks for a platform at its own base.
    fn attach_spikes(&self, sim: &mut Simulation, tile: &Object, turn: Turn) {
        let [columns, rows] = self.element.size.as_uvec2().into();
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let area = Area::new(
                self.area.min + Vec2::new(x as f32, y as f32) * TILE,
                [TILE; 2],
            );
            let spike = self.add(sim, spikes(tile.clone(), area, turn));
            self.attach(sim, spike, area);
        }
    }

    /// Joins what fills `area` to the platform at its base, if there is one.
    fn attach(&self, sim: &mut Simulation, id: ObjectId, area: Area) {
        let up = self.element.kind.rotation().unwrap_or_default().direction();
        let base = area.centre() - up * (area.size() / 2.0 + TILE / 4.0);
        let platform = sim.query().planes(SOLID).ray(area.centre(), base);
        sim.set_parent(id, platform.map(|hit| hit.object));
    }

    /// Something that stands on the middle of the bottom of its area.
    fn standing(&self, sim: &Simulation, sheet: &str, size: Vec2, planes: u16) -> Object {
        let mut body = ghost(size, planes);
        body.shape = body.shape.offset([0.0, size.y / -2.0]);
        let foot = self.area.centre().with_y(self.area.max.y);
        sprite(sim, &self.sheet(sheet), 0)
            .at(foot)
            .anchor([0.5, 1.0])
            .z(depth::FIXTURE)
            .body(body)
    }

    /// Something that is turned to a floor, wall or roof.
    fn mounted(&self, sim: &Simulation, sheet: &str, turn: Turn, planes: u16) -> Object {
        let object = sprite(sim, &self.sheet(sheet), 0)
            .at(self.area.centre())
            .z(depth::FIXTURE);
        object
            .rotation(-f32::from(turn))
            .body(ghost(Vec2::splat(TILE - 2.0), planes))
    }

    fn other(&self, sim: &Simulation) -> Object {
        let (centre, size, now) = (self.area.centre(), self.area.size(), Time::now(sim));
        if let Some(spawner) = Spawner::of(&self.element.kind, now) {
            let is_trap = matches!(self.element.kind, Kind::Trap { .. });
            let sheet = if is_trap { "trap" } else { "spawner" };
            return self.mounted(sim, sheet, spawner.turn, LIVELY).with(spawner);
        }
        match self.element.kind {
            Kind::Water {
                speed,
                top,
                safe_distance,
                active,
                ..
            } => {
                let fullest = Area::between(self.area.min.with_y(top * TILE), self.area.max);
                let mut body = ghost(fullest.size(), WET);
                body.shape = body.shape.offset(fullest.centre() - centre);
                Object::new().at(centre).body(body).with(Water {
                    sheet: self.sheet("water"),
                    filled: self.area,
                    speed: speed * TILE,
                    top: top * TILE,
                    safe_distance: safe_distance * TILE,
                    first: self.area.min.y,
                    saved: self.area.min.y,
                    watch: Stopwatch::new(active, now),
                })
            }
            Kind::Button {
                ref ids,
                sends,
                rotation,
            } => {
                let button = Button {
                    wires: Wires::new(ids, sends),
                    ready_at: now,
                };
                self.mounted(sim, "button", rotation, TARGET).with(button)
            }
            Kind::Trigger {
                ref ids,
                sends,
                once,
            } => {
                let trigger = Trigger {
                    wires: Wires::new(ids, sends),
                    once,
                    touched: None,
                };
                Object::new()
                    .at(centre)
                    .body(ghost(size, TOUCHY))
                    .with(trigger)
            }
            Kind::Checkpoint { active, .. } => {
                let reach = size + Vec2::new(TILE, 2.0 * TILE);
                self.standing(sim, "checkpoint", reach, TOUCHY)
                    .with(Checkpoint { reached: active })
            }
            Kind::Item { ref item, quantity } => {
                fixture::item(self.sheet(&format!("item/{item}")), item, quantity).at(centre)
            }
            Kind::Crawler {} => enemy::object(Breed::Crawler, self.sheet("crawler"), centre),
            Kind::Bat {} => enemy::object(Breed::Bat, self.sheet("bat"), centre),
            Kind::Sign { ref text } => self
                .standing(sim, "sign", size, SHOWN)
                .with(Sign { text: text.into() }),
            Kind::Exit { ref next } => {
                self.standing(sim, "exit", size, TOUCHY)
                    .tag("exit")
                    .with(Exit {
                        next: Some(next.into()),
                    })
            }
            Kind::Goal {} => self
                .standing(sim, "goal", size, TOUCHY)
                .tag("exit")
                .with(Exit { next: None }),
            _ => fixture::sensor(sim, &self.sheet("scripted"), size).at(centre),
        }
    }
}

/// Only the lower, inner part of a cluster hurts, so that a near miss is a miss.
fn spikes(tiles: Object, area: Area, turn: Turn) -> Object {
    let (tips, flanks) = (turn.direction() * 8.0, turn.direction().perp().abs() * 6.0);
    let mut body = ghost(area.size() - tips.abs() - flanks, TOUCHY);
    body.shape = body.shape.offset(tips / -2.0);
    tiles
        .at(area.centre())
        .z(depth::FIXTURE)
        .tag("spikes")
        .body(body)
        .with(Spikes {})
}
