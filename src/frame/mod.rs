//! A scene, a renderer, a clock and a framebuffer in one.

mod consumer;
mod tick;

use std::fmt;

use glam::Vec2;

use self::consumer::Consumer;
pub use self::consumer::{ConsumerId, Sections};
pub use self::tick::{Flow, Tick};
use crate::clock::Clock;
use crate::damage::{BufferAge, Transport};
use crate::geometry::{Pair, Rect};
use crate::render::{
    Format, Framebuffer, Orientation, Renderer, Stats, TargetError, Threads, Upscale, Viewport,
};
use crate::scene::Scene;
use crate::transform::Transformer;

/// Updates a scene at a fixed rate, renders it into its own framebuffer, and keeps the sections
/// that changed until they are pulled.
///
/// ```
/// use repaint::prelude::*;
/// use std::time::Duration;
///
/// let mut scene = Scene::new([320, 240], Color::BLACK);
/// let dot = scene.add(scene.root(), Color::RED.size([4, 4]));
/// let mut frame = Frame::new(scene).updates_per_second(20);
///
/// for millis in [0, 50, 100] {
///     frame.tick(Duration::from_millis(millis), |scene, _| scene.edit(dot).move_by([1, 0]));
///     for section in frame.pull_updated_sections() {
///         let bytes = frame.viewport().view(section).to_vec();
///         assert_eq!(bytes.len() as u64, section.area() * 4);
///     }
/// }
/// assert_eq!(frame.stats().painted, 5 * 4);
/// ```
pub struct Frame {
    scene: Scene,
    renderer: Renderer,
    clock: Clock,
    framebuffer: Framebuffer,
    /// The output's size, where it does not follow the scene's.
    screen: Option<[u32; 2]>,
    /// The first is the one behind `pull_updated_sections`.
    consumers: Vec<Consumer>,
    next_consumer: u64,
    /// Whether the framebuffer holds a frame.
    rendered: bool,
    /// Whether the scene or the settings were reached from outside an update since the last frame.
    touched: bool,
    rest: Option<tick::Rest>,
}

impl Frame {
    /// A frame with 60 updates a second, in [`Format::NATIVE`].
    pub fn new(scene: Scene) -> Self {
        let framebuffer =
            Framebuffer::new(scene.size(), Format::NATIVE).expect("a scene has a valid size");
        Self {
            consumers: vec![Consumer::new(ConsumerId(0), Transport::new(), &framebuffer)],
            next_consumer: 1,
            scene,
            renderer: Renderer::new(),
            clock: Clock::default(),
            framebuffer,
            screen: None,
            rendered: false,
            touched: true,
            rest: None,
        }
    }

    /// Sets the transformer. To change it later, use [`Self::renderer_mut`].
    #[must_use]
    pub fn transformer(mut self, transformer: impl Transformer) -> Self {
        self.renderer_mut().set_transformer(transformer);
        self
    }

    /// Sets the rate of updates.
    #[must_use]
    pub fn updates_per_second(mut self, updates: u32) -> Self {
        self.clock.set_rate(&Clock::per_second(updates));
        self
    }

    /// Sets how the scene is turned in the output.
    #[must_use]
    pub fn orientation(mut self, orientation: impl Into<Orientation>) -> Self {
        self.renderer_mut().set_orientation(orientation);
        self
    }

    /// Sets which threads may help.
    #[must_use]
    pub fn threads(mut self, threads: Threads) -> Self {
        self.renderer.set_threads(threads);
        self
    }

    /// Sets how [`Self::pull_updated_sections`] gives its sections.
    #[must_use]
    pub fn transport(mut self, transport: Transport) -> Self {
        self.consumers[0] = self.new_consumer(ConsumerId(0), transport);
        self
    }

    /// Sets the framebuffer's format.
    ///
    /// # Errors
    /// As for [`Self::set_format`].
    pub fn format(mut self, format: Format) -> Result<Self, TargetError> {
        self.set_format(format).map(|()| self)
    }

    /// Changes the framebuffer's format. The next frame repaints everything.
    ///
    /// # Errors
    /// If the format is indexed and the transformer, which must be set first, has no palette for it.
    pub fn set_format(&mut self, format: Format) -> Result<(), TargetError> {
        Renderer::check_palette(self.renderer.palette(), format)?;
        self.reallocate(self.framebuffer.size(), format)
    }

    /// Gives the output a size of its own, in which the scene is enlarged by a whole number and
    /// centred. With `None`, it follows the scene's size again.
    ///
    /// # Errors
    /// If the size is outside the [limits](crate::limits).
    pub fn set_screen(&mut self, size: Option<[u32; 2]>) -> Result<(), TargetError> {
        self.reallocate(
            size.unwrap_or(self.framebuffer.size()),
            self.framebuffer.format(),
        )?;
        self.screen = size;
        self.renderer_mut()
            .set_upscale(size.map_or(Upscale::default(), |_| Upscale::Fit));
        Ok(())
    }

