//! A Linux screen with no desktop: DRM or fbdev for the picture, and evdev for input.
//!
//! Everything that can happen arrives on a file descriptor, so waiting is one `poll` with no timer.
//! Whatever takes the screen away (a cable, a console switch, an error) is handled in one way: the
//! output is closed, changes pile up, and a new output gets the whole picture.

mod backlight;
mod card;
mod console;
mod device;
mod fbdev;
mod hotplug;
mod idle;
mod input;
mod kms;
mod output;
mod screen;
mod signals;
mod sys;

pub(super) use self::screen::Screen;
