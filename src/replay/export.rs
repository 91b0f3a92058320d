//! A run of a game as an animated PNG.

use std::fmt;
use std::path::Path;

use super::film::{Film, PARTS};
use super::{Fault, Replay, ReplayError};
use crate::frame::Frame;
use crate::game::{Simulation, View};
use crate::image::replace_file;

/// Browsers slow down frames that are much shorter.
const MAX_FPS: u32 = 60;

/// Makes an animated PNG. Each frame stores only the pixels that changed, and a frame in which
/// none did makes the one before it last longer. [`Replay::export`] is the short way.
pub struct Export {
    /// In [`PARTS`], like the times.
    interval: f64,
    now: f64,
    next_frame: f64,
    film: Option<Film>,
}

impl Export {
    /// One of at most `fps` frames a second, and no more than 60.
    pub fn new(fps: u32) -> Self {
        Self {
            interval: f64::from(PARTS) / f64::from(fps.clamp(1, MAX_FPS)),
            now: 0.0,
            next_frame: 0.0,
            film: None,
        }
    }

    /// Adds a state, for as long as a tick lasts. If a frame is due, `view` shows it in `frame`,
    /// whose updated sections are pulled.
    ///
    /// # Errors
    /// If the frame cannot be rendered, or its size has changed.
    pub fn add(
        &mut self,
        sim: &Simulation,
        view: &mut View,
        frame: &mut Frame,
    ) -> Result<(), ReplayError> {
        if self.now.round() >= self.next_frame.round() {
            self.shoot(sim, view, frame)?;
            self.next_frame = (self.next_frame + self.interval).max(self.now);
        }
        self.now += f64::from(PARTS) / f64::from(sim.tick_rate());
        Ok(())
    }

    /// Ends on `sim`, whether or not a frame is due, and writes the file.
    ///
    /// # Errors
    /// As for [`Self::add`], or if the file cannot be written. An existing one is then left as it was.
    pub fn finish(
        mut self,
        sim: &Simulation,
        view: &mut View,
        frame: &mut Frame,
        path: impl AsRef<Path>,
    ) -> Result<(), ReplayError> {
        let path = path.as_ref();
        let end = (self.now + self.interval).round() as u64;
        self.shoot(sim, view, frame)?;
        let bytes = self
            .film
            .expect("a frame has been shot")
            .finish(end)
            .map_err(failed)?;
        replace_file(path, &bytes).map_err(|error| Fault::Write(error.kind()).in_file(Some(path)))
    }

    fn shoot(&mut self, sim: &Simulation, view: &mut View, frame: &mut Frame) -> Result<(), Fault> {
        view.show(sim, frame.scene_mut());
        frame.render().map_err(failed)?;
        let (sections, viewport) = (frame.pull_updated_sections(), frame.viewport());
        match &mut self.film {
            None => self.film = Some(Film::start(viewport).map_err(failed)?),
            Some(film) if film.area != viewport.area() => {
                return Err(failed("its size has changed"));
            }
            Some(film) => film
                .update(viewport, &sections, self.now.round() as u64)
                .map_err(failed)?,
        }
        Ok(())
    }
}

impl Replay {
    /// Plays on to the end, and writes that as an animated PNG of the game's size.
    ///
    /// # Errors
    /// As for [`Self::step`] and [`Export::finish`].
    pub fn export(&mut self, path: impl AsRef<Path>, fps: u32) -> Result<(), ReplayError> {
        let (mut view, scene) = View::with_scene(self.sim().game());
        let (mut frame, mut export) = (Frame::new(scene), Export::new(fps));
        while !self.is_over() {
            export.add(self.sim(), &mut view, &mut frame)?;
            self.step()?;
        }
        export.finish(self.sim(), &mut view, &mut frame, path)
    }
}

fn failed(cause: impl ToString) -> Fault {
    Fault::Export(cause.to_string())
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frames = self.film.as_ref().map_or(0, |film| film.frames + 1);
        f.debug_struct("Export")
            .field("frames", &frames)
            .finish_non_exhaustive()
    }
}
