//! A framebuffer device, in whatever mode it has been given.

use std::fs::File;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use drm::Device as _;
use rustix::fs::{OFlags, major, minor};

use super::card::{Card, in_use};
use super::device;
use super::output::{Output, Source};
use super::sys::{self, FixScreenInfo, Memory, VarScreenInfo};
use crate::display::Options;
use crate::geometry::Rect;
use crate::render::{Format, Target};

const TYPE_PACKED_PIXELS: u32 = 0;
const VISUAL_MONO01: u32 = 0;
const VISUAL_MONO10: u32 = 1;
const VISUAL_TRUECOLOR: u32 = 2;
const VISUAL_DIRECTCOLOR: u32 = 4;
const UNBLANK: usize = 0;
const POWERDOWN: usize = 4;

pub struct Fbdev {
    memory: Memory,
    file: File,
    layout: Layout,
}

/// Where the visible pixels are in the mapped memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Layout {
    size: [u32; 2],
    format: Format,
    stride: usize,
    start: usize,
    end: usize,
    /// The bits of red, green and blue, if the device looks each of them up in a table.
    looked_up: Option<[u32; 3]>,
}

impl Layout {
    fn read(file: &File) -> io::Result<Self> {
        let var = sys::fbioget_vscreeninfo(file, VarScreenInfo::default()).map_err(|error| {
            io::Error::other(format!("it is not a framebuffer device: {error}"))
        })?;
        Self::new(
            &var,
            &sys::fbioget_fscreeninfo(file, FixScreenInfo::default())?,
        )
    }

    fn new(var: &VarScreenInfo, fix: &FixScreenInfo) -> io::Result<Self> {
        let format = format_of(var, fix).ok_or_else(|| {
            io::Error::other(format!(
                "its {}-bit mode is neither true colour nor grey; run `fbset -depth 32`",
                var.bits_per_pixel
            ))
        })?;
        let stride = match fix.line_length {
            0 => format.min_stride(var.virtual_size[0]),
            length => length as usize,
        };
        // The mapping starts at the page that holds the first byte.
        let first = fix.smem_start as usize % sys::page_size();
        Ok(Self {
            size: var.size,
            format,
            stride,
            start: first + var.offset[1] as usize * stride + format.min_stride(var.offset[0]),
            end: first + fix.smem_len as usize,
            looked_up: (fix.visual == VISUAL_DIRECTCOLOR)
                .then(|| [0, 1, 2].map(|channel| var.channels[channel][1])),
        })
    }
}

fn format_of(var: &VarScreenInfo, fix: &FixScreenInfo) -> Option<Format> {
    if fix.kind != TYPE_PACKED_PIXELS {
        return None;
    }
    let channels = var.channels.map(|[low, bits, _]| [low as u8, bits as u8]);
    let gray = |inverted| Format::Gray {
        bits: var.bits_per_pixel as u8,
        inverted,
        // As the kernel's own drawing has it on a little-endian machine.
        lsb_first: var.bits_per_pixel < 8,
    };
    Some(match (fix.visual, var.bits_per_pixel, var.grayscale) {
        (VISUAL_MONO01, 1, _) => gray(true),
        (VISUAL_MONO10, 1, _) | (_, 2 | 4 | 8, 1) => gray(false),
        // Above 1, `grayscale` is a FOURCC code and the channels mean nothing.
        (VISUAL_TRUECOLOR | VISUAL_DIRECTCOLOR, bits @ (16 | 24 | 32), 0 | 1) => {
            // The named formats have faster kernels.
            match (bits, channels) {
                (32, [[16, 8], [8, 8], [0, 8], _]) => Format::NATIVE,
                (32, [[0, 8], [8, 8], [16, 8], _]) => Format::Rgba8888Premultiplied,
                (24, [[16, 8], [8, 8], [0, 8], _]) => Format::Bgr888,
                (24, [[0, 8], [8, 8], [16, 8], _]) => Format::Rgb888,
                (16, [[11, 5], [5, 6], [0, 5], _]) => Format::Rgb565Le,
                _ => Format::Packed {
                    bytes: bits as u8 / 8,
                    channels,
                },
            }
        }
        _ => return None,
    })
}

/// Tables that leave channels of these many bits as they are.
fn ramps(bits: [u32; 3]) -> [Vec<u16>; 3] {
    let tops = bits.map(|bits| (1u32 << bits.clamp(1, 16)) - 1);
    let longest = tops.into_iter().fold(0, u32::max);
    tops.map(|top| {
        let levels = (0..=longest).map(|level| level.min(top) * 0xffff / top);
        levels.map(|level| level as u16).collect()
    })
}

