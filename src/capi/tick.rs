//! Time and input for a scene, and what it reports of them.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::time::Duration;

use super::scene::RepaintScene;
use super::status::{Outcome, RepaintStatus};
use super::values::{RepaintString, answer, offer};
use crate::ui::file::NamedEvent;
use crate::{Action, Button, Clock, Event, Key, Vec2};

const MOST_WAITING: usize = 4096;
const MOST_POINTERS: u32 = 32;

/// What a scene keeps from one tick to the next.
#[derive(Default)]
pub(super) struct Ticker {
    clock: Clock,
    /// A bit for each pointer that is down.
    pressed: u32,
    input: Vec<Event>,
    /// The last tick's events: the kind, id and JSON of each.
    events: Vec<[CString; 3]>,
}

impl Ticker {
    fn queue(&mut self, input: impl Iterator<Item = Event> + Clone) -> Outcome {
        if self.input.len() + input.clone().count() > MOST_WAITING {
            let cause = format!("at most {MOST_WAITING} inputs can wait for a tick");
            return Err(RepaintStatus::Exhausted.because(cause));
        }
        self.input.extend(input);
        Ok(())
    }
}

/// What one tick did and owes. Times are on the caller's clock, and `UINT64_MAX` is never.
#[repr(C)]
#[derive(Default)]
pub struct RepaintTick {
    /// How many of the caller's fixed updates to run now, before rendering.
    updates: u32,
    /// When the next of those is due.
    next_micros: u64,
    /// Time that was beyond the cap on catching up, and is forgotten.
    dropped_micros: u64,
    /// When the scene's own motion next needs a tick. A time that has passed means the next frame.
    motion_micros: u64,
    /// How many events `repaint_scene_event` has.
    events: usize,
}

/// Something that happened to a node with an `id`. The strings last until the scene's next tick.
#[repr(C)]
pub struct RepaintEvent {
    /// Such as "tap", "submit" or "tween_end".
    kind: *const c_char,
    /// The `id` of the node, or else of its nearest ancestor that has one.
    id: *const c_char,
    /// All of it, as `repaint play` prints it.
    json: *const c_char,
}

impl Default for RepaintEvent {
    fn default() -> Self {
        let [kind, id, json] = [std::ptr::null(); 3];
        Self { kind, id, json }
    }
}

fn spell_out(event: &NamedEvent) -> [CString; 3] {
    let json = event.to_string();
    let fields: serde_json::Value = serde_json::from_str(&json).unwrap_or_default();
    let kind = fields["event"].as_str().unwrap_or_default();
    [kind, &event.id, &json].map(|text| CString::new(text).unwrap_or_default())
}

/// Rounded up, so that a caller who sleeps until then does not wake too early.
fn micros(time: Option<Duration>) -> u64 {
    let micros = time.and_then(|time| time.as_nanos().div_ceil(1000).try_into().ok());
    micros.unwrap_or(u64::MAX)
}

/// Sets how many updates a second ticks ask for (at first 60), and the most that one tick asks for
/// (at first 5).
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_set_rate(
    scene: RepaintScene,
    updates_per_second: u32,
    max_catch_up: u32,
) -> RepaintStatus {
    scene.change(|stage| {
        if updates_per_second == 0 || max_catch_up == 0 {
            return Err(RepaintStatus::Invalid.because("the rate and the cap must be at least 1"));
        }
        let clock = &mut stage.ticker.clock;
        clock.set_rate(&Clock::per_second(updates_per_second));
        clock.set_max_catch_up(max_catch_up);
        Ok(())
    })
}

/// Stops or starts the asking for updates; time spent paused is not owed afterwards. Input and the
/// scene's own motion go on.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_set_paused(scene: RepaintScene, paused: bool) -> RepaintStatus {
    scene.change(|stage| {
        stage.ticker.clock.set_paused(paused);
        Ok(())
    })
}

/// Tells the next tick where a pointer is in the scene, and whether it is down. Pointer 0 is the
/// mouse, and 1 to 31 are fingers.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_pointer(
    scene: RepaintScene,
    pointer: u32,
    x: f32,
    y: f32,
    down: bool,
) -> RepaintStatus {
    scene.change(|stage| {
        let (ticker, position) = (&mut stage.ticker, Vec2::new(x, y));
        if pointer >= MOST_POINTERS || !position.is_finite() {
            let cause = format!("there is no pointer {pointer} at {x}, {y}");
            return Err(RepaintStatus::Invalid.because(cause));
        }
        let action = match (ticker.pressed >> pointer & 1 == 1, down) {
            (false, true) => Action::Press(Button::Primary),
            (true, false) => Action::Release(Button::Primary),
            // A touch controller that is polled goes on reporting a finger that has left.
            (false, false) if pointer > 0 => return Ok(()),
            _ => Action::Move,
        };
        ticker.queue(std::iter::once(Event::pointer(pointer, position, action)))?;
        ticker.pressed = ticker.pressed & !(1 << pointer) | u32::from(down) << pointer;
        Ok(())
    })
}

/// Tells the next tick what was typed. Newline, backspace, tab and escape press those keys.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_type(scene: RepaintScene, text: RepaintString) -> RepaintStatus {
    let events = |character: char| {
        let key = match character {
            '\n' => Key::Enter,
            '\x08' => Key::Backspace,
            '\t' => Key::Tab,
            '\x1b' => Key::Escape,
            _ => return [Some(Event::Text(character)), None],
        };
        [true, false].map(|pressed| Some(Event::Key { key, pressed }))
    };
    scene.change(|stage| {
        (stage.ticker).queue(text.text("the text")?.chars().flat_map(events).flatten())
    })
}

/// Routes the input that waits, and moves tweens and animations to this time: microseconds since any
/// fixed moment. The first call starts the count of updates. `tick` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_tick(
    scene: RepaintScene,
    now_micros: u64,
    tick: Option<&mut MaybeUninit<RepaintTick>>,
) -> RepaintStatus {
    let now = Duration::from_micros(now_micros);
    offer(tick, || {
        scene.with(|stage| {
            let ticker = &mut stage.ticker;
            let due = ticker.clock.advance(now);
            let events = stage.document.tick(&mut stage.scene, now, &ticker.input);
            ticker.input.clear();
            ticker.events = events.iter().map(spell_out).collect();
            Ok(RepaintTick {
                updates: due.updates,
                next_micros: micros(ticker.clock.next_deadline()),
                dropped_micros: micros(Some(due.dropped)),
                motion_micros: micros(stage.document.next_deadline()),
                events: events.len(),
            })
        })
    })
}

/// Gives one of the last tick's events, counting from 0.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_scene_event(
    scene: RepaintScene,
    index: usize,
    event: Option<&mut MaybeUninit<RepaintEvent>>,
) -> RepaintStatus {
    answer(event, || {
        scene.with(|stage| {
            let missing = || RepaintStatus::Invalid.because(format!("there is no event {index}"));
            let strings = stage.ticker.events.get(index).ok_or_else(missing)?;
            let [kind, id, json] = strings.each_ref().map(|text| text.as_ptr());
            Ok(RepaintEvent { kind, id, json })
        })
    })
}
