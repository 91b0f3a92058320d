//! A screen's backlight, through sysfs.

use std::io;
use std::path::{Path, PathBuf};

use super::device;
use crate::display::DisplayError;

pub struct Backlight(PathBuf);

impl Backlight {
    /// The one in `folder`, or else the first.
    pub fn find(folder: Option<&Path>) -> Result<Self, DisplayError> {
        let first = || device::list("/sys/class/backlight", "").into_iter().next();
        let folder = folder.map(Path::to_owned).or_else(first);
        folder.map(Self).ok_or_else(|| {
            DisplayError::Unavailable("there is no backlight in /sys/class/backlight; an external monitor has its own controls".into())
        })
    }

    pub fn set_brightness(&self, brightness: f32) -> Result<(), DisplayError> {
        let path = self.0.join("max_brightness");
        let most = std::fs::read_to_string(&path)
            .and_then(|text| text.trim().parse::<u32>().map_err(io::Error::other))
            .map_err(|error| explain(&path, &error))?;
        let level = (f64::from(brightness.clamp(0.0, 1.0)) * f64::from(most)).round() as u32;
        // Only zero may turn it off, however few levels it has.
        self.write("brightness", level.max((brightness > 0.0).into()))
    }

    pub fn set_power(&self, on: bool) -> Result<(), DisplayError> {
        self.write("bl_power", if on { 0 } else { 4 })
    }

    fn write(&self, name: &str, value: u32) -> Result<(), DisplayError> {
        let path = self.0.join(name);
        std::fs::write(&path, value.to_string()).map_err(|error| explain(&path, &error))
    }
}

fn explain(path: &Path, error: &io::Error) -> DisplayError {
    let mut message = device::explain(path, "video", error);
    if error.kind() == io::ErrorKind::PermissionDenied {
        message +=
            ", with a udev rule that lets that group write it (Debian's brightness-udev has one)";
    }
    DisplayError::Unavailable(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brightness_is_scaled_clamped_and_off_only_at_zero() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("max_brightness"), "31\n").unwrap();
        let backlight = Backlight::find(Some(folder.path())).unwrap();
        for (brightness, level) in [(0.5, "16"), (7.0, "31"), (0.001, "1"), (0.0, "0")] {
            backlight.set_brightness(brightness).unwrap();
            assert_eq!(
                std::fs::read_to_string(folder.path().join("brightness")).unwrap(),
                level
            );
        }
    }
}
