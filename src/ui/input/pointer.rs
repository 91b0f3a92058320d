//! One pointer, from going down to letting go.

use std::time::Duration;

use glam::Vec2;

use super::moved_within;
use crate::input::{Action, Button, Pointer};
use crate::scene::{NodeId, Scene};
use crate::ui::{Kind, Phase, Touch, Ui, lineage};

/// How far a finger may slip and still tap, in the scene's pixels.
const SLOP: f32 = 10.0;
/// How much of a stroke's end decides its speed.
const STROKE: Duration = Duration::from_millis(100);
/// More pointers than this at once are lost releases, and the oldest is cancelled.
const MAX_GRIPS: usize = 32;

pub(super) struct Grip {
    touch: Touch,
    start: Vec2,
    hold: Hold,
    /// Where it has lately been, at most once for each update.
    trail: Vec<(Duration, Vec2)>,
}

/// What a pointer has captured.
enum Hold {
    /// The nodes that were pressed, and whether it is still over each.
    Press(Vec<(NodeId, bool)>),
    Drag(Vec<NodeId>),
    Scroll(NodeId),
}

impl Grip {
    fn record(&mut self, now: Duration, position: Vec2) {
        self.touch.position = position;
        self.trail
            .retain(|&(time, _)| time < now && now - time <= STROKE);
        self.trail.push((now, position));
    }
}

impl Ui {
    pub(super) fn point(&mut self, scene: &mut Scene, pointer: Pointer) {
        let Pointer {
            id,
            position,
            action,
        } = pointer;
        let held = self
            .input
            .grips
            .iter()
            .position(|grip| grip.touch.pointer == id);
        match (action, held) {
            (Action::Press(Button::Primary), _) => {
                if let Some(lost) = held.or((self.input.grips.len() == MAX_GRIPS).then_some(0)) {
                    self.let_go(scene, lost, false);
                }
                self.go_down(scene, id, position);
            }
            (Action::Move, Some(index)) => self.follow(scene, index, position),
            (Action::Release(Button::Primary), Some(index)) => {
                self.follow(scene, index, position);
                self.let_go(scene, index, true);
            }
            (Action::Cancel, Some(index)) => self.let_go(scene, index, false),
            _ => {}
        }
        if id == 0 && self.input.grips.iter().all(|grip| grip.touch.pointer != 0) {
            self.hover(scene, Some(position).filter(|_| action != Action::Cancel));
        }
    }

    /// Whether any pointer that pressed a node is still over it.
    pub(in crate::ui) fn is_held(&self, node: NodeId) -> bool {
        let holds =
            |grip: &Grip| matches!(&grip.hold, Hold::Press(nodes) if nodes.contains(&(node, true)));
        self.input.grips.iter().any(holds)
    }

    /// Takes a node from the pointers that are pressing it.
    pub(in crate::ui) fn cancel_presses(&mut self, scene: &mut Scene, node: NodeId) {
        for index in 0..self.input.grips.len() {
            if let Grip {
                hold: Hold::Press(pressed),
                touch,
                ..
            } = &mut self.input.grips[index]
            {
                let lost: Vec<_> = pressed.extract_if(.., |(each, _)| *each == node).collect();
                let touch = *touch;
                self.cancel(scene, &lost, touch);
            }
        }
    }

    /// Moves the pointers that are down from each node to its heir, if it has one. Gives the heirs,
    /// which [`Self::show_press`] can then show as pressed.
    #[cfg(feature = "scene-files")]
    pub(in crate::ui) fn hand_over(
        &mut self,
        heir_of: impl Fn(NodeId) -> Option<NodeId>,
    ) -> Vec<NodeId> {
        let mut heirs = Vec::new();
        let mut pass_on = |node: &mut NodeId| {
            if let Some(heir) = heir_of(*node) {
                *node = heir;
                heirs.push(heir);
            }
        };
        for grip in &mut self.input.grips {
            pass_on(&mut grip.touch.target);
            match &mut grip.hold {
                Hold::Press(pressed) => pressed.iter_mut().for_each(|(node, _)| pass_on(node)),
                Hold::Drag(nodes) => nodes.iter_mut().for_each(&mut pass_on),
                Hold::Scroll(list) => pass_on(list),
            }
        }
        heirs
    }

    fn go_down(&mut self, scene: &mut Scene, pointer: u32, position: Vec2) {
        let target = self
            .target_at(scene, position)
            .unwrap_or(scene.root().into());
        let touch = Touch {
            pointer,
            position,
            local: position,
            target,
        };
        // A finger that stops a coasting list taps nothing in it.
        let coasting = lineage(scene, target).find(|&node| self.is_coasting(scene, node));
        let pressed = match coasting {
            Some(_) => Vec::new(),
            None => self.receivers(scene, target, |listen| listen.taps),
        };
        let over = || Hold::Press(pressed.iter().map(|&node| (node, true)).collect());
        let hold = coasting.map_or_else(over, Hold::Scroll);
        let trail = vec![(self.now, position)];
        self.input.grips.push(Grip {
            touch,
            start: position,
            hold,
            trail,
        });
        if let Some(list) = coasting {
            self.scroll_by(scene, list, Vec2::ZERO);
        }
        for node in pressed {
            self.report(scene, node, touch, Kind::Press);
            self.show_press(scene, node, false);
        }
    }

