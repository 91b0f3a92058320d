//! The kernel calls that no crate here wraps. Names are those of the kernel's headers.

#![allow(unsafe_code)]

use std::ffi::c_ulong;
use std::io;
use std::os::fd::AsFd;
use std::ptr::NonNull;

use rustix::ioctl::{IntegerSetter, Opcode, Setter, Updater, ioctl, opcode};
use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};

/// Defines calls that pass a pointer to the given type.
macro_rules! by_pointer {
    ($($name:ident($type:ty) = $code:expr;)*) => {$(
        pub fn $name(device: impl AsFd, mut value: $type) -> io::Result<$type> {
            const CODE: Opcode = $code;
            // SAFETY: the type has the layout that the kernel gives this call, and is valid with
            // any bits in it.
            unsafe { ioctl(device, Updater::<CODE, $type>::new(&mut value))? };
            Ok(value)
        }
    )*};
}

/// Defines calls that pass a number.
macro_rules! by_value {
    ($($name:ident = $code:expr;)*) => {$(
        pub fn $name(device: impl AsFd, value: usize) -> io::Result<()> {
            // SAFETY: the kernel takes this call's argument as a number, never as an address.
            Ok(unsafe { ioctl(device, IntegerSetter::<$code>::new_usize(value))? })
        }
    )*};
}

by_pointer! {
    fbioget_vscreeninfo(VarScreenInfo) = 0x4600;
    fbioget_fscreeninfo(FixScreenInfo) = 0x4602;
    kdgkbmode(i32) = 0x4b44;
    kdgkbent(KeyEntry) = 0x4b46;
    vt_setmode(VtMode) = 0x5602;
    vt_getstate([u16; 3]) = 0x5603;
    tiocgdev(u32) = opcode::read::<u32>(b'T', 0x32);
    eviocgmtslots(Slots) = opcode::read::<Slots>(b'E', 0x0a);
    drm_map_dumb(MapDumb) = opcode::read_write::<MapDumb>(b'd', 0xb3);
}

by_value! {
    fbioblank = 0x4611;
    kdsetmode = 0x4b3a;
    vt_reldisp = 0x5605;
    vt_activate = 0x5606;
}

/// Sets the first entries of the red, green and blue tables of a framebuffer device.
pub fn fbioputcmap(device: impl AsFd, tables: &[Vec<u16>; 3]) -> io::Result<()> {
    /// `fb_cmap`.
    #[repr(C)]
    struct ColorMap {
        start: u32,
        len: u32,
        channels: [*const u16; 3],
        alpha: *const u16,
    }
    let map = ColorMap {
        start: 0,
        len: tables.iter().map(Vec::len).min().unwrap_or(0) as u32,
        channels: tables.each_ref().map(|table| table.as_ptr()),
        alpha: std::ptr::null(),
    };
    // SAFETY: the layout is the kernel's, which only reads `len` entries of each table, and lets
    // the one for alpha be null.
    unsafe { ioctl(device, Setter::<0x4605, ColorMap>::new(map))? };
    Ok(())
}

/// `fb_var_screeninfo`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VarScreenInfo {
    pub size: [u32; 2],
    pub virtual_size: [u32; 2],
    pub offset: [u32; 2],
    pub bits_per_pixel: u32,
    pub grayscale: u32,
    /// The offset, length and bit order of red, green, blue and alpha.
    pub channels: [[u32; 3]; 4],
    pub timings: [u32; 20],
}

/// `fb_fix_screeninfo`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FixScreenInfo {
    pub id: [u8; 16],
    pub smem_start: c_ulong,
    pub smem_len: u32,
    pub kind: u32,
    pub kind_aux: u32,
    pub visual: u32,
    pub steps: [u16; 3],
    pub line_length: u32,
    pub mmio_start: c_ulong,
    pub mmio_len: u32,
    pub accel: u32,
    pub reserved: [u16; 3],
}

/// `kbentry`.
#[repr(C)]
pub struct KeyEntry {
    pub table: u8,
    pub index: u8,
    pub value: u16,
}

/// `vt_mode`.
#[repr(C)]
#[derive(Default)]
pub struct VtMode {
    pub mode: u8,
    pub waitv: u8,
    pub relsig: i16,
    pub acqsig: i16,
    pub frsig: i16,
}

/// The most fingers that are followed on one device.
pub const MAX_SLOTS: usize = 32;

/// `input_mt_request_layout`.
#[repr(C)]
pub struct Slots {
    pub code: u32,
    pub values: [i32; MAX_SLOTS],
}

/// `drm_mode_map_dumb`. The `drm` crate's own mapping cannot be kept beside its buffer.
#[repr(C)]
#[derive(Default)]
pub struct MapDumb {
    pub handle: u32,
    pub pad: u32,
    pub offset: u64,
}

pub fn page_size() -> usize {
    // SAFETY: every C library on Linux has this function, and it cannot fail.
    unsafe extern "C" {
        safe fn getpagesize() -> std::ffi::c_int;
    }
    getpagesize() as usize
}

/// A device's memory, mapped until this is dropped.
pub struct Memory(NonNull<[u8]>);

impl Memory {
    pub fn map(device: impl AsFd, offset: u64, length: usize) -> io::Result<Self> {
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: the kernel chooses the address, so no memory in use is replaced.
        let start = unsafe {
            mmap(
                std::ptr::null_mut(),
                length,
                access,
                MapFlags::SHARED,
                device,
                offset,
            )?
        };
        let start = NonNull::new(start.cast()).ok_or(io::ErrorKind::AddrNotAvailable)?;
        Ok(Self(NonNull::slice_from_raw_parts(start, length)))
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: it stays mapped while `self` lives, and nothing else in this process refers to
        // it. It is only written, so what others write there cannot mislead us.
        unsafe { self.0.as_mut() }
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: this is the whole mapping, and no borrow of it is left.
        unsafe { munmap(self.0.as_ptr().cast(), self.0.len()) }.ok();
    }
}

const _: () = assert!(size_of::<VarScreenInfo>() == 160);
const _: () = assert!(size_of::<FixScreenInfo>() == 56 + 3 * size_of::<c_ulong>());
