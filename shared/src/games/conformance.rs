//! The suite that every registered game must pass.

use crate::game::Game;
use crate::{Dice, Seat};

/// What the suite needs from a game beyond its rules.
pub(super) trait Specimen: Game {
    /// Settings that between them reach every branch of the rules.
    const VARIANTS: &[&[(&str, &str)]];

    /// Legal orders chosen at random, for the seat that has `view` and must act.
    fn random_orders(view: &Self::View, dice: &mut Dice) -> Self::Orders;

    /// Changes at random what only `seat` knows, leaving a state that the match could be in.
    fn disturb_secrets(state: &mut Self::State, seat: Seat, dice: &mut Dice);

    /// The same position with the two seats exchanged.
    fn swap_seats(state: &Self::State, a: Seat, b: Seat) -> Self::State;

    /// `orders` as they would be given after [`swap_seats`](Self::swap_seats).
    fn swap_orders(orders: &Self::Orders, _a: Seat, _b: Seat) -> Self::Orders {
        orders.clone()
    }
}
