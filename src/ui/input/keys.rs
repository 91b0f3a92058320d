//! The focus, and where keys go.

use crate::input::Key;
use crate::scene::{NodeId, Scene};
use crate::ui::motion::is_hidden;
use crate::ui::{Kind, Touch, Ui, lineage};

impl Ui {
    /// The node that keys go to first.
    pub fn focus(&self) -> Option<NodeId> {
        self.input.focus
    }

    /// Sends keys to this node first. A text field also gets its caret and its keyboard. The focus
    /// is lost when the node is hidden or removed.
    pub fn set_focus(&mut self, scene: &mut Scene, node: Option<NodeId>) {
        let node = node.filter(|&node| scene.contains(node));
        let before = std::mem::replace(&mut self.input.focus, node);
        if before != node {
            self.controls.held_key = None;
            for (node, gained) in [(before, false), (node, true)] {
                if let Some(node) = node.filter(|&node| scene.contains(node)) {
                    self.emit(node, Kind::Focus(gained));
                    self.show_field(scene, node);
                }
            }
        }
    }

    pub(in crate::ui) fn drop_hidden_focus(&mut self, scene: &mut Scene) {
        // Opacity has no say: a dialog may fade in from nothing with its field already focused.
        let is_off = |node| {
            lineage(scene, node)
                .any(|each| scene.properties(each).is_none_or(|own| !own.is_visible()))
        };
        let is_out = |node| lineage(scene, node).last() != Some(scene.root().into());
        if self
            .input
            .focus
            .is_some_and(|node| is_off(node) || is_out(node))
        {
            self.set_focus(scene, None);
        }
    }

    /// A tap gives the focus to what takes keys there. Anywhere else but the keyboard, it ends it.
    pub(super) fn focus_by_tap(&mut self, scene: &mut Scene, touch: Touch) {
        if !lineage(scene, touch.target).any(|node| self.controls.is_keyboard(node)) {
            let takes_keys = |&node: &NodeId| {
                self.listening(node).keys || self.controls.fields.contains_key(&node)
            };
            let node = lineage(scene, touch.target).find(takes_keys);
            self.set_focus(scene, node);
        }
    }

    pub(super) fn route_key(&mut self, scene: &mut Scene, key: Key, pressed: bool) {
        let tabbed = key == Key::Tab && pressed && self.focus_next_field(scene);
        let is_taken = tabbed || self.field_key(scene, key, pressed);
        let was_taken = self.input.taken.remove(&key) && !pressed;
        if is_taken && pressed {
            self.input.taken.insert(key);
        } else if !is_taken && !was_taken {
            self.report_key(scene, &Kind::Key { key, pressed });
        }
    }

    pub(super) fn route_text(&mut self, scene: &mut Scene, character: char) {
        if !character.is_control() && !self.type_text(scene, character.encode_utf8(&mut [0; 4])) {
            self.report_key(scene, &Kind::Typed(character));
        }
    }

    /// What nobody listens for goes to the root.
    fn report_key(&mut self, scene: &Scene, kind: &Kind) {
        let root = scene.root().into();
        let mut receivers = self.receivers(scene, self.input.focus.unwrap_or(root), |listen| {
            listen.keys
        });
        if receivers
            .last()
            .is_none_or(|&last| last != root && self.listening(last).bubble)
        {
            receivers.push(root);
        }
        for node in receivers {
            self.emit(node, kind.clone());
        }
    }

    /// Moves on to the next field in reading order, and tells whether there is one.
    fn focus_next_field(&mut self, scene: &mut Scene) -> bool {
        let mut fields: Vec<NodeId> = self.controls.fields.keys().copied().collect();
        fields.retain(|&field| !is_hidden(scene, field));
        fields.sort_by_cached_key(|&field| {
            (
                scene.bounds_of(field).map(|area| (area.top, area.left)),
                field.to_bits(),
            )
        });
        let current = fields
            .iter()
            .position(|&field| Some(field) == self.input.focus);
        let next = fields
            .get(current.map_or(0, |index| (index + 1) % fields.len()))
            .copied();
        if next.is_some() {
            self.set_focus(scene, next);
        }
        next.is_some()
    }
}
