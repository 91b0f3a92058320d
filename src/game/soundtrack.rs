//! The mixer as a view of the state.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::time::Duration;

use glam::Vec2;

use super::{
    Asset, AssetError, Cue, CueAction, Name, PlayerId, Simulation, Timeline, TimelineId, WorldId,
};
use crate::audio::{Group, Mixer, Sound, Voice, VoiceSettings};

/// The pan of a sound at the edge of the view.
const EDGE_PAN: f32 = 0.5;

impl Asset for Sound {
    fn decode(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        Ok(Self::decode(bytes)?)
    }
}

/// Plays a [`Simulation`]'s cues and its worlds' music. Sounds pause while their world does.
///
/// ```
/// use repaint::audio::{Mixer, Synth, Wave};
/// use repaint::game::prelude::*;
/// use std::time::Duration;
///
/// let beep = Synth::new(Wave::Square).tone(880.0, 0.1);
/// let game = Game::new("beep", [64, 64]).asset("beep", beep);
/// let mut sim = game.each_tick(|sim| sim.play("beep")).start(0)?;
/// let mut soundtrack = Soundtrack::new(Mixer::offline());
/// sim.step(&Inputs::default())?;
/// soundtrack.follow(&sim, sim.cues())?;
/// assert!(soundtrack.mixer().mix(Duration::from_millis(16)).peak() > 0.1);
/// # Ok::<(), GameError>(())
/// ```
#[derive(Debug)]
pub struct Soundtrack {
    mixer: Mixer,
    viewer: PlayerId,
    effects: BTreeMap<Voice, Name>,
    /// By name, so that a tune which two worlds share plays on. One that is unusable has no voice.
    music: BTreeMap<Name, Option<Voice>>,
    /// Each world that has made a sound, and whether its group is paused.
    worlds: BTreeMap<WorldId, bool>,
    /// The seconds for which the game had run when it was last followed.
    age: f64,
}

impl Soundtrack {
    /// The mixer's group for the music of every world.
    pub const MUSIC: Group = Group(u64::MAX);

    /// A soundtrack that plays on `mixer`.
    pub fn new(mixer: Mixer) -> Self {
        Self {
            mixer,
            viewer: PlayerId::FIRST,
            effects: BTreeMap::new(),
            music: BTreeMap::new(),
            worlds: BTreeMap::new(),
            age: 0.0,
        }
    }

    /// The mixer's group for a world's cues. They are numbered from 2³², clear of the host's own.
    pub fn group(world: WorldId) -> Group {
        Group((1 << 32) + world.index() as u64)
    }

    /// Sets from whose camera sounds that have a [position](Cue::position) are heard. At first it
    /// is [`PlayerId::FIRST`]'s.
    pub fn set_viewer(&mut self, viewer: PlayerId) {
        self.viewer = viewer;
    }

    /// For volumes, listeners, the host's own pause, and mixing offline.
    pub fn mixer(&mut self) -> &mut Mixer {
        &mut self.mixer
    }

    /// Call it after the setup and after each tick, with the cues that are to be heard:
    /// [`Simulation::cues`], or none for a tick that has been heard before.
    ///
    /// # Errors
    /// If a sound is missing or damaged. The others are played all the same.
    pub fn follow(&mut self, sim: &Simulation, cues: &[Cue]) -> Result<(), AssetError> {
        let age = sim.timeline(TimelineId::REAL).map_or(0.0, Timeline::now);
        // A restart sends this clock back to nothing, where a rollback takes only a little off.
        if age < std::mem::replace(&mut self.age, age) / 2.0 {
            self.stop();
        }
        self.mixer.update(Duration::from_secs_f32(sim.dt()));
        let mut result = self.follow_music(sim);
        for cue in cues {
            result = result.and(self.obey(sim, cue));
        }
        for (world, paused) in &mut self.worlds {
            if *paused == sim.is_running(*world) {
                *paused = !*paused;
                self.mixer.set_group_paused(Self::group(*world), *paused);
            }
        }
        self.effects
            .retain(|voice, _| self.mixer.position(*voice).is_some());
        result
    }

    /// Ends all that it has started, as before it follows a game that was loaded. The music starts
    /// again with the next tick.
    pub fn stop(&mut self) {
        let effects = std::mem::take(&mut self.effects).into_keys();
        let music = std::mem::take(&mut self.music).into_values().flatten();
        effects
            .chain(music)
            .for_each(|voice| self.mixer.stop(voice));
    }

    fn obey(&mut self, sim: &Simulation, cue: &Cue) -> Result<(), AssetError> {
        let sound: Sound = sim.assets().get(&cue.sound)?;
        if let CueAction::Play(volume) | CueAction::Loop(volume) = cue.action {
            let (share, pan) = match cue.position {
                Some(position) => self.hear_from(sim, position),
                None => (1.0, 0.0),
            };
            // Unheard, it would still take the place of a copy that is heard.
            if share == 0.0 {
                return Ok(());
            }
            let settings = VoiceSettings::default()
                .volume(volume * share)
                .pan(pan)
                .looping(matches!(cue.action, CueAction::Loop(_)))
                .group(Self::group(cue.world));
            self.worlds.entry(cue.world).or_default();
            self.effects
                .insert(self.mixer.play_with(&sound, settings), cue.sound.clone());
            return Ok(());
        }
        let copies = self.effects.iter().filter(|(_, name)| **name == cue.sound);
        for (&voice, _) in copies {
            match cue.action {
                CueAction::Pause => self.mixer.pause(voice),
                CueAction::Resume => self.mixer.resume(voice),
                CueAction::Restart => self.mixer.restart(voice),
                CueAction::Stop => self.mixer.stop(voice),
                CueAction::Volume(volume) => self.mixer.set_volume(voice, volume),
                CueAction::Play(_) | CueAction::Loop(_) => {}
            }
        }
        Ok(())
    }

    /// The share of its volume with which a sound arrives, and its pan. It fades to nothing over
    /// half of the view's width beyond the view.
    fn hear_from(&self, sim: &Simulation, position: Vec2) -> (f32, f32) {
        let view = sim.lens(self.viewer).field_of_view();
        let reach = view.size().x / 2.0;
        let beyond = position.distance(position.max(view.min).min(view.max));
        let side = ((position.x - view.centre().x) / reach).clamp(-1.0, 1.0);
        ((1.0 - beyond / reach).max(0.0), side * EDGE_PAN)
    }

    fn follow_music(&mut self, sim: &Simulation) -> Result<(), AssetError> {
        let shown = [WorldId::OVERLAY, sim.active_world()].into_iter();
        let heard: BTreeSet<&Name> = shown
            .filter(|world| sim.is_running(*world))
            .filter_map(|world| sim.world(world).music.as_ref())
            .collect();
        let worlds = &sim.state.shared.worlds;
        self.music.retain(|name, voice| {
            let is_kept = worlds
                .iter()
                .any(|realm| realm.world.music.as_ref() == Some(name));
            match *voice {
                Some(voice) if !is_kept => self.mixer.stop(voice),
                Some(voice) if heard.contains(name) => self.mixer.resume(voice),
                Some(voice) => self.mixer.pause(voice),
                None => {}
            }
            is_kept
        });
        let mut result = Ok(());
        for name in heard {
            if !self.music.contains_key(name) {
                let looping = VoiceSettings::default().looping(true).group(Self::MUSIC);
                let sound = sim.assets().get::<Sound>(name);
                let voice = sound.map(|sound| self.mixer.play_with(&sound, looping));
                self.music
                    .insert(name.clone(), voice.as_ref().ok().copied());
                result = result.and(voice.map(drop));
            }
        }
        result
    }
}
