//! Pixels in the one format in which contestants take and hand back pictures.

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;

use crate::Result;
use crate::workload::Rgb;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub size: [u32; 2],
    /// Premultiplied `0xAARRGGBB`, row by row from the top.
    pub pixels: Vec<u32>,
}

pub fn opaque([red, green, blue]: Rgb) -> u32 {
    u32::from_be_bytes([u8::MAX, red, green, blue])
}

pub fn rgb(pixel: u32) -> Rgb {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}

/// Packs a colour with straight alpha.
pub fn premultiplied(color: Rgb, alpha: u8) -> u32 {
    let scale = |level| ((u32::from(level) * u32::from(alpha) + 127) / 255) as u8;
    let [red, green, blue] = color.map(scale);
    u32::from_be_bytes([alpha, red, green, blue])
}

impl Picture {
    pub fn from_fn(size: [u32; 2], mut pixel: impl FnMut(u32, u32) -> u32) -> Self {
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        let pixels = places.map(|(x, y)| pixel(x, y)).collect();
        Self { size, pixels }
    }

    pub fn from_colors(size: [u32; 2], colors: impl Iterator<Item = Rgb>) -> Self {
        let pixels = colors.map(opaque).collect();
        Self { size, pixels }
    }

    pub fn colors(&self) -> impl Iterator<Item = Rgb> {
        self.pixels.iter().copied().map(rgb)
    }

    pub fn rgb_bytes(&self) -> Vec<u8> {
        self.colors().flatten().collect()
    }

    /// Repeats or crops the picture. Scaling would smooth it, and so make it easier to quantize.
    pub fn tiled(&self, size: [u32; 2]) -> Self {
        let [width, height] = self.size;
        Self::from_fn(size, |x, y| {
            self.pixels[(y % height * width + x % width) as usize]
        })
    }

    pub fn load_jpeg(path: &Path) -> Result<Self> {
        let mut decoder = jpeg_decoder::Decoder::new(BufReader::new(File::open(path)?));
        let bytes = decoder.decode()?;
        let info = decoder
            .info()
            .filter(|info| info.pixel_format == jpeg_decoder::PixelFormat::RGB24)
            .ok_or("not an RGB picture")?;
        let size = [info.width, info.height].map(u32::from);
        Ok(Self::from_colors(size, bytes.as_chunks().0.iter().copied()))
    }

    pub fn save_png(&self, path: &Path) -> Result<()> {
        let file = BufWriter::new(File::create(path)?);
        let mut encoder = png::Encoder::new(file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb_bytes())?;
        Ok(writer.finish()?)
    }
}
