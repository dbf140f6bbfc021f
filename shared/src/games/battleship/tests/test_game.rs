//! What the conformance suite needs to know about Battleship.

use crate::games::battleship::{Battleship, Orders, Placement, State, View, opponent};
use crate::games::conformance::TestGame;
use crate::{Dice, Seat};

impl TestGame for Battleship {
    const VARIANTS: &[&[(&str, &str)]] = &[
        &[],
        &[("mode", "simultaneous"), ("report", "strict"), ("clock", "off")],
        &[("salvo", "true"), ("report", "named"), ("touching", "false")],
        &[("mode", "simultaneous"), ("salvo", "true")],
        &[("again", "true"), ("size", "12"), ("fleet", "6,2,1")],
        &[("again", "true"), ("mode", "simultaneous"), ("size", "6"), ("fleet", "russian")],
    ];

    fn random_orders(view: &View, dice: &mut Dice) -> Orders {
        Orders::random(view, dice)
    }

    /// The seat's luck, and the places of its ships that have not been hit.
    fn disturb_secrets(state: &mut State, seat: Seat, dice: &mut Dice) {
        let waters = state.view(seat.into()).waters(seat);
        let side = &mut state.sides[seat.index()];
        side.seed = dice.seed().0;
        let Some(fleet) = &mut side.fleet else { return };
        for ship in state.rules.ships().each().filter(|&ship| waters.damage(ship) == 0) {
            let hiding_places: Vec<_> = Placement::all(ship, state.rules.size())
                .filter(|placement| waters.untried().covers(placement.cells(ship)))
                .filter(|placement| placement.check(ship, fleet.ships(), state.rules).is_ok())
                .collect();
            fleet[ship] = *dice.pick(&hiding_places).unwrap();
        }
    }

    fn swap_seats(state: &State, _: Seat, _: Seat) -> State {
        let mut swapped = state.clone();
        swapped.lead = opponent(state.lead);
        swapped.sides.reverse();
        swapped.shots.iter_mut().for_each(|shot| shot.by = opponent(shot.by));
        swapped
    }
}
