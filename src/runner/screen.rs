//! Showing a simulation on a display of any size, and getting input back.

use std::path::Path;
use std::time::{Duration, Instant};

use super::notice::Notice;
use super::stats::Tally;
use super::{Result, Runner};
use crate::display::{Display, Headless, Kind, Player};
use crate::game::{DebugView, Game, Simulation, View};
use crate::input::Event;
use crate::options::Fit;
use crate::render::Threads;

/// The most to which a window is enlarged at first.
const COMFORTABLE: [u32; 2] = [1024, 768];

pub(super) struct Screen<'a> {
    pub player: Player<Box<dyn Display>>,
    pub view: View,
    pub notice: Notice,
    pub fit: Fit,
    pub tally: Tally,
    runner: &'a Runner,
    /// The size that the game was made for.
    design: [u32; 2],
    /// The size that the game is given, and the size that this is scaled to.
    sizes: [[u32; 2]; 2],
    has_drawn: bool,
}

impl<'a> Screen<'a> {
    pub fn open(runner: &'a Runner, game: &Game, threads: Threads) -> Result<Self> {
        let (mut view, mut scene) = View::with_scene(game);
        view.set_debug(runner.debug.then(DebugView::default));
        let notice = Notice::new(&mut scene);
        let size = runner.rendering.output_size(&scene);
        let frame = runner.rendering.frame_on(scene, threads)?;
        let format = frame.viewport().format();
        let display = match runner.headless {
            true => Box::new(Headless::new(runner.screen.size.unwrap_or(size))),
            false => (runner.screen.open(game.name(), window_size(runner, size)))
                .map_err(|error| format!("{error}\nTo run without a display, add --headless."))?,
        };
        let mut player = Player::new(frame, display)?;
        if runner.headless {
            player.frame.set_format(format)?;
        }
        let mut screen = Self {
            player,
            view,
            notice,
            fit: runner.screen.fit.unwrap_or(Fit::Pixels),
            tally: Tally::default(),
            runner,
            design: game.size(),
            sizes: [game.size(); 2],
            has_drawn: false,
        };
        screen.follow_display()?;
        Ok(screen)
    }

    /// The size that the game has, if that is not its own.
    pub fn room(&self) -> Option<[u32; 2]> {
        Some(self.sizes[0]).filter(|size| *size != self.design)
    }

    /// Fits the scene to the display, after a change to either.
    pub fn follow_display(&mut self) -> Result {
        let room = self.runner.rendering.room(self.player.display.size());
        let fits = room[0] >= self.design[0] && room[1] >= self.design[1];
        let sizes = match self.fit {
            Fit::Pixels if fits => [self.design; 2],
            Fit::Pixels | Fit::Scale => [self.design, room],
            Fit::Resize => [room; 2],
        };
        if sizes != self.sizes {
            self.player.frame.scene_mut().fit(sizes[0], sizes[1])?;
            self.sizes = sizes;
        }
        Ok(())
    }

    /// Renders a frame at `fraction` of the last tick, with `status` over it.
    pub fn draw(&mut self, sim: &Simulation, fraction: f32, status: &str) -> Result {
        let (now, start) = (self.player.now(), Instant::now());
        let frame = &mut self.player.frame;
        self.view.show_between(sim, frame.scene_mut(), fraction);
        if !self.runner.headless {
            self.notice
                .show(frame.scene_mut(), self.sizes[0], status, now);
        }
        let showing = start.elapsed();
        self.runner.rendering.render(frame)?;
        // The first frame paints everything, and fills the caches.
        if !std::mem::replace(&mut self.has_drawn, true) || !self.runner.stats {
            return Ok(());
        }
        let share = frame.stats().painted as f64 / frame.scene().bounds().area() as f64;
        // The overlay would show the comparison as a flash.
        if self.tally.add_frame(start.elapsed(), share) && !frame.renderer().has_overlay() {
            let start = Instant::now();
            frame.renderer_mut().invalidate();
            frame.render()?;
            self.tally.full_frames.add(showing + start.elapsed());
        }
        Ok(())
    }

    /// Sends the display what it lacks, and sleeps until `deadline` or input. Gives the input, in
    /// the overlay's coordinates.
    pub fn wait(&mut self, deadline: Option<Duration>) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        if self.runner.headless {
            // The player would give the frame this display's format, and not that of `--format`.
            let timeout = deadline.map(|deadline| deadline.saturating_sub(self.player.now()));
            self.player.display.wait(timeout, &mut events)?;
            return Ok(events);
        }
        self.player.present()?;
        self.player.wait(deadline, &mut events)?;
        self.follow_display()?;
        let scene = self.player.frame.scene_mut();
        for event in &mut events {
            *event = event.map_position(|point| self.view.to_overlay(scene, point));
        }
        Ok(events)
    }

    /// Writes the last picture, of the game alone.
    pub fn capture(&mut self, sim: &Simulation, path: &Path) -> Result {
        let frame = &mut self.player.frame;
        self.view.show(sim, frame.scene_mut());
        self.notice.hide(frame.scene_mut());
        // Enlarging is left out, so that a window gives the picture that a headless run does.
        if self.runner.screen.size.is_none() {
            let size = self.runner.rendering.output_size(frame.scene());
            frame.set_screen(Some(size))?;
        }
        Ok(self.runner.rendering.capture(frame, path)?)
    }
}

/// A small game gets a window that is some whole number of times its `size`.
fn window_size(runner: &Runner, size: [u32; 2]) -> [u32; 2] {
    let screen = &runner.screen;
    if screen.display == Kind::None
        || screen.fit == Some(Fit::Resize)
        || runner.rendering.upscale > 1
    {
        return size;
    }
    let times = (COMFORTABLE[0] / size[0])
        .min(COMFORTABLE[1] / size[1])
        .max(1);
    size.map(|side| side * times)
}
