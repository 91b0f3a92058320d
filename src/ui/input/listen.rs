//! Which input a node wants.

/// Which input a node reports, for itself and for all that lies within it.
///
/// Input goes to the innermost node that listens for it. Nodes that do not listen let it through to
/// those behind, so a dialog's backdrop must listen if it is to block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Listen {
    /// `Press`, `Release`, `Tap` and `Cancel`.
    pub taps: bool,
    /// `Drag`.
    pub drags: bool,
    /// `Hover`.
    pub hover: bool,
    /// `Wheel`.
    pub wheel: bool,
    /// `Key` and `Typed`, while it or a node within it has the focus. A tap gives it the focus.
    pub keys: bool,
    /// Whether what it gets also goes on to the next ancestor that listens.
    pub bubble: bool,
}

impl Listen {
    /// For nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also for presses and taps.
    #[must_use]
    pub fn taps(self) -> Self {
        Self { taps: true, ..self }
    }

    /// Also for drags.
    #[must_use]
    pub fn drags(self) -> Self {
        Self {
            drags: true,
            ..self
        }
    }

    /// Also for the mouse coming and going.
    #[must_use]
    pub fn hover(self) -> Self {
        Self {
            hover: true,
            ..self
        }
    }

    /// Also for the wheel.
    #[must_use]
    pub fn wheel(self) -> Self {
        Self {
            wheel: true,
            ..self
        }
    }

    /// Also for keys.
    #[must_use]
    pub fn keys(self) -> Self {
        Self { keys: true, ..self }
    }

    /// Lets what it gets go on to its ancestors.
    #[must_use]
    pub fn bubble(self) -> Self {
        Self {
            bubble: true,
            ..self
        }
    }
}
