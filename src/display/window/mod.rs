//! A desktop window, on minifb, which can only push the whole buffer.

mod keyboard;
mod polled;
#[cfg(target_os = "linux")]
mod x11;

use std::task::Waker;
use std::time::{Duration, Instant};
use std::{fmt, io};

use minifb::{ScaleMode, WindowOptions};

use self::keyboard::Keyboard;
use self::polled::Polled;
use super::{Display, DisplayError, Readiness};
use crate::geometry::Rect;
use crate::input::Event;
use crate::limits::clamp_size;
use crate::render::Viewport;

/// A way to wait for a window, and to follow its mouse.
trait Watch: fmt::Debug {
    /// Sleeps until something may have happened, and tells whether the waker was used.
    fn sleep(&mut self, timeout: Duration) -> io::Result<bool>;

    /// After one of minifb's updates: appends what the mouse did, and tells whether the picture
    /// may have been lost.
    fn read(&mut self, window: &mut minifb::Window, events: &mut Vec<Event>) -> bool;

    fn waker(&self) -> Waker;
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn watch(window: &minifb::Window) -> Box<dyn Watch> {
    #[cfg(target_os = "linux")]
    if let Some(connection) = x11::Connection::open(window) {
        return Box::new(connection);
    }
    Box::new(Polled::new())
}

/// A resizable desktop window with keyboard and mouse. It must stay on the thread that opened it.
#[derive(Debug)]
pub struct Window {
    // It refers to the window, so it is dropped first.
    watch: Box<dyn Watch>,
    window: minifb::Window,
    size: [u32; 2],
    keyboard: Keyboard,
    /// Input that has been read and not yet handed over.
    events: Vec<Event>,
    has_picture: bool,
    lost_in_push: bool,
}

impl Window {
    /// Opens one.
    ///
    /// # Errors
    /// If there is no desktop to open it on.
    pub fn open(title: &str, size: [u32; 2]) -> Result<Self, DisplayError> {
        let size = clamp_size(size);
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new(title, size[0] as usize, size[1] as usize, options)
            .map_err(|error| {
                DisplayError::Unavailable(format!(
                    "no window can be opened ({error}); is DISPLAY or WAYLAND_DISPLAY set?"
                ))
            })?;
        // Otherwise minifb sleeps inside each update.
        window.set_target_fps(0);
        Ok(Self {
            watch: watch(&window),
            keyboard: Keyboard::attach(&mut window),
            window,
            size,
            events: Vec::new(),
            has_picture: false,
            lost_in_push: false,
        })
    }

    /// Changes the title.
    pub fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    /// Turns the state after one of minifb's updates into events.
    fn read_input(&mut self) {
        self.keyboard.read(&mut self.window, &mut self.events);
        self.has_picture &= !self.watch.read(&mut self.window, &mut self.events);
        let size = <[usize; 2]>::from(self.window.get_size()).map(|side| side as u32);
        if !size.contains(&0) && clamp_size(size) != self.size {
            self.size = clamp_size(size);
            self.events.push(Event::Resized(self.size));
        }
        if !self.window.is_open() {
            self.events.push(Event::Quit);
        }
    }
}

impl Display for Window {
    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn present(&mut self, viewport: Viewport<'_>, _sections: &[Rect]) -> Result<(), DisplayError> {
        let failed =
            |cause: String| DisplayError::Failed(format!("the window cannot be drawn: {cause}"));
        let pixels = viewport
            .pixels()
            .ok_or_else(|| failed(format!("it does not take {}", viewport.format())))?;
        let [width, height] = viewport.size().map(|side| side as usize);
        self.window
            .update_with_buffer(pixels, width, height)
            .map_err(|error| failed(error.to_string()))?;
        self.has_picture = true;
        self.read_input();
        self.lost_in_push = !self.has_picture;
        Ok(())
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> Result<(), DisplayError> {
        let (started, had_picture) = (Instant::now(), self.has_picture);
        let timeout = timeout.unwrap_or(Duration::MAX);
        loop {
            // A picture that was lost while it was pushed is owed already.
            let is_owed = !self.events.is_empty() || std::mem::take(&mut self.lost_in_push);
            let woken = is_owed
                || self
                    .watch
                    .sleep(timeout.saturating_sub(started.elapsed()))
                    .map_err(|error| {
                        DisplayError::Failed(format!("cannot wait for the window: {error}"))
                    })?;
            self.window.update();
            self.read_input();
            if woken
                || started.elapsed() >= timeout
                || !self.events.is_empty()
                || had_picture != self.has_picture
            {
                events.append(&mut self.events);
                return Ok(());
            }
        }
    }

    fn waker(&self) -> Waker {
        self.watch.waker()
    }

    fn readiness(&mut self) -> Readiness {
        if self.has_picture {
            Readiness::Ready
        } else {
            Readiness::Blank
        }
    }
}
