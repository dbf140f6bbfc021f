//! What the conformance suite needs to know about The Survivor Island.

use crate::games::conformance::TestGame;
use crate::games::island::{Orders, State, SurvivorIsland, View};
use crate::{Dice, Seat, Tile};

impl TestGame for SurvivorIsland {
    const VARIANTS: &[&[(&str, &str)]] = &[
        &[("preset", "classic")],
        &[],
        &[("players", "1"), ("preset", "classic"), ("flooding", "breach")],
        &[("flooding", "seep"), ("map", "7"), ("clock", "off")],
        &[("preset", "custom"), ("size", "3"), ("needed", "1"), ("raises", "12"), ("cost", "1")],
    ];

    fn random_orders(view: &View, dice: &mut Dice) -> Orders {
        let island = view.own().and_then(|own| own.island());
        let dry: Vec<_> = island.iter().flat_map(|island| island.cells()).collect();
        let some = |most: usize, dice: &mut Dice| -> Vec<Tile> {
            (0..dice.below(most + 1)).filter_map(|_| Some(dice.pick(&dry)?.0)).collect()
        };
        let hold = (dice.below(4) == 0).then(|| some(6, dice).into_iter().collect());
        Orders { raise: some(view.raises_allowed(), dice), hold }
    }

    /// The seat's marks, and the height of a cell.
    fn disturb_secrets(state: &mut State, seat: Seat, dice: &mut Dice) {
        let land = state.sides[seat.index()].land.as_mut().unwrap();
        let dry: Vec<_> = land.island.cells().collect();
        if let Some(&(tile, _)) = dice.pick(&dry) {
            land.island.raise(tile);
            land.hold.insert(tile);
        }
    }

    fn swap_seats(state: &State, a: Seat, b: Seat) -> State {
        let mut swapped = state.clone();
        swapped.sides.swap(a.index(), b.index());
        swapped
    }
}
