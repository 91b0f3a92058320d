//! Changing the pixels of a picture that nodes are showing.

use std::collections::BTreeSet;

use super::component::push_part;
use super::node::UNPREPARED;
use super::{Arena, Image, Scene};
use crate::color::{Color, Pixel};
use crate::geometry::Rect;
use crate::image::Picture;

/// Which image nodes show which picture.
#[derive(Default)]
pub(super) struct Users {
    by_picture: BTreeSet<(usize, u32)>,
    /// What an image holds while its picture is being changed.
    stand_in: Option<Picture>,
    taken: Vec<u32>,
}

impl Users {
    fn key(nodes: &Arena, index: u32) -> Option<(usize, u32)> {
        nodes[index]
            .content
            .downcast_ref::<Image>()
            .map(|image| (image.picture().identity(), index))
    }

    #[inline]
    pub fn enrol(&mut self, nodes: &Arena, index: u32) {
        if let Some(key) = Self::key(nodes, index) {
            self.by_picture.insert(key);
        }
    }

    #[inline]
    pub fn withdraw(&mut self, nodes: &Arena, index: u32) {
        if let Some(key) = Self::key(nodes, index) {
            self.by_picture.remove(&key);
        }
    }
}

impl Scene {
    /// Changes part of a picture, as [`Picture::update`] does, along with every [`Image`] of this
    /// scene that shows it. Only that part is repainted.
    ///
    /// The pixels are changed in place, unless another clone of the picture exists; that clone
    /// keeps the old pixels.
    ///
    /// ```
    /// use repaint::prelude::*;
    ///
    /// let mut chart = Picture::from_fn([200, 100], |_, _| Color::BLACK);
    /// let mut scene = Scene::new([200, 100], Color::BLACK);
    /// scene.add(scene.root(), Image::new(&chart));
    /// scene.update_picture(&mut chart, [40, 70, 1, 30], |_y, row| row.fill(Color::GREEN.to_pixel()));
    /// ```
    pub fn update_picture(
        &mut self,
        picture: &mut Picture,
        area: impl Into<Rect>,
        write: impl FnMut(i32, &mut [Pixel]),
    ) {
        let area = area.into().intersection(picture.bounds());
        if area.is_empty() {
            return;
        }
        let Users {
            by_picture,
            stand_in,
            taken,
        } = &mut self.pictures;
        let stand_in =
            stand_in.get_or_insert_with(|| Picture::from_fn([1, 1], |_, _| Color::TRANSPARENT));
        let identity = picture.identity();
        taken.clear();
        taken.extend(
            by_picture
                .range((identity, 0)..=(identity, u32::MAX))
                .map(|&(_, index)| index),
        );

        let mut give_all = |picture: &Picture| {
            for &index in taken.iter() {
                if let Some(image) = self.nodes[index].content.downcast_mut::<Image>() {
                    image.swap_pixels(picture);
                }
            }
        };
        give_all(stand_in);
        picture.update(area, write);
        give_all(picture);

        for &index in taken.iter() {
            if picture.identity() != identity {
                by_picture.remove(&(identity, index));
                by_picture.insert((picture.identity(), index));
            }
            let node = &self.nodes[index];
            let Some(image) = node.content.downcast_ref::<Image>() else {
                continue;
            };
            let shown = image.showing(area, node.properties.size());
            if !shown.is_empty() {
                push_part(&mut self.journal.parts, index, shown);
                self.nodes.touch(index, UNPREPARED);
            }
        }
        self.limit_backlog();
    }
}
