//! Stepping through the key rounds of a replay, with either side's orders on the board.

use ironwake_shared::{DecodeError, Seat};

use super::player::ReplayPlayer;
use crate::games::KeyRound;
use crate::ui::{LogLine, Tone};

/// Whose orders the board shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    Hard,
    Player,
}

/// The key rounds for one seat.
pub(super) struct Review {
    pub(super) seat: Seat,
    rounds: Vec<KeyRound>,
}

impl Review {
    pub(super) fn of(player: &ReplayPlayer, seat: Seat) -> Self {
        Self { seat, rounds: (player.game.key_rounds)(&player.replay.checked, seat) }
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = usize> {
        self.rounds.iter().map(|round| round.position)
    }

    /// The first key round after `position`, or else the first of all.
    pub(super) fn next_after(&self, position: usize) -> usize {
        self.positions().position(|it| it > position).unwrap_or(0)
    }

    pub(super) fn show(
        &self,
        index: usize,
        author: Author,
        player: &mut ReplayPlayer,
    ) -> Result<(), DecodeError> {
        let Some(round) = self.rounds.get(index) else { return Ok(()) };
        let (orders, caption) = match author {
            Author::Hard => (&(round.advice)(), "The board shows what hard would have ordered."),
            Author::Player => (&round.orders, "The board shows what was ordered."),
        };
        player.show_orders(round.position, self.seat, orders)?;
        let (number, count) = (index + 1, self.rounds.len());
        let text = format!("Key round {number} of {count}. {}", round.reason);
        player
            .screen
            .note([LogLine::new(Tone::Warning, text), LogLine::new(Tone::Accent, caption)].into());
        Ok(())
    }
}
