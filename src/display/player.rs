//! The loop that joins a frame to a display.

use std::time::{Duration, Instant};

use super::{Display, DisplayError, Readiness};
use crate::clock::Step;
use crate::frame::{ConsumerId, Flow, Frame};
use crate::input::Event;
use crate::scene::Scene;

/// Shows a [`Frame`] on a [`Display`], in real time. The scene is enlarged by a whole number and
/// centred, and input arrives in scene coordinates.
///
/// ```no_run
/// use repaint::prelude::*;
/// # fn open() -> repaint::Headless { repaint::Headless::new([320, 240]) }
///
/// let mut scene = Scene::new([320, 240], Color::BLACK);
/// let dot = scene.add(scene.root(), Color::RED.size([8, 8]));
/// Player::new(Frame::new(scene), open())?.run(|scene, _step, events| {
///     for event in events {
///         if let Event::Pointer(pointer) = event {
///             scene.edit(dot).set_position(pointer.position);
///         }
///     }
///     Flow::Rest // Sleep until there is more input.
/// })?;
/// # Ok::<(), repaint::DisplayError>(())
/// ```
#[derive(Debug)]
pub struct Player<D> {
    /// What is shown.
    pub frame: Frame,
    /// Where.
    pub display: D,
    consumer: ConsumerId,
    start: Instant,
}

impl<D: Display> Player<D> {
    /// Gives the frame the display's size and format.
    ///
    /// # Errors
    /// If the frame cannot take them.
    pub fn new(mut frame: Frame, display: D) -> Result<Self, DisplayError> {
        let consumer = frame.add_consumer(display.transport());
        let mut player = Self {
            frame,
            display,
            consumer,
            start: Instant::now(),
        };
        player.match_display()?;
        Ok(player)
    }

    /// The time since it was made, which is what its ticks are given.
    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// Ticks and presents until [`Event::Quit`] or [`Flow::Quit`]. Each update gets the input since
    /// the one before, so nothing is lost however short it was.
    ///
    /// # Errors
    /// If the display fails.
    pub fn run<F: Into<Flow>>(
        &mut self,
        mut update: impl FnMut(&mut Scene, Step, &[Event]) -> F,
    ) -> Result<(), DisplayError> {
        let (mut events, mut flow) = (Vec::new(), Flow::Render);
        while !events.contains(&Event::Quit) {
            self.frame.tick(self.now(), |scene, step| {
                flow = update(scene, step, &events).into();
                events.clear();
                flow
            });
            self.present()?;
            if flow == Flow::Quit {
                break;
            }
            self.wait(self.frame.next_deadline(), &mut events)?;
        }
        Ok(())
    }

    /// Sends the display whatever it lacks, if it is ready. For loops of your own.
    ///
    /// # Errors
    /// If the display fails.
    pub fn present(&mut self) -> Result<(), DisplayError> {
        let mut owed = false;
        match self.display.readiness() {
            Readiness::Ready => {}
            Readiness::Eager => owed = true,
            Readiness::Busy => return Ok(()),
            Readiness::Blank => {
                self.frame.remove_consumer(self.consumer);
                self.consumer = self.frame.add_consumer(self.display.transport());
            }
        }
        self.frame.send(self.consumer, |viewport, sections| {
            owed = false;
            self.display.present(viewport, sections)
        })?;
        if owed {
            self.display.present(self.frame.viewport(), &[])?;
        }
        Ok(())
    }

    /// Sleeps until `deadline`, input or the display's waker, and appends the input to `events` in
    /// scene coordinates. Unless it slept right up to the deadline, the frame is woken.
    ///
    /// # Errors
    /// If the display fails.
    pub fn wait(
        &mut self,
        deadline: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> Result<(), DisplayError> {
        let first = events.len();
        self.display.wait(
            deadline.map(|deadline| deadline.saturating_sub(self.now())),
            events,
        )?;
        for event in &mut events[first..] {
            *event = event.map_position(|position| self.frame.to_scene(position));
        }
        if events.len() > first || deadline.is_none_or(|deadline| self.now() < deadline) {
            self.frame.wake();
        }
        self.match_display()
    }

    fn match_display(&mut self) -> Result<(), DisplayError> {
        let (size, format, viewport) = (
            self.display.size(),
            self.display.format(),
            self.frame.viewport(),
        );
        if self.frame.screen() != Some(size) || viewport.format() != format {
            self.frame.set_screen(Some(size))?;
            self.frame.set_format(format)?;
        }
        Ok(())
    }
}
