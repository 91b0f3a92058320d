//! Which objects have changed, for any number of readers.

use std::sync::Arc;

const BLOCK: usize = 64;

/// How far a reader has got. It starts out having seen nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bookmark {
    history: Arc<()>,
    revision: u64,
}

/// The revision at which each object, and each block of objects, last changed.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    /// Tells this history from those of other simulations, clones and restored states.
    history: Arc<()>,
    revision: u64,
    objects: Vec<u64>,
    blocks: Vec<u64>,
}

impl Changes {
    #[inline]
    pub fn mark(&mut self, index: usize) {
        if index >= self.objects.len() {
            self.blocks.resize(index / BLOCK + 1, 0);
            self.objects.resize(self.blocks.len() * BLOCK, 0);
        }
        self.revision += 1;
        self.objects[index] = self.revision;
        self.blocks[index / BLOCK] = self.revision;
    }

    /// The indices of the slots that may have changed since the bookmark, which is moved on. Gives
    /// `None` if the bookmark is from another history, in which case any slot may have.
    pub fn since(&self, bookmark: &mut Bookmark) -> Option<impl Iterator<Item = usize> + use<'_>> {
        let now = Bookmark {
            history: self.history.clone(),
            revision: self.revision,
        };
        let Bookmark { history, revision } = std::mem::replace(bookmark, now);
        let blocks = (0..self.blocks.len()).filter(move |block| self.blocks[*block] > revision);
        let indices = blocks.flat_map(|block| block * BLOCK..(block + 1) * BLOCK);
        Arc::ptr_eq(&history, &self.history)
            .then(|| indices.filter(move |index| self.objects[*index] > revision))
    }
}

/// A clone goes its own way.
impl Clone for Changes {
    fn clone(&self) -> Self {
        Self::default()
    }
}
