//! The game's sound. The device is opened for the first sound, so a silent game needs none.

use crate::audio::Mixer;
use crate::game::{AssetError, Cue, PlayerId, Simulation, Soundtrack, WorldId};

pub(super) struct Speakers {
    muted: bool,
    soundtrack: Option<Soundtrack>,
    /// The first bad sound. It may be cued in every tick, and is reported once.
    pub fault: Option<AssetError>,
}

impl Speakers {
    pub fn new(muted: bool) -> Self {
        Self {
            muted,
            soundtrack: None,
            fault: None,
        }
    }

    /// Plays what a tick asks for, as `viewer` hears it.
    pub fn follow(&mut self, sim: &Simulation, cues: &[Cue], viewer: PlayerId) {
        let has_music = || {
            [WorldId::OVERLAY, sim.active_world()]
                .iter()
                .any(|id| sim.world(*id).music.is_some())
        };
        if self.soundtrack.is_none() && (!cues.is_empty() || has_music()) {
            // A silent run still finds out about a bad sound.
            let mixer = if self.muted {
                Mixer::silent()
            } else {
                Mixer::open()
            };
            self.soundtrack = Some(Soundtrack::new(mixer));
        }
        let Some(soundtrack) = &mut self.soundtrack else {
            return;
        };
        soundtrack.set_viewer(viewer);
        if let Err(error) = soundtrack.follow(sim, cues)
            && self.fault.is_none()
        {
            log::warn!("{error}");
            self.fault = Some(error);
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
