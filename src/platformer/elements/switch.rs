//! Signals: what sends them, and how they arrive.

use serde::{Deserialize, Serialize};

use super::parts::show_frame;
use crate::game::{Behaviour, Context, Data, Message, Name, ObjectId, Simulation};
use crate::platformer::sounds::play;
use crate::platformer::time::{Time, tick_length};
use crate::platformer::{Activated, Mode, Order, Shot, Signal};

/// How long a button ignores further hits, in seconds.
const DEBOUNCE: f32 = 0.3;

/// What an element sends itself when the next step of something is due.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Reminder(pub u32);

impl Data for Reminder {
    const NAME: &str = "element_reminder";
}

/// The tag of the elements that answer an id.
pub(super) fn tag_for(id: &str) -> Name {
    smol_str::format_smolstr!("id:{id}")
}

pub(super) fn pass_on(sim: &mut Simulation, signal: &Signal) {
    for object in sim.tagged(&tag_for(&signal.id)) {
        sim.send(
            object,
            Activated {
                object,
                id: signal.id.clone(),
                order: signal.order,
            },
        );
    }
}

/// The state that `event` gives an element, if it is a signal.
pub(super) fn answer(event: &Message, active: bool, mode: Mode) -> Option<bool> {
    Some(match (mode, event.get::<Activated>()?.order) {
        (Mode::Toggle, _) | (_, Order::Toggle) => !active,
        (Mode::Normal, order) => order == Order::On,
    })
}

/// The signals that a button or trigger sends.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Wires {
    ids: Vec<Name>,
    order: Order,
}

impl Wires {
    pub fn new(ids: &[String], order: Order) -> Self {
        Self {
            ids: ids.iter().map(Name::from).collect(),
            order,
        }
    }

    fn signal(&self, sim: &mut Simulation) {
        (self.ids.iter()).for_each(|id| {
            sim.raise(Signal {
                id: id.clone(),
                order: self.order,
            })
        });
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Button {
    pub wires: Wires,
    pub ready_at: Time,
}

impl Behaviour for Button {
    const NAME: &str = "arrow_button";

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        let (id, now) = (cx.id(), Time::now(cx));
        if let Some(&Reminder(frame)) = event.get() {
            show_frame(cx, id, frame);
        } else if event.get::<Shot>().is_some() && now >= self.ready_at {
            self.ready_at = now.after(DEBOUNCE);
            show_frame(cx, id, 1);
            for (share, frame) in [(0.2, 2), (0.7, 1), (1.0, 0)] {
                cx.remind(DEBOUNCE * share, Reminder(frame));
            }
            self.wires.signal(cx);
            play(cx, "button");
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Trigger {
    pub wires: Wires,
    pub once: bool,
    pub touched: Option<Time>,
}

impl Behaviour for Trigger {
    const NAME: &str = "trigger";
}

pub(super) fn touch(sim: &mut Simulation, id: ObjectId) {
    let (now, tick) = (Time::now(sim), tick_length(sim));
    let Some(trigger) = sim.behaviour_mut::<Trigger>(id) else {
        return;
    };
    if trigger
        .touched
        .replace(now)
        .is_none_or(|last| now > last.after(tick * 1.5))
    {
        let Trigger { wires, once, .. } = trigger.clone();
        wires.signal(sim);
        if once {
            sim.destroy(id);
        }
    }
}
