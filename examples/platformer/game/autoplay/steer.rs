//! Which keys to hold for a goal, from how things stand now.

use repaint::Vec2;
use repaint::game::{Area, Input, PlayerId, Simulation};
use repaint::platformer::{Feel, Hero, TILE, is_active, planes};

use super::route::{Goal, Place};

/// The ticks after which a goal is given up.
const LONGEST_GOAL: u32 = 8 * 60;
/// How near an enemy may come before it is shot at.
const GUARD: f32 = 7.0 * TILE;

pub enum Status {
    Playing(Input),
    Done,
    Failed,
}

/// One go at a leg.
#[derive(Clone)]
pub struct Attempt {
    goals: Vec<Goal>,
    done: usize,
    ticks: u32,
    has_swung: bool,
}

impl Attempt {
    pub fn new(goals: Vec<Goal>) -> Self {
        Self {
            goals,
            done: 0,
            ticks: 0,
            has_swung: false,
        }
    }

    pub fn play(&mut self, sim: &Simulation, player: PlayerId) -> Status {
        while let Some(goal) = self.goals.get(self.done) {
            self.ticks += 1;
            let hands = Hands::new(sim, player).filter(|_| self.ticks < LONGEST_GOAL);
            let Some(mut hands) = hands else {
                return Status::Failed;
            };
            let is_done = match goal {
                Goal::Go(place) => hands.go(place, false),
                Goal::Dash(place) => hands.go(place, true),
                Goal::Swing(anchor, column) => {
                    hands.swing(*anchor * TILE, column * TILE, &mut self.has_swung)
                }
                Goal::Shoot(button, element, wanted) => hands.switch(button, element, *wanted),
            };
            match is_done {
                Some(true) => (self.done, self.ticks, self.has_swung) = (self.done + 1, 0, false),
                Some(false) => return Status::Playing(hands.input()),
                None => return Status::Failed,
            }
        }
        Status::Done
    }
}

/// Does nothing but shoot at what comes near.
pub fn stand(sim: &Simulation, player: PlayerId) -> Input {
    Hands::new(sim, player)
        .map(Hands::input)
        .unwrap_or_default()
}

/// One tick's input in the making. Each goal's method tells whether it is done, or gives `None` if
/// it cannot be.
struct Hands<'a> {
    sim: &'a Simulation,
    hero: &'a Hero,
    position: Vec2,
    actions: Vec<&'static str>,
    aim: Option<Vec2>,
}

impl<'a> Hands<'a> {
    fn new(sim: &'a Simulation, player: PlayerId) -> Option<Self> {
        let (id, hero) = Hero::of(sim, player)?;
        Some(Self {
            sim,
            hero,
            position: sim[id].position,
            actions: Vec::new(),
            aim: None,
        })
    }

    fn input(mut self) -> Input {
        let sim = self.sim;
        let enemies = sim.query().tagged("enemy").nearest(self.position, GUARD);
        let in_sight = |&target: &Vec2| sim.query().blocking().ray(self.position, target).is_none();
        if let Some(target) = enemies
            .map(|id| sim[id].position)
            .filter(in_sight)
            .filter(|_| self.aim.is_none())
        {
            self.point("shoot_at", target);
        }
        let input = sim.game().input(self.actions);
        match self.aim {
            Some(target) => input.pointing(sim.lens(self.hero.player()).to_screen(target).round()),
            None => input,
        }
    }

    fn point(&mut self, action: &'static str, target: Vec2) {
        self.actions.push(action);
        self.aim = Some(target);
    }

    /// Presses an action, or lets go of it first if it is still down.
    fn tap(&mut self, action: &'static str) {
        if !self.sim.input_of(self.hero.player()).held(action) {
            self.actions.push(action);
        }
    }

    fn lean(&mut self, way: f32) {
        self.actions.push(if way < 0.0 { "left" } else { "right" });
    }

    /// Keeps a jump going for as long as it rises.
    fn soar(&mut self) {
        if self.hero.velocity().y < 0.0 && self.sim.input_of(self.hero.player()).held("jump") {
            self.actions.push("jump");
        }
    }

