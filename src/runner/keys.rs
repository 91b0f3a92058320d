//! The keys that control the runner. They are function keys, so that they clash with no game.

use super::Result;
use super::show::Show;
use crate::input::Key;
use crate::options::Fit;

pub(super) const HELP: &str = "\
F1 these keys
F3 repaint overlay, F4 scaling
F6 pause, F7 slower, F8 faster, F12 one tick";

impl Show<'_> {
    /// Does what a key is for. Tells whether it is for anything.
    pub(super) fn press(&mut self, key: Key) -> Result<bool> {
        let notice = match key {
            Key::F(1) => HELP.into(),
            Key::F(3) => self.toggle_overlay(),
            Key::F(4) => self.next_fit()?,
            Key::F(6..=8 | 12) if self.session.is_real_time() => "Not in a game with others".into(),
            Key::F(6) => {
                self.pace.clock.set_paused(!self.pace.clock.is_paused());
                String::new()
            }
            Key::F(number @ (7 | 8)) => {
                self.pace.shift(if number == 7 { -1 } else { 1 });
                format!("Speed ×{}", self.pace.speed())
            }
            Key::F(12) => {
                self.pace.clock.set_paused(true);
                self.tick()?;
                String::new()
            }
            _ => return Ok(false),
        };
        self.say(notice);
        Ok(true)
    }

    fn toggle_overlay(&mut self) -> String {
        let renderer = self.screen.player.frame.renderer_mut();
        let on = !renderer.has_overlay();
        renderer.set_overlay(on);
        format!("Repaint overlay {}", if on { "on" } else { "off" })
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
}
