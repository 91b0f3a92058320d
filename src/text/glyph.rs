//! Glyph bitmaps, and their caches.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use swash::scale::image::{Content, Image};
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Transform, Vector};

use super::face::Face;
use super::font::{Outlines, Shapes};
use crate::color::Color;
use crate::geometry::Rect;
use crate::image::{Mask, Picture, surviving};
use crate::limits::MAX_FONT_SIZE;

/// Each of the two caches is emptied when it holds this many bytes.
const CACHE_BYTES: usize = 8 << 20;
/// What an entry costs beyond its pixels.
const ENTRY_BYTES: usize = 160;
/// A glyph of more pixels than this lives only in a cache, so a long text cannot pin many.
const LARGEST_KEPT: u64 = 128 * 128;
/// A glyph wider or taller than this many pixels is not drawn.
const LONGEST_SIDE: f32 = 8192.0;
/// The tangent of the 12 degrees by which an upright font is slanted.
const SLANT: f32 = 0.2126;

/// Decides every pixel of a glyph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct GlyphKey {
    pub(super) face: u32,
    pub(super) size_bits: u32,
    pub(super) glyph: u16,
    /// How many quarters of a pixel it is moved to the right.
    pub(super) quarters: u8,
    pub(super) antialias: bool,
}

impl Hash for GlyphKey {
    /// As one word, which is several times quicker than field by field.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let shape = u32::from(self.glyph) << 16 | u32::from(self.quarters) << 14;
        state.write_u64(u64::from(self.size_bits) << 32 | u64::from(shape ^ self.face));
    }
}

pub(crate) enum Bitmap {
    Coverage(Mask),
    Colored(Picture),
}

pub(crate) struct Glyph {
    pub key: GlyphKey,
    /// Relative to the pen on the baseline.
    pub bounds: Rect,
    /// The bitmap at its own size, if it is small.
    pub kept: Option<Bitmap>,
    face: Arc<Face>,
    shared: Arc<Mutex<Shared>>,
}

/// What painting threads share, to get large and magnified glyphs.
#[derive(Default)]
struct Shared {
    context: ScaleContext,
    bitmaps: FxHashMap<(GlyphKey, u32), Arc<Bitmap>>,
    bytes: usize,
}

impl Glyph {
    /// A bitmap of `bounds` with enough detail to be shown at `magnification`.
    pub fn bitmap(&self, magnification: f32) -> Arc<Bitmap> {
        let most = (MAX_FONT_SIZE / f32::from_bits(self.key.size_bits)).clamp(1.0, 64.0) as u32;
        let factor = ((magnification.min(64.0) + 0.99) as u32).clamp(1, most);
        let shared = &mut *self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bitmap) = shared.bitmaps.get(&(self.key, factor)) {
            return bitmap.clone();
        }
        let image = rasterise(&mut shared.context, &self.face, self.key, factor);
        let [left, top, width, height] = self.bounds.to_array().map(|value| value * factor as i32);
        let bitmap = Arc::new(frame(
            &image,
            Rect::new(left, top, width, height),
            self.key.antialias,
        ));
        if shared.bytes > CACHE_BYTES {
            shared.bitmaps.clear();
            shared.bytes = 0;
        }
        shared.bytes += image.data.len() + ENTRY_BYTES;
        shared.bitmaps.insert((self.key, factor), bitmap.clone());
        bitmap
    }
}

#[derive(Default)]
pub(super) struct Glyphs {
    by_key: FxHashMap<GlyphKey, Arc<Glyph>>,
    bytes: usize,
    shared: Arc<Mutex<Shared>>,
    pub rasterised: u64,
}

impl Glyphs {
    pub fn forget(&mut self) {
        self.by_key.clear();
        self.bytes = 0;
    }

    #[inline]
    pub fn get(&mut self, face: &Arc<Face>, key: GlyphKey) -> &Arc<Glyph> {
        if self.bytes > CACHE_BYTES {
            self.forget();
        }
        self.by_key.entry(key).or_insert_with(|| {
            let context = &mut self
                .shared
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .context;
            let image = rasterise(context, face, key, 1);
            let bounds = placement(&image);
            let kept =
                (bounds.area() <= LARGEST_KEPT).then(|| frame(&image, bounds, key.antialias));
            self.rasterised += 1;
            self.bytes += ENTRY_BYTES + kept.as_ref().map_or(0, |_| image.data.len());
            Arc::new(Glyph {
                key,
                bounds,
                kept,
                face: face.clone(),
                shared: self.shared.clone(),
            })
        })
    }
}

