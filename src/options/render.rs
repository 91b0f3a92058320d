//! The options that say how a scene is rendered, for every command that renders.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::OptionsError;
use crate::transform::{self, Dither};
use crate::{Format, Frame, Orientation, Rotation, Scene, TargetError, Threads, Upscale};

/// `--fps`, `--threads`, `--transform`, `--format` and the like.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Rendering", about = None, long_about = None)]
#[non_exhaustive]
pub struct RenderOptions {
    /// The most frames in a second
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub fps: u32,
    /// Repaint everything in every frame
    #[arg(long)]
    pub full: bool,
    /// How many threads may paint; 1 means no worker threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Change the colours: minecraft, grayscale, mono, invert, palette:FILE, ...; repeat to chain
    #[arg(long, value_name = "NAME", long_help = transformers())]
    pub transform: Vec<String>,
    /// How to dither when reducing colours: none, ordered or blue-noise [default: none for palettes]
    #[arg(long, value_name = "NAME")]
    pub dither: Option<Dither>,
    /// The pixel format: rgba8888, bgra8888, rgb888, rgb565le, rgb565be, gray8, mono1, indexed8, ...
    #[arg(long, value_name = "NAME")]
    pub format: Option<Format>,
    /// Turn the output clockwise
    #[arg(long, value_name = "0|90|180|270", default_value = "0", value_parser = rotation)]
    pub rotate: Rotation,
    /// Mirror the output left to right, after turning it
    #[arg(long)]
    pub mirror: bool,
    /// Enlarge the output by a whole number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=64))]
    pub upscale: u32,
    /// Tint what each frame repaints
    #[arg(long)]
    pub overlay: bool,
}

impl RenderOptions {
    /// A frame of `scene` with these options, which has yet to render.
    ///
    /// # Errors
    /// If the options do not go together, a palette file is bad, or threads cannot be started.
    pub fn frame(&self, scene: Scene) -> Result<Frame, OptionsError> {
        self.frame_on(scene, self.threads()?)
    }

    pub(crate) fn frame_on(&self, scene: Scene, threads: Threads) -> Result<Frame, OptionsError> {
        let mut frame = Frame::new(scene)
            .updates_per_second(self.fps)
            .threads(threads)
            .orientation(self.orientation());
        let renderer = frame.renderer_mut();
        let names = self.transformer_names();
        match transform::from_names(&names, self.dither) {
            Ok(_) if names.is_empty() => {}
            Ok(chain) => renderer.set_transformer(chain),
            Err(error) if error.is_usage() => return Err(OptionsError::Usage(error.to_string())),
            Err(error) => return Err(OptionsError::failed(error)),
        }
        renderer.set_upscale(Upscale::Times(self.upscale));
        renderer.set_overlay(self.overlay);
        if let Some(format) = self.format {
            let advice = "add a --transform that has a palette, such as minecraft or palette:FILE";
            (frame.set_format(format))
                .map_err(|error| OptionsError::Usage(format!("{error}; {advice}")))?;
        }
        Ok(frame)
    }

    fn orientation(&self) -> Orientation {
        Orientation {
            rotation: self.rotate,
            mirrored: self.mirror,
        }
    }

    /// The size of the output for a scene.
    pub fn output_size(&self, scene: &Scene) -> [u32; 2] {
        let size = self.orientation().turn(scene.size());
        size.map(|side| side * self.upscale)
    }

    /// The size of the scene that fills an output.
    pub fn room(&self, output: [u32; 2]) -> [u32; 2] {
        let size = self.orientation().turn(output);
        size.map(|side| (side / self.upscale).max(1))
    }

    /// Renders the next frame: all of it, with `--full`.
    ///
    /// # Errors
    /// As for [`Frame::render`].
    pub fn render(&self, frame: &mut Frame) -> Result<(), TargetError> {
        if self.full {
            frame.renderer_mut().invalidate();
        }
        frame.render()?;
        Ok(())
    }

    /// Writes the last frame to a file, in `--format` whatever the frame's own is.
    ///
    /// # Errors
    /// If it cannot be rendered so, or the file cannot be written.
    pub fn capture(&self, frame: &mut Frame, path: &Path) -> Result<(), OptionsError> {
        let render_in = |frame: &mut Frame, format| {
            let rendered = frame.set_format(format).and_then(|()| frame.render());
            rendered.map_err(OptionsError::failed)
        };
        let shown = frame.viewport().format();
        render_in(frame, self.format_for(path).unwrap_or(shown))?;
        let written = frame.viewport().save(path);
        render_in(frame, shown)?;
        written.map_err(|cause| {
            OptionsError::Failed(format!(
                "{}: cannot be written: {}",
                path.display(),
                cause.kind()
            ))
        })
    }

    /// The scene's time at a frame.
    pub fn time_of(&self, frame: u64) -> Duration {
        Duration::from_nanos_u128((u128::from(frame) * 1_000_000_000).div_ceil(self.fps.into()))
    }

    /// The format of a frame that is written to this file, unless any will do.
    pub fn format_for(&self, out: &Path) -> Option<Format> {
        (self.format).or(ends_in(out, "raw").then_some(Format::Rgba8888))
    }

    /// Those of `--transform`; or, for `--dither` alone, the one that suits `--format`.
    fn transformer_names(&self) -> Vec<&str> {
        let dithers = self.dither.is_some_and(|dither| dither != Dither::None);
        let implied = match self.format.filter(|_| dithers && self.transform.is_empty()) {
            Some(Format::Gray { bits: 1, .. } | Format::Pages { .. }) => "mono",
            Some(Format::Gray { bits: 2, .. }) => "gray2",
            Some(Format::Gray { bits: 4, .. }) => "gray4",
            Some(Format::Rgb565Le | Format::Rgb565Be) => "rgb565",
            _ => return self.transform.iter().map(String::as_str).collect(),
        };
        vec![implied]
    }

    pub(crate) fn threads(&self) -> Result<Threads, OptionsError> {
        Ok(match self.threads {
            None => Threads::Auto,
            Some(1) => Threads::None,
            Some(count) => {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(count.into());
                Threads::Pool(Arc::new(pool.build().map_err(OptionsError::failed)?))
            }
        })
    }
}

fn transformers() -> String {
    let lines = (transform::NAMES.iter()).map(|(name, does)| format!("\n  {name:<27}{does}"));
    let lines: String = lines.collect();
    format!("Change the colours; repeat it to chain\n{lines}")
}

fn rotation(degrees: &str) -> Result<Rotation, &'static str> {
    let degrees = degrees.parse().ok().filter(|turn| (0..360).contains(turn));
    (degrees.and_then(Rotation::from_degrees)).ok_or("use 0, 90, 180 or 270")
}

/// Parses the name of a file that a frame is written to.
///
/// # Errors
/// Unless it ends in `.png` or `.raw`.
pub fn frame_file(name: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(name);
    if ends_in(&path, "png") || ends_in(&path, "raw") {
        Ok(path)
    } else {
        Err("the name must end in .png or .raw")
    }
}

fn ends_in(path: &Path, ending: &str) -> bool {
    (path.extension()).is_some_and(|own| own.eq_ignore_ascii_case(ending))
}
