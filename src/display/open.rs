//! Choosing and opening a display by name.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::{Calibration, Display, DisplayError, Headless};

/// Opens a display with the default [`Options`]. A window gets `title` and `size`; a Linux screen
/// has a size of its own.
///
/// ```no_run
/// use repaint::display::{self, Kind};
///
/// let first_that_works = display::open(Kind::Auto, "Kiosk", [800, 480])?;
/// let named = display::open("fbdev".parse()?, "Kiosk", [800, 480])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`DisplayError::Unavailable`], which says why and what to do.
pub fn open(kind: Kind, title: &str, size: [u32; 2]) -> Result<Box<dyn Display>, DisplayError> {
    Options::default().open(kind, title, size)
}

/// A kind of display that [`open`] knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The first of a window, DRM and fbdev that works.
    #[default]
    Auto,
    /// A desktop window.
    Window,
    /// A Linux screen, through DRM/KMS.
    Drm,
    /// A Linux screen, through a framebuffer device.
    Fbdev,
    /// No screen: [`Headless`].
    None,
}

impl Kind {
    /// Every kind, whether or not this build has it.
    pub const ALL: [Self; 5] = [Self::Auto, Self::Window, Self::Drm, Self::Fbdev, Self::None];
}

/// The name that [`FromStr`] takes, such as `drm`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Text that names no kind of display.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a display; the displays are {names}", names = Kind::ALL.map(|kind| kind.to_string()).join(", "))]
pub struct ParseKindError(String);

impl FromStr for Kind {
    type Err = ParseKindError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = |kind: &Self| kind.to_string().eq_ignore_ascii_case(name);
        let known = Self::ALL.into_iter().find(named);
        known.ok_or_else(|| ParseKindError(name.into()))
    }
}

/// How frames reach a DRM screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Buffering {
    /// `Single` where pixels travel over a link (SPI, USB, a virtual machine), otherwise `Double`.
    #[default]
    Auto,
    /// One buffer, whose dirty rectangles are reported to the driver.
    Single,
    /// Two buffers and page flips, so that nothing tears.
    Double,
}

/// Settings for Linux screens. A window ignores them.
///
/// ```no_run
/// use repaint::display::{Kind, Options};
///
/// let mut options = Options::default();
/// options.device = Some("/dev/fb1".into());
/// options.blank_after = Some(std::time::Duration::from_secs(300));
/// let display = options.open(Kind::Fbdev, "Kiosk", [320, 240])?;
/// # Ok::<(), repaint::DisplayError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Such as `/dev/dri/card1` or `/dev/fb1`. By default, the first that has a screen.
    pub device: Option<PathBuf>,
    /// A DRM connector, such as `HDMI-A-1`. By default, the first that has a screen.
    pub connector: Option<String>,
    /// The size of a DRM mode. By default, the one that the screen prefers.
    pub mode: Option<[u32; 2]>,
    /// How frames reach a DRM screen.
    pub buffering: Buffering,
    /// The event devices to read. By default, all that are in `/dev/input`.
    pub inputs: Option<Vec<PathBuf>>,
    /// Applied to touches.
    pub calibration: Calibration,
    /// Turns the screen off after this long without input. By default, never.
    pub blank_after: Option<Duration>,
    /// A folder in `/sys/class/backlight`. By default, the first.
    pub backlight: Option<PathBuf>,
    /// Whether an arrow follows the mouse once it has moved. By default it does.
    pub cursor: bool,
    /// Whether Ctrl+C quits and Ctrl+Alt+F1 to F12 switch consoles. By default they do.
    pub shortcuts: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            device: None,
            connector: None,
            mode: None,
            buffering: Buffering::Auto,
            inputs: None,
            calibration: Calibration::default(),
            blank_after: None,
            backlight: None,
            cursor: true,
            shortcuts: true,
        }
    }
}

impl Options {
    /// Like [`open`], with these settings. With a [device](Self::device), [`Kind::Auto`] tries no
    /// window.
    ///
    /// # Errors
    /// [`DisplayError::Unavailable`], which says why and what to do.
    pub fn open(
        &self,
        kind: Kind,
        title: &str,
        size: [u32; 2],
    ) -> Result<Box<dyn Display>, DisplayError> {
        match kind {
            Kind::Auto => self.open_first(title, size),
            Kind::None => Ok(Box::new(Headless::new(size))),
            #[cfg(feature = "window")]
            Kind::Window => Ok(Box::new(super::Window::open(title, size)?)),
            #[cfg(not(feature = "window"))]
            Kind::Window => Err(DisplayError::Unavailable(
                "this build has no windows: it needs the feature `window`".into(),
            )),
            #[cfg(all(feature = "linux-displays", target_os = "linux"))]
            Kind::Drm | Kind::Fbdev => Ok(Box::new(super::linux::Screen::open(kind, self)?)),
            #[cfg(not(all(feature = "linux-displays", target_os = "linux")))]
            Kind::Drm | Kind::Fbdev => Err(DisplayError::Unavailable(format!(
                "this build has no {kind}: it needs Linux and the feature `linux-displays`"
            ))),
        }
    }

    fn open_first(&self, title: &str, size: [u32; 2]) -> Result<Box<dyn Display>, DisplayError> {
        let mut causes = String::from("no display can be opened:");
        let window = self.device.is_none().then_some(Kind::Window);
        for kind in window.into_iter().chain([Kind::Drm, Kind::Fbdev]) {
            match self.open(kind, title, size) {
                Ok(display) => return Ok(display),
                Err(error) => causes += &format!("\n  {kind}: {error}"),
            }
        }
        Err(DisplayError::Unavailable(causes))
    }
}
