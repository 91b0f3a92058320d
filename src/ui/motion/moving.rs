//! All that moves in one node.

use std::time::Duration;

use glam::Vec2;

use super::sight::{is_hidden, is_in_view};
use super::{Marquee, Property, Tween, Value};
use crate::image::Animation;
use crate::scene::{Image, NodeId, Scene};
use crate::ui::layout::Layouts;
use crate::ui::{Kind, UiEvent};

/// Animations and marquees ask to be woken no more often than a screen can show.
const SHORTEST_WAIT: Duration = Duration::from_millis(15);

pub(super) struct Running {
    pub tween: Tween,
    /// Where it starts from, once layout has had its say.
    pub from: Option<Value>,
    /// The first update after it was asked for.
    pub start: Option<Duration>,
    /// What the scene held when the `Ui` last had a hand in it.
    pub seen: Option<Value>,
    /// Whether it is the `Ui`'s own, and so ends without an event.
    pub quiet: bool,
}

/// What an image or a compound plays.
#[derive(Clone, PartialEq)]
pub(super) enum Show {
    Frames(Animation),
    Marquee(Marquee),
}

#[derive(Default)]
pub(super) struct Moving {
    pub tweens: Vec<Running>,
    pub show: Option<Show>,
    pub show_start: Option<Duration>,
    /// The length of a marquee's view and content when it started.
    lengths: [f32; 2],
    pub due: Option<Duration>,
    /// Whether it has an endless tween, and a show, that wait to be seen.
    pub waiting: [bool; 2],
    /// The opaque node that its show waits behind.
    pub cover: Option<NodeId>,
    /// The nodes that could bring it into sight.
    pub sleeps_under: Vec<NodeId>,
}

/// What a step works on.
pub(in crate::ui) struct Stage<'a> {
    pub scene: &'a mut Scene,
    pub layouts: &'a mut Layouts,
    pub events: &'a mut Vec<UiEvent>,
}

impl Moving {
    pub fn is_empty(&self) -> bool {
        self.tweens.is_empty() && self.show.is_none()
    }

    /// Whether something that was waiting to be seen now can be.
    pub fn is_revealed(&mut self, scene: &mut Scene, node: NodeId) -> bool {
        let shows = self.waiting[1] && self.look_for(scene, node);
        shows || (self.waiting[0] && !is_hidden(scene, node))
    }

    /// Tells whether its show can be seen, and notes what covers it.
    fn look_for(&mut self, scene: &mut Scene, node: NodeId) -> bool {
        let in_view = is_in_view(scene, node);
        self.cover = in_view.then(|| scene.cover_of(node)).flatten();
        in_view && self.cover.is_none()
    }

    /// Shows the state at `now`, and tells when the next one is due.
    pub fn step(&mut self, stage: &mut Stage<'_>, node: NodeId, now: Duration) -> Option<Duration> {
        (self.waiting, self.cover) = ([false; 2], None);
        let mut due = None;
        self.tweens.retain_mut(|running| {
            let start = *running.start.get_or_insert(now);
            if running.tween.plays.is_none() && is_hidden(stage.scene, node) {
                self.waiting[0] = true;
                return true;
            }
            let next = running.step(stage, node, start, now);
            due = due.into_iter().chain(next).min();
            next.is_some()
        });
        let wait = self.step_show(stage, node, now);
        let next = wait.map(|wait| now.saturating_add(wait.max(SHORTEST_WAIT)));
        due.into_iter().chain(next).min()
    }

    fn step_show(
        &mut self,
        stage: &mut Stage<'_>,
        node: NodeId,
        now: Duration,
    ) -> Option<Duration> {
        let is_seen = self.show.is_some() && self.look_for(stage.scene, node);
        let show = self.show.as_ref()?;
        if !is_seen {
            self.waiting[1] = true;
            // Whoever sees a marquee next should read it from its beginning.
            if matches!(show, Show::Marquee(_)) && self.show_start.take().is_some() {
                Property::Scroll.write(stage.scene, stage.layouts, node, Vec2::ZERO.into());
            }
            return None;
        }
        match show {
            Show::Frames(animation) => {
                let elapsed = now.saturating_sub(*self.show_start.get_or_insert(now));
                show_frame(stage.scene, node, animation, elapsed);
                let next = animation.next_change(elapsed);
                if next.is_none() {
                    self.show = None;
                    stage.events.push(UiEvent {
                        node,
                        kind: Kind::AnimationFinished,
                    });
                }
                next.map(|next| next - elapsed)
            }
            Show::Marquee(marquee) => {
                let axis = usize::from(marquee.vertical);
                let lengths = stage
                    .layouts
                    .view_and_content(stage.scene, node)
                    .map(|size| size[axis]);
                if std::mem::replace(&mut self.lengths, lengths) != lengths {
                    self.show_start = None;
                }
                let elapsed = now.saturating_sub(*self.show_start.get_or_insert(now));
                let (offset, wait) = marquee.offset(elapsed, lengths[0], lengths[1]);
                Property::Scroll.write(
                    stage.scene,
                    stage.layouts,
                    node,
                    (Vec2::AXES[axis] * offset).into(),
                );
                wait
            }
        }
    }
}

impl Running {
    /// Settles where it goes from and to.
    pub fn begin(&mut self, scene: &mut Scene, layouts: &mut Layouts, node: NodeId) {
        let Tween {
            property, from, to, ..
        } = self.tween;
        if property == Property::Scroll
            && let Some(range) = layouts.scroll_range(scene, node)
        {
            self.tween.to = to.pair().clamp(Vec2::ZERO, range).into();
        }
        self.from = from
            .or_else(|| property.read(scene, layouts, node))
            .or(Some(to));
        if let Some(from) = from {
            property.write(scene, layouts, node, from);
        }
    }

    fn step(
        &mut self,
        stage: &mut Stage<'_>,
        node: NodeId,
        start: Duration,
        now: Duration,
    ) -> Option<Duration> {
        let Tween {
            property,
            to,
            delay,
            ..
        } = self.tween;
        let moves_at = start.saturating_add(delay);
        let (Some(elapsed), Some(from)) = (now.checked_sub(moves_at), self.from) else {
            return Some(moves_at);
        };
        let (progress, holds) = self.tween.progress(elapsed);
        property.write(
            stage.scene,
            stage.layouts,
            node,
            property.mix(from, to, progress),
        );
        if holds.is_none() && !self.quiet {
            stage.events.push(UiEvent {
                node,
                kind: Kind::TweenFinished(property),
            });
        }
        holds.map(|holds| now.saturating_add(holds))
    }
}

pub(super) fn show_frame(
    scene: &mut Scene,
    node: NodeId,
    animation: &Animation,
    elapsed: Duration,
) {
    if let Some(image) = scene.typed::<Image>(node) {
        let (frame, mut edit) = (animation.frame_at(elapsed), scene.edit(image));
        edit.set_picture(&frame.picture);
        edit.set_region(frame.region);
    }
}
