//! One node: its properties, what it shows, and how the last commit showed it.

use std::any::Any;

use glam::{DAffine2, DMat2, DVec2, Vec2};

use super::{Component, Group};
use crate::color::Color;
use crate::geometry::{Mapping, Pair, Rect, snap, tame, tame_point};
use crate::limits::MAX_SCALE;

/// No node.
pub(super) const NONE: u32 = u32::MAX;

/// It is in the queue of the next commit.
pub(super) const QUEUED: u8 = 1;
/// Its position or scroll offset was set.
pub(super) const MOVED: u8 = 2;
/// Something else was set that changes all of it.
pub(super) const ALTERED: u8 = 4;
/// Its component must prepare again.
pub(super) const UNPREPARED: u8 = 8;
/// Its entry in its parent's index may be out of date.
pub(super) const UNINDEXED: u8 = 16;
/// It was removed, and its slot is freed by the next commit.
pub(super) const REMOVED: u8 = 32;
/// All of it is damaged, both where it was and where it is.
pub(super) const WHOLE: u8 = MOVED | ALTERED;

const NO_SIZE: [u32; 2] = [u32::MAX; 2];

/// What every node has, whatever it shows. Children inherit the effect of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Properties {
    position: Vec2,
    size: [u32; 2],
    scale: Vec2,
    rotation: f32,
    opacity: f32,
    pub(super) z: i32,
    pub(super) visible: bool,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            size: NO_SIZE,
            scale: Vec2::ONE,
            rotation: 0.0,
            opacity: 1.0,
            z: 0,
            visible: true,
        }
    }
}

impl Properties {
    /// The top left corner, in pixels from the parent's, before any rotation or scale.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The size that was given, if any.
    #[inline]
    pub fn size(&self) -> Option<[u32; 2]> {
        (self.size != NO_SIZE).then_some(self.size)
    }

    /// Higher is in front; ties go to the later sibling.
    pub fn z(&self) -> i32 {
        self.z
    }

    /// Whether it is drawn, given that its ancestors are.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// From 0 to 1.
    pub fn opacity(&self) -> f32 {
        self.opacity
    }

    /// In degrees clockwise.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// The factor along each of its axes.
    pub fn scale(&self) -> Vec2 {
        self.scale
    }

    #[inline]
    pub(super) fn set_position(&mut self, position: impl Pair) {
        self.position = tame_point(position);
    }

    pub(super) fn set_size(&mut self, size: Option<[u32; 2]>) {
        self.size = size.unwrap_or(NO_SIZE);
    }

    pub(super) fn set_opacity(&mut self, opacity: f32) {
        self.opacity = tame(opacity, 1.0).max(0.0);
    }

    pub(super) fn set_rotation(&mut self, degrees: f32) {
        self.rotation = if degrees.is_finite() { degrees } else { 0.0 };
    }

    pub(super) fn set_scale(&mut self, scale: impl Pair) {
        self.scale = scale.to_vec2().map(|factor| tame(factor, MAX_SCALE));
    }

    /// The opacity as kernels take it; zero if invisible.
    #[inline]
    pub(crate) fn alpha(&self) -> u8 {
        if self.visible {
            (self.opacity * 255.0 + 0.5) as u8
        } else {
            0
        }
    }

    /// From the coordinates of a node of `size` to its parent's.
    #[inline]
    pub(crate) fn mapping(&self, size: [u32; 2]) -> Mapping {
        let warp = if self.rotation == 0.0 && self.scale == Vec2::ONE {
            None
        } else {
            self.warp(size)
        };
        Mapping {
            offset: snap(self.position),
            warp,
        }
    }

    fn warp(&self, size: [u32; 2]) -> Option<DAffine2> {
        let degrees = f64::from(self.rotation) % 360.0;
        // Quarter turns are exact, so that they keep every pixel.
        let (sin, cos) = match degrees {
            0.0 => (0.0, 1.0),
            90.0 | -270.0 => (1.0, 0.0),
            180.0 | -180.0 => (0.0, -1.0),
            270.0 | -90.0 => (-1.0, 0.0),
            _ => libm::sincos(degrees.to_radians()),
        };
        let scale = self.scale.as_dvec2();
        let matrix = DMat2::from_cols(
            DVec2::new(cos, sin) * scale.x,
            DVec2::new(-sin, cos) * scale.y,
        );
        let centre = glam::UVec2::from(size).as_dvec2() / 2.0;
        let fraction = self.position.as_dvec2() - snap(self.position).as_dvec2();
        (matrix != DMat2::IDENTITY)
            .then(|| DAffine2::from_mat2_translation(matrix, fraction + centre - matrix * centre))
    }
}

pub(crate) struct Node {
    pub(super) generation: u32,
    pub(super) parent: u32,
    pub(super) previous: u32,
    pub(super) next: u32,
    /// Rises along the list of siblings, with gaps.
    pub(super) sequence: u32,
    pub(super) flags: u8,
    /// Zero unless it is watched.
    pub(super) watch: u8,
    pub properties: Properties,
    pub(super) shown: Shown,
    pub content: Content,
}

impl Node {
    /// Its place from back to front among its siblings.
    #[inline]
    pub(super) fn key(&self) -> u64 {
        u64::from(self.properties.z as u32 ^ 1 << 31) << 32 | u64::from(self.sequence)
    }
}

/// Where the last commit put a node.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    /// The compound whose index holds it, if any does.
    pub parent: u32,
    pub bounds: Rect,
    /// In halves, which spares the node padding.
    key: [u32; 2],
}

impl Shown {
    pub const NOWHERE: Self = Self {
        parent: NONE,
        bounds: Rect::EMPTY,
        key: [0; 2],
    };

    #[inline]
    pub fn new(parent: u32, bounds: Rect, key: u64) -> Self {
        Self {
            parent,
            bounds,
            key: bytemuck::cast(key),
        }
    }

    #[inline]
    pub fn key(&self) -> u64 {
        bytemuck::cast(self.key)
    }
}

/// What a node shows.
pub enum Content {
    Empty,
    Color(Color),
    Compound(Box<Group>),
    Drawn(Box<Leaf<dyn Component>>),
}

impl Content {
    #[inline]
    pub(super) fn downcast_ref<T: Any>(&self) -> Option<&T> {
        let any: &dyn Any = match self {
            Self::Empty => &super::Empty,
            Self::Color(color) => color,
            Self::Compound(group) => &group.compound,
            Self::Drawn(leaf) => &leaf.component,
        };
        any.downcast_ref()
    }

    #[inline]
    pub(super) fn downcast_mut<T: Any>(&mut self) -> Option<&mut T> {
        let any: &mut dyn Any = match self {
            Self::Empty => return None,
            Self::Color(color) => color,
            Self::Compound(group) => &mut group.compound,
            Self::Drawn(leaf) => &mut leaf.component,
        };
        any.downcast_mut()
    }
}

/// A component, and what it said when it last prepared.
pub struct Leaf<T: ?Sized> {
    pub(crate) size: [u32; 2],
    /// Its ink and its opaque part, in its own coordinates.
    pub(crate) ink: Rect,
    pub(super) opaque: Rect,
    /// The same two as the last commit showed them, in its parent's.
    pub(crate) painted: Rect,
    pub(crate) cover: Rect,
    pub(crate) component: T,
}

impl<T> Leaf<T> {
    pub(super) fn new(component: T) -> Self {
        let nothing = Rect::EMPTY;
        Self {
            size: [0; 2],
            ink: nothing,
            opaque: nothing,
            painted: nothing,
            cover: nothing,
            component,
        }
    }
}
