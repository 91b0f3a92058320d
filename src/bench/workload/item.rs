//! What a scene holds, and the edits to it.

use std::fmt;

use super::{Rgb, SCREEN, SPRITE_SIDE};

/// One thing on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    /// The index of the container or view that holds it, which is always an earlier item.
    pub parent: Option<usize>,
    /// Its top left corner, from that of its parent or of the screen.
    pub position: [i32; 2],
    /// Its width and height.
    pub size: [u32; 2],
    /// What it shows.
    pub content: Content,
}

/// What an [`Item`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// An opaque rectangle.
    Rectangle(Rgb),
    /// The image at this index of [`Workload::images`](super::Workload::images), at its own size.
    Image(usize),
    /// One line of text, from the item's top left corner. The item is large enough to hold it.
    Label(Caption),
    /// An opaque background for other items, all of which lie inside it.
    Container(Rgb),
    /// A transparent window that clips the items in it, and scrolls them.
    View,
    /// A container with rounded corners, a border and a shadow.
    Card(Rgb),
    /// A ring in this colour over a track, filled for this many degrees.
    Gauge(Rgb, i32),
}

/// Pixels for [`Content::Image`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    /// The width and height.
    pub size: [u32; 2],
    /// Red, green, blue and straight alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    /// Whether every pixel hides what is behind it.
    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == u8::MAX)
    }

    fn from_fn(size: [u32; 2], pixel: impl Fn(u32, u32) -> [u32; 4]) -> Self {
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        let pixels = places.map(|(x, y)| pixel(x, y).map(|channel| channel as u8));
        Self {
            size,
            pixels: pixels.collect(),
        }
    }

    /// Two gradients and a fine pattern, so that no run of pixels is flat.
    pub(super) fn backdrop() -> Self {
        Self::from_fn(SCREEN, |x, y| {
            let red = x * 200 / SCREEN[0];
            let green = y * 200 / SCREEN[1];
            [red, green, 96 + (x ^ y) % 64, 255]
        })
    }

    /// A disc that fades from its middle to its rim.
    pub(super) fn sprite() -> Self {
        Self::from_fn([SPRITE_SIDE; 2], |x, y| {
            // Distances are in half pixels, which puts the centre between four pixels.
            let [across, down] = [x, y].map(|at| (2 * at + 1).abs_diff(SPRITE_SIDE));
            let rim = SPRITE_SIDE * SPRITE_SIDE;
            let depth = rim.saturating_sub(across * across + down * down);
            [255, 128 + 4 * y, 4 * x, depth * 255 / rim]
        })
    }
}

/// A label's text, held inline so that a [`Change`] owns no memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Caption {
    bytes: [u8; 15],
    length: u8,
}

impl Caption {
    pub(super) fn new(text: fmt::Arguments<'_>) -> Self {
        use std::io::Write;

        let mut bytes = [0; 15];
        let mut cursor = std::io::Cursor::new(&mut bytes[..]);
        cursor.write_fmt(text).expect("captions are short");
        let length = cursor.position() as u8;
        Self { bytes, length }
    }

    /// The text, which is ASCII and at most 15 bytes long.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.length)]).expect("captions are ASCII")
    }
}

impl fmt::Debug for Caption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

/// One edit to a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Moves an image or a card.
    Move {
        /// Its index in [`Workload::items`](super::Workload::items).
        item: usize,
        /// Its new [`Item::position`].
        position: [i32; 2],
    },
    /// Replaces the text of a label.
    SetText {
        /// Its index in [`Workload::items`](super::Workload::items).
        item: usize,
        /// Its new text.
        text: Caption,
    },
    /// Replaces the colour of a rectangle.
    SetColor {
        /// Its index in [`Workload::items`](super::Workload::items).
        item: usize,
        /// Its new colour.
        color: Rgb,
    },
    /// Scrolls a view.
    Scroll {
        /// Its index in [`Workload::items`](super::Workload::items).
        item: usize,
        /// How far its items are now drawn above their positions. It starts at 0.
        offset: i32,
    },
    /// Turns a gauge.
    SetGauge {
        /// Its index in [`Workload::items`](super::Workload::items).
        item: usize,
        /// How many degrees of it are now filled.
        degrees: i32,
    },
    /// Changes nothing, but asks for every pixel to be painted again.
    RepaintAll,
}
