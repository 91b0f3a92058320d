//! Reading and writing picture files.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use ::image::codecs::png::PngEncoder;
use ::image::metadata::Orientation;
use ::image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat,
    ImageReader,
};

use super::{Picture, PictureError, surviving};
use crate::color::Color;
use crate::limits::check_size;

/// More than the largest picture takes in any format.
const MAX_FILE_BYTES: u64 = 1 << 31;

impl Picture {
    /// Reads a PNG, JPEG, GIF, WebP or BMP file, whatever its name ends in, and turns it as its
    /// EXIF orientation says. An animation gives its first frame.
    ///
    /// # Errors
    /// If the file is missing, damaged or past the [limits](crate::limits). The error names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PictureError> {
        load(path.as_ref(), Self::decode)
    }

    /// Like [`Self::load`], from the bytes of a file.
    ///
    /// # Errors
    /// If the data is damaged or past the limits.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        guarded(|| Self::decode_unguarded(bytes))
    }

    fn decode_unguarded(bytes: &[u8]) -> Result<Self, PictureError> {
        let format = ::image::guess_format(bytes)?;
        let reader = Cursor::new(with_clear_ground(bytes));
        let mut decoder = ImageReader::with_format(reader, format).into_decoder()?;
        check_size(decoder.dimensions().into())?;
        // The decoder would fill in the rest with grey.
        if format == ImageFormat::Jpeg && !has_jpeg_end(bytes) {
            return Err(PictureError::Undecodable("it is cut short".into()));
        }
        // A damaged EXIF block is no reason to refuse the pixels.
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        let rgba = image.into_rgba8();
        Self::from_rgba(rgba.dimensions().into(), &rgba)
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

/// Turns a decoder's panic into an error.
pub(super) fn guarded<T>(
    decode: impl FnOnce() -> Result<T, PictureError>,
) -> Result<T, PictureError> {
    surviving(decode).unwrap_or_else(|| Err(PictureError::Undecodable("it is damaged".into())))
}

/// Reads a file for `decode`, and names it in any error.
pub(super) fn load<T>(
    path: &Path,
    decode: fn(&[u8]) -> Result<T, PictureError>,
) -> Result<T, PictureError> {
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        if file.metadata()?.len() > MAX_FILE_BYTES {
            let cause = format!("it is larger than {} GiB", MAX_FILE_BYTES >> 30);
            return Err(PictureError::Undecodable(cause));
        }
        // What is no picture is refused before the rest of it is read.
        (&mut file).take(32).read_to_end(&mut bytes)?;
        ::image::guess_format(&bytes)?;
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        decode(&bytes)
    };
    read().map_err(|cause| cause.about(path))
}

/// Sets the alpha flag of an animated WebP file. libwebp leaves it off when each frame is opaque,
/// and the decoder would then paint black where no frame reaches.
pub(super) fn with_clear_ground(bytes: &[u8]) -> Cow<'_, [u8]> {
    const FLAGS: usize = 20;
    const ANIMATED: u8 = 0x02;
    const ALPHA: u8 = 0x10;
    let mut bytes = Cow::from(bytes);
    if bytes.get(8..16) == Some(b"WEBPVP8X")
        && bytes.get(FLAGS).map(|flags| flags & (ANIMATED | ALPHA)) == Some(ANIMATED)
    {
        bytes.to_mut()[FLAGS] |= ALPHA;
    }
    bytes
}

/// Whether a JPEG file has its own end marker, and not just that of a thumbnail within it.
fn has_jpeg_end(mut bytes: &[u8]) -> bool {
    loop {
        let skipped = match *bytes {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            // These markers lead a segment, and give its length.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        bytes = bytes.get(skipped..).unwrap_or_default();
    }
}

/// Writes a file whole or not at all, keeping the permissions of one that is there and writing
/// through a link to it. A device or pipe is simply written to.
///
/// # Errors
/// If it cannot be written. What was there is then left as it was.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
    if !folder.is_dir() {
        let cause = format!("there is no folder {}", folder.display());
        return Err(io::Error::new(io::ErrorKind::NotFound, cause));
    }
    // Made like any new file, so that the umask decides who may read it.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(existing) = &existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(bytes)?;
    // Otherwise a power cut could keep the new name without the new bytes, and lose both files.
    if existing.is_some() {
        file.as_file().sync_data()?;
    }
    file.persist(path)?;
    Ok(())
}
