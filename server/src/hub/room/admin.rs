//! What the server's operator can see of a room, and do to it.

use ironwake_shared::Text;
use ironwake_shared::protocol::Phase;

use super::Room;
use crate::control::RunningMatch;
use crate::hub::{Context, Players};
use crate::store::{FORGOTTEN, Holder, PlayerId};

impl Room {
    pub(in crate::hub) fn running_match(&self, players: &Players) -> Option<RunningMatch> {
        let current = self.current.as_ref().filter(|_| self.phase() == Phase::Playing)?;
        Some(RunningMatch {
            id: current.id.0,
            game: self.game.info.id.into(),
            players: self.summary(players).players,
            round: current.runner.round(),
            rated: !self.entrants.is_empty(),
        })
    }

    /// Resigns `player`'s seat, and takes it from them for good.
    pub(in crate::hub) fn expel(&mut self, context: &mut Context, player: PlayerId) {
        // There may be no match to resign, and resigning frees a seat in the arena.
        let _ = self.resign(context, player);
        if let Some(seat) = self.seat_of(player).filter(|_| !self.is_arena()) {
            self.release(context, seat);
            self.advance(context);
        }
    }

    /// Takes `name` off the seats of those who have gone.
    pub(in crate::hub) fn redact(&mut self, context: &mut Context, name: &Text) {
        let gone = Holder::Gone(name.clone());
        let named = self.chairs.iter_mut().filter(|chair| chair.holder == gone);
        if named.map(|chair| chair.holder = Holder::Gone(FORGOTTEN.into())).count() > 0 {
            self.publish(context);
        }
    }
}
