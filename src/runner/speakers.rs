//! The game's sound. The device is opened for the first sound, so a silent game needs none.

use crate::audio::Mixer;
use crate::game::{Cue, Simulation, Soundtrack, WorldId};

pub(super) struct Speakers {
    muted: bool,
    soundtrack: Option<Soundtrack>,
    /// Whether a bad sound has been reported. It may be cued in every tick.
    has_warned: bool,
}

impl Speakers {
    pub fn new(muted: bool) -> Self {
        Self {
            muted,
            soundtrack: None,
            has_warned: false,
        }
    }

    /// Plays what a tick asks for.
    pub fn follow(&mut self, sim: &Simulation, cues: &[Cue]) {
        let has_music = || {
            [WorldId::OVERLAY, sim.active_world()]
                .iter()
                .any(|id| sim.world(*id).music.is_some())
        };
        if !self.muted && self.soundtrack.is_none() && (!cues.is_empty() || has_music()) {
            self.soundtrack = Some(Soundtrack::new(Mixer::open()));
        }
        if let Some(soundtrack) = &mut self.soundtrack
            && let Err(error) = soundtrack.follow(sim, cues)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            log::warn!("{error}");
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        if let Some(soundtrack) = &mut self.soundtrack {
            soundtrack.mixer().set_paused(paused);
        }
    }

    /// Ends what is playing. Music starts again with the next tick.
    pub fn stop(&mut self) {
        self.soundtrack.iter_mut().for_each(Soundtrack::stop);
    }
}
