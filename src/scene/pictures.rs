//! Changing the pixels of a picture that nodes are showing.

use std::collections::BTreeSet;

use super::component::push_part;
use super::node::{ALTERED, UNPREPARED};
use super::{Arena, Content, Scene};
use crate::color::{Color, Pixel};
use crate::geometry::Rect;
use crate::image::Picture;

/// Which nodes show which picture.
#[derive(Default)]
pub(super) struct Users {
    by_picture: BTreeSet<(usize, u32)>,
    /// What a node holds while its picture is being changed.
    stand_in: Option<Picture>,
    taken: Vec<u32>,
}

#[inline]
fn picture_of(nodes: &mut Arena, index: u32) -> Option<&mut Picture> {
    match &mut nodes[index].content {
        Content::Drawn(leaf) => leaf.component.picture_mut(),
        _ => None,
    }
}

impl Users {
    #[inline]
    pub fn enrol(&mut self, nodes: &mut Arena, index: u32) {
        if let Some(picture) = picture_of(nodes, index) {
            self.by_picture.insert((picture.identity(), index));
        }
    }

    #[inline]
    pub fn withdraw(&mut self, nodes: &mut Arena, index: u32) {
        if let Some(picture) = picture_of(nodes, index) {
            self.by_picture.remove(&(picture.identity(), index));
        }
    }
}

impl Scene {
    /// Changes part of a picture, as [`Picture::update`] does, for every node of this scene that
    /// [shows it](super::Component::picture_mut). An [`Image`](super::Image) repaints only that part.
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
                if let Some(own) = picture_of(&mut self.nodes, index) {
                    own.clone_from(picture);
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
            let node = &mut self.nodes[index];
            let Content::Drawn(leaf) = &mut node.content else {
                continue;
            };
            match leaf.component.picture_changed(area, node.properties.size()) {
                Some(part) if part.is_empty() => {}
                Some(part) => {
                    push_part(&mut self.journal.parts, index, part);
                    self.nodes.touch(index, UNPREPARED);
                }
                None => self.nodes.touch(index, ALTERED | UNPREPARED),
            }
        }
        self.limit_backlog();
    }
}
