//! The virtual console under the picture: hidden while we draw, and shared with the others.

use std::fs::File;
use std::io;
use std::path::Path;

use rustix::fs::OFlags;

use super::device;
use super::sys::{self, KeyEntry, VtMode};

/// The kernel sends these to ask for the screen, and to give it back. They are real-time signals,
/// clear of the few that C libraries keep, so that SIGUSR1 and SIGUSR2 stay the program's own.
pub const RELEASE: i32 = 48;
pub const ACQUIRE: i32 = 49;

const KD_TEXT: usize = 0;
const KD_GRAPHICS: usize = 1;
const K_XLATE: i32 = 1;
const K_UNICODE: i32 = 3;
const VT_PROCESS: u8 = 1;
const VT_ALLOW: usize = 1;
const VT_ACKACQ: usize = 2;

/// Restores the console when it is dropped.
pub struct Console(File);

impl Console {
    /// Hides the console that this process was started from, or else the one that is showing.
    /// [`RELEASE`] and [`ACQUIRE`] must be caught already.
    pub fn take() -> Option<Self> {
        let taken = Self::hide("/dev/tty").or_else(|_| Self::hide("/dev/tty0"));
        if taken
            .as_ref()
            .is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
        {
            log::warn!(
                "the console cannot be hidden, so its text may show through; start this from a \
                 text console, as root, or as a service with TTYPath=/dev/tty1 and StandardInput=tty"
            );
        }
        taken.ok()
    }

    fn hide(path: &str) -> io::Result<Self> {
        let file = device::open(Path::new(path), OFlags::RDWR)?;
        // A desktop turns its console's keyboard off. That it is hidden says less: a run of ours
        // that was killed leaves it so.
        if !matches!(sys::kdgkbmode(&file, 0)?, K_XLATE | K_UNICODE) {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        let console = Self(file);
        sys::kdsetmode(&console.0, KD_GRAPHICS)?;
        let mode = VtMode {
            mode: VT_PROCESS,
            relsig: RELEASE as i16,
            acqsig: ACQUIRE as i16,
            ..VtMode::default()
        };
        sys::vt_setmode(&console.0, mode)?;
        Ok(console)
    }

    pub fn is_showing(&self) -> bool {
        match (sys::tiocgdev(&self.0, 0), sys::vt_getstate(&self.0, [0; 3])) {
            (Ok(device), Ok([active, ..])) => device & 0xff == u32::from(active),
            _ => true,
        }
    }

    /// Lets the switch that [`RELEASE`] asked for go ahead.
    pub fn release(&self) {
        sys::vt_reldisp(&self.0, VT_ALLOW).ok();
    }

    /// Answers [`ACQUIRE`].
    pub fn acknowledge(&self) {
        sys::vt_reldisp(&self.0, VT_ACKACQ).ok();
    }

    pub fn switch_to(&self, number: u8) {
        if let Err(error) = sys::vt_activate(&self.0, number.into()) {
            log::warn!("cannot switch to console {number}: {error}");
        }
    }

    /// What the console's keyboard layout has for a key, in one of its tables of modifiers.
    pub fn keysym(&self, table: u8, index: u8) -> Option<u16> {
        let entry = sys::kdgkbent(
            &self.0,
            KeyEntry {
                table,
                index,
                value: 0,
            },
        );
        Some(entry.ok()?.value)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        sys::vt_setmode(&self.0, VtMode::default()).ok();
        sys::kdsetmode(&self.0, KD_TEXT).ok();
    }
}
