//! The inputs of up to a second, as what differs from "everyone goes on as before".

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::motion::Motion;
use crate::game::allowance::Allowance;
use crate::game::{Control, Game, GameError, Input, Inputs, Message, Name, PlayerId};

/// It depends on no other, so that playing can start at any.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Stretch {
    /// Each edit, after how many ticks since the one before.
    edits: Vec<(u32, Edit)>,
    /// For each pointer of each player in each tick, its [`Motion`].
    #[serde(with = "serde_bytes")]
    moves: Vec<u8>,
    /// The [`Digest::outline`](crate::game::Digest::outline) after each tick.
    #[serde(with = "serde_bytes")]
    pub outlines: Vec<u8>,
    /// The [`Digest::whole`](crate::game::Digest::whole) after the last.
    pub digest: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Edit {
    Change(PlayerId, Change),
    Set(PlayerId, Box<Input>),
    Leave(PlayerId),
    Raise(Message),
}

/// What happens often enough to have a short form.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    Press(Control),
    Release(Control),
    Type(Name),
}

impl Change {
    fn apply(&self, input: &mut Input) {
        match self {
            Self::Press(control) if input.held.len() < Input::MAX_EACH => input.held.push(*control),
            Self::Press(_) => {}
            Self::Release(control) => input.held.retain(|held| held != control),
            Self::Type(text) => input.typed = text.clone(),
        }
    }
}

/// A [`Stretch`] that is being made.
#[derive(Default)]
pub(super) struct Writer {
    pub stretch: Stretch,
    last: Inputs,
    motion: Motion,
    since_edit: u32,
}

impl Writer {
    pub fn push(&mut self, inputs: &Inputs, outline: u8) {
        let (mut edits, mut steps, before) = (Vec::new(), Vec::new(), &mut self.last.players);
        before.retain(|id, _| {
            let stays = inputs.players.contains_key(id);
            edits.extend((!stays).then_some(Edit::Leave(*id)));
            stays
        });
        for (&id, input) in &inputs.players {
            let input = input.tamed();
            match before
                .get(&id)
                .and_then(|before| difference(before, &input))
            {
                Some((changes, moves)) => {
                    steps.extend(moves);
                    edits.extend(changes.into_iter().map(|change| Edit::Change(id, change)));
                }
                None => {
                    steps.extend(input.pointers.iter().map(|_| [0, 0]));
                    edits.push(Edit::Set(id, Box::new(input.clone())));
                }
            }
            before.insert(id, input);
        }
        for (pointer, step) in steps.into_iter().enumerate() {
            self.motion.write(pointer, step, &mut self.stretch.moves);
        }
        for edit in edits
            .into_iter()
            .chain(inputs.events.iter().cloned().map(Edit::Raise))
        {
            self.stretch
                .edits
                .push((std::mem::take(&mut self.since_edit), edit));
        }
        self.since_edit += 1;
        self.stretch.outlines.push(outline);
    }
}

/// The changes and the pointers' steps that lead from one input to the next, if any do to the bit.
fn difference(before: &Input, now: &Input) -> Option<(Vec<Change>, Vec<[i16; 2]>)> {
    let released = before
        .held
        .iter()
        .filter(|control| !now.held.contains(control));
    let pressed = now
        .held
        .iter()
        .filter(|control| !before.held.contains(control));
    let mut changes: Vec<_> = released.copied().map(Change::Release).collect();
    changes.extend(pressed.copied().map(Change::Press));
    changes.extend((!now.typed.is_empty()).then(|| Change::Type(now.typed.clone())));
    let mut expected = before.continued();
    changes
        .iter()
        .for_each(|change| change.apply(&mut expected));

    let bits = |point: Vec2| point.to_array().map(f32::to_bits);
    let mut steps = Vec::new();
    for ((_, point), (_, target)) in expected.pointers.iter_mut().zip(&now.pointers) {
        let step = (*target - *point).to_array().map(|length| length as i16);
        *point = moved(*point, step);
        steps.push(step);
        if bits(*point) != bits(*target) {
            return None;
        }
    }
    (expected == *now && bits(now.wheel) == [0, 0]).then_some((changes, steps))
}

fn moved(point: Vec2, step: [i16; 2]) -> Vec2 {
    match step {
        // Even adding nothing would lose the sign of a zero.
        [0, 0] => point,
        _ => point + Vec2::from(step.map(f32::from)),
    }
}

/// Gives back the inputs of a [`Stretch`], tick by tick.
#[derive(Default)]
pub(super) struct Reader {
    edits: std::vec::IntoIter<(u32, Edit)>,
    moves: std::vec::IntoIter<u8>,
    motion: Motion,
    outlines: std::vec::IntoIter<u8>,
    digest: Option<u32>,
    inputs: Inputs,
    since_edit: u32,
}

/// One tick, and what is expected after it.
pub(super) struct Recorded<'a> {
    pub inputs: &'a Inputs,
    pub outline: u8,
    pub digest: Option<u32>,
}

impl Reader {
    pub fn new(mut stretch: Stretch, game: &Game) -> Result<Self, GameError> {
        let allowance = Allowance::default();
        for (_, edit) in &mut stretch.edits {
            if let Edit::Raise(event) = edit {
                game.unpack_data_within(event, &allowance)?;
            }
        }
        Ok(Self {
            edits: stretch.edits.into_iter(),
            moves: stretch.moves.into_iter(),
            outlines: stretch.outlines.into_iter(),
            digest: stretch.digest,
            ..Self::default()
        })
    }

    pub fn is_spent(&self) -> bool {
        self.outlines.len() == 0
    }

    pub fn take(&mut self) -> Option<Recorded<'_>> {
        let outline = self.outlines.next()?;
        let Inputs { players, events } = &mut self.inputs;
        events.clear();
        players
            .values_mut()
            .for_each(|input| *input = input.continued());
        while self
            .edits
            .as_slice()
            .first()
            .is_some_and(|(wait, _)| *wait == self.since_edit)
        {
            self.since_edit = 0;
            match self.edits.next()?.1 {
                Edit::Change(id, change) => change.apply(players.entry(id).or_default()),
                Edit::Set(id, input) => _ = players.insert(id, input.tamed()),
                Edit::Leave(id) => _ = players.remove(&id),
                Edit::Raise(event) => events.push(event),
            }
        }
        self.since_edit += 1;
        let pointers = players.values_mut().flat_map(|input| &mut input.pointers);
        for (pointer, (_, point)) in pointers.enumerate() {
            let step = self.motion.read(pointer, &mut self.moves);
            *point = moved(*point, step.unwrap_or_default());
        }
        Some(Recorded {
            digest: self.digest.filter(|_| self.is_spent()),
            inputs: &self.inputs,
            outline,
        })
    }
}
