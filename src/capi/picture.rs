//! Pictures from files and from the caller's memory.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::handles::{Object, Table};
use super::scene::RepaintScene;
use super::status::{Outcome, RepaintStatus, guard};
use super::values::{RepaintSize, RepaintString, answer, array, null};
use crate::limits::check_size;
use crate::{Format, Picture, Rect, TargetError, Viewport};

static PICTURES: Table<Picture, 65_536> = Table::new();

impl Object for Picture {
    const KIND: &'static str = "picture";
    const TAG: u8 = 2;
}

/// A handle to pixels that any number of images can show.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RepaintPicture {
    id: u64,
}

impl RepaintPicture {
    fn new(picture: Picture) -> Outcome<Self> {
        PICTURES.insert(picture).map(|id| Self { id })
    }

    pub(super) fn get(self) -> Outcome<Picture> {
        PICTURES.with(self.id, |picture| Ok(picture.clone()))
    }
}

/// The caller's pixels, to be copied.
#[repr(C)]
pub struct RepaintPixels {
    /// The first byte.
    data: *const c_void,
    /// How many bytes there are.
    length: usize,
    width: u32,
    height: u32,
    /// The bytes from one row to the next, or 0 if there is no padding.
    stride: usize,
    /// Any name that `repaint_renderer_new` takes but the indexed ones. "rgba8888" and
    /// "bgra8888-premultiplied" are much the fastest.
    format: RepaintString,
}

fn copy(pixels: Option<&RepaintPixels>) -> Outcome<Picture> {
    let pixels = pixels.ok_or_else(|| null("the description of the pixels"))?;
    let format: Format = pixels.format.parse("the format")?;
    if format.is_indexed() {
        return Err(RepaintStatus::Invalid.because("a picture cannot be made of palette codes"));
    }
    let size = [pixels.width, pixels.height];
    let stride = stride_or_least(pixels.stride, size, format)?;
    // SAFETY: only C makes this description, and the header asks it for `length` bytes.
    let bytes = unsafe { array(pixels.data.cast::<u8>(), pixels.length, "the pixel data") }?;
    let viewport = Viewport::new(bytes, size, stride, format)?;
    // Decoding any format pixel by pixel is too slow for video.
    Ok(match format {
        Format::Rgba8888 => Picture::from_rgba(size, &viewport.to_vec())?,
        Format::NATIVE => {
            Picture::from_pixels(size, bytemuck::pod_collect_to_vec(&viewport.to_vec()))?
        }
        _ => viewport.to_picture(),
    })
}

/// A stride of 0 stands for rows with no padding.
pub(super) fn stride_or_least(
    stride: usize,
    size: [u32; 2],
    format: Format,
) -> Result<usize, TargetError> {
    check_size(size)?;
    Ok(match stride {
        0 => format.min_stride(size[0]),
        stride => stride,
    })
}

/// Makes a picture from a copy of `pixels`.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_picture_new(
    pixels: Option<&RepaintPixels>,
    picture: Option<&mut MaybeUninit<RepaintPicture>>,
) -> RepaintStatus {
    answer(picture, || RepaintPicture::new(copy(pixels)?))
}

/// Reads a PNG, JPEG, GIF, WebP or BMP file.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_picture_load(
    path: RepaintString,
    picture: Option<&mut MaybeUninit<RepaintPicture>>,
) -> RepaintStatus {
    answer(picture, || {
        RepaintPicture::new(Picture::load(path.path()?)?)
    })
}

/// Gives a picture's size.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_picture_size(
    picture: RepaintPicture,
    size: Option<&mut MaybeUninit<RepaintSize>>,
) -> RepaintStatus {
    answer(size, || Ok(picture.get()?.size().into()))
}

/// Copies `pixels` to `x, y` of a picture; what falls outside is dropped. The images of `scene`
/// that show it repaint only that part. Those of other scenes keep the old pixels.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_picture_update(
    picture: RepaintPicture,
    scene: RepaintScene,
    x: i32,
    y: i32,
    pixels: Option<&RepaintPixels>,
) -> RepaintStatus {
    guard(|| {
        let patch = copy(pixels)?;
        let area = Rect::new(x, y, patch.bounds().width(), patch.bounds().height());
        let (width, skipped) = (patch.size()[0] as usize, x.min(0).unsigned_abs() as usize);
        scene.with(|stage| {
            PICTURES.with(picture.id, |picture| {
                stage.scene.update_picture(picture, area, |row_y, row| {
                    let start = (row_y - y) as usize * width + skipped;
                    row.copy_from_slice(&patch.pixels()[start..][..row.len()]);
                });
                Ok(())
            })
        })
    })
}

/// Frees the handle. Images that show the picture go on showing it. A null handle is no error.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_picture_free(picture: RepaintPicture) -> RepaintStatus {
    guard(|| PICTURES.remove(picture.id))
}
