//! A small level, played by one player.

use repaint::game::prelude::*;
use repaint::platformer::{Art, Hero, Level, Order, Platformer, Signal, TILE, is_active};
use serde_json::{Value, json};

/// The height of a hero's feet on the floor of [`room`].
pub const FLOOR: f32 = 20.0 * TILE;

/// 60 by 22 tiles, with a floor from row 20 down.
pub fn room(start: [f32; 2], elements: Value) -> Level {
    let mut rows = vec![String::new(); 20];
    rows.extend(["#".repeat(60), "#".repeat(60)]);
    level(json!({"start": start, "terrain": rows, "elements": elements}))
}

/// Like [`room`], with no floor.
pub fn void(start: [f32; 2], elements: Value) -> Level {
    level(json!({"start": start, "terrain": vec![" ".repeat(60); 22], "elements": elements}))
}

pub fn level(mut file: Value) -> Level {
    file["version"] = json!(1);
    Level::parse(&file.to_string()).unwrap()
}

pub fn game(level: Level) -> Game {
    Game::new("test", [480, 270]).plugin(Platformer::new([("only", level)], Art::new()).unwrap())
}

pub struct Play {
    pub sim: Simulation,
}

impl Play {
    /// After the first tick, in which the hero joins.
    pub fn new(level: Level) -> Self {
        Self::of(&game(level))
    }

    pub fn of(game: &Game) -> Self {
        let mut play = Self {
            sim: game.start(1).unwrap(),
        };
        play.wait(1);
        play
    }

    pub fn hold(&mut self, actions: &[&str], ticks: u32) {
        let input = self.sim.game().input(actions.iter().copied());
        (0..ticks).for_each(|_| self.sim.step(&input.clone().into()).unwrap());
    }

    pub fn wait(&mut self, ticks: u32) {
        self.hold(&[], ticks);
    }

    /// One tick with the pointer on a point, which is in tiles.
    pub fn point(&mut self, action: &str, point: [f32; 2]) {
        let point = self
            .sim
            .lens(PlayerId::FIRST)
            .to_screen(Vec2::from(point) * TILE);
        let input = self.sim.game().input([action]).pointing(point);
        self.sim.step(&input.into()).unwrap();
    }

    /// Holds `actions` until `test` passes, and gives the ticks that took.
    #[track_caller]
    pub fn until(&mut self, actions: &[&str], test: impl Fn(&Self) -> bool) -> u32 {
        let mut ticks = 0;
        while !test(self) {
            assert!(
                ticks < 1200,
                "it never came to that; the feet are at {}",
                self.feet()
            );
            self.hold(actions, 1);
            ticks += 1;
        }
        ticks
    }

    pub fn id(&self) -> ObjectId {
        Hero::of(&self.sim, PlayerId::FIRST).unwrap().0
    }

    pub fn hero(&self) -> &Hero {
        self.sim.behaviour(self.id()).unwrap()
    }

    pub fn feet(&self) -> Vec2 {
        self.sim[self.id()].position + Vec2::Y * Hero::SIZE.y / 2.0
    }

    /// Moves the hero into a tile.
    pub fn put(&mut self, tile: [f32; 2]) {
        let id = self.id();
        self.sim[id].position =
            (Vec2::from(tile) + Vec2::new(0.5, 1.0)) * TILE - Vec2::Y * Hero::SIZE.y / 2.0;
    }

    pub fn is_grounded(&self) -> bool {
        self.hero().ground().is_some()
    }

    pub fn is_hanging(&self) -> bool {
        self.hero().anchor(&self.sim).is_some()
    }

    /// The element whose name is `it`.
    pub fn it(&self) -> ObjectId {
        self.sim.named("it").unwrap()
    }

    /// Its top left corner, in tiles.
    pub fn corner(&self) -> Vec2 {
        self.sim.bounds(self.it()).unwrap().min / TILE
    }

    pub fn is_active(&self) -> bool {
        is_active(&self.sim, self.it()).unwrap()
    }

    pub fn count(&self, tag: &str) -> usize {
        self.sim.tagged(tag).len()
    }

    /// Signals the id `a`.
    pub fn signal(&mut self, order: Order) {
        self.sim.raise(Signal {
            id: "a".into(),
            order,
        });
    }
}
