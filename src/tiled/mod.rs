//! Maps from the [Tiled](https://www.mapeditor.org) editor.
//!
//! [`Map::load`] reads a TMX file, with its tilesets, templates and pictures, into plain data.
//! [`Map::add_to`] shows it in a scene, and
//! [`Simulation::spawn_map`](crate::game::Simulation::spawn_map) puts it into a game.
//!
//! ```no_run
//! use repaint::prelude::*;
//! use repaint::tiled::Map;
//!
//! let map = Map::load("levels/cave.tmx")?;
//! let mut scene = Scene::new([320, 240], map.background.unwrap_or(Color::BLACK));
//! let root = scene.root();
//! let view = map.add_to(&mut scene, root);
//! view.scroll_to(&mut scene, [64, 0], [320, 240]);
//! # Ok::<(), repaint::tiled::MapError>(())
//! ```

mod cell;
mod error;
mod layer;
pub mod limits;
mod map;
mod object;
mod properties;
mod read;
mod tileset;
mod view;
mod world;

pub use self::error::MapError;
pub use self::layer::{Content, ImageLayer, Layer, RenderOrder, TileLayer};
pub use self::map::Map;
pub use self::object::{Label, Object, Shape};
pub use self::properties::{Properties, Value};
pub use self::tileset::{TileKind, Tileset};
pub use self::view::MapView;
#[cfg(feature = "platformer")]
pub(crate) use self::world::scenery;
