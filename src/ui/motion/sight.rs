//! Whether a node can be seen, and so is worth waking for.

use crate::scene::{NodeId, Scene};
use crate::ui::lineage;

/// Whether a node is invisible or out of the tree, or an ancestor is, or is wholly clear. Nothing
/// that a tween of the node can change has a say.
pub(in crate::ui) fn is_hidden(scene: &Scene, node: NodeId) -> bool {
    let shows = |each: NodeId| {
        let properties = scene.properties(each);
        properties.is_some_and(|properties| {
            properties.is_visible() && (each == node || properties.opacity() > 0.0)
        })
    };
    lineage(scene, node).take_while(|&each| shows(each)).last() != Some(scene.root().into())
}

/// Whether any of a node's box is on the screen and within its ancestors' clips.
pub(super) fn is_in_view(scene: &mut Scene, node: NodeId) -> bool {
    if is_hidden(scene, node)
        || scene
            .properties(node)
            .is_some_and(|own| own.opacity() == 0.0)
    {
        return false;
    }
    let mut area = scene
        .bounds_of(node)
        .unwrap_or_default()
        .intersection(scene.bounds());
    let mut next = scene.parent(node);
    while let Some(ancestor) = next.filter(|_| !area.is_empty()) {
        let sized = scene
            .properties(ancestor)
            .is_some_and(|own| own.size().is_some());
        if sized && scene.get(ancestor).is_some_and(|compound| compound.clips()) {
            area = area.intersection(scene.bounds_of(ancestor).unwrap_or_default());
        }
        next = scene.parent(ancestor);
    }
    !area.is_empty()
}
