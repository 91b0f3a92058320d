//! Starting, changing and ending voices.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use super::bus::{Bus, SharedBus};
use super::output::{Output, Speaker};
use super::voice::{Track, usable_volume};
use super::{Group, MAX_SAMPLES, MAX_VOICES, RATE, Sound, Voice, VoiceSettings, limiter};

/// What a listener is told about a voice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// It was made.
    Started,
    /// It, its group or the mixer was paused.
    Paused,
    /// None of those is paused any longer.
    Resumed,
    /// It was sent back to its start, by a call or by the cap on copies.
    Restarted,
    /// It has looped, once or more.
    Looped,
    /// It was ended early.
    Stopped,
    /// It reached its end.
    Finished,
}

/// The controls of a group, or of the whole mix.
#[derive(Clone, Copy)]
struct Fader {
    volume: f32,
    paused: bool,
}

impl Default for Fader {
    fn default() -> Self {
        Self {
            volume: 1.0,
            paused: false,
        }
    }
}

struct Listener {
    only: Option<Voice>,
    call: Box<dyn FnMut(Voice, Change) + Send>,
}

type Changes = Vec<(Voice, Change)>;

/// Plays sounds together, in stereo at [`RATE`]. A limiter keeps the sum from clipping.
///
/// Call [`Self::update`] about once a frame, so that listeners hear of voices that end.
pub struct Mixer {
    bus: SharedBus,
    output: Output,
    master: Fader,
    groups: BTreeMap<Group, Fader>,
    listeners: Vec<Listener>,
    voices_made: u64,
    /// Time that has passed and makes less than a frame, in billionths of one.
    remainder: u128,
}

impl Mixer {
    /// The frames by which the limiter delays the mix.
    pub const DELAY: usize = limiter::WINDOW - 1;

    /// A mixer that plays on the default sound device, from that device's own thread. If there is
    /// none, or it goes away, the mixer logs one warning and carries on as [`Self::silent`].
    pub fn open() -> Self {
        let mut mixer = Self::silent();
        match Speaker::open(&mixer.bus) {
            Ok(speaker) => mixer.output = Output::Speaker(speaker),
            Err(cause) => mixer.fall_silent(&cause),
        }
        mixer
    }

    /// A mixer that no one hears. Its voices move on and end as [`Self::update`] passes the time.
    pub fn silent() -> Self {
        Self::new(Output::Silent)
    }

    /// A mixer whose time passes only in [`Self::mix`]: for tests, files and hosts with their own
    /// output.
    pub fn offline() -> Self {
        Self::new(Output::Offline)
    }

    fn new(output: Output) -> Self {
        Self {
            bus: SharedBus::default(),
            output,
            master: Fader::default(),
            groups: BTreeMap::new(),
            listeners: Vec::new(),
            voices_made: 0,
            remainder: 0,
        }
    }

    /// Whether a sound device is playing the mix.
    pub fn has_speaker(&self) -> bool {
        matches!(self.output, Output::Speaker(_))
    }

    /// Plays a sound once.
    pub fn play(&mut self, sound: &Sound) -> Voice {
        self.play_with(sound, VoiceSettings::default())
    }

    /// Plays a sound. At the cap on its copies, this restarts the oldest and returns that. At
    /// [`MAX_VOICES`], it stops the oldest voice, sparing loops if it can.
    pub fn play_with(&mut self, sound: &Sound, settings: VoiceSettings) -> Voice {
        self.voices_made += 1;
        let voice = Voice(self.voices_made);
        self.change(|bus, changes| {
            let mut copies = bus.tracks.iter().enumerate().filter(|(_, track)| {
                track.sound.is(sound) && track.settings.group == settings.group
            });
            if let Some((oldest, _)) = copies.next()
                && 1 + copies.count() >= settings.max_copies
            {
                bus.tracks[oldest].settings = settings;
                return restart(bus, oldest, changes);
            }
            if bus.tracks.len() >= MAX_VOICES {
                let oldest = bus.tracks.iter().position(|track| !track.settings.looping);
                changes.push((bus.remove(oldest.unwrap_or(0)).voice, Change::Stopped));
            }
            bus.tracks.push(Track::new(voice, sound.clone(), settings));
            changes.push((voice, Change::Started));
            voice
        })
    }

