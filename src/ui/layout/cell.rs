//! What layout keeps for one node.

use glam::Vec2;
use taffy::{LayoutInput, Size};

use super::stack::Stack;
use super::{Item, Layout, Length};
use crate::scene::{Compound, NodeId, Scene, Text};

/// How a node gets its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Its parent's layout places it, among the others.
    Flowing,
    /// It is laid out by itself, in its parent's box.
    Apart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shows {
    Compound,
    Text,
    Other,
}

/// Where a node was in the tree when it was last looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub parent: Option<NodeId>,
    pub role: Role,
    pub visible: bool,
}

pub(super) struct Cell {
    pub shows: Shows,
    pub layout: Option<Box<Layout>>,
    pub item: Option<Item>,
    /// The axes on which its content may run past its size.
    pub scrolls: [bool; 2],
    pub link: Option<Link>,
    /// The size that the program gave the node, as opposed to the one that layout did.
    pub own: [Option<f32>; 2],
    /// Whether the program gave it a size at all, if only of zero.
    pub sized: bool,
    /// Whether the compound let its children overflow before layout had a say.
    pub overflows: bool,
    /// The size that the scene had for it when last looked at.
    pub seen: Option<[u32; 2]>,
    /// Its component's size when nothing confines it, once measured.
    pub natural: Option<[u32; 2]>,
    /// Whether a setting has changed that its parent reads.
    pub restyled: bool,
    /// Whether `children` is out of date.
    pub regrouped: bool,
    /// The visible children that it places.
    pub children: Vec<NodeId>,
    /// Their boxes, if there are many and each is independent of the others.
    pub stack: Option<Box<Stack>>,
    /// Every question that its parent's layout rests on, and the answer.
    pub answers: Vec<(LayoutInput, Size<f32>)>,
    /// Whether some of those were dropped.
    pub forgot: bool,
    /// Whether it is waiting to be asked them again.
    pub stale: bool,
    /// Its position before any offset, unless it keeps its own.
    pub place: Option<Vec2>,
    pub size: Option<[u32; 2]>,
    /// Whether its children have their places for that size.
    pub arranged: bool,
    /// How far the children and the padding reach.
    pub extent: Vec2,
}

impl Cell {
    pub fn new(scene: &Scene, node: NodeId) -> Self {
        let compound = scene.typed::<Compound>(node).and_then(|id| scene.get(id));
        let seen = scene
            .properties(node)
            .and_then(|properties| properties.size());
        Self {
            shows: match (compound, scene.typed::<Text>(node)) {
                (Some(_), _) => Shows::Compound,
                (_, Some(_)) => Shows::Text,
                _ => Shows::Other,
            },
            layout: None,
            item: None,
            scrolls: [false; 2],
            link: None,
            own: own_size(seen),
            sized: seen.is_some(),
            overflows: compound.is_some_and(|compound| !compound.clips()),
            seen,
            natural: None,
            restyled: false,
            regrouped: false,
            children: Vec::new(),
            stack: None,
            answers: Vec::new(),
            forgot: false,
            stale: false,
            place: None,
            size: None,
            arranged: false,
            extent: Vec2::ZERO,
        }
    }

    /// Its item's size, or its own where that has none.
    pub fn lengths(&self) -> [Length; 2] {
        let given = self
            .item
            .as_ref()
            .map_or([Length::Auto; 2], |item| item.size);
        [0, 1].map(|axis| match (given[axis], self.own[axis]) {
            (Length::Auto, Some(own)) => Length::Pixels(own),
            (given, _) => given,
        })
    }

    /// Whether it is like a picture: it has a shape of its own, which layout keeps.
    pub fn is_rigid(&self) -> bool {
        self.shows == Shows::Other && self.natural.is_some_and(|size| !size.contains(&0))
    }

    /// The parent whose layout places it.
    pub fn flows_in(&self) -> Option<NodeId> {
        self.link.filter(|link| link.role == Role::Flowing)?.parent
    }
}

/// A side of zero is left to layout, as a text's is left to the text.
pub(super) fn own_size(size: Option<[u32; 2]>) -> [Option<f32>; 2] {
    size.unwrap_or_default()
        .map(|side| (side > 0).then_some(side as f32))
}
