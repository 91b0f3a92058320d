//! The parts of a level's picture that never change: terrain, backdrops, and platforms' tiles.

use glam::{UVec2, Vec2};

use super::art::Backdrop;
use super::{Art, Element, Kind, Level, Sides, TILE, Tiles, Turn};
use crate::game::{Assets, Look, Name, Object, Random, Scenery};
use crate::image::Picture;
use crate::scene::{Place, Tile, TileMap};

const SIDE: u32 = TILE as u32;

/// What is in front of what.
pub(super) mod depth {
    pub const BACKDROP: i32 = -1000;
    pub const MAP: i32 = -900;
    pub const FIXTURE: i32 = -2;
    pub const TERRAIN: i32 = -1;
    pub const PLATFORM: i32 = 0;
    pub const ENEMY: i32 = 1;
    pub const HERO: i32 = 2;
    pub const SHOT: i32 = 3;
}

/// The look of an element that is made of tiles. Like ones share one asset.
#[derive(Clone)]
pub(super) struct Slab {
    sheet: Name,
    grip: Name,
    size: UVec2,
    grapple_sides: Sides,
    turn: Turn,
}

impl Slab {
    pub fn of(element: &Element, theme: &str, art: &Art) -> Option<Self> {
        let (mut size, mut turn) = (element.size.as_uvec2(), Turn::Floor);
        let usual = match element.kind {
            Kind::Floor {} => "terrain",
            Kind::Platform {} => "platform",
            Kind::Ledge {} => "ledge",
            Kind::MovingPlatform { .. } => "moving_platform",
            Kind::CrumblingPlatform { .. } => "crumbling_platform",
            Kind::SwitchablePlatform { .. } => "switchable_platform",
            Kind::SlipperyPlatform { .. } => "slippery_platform",
            Kind::Scripted { solid: true, .. } => "platform",
            Kind::Spikes { rotation } => {
                (size, turn) = (if element.attached { UVec2::ONE } else { size }, rotation);
                "spikes"
            }
            _ => return None,
        };
        Some(Self {
            sheet: art.resolve(theme, element.look.as_deref().unwrap_or(usual)),
            grip: art.resolve(theme, "grip"),
            size,
            grapple_sides: element.grapple_sides,
            turn,
        })
    }

    pub fn name(&self) -> Name {
        let Self {
            sheet, grip, size, ..
        } = self;
        let plain = format!("{sheet}:{grip}:{}x{}:{}:", size.x, size.y, self.turn as u8);
        Self::with_sides(&plain, self.grapple_sides)
    }

    /// The name of the slab that is like the one called `name`, but for its holds.
    pub fn with_sides(name: &str, sides: Sides) -> Name {
        let plain = name.rsplit_once(':').map_or(name, |(plain, _)| plain);
        smol_str::format_smolstr!("{plain}:{}", u8::from(sides))
    }

    /// Puts it among the assets with each set of holds, since those can change in play.
    pub fn store(self, art: &Art, assets: &Assets) {
        for grapple_sides in (0..16u8).filter_map(|bits| bits.try_into().ok()) {
            Self {
                grapple_sides,
                ..self.clone()
            }
            .store_one(art, assets);
        }
    }

    /// It is centred on its object.
    fn store_one(self, art: &Art, assets: &Assets) {
        let (sheet, grip) = (
            art.sheets[&self.sheet].clone(),
            art.sheets[&self.grip].clone(),
        );
        let name = self.name();
        let scenery = Scenery::new(move |scene, parent| {
            let corner = self.size.as_vec2() * TILE / -2.0;
            let inside = |[x, y]: [i32; 2]| (x as u32) < self.size.x && (y as u32) < self.size.y;
            let exposed = |cell| u8::from(Sides::exposed(cell, inside));
            let tiles = tiled(&turned(&sheet, self.turn), self.size.into(), |cell| {
                Some(exposed(cell))
            });
            scene.add(parent, tiles.at(corner));
            if self.grapple_sides != Sides::NONE {
                let held = |cell| exposed(cell) & u8::from(self.grapple_sides);
                let marks = tiled(&grip, self.size.into(), |cell| {
                    Some(held(cell)).filter(|&sides| sides != 0)
                });
                scene.add(parent, marks.at(corner));
            }
        });
        assets.insert(name, scenery);
    }
}

/// A map whose tiles come from the `column` of the sheet, and from any of its rows.
fn tiled(sheet: &Picture, grid: [u32; 2], column: impl Fn([i32; 2]) -> Option<u8>) -> TileMap {
    let [columns, rows] = sheet.size().map(|side| (side / SIDE).max(1));
    TileMap::new(sheet, [SIDE; 2], grid).tiles(|x, y| {
        let cell = [x as i32, y as i32];
        column(cell).map_or(Tile::NONE, |column| {
            Tile::new(chance(cell).below(rows) * columns + u32::from(column) % columns)
        })
    })
}