/// A glyph that cannot be drawn is empty.
fn rasterise(context: &mut ScaleContext, face: &Face, key: GlyphKey, factor: u32) -> Image {
    let size = f32::from_bits(key.size_bits) * factor as f32;
    // To swash, a size of zero means font units.
    if size < 0.5 {
        return Image::new();
    }
    let image = match face.font.shapes() {
        Shapes::Outlines(font) => surviving(|| fill_outline(context, font, face, key, factor)),
        Shapes::Pixels(font) => {
            let (glyph, scale) = (font.glyph(key.glyph), face.pixel_scale * factor as i32);
            let side = glyph.bounds.width().max(glyph.bounds.height()) * scale;
            (side as f32 <= LONGEST_SIDE).then(|| glyph.image(scale, face.embolden, face.slant))
        }
    };
    image.unwrap_or_default()
}

/// Unhinted, so that a magnified glyph has the same outline.
fn fill_outline(
    context: &mut ScaleContext,
    font: &Outlines,
    face: &Face,
    key: GlyphKey,
    factor: u32,
) -> Image {
    let size = f32::from_bits(key.size_bits) * factor as f32;
    let weight = face.variable_weight.map(|weight| ("wght", weight));
    let mut scaler = context
        .builder(font.tables())
        .size(size)
        .variations(weight)
        .build();
    // A damaged font can describe a glyph that would fill the memory.
    let outline = scaler
        .scale_outline(key.glyph)
        .map(|outline| outline.bounds());
    if outline
        .is_some_and(|bounds| bounds.width().max(bounds.height()) > (size * 16.0).min(LONGEST_SIDE))
    {
        return Image::new();
    }
    Render::new(&[
        Source::ColorOutline(0),
        Source::ColorBitmap(StrikeWith::BestFit),
        Source::Outline,
    ])
    .offset(Vector::new(
        f32::from(key.quarters) / 4.0 * factor as f32,
        0.0,
    ))
    .embolden(if face.embolden { size / 48.0 } else { 0.0 })
    .transform(
        face.slant
            .then(|| Transform::new(1.0, 0.0, SLANT, 1.0, 0.0, 0.0)),
    )
    .render(&mut scaler, key.glyph)
    .unwrap_or_default()
}

fn placement(image: &Image) -> Rect {
    let place = image.placement;
    Rect::new(
        place.left,
        -place.top,
        place.width as i32,
        place.height as i32,
    )
    .tamed()
}

/// The part of `image` within `bounds`, padded with nothing.
fn frame(image: &Image, bounds: Rect, antialias: bool) -> Bitmap {
    let placed = placement(image);
    let index = |x: u32, y: u32| {
        let [x, y] = [bounds.left + x as i32, bounds.top + y as i32];
        let inside = placed.contains_point([x, y]);
        inside.then(|| ((y - placed.top) * placed.width() + x - placed.left) as usize)
    };
    let [width, height] = bounds.size();
    if image.content == Content::Color && !bounds.is_empty() {
        let colors = image.data.as_chunks().0;
        return Bitmap::Colored(Picture::from_fn(bounds.size(), |x, y| {
            let [r, g, b, a] = index(x, y)
                .and_then(|index| colors.get(index))
                .copied()
                .unwrap_or_default();
            // swash composes layered glyphs premultiplied, and leaves embedded pictures straight.
            match image.source {
                Source::ColorOutline(_) => Color::from_pixel(u32::from_be_bytes([a, r, g, b])),
                _ => Color::rgba(r, g, b, a),
            }
        }));
    }
    let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let coverage = points.map(|(x, y)| {
        index(x, y)
            .and_then(|index| image.data.get(index))
            .copied()
            .unwrap_or(0)
    });
    let edge = |value: u8| {
        if antialias {
            value
        } else {
            255 * u8::from(value >= 112)
        }
    };
    Bitmap::Coverage(Mask::new(bounds.size(), coverage.map(edge).collect()))
}
