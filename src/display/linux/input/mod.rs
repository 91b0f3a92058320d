//! Touch screens, mice and keyboards, through evdev.

mod keyboard;
mod mouse;
mod source;
mod touch;

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;

use glam::{IVec2, UVec2, Vec2};

use self::keyboard::Keyboard;
pub use self::keyboard::Shortcut;
use self::mouse::Mouse;
use self::source::Source;
use super::console::Console;
use super::device;
use crate::display::{Calibration, Options};
use crate::input::Event;

/// Every input device that is plugged in.
pub struct Inputs {
    sources: Vec<Source>,
    chosen: Option<Vec<PathBuf>>,
    seat: Seat,
    shows_cursor: bool,
}

/// What the devices share.
struct Seat {
    size: Vec2,
    calibration: Calibration,
    mouse: Mouse,
    keyboard: Keyboard,
    /// The id of the last finger to come down.
    last_finger: u32,
}

impl Seat {
    fn new(options: &Options, size: [u32; 2], console: Option<&Console>) -> Self {
        let size = UVec2::from(size).as_vec2();
        Self {
            size,
            calibration: options.calibration,
            mouse: Mouse::at((size / 2.0).floor()),
            keyboard: Keyboard::new(console, options.shortcuts),
            last_finger: 0,
        }
    }

    /// The nearest position that is on the screen.
    fn clamp(&self, position: Vec2) -> Vec2 {
        position.min(self.size.map(f32::next_down)).max(Vec2::ZERO)
    }
}

impl Inputs {
    /// With no device open yet.
    pub fn new(options: &Options, size: [u32; 2], console: Option<&Console>) -> Self {
        Self {
            sources: Vec::new(),
            chosen: options.inputs.clone(),
            seat: Seat::new(options, size, console),
            shows_cursor: options.cursor,
        }
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        self.seat.size = UVec2::from(size).as_vec2();
        self.seat.mouse.position = self.seat.clamp(self.seat.mouse.position);
    }

    /// Opens the devices that are new, and says why any could not be.
    pub fn scan(&mut self) -> Vec<String> {
        let paths = self
            .chosen
            .clone()
            .unwrap_or_else(|| device::list("/dev/input", "event"));
        let mut causes = Vec::new();
        for path in paths {
            if self.sources.iter().all(|source| source.path != path) {
                match Source::open(&path) {
                    Ok(source) => self.sources.extend(source),
                    Err(error) => causes.push(device::explain(&path, "input", &error)),
                }
            }
        }
        causes
    }

    /// Closes every device, letting go of whatever is held.
    pub fn close(&mut self, events: &mut Vec<Event>) {
        for mut source in self.sources.drain(..) {
            source.let_go(&mut self.seat, events);
        }
    }

    pub fn sources(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.sources.iter().map(Source::as_fd)
    }

    /// Appends what has happened, without blocking, and closes the devices that have gone.
    pub fn read(&mut self, events: &mut Vec<Event>) -> Option<Shortcut> {
        self.sources
            .retain_mut(|source| match source.read(&mut self.seat, events) {
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => {
                    log::info!("{} is gone: {error}", source.path.display());
                    source.let_go(&mut self.seat, events);
                    false
                }
                _ => true,
            });
        self.seat.keyboard.shortcut.take()
    }

    /// Where the arrow belongs, if it is to be seen.
    pub fn cursor(&self) -> Option<IVec2> {
        let mouse = &self.seat.mouse;
        (self.shows_cursor && mouse.in_use).then(|| mouse.position.as_ivec2())
    }
}