    fn follow(&mut self, scene: &mut Scene, index: usize, position: Vec2) {
        let grip = &mut self.input.grips[index];
        let last = grip.touch.position;
        grip.record(self.now, position);
        let touch = grip.touch;
        match &grip.hold {
            Hold::Press(_) => self.follow_press(scene, index),
            _ if last == position => {}
            Hold::Drag(nodes) => {
                let nodes = nodes.clone();
                self.drag(scene, &nodes, touch, last, Phase::Move);
            }
            &Hold::Scroll(list) => {
                // A list follows the first finger on it.
                let scrolls =
                    |grip: &Grip| matches!(grip.hold, Hold::Scroll(other) if other == list);
                if !self.input.grips[..index].iter().any(scrolls) {
                    let moved = moved_within(scene, list, last, position);
                    self.scroll_by(scene, list, -moved);
                }
            }
        }
    }

    fn follow_press(&mut self, scene: &mut Scene, index: usize) {
        let Grip { touch, start, .. } = self.input.grips[index];
        if touch.position.distance_squared(start) > SLOP * SLOP
            && let Some(hold) = self.claim(scene, touch, start)
        {
            if let Hold::Press(pressed) = std::mem::replace(&mut self.input.grips[index].hold, hold)
            {
                self.cancel(scene, &pressed, touch);
            }
            // What takes over catches up with the finger.
            match &self.input.grips[index].hold {
                Hold::Drag(nodes) => self.drag(scene, &nodes.clone(), touch, start, Phase::Start),
                _ => {
                    self.input.grips[index].touch.position = start;
                    self.follow(scene, index, touch.position);
                }
            }
            return;
        }
        let under = self.target_at(scene, touch.position);
        let Hold::Press(pressed) = &mut self.input.grips[index].hold else {
            return;
        };
        for (node, over) in pressed.iter_mut() {
            *over = under.is_some_and(|under| lineage(scene, under).any(|each| each == *node));
        }
        for (node, _) in pressed.clone() {
            self.show_press(scene, node, false);
        }
    }

    /// The innermost node that wants a drag, or list that can move the way that this one goes.
    fn claim(&mut self, scene: &mut Scene, touch: Touch, start: Vec2) -> Option<Hold> {
        for node in lineage(scene, touch.target).collect::<Vec<_>>() {
            if self.listening(node).drags {
                return Some(Hold::Drag(
                    self.receivers(scene, node, |listen| listen.drags),
                ));
            }
            if let Some(range) = self.scroll_range(scene, node) {
                let moved = moved_within(scene, node, start, touch.position).abs();
                if range[usize::from(moved.y >= moved.x)] > 0.0 {
                    return Some(Hold::Scroll(node));
                }
            }
        }
        None
    }

    fn let_go(&mut self, scene: &mut Scene, index: usize, released: bool) {
        let Grip {
            touch,
            start,
            hold,
            trail,
        } = self.input.grips.remove(index);
        match hold {
            Hold::Press(pressed) if released => {
                for &(node, over) in &pressed {
                    self.report(scene, node, touch, Kind::Release);
                    self.show_press(scene, node, over);
                    if over {
                        self.report(scene, node, touch, Kind::Tap);
                    }
                }
                let tapped = pressed
                    .first()
                    .filter(|(_, over)| *over)
                    .map(|&(node, _)| node);
                if tapped.is_some() || touch.position.distance_squared(start) <= SLOP * SLOP {
                    self.focus_by_tap(scene, touch);
                }
                if let Some(node) = tapped {
                    self.activate(scene, node, touch.position);
                }
            }
            Hold::Press(pressed) => self.cancel(scene, &pressed, touch),
            Hold::Drag(nodes) => self.drag(scene, &nodes, touch, touch.position, Phase::End),
            Hold::Scroll(list) => {
                let (time, from) = trail[0];
                if released && time < self.now {
                    let moved = moved_within(scene, list, from, touch.position);
                    self.fling(scene, list, -moved / (self.now - time).as_secs_f32());
                }
            }
        }
    }

    fn cancel(&mut self, scene: &mut Scene, pressed: &[(NodeId, bool)], touch: Touch) {
        for &(node, _) in pressed {
            self.report(scene, node, touch, Kind::Cancel);
            self.show_press(scene, node, false);
        }
    }

    fn drag(
        &mut self,
        scene: &mut Scene,
        nodes: &[NodeId],
        touch: Touch,
        from: Vec2,
        phase: Phase,
    ) {
        for &node in nodes {
            let delta = match scene.parent(node) {
                Some(parent) => moved_within(scene, parent.into(), from, touch.position),
                None => touch.position - from,
            };
            self.report(scene, node, touch, |touch| Kind::Drag {
                touch,
                delta,
                phase,
            });
        }
    }
}
