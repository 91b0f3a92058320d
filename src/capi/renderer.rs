//! Making renderers, and their settings.

use std::mem::MaybeUninit;

use super::handles::{Object, Table};
use super::scene::RepaintScene;
use super::status::{Outcome, RepaintStatus, guard};
use super::values::{
    RepaintColor, RepaintPoint, RepaintRect, RepaintSize, RepaintString, answer, array,
};
use crate::transform::{Dither, Quantizer, from_names};
use crate::{Format, Orientation, Palette, Renderer, Rotation, Threads, Transformer, Upscale};

static OUTPUTS: Table<Output, 4096> = Table::new();

/// A renderer, with what C needs kept beside it.
pub(super) struct Output {
    pub renderer: Renderer,
    pub format: Format,
    /// The last frame's, as C reads them.
    pub sections: Vec<RepaintRect>,
    /// How many frames have had sections, and how many since the last of those have had none.
    pub changed_frames: u64,
    pub idle_frames: u64,
}

impl Object for Output {
    const KIND: &'static str = "renderer";
    const TAG: u8 = 3;
}

/// A handle to what keeps one display up to date. It remembers what that display has been shown, so
/// use one for each.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RepaintRenderer {
    pub(super) id: u64,
}

impl RepaintRenderer {
    #[inline]
    pub(super) fn with<R>(self, work: impl FnOnce(&mut Output) -> Outcome<R>) -> Outcome<R> {
        OUTPUTS.with(self.id, work)
    }

    fn set(self, change: impl FnOnce(&mut Renderer)) -> Outcome {
        self.with(|output| {
            change(&mut output.renderer);
            Ok(())
        })
    }

    fn set_transformer(self, transformer: impl Transformer) -> Outcome {
        self.set(|renderer| renderer.set_transformer(transformer))
    }
}

fn optional_dither(name: &RepaintString) -> Outcome<Option<Dither>> {
    (!name.is_null())
        .then(|| name.parse("the dither"))
        .transpose()
}

/// Makes a renderer for pixels of this format: "rgb565le", "rgb565be", "bgra8888-premultiplied"
/// (the fastest), "rgba8888", "gray8", "mono1", "indexed8" or any other that the command takes.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_renderer_new(
    format: RepaintString,
    renderer: Option<&mut MaybeUninit<RepaintRenderer>>,
) -> RepaintStatus {
    answer(renderer, || {
        let mut output = Output {
            renderer: Renderer::new(),
            format: format.parse("the format")?,
            sections: Vec::new(),
            changed_frames: 0,
            idle_frames: 0,
        };
        // A C program does not expect a library to leave threads running.
        output.renderer.set_threads(Threads::None);
        OUTPUTS.insert(output).map(|id| RepaintRenderer { id })
    })
}

/// Frees a renderer. A null handle is no error.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_renderer_free(renderer: RepaintRenderer) -> RepaintStatus {
    guard(|| OUTPUTS.remove(renderer.id))
}

/// Turns the output clockwise by a multiple of 90 degrees, and then perhaps mirrors it.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_renderer_set_rotation(
    renderer: RepaintRenderer,
    degrees: i32,
    mirrored: bool,
) -> RepaintStatus {
    guard(|| {
        let rotation = Rotation::from_degrees(degrees).ok_or_else(|| {
            RepaintStatus::Invalid.because(format!("{degrees} is not a multiple of 90 degrees"))
        })?;
        renderer.set(|renderer| renderer.set_orientation(Orientation { rotation, mirrored }))
    })
}

/// Enlarges the output by a whole factor. With 0 it is the largest that fits each buffer, centred.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_renderer_set_upscale(
    renderer: RepaintRenderer,
    factor: u32,
) -> RepaintStatus {
    let upscale = match factor {
        0 => Upscale::Fit,
        factor => Upscale::Times(factor),
    };
    guard(|| renderer.set(|renderer| renderer.set_upscale(upscale)))
}

