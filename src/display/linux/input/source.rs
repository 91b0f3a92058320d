//! One event device: what kind it is, and what its events mean.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use evdev::raw_stream::RawDevice;
use evdev::{
    AbsoluteAxisCode as Abs, EventSummary, InputEvent, KeyCode, PropType, RelativeAxisCode as Rel,
    SynchronizationCode as Syn,
};
use glam::{IVec2, Vec2};
use rustix::fs::OFlags;

use super::Seat;
use super::keyboard::Keyboard;
use super::touch::{Axes, Fingers};
use crate::display::linux::device;
use crate::display::linux::sys::{self, MAX_SLOTS, Slots};
use crate::input::{Action, Button, Event};

const ABS_RESERVED: Abs = Abs(0x2e);

/// What a device's absolute axes are.
#[derive(Clone, Copy, PartialEq)]
enum Surface {
    MultiTouch,
    Touch,
    /// A mouse that gives positions, as virtual machines have.
    Tablet,
    Touchpad,
}

pub struct Source {
    pub path: PathBuf,
    device: RawDevice,
    surface: Option<(Surface, Axes)>,
    is_keyboard: bool,
    fingers: Fingers,
    /// Where the finger on a touchpad was.
    last_on_pad: Option<Vec2>,
    held: Vec<KeyCode>,
    /// The events since the last report, which count together.
    motion: Vec2,
    wheel: Vec2,
    clicks: Vec<Action>,
    moved: bool,
    /// Whether the kernel has dropped events, so that the rest of this report is useless.
    overrun: bool,
    queue: Vec<InputEvent>,
}

fn button(code: KeyCode) -> Option<Button> {
    match code {
        KeyCode::BTN_LEFT => Some(Button::Primary),
        KeyCode::BTN_RIGHT => Some(Button::Secondary),
        KeyCode::BTN_MIDDLE => Some(Button::Middle),
        _ => None,
    }
}

fn surface_of(device: &RawDevice) -> Option<(Surface, Axes)> {
    let has_key = |key| {
        device
            .supported_keys()
            .is_some_and(|keys| keys.contains(key))
    };
    let axes = |x: Abs, y: Abs| {
        let range = |axis| Some(device.get_absinfo().ok()?.find(|(own, _)| *own == axis)?.1);
        let (x, y) = (range(x)?, range(y)?);
        Some(Axes {
            least: IVec2::new(x.minimum(), y.minimum()),
            most: IVec2::new(x.maximum(), y.maximum()),
        })
    };
    let is_direct = device.properties().contains(PropType::DIRECT);
    // A HID device with many axes numbers them on through the reserved code into those of touches.
    let known = device.supported_absolute_axes()?;
    let has_slots = known.contains(Abs::ABS_MT_SLOT) && !known.contains(ABS_RESERVED);
    let surface = if has_key(KeyCode::BTN_TOOL_FINGER) && !is_direct {
        Surface::Touchpad
    } else if has_slots {
        return Some((
            Surface::MultiTouch,
            axes(Abs::ABS_MT_POSITION_X, Abs::ABS_MT_POSITION_Y)?,
        ));
    } else if has_key(KeyCode::BTN_LEFT) && !is_direct {
        Surface::Tablet
    } else if has_key(KeyCode::BTN_TOUCH) || has_key(KeyCode::BTN_LEFT) {
        Surface::Touch
    } else {
        // A joystick or an accelerometer.
        return None;
    };
    Some((surface, axes(Abs::ABS_X, Abs::ABS_Y)?))
}

