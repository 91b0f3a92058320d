//! The definition of a game: all of it that is not state.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::allowance::Allowance;
use super::behaviour::Attached;
use super::data::Packed;
use super::input::Actions;
use super::{
    Assets, Behaviour, Control, Data, GameError, Input, Message, Moment, Name, PlayerId, Simulation,
};
use crate::input::Key;
use crate::limits::clamp_size;
use crate::text::Font;

/// When in a tick a system runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// First of all, and also while the game is paused.
    Always,
    /// Before the behaviours, and before anything moves.
    PreTick,
    /// After movement, collisions and the behaviours.
    PostTick,
}

/// A named set of systems, handlers, types and assets. Its systems and handlers can be turned off
/// and on with [`Simulation::set_enabled`].
pub trait Plugin {
    /// What it is called.
    const NAME: &str;

    /// Adds its parts.
    fn build(self, game: Game) -> Game;
}

/// Something that plays in a player's place: it gives their input for the next tick.
pub type Pilot = Box<dyn FnMut(&Simulation, PlayerId) -> Input + Send>;

type Run = Arc<dyn Fn(&mut Simulation) + Send + Sync>;
type Handle = Arc<dyn Fn(&mut Simulation, &Message) + Send + Sync>;
type Present = Arc<dyn Fn(&mut Moment<'_>) + Send + Sync>;
type Decoder<T> = fn(&Packed, &Allowance) -> Result<T, GameError>;
type Decoders<T> = BTreeMap<&'static str, (TypeId, Decoder<T>)>;

#[derive(Clone)]
pub(super) struct System {
    pub phase: Phase,
    priority: i32,
    pub plugin: &'static str,
    pub run: Run,
}

#[derive(Clone)]
pub(super) struct Handler {
    /// With `None`, it takes every event.
    pub event: Option<&'static str>,
    pub plugin: &'static str,
    pub run: Handle,
}

/// The rules of a game, from which any number of [`Simulation`]s can be started.
///
/// ```
/// use repaint::game::prelude::*;
///
/// let game = Game::new("drift", [320, 240]).setup(|sim| {
///     sim.spawn(Object::block([8, 8], Color::RED).named("box").at([20, 20]).velocity([60, 0]));
/// });
/// let mut sim = game.start(1)?;
/// sim.step(&Inputs::default())?;
/// assert_eq!(sim[sim.named("box").unwrap()].position.x, 21.0);
/// # Ok::<(), GameError>(())
/// ```
///
/// Systems and handlers keep no state of their own: what must last goes in a
/// [global](Simulation::global) or a [`Behaviour`].
#[derive(Clone)]
pub struct Game {
    name: Name,
    level: Name,
    size: [u32; 2],
    pub(super) tick_rate: u32,
    assets: Assets,
    pub(super) fonts: Vec<Font>,
    pub(super) actions: Actions,
    pub(super) setups: Vec<Run>,
    pub(super) systems: Vec<System>,
    pub(super) handlers: Vec<Handler>,
    pub(super) presenters: Vec<Present>,
    pilot: Option<Arc<dyn Fn() -> Pilot + Send + Sync>>,
    /// Takes the pilot's place while a menu is up.
    pub(super) usher: Option<fn(&Simulation) -> Option<Input>>,
    /// The globals that outlive a restart.
    pub(super) persistent: Vec<&'static str>,
    behaviours: Decoders<Attached>,
    data: Decoders<Message>,
    /// The names of the plugins that have been added.
    pub(super) plugins: Vec<&'static str>,
    /// The plugin that is being added.
    plugin: &'static str,
}

impl Game {
    /// A game for a screen of `size`, at 60 ticks a second. The actions `left`, `right`, `up` and
    /// `down` start out on the arrow keys and WASD.
    pub fn new(name: impl Into<Name>, size: [u32; 2]) -> Self {
        let game = Self {
            name: name.into(),
            level: Name::default(),
            size: clamp_size(size),
            tick_rate: 60,
            assets: Assets::new(),
            fonts: Vec::new(),
            actions: Actions::default(),
            setups: Vec::new(),
            systems: Vec::new(),
            handlers: Vec::new(),
            presenters: Vec::new(),
            pilot: None,
            usher: None,
            persistent: Vec::new(),
            behaviours: BTreeMap::new(),
            data: BTreeMap::new(),
            plugins: Vec::new(),
            plugin: "",
        };
        super::ready::declare(super::events::declare(game))
            .behaviour::<super::Gait>()
            .behaviour::<super::Particles>()
            .action("left", [Key::Left, Key::Char('a')])
            .action("right", [Key::Right, Key::Char('d')])
            .action("up", [Key::Up, Key::Char('w')])
            .action("down", [Key::Down, Key::Char('s')])
    }

    /// Names the level or variant. Recordings, saves and other players must have the same.
    #[must_use]
    pub fn level(self, level: impl Into<Name>) -> Self {
        Self {
            level: level.into(),
            ..self
        }
    }

    /// Sets how many ticks a second it starts with.
    #[must_use]
    pub fn tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// Stores an asset that was made in code. For files, see [`Self::assets`].
    #[must_use]
    pub fn asset(self, name: impl Into<Name>, asset: impl super::Asset) -> Self {
        self.assets.insert(name, asset);
        self
    }

    /// Adds a font, which labels can name by its family.
    #[must_use]
    pub fn font(mut self, font: Font) -> Self {
        self.fonts.push(font);
        self
    }

    /// Names an action, and sets the controls that hold it.
    #[must_use]
    pub fn action(
        mut self,
        name: impl Into<Name>,
        controls: impl IntoIterator<Item = impl Into<Control>>,
    ) -> Self {
        self.actions
            .named
            .insert(name.into(), controls.into_iter().map(Into::into).collect());
        self
    }

    /// Adds something to do at the start, and at each [restart](Simulation::restart).
    #[must_use]
    pub fn setup(mut self, setup: impl Fn(&mut Simulation) + Send + Sync + 'static) -> Self {
        self.setups.push(Arc::new(setup));
        self
    }

    /// Adds a system at [`Phase::PreTick`], with priority 0.
    #[must_use]
    pub fn each_tick(self, run: impl Fn(&mut Simulation) + Send + Sync + 'static) -> Self {
        self.system(Phase::PreTick, 0, run)
    }

    /// Adds something to do in every tick. Higher priorities run first, and ties in the order added.
    #[must_use]
    pub fn system(
        mut self,
        phase: Phase,
        priority: i32,
        run: impl Fn(&mut Simulation) + Send + Sync + 'static,
    ) -> Self {
        let place = self
            .systems
            .partition_point(|system| system.priority >= priority);
        let (plugin, run) = (self.plugin, Arc::new(run));
        self.systems.insert(
            place,
            System {
                phase,
                priority,
                plugin,
                run,
            },
        );
        self
    }

    /// Adds a handler for the events of one type, and declares the type.
    #[must_use]
    pub fn on<E: Data>(self, handle: impl Fn(&mut Simulation, &E) + Send + Sync + 'static) -> Self {
        self.data::<E>().handler(
            Some(E::NAME),
            Arc::new(move |sim, event| {
                if let Some(event) = event.get() {
                    handle(sim, event);
                }
            }),
        )
    }

    /// Adds a handler for every event that is raised.
    #[must_use]
    pub fn on_any(
        self,
        handle: impl Fn(&mut Simulation, &Message) + Send + Sync + 'static,
    ) -> Self {
        self.handler(None, Arc::new(handle))
    }

    /// Adds something to do for every frame that is shown. It can draw, and cannot change the state.
    #[must_use]
    pub fn each_frame(mut self, present: impl Fn(&mut Moment<'_>) + Send + Sync + 'static) -> Self {
        self.presenters.push(Arc::new(present));
        self
    }

    /// Adds a plugin.
    #[must_use]
    pub fn plugin<P: Plugin>(mut self, plugin: P) -> Self {
        self.plugins.push(P::NAME);
        let outer = self.plugin;
        Self {
            plugin: outer,
            ..plugin.build(Self {
                plugin: P::NAME,
                ..self
            })
        }
    }

    /// Says how the game plays itself. Each [`Pilot`] gets its own clone of `play`, so it may
    /// remember things.
    #[must_use]
    pub fn autoplay(
        self,
        play: impl FnMut(&Simulation, PlayerId) -> Input + Clone + Send + Sync + 'static,
    ) -> Self {
        Self {
            pilot: Some(Arc::new(move || Box::new(play.clone()))),
            ..self
        }
    }

    /// Declares a type of behaviour, so that a state that holds it can be stored and read back.
    ///
    /// # Panics
    /// If another type of behaviour has the same name.
    #[must_use]
    pub fn behaviour<B: Behaviour>(mut self) -> Self {
        declare::<B, _>(&mut self.behaviours, B::NAME, |packed, allowance| {
            packed.unpack_within::<B>(allowance).map(Attached::new)
        });
        self
    }

    /// Declares a type of global or event, so that a state that holds it can be stored and read back.
    ///
    /// # Panics
    /// If another such type has the same name.
    #[must_use]
    pub fn data<T: Data>(mut self) -> Self {
        declare::<T, _>(&mut self.data, T::NAME, |packed, allowance| {
            packed.unpack_within::<T>(allowance).map(Message::new)
        });
        self
    }

    /// Like [`Self::data`], for a global that outlives a [restart](Simulation::restart), such as
    /// the best score.
    ///
    /// # Panics
    /// If another type of global or event has the same name.
    #[must_use]
    pub fn persistent<T: Data>(mut self) -> Self {
        self.persistent.push(T::NAME);
        self.data::<T>()
    }

    /// Runs the setup, and gives the simulation before its first tick.
    ///
    /// # Errors
    /// If the setup fails, or uses an asset that is missing or damaged.
    pub fn start(&self, seed: u64) -> Result<Simulation, GameError> {
        Simulation::start(Arc::new(self.clone()), seed)
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// See [`Self::level`].
    pub fn level_name(&self) -> &str {
        &self.level
    }

    /// The size of the screen that it is designed for.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its assets.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// A new pilot, if the game can play itself.
    pub fn pilot(&self) -> Option<Pilot> {
        let (mut pilot, usher) = (self.pilot.as_ref()?(), self.usher);
        Some(Box::new(move |sim, player| {
            let ushered = usher.and_then(|usher| usher(sim));
            ushered.unwrap_or_else(|| pilot(sim, player))
        }))
    }

    /// An input that holds these actions, each by its first control.
    pub fn input<'a>(&self, actions: impl IntoIterator<Item = &'a str>) -> Input {
        Input::holding(
            actions
                .into_iter()
                .filter_map(|name| self.actions.named.get(name)?.first().copied()),
        )
    }

    /// Whether any handler takes events of this name.
    pub(super) fn handles(&self, event: &str) -> bool {
        self.handlers
            .iter()
            .any(|handler| handler.event.is_none_or(|own| own == event))
    }

    pub(crate) fn knows_behaviour(&self, name: &str) -> bool {
        self.behaviours.contains_key(name)
    }

    pub(crate) fn knows_data(&self, name: &str) -> bool {
        self.data.contains_key(name)
    }

    /// The names of its types of global and event.
    #[cfg(feature = "script")]
    pub(crate) fn data_names(&self) -> impl Iterator<Item = &'static str> {
        self.data.keys().copied()
    }

    /// Gives a behaviour that was read from bytes its type.
    pub(crate) fn unpack_behaviour_within(
        &self,
        behaviour: &mut Attached,
        allowance: &Allowance,
    ) -> Result<(), GameError> {
        if let Some(packed) = behaviour.get() {
            *behaviour = unpack(&self.behaviours, packed, allowance)?;
        }
        Ok(())
    }

    /// Gives an event or a global that was read from bytes its type.
    pub(crate) fn unpack_data_within(
        &self,
        message: &mut Message,
        allowance: &Allowance,
    ) -> Result<(), GameError> {
        if let Some(packed) = message.packed() {
            *message = unpack(&self.data, packed, allowance)?;
        }
        Ok(())
    }

    fn handler(mut self, event: Option<&'static str>, run: Handle) -> Self {
        self.handlers.push(Handler {
            event,
            plugin: self.plugin,
            run,
        });
        self
    }
}

fn declare<T: 'static, U>(known: &mut Decoders<U>, name: &'static str, decode: Decoder<U>) {
    let (first, _) = known.entry(name).or_insert((TypeId::of::<T>(), decode));
    assert!(
        *first == TypeId::of::<T>(),
        "{} cannot be named {name:?}: another type is",
        std::any::type_name::<T>()
    );
}

fn unpack<T>(known: &Decoders<T>, packed: &Packed, allowance: &Allowance) -> Result<T, GameError> {
    let (_, decode) = known
        .get(&*packed.0)
        .ok_or_else(|| GameError::Unknown(packed.0.clone()))?;
    decode(packed, allowance)
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("name", &self.name)
            .field("level", &self.level)
            .finish_non_exhaustive()
    }
}
