//! Rendering into the caller's buffers, or in bands.

use std::borrow::Cow;
use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;

use super::handles::call_back;
use super::picture::stride_or_least;
use super::renderer::{Output, RepaintRenderer};
use super::scene::RepaintScene;
use super::status::{Outcome, RepaintStatus, guard};
use super::values::{RepaintRect, check_array, null, offer};
use crate::{BufferAge, Format, Target, Viewport};

/// The caller's memory, to render into. Keep one of these for each buffer, and start the fields
/// that you do not set at zero.
#[repr(C)]
pub struct RepaintBuffer {
    /// The first byte.
    pixels: *mut c_void,
    /// How many bytes there are.
    length: usize,
    width: u32,
    height: u32,
    /// The bytes from one row to the next, or 0 if there is no padding. Padding is never touched.
    stride: usize,
    /// Set it for device memory, which is slow to read.
    write_only: bool,
    /// The library's note of which frame the pixels hold. Zero it if anything else changes them.
    history: [u64; 3],
}

impl RepaintBuffer {
    fn target(&mut self, format: Format) -> Outcome<Target<'_>> {
        let size = [self.width, self.height];
        let stride = stride_or_least(self.stride, size, format)?;
        let start = self.pixels.cast::<u8>();
        check_array(start, self.length, "the buffer's memory")?;
        // SAFETY: only C makes this description, and the header asks it for `length` bytes that
        // nothing else uses during the call.
        let bytes = unsafe { std::slice::from_raw_parts_mut(start, self.length) };
        let target = Target::with_stride(bytes, size, stride, format)?;
        Ok(match self.write_only {
            true => target.write_only(),
            false => target,
        })
    }

    /// What a note must start with, to be about this memory and this renderer.
    fn owner(&self, renderer: RepaintRenderer) -> [u64; 2] {
        [renderer.id, self.pixels.addr() as u64]
    }

    fn age(&self, renderer: RepaintRenderer, output: &Output) -> u32 {
        let [owner @ .., frame] = self.history;
        // Idle frames age only a buffer that is behind. So a pair that is swapped only after a
        // change stays at ages 1 and 2, however long the scene is still.
        let age = match output.changed_frames.checked_sub(frame) {
            Some(0) => 1,
            Some(missed) => missed + output.idle_frames + 1,
            None => 0,
        };
        match owner == self.owner(renderer) {
            true => age.try_into().unwrap_or(0),
            false => 0,
        }
    }
}

/// What a frame changed.
#[repr(C)]
pub struct RepaintFrame {
    /// The rectangles that differ from the previous frame, in the buffer's coordinates: disjoint,
    /// and aligned to whole bytes. They last until this renderer next renders or is freed.
    sections: *const RepaintRect,
    /// How many there are. With 0 there is nothing to present.
    count: usize,
    /// How many pixels were painted, counting those that an older buffer had missed.
    painted: u64,
}

impl Default for RepaintFrame {
    fn default() -> Self {
        Self {
            sections: std::ptr::null(),
            count: 0,
            painted: 0,
        }
    }
}

impl Output {
    fn count_frame(&mut self) {
        if self.renderer.sections().is_empty() {
            self.idle_frames += 1;
        } else {
            (self.changed_frames, self.idle_frames) = (self.changed_frames + 1, 0);
        }
    }

    fn last_frame(&mut self) -> RepaintFrame {
        let sections = self.renderer.sections().iter().copied();
        self.sections.clear();
        self.sections.extend(sections.map(RepaintRect::from));
        RepaintFrame {
            sections: self.sections.as_ptr(),
            count: self.sections.len(),
            painted: self.renderer.stats().painted,
        }
    }
}

fn render(
    renderer: RepaintRenderer,
    scene: RepaintScene,
    buffer: Option<&mut RepaintBuffer>,
    age: Option<u32>,
) -> Outcome<RepaintFrame> {
    let buffer = buffer.ok_or_else(|| null("the buffer"))?;
    scene.with(|stage| {
        renderer.with(|output| {
            let age = BufferAge(age.unwrap_or_else(|| buffer.age(renderer, output)));
            let target = buffer.target(output.format)?;
            output.renderer.render_into(stage.settled(), target, age)?;
            output.count_frame();
            let [id, address] = buffer.owner(renderer);
            buffer.history = [id, address, output.changed_frames];
            Ok(output.last_frame())
        })
    })
}

/// Brings a buffer up to date, painting only what it lacks. Any number of buffers can take turns in
/// any order. `frame` may be null. On failure nothing is written, and no change is lost.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_render(
    renderer: RepaintRenderer,
    scene: RepaintScene,
    buffer: Option<&mut RepaintBuffer>,
    frame: Option<&mut MaybeUninit<RepaintFrame>>,
) -> RepaintStatus {
    offer(frame, || render(renderer, scene, buffer, None))
}

/// Like `repaint_render`, where a swap chain tells you the buffer's age: 0 if its contents are
/// unknown, 1 if it holds the previous frame, 2 for the one before, and so on.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_render_aged(
    renderer: RepaintRenderer,
    scene: RepaintScene,
    buffer: Option<&mut RepaintBuffer>,
    age: u32,
    frame: Option<&mut MaybeUninit<RepaintFrame>>,
) -> RepaintStatus {
    offer(frame, || render(renderer, scene, buffer, Some(age)))
}

/// Takes the `length` bytes of `area`, with no padding; they last until it returns. It returns 0 to
/// go on. It must not throw or `longjmp`.
pub type RepaintSendBand = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        area: RepaintRect,
        bytes: *const u8,
        length: usize,
    ) -> c_int,
>;

/// Renders with no framebuffer, for a display that keeps what it is sent: each changed section goes
/// to `send` in bands of at most `rows` rows. If `send` stops it, the next call sends the rest,
/// that band included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn repaint_render_bands(
    renderer: RepaintRenderer,
    scene: RepaintScene,
    rows: u32,
    send: RepaintSendBand,
    user: *mut c_void,
) -> RepaintStatus {
    guard(|| {
        let send = send.ok_or_else(|| null("the callback"))?;
        let mut stopped = false;
        scene.with(|stage| {
            renderer.with(|output| {
                let deliver =
                    |band: Viewport<'_>| {
                        let bytes = match band.format().planes() {
                            1 => Cow::from(band.bytes()),
                            _ => Cow::from(band.to_vec()),
                        };
                        let area = band.area().into();
                        // SAFETY: this is the caller's own function, with its own `user`.
                        let code =
                            call_back(|| unsafe { send(user, area, bytes.as_ptr(), bytes.len()) });
                        stopped = code != 0;
                        match code {
                            0 => Ok(()),
                            _ => Err(RepaintStatus::Stopped
                                .because(format!("the callback returned {code}"))),
                        }
                    };
                let result =
                    (output.renderer).render_bands(stage.settled(), output.format, rows, deliver);
                if result.is_ok() || stopped {
                    output.count_frame();
                }
                result
            })
        })
    })
}