/// Sets a chain of `count` transformers by the command's names, such as "night" or
/// "palette:my.gpl". `dither` is "none", "ordered", "blue-noise", or null for each one's default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn repaint_renderer_set_transformers(
    renderer: RepaintRenderer,
    names: *const RepaintString,
    count: usize,
    dither: RepaintString,
) -> RepaintStatus {
    guard(|| {
        // SAFETY: the header asks for `count` names.
        let names = unsafe { array(names, count, "the list of names") }?;
        let names = names.iter().map(|name| name.text("a transformer's name"));
        let names = names.collect::<Outcome<Vec<_>>>()?;
        renderer.set_transformer(from_names(&names, optional_dither(&dither)?)?)
    })
}

/// Sets a palette of `count` colours as the only transformer. Indexed formats store its `count`
/// `codes`, or its indices if that is null. `dither` is as above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn repaint_renderer_set_palette(
    renderer: RepaintRenderer,
    colors: *const RepaintColor,
    codes: *const u8,
    count: usize,
    dither: RepaintString,
) -> RepaintStatus {
    guard(|| {
        // SAFETY: the header asks for `count` colours.
        let colors = unsafe { array(colors, count, "the list of colours") }?;
        let mut palette = Palette::new(colors.iter().map(|&color| color.into()))?;
        if !codes.is_null() {
            // SAFETY: the header asks for `count` codes.
            palette = palette.with_codes(unsafe { array(codes, count, "the list of codes") }?)?;
        }
        let dither = optional_dither(&dither)?.unwrap_or_default();
        renderer.set_transformer(Quantizer::new(palette).dither(dither))
    })
}

/// Lets up to 256 threads paint large frames, the calling one included. At first there is 1. The
/// others end with the renderer.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_renderer_set_threads(
    renderer: RepaintRenderer,
    count: u32,
) -> RepaintStatus {
    guard(|| {
        let threads = match count {
            1 => Threads::None,
            2..=256 => pool(count as usize)?,
            _ => return Err(RepaintStatus::Invalid.because("there can be 1 to 256 threads")),
        };
        renderer.set(|renderer| renderer.set_threads(threads))
    })
}

#[cfg(feature = "threads")]
fn pool(count: usize) -> Outcome<Threads> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
    let pool = pool.map_err(|error| RepaintStatus::Exhausted.because(error))?;
    Ok(Threads::Pool(pool.into()))
}

#[cfg(not(feature = "threads"))]
fn pool(_count: usize) -> Outcome<Threads> {
    Err(RepaintStatus::Exhausted.because("this build lacks the threads feature"))
}

/// Sets whether what changed is tinted in the output, to see what a frame costs.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_renderer_set_overlay(
    renderer: RepaintRenderer,
    overlay: bool,
) -> RepaintStatus {
    guard(|| renderer.set(|renderer| renderer.set_overlay(overlay)))
}

/// Has the next frame repaint and report everything, as after a display is reset.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_renderer_invalidate(renderer: RepaintRenderer) -> RepaintStatus {
    guard(|| renderer.set(Renderer::invalidate))
}

/// Gives the size that a buffer for `scene` must have, once that is rotated and enlarged.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_renderer_output_size(
    renderer: RepaintRenderer,
    scene: RepaintScene,
    size: Option<&mut MaybeUninit<RepaintSize>>,
) -> RepaintStatus {
    answer(size, || {
        scene.with(|stage| renderer.with(|own| Ok(own.renderer.output_size(&stage.scene).into())))
    })
}

/// Gives where a point of the last frame's output, such as a touch, is in the scene.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_renderer_to_scene(
    renderer: RepaintRenderer,
    x: f32,
    y: f32,
    point: Option<&mut MaybeUninit<RepaintPoint>>,
) -> RepaintStatus {
    answer(point, || {
        let point = renderer.with(|output| Ok(output.renderer.to_scene([x, y])))?;
        Ok(RepaintPoint {
            x: point.x,
            y: point.y,
        })
    })
}
