//! Who is which player.

use std::collections::VecDeque;

use crate::game::PlayerId;

/// How many people are remembered, present or not. It is more than a server takes at once.
const REMEMBERED: usize = 4096;

/// Everyone who has been here, from the one who came longest ago.
#[derive(Default)]
pub(super) struct Roster(VecDeque<([u8; 32], PlayerId)>);

impl Roster {
    pub fn player(&self, identity: [u8; 32]) -> Option<PlayerId> {
        let (_, player) = self.0.iter().find(|(own, _)| *own == identity)?;
        Some(*player)
    }

    /// The player with this identity, and whether they have been here before.
    pub fn enter(
        &mut self,
        identity: [u8; 32],
        is_present: impl Fn(PlayerId) -> bool,
    ) -> (PlayerId, bool) {
        let known = self.0.iter().position(|(own, _)| *own == identity);
        let forgotten = || {
            let absent = || self.0.iter().position(|(_, player)| !is_present(*player));
            (self.0.len() >= REMEMBERED).then(absent)?
        };
        let reused = known
            .or_else(forgotten)
            .and_then(|place| self.0.remove(place));
        // The first player is the host, whether or not it plays.
        let player = reused.map_or(PlayerId(self.0.len() as u16 + 1), |(_, player)| player);
        self.0.push_back((identity, player));
        (player, known.is_some())
    }
}
