//! Routing input through the tree.

mod keys;
mod listen;
mod pointer;
mod scroll;

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::listen::Listen;
pub use self::scroll::Scroll;
use super::{Kind, Touch, Ui, lineage};
use crate::geometry::tame_point;
use crate::input::{Event, Key};
use crate::scene::{Compound, NodeId, Scene};

#[derive(Default)]
pub(super) struct Input {
    pub listeners: FxHashMap<NodeId, Listen>,
    pub lists: FxHashMap<NodeId, scroll::List>,
    /// The pointers that are down.
    grips: Vec<pointer::Grip>,
    /// What the mouse is over, innermost first.
    hovered: Vec<NodeId>,
    pub focus: Option<NodeId>,
    /// The keys whose last press a field took. It may have lost the focus before their release.
    taken: FxHashSet<Key>,
}

impl Ui {
    /// Sets which input a node reports, or with `None` takes that off.
    pub fn set_listen(
        &mut self,
        scene: &mut Scene,
        node: impl Into<NodeId>,
        listen: impl Into<Option<Listen>>,
    ) {
        let node = node.into();
        match listen.into().filter(|_| scene.contains(node)) {
            Some(listen) => {
                scene.watch(node);
                self.input.listeners.insert(node, listen);
            }
            None => drop(self.input.listeners.remove(&node)),
        }
    }

    pub(super) fn route(&mut self, scene: &mut Scene, event: Event) {
        match event.map_position(tame_point) {
            Event::Pointer(pointer) => self.point(scene, pointer),
            Event::Wheel { position, delta } => self.turn_wheel(scene, position, tame_point(delta)),
            Event::Key { key, pressed } => self.route_key(scene, key, pressed),
            Event::Text(character) => self.route_text(scene, character),
            Event::Resized(_) | Event::Quit => return,
        }
        self.note_activity();
    }

    /// What a node listens for, by its own settings or as a control.
    fn listening(&self, node: NodeId) -> Listen {
        let mut listen = self.input.listeners.get(&node).copied().unwrap_or_default();
        listen.taps |= self.controls.takes_taps(node);
        listen
    }

    /// The frontmost node at a point that is within one that wants input. One behind it wins if it
    /// is within a listener nested in that one, as a button is under a caption that lies over it.
    fn target_at(&self, scene: &mut Scene, point: Vec2) -> Option<NodeId> {
        let wants_input = |node: &NodeId| {
            self.listening(*node) != Listen::new() || self.input.lists.contains_key(node)
        };
        let mut best: Option<(NodeId, NodeId)> = None;
        scene.hit_test_where(point, |scene, hit| {
            let listener = lineage(scene, hit).find(wants_input);
            // A bare compound is only a box around other things.
            let counts =
                |&listener: &NodeId| listener == hit || scene.typed::<Compound>(hit).is_none();
            if let Some(listener) = listener.filter(counts)
                && best.is_none_or(|(_, outer)| {
                    lineage(scene, listener).skip(1).any(|each| each == outer)
                })
            {
                best = Some((hit, listener));
            }
            false
        });
        // The root is everywhere, even with no size to be hit in.
        best.map(|(target, _)| target)
            .or(Some(scene.root().into()).filter(wants_input))
    }

    /// Who gets an event: the innermost node from `target` up that `wants` it, and on by bubbling.
    fn receivers(&self, scene: &Scene, target: NodeId, wants: fn(Listen) -> bool) -> Vec<NodeId> {
        let mut receivers = Vec::new();
        for node in lineage(scene, target).filter(|&node| wants(self.listening(node))) {
            receivers.push(node);
            if !self.listening(node).bubble {
                break;
            }
        }
        receivers
    }

    /// Reports a pointer's event to a node, with the position in that node's coordinates.
    fn report(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        touch: Touch,
        kind: impl FnOnce(Touch) -> Kind,
    ) {
        if scene.contains(node) && !self.controls.is_silent(node) {
            let local = scene
                .to_local(node, touch.position)
                .unwrap_or(touch.position);
            self.emit(node, kind(Touch { local, ..touch }));
        }
    }

    fn hover(&mut self, scene: &mut Scene, point: Option<Vec2>) {
        let target = point.and_then(|point| self.target_at(scene, point));
        let above = target.into_iter().flat_map(|target| lineage(scene, target));
        let over: Vec<NodeId> = above.filter(|&node| self.listening(node).hover).collect();
        let before = std::mem::replace(&mut self.input.hovered, over.clone());
        for &node in before
            .iter()
            .filter(|&&node| !over.contains(&node) && scene.contains(node))
        {
            self.emit(node, Kind::Hover(false));
        }
        for &node in over.iter().rev().filter(|node| !before.contains(node)) {
            self.emit(node, Kind::Hover(true));
        }
    }

    fn turn_wheel(&mut self, scene: &mut Scene, position: Vec2, delta: Vec2) {
        let Some(target) = self.target_at(scene, position) else {
            return;
        };
        let touch = Touch {
            pointer: 0,
            position,
            local: position,
            target,
        };
        for node in lineage(scene, target).collect::<Vec<_>>() {
            let listen = self.listening(node);
            if listen.wheel {
                self.report(scene, node, touch, |touch| Kind::Wheel { touch, delta });
            }
            if self.scroll_by_wheel(scene, node, delta) || (listen.wheel && !listen.bubble) {
                break;
            }
        }
        self.hover(scene, Some(position));
    }
}

/// A movement on the screen, in a node's coordinates.
fn moved_within(scene: &mut Scene, node: NodeId, from: Vec2, to: Vec2) -> Vec2 {
    let ends = scene.to_local(node, from).zip(scene.to_local(node, to));
    ends.map_or(Vec2::ZERO, |(from, to)| to - from)
}
