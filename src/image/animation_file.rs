//! Reading animated GIF, PNG and WebP files, and folders of frames.

use std::io::Cursor;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ::image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use ::image::metadata::LoopCount;
use ::image::{AnimationDecoder, ImageDecoder, ImageFormat, Limits};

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
        file::load(path.as_ref(), Self::decode)
    }

    /// Plays the pictures in a folder for ever, each for `delay`, in the order of their names:
    /// `run2.png` comes before `run10.png`. Hidden files, and those whose names do not end as a
    /// picture's do, are left out.
    ///
    /// # Errors
    /// If the folder is missing or has no pictures, one is damaged, or together they are past
    /// [`Self::MAX_FRAMES`] or [`Self::MAX_PIXELS`]. The error names the file or the folder.
    pub fn load_folder(folder: impl AsRef<Path>, delay: Duration) -> Result<Self, PictureError> {
        let folder = folder.as_ref();
        let (mut frames, mut pixels) = (Vec::new(), 0);
        for path in frame_files(folder).map_err(|cause| cause.about(folder))? {
            let picture = Picture::load(path)?;
            pixels += picture.pixels().len() as u64;
            if pixels > Self::MAX_PIXELS {
                let cause = format!("its frames come to more than {} pixels", Self::MAX_PIXELS);
                return Err(PictureError::Animation(cause).about(folder));
            }
            frames.push(whole(picture, delay));
        }
        Self::new(frames)
    }

    /// Like [`Self::load`], from the bytes of a file.
    ///
    /// # Errors
    /// If the data is damaged or past the limits.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        file::guarded(|| Self::decode_unguarded(bytes))
    }

    fn decode_unguarded(bytes: &[u8]) -> Result<Self, PictureError> {
        match ::image::guess_format(bytes)? {
            ImageFormat::Gif => return decode_gif(bytes),
            ImageFormat::Png => {
                let decoder = PngDecoder::with_limits(Cursor::new(bytes), Limits::default())?;
                if decoder.is_apng()? {
                    return collect(decoder.dimensions(), decoder.apng()?);
                }
            }
            ImageFormat::WebP => {
                let decoder = WebPDecoder::new(Cursor::new(file::with_clear_ground(bytes)))?;
                if decoder.has_animation() {
                    return collect(decoder.dimensions(), decoder);
                }
            }
            _ => {}
        }
        Self::new([whole(Picture::decode(bytes)?, USUAL)])
    }
}

/// The pictures in a folder, in order.
fn frame_files(folder: &Path) -> Result<Vec<PathBuf>, PictureError> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let (name, path) = (
            entry.file_name().to_string_lossy().to_lowercase(),
            entry.path(),
        );
        if !name.starts_with('.') && ImageFormat::from_path(&path).is_ok() && !path.is_dir() {
            files.push((with_padded_numbers(&name), path));
            Animation::check_count(files.len())?;
        }
    }
    Animation::check_count(files.len())?;
    files.sort();
    Ok(files.into_iter().map(|(_, path)| path).collect())
}

/// A name that sorts by the value of each number in it.
fn with_padded_numbers(name: &str) -> Vec<u8> {
    const DIGITS: usize = 20;
    let mut padded = Vec::new();
    for run in name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        if run[0].is_ascii_digit() {
            padded.resize(padded.len() + DIGITS.saturating_sub(run.len()), b'0');
        }
        padded.extend(run);
    }
    padded
}

fn decode_gif(bytes: &[u8]) -> Result<Animation, PictureError> {
    // The decoder takes a file with no loop block to play for ever, where browsers play it once.
    let loops = bytes.windows(11).any(|name| name == b"NETSCAPE2.0");
    let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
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
