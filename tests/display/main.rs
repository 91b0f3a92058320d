//! Displays. The tests in `linux` and `x11` are ignored, since each needs a machine of its own:
//! `tests/qemu/run` and `tests/x11/run` make those.

mod calibration;
mod epaper;
#[cfg(all(feature = "linux-displays", target_os = "linux"))]
mod linux;
mod open;
#[cfg(feature = "embedded-graphics")]
mod panel;
mod player;
#[cfg(all(
    any(feature = "linux-displays", feature = "window"),
    target_os = "linux"
))]
mod rig;
#[cfg(all(feature = "window", target_os = "linux"))]
mod x11;
