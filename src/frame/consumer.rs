//! Those who are sent a frame's sections, each at its own pace.

use std::ops::Deref;
use std::sync::Arc;

use crate::damage::{Damage, Transport};
use crate::geometry::Rect;
use crate::render::Framebuffer;

/// A handle to one consumer of a [`Frame`](super::Frame).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConsumerId(pub(super) u64);

/// Disjoint rectangles of the output. It does not borrow the frame, and its memory is reused once
/// it has been dropped.
#[derive(Clone, Debug, Default)]
pub struct Sections {
    rects: Arc<Vec<Rect>>,
    taken: usize,
}

impl Deref for Sections {
    type Target = [Rect];

    fn deref(&self) -> &[Rect] {
        &self.rects[self.taken..]
    }
}

impl Iterator for Sections {
    type Item = Rect;

    fn next(&mut self) -> Option<Rect> {
        let next = self.first().copied()?;
        self.taken += 1;
        Some(next)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.deref().len(), Some(self.deref().len()))
    }
}

pub(super) struct Consumer {
    pub id: ConsumerId,
    transport: Transport,
    pub damage: Damage,
    /// What it has been sent, if it wants sections trimmed and has been sent everything once.
    sent: Option<Framebuffer>,
    rects: Arc<Vec<Rect>>,
}

impl Consumer {
    /// With nothing pending.
    pub fn new(id: ConsumerId, transport: Transport, framebuffer: &Framebuffer) -> Self {
        let damage = Damage::new(
            framebuffer.size(),
            transport.also_aligned(framebuffer.format().cell().size()),
        );
        Self {
            id,
            transport,
            damage,
            sent: None,
            rects: Arc::new(Vec::with_capacity(256)),
        }
    }

    /// Starts again, knowing nothing of what it shows.
    pub fn reset(&mut self, framebuffer: &Framebuffer) {
        *self = Self::new(self.id, self.transport, framebuffer);
    }

    pub fn pending(&mut self, framebuffer: &Framebuffer) -> Sections {
        if let Some(sent) = &self.sent {
            let (new, old) = (framebuffer.viewport(), sent.viewport());
            self.damage
                .narrow(|area, keep| new.view(area).differences(&old.view(area), keep));
        }
        self.damage
            .sections()
            .clone_into(Arc::make_mut(&mut self.rects));
        Sections {
            rects: self.rects.clone(),
            taken: 0,
        }
    }

    /// Counts what [`Self::pending`] last gave as sent.
    pub fn acknowledge(&mut self, framebuffer: &Framebuffer) {
        self.damage.clear();
        if self.transport.trims() && !self.rects.is_empty() {
            let blank = || {
                Framebuffer::new(framebuffer.size(), framebuffer.format()).expect("its twin exists")
            };
            let (mut sent, viewport) = (
                self.sent.get_or_insert_with(blank).target(),
                framebuffer.viewport(),
            );
            self.rects
                .iter()
                .for_each(|area| sent.copy_from(&viewport, *area));
        }
    }

    /// A failed transfer may have changed any of its sections, so none can be trimmed next time.
    pub fn distrust(&mut self, framebuffer: &Framebuffer) {
        if self.sent.take().is_some() {
            self.damage.add(framebuffer.viewport().area());
        }
    }
}
