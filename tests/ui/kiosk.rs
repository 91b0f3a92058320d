//! A scene and its `Ui`, with a clock and fingers to work them.

use std::time::Duration;

use repaint::prelude::*;
use repaint::ui::{Kind, Ui, UiEvent};
use repaint::{Action, Button, Pointer, Properties};

pub const PRESS: Action = Action::Press(Button::Primary);
pub const RELEASE: Action = Action::Release(Button::Primary);

pub fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub fn pointer(id: u32, action: Action, [x, y]: [i32; 2]) -> Event {
    Event::Pointer(Pointer {
        id,
        position: Vec2::new(x as f32, y as f32),
        action,
    })
}

/// Each event's node, and the name of its kind.
pub fn names(events: &[UiEvent]) -> Vec<(NodeId, String)> {
    let name = |kind: &Kind| {
        format!("{kind:?}")
            .chars()
            .take_while(|each| each.is_alphabetic())
            .collect()
    };
    events
        .iter()
        .map(|event| (event.node, name(&event.kind)))
        .collect()
}

pub fn on(node: impl Into<NodeId>, kinds: &[&str]) -> Vec<(NodeId, String)> {
    let node = node.into();
    kinds.iter().map(|&kind| (node, kind.into())).collect()
}

pub struct Kiosk {
    pub scene: Scene,
    pub ui: Ui,
    pub root: Id<Compound>,
    pub now: Duration,
}

impl Kiosk {
    /// 400 by 300. Its clock is about to pass 2^32 milliseconds.
    pub fn new() -> Self {
        let scene = Scene::new([400, 300], Color::BLACK);
        Self {
            root: scene.root(),
            scene,
            ui: Ui::new(),
            now: ms((1 << 32) - 100),
        }
    }

    pub fn send(&mut self, input: &[Event]) -> Vec<UiEvent> {
        self.ui.update(&mut self.scene, self.now, input)
    }

    pub fn after(&mut self, millis: u64) -> Vec<UiEvent> {
        self.now += ms(millis);
        self.send(&[])
    }

    pub fn settle(&mut self) -> Flow {
        self.ui.settle(&mut self.scene)
    }

    /// Updates whenever it is asked to, until it is not. Gives the events and the number of updates.
    pub fn run_down(&mut self) -> (Vec<UiEvent>, usize) {
        let mut events = Vec::new();
        for updates in 0..2000 {
            self.now = match self.settle() {
                Flow::Rest => return (events, updates),
                Flow::RestUntil(time) => time,
                _ => self.now + ms(16),
            };
            events.extend(self.send(&[]));
        }
        panic!("it never rests");
    }

    /// One thing that finger 1 does, a frame after the last.
    pub fn finger(&mut self, action: Action, point: [i32; 2]) -> Vec<UiEvent> {
        self.now += ms(16);
        self.send(&[pointer(1, action, point)])
    }

    /// Down and up within one update.
    pub fn tap(&mut self, point: [i32; 2]) -> Vec<UiEvent> {
        self.send(&[pointer(1, PRESS, point), pointer(1, RELEASE, point)])
    }

    pub fn tap_on(&mut self, node: impl Into<NodeId>) -> Vec<UiEvent> {
        let [x, y, width, height] = self.area(node);
        self.tap([x + width / 2, y + height / 2])
    }

    /// Where a node is in the scene, once laid out.
    pub fn area(&mut self, node: impl Into<NodeId>) -> [i32; 4] {
        self.settle();
        self.scene.bounds_of(node).unwrap().to_array()
    }

    pub fn properties(&self, node: impl Into<NodeId>) -> Properties {
        *self.scene.properties(node).unwrap()
    }

    pub fn offset(&self, node: Id<Compound>) -> [f32; 2] {
        self.scene.get(node).unwrap().scroll_offset().into()
    }

    pub fn picture(&mut self) -> Picture {
        self.settle();
        Renderer::new().render_picture(&mut self.scene).unwrap()
    }
}