    /// A strip `width` wide, in front of the hero, between two heights above their feet.
    fn ahead(&self, way: f32, [near, far]: [f32; 2], [low, high]: [f32; 2]) -> Area {
        let feet = self.position + Vec2::Y * Hero::SIZE.y / 2.0;
        Area::between(
            feet + Vec2::new(way * near, -low),
            feet + Vec2::new(way * far, -high),
        )
    }

    fn is_at_edge(&self, way: f32) -> bool {
        let floor = self.sim.query().blocking().planes(planes::SOLID);
        floor
            .in_area(self.ahead(way, [1.0, 2.0], [-3.0, -1.0]))
            .is_empty()
    }

    fn is_blocked(&self, way: f32) -> bool {
        let wall = self
            .sim
            .query()
            .blocking()
            .in_area(self.ahead(way, [0.0, 18.0], [2.0, 14.0]));
        let spikes =
            self.sim
                .query()
                .tagged("spikes")
                .in_area(self.ahead(way, [0.0, 14.0], [0.0, 14.0]));
        !wall.is_empty() || !spikes.is_empty()
    }

    fn go(&mut self, place: &Place, dashes: bool) -> Option<bool> {
        let (offset, velocity) = (
            place.position(self.sim)? - self.position,
            self.hero.velocity(),
        );
        let (way, distance, is_grounded) = (
            offset.x.signum(),
            offset.x.abs(),
            self.hero.ground().is_some(),
        );
        let has_arrived = match place {
            Place::On(name) => self.hero.ground() == self.sim.named(name) && distance < 12.0,
            Place::Tile(_) => is_grounded && distance < 7.0 && offset.y.abs() < 6.0,
        };
        if has_arrived {
            return Some(true);
        }
        let braking = velocity.x * velocity.x / (2.0 * Feel::default().air_acceleration);
        if distance > 2.0 && (velocity.x * way <= 0.0 || distance > braking) {
            self.lean(way);
        }
        if is_grounded {
            let is_short_drop = offset.y > 8.0 && distance < 16.0 + offset.y * 0.5;
            let is_barred =
                distance > 12.0 && (self.is_blocked(way) || self.is_at_edge(way) && !is_short_drop);
            if is_barred || offset.y < -8.0 && distance < 44.0 {
                self.tap("jump");
            } else if offset.y > 8.0 && distance < 7.0 {
                self.tap("down");
            }
        } else {
            self.soar();
            if dashes && velocity.y > 20.0 && distance > 40.0 {
                self.tap("dash");
            }
        }
        Some(false)
    }

    fn swing(&mut self, anchor: Vec2, leap_at: f32, has_swung: &mut bool) -> Option<bool> {
        let (way, is_grounded) = ((leap_at - anchor.x).signum(), self.hero.ground().is_some());
        self.lean(way);
        if self.hero.anchor(self.sim).is_some() {
            *has_swung = true;
            self.point("grapple_at", anchor);
            if (self.position.x - leap_at) * way > 0.0 {
                self.tap("jump");
            }
        } else if *has_swung {
            return Some(true);
        } else if is_grounded {
            if self.is_at_edge(way) || self.is_blocked(way) {
                self.tap("jump");
            }
        } else {
            self.soar();
            let in_reach = self.position.distance(anchor) < Feel::default().rope_length - 24.0;
            if in_reach && self.hero.velocity().y > 0.0 {
                self.tap("grapple_at");
                self.aim = Some(anchor);
            }
        }
        Some(false)
    }

    fn switch(&mut self, button: &str, element: &str, wanted: bool) -> Option<bool> {
        let sim = self.sim;
        if is_active(sim, sim.named(element)?)? == wanted {
            return Some(true);
        }
        // A second arrow might undo the first.
        if sim
            .query()
            .tagged("arrow")
            .near(self.position, 16.0 * TILE)
            .is_empty()
        {
            self.point("shoot_at", sim[sim.named(button)?].position);
        }
        Some(false)
    }
}
