//! The component that shows an SVG picture.
//!
//! resvg gives other coverage when its viewport moves, so it draws whole tiles of a grid that is
//! fixed to the picture, and those are cropped.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{DAffine2, DVec2, Vec2};
use resvg::tiny_skia::{Pixmap, Transform};

use super::Svg;
use crate::color::{Color, Pixel};
use crate::geometry::{Rect, floor, warp_bounds, whole_size};
use crate::image::{Picture, make_valid, surviving};
use crate::raster::{Canvas, Recent, Sampling};
use crate::scene::Component;
use crate::shape::options::options;
use crate::shape::{around, extent, warp_of};

const TILE: i32 = 256;
/// Even a small tile counts for this much, so that a turning icon leaves few old ones behind.
const LEAST_TILE_BYTES: u64 = 1 << 17;

/// One picture's tiles. A tile is drawn outside the lock, so that threads draw several at once.
pub(super) type Tiles = Mutex<Recent<TileKey, Arc<OnceLock<Picture>>, { 12 << 20 }>>;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct TileKey {
    transform: [u32; 6],
    size: [u32; 2],
    is_silhouette: bool,
    antialias: bool,
}

/// Shows an [`Svg`], as large as fits its node, centred. With no size it takes the file's.
///
/// ```
/// use repaint::prelude::*;
/// use repaint::shape::{Icon, Svg};
///
/// let tick = Svg::decode(
///     r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
///          <path d="M4 13l5 5L20 6" fill="none" stroke="currentColor" stroke-width="3"/>
///        </svg>"#,
/// )?;
/// let done = Icon::new(&tick).color(Color::GREEN).size([48, 48]);
/// # Ok::<(), repaint::shape::SvgError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Icon {
    svg: Svg,
    color: Option<Color>,
    antialias: bool,
}

impl Icon {
    /// In the file's own colours.
    pub fn new(svg: &Svg) -> Self {
        Self {
            svg: svg.clone(),
            color: None,
            antialias: true,
        }
    }

    /// From the file's coordinates to those of a node of `size`. Its corner is on a whole pixel.
    fn fit(&self, size: [u32; 2]) -> DAffine2 {
        let (own, room) = (self.svg.size().as_dvec2(), extent(size));
        let scale = (room / own).min_element();
        let corner = ((room - own * scale) / 2.0).map(|gap| floor(gap.max(0.0)).into());
        DAffine2::from_translation(corner) * DAffine2::from_scale(DVec2::splat(scale))
    }

    /// The pixels of `area`, once `transform` has taken the file's coordinates to those.
    fn tile(&self, transform: DAffine2, area: Rect) -> Picture {
        let to_tile = DAffine2::from_translation(-area.origin().as_dvec2()) * transform;
        let transform = to_tile.to_cols_array().map(|value| value as f32);
        let key = TileKey {
            transform: transform.map(f32::to_bits),
            size: area.size(),
            is_silhouette: self.color.is_some(),
            antialias: self.antialias,
        };
        let mut tiles = self
            .svg
            .0
            .tiles
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let tile = tiles.get(key, || {
            (Arc::default(), LEAST_TILE_BYTES.max(area.area() * 4))
        });
        drop(tiles);
        tile.get_or_init(|| self.rasterise(transform, area.size()))
            .clone()
    }

    fn rasterise(&self, [a, b, c, d, x, y]: [f32; 6], size: [u32; 2]) -> Picture {
        let mut pixmap = Pixmap::new(size[0], size[1]).expect("a tile is small and not empty");
        let (tree, transform) = (
            self.svg.tree(self.antialias),
            Transform::from_row(a, b, c, d, x, y),
        );
        // What it draws before a panic is the same each time.
        if surviving(|| resvg::render(tree, transform, &mut pixmap.as_mut())).is_none() {
            log::warn!("{:?} could not be drawn whole", self.svg);
        }
        let convert = |&[r, g, b, a]: &[u8; 4]| match self.color {
            None => Pixel::from_be_bytes([a, r, g, b]),
            Some(_) => Pixel::from_be_bytes([a; 4]),
        };
        let mut pixels: Vec<Pixel> = pixmap.data().as_chunks().0.iter().map(convert).collect();
        make_valid(&mut pixels);
        Picture::from_valid(size, pixels)
    }
}

options! { Icon:
    /// Shows another picture.
    svg, set_svg(svg: &Svg) => svg.clone();
    /// Draws all of it in one colour, or with `None` in its own.
    color, set_color(color: impl Into<Option<Color>>) => color.into();
    /// Sets whether edges are smooth, as they are at first, unless the file says otherwise.
    antialias, set_antialias(on: bool) => on;
}

impl Component for Icon {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let warp = warp_of(canvas);
        let (transform, bounds) = (
            warp * self.fit(canvas.size()),
            warp_bounds(&warp, canvas.ink),
        );
        // The tiles are in device pixels already.
        (canvas.mapping.warp, canvas.ink) = (None, bounds);
        let visible = canvas.visible();
        if visible.is_empty() {
            return;
        }
        let sampling = Sampling {
            tint: self.color.unwrap_or(Color::WHITE),
            ..Sampling::default()
        };
        let grid = visible.translated(-bounds.origin()).aligned([TILE; 2]);
        for y in (grid.top..grid.bottom).step_by(TILE as usize) {
            for x in (grid.left..grid.right).step_by(TILE as usize) {
                let area = Rect::new(x, y, TILE, TILE).translated(bounds.origin());
                let area = area.intersection(bounds);
                let tile = self.tile(transform, area);
                canvas.picture(&tile, tile.bounds(), area, sampling);
            }
        }
    }

    fn resolve_size(&self, given: Option<[u32; 2]>) -> [u32; 2] {
        given.unwrap_or_else(|| whole_size(self.svg.size()))
    }

    fn ink(&self, size: [u32; 2]) -> Rect {
        let corners = [Vec2::ZERO, self.svg.size()].map(|corner| corner.as_dvec2());
        let corners = corners.map(|corner| self.fit(size).transform_point2(corner));
        around(&corners, 0.0).intersection(Rect::from_size(size))
    }

    fn overlaps_itself(&self) -> bool {
        false
    }

    fn is_hit(&self, point: Vec2, size: [u32; 2]) -> bool {
        let pixel = point.as_dvec2().to_array().map(floor);
        let area = Rect::from_size([1, 1]).translated(pixel);
        let transform = DAffine2::from_translation(-area.origin().as_dvec2()) * self.fit(size);
        let transform = transform.to_cols_array().map(|value| value as f32);
        self.ink(size).contains(area) && self.rasterise(transform, [1, 1]).pixels() != [0]
    }
}
