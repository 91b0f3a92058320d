//! Telling the layer above which nodes were edited, so that it need not look at the others.

use super::node::UNPREPARED;
use super::{Arena, Content, NodeId, Scene};

const WATCHED: u8 = 1;
const EDITED: u8 = 2;
const CONTENT: u8 = 4;
pub(super) const CHILDREN: u8 = 8;

/// What has happened to a [watched](Scene::watch) node. It may since have been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edited {
    /// Which.
    pub node: NodeId,
    /// Whether its component may now want another size.
    pub content: bool,
    /// Whether it gained or lost children, or their order changed.
    pub children: bool,
}

impl Scene {
    /// Has [`Self::take_edits`] report this node from now on.
    pub fn watch(&mut self, id: impl Into<NodeId>) {
        if let Some(index) = self.nodes.find(id.into()) {
            self.nodes[index].watch |= WATCHED;
        }
    }

    /// Appends, once each, the watched nodes that were edited, moved or removed since the last
    /// call. There is one record, so only one caller can use it: a `Ui` does.
    pub fn take_edits(&mut self, edits: &mut Vec<Edited>) {
        let mut noted = std::mem::take(&mut self.nodes.noted);
        edits.extend(noted.drain(..).map(|node| {
            let watch = self.nodes.find(node).map_or(0, |index| {
                std::mem::replace(&mut self.nodes[index].watch, WATCHED)
            });
            Edited {
                node,
                content: watch & CONTENT != 0,
                children: watch & CHILDREN != 0,
            }
        }));
        self.nodes.noted = noted;
    }

    /// The size that a node's component takes when it is given none. Text is measured with
    /// `Fonts::measure` instead: this gives what it last took up.
    pub fn natural_size(&self, id: impl Into<NodeId>) -> Option<[u32; 2]> {
        Some(match &self.nodes[self.nodes.find(id.into())?].content {
            Content::Drawn(leaf) => leaf.component.resolve_size(None),
            _ => [0; 2],
        })
    }
}

impl Arena {
    /// Records an edit that set the node's `flags`, if it is watched.
    #[inline]
    pub(super) fn note_touch(&mut self, index: u32, flags: u8) {
        self.note(index, if flags & UNPREPARED == 0 { 0 } else { CONTENT });
    }

    #[inline]
    pub(super) fn note(&mut self, index: u32, what: u8) {
        let watch = self[index].watch;
        if watch != 0 {
            if watch == WATCHED {
                self.noted.push(self.id(index));
            }
            self[index].watch |= EDITED | what;
        }
    }
}
