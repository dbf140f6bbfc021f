//! The rounds that matter are those in which the balance of strength moved most.

use ironwake_shared::game::{Game, Level};
use ironwake_shared::games::mothership::{Mothership, View};
use ironwake_shared::{Dice, Seat};

use crate::games::review::{Reviewer, Round};

/// Fixed dice, so that a review reads the same each time.
pub(super) const REVIEWER: Reviewer<Mothership> =
    Reviewer { weigh, advise: |view| Mothership::computer(Level::Hard, Dice::new(0)).orders(view) };

fn weigh(
    &Round { seat, revealed: [ref before, ref after], .. }: &Round<Mothership>,
) -> Option<(f64, String)> {
    let afloat = |view: &View| view.players.iter().filter(|player| player.afloat).count();
    // A player's last round takes all that they have, but was lost long before.
    if afloat(after) < afloat(before) {
        return None;
    }
    let lead = |view: &View| {
        let rivals = Seat::all(view.players.len()).filter(|&rival| rival != seat);
        (view.strength(seat) - rivals.map(|it| view.strength(it)).fold(0.0, f64::max)).round() + 0.0
    };
    let (from, to) = (lead(before), lead(after));
    Some(((to - from).abs(), format!("The lead went from {from:+} to {to:+}, counted in HP.")))
}
