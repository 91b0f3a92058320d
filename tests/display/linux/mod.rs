//! DRM, fbdev and evdev on a real kernel. `tests/qemu/run` runs these inside a virtual machine.

mod console;
mod input;
mod kms;
mod machine;
mod screen;