fn chance([x, y]: [i32; 2]) -> Random {
    Random::new(x as u64).fork(y as u64)
}

/// A sheet with each of its tiles turned from the floor to another mounting.
fn turned(sheet: &Picture, turn: Turn) -> Picture {
    if turn == Turn::Floor {
        return sheet.clone();
    }
    Picture::from_fn(sheet.size(), |x, y| {
        let (u, v, last) = (x % SIDE, y % SIDE, SIDE - 1);
        let [from_u, from_v] =
            [[u, v], [last - v, u], [last - u, last - v], [v, last - u]][turn as usize];
        let from = [x - u + from_u, y - v + from_v].map(|place| place as i32);
        sheet.color_at(from).unwrap_or_default()
    })
}

/// Puts the terrain and backdrops of the level `name` among the assets, and gives their objects.
pub(super) fn landscape(name: &str, level: &Level, art: &Art, assets: &Assets) -> Vec<Object> {
    let size = UVec2::from(level.terrain.size()).as_vec2() * TILE;
    let mut layers = Vec::new();
    for backdrop in (art.backdrops.iter()).filter(|backdrop| backdrop.theme == level.theme) {
        let z = depth::BACKDROP + layers.len() as i32;
        layers.push((
            repeated(backdrop, size),
            Object::new().parallax(backdrop.parallax).z(z),
        ));
    }
    match &level.drawing {
        Some(drawing) => layers.extend(drawing.layers.iter().zip(0..).map(|(layer, index)| {
            let z = index
                + if layer.in_front {
                    depth::SHOT + 1
                } else {
                    depth::MAP
                };
            let mut object = Object::new()
                .at(layer.position)
                .parallax(layer.parallax)
                .z(z);
            object.scale = layer.scale;
            (layer.scenery.clone(), object)
        })),
        None => {
            let [ground, decor] =
                ["terrain", "decor"].map(|name| &art.sheets[&art.resolve(&level.theme, name)]);
            let scenery = terrain(level.terrain.clone(), ground.clone(), decor.clone());
            layers.push((scenery, Object::new().z(depth::TERRAIN)));
        }
    }
    let objects = layers
        .into_iter()
        .enumerate()
        .map(|(index, (scenery, mut object))| {
            let name = format!("landscape:{name}:{index}");
            assets.insert(&*name, scenery);
            object.look = Look::Scenery(name.into());
            object
        });
    objects.collect()
}

/// How far from the middle of the screen a backdrop reaches, for windows larger than the game.
const BACKDROP_REACH: f32 = 4096.0;

/// A backdrop for a level of `size`, with one copy of its picture centred on the origin.
fn repeated(backdrop: &Backdrop, size: Vec2) -> Scenery {
    let picture = backdrop.picture.clone();
    let own = UVec2::from(picture.size()).as_vec2();
    let is_one_row = backdrop.parallax.y == 0.0;
    let spare = (Vec2::new(
        BACKDROP_REACH,
        if is_one_row { 0.0 } else { BACKDROP_REACH },
    ) / own)
        .ceil();
    let copies = spare * 2.0 + 1.0 + (size * backdrop.parallax / own).ceil();
    let corner = (own * (-0.5 - spare)).floor();
    Scenery::new(move |scene, parent| {
        let map = TileMap::new(&picture, picture.size(), copies.as_uvec2().into());
        scene.add(parent, map.tiles(|_, _| Tile::new(0)).at(corner));
        for (row, top) in [(0, -BACKDROP_REACH), (own.y as i32 - 1, own.y)] {
            if let Some(color) = picture
                .color_at([0, row])
                .filter(|color| is_one_row && color.a > 0)
            {
                let band = color.at(corner + Vec2::Y * top);
                scene.add(parent, band.size([own.x * copies.x, BACKDROP_REACH]));
            }
        }
    })
}

fn terrain(tiles: Tiles, ground: Picture, decor: Picture) -> Scenery {
    Scenery::new(move |scene, parent| {
        let solid = |cell| tiles.is_solid(cell);
        let plants = tiled(&decor, tiles.size(), |[x, y]| {
            let (mut random, is_on_ground) =
                (chance([-x, y]), tiles.is_empty([x, y]) && solid([x, y + 1]));
            (is_on_ground && random.chance(0.45)).then(|| random.bits() as u8)
        });
        scene.add(parent, plants);
        let column = |cell| solid(cell).then(|| Sides::exposed(cell, solid).into());
        scene.add(parent, tiled(&ground, tiles.size(), column));
    })
}
