//! Checks on untrusted input: stored starting states, and orders.

use std::time::Duration;

use super::{Fate, Island, Orders, Rules, Side, State, View};
use crate::game::Illegal;

/// The longest turn that a stored match may have.
const LONGEST_CLOCK: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub(super) fn is_valid_start(state: &State, seats: usize) -> bool {
    let State { rules, map, clock, .. } = *state;
    let is_copied = |island: &Island| {
        island.is_valid_start(rules)
            && *state == State { map, clock, ..State::on(island.clone(), rules, seats) }
    };
    (1..=2).contains(&seats)
        && rules.are_valid()
        && clock.is_none_or(|clock| (Duration::from_secs(1)..=LONGEST_CLOCK).contains(&clock))
        && state.sides.first().and_then(Side::island).is_some_and(is_copied)
}

impl Rules {
    /// Whether the numbers are within what custom settings allow.
    pub(super) fn are_valid(self) -> bool {
        (3..=16).contains(&self.size)
            && (1..=9).contains(&self.peak)
            && (1..=12).contains(&self.raises)
            && (1..=9).contains(&self.cost)
            && (1..=self.starting_land()).contains(&self.needed)
    }
}

/// Accepts `orders` or refuses them whole. A mark on a flooded cell is harmless, so that a list
/// of marks can be sent again after the sea has taken some.
pub(super) fn check_orders(view: &View, orders: &Orders) -> Result<(), Illegal> {
    let own = view.own().filter(|own| own.fate == Fate::Standing);
    let Some((stock, island)) = own.and_then(|own| Some((own.score.stock, own.island()?))) else {
        return Err(Illegal("You have no island to raise.".to_owned()));
    };
    let (asked, limit) = (orders.raise.len(), usize::from(view.rules.raises));
    let cost = asked.saturating_mul(view.rules.cost.into());
    let mut named = orders.raise.iter().chain(orders.hold.iter().flatten());
    let reason = if asked > limit {
        format!("That is {asked} raises, and a turn allows {limit}.")
    } else if let Some(tile) = named.find(|&&tile| !island.contains(tile)) {
        format!("{tile} is off the map.")
    } else if let Some(tile) = orders.raise.iter().find(|&&t| island.height(t).is_none()) {
        format!("{tile} is under water, and cannot be raised.")
    } else if cost > stock as usize {
        format!("That costs {cost}, and you have {stock}.")
    } else {
        return Ok(());
    };
    Err(Illegal(reason))
}