    /// Holds a voice where it is.
    pub fn pause(&mut self, voice: Voice) {
        self.edit(voice, |track| track.paused = true);
    }

    /// Lets a voice go on, once its group and the mixer are not paused either.
    pub fn resume(&mut self, voice: Voice) {
        self.edit(voice, |track| track.paused = false);
    }

    /// Sends a voice back to its start, and resumes it.
    pub fn restart(&mut self, voice: Voice) {
        self.change(|bus, changes| {
            let index = bus.tracks.iter().position(|track| track.voice == voice);
            index.map(|index| restart(bus, index, changes))
        });
    }

    /// Ends a voice.
    pub fn stop(&mut self, voice: Voice) {
        self.stop_where(|track| track.voice == voice);
    }

    /// Sets a voice's volume, from 0 to 4.
    pub fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.adjust(voice, |settings| settings.volume(volume));
    }

    /// Sets whether a voice starts again when it ends.
    pub fn set_looping(&mut self, voice: Voice, looping: bool) {
        self.adjust(voice, |settings| settings.looping(looping));
    }

    /// Changes any of a voice's settings: `mixer.adjust(engine, |now| now.speed(1.5))`.
    pub fn adjust(&mut self, voice: Voice, adjust: impl FnOnce(VoiceSettings) -> VoiceSettings) {
        // The caller's code runs outside the lock, so that it cannot hold up the speaker.
        if let Some(settings) = self.read(voice, |track| track.settings).map(adjust) {
            self.edit(voice, |track| track.settings = settings);
        }
    }

    /// Whether a voice has neither ended nor been paused in any way.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.read(voice, |track| !track.halted) == Some(true)
    }

    /// How far into its sound a voice is, unless it has ended.
    pub fn position(&self, voice: Voice) -> Option<Duration> {
        self.read(voice, |track| track.sound.time_at(track.place))
    }

    /// The voices of a group that have not ended, oldest first.
    pub fn voices(&self, group: Group) -> Vec<Voice> {
        let bus = self.bus.lock();
        let live = bus.tracks.iter().filter(|track| !track.has_ended());
        let members = live.filter(|track| track.settings.group == group);
        members.map(|track| track.voice).collect()
    }

    /// Pauses or resumes a group, with any voices that join it later.
    pub fn set_group_paused(&mut self, group: Group, paused: bool) {
        self.groups.entry(group).or_default().paused = paused;
        self.settle();
    }

    /// Sets a volume from 0 to 4 that multiplies those of a group's voices.
    pub fn set_group_volume(&mut self, group: Group, volume: f32) {
        self.groups.entry(group).or_default().volume = usable_volume(volume);
        self.settle();
    }

    /// Ends the voices of a group.
    pub fn stop_group(&mut self, group: Group) {
        self.stop_where(|track| track.settings.group == group);
    }

    /// Pauses or resumes the whole mix.
    pub fn set_paused(&mut self, paused: bool) {
        self.master.paused = paused;
        self.settle();
    }

    /// Sets a volume from 0 to 4 that multiplies all others.
    pub fn set_master_volume(&mut self, volume: f32) {
        self.master.volume = usable_volume(volume);
        self.settle();
    }

    /// Ends every voice.
    pub fn stop_all(&mut self) {
        self.stop_where(|_| true);
    }

    /// Tells `listener` what happens to every voice. Listeners run within the mixer's own methods,
    /// and never on the speaker's thread.
    pub fn listen(&mut self, listener: impl FnMut(Voice, Change) + Send + 'static) {
        let call = Box::new(listener);
        self.listeners.push(Listener { only: None, call });
    }

    /// Tells `listener` what happens to one voice, and drops it when that ends.
    pub fn listen_to(&mut self, voice: Voice, mut listener: impl FnMut(Change) + Send + 'static) {
        if self
            .bus
            .lock()
            .tracks
            .iter()
            .any(|track| track.voice == voice)
        {
            self.listeners.push(Listener {
                only: Some(voice),
                call: Box::new(move |_, change| listener(change)),
            });
        }
    }

    /// Tells the listeners of voices that have looped or ended. If the mixer is silent, `elapsed`
    /// first passes for its voices, so that a program behaves alike with and without a speaker.
    pub fn update(&mut self, elapsed: Duration) {
        if let Output::Speaker(speaker) = &self.output
            && let Some(cause) = speaker.fault()
        {
            self.fall_silent(&cause);
        }
        if let Output::Silent = self.output {
            let frames = self.frames_in(elapsed);
            for track in &mut self.bus.lock().tracks {
                track.skip(frames);
            }
        }
        self.settle();
    }

    /// Mixes the next stretch of time, up to the longest that a sound can be. What is taken here
    /// does not reach a speaker.
    pub fn mix(&mut self, time: Duration) -> Sound {
        let frames = self.frames_in(time).min(MAX_SAMPLES as u64 / 2);
        let mut mix = vec![[0.0; 2]; frames as usize];
        self.mix_into(&mut mix);
        Sound::new(RATE, 2, mix.into_flattened())
    }

    /// Like [`Self::mix`], into the caller's left and right samples.
    pub fn mix_into(&mut self, frames: &mut [[f32; 2]]) {
        self.bus.lock().fill(frames);
        self.settle();
    }

    fn fall_silent(&mut self, cause: &str) {
        log::warn!("there will be no sound: {cause}");
        self.output = Output::Silent;
    }

    fn frames_in(&mut self, time: Duration) -> u64 {
        const BILLION: u128 = 1_000_000_000;
        let owed = self.remainder + time.as_nanos() * u128::from(RATE);
        self.remainder = owed % BILLION;
        u64::try_from(owed / BILLION).unwrap_or(u64::MAX)
    }

    fn read<T>(&self, voice: Voice, read: impl FnOnce(&Track) -> T) -> Option<T> {
        let bus = self.bus.lock();
        let track = bus.tracks.iter().find(|track| track.voice == voice);
        track.filter(|track| !track.has_ended()).map(read)
    }

    fn edit(&mut self, voice: Voice, edit: impl FnOnce(&mut Track)) {
        self.change(|bus, _| {
            bus.tracks
                .iter_mut()
                .find(|track| track.voice == voice)
                .map(edit)
        });
    }

    fn stop_where(&mut self, chosen: impl Fn(&Track) -> bool) {
        self.change(|bus, changes| remove_where(bus, chosen, Change::Stopped, changes));
    }

    fn settle(&mut self) {
        self.change(|_, _| ());
    }

    /// Makes a change under the lock, and then tells the listeners all that has happened.
    fn change<T>(&mut self, change: impl FnOnce(&mut Bus, &mut Changes) -> T) -> T {
        let mut changes = Changes::new();
        let mut bus = self.bus.lock();
        for track in &mut bus.tracks {
            if std::mem::take(&mut track.looped) {
                changes.push((track.voice, Change::Looped));
            }
        }
        remove_where(&mut bus, Track::has_ended, Change::Finished, &mut changes);
        let result = change(&mut bus, &mut changes);
        for track in &mut bus.tracks {
            let group = self.groups.get(&track.settings.group);
            let (group, master) = (group.copied().unwrap_or_default(), self.master);
            let was_halted = track.halted;
            track.follow(group.volume * master.volume, group.paused || master.paused);
            match (was_halted, track.halted) {
                (false, true) => changes.push((track.voice, Change::Paused)),
                (true, false) => changes.push((track.voice, Change::Resumed)),
                _ => {}
            }
        }
        drop(bus);
        for (voice, change) in changes {
            self.announce(voice, change);
        }
        result
    }

    fn announce(&mut self, voice: Voice, change: Change) {
        let is_last = matches!(change, Change::Stopped | Change::Finished);
        self.listeners.retain_mut(|listener| {
            if listener.only.is_none_or(|only| only == voice) {
                (listener.call)(voice, change);
            }
            !(is_last && listener.only == Some(voice))
        });
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Mixer")
            .field("has_speaker", &self.has_speaker())
            .finish_non_exhaustive()
    }
}

/// Rewinds a voice, which makes it the newest.
fn restart(bus: &mut Bus, index: usize, changes: &mut Changes) -> Voice {
    let voice = bus.tracks[index].voice;
    bus.tracks[index].rewind();
    bus.tracks[index..].rotate_left(1);
    changes.push((voice, Change::Restarted));
    voice
}

fn remove_where(
    bus: &mut Bus,
    chosen: impl Fn(&Track) -> bool,
    why: Change,
    changes: &mut Changes,
) {
    while let Some(index) = bus.tracks.iter().position(&chosen) {
        changes.push((bus.remove(index).voice, why));
    }
}
