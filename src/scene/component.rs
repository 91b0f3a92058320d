//! The trait of everything that draws itself.

use std::any::Any;

use glam::Vec2;

use crate::geometry::Rect;
use crate::image::Picture;
use crate::raster::Canvas;
#[cfg(feature = "text")]
use crate::text::Fonts;

/// Something that a node draws. Only [`paint`](Self::paint) is required.
///
/// ```
/// use repaint::prelude::*;
///
/// struct Bar(f32);
///
/// impl Component for Bar {
///     fn paint(&self, canvas: &mut Canvas<'_>) {
///         let [width, height] = canvas.size();
///         canvas.fill([0, 0, (width as f32 * self.0) as i32, height as i32], Color::GREEN);
///     }
/// }
///
/// let mut scene = Scene::new([100, 10], Color::BLACK);
/// let bar = scene.add(scene.root(), Bar(0.2).size([100, 10]));
/// scene.edit(bar).update(|bar| bar.0 = 0.8);
/// ```
pub trait Component: Any + Send + Sync {
    /// Draws it. This may be called for several pieces of one frame, on several threads, and must
    /// draw the same each time until the component is changed through its scene.
    fn paint(&self, canvas: &mut Canvas<'_>);

    /// Called before it is next drawn, whenever it or its size has changed: the place for work
    /// that painting should not repeat.
    fn prepare(&mut self, _context: &mut Prepare<'_>) {}

    /// The node's size, from the one that it was `given`, if any.
    fn resolve_size(&self, given: Option<[u32; 2]>) -> [u32; 2] {
        given.unwrap_or_default()
    }

    /// All that it may draw on. It can reach beyond the size, as a shadow does.
    fn ink(&self, size: [u32; 2]) -> Rect {
        Rect::from_size(size)
    }

    /// A rectangle in which every pixel that it draws is opaque. What lies behind is not painted.
    fn opaque(&self, _size: [u32; 2]) -> Rect {
        Rect::EMPTY
    }

    /// Whether it draws any pixel twice. If not, fading it needs no separate layer.
    fn overlaps_itself(&self) -> bool {
        true
    }

    /// Whether a point within its size hits it.
    fn is_hit(&self, _point: Vec2, _size: [u32; 2]) -> bool {
        true
    }

    /// The picture that it shows, if [`Scene::update_picture`](crate::Scene::update_picture) is to
    /// reach it.
    fn picture_mut(&mut self) -> Option<&mut Picture> {
        None
    }

    /// Called once `area` of that picture has new pixels, in a node that was `given` this size.
    /// Tells what to repaint, in the node's coordinates; `None` is all of it.
    fn picture_changed(&mut self, _area: Rect, _given: Option<[u32; 2]>) -> Option<Rect> {
        None
    }
}

/// What a component can use in [`Component::prepare`].
pub struct Prepare<'a> {
    pub(super) node: u32,
    pub(super) size: Option<[u32; 2]>,
    pub(super) parts: &'a mut Vec<(u32, Rect)>,
    #[cfg(feature = "text")]
    pub(super) fonts: &'a mut Fonts,
}

impl Prepare<'_> {
    /// The size that the node was given, if any.
    pub fn size(&self) -> Option<[u32; 2]> {
        self.size
    }

    /// Has `area`, in the node's coordinates, repainted.
    pub fn mark_dirty(&mut self, area: Rect) {
        push_part(self.parts, self.node, area);
    }

    /// The scene's fonts, with a way to mark damage while they are in use.
    #[cfg(feature = "text")]
    pub(crate) fn fonts(&mut self) -> (&mut Fonts, impl FnMut(Rect)) {
        (self.fonts, |area| push_part(self.parts, self.node, area))
    }
}

pub(super) fn push_part(parts: &mut Vec<(u32, Rect)>, node: u32, area: Rect) {
    if !area.is_empty() {
        parts.push((node, area.tamed()));
    }
}
