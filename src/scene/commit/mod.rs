//! From queued edits to damage.
//!
//! 1. Components prepare, and say which parts of them changed.
//! 2. Scrolls that can reuse pixels are picked out (`shift`).
//! 3. Everything that changed is marked where the *old* state shows it (`mark`).
//! 4. The index takes the new state (`reindex`).
//! 5. Everything that changed is marked again, where the *new* state shows it.
//!
//! A pixel that neither pass marks shows only unchanged nodes, in unchanged order, so it is right.

mod journal;
mod mark;
mod reindex;
mod shift;

pub(super) use self::journal::Journal;
pub(crate) use self::journal::{Changes, Shift, Viewer};
use self::mark::Pass;
use super::group::Look;
use super::node::{ALTERED, MOVED, NONE, REMOVED, UNPREPARED, WHOLE};
use super::{Content, Prepare, Scene};
use crate::geometry::{Rect, snap};

/// Edits beyond the nodes' own number that may wait for a commit.
const BACKLOG: usize = 1 << 16;

impl Scene {
    /// Whether rendering now could give anything new to whoever rendered last.
    #[inline]
    pub fn has_changes(&self) -> bool {
        !self.nodes.queue.is_empty() || !self.journal.fresh.is_empty() || self.fonts_changed()
    }

    #[inline]
    fn fonts_changed(&self) -> bool {
        #[cfg(feature = "text")]
        return self.fonts.revision() != self.journal.fonts_revision;
        #[cfg(not(feature = "text"))]
        false
    }

    /// Whether `viewer` has seen all there is.
    #[inline]
    pub(crate) fn is_current(&self, viewer: &Viewer) -> bool {
        !self.has_changes() && self.journal.is_current(viewer)
    }

    /// Commits, and replaces `changes` with all that `viewer` has not yet seen. If it will repaint
    /// `everything` anyway and is alone, no damage is worked out.
    pub(crate) fn collect(&mut self, viewer: &mut Viewer, everything: bool, changes: &mut Changes) {
        self.journal.admit(viewer, everything);
        self.commit();
        self.journal.deliver(viewer, changes);
        #[cfg(feature = "text")]
        {
            changes.text_work = self.fonts.take_work();
        }
    }

    /// Keeps a scene that is edited but never rendered from growing.
    pub(super) fn limit_backlog(&mut self) {
        if self.nodes.queue.len() + self.journal.parts.len() > 2 * self.nodes.len() + BACKLOG {
            self.commit();
        }
    }

    /// Makes the edits so far what is shown, and records their damage.
    pub(super) fn commit(&mut self) {
        #[cfg(feature = "text")]
        self.queue_text_for_new_fonts();
        if self.nodes.queue.is_empty() {
            return;
        }
        let edited = self.nodes.queue.len();
        for position in 0..edited {
            self.prepare(self.nodes.queue[position]);
        }
        let earlier_shifts = self.journal.fresh.shifts.len();
        self.journal.plan_shifts(&mut self.nodes);
        self.journal.mark_queued(&self.nodes, edited, Pass::Old);
        self.journal.carry_damage(earlier_shifts);
        reindex::reindex(&mut self.nodes, &mut self.journal.unsettled);
        self.journal.mark_queued(&self.nodes, edited, Pass::New);

        self.journal.parts.clear();
        self.nodes.trim();
        while let Some(index) = self.nodes.queue.pop() {
            if std::mem::take(&mut self.nodes[index].flags) & REMOVED != 0 {
                self.nodes.release(index);
            }
        }
    }

    #[cfg(feature = "text")]
    fn queue_text_for_new_fonts(&mut self) {
        if self.fonts_changed() {
            self.journal.fonts_revision = self.fonts.revision();
            for index in self.nodes.slots() {
                if matches!(self.nodes[index].content, Content::Drawn(_)) {
                    self.nodes.touch(index, UNPREPARED);
                }
            }
        }
    }

    /// Lets a component prepare, and forgets a move that is too small to show.
    #[inline]
    fn prepare(&mut self, index: u32) {
        let node = &mut self.nodes[index];
        let properties = &node.properties;
        if let (Content::Drawn(leaf), UNPREPARED) =
            (&mut node.content, node.flags & (UNPREPARED | REMOVED))
        {
            let parts = &mut self.journal.parts;
            let earlier_parts = parts.len();
            leaf.component.prepare(&mut Prepare {
                node: index,
                size: properties.size(),
                parts,
                #[cfg(feature = "text")]
                fonts: &mut self.fonts,
            });
            let size = leaf
                .component
                .resolve_size(properties.size())
                .map(|side| side.min(Rect::FAR as u32));
            // A warp turns about the centre, which moves with the size.
            if size != leaf.size && properties.mapping(size).warp.is_some() {
                node.flags |= ALTERED;
            }
            if node.flags & ALTERED != 0 {
                parts.truncate(earlier_parts);
            }
            let ink = leaf.component.ink(size).tamed();
            // Moving a node reuses its pixels only if they are still the same.
            if node.flags & MOVED != 0 {
                node.flags |= ALTERED;
            }
            (leaf.size, leaf.ink, leaf.opaque) =
                (size, ink, leaf.component.opaque(size).intersection(ink));
        }
        if node.flags & WHOLE == MOVED && node.shown.parent != NONE {
            let offset = snap(properties.position());
            let stays = match &node.content {
                Content::Compound(group) => group.look == Look::new(&group.compound, properties),
                Content::Drawn(leaf) => {
                    leaf.ink.translated(offset) == leaf.painted
                        && properties.mapping(leaf.size).warp.is_none()
                }
                _ => {
                    node.shown.bounds.origin() == offset
                        && properties.mapping([0; 2]).warp.is_none()
                }
            };
            if stays {
                node.flags &= !MOVED;
            }
        }
    }
}
