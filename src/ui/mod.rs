//! Layout, tweens, input and a few controls, over the public scene API. `docs/ui.md` is the manual.
//!
//! A [`Ui`] attaches settings to the nodes of a [`Scene`] that is held elsewhere. Go on editing the
//! scene directly: the `Ui` learns what changed, and does only the work that follows from it.
//!
//! ```no_run
//! use repaint::prelude::*;
//! use repaint::ui::{Item, Layout, Tween, Ui};
//! # fn open() -> repaint::Headless { repaint::Headless::new([320, 240]) }
//!
//! let (mut scene, mut ui) = (Scene::new([320, 240], Color::BLACK), Ui::new());
//! let root = scene.root();
//! ui.set_layout(&mut scene, root, Layout::column().centered().gap(16));
//! let label = scene.add(root, Text::new("Ready"));
//! let button = ui.add_button(&mut scene, root, "Start", Item::new());
//!
//! Player::new(Frame::new(scene), open())?.run(|scene, step, input| {
//!     for event in ui.update(scene, step.now, input) {
//!         if event.is_tap(button) {
//!             scene.edit(label).set_text("Running");
//!             ui.tween(scene, label, Tween::color(Color::GREEN));
//!         }
//!     }
//!     ui.settle(scene)
//! })?;
//! # Ok::<(), repaint::DisplayError>(())
//! ```

mod attach;
mod controls;
mod event;
#[cfg(feature = "scene-files")]
pub mod file;
mod input;
mod layout;
mod motion;

use std::fmt;
use std::time::Duration;

pub use self::controls::{Button, Field, Keyboard, Pages, Theme};
pub use self::event::{Kind, Phase, Touch, UiEvent};
pub use self::input::{Listen, Scroll};
pub use self::layout::{Alignment, Anchor, Direction, Item, Justify, Layout, Length, Sides, Track};
#[cfg(feature = "capi")]
pub(crate) use self::motion::color::set as set_color;
pub use self::motion::{Easing, Marquee, Number, Property, Tween, Value};
use crate::frame::Flow;
use crate::input::Event;
use crate::scene::{Edited, NodeId, Scene};

/// Controls answer layout with edits of their own, which take a few rounds to come to rest.
const MAX_ROUNDS: usize = 16;

/// The behaviour of one [`Scene`]: its layout, motion, input and controls.
///
/// Each `set_` method attaches plain settings to a node, replaces those that it has, or with `None`
/// takes them off. Given a node that has been removed, it does nothing. What is kept for a node goes
/// when the node does. A scene has one `Ui`, and a `Ui` one scene.
#[derive(Default)]
pub struct Ui {
    layouts: layout::Layouts,
    motions: motion::Motions,
    input: input::Input,
    controls: controls::Controls,
    /// The time of the last update.
    now: Duration,
    events: Vec<UiEvent>,
    edits: Vec<Edited>,
}

/// Counts of what a [`Ui`] has done since it was made, and of what it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Times that a parent asked for a child's size.
    pub asked: u64,
    /// Times that a node was measured, or a compound arranged.
    pub computed: u64,
    /// Times that a node was given its place.
    pub placed: u64,
    /// Times that a moving node was brought up to date.
    pub stepped: u64,
    /// How many records of nodes it holds now.
    pub records: usize,
}

impl Ui {
    /// With nothing attached, in the dark theme.
    pub fn new() -> Self {
        Self::default()
    }

    /// Routes `input`, moves all that is due at `now`, lays out, and tells what happened.
    ///
    /// `now` is the time since any fixed moment, and never counts as going backwards. Positions are
    /// in the scene's coordinates.
    pub fn update(&mut self, scene: &mut Scene, now: Duration, input: &[Event]) -> Vec<UiEvent> {
        self.now = self.now.max(now);
        self.settle(scene);
        for &event in input {
            self.route(scene, event);
            // The next event must find the page or the keyboard that this one brought up.
            self.settle(scene);
        }
        self.repeat_held_key(scene);
        self.return_home(scene);
        self.settle(scene);
        let stage = motion::Stage {
            scene,
            layouts: &mut self.layouts,
            events: &mut self.events,
        };
        self.motions.advance(stage, self.now);
        self.settle(scene);
        std::mem::take(&mut self.events)
    }