/// Whether it belongs to a DRM device on which another program is showing something else.
fn is_covered(file: &File) -> io::Result<bool> {
    let number = file.metadata()?.rdev();
    let folder = format!(
        "/sys/dev/char/{}:{}/device/drm",
        major(number),
        minor(number)
    );
    Ok(device::list(&folder, "card").iter().any(|entry| {
        let path = Path::new("/dev/dri").join(entry.file_name().unwrap_or_default());
        device::open(&path, OFlags::RDWR)
            .is_ok_and(|file| Card(file).acquire_master_lock().is_err())
    }))
}

impl Fbdev {
    pub fn open(options: &Options) -> Result<Self, String> {
        let paths = options
            .device
            .clone()
            .map_or_else(|| device::list("/dev", "fb"), |path| vec![path]);
        if paths.is_empty() {
            return Err("there is no /dev/fb0; load the screen's driver, or pass the device in to this container".into());
        }
        device::first(&paths, Self::attach)
    }

    fn attach(file: File) -> io::Result<Self> {
        let layout = Layout::read(&file)?;
        if is_covered(&file)? {
            return Err(in_use());
        }
        let mut memory = Memory::map(&file, 0, layout.end)?;
        let visible = memory.bytes().get_mut(layout.start..).unwrap_or_default();
        Target::with_stride(visible, layout.size, layout.stride, layout.format)
            .map_err(io::Error::other)?;
        // The console keeps its sixteen colours in the first entries, which would tint dark pixels.
        if let Some(bits) = layout.looked_up
            && let Err(error) = sys::fbioputcmap(&file, &ramps(bits))
        {
            log::warn!("dark colours may be wrong, since the colour map cannot be set: {error}");
        }
        // The console may have blanked it. Many drivers cannot blank at all.
        sys::fbioblank(&file, UNBLANK).ok();
        Ok(Self {
            memory,
            file,
            layout,
        })
    }
}

impl Output for Fbdev {
    fn size(&self) -> [u32; 2] {
        self.layout.size
    }

    fn format(&self) -> Format {
        self.layout.format
    }

    fn show(&mut self, source: &Source<'_>, sections: &[Rect]) -> io::Result<()> {
        // Writing to the memory of a device that has gone can end the process.
        self.check()?;
        let visible = &mut self.memory.bytes()[self.layout.start..];
        source.copy_to(visible, self.layout.stride, sections)
    }

    fn set_power(&mut self, on: bool) -> io::Result<()> {
        if !on {
            self.check()?;
            // Some drivers agree to blank, and do nothing.
            let inverted = matches!(self.layout.format, Format::Gray { inverted: true, .. });
            self.memory.bytes()[self.layout.start..].fill(if inverted { 0xff } else { 0 });
        }
        sys::fbioblank(&self.file, if on { UNBLANK } else { POWERDOWN })
    }

    fn check(&mut self) -> io::Result<()> {
        if Layout::read(&self.file)? == self.layout {
            Ok(())
        } else {
            Err(io::Error::other("its mode has changed"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(visual: u32, bits_per_pixel: u32, channels: [[u8; 2]; 4]) -> io::Result<Layout> {
        let var = VarScreenInfo {
            size: [1366, 768],
            offset: [8, 768],
            bits_per_pixel,
            channels: channels.map(|[low, bits]| [low.into(), bits.into(), 0]),
            ..VarScreenInfo::default()
        };
        let fix = FixScreenInfo {
            visual,
            line_length: 1376 * bits_per_pixel / 8,
            ..FixScreenInfo::default()
        };
        Layout::new(&var, &fix)
    }

    #[test]
    fn the_stride_panning_and_channels_are_the_devices_own() {
        let channels = [[0, 5], [5, 6], [11, 5], [0, 0]];
        let found = layout(VISUAL_TRUECOLOR, 16, channels).unwrap();
        assert_eq!(found.format, Format::Packed { bytes: 2, channels });
        assert_eq!((found.stride, found.start), (2752, 2752 * 768 + 16));
    }

    #[test]
    fn one_bit_modes_keep_their_polarity() {
        let inverted = |visual| {
            let format = layout(visual, 1, [[0, 1]; 4]).unwrap().format;
            matches!(format, Format::Gray { inverted: true, .. })
        };
        assert!(inverted(VISUAL_MONO01) && !inverted(VISUAL_MONO10));
    }

    #[test]
    fn only_direct_colour_gets_tables_and_each_ends_in_full_brightness() {
        let bits = |visual| {
            layout(visual, 16, [[11, 5], [5, 6], [0, 5], [0, 0]])
                .unwrap()
                .looked_up
        };
        assert_eq!(bits(VISUAL_TRUECOLOR), None);
        let [red, green, _] = ramps(bits(VISUAL_DIRECTCOLOR).unwrap());
        assert_eq!((red.len(), red[0], red[31]), (64, 0, 0xffff));
        assert_eq!((green[21], green[63]), (0x5555, 0xffff));
    }

    #[test]
    fn a_colour_mapped_mode_is_refused_with_advice() {
        let error = layout(3, 8, [[0, 8]; 4]).unwrap_err();
        assert!(error.to_string().contains("fbset -depth 32"));
    }
}
