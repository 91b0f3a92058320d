//! The inputs of up to a second, as what differs from "everyone goes on as before".

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::game::{Control, Game, GameError, Input, Inputs, Message, PlayerId};

/// It depends on no other, so that playing can start at any.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Stretch {
    /// Each edit, after how many ticks since the one before.
    edits: Vec<(u32, Edit)>,
    /// For each pointer of each player in each tick, how far it moved along each axis.
    moves: Vec<i16>,
    /// The [`Digest::outline`](super::digest::Digest::outline) after each tick.
    #[serde(with = "serde_bytes")]
    pub outlines: Vec<u8>,
    /// The [`Digest::whole`](super::digest::Digest::whole) after the last.
    pub digest: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Edit {
    Hold(PlayerId, SmallVec<[Control; 4]>),
    Set(PlayerId, Box<Input>),
    Leave(PlayerId),
    Raise(Message),
}

/// A [`Stretch`] that is being made.
#[derive(Default)]
pub(super) struct Writer {
    pub stretch: Stretch,
    last: Inputs,
    since_edit: u32,
}

impl Writer {
    pub fn push(&mut self, inputs: &Inputs, outline: u8) {
        let (mut edits, before) = (Vec::new(), &mut self.last.players);
        before.retain(|id, _| {
            let stays = inputs.players.contains_key(id);
            edits.extend((!stays).then_some(Edit::Leave(*id)));
            stays
        });
        for (&id, input) in &inputs.players {
            let input = input.tamed();
            match before
                .get(&id)
                .and_then(|before| moves_between(before, &input))
            {
                Some(moves) => {
                    self.stretch.moves.extend(moves);
                    edits.extend(
                        (before[&id].held != input.held)
                            .then(|| Edit::Hold(id, input.held.clone())),
                    );
                }
                None => {
                    self.stretch
                        .moves
                        .extend(input.pointers.iter().flat_map(|_| [0, 0]));
                    edits.push(Edit::Set(id, Box::new(input.clone())));
                }
            }
            before.insert(id, input);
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

/// How the pointers moved, if that and what is held are all that differs, to the bit.
fn moves_between(before: &Input, now: &Input) -> Option<SmallVec<[i16; 4]>> {
    let bits = |point: Vec2| point.to_array().map(f32::to_bits);
    let mut expected = Input {
        held: now.held.clone(),
        ..before.continued()
    };
    let mut moves = SmallVec::new();
    for ((_, point), (_, target)) in expected.pointers.iter_mut().zip(&now.pointers) {
        let step = (*target - *point).to_array().map(|length| length as i16);
        *point = moved(*point, step);
        moves.extend(step);
        if bits(*point) != bits(*target) {
            return None;
        }
    }
    (expected == *now && bits(now.wheel) == [0, 0]).then_some(moves)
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
    moves: std::vec::IntoIter<i16>,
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
        for (_, edit) in &mut stretch.edits {
            if let Edit::Raise(event) = edit {
                game.unpack_data(event)?;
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
                Edit::Hold(id, held) => players.entry(id).or_default().held = held,
                Edit::Set(id, input) => _ = players.insert(id, input.tamed()),
                Edit::Leave(id) => _ = players.remove(&id),
                Edit::Raise(event) => events.push(event),
            }
        }
        self.since_edit += 1;
        for (_, point) in players.values_mut().flat_map(|input| &mut input.pointers) {
            *point = moved(*point, [(); 2].map(|()| self.moves.next().unwrap_or(0)));
        }
        Some(Recorded {
            digest: self.digest.filter(|_| self.is_spent()),
            inputs: &self.inputs,
            outline,
        })
    }
}
