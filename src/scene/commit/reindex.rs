//! Bringing the index, and what each node remembers of it, up to date.

use crate::geometry::{Mapping, Rect};
use crate::scene::group::{Look, Overlap};
use crate::scene::node::{NONE, Node, REMOVED, Shown, UNINDEXED};
use crate::scene::{Arena, Content, Entry, Kind};

/// Reindexes the queued nodes, then the compounds whose extent that changed, and so on upwards.
pub(super) fn reindex(nodes: &mut Arena, unsettled: &mut Vec<u32>) {
    // Children are mostly queued after their parents, and this way a parent is entered once.
    for position in 0..nodes.queue.len() {
        let index = nodes.queue[position];
        if !matches!(nodes[index].content, Content::Compound(_)) {
            update(nodes, index, unsettled);
        }
    }
    for position in (0..nodes.queue.len()).rev() {
        let index = nodes.queue[position];
        if nodes[index].flags & UNINDEXED != 0 {
            update(nodes, index, unsettled);
        }
    }
    let mut position = 0;
    while let Some(&index) = unsettled.get(position) {
        position += 1;
        let group = nodes.group_mut(index);
        group.index.settle();
        if group.look.clip.is_none() {
            let (shown, bounds) = (
                nodes[index].shown.bounds,
                compound_bounds(nodes.group(index)),
            );
            if bounds != shown {
                update(nodes, index, unsettled);
            }
        }
    }
    unsettled.clear();
}

#[inline]
fn update(nodes: &mut Arena, index: u32, unsettled: &mut Vec<u32>) {
    let node = &mut nodes[index];
    node.flags &= !UNINDEXED;
    let (shown, covered) = (node.shown, covers(node));
    let old = Entry::new(index, Kind::Empty, shown.bounds, shown.key(), 0);
    let new = entry(node, index).filter(|_| node.parent != NONE && node.flags & REMOVED == 0);
    node.shown = new.map_or(Shown::NOWHERE, |new| {
        Shown::new(node.parent, new.bounds, new.key)
    });
    let parent = node.shown.parent;

    // New text in the same box, say.
    let is_same = parent == shown.parent
        && new.is_some_and(|new| (new.bounds, new.key) == (old.bounds, old.key));
    if is_same && covered.is_some() && covered == covers(node) {
        return;
    }
    let mut replace = |parent: u32, old, new| {
        if parent != NONE && nodes.group_mut(parent).index.replace(old, new) {
            unsettled.push(parent);
        }
    };
    if parent == shown.parent {
        replace(parent, Some(&old), new.as_ref());
    } else {
        replace(shown.parent, Some(&old), None);
        replace(parent, None, new.as_ref());
    }
}

/// Whether a component is indexed as hiding things, which is all that its entry says beyond its place.
#[inline]
fn covers(node: &Node) -> Option<bool> {
    match &node.content {
        Content::Drawn(leaf) => Some(!leaf.cover.is_empty()),
        _ => None,
    }
}

/// Records how a node is now shown, and gives its entry unless it takes up no room.
#[inline]
fn entry(node: &mut Node, index: u32) -> Option<Entry> {
    let (key, properties) = (node.key(), &node.properties);
    let alpha = properties.alpha();
    let plain = |size: Option<[u32; 2]>| {
        let size = size.unwrap_or_default();
        let mapping = properties.mapping(size);
        (
            in_parent(&mapping, Rect::from_size(size)),
            mapping.warp.is_none(),
        )
    };
    let (kind, bounds, pixel) = match &mut node.content {
        Content::Empty => (Kind::Empty, plain(properties.size()).0, 0),
        Content::Color(color) => match plain(properties.size()) {
            (bounds, true) => (Kind::Solid, bounds, color.faded(alpha).to_pixel()),
            (bounds, false) => (Kind::Drawn, bounds, 0),
        },
        Content::Compound(group) => {
            group.look = Look::new(&group.compound, properties);
            group.overlap = Overlap::default();
            (Kind::Compound, compound_bounds(group), 0)
        }
        Content::Drawn(leaf) => {
            let mapping = properties.mapping(leaf.size);
            let hides = mapping.warp.is_none() && alpha == 255 && !leaf.opaque.is_empty();
            leaf.painted = in_parent(&mapping, leaf.ink);
            leaf.cover = if hides {
                in_parent(&mapping, leaf.opaque)
            } else {
                Rect::EMPTY
            };
            // Its box can be hit even where there is no ink.
            let bounds = leaf
                .painted
                .union(in_parent(&mapping, Rect::from_size(leaf.size)));
            (
                if !leaf.cover.is_empty() {
                    Kind::Covering
                } else {
                    Kind::Drawn
                },
                bounds,
                0,
            )
        }
    };
    (alpha > 0 && !bounds.is_empty()).then(|| Entry::new(index, kind, bounds, key, pixel))
}

fn compound_bounds(group: &crate::scene::Group) -> Rect {
    let look = &group.look;
    let content = look.clip.unwrap_or_else(|| {
        let children = group.index.extent().translated(-look.scroll);
        children.union(Rect::from_size(look.size))
    });
    // Children are rounded outwards on their own, and must stay within this.
    let margin = i32::from(look.mapping.warp.is_some());
    in_parent(&look.mapping, content).inflated(margin).tamed()
}

#[inline]
fn in_parent(mapping: &Mapping, rect: Rect) -> Rect {
    mapping.bounds(rect).tamed()
}
