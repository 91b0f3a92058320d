//! Adding, finding and editing nodes.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::picture::RepaintPicture;
use super::scene::{RepaintScene, Stage};
use super::status::{Outcome, RepaintStatus, guard};
use super::values::{RepaintColor, RepaintRect, RepaintString, answer, check_array, null, offer};
use crate::{Color, Compound, Image, NodeId, Place, Text};

/// A handle to a node. It goes stale when the node is removed or its scene is freed, and needs no
/// freeing of its own. An `id` of 0 is no node.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct RepaintNode {
    scene: RepaintScene,
    id: u64,
}

impl RepaintNode {
    fn new(scene: RepaintScene, id: Option<impl Into<NodeId>>) -> Self {
        id.map_or_else(Self::default, |id| Self {
            scene,
            id: id.into().to_bits(),
        })
    }

    /// Lends the node's scene to `work`, if the node is still in it.
    #[inline]
    pub(super) fn with<R>(self, work: impl FnOnce(&mut Stage, NodeId) -> Outcome<R>) -> Outcome<R> {
        if self.id == 0 {
            return Err(null("the node"));
        }
        let id = NodeId::from_bits(self.id);
        self.scene.with(|stage| {
            stage.scene.try_edit(id)?;
            work(stage, id)
        })
    }

    fn add(self, place: RepaintRect, component: impl Place) -> Outcome<Self> {
        let mut placed = component.at([place.x, place.y]);
        if [place.width, place.height] != [0, 0] {
            placed = placed.size([place.width, place.height]);
        }
        let id = self.with(|stage, parent| Ok(stage.scene.try_add(parent, placed)?))?;
        Ok(Self::new(self.scene, Some(id)))
    }
}

/// The compound at the top of the tree, or no node if the scene is not usable.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_root(scene: RepaintScene) -> RepaintNode {
    let mut root = None;
    guard(|| {
        scene
            .with(|stage| Ok(stage.scene.root()))
            .map(|id| root = Some(id))
    });
    RepaintNode::new(scene, root)
}

/// Gives the node that has this `id` in the scene file or an update.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_find(
    scene: RepaintScene,
    id: RepaintString,
    node: Option<&mut MaybeUninit<RepaintNode>>,
) -> RepaintStatus {
    answer(node, || {
        let name = id.text("the id")?;
        let found = scene
            .with(|stage| Ok((stage.document.node(name)).filter(|&id| stage.scene.contains(id))))?;
        match found {
            Some(_) => Ok(RepaintNode::new(scene, found)),
            None => Err(RepaintStatus::NotFound.because(format!("no node has the id {name:?}"))),
        }
    })
}

/// Gives the frontmost visible node at a point of the scene, or no node. A card, button or field
/// is hit as a whole, and a bare compound not at all.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_hit_test(
    scene: RepaintScene,
    x: f32,
    y: f32,
    node: Option<&mut MaybeUninit<RepaintNode>>,
) -> RepaintStatus {
    answer(node, || {
        scene.with(|stage| {
            let hit = stage.settled().hit_test([x, y]);
            let whole = hit.map(|hit| stage.document.whole_of(&stage.scene, hit));
            Ok(RepaintNode::new(scene, whole))
        })
    })
}

/// Whether two handles are to the same node.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_equal(a: RepaintNode, b: RepaintNode) -> bool {
    a == b
}

/// Adds a compound in front of `parent`'s other children. It clips its own to `place`, unless the
/// width and height are both 0. Here and in the next three, `node` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_add_compound(
    parent: RepaintNode,
    place: RepaintRect,
    node: Option<&mut MaybeUninit<RepaintNode>>,
) -> RepaintStatus {
    offer(node, || parent.add(place, Compound::new()))
}

/// Adds a rectangle of one colour.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_add_color(
    parent: RepaintNode,
    place: RepaintRect,
    color: RepaintColor,
    node: Option<&mut MaybeUninit<RepaintNode>>,
) -> RepaintStatus {
    offer(node, || parent.add(place, Color::from(color)))
}

/// Adds text, which wraps to `place`. With a width and height of 0 it takes its own size.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_add_text(
    parent: RepaintNode,
    place: RepaintRect,
    text: RepaintString,
    font_size: f32,
    color: RepaintColor,
    node: Option<&mut MaybeUninit<RepaintNode>>,
) -> RepaintStatus {
    offer(node, || {
        let text = Text::new(text.text("the text")?).font_size(font_size);
        parent.add(place, text.color(color.into()))
    })
}

/// Adds an image, which is cropped to `place`. With a width and height of 0 it takes its own size.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_add_image(
    parent: RepaintNode,
    place: RepaintRect,
    picture: RepaintPicture,
    node: Option<&mut MaybeUninit<RepaintNode>>,
) -> RepaintStatus {
    offer(node, || parent.add(place, Image::new(&picture.get()?)))
}

/// Removes a node and its descendants.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_remove(node: RepaintNode) -> RepaintStatus {
    guard(|| node.with(|stage, id| Ok(stage.document.remove(&mut stage.scene, id)?)))
}

/// Makes a node the last child of `parent`, which may be the parent that it has.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_move_to(node: RepaintNode, parent: RepaintNode) -> RepaintStatus {
    guard(|| {
        let to = parent.with(|_, id| Ok(id))?;
        node.with(|stage, id| match node.scene == parent.scene {
            true => Ok(stage.scene.move_to(id, to)?),
            false => Err(RepaintStatus::Invalid.because("the parent is in another scene")),
        })
    })
}

/// Gives a node's parent, or no node for the root.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_parent(
    node: RepaintNode,
    parent: Option<&mut MaybeUninit<RepaintNode>>,
) -> RepaintStatus {
    answer(parent, || {
        node.with(|stage, id| Ok(RepaintNode::new(node.scene, stage.scene.parent(id))))
    })
}

/// Gives the box around a node, in the scene's coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_bounds(
    node: RepaintNode,
    bounds: Option<&mut MaybeUninit<RepaintRect>>,
) -> RepaintStatus {
    answer(bounds, || {
        node.with(|stage, id| Ok(stage.settled().bounds_of(id).unwrap_or_default().into()))
    })
}

/// Copies a node's `id` from the scene file or an update, or "", into `capacity` bytes at `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn repaint_node_name(
    node: RepaintNode,
    name: *mut c_char,
    capacity: usize,
) -> RepaintStatus {
    guard(|| {
        check_array(name, capacity, "the place for the name")?;
        node.with(|stage, id| {
            let own = stage.document.name_of(id).unwrap_or_default();
            if own.len() >= capacity {
                let cause = format!("the name needs {} bytes", own.len() + 1);
                return Err(RepaintStatus::BadBuffer.because(cause));
            }
            // SAFETY: the caller has `capacity` bytes there, which hold the name and its zero.
            unsafe {
                name.copy_from_nonoverlapping(own.as_ptr().cast(), own.len());
                name.add(own.len()).write(0);
            }
            Ok(())
        })
    })
}
