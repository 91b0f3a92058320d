//! Pictures that stretch in the middle and keep their corners.

use super::options::options;
use crate::color::Color;
use crate::geometry::Rect;
use crate::image::Picture;
use crate::raster::{Canvas, Filter, Sampling};
use crate::scene::{Component, Prepare};

/// A picture cut into three by three to fill its node: the corners stay as they are, the sides
/// stretch along their length, and the middle stretches both ways.
///
/// In a node too small for them the corners shrink. With no size it takes the picture's.
///
/// ```
/// use repaint::prelude::*;
/// use repaint::shape::NineSlice;
///
/// # let frame = Picture::from_fn([24, 24], |_, _| Color::RED);
/// let panel = NineSlice::new(&frame, [8, 8, 8, 8]).size([200, 80]);
/// ```
#[derive(Clone, Debug)]
pub struct NineSlice {
    picture: Picture,
    insets: [u32; 4],
    region: Rect,
    tint: Color,
    filter: Filter,
    /// Worked out by `prepare`: whether the middle of the picture is opaque.
    opaque: bool,
}

impl NineSlice {
    /// Cuts `picture` at `[top, right, bottom, left]` pixels from its edges.
    pub fn new(picture: &Picture, insets: [u32; 4]) -> Self {
        Self {
            picture: picture.clone(),
            insets,
            region: Rect::EVERYTHING,
            tint: Color::WHITE,
            filter: Filter::default(),
            opaque: false,
        }
    }

    fn source(&self) -> Rect {
        self.region.intersection(self.picture.bounds()).tamed()
    }

    /// Each of the nine regions, row by row, and where it goes in a node of `size`.
    fn slices(&self, size: [u32; 2]) -> [(Rect, Rect); 9] {
        let ([top, right, bottom, left], source) = (self.insets, self.source());
        let [columns, rows] = [([left, right], 0), ([top, bottom], 1)].map(|(insets, axis)| {
            // A pixel is left in the middle, to be stretched.
            let insets = shrunk(insets, source.size()[axis].saturating_sub(1));
            [(insets, source.size()), (shrunk(insets, size[axis]), size)].map(|(insets, size)| {
                [0, insets[0], size[axis] - insets[1], size[axis]].map(|at| at as i32)
            })
        });
        std::array::from_fn(|index| {
            let (x, y) = (index % 3, index / 3);
            let [region, place] = [0, 1].map(|of| {
                Rect::from_edges(
                    columns[of][x],
                    rows[of][y],
                    columns[of][x + 1],
                    rows[of][y + 1],
                )
            });
            (region.translated(source.origin()), place)
        })
    }
}

/// Both `insets`, lessened in proportion if together they exceed `room`.
fn shrunk(insets: [u32; 2], room: u32) -> [u32; 2] {
    let [first, second] = insets.map(u64::from);
    if first + second <= room.into() {
        return insets;
    }
    let first = (first * u64::from(room) / (first + second)) as u32;
    [first, room - first]
}

options! { NineSlice:
    /// Shows another picture, keeping the region and insets.
    picture, set_picture(picture: &Picture) => picture.clone();
    /// Sets the cuts: `[top, right, bottom, left]`.
    insets, set_insets(insets: [u32; 4]) => insets;
    /// Uses only this part of the picture, or as much of it as lies inside.
    region, set_region(region: impl Into<Rect>) => region.into();
    /// Multiplies every pixel by `tint`.
    tint, set_tint(tint: Color) => tint;
    /// Sets how it is read where it is stretched.
    filter, set_filter(filter: Filter) => filter;
}

impl PartialEq for NineSlice {
    fn eq(&self, other: &Self) -> bool {
        let options = |own: &Self| (own.insets, own.region, own.tint, own.filter);
        self.picture == other.picture && options(self) == options(other)
    }
}

impl Component for NineSlice {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let sampling = Sampling {
            filter: self.filter,
            tint: self.tint,
            ..Sampling::default()
        };
        // Smooth edges would show the cuts as seams.
        canvas.set_smooth_edges(false);
        let visible = canvas.visible();
        for (region, place) in self.slices(canvas.size()) {
            if place.intersects(visible) {
                canvas.picture(&self.picture, region, place, sampling);
            }
        }
    }

    fn prepare(&mut self, _context: &mut Prepare<'_>) {
        let (middle, _) = self.slices([0; 2])[4];
        self.opaque = !middle.is_empty() && self.picture.is_opaque_within(middle);
    }

    fn resolve_size(&self, given: Option<[u32; 2]>) -> [u32; 2] {
        given.unwrap_or(self.source().size())
    }

    fn opaque(&self, size: [u32; 2]) -> Rect {
        match self.opaque && self.tint.a == 255 {
            true if self.picture.is_opaque() => Rect::from_size(size),
            true => self.slices(size)[4].1,
            false => Rect::EMPTY,
        }
    }

    fn overlaps_itself(&self) -> bool {
        false
    }

    fn picture_mut(&mut self) -> Option<&mut Picture> {
        Some(&mut self.picture)
    }
}
