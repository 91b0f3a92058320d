//! Asking what is where.

use glam::{DVec2, Vec2};

use super::node::NONE;
use super::{Content, Entry, NodeId, SURFACE, Scene, Space};
use crate::geometry::{Mapping, Pair, Rect, floor, tame_point};

impl Scene {
    /// The frontmost visible node at a point of the scene. Compounds are not hit themselves: give
    /// one an [`Empty`](super::Empty) child to catch what misses the others.
    pub fn hit_test(&mut self, point: impl Pair) -> Option<NodeId> {
        self.hit_test_where(point, |scene, id| {
            !matches!(scene.nodes[id.index].content, Content::Compound(_))
        })
    }

    /// The frontmost visible node at a point that `accept` takes. A compound with a size is
    /// offered too, after its children.
    pub fn hit_test_where(
        &mut self,
        point: impl Pair,
        mut accept: impl FnMut(&Self, NodeId) -> bool,
    ) -> Option<NodeId> {
        self.commit();
        let point = tame_point(point).as_dvec2();
        let pixel = Rect::new(floor(point.x), floor(point.y), 1, 1).intersection(self.bounds());
        if pixel.is_empty() {
            return None;
        }
        self.hit_within(SURFACE, &Space::screen(pixel), point, &mut accept)
    }

    fn hit_within(
        &self,
        compound: u32,
        space: &Space,
        point: DVec2,
        accept: &mut dyn FnMut(&Self, NodeId) -> bool,
    ) -> Option<NodeId> {
        let mut candidates: Vec<Entry> = Vec::new();
        self.nodes
            .group(compound)
            .index
            .search(space.query(), 0, |entry| {
                candidates.push(*entry);
                0
            });
        candidates.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.key));
        candidates
            .iter()
            .filter(|entry| entry.node() != super::BACKGROUND)
            .find_map(|entry| {
                let (index, size) = (entry.node(), self.resolved_size(entry.node()));
                let node = &self.nodes[index];
                let local = space
                    .mapping
                    .then(&node.properties.mapping(size))
                    .to_local(point);
                let mut inside =
                    (0..2).all(|axis| (0.0..f64::from(size[axis])).contains(&local[axis]));
                match &node.content {
                    Content::Compound(group) => {
                        inside &= is_within_corners(local, size, group.look.corner_radius);
                        let inner = space
                            .enter(&group.look, entry.bounds)
                            .filter(|_| inside || group.look.clip.is_none());
                        if let Some(hit) =
                            inner.and_then(|inner| self.hit_within(index, &inner, point, accept))
                        {
                            return Some(hit);
                        }
                    }
                    Content::Drawn(leaf) => {
                        inside = inside && leaf.component.is_hit(local.as_vec2(), size)
                    }
                    _ => {}
                }
                Some(self.nodes.id(index)).filter(|&id| inside && accept(self, id))
            })
    }

    /// A node's size: the one that it was given, or else its component's own.
    pub fn size_of(&mut self, id: impl Into<NodeId>) -> Option<[u32; 2]> {
        let index = self.nodes.find(id.into())?;
        self.commit();
        Some(self.resolved_size(index))
    }

    /// The box around a node in scene coordinates, whether or not it is clipped or visible. For a
    /// compound with no size it holds the children, and may be larger.
    pub fn bounds_of(&mut self, id: impl Into<NodeId>) -> Option<Rect> {
        let index = self.nodes.find(id.into())?;
        let mapping = self.mapping_of(index)?;
        let local = match &self.nodes[index].content {
            Content::Compound(group) if self.nodes[index].properties.size().is_none() => {
                group.index.extent().translated(-group.look.scroll)
            }
            _ => Rect::from_size(self.resolved_size(index)),
        };
        Some(mapping.bounds(local))
    }

    /// A point of the scene in a node's own coordinates.
    pub fn to_local(&mut self, id: impl Into<NodeId>, point: impl Pair) -> Option<Vec2> {
        let mapping = self.mapping_of(self.nodes.find(id.into())?)?;
        Some(mapping.to_local(point.to_vec2().as_dvec2()).as_vec2())
    }

    /// `None` if the node is detached, or too far away or too extremely scaled to be drawn.
    fn mapping_of(&mut self, index: u32) -> Option<Mapping> {
        self.commit();
        let mut mapping = self.nodes[index]
            .properties
            .mapping(self.resolved_size(index));
        let mut ancestor = self.nodes[index].parent;
        while ancestor != SURFACE {
            if ancestor == NONE || mapping.offset.abs().max_element() > Rect::FAR {
                return None;
            }
            let look = &self.nodes.group(ancestor).look;
            mapping = look.mapping.translated(-look.scroll).then(&mapping);
            ancestor = self.nodes[ancestor].parent;
        }
        mapping.is_drawable().then_some(mapping)
    }

    fn resolved_size(&self, index: u32) -> [u32; 2] {
        match &self.nodes[index].content {
            Content::Drawn(leaf) => leaf.size,
            _ => self.nodes[index].properties.size().unwrap_or_default(),
        }
    }
}

fn is_within_corners(point: DVec2, size: [u32; 2], radius: u32) -> bool {
    let (half, radius) = (glam::UVec2::from(size).as_dvec2() / 2.0, f64::from(radius));
    ((point - half).abs() - half + radius)
        .max(DVec2::ZERO)
        .length_squared()
        <= radius * radius
}
