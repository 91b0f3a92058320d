//! Any `embedded-graphics` draw target, as a display.

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::pixelcolor::raw::RawData;
use embedded_graphics_core::prelude::{DrawTarget, PixelColor, Point, Size};
use embedded_graphics_core::primitives::Rectangle;

use super::signal::Signal;
use super::{Display, DisplayError, InputSender};
use crate::color::Color;
use crate::damage::Transport;
use crate::geometry::Rect;
use crate::input::Event;
use crate::render::{Format, Renderer, Viewport};
use crate::scene::Scene;

/// About what opening a window on an SPI panel costs, in pixels.
const SECTION_COST: u32 = 200;

type Flush<T> = Box<dyn FnMut(&mut T) -> Result<(), DisplayError> + Send>;

/// A panel with an `embedded-graphics` driver. Each section is one `fill_contiguous`.
///
/// Give it to a [`Player`](super::Player), or call [`Self::render_bands`] to do without a
/// framebuffer.
///
/// ```
/// use embedded_graphics_core::{pixelcolor::Rgb565, prelude::DrawTarget};
/// use repaint::{DisplayError, Renderer, Scene, display::Panel};
///
/// fn show<T>(driver: T, scene: &mut Scene) -> Result<(), DisplayError>
/// where
///     T: DrawTarget<Color = Rgb565, Error: std::fmt::Debug>,
/// {
///     Panel::new(driver).render_bands(&mut Renderer::new(), scene, 16)
/// }
/// ```
pub struct Panel<T: DrawTarget> {
    /// The driver.
    pub target: T,
    convert: fn(Color) -> T::Color,
    format: Format,
    transport: Transport,
    flush: Option<Flush<T>>,
    /// Whether something has been drawn since the last flush that worked.
    unflushed: bool,
    signal: Arc<Signal>,
}

fn failed(error: impl Debug) -> DisplayError {
    DisplayError::Failed(format!("the panel cannot be written to: {error:?}"))
}

impl<T: DrawTarget<Error: Debug>> Panel<T> {
    /// For a driver whose colours convert from `Rgb888`, as all of `embedded-graphics`' own do.
    pub fn new(target: T) -> Self
    where
        T::Color: From<Rgb888>,
    {
        Self::with_colors(target, |color| {
            Rgb888::new(color.r, color.g, color.b).into()
        })
    }

    /// For a driver with a colour type of its own.
    pub fn with_colors(target: T, convert: fn(Color) -> T::Color) -> Self {
        let bits = <T::Color as PixelColor>::Raw::BITS_PER_PIXEL;
        Self {
            target,
            convert,
            format: if bits == 16 {
                Format::Rgb565Be
            } else {
                Format::Rgb888
            },
            transport: Transport::new().section_cost(SECTION_COST),
            flush: None,
            unflushed: false,
            signal: Arc::default(),
        }
    }

    /// A way to give it input.
    pub fn input_sender(&self) -> InputSender {
        InputSender(self.signal.clone())
    }

    /// Sets the format that is rendered, before conversion. The default is RGB565 for 16-bit
    /// colours and RGB888 for the rest; [`Format::MONO1`] saves memory on a monochrome panel.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Sets how a player cuts its sections. By default, each counts as 200 pixels more.
    #[must_use]
    pub fn with_transport(self, transport: Transport) -> Self {
        Self { transport, ..self }
    }

    /// Has `flush` called after each frame that drew something, for a driver that keeps a buffer.
    #[must_use]
    pub fn with_flush<E: Debug>(
        self,
        mut flush: impl FnMut(&mut T) -> Result<(), E> + Send + 'static,
    ) -> Self {
        let flush: Flush<T> = Box::new(move |target| flush(target).map_err(failed));
        Self {
            flush: Some(flush),
            ..self
        }
    }

    /// Sends what has changed in `scene`, holding at most `rows` rows of pixels at a time.
    ///
    /// # Errors
    /// If the driver fails, or as for [`Renderer::render_bands`]. The next call sends what this
    /// one did not.
    pub fn render_bands(
        &mut self,
        renderer: &mut Renderer,
        scene: &mut Scene,
        rows: u32,
    ) -> Result<(), DisplayError> {
        renderer.render_bands(scene, self.format, rows, |band| self.draw(band))?;
        self.finish()
    }

    fn draw(&mut self, view: Viewport<'_>) -> Result<(), DisplayError> {
        let (area, [width, height]) = (view.area(), view.size());
        let corner = self.target.bounding_box().top_left + Point::new(area.left, area.top);
        let window = Rectangle::new(corner, Size::new(width, height));
        let (target, convert) = (&mut self.target, self.convert);
        self.unflushed = true;
        let drawn = match view.format() {
            Format::Rgb565Be => {
                let pixels = view.lines().flat_map(|line| line.as_chunks().0);
                target.fill_contiguous(
                    &window,
                    pixels.map(|&bytes| convert(widen(u16::from_be_bytes(bytes)))),
                )
            }
            Format::Rgb888 => {
                let pixels = view.lines().flat_map(|line| line.as_chunks().0);
                target.fill_contiguous(
                    &window,
                    pixels.map(|&[r, g, b]| convert(Color::rgb(r, g, b))),
                )
            }
            _ => {
                let points = (area.top..area.bottom)
                    .flat_map(|y| (area.left..area.right).map(move |x| [x, y]));
                target.fill_contiguous(
                    &window,
                    points.filter_map(|point| view.color_at(point)).map(convert),
                )
            }
        };
        drawn.map_err(failed)
    }

    fn finish(&mut self) -> Result<(), DisplayError> {
        if self.unflushed
            && let Some(flush) = &mut self.flush
        {
            flush(&mut self.target)?;
        }
        self.unflushed = false;
        Ok(())
    }
}

/// Repeats each channel's top bits below it, so that narrowing it again gives the same value.
fn widen(rgb565: u16) -> Color {
    let [r, g, b] =
        [rgb565 >> 8 & 0xf8, rgb565 >> 3 & 0xfc, rgb565 << 3 & 0xf8].map(|top| top as u8);
    Color::rgb(r | r >> 5, g | g >> 6, b | b >> 5)
}

impl<T: DrawTarget<Error: Debug>> Display for Panel<T> {
    fn size(&self) -> [u32; 2] {
        let Size { width, height } = self.target.bounding_box().size;
        [width, height]
    }

    fn present(&mut self, viewport: Viewport<'_>, sections: &[Rect]) -> Result<(), DisplayError> {
        for &section in sections {
            self.draw(viewport.view(section))?;
        }
        self.finish()
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> Result<(), DisplayError> {
        self.signal.wait(timeout, events);
        Ok(())
    }

    fn waker(&self) -> Waker {
        self.signal.clone().into()
    }

    fn format(&self) -> Format {
        self.format
    }

    fn transport(&self) -> Transport {
        self.transport
    }
}

impl<T: DrawTarget> Debug for Panel<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Panel")
            .field("area", &self.target.bounding_box())
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
