//! The retained tree, its spatial index, and its record of changes.
//!
//! A node holds two states: what its setters last asked for, and what the last *commit* showed.
//! Setters only queue the node. A commit marks the queued nodes' places under the old state, brings
//! the index up to date, and marks their places again under the new one (see `commit`).

mod arena;
mod commit;
mod component;
mod components;
mod edit;
mod group;
mod hit;
mod id;
mod index;
mod node;
mod pictures;
mod placed;
mod tree;
mod watch;

use std::fmt;

use glam::Vec2;

pub(crate) use self::arena::Arena;
pub(crate) use self::commit::{Changes, Shift, Viewer};
pub use self::component::{Component, Prepare};
#[cfg(feature = "text")]
pub use self::components::Text;
#[cfg(feature = "tiled")]
pub(crate) use self::components::TileSheet;
pub use self::components::{Compound, Empty, Fit, Image, Tile, TileMap};
pub use self::edit::Edit;
pub(crate) use self::group::{Group, Space};
pub use self::id::{Id, NodeId};
pub(crate) use self::index::{Entry, Kind};
pub(crate) use self::node::Content;
pub use self::node::Properties;
use self::node::{ALTERED, NONE};
pub use self::placed::{Place, Placed, Showable};
pub use self::watch::Edited;
use crate::color::Color;
use crate::geometry::Rect;
use crate::limits::{MAX_DEPTH, SizeError, check_size, clamp_size};
#[cfg(feature = "text")]
use crate::text::Fonts;

/// The unseen compound that holds the background and, in front of it, the root.
pub(crate) const SURFACE: u32 = 0;
const BACKGROUND: u32 = 1;
const ROOT: u32 = 2;

/// An edit that cannot be made. The scene is left as it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The node has been removed.
    #[error("the node has been removed")]
    Stale,
    /// Only a compound has children.
    #[error("the parent is not a compound")]
    NotACompound,
    /// A node cannot be moved into itself or its own descendant.
    #[error("a node cannot be moved into itself or its own descendant")]
    Cycle,
    /// The root has no parent and no siblings.
    #[error("the root cannot be moved, removed or given siblings")]
    Root,
    /// The sibling is not in any compound.
    #[error("the sibling has no parent")]
    Detached,
    /// See [`MAX_DEPTH`].
    #[error("compounds may nest at most {MAX_DEPTH} deep")]
    TooDeep,
}

/// A tree of components on a background, which keeps track of what has changed.
///
/// ```
/// use repaint::prelude::*;
///
/// let mut scene = Scene::new([320, 240], Color::BLACK);
/// let panel = scene.add(scene.root(), Compound::new().at([8, 8]).size([100, 50]));
/// let light = scene.add(panel, Color::RED.at([4, 4]).size([10, 10]));
/// scene.edit(light).set_color(Color::GREEN);
/// assert_eq!(scene.hit_test([15, 15]), Some(light.into()));
/// ```
pub struct Scene {
    size: [u32; 2],
    pub(crate) nodes: Arena,
    journal: commit::Journal,
    pictures: pictures::Users,
    #[cfg(feature = "text")]
    fonts: Fonts,
}

impl Scene {
    /// An empty scene. A size outside the [limits](crate::limits) is clamped.
    pub fn new(size: [u32; 2], background: Color) -> Self {
        let size = clamp_size(size);
        let mut nodes = Arena::default();
        let surface = nodes.insert(Compound::new().size(size));
        let children = [
            nodes.insert(background.size(size).z(i32::MIN)),
            nodes.insert(Compound::new().placed()),
        ];
        debug_assert_eq!((surface, children), (SURFACE, [BACKGROUND, ROOT]));
        for child in children {
            nodes.link(child, SURFACE, NONE);
        }
        Self {
            size,
            nodes,
            journal: commit::Journal::new(size),
            pictures: pictures::Users::default(),
            #[cfg(feature = "text")]
            fonts: Fonts::default(),
        }
    }

    /// The compound at the top of the tree. It can be scrolled, scaled and faded like any other.
    #[inline]
    pub fn root(&self) -> Id<Compound> {
        Id::new(self.nodes.id(ROOT))
    }

    /// `[width, height]`.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The rectangle of this size at the origin.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::from_size(self.size)
    }

    /// Changes the size. The nodes stay where they are, and everything is repainted.
    ///
    /// # Errors
    /// If the size is outside the [limits](crate::limits).
    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), SizeError> {
        check_size(size)?;
        if size != self.size {
            self.size = size;
            for index in [SURFACE, BACKGROUND] {
                self.nodes[index].properties.set_size(Some(size));
                self.nodes.touch(index, ALTERED);
            }
            self.journal.resize(size);
        }
        Ok(())
    }

    /// Resizes the scene to `screen`, and scales and centres the root so that a scene laid out for
    /// `design` fills as much of it as its shape allows. Text stays sharp.
    ///
    /// # Errors
    /// If either size is outside the [limits](crate::limits).
    pub fn fit(&mut self, design: [u32; 2], screen: [u32; 2]) -> Result<(), SizeError> {
        check_size(design)?;
        self.resize(screen)?;
        let [wanted, room] = [design, screen].map(|size| glam::UVec2::from(size).as_vec2());
        let mut root = self.edit(self.root());
        root.set_size(design);
        root.set_position((room - wanted) / 2.0);
        root.set_scale_xy(Vec2::splat((room / wanted).min_element()));
        Ok(())
    }

    /// The colour under everything.
    pub fn background(&self) -> Color {
        let color = self.nodes[BACKGROUND].content.downcast_ref();
        color.copied().unwrap_or_default()
    }

    /// Sets the colour under everything. It may be translucent.
    pub fn set_background(&mut self, color: Color) {
        if color != self.background() {
            self.nodes[BACKGROUND].content = Content::Color(color);
            self.nodes.touch(BACKGROUND, ALTERED);
        }
    }

    /// How many nodes there are, not counting the root.
    pub fn len(&self) -> usize {
        self.nodes.len() - (ROOT as usize + 1)
    }

    /// Whether there is only the root.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the node still exists.
    pub fn contains(&self, id: impl Into<NodeId>) -> bool {
        self.nodes.find(id.into()).is_some()
    }

    /// A node's component, unless the node has been removed.
    #[inline]
    pub fn get<T: Showable>(&self, id: Id<T>) -> Option<&T> {
        self.nodes[self.nodes.find(id.into())?]
            .content
            .downcast_ref()
    }

    /// A typed handle, if the node exists and shows a `T`.
    pub fn typed<T: Showable>(&self, id: impl Into<NodeId>) -> Option<Id<T>> {
        let id = Id::new(id.into());
        self.get(id).map(|_| id)
    }

    /// A node's position, size and the like, unless the node has been removed.
    #[inline]
    pub fn properties(&self, id: impl Into<NodeId>) -> Option<&Properties> {
        Some(&self.nodes[self.nodes.find(id.into())?].properties)
    }

    /// The fonts that text can use.
    #[cfg(feature = "text")]
    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }

    /// For adding fonts and measuring text. Existing text picks up new fonts.
    #[cfg(feature = "text")]
    pub fn fonts_mut(&mut self) -> &mut Fonts {
        &mut self.fonts
    }

    /// Has the next frame repaint `area`, in scene coordinates.
    pub fn mark_dirty(&mut self, area: impl Into<Rect>) {
        self.journal.mark(area.into());
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene")
            .field("size", &self.size)
            .field("nodes", &self.len())
            .finish()
    }
}
