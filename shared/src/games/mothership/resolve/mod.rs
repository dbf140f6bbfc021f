//! A round, step by step. Each step finishes for everyone before the next begins.

mod combat;
mod economy;
mod losses;
mod standing;

use super::{Event, Orders, State};
use crate::Seat;

/// Plays one round with each seat's changes.
pub(super) fn round(state: &mut State, orders: &[Option<Orders>]) -> Vec<Event> {
    let mut events = Vec::new();
    standing::take_orders(state, orders);

    let duties = combat::move_and_attack(state, &mut events);
    combat::storm(state, &mut events);
    losses::sink(state, &mut events);
    if state.finish.is_none() {
        economy::capture(state, &duties, &mut events);
        economy::flood(state, &mut events);
        economy::repair(state, &duties, &mut events);
        economy::build(state, &mut events);
        economy::pay_income(state);
        state.round = state.round.saturating_add(1);
    }

    standing::end_finished_orders(state);
    standing::forget_lost_targets(state);
    events
}

/// Takes `seats` out of the match in the middle of a round.
pub(super) fn withdraw(state: &mut State, seats: &[Seat]) -> Vec<Event> {
    let mut events = Vec::new();
    losses::resign(state, seats, &mut events);
    standing::forget_lost_targets(state);
    events
}
