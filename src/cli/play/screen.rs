//! Which display to use, and how the scene meets its size.

use std::path::PathBuf;
use std::time::Duration;

use repaint::display::{Calibration, Kind, Options};
use repaint::{Display, Pair, Scene, Vec2};

use crate::cli::Result;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Display")]
pub struct ScreenOptions {
    /// window, drm, fbdev or none [default: the first real one that works]
    #[arg(long, value_name = "KIND", default_value_t, hide_default_value = true)]
    pub display: Kind,
    /// The size of the window or the DRM mode [default: the scene's, or the screen's own]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// How the scene meets a screen of another size
    #[arg(long, value_enum, default_value_t = Fit::Scale)]
    pub fit: Fit,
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
    /// Ignore Ctrl+C and Ctrl+Alt+F1 to F12 on DRM and fbdev, for a keyboard that the public uses
    #[arg(long)]
    no_shortcuts: bool,
}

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
    /// `wanted` is the size for a display that has none of its own.
    pub fn open(&self, title: &str, wanted: [u32; 2]) -> Result<Box<dyn Display>> {
        let mut options = Options::default();
        options.device = self.device.clone();
        options.connector = self.connector.clone();
        options.mode = self.size;
        options.inputs = Some(self.input.clone()).filter(|inputs| !inputs.is_empty());
        options.calibration = self.calibration.unwrap_or_default();
        options.blank_after = self
            .blank_after
            .map(|time| Duration::from_secs(time.into()));
        options.cursor = !self.no_cursor;
        options.shortcuts = !self.no_shortcuts;
        Ok(options.open(self.display, title, self.size.unwrap_or(wanted))?)
    }
}

/// Keeps one scene fitted to the screen.
pub struct Fitter {
    fit: Fit,
    /// The size that the file, or the last update that set one, gave the scene.
    design: [u32; 2],
    /// The size that this last left it with.
    given: [u32; 2],
}

impl Fitter {
    pub fn new(fit: Fit, scene: &Scene) -> Self {
        let (design, given) = (scene.size(), scene.size());
        Self { fit, design, given }
    }

    /// Where a point of the file's scene is, once that has been scaled and centred.
    pub fn to_shown(&self, point: Vec2) -> Vec2 {
        let (offset, factor) = self.placement();
        offset + point * factor
    }

    /// Undoes [`Self::to_shown`].
    pub fn to_design(&self, point: Vec2) -> Vec2 {
        let (offset, factor) = self.placement();
        (point - offset) / factor
    }

    fn placement(&self) -> (Vec2, f32) {
        let (design, given) = (self.design.to_vec2(), self.given.to_vec2());
        let factor = (given / design).min_element();
        match self.fit {
            Fit::Scale => ((given - design * factor) / 2.0, factor),
            Fit::Pixels | Fit::Resize => (Vec2::ZERO, 1.0),
        }
    }

    /// `room` is the screen's size as the scene sees it, so after any turn.
    pub fn fit(&mut self, scene: &mut Scene, room: [u32; 2]) -> Result {
        if scene.size() != self.given {
            self.design = scene.size();
        }
        if scene.size() != room {
            match self.fit {
                Fit::Scale => scene.fit(self.design, room)?,
                Fit::Resize => scene.resize(room)?,
                Fit::Pixels => {}
            }
        }
        self.given = scene.size();
        Ok(())
    }
}

fn size(text: &str) -> std::result::Result<[u32; 2], String> {
    let most = repaint::limits::MAX_SIDE;
    let side = |side: &str| side.parse().ok().filter(|side| (1..=most).contains(side));
    let size = text.split_once(['x', 'X']);
    let size = size.and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("give a width and a height up to {most}, such as 1920x1080"))
}
