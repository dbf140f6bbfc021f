//! What a quick match puts at stake: its players' ratings.

use ironwake_shared::game::{Ending, Outcome};
use ironwake_shared::protocol::RatingChange;

use super::Room;
use crate::hub::Context;
use crate::hub::requests::Caller;
use crate::store::Entrant;

impl Room {
    /// Makes the room's first match a rated one, for a `party` that is about to sit in this order.
    pub(in crate::hub) fn stake(&mut self, context: &Context, party: &[Caller]) {
        let entrant = |&Caller { player, .. }: &Caller| {
            let before = context.ratings.of(player, self.game, context.now.unix);
            let stake = RatingChange { before, after: None };
            Entrant { player, bot: context.players.is_bot(player), stake }
        };
        self.entrants = party.iter().map(entrant).collect();
    }

    /// Rates a match that has just ended. The writes leave with those of its last step and its
    /// result, so one transaction stores all of them or none.
    pub(super) fn settle_stakes(&mut self, context: &mut Context, outcome: &Outcome) {
        if outcome.ending != Ending::Abandoned {
            context.rate(self.game, &mut self.entrants, &outcome.verdicts);
        }
    }
}
