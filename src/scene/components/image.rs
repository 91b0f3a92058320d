//! The component that shows a picture.

use glam::{DVec2, UVec2};

use crate::color::Color;
use crate::geometry::{Rect, ceil, floor};
use crate::image::Picture;
use crate::raster::{Canvas, Filter, Sampling};
use crate::scene::node::{ALTERED, UNPREPARED};
use crate::scene::{Component, Edit, Prepare};

/// How a picture meets a size that is not its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fit {
    /// Unscaled, from the top left corner.
    #[default]
    Crop,
    /// Stretched to the size.
    Fill,
    /// As large as fits whole, centred.
    Contain,
    /// As small as covers the size, centred and cropped.
    Cover,
}

/// Shows a [`Picture`], or a region of one. With no size it takes the region's.
///
/// ```
/// use repaint::prelude::*;
///
/// # let sheet = Picture::from_fn([64, 32], |_, _| Color::RED);
/// let hero = Image::new(&sheet).region([32, 0, 32, 32]).flip([true, false]).at([10, 10]);
/// ```
#[derive(Clone, Debug)]
pub struct Image {
    picture: Picture,
    region: Option<Rect>,
    fit: Fit,
    sampling: Sampling,
    /// Worked out by `prepare`: where the region goes, and whether all of it is opaque.
    place: Rect,
    opaque: bool,
}

impl Image {
    /// Shows all of `picture`, whose pixels it shares.
    pub fn new(picture: &Picture) -> Self {
        let sampling = Sampling::default();
        Self {
            picture: picture.clone(),
            region: None,
            fit: Fit::Crop,
            sampling,
            place: Rect::EMPTY,
            opaque: false,
        }
    }

    /// Shows only this part of the picture, or as much of it as lies inside.
    #[must_use]
    pub fn region(mut self, region: impl Into<Rect>) -> Self {
        self.region = Some(region.into());
        self
    }

    /// Sets how it meets the node's size.
    #[must_use]
    pub fn fit(mut self, fit: Fit) -> Self {
        self.fit = fit;
        self
    }

    /// Mirrors it left to right, and top to bottom.
    #[must_use]
    pub fn flip(mut self, flip: [bool; 2]) -> Self {
        self.sampling.flip = flip;
        self
    }

    /// Multiplies every pixel by `tint`.
    #[must_use]
    pub fn tint(mut self, tint: Color) -> Self {
        self.sampling.tint = tint;
        self
    }

    /// Sets how it is read when scaled or rotated.
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.sampling.filter = filter;
        self
    }

    /// The picture.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The part of the picture that it shows.
    #[inline]
    pub fn source(&self) -> Rect {
        self.region.map_or(self.picture.bounds(), |region| {
            region.intersection(self.picture.bounds())
        })
    }

    /// How it meets the node's size.
    pub fn fitting(&self) -> Fit {
        self.fit
    }

    /// Its filter, flip and tint.
    pub fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// Whether any pixel that shows within `area` is not wholly clear. `area` is in the coordinates
    /// of a node that was `given` this size; [`Scene::has_color_within`] knows the size.
    ///
    /// [`Scene::has_color_within`]: crate::Scene::has_color_within
    fn has_color_within(&self, area: Rect, given: Option<[u32; 2]>) -> bool {
        let size = self.resolve_size(given);
        let place = self.place_in(size);
        let area = area.intersection(place).intersection(Rect::from_size(size));
        let source = remap(area, place, self.source(), self.sampling.flip);
        self.sampling.tint.a > 0 && self.picture.has_color_within(source)
    }

    /// What a change to `area` of the picture can affect, in a node that was `given` this size.
    fn showing(&self, area: Rect, given: Option<[u32; 2]>) -> Rect {
        let (source, place) = (self.source(), self.place_in(self.resolve_size(given)));
        let area = area.intersection(source);
        if area.is_empty() {
            return Rect::EMPTY;
        }
        // Filtering reaches a pixel further when enlarging, and two on screen when shrinking.
        let [reach, reach_shown] = if source.size() == place.size() {
            [0, 0]
        } else {
            [1, 2]
        };
        remap(area.inflated(reach), source, place, self.sampling.flip).inflated(reach_shown)
    }

    /// Where the whole region goes in a node of `size`.
    fn place_in(&self, size: [u32; 2]) -> Rect {
        let source = self.source().size();
        let (own, room) = (UVec2::from(source).as_dvec2(), UVec2::from(size).as_dvec2());
        let factor = match self.fit {
            _ if source.contains(&0) => return Rect::EMPTY,
            Fit::Crop => return Rect::from_size(source),
            Fit::Fill => return Rect::from_size(size),
            Fit::Contain => (room / own).min_element(),
            Fit::Cover => (room / own).max_element(),
        };
        let [width, height] = (own * factor)
            .to_array()
            .map(|side| floor(side + 0.5).max(1));
        Rect::new(
            (size[0] as i32 - width) / 2,
            (size[1] as i32 - height) / 2,
            width,
            height,
        )
    }
}

