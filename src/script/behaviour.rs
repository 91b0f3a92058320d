//! Behaviours that are written in JavaScript.

use std::sync::Arc;

use glam::Vec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::store::{Hook, Programs};
use super::value::{Answer, Value};
use super::{Scripting, dispatch, events};
use crate::game::{
    Behaviour, Collision, Context, GameError, Ground, Message, Name, ObjectId, Plugin, Simulation,
    Stage,
};

/// The behaviours that scripts run for an object, and the `state` that they keep on it.
///
/// ```
/// use repaint::game::prelude::*;
/// use repaint::script::{Script, ScriptBehaviour};
///
/// let source = r#"behaviour("climb", { tick(me) { me.y -= me.state } })"#;
/// let game = Game::new("lift", [64, 64]).plugin(Script::new("lift.js", source));
/// let mut sim = game.start(0)?;
/// let lift = sim.spawn(Object::new().at([8, 50]).with(ScriptBehaviour::new("climb").with_state(&2)?));
/// sim.step(&Inputs::default())?;
/// assert_eq!(sim[lift].position.y, 48.0);
/// # Ok::<(), GameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScriptBehaviour {
    names: Arc<[Name]>,
    /// How many of them have been told that they are attached.
    told: usize,
    /// Those that are to be told that they are detached.
    #[serde(skip)]
    leaving: Vec<Name>,
    state: Value,
}

impl ScriptBehaviour {
    /// What a script defines with `behaviour(name, ...)`. Until one does, it does nothing.
    pub fn new(name: impl Into<Name>) -> Self {
        Self {
            names: [name.into()].into(),
            ..Self::default()
        }
    }

    /// Sets what `me.state` starts as.
    ///
    /// # Errors
    /// If it is not plain data, such as a map whose keys are neither text nor numbers.
    pub fn with_state(self, state: &impl Serialize) -> Result<Self, GameError> {
        let state = Value::of(state).map_err(GameError::Failed)?;
        Ok(Self { state, ..self })
    }

    /// What `me.state` holds.
    ///
    /// # Errors
    /// If that is not a `T`.
    pub fn state<T: DeserializeOwned>(&self) -> Result<T, GameError> {
        self.state.typed().map_err(GameError::Failed)
    }

    pub(super) fn stored(&self) -> &Value {
        &self.state
    }

    pub(super) fn names(&self) -> &[Name] {
        &self.names
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    pub(super) fn set_state(sim: &mut Simulation, id: ObjectId, state: Value) {
        if let Some(own) = sim.behaviour_mut::<Self>(id) {
            own.state = state;
        } else if sim.is_alive(id) {
            sim.attach(
                id,
                Self {
                    state,
                    ..Self::default()
                },
            );
        }
    }

    /// Adds or removes one behaviour. The `attached` hook of the whole then tells it.
    pub(super) fn set(sim: &mut Simulation, id: ObjectId, name: Name, attached: bool) {
        let mut own = sim.behaviour::<Self>(id).cloned().unwrap_or_default();
        let mut names = own.names.to_vec();
        match names.iter().position(|own| *own == name) {
            _ if !sim.is_alive(id) => return,
            None if attached => names.push(name),
            Some(place) if !attached => {
                names.remove(place);
                if place < own.told {
                    own.told -= 1;
                    own.leaving.push(name);
                }
            }
            _ => return,
        }
        own.names = names.into();
        if let Some(stored) = sim.behaviour_mut::<Self>(id) {
            *stored = own;
            sim.tell_attached(id, Self::NAME.into());
        } else {
            sim.attach(id, own);
        }
    }

    /// Calls a hook of each of its behaviours.
    fn tell(&mut self, cx: &mut Context<'_>, hook: &str, more: &dyn Fn() -> Answer<Vec<Value>>) {
        let names = self.put_back(cx);
        tell(cx, &names, hook, more);
    }

    /// A behaviour is taken off its object while a hook runs, but scripts must find their `state`.
    fn put_back(&mut self, cx: &mut Context<'_>) -> Arc<[Name]> {
        let index = cx.id().index();
        let behaviours = &mut cx.state.object_mut(index).behaviours;
        if let Some(own) = behaviours.iter_mut().find(|own| own.name == Self::NAME) {
            own.value = Some(Box::new(self.clone()));
        }
        self.names.clone()
    }
}

fn tell(cx: &mut Context<'_>, names: &[Name], hook: &str, more: &dyn Fn() -> Answer<Vec<Value>>) {
    if !cx.is_enabled(Scripting::NAME) {
        return;
    }
    let me = Value::from(cx.id());
    for name in names {
        let hook = Hook::Behaviour(name.clone(), hook.into());
        for program in Programs::with(cx, &hook) {
            let arguments = more().map(|more| [me.clone()].into_iter().chain(more).collect());
            dispatch::call(cx, &program, &hook, arguments);
        }
    }
}

fn nothing() -> Answer<Vec<Value>> {
    Ok(Vec::new())
}

// `tick` and `afterTick` are called for all objects at once, by the plugin's systems.
impl Behaviour for ScriptBehaviour {
    const NAME: &str = "script.behaviours";

    fn attached(&mut self, cx: &mut Context<'_>) {
        let told = std::mem::replace(&mut self.told, self.names.len());
        let leaving = std::mem::take(&mut self.leaving);
        let names = self.put_back(cx);
        tell(cx, &leaving, "detached", &nothing);
        tell(
            cx,
            names.get(told..).unwrap_or_default(),
            "attached",
            &nothing,
        );
    }

    fn detached(&mut self, cx: &mut Context<'_>) {
        self.tell(cx, "detached", &nothing);
    }

    fn collided(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        let hook = match hit.stage {
            Stage::Enter => "collided",
            Stage::Stay => return,
            Stage::Exit => "parted",
        };
        self.tell(cx, hook, &|| Ok(vec![hit.other.into(), hit.normal.into()]));
    }

    fn hit_border(&mut self, cx: &mut Context<'_>, normal: Vec2) {
        self.tell(cx, "hitBorder", &|| Ok(vec![normal.into()]));
    }

    fn terrain_changed(&mut self, cx: &mut Context<'_>, ground: &Ground) {
        self.tell(cx, "terrainChanged", &|| Ok(vec![Value::of(ground)?]));
    }

    fn animation_ended(&mut self, cx: &mut Context<'_>, animation: &str) {
        self.tell(cx, "animationEnded", &|| Ok(vec![animation.into()]));
    }

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        if events::is_private(events::name_of(event)) {
            return;
        }
        self.tell(cx, "received", &|| {
            let name = Value::from(events::name_of(event));
            Ok([name]
                .into_iter()
                .chain(events::arguments(event)?)
                .collect())
        });
    }
}
