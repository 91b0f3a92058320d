//! Time and input for a document, and what it reports of them.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::Document;
use super::keys::find;
use super::nodes::control::Input;
use super::nodes::motion::key_of;
use crate::ui::{Kind, Touch, UiEvent, lineage};
use crate::{Event, Key, NodeId, Scene, Vec2};

/// Something that happened to a node with an `id`. It prints as a line of JSON, such as
/// `{"event":"tap","id":"ok","x":12,"y":30}`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedEvent {
    /// The node's `id`, or else that of its nearest ancestor that has one.
    pub id: Arc<str>,
    /// What happened.
    pub kind: Kind,
    /// For a tap on a node that listens, the `id` of what was touched within it, if that has one.
    pub target: Option<Arc<str>>,
}

impl Document {
    /// Routes `input`, moves all that is animated to the time `now`, lays out, and tells what
    /// happened. `now` counts from any fixed moment, and positions are in the scene's coordinates.
    pub fn tick(&mut self, scene: &mut Scene, now: Duration, input: &[Event]) -> Vec<NamedEvent> {
        self.register.ui.settle(scene);
        if input.is_empty() && self.next_deadline().is_none_or(|deadline| deadline > now) {
            return Vec::new();
        }
        let events = self.register.ui.update(scene, now, input);
        for event in events.iter().filter(|event| event.is_tap(event.node)) {
            let register = &mut self.register;
            let record = register.records.get(&event.node);
            let button = record.filter(|record| record.kind == Some(super::kind::Kind::Button));
            let page = button.and_then(|button| register.names.get(&find!(button.kept, Page)?.0));
            if let Some(&page) = page {
                register.ui.show_page(scene, page);
                register.ui.settle(scene);
            }
        }
        let named = events.into_iter().map(|event| self.name(scene, event));
        named.flatten().collect()
    }

    /// When to [tick](Self::tick) next. A time that has passed means at the next frame, and `None`
    /// that nothing is needed until there is input or an update.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.register.ui.next_deadline()
    }

    fn nearest_named(&self, scene: &Scene, node: NodeId) -> Option<(NodeId, Arc<str>)> {
        let name = |id| Some((id, self.register.records.get(&id)?.name.clone()?));
        lineage(scene, node).find_map(name)
    }

    /// `None` for an event that nobody asked for.
    fn name(&self, scene: &mut Scene, UiEvent { node, kind }: UiEvent) -> Option<NamedEvent> {
        let listens_for = |input| {
            let record = self.register.records.get(&node);
            let inputs = record.and_then(|record| find!(record.kept, Listen));
            inputs.is_some_and(|inputs| inputs.contains(&input))
        };
        let root = scene.root().into();
        let (owner, mut id) = self.nearest_named(scene, node)?;
        let mut target = None;
        match kind {
            Kind::Press(_) | Kind::Release(_) | Kind::Cancel(_) if !listens_for(Input::Press) => {
                return None;
            }
            Kind::Focus(_) if node == root => return None,
            Kind::Scrolled(_) if !listens_for(Input::Scroll) => return None,
            Kind::Tap(touch) => {
                let (touched, name) = self.nearest_named(scene, touch.target)?;
                if node == root && touched != root {
                    // The root takes it on the node's behalf, so it must still be over that node.
                    let within = |scene: &Scene, hit| lineage(scene, hit).any(|id| id == touched);
                    scene.hit_test_where(touch.position, within)?;
                    id = name;
                } else if touched != owner {
                    target = Some(name);
                } else if owner == root && !listens_for(Input::Tap) {
                    return None;
                }
            }
            Kind::TweenFinished(_) | Kind::AnimationFinished if owner == root && node != root => {
                return None;
            }
            _ => {}
        }
        Some(NamedEvent { id, kind, target })
    }
}

impl NamedEvent {
    /// The same event with its pointer's position, if it has one, passed through `map`.
    #[must_use]
    pub fn map_position(mut self, map: impl FnOnce(Vec2) -> Vec2) -> Self {
        if let Kind::Tap(touch)
        | Kind::Press(touch)
        | Kind::Release(touch)
        | Kind::Cancel(touch)
        | Kind::Drag { touch, .. }
        | Kind::Wheel { touch, .. } = &mut self.kind
        {
            touch.position = map(touch.position);
        }
        self
    }

    /// Its name in JSON, and what it says besides its id.
    fn details(&self) -> (&'static str, Vec<(&'static str, Value)>) {
        let pair = |keys: [_; 2], pair: Vec2| {
            let numbers = pair.to_array().map(|number| json!(number.floor() as i64));
            keys.into_iter().zip(numbers).collect::<Vec<_>>()
        };
        let at = |touch: &Touch| pair(["x", "y"], touch.position);
        let moved = |touch, by: &Vec2| [at(touch), vec![("dx", json!(by.x)), ("dy", json!(by.y))]];
        match &self.kind {
            Kind::Tap(touch) => ("tap", at(touch)),
            Kind::Press(touch) => ("press", at(touch)),
            Kind::Release(touch) => ("release", at(touch)),
            Kind::Cancel(touch) => ("cancel", at(touch)),
            Kind::Drag {
                touch,
                delta,
                phase,
            } => {
                let mut details = moved(touch, delta).concat();
                details.push(("phase", json!(format!("{phase:?}").to_lowercase())));
                ("drag", details)
            }
            Kind::Wheel { touch, delta } => ("wheel", moved(touch, delta).concat()),
            Kind::Hover(over) => ("hover", vec![("over", json!(over))]),
            Kind::Key { key, pressed } => {
                let details = vec![("key", json!(key_name(*key))), ("pressed", json!(pressed))];
                ("key", details)
            }
            Kind::Typed(character) => ("typed", vec![("text", json!(character))]),
            Kind::Focus(focused) => ("focus", vec![("focused", json!(focused))]),
            Kind::Scrolled(offset) => ("scroll", pair(["x", "y"], *offset)),
            Kind::PageShown { idle } => ("page", vec![("idle", json!(idle))]),
            Kind::TextChanged(text) => ("change", vec![("text", json!(text))]),
            Kind::Submitted(text) => ("submit", vec![("text", json!(text))]),
            Kind::TweenFinished(property) => ("tween_end", vec![("key", json!(key_of(*property)))]),
            Kind::AnimationFinished => ("animation_end", Vec::new()),
        }
    }
}

impl fmt::Display for NamedEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, mut details) = self.details();
        details.extend((self.target.as_deref()).map(|target| ("target", json!(target))));
        // By hand, so that the event and the id come first.
        write!(f, r#"{{"event":"{name}","id":{}"#, json!(*self.id))?;
        for (key, value) in details {
            write!(f, r#","{key}":{value}"#)?;
        }
        f.write_str("}")
    }
}

fn key_name(key: Key) -> String {
    match key {
        Key::Char(character) => character.into(),
        Key::F(number) => format!("F{number}"),
        key => format!("{key:?}"),
    }
}
