//! The options that say which display to use, and how a scene meets its size.

use std::path::PathBuf;
use std::time::Duration;

use crate::display::{Calibration, Display, DisplayError, Kind, Options};

/// `--display`, `--screen`, `--fit` and the settings of Linux screens.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Display", about = None, long_about = None)]
#[non_exhaustive]
pub struct ScreenOptions {
    /// window, drm, fbdev or none [default: the first real one that works]
    #[arg(long, value_name = "KIND", default_value_t, hide_default_value = true)]
    pub display: Kind,
    /// The size of the window or the DRM mode [default: the scene's, or the screen's own]
    #[arg(long, visible_alias = "screen", value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// How the scene meets a screen of another size [default: scale, or pixels for a game]
    #[arg(long, value_enum)]
    pub fit: Option<Fit>,
    /// Such as /dev/dri/card1 or /dev/fb1 [default: the first that has a screen]
    #[arg(long, value_name = "FILE")]
    device: Option<PathBuf>,
    /// A DRM connector, such as HDMI-A-1
    #[arg(long, value_name = "NAME")]
    connector: Option<String>,
    /// Read only this event device; repeat it for more [default: all of /dev/input]
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// Corrects touches: the six numbers of libinput's calibration matrix
    #[arg(long, value_name = "MATRIX", allow_hyphen_values = true)]
    calibration: Option<Calibration>,
    /// Turn the screen off after this long without input
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    blank_after: Option<u32>,
    /// Show no arrow for the mouse on DRM and fbdev
    #[arg(long)]
    no_cursor: bool,
    /// Ignore Ctrl+C and Ctrl+Alt+F1 to F12 on DRM and fbdev, and a game's function keys, for a keyboard that the public uses
    #[arg(long)]
    pub no_shortcuts: bool,
}

/// How a scene meets a screen of another size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Fit {
    /// As large as fits, with text and shapes kept sharp
    Scale,
    /// Enlarged by a whole number and centred, for pixel art
    Pixels,
    /// The scene takes the screen's size, and its layout follows
    Resize,
}

impl ScreenOptions {
    /// Opens the display. `wanted` is the size for one that has none of its own.
    ///
    /// # Errors
    /// As for [`Options::open`].
    pub fn open(&self, title: &str, wanted: [u32; 2]) -> Result<Box<dyn Display>, DisplayError> {
        let options = Options {
            device: self.device.clone(),
            connector: self.connector.clone(),
            mode: self.size,
            inputs: Some(self.input.clone()).filter(|inputs| !inputs.is_empty()),
            calibration: self.calibration.unwrap_or_default(),
            blank_after: self
                .blank_after
                .map(|time| Duration::from_secs(time.into())),
            cursor: !self.no_cursor,
            shortcuts: !self.no_shortcuts,
            ..Options::default()
        };
        options.open(self.display, title, self.size.unwrap_or(wanted))
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let most = crate::limits::MAX_SIDE;
    let side = |side: &str| side.parse().ok().filter(|side| (1..=most).contains(side));
    let size = text.split_once(['x', 'X']);
    let size = size.and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("give a width and a height up to {most}, such as 1920x1080"))
}
