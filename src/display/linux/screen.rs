//! The display that joins an output, the console and the input devices.

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

use glam::IVec2;

use super::backlight::Backlight;
use super::console::{ACQUIRE, Console, RELEASE};
use super::fbdev::Fbdev;
use super::hotplug::{Changes, Hotplug, Retry};
use super::idle::Idle;
use super::input::{Inputs, Shortcut};
use super::kms::Kms;
use super::output::{Output, Source, cursor_area};
use super::signals::Signals;
use crate::display::bell::Bell;
use crate::display::{Display, DisplayError, Kind, Options, Readiness};
use crate::geometry::Rect;
use crate::input::Event;
use crate::render::{Format, Viewport};

pub struct Screen {
    // These are dropped in order: the console redraws once the output is closed, and its signals
    // are caught until it is restored.
    output: Option<Box<dyn Output>>,
    inputs: Inputs,
    console: Option<Console>,
    signals: Signals,
    hotplug: Option<Hotplug>,
    bell: Arc<Bell>,
    kind: Kind,
    options: Options,
    /// Those of the last output, which stay while there is none.
    size: [u32; 2],
    format: Format,
    start: Instant,
    idle: Idle,
    retry: Retry,
    /// Whether another console is showing.
    away: bool,
    /// Whether the output lacks the picture.
    lost: bool,
    /// Whether the caller was last told that it is busy.
    refused: bool,
    /// Where the arrow is drawn.
    cursor: Option<IVec2>,
    sections: Vec<Rect>,
    input: Vec<Event>,
}

fn open_output(kind: Kind, options: &Options) -> Result<Box<dyn Output>, String> {
    Ok(match kind {
        Kind::Drm => Box::new(Kms::open(options)?),
        _ => Box::new(Fbdev::open(options)?),
    })
}

fn failed(error: io::Error) -> DisplayError {
    DisplayError::Failed(format!("cannot wait for input: {error}"))
}

impl Screen {
    pub fn open(kind: Kind, options: &Options) -> Result<Self, DisplayError> {
        let output = open_output(kind, options).map_err(DisplayError::Unavailable)?;
        let hotplug = Hotplug::listen()
            .inspect_err(|error| log::warn!("devices plugged in later will be missed: {error}"));
        let signals = Signals::catch().map_err(failed)?;
        let console = Console::take();
        let mut screen = Self {
            inputs: Inputs::new(options, output.size(), console.as_ref()),
            size: output.size(),
            format: output.format(),
            output: Some(output),
            console,
            signals,
            hotplug: hotplug.ok(),
            bell: Arc::new(Bell::new().map_err(failed)?),
            kind,
            options: options.clone(),
            start: Instant::now(),
            idle: Idle::new(options.blank_after),
            retry: Retry::default(),
            away: false,
            lost: true,
            refused: false,
            cursor: None,
            sections: Vec::new(),
            input: Vec::new(),
        };
        if screen.console.as_ref().is_none_or(Console::is_showing) {
            screen
                .inputs
                .scan()
                .iter()
                .for_each(|cause| log::warn!("{cause}"));
        } else {
            screen.leave();
        }
        Ok(screen)
    }

    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn state(&self) -> Readiness {
        match &self.output {
            None => Readiness::Busy,
            Some(output) if self.idle.is_blanked() || output.in_flight().is_some() => {
                Readiness::Busy
            }
            _ if self.lost => Readiness::Blank,
            _ if self.cursor != self.inputs.cursor() => Readiness::Eager,
            _ => Readiness::Ready,
        }
    }

    /// Does something to the output, and closes it if that fails.
    fn with_output(&mut self, action: impl FnOnce(&mut dyn Output) -> io::Result<()>) {
        if let Some(output) = &mut self.output
            && let Err(error) = action(output.as_mut())
        {
            log::warn!("the screen is lost until it returns: {error}");
            self.output = None;
            self.retry = Retry::default();
            self.retry.plan(self.now(), true);
        }
    }

    fn leave(&mut self) {
        // The next console must not be left dark.
        self.blank(false);
        (self.away, self.output, self.retry) = (true, None, Retry::default());
        self.inputs.close(&mut self.input);
    }

    /// Opens whatever has appeared, and closes what has gone.
    fn look(&mut self, changes: Changes, events: &mut Vec<Event>) {
        if changes.screens {
            self.with_output(|output| output.check());
            self.lost = true;
        }
        if self.output.is_none()
            && let Ok(output) =
                open_output(self.kind, &self.options).inspect_err(|cause| log::info!("{cause}"))
        {
            self.format = output.format();
            if std::mem::replace(&mut self.size, output.size()) != self.size {
                self.inputs.resize(self.size);
                events.push(Event::Resized(self.size));
            }
            (self.output, self.lost) = (Some(output), true);
            if self.idle.is_blanked() {
                self.set_power(false);
            }
        }
        let input_failed = changes.inputs && !self.inputs.scan().is_empty();
        self.retry
            .plan(self.now(), self.output.is_none() || input_failed);
    }

    fn blank(&mut self, blanked: bool) {
        let changed = self.idle.is_blanked() != blanked;
        self.idle.set_blanked(self.now(), blanked);
        if changed {
            self.set_power(!blanked);
            self.lost = true;
        }
    }

    fn set_power(&mut self, on: bool) {
        // A driver that can blank sees to its own backlight, unless that is a separate device.
        let handled = self
            .output
            .as_mut()
            .is_some_and(|output| output.set_power(on).is_ok());
        if !handled || self.options.backlight.is_some() {
            let backlight = Backlight::find(self.options.backlight.as_deref());
            if let Err(error) = backlight.and_then(|backlight| backlight.set_power(on)) {
                log::info!("the backlight stays as it is: {error}");
            }
        }
    }

