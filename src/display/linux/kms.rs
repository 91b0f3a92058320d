//! A screen on a DRM device: dumb buffers, shown by page flips or by dirty rectangles.
//!
//! Closing the device frees its buffers and gives the screen back to the console.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use drm::buffer::{Buffer as _, DrmFourcc};
use drm::control::{ClipRect, Device as _, Event, PageFlipFlags, framebuffer};
use rustix::io::Errno;

use super::card::{Card, Route, in_use, size_of_mode};
use super::device;
use super::output::{Output, Source};
use super::sys::{self, MapDumb, Memory};
use crate::damage::{Damage, Transport};
use crate::display::{Buffering, Options};
use crate::geometry::Rect;
use crate::render::Format;

/// The most rectangles that the kernel takes in one call.
const MAX_CLIPS: usize = 256;
const DPMS_ON: u64 = 0;
const DPMS_OFF: u64 = 3;

pub struct Kms {
    /// The one on the screen, or on its way there.
    front: Buffer,
    back: Option<Buffer>,
    card: Card,
    route: Route,
    options: Options,
    flipping: bool,
    powered: bool,
    takes_clips: bool,
    clips: Vec<ClipRect>,
}

struct Buffer {
    memory: Memory,
    stride: usize,
    handle: framebuffer::Handle,
    /// What has changed since it was last written.
    stale: Damage,
}

impl Buffer {
    fn new(card: &Card, size: [u32; 2]) -> io::Result<Self> {
        let dumb = card.create_dumb_buffer(size.into(), DrmFourcc::Xrgb8888, 32)?;
        let request = MapDumb {
            handle: dumb.handle().into(),
            ..MapDumb::default()
        };
        let (offset, stride) = (
            sys::drm_map_dumb(card, request)?.offset,
            dumb.pitch() as usize,
        );
        Ok(Self {
            memory: Memory::map(card, offset, stride * size[1] as usize)?,
            stride,
            handle: card.add_framebuffer(&dumb, 24, 32)?,
            stale: Damage::new(size, Transport::new()),
        })
    }

    fn update(&mut self, source: &Source<'_>) -> io::Result<()> {
        source.copy_to(self.memory.bytes(), self.stride, self.stale.sections())?;
        self.stale.clear();
        Ok(())
    }
}

impl Kms {
    pub fn open(options: &Options) -> Result<Self, String> {
        let paths = options
            .device
            .clone()
            .map_or_else(|| device::list("/dev/dri", "card"), |path| vec![path]);
        if paths.is_empty() {
            return Err("there is no /dev/dri/card0; load the graphics driver, or pass the device in to this container".into());
        }
        device::first(&paths, |file| Self::attach(file, options))
    }

    fn attach(file: File, options: &Options) -> io::Result<Self> {
        let card = Card(file);
        let route = card.route(options, None)?;
        let mut kms = Self {
            front: Buffer::new(&card, size_of_mode(&route.mode))?,
            back: None,
            card,
            route,
            options: options.clone(),
            flipping: false,
            powered: true,
            takes_clips: true,
            clips: Vec::with_capacity(MAX_CLIPS),
        };
        kms.set_mode()?;
        kms.report(&[Rect::from_size(kms.size())])?;
        let double = match options.buffering {
            Buffering::Auto => !(route.is_remote && kms.takes_clips),
            chosen => chosen == Buffering::Double,
        };
        if double {
            kms.back = Buffer::new(&kms.card, kms.size())
                .inspect_err(|error| log::warn!("frames may tear, with no second buffer: {error}"))
                .ok();
        }
        Ok(kms)
    }

    fn set_mode(&self) -> io::Result<()> {
        let Route {
            crtc,
            connector,
            mode,
            ..
        } = self.route;
        let set = self.card.set_crtc(
            crtc,
            Some(self.front.handle),
            (0, 0),
            &[connector],
            Some(mode),
        );
        set.map_err(|error| match error.kind() {
            io::ErrorKind::PermissionDenied => in_use(),
            _ => error,
        })
    }

    /// Tells the driver what changed in the front buffer.
    fn report(&mut self, sections: &[Rect]) -> io::Result<()> {
        if !self.takes_clips || sections.is_empty() {
            return Ok(());
        }
        let groups = sections.chunks(sections.len().div_ceil(MAX_CLIPS));
        self.clips.clear();
        self.clips.extend(groups.map(|group| {
            let area = group.iter().copied().fold(Rect::EMPTY, Rect::union);
            ClipRect::new(
                area.left as u16,
                area.top as u16,
                area.right as u16,
                area.bottom as u16,
            )
        }));
        match self.card.dirty_framebuffer(self.front.handle, &self.clips) {
            // Such a driver scans the buffer out, and needs no telling.
            Err(error) if Errno::from_io_error(&error) == Some(Errno::NOSYS) => {
                self.takes_clips = false;
                Ok(())
            }
            result => result,
        }
    }
}

impl Output for Kms {
    fn size(&self) -> [u32; 2] {
        size_of_mode(&self.route.mode)
    }

    fn format(&self) -> Format {
        Format::NATIVE
    }

    fn show(&mut self, source: &Source<'_>, sections: &[Rect]) -> io::Result<()> {
        for buffer in std::iter::once(&mut self.front).chain(&mut self.back) {
            sections
                .iter()
                .for_each(|&section| buffer.stale.add(section));
        }
        // A caller who does not wait for the flip gets its changes drawn in place.
        if let Some(back) = self.back.as_mut().filter(|_| !self.flipping) {
            back.update(source)?;
            match self
                .card
                .page_flip(self.route.crtc, back.handle, PageFlipFlags::EVENT, None)
            {
                Ok(()) => {
                    std::mem::swap(&mut self.front, back);
                    self.flipping = true;
                    return Ok(());
                }
                Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
                    log::warn!("frames may tear, since the driver cannot flip pages");
                    self.back = None;
                }
                Err(error) if error.kind() == io::ErrorKind::ResourceBusy => {}
                Err(error) => return Err(error),
            }
        }
        self.front.update(source)?;
        self.report(sections)
    }

    fn set_power(&mut self, on: bool) -> io::Result<()> {
        let properties = self.card.get_properties(self.route.connector)?;
        let dpms = properties.as_props_and_values().0.iter().find(|&&handle| {
            self.card
                .get_property(handle)
                .is_ok_and(|property| property.name() == c"DPMS")
        });
        let dpms = *dpms.ok_or(io::ErrorKind::Unsupported)?;
        self.card.set_property(
            self.route.connector,
            dpms,
            if on { DPMS_ON } else { DPMS_OFF },
        )?;
        self.powered = on;
        Ok(())
    }

    fn check(&mut self) -> io::Result<()> {
        if self.card.route(&self.options, Some(self.route.connector))? != self.route {
            return Err(io::Error::other("another screen has taken its place"));
        }
        // A cable that was out for a moment needs its link trained again.
        if self.powered {
            self.set_mode()
        } else {
            Ok(())
        }
    }

    fn in_flight(&self) -> Option<BorrowedFd<'_>> {
        self.flipping.then(|| self.card.as_fd())
    }

    fn finish(&mut self) -> io::Result<()> {
        match self.card.receive_events() {
            Ok(mut events) => {
                self.flipping &= !events.any(|event| matches!(event, Event::PageFlip(_)))
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
