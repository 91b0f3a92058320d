//! Showing a frame's sections on a screen, and getting input back.
//!
//! [`open`] gives a window or a Linux screen, and a [`Player`] drives it. Anything else becomes a
//! display by implementing [`Display`].

#[cfg(all(
    any(feature = "linux-displays", feature = "window"),
    target_os = "linux"
))]
mod bell;
mod calibration;
mod epaper;
#[cfg(any(
    feature = "window",
    all(feature = "linux-displays", target_os = "linux")
))]
mod held;
#[cfg(all(feature = "linux-displays", target_os = "linux"))]
mod linux;
mod open;
#[cfg(feature = "embedded-graphics")]
mod panel;
mod player;
mod signal;
#[cfg(feature = "window")]
mod window;

use std::task::Waker;
use std::time::Duration;

pub use self::calibration::{Calibration, ParseCalibrationError};
pub use self::epaper::{EPaper, EPaperDriver, Refresh, RefreshPolicy};
pub use self::open::{Buffering, Kind, Options, ParseKindError, open};
#[cfg(feature = "embedded-graphics")]
pub use self::panel::Panel;
pub use self::player::Player;
pub use self::signal::{Headless, InputSender};
#[cfg(feature = "window")]
pub use self::window::Window;
use crate::damage::Transport;
use crate::geometry::Rect;
use crate::input::Event;
use crate::render::{Format, TargetError, Viewport};

/// A display that cannot be opened or written to.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DisplayError {
    /// It cannot be used. The message says why, and what to do.
    #[error("{0}")]
    Unavailable(String),
    /// It was open, and has failed.
    #[error("{0}")]
    Failed(String),
    /// The frame cannot be rendered for it.
    #[error(transparent)]
    Target(#[from] TargetError),
}

/// Somewhere to show frames. A [`Player`] drives one.
pub trait Display {
    /// Its size in pixels. After a change, [`Self::wait`] gives [`Event::Resized`].
    fn size(&self) -> [u32; 2];

    /// Shows `sections` of the viewport, which has its size and format.
    ///
    /// # Errors
    /// If the device has failed for good. The sections then stay pending.
    fn present(&mut self, viewport: Viewport<'_>, sections: &[Rect]) -> Result<(), DisplayError>;

    /// Sleeps until there is input, the timeout passes or its waker is used, and appends what
    /// happened to `events`. It may return early with nothing.
    ///
    /// # Errors
    /// If the device has failed for good.
    fn wait(
        &mut self,
        timeout: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> Result<(), DisplayError>;

    /// Lets another thread end a [`Self::wait`], now or the next one.
    fn waker(&self) -> Waker;

    /// The format in which it wants its pixels.
    fn format(&self) -> Format {
        Format::NATIVE
    }

    /// How it wants its sections.
    fn transport(&self) -> Transport {
        Transport::new()
    }

    /// What it can take now. A display that stops being [`Readiness::Busy`] ends its wait.
    fn readiness(&mut self) -> Readiness {
        Readiness::Ready
    }

    /// Turns the screen off, until input comes or this turns it on again.
    ///
    /// # Errors
    /// If it cannot be turned off. Only Linux screens can.
    fn set_blanked(&mut self, _blanked: bool) -> Result<(), DisplayError> {
        Err(DisplayError::Unavailable(
            "this display cannot be blanked".into(),
        ))
    }

    /// Sets the backlight, from 0 to 1.
    ///
    /// # Errors
    /// If there is none, or no permission to set it.
    fn set_brightness(&mut self, _brightness: f32) -> Result<(), DisplayError> {
        Err(DisplayError::Unavailable(
            "this display has no backlight".into(),
        ))
    }
}

/// What a display can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    /// Whatever has changed.
    Ready,
    /// Whatever has changed, and a call even if nothing has: it has something of its own to
    /// redraw, such as the mouse's arrow.
    Eager,
    /// Nothing for now. Changes pile up, and come as one set of sections later.
    Busy,
    /// It has lost its picture, and needs all of it. It says so until it has been presented to.
    Blank,
}

impl<D: Display + ?Sized> Display for Box<D> {
    fn size(&self) -> [u32; 2] {
        (**self).size()
    }

    fn present(&mut self, viewport: Viewport<'_>, sections: &[Rect]) -> Result<(), DisplayError> {
        (**self).present(viewport, sections)
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> Result<(), DisplayError> {
        (**self).wait(timeout, events)
    }

    fn waker(&self) -> Waker {
        (**self).waker()
    }

    fn format(&self) -> Format {
        (**self).format()
    }

    fn transport(&self) -> Transport {
        (**self).transport()
    }

    fn readiness(&mut self) -> Readiness {
        (**self).readiness()
    }

    fn set_blanked(&mut self, blanked: bool) -> Result<(), DisplayError> {
        (**self).set_blanked(blanked)
    }

    fn set_brightness(&mut self, brightness: f32) -> Result<(), DisplayError> {
        (**self).set_brightness(brightness)
    }
}