    /// Deals with everything that has happened, without blocking.
    fn service(&mut self, events: &mut Vec<Event>) {
        let mut changes = self.hotplug.as_ref().map(Hotplug::read).unwrap_or_default();
        let mut switched = false;
        for signal in self.signals.pending() {
            match signal {
                RELEASE | ACQUIRE => switched = true,
                _ => events.push(Event::Quit),
            }
            if signal == RELEASE && self.console.is_some() {
                self.leave();
                self.console.iter().for_each(Console::release);
            }
        }
        // The console is asked, since signals keep no order and anyone may send them.
        if switched
            && self.away
            && let Some(console) = &self.console
            && console.is_showing()
        {
            console.acknowledge();
            (self.away, changes) = (false, Changes::ALL);
            self.blank(false);
        }
        if changes.screens || changes.inputs {
            self.retry = Retry::default();
        } else if self.retry.due.is_some_and(|due| due <= self.now()) {
            changes.inputs = true;
        }
        self.read_input(events);
        if !self.away && (changes.screens || changes.inputs) {
            self.look(changes, events);
        }
        self.finish_flip();
        if !self.away
            && self
                .idle
                .deadline()
                .is_some_and(|deadline| deadline <= self.now())
        {
            self.blank(true);
        }
    }

    fn read_input(&mut self, events: &mut Vec<Event>) {
        let shortcut = self.inputs.read(&mut self.input);
        if self.idle.filter(self.now(), &mut self.input) {
            self.blank(false);
        }
        events.append(&mut self.input);
        match (shortcut, &self.console) {
            (Some(Shortcut::Quit), _) => events.push(Event::Quit),
            (Some(Shortcut::Console(number)), Some(console)) => console.switch_to(number),
            _ => {}
        }
    }

    fn finish_flip(&mut self) {
        if self
            .output
            .as_ref()
            .is_some_and(|output| output.in_flight().is_some())
        {
            self.with_output(|output| output.finish());
        }
    }

    /// Sleeps until there is something to [service](Self::service). Tells whether it was woken.
    fn sleep(&self, deadline: Option<Duration>) -> io::Result<bool> {
        let blanking = self.idle.deadline().filter(|_| !self.away);
        let until = [deadline, self.retry.due, blanking]
            .into_iter()
            .flatten()
            .min();
        let sources = (self.inputs.sources())
            .chain([self.signals.as_fd()])
            .chain(self.hotplug.as_ref().map(Hotplug::as_fd))
            .chain(self.output.as_ref().and_then(|output| output.in_flight()));
        self.bell
            .wait(sources, until.map(|until| until.saturating_sub(self.now())))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.blank(false);
    }
}

impl Display for Screen {
    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn format(&self) -> Format {
        self.format
    }

    fn present(&mut self, viewport: Viewport<'_>, sections: &[Rect]) -> Result<(), DisplayError> {
        let screen = Rect::from_size(self.size);
        if (viewport.area(), viewport.format()) != (screen, self.format) {
            let [width, height] = self.size;
            return Err(DisplayError::Failed(format!(
                "the screen takes whole frames of {width}x{height} in {}, not {viewport:?}",
                self.format
            )));
        }
        if self.idle.is_blanked() {
            return Ok(());
        }
        let mut all = std::mem::take(&mut self.sections);
        all.clear();
        let (before, cursor) = (self.cursor, self.inputs.cursor());
        if std::mem::take(&mut self.lost) {
            all.push(screen);
        } else {
            let arrows = [before, cursor]
                .into_iter()
                .flatten()
                .filter(|_| before != cursor);
            let areas = sections.iter().copied().chain(arrows.map(cursor_area));
            all.extend(
                areas
                    .map(|area| area.intersection(screen))
                    .filter(|area| !area.is_empty()),
            );
        }
        if !all.is_empty() {
            self.with_output(|output| output.show(&Source { viewport, cursor }, &all));
        }
        (self.sections, self.cursor) = (all, cursor);
        Ok(())
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> Result<(), DisplayError> {
        let deadline = timeout.and_then(|timeout| self.now().checked_add(timeout));
        let first = events.len();
        loop {
            let before = self.state();
            let woken = self.sleep(deadline).map_err(failed)?;
            self.service(events);
            // A finished flip matters only to a caller who was turned away.
            let wants_frame = match self.state() {
                Readiness::Busy => false,
                Readiness::Ready => std::mem::take(&mut self.refused),
                wanting => wanting != before,
            };
            if woken
                || wants_frame
                || events.len() > first
                || deadline.is_some_and(|deadline| deadline <= self.now())
            {
                return Ok(());
            }
        }
    }

    fn waker(&self) -> Waker {
        self.bell.clone().into()
    }

    fn readiness(&mut self) -> Readiness {
        // If the flip ended while the frame was rendered, there is no need to wait for it.
        self.finish_flip();
        let state = self.state();
        self.refused = state == Readiness::Busy;
        state
    }

    fn set_blanked(&mut self, blanked: bool) -> Result<(), DisplayError> {
        if !self.away {
            self.blank(blanked);
        }
        Ok(())
    }

    fn set_brightness(&mut self, brightness: f32) -> Result<(), DisplayError> {
        Backlight::find(self.options.backlight.as_deref())?.set_brightness(brightness)
    }
}
