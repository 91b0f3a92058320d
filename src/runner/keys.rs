//! The keys that control the runner. They are function keys, so that they clash with no game; a
//! playback, which takes no input, has some more.

use super::Result;
use super::show::Show;
use crate::game::DebugView;
use crate::input::Key;
use crate::options::Fit;
use crate::replay::{Recorder, Save};

pub(super) const HELP: &str = "\
F1 keys, F2 debug view, F3 repaint overlay, F4 scaling
F5 quick save, F9 quick load
F6 pause, F7 slower, F8 faster, F12 one tick
F10 start or stop recording, F11 start or stop playback
To seek: Left, Right, PageUp, PageDown, Home, End";

impl Show<'_> {
    /// Does what a key is for, and says what came of it. Tells whether it is for anything.
    pub(super) fn press(&mut self, key: Key) -> Result<bool> {
        let playing = self.replay().is_some();
        let done = match key {
            Key::F(1) => Ok(HELP.into()),
            Key::F(2) => Ok(self.toggle_debug_view()),
            Key::F(3) => Ok(self.toggle_overlay()),
            Key::F(4) => self.next_fit(),
            Key::F(5) => self.quick_save(),
            Key::F(6..=9 | 11 | 12) if self.session.is_real_time() => {
                Ok("Not in a game with others".into())
            }
            Key::F(6) => Ok(self.toggle_pause()),
            Key::F(7) => Ok(self.shift(-1)),
            Key::F(8) => Ok(self.shift(1)),
            Key::F(9 | 10) if playing => Ok("Not during a playback".into()),
            Key::F(9) => self.quick_load(),
            Key::F(10) => self.toggle_recording(),
            Key::F(11) => self.toggle_playback(),
            Key::F(12) => {
                self.pace.clock.set_paused(true);
                self.say(String::new());
                return self.tick().map(|()| true);
            }
            _ if !playing => return Ok(false),
            Key::Space => Ok(self.toggle_pause()),
            Key::Escape => self.toggle_playback(),
            Key::Left => self.seek(-5),
            Key::Right => self.seek(5),
            Key::PageUp => self.seek(-60),
            Key::PageDown => self.seek(60),
            Key::Home => self.seek(i64::MIN),
            Key::End => self.seek(i64::MAX),
            _ => return Ok(false),
        };
        match done {
            Ok(notice) => self.say(notice),
            Err(error) => self.warn(&error),
        }
        Ok(true)
    }

    /// What stays on the screen while no notice does.
    pub(super) fn status(&self) -> String {
        let pause = self.pace.clock.is_paused().then(|| "Paused".into());
        let speed = (self.pace.speed() != 1.0).then(|| format!("×{}", self.pace.speed()));
        let rate = self.shown().tick_rate();
        let tape = match (self.replay(), self.deck.recorder()) {
            (Some(replay), _) => {
                let [at, end] =
                    [replay.position(), replay.recording().ticks()].map(|ticks| time(ticks, rate));
                Some(format!("Playback {at} / {end}"))
            }
            (None, Some(recorder)) => Some(format!("Recording {}", time(recorder.ticks(), rate))),
            (None, None) => None,
        };
        let parts: Vec<String> = [tape, speed, pause].into_iter().flatten().collect();
        parts.join("   ")
    }

    fn toggle_debug_view(&mut self) -> String {
        let on = self.screen.view.debug().is_none();
        self.screen.view.set_debug(on.then(DebugView::default));
        switched("Debug view", on)
    }

    fn toggle_overlay(&mut self) -> String {
        let renderer = self.screen.player.frame.renderer_mut();
        let on = !renderer.has_overlay();
        renderer.set_overlay(on);
        switched("Repaint overlay", on)
    }

    fn next_fit(&mut self) -> Result<String> {
        let (fit, name) = match self.screen.fit {
            Fit::Pixels => (Fit::Scale, "to fit"),
            Fit::Scale => (Fit::Resize, "off"),
            Fit::Resize => (Fit::Pixels, "whole multiples"),
        };
        self.screen.fit = fit;
        self.screen.follow_display()?;
        Ok(format!("Scaling: {name}"))
    }

    /// Like the others that give no words, it leaves them to the status.
    fn toggle_pause(&mut self) -> String {
        self.pace.clock.set_paused(!self.pace.clock.is_paused());
        String::new()
    }

    fn shift(&mut self, gears: i32) -> String {
        self.pace.shift(gears);
        String::new()
    }

    /// In a playback it saves what is shown, so that one can play on from there.
    fn quick_save(&mut self) -> Result<String> {
        let (files, sim) = (&self.runner.files, self.shown());
        let path = files.quick_save(sim.game());
        files.make_folder()?;
        Save::of(sim)?.write(&path)?;
        Ok(format!("Saved to {}", path.display()))
    }

    fn quick_load(&mut self) -> Result<String> {
        let game = self.session.sim().game();
        let path = self.runner.files.quick_save(game);
        if !path.exists() {
            return Ok("Nothing is saved yet: F5 saves".into());
        }
        let loaded = Save::open(&path)?.resume(game)?;
        *self
            .session
            .sim_mut()
            .ok_or("this game cannot be loaded into")? = loaded;
        self.session.set_threads(self.threads.clone());
        self.break_off();
        self.deck.jump(self.session.sim())?;
        Ok(format!("Loaded {}", path.display()))
    }

    fn toggle_recording(&mut self) -> Result<String> {
        let (files, sim) = (&self.runner.files, self.session.sim());
        if let Some(path) = self.deck.recorder().and_then(Recorder::path) {
            let notice = format!("Recorded to {}", path.display());
            self.deck.stop_recording(sim)?;
            return Ok(notice);
        }
        if !self.session.can_record() {
            return Ok("Only the host can record".into());
        }
        files.make_folder()?;
        self.deck
            .record(Recorder::create(sim, files.new_recording(sim.game()))?);
        Ok(String::new())
    }

    fn toggle_playback(&mut self) -> Result<String> {
        if self.session.replay().is_some() {
            self.closed = true;
        } else if self.deck.replay().is_some() {
            self.deck.stop_playback();
            self.end_playback();
            return Ok("Back in the game".into());
        } else if !self.deck.play_last(self.session.sim())? {
            return Ok("Nothing is recorded yet: F10 records".into());
        } else if let Some(replay) = self.deck.replay_mut() {
            replay.set_threads(self.threads.clone());
            self.pace.clock.set_paused(false);
            self.break_off();
        }
        Ok(String::new())
    }

    fn seek(&mut self, seconds: i64) -> Result<String> {
        if let Some(replay) = self.deck.replay_mut().or(self.session.replay_mut()) {
            let ticks = seconds.saturating_mul(replay.sim().tick_rate().into());
            replay.seek(replay.position().saturating_add_signed(ticks))?;
            // Going on would end the playback before anyone has seen its last picture.
            if replay.is_over() {
                self.pace.clock.set_paused(true);
            }
        }
        self.break_off();
        Ok(String::new())
    }
}

fn switched(what: &str, on: bool) -> String {
    format!("{what} {}", if on { "on" } else { "off" })
}

/// Minutes and seconds.
fn time(ticks: u64, tick_rate: u32) -> String {
    let seconds = ticks / u64::from(tick_rate);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