impl Source {
    /// Gives `None` for a device that is of no use, such as a power button.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        let device = RawDevice::from_fd(device::open(path, OFlags::RDONLY)?.into())?;
        let keys = || device.supported_keys().into_iter().flatten();
        let (surface, is_keyboard) = (surface_of(&device), keys().any(Keyboard::knows));
        if surface.is_none() && !is_keyboard && !keys().any(|key| button(key).is_some()) {
            return Ok(None);
        }
        let mut source = Self {
            path: path.into(),
            device,
            surface,
            is_keyboard,
            fingers: Fingers::default(),
            last_on_pad: None,
            held: Vec::new(),
            motion: Vec2::ZERO,
            wheel: Vec2::ZERO,
            clicks: Vec::new(),
            moved: false,
            overrun: false,
            queue: Vec::new(),
        };
        source.read_positions()?;
        source.grab();
        Ok(Some(source))
    }

    /// Keeps typing from reaching the shell behind the picture. Unlike a change to the console's
    /// keyboard mode, this ends with the process however that dies. It waits until no key is down,
    /// or the console would never see that key come up.
    fn grab(&mut self) {
        let is_free = |device: &RawDevice| {
            device
                .get_key_state()
                .is_ok_and(|keys| keys.iter().next().is_none())
        };
        if self.is_keyboard && !self.device.is_grabbed() && is_free(&self.device) {
            self.device.grab().ok();
        }
    }

    /// Asks for the values that the kernel will not send until they change.
    fn read_positions(&mut self) -> io::Result<()> {
        let Some((surface, _)) = self.surface else {
            return Ok(());
        };
        let state = self.device.get_abs_state()?;
        let value = |axis: Abs| state[usize::from(axis.0)].value;
        if surface == Surface::MultiTouch {
            self.fingers.current = value(Abs::ABS_MT_SLOT) as usize;
            for (axis, code) in [Abs::ABS_MT_POSITION_X, Abs::ABS_MT_POSITION_Y]
                .into_iter()
                .enumerate()
            {
                let request = Slots {
                    code: code.0.into(),
                    values: [0; MAX_SLOTS],
                };
                let values = sys::eviocgmtslots(&self.device, request)?.values;
                for (slot, value) in self.fingers.slots.iter_mut().zip(values) {
                    slot.raw[axis] = value;
                }
            }
        } else {
            self.fingers.slots[0].raw = IVec2::new(value(Abs::ABS_X), value(Abs::ABS_Y));
        }
        Ok(())
    }

    pub fn read(&mut self, seat: &mut Seat, events: &mut Vec<Event>) -> io::Result<()> {
        let mut queue = std::mem::take(&mut self.queue);
        queue.extend(self.device.fetch_events()?);
        for event in queue.drain(..) {
            match event.destructure() {
                EventSummary::Synchronization(_, Syn::SYN_DROPPED, _) => {
                    self.let_go(seat, events);
                    self.overrun = true;
                }
                EventSummary::Synchronization(_, Syn::SYN_REPORT, _) if self.overrun => {
                    self.overrun = false;
                    self.read_positions()?;
                }
                _ if self.overrun => {}
                EventSummary::Synchronization(_, Syn::SYN_REPORT, _) => self.report(seat, events),
                EventSummary::Key(_, code, value) => self.key(code, value != 0, seat, events),
                EventSummary::AbsoluteAxis(_, axis, value) => self.absolute(axis, value),
                EventSummary::RelativeAxis(_, axis, value) => match axis {
                    Rel::REL_X => self.motion.x += value as f32,
                    Rel::REL_Y => self.motion.y += value as f32,
                    Rel::REL_HWHEEL => self.wheel.x += value as f32,
                    Rel::REL_WHEEL => self.wheel.y -= value as f32,
                    _ => {}
                },
                _ => {}
            }
        }
        self.queue = queue;
        self.grab();
        Ok(())
    }

    fn is(&self, surface: Surface) -> bool {
        self.surface.is_some_and(|(own, _)| own == surface)
    }

    fn key(&mut self, code: KeyCode, down: bool, seat: &mut Seat, events: &mut Vec<Event>) {
        if self.is(Surface::Touchpad) {
            // With another finger down, the position may be that finger's.
            self.last_on_pad = None;
        }
        if code == KeyCode::BTN_TOUCH || code == KeyCode::BTN_LEFT && self.is(Surface::Touch) {
            if !self.is(Surface::MultiTouch) {
                self.fingers.slots[0].contact = down.then_some(0);
            }
            return;
        }
        let was_down = self.held.contains(&code);
        self.held.retain(|&held| held != code);
        self.held.extend(down.then_some(code));
        match (button(code), was_down, down) {
            (Some(button), false, true) => self.clicks.push(Action::Press(button)),
            (Some(button), true, false) => self.clicks.push(Action::Release(button)),
            (None, _, true) => seat.keyboard.press(code, was_down, events),
            (None, true, false) => seat.keyboard.release(code, events),
            _ => {}
        }
    }

    fn absolute(&mut self, axis: Abs, value: i32) {
        let has_slots = self.is(Surface::MultiTouch);
        if has_slots && axis == Abs::ABS_MT_SLOT {
            self.fingers.current = value as usize;
        }
        let Some(slot) = self.fingers.slot() else {
            return;
        };
        match (has_slots, axis) {
            (true, Abs::ABS_MT_POSITION_X) | (false, Abs::ABS_X) => slot.raw.x = value,
            (true, Abs::ABS_MT_POSITION_Y) | (false, Abs::ABS_Y) => slot.raw.y = value,
            (true, Abs::ABS_MT_TRACKING_ID) => slot.contact = (value >= 0).then_some(value),
            _ => return,
        }
        self.moved = true;
    }

    fn report(&mut self, seat: &mut Seat, events: &mut Vec<Event>) {
        let mut position = seat.mouse.position + std::mem::take(&mut self.motion);
        let moved = std::mem::take(&mut self.moved) || !self.clicks.is_empty();
        let first = &self.fingers.slots[0];
        match self.surface {
            Some((Surface::MultiTouch | Surface::Touch, axes)) => {
                self.fingers.report(axes, seat, events)
            }
            // Some resistive screens pass for tablets, so these are calibrated too.
            Some((Surface::Tablet, axes)) if moved => {
                position = seat.calibration.apply(axes.fraction(first.raw)) * seat.size;
            }
            Some((Surface::Touchpad, axes)) => {
                let on_pad = first.contact.map(|_| axes.fraction(first.raw) * seat.size);
                if let (Some(from), Some(to)) = (self.last_on_pad, on_pad) {
                    position += to - from;
                }
                self.last_on_pad = on_pad;
            }
            _ => {}
        }
        let position = seat.clamp(position);
        seat.mouse.move_to(position, events);
        events.extend(self.clicks.drain(..).map(|action| seat.mouse.event(action)));
        let delta = std::mem::take(&mut self.wheel);
        if delta != Vec2::ZERO {
            events.push(Event::Wheel { position, delta });
        }
    }

    /// Ends every touch and press, since their real ends will not be seen.
    pub fn let_go(&mut self, seat: &mut Seat, events: &mut Vec<Event>) {
        self.fingers.cancel(events);
        if !self.clicks.is_empty() || self.held.iter().any(|&code| button(code).is_some()) {
            events.push(seat.mouse.event(Action::Cancel));
        }
        self.clicks.clear();
        for code in self.held.drain(..) {
            seat.keyboard.release(code, events);
        }
    }
}

impl AsFd for Source {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.device.as_fd()
    }
}
