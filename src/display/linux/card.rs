//! A DRM device, and the choice of its connector, mode and CRTC.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use drm::Device as _;
use drm::control::connector::{self, Interface, State};
use drm::control::{Device as _, Mode, ModeTypeFlags, crtc};

use crate::display::Options;

pub struct Card(pub File);

impl AsFd for Card {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl drm::Device for Card {}
impl drm::control::Device for Card {}

/// The way from a buffer to a screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Route {
    pub connector: connector::Handle,
    pub crtc: crtc::Handle,
    pub mode: Mode,
    /// Whether pixels are sent over a link when they change, instead of being scanned out.
    pub is_remote: bool,
}

impl Card {
    /// Asks each connector what is plugged into it. `current` wins while it has a screen.
    pub fn route(
        &self,
        options: &Options,
        current: Option<connector::Handle>,
    ) -> io::Result<Route> {
        let resources = self.resource_handles().map_err(|error| {
            io::Error::other(format!(
                "it is not a DRM device that drives screens: {error}"
            ))
        })?;
        let connectors: Vec<_> = (resources.connectors().iter())
            .filter_map(|&handle| self.get_connector(handle, true).ok())
            .collect();
        let connector = choose_connector(&connectors, options.connector.as_deref(), current)?;
        let encoder = |handle| self.get_encoder(handle).ok();
        let attached = connector
            .current_encoder()
            .and_then(encoder)
            .and_then(|encoder| encoder.crtc());
        let possible = (connector.encoders().iter().copied().filter_map(encoder))
            .flat_map(|encoder| resources.filter_crtcs(encoder.possible_crtcs()));
        // One that is in use would take the picture from another screen.
        let is_used =
            |&crtc: &crtc::Handle| self.get_crtc(crtc).is_ok_and(|crtc| crtc.mode().is_some());
        let crtc = attached.or_else(|| possible.min_by_key(is_used));
        let is_displaylink = self
            .get_driver()
            .is_ok_and(|driver| driver.name() == "udl" || driver.name() == "evdi");
        Ok(Route {
            connector: connector.handle(),
            crtc: crtc.ok_or_else(|| {
                io::Error::other(format!("no CRTC can drive {}", name(connector)))
            })?,
            mode: choose_mode(connector.modes(), options.mode)?,
            is_remote: is_displaylink
                || matches!(
                    connector.interface(),
                    Interface::Virtual | Interface::SPI | Interface::USB | Interface::Unknown
                ),
        })
    }
}

pub fn in_use() -> io::Error {
    io::Error::other(
        "another program has the screen; stop the desktop, or run this from a text console (Ctrl+Alt+F3)",
    )
}

pub fn size_of_mode(mode: &Mode) -> [u32; 2] {
    <[u16; 2]>::from(mode.size()).map(u32::from)
}

fn name(connector: &connector::Info) -> String {
    format!(
        "{}-{}",
        connector.interface().as_str(),
        connector.interface_id()
    )
}

fn choose_connector<'a>(
    connectors: &'a [connector::Info],
    wanted: Option<&str>,
    current: Option<connector::Handle>,
) -> io::Result<&'a connector::Info> {
    let usable = connectors.iter().filter(|connector| {
        connector.state() != State::Disconnected
            && !connector.modes().is_empty()
            && wanted.is_none_or(|wanted| name(connector).eq_ignore_ascii_case(wanted))
    });
    // Composite outputs never know whether they have a screen, so they come last.
    let rank = |connector: &&connector::Info| {
        (
            Some(connector.handle()) != current,
            connector.state() != State::Connected,
        )
    };
    usable.min_by_key(rank).ok_or_else(|| {
        let names: Vec<_> = connectors.iter().map(name).collect();
        io::Error::other(format!(
            "no screen is plugged into {} (its connectors are {}); check the cable and the power",
            wanted.unwrap_or("it"),
            names.join(", ")
        ))
    })
}

fn choose_mode(modes: &[Mode], wanted: Option<[u32; 2]>) -> io::Result<Mode> {
    let fitting = modes
        .iter()
        .filter(|mode| wanted.is_none_or(|size| size_of_mode(mode) == size));
    let best = fitting.min_by_key(|mode| !mode.mode_type().contains(ModeTypeFlags::PREFERRED));
    best.copied().ok_or_else(|| {
        let show = |[width, height]: [u32; 2]| format!("{width}x{height}");
        let mut sizes: Vec<_> = modes.iter().map(size_of_mode).map(show).collect();
        sizes.dedup();
        let wanted = show(wanted.unwrap_or_default());
        io::Error::other(format!(
            "the screen has no {wanted} mode; it has {}",
            sizes.join(", ")
        ))
    })
}
