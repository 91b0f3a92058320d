//! Reading animated GIF, PNG and WebP files.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use ::image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use ::image::metadata::LoopCount;
use ::image::{AnimationDecoder, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::{Animation, AnimationFrame, Picture, PictureError, file};
use crate::limits::check_size;

/// Browsers show a frame that asks for no more than `HASTY` for `USUAL`, and files rely on it.
const HASTY: Duration = Duration::from_millis(10);
const USUAL: Duration = Duration::from_millis(100);

impl Animation {
    /// Reads an animated GIF, PNG or WebP file, whatever its name ends in, and decodes every frame.
    /// Any other file that [`Picture::load`] reads gives one frame.
    ///
    /// # Errors
    /// If the file is missing or damaged, or past [`Self::MAX_FRAMES`] or [`Self::MAX_PIXELS`].
    /// The error names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PictureError> {
        let path = path.as_ref();
        let read = || decode(BufReader::new(File::open(path)?));
        read().map_err(|cause| cause.about(path))
    }

    /// Like [`Self::load`], from the bytes of a file.
    ///
    /// # Errors
    /// If the data is damaged or past the limits.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        decode(Cursor::new(bytes))
    }
}

fn decode(mut reader: impl BufRead + Seek) -> Result<Animation, PictureError> {
    match ImageReader::new(&mut reader)
        .with_guessed_format()?
        .format()
    {
        Some(ImageFormat::Gif) => return decode_gif(reader),
        Some(ImageFormat::Png) => {
            let decoder = PngDecoder::with_limits(&mut reader, Limits::default())?;
            if decoder.is_apng()? {
                return collect(decoder.dimensions(), decoder.apng()?);
            }
        }
        Some(ImageFormat::WebP) => {
            let decoder = WebPDecoder::new(&mut reader)?;
            if decoder.has_animation() {
                return collect(decoder.dimensions(), decoder);
            }
        }
        _ => {}
    }
    reader.rewind()?;
    let picture = file::decode(reader)?;
    Animation::new([whole(picture, USUAL)])
}

fn decode_gif(mut reader: impl BufRead + Seek) -> Result<Animation, PictureError> {
    // The decoder takes a file with no loop block to play for ever, where browsers play it once.
    // It has read up to the first frame when it is made, and the block comes before that.
    drop(GifDecoder::new(&mut reader)?);
    let mut header = vec![0; reader.stream_position()?.min(1 << 24) as usize];
    reader.rewind()?;
    reader.read_exact(&mut header)?;
    reader.rewind()?;
    let loops = header.windows(11).any(|name| name == b"NETSCAPE2.0");

    let mut decoder = GifDecoder::new(reader)?;
    decoder.set_limits(Limits::default())?;
    let animation = collect(decoder.dimensions(), decoder)?;
    // A GIF counts the repeats after the first play.
    let plays = animation.plays().map(|repeats| repeats.saturating_add(1));
    Ok(animation.with_plays(if loops { plays } else { Some(NonZeroU32::MIN) }))
}

fn collect<'a>(
    (width, height): (u32, u32),
    decoder: impl AnimationDecoder<'a>,
) -> Result<Animation, PictureError> {
    check_size([width, height])?;
    let check_pixels = |count: usize| {
        if count as u64 * u64::from(width) * u64::from(height) <= Animation::MAX_PIXELS {
            return Ok(());
        }
        Err(PictureError::Animation(format!(
            "its frames of {width}x{height} come to more than {} pixels",
            Animation::MAX_PIXELS
        )))
    };
    check_pixels(1)?;
    let plays = match decoder.loop_count() {
        LoopCount::Infinite => None,
        LoopCount::Finite(plays) => Some(plays),
    };
    let mut frames = Vec::new();
    for frame in decoder.into_frames() {
        Animation::check_count(frames.len() + 1)?;
        check_pixels(frames.len() + 1)?;
        let frame = frame?;
        let picture = Picture::from_rgba([width, height], frame.buffer())?;
        let delay = Duration::from(frame.delay());
        frames.push(whole(picture, if delay <= HASTY { USUAL } else { delay }));
    }
    Ok(Animation::new(frames)?.with_plays(plays))
}

fn whole(picture: Picture, delay: Duration) -> AnimationFrame {
    AnimationFrame {
        region: picture.bounds(),
        picture,
        delay,
    }
}