/// The pixels of `to` that correspond to `area` of `from`.
fn remap(area: Rect, from: Rect, to: Rect, flip: [bool; 2]) -> Rect {
    if area.is_empty() {
        return Rect::EMPTY;
    }
    let (from_size, to_size) = (
        UVec2::from(from.size()).as_dvec2(),
        UVec2::from(to.size()).as_dvec2(),
    );
    let [a, b] = [[area.left, area.top], [area.right, area.bottom]].map(|corner| {
        let along = (glam::IVec2::from(corner) - from.origin()).as_dvec2() * to_size / from_size;
        DVec2::select(flip.into(), to_size - along, along) + to.origin().as_dvec2()
    });
    let (min, max) = (a.min(b), a.max(b));
    Rect::from_edges(floor(min.x), floor(min.y), ceil(max.x), ceil(max.y))
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        (&self.picture, self.region, self.fit, self.sampling)
            == (&other.picture, other.region, other.fit, other.sampling)
    }
}

impl Component for Image {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        canvas.picture_known(
            &self.picture,
            self.source(),
            self.place,
            self.sampling,
            self.opaque,
        );
    }

    fn prepare(&mut self, context: &mut Prepare<'_>) {
        self.place = self.place_in(self.resolve_size(context.size()));
        self.opaque = self.picture.is_opaque_within(self.source());
    }

    fn resolve_size(&self, given: Option<[u32; 2]>) -> [u32; 2] {
        given.unwrap_or(self.source().size())
    }

    fn ink(&self, size: [u32; 2]) -> Rect {
        self.place.intersection(Rect::from_size(size))
    }

    fn opaque(&self, _size: [u32; 2]) -> Rect {
        if self.opaque && self.sampling.tint.a == 255 {
            self.place
        } else {
            Rect::EMPTY
        }
    }

    fn overlaps_itself(&self) -> bool {
        false
    }

    fn picture_mut(&mut self) -> Option<&mut Picture> {
        Some(&mut self.picture)
    }

    fn picture_changed(&mut self, area: Rect, given: Option<[u32; 2]>) -> Option<Rect> {
        Some(self.showing(area, given))
    }
}

impl crate::scene::Scene {
    /// Whether an image shows any pixel that is not wholly clear within `area`, in the node's own
    /// coordinates: the test for pixel-exact collisions and taps.
    pub fn has_color_within(&self, id: crate::scene::Id<Image>, area: impl Into<Rect>) -> bool {
        let given = self.properties(id).and_then(|properties| properties.size());
        self.get(id)
            .is_some_and(|image| image.has_color_within(area.into(), given))
    }
}

impl Edit<'_, Image> {
    /// Shows another picture, keeping the region.
    pub fn set_picture(&mut self, picture: &Picture) {
        let image = self
            .index
            .and_then(|index| self.scene.nodes[index].content.downcast_ref::<Image>());
        if image.is_some_and(|image| image.picture != *picture) {
            self.update(|image| image.picture = picture.clone());
        }
    }

    /// See [`Image::region`].
    pub fn set_region(&mut self, region: impl Into<Rect>) {
        self.assign(
            ALTERED | UNPREPARED,
            |image| &mut image.region,
            Some(region.into()),
        );
    }

    /// See [`Image::fit`].
    pub fn set_fit(&mut self, fit: Fit) {
        self.assign(ALTERED | UNPREPARED, |image| &mut image.fit, fit);
    }

    /// See [`Image::flip`].
    pub fn set_flip(&mut self, flip: [bool; 2]) {
        self.assign(ALTERED, |image| &mut image.sampling.flip, flip);
    }

    /// See [`Image::tint`].
    pub fn set_tint(&mut self, tint: Color) {
        self.assign(ALTERED | UNPREPARED, |image| &mut image.sampling.tint, tint);
    }

    /// See [`Image::filter`].
    pub fn set_filter(&mut self, filter: Filter) {
        self.assign(ALTERED, |image| &mut image.sampling.filter, filter);
    }
}