    /// The output's size, if it has one of its own.
    pub fn screen(&self) -> Option<[u32; 2]> {
        self.screen
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// For editing the scene outside an update, or assigning another. The next tick renders.
    pub fn scene_mut(&mut self) -> &mut Scene {
        self.touched = true;
        &mut self.scene
    }

    /// Shows another scene, of any size, and gives back the old one.
    pub fn replace_scene(&mut self, scene: Scene) -> Scene {
        std::mem::replace(self.scene_mut(), scene)
    }

    /// Gives up everything but the scene.
    pub fn into_scene(self) -> Scene {
        self.scene
    }

    /// The renderer.
    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    /// For changing the transformer, the overlay and so on. The next tick renders.
    pub fn renderer_mut(&mut self) -> &mut Renderer {
        self.touched = true;
        &mut self.renderer
    }

    /// The work that the last frame took.
    pub fn stats(&self) -> Stats {
        self.renderer.stats()
    }

    /// The pixels of the last frame.
    pub fn viewport(&self) -> Viewport<'_> {
        self.framebuffer
            .viewport()
            .with_palette(self.renderer.palette())
    }

    /// Where a point of the output, such as a touch, is in the scene.
    pub fn to_scene(&self, point: impl Pair) -> Vec2 {
        self.renderer.to_scene(point)
    }

    /// Renders now, without an update, and tells whether any section changed.
    ///
    /// # Errors
    /// If upscaling takes the output past the limits, or an indexed format has lost its palette.
    /// The last frame stays.
    pub fn render(&mut self) -> Result<bool, TargetError> {
        let size = self
            .screen
            .unwrap_or(self.renderer.output_size(&self.scene));
        self.reallocate(size, self.framebuffer.format())?;
        self.touched = false;
        let sections =
            self.renderer
                .render_into(&mut self.scene, self.framebuffer.target(), BufferAge(1))?;
        self.rendered = true;
        for consumer in &mut self.consumers {
            sections
                .iter()
                .for_each(|section| consumer.damage.add(*section));
        }
        Ok(!sections.is_empty())
    }

    /// Whether anything has been rendered since the sections were last pulled or cleared.
    pub fn has_updated_sections(&self) -> bool {
        !self.consumers[0].damage.is_empty()
    }

    /// The sections rendered since they were last pulled or cleared. This clears them.
    pub fn pull_updated_sections(&mut self) -> Sections {
        self.pull(ConsumerId(0))
    }

    /// Forgets the updated sections, for a host that always presents the whole viewport.
    pub fn clear_updated_sections(&mut self) {
        self.pull_updated_sections();
    }

    /// Adds a consumer with damage of its own, such as a second display or a remote viewer. It
    /// starts with everything pending.
    pub fn add_consumer(&mut self, transport: Transport) -> ConsumerId {
        let id = ConsumerId(self.next_consumer);
        self.next_consumer += 1;
        self.consumers.push(self.new_consumer(id, transport));
        id
    }

    /// Removes a consumer. Its handle gets no more sections.
    pub fn remove_consumer(&mut self, id: ConsumerId) {
        self.consumers.retain(|consumer| consumer.id != id);
    }

    /// Like [`Self::pull_updated_sections`], for one consumer. The others keep theirs.
    pub fn pull(&mut self, id: ConsumerId) -> Sections {
        let Some(consumer) = self.consumers.iter_mut().find(|consumer| consumer.id == id) else {
            return Sections::default();
        };
        let sections = consumer.pending(&self.framebuffer);
        consumer.acknowledge(&self.framebuffer);
        sections
    }

    /// Hands a consumer's sections, if it has any, to `transfer`.
    ///
    /// # Errors
    /// What `transfer` returns. The sections then stay pending.
    pub fn send<E>(
        &mut self,
        id: ConsumerId,
        transfer: impl FnOnce(Viewport<'_>, &[Rect]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(consumer) = self.consumers.iter_mut().find(|consumer| consumer.id == id) else {
            return Ok(());
        };
        let sections = consumer.pending(&self.framebuffer);
        let viewport = self
            .framebuffer
            .viewport()
            .with_palette(self.renderer.palette());
        let result = if sections.is_empty() {
            Ok(())
        } else {
            transfer(viewport, &sections)
        };
        match result {
            Ok(()) => consumer.acknowledge(&self.framebuffer),
            Err(_) => consumer.distrust(&self.framebuffer),
        }
        result
    }

    fn new_consumer(&self, id: ConsumerId, transport: Transport) -> Consumer {
        let mut consumer = Consumer::new(id, transport, &self.framebuffer);
        if self.rendered {
            consumer.damage.add(self.viewport().area());
        }
        consumer
    }

    #[inline]
    fn reallocate(&mut self, size: [u32; 2], format: Format) -> Result<(), TargetError> {
        if (size, format) != (self.framebuffer.size(), self.framebuffer.format()) {
            self.framebuffer = Framebuffer::new(size, format)?;
            self.consumers
                .iter_mut()
                .for_each(|consumer| consumer.reset(&self.framebuffer));
            self.rendered = false;
            self.renderer_mut().invalidate();
        }
        Ok(())
    }
}

impl From<Scene> for Frame {
    fn from(scene: Scene) -> Self {
        Self::new(scene)
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame")
            .field("scene", &self.scene)
            .field("framebuffer", &self.framebuffer)
            .finish_non_exhaustive()
    }
}
