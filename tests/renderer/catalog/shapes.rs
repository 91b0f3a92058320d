//! The components of `repaint::shape`.

use super::Kind;

pub fn kinds() -> Vec<Kind> {
    Vec::new()
}
