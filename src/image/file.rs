//! Reading and writing picture files.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Seek, Write};
use std::path::Path;

use ::image::codecs::png::PngEncoder;
use ::image::metadata::Orientation;
use ::image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageReader,
};

use super::{Picture, PictureError};
use crate::color::Color;
use crate::limits::check_size;

impl Picture {
    /// Reads a PNG, JPEG, GIF, WebP or BMP file, whatever its name ends in, and turns it as its
    /// EXIF orientation says. An animation gives its first frame.
    ///
    /// # Errors
    /// If the file is missing, damaged or past the [limits](crate::limits). The error names it.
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

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let colors = self.pixels().iter().map(|&pixel| Color::from_pixel(pixel));
        let rgba: Vec<[u8; 4]> = colors.map(|Color { r, g, b, a }| [r, g, b, a]).collect();
        let [width, height] = self.size();
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(rgba.as_flattened(), width, height, ExtendedColorType::Rgba8)
            .expect("a picture has a valid size, and writing to memory cannot fail");
        png
    }

    /// Writes a PNG file. An existing file is replaced whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written. The error names it.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), PictureError> {
        let path = path.as_ref();
        replace_file(path, &self.to_png()).map_err(|cause| PictureError::from(cause).about(path))
    }
}

impl PictureError {
    pub(crate) fn about(self, path: &Path) -> Self {
        Self::File {
            path: path.into(),
            cause: Box::new(self),
        }
    }
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        Self::Undecodable(error.to_string())
    }
}

pub(super) fn decode(reader: impl BufRead + Seek) -> Result<Picture, PictureError> {
    let mut decoder = ImageReader::new(reader)
        .with_guessed_format()?
        .into_decoder()?;
    check_size(decoder.dimensions().into())?;
    // A damaged EXIF block is no reason to refuse the pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let rgba = image.into_rgba8();
    Picture::from_rgba(rgba.dimensions().into(), &rgba)
}

/// Writes a file whole or not at all, keeping the permissions of one that is there and writing
/// through a link to it. A device or pipe is simply written to.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing
        .as_ref()
        .is_some_and(|existing| !existing.is_file())
    {
        return fs::write(path, bytes);
    }
    let path = if existing.is_some() {
        fs::canonicalize(path)?
    } else {
        std::path::absolute(path)?
    };
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    // Made like any new file, so that the umask decides who may read it.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
