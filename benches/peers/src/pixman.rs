//! The system's pixman, with each kernel in the form that reaches its fast path.

use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};

use crate::Result;
use crate::contestant::KernelContestant;
use crate::kernel::{ALPHA, COLOR, Kernel, KernelInput, PAPER};
use crate::picture::{Picture, opaque, premultiplied, rgb};

const OP_SRC: c_int = 1;
const OP_OVER: c_int = 3;
const FILTER_BILINEAR: c_int = 4;

const A8R8G8B8: u32 = 0x2002_8888;
const R5G6B5: u32 = 0x1002_0565;
const A8: u32 = 0x0801_8000;

/// Rows of a matrix in 16.16 fixed point.
type Transform = [[i32; 3]; 3];

#[link(name = "pixman-1")]
unsafe extern "C" {
    fn pixman_image_create_bits(
        format: u32,
        width: c_int,
        height: c_int,
        bits: *mut u32,
        stride: c_int,
    ) -> *mut c_void;
    safe fn pixman_image_create_solid_fill(rgba: &[u16; 4]) -> *mut c_void;
    fn pixman_image_unref(image: *mut c_void) -> c_int;
    fn pixman_image_set_transform(image: *mut c_void, transform: &Transform) -> c_int;
    fn pixman_image_set_filter(
        image: *mut c_void,
        filter: c_int,
        parameters: *const i32,
        count: c_int,
    ) -> c_int;
    fn pixman_image_composite32(
        operator: c_int,
        source: *mut c_void,
        mask: *mut c_void,
        destination: *mut c_void,
        source_x: i32,
        source_y: i32,
        mask_x: i32,
        mask_y: i32,
        destination_x: i32,
        destination_y: i32,
        width: i32,
        height: i32,
    );
}

pub struct Pixman {
    operator: c_int,
    source: Image,
    mask: Option<Image>,
    destination: Image,
    size: [u32; 2],
}

impl Pixman {
    pub fn new(input: &KernelInput) -> Result<Self> {
        let Picture { size, ref pixels } = input.source;
        let operator = match input.kernel {
            Kernel::Fill | Kernel::Copy | Kernel::To565 => OP_SRC,
            _ => OP_OVER,
        };
        let mut source = match input.kernel {
            Kernel::Fill | Kernel::GlyphMask => Image::solid(opaque(COLOR))?,
            Kernel::TranslucentFill => Image::solid(premultiplied(COLOR, ALPHA))?,
            _ => Image::new(A8R8G8B8, size, pixels.clone())?,
        };
        if let Some((angle, scale)) = input.kernel.angle_and_scale() {
            source.sample_through(&inverse_about_centre(size, angle, scale))?;
        }
        let mask = (input.kernel == Kernel::GlyphMask).then(|| {
            let alphas =
                |four: &[u32; 4]| u32::from_ne_bytes(four.map(|pixel| (pixel >> 24) as u8));
            Image::new(A8, size, pixels.as_chunks().0.iter().map(alphas).collect())
        });
        let destination = match input.kernel {
            Kernel::To565 => Image::new(R5G6B5, size, vec![0; pixels.len() / 2])?,
            _ => Image::new(A8R8G8B8, size, vec![opaque(PAPER); pixels.len()])?,
        };
        Ok(Self {
            operator,
            source,
            mask: mask.transpose()?,
            destination,
            size,
        })
    }
}

impl KernelContestant for Pixman {
    fn run(&mut self) -> Result<()> {
        let mask = self.mask.as_ref();
        self.destination
            .composite(self.operator, &self.source, mask, self.size);
        Ok(())
    }

    fn picture(&mut self) -> Result<Picture> {
        let blank = vec![0; (self.size[0] * self.size[1]) as usize];
        let mut copy = Image::new(A8R8G8B8, self.size, blank)?;
        copy.composite(OP_SRC, &self.destination, None, self.size);
        let colors = copy.words.iter().copied().map(rgb);
        Ok(Picture::from_colors(self.size, colors))
    }
}

/// pixman wants the map from the destination back to the source.
fn inverse_about_centre(size: [u32; 2], angle: f64, scale: f64) -> Transform {
    let [x, y] = size.map(|extent| f64::from(extent) / 2.0);
    let (sin, cos) = (angle.sin() / scale, angle.cos() / scale);
    let rows = [
        [cos, sin, x - cos * x - sin * y],
        [-sin, cos, y + sin * x - cos * y],
        [0.0, 0.0, 1.0],
    ];
    rows.map(|row| row.map(|value| (value * 65536.0).round() as i32))
}

/// A pixman image, with the memory behind it.
struct Image {
    handle: NonNull<c_void>,
    words: Vec<u32>,
}

impl Image {
    fn new(format: u32, [width, height]: [u32; 2], mut words: Vec<u32>) -> Result<Self> {
        let bits_per_pixel = format >> 24;
        let stride = width * bits_per_pixel / 8;
        assert_eq!(words.len() * 4, (stride * height) as usize);
        let [width, height, stride] = [width, height, stride].map(|value| value as c_int);
        // SAFETY: `words` holds `height` rows of `stride` bytes, and outlives the image.
        let handle =
            unsafe { pixman_image_create_bits(format, width, height, words.as_mut_ptr(), stride) };
        let handle = NonNull::new(handle).ok_or("pixman refused an image")?;
        Ok(Self { handle, words })
    }

    fn solid(pixel: u32) -> Result<Self> {
        let rgba = pixel.rotate_left(8).to_be_bytes();
        let handle = pixman_image_create_solid_fill(&rgba.map(|level| u16::from(level) * 257));
        Ok(Self {
            handle: NonNull::new(handle).ok_or("pixman refused a colour")?,
            words: Vec::new(),
        })
    }

    fn sample_through(&mut self, transform: &Transform) -> Result<()> {
        let image = self.handle.as_ptr();
        // SAFETY: the image is alive, pixman copies the transform, and the filter has no parameters.
        let accepted = unsafe {
            pixman_image_set_transform(image, transform) != 0
                && pixman_image_set_filter(image, FILTER_BILINEAR, ptr::null(), 0) != 0
        };
        Ok(accepted.then_some(()).ok_or("pixman refused a transform")?)
    }

    fn composite(&mut self, operator: c_int, source: &Self, mask: Option<&Self>, size: [u32; 2]) {
        let [from, to] = [source.handle, self.handle].map(NonNull::as_ptr);
        let mask = mask.map_or(ptr::null_mut(), |mask| mask.handle.as_ptr());
        let [width, height] = size.map(|extent| extent as i32);
        // SAFETY: the images are alive, the mask may be null, and pixman clips to their bounds.
        unsafe {
            pixman_image_composite32(operator, from, mask, to, 0, 0, 0, 0, 0, 0, width, height);
        }
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: this is the only reference to the image, and it is not used again.
        unsafe { pixman_image_unref(self.handle.as_ptr()) };
    }
}
