//! Events, as Rust and as scripts see them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::value::{Answer, Value};
use crate::game::data::Packed;
use crate::game::{
    Clicked, Collision, Data, Died, Expired, Game, GameError, Message, Name, ObjectId, Respawned,
};
use crate::wording::unknown;

/// The names for `on` that are moments, and not events.
pub(super) const MOMENTS: [&str; 7] = [
    "start",
    "tick",
    "afterTick",
    "end",
    "reload",
    "frame",
    "autoplay",
];

/// An event that a script has raised under a name which is no Rust type's.
///
/// ```
/// use repaint::game::prelude::*;
/// use repaint::script::{Script, ScriptEvent};
///
/// let game = Game::new("door", [64, 64])
///     .plugin(Script::new("door.js", r#"raise("opened", 3)"#))
///     .on(|sim, event: &ScriptEvent| {
///         if event.name() == "opened" && event.data() == Ok(3) {
///             sim.set_outcome(Outcome::Won);
///         }
///     });
/// assert_eq!(game.start(0)?.outcome(), Outcome::Won);
/// # Ok::<(), GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptEvent {
    name: Name,
    data: Value,
}

impl Data for ScriptEvent {
    const NAME: &str = "script.event";
}

impl ScriptEvent {
    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What came with it. An object can be read as an [`ObjectId`].
    ///
    /// # Errors
    /// If that is not a `T`.
    pub fn data<T: DeserializeOwned>(&self) -> Result<T, GameError> {
        self.data.typed().map_err(GameError::Failed)
    }
}

/// An event on its way from a script, which answers for whatever goes wrong with it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Raised {
    pub script: Name,
    pub to: Option<ObjectId>,
    pub event: Message,
}

impl Data for Raised {
    const NAME: &str = "script.raised";
}

/// Whether a name is that of one of the types which run scripts, and which they may not touch.
pub(super) fn is_private(name: &str) -> bool {
    name.starts_with("script.")
}

/// The names of the game's types that scripts may use.
pub(super) fn types(game: &Game) -> impl Iterator<Item = &str> {
    let names = game.data_names().filter(|name| !is_private(name));
    names.map(|name| -> &str { name })
}

pub(super) fn check_type(game: &Game, name: &str) -> Answer<()> {
    if is_private(name) || !game.knows_data(name) {
        return Err(unknown("type", name, types(game)));
    }
    Ok(())
}

/// A value of the game's type of this name.
pub(super) fn typed(game: &Game, name: &str, data: &Value) -> Answer<Message> {
    check_type(game, name)?;
    let unpack = |packed: Packed| {
        let mut message = Message::from(packed);
        game.unpack_data(&mut message).map(|()| message)
    };
    data.unpacked(name, unpack, Message::pack)
}

/// The event that a script means: one of the game's types, or else one of its own.
pub(super) fn message(game: &Game, name: &Name, data: &Value) -> Answer<Message> {
    if MOMENTS.contains(&name.as_str()) {
        return Err(format!("{name:?} is not an event that can be raised"));
    }
    if game.knows_data(name) {
        return typed(game, name, data);
    }
    let (name, data) = (name.clone(), data.clone());
    Ok(ScriptEvent { name, data }.into())
}

/// What scripts call an event.
pub(super) fn name_of(event: &Message) -> &str {
    event.get().map_or(event.name(), ScriptEvent::name)
}

/// What its handlers are called with.
pub(super) fn arguments(event: &Message) -> Answer<Vec<Value>> {
    let subject = (event.get().map(|event: &Died| event.0))
        .or_else(|| event.get().map(|event: &Respawned| event.0))
        .or_else(|| event.get().map(|event: &Expired| event.0));
    Ok(if let Some(id) = subject {
        vec![id.into()]
    } else if let Some(own) = event.get::<ScriptEvent>() {
        vec![own.data.clone()]
    } else if let Some(hit) = event.get::<Collision>() {
        vec![hit.object.into(), hit.other.into(), hit.normal.into()]
    } else if let Some(click) = event.get::<Clicked>() {
        vec![click.object.into(), click.player.0.into()]
    } else {
        vec![Value::of_packed(event.pack())?]
    })
}
