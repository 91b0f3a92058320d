//! Tweens, animations and marquees, and when each next needs the loop.
//!
//! Only nodes that are due are looked at. One whose motion cannot be seen has no time at all: it
//! sleeps under its ancestors, and what covers it and its ancestors, until one of them is edited.

pub(super) mod color;
mod easing;
mod marquee;
mod moving;
mod property;
mod sight;
mod tween;

use std::collections::BTreeSet;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::easing::Easing;
pub use self::marquee::Marquee;
pub(super) use self::moving::Stage;
use self::moving::{Moving, Running, Show, show_frame};
pub use self::property::{Number, Property, Value};
pub(super) use self::sight::is_hidden;
pub use self::tween::Tween;
use super::layout::Layouts;
use super::lineage;
use crate::image::Animation;
use crate::scene::{NodeId, Scene};

#[derive(Default)]
pub(super) struct Motions {
    nodes: FxHashMap<NodeId, Moving>,
    timers: BTreeSet<(Duration, u64)>,
    /// For each node, those that an edit to it could bring into sight.
    sleepers: FxHashMap<NodeId, FxHashSet<NodeId>>,
    /// Nodes with tweens that have not begun.
    fresh: Vec<NodeId>,
    /// How many times a node was stepped.
    pub steps: u64,
}

impl Motions {
    /// Starts a tween in place of any that clashes, unless the node lacks its property.
    pub fn tween(&mut self, scene: &mut Scene, node: NodeId, tween: Tween, quiet: bool) -> bool {
        let seen = tween.property.observe(scene, node);
        if seen.is_some() {
            self.stop(node, tween.property);
            scene.watch(node);
            let running = Running {
                tween,
                from: None,
                start: None,
                seen,
                quiet,
            };
            self.nodes.entry(node).or_default().tweens.push(running);
            self.fresh.push(node);
            self.schedule(node, Some(Duration::ZERO));
        }
        seen.is_some()
    }

    pub fn stop(&mut self, node: NodeId, property: Property) {
        self.retain(node, |running| {
            !running.tween.property.clashes_with(property)
        });
    }

    /// The tween of a property, and whether it is the `Ui`'s own.
    pub fn running(&self, node: NodeId, property: Property) -> Option<(&Tween, bool)> {
        let mut tweens = self.nodes.get(&node)?.tweens.iter();
        let running = tweens.find(|running| running.tween.property == property)?;
        Some((&running.tween, running.quiet))
    }

    pub fn set_animation(&mut self, scene: &mut Scene, node: NodeId, animation: Option<Animation>) {
        if self.set_show(scene, node, animation.clone().map(Show::Frames))
            && let Some(animation) = animation
        {
            show_frame(scene, node, &animation, Duration::ZERO);
        }
    }

    pub fn set_marquee(&mut self, scene: &mut Scene, node: NodeId, marquee: Option<Marquee>) {
        self.set_show(scene, node, marquee.map(Show::Marquee));
    }

    pub fn marquee(&self, node: NodeId) -> Option<&Marquee> {
        match &self.nodes.get(&node)?.show {
            Some(Show::Marquee(marquee)) => Some(marquee),
            _ => None,
        }
    }

    /// Tells whether that is a change.
    fn set_show(&mut self, scene: &mut Scene, node: NodeId, show: Option<Show>) -> bool {
        if self
            .nodes
            .get(&node)
            .and_then(|moving| moving.show.as_ref())
            == show.as_ref()
        {
            return false;
        }
        scene.watch(node);
        let moving = self.nodes.entry(node).or_default();
        (moving.show, moving.show_start) = (show, None);
        self.schedule(node, Some(Duration::ZERO));
        self.retain(node, |_| true);
        true
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        self.timers.first().map(|&(time, _)| time)
    }

    /// How many records of nodes there are.
    pub fn records(&self) -> usize {
        self.nodes.len() + self.timers.len() + self.sleepers.len()
    }

    /// Gives new tweens their starting values.
    pub fn begin(&mut self, scene: &mut Scene, layouts: &mut Layouts) {
        while let Some(node) = self.fresh.pop() {
            let tweens = self
                .nodes
                .get_mut(&node)
                .into_iter()
                .flat_map(|moving| &mut moving.tweens);
            for running in tweens.filter(|running| running.from.is_none()) {
                running.begin(scene, layouts, node);
            }
            self.accept(scene, node);
        }
    }

