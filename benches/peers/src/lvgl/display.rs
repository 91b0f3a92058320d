//! An LVGL display that draws straight into one framebuffer, and counts what it flushes.

use std::cell::Cell;
use std::ptr;
use std::sync::OnceLock;
use std::thread::{self, ThreadId};

use super::buffer::Buffer;
use super::sys::*;
use crate::picture::{Picture, rgb};
use crate::workload::SCREEN;

/// LVGL's default for `LV_INV_BUF_SIZE`.
const FEW_AREAS: u32 = 32;

const WHOLE_SCREEN: lv_area_t = lv_area_t {
    x1: 0,
    y1: 0,
    x2: SCREEN[0] as i32 - 1,
    y2: SCREEN[1] as i32 - 1,
};

thread_local! {
    static FLUSHED_PIXELS: Cell<u64> = const { Cell::new(0) };
}

/// Dropping it deletes every object on it.
pub struct Display {
    raw: *mut lv_display_t,
    buffer: Buffer,
}

impl Display {
    pub fn new() -> Self {
        static OWNER: OnceLock<ThreadId> = OnceLock::new();
        let owner = OWNER.get_or_init(|| {
            // SAFETY: this runs once, before any other call into LVGL.
            unsafe { lv_init() };
            thread::current().id()
        });
        assert_eq!(*owner, thread::current().id(), "LVGL has one thread");

        let mut buffer = Buffer::new((0..SCREEN[0] * SCREEN[1]).map(|_| 0));
        let (address, bytes) = buffer.raw_parts();
        // SAFETY: LVGL is initialised, and the buffer fits the screen and outlives the display.
        let raw = unsafe {
            let raw = lv_display_create(SCREEN[0] as i32, SCREEN[1] as i32);
            assert!(!raw.is_null(), "LVGL is out of memory");
            let mode = LV_DISPLAY_RENDER_MODE_DIRECT;
            lv_display_set_buffers(raw, address.cast(), ptr::null_mut(), bytes, mode);
            lv_display_set_flush_cb(raw, Some(flush));
            raw
        };
        Self { raw, buffer }
    }

    /// Behaves as though LVGL had been compiled with room for only [`FEW_AREAS`] invalid areas.
    /// One program cannot link two builds of it.
    pub fn limit_areas(&mut self) {
        let (event, data) = (LV_EVENT_INVALIDATE_AREA, self.raw.cast());
        // SAFETY: the display is alive, and is the data that the callback expects.
        unsafe { lv_display_add_event_cb(self.raw, Some(overflow_early), event, data) };
    }

    pub fn screen(&self) -> *mut lv_obj_t {
        // SAFETY: the display is alive.
        unsafe { lv_display_get_screen_active(self.raw) }
    }

    pub fn top_layer(&self) -> *mut lv_obj_t {
        // SAFETY: the display is alive.
        unsafe { lv_display_get_layer_top(self.raw) }
    }

    /// Makes and lays out changes without tracking them, then invalidates the whole screen.
    pub fn untracked<T>(&self, change: impl FnOnce() -> T) -> T {
        // SAFETY: the display is alive.
        unsafe { lv_display_enable_invalidation(self.raw, false) };
        let result = change();
        // SAFETY: the display is alive, and so are its screen and layer.
        unsafe {
            lv_obj_update_layout(self.screen());
            lv_obj_update_layout(self.top_layer());
            lv_display_enable_invalidation(self.raw, true);
        }
        self.invalidate();
        result
    }

    pub fn invalidate(&self) {
        // SAFETY: the display is alive.
        unsafe { lv_inv_area(self.raw, &WHOLE_SCREEN) };
    }

    /// Draws what is invalid, and returns how many pixels that was.
    pub fn refresh(&mut self) -> u64 {
        // SAFETY: the display is alive, and nothing borrows its buffer.
        unsafe { lv_refr_now(self.raw) };
        FLUSHED_PIXELS.take()
    }

    pub fn picture(&self) -> Picture {
        Picture::from_colors(SCREEN, self.buffer.pixels().iter().copied().map(rgb))
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // SAFETY: the display is alive, and is not used again.
        unsafe {
            lv_display_enable_invalidation(self.raw, false);
            lv_display_delete(self.raw);
        }
    }
}

unsafe extern "C" fn flush(display: *mut lv_display_t, area: *const lv_area_t, _: *mut u8) {
    // SAFETY: LVGL passes a live display and area.
    unsafe {
        FLUSHED_PIXELS.set(FLUSHED_PIXELS.get() + u64::from(lv_area_get_size(area)));
        lv_display_flush_ready(display);
    }
}

/// When a new area finds the list full, LVGL replaces the list with the whole screen.
unsafe extern "C" fn overflow_early(event: *mut lv_event_t) {
    // SAFETY: this event's parameter is the area, which may be changed, and its data is the display.
    unsafe {
        let display = lv_event_get_user_data(event).cast::<lv_display_t>();
        if (*display).inv_p < FEW_AREAS {
            return;
        }
        let area = lv_event_get_param(event).cast::<lv_area_t>();
        let mut listed = (*display).inv_areas.iter().take(FEW_AREAS as usize);
        if !listed.any(|known| lv_area_is_in(area, known, 0)) {
            (*display).inv_p = 0;
            *area = WHOLE_SCREEN;
        }
    }
}
