//! A retained 2D scene that re-renders only what changed.
//!
//! Build a [`Scene`] of components, and edit it through handles. Then either
//!
//! - let a [`Frame`] tick it and keep its pixels, and pull the sections that changed;
//! - have a [`Renderer`] draw into your own memory, or in bands with no framebuffer; or
//! - have a [`Player`] show it on a [`Display`].
//!
//! Two things always hold. An updated frame equals a fresh full render bit for bit, with every
//! changed pixel in a reported section. And a frame costs what changed, not what exists.
//!
//! ```
//! use repaint::prelude::*;
//!
//! let mut scene = Scene::new([320, 240], Color::BLACK);
//! let dot = scene.add(scene.root(), Color::RED.at([10, 10]).size([8, 8]));
//! let mut frame = Frame::new(scene);
//! frame.render()?;
//! frame.clear_updated_sections();
//!
//! frame.scene_mut().edit(dot).move_by([2, 0]);
//! frame.render()?;
//! assert_eq!(*frame.pull_updated_sections(), [Rect::new(10, 10, 10, 8)]);
//! # Ok::<(), repaint::TargetError>(())
//! ```

#[cfg(target_endian = "big")]
compile_error!("repaint's pixel kernels need a little-endian target");

// The layers, lowest first. Each uses only those above it in this list.
pub mod limits;

mod geometry;

mod color;

mod image;

#[cfg(feature = "text")]
mod text;

mod raster;

mod scene;

#[cfg(feature = "shapes")]
pub mod shape;

mod damage;

pub mod transform;

mod render;

mod clock;
mod input;

mod frame;

pub mod display;

#[cfg(any(feature = "scene-files", feature = "platformer", feature = "script"))]
mod wording;

#[cfg(any(feature = "scene-files", feature = "platformer"))]
mod json;

#[cfg(feature = "ui")]
pub mod ui;

#[cfg(feature = "options")]
pub mod options;

#[cfg(feature = "audio")]
pub mod audio;

#[cfg(feature = "game")]
pub mod game;

#[cfg(feature = "tiled")]
pub mod tiled;

#[cfg(feature = "platformer")]
pub mod platformer;

#[cfg(feature = "replay")]
pub mod replay;

#[cfg(feature = "net")]
pub mod net;

#[cfg(feature = "script")]
pub mod script;

#[cfg(feature = "runner")]
pub mod runner;

#[cfg(feature = "bench")]
pub mod bench;

#[cfg(feature = "capi")]
mod capi;

pub use glam::{self, Vec2};
#[cfg(feature = "threads")]
pub use rayon;

pub use self::clock::{Clock, Due, Step};
pub use self::color::{Color, Distance, Palette, PaletteError, ParseColorError, Pixel};
pub use self::damage::{BufferAge, Damage, Transport};
#[cfg(feature = "window")]
pub use self::display::Window;
pub use self::display::{Display, DisplayError, Headless, Player};
pub use self::frame::{ConsumerId, Flow, Frame, Sections, Tick};
pub use self::geometry::{Pair, Rect};
pub use self::image::*;
pub use self::input::{Action, Button, Event, Key, Pointer};
pub use self::raster::{Canvas, Filter, Sampling, SimdLevel};
pub use self::render::{
    Format, Framebuffer, Orientation, ParseFormatError, Renderer, Rotation, Stats, Target,
    TargetError, Threads, Upscale, Viewport,
};
#[cfg(feature = "text")]
pub use self::scene::Text;
pub use self::scene::{
    Component, Compound, Edit, Edited, Empty, Fit, Id, Image, NodeId, Place, Placed, Prepare,
    Properties, Scene, SceneError, Showable, Tile, TileMap,
};
#[cfg(feature = "text")]
pub use self::text::*;
pub use self::transform::Transformer;

/// What most programs need: `use repaint::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "window")]
    pub use crate::Window;
    #[cfg(feature = "text")]
    pub use crate::{Align, Font, Text};
    pub use crate::{
        BufferAge, Canvas, Color, Component, Compound, Empty, Event, Filter, Fit, Flow, Format,
        Frame, Id, Image, Key, NodeId, Palette, Picture, Place, Player, Rect, Renderer, Rotation,
        Scene, Target, Tile, TileMap, Transformer, Transport, Vec2,
    };
}

/// The code in the manual is compiled and run with the other doctests.
#[cfg(all(doctest, feature = "full"))]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => {$(
            #[doc = include_str!($path)]
            struct $name;
        )*};
    }

    pages! {
        Readme: "../README.md",
        Arcade: "../docs/arcade.md",
        Audio: "../docs/audio.md",
        Collision: "../docs/collision.md",
        Displays: "../docs/displays.md",
        Drawing: "../docs/drawing.md",
        Frames: "../docs/frames.md",
        GameVisuals: "../docs/game-visuals.md",
        Platformer: "../docs/platformer.md",
        Replay: "../docs/replay.md",
        Runner: "../docs/runner.md",
        Games: "../docs/games.md",
        Multiplayer: "../docs/multiplayer.md",
        SceneFiles: "../docs/scene-files.md",
        Scenes: "../docs/scenes.md",
        Scripts: "../docs/scripts.md",
        Targets: "../docs/targets.md",
        Text: "../docs/text.md",
        Tiled: "../docs/tiled.md",
        Transformers: "../docs/transformers.md",
        Ui: "../docs/ui.md",
    }
}
