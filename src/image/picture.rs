//! Shared, premultiplied pixels.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::Texels;
use super::reduce::Reductions;
use crate::color::{Color, Pixel};
use crate::geometry::Rect;
use crate::limits::{SizeError, check_size, clamp_size};

/// A picture that cannot be made, read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// It is empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The data does not match the size.
    #[error("the picture needs {expected} values, not {actual}")]
    Length {
        /// What the size calls for.
        expected: usize,
        /// What was given.
        actual: usize,
    },
    /// The data is damaged, or in no format that is read.
    #[error("not a readable PNG, JPEG, GIF, WebP or BMP picture: {0}")]
    Undecodable(String),
    /// The frames make no animation.
    #[error("not a usable animation: {0}")]
    Animation(String),
    /// The system refused to read or write.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Any of the others, about a file.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<PictureError>,
    },
}

/// Pixels for [`Image`](crate::Image) components. Clones share them, so one sprite sheet can serve
/// any number of nodes.
///
/// ```
/// use repaint::{Color, Picture};
///
/// let ramp = Picture::from_fn([256, 1], |x, _| Color::rgb(x as u8, 0, 0));
/// assert_eq!(ramp.color_at([255, 0]), Some(Color::RED));
/// ```
#[derive(Clone)]
pub struct Picture(Arc<Data>);

#[derive(Clone)]
struct Data {
    size: [u32; 2],
    /// One longer than the picture: see [`Texels`].
    pixels: Vec<Pixel>,
    /// How many pixels are not opaque.
    translucent: usize,
    reductions: Reductions,
}

impl Picture {
    /// Asks `color` for each `x, y`. A size outside the [limits](crate::limits) is clamped.
    pub fn from_fn(size: [u32; 2], mut color: impl FnMut(u32, u32) -> Color) -> Self {
        let size = clamp_size(size);
        let mut pixels = Vec::with_capacity(size[0] as usize * size[1] as usize + 1);
        for y in 0..size[1] {
            pixels.extend((0..size[0]).map(|x| color(x, y).to_pixel()));
        }
        Self::from_valid(size, pixels)
    }

    /// From red, green, blue and straight alpha bytes, row by row.
    ///
    /// # Errors
    /// If the size is outside the limits or does not match the data.
    pub fn from_rgba(size: [u32; 2], bytes: &[u8]) -> Result<Self, PictureError> {
        let count = check_length(size, 4, bytes.len())?;
        let mut pixels = Vec::with_capacity(count + 1);
        let colors = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&[r, g, b, a]| Color::rgba(r, g, b, a));
        pixels.extend(colors.map(Color::to_pixel));
        Ok(Self::from_valid(size, pixels))
    }

    /// From premultiplied pixels, row by row. A channel above its alpha is lowered to it.
    ///
    /// # Errors
    /// If the size is outside the limits or does not match the data.
    pub fn from_pixels(size: [u32; 2], mut pixels: Vec<Pixel>) -> Result<Self, PictureError> {
        check_length(size, 1, pixels.len())?;
        make_valid(&mut pixels);
        Ok(Self::from_valid(size, pixels))
    }

    pub(crate) fn from_valid(size: [u32; 2], mut pixels: Vec<Pixel>) -> Self {
        let translucent = count_translucent(&pixels);
        pixels.reserve_exact(1);
        pixels.push(0);
        Self(Arc::new(Data {
            size,
            pixels,
            translucent,
            reductions: Reductions::default(),
        }))
    }

    /// `[width, height]`.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    /// The rectangle of this size at the origin.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::from_size(self.0.size)
    }

    /// The premultiplied pixels, row by row.
    pub fn pixels(&self) -> &[Pixel] {
        &self.0.pixels[..self.0.pixels.len() - 1]
    }

    /// The colour at `[x, y]`, if that is inside.
    pub fn color_at(&self, [x, y]: [i32; 2]) -> Option<Color> {
        let inside = self.bounds().contains_point([x, y]);
        inside.then(|| Color::from_pixel(self.texels().row(y as usize)[x as usize]))
    }

    /// Whether any pixel within `area` is not wholly clear.
    pub fn has_color_within(&self, area: impl Into<Rect>) -> bool {
        self.any_within(area.into(), |pixel| pixel != 0)
    }

    /// Whether no pixel is translucent.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.0.translucent == 0
    }

    pub(crate) fn is_opaque_within(&self, area: Rect) -> bool {
        self.is_opaque()
            || (area != self.bounds() && !self.any_within(area, |pixel| pixel >> 24 < 255))
    }

    fn any_within(&self, area: Rect, test: impl Fn(Pixel) -> bool) -> bool {
        let area = area.intersection(self.bounds());
        !area.is_empty()
            && self
                .texels()
                .part(area)
                .rows()
                .flatten()
                .any(|&pixel| test(pixel))
    }

    /// Lets `write` change each row within `area`; it gets the row's `y` and its pixels from
    /// `area.left` on. Clones keep the old pixels: to change what a scene shows, use
    /// [`Scene::update_picture`](crate::Scene::update_picture).
    pub fn update(&mut self, area: impl Into<Rect>, mut write: impl FnMut(i32, &mut [Pixel])) {
        let area = area.into().intersection(self.bounds());
        if area.is_empty() {
            return;
        }
        let data = Arc::make_mut(&mut self.0);
        for y in area.top..area.bottom {
            let start = y as usize * data.size[0] as usize + area.left as usize;
            let row = &mut data.pixels[start..][..area.width() as usize];
            data.translucent -= count_translucent(row);
            write(y, row);
            make_valid(row);
            data.translucent += count_translucent(row);
        }
        self.0.reductions.refresh(self.texels(), area);
    }

    #[inline]
    pub(crate) fn texels(&self) -> Texels<'_, Pixel> {
        let size = self.0.size.map(|side| side as usize);
        Texels {
            values: &self.0.pixels,
            stride: size[0],
            size,
        }
    }

    /// `region`, averaged over boxes whose sides are two to the power of `halvings`.
    pub(crate) fn reduced(&self, region: Rect, halvings: [u32; 2]) -> Self {
        self.0.reductions.get(self.texels(), region, halvings)
    }

    /// Tells pictures apart for as long as they live; clones have the same.
    #[inline]
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

fn check_length(size: [u32; 2], per_pixel: usize, actual: usize) -> Result<usize, PictureError> {
    check_size(size)?;
    let count = size[0] as usize * size[1] as usize;
    let expected = count * per_pixel;
    if expected == actual {
        Ok(count)
    } else {
        Err(PictureError::Length { expected, actual })
    }
}

fn count_translucent(pixels: &[Pixel]) -> usize {
    pixels
        .iter()
        .map(|pixel| u32::from(pixel >> 24 < 255))
        .sum::<u32>() as usize
}

/// Kernels rely on no channel exceeding alpha.
pub(crate) fn make_valid(pixels: &mut [Pixel]) {
    if pixels.iter().fold(!0, |all, pixel| all & pixel) >> 24 == 255 {
        return;
    }
    for pixel in pixels {
        let alpha = (*pixel >> 24) as u8;
        *pixel = u32::from_le_bytes(pixel.to_le_bytes().map(|channel| channel.min(alpha)));
    }
}

/// Pictures are equal when they share their pixels, which is quick to tell.
impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({}x{})", self.0.size[0], self.0.size[1])
    }
}
