//! An animated PNG in which each frame holds what has changed.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

use png::{BlendOp, ColorType, Encoder, EncodingError, Writer};

use crate::geometry::Rect;
use crate::render::Viewport;

/// Delays are counted in these parts of a second, into which the usual rates divide.
pub(super) const PARTS: u16 = 600;

pub(super) struct Film {
    writer: Writer<Pipe>,
    written: Receiver<Vec<u8>>,
    pub frames: u32,
    pub area: Rect,
    /// What a viewer shows once it has every frame so far.
    canvas: Vec<[u8; 4]>,
    /// The last frame, which waits until its length is known.
    patch: Patch,
    since: u64,
}

struct Patch {
    area: Rect,
    pixels: Vec<[u8; 4]>,
    blend: BlendOp,
}

impl Film {
    pub fn start(viewport: Viewport<'_>) -> Result<Self, EncodingError> {
        let (pipe, written) = channel();
        let ([width, height], area) = (viewport.size(), viewport.area());
        let mut encoder = Encoder::new(Pipe(pipe), width, height);
        encoder.set_color(ColorType::Rgba);
        // Flat colours and clear pixels pack best as they are.
        encoder.set_filter(png::Filter::NoFilter);
        // The count is put right at the end.
        encoder.set_animated(u32::MAX, 0)?;
        let canvas: Vec<_> = points(area).map(|point| pixel(viewport, point)).collect();
        let patch = Patch {
            area,
            pixels: canvas.clone(),
            blend: BlendOp::Source,
        };
        Ok(Self {
            writer: encoder.write_header()?,
            written,
            frames: 0,
            area,
            canvas,
            patch,
            since: 0,
        })
    }

    pub fn update(
        &mut self,
        viewport: Viewport<'_>,
        sections: &[Rect],
        now: u64,
    ) -> Result<(), EncodingError> {
        let (mut changed, mut area, mut opaque) = (Vec::new(), Rect::EMPTY, true);
        for point in sections.iter().flat_map(|section| points(*section)) {
            let new = pixel(viewport, point);
            if std::mem::replace(&mut self.canvas[index(self.area, point)], new) != new {
                changed.push((point, new));
                area = area.union(Rect::new(point[0], point[1], 1, 1));
                opaque &= new[3] == u8::MAX;
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        self.write_patch(now)?;
        self.patch = if opaque {
            let mut pixels = vec![[0; 4]; area.area() as usize];
            changed
                .into_iter()
                .for_each(|(point, new)| pixels[index(area, point)] = new);
            Patch {
                area,
                pixels,
                blend: BlendOp::Over,
            }
        } else {
            // What was there would show through, so the whole box is replaced.
            let pixels = points(area)
                .map(|point| self.canvas[index(self.area, point)])
                .collect();
            Patch {
                area,
                pixels,
                blend: BlendOp::Source,
            }
        };
        Ok(())
    }

    /// Writes the waiting frame, more than once if it lasts longer than a frame can.
    fn write_patch(&mut self, until: u64) -> Result<(), EncodingError> {
        let (
            Patch {
                area,
                pixels,
                blend,
            },
            writer,
        ) = (&self.patch, &mut self.writer);
        writer.reset_frame_position()?;
        writer.set_frame_dimension(area.size()[0], area.size()[1])?;
        writer.set_frame_position(area.left as u32, area.top as u32)?;
        writer.set_blend_op(*blend)?;
        loop {
            let delay = u16::try_from(until - self.since).unwrap_or(u16::MAX);
            writer.set_frame_delay(delay, PARTS)?;
            writer.write_image_data(pixels.as_flattened())?;
            self.frames += 1;
            self.since += u64::from(delay);
            if self.since == until {
                return Ok(());
            }
        }
    }

    pub fn finish(mut self, end: u64) -> Result<Vec<u8>, EncodingError> {
        self.write_patch(end)?;
        self.writer.finish()?;
        let mut bytes: Vec<_> = self.written.into_iter().flatten().collect();
        // The chunk's name is followed by the count of frames, the count of plays and its checksum.
        let chunk = bytes
            .windows(4)
            .position(|name| name == b"acTL")
            .expect("it is animated");
        bytes[chunk + 4..][..4].copy_from_slice(&self.frames.to_be_bytes());
        let mut checksum = flate2::Crc::new();
        checksum.update(&bytes[chunk..][..12]);
        bytes[chunk + 12..][..4].copy_from_slice(&checksum.sum().to_be_bytes());
        Ok(bytes)
    }
}

fn points(area: Rect) -> impl Iterator<Item = [i32; 2]> {
    (area.top..area.bottom).flat_map(move |y| (area.left..area.right).map(move |x| [x, y]))
}

fn index(area: Rect, [x, y]: [i32; 2]) -> usize {
    (y - area.top) as usize * area.size()[0] as usize + (x - area.left) as usize
}

fn pixel(viewport: Viewport<'_>, point: [i32; 2]) -> [u8; 4] {
    let color = viewport.color_at(point).unwrap_or_default();
    [color.r, color.g, color.b, color.a]
}

/// The encoder never gives its output back, so that comes out here.
struct Pipe(Sender<Vec<u8>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