    /// Steps the nodes that are due.
    pub fn advance(&mut self, mut stage: Stage<'_>, now: Duration) {
        let due = self.timers.range(..=(now, u64::MAX));
        let due: Vec<NodeId> = due.map(|&(_, bits)| NodeId::from_bits(bits)).collect();
        for node in due {
            let Some(moving) = self.nodes.get_mut(&node) else {
                continue;
            };
            self.steps += 1;
            let next = moving.step(&mut stage, node, now);
            self.schedule(node, next);
            self.sleep(stage.scene, node);
            self.accept(stage.scene, node);
        }
    }

    /// Ends the tweens of whatever the program has set directly.
    pub fn yield_to_program(&mut self, scene: &Scene, node: NodeId) {
        self.retain(node, |running| {
            running.tween.property.observe(scene, node) == running.seen
        });
    }

    /// Takes what the scene now holds for a node as the `Ui`'s own doing.
    pub fn accept(&mut self, scene: &Scene, node: NodeId) {
        self.retain(node, |running| {
            running.seen = running.tween.property.observe(scene, node);
            true
        });
    }

    /// Wakes what an edit to this node has brought into sight.
    pub fn rouse_below(&mut self, scene: &mut Scene, edited: NodeId) {
        let Some(sleepers) = self.sleepers.get(&edited) else {
            return;
        };
        for node in sleepers.iter().copied().collect::<Vec<_>>() {
            let moving = self.nodes.get_mut(&node);
            if moving.is_some_and(|moving| moving.is_revealed(scene, node)) {
                self.schedule(node, Some(Duration::ZERO));
            }
            self.sleep(scene, node);
        }
    }

    /// Has a marquee look again at whether its content fits.
    pub fn remeasure(&mut self, node: NodeId) {
        if self.marquee(node).is_some() && !self.nodes[&node].waiting[1] {
            self.schedule(node, Some(Duration::ZERO));
        }
    }

    pub fn forget(&mut self, node: NodeId) {
        self.schedule(node, None);
        self.leave_ancestors(node);
        self.nodes.remove(&node);
    }

    /// Keeps some of a node's tweens, and forgets the node if nothing is left.
    fn retain(&mut self, node: NodeId, keep: impl FnMut(&mut Running) -> bool) {
        let Some(moving) = self.nodes.get_mut(&node) else {
            return;
        };
        moving.tweens.retain_mut(keep);
        if moving.is_empty() {
            self.forget(node);
        }
    }

    fn schedule(&mut self, node: NodeId, due: Option<Duration>) {
        let Some(moving) = self.nodes.get_mut(&node) else {
            return;
        };
        if let Some(old) = std::mem::replace(&mut moving.due, due) {
            self.timers.remove(&(old, node.to_bits()));
        }
        self.timers.extend(due.map(|due| (due, node.to_bits())));
    }

    /// Lists a node under its ancestors for as long as it waits to be seen.
    fn sleep(&mut self, scene: &mut Scene, node: NodeId) {
        let moving = &self.nodes[&node];
        let covering = (moving.cover.iter()).flat_map(|&cover| lineage(scene, cover));
        let above = lineage(scene, node)
            .chain(covering)
            .filter(|_| moving.waiting != [false; 2]);
        if above.clone().eq(moving.sleeps_under.iter().copied()) {
            return;
        }
        let above: Vec<NodeId> = above.collect();
        self.leave_ancestors(node);
        for &ancestor in &above {
            scene.watch(ancestor);
            self.sleepers.entry(ancestor).or_default().insert(node);
        }
        self.nodes.entry(node).or_default().sleeps_under = above;
    }

    fn leave_ancestors(&mut self, node: NodeId) {
        let Some(moving) = self.nodes.get_mut(&node) else {
            return;
        };
        for ancestor in moving.sleeps_under.drain(..) {
            let others = self.sleepers.entry(ancestor).or_default();
            others.remove(&node);
            if others.is_empty() {
                self.sleepers.remove(&ancestor);
            }
        }
    }
}