    /// Lays out whatever has changed, and tells a [`Frame`](crate::Frame) how long it may rest. Call
    /// it after your own edits and before rendering. With nothing changed, it costs next to nothing.
    pub fn settle(&mut self, scene: &mut Scene) -> Flow {
        let mut edits = std::mem::take(&mut self.edits);
        for round in 0..MAX_ROUNDS {
            scene.take_edits(&mut edits);
            if round > 0 && edits.is_empty() && !self.layouts.is_pending() {
                break;
            }
            self.lay_out(scene, &mut edits);
            self.follow_layout(scene, &edits);
            edits.clear();
        }
        self.edits = edits;
        match self.next_deadline() {
            None => Flow::Rest,
            Some(deadline) if deadline <= self.now => Flow::Render,
            Some(deadline) => Flow::RestUntil(deadline),
        }
    }

    /// When to [update](Self::update) next, as of the last [`settle`](Self::settle). A time that has
    /// passed means at the next frame, and `None` that nothing is needed until input or an edit.
    pub fn next_deadline(&self) -> Option<Duration> {
        let deadlines = [
            (!self.events.is_empty()).then_some(Duration::ZERO),
            self.motions.next_deadline(),
            self.pages_deadline(),
            self.controls.held_key.map(|(_, due)| due),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// What it has done, and what it holds.
    pub fn work(&self) -> Work {
        let input = self.input.listeners.len() + self.input.lists.len();
        Work {
            stepped: self.motions.steps,
            records: self.layouts.records()
                + self.motions.records()
                + self.controls.records()
                + input,
            ..self.layouts.work
        }
    }

    /// Takes in the program's `edits`, and appends layout's own.
    fn lay_out(&mut self, scene: &mut Scene, edits: &mut Vec<Edited>) {
        for &Edited { node, .. } in edits.iter() {
            if scene.contains(node) {
                self.motions.yield_to_program(scene, node);
            } else {
                self.motions.forget(node);
                self.controls.forget(node);
                self.input.listeners.remove(&node);
                self.input.lists.remove(&node);
            }
        }
        self.layouts.run(scene, edits);
        let by_program = edits.len();
        scene.take_edits(edits);
        for edit in &edits[by_program..] {
            self.motions.accept(scene, edit.node);
        }
    }

    /// Updates all that depends on where things are.
    fn follow_layout(&mut self, scene: &mut Scene, edits: &[Edited]) {
        for &edit in edits {
            self.layouts.track_extent(scene, edit);
        }
        for edit in edits {
            if edit.children {
                self.sort_pages(scene, edit.node);
            }
            self.follow_list(scene, edit.node);
            self.follow_field(scene, edit.node);
            self.motions.rouse_below(scene, edit.node);
        }
        for node in self.layouts.take_reshaped() {
            self.follow_list(scene, node);
            self.motions.remeasure(node);
            self.motions.rouse_below(scene, node);
        }
        self.drop_hidden_focus(scene);
        self.show_keyboard(scene);
        self.motions.begin(scene, &mut self.layouts);
    }

    fn emit(&mut self, node: NodeId, kind: Kind) {
        self.events.push(UiEvent { node, kind });
    }
}

impl fmt::Debug for Ui {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ui")
            .field("now", &self.now)
            .field("work", &self.work())
            .finish_non_exhaustive()
    }
}

/// A node, then its parent, and so on up.
fn lineage(scene: &Scene, node: NodeId) -> impl Iterator<Item = NodeId> + Clone {
    std::iter::successors(Some(node), |&node| scene.parent(node).map(NodeId::from))
}
