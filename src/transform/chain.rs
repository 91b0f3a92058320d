//! Transformers one after another.

use std::fmt;
use std::sync::Arc;

use super::Transformer;
use crate::color::{Palette, Pixel};

/// Applies transformers in the order in which they were added. Clones share them.
#[derive(Clone, Default)]
pub struct Chain(Vec<Arc<dyn Transformer>>);

impl Chain {
    /// A chain that does nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a step at the end.
    #[must_use]
    pub fn with(mut self, step: impl Transformer) -> Self {
        if !step.is_identity() {
            self.0.push(Arc::new(step));
        }
        self
    }
}

impl Transformer for Chain {
    fn transform(&self, row: &mut [Pixel], x: i32, y: i32) {
        for step in &self.0 {
            step.transform(row, x, y);
        }
    }

    fn depends_on_position(&self) -> bool {
        self.0.iter().any(|step| step.depends_on_position())
    }

    fn palette(&self) -> Option<&Palette> {
        self.0.last()?.palette()
    }

    fn is_identity(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Debug for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chain({} steps)", self.0.len())
    }
}
